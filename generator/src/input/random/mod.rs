//! Seeded choices, and random changes to values.

mod lists;
mod numbers;
mod text;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use semipure_runtime::{Data, Type, Value};

use crate::input::samples::number;
use crate::input::samples::{self, coerce, sample};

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

    /// Gives the value one time in `chances`, and else nothing.
    pub(crate) fn keep_one_in<T>(&mut self, chances: usize, value: Option<T>) -> Option<T> {
        if value.is_some() && self.one_in(chances) { value } else { None }
    }

    /// Gives nothing one time in `chances`, and else the value.
    pub(crate) fn drop_one_in<T>(&mut self, chances: usize, value: Option<T>) -> Option<T> {
        if value.is_some() && self.one_in(chances) { None } else { value }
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
            let constant = self.constant(|_| true);
            return self.keep_one_in(3, constant).unwrap_or_else(|| sample(ty, "", 1));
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
