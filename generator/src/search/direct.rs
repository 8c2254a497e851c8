//! Solves the very condition of an uncovered edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Search, Strategy};
use crate::exec::run::PathConstraint;
use crate::solve::SolverTier;
use crate::tuning::{DIRECT_ATTEMPTS, LONG_STUCK, MAX_DETOURS, PROMPT_ATTEMPTS};

pub(super) struct Direct {
    max_attempts: usize,
    attempts: FxHashMap<u32, usize>,
    /// How many openings each edge had at its last attempt.
    opened: FxHashMap<u32, usize>,
}

impl Direct {
    pub(super) fn new(effort: f64) -> Direct {
        Direct {
            max_attempts: (DIRECT_ATTEMPTS * effort.max(1.0)) as usize,
            attempts: FxHashMap::default(),
            opened: FxHashMap::default(),
        }
    }

    /// The edge with the fewest attempts, and their number.
    fn next(&self, search: &Search) -> Option<(usize, u32)> {
        let targets = search.corpus.targets.iter().zip(0..).filter(|(target, _)| !target.openings.is_empty());
        let open = targets.map(|(target, edge)| (self.attempts.get(&edge).copied().unwrap_or(0), edge, target.opened));
        open.filter(|(attempts, _, opened)| *attempts < self.max_attempts + opened)
            .map(|(attempts, edge, _)| (attempts, edge))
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
        let Some((attempts, edge)) = self.next(search) else { return false };
        self.attempts.insert(edge, attempts + 1);
        let target = &search.corpus.targets[edge as usize];
        let is_new = self.opened.insert(edge, target.opened) != Some(target.opened);
        let mut openings = target.openings.iter().rev();
        let opening = match attempts % 2 {
            _ if is_new => openings.next(),
            // Runs grow as they are changed, and a short one is easier to solve.
            1 => openings.min_by_key(|(run, _)| run.work),
            _ => openings.nth(search.random.skewed(target.openings.len())),
        };
        let Some((run, constraint)) = opening.cloned() else { return false };
        // Z3 cannot help where the edge has been taken and what fails comes after it.
        let was_taken = target.closest.first().is_some_and(|(nearest, _)| nearest.distance < 0.0);
        let tier = match attempts {
            _ if was_taken => SolverTier::Propagation,
            _ if attempts % 24 == 15 && search.work_without_progress() > LONG_STUCK => SolverTier::LongQueries,
            _ if attempts % 24 == 9 => SolverTier::Strings,
            _ if attempts % 4 == 3 => SolverTier::Numbers,
            _ => SolverTier::Propagation,
        };
        let mut latest = search.flip(&run, constraint, tier);
        // The change may have broken something on the way, such as a checksum, that another change mends.
        let way: FxHashSet<_> =
            run.path[..constraint].iter().map(|constraint| (constraint.site, constraint.taken)).collect();
        for _ in 0..MAX_DETOURS {
            let Some(astray) = latest.filter(|next| !search.corpus.covers(edge) && !next.distances.contains_key(&edge))
            else {
                break;
            };
            let is_off_the_way = |constraint: &PathConstraint| {
                way.contains(&(constraint.site, !constraint.taken))
                    && !way.contains(&(constraint.site, constraint.taken))
            };
            latest = astray
                .path
                .iter()
                .rposition(is_off_the_way)
                .and_then(|index| search.flip(&astray, index, SolverTier::Propagation));
        }
        true
    }
}
