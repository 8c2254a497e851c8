//! Solves the very condition of an uncovered outcome.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Search, Strategy};
use crate::run::Step;
use crate::solve::Effort;

/// Attempts that every outcome gets at once, and in all unless new paths lead to it.
const PROMPT_ATTEMPTS: usize = 2;
const ATTEMPTS: f64 = 12.0;
const MOST_DETOURS: usize = 3;
const LONG_STUCK: u64 = 15_000_000;

pub(super) struct Direct {
    most_attempts: usize,
    attempts: FxHashMap<u32, usize>,
}

impl Direct {
    pub(super) fn new(effort: f64) -> Direct {
        Direct { most_attempts: (ATTEMPTS * effort.max(1.0)) as usize, attempts: FxHashMap::default() }
    }

    /// The outcome with the fewest attempts, and their number.
    fn next(&self, search: &Search) -> Option<(usize, u32)> {
        let targets = search.corpus.targets.iter().zip(0..).filter(|(target, _)| !target.openings.is_empty());
        let open = targets
            .map(|(target, outcome)| (self.attempts.get(&outcome).copied().unwrap_or(0), outcome, target.opened));
        open.filter(|(attempts, _, opened)| *attempts < self.most_attempts + opened)
            .map(|(attempts, outcome, _)| (attempts, outcome))
            .min()
    }
}

impl Strategy for Direct {
    fn weight(&self) -> u64 {
        3
    }

    fn is_urgent(&self, search: &Search) -> bool {
        self.next(search).is_some_and(|(attempts, _)| attempts < PROMPT_ATTEMPTS)
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        let Some((attempts, outcome)) = self.next(search) else { return false };
        self.attempts.insert(outcome, attempts + 1);
        let target = &search.corpus.targets[outcome as usize];
        let back = if attempts == 0 { 0 } else { search.random.skewed(target.openings.len()) };
        let (run, step) = target.openings[target.openings.len() - 1 - back].clone();
        // Z3 cannot help where the outcome has been taken and what fails comes after it.
        let was_taken = target.closest.first().is_some_and(|(approach, _)| approach.distance < 0.0);
        let effort = match attempts {
            _ if was_taken => Effort::Quick,
            _ if attempts % 24 == 15 && search.work() - search.progressed_at > LONG_STUCK => Effort::Lavish,
            _ if attempts % 24 == 9 => Effort::Utmost,
            _ if attempts % 4 == 3 => Effort::Thorough,
            _ => Effort::Quick,
        };
        let mut latest = search.flip(&run, step, effort);
        // The change may have broken something on the way, such as a checksum, that another change mends.
        let way: FxHashSet<_> = run.steps[..step].iter().map(|step| (step.site, step.taken)).collect();
        for _ in 0..MOST_DETOURS {
            let Some(astray) =
                latest.filter(|next| !search.corpus.covers(outcome) && !next.approaches.contains_key(&outcome))
            else {
                break;
            };
            let is_off_the_way =
                |step: &Step| way.contains(&(step.site, !step.taken)) && !way.contains(&(step.site, step.taken));
            latest = astray
                .steps
                .iter()
                .rposition(is_off_the_way)
                .and_then(|index| search.flip(&astray, index, Effort::Quick));
        }
        true
    }
}
