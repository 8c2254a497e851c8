//! When a value counts as the expected one. Stored tests and the comparison of versions share this.

use crate::{Data, Value};

/// Tells how far a float may be off, as platforms round differently. Whole numbers, halves, quarters and so on are exact.
pub fn tolerance(value: &Value) -> Option<f64> {
    let Data::Float(number) = value.data else { return None };
    let is_exact = (number.0 * 16.0).fract() == 0.0 && number.0.abs() < 1e15;
    let exponent = (number.0.abs().log10().ceil() - 9.0).clamp(-300.0, 300.0) as i32;
    if is_exact { None } else { Some(format!("1e{exponent}").parse().unwrap_or_default()) }
}

/// This is stricter than CTRL's `==`, for which `1` is `"1"`. Numbers may differ in type, as people write `5` for `5u`.
pub fn agree(actual: &Value, expected: &Value) -> bool {
    let number = |value: &Value| match value.data {
        Data::Float(number) => Some(number.0),
        _ => value.as_integer().map(|number| number as f64),
    };
    match (&actual.data, &expected.data) {
        (Data::List(first), Data::List(second)) => {
            first.items.len() == second.items.len() && first.items.iter().zip(&second.items).all(|(a, b)| agree(a, b))
        }
        (Data::Pointer(_, first), Data::Pointer(_, second)) => first == second,
        (Data::Float(_), _) | (_, Data::Float(_)) => number(actual)
            .zip(number(expected))
            .is_some_and(|(a, b)| (a - b).abs() <= tolerance(expected).unwrap_or(0.0)),
        _ => actual == expected || actual.as_integer().is_some_and(|number| expected.as_integer() == Some(number)),
    }
}
