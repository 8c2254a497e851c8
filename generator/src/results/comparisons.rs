//! Tests for both sides and the boundary of each comparison, wherever its value goes.
//!
//! Coverage sees a comparison only where it decides a branch, and not whether the decision matters. Here a test counts
//! for a side only if it would fail were the comparison to come out the other way. The missing tests are small
//! changes to those that exist.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::Limits;
use semipure_runtime::scenario::Scenario;

use super::believable::dressed;
use super::exploration::Test;
use super::select::Chosen;
use super::sides::{Operands, Side};
use super::{describe, shown};
use crate::exec::comparisons::NotedComparison;
use crate::exec::outputs::Outputs;
use crate::exec::run::{OrderedMap, Run};
use crate::input::candidate::Candidate;
use crate::search::Search;
use crate::solve::SolverTier;
use crate::tuning::{
    ATTEMPTS_PER_SIDE, LARGEST_FOR_A_SIDE, MAX_CALLEE_SITES, MAX_COMPARISON_WORK, MAX_UNNOTICED, WORK_PER_SITE,
};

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

/// Gives the tests that the `existing` ones lack. Those may come with their runs in detail.
pub(super) fn missing_tests(
    search: &mut Search,
    existing: Vec<(&Scenario, Option<Rc<Run>>)>,
    effort: f64,
) -> Vec<Test> {
    let mut completer = Completer {
        started_at: search.work(),
        search,
        sites: OrderedMap::default(),
        callee_sites: 0,
        unnoticed: FxHashMap::default(),
        max_work: (MAX_COMPARISON_WORK * effort.max(0.25)) as u64,
    };
    for (scenario, run) in existing {
        if completer.work() > completer.max_work {
            break;
        }
        let run = run.unwrap_or_else(|| completer.run(&Candidate::new(scenario.clone(), false)));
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
    fn work(&self) -> u64 {
        self.search.work() - self.started_at
    }

    fn is_exhausted(&self) -> bool {
        let budget = (WORK_PER_SITE * (self.sites.len() as u64 + 2)).min(self.max_work);
        self.work() > budget || self.search.is_late()
    }

    fn run(&mut self, candidate: &Candidate) -> Rc<Run> {
        Rc::new(self.search.runner.run_in_detail(candidate))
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
            } else if site.runs.len() < ATTEMPTS_PER_SIDE {
                site.runs.push((run.clone(), *note));
            }
            if site.missing.is_empty() {
                site.runs.clear();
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
        let parents: Vec<_> = self.sites[&site].runs.iter().take(ATTEMPTS_PER_SIDE).cloned().collect();
        for (attempt, (parent, note)) in parents.into_iter().enumerate() {
            if self.is_exhausted() {
                return None;
            }
            // Z3 has had its turn at the conditions, and never at a comparison that decides nothing.
            let tier = if attempt == 0 && !note.decides { SolverTier::Strings } else { SolverTier::Propagation };
            let Some(moved) = self.moved(&parent, &note, side, tier) else { continue };
            if self.noticed_on(&moved, site, side).is_none() {
                continue;
            }
            let is_alike = |run: &Run| run.goals == moved.goals && on_side(run, site, side).next().is_some();
            let runs = [dressed(self.search.runner, &moved, &[], &is_alike), moved.clone()];
            let mut noticed = runs.into_iter().filter_map(|run| Some((self.noticed_on(&run, site, side)?, run)));
            let Some((noted, run)) = noticed.next().filter(|(_, run)| !run.is_far_fetched()) else { continue };
            let Some(scenario) = shown::scenario(self.search.runner, &run, &Run::is_test) else { continue };
            self.absorb(&run);
            let program = self.search.runner.program;
            let chosen = Chosen { run: run.clone(), scenario, own_goals: Default::default(), is_ordinary: false };
            let mut test = describe::test(program, &self.search.corpus.graph, chosen);
            let is_boundary = matches!(side, Side::Next(_) | Side::Threshold(_));
            if side == Side::EmptyText {
                let searched = Operands::of(&run, noted.term).and_then(|operands| operands.searched_text());
                test.circumstance = searched.and_then(|text| describe::value(program, &run, text)).unwrap_or_default();
                return Some(test);
            }
            test.circumstance = describe::comparison(program, &run, &noted, is_boundary).unwrap_or(test.circumstance);
            return Some(test);
        }
        None
    }

    /// Gives a comparison at the site that is on that side, and whose inversion the run's test would notice.
    fn noticed_on(&mut self, run: &Run, site: u64, side: Side) -> Option<NotedComparison> {
        let mut expected = None;
        on_side(run, site, side).find(|note| self.notices(run, note, side, &mut expected)).copied()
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
        let is_as_certain = run.is_as_certain_as(parent);
        if run.is_test() && is_as_certain && run.candidate.size() <= LARGEST_FOR_A_SIDE { Some(run) } else { None }
    }
}

fn on_side(run: &Run, site: u64, side: Side) -> impl Iterator<Item = &NotedComparison> {
    let is_on_side = move |note: &&NotedComparison| Operands::of(run, note.term).is_some_and(|it| it.is_on(side));
    run.comparisons.iter().filter(move |note| note.site == site).filter(is_on_side)
}
