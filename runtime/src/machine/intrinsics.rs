//! Built-ins that need the machine itself: its calls, threads, pointers or exceptions.

use super::calls::Flow;
use super::threads::Wait;
use super::{Machine, Verdict};
use crate::builtins::Family::{self, Clock, System};
use crate::{Data, ErrClass, ErrorKind, Fault, Outcome, Type, Value, format};

/// Takes the arguments, which may be references, and the stack position of the result.
type Code = fn(&mut Machine<'_>, Vec<Value>, Option<usize>) -> Outcome<Reply>;

#[derive(Clone, Copy, Debug)]
pub struct Intrinsic(Code);

pub(super) enum Reply {
    Value(Value),
    /// The result, and what the thread has to wait for before it sees it.
    After(Wait, Value),
    Flow(Flow),
}

impl<T: Into<Value>> From<T> for Reply {
    fn from(value: T) -> Reply {
        Reply::Value(value.into())
    }
}

macro_rules! rows {
    ($($signature:literal, $family:expr => $method:ident;)*) => {
        /// Each row has the family whose model replaces it in a generated test, if any.
        pub(crate) const ROWS: &[(&str, Option<Family>, Intrinsic)] = &[$(
            ($signature, $family, Intrinsic(|machine, arguments, result| machine.$method(arguments, result)))
        ),*];
    };
}

rows! {
    "void throw(anytype error)", None => throw;
    "dyn_errClass getLastException()", None => last_exception;
    "int va_start(va_list &list)", None => va_start;
    "anytype va_arg(va_list &list)", None => va_arg;
    "int va_end(va_list &list)", None => va_end;
    "int assignPtr(anytype &target, anytype source)", None => assign_pointer;
    "bool equalPtr(anytype first, anytype second)", None => equal_pointers;
    "mapping enumValues(string name)", None => enum_values;
    "dyn_string enumKeys(string name)", None => enum_keys;
    "int exit(int status = 0)", Some(System) => exit;
    "dyn_string getStackTrace(int thread?)", Some(System) => stack_trace;
    "anytype callFunction(anytype function, anytype &argument?, ...)", Some(System) => call_function;
    "bool isFunctionDefined(string name)", Some(System) => is_function_defined;
    "int evalScript(anytype &result, string script, dyn_string dollars?, anytype argument?, ...)", Some(System) => eval_script;
    "int execScript(string script, dyn_string dollars?, anytype argument?, ...)", Some(System) => exec_script;
    "bool checkScript(string script)", Some(System) => check_script;
    "int addGlobal(string name, int type)", Some(System) => add_global;
    "bool globalExists(string name)", Some(System) => global_exists;
    "int removeGlobal(string name)", Some(System) => remove_global;
    "int startThread(anytype function, anytype argument?, ...)", Some(System) => start_thread;
    "int stopThread(int thread)", Some(System) => stop_thread;
    "int waitThread(int thread)", Some(System) => wait_thread;
    "int getThreadId()", Some(System) => thread_id;
    "int semAcquire(string name, int count = 1, time timeout?)", Some(System) => acquire_semaphore;
    "int semRelease(string name, int count = 1)", Some(System) => release_semaphore;
    "int semAvailable(string name)", Some(System) => semaphore_count;
    "void delay(anytype seconds, anytype milliseconds?)", Some(Clock) => delay;
    "time getCurrentTime()", Some(Clock) => now;
    "int classConnect(anytype &callback, anytype &source, anytype &event, anytype &more?)", Some(System) => class_connect;
    "int classConnectUserData(anytype &callback, anytype &data, anytype &source, anytype &event, anytype &more?)", Some(System) => class_connect;
    "int classDisconnect(anytype &callback, anytype &source, anytype &event, anytype &more?)", Some(System) => class_disconnect;
    "int classDisconnectUserData(anytype &callback, anytype &data, anytype &source, anytype &event, anytype &more?)", Some(System) => class_disconnect;
    "int triggerClassEvent(anytype event, anytype argument?, ...)", None => trigger_event;
    "int triggerClassEventWait(anytype event, anytype argument?, ...)", None => trigger_event_and_wait;
    // The primitives of the models and of translated code. Users' code cannot name them.
    "mixed machine.ask(mapping &world, string key, mixed fallback)", None => ask;
    "dyn_mixed machine.pack(anytype argument?, ...)", None => pack;
    "bool machine.closed()", None => is_closed;
    "time machine.now()", None => now;
    "void machine.pause(int seconds, int milliseconds)", None => delay;
    "void machine.callback(mixed callback, dyn_mixed arguments)", None => callback;
    "dyn_string machine.methods(anytype object)", None => method_names;
    "void machine.verdict(string case, bool passed, string message)", None => verdict;
    "void machine.lock(string name)", None => lock;
    "void machine.unlock(string name)", None => unlock;
    "string machine.dollar(string name)", None => dollar_value;
    "bool machine.hasDollar(string name)", None => has_dollar;
}

impl Machine<'_> {
    pub(super) fn run_intrinsic(
        &mut self,
        code: Intrinsic,
        arguments: Vec<Value>,
        result: Option<usize>,
    ) -> Outcome<Flow> {
        self.steps += 2;
        let (value, flow) = match code.0(self, arguments, result)? {
            Reply::Flow(flow) => return Ok(flow),
            Reply::Value(value) => (value, Flow::Continue),
            Reply::After(wait, value) => {
                self.scheduler.running_mut().wait = wait;
                (value, Flow::Wait)
            }
        };
        if let Some(position) = result {
            self.stack[position] = value;
        }
        Ok(flow)
    }

    /// The argument at `position` as a value of type `ty`; the type's default if it was left out.
    pub(super) fn argument(&mut self, arguments: &[Value], position: usize, ty: Type) -> Outcome<Value> {
        let Some(argument) = arguments.get(position) else { return Ok(Value::default_of(ty)) };
        let value = self.by_value(argument.clone())?;
        self.convert(value, ty)
    }

    pub(super) fn text_argument(&mut self, arguments: &[Value], position: usize) -> Outcome<String> {
        Ok(format::plain(&self.argument(arguments, position, Type::String)?).to_string())
    }

    pub(super) fn integer_argument(&mut self, arguments: &[Value], position: usize) -> Outcome<i64> {
        Ok(self.argument(arguments, position, Type::Long)?.as_integer().unwrap_or_default() as i64)
    }

    pub(super) fn assign_argument(&mut self, argument: &Value, value: Value) -> Outcome<()> {
        argument.location().map_or(Ok(()), |location| self.assign(&location, value))
    }

    fn throw(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Err(Fault::Thrown(self.argument(&arguments, 0, Type::DYN_ERROR)?))
    }

    fn last_exception(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let token = self.scheduler.running_mut().last_exception;
        Ok(Reply::Value(match token.map(|token| &self.caught[token].fault) {
            Some(Fault::Thrown(errors)) => errors.clone(),
            Some(fault) => {
                let error = ErrClass { notes: vec![fault.to_string().into()], ..ErrClass::default() };
                self.assume("the code and text of an exception that the interpreter raises");
                Value::list(Type::DYN_ERROR, vec![error.into()])
            }
            None => Value::default_of(Type::DYN_ERROR),
        }))
    }

    fn exit(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Err(Fault::Exit(self.integer_argument(&arguments, 0)? as i32))
    }

    fn va_start(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        self.assign_argument(&arguments[0], 0.into())?;
        Ok((self.variadic_arguments().len() as i32).into())
    }

    fn va_arg(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let position = self.integer_argument(&arguments, 0)?;
        let exhausted = || ErrorKind::WrongArguments.fault("va_arg has no argument left");
        let next = self.variadic_arguments().get(position as usize).ok_or_else(exhausted)?.clone();
        self.assign_argument(&arguments[0], (position + 1).into())?;
        self.by_value(next).map(Reply::Value)
    }

    fn va_end(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(0.into())
    }

    /// Those of the nearest variadic call, as a `va_list` can be handed on to a helper.
    fn variadic_arguments(&self) -> &[Value] {
        let frame = self.frames.iter().rev().find(|frame| frame.scope.function.variadic);
        frame.and_then(|frame| frame.extras.as_ref()).map_or(&[], |extras| &extras.arguments)
    }

    fn assign_pointer(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let source = self.argument(&arguments, 1, Type::Any)?;
        let (Some(target), Data::Pointer(..)) = (&arguments[0].location(), &source.data) else {
            return Ok((-1).into());
        };
        self.grow(target)?;
        let ty = self.read(target)?.ty();
        let source = if matches!(ty, Type::Pointer(Type::Class(_))) { self.convert(source, ty)? } else { source };
        self.replace(target, source)?;
        Ok(0.into())
    }

    fn equal_pointers(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let (first, second) = (self.argument(&arguments, 0, Type::Any)?, self.argument(&arguments, 1, Type::Any)?);
        Ok(matches!((first.data, second.data), (Data::Pointer(_, a), Data::Pointer(_, b)) if a == b).into())
    }

    fn ask(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let (key, fallback) = (self.argument(&arguments, 1, Type::String)?, self.argument(&arguments, 2, Type::Any)?);
        let Some(world) = &arguments[0].location() else { return Ok(Reply::Value(fallback)) };
        if let Some(known) = self.existing(world).and_then(Value::as_mapping).and_then(|facts| facts.entries.get(&key))
        {
            return Ok(Reply::Value(known.clone()));
        }
        let global = self.worlds.iter().find(|(_, cell)| world.variable.cell() == Some(*cell)).map(|(id, _)| *id);
        let answer =
            self.tracker.as_mut().zip(global).and_then(|(tracker, global)| tracker.ask(global, &key, &fallback));
        let Some(answer) = answer else { return Ok(Reply::Value(fallback)) };
        if answer == fallback {
            return Ok(Reply::Value(answer));
        }
        self.change(world, &mut |_, facts, _| {
            facts.as_mapping_mut().map(|facts| facts.entries.insert(key.clone().tagged(0), answer.clone()));
            Ok(())
        })?;
        Ok(Reply::Value(answer))
    }

    fn pack(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(Value::list(Type::DYN_MIXED, arguments).into())
    }

    fn is_closed(&mut self, _: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        Ok(self.closed_world.into())
    }

    fn verdict(&mut self, arguments: Vec<Value>, _: Option<usize>) -> Outcome<Reply> {
        let verdict = Verdict {
            case: self.text_argument(&arguments, 0)?,
            passed: self.integer_argument(&arguments, 1)? != 0,
            message: self.text_argument(&arguments, 2)?,
            at: self.trace().first().copied(),
        };
        self.verdicts.push(verdict);
        Ok(Value::EMPTY.into())
    }
}
