//! Methods of strings. Their positions count characters from 0.
//!
//! The constants such as `string::CaseInsensitive` arrive as flags.

use std::borrow::Cow;

use bstr::{ByteSlice, ByteVec};

use super::Meaning::*;
use super::arguments::{Arguments, FAILURE, SUCCESS, count, found, out_of_range, string};
use super::strings::Unit::Characters;
use super::strings::{EMPTY_SEARCH, WIDE_CASE, change, find, replace, substring};
use super::{Items, Row};
use crate::convert::convert;
use crate::{Context, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("string string.at(string text, int index)", At(Items::Characters), at),
    ("int string.chop(string &text, int count)", Other, |_, args| keep(args, all_but(args))),
    ("int string.clear(string &text)", Other, |_, args| keep(args, 0)),
    (
        "bool string.contains(string text, string part, bool matchCase = true)",
        Contains(Items::Characters),
        |cx, args| compare(cx, args, |text, part| find(text, part).is_some()),
    ),
    ("int string.count(string text, string part, bool matchCase = true)", Other, occurrences),
    ("bool string.endsWith(string text, string end, bool matchCase = true)", EndsWith, |cx, args| {
        compare(cx, args, <[u8]>::ends_with)
    }),
    (
        "int string.indexOf(string text, string part, int start = 0, bool matchCase = true)",
        Find(Items::Characters),
        index_of,
    ),
    ("int string.insert(string &text, int start, string new)", Other, |cx, args| {
        splice(cx, args, args.int(1), 0, args[2].clone())
    }),
    ("bool string.isEmpty(string text)", IsEmpty(Items::Characters), |_, args| Ok(args.text(0).is_empty().into())),
    (
        "int string.lastIndexOf(string text, string part, int start = -1, bool matchCase = true)",
        FindLast,
        last_index_of,
    ),
    ("string string.left(string text, int count)", Prefix, left),
    ("int string.length(string text)", Length(Items::Characters), |_, args| count(Characters.count(args.text(0)))),
    ("string string.mid(string text, int start, int length?)", Slice(Items::Characters), mid),
    ("int string.remove(string &text, int start, int length)", Other, |cx, args| overwrite(cx, args, "".into())),
    ("int string.replace(string &text, anytype oldOrStart, anytype newOrLength, string new?)", Replace, replace_either),
    ("string string.right(string text, int count)", Suffix, right),
    ("vector<string> string.split(string text, string separator, bool skipEmpty = false)", Split, split),
    ("bool string.startsWith(string text, string start, bool matchCase = true)", StartsWith, |cx, args| {
        compare(cx, args, <[u8]>::starts_with)
    }),
    ("string string.toLower(string text)", Normalise, |_, args| string(args.text(0).to_lowercase())),
    ("string string.toUpper(string text)", Normalise, |_, args| string(args.text(0).to_uppercase())),
    ("int string.trim(string &text)", Other, trim),
    ("string string.trimmed(string text)", Trim, |_, args| string(args.text(0).trim_ascii())),
    ("int string.truncate(string &text, int length)", Other, |_, args| keep(args, args.size(1).unwrap_or(0))),
];

const OUTSIDE: &str = "a position outside the string";
const RESULT: &str = "what string.remove and string.replace return";

fn at(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let rest = args.size(1).and_then(|index| Characters.split(args.text(0), index)).unwrap_or_default().1;
    if rest.is_empty() {
        return Err(out_of_range(args.int(1), Characters.count(args.text(0))));
    }
    string(Characters.prefix(rest, 1))
}

/// The length of the receiver, less the count that follows it.
fn all_but(args: &[Value]) -> usize {
    Characters.count(args.text(0)).saturating_sub(args.size(1).unwrap_or(0))
}

fn keep(args: &mut [Value], length: usize) -> Outcome<Value> {
    args[0] = Value::string(Characters.prefix(args.text(0), length));
    SUCCESS
}

fn trim(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args[0] = Value::string(args.text(0).trim_ascii());
    SUCCESS
}

fn splice(cx: &mut Context, args: &mut [Value], start: i64, length: usize, new: Value) -> Outcome<Value> {
    let mut call = [args[0].clone(), start.into(), count(length)?, new];
    let result = change(cx, &mut call, Characters);
    args[0] = std::mem::take(&mut call[0]);
    result
}

/// Puts `new` in place of the range that follows the receiver, which ends with the string at the latest.
fn overwrite(cx: &mut Context, args: &mut [Value], new: Value) -> Outcome<Value> {
    cx.assume(RESULT);
    let rest = args.size(1).map_or(0, |start| Characters.count(args.text(0)).saturating_sub(start));
    if rest == 0 || args.int(2) < 0 {
        cx.assume(OUTSIDE);
    }
    splice(cx, args, args.int(1), args.size(2).map_or(rest, |length| length.min(rest)), new)
}

/// Takes `(old, new)` or `(start, length, new)`.
fn replace_either(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let new = args.get(3).cloned();
    for argument in &mut args[1..3] {
        *argument = convert(cx, argument, if new.is_some() { Type::Int } else { Type::String })?;
    }
    match new {
        Some(new) => overwrite(cx, args, new),
        None => {
            cx.assume(RESULT);
            replace(cx, args)
        }
    }
}

/// The receiver and the part to look for, in lower case unless the last argument asks to match case.
fn comparable<'a>(cx: &mut Context, args: &'a [Value]) -> [Cow<'a, [u8]>; 2] {
    cx.work += args.text(0).len() as u64 / 256;
    let matches_case = args.flag(args.len() - 1);
    [args.text(0), args.text(1)].map(|text| if matches_case { text.into() } else { folded(cx, text).into() })
}

/// Gives one character for each, so that positions stay as they are.
fn folded(cx: &mut Context, text: &[u8]) -> Vec<u8> {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    cx.assume(WIDE_CASE);
    let mut folded = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        chunk
            .valid()
            .chars()
            .filter_map(|letter| letter.to_lowercase().next())
            .for_each(|lower| folded.push_char(lower));
        folded.extend_from_slice(chunk.invalid());
    }
    folded
}

fn compare(cx: &mut Context, args: &[Value], holds: fn(&[u8], &[u8]) -> bool) -> Outcome<Value> {
    let [text, part] = comparable(cx, args);
    Ok(holds(&text, &part).into())
}

/// Occurrences may overlap.
fn occurrences(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let [text, part] = comparable(cx, args);
    if part.is_empty() {
        cx.assume(EMPTY_SEARCH);
        return count(Characters.count(&text) + 1);
    }
    cx.work += text.len() as u64 * part.len() as u64 / 256;
    count(text.windows(part.len()).filter(|window| **window == *part).count())
}

/// Where a search begins; a negative argument counts from the end. `None` is before the first character.
fn search_start(cx: &mut Context, args: &[Value]) -> Option<usize> {
    let length = Characters.count(args.text(0));
    let start = args.size(2).or_else(|| length.checked_sub(args.int(2).unsigned_abs() as usize));
    if args.text(1).is_empty() {
        cx.assume(EMPTY_SEARCH);
    } else if length > 0 && start.is_none_or(|start| start > length) {
        cx.assume(OUTSIDE);
    }
    start
}

fn index_of(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let ([text, part], start) = (comparable(cx, args), search_start(cx, args).unwrap_or(0));
    let Some((_, rest)) = Characters.split(&text, start) else { return FAILURE };
    found(find(rest, &part).map(|offset| start + Characters.count(&rest[..offset])))
}

fn last_index_of(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(start) = search_start(cx, args) else { return FAILURE };
    let [text, part] = comparable(cx, args);
    let length = Characters.count(&part);
    let position =
        Characters.prefix(&text, start + length).rfind(&part).map(|offset| Characters.count(&text[..offset]));
    if position.is_some_and(|position| position + length > start + 1) {
        cx.assume("a backward search finds a part that reaches past its start");
    }
    found(position)
}

fn left(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    string(Characters.prefix(args.text(0), args.size(1).unwrap_or(0)))
}

fn right(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    string(Characters.split(args.text(0), all_but(args)).unwrap_or_default().1)
}

fn mid(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    substring(if args.int(2) < 0 { &args[..2] } else { args }, Characters)
}

fn split(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.text(1).is_empty() {
        cx.assume(EMPTY_SEARCH);
    }
    let parts = args.text(0).split_str(args.text(1)).filter(|part| !(args.flag(2) && part.is_empty()));
    let parts: Vec<_> = parts.map(Value::string).collect();
    cx.work += (parts.len() + args.text(0).len() / 64) as u64;
    Ok(Value::list(Type::Vector(&Type::String), parts))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These are no documented cases, as the manual does not say what the calls return.
    #[test]
    fn remove_and_replace_change_the_receiver() {
        let check = |name, rest: &[Value], expected: &str| {
            let method = crate::builtins::method(Type::String, name).unwrap();
            let crate::builtins::Behaviour::Pure(run) = method.behaviour else { panic!("{name} is not pure") };
            let mut args = [&["pümp".into()], rest].concat();
            run(&mut Context::default(), &mut args).unwrap();
            assert_eq!(args[0], expected.into());
        };
        check("remove", &[1.into(), 2.into()], "pp");
        check("remove", &[2.into(), 9.into()], "pü");
        check("replace", &["p".into(), "ll".into()], "llümll");
        check("replace", &[1.into(), 2.into(), "o".into()], "pop");
        check("replace", &[2.into(), 9.into(), "t".into()], "püt");
    }
}
