//! Fitnex (Xie, Tillmann, de Halleux and Schulte): from the run that came closest to an outcome,
//! flip the decision whose flips have brought runs closer before.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Search, Strategy};
use crate::run::{Goal, Run, StepKind};
use crate::solve::Effort;
use crate::trace::hash;

/// Further flips tried after one that does not pay, and one fewer after each of those:
/// one more round of a loop only helps once its element is right too.
const LOOKAHEAD_WIDTH: usize = 3;
const STEPS_AHEAD: usize = 6;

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

/// In a loop, the step that matters is often in the round after the one that came closest.
fn horizon(run: &Run, approach: usize) -> usize {
    approach.saturating_add(STEPS_AHEAD).min(run.steps.len())
}

impl Fitnex {
    /// An untried way promises a little, so that each is tried once.
    fn gain(&self, outcome: u32, run: &Run, index: usize) -> f64 {
        let step = &run.steps[index];
        let (sum, count) = self.gains.get(&(outcome, step.site, step.taken)).copied().unwrap_or_default();
        (sum + 0.3 / (1.0 + step.depth as f64)) / (count + 1.0)
    }

    /// The most promising step in `range` that has not been flipped; of equals, the last.
    fn choose(&mut self, outcome: u32, run: &Run, range: impl Iterator<Item = usize>) -> Option<usize> {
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

    /// Flips a step, and if that does not pay, steps that it added to the path. Returns whether a run got below `best`.
    fn climb(&mut self, search: &mut Search, outcome: u32, run: &Run, index: usize, best: f64, depth: usize) -> bool {
        search.run_work += run.steps.len() as u64;
        let Some(candidate) = search.proposal(run, index, Effort::Quick) else {
            self.learn(outcome, run, index, -0.3);
            return false;
        };
        // Another strategy may have been there first, which says nothing against the flip.
        let next = search.pursue(&candidate).unwrap_or_else(|| search.execute_again(&candidate));
        let after = distance(&next, outcome);
        let mut pays = after < best;
        let has_grown = next.steps.len() > run.steps.len() || depth > 0;
        let end =
            horizon(&next, next.approaches.get(&outcome).map_or(usize::MAX, |approach| approach.steps.max(index)));
        for _ in (0..LOOKAHEAD_WIDTH.saturating_sub(depth)).filter(|_| has_grown) {
            if pays {
                break;
            }
            let Some(further) = self.choose(outcome, &next, (index + 1..end).rev()) else { break };
            pays = self.climb(search, outcome, &next, further, best, depth + 1);
        }
        self.learn(
            outcome,
            run,
            index,
            if pays {
                1.0
            } else if after > best && depth == 0 {
                -0.5
            } else {
                0.0
            },
        );
        pays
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
                if let Some(index) = self.choose(outcome, &run, 0..horizon(&run, approach.steps)) {
                    self.climb(search, outcome, &run, index, approach.distance, 0);
                    return true;
                }
            }
        }
        // The solver's choices are random, so a second flip may go elsewhere.
        if search.is_stuck() {
            self.flipped.clear();
        }
        false
    }
}
