//! How large values are.
//!
//! Parts are shared, so a value can stand for far more than it occupies, and formatting, hashing or comparing it
//! walks all of that. Hence a value is walked when it becomes a part of another, as if it were copied: no later walk
//! goes deeper or takes longer than building the value did.

use rustc_hash::FxHashSet;

use crate::{Context, Data, Fault, Limit, Outcome, Type, Value};

/// Of values inside values, of steps in a reference, and of pointers to pointers.
pub(crate) const MAX_LEVELS: usize = 200;
/// This many bytes of text weigh as much as an element.
const BYTES_PER_ELEMENT: usize = 64;
const VALUE_BYTES: usize = size_of::<Value>();

impl Context {
    /// To be called before `part` is put into an array, a mapping or an object.
    #[inline]
    pub(crate) fn allow_part(&mut self, part: &Value) -> Outcome<()> {
        if part.is_light() {
            return Ok(());
        }
        let mut weight = 0;
        self.weigh(part, MAX_LEVELS, &mut weight)?;
        self.work += weight as u64 / 4;
        Ok(())
    }

    pub(crate) fn allow_parts(&mut self, parts: &[Value]) -> Outcome<()> {
        parts.iter().try_for_each(|part| self.allow_part(part))
    }

    fn weigh(&mut self, value: &Value, levels_left: usize, weight: &mut usize) -> Outcome<()> {
        *weight += value.text_bytes() / BYTES_PER_ELEMENT;
        self.allow_size(*weight)?;
        value.try_for_each_part(|part| {
            *weight += 1;
            self.weigh(part, levels_left.checked_sub(1).ok_or(Fault::Limit(Limit::Nesting))?, weight)
        })
    }

    /// Notes the copy that changing `value` takes if it is shared.
    #[inline]
    pub(crate) fn note_change(&mut self, value: &Value) {
        if value.shared_address().is_some() {
            self.note_new(value);
        }
    }

    /// Notes the memory of a value that was just made, without that of its parts.
    #[inline]
    pub(crate) fn note_new(&mut self, value: &Value) {
        self.allocated += value.own_bytes() as u64;
    }
}

impl Value {
    /// Whether it weighs nothing as a part of another value.
    #[inline]
    pub(crate) fn is_light(&self) -> bool {
        self.is_simple() && self.as_bytes().is_none_or(|text| text.len() < BYTES_PER_ELEMENT)
    }

    #[inline]
    pub(crate) fn try_for_each_part<E>(&self, mut visit: impl FnMut(&Value) -> Result<(), E>) -> Result<(), E> {
        match &self.data {
            Data::List(list) => list.items.iter().try_for_each(visit),
            Data::Object(object) => object.fields.iter().try_for_each(visit),
            Data::Mapping(mapping) => {
                mapping.entries.iter().try_for_each(|(key, value)| visit(key).and_then(|()| visit(value)))
            }
            _ => Ok(()),
        }
    }

    /// The bytes of the texts that it holds itself.
    #[inline]
    pub(crate) fn text_bytes(&self) -> usize {
        match &self.data {
            Data::String(text) => text.len(),
            Data::Blob(bytes) => bytes.len(),
            Data::LangString(texts) => texts.iter().map(|text| text.len()).sum(),
            Data::ATime(alert) => alert.identifier.len(),
            Data::Error(error) => error.notes.iter().chain([&error.catalog]).map(|text| text.len()).sum(),
            _ => 0,
        }
    }

    /// About the memory that it holds, without what its parts hold.
    #[inline]
    fn own_bytes(&self) -> usize {
        match &self.data {
            Data::List(list) => (list.items.len() + 2) * VALUE_BYTES,
            Data::Object(object) => (object.fields.len() + 2) * VALUE_BYTES,
            Data::Mapping(mapping) => (mapping.entries.len() + 1) * 3 * VALUE_BYTES,
            _ => self.text_bytes(),
        }
    }

    /// Where its memory is, if another value has the same.
    #[inline]
    fn shared_address(&self) -> Option<usize> {
        fn of<T>(held: &triomphe::Arc<T>) -> Option<usize> {
            (!held.is_unique()).then(|| held.as_ptr().addr())
        }
        fn of_rare<T>(held: &std::sync::Arc<T>) -> Option<usize> {
            (std::sync::Arc::strong_count(held) > 1).then(|| std::sync::Arc::as_ptr(held).addr())
        }
        match &self.data {
            Data::String(text) => of(text.allocation()?),
            Data::List(list) => of(list),
            Data::Object(object) => of(object),
            Data::Mapping(mapping) => of(mapping),
            Data::Blob(bytes) => of_rare(bytes),
            Data::LangString(texts) => of_rare(texts),
            Data::ATime(alert) => of_rare(alert),
            Data::Error(error) => of_rare(error),
            _ => None,
        }
    }
}

/// Adds up the memory that values hold. What they share counts once.
#[derive(Default)]
pub(crate) struct MemoryCount {
    pub bytes: usize,
    /// How many values were looked at.
    pub visits: usize,
    seen: FxHashSet<usize>,
}

impl MemoryCount {
    pub(crate) fn add_all(&mut self, values: &[Value]) {
        self.bytes += size_of_val(values);
        values.iter().for_each(|value| self.add(value));
    }

    pub(crate) fn add(&mut self, value: &Value) {
        self.visits += 1;
        if value.shared_address().is_some_and(|address| !self.seen.insert(address)) {
            return;
        }
        self.bytes += value.own_bytes();
        let holds_nothing = |ty: Type| ty.is_integer() || matches!(ty, Type::Bool | Type::Float | Type::Time);
        if !value.as_list().is_some_and(|list| holds_nothing(list.element())) {
            let Ok(()) = value.try_for_each_part::<std::convert::Infallible>(|part| {
                self.add(part);
                Ok(())
            });
        }
    }
}
