//! The runs worth keeping, and what they have achieved.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::ir::{BlockId, Function, Instruction};
use semipure_runtime::{Fault, FunctionId};

use crate::exec::run::{BranchDistance, ConstraintKind, Goal, OrderedMap, Run};
use crate::input::flow::{self, Graph};
use crate::tuning::{
    COSTLY_FACTOR, COSTLY_RUN, FEW_ANSWERS, LEAST_PROGRESS, LONG_PATH, MAX_CLOSEST, MAX_NOVEL, MAX_OPENINGS,
};

type Line = (FunctionId, u32);

pub(crate) struct Corpus {
    pub(crate) graph: Graph,
    /// Whether a path of the code leads to each block.
    reachable: Vec<bool>,
    /// The block of each statement that can be reached at all.
    statements: Vec<(u32, BlockId)>,
    /// The best passing run for each goal.
    pub(crate) tests: OrderedMap<Goal, Rc<Run>>,
    /// The first run in which nothing went wrong.
    pub(crate) success: Option<Rc<Run>>,
    /// By edge.
    pub(crate) targets: Vec<UncoveredEdge>,
    /// This leaves out the edges that no path of the code leads to.
    pub(super) uncovered_count: usize,
    /// Runs that did something new, oldest first, and how many older ones were let go.
    pub(super) novel: Vec<Rc<Run>>,
    forgotten: usize,
    features: FxHashMap<u64, u32>,
    seen: FxHashSet<(u64, bool)>,
    /// The smallest run for each fault and its place.
    pub(crate) faults: OrderedMap<(String, Option<Line>), Rc<Run>>,
    /// In differential execution, a run for each output that differs.
    pub(crate) differences: OrderedMap<(String, bool), Rc<Run>>,
    /// In differential execution, whether each block leads to changed code or follows it. No other can matter.
    near_change: Option<Vec<bool>>,
    /// Whether something uncovered lies ahead of each block.
    live: Vec<bool>,
    /// This follows the median work of a run.
    typical_work: u64,
    /// No novel run has asked the outside more often.
    pub(super) most_answers: usize,
    /// Grows whenever a run covers more or comes closer.
    pub(super) progress: u64,
}

/// An edge, while it is not covered.
#[derive(Default)]
pub(crate) struct UncoveredEdge {
    /// Nearest first, and of equals the newest.
    pub(crate) closest: Vec<(BranchDistance, Rc<Run>)>,
    /// Constraints whose other way is this edge, newest last, and how many there have been.
    pub(crate) openings: Vec<(Rc<Run>, usize)>,
    pub(super) opened: usize,
    pub(crate) attempts: Attempts,
}

/// What came of asking the solvers for an edge.
#[derive(Default)]
pub(crate) struct Attempts {
    pub(crate) made: u32,
    pub(crate) solved: u32,
    pub(crate) z3_impossible: u32,
    pub(crate) z3_unknown: u32,
}

impl Corpus {
    pub(super) fn new(function: &Function, changed_lines: Option<&[u32]>) -> Corpus {
        let graph = Graph::new(function);
        let reachable = flow::reachable_from(function, 0);
        let blocks = (0..).zip(&function.blocks).filter(|(id, _)| reachable[*id as usize]);
        let statements = blocks.flat_map(|(id, block)| {
            block
                .instructions
                .iter()
                .filter_map(move |it| if let Instruction::Statement(index) = it { Some((*index, id)) } else { None })
        });
        Corpus {
            differences: OrderedMap::default(),
            near_change: changed_lines.map(|lines| flow::around_lines(function, &graph, lines)),
            graph,
            statements: statements.collect(),
            reachable,
            tests: OrderedMap::default(),
            success: None,
            targets: function.branches.iter().map(|_| UncoveredEdge::default()).collect(),
            uncovered_count: function.branches.len(),
            novel: Vec::new(),
            forgotten: 0,
            features: FxHashMap::default(),
            seen: FxHashSet::default(),
            faults: OrderedMap::default(),
            live: vec![true; function.blocks.len()],
            typical_work: 0,
            most_answers: 0,
            progress: 0,
        }
    }

    pub(crate) fn covers(&self, edge: u32) -> bool {
        let is_pruned = self.near_change.as_ref().is_some_and(|near| !near[self.graph.edges[edge as usize].1 as usize]);
        is_pruned || self.tests.contains_key(&Goal::Edge(edge))
    }

    pub(crate) fn uncovered(&self) -> impl Iterator<Item = u32> {
        (0..self.targets.len() as u32).filter(|edge| !self.covers(*edge))
    }

    /// The uncovered edges whose decision some run has reached.
    pub(super) fn frontier(&self) -> Vec<u32> {
        self.uncovered().filter(|edge| !self.targets[*edge as usize].closest.is_empty()).collect()
    }

    pub(super) fn is_complete(&self) -> bool {
        if self.near_change.is_some() { !self.differences.is_empty() } else { !self.live[0] }
    }

    /// Whether a decision made in this block can matter to what is uncovered.
    pub(super) fn is_live(&self, block: Option<BlockId>) -> bool {
        self.is_complete()
            || self.tests.is_empty()
            || self.near_change.as_ref().unwrap_or(&self.live)[block.unwrap_or(0) as usize]
    }

    pub(crate) fn has_seen(&self, site: u64, taken: bool) -> bool {
        self.seen.contains(&(site, taken))
    }

    /// The novel runs after the first `read`, with their numbers. `read` is advanced.
    pub(super) fn novel_since(&self, read: &mut usize) -> impl Iterator<Item = (usize, &Rc<Run>)> + use<'_> {
        let skipped = std::mem::replace(read, self.forgotten + self.novel.len()).saturating_sub(self.forgotten);
        (self.forgotten..).zip(&self.novel).skip(skipped)
    }

    /// Each run that is the best for some goal, once, and the first success.
    pub(crate) fn test_runs(&self) -> Vec<Rc<Run>> {
        let mut seen = FxHashSet::default();
        self.tests.values().chain(&self.success).filter(|run| seen.insert(Rc::as_ptr(run))).cloned().collect()
    }

    /// Takes from a long run what is no news. A run is kept for each branch, so a long function would fill the memory.
    pub(super) fn trim(&self, run: &mut Run) {
        if run.path.len() < LONG_PATH {
            return;
        }
        run.features.retain(|feature, count| self.features.get(feature).is_none_or(|seen| level(*count) > *seen));
        run.distances.retain(|edge, _| !self.covers(*edge));
        run.features.shrink_to_fit();
        run.distances.shrink_to_fit();
        run.path.shrink_to_fit();
        run.terms.shrink_to_fit();
    }

    pub(super) fn absorb(&mut self, run: &Rc<Run>) {
        if let Some(difference) = &run.difference
            && run.is_whole
        {
            self.differences.entry((difference.place().to_owned(), run.is_test())).or_insert_with(|| run.clone());
        }
        let (mut is_novel, mut is_call_novel) = (false, false);
        for constraint in run.path.iter().filter(|it| self.seen.insert((it.site, it.taken))) {
            is_novel = true;
            is_call_novel |= constraint.block.is_some();
        }
        for (feature, count) in &run.features {
            let level = level(*count);
            let highest = self.features.entry(*feature).or_default();
            is_novel |= level > *highest;
            *highest = level.max(*highest);
        }
        if self.success.is_none() && run.succeeds() {
            self.success = Some(run.clone());
        }
        if run.is_test() {
            is_novel |= self.keep_as_test(run);
        } else if let Some(raised) = run.fault() {
            let kind = match &raised.fault {
                Fault::Error(kind, _) => kind.name().to_owned(),
                other => other.to_string(),
            };
            let smallest = self.faults.entry((kind, raised.trace.first().copied())).or_insert_with(|| run.clone());
            if (!run.is_whole, run.cost()) < (!smallest.is_whole, smallest.cost()) {
                *smallest = run.clone();
            }
        }
        // Each change to a very long run is another, such as one over the 500 names that fill a buffer.
        let is_costly = self.is_costly(run);
        self.typical_work = match self.typical_work {
            0 => run.work,
            typical if run.work > typical => typical + typical / 16 + 1,
            typical => typical - typical / 16,
        };
        // Any further call prepares an object in a new way, and makes all that come from the run slower.
        let is_only_prepared_anew = is_novel && !is_call_novel && has_several_preparations(run);
        self.note_distances(run, is_novel && !is_only_prepared_anew, is_costly);
        if is_novel && !is_costly {
            self.keep_as_novel(run);
        }
    }

    pub(super) fn is_costly(&self, run: &Run) -> bool {
        self.typical_work > 0 && run.work > COSTLY_RUN.max(COSTLY_FACTOR * self.typical_work)
    }

    pub(super) fn keep_as_novel(&mut self, run: &Rc<Run>) {
        self.most_answers = self.most_answers.max(run.candidate.answers.len());
        if self.novel.len() >= MAX_NOVEL {
            self.novel.drain(..MAX_NOVEL / 4);
            self.forgotten += MAX_NOVEL / 4;
        }
        if self.novel.last().is_none_or(|last| !Rc::ptr_eq(last, run)) {
            self.novel.push(run.clone());
        }
    }

    /// Returns whether it reached a new goal.
    fn keep_as_test(&mut self, run: &Rc<Run>) -> bool {
        let (before, (assumes, size)) = (self.tests.len(), run.cost());
        let mut costs: FxHashMap<*const Run, (bool, usize)> = FxHashMap::default();
        for goal in &run.goals {
            let best = self.tests.entry(*goal).or_insert_with(|| run.clone());
            // A little smaller is not enough, as the first inputs are the natural ones.
            if (assumes, size + 10) < *costs.entry(Rc::as_ptr(best)).or_insert_with(|| best.cost()) {
                *best = run.clone();
            }
        }
        if self.tests.len() == before {
            return false;
        }
        self.progress += u64::from(self.tests.keys().skip(before).any(|goal| !matches!(goal, Goal::Boundary(..))));
        for goal in &run.goals {
            if let Goal::Edge(edge) = goal {
                self.targets[*edge as usize] = UncoveredEdge::default();
            }
        }
        self.uncovered_count =
            self.uncovered().filter(|edge| self.reachable[self.graph.edges[*edge as usize].0 as usize]).count();
        let missed = self.statements.iter().filter(|(index, _)| !self.tests.contains_key(&Goal::Statement(*index)));
        let blocks =
            self.uncovered().map(|edge| self.graph.edges[edge as usize].0).chain(missed.map(|(_, block)| *block));
        self.live = self.graph.leading_to(blocks.collect::<Vec<_>>());
        true
    }

    fn note_distances(&mut self, run: &Rc<Run>, is_novel: bool, is_costly: bool) {
        // A run that takes the edge and then fails is nearest of all, and the nearer the further it got.
        let taken = run.goals.iter().filter_map(|goal| if let Goal::Edge(edge) = goal { Some(*edge) } else { None });
        let unfinished = BranchDistance { distance: -(run.goals.len() as f64), path_length: run.path.len() };
        let distances = run.distances.iter().map(|(edge, nearest)| (*edge, *nearest));
        for (edge, nearest) in distances.chain(taken.map(|edge| (edge, unfinished))) {
            if self.covers(edge) || (is_costly && !self.targets[edge as usize].closest.is_empty()) {
                continue;
            }
            let closest = &mut self.targets[edge as usize].closest;
            // Creeping up on the size of a buffer would keep a search of ever longer runs going.
            let step = if run.candidate.answers.len() > FEW_ANSWERS { LEAST_PROGRESS } else { 0.0 };
            let is_nearer = |best: f64| nearest.distance < best - step * best.max(0.0);
            self.progress += u64::from(closest.first().is_none_or(|(best, _)| is_nearer(best.distance)));
            let position = closest.partition_point(|(other, _)| other.distance < nearest.distance);
            // Among equals only a run that did something new and is not much longer goes first, or the search would drift.
            let is_lean = closest.get(position).is_none_or(|(_, other)| run.work <= other.work * 3 / 2 + 500);
            let position = if is_novel && is_lean {
                position
            } else {
                closest.partition_point(|(other, _)| other.distance <= nearest.distance).min(position + 1)
            };
            closest.insert(position, (nearest, run.clone()));
            closest.truncate(MAX_CLOSEST);
        }
        let mut opened = OrderedMap::default();
        for (index, constraint) in run.path.iter().enumerate() {
            if let ConstraintKind::Own { other: Some(edge) } = constraint.kind
                && !self.covers(edge)
            {
                opened.entry(edge).or_insert([index; 2])[1] = index;
            }
        }
        for (edge, [first, last]) in opened {
            let target = &mut self.targets[edge as usize];
            if (is_novel && !is_costly) || target.openings.is_empty() {
                if last != first {
                    target.openings.push((run.clone(), last));
                }
                target.openings.push((run.clone(), first));
                // Of the two oldest the shorter stays, so the shortest of all does.
                while target.openings.len() > MAX_OPENINGS {
                    let costlier = usize::from(target.openings[1].0.work >= target.openings[0].0.work);
                    target.openings.remove(costlier);
                }
                target.opened += 1;
            }
        }
    }
}

fn has_several_preparations(run: &Run) -> bool {
    let scenario = &run.candidate.scenario;
    scenario.setup.len() + scenario.receiver.as_ref().map_or(0, |recipe| recipe.calls.len()) > 1
}

/// Every further round of a loop is news at first, then only a doubling.
fn level(count: u32) -> u32 {
    if count <= 32 { count } else { 27 + count.ilog2() }
}
