//! Telling from a run's terms whether other inputs take its path. That costs a fraction of a run, and is only likely,
//! as the terms do not follow names through the models.

use semipure_runtime::{Tag, Value};

use super::assignment::Assignment;
use super::problem::Constraint;
use crate::exec::run::{ConstraintKind, Goal, Run};
use crate::exec::term::input_bit;

pub(crate) struct SamePath<'r> {
    run: &'r Run,
    assignment: Assignment<'r>,
    /// These terms have to keep their values.
    fixed: Vec<Tag>,
}

impl<'r> SamePath<'r> {
    pub(crate) fn of(run: &'r Run) -> SamePath<'r> {
        SamePath { run, assignment: Assignment::new(&run.terms, &run.variables), fixed: Vec::new() }
    }

    /// Also keeps the comparisons that are at their boundaries there.
    pub(crate) fn with_boundaries(run: &'r Run) -> SamePath<'r> {
        let is_at_boundary =
            |block| run.goals.iter().any(|goal| matches!(goal, Goal::Boundary(other, _) if *other == block));
        let decisions = run.path.iter().filter(|it| matches!(it.kind, ConstraintKind::Own { .. }));
        let comparisons = decisions.filter(|it| it.block.is_some_and(is_at_boundary));
        let fixed = comparisons.flat_map(|it| run.terms[it.condition].operands.iter().copied()).collect();
        SamePath { fixed, ..SamePath::of(run) }
    }

    /// Keeps the change if every decision stays as it was, and tells whether it did.
    pub(crate) fn try_change(&mut self, variable: usize, value: &Value) -> bool {
        let (Self { run, assignment, fixed }, bit) = (self, input_bit(variable));
        let before = assignment.current(variable).clone();
        if assignment.is_exhausted() || !assignment.set(variable, value) {
            return false;
        }
        let decisions = run.path.iter().rev().filter(|it| it.kind != ConstraintKind::Hint);
        let mut affected = decisions.filter(|it| run.terms[it.condition].inputs & bit != 0);
        let holds = affected.all(|it| assignment.satisfies(Constraint { term: it.condition, holds: it.taken }))
            && fixed.iter().all(|term| assignment.value(*term).as_ref() == Some(&run.terms[*term].value));
        if !holds {
            assignment.set(variable, &before);
        }
        holds
    }
}
