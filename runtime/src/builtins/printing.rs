//! `sprintf`, and text laid out in a field.

use std::io::Write;
use std::iter::repeat_n;

use bstr::{ByteSlice, ByteVec};

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, FAILURE, count, string};
use super::strings::Unit::{self, Bytes, Characters};
use crate::convert::convert;
use crate::convert::text::leading_integer;
use crate::format::{general, scientific};
use crate::{Context, Data, Outcome, Text, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int sprintf(string &text, string format, anytype value?, ...)", Print, |cx, args| sprintf(cx, args, Bytes)),
    ("int uniSPrintf(string &text, string format, anytype value?, ...)", Print, |cx, args| {
        sprintf(cx, args, Characters)
    }),
    ("int sprintfPL(string &text, string format, anytype value?, ...)", Print, sprintf_in_locale),
    ("int sprintfUL(string &text, string format, anytype value?, ...)", Print, sprintf_in_locale),
    ("string strexpand(string layout, int length)", Other, |cx, args| expand(cx, args.text(0), args.size(1), Bytes)),
    ("string uniStrExpand(string layout, int length)", Other, |cx, args| {
        expand(cx, args.text(0), args.size(1), Characters)
    }),
    ("string strformat(string layout, int length, anytype value)", Other, |cx, args| strformat(cx, args, Bytes)),
    ("string uniStrFormat(string layout, int length, anytype value)", Other, |cx, args| {
        strformat(cx, args, Characters)
    }),
];

/// No `f64` has more decimals than this.
const MAX_DECIMALS: usize = 1100;

/// What stands between a `%` and its conversion letter.
struct Field<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
}

/// Takes the bytes of `set` off the front of `text`.
pub(super) fn take<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| set.iter().any(|member| member == *byte)).count());
    *text = rest;
    taken
}

pub(super) fn take_number(text: &mut &[u8]) -> usize {
    leading_integer(take(text, b"0123456789"), 10).0.min(u32::MAX.into()) as usize
}

impl<'a> Field<'a> {
    fn take(text: &mut &'a [u8]) -> Field<'a> {
        let (flags, width) = (take(text, b"-+ 0#"), take_number(text));
        let precision = (!take(text, b".").is_empty()).then(|| take_number(text));
        Field { flags, width, precision }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match is_negative {
            true => "-",
            false if self.has(b'+') => "+",
            false if self.has(b' ') => " ",
            false => "",
        }
    }

    /// Appends the value to `out`. False for a letter that is no conversion.
    fn render(&self, cx: &mut Context, out: &mut Vec<u8>, letter: u8, value: &Value, unit: Unit) -> Outcome<bool> {
        cx.allow_size(self.width.max(self.precision.unwrap_or(0)))?;
        let start = out.len();
        let (prefix, pads_with_zeros) = match letter {
            b's' | b'c' => {
                let value = if letter == b'c' { &convert(cx, value, Type::Char)? } else { value };
                let text = [convert(cx, value, Type::String)?];
                out.push_str(unit.prefix(text.text(0), self.precision.unwrap_or(usize::MAX)));
                ("", false)
            }
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => {
                (self.integer(cx, out, letter, value)?, self.precision.is_none())
            }
            b'f' | b'e' | b'E' | b'g' | b'G' => {
                let number = [convert(cx, value, Type::Float)?].float(0);
                self.float(cx, out, letter, number.abs());
                (self.sign(number.is_sign_negative()), true)
            }
            _ => return Ok(false),
        };
        if matches!(letter, b'X' | b'E' | b'G') {
            out[start..].make_ascii_uppercase();
        }
        let gap = self.width.saturating_sub(prefix.len() + unit.count(&out[start..]));
        insert(out, start, prefix.bytes());
        if self.has(b'-') {
            out.extend(repeat_n(b' ', gap));
        } else if self.has(b'0') && pads_with_zeros {
            insert(out, start + prefix.len(), repeat_n(b'0', gap));
        } else {
            insert(out, start, repeat_n(b' ', gap));
        }
        Ok(true)
    }

    /// Appends the digits, and gives what goes before them.
    fn integer(&self, cx: &mut Context, out: &mut Vec<u8>, letter: u8, value: &Value) -> Outcome<&'static str> {
        let number = match value.as_integer() {
            Some(number) => number,
            None => [convert(cx, value, Type::Long)?].int(0).into(),
        };
        let bits = if matches!(value.data, Data::Int(_)) { u64::from(number as u32) } else { number as u64 };
        let marked = |mark| if self.has(b'#') && number != 0 { mark } else { "" };
        let mut decimal = itoa::Buffer::new();
        let (prefix, digits) = match letter {
            b'u' => ("", decimal.format(bits)),
            b'o' => (marked("0"), &*format!("{bits:o}")),
            b'x' | b'X' => (marked(if letter == b'x' { "0x" } else { "0X" }), &*format!("{bits:x}")),
            _ => (self.sign(number < 0), decimal.format(number.unsigned_abs() as u64)),
        };
        let digits = digits.trim_start_matches('0');
        out.extend(repeat_n(b'0', self.precision.unwrap_or(1).saturating_sub(digits.len())));
        out.push_str(digits);
        Ok(prefix)
    }

    fn float(&self, cx: &mut Context, out: &mut Vec<u8>, letter: u8, number: f64) {
        if !number.is_finite() || self.has(b'#') {
            cx.assume("an unusual float in a format");
        }
        let precision = self.precision.unwrap_or(6).min(MAX_DECIMALS);
        match letter {
            b'f' if number.is_nan() => out.push_str("nan"),
            b'f' => write!(out, "{number:.precision$}").expect("a vector takes any bytes"),
            b'e' | b'E' => out.push_str(scientific(number, precision)),
            _ => out.push_str(general(number, precision)),
        }
    }
}

fn insert(out: &mut Vec<u8>, at: usize, bytes: impl ExactSizeIterator<Item = u8>) {
    if bytes.len() > 0 {
        out.splice(at..at, bytes);
    }
}

/// The text of a C format, or `None` if it is malformed or has too few values.
pub(super) fn printed(cx: &mut Context, mut format: &[u8], values: &[Value], unit: Unit) -> Outcome<Option<Vec<u8>>> {
    let (mut out, mut values) = (Vec::with_capacity(format.len() + 32), values.iter());
    while let Some(percent) = format.find_byte(b'%') {
        out.push_str(&format[..percent]);
        let mut rest = &format[percent + 1..];
        let field = Field::take(&mut rest);
        take(&mut rest, b"lh");
        let fits = match rest.split_off_first() {
            Some(b'%') => {
                out.push(b'%');
                true
            }
            letter => match letter.zip(values.next()) {
                Some((letter, value)) => field.render(cx, &mut out, *letter, value, unit)?,
                None => false,
            },
        };
        if !fits {
            cx.assume("a format that does not fit its values");
            return Ok(None);
        }
        cx.allow_size(out.len())?;
        format = rest;
    }
    out.push_str(format);
    cx.work += out.len() as u64 / 16;
    Ok(Some(out))
}

fn sprintf(cx: &mut Context, args: &mut [Value], unit: Unit) -> Outcome<Value> {
    let Some(text) = printed(cx, args.text(1), &args[2..], unit)? else { return FAILURE };
    let length = unit.count(&text);
    args[0] = Text::from(text).into();
    count(length)
}

fn sprintf_in_locale(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the locale is English");
    sprintf(cx, args, Bytes)
}

/// Lays out `\left{text}`, `\right{text}`, `\center{text}` or `\fill{text}` in a field.
fn expand(cx: &mut Context, layout: &[u8], length: Option<usize>, unit: Unit) -> Outcome<Value> {
    let length = length.unwrap_or(0);
    cx.allow_size(length)?;
    cx.work += length as u64 / 16;
    let parts = layout.strip_suffix(b"}").and_then(|layout| layout.split_once_str("{"));
    let (command, text) = parts.filter(|(_, text)| !text.contains(&b'{')).unwrap_or_default();
    let gap = length.saturating_sub(unit.count(text));
    let before = match command {
        b"\\fill" => return string(unit.pieces(text).into_iter().cycle().take(length).collect::<Vec<_>>().concat()),
        b"\\left" => 0,
        b"\\right" => gap,
        b"\\center" => gap / 2,
        _ => {
            cx.assume("a layout that is not one command");
            return string(layout);
        }
    };
    if unit.count(text) > length || (command == b"\\center" && gap % 2 == 1) {
        cx.assume("a text that does not fit its field evenly");
    }
    string([&b" ".repeat(before), unit.prefix(text, length), &b" ".repeat(gap - before)].concat())
}

fn strformat(cx: &mut Context, args: &mut [Value], unit: Unit) -> Outcome<Value> {
    let layout = args.text(0);
    if !layout.starts_with(b"\\") {
        return string("");
    }
    let Some((head, mut tail)) = layout.split_once_str("%") else { return expand(cx, layout, args.size(1), unit) };
    let letter = match args[2].data {
        Data::Float(_) => b'f',
        Data::Int(_) | Data::UInt(_) | Data::Long(_) | Data::ULong(_) => b'd',
        _ => b's',
    };
    let mut filled = head.to_vec();
    Field::take(&mut tail).render(cx, &mut filled, letter, &args[2], unit)?;
    filled.push_str(tail);
    expand(cx, &filled, args.size(1), unit)
}
