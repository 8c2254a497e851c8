//! Calls: binding arguments, choosing methods, and running built-ins.

use std::sync::Arc;

use super::{Frame, Machine};
use crate::builtins::{self, Behaviour, Builtin, Native};
use crate::ir::{Argument, Callee, Function, Slot};
use crate::{Data, ErrorKind, Fault, FunctionId, Limit, Location, Operation, Outcome, Type, Value};

/// What the machine does after an instruction.
pub(super) enum Flow {
    Continue,
    /// A frame was pushed.
    Entered,
    /// The thread cannot go on for now.
    Wait,
    Return(Value),
    Rethrow(usize),
}

impl<'a> Machine<'a> {
    pub(super) fn call_instruction(
        &mut self,
        caller: &'a Function,
        base: usize,
        to: Slot,
        callee: &Callee,
        arguments: &[Argument],
    ) -> Outcome<Flow> {
        let mut values = std::mem::take(&mut self.spare_arguments);
        for argument in arguments {
            values.push(match argument {
                Argument::Value(operand) => self.fetch(caller, base, *operand),
                Argument::Place(place) => reference(self.locate(caller, base, place)?),
            });
        }
        self.invoke(callee, values, Some(base + to as usize))
    }

    /// Starts a call whose result goes to the stack position `result`. Arguments may be references.
    pub(super) fn invoke(&mut self, callee: &Callee, arguments: Vec<Value>, result: Option<usize>) -> Outcome<Flow> {
        match callee {
            Callee::Function(id) => {
                self.enter_with(self.program.function(*id), arguments, result).map(|()| Flow::Entered)
            }
            Callee::Builtin(builtin) => self.invoke_builtin(builtin, arguments, result),
            Callee::Method(name) => self.invoke_method(name, arguments, result),
        }
    }

    pub(super) fn invoke_method(
        &mut self,
        name: &str,
        mut arguments: Vec<Value>,
        result: Option<usize>,
    ) -> Outcome<Flow> {
        let Some(first) = arguments.first_mut() else { return Err(wrong_count(name, 0)) };
        *first = self.receiver(std::mem::take(first))?;
        let receiver = self.value_of(&arguments[0]);
        let missing = || ErrorKind::ImpossibleConversion.fault(format!("a {} has no method {name}", receiver.ty()));
        let callee = match &receiver.data {
            Data::Object(object) => {
                let method = *self.program.class(object.layout.class.id).methods.get(name).ok_or_else(missing)?;
                if self.program.function(method).receiver.is_none() {
                    arguments.remove(0);
                }
                Callee::Function(method)
            }
            _ => Callee::Builtin(builtins::method(receiver.ty(), name).ok_or_else(missing)?),
        };
        drop(receiver);
        self.invoke(&callee, arguments, result)
    }

    /// A reference to what a method is called on, behind any pointer. A temporary stays a value.
    pub(super) fn receiver(&mut self, value: Value) -> Outcome<Value> {
        let location = match &value.data {
            Data::Reference(location) => {
                if self.existing(location).is_none() {
                    return self.read(location);
                }
                self.follow_pointer(Location::clone(location))?
            }
            Data::Pointer(_, cell) => self.cell_location(*cell)?,
            _ => return Ok(value),
        };
        Ok(reference(location))
    }

    pub(super) fn enter_with(
        &mut self,
        function: &'a Function,
        arguments: Vec<Value>,
        result: Option<usize>,
    ) -> Outcome<()> {
        if self.frames.len() >= self.limits.depth {
            return Err(Fault::Limit(Limit::Depth));
        }
        self.steps += 2 + function.slots.len() as u64 / 8;
        if self.steps() >= self.limits.steps {
            return Err(Fault::Limit(Limit::Steps));
        }
        let first = function.first_parameter();
        let given = arguments.len().saturating_sub(first);
        let required = function.required_parameters();
        if arguments.len() < first + required {
            return Err(wrong_count(&function.name, given));
        }
        // Libraries in daily use make such calls, so they cannot be fatal.
        if given > function.parameters.len() && !function.variadic {
            self.context.assume("arguments past the last parameter are ignored");
        }
        let base = self.stack.len();
        let extra = self.push_arguments(function, arguments).inspect_err(|_| self.stack.truncate(base))?;
        self.stack.resize_with(base + function.slots.len(), Value::default);
        let dollars = self.frames.last().and_then(|caller| caller.dollars.clone());
        self.frames.push(Frame {
            function,
            base,
            block: 0,
            next: 0,
            statement: u32::MAX,
            given,
            result,
            extra,
            dollars,
        });
        self.report_assumptions();
        if let Some(tracker) = &mut self.tracker {
            tracker.enter(function);
            if tracker.sees_arguments(function) {
                self.report_arguments(function, base..base + first + given.min(function.parameters.len()));
            }
        }
        Ok(())
    }

    #[cold]
    fn report_arguments(&mut self, function: &Function, slots: std::ops::Range<usize>) {
        let arguments = slots.map(|slot| {
            let held = self.stack[slot].clone();
            let object = match self.receiver(held.clone()).map(|receiver| receiver.data) {
                Ok(Data::Reference(location))
                    if self.existing(&location).is_some_and(|it| matches!(it.data, Data::Object(_))) =>
                {
                    Some(Location::clone(&location))
                }
                _ => None,
            };
            crate::Argument { value: self.value_of(&held), object }
        });
        let arguments: Vec<_> = arguments.collect();
        self.tracker.iter_mut().for_each(|tracker| tracker.arguments(function, &arguments));
    }

    /// Pushes `this` and the parameters, and returns the arguments past them.
    fn push_arguments(&mut self, function: &Function, mut given: Vec<Value>) -> Outcome<Vec<Value>> {
        let mut arguments = given.drain(..);
        if function.receiver.is_some() {
            let this = self.receiver(arguments.next().unwrap_or_default())?;
            self.stack.push(this);
        }
        for (parameter, argument) in function.parameters.iter().zip(&mut arguments) {
            let value = match &argument.data {
                Data::Reference(location) if parameter.by_reference => {
                    self.grow(location)?;
                    let holds_nothing = self.existing(location).is_some_and(|value| value.data == Data::Empty);
                    if holds_nothing && !parameter.ty.is_open() {
                        self.replace(location, Value::default_of(parameter.ty))?;
                    }
                    argument
                }
                _ => {
                    let value = self.by_value(argument)?;
                    self.convert(value, parameter.ty)?
                }
            };
            self.stack.push(value);
        }
        let extra = arguments.collect();
        self.spare_arguments = given;
        Ok(extra)
    }

    /// Pops the innermost call, and returns where its result goes.
    pub(super) fn leave(&mut self) -> Option<usize> {
        let frame = self.frames.pop()?;
        self.stack.truncate(frame.base);
        if let Some(tracker) = &mut self.tracker {
            tracker.leave();
        }
        frame.result
    }

    #[inline]
    pub(super) fn by_value(&mut self, argument: Value) -> Outcome<Value> {
        match &argument.data {
            Data::Reference(location) => self.read(location),
            _ => Ok(argument),
        }
    }

    fn invoke_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: Vec<Value>,
        result: Option<usize>,
    ) -> Outcome<Flow> {
        if !builtin.accepts(arguments.len()) {
            return Err(wrong_count(builtin.name, arguments.len()));
        }
        let value = match builtin.behaviour {
            Behaviour::Pure(run) => self.run_pure(builtin, run, arguments)?,
            Behaviour::Machine(intrinsic, _) => return self.run_intrinsic(intrinsic, arguments, result),
            Behaviour::Environment(_) => {
                return Err(Fault::Unsupported(format!("calling {} through its name at run time", builtin.name)));
            }
        };
        if let Some(position) = result {
            self.stack[position] = value;
        }
        Ok(Flow::Continue)
    }

    fn run_pure(&mut self, builtin: &'static Builtin, run: Native, mut arguments: Vec<Value>) -> Outcome<Value> {
        let mut written: Vec<(usize, Arc<Location>)> = Vec::new();
        for (position, argument) in arguments.iter_mut().enumerate() {
            let Some(parameter) = builtin.parameter(position) else { continue };
            if let Data::Reference(location) = &argument.data
                && parameter.by_reference
            {
                self.grow(location)?;
                written.push((position, Arc::new(self.follow_list_pointer(location)?)));
            }
            let mut value = self.by_value(std::mem::take(argument))?;
            if position == 0 && self.target_of(&value).is_some_and(|target| target.as_list().is_some()) {
                value = self.dereference(&value)?;
            }
            *argument = self.convert(value, parameter.ty)?;
        }
        let given = arguments.len();
        arguments.extend(builtin.parameters.iter().skip(given).map_while(|parameter| parameter.default.clone()));

        let has_tag = |value: &Value| {
            value.tag != 0 || value.as_list().is_some_and(|list| list.items.iter().take(64).any(|item| item.tag != 0))
        };
        let before = (self.tracker.is_some() && (self.tracks_everything || arguments.iter().any(has_tag)))
            .then(|| arguments.clone());
        // The variable lets go of its array, so that the built-in changes it without a copy.
        for (position, location) in &written {
            let ty = arguments[*position].ty();
            if before.is_none() && self.existing(location).is_some_and(|current| current.ty() == ty) {
                self.replace(location, Value::default_of(ty))?;
            }
        }
        let mut result = run(&mut self.context, &mut arguments);
        self.steps += 4;
        if self.context.log.as_ref().is_some_and(|pending| !pending.is_empty()) {
            self.flush_log();
        }

        if let Some(before) = &before {
            let operands: Vec<&Value> = before.iter().collect();
            self.report(Operation::Call(builtin), &operands, result.as_mut().ok());
            for (position, _) in written.iter().filter(|_| result.is_ok()) {
                self.report(Operation::Written(builtin, *position), &operands, Some(&mut arguments[*position]));
            }
        }
        // In reverse, so that the first argument wins where one variable is passed twice.
        for (position, location) in written.iter().rev() {
            let value = std::mem::take(&mut arguments[*position]);
            if value.data != Data::Empty {
                self.assign(location, value)?;
            }
        }
        arguments.clear();
        self.spare_arguments = arguments;
        result
    }

    /// `dynAppend(p, x)` changes what the shared_ptr `p` points at, but `dynAppend(list, p)` appends the pointer.
    fn follow_list_pointer(&self, location: &Location) -> Outcome<Location> {
        match self.existing(location).map(|value| &value.data) {
            Some(Data::Pointer(Type::Dyn(_) | Type::Vector(_) | Type::Mapping, _)) => {
                self.follow_pointer(location.clone())
            }
            _ => Ok(location.clone()),
        }
    }

    /// The function of the user's that is running, below any model.
    pub(super) fn user_function(&self) -> FunctionId {
        self.frames.iter().rev().find(|frame| !frame.function.is_model).unwrap_or(self.frame()).function.id
    }
}

pub(super) fn reference(location: Location) -> Value {
    Data::Reference(Arc::new(location)).into()
}

#[cold]
fn wrong_count(name: &str, given: usize) -> Fault {
    let plural = if given == 1 { "" } else { "s" };
    ErrorKind::WrongArguments.fault(format!("{name} cannot be called with {given} argument{plural}"))
}
