//! Reaching a place directly, with no copy and no [`crate::Location`]. That is possible where every part on the way
//! exists, and no tag gives the tracker anything to hear. Each function gives `None` in any other case.

use triomphe::Arc;

use super::evaluate::is_pointer;
use super::places::is_replaced_as_it_is;
use super::{Machine, Scope};
use crate::ir::code::Access;
use crate::ir::{Base, Operand, Place, Slot, Step};
use crate::location::{Key, Variable};
use crate::{Context, Data, Outcome, Value};

/// Deeper parts are left to the general code.
const MAX_STEPS: usize = 6;

/// A variable of the running thread or of the heap.
#[derive(Clone, Copy)]
enum Home {
    Stack(usize),
    Heap(usize),
}

/// A part of a variable, by its position in each container on the way.
struct Route {
    home: Home,
    positions: [u32; MAX_STEPS],
    length: usize,
}

enum Move {
    To(Home),
    Into(usize),
}

/// A part that can be changed, and the context that a change is accounted in.
pub(super) type Target<'m> = (&'m mut Value, &'m mut Context);

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn reach(&self, scope: Scope, access: &Access) -> Option<&Value> {
        match access {
            Access::Local(slot) => self.at(self.home(scope, *slot)?),
            Access::Element(slot, index) => {
                Some(element(self.at(self.home(scope, *slot)?)?, self.peek(scope, *index))?.1)
            }
            Access::Cell(slot, [row, column]) => {
                let (_, row) = element(self.reach_variable(scope, *slot)?, self.peek(scope, *row))?;
                Some(element(row, self.peek(scope, *column))?.1)
            }
            Access::Field(slot, name) => Some(self.field(scope, *slot, name)?.2),
            Access::Global(id) => self.heap.get(*self.globals.get(id)? as usize),
            Access::Other(place) => self.reach_place(scope, place),
        }
    }

    /// Also `None` if a container on the way is shared, and so has to be copied first.
    #[inline(always)]
    pub(super) fn reach_mut(&mut self, scope: Scope, access: &Access) -> Option<Target<'_>> {
        match access {
            Access::Local(slot) => self.at_mut(self.home(scope, *slot)?),
            Access::Element(slot, index) => {
                let home = self.home(scope, *slot)?;
                let (position, _) = element(self.at(home)?, self.peek(scope, *index))?;
                let (container, context) = self.at_mut(home)?;
                Some((part_mut(container, position)?, context))
            }
            Access::Cell(slot, indices) => self.reach_cell_mut(scope, *slot, *indices),
            Access::Field(slot, name) => {
                let (home, position, _) = self.field(scope, *slot, name)?;
                let (object, context) = self.at_mut(home)?;
                Some((part_mut(object, position)?, context))
            }
            Access::Global(id) => self.at_mut(Home::Heap(*self.globals.get(id)? as usize)),
            Access::Other(place) => self.reach_path_mut(scope, place.base, &place.path),
        }
    }

    #[inline(never)]
    fn reach_cell_mut(&mut self, scope: Scope, slot: Slot, [row, column]: [Operand; 2]) -> Option<Target<'_>> {
        let home = self.home(scope, slot)?;
        let (first, row) = element(self.at(home)?, self.peek(scope, row))?;
        let (second, _) = element(row, self.peek(scope, column))?;
        let (table, context) = self.at_mut(home)?;
        Some((part_mut(part_mut(table, first)?, second)?, context))
    }

    pub(super) fn reach_place(&self, scope: Scope, place: &Place) -> Option<&Value> {
        self.walk(scope, place.base, &place.path, |_| Some(()))
    }

    pub(super) fn reach_path_mut(&mut self, scope: Scope, base: Base, path: &[Step]) -> Option<Target<'_>> {
        let mut route = Route { home: Home::Heap(0), positions: [0; MAX_STEPS], length: 0 };
        self.walk(scope, base, path, |step| route.follow(step))?;
        let (whole, context) = self.at_mut(route.home)?;
        Some((route.positions[..route.length].iter().try_fold(whole, |it, at| part_mut(it, *at as usize))?, context))
    }

    /// Assigns to a place, which may be a new key of a mapping or the next element of an array.
    /// Gives the value back if that takes the general code.
    #[inline]
    pub(super) fn store_directly(&mut self, scope: Scope, place: &Place, value: Value) -> Outcome<Option<Value>> {
        let is_part = !place.path.is_empty()
            || matches!(place.base, Base::Slot(slot) if matches!(self.stack[scope.position(slot)].data, Data::Part(_)));
        if self.tracks_everything() {
            return Ok(Some(value));
        }
        let target = match place.path.split_last() {
            Some((Step::Index(index), path)) => self.element_for(scope, place.base, path, *index, &value),
            _ => self.reach_path_mut(scope, place.base, &place.path).filter(|(it, _)| is_replaced_as_it_is(it, &value)),
        };
        let Some((target, context)) = target else { return Ok(Some(value)) };
        if is_part {
            context.allow_part(&value)?;
        }
        target.set(value);
        Ok(None)
    }

    /// The element that can take `value` as it is, which is created if need be.
    #[inline]
    fn element_for(
        &mut self,
        scope: Scope,
        base: Base,
        path: &[Step],
        index: Operand,
        value: &Value,
    ) -> Option<Target<'_>> {
        let index = self.peek(scope, index);
        if index.tag != 0 || !index.is_simple() || is_pointer(value) {
            return None;
        }
        let index = index.clone();
        let (Value { data: container, tag: 0 }, context) = self.reach_path_mut(scope, base, path)? else { return None };
        let element = match (container, &index.data) {
            (Data::Mapping(mapping), _) => {
                context.allow_size(mapping.entries.len() + 1).ok()?;
                Arc::get_mut(mapping)?.entries.entry(index).or_default()
            }
            (Data::List(list), Data::Int(index)) => {
                let list = Arc::get_mut(list)?;
                let position = list.position(*index);
                if position == list.items.len() && value.fits(&list.element()) {
                    context.allow_size(position + 1).ok()?;
                    list.items.push_mut(Value::EMPTY)
                } else {
                    list.items.get_mut(position).filter(|it| is_replaced_as_it_is(it, value))?
                }
            }
            _ => return None,
        };
        Some((element, context))
    }

    /// The variable in a slot, or the whole one that the slot refers to.
    #[inline(always)]
    pub(super) fn reach_variable(&self, scope: Scope, slot: Slot) -> Option<&Value> {
        self.at(self.home(scope, slot)?)
    }

    /// The home of the object in a slot or behind its pointer, and the position and value of a field.
    #[inline(always)]
    fn field(&self, scope: Scope, slot: Slot, name: &str) -> Option<(Home, usize, &Value)> {
        let mut home = self.home(scope, slot)?;
        if let Data::Pointer(_, cell) = self.at(home)?.data {
            home = Home::Heap(cell as usize);
        }
        let Data::Object(object) = &self.at(home)?.data else { return None };
        object.field(name).map(|(position, value)| (home, position, value))
    }

    #[inline(always)]
    fn home(&self, scope: Scope, slot: Slot) -> Option<Home> {
        let position = scope.position(slot);
        match self.stack[position].data {
            Data::Variable(variable) => self.home_of(variable),
            Data::Part(_) => None,
            _ => Some(Home::Stack(position)),
        }
    }

    #[inline(always)]
    fn home_of(&self, variable: Variable) -> Option<Home> {
        match variable.owner {
            Variable::HEAP => Some(Home::Heap(variable.index as usize)),
            thread => (thread == self.scheduler.running_id()).then_some(Home::Stack(variable.index as usize)),
        }
    }

    #[inline(always)]
    fn at(&self, home: Home) -> Option<&Value> {
        match home {
            Home::Stack(position) => self.stack.get(position),
            Home::Heap(cell) => self.heap.get(cell),
        }
    }

    #[inline(always)]
    fn at_mut(&mut self, home: Home) -> Option<Target<'_>> {
        let value = match home {
            Home::Stack(position) => self.stack.get_mut(position),
            Home::Heap(cell) => self.heap.get_mut(cell),
        };
        Some((value?, &mut self.context))
    }

    #[inline(always)]
    fn walk(
        &self,
        scope: Scope,
        base: Base,
        path: &[Step],
        mut note: impl FnMut(Move) -> Option<()>,
    ) -> Option<&Value> {
        let (home, keys): (_, &[Key]) = match base {
            Base::Slot(slot) => match &self.stack[scope.position(slot)].data {
                Data::Part(location) => (self.home_of(location.variable)?, &location.path),
                _ => (self.home(scope, slot)?, &[]),
            },
            Base::Global(id) => (Home::Heap(*self.globals.get(&id)? as usize), &[]),
        };
        note(Move::To(home))?;
        let (mut position, mut value);
        value = self.at(home)?;
        for key in keys {
            (position, value) = match (key, &value.data) {
                (Key::Index(index), _) => element(value, index)?,
                (Key::Field(position), Data::Object(object)) => (*position, object.fields.get(*position)?),
                (Key::Field(_), _) => return None,
            };
            note(Move::Into(position))?;
        }
        for step in path {
            if let Data::Pointer(_, cell) = value.data {
                note(Move::To(Home::Heap(cell as usize)))?;
                value = self.heap.get(cell as usize)?;
            }
            (position, value) = match (step, &value.data) {
                (Step::Index(index), _) => element(value, self.peek(scope, *index))?,
                (Step::Field(name), Data::Object(object)) => object.field(name)?,
                (Step::Field(_), _) => return None,
            };
            note(Move::Into(position))?;
        }
        Some(value)
    }
}

impl Route {
    #[inline(always)]
    fn follow(&mut self, step: Move) -> Option<()> {
        match step {
            Move::To(home) => (self.home, self.length) = (home, 0),
            Move::Into(position) => {
                *self.positions.get_mut(self.length)? = position as u32;
                self.length += 1;
            }
        }
        Some(())
    }
}

/// The position of `container[index]`, and the element.
#[inline(always)]
fn element<'v>(container: &'v Value, index: &Value) -> Option<(usize, &'v Value)> {
    if container.tag | index.tag != 0 {
        return None;
    }
    match (&container.data, &index.data) {
        (Data::List(list), Data::Int(index)) => {
            let position = list.position(*index);
            Some((position, list.items.get(position)?))
        }
        (Data::Mapping(mapping), _) if index.is_simple() => mapping.find(index),
        _ => None,
    }
}

#[inline(always)]
fn part_mut(container: &mut Value, position: usize) -> Option<&mut Value> {
    match &mut container.data {
        Data::List(list) => Arc::get_mut(list)?.items.get_mut(position),
        Data::Mapping(mapping) => Some(Arc::get_mut(mapping)?.entries.get_index_mut(position)?.1),
        Data::Object(object) => Arc::get_mut(object)?.fields.get_mut(position),
        _ => None,
    }
}
