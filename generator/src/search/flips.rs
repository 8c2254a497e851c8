//! From one run to the next: taking a step the other way, and mending what then fails.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use semipure_runtime::{ErrorKind, Fault, Limit};

use super::Search;
use crate::candidate::Candidate;
use crate::run::{Run, Step, StepKind};
use crate::solve::{Changes, Constraint, Effort, Problem};
use crate::term::Terms;

/// Z3 is given steps that no strategy asked it for as long as it has had less than this part of the work.
const Z3_SHARE: u64 = 2;
/// How often it may fail at a site where it has succeeded.
const Z3_CREDIT: i32 = 3;
const MOST_REPAIRS: usize = 100;
/// How often a decision must have gone one way to be taken for the test of a loop.
const ROUNDS_OF_A_LOOP: usize = 8;

impl Search<'_> {
    /// Runs a candidate, and then mends it as long as it fails for want of an element or the like.
    pub(super) fn pursue(&mut self, candidate: &Candidate) -> Option<Rc<Run>> {
        let mut run = self.execute(candidate)?;
        let mut sites = Vec::new();
        while let Some((index, step)) =
            obstacle(&run, sites.len()).filter(|_| sites.len() < MOST_REPAIRS && !self.is_late())
        {
            let failures = self.failed_repairs.get(&step.site).copied().unwrap_or(0) as usize;
            let repeats = sites.iter().filter(|site| **site == step.site).count();
            sites.push(step.site);
            if !self.random.one_in(failures / 2) {
                break;
            }
            let mended = (repeats < 12 || !run.is_whole).then(|| self.flipped(&run, index, Effort::Quick)).flatten();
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

    /// Takes the other way at one step of a run.
    pub(super) fn flip(&mut self, run: &Run, step: usize, effort: Effort) -> Option<Rc<Run>> {
        self.proposal(run, step, effort).and_then(|candidate| self.pursue(&candidate))
    }

    /// Like [`Search::flipped`], and with Z3 where that promises to pay.
    pub(super) fn proposal(&mut self, run: &Run, step: usize, effort: Effort) -> Option<Candidate> {
        let (site, before) = (run.steps[step].site, self.solver.z3);
        let credit = self.z3_credit.get(&site).copied().unwrap_or(0);
        let is_affordable = before.work * Z3_SHARE < self.work();
        let is_promising = credit > 0
            || (self.is_puzzling() && credit == 0 && run.steps[step].depth == 0)
            || (self.is_stuck() && self.random.one_in(3));
        let least = if is_affordable && is_promising { Effort::Thorough } else { Effort::Quick };
        let candidate = self.flipped(run, step, effort.max(least));
        if self.solver.z3.work > before.work {
            let has_paid = self.solver.z3.solutions > before.solutions;
            self.z3_credit.insert(site, if has_paid { Z3_CREDIT } else { credit - 1 });
        }
        candidate
    }

    pub(crate) fn flipped(&mut self, run: &Run, step: usize, effort: Effort) -> Option<Candidate> {
        let goal = Constraint { term: run.steps[step].condition, holds: !run.steps[step].taken };
        self.solved(run, &run.terms, goal, step, effort)
    }

    pub(super) fn solved(
        &mut self,
        run: &Run,
        terms: &Terms,
        goal: Constraint,
        step: usize,
        effort: Effort,
    ) -> Option<Candidate> {
        let problem = Problem { terms, variables: &run.variables, goal, path: &run.steps[..step] };
        let solution = self.solver.solve(&problem, effort, &mut self.random)?;
        Some(self.changed(run, solution.changes))
    }

    pub(super) fn changed(&self, run: &Run, changes: Changes) -> Candidate {
        let mut candidate = run.candidate.clone();
        for (variable, value) in changes {
            candidate.set(self.runner.program, run.variables[variable].source, value);
        }
        candidate
    }
}

/// The step to flip so that a failed run gets further: the operation that failed, the decision that made a constructor
/// throw, or an early round of the loop that did not end.
fn obstacle(run: &Run, repairs: usize) -> Option<(usize, &Step)> {
    let mut steps = run.steps.iter().enumerate();
    match &run.ending.as_ref().err()?.fault {
        Fault::Limit(Limit::Steps | Limit::Depth) if repairs < 2 => {
            let way = |step: &Step| (step.site, step.taken);
            let mut rounds: FxHashMap<_, usize> = FxHashMap::default();
            run.steps.iter().for_each(|step| *rounds.entry(way(step)).or_default() += 1);
            let looping =
                steps.filter(|(_, step)| rounds[&way(step)] >= ROUNDS_OF_A_LOOP && step.kind != StepKind::Guard);
            let (_, outermost) = looping.clone().min_by_key(|(_, step)| (step.depth, !step.taken))?;
            looping.filter(|(_, step)| way(step) == way(outermost)).nth(1)
        }
        Fault::Error(ErrorKind::AssumptionFailed, _) => steps.next_back(),
        Fault::Thrown(_) if !run.is_whole => steps.rfind(|(_, step)| step.kind != StepKind::Guard),
        _ => failed_guard(run).and(steps.next_back()),
    }
}

/// The step that ended the run, if that was an operation that other inputs might let pass.
pub(crate) fn failed_guard(run: &Run) -> Option<&Step> {
    run.steps.last().filter(|step| step.kind == StepKind::Guard && !step.taken && run.fault().is_some())
}
