//! Seeded choices, and random changes to values.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use semipure_runtime::{Data, Type, Value};

use crate::distance::number;
use crate::samples::{self, coerce, resized, sample};

const FREE_TYPES: [Type; 9] = [
    Type::Int,
    Type::String,
    Type::Bool,
    Type::Float,
    Type::DYN_STRING,
    Type::DYN_ANY,
    Type::DYN_INT,
    Type::Mapping,
    Type::Time,
];
const CHARACTERS: &[u8] = b"abzAZ0159 .:,;_-/|*=()[]{}<>#+\n\t";

pub(crate) struct Random {
    generator: ChaCha8Rng,
    /// The literals of the code under test.
    constants: Vec<Value>,
}

impl Random {
    pub(crate) fn new(seed: u64, constants: Vec<Value>) -> Random {
        Random { generator: ChaCha8Rng::seed_from_u64(seed), constants }
    }

    /// From 0 to below `bound`; 0 if there is no such number.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        // Through u32, as the choice must not depend on the width of usize.
        if bound <= 1 { 0 } else { self.generator.random_range(0..bound as u32) as usize }
    }

    pub(crate) fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.below(items.len()))
    }

    /// Like [`Random::below`], but small numbers are likelier.
    pub(crate) fn skewed(&mut self, bound: usize) -> usize {
        let limit = self.below(bound) + 1;
        self.below(limit)
    }

    fn constant(&mut self, fits: impl Fn(&Value) -> bool) -> Option<Value> {
        (0..6).find_map(|_| {
            self.constants
                .get(self.generator.random_range(0..self.constants.len().max(1) as u32) as usize)
                .filter(|it| fits(it))
                .cloned()
        })
    }

    /// A value near `value` that a variable declared as `ty` can hold.
    pub(crate) fn changed(&mut self, value: &Value, ty: Type) -> Value {
        if ty.is_open() && self.one_in(3) {
            let ty = FREE_TYPES[self.below(FREE_TYPES.len())];
            return self.constant(|_| true).filter(|_| self.one_in(3)).unwrap_or_else(|| sample(ty, "", 1));
        }
        let changed = match &value.data {
            Data::Bool(flag) => Some(Value::from(!flag)),
            Data::Enum(kind, _) => self.pick(&kind.variants).map(|variant| Data::Enum(kind, variant.1).into()),
            Data::String(text) => Some(self.changed_text(text)),
            Data::LangString(texts) => texts.first().map(|text| self.changed_text(text)),
            Data::Blob(bytes) => Some(Data::Blob(self.changed_bytes(bytes).into()).into()),
            Data::List(_) => self.changed_list(value),
            Data::Mapping(_) => Some(self.changed_mapping(value)),
            Data::Error(_) => Some(sample(Type::Error, "", self.below(100) + 1)),
            _ => number(value).map(|current| self.changed_number(value, current)),
        };
        changed.and_then(|changed| coerce(&changed, value.ty())).unwrap_or_else(|| value.clone())
    }

    fn changed_number(&mut self, value: &Value, current: f64) -> Value {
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

    fn changed_text(&mut self, text: &[u8]) -> Value {
        let word = self.constant(|it| it.as_bytes().is_some_and(|word| !word.is_empty()));
        let word = word.as_ref().and_then(Value::as_bytes).unwrap_or(b"a");
        let at = self.below(text.len() + 1);
        let character = [CHARACTERS[self.below(CHARACTERS.len())]];
        let parts: [&[u8]; 3] = match self.below(14) {
            0 => [b"", b"", b""],
            1 | 2 => [word, b"", b""],
            3 => [text, word, b""],
            4 => [word, text, b""],
            5 => [text, word, b"b"],
            6 => [&text[..at], &character, &text[at..]],
            7 => [&text[..at], &character, &text[(at + 1).min(text.len())..]],
            8 => [&text[..at], &text[(at + 1).min(text.len())..], b""],
            9 => [&text[..at], b"", b""],
            10 => [text, &text[at..], b""],
            11 => return coerce(&self.changed_number(&Value::from(1), 1.0), Type::String).unwrap_or_default(),
            12 => return sample(Type::String, ["dp", "dpe", "system", ""][self.below(4)], self.below(3) + 1),
            _ => [b"System1:", text, b""],
        };
        Value::string(parts.concat())
    }

    fn changed_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        let byte = self
            .constant(|it| it.as_integer().is_some())
            .and_then(|it| it.as_integer())
            .map_or(self.below(256), |it| it as usize) as u8;
        match (self.below(bytes.len() + 2), bytes.len()) {
            (at, length) if at < length => bytes[at] = byte,
            _ => bytes.extend(std::iter::repeat_n(byte, self.skewed(8) + 1)),
        }
        bytes
    }

    fn changed_list(&mut self, value: &Value) -> Option<Value> {
        let list = value.as_list()?;
        let (length, element) = (list.items.len(), list.element());
        let (at, other) = (self.below(length), self.below(length));
        let mut changed = value.clone();
        let items = &mut changed.as_list_mut()?.items;
        match if length == 0 { 0 } else { self.below(10) } {
            0 | 1 => return resized(value, length + 1 + self.skewed(4)),
            2 => drop(items.remove(at)),
            3 => items.insert(other, items[at].clone()),
            4 if self.one_in(2) => items.clear(),
            4 => items.swap(at, other),
            5 => {
                let all = self.changed(&items[at], element);
                items.fill(all);
            }
            _ => items[at] = self.changed(&items[at], element),
        }
        Some(changed)
    }

    fn changed_mapping(&mut self, value: &Value) -> Value {
        let mut changed = value.clone();
        let Some(mapping) = changed.as_mapping_mut() else { return changed };
        let at = self.below(mapping.entries.len() + 1);
        if at < mapping.entries.len() && self.one_in(4) {
            mapping.entries.shift_remove_index(at);
        } else if let Some((_, entry)) = mapping.entries.get_index_mut(at) {
            *entry = self.changed(entry, Type::Any);
        } else {
            let key = self
                .constant(|it| it.as_bytes().is_some())
                .unwrap_or_else(|| samples::sample(Type::String, "name", at + 1));
            mapping.entries.insert(key, self.changed(&Value::from(1), Type::Any));
        }
        changed
    }
}
