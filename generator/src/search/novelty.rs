//! Takes ways that no run has taken, in callees and models too, and goes on from runs that did something new.
//! This is what changes a callee's result, a flag, or the state of a machine.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Search, Strategy};
use crate::run::{Run, StepKind};
use crate::solve::Effort;

const MOST_TRIES: u32 = 4;
/// How many of a run's last decisions are flipped even though both their ways are known.
const DEEPENED: usize = 6;

/// Lower goes first: how unpromising, then the newest run, then its last step.
type Priority = (u32, Reverse<usize>, Reverse<usize>);

#[derive(Default)]
pub(super) struct Novelty {
    unseen: BTreeMap<Priority, Rc<Run>>,
    known: BTreeMap<Priority, Rc<Run>>,
    /// How often each way has been queued.
    queued: FxHashMap<(u64, bool), u32>,
    runs_read: usize,
    turns: usize,
}

impl Novelty {
    fn read_new_runs(&mut self, search: &Search) {
        let corpus = &search.corpus;
        for (number, run) in corpus.novel_since(&mut self.runs_read) {
            let mut deepened = 0;
            // A test is not made to fail here, and a failed operation is mended elsewhere.
            for (index, step) in
                run.steps.iter().enumerate().rev().filter(|(_, step)| step.kind != StepKind::Guard || !step.taken)
            {
                let priority = |rank| (rank, Reverse(number), Reverse(index));
                if !corpus.has_seen(step.site, !step.taken) {
                    let tries = self.queued.entry((step.site, !step.taken)).or_default();
                    if *tries < MOST_TRIES {
                        let depth = step.depth.min(6) as u32 + u32::from(step.kind == StepKind::Model);
                        self.unseen.insert(priority(*tries * 3 + depth), run.clone());
                        *tries += 1;
                    }
                } else if step.depth <= 1
                    && step.kind != StepKind::Model
                    && deepened < DEEPENED
                    && corpus.is_live(step.block)
                {
                    self.known.insert(priority(0), run.clone());
                    deepened += 1;
                }
            }
        }
        while self.known.len() > 1_000 {
            self.known.pop_last();
        }
    }
}

impl Strategy for Novelty {
    fn weight(&self) -> u64 {
        4
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        self.read_new_runs(search);
        self.turns += 1;
        let prefers_unseen = !self.turns.is_multiple_of(3) || self.known.is_empty();
        while prefers_unseen && let Some(((rank, _, Reverse(index)), run)) = self.unseen.pop_first() {
            let step = &run.steps[index];
            if !search.corpus.has_seen(step.site, !step.taken) && search.corpus.is_live(step.block) {
                let is_stubborn =
                    rank >= 6 && step.depth <= 1 && step.kind == StepKind::Callee && !search.corpus.is_complete();
                search.flip(&run, index, if is_stubborn { Effort::Thorough } else { Effort::Quick });
                return true;
            }
        }
        let Some(((_, _, Reverse(index)), run)) = self.known.pop_first() else { return false };
        search.flip(&run, index, Effort::Quick);
        true
    }
}
