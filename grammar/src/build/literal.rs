//! The values of literals.

use crate::ast::Literal;

pub(super) fn integer(text: &str) -> Result<Literal, &'static str> {
    let number = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = &text[number.len()..];
    let (digits, radix) = match number.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&number[2..], 16),
        [b'0', b'b' | b'B', ..] => (&number[2..], 2),
        // Assumed: `08`, which is no octal number, is decimal.
        [b'0', _, ..] if !number.contains(['8', '9']) => (number, 8),
        _ => (number, 10),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|_| "this number does not fit in 64 bits")?;
    let (unsigned, long) = (suffix.contains(['u', 'U']), suffix.contains(['l', 'L']));
    Ok(Literal::Integer { value, unsigned, long, decimal: radix == 10 })
}

pub(super) fn float(text: &str) -> Result<Literal, &'static str> {
    text.trim_end_matches(['f', 'F', 'l', 'L']).parse().map(Literal::Float).map_err(|_| "this is not a number")
}

pub(super) fn character(text: &str) -> Result<Literal, &'static str> {
    let bytes = unquote(text);
    let latin_1 = || u8::try_from(str::from_utf8(&bytes).ok()?.parse::<char>().ok()?).ok();
    match bytes[..] {
        [byte] => Ok(Literal::Char(byte)),
        _ => latin_1().map(Literal::Char).ok_or("single quotes hold one character; a string takes double quotes"),
    }
}

/// The bytes that a quoted text stands for. Assumed: an unknown escape keeps its backslash.
pub(super) fn unquote(text: &str) -> Vec<u8> {
    let mut rest = &text[1..text.len() - 1];
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (byte, length) = escape(escaped).unwrap_or((b'\\', 0));
        bytes.extend_from_slice(plain.as_bytes());
        bytes.push(byte);
        rest = &escaped[length..];
    }
    bytes.extend_from_slice(rest.as_bytes());
    bytes
}

/// The byte meant by the text after a backslash, and how much of the text that took.
fn escape(text: &str) -> Option<(u8, usize)> {
    let byte = match text.bytes().next()? {
        b'n' => b'\n',
        b't' => b'\t',
        b'r' => b'\r',
        b'a' => 0x07,
        b'b' => 0x08,
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'x' => return code(&text[1..], 16, 2).map(|(byte, length)| (byte, length + 1)),
        b'0'..=b'7' => return code(text, 8, 3),
        itself @ (b'\\' | b'"' | b'\'') => itself,
        _ => return None,
    };
    Some((byte, 1))
}

fn code(text: &str, radix: u32, longest: usize) -> Option<(u8, usize)> {
    let length = text.chars().take(longest).take_while(|digit| digit.is_digit(radix)).count();
    Some((u8::from_str_radix(&text[..length], radix).ok()?, length))
}
