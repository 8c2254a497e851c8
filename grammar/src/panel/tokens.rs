//! The tokens of the legacy panel format.

use crate::error::ReadError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The text excludes the quotes, and still has its escapes.
    Quoted,
    /// `E`, which stands where a script could be.
    Empty,
    Number,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: u32,
    pub last_line: u32,
}

pub(super) fn tokens(panel: &str) -> Result<Vec<Token<'_>>, ReadError> {
    let mut tokens = Vec::new();
    let (mut rest, mut line) = (panel, 1);
    while let Some(&first) = rest.as_bytes().first() {
        if first.is_ascii_whitespace() {
            line += u32::from(first == b'\n');
            rest = &rest[1..];
            continue;
        }
        let damaged = |cause: &str| ReadError::DamagedPanel { line, cause: cause.to_owned() };
        let (kind, length) = match rest.as_bytes() {
            [b'"', ..] => (Kind::Quoted, quoted_length(rest).ok_or_else(|| damaged("this quote is never closed"))?),
            [b'E'] | [b'E', b'E' | b'"' | b' ' | b'\n' | b'0'..=b'9', ..] => (Kind::Empty, 1),
            [b'L', b'A', b'N', b'G', b':', ..] => {
                (Kind::Other, translation_length(rest).ok_or_else(|| damaged("the file ends inside this text"))?)
            }
            [b'0'..=b'9' | b'-', ..] => (Kind::Number, word_length(rest)),
            _ => (Kind::Other, word_length(rest)),
        };
        let (text, after) = rest.split_at(length);
        let last_line = line + text.bytes().filter(|&byte| byte == b'\n').count() as u32;
        let text = if kind == Kind::Quoted { &text[1..length - 1] } else { text };
        tokens.push(Token { kind, text, line, last_line });
        (rest, line) = (after, last_line);
    }
    Ok(tokens)
}

pub(super) fn unescape(quoted: &str) -> String {
    let mut text = String::with_capacity(quoted.len());
    let mut rest = quoted;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let is_escape = escaped.starts_with(['"', '\\']);
        text.push_str(plain);
        text.push_str(if is_escape { &escaped[..1] } else { "\\" });
        rest = &escaped[usize::from(is_escape)..];
    }
    text + rest
}

fn word_length(text: &str) -> usize {
    text.bytes().position(|byte| byte.is_ascii_whitespace() || byte == b'"').unwrap_or(text.len())
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let closes = |byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.bytes().skip(1).position(closes).map(|inside| inside + 2)
}

/// `LANG:1 5 Close` gives the size of its text, which is unquoted and may hold quotes and line breaks.
///
/// The size counts the bytes of the file as first saved, whose encoding and line ends may have changed since. The text
/// always ends with a line, so we take the line that fits the size exactly, or else the first that could.
fn translation_length(text: &str) -> Option<usize> {
    let first_line = text.split('\n').next().unwrap_or_default();
    let mut fields = first_line.splitn(3, ' ');
    let size = fields.nth(1).and_then(|size| size.parse::<usize>().ok()).unwrap_or(0);
    let start = first_line.len() - fields.next().map_or(0, str::len);
    let (mut bytes, mut characters, mut earliest) = (0, 0, None);
    for (breaks, line) in text[start..].split('\n').enumerate() {
        bytes += line.len();
        characters += line.chars().count();
        let end = start + bytes + breaks;
        if bytes + breaks == size || characters + breaks == size {
            return Some(end);
        }
        if bytes + 2 * breaks >= size {
            earliest.get_or_insert(end);
        }
        if characters + breaks > size {
            break;
        }
    }
    earliest
}
