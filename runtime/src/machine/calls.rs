//! Calls: choosing the callee, binding its arguments, and the frames.
//!
//! The arguments of a call are the top of the stack, from `base` on. They may be references.
//! Where an instruction's call fails they stay there, until the exception is unwound.

use std::ops::Range;

use bstr::BString;
use rustc_hash::FxHashMap;

use super::{Machine, Scope};
use crate::builtins::{self, Behaviour, Builtin};
use crate::ir::code::Op;
use crate::ir::{Argument, Callee, Function, Parameter, Slot};
use crate::{Data, ErrorKind, Fault, Float, FunctionId, Limit, Outcome, Type, Value};

/// From so many calls on, a tracker is asked whether to go deeper.
const DEEP: usize = 8;

/// What the machine does after a call instruction.
pub(super) enum Flow {
    Continue,
    /// A frame was pushed.
    Entered,
    /// The thread cannot go on for now.
    Wait,
}

pub(super) struct Frame<'a> {
    pub scope: Scope<'a>,
    pub ops: &'a [Op],
    /// The op to go on with. In the innermost frame, it is only brought up to date before what may fail or call.
    pub next: usize,
    /// How many arguments the caller passed, `this` not counted.
    pub given: usize,
    /// The stack position that receives the result, if an instruction made the call.
    pub result: Option<usize>,
    pub extras: Option<Box<Extras>>,
}

/// What few calls have.
#[derive(Default)]
pub(super) struct Extras {
    /// The arguments past the last parameter.
    pub arguments: Vec<Value>,
    /// The `$` parameters of a script run by `evalScript`.
    pub dollars: Option<FxHashMap<BString, Value>>,
}

impl Frame<'_> {
    /// The op that is being performed, unless the call has only just begun.
    pub(super) fn current(&self) -> Option<&Op> {
        self.ops.get(self.next.checked_sub(1)?)
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("an instruction runs inside a call")
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("an instruction runs inside a call")
    }

    #[inline(always)]
    pub(super) fn call_function_directly(
        &mut self,
        scope: Scope,
        to: Slot,
        id: FunctionId,
        arguments: &[Argument],
    ) -> Outcome<()> {
        let (function, base) = (self.function(id), self.stack.len());
        self.push_arguments(scope, arguments)?;
        self.enter(function, base, Some(scope.position(to)))?;
        if let Some(helper) = function.code().helper {
            self.take_model_shortcut(helper);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call_instruction(
        &mut self,
        scope: Scope,
        to: Slot,
        callee: &Callee,
        arguments: &[Argument],
    ) -> Outcome<Flow> {
        self.check_memory()?;
        let base = self.stack.len();
        self.push_arguments(scope, arguments)?;
        self.begin(callee, base, Some(scope.position(to)))
    }

    /// Starts a call whose result goes to the stack position `result`.
    pub(super) fn invoke(&mut self, callee: &Callee, arguments: Vec<Value>, result: Option<usize>) -> Outcome<Flow> {
        let base = self.stack.len();
        self.stack.extend(arguments);
        self.begin(callee, base, result).inspect_err(|_| self.stack.truncate(base))
    }

    pub(super) fn enter_with(&mut self, function: &'a Function, arguments: Vec<Value>) -> Outcome<()> {
        let base = self.stack.len();
        self.stack.extend(arguments);
        self.begin_function(function, base, None).map(drop).inspect_err(|_| self.stack.truncate(base))
    }

    #[inline(always)]
    fn function(&mut self, id: FunctionId) -> &'a Function {
        let count = self.recent_functions.len();
        match &mut self.recent_functions[id.index as usize % count] {
            Some(recent) if recent.id == id => recent,
            other => other.insert(self.program.function(id)),
        }
    }

    #[inline(always)]
    fn push_arguments(&mut self, scope: Scope, arguments: &[Argument]) -> Outcome<()> {
        let base = self.stack.len();
        self.extend_stack(base + arguments.len());
        for (position, argument) in (base..).zip(arguments) {
            match argument {
                Argument::Value(operand) => self.transfer(scope, *operand, position),
                Argument::Place(place) => self.refer(scope, place, position)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn begin(&mut self, callee: &Callee, base: usize, result: Option<usize>) -> Outcome<Flow> {
        match callee {
            Callee::Function(id) => self.begin_function(self.program.function(*id), base, result),
            Callee::Builtin(builtin) => self.begin_builtin(builtin, base, result),
            Callee::Method(name) => self.begin_method(name, base, result),
        }
    }

    #[inline(never)]
    fn begin_function(&mut self, function: &'a Function, base: usize, result: Option<usize>) -> Outcome<Flow> {
        self.enter(function, base, result).map(|()| Flow::Entered)
    }

    #[inline(never)]
    fn begin_method(&mut self, name: &str, base: usize, result: Option<usize>) -> Outcome<Flow> {
        if self.stack.len() == base {
            return Err(wrong_count(name, 0));
        }
        self.bind_receiver(base)?;
        if self.tracker.is_some() && matches!(self.stack[base].data, Data::Part(_)) {
            // The tracker hears of the indices that chose the object.
            self.value_of(&self.stack[base].clone());
        }
        let receiver = self.referent(&self.stack[base]).unwrap_or(&self.stack[base]);
        let missing = || receiver.lacks("method", name);
        let Data::Object(object) = &receiver.data else {
            let builtin = builtins::method(receiver.ty(), name).ok_or_else(missing)?;
            return self.begin_builtin(builtin, base, result);
        };
        let class = object.layout.class.id;
        let recent = (name.len() + name.bytes().last().map_or(0, usize::from)) % self.recent_methods.len();
        let method = match self.recent_methods[recent] {
            Some((known_class, known_name, method)) if (known_class, known_name) == (class, name) => method,
            _ => {
                let (name, id) = self.program.class(class).methods.get_key_value(name).ok_or_else(missing)?;
                self.recent_methods[recent].insert((class, name, self.program.function(*id))).2
            }
        };
        if method.receiver.is_none() {
            self.stack.remove(base);
        }
        self.begin_function(method, base, result)
    }

    #[inline(always)]
    fn begin_builtin(&mut self, builtin: &'static Builtin, base: usize, result: Option<usize>) -> Outcome<Flow> {
        let given = self.stack.len() - base;
        if !builtin.accepts(given) {
            return Err(wrong_count(builtin.name, given));
        }
        match builtin.behaviour {
            Behaviour::Pure(run) => {
                self.run_pure(builtin, run, base, result)?;
                Ok(Flow::Continue)
            }
            Behaviour::Machine(intrinsic, _) => {
                let arguments = self.stack.split_off(base);
                self.run_intrinsic(intrinsic, arguments, result)
            }
            Behaviour::Environment(_) => {
                Err(Fault::Unsupported(format!("calling {} through its name at run time", builtin.name)))
            }
        }
    }

    /// A reference to what a method is called on, behind any pointer. A temporary stays a value.
    pub(super) fn receiver(&mut self, value: Value) -> Outcome<Value> {
        if let Data::Pointer(_, cell) = value.data {
            return self.cell_location(cell).map(Value::from);
        }
        let Some(location) = value.location() else { return Ok(value) };
        match self.existing(&location) {
            None => self.read(&location),
            Some(&Value { data: Data::Pointer(_, cell), .. }) => self.cell_location(cell).map(Value::from),
            Some(_) => Ok(value.clone()),
        }
    }

    #[inline]
    fn bind_receiver(&mut self, position: usize) -> Outcome<()> {
        if !self.refers_to_object(&self.stack[position]) {
            let given = std::mem::take(&mut self.stack[position]);
            self.stack[position] = self.receiver(given)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn enter(&mut self, function: &'a Function, base: usize, result: Option<usize>) -> Outcome<()> {
        self.steps += 2 + function.slots.len() as u64 / 8;
        if self.frames.len() >= self.limits.depth || self.steps() >= self.limits.steps {
            return Err(Fault::Limit(if self.frames.len() >= self.limits.depth { Limit::Depth } else { Limit::Steps }));
        }
        if self.frames.len() >= DEEP && self.tracker.as_mut().is_some_and(|tracker| tracker.is_too_deep(function)) {
            return Err(Fault::Limit(Limit::Depth));
        }
        let first = base + function.first_parameter();
        let given = self.stack.len().saturating_sub(first);
        let extras = if self.is_bound(function, base) { None } else { self.bind(function, base)? };
        self.extend_stack(base + function.slots.len());
        let (scope, ops) = (Scope { function, base }, &function.code().ops[..]);
        self.frames.push(Frame { scope, ops, next: 0, given, result, extras });
        if self.tracker.is_some() {
            self.report_entry(function, base..first + given.min(function.parameters.len()));
        }
        Ok(())
    }

    /// Whether the arguments are `this` and the parameters as they are.
    #[inline(always)]
    fn is_bound(&self, function: &Function, base: usize) -> bool {
        let first = base + function.first_parameter();
        if self.stack.len() != first + function.parameters.len()
            || (first > base && !self.refers_to_object(&self.stack[base]))
        {
            return false;
        }
        for (argument, parameter) in self.stack[first..].iter().zip(&function.parameters) {
            if !self.takes_as_it_is(parameter, argument) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn takes_as_it_is(&self, parameter: &Parameter, argument: &Value) -> bool {
        (parameter.by_reference && self.referent(argument).is_some_and(|value| !value.is_empty()))
            || argument.fits(&parameter.ty)
    }

    #[inline(always)]
    fn refers_to_object(&self, reference: &Value) -> bool {
        matches!(self.referent(reference), Some(Value { data: Data::Object(_), .. }))
    }

    /// Turns the arguments into `this` and the parameters, and gives any others.
    #[inline(never)]
    fn bind(&mut self, function: &Function, base: usize) -> Outcome<Option<Box<Extras>>> {
        let first = base + function.first_parameter();
        let end = first + function.parameters.len();
        if self.stack.len() < end && self.stack.len() < first + function.required_parameters() {
            return Err(wrong_count(&function.name, self.stack.len().saturating_sub(first)));
        }
        let extras = (self.stack.len() > end).then(|| {
            // Libraries in daily use make such calls, so they cannot be fatal.
            if !function.variadic {
                self.context.assume("arguments past the last parameter are ignored");
            }
            Box::new(Extras { arguments: self.stack.split_off(end), dollars: None })
        });
        if function.receiver.is_some() {
            self.bind_receiver(base)?;
        }
        for (position, parameter) in (first..self.stack.len()).zip(&function.parameters) {
            if !self.takes_as_it_is(parameter, &self.stack[position]) && self.widen(position, &parameter.ty).is_none() {
                let argument = std::mem::take(&mut self.stack[position]);
                self.stack[position] = self.bound(argument, parameter)?;
            }
        }
        Ok(extras)
    }

    /// The shortcut for an `int` that is passed as a `float`.
    #[inline(always)]
    pub(super) fn widen(&mut self, position: usize, ty: &Type) -> Option<()> {
        let (&Value { data: Data::Int(number), tag: 0 }, Type::Float, false) =
            (&self.stack[position], ty, self.tracks_everything())
        else {
            return None;
        };
        self.stack[position].set_with(0, || Data::Float(Float(number.into())));
        Some(())
    }

    fn bound(&mut self, argument: Value, parameter: &Parameter) -> Outcome<Value> {
        let Some(location) = argument.location().filter(|_| parameter.by_reference) else {
            let value = self.by_value(argument)?;
            return self.convert(value, parameter.ty);
        };
        self.grow(&location)?;
        if self.existing(&location).is_some_and(Value::is_empty) && !parameter.ty.is_open() {
            self.replace(&location, Value::default_of(parameter.ty))?;
        }
        Ok(argument)
    }

    #[inline(never)]
    fn report_entry(&mut self, function: &Function, arguments: Range<usize>) {
        self.report_assumptions();
        let Some(tracker) = &mut self.tracker else { return };
        tracker.enter(function);
        if !tracker.sees_arguments(function) {
            return;
        }
        let arguments = arguments.map(|position| {
            let held = self.stack[position].clone();
            let receiver = self.receiver(held.clone()).unwrap_or_default();
            let is_object = self.referent(&receiver).is_some_and(|it| matches!(it.data, Data::Object(_)));
            let object = receiver.location().filter(|_| is_object).map(|location| location.into_owned());
            crate::Argument { value: self.value_of(&held), object }
        });
        let arguments: Vec<_> = arguments.collect();
        self.tracker.iter_mut().for_each(|tracker| tracker.arguments(function, &arguments));
    }

    /// Pops the innermost call.
    #[inline(always)]
    pub(super) fn leave(&mut self) {
        let Some(Frame { scope, extras, .. }) = self.frames.pop() else { return };
        // Most calls have none, and are spared the destructor.
        if let Some(extras) = extras {
            drop(extras);
        }
        self.cut_stack(scope.base);
        if let Some(tracker) = &mut self.tracker {
            tracker.leave();
        }
    }

    #[inline]
    pub(super) fn by_value(&mut self, argument: Value) -> Outcome<Value> {
        match argument.location() {
            Some(location) => self.read(&location),
            None => Ok(argument),
        }
    }

    /// The active functions of the user's, from the innermost.
    pub(super) fn user_frames(&self) -> impl Iterator<Item = &Frame<'a>> {
        self.frames.iter().rev().filter(|frame| !frame.scope.function.is_model)
    }

    /// The function of the user's that is running, below any model.
    pub(super) fn user_function(&self) -> FunctionId {
        self.user_frames().next().unwrap_or(self.frame()).scope.function.id
    }
}

#[cold]
fn wrong_count(name: &str, given: usize) -> Fault {
    let plural = if given == 1 { "" } else { "s" };
    ErrorKind::WrongArguments.fault(format!("{name} cannot be called with {given} argument{plural}"))
}
