//! A concrete run, without terms. It costs a fraction of a symbolic one, and only tells whether an input deserves that.

use semipure_runtime::ir::{BlockId, Function, Terminator};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Data, Machine, Operation, Tag, TraceLevel, Tracker, Value};

use crate::exec::distance::{Comparison, Comparisons};
use crate::exec::run::hash;
use crate::exec::runner::Runner;
use semipure_runtime::builtins::{Items, Meaning};

const MAX_COMPARED: usize = 12;
const MAX_FEATURES: usize = 4_000;
/// How many calls deep it looks.
const DEPTH: usize = 3;

/// What one run saw.
#[derive(Default)]
pub(crate) struct Feedback {
    /// For each edge, how far the run was from taking it: negative if it did, infinite if it never came there.
    pub(crate) distances: Vec<f64>,
    /// A place, and what was seen there: a way taken with its gap, or the positions that were looked up.
    pub(crate) features: Vec<(u64, u64)>,
    /// The operands of the last comparisons.
    pub(crate) compared: Vec<[Value; 2]>,
    pub(crate) work: u64,
}

struct FeedbackTracker<'s> {
    function: &'s Function,
    feedback: Feedback,
    calls: Vec<WatchedCall>,
    compared: usize,
}

#[derive(Default)]
struct WatchedCall {
    is_watched: bool,
    comparisons: Comparisons,
    /// How far apart two letters are tells nothing about the state.
    compares_numbers: bool,
    /// The positions that the current statement has looked up.
    positions: u64,
}

impl Runner<'_> {
    pub(crate) fn run_concretely(&self, scenario: &Scenario) -> Feedback {
        let feedback = Feedback { distances: vec![f64::INFINITY; self.function.branches.len()], ..Feedback::default() };
        let mut tracker = FeedbackTracker { function: self.function, feedback, calls: Vec::new(), compared: 0 };
        let mut machine = Machine::new(self.program, self.limits).without_action_log().tracked_by(&mut tracker);
        // The way to a fault is as instructive as any.
        let _ = machine.arrange(scenario).and_then(|parts| machine.perform(&parts));
        let work = 60 + machine.steps() / 2;
        drop(machine);
        Feedback { work, ..tracker.feedback }
    }
}

impl FeedbackTracker<'_> {
    fn note_compared(&mut self, left: &Value, right: &Value) {
        let (pair, ring) = ([left.clone(), right.clone()], &mut self.feedback.compared);
        match ring.get_mut(self.compared % MAX_COMPARED) {
            Some(oldest) => *oldest = pair,
            None => ring.push(pair),
        }
        self.compared += 1;
    }
}

impl Tracker for FeedbackTracker<'_> {
    fn trace_level(&self) -> TraceLevel {
        TraceLevel::UsersCode
    }

    fn enter(&mut self, function: &Function) {
        self.calls
            .push(WatchedCall { is_watched: !function.is_model && self.calls.len() < DEPTH, ..WatchedCall::default() });
    }

    fn leave(&mut self) {
        if let Some((left, caller)) = self.calls.pop().zip(self.calls.last_mut()) {
            caller.comparisons.inherit(left.comparisons);
        }
    }

    fn statement(&mut self, _: &Function, _: u32) {
        if let Some(call) = self.calls.last_mut() {
            call.comparisons.begin_statement();
            call.positions = 0;
        }
    }

    fn operation(&mut self, operation: Operation, operands: &[&Value], _: Option<&Value>) -> Tag {
        let Some(call) = self.calls.last_mut().filter(|call| call.is_watched) else { return 0 };
        match (operation, operands) {
            (Operation::Binary(op), [left, right]) if op.is_comparison() => {
                let comparison = Comparison::new(op, left, right);
                call.comparisons.note(comparison);
                call.compares_numbers = !matches!(left.data, Data::String(_) | Data::Char(_));
                if comparison.is_some() {
                    self.note_compared(left, right);
                }
            }
            (Operation::Index, [_, index]) => {
                call.positions = hash((call.positions, index.as_integer(), index.as_bytes()))
            }
            (Operation::Call(builtin), [container, sought])
                if matches!(
                    builtin.meaning,
                    Meaning::Contains(Items::Mapping | Items::Array) | Meaning::FindFromOne
                ) =>
            {
                let last_key = container.as_mapping().and_then(|mapping| mapping.entries.keys().next_back());
                if let Some(member) = last_key.or(container.as_list().and_then(|list| list.items.last())) {
                    self.note_compared(member, sought);
                }
            }
            _ => {}
        }
        0
    }

    fn branch(&mut self, function: &Function, block: BlockId, _: Tag, taken: bool) {
        let Some(call) = self.calls.last().filter(|call| call.is_watched) else { return };
        let Terminator::Branch { covers, .. } = function.blocks[block as usize].end else { return };
        let Feedback { distances, features, .. } = &mut self.feedback;
        if features.len() < MAX_FEATURES {
            let place = hash((function.id, block, taken));
            let gap = match call.comparisons.last {
                Some(comparison) if call.compares_numbers => comparison.rough_gap(),
                _ => 0,
            };
            features.push((place, gap as u64));
            if call.positions != 0 {
                features.push((!place, call.positions));
            }
        }
        if std::ptr::eq(function, self.function) {
            covers[usize::from(taken)].into_iter().for_each(|edge| distances[edge as usize] = -1.0);
            if let Some(other) = covers[usize::from(!taken)] {
                distances[other as usize] = call.comparisons.distance().min(distances[other as usize]);
            }
        }
    }
}
