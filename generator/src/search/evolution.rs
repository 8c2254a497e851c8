//! Many cheap runs without terms, for conditions on counters, states and parsed numbers, which the terms do not describe.
//! An input that shows something new is bred further, and the nearest to each outcome is improved step by step.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::Value;

use super::{Search, Strategy};
use crate::candidate::{Candidate, Variable};
use crate::random::Random;
use crate::run::Run;
use crate::scout::Glimpse;
use crate::{samples, substitution};

const RUNS_PER_TURN: usize = 12;
const MOST_SPECIMENS: usize = 1_000;
/// Of different things seen at one place. A hash or a float would otherwise be news for ever.
const MOST_PER_PLACE: usize = 200;
/// After so many runs without coming nearer, a climb starts again from elsewhere. Some climbs wait longer.
const LONGEST_PLATEAU: u32 = 1_500;
/// By how much an input may grow without coming nearer. In a long one, few changes hit the right place.
const SLACK: usize = 1;

/// An input with the values of its variables.
struct Specimen {
    candidate: Candidate,
    variables: Rc<[Variable]>,
    values: Vec<Value>,
    compared: Vec<[Value; 2]>,
}

struct Climb {
    distance: f64,
    specimen: Rc<Specimen>,
    /// Of the inputs that were as near.
    least_size: usize,
    failures: u32,
}

#[derive(Default)]
pub(super) struct Evolution {
    specimens: Vec<Rc<Specimen>>,
    seen: FxHashMap<u64, FxHashSet<u64>>,
    climbs: FxHashMap<u32, Climb>,
    restarts: u32,
    runs_read: usize,
    /// The most work that a specimen may take. It grows while the search goes on.
    longest_run: u64,
}

impl Specimen {
    fn of(run: &Run) -> Specimen {
        Specimen {
            candidate: run.candidate.clone(),
            variables: run.variables.clone().into(),
            values: (0..run.variables.len()).map(|variable| run.value_of(variable).clone()).collect(),
            compared: Vec::new(),
        }
    }

    fn child(&self, search: &mut Search) -> Option<Specimen> {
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
        (values != self.values).then_some(Specimen { candidate, variables, values, compared: Vec::new() })
    }

    fn change_one(&self, values: &mut [Value], random: &mut Random) {
        let at = random.below(values.len());
        values[at] = random.changed(&values[at], self.variables[at].ty);
    }
}

fn has_number(value: &Value) -> bool {
    value.as_list().map_or(crate::distance::number(value).is_some(), |list| list.items.first().is_some_and(has_number))
}

impl Evolution {
    /// Scouts an input. `climbed` is the outcome that it was bred for. Gives it back if it deserves a symbolic run.
    fn judge(&mut self, search: &mut Search, mut specimen: Specimen, climbed: Option<u32>) -> Option<Rc<Specimen>> {
        let Glimpse { distances, sights, compared, work } = search.runner.scout(&specimen.candidate.to_scenario());
        let size = specimen.candidate.size();
        search.run_work += work + (size + sights.len()) as u64 / 2;
        specimen.compared = compared;
        let specimen = Rc::new(specimen);
        let mut is_new = false;
        // Doubling an input always shows something new, and only makes every later run slower.
        for (place, sight) in sights.into_iter().filter(|_| work <= self.longest_run) {
            let seen = self.seen.entry(place).or_default();
            is_new |= seen.len() < MOST_PER_PLACE && seen.insert(sight);
        }
        if is_new {
            self.specimens.drain(..usize::from(self.specimens.len() >= MOST_SPECIMENS) * MOST_SPECIMENS / 4);
            self.specimens.push(specimen.clone());
        }
        let mut is_record = false;
        for outcome in search.corpus.uncovered().filter(|outcome| distances[*outcome as usize].is_finite()) {
            let (distance, closest) =
                (distances[outcome as usize], search.corpus.targets[outcome as usize].closest.first());
            let start = || Climb { distance: f64::INFINITY, specimen: specimen.clone(), least_size: size, failures: 0 };
            let climb = self.climbs.entry(outcome).or_insert_with(start);
            // Whether a run that takes the outcome also passes, only the symbolic run tells.
            is_record |= (distance < 0.0 && search.random.one_in(1 + climb.failures as usize / 8))
                || (distance < climb.distance && closest.is_none_or(|(best, _)| distance < best.distance));
            if distance < climb.distance {
                *climb = Climb { distance, specimen: specimen.clone(), least_size: size, failures: 0 };
            } else if distance == climb.distance && climbed == Some(outcome) && size <= climb.least_size + SLACK {
                (climb.specimen, climb.least_size) = (specimen.clone(), size.min(climb.least_size));
            }
        }
        (is_record || (is_new && search.random.one_in(2))).then_some(specimen)
    }

    fn parent(&mut self, search: &mut Search, frontier: &[u32]) -> Option<(Rc<Specimen>, Option<u32>)> {
        let climb = search.random.pick(frontier).and_then(|outcome| Some((*outcome, self.climbs.get_mut(outcome)?)));
        if let Some((outcome, climb)) =
            climb.filter(|(_, climb)| search.random.one_in(2 + (climb.failures as usize / 500).min(2)))
        {
            climb.failures += 1;
            if climb.failures <= LONGEST_PLATEAU << self.restarts.trailing_ones().min(5) {
                return Some((climb.specimen.clone(), Some(outcome)));
            }
            self.climbs.remove(&outcome);
            self.restarts += 1;
        }
        // The newest have been bred least.
        let choices = if search.random.one_in(2) { self.specimens.len().min(8) } else { self.specimens.len() };
        Some((self.specimens.iter().nth_back(search.random.skewed(choices))?.clone(), None))
    }
}

impl Strategy for Evolution {
    fn weight(&self) -> u64 {
        6
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        if !search.is_puzzling() {
            return false;
        }
        let frontier = search.corpus.frontier();
        let longest_test = search.corpus.tests.values().map(|run| run.work).max().unwrap_or(0);
        self.longest_run = longest_test / 4 + search.work().isqrt() / 4;
        let news: Vec<_> = search.corpus.novel_since(&mut self.runs_read).map(|(_, run)| run.clone()).collect();
        let nearest =
            search.random.pick(&frontier).map(|outcome| &search.corpus.targets[*outcome as usize].closest[0].1);
        let nearest = nearest.cloned().filter(|_| search.random.one_in(16));
        for run in news.iter().rev().take(RUNS_PER_TURN).rev().chain(&nearest).filter(|run| !run.variables.is_empty()) {
            self.judge(search, Specimen::of(run), None);
        }
        for _ in 0..RUNS_PER_TURN {
            let Some((parent, climbed)) = self.parent(search, &frontier) else { return false };
            search.run_work += 10;
            let worthy = parent.child(search).and_then(|child| self.judge(search, child, climbed));
            if let Some(run) = worthy.and_then(|worthy| search.pursue(&worthy.candidate)) {
                search.corpus.keep_as_novel(&run);
            }
        }
        true
    }
}
