//! What references refer to.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{Data, Type, Value};

/// A variable, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub(crate) variable: Variable,
    pub(crate) path: Vec<Key>,
}

/// A slot of a thread's stack, or a cell of the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// The thread, or [`Variable::HEAP`].
    pub(crate) owner: u32,
    pub(crate) index: u32,
    /// Whether an assignment replaces the type too, as with `mixed`.
    pub(crate) retypes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Index(Value),
    Field(usize),
}

impl Variable {
    pub(crate) const HEAP: u32 = u32::MAX;

    #[inline]
    pub(crate) fn new(owner: u32, index: u32, declared: Type) -> Variable {
        Variable { owner, index, retypes: matches!(declared, Type::Mixed) }
    }

    /// Its cell, if it is on the heap.
    pub(crate) fn cell(self) -> Option<u32> {
        (self.owner == Variable::HEAP).then_some(self.index)
    }
}

impl From<Variable> for Location {
    #[inline]
    fn from(variable: Variable) -> Location {
        Location { variable, path: Vec::new() }
    }
}

impl From<Location> for Value {
    #[inline]
    fn from(location: Location) -> Value {
        if location.path.is_empty() { Data::Variable(location.variable) } else { Data::Part(Arc::new(location)) }.into()
    }
}

impl Value {
    /// What it refers to, if it is a reference.
    #[inline]
    pub(crate) fn location(&self) -> Option<Cow<'_, Location>> {
        match &self.data {
            Data::Variable(variable) => Some(Cow::Owned(Location::from(*variable))),
            Data::Part(location) => Some(Cow::Borrowed(location)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_reference(&self) -> bool {
        matches!(self.data, Data::Variable(_) | Data::Part(_))
    }
}
