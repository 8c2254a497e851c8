//! What an observer of a run is told. Concrete runs, symbolic runs and coverage differ only in their tracker.

use crate::ir::{BlockId, Function};
use crate::{ErrorKind, GlobalId, Location, Operation, Tag, Value};

pub struct Argument {
    pub value: Value,
    /// Where the object is, if it is or points at one.
    pub object: Option<Location>,
}

/// This says which operations a tracker hears of. The others run faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceLevel {
    /// It hears of comparisons, and of operations with a tagged operand.
    Tagged,
    /// It also hears of all operations outside the models.
    UsersCode,
    /// It hears of every operation.
    Everything,
}

impl TraceLevel {
    #[inline(always)]
    pub(crate) fn covers(self, function: &Function) -> bool {
        self == TraceLevel::Everything || (self == TraceLevel::UsersCode && !function.is_model)
    }
}

/// Every method has a default that ignores the event.
#[allow(unused_variables)]
pub trait Tracker {
    /// Says which operations this tracker hears of.
    fn trace_level(&self) -> TraceLevel {
        #[allow(deprecated)]
        self.sight()
    }

    /// A tracker that does not define [`Tracker::trace_level`] is asked this.
    #[deprecated(note = "renamed to `trace_level`")]
    fn sight(&self) -> TraceLevel {
        TraceLevel::Tagged
    }

    /// Whether to be told of the models' comparisons and branches that no tagged value takes part in.
    fn sees_decisions_of_models(&self) -> bool {
        true
    }

    /// This is asked every few thousand steps. If it says so, the run ends as it does at its limit on steps.
    fn is_out_of_time(&mut self) -> bool {
        false
    }

    /// This is asked before a call that is nested deeply. If it says so, the run ends as it does at its limit on depth.
    fn is_too_deep(&mut self, function: &Function) -> bool {
        false
    }

    /// A call begins.
    fn enter(&mut self, function: &Function) {}

    /// Whether to be told the arguments of the function's calls.
    fn sees_arguments(&self, function: &Function) -> bool {
        false
    }

    /// What the call that has just begun was given, `this` first.
    fn arguments(&mut self, function: &Function, arguments: &[Argument]) {}

    /// A function of the models is about to return. A tracker that hears only of tagged values is not told.
    fn model_returns(&mut self, model: &Function, result: &Value) {}

    /// The current call catches a fault that the interpreter raised.
    fn caught(&mut self, kind: ErrorKind) {}

    /// The current call ends, by a return or an exception.
    fn leave(&mut self) {}

    /// The statement with this index begins.
    fn statement(&mut self, function: &Function, index: u32) {}

    /// The branch that ends `block` was decided.
    fn branch(&mut self, function: &Function, block: BlockId, condition: Tag, taken: bool) {}

    /// A model has branched on a tagged `bool` in a shortcut, which has statements and no blocks.
    fn model_decides(&mut self, condition: Tag, taken: bool) {}

    /// An operation gave `result`, or failed if that is `None`. Returns the tag of the result.
    fn operation(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        0
    }

    /// May change the result of an operation before it is reported, to play an interpreter that behaves otherwise.
    /// Only a tracker that sees every operation is asked.
    fn alter(&mut self, operation: Operation, operands: &[&Value], result: &mut Value) {}

    /// The current statement relied on something that the manual leaves open.
    fn assumed(&mut self, what: &'static str) {}

    /// The operation that is reported next did so. Only a tracker that sees every operation is told this.
    fn operation_assumes(&mut self, what: &'static str) {
        self.assumed(what);
    }

    /// The value of an input global at its first use, or `None` to run its initialiser.
    fn global(&mut self, id: GlobalId) -> Option<Value> {
        None
    }

    /// An input global got `value` from its initialiser. The tracker may tag or replace it.
    fn global_initialised(&mut self, id: GlobalId, value: &mut Value) {}

    /// A model asks for a fact that the test has not arranged in the mapping `world`.
    /// An answer other than the fallback is stored there. The fallback is not, so that question may come again.
    /// Without an answer the model gets its fallback.
    fn ask(&mut self, world: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        None
    }
}
