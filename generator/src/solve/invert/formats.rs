//! The fields of a text that a `printf` or `scanf` format describes. Numbers in them are decimal, whatever the text has.

use bstr::ByteSlice;

/// The fixed texts around the conversions of a format, and the letters of the conversions, which are one fewer.
fn parsed(format: &[u8]) -> (Vec<Vec<u8>>, Vec<u8>) {
    let (mut parts, mut letters) = (vec![Vec::new()], Vec::new());
    let mut bytes = format.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if byte != b'%' || bytes.next_if_eq(&b'%').is_some() {
            parts.last_mut().into_iter().for_each(|part| part.push(byte));
            continue;
        }
        let letter = bytes.find(|byte| *byte == b'[' || (byte.is_ascii_alphabetic() && *byte != b'l'));
        letters.push(letter.unwrap_or(b's'));
        if letter == Some(b'[') {
            bytes.find(|byte| *byte == b']');
        }
        parts.push(Vec::new());
    }
    (parts, letters)
}

fn radix(letter: u8) -> Option<u32> {
    match letter {
        b'x' | b'X' => Some(16),
        b'o' => Some(8),
        _ => None,
    }
}

/// The format with its first `count` conversions replaced by `fields`, or by 1.
pub(super) fn filled(format: &[u8], fields: &[Vec<u8>], count: usize) -> Vec<u8> {
    let (parts, letters) = parsed(format);
    let mut text = parts[0].clone();
    for (position, part) in parts[1..].iter().take(count).enumerate() {
        let field = fields.get(position).map_or(&b"1"[..], Vec::as_slice);
        match (radix(letters[position]), field.to_str().ok().and_then(|field| field.parse::<u64>().ok())) {
            (Some(16), Some(number)) => text.extend(format!("{number:x}").bytes()),
            (Some(_), Some(number)) => text.extend(format!("{number:o}").bytes()),
            _ => text.extend(field),
        }
        text.extend(part);
    }
    text
}

/// What stands in `text` for each conversion of the format.
pub(super) fn fields(format: &[u8], text: &[u8]) -> Option<Vec<Vec<u8>>> {
    let (parts, letters) = parsed(format);
    let mut rest = text.strip_prefix(&*parts[0])?;
    let field = |(part, letter): (&Vec<u8>, u8)| {
        let (field, after) = if part.is_empty() { (rest, &b""[..]) } else { rest.split_once_str(part)? };
        rest = after;
        let number = radix(letter).and_then(|radix| u64::from_str_radix(field.to_str().ok()?.trim(), radix).ok());
        Some(number.map_or_else(|| field.to_vec(), |number| number.to_string().into_bytes()))
    };
    parts[1..].iter().zip(letters).map(field).collect()
}
