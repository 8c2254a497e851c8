//! Values that a person would write for a variable of some type and name.

use semipure_runtime::convert::convert;
use semipure_runtime::{Context, Data, ErrClass, Type, Value, format};

use super::vocabulary::without_library;

/// The most elements in an array, or bytes in a string, that the search builds.
pub(crate) const MAX_ITEMS: usize = 1_100;

/// 2024-03-04 05:06:07 UTC.
pub(crate) const SOME_TIME: i64 = 1_709_528_767_000;

/// Different `number`s, from 1, give different values.
pub(crate) fn sample(ty: Type, name: &str, number: usize) -> Value {
    match ty {
        Type::String | Type::LangString => coerce(&Value::string(text(name, number)), ty).unwrap_or_default(),
        Type::Any | Type::Mixed => Value::from(number as i32),
        Type::Float => Value::from(number as f64 + 0.5),
        Type::Char => Data::Char(b'a' + ((number + 25) % 26) as u8).into(),
        Type::Time => Data::Time(SOME_TIME + 60_000 * (number as i64 - 1)).into(),
        Type::Error => ErrClass { code: number as i32, priority: 1, kind: 1, ..ErrClass::default() }.into(),
        Type::Dyn(element) | Type::Vector(element) if is_plain(*element) && !collects_errors(name) => {
            Value::list(ty, vec![sample(*element, name, number)])
        }
        _ if ty.is_integer() => coerce(&Value::from(number as i32), ty).unwrap_or_default(),
        _ => Value::default_of(ty),
    }
}

/// What stands for "no particular value": the type's default, or a number where the type is free.
pub(crate) fn blank(ty: Type) -> Value {
    if ty.is_open() { Value::from(0) } else { Value::default_of(ty) }
}

/// Whether values of the type can be written as literals.
pub(crate) fn is_plain(ty: Type) -> bool {
    match ty {
        Type::Dyn(element) | Type::Vector(element) => is_plain(*element),
        Type::Class(_) | Type::Pointer(_) | Type::Function | Type::Void => false,
        _ => true,
    }
}

/// Callers pass such arrays empty, and look afterwards whether they have grown.
pub(crate) fn collects_errors(name: &str) -> bool {
    let name = name.to_lowercase();
    ["exception", "error", "exinfo", "excinfo"].iter().any(|word| name.contains(word))
        || matches!(&*name, "ex" | "exc" | "err")
}

fn text(name: &str, number: usize) -> String {
    let lower = without_library(name).to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    match () {
        () if has(&["type"]) => format!("Type{number}"),
        () if has(&["dpe", "element"]) => format!("pump{number}.state"),
        () if has(&["system", "sysname"]) => format!("System{number}:"),
        () if has(&["dp", "device", "datapoint", "node"]) => format!("pump{number}"),
        () if has(&["file", "path"]) => format!("file{number}.txt"),
        () if has(&["panel"]) => format!("panel{number}.pnl"),
        () if has(&["host"]) => format!("host{number}"),
        () if has(&["name"]) => format!("name{number}"),
        () => format!("text{number}"),
    }
}

/// The value as a number, if it is one. A time counts in seconds.
pub(crate) fn number(value: &Value) -> Option<f64> {
    match value.data {
        Data::Float(number) => Some(number.0),
        Data::Time(milliseconds) => Some(milliseconds as f64 / 1000.0),
        _ => value.as_integer().map(|number| number as f64),
    }
}

/// `value` as a `ty`, if CTRL can convert it.
pub(crate) fn coerce(value: &Value, ty: Type) -> Option<Value> {
    convert(&mut Context::default(), value, ty).ok()
}

/// The value as an input of type `ty`: converted, without tags, and such that a test can spell it.
pub(crate) fn as_input(value: &Value, ty: Type) -> Option<Value> {
    let value = untagged(coerce(value, ty)?);
    let is_variant =
        !matches!(value.data, Data::Enum(kind, number) if !kind.variants.iter().any(|variant| variant.1 == number));
    (is_variant && crate::input::candidate::value_size(&value) <= 4 * MAX_ITEMS && is_spellable(&value))
        .then_some(value)
}

fn is_spellable(value: &Value) -> bool {
    match &value.data {
        Data::String(text) => text.len() <= MAX_ITEMS && !text.contains(&0),
        Data::Float(number) => number.0.is_finite(),
        Data::List(list) if is_plain(list.ty) => list.items.iter().all(is_spellable),
        _ => value.as_integer().is_some() || format::literal(value).is_some(),
    }
}

/// Also replaces elements that hold nothing, which have no literal.
pub(crate) fn untagged(value: Value) -> Value {
    let element = |item: &Value| if item.data == Data::Empty { Value::from(0) } else { untagged(item.clone()) };
    match &value.data {
        Data::List(list) => Value::list(list.ty, list.items.iter().map(element).collect()),
        Data::Mapping(mapping) => {
            Value::mapping(mapping.entries.iter().map(|(key, value)| (element(key), element(value))))
        }
        _ => value.tagged(0),
    }
}

/// The array with `length` elements. New ones look like their neighbours, and differ from them.
pub(crate) fn resized(value: &Value, length: usize) -> Option<Value> {
    let mut value = value.clone().tagged(0);
    if value.as_list().is_none() {
        value = Value::default_of(if value.as_bytes().is_some() { Type::DYN_STRING } else { Type::DYN_ANY });
    }
    let list = value.as_list_mut().filter(|list| length <= MAX_ITEMS && is_plain(list.ty))?;
    list.items.truncate(length);
    while list.items.len() < length {
        let number = list.items.len() + 1;
        let next = list.items.last().map_or_else(|| sample(list.element(), "", number), |last| successor(last, number));
        list.items.push(next);
    }
    Some(value)
}

fn successor(last: &Value, number: usize) -> Value {
    match &last.data {
        Data::List(_) | Data::Mapping(_) | Data::Bool(_) | Data::Enum(..) => last.clone(),
        Data::String(text) => {
            let (text, previous) = (text.as_slice(), (number - 1).to_string());
            match bstr::ByteSlice::rfind(text, &previous) {
                Some(at) if text.len() > previous.len() => {
                    Value::string([&text[..at], number.to_string().as_bytes(), &text[at + previous.len()..]].concat())
                }
                _ => sample(Type::String, "", number),
            }
        }
        _ => sample(last.ty(), "", number),
    }
}

/// Whether [`sample`] gives this text for some name and number.
pub(crate) fn is_sample_text(candidate: &[u8]) -> bool {
    let digits: String = candidate.iter().filter(|byte| byte.is_ascii_digit()).map(|byte| char::from(*byte)).collect();
    let names = ["type", "dpe", "system", "dp", "file", "panel", "host", "name", ""];
    digits.parse().is_ok_and(|number| names.iter().any(|name| text(name, number).as_bytes() == candidate))
}

/// The least change to a number of this type that a test makes. For a float it is 0.01, or less where that would not
/// keep four digits.
pub(crate) fn least_step(ty: Type, number: f64) -> f64 {
    match ty {
        Type::Float if number == 0.0 => 0.001,
        Type::Float => 10_f64.powi((number.abs().log10().floor() as i32 - 3).min(-2)),
        _ => 1.0,
    }
}

/// Drops the error of a sum, which would give 0.30009999999999998 for 0.3001.
pub(crate) fn tidied(number: f64) -> f64 {
    format!("{number:.13e}").parse().unwrap_or(number)
}
