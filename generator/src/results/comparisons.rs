//! Tests for both sides and the boundary of each comparison, wherever its value goes.
//!
//! Coverage sees a comparison only where it decides a branch, and not whether the decision matters. Here a test counts
//! for a side only if it would fail were the comparison to come out the other way. The missing tests are small
//! changes to those that exist.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::Limits;
use semipure_runtime::scenario::Scenario;

use super::describe;
use super::exploration::Test;
use super::select::{Chosen, repeatable};
use super::sides::{Operands, Side};
use crate::exec::comparisons::NotedComparison;
use crate::exec::outputs::Outputs;
use crate::exec::run::{OrderedMap, Run};
use crate::input::candidate::Candidate;
use crate::search::Search;
use crate::solve::SolverTier;

/// The work for each comparison, and for all of one function.
const WORK_PER_SITE: u64 = 150_000;
const MAX_WORK: f64 = 6_000_000.0;
/// So many tests are changed to reach one side.
const MAX_ATTEMPTS: usize = 3;
/// So often a comparison is inverted in vain before it is taken not to matter on one side.
const MAX_UNNOTICED: usize = 8;
/// Of the comparisons in callees, so many get tests in one caller.
const MAX_CALLEE_SITES: usize = 8;
/// A longer input is not worth reading.
const MAX_SIZE: usize = 1_500;

#[derive(Default)]
struct Site {
    /// The sides that no test has shown yet.
    missing: Vec<Side>,
    /// The runs that make the comparison. Those whose tests would notice a change in it come first.
    runs: Vec<(Rc<Run>, NotedComparison)>,
}

struct Completer<'c, 'p> {
    search: &'c mut Search<'p>,
    sites: OrderedMap<u64, Site>,
    callee_sites: usize,
    unnoticed: FxHashMap<(u64, Side), usize>,
    started_at: u64,
    max_work: u64,
}

/// Gives the tests that the `existing` ones lack.
pub(super) fn missing_tests(search: &mut Search, existing: &[&Scenario], effort: f64) -> Vec<Test> {
    let mut completer = Completer {
        started_at: search.work(),
        search,
        sites: OrderedMap::default(),
        callee_sites: 0,
        unnoticed: FxHashMap::default(),
        max_work: (MAX_WORK * effort.max(0.25)) as u64,
    };
    for scenario in existing {
        let run = completer.run(&Candidate::new((*scenario).clone(), false));
        completer.absorb(&run);
    }
    let mut tests = Vec::new();
    let mut tried = FxHashSet::default();
    // A new test may reach new comparisons, which join the end of the list.
    let mut next = 0;
    while let Some((&key, site)) = completer.sites.get_index(next) {
        match site.missing.iter().copied().find(|side| !tried.contains(&(key, *side))) {
            Some(side) => {
                tried.insert((key, side));
                tests.extend(completer.reach(key, side));
            }
            None => next += 1,
        }
    }
    if completer.is_exhausted() {
        tracing::debug!("the work for tests of comparisons was spent; raise `effort`");
    }
    tests
}

impl Completer<'_, '_> {
    fn is_exhausted(&self) -> bool {
        let budget = (WORK_PER_SITE * (self.sites.len() as u64 + 2)).min(self.max_work);
        self.search.work() - self.started_at > budget || self.search.is_late()
    }

    fn run(&mut self, candidate: &Candidate) -> Rc<Run> {
        Rc::new(self.search.runner.run_noting_comparisons(candidate))
    }

    /// Counts the run as a test, for each side on which it would notice a change.
    fn absorb(&mut self, run: &Rc<Run>) {
        if !run.is_test() {
            return;
        }
        let mut expected = None;
        for note in &run.comparisons {
            let Some(operands) = Operands::of(run, note.term) else { continue };
            if !self.sites.contains_key(&note.site) {
                self.callee_sites += usize::from(note.is_in_callee);
                let is_wanted = !note.is_in_callee || self.callee_sites <= MAX_CALLEE_SITES;
                let missing = if is_wanted { operands.wanted(note.decides) } else { Vec::new() };
                self.sites.insert(note.site, Site { missing, runs: Vec::new() });
            }
            let side = self.sites[&note.site].missing.iter().copied().find(|side| operands.is_on(*side));
            let is_noticed = side.is_some_and(|side| self.notices(run, note, side, &mut expected));
            let site = &mut self.sites[&note.site];
            if is_noticed {
                site.missing.retain(|side| !operands.is_on(*side));
                site.runs.insert(0, (run.clone(), *note));
            } else if site.runs.len() < MAX_ATTEMPTS {
                site.runs.push((run.clone(), *note));
            }
        }
    }

    /// `expected` keeps the run's scenario, outputs and steps for the next question about it.
    fn notices(
        &mut self,
        run: &Run,
        note: &NotedComparison,
        side: Side,
        expected: &mut Option<(Scenario, Outputs, u64)>,
    ) -> bool {
        if self.is_exhausted() || self.unnoticed.get(&(note.site, side)) >= Some(&MAX_UNNOTICED) {
            return false;
        }
        let runner = self.search.runner;
        if expected.is_none() {
            let scenario = run.candidate.to_scenario();
            let outputs = Outputs::expected(runner.program, &scenario, Limits::TEST);
            *expected = outputs.map(|(outputs, steps)| (scenario, outputs, steps));
        }
        let Some((scenario, outputs, steps)) = expected else { return false };
        self.search.run_work += 200 + *steps;
        let is_noticed = runner.notices(scenario, outputs, *steps, note.occurrence);
        if !is_noticed {
            *self.unnoticed.entry((note.site, side)).or_default() += 1;
        }
        is_noticed
    }

    fn reach(&mut self, site: u64, side: Side) -> Option<Test> {
        let parents: Vec<_> = self.sites[&site].runs.iter().take(MAX_ATTEMPTS).cloned().collect();
        for (attempt, (parent, note)) in parents.into_iter().enumerate() {
            if self.is_exhausted() {
                return None;
            }
            // Z3 has had its turn at the conditions, and never at a comparison that decides nothing.
            let tier = if attempt == 0 && !note.decides { SolverTier::Strings } else { SolverTier::Propagation };
            let Some(run) = self.moved(&parent, &note, side, tier) else { continue };
            let mut expected = None;
            let is_on_side = |note: &&NotedComparison| {
                note.site == site && Operands::of(&run, note.term).is_some_and(|it| it.is_on(side))
            };
            let mut reached = run.comparisons.iter().filter(is_on_side);
            let Some(shown) = reached.find(|note| self.notices(&run, note, side, &mut expected)) else { continue };
            let Some(scenario) = repeatable(self.search.runner, &run, &Run::is_test) else { continue };
            self.absorb(&run);
            let program = self.search.runner.program;
            let chosen = Chosen { run: run.clone(), scenario, own_goals: Default::default() };
            let mut test = describe::test(program, &self.search.corpus.graph, chosen);
            let is_boundary = matches!(side, Side::Next(_) | Side::Threshold(_));
            test.circumstance =
                describe::comparison(program, &run, shown.term, is_boundary).unwrap_or(test.circumstance);
            return Some(test);
        }
        None
    }

    /// The parent with its inputs changed so that the comparison is on that side, if it is still a good test then.
    fn moved(&mut self, parent: &Run, note: &NotedComparison, side: Side, tier: SolverTier) -> Option<Rc<Run>> {
        let operands = Operands::of(parent, note.term).filter(|operands| !operands.is_on(side))?;
        let candidate = if let Side::Threshold(holds) = side {
            let changes = self.search.solver.threshold(parent, note.term, holds)?;
            self.search.changed(parent, changes)
        } else {
            let mut terms = parent.terms.clone();
            let goal = operands.constraint(&mut terms, side)?;
            self.search.solved(parent, &terms, goal, note.path_length, tier)?
        };
        // The change may need another, such as an element for the next round of a loop.
        let repaired = self.search.pursue(&candidate).map_or(candidate, |run| run.candidate.clone());
        let run = self.run(&repaired);
        self.search.run_work += run.work;
        let is_as_certain = run.assumptions == 0 || parent.assumptions > 0;
        if run.is_test() && is_as_certain && run.candidate.size() <= MAX_SIZE { Some(run) } else { None }
    }
}
