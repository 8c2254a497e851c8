//! Calls in a symbolic execution: that of the function itself, those that are followed, and those that are events.

use std::collections::BTreeSet;

use semipure_runtime::builtins::{Behaviour, Builtin, Meaning};
use semipure_runtime::ir::{Argument, Base, Callee, Function, Instruction, Place};
use semipure_runtime::{Operation, Type, Value};

use super::events::Pending;
use super::execute::{Execution, Frame};
use super::formulas::Formula;
use super::operations::is_closed;
use super::state::{Cell, Event, Held, Local, Root, Stop};
use crate::exec::old_version::Item;
use crate::input::flow;

/// Deeper calls are events.
const MAX_DEPTH: usize = 8;

impl Execution<'_> {
    /// Calls the function with any arguments. The first event is its signature, and the last is how it ended.
    pub(super) fn trace(mut self, function: &Function) -> Result<Vec<Event>, Stop> {
        let mut signature = format!("variadic {}", function.variadic);
        let mut held = Vec::new();
        if function.receiver.is_some() {
            signature += &self.type_label(function.slots[0].1)?;
            held.push(Held::Reference(Root::Shared(Cell::This, function.slots[0].1)));
        }
        let mut is_given = true;
        for (position, parameter) in function.parameters.iter().enumerate() {
            signature +=
                &format!(", {} {} {}", self.type_label(parameter.ty)?, parameter.by_reference, parameter.optional);
            if is_given && position >= function.required_parameters() {
                let question = self.formulas.symbol(format!("argument {position} is given"), Type::Bool);
                is_given = self.paths.decide(self.formulas, question)?;
            }
            if is_given && parameter.by_reference {
                held.push(Held::Reference(Root::Shared(Cell::Reference(position), parameter.ty)));
            } else if is_given {
                held.push(Held::Value(self.formulas.argument(position, parameter.ty)));
            }
        }
        self.note(signature, Vec::new());
        let (ending, result) = match self.enter(function, held) {
            Ok(result) => ("returns", vec![result]),
            Err(Stop::Raised) => ("raises", Vec::new()),
            Err(stop) => return Err(stop),
        };
        let label = format!("{ending} {:?}", self.indirect_callees()?);
        self.note(label, result);
        Ok(self.events)
    }

    /// The code that an event may have run without naming it, such as a callback or an override.
    fn indirect_callees(&self) -> Result<BTreeSet<String>, Stop> {
        let mut fingerprints = BTreeSet::new();
        if self.last_call > 0 {
            for function in &self.entered {
                fingerprints.insert(self.fingerprint(Item::IndirectUses(*function))?);
            }
        }
        // A function that uses nothing so may be there in one version only.
        fingerprints.remove("");
        Ok(fingerprints)
    }

    fn enter(&mut self, function: &Function, held: Vec<Held>) -> Result<Formula, Stop> {
        let frame = Frame { function, base: self.stack.len(), given: held.len() - function.first_parameter() };
        let nothing = Held::Value(self.formulas.constant(Value::EMPTY));
        let values = held.into_iter().chain(std::iter::repeat(nothing));
        self.stack
            .extend(function.slots.iter().zip(values).map(|((_, declared), held)| Local { held, declared: *declared }));
        self.active.push(function.id);
        self.entered.insert(function.id);
        let result = self.run(frame);
        self.active.pop();
        self.stack.truncate(frame.base);
        if !self.active.is_empty() && self.escaped.iter().any(|position| *position >= frame.base) {
            return Err(Stop::GaveUp("a pointer may outlive the object of a callee"));
        }
        result
    }

    pub(super) fn call(&mut self, frame: Frame, callee: &Callee, arguments: &[Argument]) -> Result<Formula, Stop> {
        let (label, result, may_escape) = match callee {
            Callee::Function(id) => {
                let function = self.program.function(*id);
                if function.is_model {
                    (format!("model {}", function.name), function.returns, false)
                } else if self.can_follow(frame, function, arguments)? {
                    return self.follow(frame, function, arguments);
                } else {
                    (format!("call {}", self.fingerprint(Item::Function(*id))?), function.returns, true)
                }
            }
            Callee::Builtin(builtin) => {
                if let Some(result) = self.pure_call(frame, builtin, arguments)? {
                    return Ok(result);
                }
                let is_pure = matches!(builtin.behaviour, Behaviour::Pure(_));
                (format!("built-in {}", builtin.name), if is_pure { builtin.returns } else { Type::Any }, !is_pure)
            }
            Callee::Method(name) => (format!("method {name}"), Type::Any, true),
        };
        let mut pending = Pending::new(label, Vec::new());
        for argument in arguments {
            match argument {
                Argument::Place(place) => self.add_place(&mut pending, frame, place, may_escape)?,
                Argument::Value(operand) => {
                    pending.label += " value";
                    pending.operands.push(self.operand(frame, *operand)?);
                }
            }
        }
        if flow::has_unknown_signature(self.program, callee) {
            for place in self.sources_of(frame, arguments) {
                self.add_place(&mut pending, frame, &place, false)?;
            }
        }
        self.perform(pending, result)
    }

    /// The variables that the source names as these arguments, though the IR passes their values.
    fn sources_of(&self, frame: Frame, arguments: &[Argument]) -> Vec<Place> {
        let mut places = Vec::new();
        for argument in arguments {
            let slot = match argument {
                Argument::Value(operand) => flow::slot_of(*operand),
                Argument::Place(Place { base: Base::Slot(slot), .. }) => Some(*slot),
                Argument::Place(_) => None,
            };
            match slot {
                Some(slot) if !frame.function.slots[slot as usize].0.is_empty() => places.push(Place::slot(slot)),
                Some(slot) => {
                    places.extend(self.sources.get(&(frame.base + slot as usize)).into_iter().flatten().cloned())
                }
                None => {}
            }
        }
        places
    }

    pub(super) fn sources_of_result(&self, frame: Frame, instruction: &Instruction) -> Vec<Place> {
        match instruction {
            Instruction::Load { place, .. } => vec![place.clone()],
            Instruction::Copy { from, .. } | Instruction::Convert { from, .. } => {
                self.sources_of(frame, &[Argument::Value(*from)])
            }
            // The arguments of a model are packed into an array by the machine.
            Instruction::Call { callee: Callee::Builtin(builtin), arguments, .. }
                if matches!(builtin.behaviour, Behaviour::Machine(..)) =>
            {
                self.sources_of(frame, arguments)
            }
            _ => Vec::new(),
        }
    }

    /// The variable that an argument names, with its value, if it is a whole one of a closed type.
    fn variable(&mut self, frame: Frame, argument: &Argument) -> Result<Option<(Root, Formula)>, Stop> {
        let Argument::Place(place) = argument else { return Ok(None) };
        let (root, []) = self.root(frame, place)? else { return Ok(None) };
        let value = self.read(&root)?;
        Ok(value.filter(|value| is_closed(self.formulas.ty(*value))).map(|value| (root, value)))
    }

    fn can_follow(&mut self, frame: Frame, function: &Function, arguments: &[Argument]) -> Result<bool, Stop> {
        let fingerprint = self.counterparts.fingerprint(self.version, Item::Function(function.id));
        if fingerprint.is_some_and(|it| self.opaque.contains(&it))
            || function.receiver.is_some()
            || function.variadic
            || self.active.contains(&function.id)
            || self.active.len() == MAX_DEPTH
            || !(function.required_parameters()..=function.parameters.len()).contains(&arguments.len())
        {
            return Ok(false);
        }
        for argument in arguments {
            if matches!(argument, Argument::Place(_)) && self.variable(frame, argument)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn follow(&mut self, frame: Frame, function: &Function, arguments: &[Argument]) -> Result<Formula, Stop> {
        let mut held = Vec::new();
        for (argument, parameter) in arguments.iter().zip(&function.parameters) {
            let value = match argument {
                Argument::Place(place) if parameter.by_reference => {
                    held.push(Held::Reference(self.root(frame, place)?.0));
                    continue;
                }
                Argument::Place(place) => self.load(frame, place, false)?,
                Argument::Value(operand) => self.operand(frame, *operand)?,
            };
            held.push(Held::Value(self.apply(Operation::Convert(parameter.ty), &[value])?));
        }
        self.enter(function, held)
    }

    /// Performs a built-in that is understood. It gives `None` before it has changed anything.
    fn pure_call(
        &mut self,
        frame: Frame,
        builtin: &'static Builtin,
        arguments: &[Argument],
    ) -> Result<Option<Formula>, Stop> {
        if !matches!(builtin.behaviour, Behaviour::Pure(_)) || !builtin.accepts(arguments.len()) {
            return Ok(None);
        }
        if builtin.meaning == Meaning::DebugOutput {
            return Ok(Some(self.formulas.constant(0.into())));
        }
        let (mut operands, mut written) = (Vec::new(), None);
        for (position, argument) in arguments.iter().enumerate() {
            let value = match (argument, self.variable(frame, argument)?) {
                (Argument::Value(operand), _) => self.operand(frame, *operand)?,
                (_, Some((root, value))) if position == 0 && self.formulas.ty(value).element().is_some() => {
                    written = Some(root);
                    value
                }
                // `dynAppend` takes its item by reference, and changes it only if that is an array.
                (_, Some((_, value)))
                    if builtin.meaning == Meaning::Append && self.formulas.ty(value).element().is_none() =>
                {
                    value
                }
                _ => return Ok(None),
            };
            let ty = builtin.parameter(position).map_or(Type::Any, |parameter| parameter.ty);
            let Some(converted) = self.formulas.operation(Operation::Convert(ty), &[value]) else { return Ok(None) };
            operands.push(converted);
        }
        let defaults = builtin.parameters.iter().skip(arguments.len()).map_while(|it| it.default.clone());
        operands.extend(defaults.map(|default| self.formulas.constant(default)));
        let Some(result) = self.formulas.operation(Operation::Call(builtin), &operands) else { return Ok(None) };
        if let Some(root) = written {
            let Some(after) = self.formulas.operation(Operation::Written(builtin, 0), &operands) else {
                return Ok(None);
            };
            self.write(&root, after)?;
        }
        Ok(Some(result))
    }
}
