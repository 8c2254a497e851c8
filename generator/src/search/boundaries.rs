//! After the branches: the inputs that make an operation fail, and those at the boundary of a comparison.

use rustc_hash::FxHashSet;
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Value};

use super::Search;
use crate::exec::distance::boundary_gaps;
use crate::exec::run::{ConstraintKind, Goal};
use crate::exec::term::{Node, Operands, Terms};
use crate::solve::{Constraint, SolverTier};

impl Search<'_> {
    /// Tries once to make each of the function's own operations fail.
    pub(super) fn provoke_faults(&mut self) {
        let mut sites = FxHashSet::default();
        for run in self.corpus.test_runs() {
            for (index, constraint) in run.path.iter().enumerate() {
                let is_new = constraint.kind == ConstraintKind::Guard
                    && constraint.depth == 0
                    && !self.corpus.has_seen(constraint.site, false);
                if is_new && sites.len() < 40 && sites.insert(constraint.site) && !self.is_late() {
                    self.flipped(&run, index, SolverTier::Propagation).and_then(|candidate| self.execute(&candidate));
                }
            }
        }
    }

    /// Looks for the last value on each side of every `<`, `<=`, `>` and `>=`.
    pub(super) fn seek_boundaries(&mut self) {
        let mut sought = FxHashSet::default();
        for run in self.corpus.test_runs() {
            for (index, constraint) in run.path.iter().enumerate() {
                let term = &run.terms[constraint.condition];
                let (ConstraintKind::Own { .. }, Some(block), Node::Apply(Operation::Binary(op))) =
                    (constraint.kind, constraint.block, term.node)
                else {
                    continue;
                };
                for gap in boundary_gaps(op).into_iter().flatten() {
                    if self.corpus.tests.contains_key(&Goal::Boundary(block, gap))
                        || !sought.insert((block, gap))
                        || self.is_late()
                    {
                        continue;
                    }
                    let mut terms = run.terms.clone();
                    let goal = with_gap(&mut terms, &term.operands, gap);
                    goal.and_then(|goal| self.solved(&run, &terms, goal, index, SolverTier::Propagation))
                        .and_then(|candidate| self.pursue(&candidate));
                }
            }
        }
    }
}

/// The constraint `left == right + gap`.
pub(crate) fn with_gap(terms: &mut Terms, operands: &Operands, gap: i8) -> Option<Constraint> {
    crate::input::samples::number(&terms[operands[0]].value)
        .and(crate::input::samples::number(&terms[operands[1]].value))?;
    let gap = terms.of(&Value::from(i32::from(gap)));
    let shifted = terms.binary(BinaryOp::Add, operands[1], gap)?;
    Some(Constraint { term: terms.binary(BinaryOp::Equal, operands[0], shifted)?, holds: true })
}
