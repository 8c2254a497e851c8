//! Random changes to arrays.

use semipure_runtime::Value;

use super::Random;
use crate::input::samples::number;
use crate::input::samples::{coerce, resized};

impl Random {
    pub(super) fn changed_list(&mut self, value: &Value) -> Option<Value> {
        let list = value.as_list()?;
        let (length, element) = (list.items.len(), list.element());
        let (at, other) = (self.below(length), self.below(length));
        let stretch = at.min(other)..=at.max(other);
        let mut changed = value.clone();
        let items = &mut changed.as_list_mut()?.items;
        match if length == 0 { 0 } else { self.below(17) } {
            0 | 1 => return resized(value, length + 1 + self.skewed(4)),
            2 => drop(items.remove(at)),
            3 => items.insert(other, items[at].clone()),
            4 if self.one_in(2) => items.clear(),
            4 => items.swap(at, other),
            5 => {
                let all = self.changed(&items[at], element);
                items.fill(all);
            }
            6 | 7 => {
                let new = self.changed(&items[at], element);
                items.insert(if self.one_in(2) { length } else { other }, new);
            }
            8 if self.one_in(2) => drop(items.drain(stretch)),
            8 => drop(items.splice(other..other, list.items[stretch].to_vec())),
            // These two keep the differences and the sum, which are what conditions mostly ask of a series.
            choice @ (9 | 10) if number(&items[at]).is_some() => {
                let step = number(&self.changed(&items[at], items[at].ty()))? - number(&items[at])?;
                let moved = |item: &Value, step: f64| coerce(&Value::from(number(item)? + step), item.ty());
                if choice == 9 {
                    for item in &mut items[if self.one_in(2) { 0 } else { at }..] {
                        *item = moved(item, step)?;
                    }
                } else {
                    items[at] = moved(&items[at], step)?;
                    items[other] = moved(&items[other], -step)?;
                }
            }
            // The same mean with another spread.
            11 if let Some(numbers) = items.iter().map(number).collect::<Option<Vec<_>>>() => {
                let mean = numbers.iter().sum::<f64>() / length as f64;
                let factor = 1.0 + self.scale() * if self.one_in(2) { 1.0 } else { -0.9 };
                for (item, old) in items.iter_mut().zip(numbers) {
                    *item = coerce(&Value::from(mean + factor * (old - mean)), item.ty())?;
                }
            }
            _ => items[at] = self.changed(&items[at], element),
        }
        Some(changed)
    }
}
