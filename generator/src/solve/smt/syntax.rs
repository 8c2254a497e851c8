//! CTRL's types, operators and literals as SMT-LIB spells them.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Data, Type, Value};

use super::query::Sort;

pub(crate) fn width(ty: Type) -> Option<u32> {
    match ty {
        Type::Char => Some(8),
        Type::Int | Type::UInt | Type::Bit32 | Type::Enum(_) => Some(32),
        Type::Long | Type::ULong | Type::Bit64 => Some(64),
        _ => None,
    }
}

pub(crate) fn is_signed(ty: Type) -> bool {
    matches!(ty, Type::Int | Type::Long | Type::Enum(_))
}

pub(crate) fn binary(op: BinaryOp, ty: Type, sort: Sort, left: &str, right: &str) -> Option<String> {
    use BinaryOp::*;
    let signed = |signed, unsigned| if is_signed(ty) { signed } else { unsigned };
    let function = match (op, sort) {
        (Equal, _) => "=",
        (NotEqual, _) | (BitXor, Sort::Bool) => "distinct",
        (BitAnd, Sort::Bool) => "and",
        (BitOr, Sort::Bool) => "or",
        (Add, Sort::String) => "str.++",
        (_, Sort::Bool | Sort::String) => return None,
        (ShiftLeft | ShiftRight, Sort::Bits(width)) => {
            let shift = if op == ShiftLeft { "bvshl" } else { signed("bvashr", "bvlshr") };
            return Some(format!("({shift} {left} (bvand {right} (_ bv{} {width})))", width - 1));
        }
        (_, Sort::Bits(_)) => match op {
            Add => "bvadd",
            Subtract => "bvsub",
            Multiply => "bvmul",
            Divide => signed("bvsdiv", "bvudiv"),
            Remainder => signed("bvsrem", "bvurem"),
            BitAnd => "bvand",
            BitOr => "bvor",
            BitXor => "bvxor",
            Less => signed("bvslt", "bvult"),
            LessOrEqual => signed("bvsle", "bvule"),
            Greater => signed("bvsgt", "bvugt"),
            _ => signed("bvsge", "bvuge"),
        },
        // CTRL rounds towards zero, and SMT-LIB so that the remainder is never negative.
        (Divide | Remainder, Sort::Int) => {
            let function = if op == Divide { "div" } else { "mod" };
            return Some(format!("(ite (< {left} 0) (- ({function} (- {left}) {right})) ({function} {left} {right}))"));
        }
        (Remainder | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight, _) => return None,
        _ => op.symbol(),
    };
    Some(format!("({function} {left} {right})"))
}

pub(crate) fn literal(value: &Value, sort: Sort) -> Option<String> {
    let signed = |is_negative, digits: String| if is_negative { format!("(- {digits})") } else { digits };
    Some(match (sort, &value.data) {
        (Sort::Bool, Data::Bool(flag)) => flag.to_string(),
        (Sort::Bits(width), _) => format!("(_ bv{} {width})", value.as_integer()?.rem_euclid(1 << width)),
        (Sort::Int, _) => signed(value.as_integer()? < 0, value.as_integer()?.unsigned_abs().to_string()),
        (Sort::Real, _) => {
            let number = crate::input::samples::number(value).filter(|number| number.is_finite())?;
            let digits = number.abs().to_string();
            signed(number < 0.0, if digits.contains('.') { digits } else { digits + ".0" })
        }
        (Sort::String, Data::String(text))
            if text.iter().all(|byte| (b' '..=b'~').contains(byte) && *byte != b'\\') =>
        {
            format!("\"{}\"", text.to_string().replace('"', "\"\""))
        }
        _ => return None,
    })
}

pub(crate) fn sort_name(sort: Sort) -> String {
    match sort {
        Sort::Bits(width) => format!("(_ BitVec {width})"),
        other => format!("{other:?}"),
    }
}

/// The expression `name` of the type `from` and the sort `source`, in the sort `target`.
pub(crate) fn converted(name: &str, from: Type, source: Sort, target: Sort) -> Option<String> {
    Some(match (source, target) {
        _ if source == target => name.to_owned(),
        (Sort::String, Sort::Bool) => format!("(not (= {name} \"\"))"),
        (Sort::String, Sort::Int) => format!("(str.to_int {name})"),
        (Sort::Int, Sort::String) => format!("(str.from_int {name})"),
        (Sort::String, _) | (_, Sort::String) => return None,
        (_, Sort::Bool) => format!("(not (= {name} {}))", literal(&0.into(), source)?),
        (Sort::Bool, _) => format!("(ite {name} {} {})", literal(&1.into(), target)?, literal(&0.into(), target)?),
        (Sort::Bits(old), Sort::Bits(new)) if new < old => format!("((_ extract {} 0) {name})", new - 1),
        (Sort::Bits(old), Sort::Bits(new)) => {
            format!("((_ {}_extend {}) {name})", if is_signed(from) { "sign" } else { "zero" }, new - old)
        }
        (Sort::Int, Sort::Real) => format!("(to_real {name})"),
        (Sort::Real, Sort::Int) => format!("(ite (< {name} 0.0) (- (to_int (- {name}))) (to_int {name}))"),
        _ => return None,
    })
}
