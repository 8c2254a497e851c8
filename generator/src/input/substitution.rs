//! Values that the code has compared, put into the inputs that they may have come from.

use bstr::ByteSlice;
use semipure_runtime::{Value, format};

use crate::input::random::Random;
use crate::input::samples::coerce;
use crate::input::samples::number;

/// The input with one occurrence of `old` replaced. A number that does not occur is moved by as much.
pub(crate) fn in_value(input: &Value, old: &Value, new: &Value, random: &mut Random) -> Option<Value> {
    if let Some(text) = input.as_bytes() {
        return in_text(text, old, new, random);
    }
    let Some(list) = input.as_list() else {
        return coerce(&Value::from(number(input)? + number(new)? - number(old)?), input.ty());
    };
    let (mut items, start) = (list.items.clone(), random.below(list.items.len()));
    let at = (start..items.len()).chain(0..start).find(|at| items[*at] == *old).unwrap_or(start);
    items[at] = in_value(items.get(at)?, old, new, random)?;
    Some(Value::list(list.ty, items))
}

/// The text or array with `part` added, mostly at its end, where code that reads it in order goes on.
pub(crate) fn extended(input: &Value, part: &Value, random: &mut Random) -> Option<Value> {
    let mut place = |length: usize| if random.one_in(3) { random.below(length + 1) } else { length };
    if let Some(text) = input.as_bytes() {
        let (head, tail) = text.split_at(place(text.len()));
        return Some(Value::string([head, &format::plain(part), tail].concat()));
    }
    let mut longer = input.clone();
    let list = longer.as_list_mut()?;
    let (at, item) = (place(list.items.len()), coerce(part, list.element())?);
    list.items.insert(at, item);
    Some(longer)
}

pub(crate) fn in_text(text: &[u8], old: &Value, new: &Value, random: &mut Random) -> Option<Value> {
    let old = format::plain(old);
    let places: Vec<_> = text.find_iter(&old).collect();
    let at = *random.pick(&places)?;
    Some(Value::string([&text[..at], &format::plain(new), &text[at + old.len()..]].concat()))
}
