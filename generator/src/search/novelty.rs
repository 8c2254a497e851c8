//! Takes ways that no run has taken, in callees and models too, and goes on from runs that did something new.
//! This is what changes a callee's result, a flag, or the state of a machine.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Search, Strategy};
use crate::exec::run::{ConstraintKind, PathConstraint, Run};
use crate::solve::SolverTier;
use crate::tuning::{DEEPENED, NOVELTY_TRIES, SHORT_RUN};

/// Lower goes first: how unpromising, then the newest run, then its last constraint.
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
            for (index, constraint) in run
                .path
                .iter()
                .enumerate()
                .rev()
                .filter(|(_, constraint)| constraint.kind != ConstraintKind::Guard || !constraint.taken)
            {
                let priority = |rank| (rank, Reverse(number), Reverse(index));
                if !corpus.has_seen(constraint.site, !constraint.taken) {
                    let tries = self.queued.entry((constraint.site, !constraint.taken)).or_default();
                    if *tries < NOVELTY_TRIES {
                        self.unseen.insert(priority(*tries * 3 + remoteness(run, constraint)), run.clone());
                        *tries += 1;
                    }
                } else if constraint.depth <= 1
                    && constraint.kind != ConstraintKind::Model
                    && deepened < DEEPENED
                    && corpus.is_live(constraint.block)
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

/// A way promises less the deeper it lies, the longer its run is, and if it only prepares the call.
fn remoteness(run: &Run, constraint: &PathConstraint) -> u32 {
    let depth = constraint.depth.min(6) as u32 + u32::from(constraint.kind == ConstraintKind::Model);
    let preparation = if constraint.block.is_none() { 6 } else { 0 };
    depth + preparation + (run.work / SHORT_RUN + 1).ilog2()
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
            let constraint = &run.path[index];
            if !search.corpus.has_seen(constraint.site, !constraint.taken) && search.corpus.is_live(constraint.block) {
                let is_stubborn = rank >= 6
                    && constraint.depth <= 1
                    && constraint.kind == ConstraintKind::Callee
                    && !search.corpus.is_complete();
                search.flip(&run, index, if is_stubborn { SolverTier::Numbers } else { SolverTier::Propagation });
                return true;
            }
        }
        let Some(((_, _, Reverse(index)), run)) = self.known.pop_first() else { return false };
        search.flip(&run, index, SolverTier::Propagation);
        true
    }
}
