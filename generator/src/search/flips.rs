//! From one run to the next: taking a constraint the other way, and mending what then fails.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use semipure_runtime::{ErrorKind, Fault, Limit, Operation};

use super::Search;
use crate::exec::run::{ConstraintKind, PathConstraint, Run};
use crate::exec::term::{Node, Terms};
use crate::input::candidate::Candidate;
use crate::input::samples::number;
use crate::solve::smt::query::Reply;
use crate::solve::{Changes, Constraint, Problem, SolverTier};
use crate::tuning::{
    FEW_ANSWERS, MAX_CONSTRUCTOR_REPAIRS, MAX_COSTLY_FLIPS, MAX_REPAIRS, ROUNDS_OF_A_LOOP, Z3_CREDIT, Z3_SHARE,
};

impl Search<'_> {
    /// Runs a candidate, and then mends it as long as it fails for want of an element or the like.
    pub(crate) fn pursue(&mut self, candidate: &Candidate) -> Option<Rc<Run>> {
        self.mend(candidate, false)
    }

    /// Does the same for a constructor, and also mends what makes it throw. It may want a hundred keys, one by one.
    pub(crate) fn construct(&mut self, candidate: &Candidate) -> Option<Rc<Run>> {
        self.mend(candidate, true)
    }

    fn mend(&mut self, candidate: &Candidate, constructs: bool) -> Option<Rc<Run>> {
        let max_repairs = if constructs { MAX_CONSTRUCTOR_REPAIRS } else { MAX_REPAIRS };
        let mut run = self.execute(candidate)?;
        let mut sites = Vec::new();
        while let Some((index, constraint)) = obstacle(&run, sites.len(), constructs || !run.is_whole)
            && sites.len() < max_repairs
            && !self.is_late()
        {
            let failures = self.failed_repairs.get(&constraint.site).copied().unwrap_or(0) as usize;
            let repeats = sites.iter().filter(|site| **site == constraint.site).count();
            sites.push(constraint.site);
            if !self.random.one_in(failures / 2) {
                break;
            }
            let is_worth_mending = repeats < 12 || constructs || !run.is_whole;
            let mended = if is_worth_mending { self.flipped(&run, index, SolverTier::Propagation) } else { None };
            match mended.and_then(|candidate| self.execute(&candidate)) {
                Some(next) => run = next,
                None => {
                    *self.failed_repairs.entry(sites[sites.len() - 1]).or_default() += 1;
                    break;
                }
            }
        }
        Some(run)
    }

    /// Takes the other way at one constraint of a run.
    pub(super) fn flip(&mut self, run: &Run, constraint: usize, tier: SolverTier) -> Option<Rc<Run>> {
        let way = (run.path[constraint].site, run.path[constraint].taken);
        if self.costly_flips.get(&way) >= Some(&MAX_COSTLY_FLIPS) {
            return None;
        }
        let (before, candidate) = (self.corpus.tests.len(), self.proposal(run, constraint, tier)?);
        let next = self.pursue(&candidate)?;
        if self.corpus.is_costly(&next) && self.corpus.tests.len() == before {
            *self.costly_flips.entry(way).or_default() += 1;
        }
        Some(next)
    }

    /// Like [`Search::flipped`], and with Z3 where that promises to pay.
    pub(super) fn proposal(&mut self, run: &Run, constraint: usize, tier: SolverTier) -> Option<Candidate> {
        let (site, before) = (run.path[constraint].site, self.solver.z3);
        let credit = self.z3_credit.get(&site).copied().unwrap_or(0);
        let is_affordable = before.work * Z3_SHARE < self.work();
        let is_promising = credit > 0
            || (self.is_stalled() && credit == 0 && run.path[constraint].depth == 0)
            || (self.is_stuck() && self.random.one_in(3));
        let least = if is_affordable && is_promising { SolverTier::Numbers } else { SolverTier::Propagation };
        let has_few_answers = run.candidate.answers.len() <= FEW_ANSWERS;
        let is_for_z3 =
            self.is_stuck() || computes(run, constraint) || (has_few_answers && tier >= SolverTier::Strings);
        let candidate =
            self.flipped(run, constraint, if is_for_z3 { tier.max(least) } else { SolverTier::Propagation });
        if self.solver.z3.work > before.work {
            let has_paid = self.solver.z3.solutions > before.solutions;
            self.z3_credit.insert(site, if has_paid { Z3_CREDIT } else { credit - 1 });
        }
        candidate
    }

    pub(crate) fn flipped(&mut self, run: &Run, constraint: usize, tier: SolverTier) -> Option<Candidate> {
        let goal = Constraint { term: run.path[constraint].condition, holds: !run.path[constraint].taken };
        let candidate = self.solved(run, &run.terms, goal, constraint, tier);
        if let ConstraintKind::Own { other: Some(edge) } = run.path[constraint].kind {
            let line = self.runner.function.branches[edge as usize];
            tracing::trace!(line, ?tier, solved = candidate.is_some(), "flipped a condition");
            let attempts = &mut self.corpus.targets[edge as usize].attempts;
            attempts.made += 1;
            attempts.solved += u32::from(candidate.is_some());
            attempts.z3_impossible += u32::from(self.solver.z3_reply() == Some(&Reply::Impossible));
            attempts.z3_unknown += u32::from(self.solver.z3_reply() == Some(&Reply::Unknown));
        }
        candidate
    }

    pub(crate) fn solved(
        &mut self,
        run: &Run,
        terms: &Terms,
        goal: Constraint,
        constraint: usize,
        tier: SolverTier,
    ) -> Option<Candidate> {
        let problem = Problem { terms, variables: &run.variables, goal, path: &run.path[..constraint] };
        let solution = self.solver.solve(&problem, tier, &mut self.random)?;
        Some(self.changed(run, solution.changes))
    }

    pub(crate) fn changed(&self, run: &Run, changes: Changes) -> Candidate {
        let mut candidate = run.candidate.clone();
        for (variable, value) in changes {
            candidate.set(self.runner.program, run.variables[variable].source, value);
        }
        candidate
    }
}

/// Tells whether a constraint has arithmetic on the inputs, which is what Z3 does better than propagation.
fn computes(run: &Run, constraint: usize) -> bool {
    run.terms.below(run.path[constraint].condition).iter().any(|term| {
        matches!(term.node, Node::Apply(Operation::Binary(op)) if !op.is_comparison())
            && term.inputs != 0
            && number(&term.value).is_some()
    })
}

/// The constraint to flip so that a failed run gets further: the operation that failed, the decision that made a constructor
/// throw, or an early round of the loop that did not end.
fn obstacle(run: &Run, repairs: usize, is_building: bool) -> Option<(usize, &PathConstraint)> {
    let mut constraints = run.path.iter().enumerate();
    match &run.ending.as_ref().err()?.fault {
        Fault::Limit(Limit::Steps | Limit::Depth) if repairs < 2 => {
            let way = |constraint: &PathConstraint| (constraint.site, constraint.taken);
            let mut rounds: FxHashMap<_, usize> = FxHashMap::default();
            run.path.iter().for_each(|constraint| *rounds.entry(way(constraint)).or_default() += 1);
            let looping = constraints.filter(|(_, constraint)| {
                rounds[&way(constraint)] >= ROUNDS_OF_A_LOOP && constraint.kind != ConstraintKind::Guard
            });
            let (_, outermost) = looping.clone().min_by_key(|(_, constraint)| (constraint.depth, !constraint.taken))?;
            looping.filter(|(_, constraint)| way(constraint) == way(outermost)).nth(1)
        }
        Fault::Error(ErrorKind::AssumptionFailed, _) => constraints.next_back(),
        Fault::Thrown(_) if is_building => {
            constraints.rfind(|(_, constraint)| constraint.kind != ConstraintKind::Guard)
        }
        _ => failed_guard(run).and(constraints.next_back()),
    }
}

/// The constraint that ended the run, if that was an operation that other inputs might let pass.
pub(crate) fn failed_guard(run: &Run) -> Option<&PathConstraint> {
    run.path
        .last()
        .filter(|constraint| constraint.kind == ConstraintKind::Guard && !constraint.taken && run.fault().is_some())
}
