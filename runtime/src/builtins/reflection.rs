//! Asking for the type of a value.

use super::Meaning::*;
use super::Row;
use super::arguments::string;
use super::constants::{constant, constant_is_assumed};
use crate::{Context, Data, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int getType(anytype value)", TypeCode, type_number),
    ("string getTypeName(anytype value)", Other, |_, args| string(type_behind(&args[0]).to_string())),
    ("bool isNull(anytype value)", Other, |cx, args| {
        cx.assume("isNull, from the vendor's library");
        Ok(matches!(args[0].data, Data::Empty | Data::Pointer(_, 0)).into())
    }),
    ("bool isA(anytype value, int kind)", HasType, |cx, args| Ok((type_number(cx, args)? == args[1]).into())),
];

impl Type {
    /// Finds the type whose `*_VAR` constant has this value.
    pub fn of_code(code: i64) -> Option<Type> {
        let has_code = |name: &String| constant(name).and_then(|value| value.as_integer()) == Some(code.into());
        Type::of_constant(&Type::constant_names().find(has_code)?)
    }
}

/// A pointer that points at something answers for its target.
fn type_behind(value: &Value) -> Type {
    match value.data {
        Data::Pointer(target, cell) if cell != 0 => *target,
        _ => value.ty(),
    }
}

fn type_number(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let name = match type_behind(&args[0]) {
        Type::Class(_) => "CLASS_VAR".into(),
        Type::Enum(_) => "ENUM_VAR".into(),
        Type::Function => "FUNCTION_VAR".into(),
        Type::Pointer(_) => "SHARED_PTR_VAR".into(),
        Type::Vector(_) => "VECTOR_VAR".into(),
        other => format!("{other}_VAR").to_ascii_uppercase(),
    };
    let number = constant(&name);
    if number.is_none() || constant_is_assumed(&name) {
        cx.assume("the number of a rare type");
    }
    Ok(number.unwrap_or_else(|| 0.into()))
}
