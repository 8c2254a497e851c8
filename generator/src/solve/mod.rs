//! Finding inputs under which one condition of a path comes out the other way.
//!
//! A chain of layers, cheapest first. Only the constraints that share variables with the goal are looked at.
//! Propagation then pushes the wanted value down through the goal's operations to an input, and repairs the earlier
//! constraints that this breaks in the same way. Z3 gets what that cannot solve. Every answer is checked by evaluating
//! the terms, and is still only a proposal until a run confirms it.

mod assignment;
mod invert;
mod problem;
pub(crate) mod same_path;
pub(crate) mod smt;
pub(crate) mod threshold;

use std::time::Instant;

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Value};

use self::assignment::Assignment;
pub(crate) use self::assignment::Changes;
pub(crate) use self::problem::{Atom, Constraint, Problem, SolverTier};
use self::smt::query::{Query, Reply};
use crate::exec::run::ConstraintKind;
use crate::exec::term::{Node, Term, Terms, input_bit};
use crate::input::candidate::Variable;
use crate::input::random::Random;

const MAX_CONSTRAINTS: usize = 400;
/// How far a sweep goes to each side, of the present value or of one in the range.
const SWEEP: i64 = 150;
const SWEPT_RANGE: usize = 3_000;
/// A product may cost Z3 as much as a hundred sweeps, so several are made first.
const SWEEPS: usize = 5;

pub(crate) struct Solution {
    pub(crate) changes: Changes,
    /// How many earlier constraints will come out differently. Such an answer often reaches the goal all the same.
    pub(crate) broken: usize,
}

pub(crate) struct Solver {
    pub(crate) smt: smt::SmtSolver,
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
        Solver { smt: smt::SmtSolver::new(backend, deadline), work: 0, z3: Account::default() }
    }

    pub(crate) fn solve(&mut self, problem: &Problem, tier: SolverTier, random: &mut Random) -> Option<Solution> {
        let related = related(problem);
        self.smt.first_reply = None;
        self.work += 20 + problem.path.len() as u64 / 4;
        let mut best: Option<Solution> = None;
        let attempts = if tier == SolverTier::Propagation { 3 } else { 8 };
        for attempt in 0..attempts {
            let assignment = Assignment::new(problem.terms, problem.variables);
            self.improve(&mut best, assignment, problem.goal, &related, attempt > 0 || random.one_in(4), random);
            if best.as_ref().is_some_and(|best| best.broken == 0) {
                return best;
            }
        }
        if best.is_none()
            && let Some(solution) = self.guess(problem, &related, random)
        {
            return Some(solution);
        }
        if tier > SolverTier::Propagation
            && let Some(solution) = (0..SWEEPS).find_map(|_| self.sweep(problem, &related, random))
        {
            return Some(solution);
        }
        if tier > SolverTier::Propagation
            && let Some(values) = self.smt.solve(problem.terms, problem.goal, &related, tier, &mut self.z3.work)
        {
            let assignment = propagate_all(problem.terms, problem.variables, &values, random);
            self.improve(&mut best, assignment, problem.goal, &related, false, random);
            self.z3.solutions += u64::from(best.as_ref().is_some_and(|best| best.broken == 0));
        }
        best
    }

    pub(crate) fn ask(&mut self, query: &Query) -> Reply {
        self.smt.ask(query, &mut self.z3.work)
    }

    /// What Z3 said of the last problem, if it was asked.
    pub(crate) fn z3_reply(&self) -> Option<&Reply> {
        self.smt.first_reply.as_ref()
    }

    /// Almost any change makes a hash differ from a constant, though no inverse leads there.
    fn guess(&mut self, problem: &Problem, related: &[Constraint], random: &mut Random) -> Option<Solution> {
        let Problem { terms, variables, goal, .. } = *problem;
        let inputs = (0..variables.len()).filter(|variable| terms[goal.term].inputs & input_bit(*variable) != 0);
        let variable = *random.pick(&inputs.collect::<Vec<_>>())?;
        let mut assignment = Assignment::new(terms, variables);
        let value = random.changed(assignment.current(variable), variables[variable].ty);
        assignment.set(variable, &value);
        let holds = [&goal].into_iter().chain(related).all(|constraint| assignment.satisfies(*constraint));
        self.work += assignment.work();
        holds.then(|| Solution { changes: assignment.changes().clone(), broken: 0 })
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
            invert::propagate(&mut assignment, goal.term, goal.holds.into(), random, false);
            if !assignment.satisfies(goal) {
                self.work += assignment.work();
                return None;
            }
            assignment.pinned = terms[goal.term].inputs;
            self.improve(&mut best, assignment, goal, related, false, random);
            best.filter(|best| best.broken == 0)
        })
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
        is_diverse: bool,
        random: &mut Random,
    ) {
        for _ in 0..if is_diverse { 12 } else { 8 } {
            let mut next = goal;
            if assignment.satisfies(goal) {
                let broken: Vec<_> = related.iter().filter(|constraint| !assignment.satisfies(**constraint)).collect();
                if best.as_ref().is_none_or(|best| broken.len() < best.broken) {
                    *best = Some(Solution { changes: assignment.changes().clone(), broken: broken.len() });
                }
                let Some(constraint) = random.pick(&broken) else { break };
                next = **constraint;
            }
            let has_changed = invert::propagate(&mut assignment, next.term, next.holds.into(), random, is_diverse);
            if !has_changed && (!is_diverse || assignment.is_exhausted()) {
                break;
            }
        }
        self.work += assignment.work();
    }
}

fn propagate_all<'a>(
    terms: &'a Terms,
    variables: &'a [Variable],
    targets: &[(Atom, Value)],
    random: &mut Random,
) -> Assignment<'a> {
    let mut assignment = Assignment::new(terms, variables);
    for (atom, value) in targets {
        let current = assignment.value(atom.term);
        let wanted = match (atom.element, &current) {
            (None, _) => Some(value.clone()),
            (Some(index), Some(whole)) => invert::with_element(&mut assignment.context, whole, &index.into(), value),
            (Some(_), None) => None,
        };
        if let Some(wanted) = wanted.filter(|wanted| current.as_ref() != Some(wanted)) {
            invert::propagate(&mut assignment, atom.term, wanted, random, false);
        }
    }
    assignment
}

/// The constraints that share variables with the goal, directly or through others.
fn related(problem: &Problem) -> Vec<Constraint> {
    let constraints = || {
        problem
            .path
            .iter()
            .filter(|constraint| constraint.kind != ConstraintKind::Hint && constraint.condition != problem.goal.term)
    };
    let mut inputs = problem.terms[problem.goal.term].inputs;
    for _ in 0..3 {
        inputs = constraints()
            .map(|constraint| problem.terms[constraint.condition].inputs)
            .fold(inputs, |all, own| if all & own == 0 { all } else { all | own });
    }
    let sharing = constraints().filter(|constraint| problem.terms[constraint.condition].inputs & inputs != 0);
    let mut related: Vec<_> =
        sharing.map(|constraint| Constraint { term: constraint.condition, holds: constraint.taken }).collect();
    related.drain(..related.len().saturating_sub(MAX_CONSTRAINTS));
    related
}
