//! Shortcuts for the helpers that write plain values into keys and into the action log.

use super::LONGEST_TEXT;
use crate::{Data, Type, Value};

/// A longer argument or key is cut, and gets a checksum.
const LONGEST_ARGUMENT: usize = 60;
const LONGEST_KEY: usize = 120;

/// Gives the text that `write` makes.
pub(super) fn written(write: impl FnOnce(&mut Vec<u8>) -> Option<()>) -> Option<Value> {
    let mut text = Vec::with_capacity(64);
    write(&mut text)?;
    if text.len() <= LONGEST_TEXT { Some(Data::String(text.into()).into()) } else { None }
}

/// `sp_blank`.
pub(super) fn blank(value: &Value) -> Option<Value> {
    match value.ty() {
        ty @ (Type::String | Type::Int | Type::Bool | Type::Float | Type::Dyn(Type::String)) => {
            Some(Value::default_of(ty))
        }
        Type::Any => Some(value.clone()),
        _ => None,
    }
}

/// `sp_callKey`.
pub(super) fn call_key(text: &mut Vec<u8>, name: &Value, access: &Value, arguments: &Value) -> Option<()> {
    let access = access.as_bytes()?;
    text.extend(name.as_bytes()?);
    text.push(b'(');
    for (position, argument) in arguments.as_list()?.items.iter().enumerate() {
        if position > 0 {
            text.extend(b", ");
        }
        if access.get(position) == Some(&b'w') { text.push(b'_') } else { describe(text, argument)? }
    }
    text.push(b')');
    if text.len() <= LONGEST_KEY { Some(()) } else { None }
}

/// `sp_describe`.
pub(super) fn describe(text: &mut Vec<u8>, value: &Value) -> Option<()> {
    let start = text.len();
    match &value.data {
        // A tracker hears from the CTRL that an input is an empty name.
        Data::String(own) if own.is_empty() && value.tag != 0 => return None,
        Data::String(own) => {
            text.push(b'"');
            text.extend(own.as_slice());
            text.push(b'"');
        }
        Data::List(_) => list(text, value, describe)?,
        _ => return number(text, value),
    }
    if text.len() - start <= LONGEST_ARGUMENT + 2 { Some(()) } else { None }
}

/// `sp_show`.
pub(super) fn show(text: &mut Vec<u8>, value: &Value) -> Option<()> {
    match &value.data {
        Data::String(own) if own.len() + text.len() <= LONGEST_TEXT => {
            text.push(b'"');
            for byte in own.iter() {
                if matches!(byte, b'\\' | b'"') {
                    text.push(b'\\');
                }
                text.push(*byte);
            }
            text.push(b'"');
            Some(())
        }
        Data::List(_) => list(text, value, show),
        _ => number(text, value),
    }
}

fn list(text: &mut Vec<u8>, value: &Value, item: fn(&mut Vec<u8>, &Value) -> Option<()>) -> Option<()> {
    let list = value.as_list()?;
    let is_common = matches!(list.ty, Type::Dyn(Type::String | Type::Int | Type::Bool | Type::Any | Type::Mixed));
    if !is_common || text.len() > LONGEST_TEXT {
        return None;
    }
    text.push(b'[');
    for (position, value) in list.items.iter().enumerate() {
        if position > 0 {
            text.extend(b", ");
        }
        item(text, value)?;
    }
    text.push(b']');
    Some(())
}

fn number(text: &mut Vec<u8>, value: &Value) -> Option<()> {
    match value.data {
        Data::Bool(flag) => text.extend(if flag { "true" } else { "false" }.bytes()),
        Data::Int(number) => text.extend(itoa::Buffer::new().format(number).bytes()),
        _ => return None,
    }
    Some(())
}
