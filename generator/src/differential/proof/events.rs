//! The steps that the proof does not understand, and the labels by which they are matched between the versions.

use std::fmt::Write;

use semipure_runtime::ir::{Place, Step};
use semipure_runtime::operators::{BinaryOp, binary_type, unary_type};
use semipure_runtime::{Data, GlobalId, Operation, Type, Value};

use super::execute::{Execution, Frame};
use super::formulas::{Formula, known_type};
use super::operations::is_closed;
use super::state::{Cell, Event, Held, Root, Stop};
use crate::exec::old_version::Item;

/// An event while its arguments are collected.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) label: String,
    pub(super) operands: Vec<Formula>,
    /// The locals that it is given as variables, and so may write.
    locals: Vec<usize>,
}

impl Pending {
    pub(super) fn new(label: String, operands: Vec<Formula>) -> Pending {
        Pending { label, operands, locals: Vec::new() }
    }
}

impl Execution<'_> {
    pub(super) fn apply(&mut self, operation: Operation, operands: &[Formula]) -> Result<Formula, Stop> {
        if let Some(result) = self.formulas.operation(operation, operands) {
            return Ok(result);
        }
        let types: Vec<_> = operands.iter().map(|operand| self.formulas.ty(*operand)).collect();
        let are_closed = types.iter().all(|ty| is_closed(*ty));
        let (label, ty) = match operation {
            Operation::Convert(ty) => (format!("convert to {}", self.type_label(ty)?), ty),
            Operation::Truth => ("truth".to_owned(), Type::Bool),
            Operation::Binary(op) if op.is_comparison() => (op.symbol().to_owned(), Type::Bool),
            Operation::Binary(op) if are_closed => (op.symbol().to_owned(), binary_type(op, types[0], types[1])),
            Operation::Unary(op) if are_closed => (format!("{op:?}"), unary_type(op, types[0])),
            Operation::Index if types[0] == Type::String => ("index".to_owned(), Type::Char),
            Operation::Index => ("index".to_owned(), types[0].element().unwrap_or(Type::Any)),
            _ => (format!("{operation:?}"), Type::Any),
        };
        if !are_closed || !is_closed(ty) {
            return self.event(label, operands.to_vec(), ty);
        }
        // It is a function of its operands, and only whether it fails is an event.
        if let Operation::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder)) = operation
            && let Some(quotient) = self.formulas.arithmetic(op, operands[0], operands[1])
        {
            self.check(format!("divide {ty:?}"), &operands[1..])?;
            return Ok(quotient);
        }
        self.check(label.clone(), operands)?;
        Ok(self.formulas.uninterpreted(&label, operands, ty))
    }

    /// An event that can do nothing but fail. Once it has passed, it passes again.
    fn check(&mut self, label: String, operands: &[Formula]) -> Result<(), Stop> {
        if self.guards == 0 && self.events.iter().any(|event| event.label == label && event.operands == operands) {
            return Ok(());
        }
        self.note(label, operands.to_vec());
        self.may_raise()
    }

    /// Whether an exception would be caught is part of the label, so only a caught one needs a path of its own.
    pub(super) fn note(&mut self, mut label: String, operands: Vec<Formula>) {
        if self.guards > 0 {
            label += " in try";
        }
        self.events.push(Event { label, operands, written: self.written.clone() });
    }

    fn may_raise(&mut self) -> Result<(), Stop> {
        let raises = self.formulas.symbol(format!("event {} raises", self.events.len()), Type::Bool);
        if self.guards > 0 && self.paths.decide(self.formulas, raises)? { Err(Stop::Raised) } else { Ok(()) }
    }

    pub(super) fn raise(&mut self, label: String, operands: Vec<Formula>) -> Stop {
        self.note(label, operands);
        Stop::Raised
    }

    /// Fixes the writes so far in the order of events, and forgets what any cell holds.
    pub(super) fn commit_writes(&mut self) {
        self.note("writes".to_owned(), Vec::new());
        self.forget_cells();
    }

    fn forget_cells(&mut self) {
        self.written.clear();
        self.last_call = self.events.len();
    }

    pub(super) fn event(&mut self, label: String, operands: Vec<Formula>, result: Type) -> Result<Formula, Stop> {
        self.perform(Pending::new(label, operands), result)
    }

    pub(super) fn event_on_place(
        &mut self,
        frame: Frame,
        label: &str,
        place: &Place,
        operands: Vec<Formula>,
        takes_address: bool,
    ) -> Result<Formula, Stop> {
        let mut pending = Pending::new(label.to_owned(), operands);
        self.add_place(&mut pending, frame, place, takes_address)?;
        self.perform(pending, Type::Any)
    }

    /// With `may_escape`, the event may keep a pointer to an object in that place.
    pub(super) fn add_place(
        &mut self,
        pending: &mut Pending,
        frame: Frame,
        place: &Place,
        may_escape: bool,
    ) -> Result<(), Stop> {
        let (root, path) = self.root(frame, place)?;
        match root {
            Root::Shared(cell, _) => _ = write!(pending.label, " &{cell:?}"),
            Root::Local(position) => {
                self.add_local(pending, position)?;
                let may_hold_object = !is_closed(self.formulas.ty(self.local(position)?));
                if may_escape && may_hold_object && !self.escaped.contains(&position) {
                    self.escaped.push(position);
                }
            }
        }
        for step in path {
            match step {
                Step::Field(name) => _ = write!(pending.label, ".{name}"),
                Step::Index(index) => {
                    pending.label += "[]";
                    pending.operands.push(self.operand(frame, *index)?);
                }
            }
        }
        Ok(())
    }

    /// The label tells one variable that is passed twice from two that are equal.
    fn add_local(&mut self, pending: &mut Pending, position: usize) -> Result<(), Stop> {
        let number = pending.locals.iter().position(|known| *known == position).unwrap_or(pending.locals.len());
        let _ = write!(pending.label, " &local {number} {}", self.type_label(self.stack[position].declared)?);
        if number == pending.locals.len() {
            pending.locals.push(position);
            pending.operands.push(self.local(position)?);
        }
        Ok(())
    }

    /// Notes an event that may read and write every cell, and gives its result.
    pub(super) fn perform(&mut self, mut pending: Pending, result: Type) -> Result<Formula, Stop> {
        for position in self.escaped.clone() {
            self.add_local(&mut pending, position)?;
        }
        self.note(pending.label, pending.operands);
        self.forget_cells();
        let event = self.events.len();
        for (number, position) in pending.locals.into_iter().enumerate() {
            // An assignment converts to the type that a variable holds, unless it is declared with an open one.
            let declared = known_type(self.stack[position].declared);
            let ty = if self.formulas.ty(self.local(position)?) == declared { declared } else { Type::Any };
            self.stack[position].held = Held::Value(self.formulas.symbol(format!("event {event} writes {number}"), ty));
        }
        self.may_raise()?;
        Ok(self.formulas.symbol(format!("event {event} gives"), result))
    }

    pub(super) fn fingerprint(&self, item: Item) -> Result<String, Stop> {
        self.counterparts.fingerprint(self.version, item).ok_or(Stop::GaveUp("it uses code that may have changed"))
    }

    pub(super) fn global(&mut self, id: GlobalId) -> Result<Cell, Stop> {
        let global = self.program.global(id);
        let key = if global.initializer.is_model { global.name.clone() } else { self.fingerprint(Item::Global(id))? };
        if *self.globals.entry(key.clone()).or_insert(id) != id {
            return Err(Stop::GaveUp("it uses two globals that look alike"));
        }
        Ok(Cell::Global(key))
    }

    pub(super) fn type_label(&self, ty: Type) -> Result<String, Stop> {
        Ok(match ty {
            Type::Class(class) => self.fingerprint(Item::Class(class.id))?,
            Type::Dyn(inner) => format!("dyn<{}>", self.type_label(*inner)?),
            Type::Vector(inner) => format!("vector<{}>", self.type_label(*inner)?),
            Type::Pointer(inner) => format!("pointer<{}>", self.type_label(*inner)?),
            _ => format!("{ty:?}"),
        })
    }

    /// A constant that names a function or a class means another thing in each version, so it goes by fingerprints.
    pub(super) fn constant(&mut self, value: &Value) -> Result<Formula, Stop> {
        let name = match &value.data {
            Data::Function(Some(pointer)) => {
                let code = pointer.function.map(|id| self.fingerprint(Item::Function(id))).transpose()?;
                format!("function {} {code:?}", pointer.name)
            }
            Data::Empty => return Ok(self.formulas.constant(Value::EMPTY)),
            _ if known_type(value.ty()) != Type::Any => return Ok(self.formulas.constant(value.clone())),
            _ if *value == Value::default_of(value.ty()) => format!("blank {}", self.type_label(value.ty())?),
            _ => return Err(Stop::GaveUp("a constant holds an object")),
        };
        Ok(self.formulas.symbol(name, Type::Any))
    }
}
