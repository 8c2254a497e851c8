//! One run of a candidate, and what was seen in it.

use std::hash::{BuildHasher, Hash};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use semipure_runtime::ir::BlockId;
use semipure_runtime::scenario::Input;
use semipure_runtime::{ClassId, Fault, GlobalId, Raised, Tag, Value};

use super::comparisons::NotedComparison;
use super::difference::OutputDifference;
use super::term::Terms;
use crate::input::candidate::{Answer, Candidate, Variable};

pub(crate) type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

pub(crate) fn hash(item: impl Hash) -> u64 {
    FxBuildHasher.hash_one(item)
}

/// A decision that depended on the inputs.
#[derive(Clone, Debug)]
pub(crate) struct PathConstraint {
    /// The decision's place, and the statement of the explored function that led there.
    pub(crate) site: u64,
    pub(crate) condition: Tag,
    pub(crate) taken: bool,
    pub(crate) kind: ConstraintKind,
    /// The block of the explored function that was running, if that had been called yet.
    pub(crate) block: Option<BlockId>,
    /// How many calls below the explored function it was made.
    pub(crate) depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstraintKind {
    /// A branch of the explored function, with the edge that the other way covers.
    Own {
        other: Option<u32>,
    },
    Callee,
    Model,
    /// That an operation did not fail.
    Guard,
    /// That a name given to a model is not empty. The path does not rest on it.
    Hint,
    /// In differential execution, a decision that only the old version made, or that two outputs were equal.
    Differential,
}

/// How close a run came to an edge that it did not take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BranchDistance {
    pub(crate) distance: f64,
    /// How many constraints came before the decision.
    pub(crate) path_length: usize,
}

/// Something that a test is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Goal {
    Edge(u32),
    Statement(u32),
    /// The comparison that decides this block had operands this far apart: -1, 0 or 1.
    Boundary(BlockId, i8),
    Result(ResultKind),
}

/// This tells success from failure in a function whose decisions are all made by its callees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ResultKind {
    pub(crate) returned: Returned,
    /// Whether an argument that collects errors has changed.
    pub(crate) reports_error: bool,
}

/// They are ordered from the least to the most like a success.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Returned {
    #[default]
    Exception,
    Negative,
    False,
    Other,
}

/// A question to the outside that got `nullptr`, for want of an object.
#[derive(Clone)]
pub(crate) struct NullAnswer {
    pub(crate) world: GlobalId,
    pub(crate) key: Value,
    pub(crate) class: ClassId,
    pub(crate) site: u64,
}

pub(crate) struct Run {
    /// With exactly the facts and globals that were used.
    pub(crate) candidate: Candidate,
    pub(crate) variables: Vec<Variable>,
    pub(crate) terms: Terms,
    pub(crate) path: Vec<PathConstraint>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) distances: OrderedMap<u32, BranchDistance>,
    /// How often each way out of each decision was taken, and the distances that untracked comparisons had.
    pub(crate) features: OrderedMap<u64, u32>,
    /// Where a function that raises errors was first called, and how many constraints came before.
    pub(crate) first_raised: Option<(u64, usize)>,
    pub(crate) null_answers: Vec<NullAnswer>,
    pub(crate) ending: Result<Value, Raised>,
    /// Whether the call under test was made, and with a scenario that a test can repeat.
    pub(crate) is_whole: bool,
    pub(crate) assumptions: usize,
    /// In differential execution, where the versions disagreed.
    pub(crate) difference: Option<OutputDifference>,
    /// Only a run in detail has its comparisons, and the terms of what it returns, stores and does.
    pub(crate) comparisons: Vec<NotedComparison>,
    pub(crate) outputs: Vec<Tag>,
    /// It also has the texts among those, as the models lose the terms of names, and the last values of its globals.
    pub(crate) output_texts: Vec<Value>,
    pub(crate) final_globals: Vec<(GlobalId, Value)>,
    pub(crate) work: u64,
}

impl Run {
    /// Whether a passing test can be made of it.
    pub(crate) fn is_test(&self) -> bool {
        self.is_whole && is_expected(&self.ending)
    }

    /// Tells whether nothing goes wrong in it: no error comes out, and no call of the outside fails.
    pub(crate) fn succeeds(&self) -> bool {
        let is_success = |goal: &Goal| matches!(goal, Goal::Result(kind) if !kind.reports_error && kind.returned > Returned::Negative);
        self.is_test()
            && self.goals.last().is_some_and(is_success)
            && !self.candidate.answers.iter().any(Answer::is_failure)
            && self.illegal_names() == 0
    }

    /// Lower is a better test.
    pub(crate) fn cost(&self) -> (bool, usize) {
        // "The datapoint is missing" says more than "its name is empty".
        let has_empty_name = self.path.iter().any(|constraint| constraint.kind == ConstraintKind::Hint);
        let is_empty = |input: &Input| matches!(input, Input::Value(value) if value.as_bytes() == Some(b""));
        let mut arguments = self.candidate.scenario.call.arguments.iter();
        let is_odd = has_empty_name || arguments.any(is_empty) || self.illegal_names() > 0;
        (self.assumptions > 0, self.candidate.size() + if is_odd { 20 } else { 0 })
    }

    /// Tells whether it is only worth a test if nothing else covers its branches.
    pub(crate) fn is_far_fetched(&self) -> bool {
        self.candidate.answers.iter().any(Answer::is_fraction_from_a_dialog)
    }

    /// Tells whether it rests on an assumption only if the other does too.
    pub(crate) fn is_as_certain_as(&self, other: &Run) -> bool {
        self.assumptions == 0 || other.assumptions > 0
    }

    pub(crate) fn illegal_names(&self) -> usize {
        self.candidate.answers.iter().filter(|answer| answer.is_forced).count()
    }

    pub(crate) fn value_of(&self, variable: usize) -> &Value {
        &self.terms[self.variables[variable].tag].value
    }

    pub(crate) fn fault(&self) -> Option<&Raised> {
        if self.is_test() { None } else { self.ending.as_ref().err() }
    }
}

fn is_expected(ending: &Result<Value, Raised>) -> bool {
    match ending {
        Ok(_) => true,
        Err(raised) => matches!(raised.fault, Fault::Thrown(_)) && !raised.in_model,
    }
}
