//! Fitnex (Xie, Tillmann, de Halleux and Schulte): from the run that came closest to an outcome,
//! flip the decision whose flips have brought runs closer before.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Search, Strategy};
use crate::run::{Goal, Run, StepKind};
use crate::solve::Effort;
use crate::trace::hash;

/// Flips made in a row while they do not pay: one more round of a loop only helps once its element is right too.
const LOOKAHEAD: usize = 4;

#[derive(Default)]
pub(super) struct Fitnex {
    /// For an outcome and a way out of a site: how many flips came closer, less those that fell back, and of how many.
    gains: FxHashMap<(u32, u64, bool), (f64, f64)>,
    flipped: FxHashSet<(u64, usize)>,
    turns: usize,
}

fn distance(run: &Run, outcome: u32) -> f64 {
    match run.approaches.get(&outcome) {
        _ if run.goals.contains(&Goal::Outcome(outcome)) => -(run.goals.len() as f64),
        Some(approach) => approach.distance,
        None => f64::INFINITY,
    }
}

impl Fitnex {
    /// An untried way promises a little, so that each is tried once.
    fn gain(&self, outcome: u32, run: &Run, index: usize) -> f64 {
        let step = &run.steps[index];
        let (sum, count) = self.gains.get(&(outcome, step.site, step.taken)).copied().unwrap_or_default();
        (sum + 0.3 / (1.0 + step.depth as f64)) / (count + 1.0)
    }

    /// The most promising step in `range` that has not been flipped; of equals, the last.
    fn choose(&mut self, outcome: u32, run: &Run, range: std::ops::Range<usize>) -> Option<usize> {
        let identity = hash(&run.candidate);
        let is_open = |index: &usize| {
            let step = &run.steps[*index];
            (step.kind != StepKind::Guard || !step.taken) && !self.flipped.contains(&(identity, *index))
        };
        let best =
            range.filter(is_open).max_by(|a, b| self.gain(outcome, run, *a).total_cmp(&self.gain(outcome, run, *b)))?;
        self.flipped.insert((identity, best));
        Some(best)
    }

    fn learn(&mut self, outcome: u32, run: &Run, index: usize, gain: f64) {
        let step = &run.steps[index];
        let (sum, count) = self.gains.entry((outcome, step.site, step.taken)).or_default();
        (*sum, *count) = (*sum + gain, *count + 1.0);
    }

    fn climb(&mut self, search: &mut Search, outcome: u32, start: Rc<Run>, first: usize) {
        let before = distance(&start, outcome);
        let mut flips = vec![(start, first)];
        let gain = loop {
            let (run, index) = flips[flips.len() - 1].clone();
            search.run_work += run.steps.len() as u64;
            let Some(next) = search.flip(&run, index, Effort::Quick) else { break -0.3 };
            let after = distance(&next, outcome);
            if after < before {
                break 1.0;
            }
            // Only what the flip added to the path is worth a second look.
            let end = next.approaches.get(&outcome).map_or(next.steps.len(), |approach| approach.steps);
            let has_grown = next.steps.len() > run.steps.len() || flips.len() > 1;
            match self.choose(outcome, &next, index + 1..end).filter(|_| has_grown && flips.len() < LOOKAHEAD) {
                Some(further) => flips.push((next, further)),
                None => break if after > before { -0.5 } else { 0.0 },
            }
        };
        for (position, (run, index)) in flips.iter().enumerate() {
            self.learn(outcome, run, *index, if gain > 0.0 || position == 0 { gain } else { 0.0 });
        }
    }
}

impl Strategy for Fitnex {
    fn weight(&self) -> u64 {
        3
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        let frontier = search.corpus.frontier();
        for _ in 0..frontier.len().min(8) {
            self.turns += 1;
            let outcome = frontier[self.turns % frontier.len()];
            for (approach, run) in search.corpus.targets[outcome as usize].closest.clone() {
                search.run_work += approach.steps as u64;
                if let Some(index) = self.choose(outcome, &run, 0..approach.steps) {
                    self.climb(search, outcome, run, index);
                    return true;
                }
            }
        }
        false
    }
}
