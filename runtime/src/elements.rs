//! Reading and writing `container[index]`.

use bstr::BString;
use triomphe::Arc;

use crate::convert::convert;
use crate::{Context, Data, ErrorKind, Fault, List, Outcome, Type, Value, format};

pub(crate) fn read(context: &mut Context, container: &Value, index: &Value) -> Outcome<Value> {
    let found = match &container.data {
        Data::Mapping(mapping) => {
            allow_key(context, index)?;
            let missing = || ErrorKind::MissingKey.fault(format!("the mapping has no key {}", format::plain(index)));
            return mapping.entries.get(index).cloned().ok_or_else(missing);
        }
        Data::List(list) => offset(context, index, list.first_index())?.and_then(|at| list.items.get(at).cloned()),
        Data::String(text) => {
            offset(context, index, 0)?.and_then(|at| text.get(at)).map(|byte| Data::Char(*byte).into())
        }
        Data::LangString(texts) => offset(context, index, 0)?.and_then(|at| texts.get(at).cloned()).map(Value::string),
        Data::Bit32(bits) => offset(context, index, 0)?.filter(|at| *at < 32).map(|at| (bits >> at & 1 == 1).into()),
        Data::Bit64(bits) => offset(context, index, 0)?.filter(|at| *at < 64).map(|at| (bits >> at & 1 == 1).into()),
        _ => return Err(not_indexable(container)),
    };
    found.ok_or_else(|| out_of_range(container, index))
}

/// The element if it exists already and is a value of its own, unlike a character of a string.
pub(crate) fn existing<'v>(container: &'v Value, index: &Value) -> Option<&'v Value> {
    match &container.data {
        Data::List(list) => {
            let index = match index.data {
                Data::Int(index) => index.into(),
                _ => convert(&mut Context::default(), index, Type::Long).ok()?.as_integer()?,
            };
            list.items.get(usize::try_from(index - i128::from(list.first_index())).ok()?)
        }
        Data::Mapping(mapping) => mapping.entries.get(index),
        _ => None,
    }
}

/// The element for an assignment, created if it is missing, and whether assigning to it replaces its type.
/// `None` for the parts of a string, which [`write`] sets.
pub(crate) fn entry<'v>(
    context: &mut Context,
    container: &'v mut Value,
    index: &Value,
) -> Outcome<Option<(&'v mut Value, bool)>> {
    if container.is_empty() {
        context.assume("assigning to an element of an empty anytype");
        *container = Value::default_of(if index.as_integer().is_some() { Type::DYN_ANY } else { Type::Mapping });
    }
    let at = match &container.data {
        Data::List(list) => {
            offset(context, index, list.first_index())?.ok_or_else(|| out_of_range(container, index))?
        }
        Data::Mapping(mapping) => allow_key(context, index).map(|()| mapping.entries.len())?,
        Data::String(_) | Data::LangString(_) => return Ok(None),
        _ => return Err(not_indexable(container)),
    };
    context.allow_size(at + 1)?;
    Ok(match &mut container.data {
        Data::List(list) => {
            let list: &mut List = copy_on_write(context, list, |list| list.items.len());
            let element = list.element();
            if at >= list.items.len() {
                context.work += (at - list.items.len()) as u64;
                list.items.resize(at + 1, Value::default_of(element));
            }
            Some((&mut list.items[at], element == Type::Mixed))
        }
        Data::Mapping(mapping) => {
            let entries = &mut copy_on_write(context, mapping, |mapping| mapping.entries.len()).entries;
            Some((entries.entry(index.clone()).or_default(), true))
        }
        _ => None,
    })
}

/// Sets an element to a value that already has the element's type.
pub(crate) fn write(context: &mut Context, container: &mut Value, index: &Value, value: Value) -> Outcome<()> {
    if let Some((element, _)) = entry(context, container, index)? {
        *element = value;
        return Ok(());
    }
    context.note_change(container);
    let fault = out_of_range(container, index);
    let at = offset(context, index, 0)?.ok_or_else(|| fault.clone())?;
    match &mut container.data {
        Data::String(text) => {
            let byte = convert(context, &value, Type::Char)?.as_integer().unwrap_or_default();
            *text.make_mut().get_mut(at).ok_or(fault)? = byte as u8;
        }
        Data::LangString(texts) => {
            let text = convert(context, &value, Type::String)?;
            *std::sync::Arc::make_mut(texts).get_mut(at).ok_or(fault)? =
                BString::from(text.as_bytes().unwrap_or_default());
        }
        _ => return Err(fault),
    }
    Ok(())
}

/// Looking for a key that has parts walks them.
fn allow_key(context: &mut Context, key: &Value) -> Outcome<()> {
    if key.is_simple() { Ok(()) } else { context.allow_part(key) }
}

fn copy_on_write<'v, T: Clone>(context: &mut Context, shared: &'v mut Arc<T>, size: fn(&T) -> usize) -> &'v mut T {
    if !shared.is_unique() {
        context.work += size(shared) as u64 / 4;
    }
    Arc::make_mut(shared)
}

fn offset(context: &mut Context, index: &Value, first: i64) -> Outcome<Option<usize>> {
    let index = match index.as_integer() {
        Some(index) => index,
        None => convert(context, index, Type::Int)?.as_integer().unwrap_or_default(),
    };
    Ok(usize::try_from(index - i128::from(first)).ok())
}

#[cold]
fn out_of_range(container: &Value, index: &Value) -> Fault {
    let length = match &container.data {
        Data::List(list) => list.items.len(),
        Data::String(text) => text.len(),
        Data::LangString(texts) => texts.len(),
        _ => 0,
    };
    let (index, ty) = (format::plain(index), container.ty());
    ErrorKind::IndexOutOfRange.fault(format!("index {index} is out of range for a {ty} of length {length}"))
}

#[cold]
fn not_indexable(container: &Value) -> Fault {
    ErrorKind::ImpossibleConversion.fault(format!("a value of type {} has no elements", container.ty()))
}
