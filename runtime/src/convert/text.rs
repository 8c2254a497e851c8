//! Values read from text.

use std::sync::Arc;

use bstr::ByteSlice;
use chrono::NaiveDate;

use super::{from_float, from_integer};
use crate::{Context, Data, Type, Value};

const NOT_A_NUMBER: &str = "a text that is not a plain number, as a number";

/// `None` if no text converts to `target`.
pub(super) fn parse(cx: &mut Context, text: &[u8], target: Type) -> Option<Value> {
    match target {
        Type::Bool => Some(boolean(cx, text).into()),
        Type::Char => {
            if text.len() > 1 {
                cx.assume("a longer text as a char");
            }
            Some(Data::Char(text.first().copied().unwrap_or(0)).into())
        }
        Type::Float => Some(float(cx, text).into()),
        Type::Time | Type::ATime => {
            let seconds = match date(text) {
                Some(milliseconds) => {
                    cx.assume("the time zone is UTC");
                    milliseconds as f64 / 1000.0
                }
                None => float(cx, text),
            };
            from_float(cx, seconds, target)
        }
        Type::Blob => Some(Data::Blob(Arc::new(hexadecimal(cx, text))).into()),
        Type::Bit32 | Type::Bit64 if text.iter().all(|digit| matches!(digit, b'0' | b'1')) => {
            from_integer(cx, leading_integer(text, 2).0, target)
        }
        _ if target.is_integer() || matches!(target, Type::Enum(_)) => {
            let number = integer(cx, text);
            from_integer(cx, number, target)
        }
        _ => None,
    }
}

fn boolean(cx: &mut Context, text: &[u8]) -> bool {
    if text.eq_ignore_ascii_case(b"true") {
        true
    } else {
        !text.eq_ignore_ascii_case(b"false") && float(cx, text) != 0.0
    }
}

fn integer(cx: &mut Context, text: &[u8]) -> i128 {
    let text = text.trim_ascii();
    let is_hexadecimal = text.starts_with(b"0x") || text.starts_with(b"0X");
    let (number, length) = leading_integer(text, if is_hexadecimal { 16 } else { 10 });
    if length < text.len() || is_hexadecimal {
        cx.assume(NOT_A_NUMBER);
    }
    if text.eq_ignore_ascii_case(b"true") { 1 } else { number }
}

fn float(cx: &mut Context, text: &[u8]) -> f64 {
    let text = text.trim_ascii();
    let (number, length) = leading_float(text);
    if length < text.len() {
        cx.assume(NOT_A_NUMBER);
    }
    number
}

/// The integer at the start of `text` and its length in bytes, which is 0 if there is none.
pub(crate) fn leading_integer(text: &[u8], radix: u32) -> (i128, usize) {
    let mut start = usize::from(matches!(text.first(), Some(b'+' | b'-')));
    if radix == 16 && matches!(text[start..], [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit()) {
        start += 2;
    }
    let digits = text[start..].iter().map_while(|byte| char::from(*byte).to_digit(radix));
    let (size, count) = digits.fold((0_i128, 0), |(size, count), digit| {
        (size.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
    });
    (if text.starts_with(b"-") { -size } else { size }, if count == 0 { 0 } else { start + count })
}

/// The decimal number at the start of `text` and its length in bytes, which is 0 if there is none.
pub(crate) fn leading_float(text: &[u8]) -> (f64, usize) {
    let digits = |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits(usize::from(matches!(text.first(), Some(b'+' | b'-'))));
    if text.get(end) == Some(&b'.') {
        end = digits(end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let (_, exponent) = leading_integer(&text[end + 1..], 10);
        end += if exponent > 0 { exponent + 1 } else { 0 };
    }
    text[..end].to_str_lossy().parse().map_or((0.0, 0), |number| (number, end))
}

/// Reads `2001.02.03 04:05:06.789` with any separators, of which the time of day may be left out.
pub(crate) fn date(text: &[u8]) -> Option<i64> {
    let fields: Vec<&[u8]> = text.split(|byte| !byte.is_ascii_digit()).filter(|field| !field.is_empty()).collect();
    if fields.len() < 3 || fields[0].len() != 4 {
        return None;
    }
    let field = |index: usize| fields.get(index).map_or(Some(0), |field| field.to_str().ok()?.parse::<u32>().ok());
    let fraction = fields.get(6).copied().unwrap_or_default().iter().chain(b"000").take(3);
    let milliseconds = fraction.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    let day = NaiveDate::from_ymd_opt(field(0)? as i32, field(1)?, field(2)?)?;
    Some(day.and_hms_milli_opt(field(3)?, field(4)?, field(5)?, milliseconds)?.and_utc().timestamp_millis())
}

fn hexadecimal(cx: &mut Context, text: &[u8]) -> Vec<u8> {
    if text.len() % 2 == 1 || !text.iter().all(u8::is_ascii_hexdigit) {
        cx.assume("a text that is not hexadecimal, as a blob");
    }
    text.chunks(2).map(|pair| leading_integer(pair, 16).0 as u8).collect()
}
