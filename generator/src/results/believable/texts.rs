//! The texts inside a value, and the placeholders inside those.

use semipure_runtime::{Data, Value};

use crate::input::samples;
use crate::input::vocabulary::placeholders;

pub(super) fn texts(value: &Value) -> Vec<&[u8]> {
    match &value.data {
        Data::String(text) => vec![text.as_slice()],
        Data::LangString(all) => all.iter().take(1).map(|text| text.as_slice()).collect(),
        Data::List(list) => list.items.iter().flat_map(texts).collect(),
        Data::Mapping(mapping) => mapping.entries.iter().flat_map(|(key, item)| [key, item]).flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn has_placeholder(value: &Value) -> bool {
    texts(value).into_iter().any(|text| !placeholders(text).is_empty())
}

/// Gives the value with each of its [`texts`] changed, in their order.
pub(super) fn with_texts(value: &Value, change: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Value {
    match &value.data {
        Data::String(_) | Data::LangString(_) => {
            let new = texts(value).first().map(|old| Value::string(change(old)));
            new.and_then(|new| samples::coerce(&new, value.ty())).unwrap_or_else(|| value.clone())
        }
        Data::List(list) => Value::list(list.ty, list.items.iter().map(|item| with_texts(item, change)).collect()),
        Data::Mapping(mapping) => Value::mapping(
            mapping.entries.iter().map(|(key, item)| (with_texts(key, change), with_texts(item, change))),
        ),
        _ => value.clone().tagged(0),
    }
}

/// Gives the value with `new` for the one of its [`texts`] at this position.
pub(super) fn with_text_at(value: &Value, position: usize, new: &[u8]) -> Value {
    let mut positions = 0..;
    with_texts(value, &mut |old| if positions.next() == Some(position) { new.to_vec() } else { old.to_vec() })
}

pub(super) fn with_placeholders_replaced(text: &[u8], word_for: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let (mut new, mut copied) = (Vec::new(), 0);
    for range in placeholders(text) {
        new.extend(&text[copied..range.start]);
        copied = range.end;
        new.extend(word_for(&text[range]));
    }
    new.extend(&text[copied..]);
    new
}
