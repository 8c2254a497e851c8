//! Arithmetic, bits, mathematical functions and the parts of a time.

use semipure_runtime::operators::{self, BinaryOp};
use semipure_runtime::{Context, Operation, Type, Value};

use super::{Inversion, Targets};
use crate::input::samples::number;
use crate::input::samples::{coerce, sample};
use semipure_runtime::builtins::{Builtin, Meaning, TimeUnit};

impl Inversion<'_> {
    pub(super) fn arithmetic(&mut self, op: BinaryOp, context: &mut Context) -> Option<Targets> {
        use BinaryOp::*;
        if op == Multiply && self.has_equal_operands {
            return Some(vec![(0, coerce(&number(&self.wanted)?.sqrt().into(), self.wanted.ty())?)]);
        }
        if op == Multiply
            && self.free == [true, true]
            && self.is_diverse
            && let Some(factors) = self.factors(context)
        {
            return Some(factors);
        }
        let (at, ty) = (self.chosen, self.wanted.ty());
        let (wanted, other) = (&self.wanted, &coerce(&self.operands[1 - at], ty)?);
        let mut compute = |op, left: &Value, right: &Value| operators::binary(context, op, left, right).ok();
        let value = match (op, at) {
            (Add, _) => compute(Subtract, wanted, other)?,
            (Subtract, 0) => compute(Add, wanted, other)?,
            (Subtract, _) => compute(Subtract, other, wanted)?,
            (Multiply, _) if number(other) == Some(0.0) => return Some(vec![(1 - at, 1.into()), (at, wanted.clone())]),
            (Multiply, _) if ty == Type::Float => compute(Divide, wanted, other)?,
            (Divide, 0) => compute(Multiply, wanted, other)?,
            (Divide, _) => compute(Divide, other, wanted)?,
            (BitXor, _) => compute(BitXor, wanted, other)?,
            _ => coerce(&Value::from(self.integer_operand(op)?), ty)?,
        };
        Some(vec![(at, value)])
    }

    /// Two numbers whose product is the wanted one, mostly the two that are nearest to each other.
    fn factors(&mut self, context: &mut Context) -> Option<Targets> {
        let product = self.wanted_integer().filter(|product| product.unsigned_abs() < 1 << 32)?;
        let root = product.abs().isqrt();
        context.work += root as u64 / 8;
        let divisors: Vec<_> = (1..=root).rev().filter(|divisor| product % divisor == 0).collect();
        let first = *divisors.get(self.random.skewed(divisors.len()))?;
        Some(vec![(self.chosen, first.into()), (1 - self.chosen, (product / first).into())])
    }

    fn integer_operand(&mut self, op: BinaryOp) -> Option<i64> {
        let (wanted, own, other) = (self.wanted_integer()?, self.integer(self.chosen)?, self.integer(1 - self.chosen)?);
        match (op, self.chosen) {
            // An odd factor can give any product, by overflow.
            (BinaryOp::Multiply, _)
                if other % 2 != 0 && wanted.wrapping_rem(other) != 0 && self.is_diverse && self.random.one_in(3) =>
            {
                let newton = |inverse: i64, _| inverse.wrapping_mul(2_i64.wrapping_sub(other.wrapping_mul(inverse)));
                Some(wanted.wrapping_mul((0..5).fold(other, newton)))
            }
            // The wanted value is often just one that a comparison accepts, so rounding away from it is as good.
            (BinaryOp::Multiply, _) => {
                let rounding = if wanted.checked_rem(other)? == 0 { 0 } else { self.random.below(3) as i64 - 1 };
                Some(wanted.checked_div(other)? + rounding)
            }
            (BinaryOp::Remainder, 0) => (own.checked_sub(own.checked_rem(other)?)?.checked_abs()?
                * if wanted < 0 { -1 } else { 1 })
            .checked_add(wanted),
            (BinaryOp::Remainder, _) => other.checked_sub(wanted),
            (BinaryOp::BitAnd, _) if wanted & !other != 0 => Some(own | (other & other.wrapping_neg())),
            (BinaryOp::BitAnd, _) => Some((own & !other) | wanted),
            (BinaryOp::BitOr, _) => Some((own & other & wanted) | (wanted & !other)),
            (BinaryOp::ShiftLeft, 0) => wanted.checked_shr(other.try_into().ok()?),
            (BinaryOp::ShiftRight, 0) => {
                Some(wanted.checked_shl(other.try_into().ok()?)? | (own & (1_i64 << other).wrapping_sub(1)))
            }
            (BinaryOp::ShiftLeft, _) => Some(i64::from(wanted.trailing_zeros()) - i64::from(other.trailing_zeros())),
            _ => None,
        }
    }

    pub(super) fn number_function(&mut self, builtin: &'static Builtin, context: &mut Context) -> Option<Targets> {
        let wanted = number(&self.wanted)?;
        let value: Value = match builtin.meaning {
            Meaning::Absolute if self.random.one_in(2) && self.is_diverse => (-wanted).into(),
            Meaning::Absolute | Meaning::Round => self.wanted.clone(),
            Meaning::SquareRoot => (wanted * wanted).into(),
            Meaning::Exponential => wanted.ln().into(),
            Meaning::Logarithm => wanted.exp().into(),
            Meaning::DecimalLogarithm => 10_f64.powf(wanted).into(),
            Meaning::Sine => wanted.asin().into(),
            Meaning::Cosine => wanted.acos().into(),
            Meaning::Tangent => wanted.atan().into(),
            Meaning::Power if self.chosen == 0 => wanted.powf(1.0 / number(&self.operands[1])?).into(),
            Meaning::Power => return Some(vec![(1, wanted.log(number(&self.operands[0])?).into())]),
            Meaning::Bit if self.free[0] => {
                let (bits, bit) = (self.integer(0)?, 1_i64.checked_shl(self.integer(1)?.try_into().ok()?)?);
                coerce(&Value::from(if self.is_wanted() { bits | bit } else { bits & !bit }), self.operands[0].ty())?
            }
            Meaning::TypeCode => sample(Type::of_code(wanted as i64).unwrap_or(Type::String), "", 1),
            Meaning::HasType if self.is_wanted() => sample(Type::of_code(self.integer(1)?)?, "", 1),
            Meaning::ErrorCode => {
                let error = sample(Type::Error, "", self.wanted_integer()?.try_into().ok()?);
                coerce(&error, Type::DYN_ERROR)?
            }
            _ => return self.time_part(builtin, wanted, context),
        };
        Some(vec![(0, value)])
    }

    fn time_part(&mut self, builtin: &'static Builtin, wanted: f64, context: &mut Context) -> Option<Targets> {
        const DAY: f64 = 86_400.0;
        let Meaning::TimePart(unit) = builtin.meaning else { return None };
        let seconds = match unit {
            TimeUnit::Millisecond => 0.001,
            TimeUnit::Second => 1.0,
            TimeUnit::Minute => 60.0,
            TimeUnit::Hour => 3_600.0,
            TimeUnit::Day => DAY,
            TimeUnit::Month => 30.0 * DAY,
            TimeUnit::Year => 365.0 * DAY,
            _ => return None,
        };
        let mut time = coerce(&self.operands[0], Type::Time)?;
        // Months and years differ in length, so one step may fall short.
        for _ in 0..3 {
            let current = number(&Operation::Call(builtin).apply(context, &mut [time.clone()]).ok()?)?;
            let moved = number(&time)? + (wanted - current) * seconds;
            time = coerce(&Value::from(if moved < 0.0 { moved + 1_456.0 * DAY } else { moved }), Type::Time)?;
        }
        Some(vec![(0, time)])
    }
}
