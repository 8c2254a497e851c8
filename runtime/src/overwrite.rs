//! Putting one value in the place of another, as the interpreter does at nearly every step.

use crate::{Data, Tag, Value};

impl Value {
    /// `*self = value`, but quicker where there is nothing to free.
    #[inline(always)]
    pub(crate) fn set(&mut self, value: Value) {
        self.free();
        std::mem::forget(std::mem::replace(self, value));
    }

    /// The same for a value that is made only once the old one is gone. It is then written straight to its place,
    /// where [`Value::set`] would copy it, and a value that was just written field by field is slow to copy.
    #[inline(always)]
    pub(crate) fn set_with(&mut self, tag: Tag, data: impl FnOnce() -> Data) {
        self.free();
        std::mem::forget(std::mem::replace(&mut self.data, data()));
        self.tag = tag;
    }

    /// `*self = source.clone()`, field by field for the commonest types.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, source: &Value) {
        match &source.data {
            Data::Int(number) => self.set_with(source.tag, || Data::Int(*number)),
            Data::Bool(flag) => self.set_with(source.tag, || Data::Bool(*flag)),
            Data::Float(number) => self.set_with(source.tag, || Data::Float(*number)),
            Data::String(text) => {
                self.free();
                text.clone_with(|text| std::mem::forget(std::mem::replace(&mut self.data, Data::String(text))));
                self.tag = source.tag;
            }
            Data::List(list) => self.set_with(source.tag, || Data::List(list.clone())),
            Data::Mapping(mapping) => self.set_with(source.tag, || Data::Mapping(mapping.clone())),
            _ => self.set(source.clone()),
        }
    }

    /// Moves a value here in the same way. The source is left with no memory of its own.
    #[inline(always)]
    pub(crate) fn move_from(&mut self, source: &mut Value) {
        self.free();
        self.tag = source.tag;
        let mut receive = |data| std::mem::forget(std::mem::replace(&mut self.data, data));
        match &mut source.data {
            Data::Bool(flag) => receive(Data::Bool(*flag)),
            Data::Float(number) => receive(Data::Float(*number)),
            Data::String(text) => text.take_with(|text| receive(Data::String(text))),
            Data::List(_) => {
                if let Data::List(list) = std::mem::take(&mut source.data) {
                    receive(Data::List(list));
                }
            }
            other => receive(std::mem::take(other)),
        }
    }

    /// Leaves it without memory of its own, so that it needs no destructor.
    #[inline(always)]
    pub(crate) fn free(&mut self) {
        #[inline(never)]
        fn clear(data: &mut Data) {
            if !matches!(data, Data::String(text) if text.allocation().is_none()) {
                *data = Data::Empty;
            }
        }
        use Data::*;
        if !matches!(
            self.data,
            Empty | Bool(_) | Char(_) | Int(_) | UInt(_) | Long(_) | ULong(_) | Float(_) | Variable(_)
        ) {
            clear(&mut self.data);
        }
    }
}
