//! In a duel: flips what only the old version decided, and the equality of the outputs.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Search, Strategy};
use crate::run::{Run, StepKind};
use crate::solve::Effort;

const MOST_TRIES: usize = 12;

#[derive(Default)]
pub(super) struct Divergence {
    queue: VecDeque<(Rc<Run>, usize, Effort)>,
    tries: FxHashMap<(u64, bool), usize>,
    runs_read: usize,
}

impl Strategy for Divergence {
    fn weight(&self) -> u64 {
        6
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        for (_, run) in search.corpus.novel_since(&mut self.runs_read) {
            for (index, step) in run.steps.iter().enumerate().filter(|(_, step)| step.kind == StepKind::Rival) {
                let tries = self.tries.entry((step.site, step.taken)).or_default();
                let effort =
                    [Effort::Thorough, Effort::Quick, Effort::Utmost].get(*tries).copied().unwrap_or(Effort::Quick);
                *tries += 1;
                self.queue.extend((*tries <= MOST_TRIES).then(|| (run.clone(), index, effort)));
            }
        }
        let Some((run, index, effort)) = self.queue.pop_front() else { return false };
        search.flip(&run, index, effort);
        true
    }
}
