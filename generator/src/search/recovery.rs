//! Gets past an error that stands between a run and an edge.
//!
//! A callee that raises an error, or that leaves an array empty, does so because of a decision just before. No term
//! connects that decision with the check in the caller, so the solver cannot find it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::Fault;

use super::shapes::add_arguments;
use super::{Search, Strategy};
use crate::exec::run::{ConstraintKind, Run, hash};
use crate::exec::runner::Runner;
use crate::solve::SolverTier;
use crate::tuning::{DECISIONS_BEFORE_AN_ERROR, ERRORS_IN_A_ROW, TRIES_PER_ERROR};

#[derive(Default)]
pub(super) struct Recovery {
    /// The errors that it has started from, each with the work of its run, which tells the runs apart.
    started: FxHashSet<(u64, u64)>,
    /// How often it has failed to get past each place.
    failures: FxHashMap<u64, u32>,
}

/// The first thing that went wrong in a run.
#[derive(Clone, Copy)]
struct Error {
    place: u64,
    /// How many constraints came before it.
    path_length: usize,
}

impl Error {
    fn of(run: &Run) -> Option<Error> {
        if let Some((place, path_length)) = run.first_raised {
            return Some(Error { place, path_length });
        }
        let raised = run.ending.as_ref().err().filter(|raised| !matches!(raised.fault, Fault::Limit(_)))?;
        Some(Error { place: hash(&raised.trace), path_length: run.path.len() })
    }
}

impl Recovery {
    /// Gives a run that came near an uncovered edge after an error, or that took it and failed.
    fn start(&mut self, search: &Search) -> Option<(Rc<Run>, Error)> {
        search.corpus.targets.iter().flat_map(|target| &target.closest).find_map(|(nearest, run)| {
            let error = Error::of(run).filter(|error| error.path_length <= nearest.path_length)?;
            let is_open = self.failures.get(&error.place) < Some(&TRIES_PER_ERROR);
            (is_open && self.started.insert((error.place, run.work))).then(|| (run.clone(), error))
        })
    }
}

impl Strategy for Recovery {
    fn weight(&self) -> u64 {
        3
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        let Some((mut run, mut error)) = self.start(search) else { return false };
        let (first, progress) = (error.place, search.corpus.progress);
        let mut met = FxHashSet::from_iter([first]);
        while met.len() <= ERRORS_IN_A_ROW && !search.is_late() {
            let is_further = |next: &Rc<Run>| {
                next.goals.len() + 2 >= run.goals.len() && Error::of(next).is_none_or(|it| !met.contains(&it.place))
            };
            let Some(next) = search.past(&run, error, &is_further) else { break };
            let Some(next_error) = Error::of(&next) else { break };
            met.insert(next_error.place);
            (run, error) = (next, next_error);
        }
        *self.failures.entry(first).or_default() += u32::from(search.corpus.progress == progress);
        true
    }
}

impl Search<'_> {
    fn past(&mut self, run: &Run, error: Error, is_further: &dyn Fn(&Rc<Run>) -> bool) -> Option<Rc<Run>> {
        if run.fault().is_some()
            && let Some(next) = self.with_optional_arguments(run).filter(is_further)
        {
            return Some(next);
        }
        let is_decision =
            |index: &usize| !matches!(run.path[*index].kind, ConstraintKind::Guard | ConstraintKind::Hint);
        let decisions = (0..error.path_length).rev().filter(is_decision).take(DECISIONS_BEFORE_AN_ERROR);
        decisions.filter_map(|index| self.flip(run, index, SolverTier::Propagation)).find(is_further)
    }

    /// A default is no input, so nothing mends one that is too short.
    fn with_optional_arguments(&mut self, run: &Run) -> Option<Rc<Run>> {
        let mut candidate = run.candidate.clone();
        let Runner { program, function, .. } = self.runner;
        let has_more = add_arguments(program, function, &mut candidate.scenario.call.arguments, usize::MAX);
        if has_more { self.pursue(&candidate) } else { None }
    }
}
