//! Finding inputs under which one condition of a path comes out the other way.
//!
//! A chain of layers, cheapest first. Only the constraints that share variables with the goal are looked at.
//! Propagation then pushes the wanted value down through the goal's operations to an input, and repairs the earlier
//! constraints that this breaks in the same way. Z3 gets what that cannot solve. Every answer is checked by evaluating
//! the terms, and is still only a proposal until a run confirms it.

mod assignment;
mod invert;
pub(crate) mod smt;

use semipure_runtime::Tag;

use self::assignment::Assignment;
pub(crate) use self::assignment::Changes;
use crate::candidate::Variable;
use crate::random::Random;
use crate::run::{Step, StepKind};
use crate::term::Terms;

const MOST_CONSTRAINTS: usize = 400;

/// That a term is true, or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    pub(crate) term: Tag,
    pub(crate) holds: bool,
}

pub(crate) struct Problem<'p> {
    pub(crate) terms: &'p Terms,
    pub(crate) variables: &'p [Variable],
    pub(crate) goal: Constraint,
    /// The earlier steps, which should come out as before.
    pub(crate) path: &'p [Step],
}

/// How hard to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    Quick,
    /// With Z3 for numbers.
    Thorough,
    /// With Z3 for strings too.
    Utmost,
}

pub(crate) struct Solution {
    pub(crate) changes: Changes,
    /// How many earlier steps will come out differently. Such an answer often reaches the goal all the same.
    pub(crate) broken: usize,
}

pub(crate) struct Solver {
    smt: smt::Layer,
    pub(crate) work: u64,
}

impl Solver {
    pub(crate) fn new(backend: smt::Backend) -> Solver {
        Solver { smt: smt::Layer::new(backend), work: 0 }
    }

    pub(crate) fn solve(&mut self, problem: &Problem, effort: Effort, random: &mut Random) -> Option<Solution> {
        let related = related(problem);
        self.work += 20 + problem.path.len() as u64 / 4;
        let mut best: Option<Solution> = None;
        let attempts = if effort == Effort::Quick { 3 } else { 8 };
        for attempt in 0..attempts {
            let assignment = Assignment::new(problem.terms, problem.variables);
            self.improve(&mut best, assignment, problem.goal, &related, attempt > 0 || random.one_in(4), random);
            if best.as_ref().is_some_and(|best| best.broken == 0) {
                return best;
            }
        }
        if effort > Effort::Quick
            && let Some(values) =
                self.smt.solve(problem.terms, problem.goal, &related, effort == Effort::Utmost, &mut self.work)
        {
            let mut assignment = Assignment::new(problem.terms, problem.variables);
            for (term, value) in &values {
                if assignment.value(*term).as_ref() != Some(value) {
                    invert::want(&mut assignment, *term, value.clone(), random, false);
                }
            }
            self.improve(&mut best, assignment, problem.goal, &related, false, random);
        }
        best
    }

    /// Whether the constraints provably never hold together.
    pub(crate) fn refutes(&mut self, terms: &Terms, goal: Constraint, others: &[Constraint]) -> bool {
        self.smt.refutes(terms, goal, others, &mut self.work)
    }

    /// Satisfies the goal, then repairs broken constraints one by one, keeping the best state on the way.
    fn improve(
        &mut self,
        best: &mut Option<Solution>,
        mut assignment: Assignment,
        goal: Constraint,
        related: &[Constraint],
        is_bold: bool,
        random: &mut Random,
    ) {
        for _ in 0..if is_bold { 12 } else { 8 } {
            let mut next = goal;
            if assignment.satisfies(goal) {
                let broken: Vec<_> = related.iter().filter(|constraint| !assignment.satisfies(**constraint)).collect();
                if best.as_ref().is_none_or(|best| broken.len() < best.broken) {
                    *best = Some(Solution { changes: assignment.changes().clone(), broken: broken.len() });
                }
                let Some(constraint) = random.pick(&broken) else { break };
                next = **constraint;
            }
            if !invert::want(&mut assignment, next.term, next.holds.into(), random, is_bold) && !is_bold {
                break;
            }
        }
        self.work += assignment.work();
    }
}

/// The constraints that share variables with the goal, directly or through others.
fn related(problem: &Problem) -> Vec<Constraint> {
    let steps =
        || problem.path.iter().filter(|step| step.kind != StepKind::Hint && step.condition != problem.goal.term);
    let mut inputs = problem.terms[problem.goal.term].inputs;
    for _ in 0..3 {
        inputs = steps()
            .map(|step| problem.terms[step.condition].inputs)
            .fold(inputs, |all, own| if all & own == 0 { all } else { all | own });
    }
    let sharing = steps().filter(|step| problem.terms[step.condition].inputs & inputs != 0);
    let mut related: Vec<_> = sharing.map(|step| Constraint { term: step.condition, holds: step.taken }).collect();
    related.drain(..related.len().saturating_sub(MOST_CONSTRAINTS));
    related
}
