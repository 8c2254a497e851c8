//! Bytes to text, for files as people save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::ReadError;
use crate::limits::MAX_FILE_BYTES;

const CTRL_Z: char = '\x1a';

/// Decodes UTF-8, UTF-16 or Windows-1252 (which includes Latin-1). Every line of the result ends in LF.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge { bytes: bytes.len() });
    }
    let (encoding, mark) = unicode_of(bytes);
    let bytes = &bytes[mark..];
    let text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text,
        None if encoding == UTF_8 => Cow::Owned(decode_mixed(bytes)),
        None => return Err(ReadError::BrokenUtf16),
    };
    as_lines(&text)
}

/// The form of Unicode that the bytes would be in, and the length of their byte order mark.
pub(crate) fn unicode_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (encoding_without_mark(bytes), 0))
}

/// Ends every line in LF, and refuses what is no text.
pub(crate) fn as_lines(text: &str) -> Result<String, ReadError> {
    let text = with_line_feeds(text.trim_end_matches(CTRL_Z));
    match text.split_once('\0') {
        Some((before, _)) => Err(ReadError::Binary { line: before.matches('\n').count() as u32 + 1 }),
        None => Ok(text),
    }
}

/// Mostly ASCII text in UTF-16 has a zero in most high bytes, and in hardly any low byte.
fn encoding_without_mark(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(4096)];
    let units = sample.len() / 2;
    let zeros = |side: usize| sample.chunks_exact(2).filter(|unit| unit[side] == 0).count();
    let is_high = |side: usize| zeros(side) * 2 > units && zeros(1 - side) * 20 <= units;
    if is_high(1) {
        UTF_16LE
    } else if is_high(0) {
        UTF_16BE
    } else {
        UTF_8
    }
}

/// Goes line by line, since a file that was edited on several systems may mix both encodings.
fn decode_mixed(bytes: &[u8]) -> String {
    bytes
        .split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
        .map(|line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from))
        .collect()
}

fn with_line_feeds(text: &str) -> String {
    let mut pieces = text.split('\r');
    let mut result = String::with_capacity(text.len());
    result.extend(pieces.next());
    for piece in pieces {
        if !piece.starts_with('\n') {
            result.push('\n');
        }
        result.push_str(piece);
    }
    result
}
