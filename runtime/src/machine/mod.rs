//! The interpreter.

mod actions;
mod calls;
mod destructors;
mod direct;
mod evaluate;
mod events;
mod exceptions;
mod execute;
mod intrinsics;
mod ints;
mod limits;
mod models;
mod places;
mod pure;
mod reflection;
mod run;
mod scripts;
mod shortcuts;
mod slots;
mod snapshot;
mod threads;

use rustc_hash::FxHashMap;

use self::calls::Frame;
use self::slots::Scope;
pub use self::snapshot::Snapshot;
use crate::ir::{Function, Program};
use crate::{
    ClassId, Context, Data, Fault, FunctionId, GlobalId, Limits, Object, TraceLevel, Tracker, Type, Value, Variable,
};

/// A fault, and where it arose.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    pub fault: Fault,
    /// Each active function of the user's with its current line, innermost first.
    pub trace: Vec<(FunctionId, u32)>,
    /// Whether it arose inside an environment model.
    pub in_model: bool,
}

/// What one assertion of a test script found.
#[derive(Clone, Debug, PartialEq)]
pub struct Assertion {
    pub case: String,
    pub passed: bool,
    pub message: String,
    /// The user's function and line that made the assertion.
    pub at: Option<(FunctionId, u32)>,
}

pub struct Machine<'a> {
    program: &'a dyn Program,
    tracker: Option<&'a mut dyn Tracker>,
    trace_level: TraceLevel,
    /// Whether the tracker is spared the untagged decisions of the models.
    quiet_models: bool,
    limits: Limits,
    context: Context,
    steps: u64,
    /// The step at which to look at the limit and at other threads.
    next_pause: u64,
    /// When to count the memory in use, in bytes that the run may have taken.
    next_memory_count: u64,
    /// The slots and calls of the running thread.
    stack: Vec<Value>,
    frames: Vec<Frame<'a>>,
    /// Globals and the targets of pointers. Cell 0 is never used.
    heap: Vec<Value>,
    globals: FxHashMap<GlobalId, u32>,
    /// The cells of the mappings in which the models keep their state.
    worlds: Vec<(GlobalId, u32)>,
    /// The cells of the objects that `new` made and whose destructors are still to run.
    owned: Vec<u32>,
    caught: Vec<Raised>,
    scheduler: threads::Scheduler<'a>,
    connections: Vec<events::Connection>,
    nested_runs: usize,
    /// What was called a moment ago, which spares asking the program again.
    recent_functions: [Option<&'a Function>; 16],
    recent_methods: [Option<(ClassId, &'a str, &'a Function)>; 8],
    closed_world: bool,
    logs_actions: bool,
    /// What the input globals that nothing arranged started as.
    first_values: Vec<(GlobalId, Value)>,
    log: Option<Log<'a>>,
    assertions: Vec<Assertion>,
    /// The calls that led to each failed assertion, by its position.
    assertion_stacks: FxHashMap<usize, Vec<(FunctionId, u32)>>,
}

type Log<'a> = Box<dyn FnMut(&[u8]) + 'a>;

impl<'a> Machine<'a> {
    pub fn new(program: &'a dyn Program, limits: Limits) -> Machine<'a> {
        Machine {
            program,
            tracker: None,
            trace_level: TraceLevel::Tagged,
            quiet_models: false,
            limits,
            context: Context { size_limit: limits.size, ..Context::default() },
            steps: 0,
            next_pause: 0,
            next_memory_count: limits.memory,
            stack: Vec::with_capacity(128),
            frames: Vec::with_capacity(16),
            heap: vec![Value::EMPTY],
            globals: FxHashMap::default(),
            worlds: Vec::new(),
            owned: Vec::new(),
            caught: Vec::new(),
            scheduler: threads::Scheduler::default(),
            connections: Vec::new(),
            nested_runs: 0,
            recent_functions: Default::default(),
            recent_methods: Default::default(),
            closed_world: false,
            logs_actions: true,
            first_values: Vec::new(),
            log: None,
            assertions: Vec::new(),
            assertion_stacks: FxHashMap::default(),
        }
    }

    /// As if this many XML documents had been opened and closed before.
    pub fn after_documents(mut self, count: usize) -> Machine<'a> {
        self.context.documents.resize_with(count, || None);
        self
    }

    /// Whether the tracker hears of every operation of the running function.
    #[inline(always)]
    fn tracks_everything(&self) -> bool {
        self.trace_level != TraceLevel::Tagged
            && self.frames.last().is_none_or(|frame| self.trace_level.covers(frame.scope.function))
    }

    pub fn tracked_by(mut self, tracker: &'a mut dyn Tracker) -> Machine<'a> {
        self.trace_level = tracker.trace_level();
        self.quiet_models = self.trace_level != TraceLevel::Everything && !tracker.sees_decisions_of_models();
        self.tracker = Some(tracker);
        self
    }

    /// Makes the models start empty instead of asking, and sends what `DebugN` and its kin write to `log`.
    pub fn in_closed_world(mut self, log: impl FnMut(&[u8]) + 'a) -> Machine<'a> {
        self.closed_world = true;
        self.logs_actions = false;
        self.log = Some(Box::new(log));
        self.context.log = Some(Vec::new());
        self
    }

    /// Walks mappings in the opposite order, which CTRL allows just as well.
    pub fn with_mappings_reversed(mut self) -> Machine<'a> {
        self.context.reverses_mappings = true;
        self
    }

    pub fn program(&self) -> &'a dyn Program {
        self.program
    }

    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps + self.context.work
    }

    /// Passes on what has been logged.
    fn flush_log(&mut self) {
        if let (Some(log), Some(pending)) = (&mut self.log, &mut self.context.log) {
            log(pending);
            pending.clear();
        }
    }

    /// Gives what [`Machine::assertions`] gives.
    #[deprecated(note = "renamed to `assertions`")]
    pub fn verdicts(&self) -> &[Assertion] {
        self.assertions()
    }

    /// Lists the assertions that the script has made so far.
    pub fn assertions(&self) -> &[Assertion] {
        &self.assertions
    }

    /// Gives the calls that led to the assertion at this position, innermost first, if it failed.
    pub fn assertion_stack(&self, position: usize) -> &[(FunctionId, u32)] {
        self.assertion_stacks.get(&position).map_or(&[], Vec::as_slice)
    }

    /// Calls a function and runs it to its end. A reference parameter takes a [`Machine::variable`].
    pub fn call(&mut self, function: FunctionId, arguments: Vec<Value>) -> Result<Value, Raised> {
        let function = self.program.function(function);
        self.enter_with(function, arguments).map_err(|fault| self.raise(fault))?;
        self.run_main_thread()
    }

    /// A pointer to a newly constructed object.
    pub fn construct(&mut self, class: ClassId, mut arguments: Vec<Value>) -> Result<Value, Raised> {
        let object = self.blank(class);
        let pointer = self.allocate(object.ty(), object);
        arguments.insert(0, pointer.clone());
        self.call(self.program.class(class).constructor, arguments)?;
        Ok(pointer)
    }

    /// A reference to a new variable.
    pub fn variable(&mut self, value: Value, declared: Type) -> Value {
        self.heap.push(value);
        heap_reference(self.heap.len() as u32 - 1, declared)
    }

    /// A reference to a global, which is initialised if this is its first use.
    pub fn global(&mut self, id: GlobalId) -> Result<Value, Raised> {
        let cell = self.global_cell(id).map_err(|fault| self.raise(fault))?;
        Ok(heap_reference(cell, self.program.global(id).ty))
    }

    /// Gives a global a value, without running its initialiser.
    pub fn set_global(&mut self, id: GlobalId, value: Value) {
        match self.globals.get(&id) {
            Some(cell) => self.heap[*cell as usize] = value,
            None => {
                self.globals.insert(id, self.heap.len() as u32);
                self.heap.push(value);
            }
        }
    }

    /// The globals that have been used or set, with their current values.
    pub fn used_globals(&self) -> Vec<(GlobalId, &Value)> {
        let mut used: Vec<_> = self.globals.iter().map(|(id, cell)| (*id, &self.heap[*cell as usize])).collect();
        used.sort_by_key(|(id, _)| *id);
        used
    }

    /// What a reference refers to; any other value as it is.
    pub fn value_of(&mut self, value: &Value) -> Value {
        self.by_value(value.clone()).unwrap_or_default()
    }

    /// What a pointer points at, or `None` for `nullptr` and for values that are no pointers.
    pub fn target_of(&mut self, pointer: &Value) -> Option<Value> {
        matches!(pointer.data, Data::Pointer(..)).then(|| self.dereference(pointer).ok()).flatten()
    }

    fn allocate(&mut self, ty: Type, value: Value) -> Value {
        self.heap.push(value);
        Data::Pointer(ty.interned(), self.heap.len() as u32 - 1).into()
    }

    fn blank(&self, class: ClassId) -> Value {
        let layout = self.program.class(class).layout.clone();
        let fields = layout.fields.iter().map(|(_, ty)| Value::default_of(*ty)).collect();
        Object { layout, fields }.into()
    }

    /// Changes the variable behind a reference or pointer.
    pub(crate) fn modify(&mut self, variable: &Value, change: impl FnOnce(&mut Value)) -> Result<(), Raised> {
        let mut change = Some(change);
        let changed = self.receiver(variable.clone()).and_then(|variable| match variable.location() {
            Some(location) => self.change(&location, &mut |_, target, _| {
                change.take().into_iter().for_each(|change| change(target));
                Ok(())
            }),
            None => Ok(()),
        });
        changed.map_err(|fault| self.raise(fault))
    }

    pub(crate) fn converted(&mut self, value: Value, ty: Type) -> Result<Value, Raised> {
        self.convert(value, ty).map_err(|fault| self.raise(fault))
    }

    pub(crate) fn raise(&self, fault: Fault) -> Raised {
        Raised {
            fault,
            trace: self.trace(),
            in_model: self.frames.last().is_some_and(|frame| frame.scope.function.is_model),
        }
    }

    fn trace(&self) -> Vec<(FunctionId, u32)> {
        let line = |frame: &Frame| frame.scope.function.line_of(frame.current().and_then(|op| op.statement));
        self.user_frames().map(|frame| (frame.scope.function.id, line(frame))).collect()
    }
}

fn heap_reference(cell: u32, declared: Type) -> Value {
    Data::Variable(Variable::new(Variable::HEAP, cell, declared)).into()
}
