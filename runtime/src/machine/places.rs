//! Variables and their parts: finding, reading and assigning them.

use std::borrow::Cow;

use super::evaluate::{is_null, is_pointer};
use super::{Machine, Scope};
use crate::extent::MAX_LEVELS;
use crate::ir::{Base, Place, Slot, Step};
use crate::location::Key;
use crate::operators::BinaryOp;
use crate::{Data, ErrorKind, Fault, GlobalId, Limit, Location, Operation, Outcome, Type, Value, Variable, elements};

/// Changes a variable, given whether an assignment to it replaces its type.
type Change<'c, 'a> = &'c mut dyn FnMut(&mut Machine<'a>, &mut Value, bool) -> Outcome<()>;

impl<'a> Machine<'a> {
    pub(super) fn global_cell(&mut self, id: GlobalId) -> Outcome<u32> {
        if let Some(cell) = self.globals.get(&id) {
            return Ok(*cell);
        }
        let global = self.program.global(id);
        let cell = self.heap.len();
        // Set first, so that initialisers that refer to each other end.
        self.set_global(id, Value::default_of(global.ty));
        if let Some(value) = self.tracker.as_mut().filter(|_| global.is_input).and_then(|tracker| tracker.global(id)) {
            self.heap[cell] = value;
            return Ok(cell as u32);
        }
        if global.initializer.is_model && global.ty == Type::Mapping {
            self.worlds.push((id, cell as u32));
        }
        let mut value = self.run_nested(&global.initializer, Vec::new()).inspect_err(|_| {
            self.globals.remove(&id);
        })?;
        if let Some(tracker) = self.tracker.as_mut().filter(|_| global.is_input) {
            tracker.global_initialised(id, &mut value);
        }
        if global.is_input && !self.closed_world {
            self.first_values.push((id, value.clone()));
        }
        self.heap[cell] = value;
        Ok(cell as u32)
    }

    pub(super) fn load(&mut self, scope: Scope, place: &Place) -> Outcome<Value> {
        let mut value = match place.base {
            Base::Slot(slot) => self.stack[scope.position(slot)].clone(),
            Base::Global(id) => {
                let cell = self.global_cell(id)?;
                self.heap[cell as usize].clone()
            }
        };
        value = self.by_value(value)?;
        for step in &place.path {
            value = match step {
                Step::Index(index) => {
                    let index = self.fetch(scope, *index);
                    self.index(&value, &index)?
                }
                Step::Field(name) => {
                    let object = self.dereference(&value)?;
                    field(&object, name)?.1.clone()
                }
            };
        }
        Ok(value)
    }

    pub(super) fn read(&mut self, location: &Location) -> Outcome<Value> {
        let mut value = self.root(location.variable)?.clone();
        for key in &location.path {
            value = match (key, &value.data) {
                (Key::Index(index), _) => self.index(&value, index)?,
                (Key::Field(position), Data::Object(object)) => object.fields.get(*position).ok_or_else(gone)?.clone(),
                (Key::Field(_), _) => return Err(gone()),
            };
        }
        Ok(value)
    }

    /// The target of a pointer; any other value as it is.
    pub(super) fn dereference(&mut self, value: &Value) -> Outcome<Value> {
        match value.data {
            Data::Pointer(_, cell) => self.read(&self.cell_location(cell)?),
            _ => Ok(value.clone()),
        }
    }

    pub(super) fn locate(&mut self, scope: Scope, place: &Place) -> Outcome<Location> {
        let mut location = match place.base {
            Base::Slot(slot) => match self.stack[scope.position(slot)].location() {
                Some(location) => location.into_owned(),
                None => self.local(scope, slot).into(),
            },
            Base::Global(id) => Variable::new(Variable::HEAP, self.global_cell(id)?, self.program.global(id).ty).into(),
        };
        for step in &place.path {
            location = self.follow_pointer(location)?;
            let key = match step {
                Step::Index(index) => Key::Index(self.fetch(scope, *index)),
                Step::Field(name) => Key::Field(field(&self.read(&location)?, name)?.0),
            };
            location.path.push(key);
            if location.path.len() > MAX_LEVELS {
                return Err(Fault::Limit(Limit::Nesting));
            }
        }
        Ok(location)
    }

    /// Puts a reference to a place at a position on the stack.
    #[inline(never)]
    pub(super) fn refer(&mut self, scope: Scope, place: &Place, position: usize) -> Outcome<()> {
        if let (Base::Slot(slot), []) = (place.base, &place.path[..]) {
            let variable = match self.stack[scope.position(slot)].data {
                Data::Variable(variable) => Some(variable),
                Data::Part(_) => None,
                _ => Some(self.local(scope, slot)),
            };
            if let Some(variable) = variable {
                self.stack[position].set_with(0, || Data::Variable(variable));
                return Ok(());
            }
        }
        self.stack[position] = self.locate(scope, place)?.into();
        Ok(())
    }

    fn local(&self, scope: Scope, slot: Slot) -> Variable {
        Variable::new(self.scheduler.running_id(), scope.position(slot) as u32, scope.function.slots[slot as usize].1)
    }

    /// The location that the pointer at `location` points at; the same location if it holds no pointer.
    pub(super) fn follow_pointer(&self, location: Location) -> Outcome<Location> {
        match self.existing(&location) {
            Some(Value { data: Data::Pointer(_, cell), .. }) => self.cell_location(*cell),
            _ => Ok(location),
        }
    }

    /// What a pointer points at. Operations follow pointers to pointers, so a chain of them has to end.
    pub(super) fn cell_location(&self, cell: u32) -> Outcome<Location> {
        let null = || ErrorKind::NullPointer.fault("the pointer is nullptr");
        let held = self.heap.get(cell as usize).filter(|_| cell != 0).ok_or_else(null)?;
        let target = |held: &&Value| match self.referent(held).unwrap_or(held).data {
            Data::Pointer(_, cell) => self.heap.get(cell as usize),
            _ => None,
        };
        if std::iter::successors(Some(held), target).nth(MAX_LEVELS).is_some() {
            return Err(Fault::Limit(Limit::Nesting));
        }
        Ok(held.location().map_or_else(|| Variable::new(Variable::HEAP, cell, Type::Any).into(), Cow::into_owned))
    }

    pub(super) fn address(&mut self, location: Location) -> Outcome<Value> {
        let location = self.follow_pointer(location)?;
        let ty = self.read(&location)?.ty();
        Ok(match location.variable.cell() {
            Some(cell) if location.path.is_empty() => Data::Pointer(ty.interned(), cell).into(),
            _ => {
                // Two pointers to one variable are equal.
                let alias = Value::from(location);
                match self.heap.iter().rposition(|cell| *cell == alias) {
                    Some(cell) => Data::Pointer(ty.interned(), cell as u32).into(),
                    None => self.allocate(ty, alias),
                }
            }
        })
    }

    pub(super) fn existing(&self, location: &Location) -> Option<&Value> {
        location.path.iter().try_fold(self.root(location.variable).ok()?, |value, key| match (key, &value.data) {
            (Key::Index(index), _) => elements::existing(value, index),
            (Key::Field(position), Data::Object(object)) => object.fields.get(*position),
            (Key::Field(_), _) => None,
        })
    }

    /// What a reference refers to, if it is one and that exists.
    #[inline]
    pub(super) fn referent(&self, reference: &Value) -> Option<&Value> {
        match &reference.data {
            Data::Variable(variable) => self.root(*variable).ok(),
            Data::Part(location) => self.existing(location),
            _ => None,
        }
    }

    #[inline]
    fn root(&self, variable: Variable) -> Outcome<&Value> {
        let values = match variable.owner {
            Variable::HEAP => &self.heap,
            thread if thread == self.scheduler.running_id() => &self.stack,
            thread => self.scheduler.stack(thread),
        };
        values.get(variable.index as usize).ok_or_else(gone)
    }

    #[inline]
    pub(super) fn root_mut(&mut self, variable: Variable) -> Outcome<&mut Value> {
        let values = match variable.owner {
            Variable::HEAP => &mut self.heap,
            thread if thread == self.scheduler.running_id() => &mut self.stack,
            thread => self.scheduler.stack_mut(thread),
        };
        values.get_mut(variable.index as usize).ok_or_else(gone)
    }

    /// Creates the element at `location` if it is missing.
    pub(super) fn grow(&mut self, location: &Location) -> Outcome<()> {
        if self.existing(location).is_some() { Ok(()) } else { self.change(location, &mut |_, _, _| Ok(())) }
    }

    pub(super) fn store(&mut self, scope: Scope, place: &Place, value: Value) -> Outcome<()> {
        let Some(value) = self.store_directly(scope, place, value)? else { return Ok(()) };
        let location = self.locate(scope, place)?;
        self.assign(&location, value)
    }

    pub(super) fn assign(&mut self, location: &Location, value: Value) -> Outcome<()> {
        self.assign_as(location, value, !location.path.is_empty())
    }

    /// `is_new_part` is false for a whole variable, and for a part that only returns to its place.
    pub(super) fn assign_as(&mut self, location: &Location, mut value: Value, is_new_part: bool) -> Outcome<()> {
        if location.path.is_empty()
            && let Ok(target) = self.root_mut(location.variable)
            && is_replaced_as_it_is(target, &value)
        {
            target.set(value);
            return Ok(());
        }
        // What a pointer leads to is read first, as it may be a part of the variable that is being changed.
        if is_pointer(&value)
            && let Some(current) = self.existing(location)
            && matches!(current.data, Data::Object(_))
            && !location.variable.retypes
        {
            value = self.dereference(&value)?;
        }
        let mut through_pointer = None;
        self.change(location, &mut |machine, target, retypes| {
            let value = std::mem::take(&mut value);
            match target.data {
                _ if retypes => *target = value,
                Data::Empty | Data::Object(_) if matches!(value.data, Data::Object(_)) => *target = value,
                Data::Pointer(_, cell) if cell != 0 && !is_null(&value) => through_pointer = Some((cell, value)),
                _ => *target = machine.convert(value, target.ty())?,
            }
            if is_new_part { machine.context.allow_part(target) } else { Ok(()) }
        })?;
        // A shared_ptr that is set stands for its target; only nullptr and assignPtr detach it.
        let Some((cell, value)) = through_pointer else { return Ok(()) };
        let value = self.dereference(&value)?;
        self.assign(&self.cell_location(cell)?, value)
    }

    /// Replaces the value at `location` as it is, with no conversion.
    pub(super) fn replace(&mut self, location: &Location, mut value: Value) -> Outcome<Value> {
        self.change(location, &mut |_, target, _| {
            std::mem::swap(target, &mut value);
            Ok(())
        })?;
        Ok(value)
    }

    pub(super) fn update(&mut self, scope: Scope, place: &Place, op: BinaryOp, value: Value) -> Outcome<()> {
        let location = self.locate(scope, place)?;
        self.grow(&location)?;
        let current = self.read(&location)?;
        let result = self.binary(op, &current, &value)?;
        self.assign(&location, result)
    }

    pub(super) fn increment(&mut self, scope: Scope, place: &Place, up: bool) -> Outcome<()> {
        let location = self.locate(scope, place)?;
        self.grow(&location)?;
        let current = self.read(&location)?;
        let current = self.dereference(&current)?;
        let result = Operation::Increment(up).apply(&mut self.context, &mut [current.clone()]);
        let result = self.track(Operation::Increment(up), &[&current], result)?;
        self.assign(&location, result)
    }

    pub(super) fn change(&mut self, location: &Location, change: Change<'_, 'a>) -> Outcome<()> {
        let mut root = std::mem::take(self.root_mut(location.variable)?);
        let result = self.change_part(&mut root, &location.path, location.variable.retypes, change);
        *self.root_mut(location.variable)? = root;
        result
    }

    fn change_part(&mut self, whole: &mut Value, path: &[Key], retypes: bool, change: Change<'_, 'a>) -> Outcome<()> {
        let Some((key, rest)) = path.split_first() else { return change(self, whole, retypes) };
        let index = match (key, &mut whole.data) {
            (Key::Index(index), _) => index,
            (Key::Field(position), Data::Object(object)) if *position < object.fields.len() => {
                let object = triomphe::Arc::make_mut(object);
                let retypes = object.layout.fields[*position].1 == Type::Mixed;
                return self.change_part(&mut object.fields[*position], rest, retypes, change);
            }
            (Key::Field(_), _) => return Err(gone()),
        };
        let is_tracked = self.tracker.is_some() && (self.tracks_everything() || whole.tag != 0 || index.tag != 0);
        let before = is_tracked.then(|| whole.clone());
        let changed = match elements::entry(&mut self.context, whole, index) {
            Ok(Some((part, retypes))) => {
                if let Some(before) = before.as_ref().filter(|before| before.tag != 0 && part.tag == 0)
                    && elements::existing(before, index).is_some()
                {
                    part.tag = self.index(before, index)?.tag;
                }
                self.change_part(part, rest, retypes, change).map(|()| is_tracked.then(|| part.clone()))
            }
            Ok(None) => {
                let mut part = elements::read(&mut self.context, whole, index)?;
                self.change_part(&mut part, rest, false, change)?;
                elements::write(&mut self.context, whole, index, part.clone()).map(|()| Some(part))
            }
            Err(fault) => Err(fault),
        };
        if let Some(before) = before {
            let part = changed.as_ref().ok().and_then(Option::as_ref);
            let operands = [&before, index, part.unwrap_or(&Value::EMPTY)];
            self.report(Operation::Store, &operands, part.and(Some(whole)));
        }
        changed.map(drop)
    }
}

impl Value {
    /// A class that lacks it has a wrong name in the code. Any other value has the wrong type.
    #[cold]
    pub(super) fn lacks(&self, what: &str, name: &str) -> Fault {
        let is_object = matches!(self.data, Data::Object(_));
        let kind = if is_object { ErrorKind::UndefinedName } else { ErrorKind::ImpossibleConversion };
        kind.fault(format!("{} has no {what} {name}", self.ty()))
    }
}

fn field<'v>(value: &'v Value, name: &str) -> Outcome<(usize, &'v Value)> {
    let missing = || value.lacks("member", name);
    let Data::Object(object) = &value.data else { return Err(missing()) };
    object.field(name).ok_or_else(missing)
}

/// Whether assigning `value` to `target` takes no conversion and follows no pointer.
#[inline]
pub(super) fn is_replaced_as_it_is(target: &Value, value: &Value) -> bool {
    match (&target.data, &value.data) {
        (Data::Empty, _) | (Data::Object(_), Data::Object(_)) | (Data::Mapping(_), Data::Mapping(_)) => true,
        (Data::List(old), Data::List(new)) => old.ty == new.ty,
        (old, new) => value.is_simple() && std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

#[cold]
fn gone() -> Fault {
    ErrorKind::NullPointer.fault("the variable that a reference led to no longer exists")
}
