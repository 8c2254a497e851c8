//! `DebugN` and its kin. Their lines carry no timestamps, so that a run's output is always the same.

use super::Meaning::*;
use super::Row;
use crate::{Context, Outcome, Value, format};

pub(super) const ROWS: &[Row] = &[
    ("int Debug(anytype value?, ...)", DebugOutput, |cx, values| log(cx, values, "")),
    ("int DebugN(anytype value?, ...)", DebugOutput, |cx, values| log(cx, values, "\n")),
    ("int DebugTN(anytype value?, ...)", DebugOutput, |cx, values| log(cx, values, "\n")),
    ("string formatDebug(anytype value)", Other, format_debug),
    // These print only under a debug flag of the manager, and none is set.
    ("int DebugFN(anytype flag, anytype value?, ...)", DebugOutput, |_, _| Ok(0.into())),
    ("int DebugFTN(anytype flag, anytype value?, ...)", DebugOutput, |_, _| Ok(0.into())),
];

fn log(cx: &mut Context, values: &[Value], end: &str) -> Outcome<Value> {
    if let Some(log) = &mut cx.log {
        log.extend(values.iter().flat_map(|value| Vec::from(format::debug(value))));
        log.extend(end.bytes());
    }
    Ok(0.into())
}

fn format_debug(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the layout of debug output");
    Ok(Value::string(format::debug(&args[0])))
}
