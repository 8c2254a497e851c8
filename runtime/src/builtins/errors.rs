//! `errClass` values. Each getter also takes a `dyn_errClass`, and then reads its last error.

use bstr::BString;

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, string};
use crate::convert::convert;
use crate::{Context, Data, ErrClass, Outcome, Type, Value, format};

pub(super) const ROWS: &[Row] = &[
    ("errClass makeError(anytype catalog?, int priority?, int kind?, int code?, anytype note?, ...)", MakeError, make),
    ("int getErrorCode(dyn_errClass errors)", ErrorCode, |cx, args| Ok(last(cx, args).code.into())),
    ("int getErrorPriority(dyn_errClass errors)", Other, |cx, args| Ok(last(cx, args).priority.into())),
    ("int getErrorType(dyn_errClass errors)", Other, |cx, args| Ok(last(cx, args).kind.into())),
    ("string getErrorCatalog(dyn_errClass errors)", Other, |cx, args| string(last(cx, args).catalog)),
    ("string getErrorText(dyn_errClass errors)", Other, text),
    ("string getErrorDpName(dyn_errClass errors)", Other, |cx, _| origin(cx, Type::String)),
    ("int getErrorManId(dyn_errClass errors)", Other, |cx, _| origin(cx, Type::Int)),
    ("int getErrorUserId(dyn_errClass errors)", Other, |cx, _| origin(cx, Type::Int)),
];

/// The texts of the standard catalog that published tests and logs show.
const TEXTS: &[(i32, &str)] = &[
    (7, "Datapoint does not exist"),
    (54, "Unexpected state"),
    (71, "DP does not exist"),
    (72, "Function not defined"),
    (73, "Variable not defined"),
    (76, "Invalid argument in function"),
    (79, "Index out of range"),
    (81, "Syntax error"),
];

fn make(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    // The form without a catalog has a datapoint, a manager and a user before its notes.
    let first_note = if args.value(0).as_bytes().is_some() { 4 } else { 7 };
    let notes = args.iter().skip(first_note).map(|note| Ok(format::plain(&convert(cx, note, Type::String)?)));
    let [priority, kind, code] = [1, 2, 3].map(|position| args.int(position) as i32);
    Ok(ErrClass { catalog: args.text(0).into(), priority, kind, code, notes: notes.collect::<Outcome<_>>()? }.into())
}

fn last(cx: &mut Context, args: &[Value]) -> ErrClass {
    if let Some(Data::Error(error)) = args.items(0).last().map(|error| &error.data) {
        return ErrClass::clone(error);
    }
    cx.assume("a property of no error");
    ErrClass::default()
}

fn text(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the text of an error catalog");
    let mut error = last(cx, args);
    if let Some((_, text)) = TEXTS.iter().find(|(code, _)| error.catalog.is_empty() && *code == error.code) {
        error.notes.insert(0, BString::from(*text));
    }
    string(bstr::join(", ", error.notes))
}

fn origin(cx: &mut Context, ty: Type) -> Outcome<Value> {
    cx.assume("where an error came from");
    Ok(Value::default_of(ty))
}

/// Leaves an error for `getLastError`. The manual does not give its code.
pub(super) fn report(cx: &mut Context, note: &str) {
    cx.last_errors.push(ErrClass { notes: vec![note.into()], ..ErrClass::default() }.into());
}
