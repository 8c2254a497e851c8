//! Asking for the type of a value.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Meaning::*;
use super::Row;
use super::arguments::string;
use super::constants::{constant, constant_is_assumed};
use crate::{Context, Data, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int getType(anytype value)", TypeCode, type_number),
    ("string getTypeName(anytype value)", TypeName, type_name),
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

fn type_name(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    match type_behind(&args[0]) {
        // JCOP for 3.19 looks for `vector< shared_ptr<`.
        Type::Vector(inner @ (Type::Vector(_) | Type::Pointer(_))) => {
            cx.assume("the name of a nested type");
            string(format!("vector< {inner} >"))
        }
        ty => string(ty.to_string()),
    }
}

fn type_number(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    // The models ask for the type of nearly every value that they get.
    thread_local!(static CODES: RefCell<FxHashMap<Type, (Value, bool)>> = RefCell::default());
    let ty = type_behind(&args[0]);
    let (code, is_assumed) = CODES.with_borrow_mut(|codes| codes.entry(ty).or_insert_with(|| code_of(ty)).clone());
    if is_assumed {
        cx.assume("the number of a rare type");
    }
    Ok(code)
}

/// Gives the value of the type's `*_VAR` constant, and whether that is assumed.
fn code_of(ty: Type) -> (Value, bool) {
    let name = match ty {
        Type::Class(_) => "CLASS_VAR".into(),
        Type::Enum(_) => "ENUM_VAR".into(),
        Type::Function => "FUNCTION_VAR".into(),
        Type::Pointer(_) => "SHARED_PTR_VAR".into(),
        Type::Vector(_) => "VECTOR_VAR".into(),
        other => format!("{other}_VAR").to_ascii_uppercase(),
    };
    constant(&name).map_or((0.into(), true), |code| (code, constant_is_assumed(&name)))
}
