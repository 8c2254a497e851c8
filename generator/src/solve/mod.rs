//! Finding inputs under which one condition of a path comes out the other way.
//!
//! A chain of layers, cheapest first. Only the constraints that share variables with the goal are looked at.
//! Propagation then pushes the wanted value down through the goal's operations to an input, and repairs the earlier
//! constraints that this breaks in the same way. Z3 gets what that cannot solve. Every answer is checked by evaluating
//! the terms, and is still only a proposal until a run confirms it.

mod assignment;
mod invert;
pub(crate) mod smt;

use std::time::Instant;

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Tag, Value};

use self::assignment::Assignment;
pub(crate) use self::assignment::Changes;
use crate::candidate::Variable;
use crate::random::Random;
use crate::run::{Run, Step, StepKind};
use crate::term::{Node, Term, Terms, input_bit};

const MOST_CONSTRAINTS: usize = 400;
/// How far a sweep goes to each side, of the present value or of one in the range.
const SWEEP: i64 = 150;
const SWEPT_RANGE: usize = 3_000;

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
    /// With a limit for Z3 that only a long search can afford.
    Lavish,
}

pub(crate) struct Solution {
    pub(crate) changes: Changes,
    /// How many earlier steps will come out differently. Such an answer often reaches the goal all the same.
    pub(crate) broken: usize,
}

pub(crate) struct Solver {
    smt: smt::Layer,
    /// Of propagation.
    pub(crate) work: u64,
    pub(crate) z3: Account,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Account {
    pub(crate) work: u64,
    /// Those that kept the whole path.
    pub(crate) solutions: u64,
}

impl Solver {
    pub(crate) fn new(backend: smt::Backend, deadline: Option<Instant>) -> Solver {
        Solver { smt: smt::Layer::new(backend, deadline), work: 0, z3: Account::default() }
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
            && let Some(solution) = self.sweep(problem, &related, random)
        {
            return Some(solution);
        }
        if effort > Effort::Quick
            && let Some(values) = self.smt.solve(problem.terms, problem.goal, &related, effort, &mut self.z3.work)
        {
            let assignment = granted(problem.terms, problem.variables, &values, random);
            self.improve(&mut best, assignment, problem.goal, &related, false, random);
            self.z3.solutions += u64::from(best.as_ref().is_some_and(|best| best.broken == 0));
        }
        best
    }

    /// Products of variables are hard for Z3 and easy once one variable is fixed, so one is tried at many values.
    fn sweep(&mut self, problem: &Problem, related: &[Constraint], random: &mut Random) -> Option<Solution> {
        let Problem { terms, variables, goal, .. } = *problem;
        let is_product = |term: &&Term| {
            term.node == Node::Apply(Operation::Binary(BinaryOp::Multiply))
                && term.operands.iter().all(|operand| terms[*operand].inputs != 0)
        };
        let mut latest = related.iter().rev().take(8).chain([&goal]);
        latest.find(|constraint| terms.below(constraint.term).iter().any(is_product))?;
        let integers = terms.below(goal.term).into_iter().filter_map(|term| match term.node {
            Node::Input(variable) => Some((variable, term.value.as_integer()? as i64)),
            _ => None,
        });
        let (variable, current) = *random.pick(&integers.collect::<Vec<_>>())?;
        let centre = if random.one_in(2) { current } else { random.skewed(SWEPT_RANGE) as i64 };
        (-SWEEP..=SWEEP).find_map(|offset| {
            let (mut assignment, mut best) = (Assignment::new(terms, variables), None);
            assignment.set(variable, &centre.wrapping_add(offset).into());
            assignment.pinned = input_bit(variable);
            invert::want(&mut assignment, goal.term, goal.holds.into(), random, false);
            if !assignment.satisfies(goal) {
                self.work += assignment.work();
                return None;
            }
            assignment.pinned = terms[goal.term].inputs;
            self.improve(&mut best, assignment, goal, related, false, random);
            best.filter(|best| best.broken == 0)
        })
    }

    /// Changes under which the terms are likely to have these values, whatever becomes of the path.
    pub(crate) fn steer(&mut self, run: &Run, wishes: &[(Atom, Value)], random: &mut Random) -> Changes {
        let assignment = granted(&run.terms, &run.variables, wishes, random);
        self.work += assignment.work();
        assignment.changes().clone()
    }

    /// Whether the constraints provably never hold together.
    pub(crate) fn refutes(&mut self, terms: &Terms, goal: Constraint, others: &[Constraint]) -> bool {
        self.smt.refutes(terms, goal, others, &mut self.z3.work)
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
            let has_changed = invert::want(&mut assignment, next.term, next.holds.into(), random, is_bold);
            if !has_changed && (!is_bold || assignment.is_exhausted()) {
                break;
            }
        }
        self.work += assignment.work();
    }
}

fn granted<'a>(
    terms: &'a Terms,
    variables: &'a [Variable],
    wishes: &[(Atom, Value)],
    random: &mut Random,
) -> Assignment<'a> {
    let mut assignment = Assignment::new(terms, variables);
    for (atom, value) in wishes {
        let current = assignment.value(atom.term);
        let wanted = match (atom.element, &current) {
            (None, _) => Some(value.clone()),
            (Some(index), Some(whole)) => invert::with_element(&mut assignment.context, whole, &index.into(), value),
            (Some(_), None) => None,
        };
        if let Some(wanted) = wanted.filter(|wanted| current.as_ref() != Some(wanted)) {
            invert::want(&mut assignment, atom.term, wanted, random, false);
        }
    }
    assignment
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
