//! Shares the work of a search between its strategies, and decides when the search ends.
//!
//! This is stride scheduling. Each strategy has a weight and is charged for the work of its turns. The turn goes to the
//! strategy that has spent least for its weight, or to the next one if that has nothing to try.

use semipure_runtime::ir::Function;

use super::Search;
use super::sequences::uses_objects;
use crate::tuning::{
    BASE_BUDGET, BASE_PATIENCE, BUDGET_AFTER_COVERAGE, BUDGET_FOR_A_SUCCESS, BUDGET_PER_EDGE, BUDGET_PER_EDGE_SQUARED,
    MAX_BUDGET, MAX_CREDIT, MAX_IDLE_TURNS, MAX_PATIENCE, PATIENCE_IN_RUNS, PATIENCE_OF_CLOSED_CODE, PATIENCE_PER_EDGE,
    PATIENCE_PER_UNCOVERED_EDGE, PATIENCE_WITH_OBJECTS, PROGRESS_DISCOUNT, RUNS_PER_UNCOVERED_EDGE, WORK_PER_TURN,
};

/// One way of choosing the next input.
pub(super) trait Strategy {
    /// Its share of the work.
    fn weight(&self) -> u64;

    /// Whether it has something so promising that it should not wait for its turn.
    fn is_urgent(&self, _: &Search) -> bool {
        false
    }

    /// Makes one attempt. Returns false if it has nothing to try for now.
    fn attempt(&mut self, search: &mut Search) -> bool;
}

pub(super) struct Budget {
    /// The most work in all.
    total: u64,
    /// This scales how long it waits for progress.
    patience: f64,
}

impl Budget {
    pub(super) fn new(function: &Function, effort: f64) -> Budget {
        let edges = function.branches.len();
        // In a chain of conditions, each of the tests runs through half of them.
        let most = MAX_BUDGET.max(BUDGET_PER_EDGE_SQUARED * (edges as f64).powi(2));
        let total = (BASE_BUDGET + BUDGET_PER_EDGE * edges as f64).min(most);
        let patience = if uses_objects(function) { PATIENCE_WITH_OBJECTS * effort } else { effort };
        Budget { total: (total * patience) as u64, patience }
    }

    /// How much work the search may now do without progress.
    fn patience_of(&self, search: &Search) -> u64 {
        if search.corpus.is_complete() {
            let lacks_success = search.corpus.success.is_none() && search.runner.old_version.is_none();
            return if lacks_success { BUDGET_FOR_A_SUCCESS } else { BUDGET_AFTER_COVERAGE };
        }
        // The work goes where there is most left to cover.
        let (edges, uncovered) = (search.corpus.targets.len() as u64, search.corpus.uncovered_count as u64);
        let base = if search.is_closed() { PATIENCE_OF_CLOSED_CODE } else { BASE_PATIENCE };
        let work = (base + PATIENCE_PER_EDGE * edges + PATIENCE_PER_UNCOVERED_EDGE * uncovered).min(MAX_PATIENCE);
        let runs = PATIENCE_IN_RUNS + RUNS_PER_UNCOVERED_EDGE * uncovered;
        (work.max(runs * search.run_work / search.tried.len().max(1) as u64) as f64 * self.patience) as u64
    }
}

struct Participant<'p> {
    strategy: Box<dyn Strategy + 'p>,
    name: &'static str,
    work: u64,
    /// The work that it has been charged for.
    spent: u64,
}

impl Participant<'_> {
    /// The participant with the earliest virtual time is next.
    fn virtual_time(&self) -> u64 {
        self.spent / self.strategy.weight()
    }

    /// Gives up what it has saved beyond [`MAX_CREDIT`], now that another has had a turn at the virtual time `now`.
    fn catch_up(&mut self, now: u64) {
        self.spent = self.spent.max(now.saturating_sub(MAX_CREDIT) * self.strategy.weight());
    }
}

#[derive(Default)]
pub(super) struct Scheduler<'p> {
    participants: Vec<Participant<'p>>,
}

impl<'p> Scheduler<'p> {
    pub(super) fn add(&mut self, name: &'static str, strategy: impl Strategy + 'p) {
        self.add_delayed(name, strategy, 0);
    }

    /// Adds a strategy as if it had already `spent` some work.
    pub(super) fn add_delayed(&mut self, name: &'static str, strategy: impl Strategy + 'p, spent: u64) {
        self.participants.push(Participant { strategy: Box::new(strategy), name, work: 0, spent });
    }

    pub(super) fn run(mut self, search: &mut Search, budget: &Budget) {
        let reason = self.take_turns(search, budget);
        let (edges, missed) = (search.corpus.targets.len(), search.corpus.uncovered().count());
        let (runs, work) = (search.tried.len(), search.work());
        tracing::debug!("the search ended after {runs} runs and {work} of {} units of work: {reason}", budget.total);
        if missed > 0 {
            tracing::debug!("it missed {missed} of {edges} branches; work by strategy: {}", self.shares(search));
        }
    }

    /// Returns why the search ended.
    fn take_turns(&mut self, search: &mut Search, budget: &Budget) -> &'static str {
        let mut known_progress = 0;
        let mut idle_turns = 0;
        search.progressed_at = search.work();
        loop {
            if search.corpus.progress != known_progress {
                known_progress = search.corpus.progress;
                search.progressed_at = search.work();
            }
            let reason = if search.is_late() {
                "its time was up; raise `seconds_per_function`"
            } else if search.work() >= budget.total {
                "its budget was spent; raise `effort`"
            } else if idle_turns >= MAX_IDLE_TURNS {
                "no strategy had anything left to try"
            } else if search.work_without_progress() > budget.patience_of(search) {
                "it had long come no closer; a higher `effort` waits longer"
            } else {
                idle_turns = if self.take_turn(search) { 0 } else { idle_turns + 1 };
                continue;
            };
            return if search.corpus.is_complete() { "it had reached its goal" } else { reason };
        }
    }

    fn shares(&self, search: &Search) -> String {
        let share = |it: &Participant| format!("{} {}%", it.name, 100 * it.work / search.work().max(1));
        self.participants.iter().map(share).collect::<Vec<_>>().join(", ")
    }

    /// Lets the first strategy that has something to try make one attempt. Returns false if none has.
    fn take_turn(&mut self, search: &mut Search) -> bool {
        self.participants.sort_by_cached_key(|it| (!it.strategy.is_urgent(search), it.virtual_time()));
        let work_before = search.work();
        let progress_before = search.corpus.progress;
        search.run_work += WORK_PER_TURN;

        for turn in 0..self.participants.len() {
            if !self.participants[turn].strategy.attempt(search) {
                continue;
            }
            let now = self.participants[turn].virtual_time();
            for idle in &mut self.participants[..turn] {
                idle.catch_up(now);
            }
            let mut charge = search.work() - work_before;
            self.participants[turn].work += charge;
            if search.corpus.progress != progress_before {
                // One long query that has paid must not keep its strategy waiting until the search ends.
                charge = (charge / PROGRESS_DISCOUNT).min(MAX_CREDIT);
            }
            self.participants[turn].spent += charge;
            return true;
        }
        false
    }
}
