//! Methods of strings. Their positions count characters from 0.

use bstr::ByteSlice;

use super::Row;
use super::arguments::{Arguments, SUCCESS, count, found, out_of_range, string};
use super::strings::Unit::Characters;
use super::strings::{change, find, position, replace, substring};
use crate::{Context, Outcome, Value};

pub(super) const ROWS: &[Row] = &[
    ("string string.at(string text, int index)", at),
    ("int string.chop(string &text, int count)", |_, args| keep(args, all_but(args))),
    ("int string.clear(string &text)", |_, args| keep(args, 0)),
    ("bool string.contains(string text, string part)", |_, args| Ok(find(args.text(0), args.text(1)).is_some().into())),
    ("int string.count(string text, string part?)", occurrences),
    ("bool string.endsWith(string text, string end)", |_, args| Ok(args.text(0).ends_with(args.text(1)).into())),
    ("int string.indexOf(string text, string part, int start = 0)", |cx, args| position(cx, args, Characters)),
    ("int string.insert(string &text, int start, string new)", |cx, args| splice(cx, args, 0.into(), args[2].clone())),
    ("bool string.isEmpty(string text)", |_, args| Ok(args.text(0).is_empty().into())),
    ("int string.lastIndexOf(string text, string part, int start = -1)", last_index_of),
    ("string string.left(string text, int count)", left),
    ("int string.length(string text)", |_, args| count(Characters.count(args.text(0)))),
    ("string string.mid(string text, int start, int length?)", mid),
    ("int string.remove(string &text, int start, int length)", |cx, args| splice(cx, args, args[2].clone(), "".into())),
    ("int string.replace(string &text, string old, string new)", |cx, args| {
        cx.assume(LIKE_QT);
        replace(cx, args)
    }),
    ("string string.right(string text, int count)", right),
    ("dyn_string string.split(string text, string separator)", split),
    ("bool string.startsWith(string text, string start)", |_, args| Ok(args.text(0).starts_with(args.text(1)).into())),
    ("string string.toLower(string text)", |_, args| string(args.text(0).to_lowercase())),
    ("string string.toUpper(string text)", |_, args| string(args.text(0).to_uppercase())),
    ("int string.trim(string &text)", trim),
    ("string string.trimmed(string text)", |_, args| string(args.text(0).trim_ascii())),
    ("int string.truncate(string &text, int length)", |_, args| keep(args, args.size(1).unwrap_or(0))),
];

const LIKE_QT: &str = "a method of strings works like its namesake in Qt";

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

fn splice(cx: &mut Context, args: &mut [Value], length: Value, new: Value) -> Outcome<Value> {
    cx.assume(LIKE_QT);
    let mut call = [args[0].clone(), args[1].clone(), length, new];
    let result = change(cx, &mut call, Characters);
    args[0] = std::mem::take(&mut call[0]);
    result
}

fn occurrences(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume(LIKE_QT);
    count(if args.len() > 1 { args.text(0).find_iter(args.text(1)).count() } else { Characters.count(args.text(0)) })
}

fn last_index_of(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume(LIKE_QT);
    let (text, part) = (args.text(0), args.text(1));
    let searched = args.size(2).map_or(text, |start| Characters.prefix(text, start + Characters.count(part)));
    found(searched.rfind(part).map(|offset| Characters.count(&text[..offset])))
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
    let parts: Vec<&[u8]> = args.text(0).split_str(args.text(1)).collect();
    cx.assume(LIKE_QT);
    cx.work += parts.len() as u64;
    Ok(Value::dyn_string(parts))
}
