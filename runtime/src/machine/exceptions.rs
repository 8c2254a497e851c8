//! Exceptions and errors as a script sees them.

use super::Machine;
use super::intrinsics::Reply;
use crate::{ErrClass, Fault, FunctionId, Outcome, Type, Value};

/// Stands for the code of a fault that no public log shows.
const INVALID_ARGUMENT: i32 = 76;

impl Machine<'_> {
    pub(super) fn throw(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Err(Fault::Thrown(self.argument(&arguments, 0, Type::DYN_ERROR)?))
    }

    pub(super) fn last_exception(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let Some(token) = self.scheduler.running_mut().last_exception else {
            return Ok(Value::default_of(Type::DYN_ERROR).into());
        };
        let fault = &self.caught[token].fault;
        let errors = errors_of(fault);
        if !matches!(fault, Fault::Thrown(_)) && fault.code().is_none() {
            self.assume("the code of an exception that the interpreter raises");
        }
        Ok(errors.into())
    }

    /// What the last pure built-in that can fail, or the last script given as text, has left. It is given out once.
    pub(super) fn last_error(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(Value::list(Type::DYN_ERROR, std::mem::take(&mut self.context.last_errors)).into())
    }

    pub(super) fn stack_trace(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(self.trace_lines(&self.trace()).into())
    }

    /// An error that was never thrown has no trace.
    pub(super) fn error_stack_trace(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let errors = self.argument(&arguments, 0, Type::DYN_ERROR)?;
        let last = |errors: &Value| errors.as_list().and_then(|list| list.items.last().cloned());
        let raised = self.caught.iter().rev().find(|raised| last(&errors_of(&raised.fault)) == last(&errors));
        let trace = raised.map(|raised| raised.trace.clone()).unwrap_or_default();
        Ok(self.trace_lines(&trace).into())
    }

    fn trace_lines(&mut self, trace: &[(FunctionId, u32)]) -> Value {
        self.assume("the text of a stack trace");
        let program = self.program;
        let line = |(id, line): &(FunctionId, u32)| {
            format!("{}() at {}:{line}", program.function(*id).name, program.path(id.module))
        };
        Value::dyn_string(trace.iter().map(line))
    }
}

fn errors_of(fault: &Fault) -> Value {
    if let Fault::Thrown(errors) = fault {
        return errors.clone();
    }
    let error = ErrClass::of_interpreter(fault.code().unwrap_or(INVALID_ARGUMENT), &fault.to_string());
    Value::list(Type::DYN_ERROR, vec![error.into()])
}
