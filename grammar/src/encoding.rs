//! Sources that are not Unicode. A CTRL string is the bytes that the file has, so those are kept as escapes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::decode::{as_lines, decode, unicode_of};
use crate::error::ReadError;
use crate::lexer::{Kind, Lexed};
use crate::limits::MAX_FILE_BYTES;
use crate::lines::Lines;

/// An encoding that sources may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Finds an encoding by a label such as `windows-1251`, `iso88595` or `utf8`.
    pub fn named(label: &str) -> Option<Encoding> {
        encoding_rs::Encoding::for_label(label.as_bytes()).filter(|known| known.is_ascii_compatible()).map(Encoding)
    }

    /// A wrong guess of several bytes for a character could swallow a backslash, so only the others are taken.
    fn guess(bytes: &[u8]) -> Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let guess = detector.guess(None, Utf8Detection::Deny);
        Encoding(if guess.is_single_byte() { guess } else { WINDOWS_1252 })
    }

    /// Writes the characters of a script's literals that are not ASCII as the escapes of their bytes.
    pub(crate) fn escape_literals(self, text: &str, lines: &mut Lines) -> String {
        let lexed = Lexed::new(text);
        let (mut escaped, mut copied, mut growth) = (String::new(), 0, Vec::new());
        for (index, token) in lexed.tokens.iter().enumerate() {
            let is_path = index > 0 && lexed.text(index - 1) == "uses";
            if token.kind != Kind::Literal || is_path {
                continue;
            }
            let mut follows_backslash = false;
            for (offset, letter) in lexed.text(index).char_indices() {
                if !letter.is_ascii() {
                    let start = token.span.start as usize + offset;
                    escaped += &text[copied..start];
                    // An unknown escape keeps its backslash.
                    escaped += if follows_backslash { "\\" } else { "" };
                    escaped.extend(self.bytes_of(letter).iter().map(|byte| format!("\\{byte:03o}")));
                    copied = start + letter.len_utf8();
                    growth.push((copied as u32, (escaped.len() - copied) as u32));
                }
                follows_backslash = letter == '\\' && !follows_backslash;
            }
        }
        lines.shift(&growth);
        escaped + &text[copied..]
    }

    /// An entity in an XML panel may name a character that the encoding lacks.
    fn bytes_of(self, letter: char) -> Vec<u8> {
        let text = letter.to_string();
        match self.0.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            (.., true) => text.clone().into_bytes(),
        }
    }
}

/// Decodes a source, and gives its encoding unless that is Unicode. A file that is valid UTF-8 is taken for that.
pub(crate) fn decode_source(bytes: &[u8], named: Option<Encoding>) -> Result<(String, Option<Encoding>), ReadError> {
    let (unicode, mark) = unicode_of(bytes);
    if unicode != UTF_8 || bytes.len() > MAX_FILE_BYTES || str::from_utf8(bytes).is_ok() {
        return Ok((decode(bytes)?, None));
    }
    let bytes = &bytes[mark..];
    let decoded =
        |encoding: Encoding| Some((encoding.0.decode_without_bom_handling_and_without_replacement(bytes)?, encoding));
    let (text, encoding) = (named.and_then(decoded))
        .or_else(|| decoded(Encoding::guess(bytes)))
        .unwrap_or_else(|| (WINDOWS_1252.decode_without_bom_handling(bytes).0, Encoding(WINDOWS_1252)));
    Ok((as_lines(&text)?, Some(encoding)))
}
