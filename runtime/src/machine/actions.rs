//! The action log, which the models keep: what a call does to the outside, in order.

use super::intrinsics::Reply;
use super::{Machine, Raised};
use crate::{Data, Fault, GlobalId, Outcome, TraceLevel, Value};

/// The models' functions that give the log as it was noted, and in words.
const ENTRIES: &str = "sp_wholeLog";
const LINES: &str = "sp_actions";

impl Machine<'_> {
    /// Spares the models the work of the log, for a run whose actions nobody compares.
    pub fn without_action_log(mut self) -> Self {
        self.logs_actions = false;
        self
    }

    /// Gives the log as a test asserts it: a `dyn_string` with a line for each action.
    pub fn actions(&mut self) -> Result<Value, Raised> {
        self.call_model(LINES, Vec::new())
    }

    /// Gives the log as it was noted: a list of entries whose values keep their tags.
    /// Equal entries give equal [`Machine::actions`]. Entries that differ may still do so.
    pub fn action_entries(&mut self) -> Result<Value, Raised> {
        self.call_model(ENTRIES, Vec::new())
    }

    /// Calls a function of the models to look at the state of a run. It is not part of that run,
    /// so the tracker hears nothing of it, and it takes none of the run's steps.
    pub fn call_model(&mut self, name: &str, arguments: Vec<Value>) -> Result<Value, Raised> {
        let Some(function) = self.program.model(name) else {
            return Err(self.raise(Fault::Unsupported(format!("a program without the model {name}"))));
        };
        let (tracker, trace_level) = (self.tracker.take(), self.trace_level);
        let (limits, steps, work) = (self.limits, self.steps, self.context.work);
        self.trace_level = TraceLevel::Tagged;
        self.limits.steps = u64::MAX;
        self.context.size_limit = limits.memory as usize;
        let result = self.call(function, arguments);
        (self.tracker, self.trace_level) = (tracker, trace_level);
        (self.limits, self.steps, self.context.work) = (limits, steps, work);
        self.context.size_limit = limits.size;
        self.next_pause = self.next_pause.min(self.steps());
        result
    }

    /// Gives the value that an input global had when this run first used it, unless it was arranged.
    pub fn first_value(&self, id: GlobalId) -> Option<&Value> {
        self.first_values.iter().find(|(global, _)| *global == id).map(|(_, value)| value)
    }

    pub(super) fn is_logging(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(self.logs_actions.into())
    }

    /// Gives the value with the target of each pointer in its place. A pointer back into it becomes `nullptr`.
    pub(super) fn with_pointers_followed(&mut self, mut value: Value, outer: &mut Vec<u32>) -> Outcome<Value> {
        self.steps += 1;
        let parts: Vec<&mut Value> = match &mut value.data {
            Data::Pointer(_, 0) => Vec::new(),
            Data::Pointer(_, cell) if outer.contains(cell) => return Ok(Value::NULL),
            Data::Pointer(_, cell) => {
                if outer.len() >= self.limits.depth || self.steps() >= self.limits.steps {
                    return Err(Fault::Unsupported("jsonEncode of so many objects".to_owned()));
                }
                self.assume("that JSON has the target of a shared_ptr in its place");
                outer.push(*cell);
                let target = self.dereference(&value)?;
                let followed = self.with_pointers_followed(target, outer);
                outer.pop();
                return followed;
            }
            Data::Object(object) => triomphe::Arc::make_mut(object).fields.iter_mut().collect(),
            Data::List(list) => triomphe::Arc::make_mut(list).items.iter_mut().collect(),
            Data::Mapping(mapping) => triomphe::Arc::make_mut(mapping).entries.values_mut().collect(),
            _ => Vec::new(),
        };
        for part in parts {
            *part = self.with_pointers_followed(std::mem::take(part), outer)?;
        }
        Ok(value)
    }
}
