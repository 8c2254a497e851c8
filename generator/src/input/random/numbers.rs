//! Random changes to numbers.

use semipure_runtime::{Data, Type, Value};

use super::Random;
use crate::input::samples::coerce;
use crate::input::samples::number;

impl Random {
    pub(super) fn changed_number(&mut self, value: &Value, current: f64) -> Value {
        let sign = if self.one_in(2) { 1.0 } else { -1.0 };
        let changed = match self.below(10) {
            0 | 1 => current + sign,
            2 => current + sign * f64::from(1 << self.below(31)),
            3 => current + sign * self.below(20) as f64,
            4 => [0.0, 1.0, -1.0, 2.0, 10.0, 100.0, 255.0, 1000.0, -100.0][self.below(9)],
            5 if value.ty() == Type::Float => current + sign * 0.5_f64.powi(self.below(24) as i32 + 1),
            5 => return Value::from((value.as_integer().unwrap_or(0) ^ (1 << self.skewed(32))) as i64),
            6 => [current * 2.0, (current / 2.0).trunc(), -current][self.below(3)],
            7 if value.ty() == Type::Time => {
                current + sign * [60.0, 3600.0, 86_400.0, 2_592_000.0][self.below(4)] * self.below(12) as f64
            }
            _ => {
                let constant = self.constant(|it| number(it).is_some()).and_then(|it| number(&it));
                constant.unwrap_or(0.0) + [0.0, 0.0, 1.0, -1.0][self.below(4)]
            }
        };
        Value::from(changed)
    }

    /// A share of a number to move it by. Each order of magnitude is as likely as the next.
    pub(crate) fn scale(&mut self) -> f64 {
        0.5_f64.powi(self.skewed(24) as i32)
    }

    /// The value with each of its numbers moved by up to `scale` of itself. Half of the integers stay, and most flags.
    pub(crate) fn shaken(&mut self, value: &Value, scale: f64) -> Value {
        if let Some(list) = value.as_list() {
            return Value::list(list.ty, list.items.iter().map(|item| self.shaken(item, scale)).collect());
        }
        if let Data::Bool(flag) = value.data {
            return Value::from(flag ^ self.one_in(((2.0 / scale) as usize).min(8)));
        }
        let Some(current) = number(value).filter(|_| !matches!(value.data, Data::Enum(..))) else {
            return value.clone();
        };
        let share = self.below(2_001) as f64 / 1_000.0 - 1.0;
        let step = match value.ty() {
            Type::Float => share * scale * current.abs().max(1.0),
            _ if self.one_in(2) => 0.0,
            _ => (share * (scale * current.abs()).max(2.0)).round(),
        };
        coerce(&Value::from(current + step), value.ty()).unwrap_or_else(|| value.clone())
    }
}
