//! Noting which classes a run executes.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use semipure_runtime::ir::Function;
use semipure_runtime::{FunctionId, Operation, OperationClass, Tag, TraceLevel, Tracker, Value};

use super::Class;

/// How many different lists of operands a trace keeps for one class.
const MAX_SAMPLES: usize = 32;

/// The operands of one operation.
pub(crate) type Sample = Vec<Value>;

/// The classes that each executed statement of the user's code used, with the types seen at run time.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// By function and index, in the order of first execution.
    pub(super) statements: IndexMap<(FunctionId, u32), Vec<Class>, FxBuildHasher>,
    samples: IndexMap<OperationClass, IndexSet<Sample>, FxBuildHasher>,
}

impl Trace {
    /// Each class once for each statement that used it.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.statements.values().flatten()
    }

    /// The same, each with the statement's function; the initialiser of a global has none.
    pub fn uses(&self) -> impl Iterator<Item = (Option<FunctionId>, &Class)> {
        self.statements.iter().flat_map(|((function, _), classes)| {
            classes.iter().map(|class| (if function.is_initializer() { None } else { Some(*function) }, class))
        })
    }

    pub(crate) fn samples(&self) -> impl Iterator<Item = (&OperationClass, &IndexSet<Sample>)> {
        self.samples.iter()
    }
}

/// A tracker that makes a [`Trace`]. Environment models are not the user's code, and leave none.
#[derive(Default)]
pub struct Recorder {
    trace: Trace,
    /// For each active call, the position in the trace of its current statement.
    calls: Vec<Option<usize>>,
    /// What the operation that is reported next relied on.
    pending: Vec<&'static str>,
    keeps_operands: bool,
}

impl Recorder {
    /// One whose trace also has operands to make probes from.
    pub fn keeping_operands() -> Recorder {
        Recorder { keeps_operands: true, ..Recorder::default() }
    }

    pub fn finish(self) -> Trace {
        self.trace
    }

    fn note(&mut self, class: Class) {
        let Some(position) = self.current() else { return };
        let classes = &mut self.trace.statements[position];
        if !classes.contains(&class) {
            classes.push(class);
        }
    }

    fn current(&self) -> Option<usize> {
        *self.calls.last()?
    }
}

impl Tracker for Recorder {
    fn trace_level(&self) -> TraceLevel {
        TraceLevel::UsersCode
    }

    fn enter(&mut self, _: &Function) {
        self.calls.push(None);
    }

    fn leave(&mut self) {
        self.calls.pop();
    }

    fn statement(&mut self, function: &Function, index: u32) {
        if let Some(current) = self.calls.last_mut().filter(|_| !function.is_model) {
            let entry = self.trace.statements.entry((function.id, index));
            *current = Some(entry.index());
            entry.or_default();
        }
    }

    fn operation_assumes(&mut self, what: &'static str) {
        self.pending.push(what);
    }

    fn operation(&mut self, operation: Operation, operands: &[&Value], _: Option<&Value>) -> Tag {
        let assumed = std::mem::take(&mut self.pending);
        if self.current().is_none() || matches!(operation, Operation::Written(..)) {
            return 0;
        }
        let class = OperationClass::new(operation, operands.iter().map(|operand| operand.ty()));
        if self.keeps_operands {
            let samples = self.trace.samples.entry(class.clone()).or_default();
            if samples.len() < MAX_SAMPLES {
                samples.insert(operands.iter().copied().cloned().collect());
            }
        }
        for what in &assumed {
            self.note(Class::Assuming(class.clone(), what));
        }
        if assumed.is_empty() {
            self.note(Class::Operation(class));
        }
        0
    }

    fn assumed(&mut self, what: &'static str) {
        self.note(Class::Assumption(what));
    }
}
