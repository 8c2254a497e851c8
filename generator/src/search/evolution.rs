//! Many cheap runs without terms, for conditions on counters, states and parsed numbers, which the terms do not describe.
//! An input that shows something new is bred further, and the nearest to each edge is improved step by step.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::{Limits, Value};

use super::{Search, Strategy};
use crate::exec::concrete::Feedback;
use crate::exec::run::Run;
use crate::exec::runner::Runner;
use crate::input::candidate::{Candidate, Variable};
use crate::input::random::Random;
use crate::input::{samples, substitution};
use crate::tuning::{
    COSTLY_FACTOR, EVOLUTION_SLACK, EVOLUTION_STEPS, LONGEST_PLATEAU, MAX_ENTRIES, MAX_PER_PLACE, RUNS_PER_TURN,
};

/// An input with the values of its variables.
struct CorpusEntry {
    candidate: Candidate,
    variables: Rc<[Variable]>,
    values: Vec<Value>,
    compared: Vec<[Value; 2]>,
}

struct Climb {
    distance: f64,
    entry: Rc<CorpusEntry>,
    /// Of the inputs that were as near.
    min_size: usize,
    failures: u32,
}

#[derive(Default)]
pub(super) struct Evolution {
    entries: Vec<Rc<CorpusEntry>>,
    seen: FxHashMap<u64, FxHashSet<u64>>,
    climbs: FxHashMap<u32, Climb>,
    restarts: u32,
    runs_read: usize,
    /// The most work that an entry may take. It grows while the search goes on.
    longest_run: u64,
}

impl CorpusEntry {
    fn of(run: &Run) -> CorpusEntry {
        CorpusEntry {
            candidate: run.candidate.clone(),
            variables: run.variables.clone().into(),
            values: (0..run.variables.len()).map(|variable| run.value_of(variable).clone()).collect(),
            compared: Vec::new(),
        }
    }

    fn child(&self, search: &mut Search) -> Option<CorpusEntry> {
        let (random, mut values) = (&mut search.random, self.values.clone());
        match random.below(10) {
            0 | 1 if self.values.iter().any(has_number) => {
                let scale = random.scale();
                values.iter_mut().for_each(|value| *value = random.shaken(value, scale));
            }
            2 => {
                let (at, pair, side) = (random.below(values.len()), random.pick(&self.compared)?, random.below(2));
                values[at] = substitution::in_value(&values[at], &pair[side], &pair[1 - side], random)?;
            }
            3 | 4 if self.values.iter().any(|value| value.as_bytes().is_some() || value.as_list().is_some()) => {
                let (at, pair) = (random.below(values.len()), random.pick(&self.compared)?);
                values[at] = substitution::extended(&values[at], &pair[usize::from(!random.one_in(4))], random)?;
            }
            _ => (0..=random.skewed(4)).for_each(|_| self.change_one(&mut values, random)),
        }
        let mut candidate = self.candidate.clone();
        for ((value, old), variable) in values.iter_mut().zip(&self.values).zip(&*self.variables) {
            if value != old {
                *value = samples::as_input(value, variable.ty)?;
                candidate.set(search.runner.program, variable.source, value.clone());
            }
        }
        let variables = self.variables.clone();
        (values != self.values).then_some(CorpusEntry { candidate, variables, values, compared: Vec::new() })
    }

    fn change_one(&self, values: &mut [Value], random: &mut Random) {
        let at = random.below(values.len());
        values[at] = random.changed(&values[at], self.variables[at].ty);
    }
}

fn has_number(value: &Value) -> bool {
    value
        .as_list()
        .map_or(crate::input::samples::number(value).is_some(), |list| list.items.first().is_some_and(has_number))
}

impl Evolution {
    /// Runs an input concretely. `climbed` is the edge that it was bred for. Gives it back if it deserves a symbolic run.
    fn evaluate(
        &mut self,
        search: &mut Search,
        mut entry: CorpusEntry,
        climbed: Option<u32>,
    ) -> Option<Rc<CorpusEntry>> {
        // A run far longer than an entry may be is mostly one that does not end.
        let steps = search.runner.limits.steps.min(COSTLY_FACTOR * self.longest_run + EVOLUTION_STEPS);
        let runner = Runner { limits: Limits { steps, ..search.runner.limits }, ..search.runner };
        let Feedback { distances, features, compared, work } = runner.run_concretely(&entry.candidate.to_scenario());
        let size = entry.candidate.size();
        search.run_work += work + (size + features.len()) as u64 / 2;
        entry.compared = compared;
        let entry = Rc::new(entry);
        let mut is_new = false;
        // Doubling an input always shows something new, and only makes every later run slower.
        if work <= self.longest_run {
            for (place, feature) in features {
                let seen = self.seen.entry(place).or_default();
                is_new |= seen.len() < MAX_PER_PLACE && seen.insert(feature);
            }
        }
        if is_new {
            if self.entries.len() >= MAX_ENTRIES {
                self.entries.drain(..MAX_ENTRIES / 4);
            }
            self.entries.push(entry.clone());
        }
        let mut is_record = false;
        for edge in search.corpus.uncovered().filter(|edge| distances[*edge as usize].is_finite()) {
            let (distance, closest) = (distances[edge as usize], search.corpus.targets[edge as usize].closest.first());
            let start = || Climb { distance: f64::INFINITY, entry: entry.clone(), min_size: size, failures: 0 };
            let climb = self.climbs.entry(edge).or_insert_with(start);
            // Whether a run that takes the edge also passes, only the symbolic run tells.
            is_record |= (distance < 0.0 && search.random.one_in(1 + climb.failures as usize / 8))
                || (distance < climb.distance && closest.is_none_or(|(best, _)| distance < best.distance));
            if distance < climb.distance {
                *climb = Climb { distance, entry: entry.clone(), min_size: size, failures: 0 };
            } else if distance == climb.distance && climbed == Some(edge) && size <= climb.min_size + EVOLUTION_SLACK {
                (climb.entry, climb.min_size) = (entry.clone(), size.min(climb.min_size));
            }
        }
        if is_record || (is_new && search.random.one_in(2)) { Some(entry) } else { None }
    }

    fn parent(&mut self, search: &mut Search, frontier: &[u32]) -> Option<(Rc<CorpusEntry>, Option<u32>)> {
        let climb = search.random.pick(frontier).and_then(|edge| Some((*edge, self.climbs.get_mut(edge)?)));
        if let Some((edge, climb)) = climb
            && search.random.one_in(2 + (climb.failures as usize / 500).min(2))
        {
            climb.failures += 1;
            if climb.failures <= LONGEST_PLATEAU << self.restarts.trailing_ones().min(5) {
                return Some((climb.entry.clone(), Some(edge)));
            }
            self.climbs.remove(&edge);
            self.restarts += 1;
        }
        // The newest have been bred least.
        let choices = if search.random.one_in(2) { self.entries.len().min(8) } else { self.entries.len() };
        Some((self.entries.iter().nth_back(search.random.skewed(choices))?.clone(), None))
    }
}

impl Strategy for Evolution {
    fn weight(&self) -> u64 {
        6
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        if !search.is_stalled() {
            return false;
        }
        let frontier = search.corpus.frontier();
        let longest_test = search.corpus.tests.values().map(|run| run.work).max().unwrap_or(0);
        self.longest_run = longest_test / 4 + search.work().isqrt() / 4;
        let news: Vec<_> = search.corpus.novel_since(&mut self.runs_read).map(|(_, run)| run.clone()).collect();
        let nearest = search.random.pick(&frontier).map(|edge| &search.corpus.targets[*edge as usize].closest[0].1);
        let nearest = search.random.keep_one_in(16, nearest.cloned());
        for run in news.iter().rev().take(RUNS_PER_TURN).rev().chain(&nearest).filter(|run| !run.variables.is_empty()) {
            self.evaluate(search, CorpusEntry::of(run), None);
        }
        for _ in 0..RUNS_PER_TURN {
            let Some((parent, climbed)) = self.parent(search, &frontier) else { return false };
            search.run_work += 10;
            let worthy = parent.child(search).and_then(|child| self.evaluate(search, child, climbed));
            if let Some(run) = worthy.and_then(|worthy| search.pursue(&worthy.candidate)) {
                search.corpus.keep_as_novel(&run);
            }
        }
        true
    }
}
