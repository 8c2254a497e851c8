//! The comparisons that a run makes, and whether a test would notice if one of them came out the other way.

use rustc_hash::FxHashMap;
use semipure_runtime::ir::{BlockId, Function, Operand, Terminator};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Data, FunctionId, Limits, Machine, Operation, Tag, TraceLevel, Tracker, Value};

use super::outputs::Outputs;
use super::run::hash;
use super::runner::Runner;

/// Comparisons count down to this many calls of the user's code below the explored function.
const MAX_DEPTH: usize = 2;
/// Of the rounds of a loop, these first ones are noted, and the last.
const MAX_PER_SITE: usize = 4;

/// One comparison of one run: its function, its statement, and how many that statement had made before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Occurrence(FunctionId, u32, u32);

impl Occurrence {
    /// Gives its function and its statement.
    pub(crate) fn place(self) -> (FunctionId, u32) {
        (self.0, self.1)
    }
}

/// A comparison that depended on the inputs.
#[derive(Clone, Copy)]
pub(crate) struct NotedComparison {
    /// Its place in the code, with the statements that led there.
    pub(crate) site: u64,
    pub(crate) occurrence: Occurrence,
    pub(crate) term: Tag,
    /// How many constraints came before it.
    pub(crate) path_length: usize,
    pub(crate) is_in_callee: bool,
    /// Whether it is part of the condition of a statement, and not of a value that is returned, stored or passed on.
    pub(crate) decides: bool,
}

#[derive(Clone)]
struct Frame {
    function: FunctionId,
    is_model: bool,
    /// How many of the calls above it are of the user's code.
    depth: usize,
    /// The statements of all the callers.
    callers: u64,
    statement: u32,
    /// The last branch in the statement, and the comparisons since. They tell its comparisons apart.
    position: (Option<BlockId>, u32),
    /// The indices of the notes that the statement has made.
    notes: Vec<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct ComparisonLog {
    frames: Vec<Frame>,
    counts: FxHashMap<(FunctionId, u32), u32>,
    notes: Vec<NotedComparison>,
    /// For each site, how many notes it has, and the index of the last.
    sites: FxHashMap<u64, (usize, usize)>,
}

impl ComparisonLog {
    pub(super) fn enter(&mut self, function: &Function) {
        let (depth, callers) = match self.frames.last() {
            Some(caller) => (
                caller.depth + usize::from(!caller.is_model),
                hash((caller.callers, caller.function, caller.statement)),
            ),
            None => (0, 0),
        };
        let (is_model, notes) = (function.is_model, Vec::new());
        self.frames.push(Frame {
            function: function.id,
            is_model,
            depth,
            callers,
            statement: 0,
            position: (None, 0),
            notes,
        });
    }

    pub(super) fn leave(&mut self) {
        self.frames.pop();
    }

    pub(super) fn statement(&mut self, index: u32) {
        if let Some(frame) = self.frames.last_mut() {
            (frame.statement, frame.position) = (index, (None, 0));
            frame.notes.clear();
        }
    }

    pub(super) fn branch(&mut self, function: &Function, block: BlockId) {
        let Some(frame) = self.frames.last_mut() else { return };
        frame.position = (Some(block), 0);
        // `&&` and `||` branch on a temporary that they keep, as it may be the value of the whole.
        let is_logical = match function.blocks[block as usize].end {
            Terminator::Branch { condition: Operand::Slot(slot), .. } => function.slots[slot as usize].0.is_empty(),
            _ => false,
        };
        if !is_logical {
            frame.notes.iter().for_each(|index| self.notes[*index].decides = true);
        }
    }

    /// Counts a comparison in the user's code. It is noted unless its `term` is 0.
    pub(super) fn compare(&mut self, term: Tag, path_length: usize) -> Option<Occurrence> {
        let frame = self.frames.last_mut().filter(|frame| !frame.is_model)?;
        let count = self.counts.entry((frame.function, frame.statement)).or_default();
        let occurrence = Occurrence(frame.function, frame.statement, *count);
        *count += 1;
        frame.position.1 += 1;
        if term != 0 && frame.depth <= MAX_DEPTH {
            let site = hash((frame.callers, frame.function, frame.statement, frame.position));
            let note =
                NotedComparison { site, occurrence, term, path_length, is_in_callee: frame.depth > 0, decides: false };
            let (notes, last) = self.sites.entry(site).or_default();
            if *notes > MAX_PER_SITE {
                self.notes[*last] = note;
            } else {
                (*notes, *last) = (*notes + 1, self.notes.len());
                self.notes.push(note);
            }
            frame.notes.push(*last);
        }
        Some(occurrence)
    }

    /// The conditions of a callee are left to its own tests.
    pub(super) fn finish(mut self) -> Vec<NotedComparison> {
        self.notes.retain(|note| !(note.is_in_callee && note.decides));
        self.notes
    }
}

/// Makes one comparison come out the other way.
struct Inverter {
    log: ComparisonLog,
    occurrence: Occurrence,
}

impl Tracker for Inverter {
    fn trace_level(&self) -> TraceLevel {
        TraceLevel::UsersCode
    }

    fn enter(&mut self, function: &Function) {
        self.log.enter(function);
    }

    fn leave(&mut self) {
        self.log.leave();
    }

    fn statement(&mut self, _: &Function, index: u32) {
        self.log.statement(index);
    }

    fn alter(&mut self, operation: Operation, _: &[&Value], result: &mut Value) {
        if let (Operation::Binary(op), Data::Bool(holds)) = (operation, &mut result.data)
            && op.is_comparison()
            && self.log.compare(0, 0) == Some(self.occurrence)
        {
            *holds = !*holds;
        }
    }
}

impl Runner<'_> {
    /// Whether a test of the scenario, which takes so many `steps`, fails if that comparison is inverted.
    pub(crate) fn notices(&self, scenario: &Scenario, expected: &Outputs, steps: u64, occurrence: Occurrence) -> bool {
        let mut inverter = Inverter { log: ComparisonLog::default(), occurrence };
        let limits = Limits { steps: 2 * steps + 20_000, ..self.limits };
        expected.tell_from(Machine::new(self.program, limits).tracked_by(&mut inverter), self.function, scenario)
    }
}
