//! What a job gave.

use std::fmt;

use semipure_runtime::{Value, format};

use crate::suite::expression::{self, BuiltinTypes};

/// In place of the value of something that does not exist.
pub const ABSENT: &str = crate::observe::compare::ABSENT;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The text that wire.ctl made of its values.
    Reported(String),
    /// The interpreter ended while it ran.
    Killed,
    /// It did not end in time.
    Hung,
    /// A script that holds it prints nothing: it does not parse, or a crash swallows the log.
    Refused,
}

/// One of the things that a job reported.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Value(Value),
    /// A value that no expression gives, such as an infinite float.
    Other(String),
    /// What was to be reported does not exist, as a missing key.
    Absent,
    /// The job ended here with an exception.
    Thrown,
}

impl Answer {
    pub(super) fn items(&self) -> Vec<Item> {
        match self {
            Answer::Reported(text) => text.split_terminator(';').map(Item::read).collect(),
            _ => Vec::new(),
        }
    }

    /// The values of a record that holds only strings.
    pub(super) fn texts(record: &str) -> Vec<String> {
        let text = |item| match item {
            Item::Value(value) => Some(format::plain(&value).to_string()),
            _ => None,
        };
        record.split_terminator(';').map(Item::read).filter_map(text).collect()
    }

    /// Why there are no values, if so.
    pub(super) fn mishap(&self) -> Option<&'static str> {
        match self {
            Answer::Reported(_) => None,
            Answer::Killed => Some("kills the interpreter"),
            Answer::Hung => Some("hangs"),
            Answer::Refused => Some("keeps its script from reporting"),
        }
    }
}

impl Item {
    fn read(text: &str) -> Item {
        let text = match text {
            "!" => return Item::Thrown,
            "_" => return Item::Absent,
            _ => text.replace('`', "\"").replace('~', "\\"),
        };
        match expression::evaluate(&text, &mut BuiltinTypes) {
            Ok(value) => Item::Value(in_key_order(value)),
            Err(_) => Item::Other(text),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Item::Value(value) => {
                out.write_str(&expression::write(value).unwrap_or_else(|| format::debug(value).to_string()))
            }
            Item::Other(text) => out.write_str(text),
            Item::Absent => out.write_str(ABSENT),
            Item::Thrown => out.write_str("throws"),
        }
    }
}

/// CTRL promises no order of a mapping's keys, so none may show in what we compare.
fn in_key_order(mut value: Value) -> Value {
    if let Some(mapping) = value.as_mapping_mut() {
        mapping.entries.values_mut().for_each(|item| *item = in_key_order(std::mem::take(item)));
        mapping.entries.sort_by_cached_key(|key, _| format::literal(key));
    } else if let Some(list) = value.as_list_mut() {
        list.items.iter_mut().for_each(|item| *item = in_key_order(std::mem::take(item)));
    }
    value
}
