//! Operators on the commonest types, where the result needs no rule of CTRL's own: nothing is lost in a conversion,
//! nothing overflows and nothing fails. Each function gives `None` in any other case.

use super::BinaryOp::{self, *};
use crate::{Context, Data, Float, Text, Type};

/// Growing a text in place costs no more steps than this, however long it is.
const MAX_STEPS_IN_PLACE: u64 = 64;

#[inline(always)]
pub(crate) fn on_ints(op: BinaryOp, left: i32, right: i32) -> Option<i32> {
    match op {
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        Divide => left.checked_div(right),
        Remainder => left.checked_rem(right),
        BitAnd => Some(left & right),
        BitOr => Some(left | right),
        BitXor => Some(left ^ right),
        ShiftLeft => left.checked_shl(right as u32),
        ShiftRight => left.checked_shr(right as u32),
        _ => None,
    }
}

#[inline(always)]
fn on_longs(op: BinaryOp, left: i64, right: i64) -> Option<i64> {
    match op {
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        Divide => left.checked_div(right),
        Remainder => left.checked_rem(right),
        BitAnd => Some(left & right),
        BitOr => Some(left | right),
        BitXor => Some(left ^ right),
        _ => None,
    }
}

#[inline(always)]
pub(crate) fn on_floats(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        Add => Some(left + right),
        Subtract => Some(left - right),
        Multiply => Some(left * right),
        Divide if right != 0.0 => Some(left / right),
        _ => None,
    }
}

/// A number of one of the commonest types. Unlike a value, it fits in registers.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Int(i32),
    Long(i64),
    Float(f64),
}

impl Number {
    #[inline(always)]
    pub(crate) fn of(data: &Data) -> Option<Number> {
        match *data {
            Data::Int(number) => Some(Number::Int(number)),
            Data::Float(number) => Some(Number::Float(number.0)),
            Data::Long(number) => Some(Number::Long(number)),
            _ => None,
        }
    }

    /// A `char` takes part in arithmetic as an `int`.
    #[inline(always)]
    pub(crate) fn operand(data: &Data) -> Option<Number> {
        if let Data::Char(byte) = *data { Some(Number::Int(byte.into())) } else { Number::of(data) }
    }

    #[inline(always)]
    fn float(self) -> f64 {
        match self {
            Number::Int(number) => number.into(),
            Number::Long(number) => number as f64,
            Number::Float(number) => number,
        }
    }

    #[inline(always)]
    fn long(self) -> Option<i64> {
        match self {
            Number::Int(number) => Some(number.into()),
            Number::Long(number) => Some(number),
            Number::Float(_) => None,
        }
    }

    /// `self op other`, where `op` is no comparison.
    #[inline(always)]
    pub(crate) fn combined(self, op: BinaryOp, other: Number) -> Option<Number> {
        match (self, other) {
            (Number::Int(left), Number::Int(right)) => on_ints(op, left, right).map(Number::Int),
            (Number::Float(_), _) | (_, Number::Float(_)) => {
                on_floats(op, self.float(), other.float()).map(Number::Float)
            }
            _ => on_longs(op, self.long()?, other.long()?).map(Number::Long),
        }
    }

    #[inline(always)]
    pub(crate) fn is_a(self, ty: &Type) -> bool {
        matches!(
            (self, ty),
            (Number::Int(_), Type::Int) | (Number::Long(_), Type::Long) | (Number::Float(_), Type::Float)
        )
    }

    /// Replaces a number of its own type.
    #[inline(always)]
    pub(crate) fn overwrite(self, target: &mut Data) -> Option<()> {
        match (self, target) {
            (Number::Int(new), Data::Int(old)) => *old = new,
            (Number::Float(new), Data::Float(old)) => old.0 = new,
            (Number::Long(new), Data::Long(old)) => *old = new,
            _ => return None,
        }
        Some(())
    }
}

impl From<Number> for Data {
    #[inline(always)]
    fn from(number: Number) -> Data {
        match number {
            Number::Int(number) => Data::Int(number),
            Number::Long(number) => Data::Long(number),
            Number::Float(number) => Data::Float(Float(number)),
        }
    }
}

/// `left op right`, where `op` is a comparison.
#[inline(always)]
pub(crate) fn compared(op: BinaryOp, left: &Data, right: &Data) -> Option<bool> {
    match (left, right) {
        (Data::Int(left), Data::Int(right)) => Some(op.holds(Some(left.cmp(right)))),
        (Data::Char(left), Data::Char(right)) => Some(op.holds(Some(left.cmp(right)))),
        (Data::Float(left), Data::Float(right)) => Some(op.holds(left.0.partial_cmp(&right.0))),
        _ => others_compared(op, left, right),
    }
}

fn others_compared(op: BinaryOp, left: &Data, right: &Data) -> Option<bool> {
    Some(op.holds(match (left, right) {
        (Data::String(left), Data::String(right)) if op <= NotEqual => return Some((left == right) == (op == Equal)),
        (Data::String(left), Data::String(right)) => Some(left.cmp(right)),
        (Data::Bool(left), Data::Bool(right)) => Some(left.cmp(right)),
        _ => {
            let (left, right) = (Number::operand(left)?, Number::operand(right)?);
            match left.long().zip(right.long()) {
                Some((left, right)) => Some(left.cmp(&right)),
                None => left.float().partial_cmp(&right.float()),
            }
        }
    }))
}

/// `text += tail`, in place if it can be, which keeps a loop that builds a string linear.
#[inline]
pub(crate) fn append(cx: &mut Context, text: &mut Text, tail: &Data) -> Option<()> {
    let mut digits = itoa::Buffer::new();
    let tail = match tail {
        Data::String(text) => text,
        Data::Int(number) => digits.format(*number).as_bytes(),
        Data::Char(byte @ 1..) => std::slice::from_ref(byte),
        _ => return None,
    };
    let length = text.len() + tail.len();
    cx.allow_size(length).ok()?;
    let steps = length as u64 / 256;
    cx.work += if text.push(tail) { steps.min(MAX_STEPS_IN_PLACE.max(tail.len() as u64 / 256)) } else { steps };
    Some(())
}
