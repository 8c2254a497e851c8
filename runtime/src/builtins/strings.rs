//! Functions on strings. The `uni` ones count characters where the others count bytes.

use bstr::ByteSlice;
use memchr::memmem;
use rustc_hash::FxHashSet;

use super::Meaning::*;
use super::arguments::{Arguments, FAILURE, SUCCESS, count, found, string};
use super::{Items, Row};
use crate::convert::convert;
use crate::{Context, Data, Outcome, Text, Type, Value};
use Unit::{Bytes, Characters};

pub(super) const ROWS: &[Row] = &[
    ("int strlen(string text)", Length(Items::Bytes), |_, args| count(args.text(0).len())),
    ("int uniStrLen(string text)", Length(Items::Characters), |_, args| count(Characters.count(args.text(0)))),
    ("int strpos(string text, string part, int start = 0)", Find(Items::Bytes), |cx, args| position(cx, args, Bytes)),
    ("int uniStrPos(string text, string part, int start = 0)", Find(Items::Characters), |cx, args| {
        position(cx, args, Characters)
    }),
    ("string substr(string text, int start, int length?)", Slice(Items::Bytes), |_, args| substring(args, Bytes)),
    ("string uniSubStr(string text, int start, int length?)", Slice(Items::Characters), |_, args| {
        substring(args, Characters)
    }),
    ("int strtok(string text, string set = \",.:\")", FindAnyOf, |_, args| first_of(args, Bytes)),
    ("int uniStrTok(string text, string set = \",.:\")", FindAnyOf, |_, args| first_of(args, Characters)),
    ("int strchange(string &text, int start, int length, string new)", Other, |cx, args| change(cx, args, Bytes)),
    ("int uniStrChange(string &text, int start, int length, string new)", Other, |cx, args| {
        change(cx, args, Characters)
    }),
    ("int strreplace(string &text, string old, string new)", Replace, replace),
    ("dyn_string strsplit(string text, string delimiters)", SplitAtAny, split),
    ("string strjoin(dyn_string parts, string delimiter)", Join, join),
    ("string dynStringToString(dyn_string parts, string delimiter = \"|\")", Join, join),
    ("string strltrim(string text, anytype set?)", Trim, trim_left),
    ("string strrtrim(string text, anytype set?)", Trim, trim_right),
    ("string strtolower(string text)", Normalise, |cx, args| recase(cx, args, <[u8]>::make_ascii_lowercase)),
    ("string strtoupper(string text)", Normalise, |cx, args| recase(cx, args, <[u8]>::make_ascii_uppercase)),
    ("string uniStrToLower(string text)", Normalise, |_, args| string(args.text(0).to_lowercase())),
    ("string uniStrToUpper(string text)", Normalise, |_, args| string(args.text(0).to_uppercase())),
    ("string strwalk(string text, int &position)", Other, walk),
    ("int setLangString(langString &text, int language, string new)", Other, set_language),
    ("string langString.text(langString text, int language?)", Other, |cx, args| convert(cx, &args[0], Type::String)),
];

pub(super) const EMPTY_SEARCH: &str = "a search for the empty string";
pub(super) const WIDE_CASE: &str = "the case of letters beyond ASCII";

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Bytes,
    Characters,
}

impl Unit {
    pub(super) fn count(self, text: &[u8]) -> usize {
        match self {
            Bytes => text.len(),
            Characters if text.is_ascii() => text.len(),
            Characters => text.chars().count(),
        }
    }

    /// The first `units` of `text` and the rest, or `None` if it is shorter.
    pub(super) fn split(self, text: &[u8], units: usize) -> Option<(&[u8], &[u8])> {
        match self {
            Bytes => text.split_at_checked(units),
            Characters if text.get(..units).is_some_and(<[u8]>::is_ascii) => Some(text.split_at(units)),
            Characters => {
                let mut boundaries = text.char_indices().map(|(start, ..)| start).chain([text.len()]);
                Some(text.split_at(boundaries.nth(units)?))
            }
        }
    }

    pub(super) fn prefix(self, text: &[u8], units: usize) -> &[u8] {
        self.split(text, units).map_or(text, |(prefix, _)| prefix)
    }

    pub(super) fn pieces(self, text: &[u8]) -> Vec<&[u8]> {
        match self {
            Bytes => text.chunks(1).collect(),
            Characters => text.char_indices().map(|(start, end, _)| &text[start..end]).collect(),
        }
    }
}

fn recase(cx: &mut Context, args: &[Value], change: impl Fn(&mut [u8])) -> Outcome<Value> {
    if !args.text(0).is_ascii() {
        cx.assume(WIDE_CASE);
    }
    let mut text = Text::new(args.text(0));
    change(text.make_mut());
    Ok(text.into())
}

/// Unlike `ByteSlice::find`, it builds no searcher for a short text.
pub(crate) fn find(text: &[u8], part: &[u8]) -> Option<usize> {
    const SHORT: usize = 64;
    match part {
        [byte] => memchr::memchr(*byte, text),
        [first, ..] if text.len() <= SHORT => {
            (0..text.len()).find(|at| text[*at] == *first && text[*at..].starts_with(part))
        }
        _ => memmem::find(text, part),
    }
}

fn position(cx: &mut Context, args: &[Value], unit: Unit) -> Outcome<Value> {
    if args.text(1).is_empty() {
        cx.assume(EMPTY_SEARCH);
    }
    if args.int(2) < 0 {
        cx.assume("a search from a negative position");
    }
    cx.work += args.text(0).len() as u64 / 256;
    let start = args.size(2).unwrap_or(0);
    let Some((_, rest)) = unit.split(args.text(0), start) else { return FAILURE };
    found(find(rest, args.text(1)).map(|offset| start + unit.count(&rest[..offset])))
}

pub(super) fn substring(args: &[Value], unit: Unit) -> Outcome<Value> {
    let (_, rest) = args.size(1).and_then(|start| unit.split(args.text(0), start)).unwrap_or_default();
    string(if args.len() > 2 { unit.prefix(rest, args.size(2).unwrap_or(0)) } else { rest })
}

fn first_of(args: &[Value], unit: Unit) -> Outcome<Value> {
    let set: FxHashSet<&[u8]> = unit.pieces(args.text(1)).into_iter().collect();
    found(unit.pieces(args.text(0)).iter().position(|piece| set.contains(piece)))
}

pub(super) fn change(cx: &mut Context, args: &mut [Value], unit: Unit) -> Outcome<Value> {
    let Some((head, rest)) = args.size(1).and_then(|start| unit.split(args.text(0), start)) else { return FAILURE };
    let (_, tail) = args.size(2).and_then(|length| unit.split(rest, length)).unwrap_or_else(|| {
        cx.assume("a change that reaches past the end of a string");
        Default::default()
    });
    cx.allow_size(head.len() + args.text(3).len() + tail.len())?;
    args[0] = Value::string([head, args.text(3), tail].concat());
    SUCCESS
}

pub(super) fn replace(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (text, old, new) = (args.text(0), args.text(1), args.text(2));
    if old.is_empty() {
        cx.assume(EMPTY_SEARCH);
        return SUCCESS;
    }
    let (mut replaced, mut rest, mut matches) = (Vec::new(), text, 0);
    while let Some(start) = find(rest, old) {
        cx.allow_size(replaced.len() + start + new.len())?;
        replaced.reserve(rest.len() + new.len());
        replaced.extend_from_slice(&rest[..start]);
        replaced.extend_from_slice(new);
        (rest, matches) = (&rest[start + old.len()..], matches + 1);
    }
    cx.work += (matches + text.len() / 256) as u64;
    if matches > 0 {
        cx.allow_size(replaced.len() + rest.len())?;
        replaced.extend_from_slice(rest);
        args[0] = Text::from(replaced).into();
    }
    count(matches)
}

fn split(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (mut rest, delimiters) = (args.text(0), args.text(1));
    if rest.is_empty() {
        cx.assume("strsplit of the empty string");
    }
    let mut parts = Vec::new();
    let mut is_delimiter = [0_u64; 4];
    delimiters.iter().for_each(|byte| is_delimiter[usize::from(byte / 64)] |= 1 << (byte % 64));
    while !rest.is_empty() {
        let end = match delimiters {
            [only] => memchr::memchr(*only, rest),
            _ => rest.iter().position(|byte| is_delimiter[usize::from(byte / 64)] >> (byte % 64) & 1 == 1),
        };
        let end = end.unwrap_or(rest.len());
        // Filled where it lies, which spares moving a value that was just written.
        if let Data::String(part) = &mut parts.push_mut(Value::from(Text::default())).data {
            part.push(&rest[..end]);
        }
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    cx.work += (parts.len() + args.text(0).len() / 64) as u64;
    Ok(Value::list(Type::DYN_STRING, parts))
}

fn join(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let parts = || args.items(0).iter().filter_map(Value::as_bytes);
    let size = parts().map(|part| part.len() + args.text(1).len()).sum();
    cx.allow_size(size)?;
    cx.work += args.items(0).len() as u64;
    let mut joined = Vec::with_capacity(size);
    for (position, part) in parts().enumerate() {
        joined.extend_from_slice(if position == 0 { b"" } else { args.text(1) });
        joined.extend_from_slice(part);
    }
    Ok(Text::from(joined).into())
}

/// A set that is not a string trims nothing.
fn trimmed_set(args: &[Value]) -> &[u8] {
    if args.len() > 1 { args.text(1) } else { b" \t\n\r\x0b\x0c" }
}

fn trim_left(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (text, set) = (args.text(0), trimmed_set(args));
    string(&text[text.iter().take_while(|byte| set.contains(byte)).count()..])
}

fn trim_right(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (text, set) = (args.text(0), trimmed_set(args));
    string(&text[..text.iter().rposition(|byte| !set.contains(byte)).map_or(0, |last| last + 1)])
}

fn walk(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let rest = args.size(1).and_then(|start| args.text(0).get(start..)).unwrap_or_default();
    let character = Characters.prefix(rest, 1).to_vec();
    args.set(1, args.int(1) as i32 + character.len() as i32);
    string(character)
}

fn set_language(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the project has one language");
    if args.int(1) != 0 {
        return FAILURE;
    }
    args[0] = convert(cx, &args[2], Type::LangString)?;
    SUCCESS
}
