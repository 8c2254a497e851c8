//! `sscanf`.

use bstr::ByteSlice;

use super::Meaning::*;
use super::Row;
use super::arguments::{FAILURE, count};
use super::patterns::set_has;
use super::printing::{take, take_number};
use super::strings::Unit::Bytes;
use crate::convert::text::{leading_float, leading_integer};
use crate::convert::{convert, wrap};
use crate::{Context, Data, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int sscanf(string text, string format, anytype &value?, ...)", Scan, sscanf),
    ("int sscanfPL(string text, string format, anytype &value?, ...)", Scan, sscanf_in_locale),
    ("int sscanfUL(string text, string format, anytype &value?, ...)", Scan, sscanf_in_locale),
];

const LONGEST_INPUT: usize = 499;

fn sscanf_in_locale(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the locale is English");
    sscanf(cx, args)
}

fn sscanf(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let [text, format, targets @ ..] = args else { return FAILURE };
    let (mut input, mut format) = (text.as_bytes().unwrap_or_default(), format.as_bytes().unwrap_or_default());
    if input.len() > LONGEST_INPUT {
        cx.assume("sscanf of a long text");
    }
    let mut stored = 0;
    while let Some(&byte) = format.split_off_first() {
        let is_conversion = byte == b'%' && !format.starts_with(b"%");
        if byte.is_ascii_whitespace() {
            input = input.trim_ascii_start();
        } else if is_conversion {
            let is_skipped = !take(&mut format, b"*").is_empty();
            let Some(value) = scan(cx, &mut input, &mut format) else { return stopped(stored, input) };
            if !is_skipped {
                let Some(target) = targets.get_mut(stored) else { break };
                *target = convert(cx, &value, target.ty())?;
                stored += 1;
            }
        } else if let Some(rest) = input.strip_prefix(&[byte]) {
            input = rest;
            format = &format[usize::from(byte == b'%')..];
        } else {
            return stopped(stored, input);
        }
    }
    count(stored)
}

/// EOF if the input ended before the first value.
fn stopped(stored: usize, input: &[u8]) -> Outcome<Value> {
    if stored == 0 && input.is_empty() { FAILURE } else { count(stored) }
}

/// Reads one value by the conversion at the front of `format`, which is past its `%`.
fn scan(cx: &mut Context, input: &mut &[u8], format: &mut &[u8]) -> Option<Value> {
    let width = match take_number(format) {
        0 => None,
        width => Some(width),
    };
    let is_long = take(format, b"lh").contains(&b'l');
    let letter = *format.split_off_first()?;
    if !matches!(letter, b'[' | b'c') {
        *input = input.trim_ascii_start();
    }
    let field = Bytes.prefix(input, width.unwrap_or(usize::MAX));
    let run = |fits: &dyn Fn(&u8) -> bool| {
        let length = field.iter().take_while(|byte| fits(byte)).count();
        (Value::string(&field[..length]), length)
    };
    let (value, length) = match letter {
        b'd' | b'u' | b'o' | b'x' | b'X' => {
            let radix = match letter {
                b'd' | b'u' => 10,
                b'o' => 8,
                _ => 16,
            };
            let (number, length) = leading_integer(field, radix);
            let ty = match (letter, is_long) {
                (b'u', true) => Type::ULong,
                (b'u', false) => Type::UInt,
                (_, true) => Type::Long,
                _ => Type::Int,
            };
            let value = wrap(number, ty)?;
            if value.as_integer() != Some(number) {
                cx.assume("a number outside the range of its new type");
            }
            (value, length)
        }
        b'e' | b'f' | b'g' => {
            let (number, length) = leading_float(field);
            (number.into(), length)
        }
        b's' => run(&|byte| !byte.is_ascii_whitespace()),
        b'c' => {
            cx.assume("%c in sscanf");
            (Data::Char(*field.first()?).into(), 1)
        }
        b'[' => {
            let (set, rest) = format.split_once_str("]")?;
            *format = rest;
            let negated = set.starts_with(b"^");
            let members = Bytes.pieces(&set[usize::from(negated)..]);
            run(&|byte| set_has(&members, &[*byte]) != negated)
        }
        _ => return None,
    };
    *input = &input[length..];
    (length > 0).then_some(value)
}
