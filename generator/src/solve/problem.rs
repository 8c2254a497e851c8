//! What a solver is asked.

use semipure_runtime::Tag;

use crate::exec::run::PathConstraint;
use crate::exec::term::Terms;
use crate::input::candidate::Variable;

/// That a term is true, or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    pub(crate) term: Tag,
    pub(crate) holds: bool,
}

/// A term, or one of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    pub(crate) term: Tag,
    pub(crate) element: Option<i32>,
}

pub(crate) struct Problem<'p> {
    pub(crate) terms: &'p Terms,
    pub(crate) variables: &'p [Variable],
    pub(crate) goal: Constraint,
    /// The earlier constraints, which should come out as before.
    pub(crate) path: &'p [PathConstraint],
}

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SolverTier {
    Propagation,
    /// With Z3 for numbers.
    Numbers,
    /// With Z3 for strings too.
    Strings,
    /// With a limit for Z3 that only a long search can afford.
    LongQueries,
}
