//! The commonest cases of the commonest instructions. Each shortcut does exactly what the general code would,
//! or does nothing and gives `None`. They leave alone whatever a tracker has to hear of.

use triomphe::Arc;

use super::pure::STEPS_OF_A_CALL;
use super::{Machine, Scope};
use crate::ir::code::{Access, Arithmetic, Container, Item, Then};
use crate::ir::{Operand, Slot};
use crate::operators::BinaryOp;
use crate::operators::plain::{self, Number};
use crate::{Data, Text, Type, Value, builtins};

/// The ops whose work a shortcut has done.
pub(super) enum Done {
    This,
    NextToo,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn quick_convert(&mut self, scope: Scope, to: Slot, from: Operand, ty: &Type) -> Option<()> {
        match (self.peek(scope, from), ty) {
            (&Value { data: Data::Int(number), tag }, Type::Int) => self.put(scope, to, tag, || Data::Int(number)),
            (&Value { data: Data::Float(number), tag }, Type::Float) => {
                self.put(scope, to, tag, || Data::Float(number))
            }
            (&Value { data: Data::Int(number), tag: 0 }, Type::Float) => {
                self.put_number(scope, to, Number::Float(number.into()));
            }
            (value, _) if value.fits(ty) => self.transfer(scope, from, scope.position(to)),
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn quick_truth(&mut self, scope: Scope, to: Slot, from: Operand, negated: bool) -> Option<()> {
        let truth = match *self.untagged(scope, from)? {
            Data::Bool(flag) => flag,
            Data::Int(number) => number != 0,
            _ => return None,
        };
        self.put(scope, to, 0, || Data::Bool(truth != negated));
        Some(())
    }

    #[inline(always)]
    pub(super) fn combine_floats(&mut self, scope: Scope, op: BinaryOp, it: &Arithmetic) -> Option<Done> {
        let Data::Float(left) = self.untagged(scope, it.left)? else { return None };
        let Data::Float(right) = self.untagged(scope, it.right)? else { return None };
        Some(self.deliver(scope, it.to, Number::Float(plain::on_floats(op, left.0, right.0)?), &it.then))
    }

    #[inline(never)]
    pub(super) fn quick_arithmetic(&mut self, scope: Scope, op: BinaryOp, arithmetic: &Arithmetic) -> Option<Done> {
        let &Arithmetic { to, left, right, ref then, .. } = arithmetic;
        Some(match (self.untagged(scope, left)?, self.untagged(scope, right)?) {
            (Data::String(_), _) if op == BinaryOp::Add => {
                self.quick_concatenation(scope, to, left, right).map(|()| Done::This)?
            }
            (left, right) => {
                self.deliver(scope, to, Number::operand(left)?.combined(op, Number::operand(right)?)?, then)
            }
        })
    }

    #[inline(always)]
    fn deliver(&mut self, scope: Scope, temporary: Slot, result: Number, then: &Then) -> Done {
        match *then {
            Then::Unknown => {}
            Then::Converts(to, ty) if result.is_a(ty) => {
                self.put_number(scope, to, result);
                return Done::NextToo;
            }
            Then::Converts(..) => {}
            Then::Assigns(slot) => {
                let target = &mut self.stack[scope.position(slot)];
                if result.overwrite(&mut target.data).is_some() {
                    target.tag = 0;
                    return Done::NextToo;
                }
            }
        }
        self.put_number(scope, temporary, result);
        Done::This
    }

    #[inline(never)]
    fn quick_concatenation(&mut self, scope: Scope, to: Slot, left: Operand, right: Operand) -> Option<()> {
        if self.is_memory_count_due() {
            return None;
        }
        // The text grows in the temporary for the result. Should that fail, the general code overwrites it.
        if left != Operand::Take(to) {
            if matches!(left, Operand::Take(_))
                || matches!(right, Operand::Slot(slot) | Operand::Take(slot) if slot == to)
            {
                return None;
            }
            self.transfer(scope, left, scope.position(to));
        }
        let (head, tail) = scope.slot_and_operand(&mut self.stack, to, right)?;
        let Data::String(text) = &mut head.data else { return None };
        plain::append(&mut self.context, text, &tail.data)?;
        self.release(scope, right);
        Some(())
    }

    /// The tracker hears of every comparison, so this is only for a run that has none.
    #[inline(never)]
    pub(super) fn quick_comparison(&mut self, scope: Scope, op: BinaryOp, [left, right]: [Operand; 2]) -> Option<bool> {
        plain::compared(op, &self.peek(scope, left).data, &self.peek(scope, right).data)
    }

    #[inline(never)]
    pub(super) fn quick_compare(&mut self, scope: Scope, to: Slot, op: BinaryOp, operands: [Operand; 2]) -> Option<()> {
        let holds = self.quick_comparison(scope, op, operands)?;
        self.put(scope, to, 0, || Data::Bool(holds));
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_load(&mut self, scope: Scope, to: Slot, place: &Access) -> Option<()> {
        let Some(value) = self.reach(scope, place) else { return self.quick_character(scope, to, place) };
        let tag = value.tag;
        if let Data::Int(number) = value.data {
            self.put(scope, to, tag, || Data::Int(number));
            return Some(());
        }
        match &value.data {
            &Data::Float(number) => self.put(scope, to, tag, || Data::Float(number)),
            &Data::Bool(flag) => self.put(scope, to, tag, || Data::Bool(flag)),
            Data::String(text) => {
                let text = text.clone();
                self.put(scope, to, tag, || Data::String(text));
            }
            other => {
                let data = other.clone();
                self.put(scope, to, tag, || data);
            }
        }
        Some(())
    }

    fn quick_character(&mut self, scope: Scope, to: Slot, place: &Access) -> Option<()> {
        let Access::Element(slot, index) = place else { return None };
        let text = self.reach_variable(scope, *slot).filter(|text| text.tag == 0)?.as_bytes()?;
        let Data::Int(index) = *self.untagged(scope, *index)? else { return None };
        let byte = *text.get(usize::try_from(index).ok()?)?;
        self.put(scope, to, 0, || Data::Char(byte));
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_store(&mut self, scope: Scope, place: &Access, value: Operand) -> Option<()> {
        let (data, tag) = (&self.peek(scope, value).data, self.peek(scope, value).tag);
        let target = if let Data::Bool(new) = *data {
            let (target, _) = self.reach_mut(scope, place)?;
            let Data::Bool(old) = &mut target.data else { return None };
            *old = new;
            target
        } else {
            let number = Number::of(data)?;
            let (target, _) = self.reach_mut(scope, place)?;
            number.overwrite(&mut target.data)?;
            target
        };
        target.tag = tag;
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_update(&mut self, scope: Scope, place: &Access, op: BinaryOp, value: Operand) -> Option<()> {
        let by = Number::of(self.untagged(scope, value)?);
        let adjusted = by.and_then(|by| self.quick_adjustment(scope, place, op, by));
        if adjusted.is_none() && op == BinaryOp::Add { self.quick_append_text(scope, place, value) } else { adjusted }
    }

    #[inline(always)]
    fn quick_adjustment(&mut self, scope: Scope, place: &Access, op: BinaryOp, by: Number) -> Option<()> {
        let (Value { data, tag: 0 }, _) = self.reach_mut(scope, place)? else { return None };
        Number::of(data)?.combined(op, by)?.overwrite(data)
    }

    #[inline(never)]
    pub(super) fn quick_increment(&mut self, scope: Scope, place: &Access, by: i32) -> Option<()> {
        self.quick_adjustment(scope, place, BinaryOp::Add, Number::Int(by))
    }

    #[inline(never)]
    fn quick_append_text(&mut self, scope: Scope, place: &Access, value: Operand) -> Option<()> {
        if self.is_memory_count_due() {
            return None;
        }
        let tail = self.peek(scope, value).data.clone();
        let (Value { data: Data::String(text), tag: 0 }, context) = self.reach_mut(scope, place)? else { return None };
        plain::append(context, text, &tail)?;
        self.release(scope, value);
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_length(&mut self, scope: Scope, to: Slot, of: Operand, kind: Container) -> Option<()> {
        let value = self.peek(scope, of);
        let length = match (&value.data, kind) {
            _ if self.is_followed(value) => return None,
            (Data::List(list), Container::Array) => list.items.len(),
            (Data::List(list), Container::DynArray) if matches!(list.ty, Type::Dyn(_)) => list.items.len(),
            (Data::String(text), Container::String) => text.len(),
            (Data::Mapping(mapping), Container::Mapping) => mapping.entries.len(),
            _ => return None,
        };
        let length = i32::try_from(length).ok()?;
        self.release(scope, of);
        self.put(scope, to, 0, || Data::Int(length));
        self.steps += STEPS_OF_A_CALL;
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_has_key(&mut self, scope: Scope, to: Slot, mapping: Operand, key: Operand) -> Option<()> {
        let (Data::Mapping(entries), wanted) = (self.untagged(scope, mapping)?, self.peek(scope, key)) else {
            return None;
        };
        if wanted.tag != 0 || !wanted.is_simple() {
            return None;
        }
        let is_there = entries.find(wanted).is_some();
        self.release(scope, mapping);
        self.put(scope, to, 0, || Data::Bool(is_there));
        self.steps += STEPS_OF_A_CALL;
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_find(&mut self, scope: Scope, to: Slot, text: Operand, part: Operand) -> Option<()> {
        let (Data::String(whole), Data::String(sought)) = (self.untagged(scope, text)?, self.untagged(scope, part)?)
        else {
            return None;
        };
        if sought.is_empty() {
            return None;
        }
        let found = builtins::find_text(whole, sought);
        let position = found.map_or(Some(-1), |position| i32::try_from(position).ok())?;
        self.steps += STEPS_OF_A_CALL + whole.len() as u64 / 256;
        self.release(scope, text);
        self.release(scope, part);
        self.put(scope, to, 0, || Data::Int(position));
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_cut(
        &mut self,
        scope: Scope,
        to: Slot,
        text: Operand,
        start: Operand,
        length: Option<Operand>,
    ) -> Option<()> {
        let size = |operand| {
            if let Data::Int(size) = self.untagged(scope, operand)? { usize::try_from(*size).ok() } else { None }
        };
        if self.is_memory_count_due() {
            return None;
        }
        let Data::String(whole) = self.untagged(scope, text)? else { return None };
        let rest = whole.as_slice().get(size(start)?..)?;
        let part = Text::new(&rest[..length.map_or(Some(usize::MAX), size)?.min(rest.len())]);
        self.steps += STEPS_OF_A_CALL;
        self.context.allocated += part.len() as u64;
        self.release(scope, text);
        self.put(scope, to, 0, || Data::String(part));
        Some(())
    }

    #[inline(never)]
    pub(super) fn quick_append(
        &mut self,
        scope: Scope,
        to: Slot,
        array: &Access,
        item: &Item,
        gives_length: bool,
    ) -> Option<()> {
        if self.tracker.is_some() && self.is_followed(self.reach(scope, array)?) {
            return None;
        }
        let added = match item {
            Item::Value(operand) => self.peek(scope, *operand),
            Item::Place(place) => self.reach_place(scope, place)?,
        };
        let length = match *added {
            Value { data: Data::Int(number), tag: 0 } => self.push_item(scope, array, &Type::Int, || Data::Int(number)),
            Value { data: Data::Bool(flag), tag: 0 } => self.push_item(scope, array, &Type::Bool, || Data::Bool(flag)),
            Value { tag: 0, .. } if added.is_light() => {
                let (ty, data) = (added.ty(), added.data.clone());
                self.push_item(scope, array, &ty, || data)
            }
            _ => None,
        }?;
        self.put(scope, to, 0, || Data::Int(if gives_length { length } else { 0 }));
        Some(())
    }

    /// Gives the new length.
    #[inline(always)]
    fn push_item(&mut self, scope: Scope, array: &Access, ty: &Type, data: impl FnOnce() -> Data) -> Option<i32> {
        let (Value { data: Data::List(list), .. }, context) = self.reach_mut(scope, array)? else { return None };
        let list = Arc::get_mut(list).filter(|list| list.takes(ty))?;
        let length = i32::try_from(list.items.len() + 1).ok()?;
        context.allow_size(list.items.len() + 1).ok()?;
        list.items.push_mut(Value::EMPTY).set_with(0, data);
        self.steps += STEPS_OF_A_CALL;
        Some(length)
    }

    #[inline(always)]
    fn untagged<'v>(&'v self, scope: Scope<'v>, operand: Operand) -> Option<&'v Data> {
        let value = self.peek(scope, operand);
        (value.tag == 0).then_some(&value.data)
    }

    #[inline(always)]
    fn put_number(&mut self, scope: Scope, to: Slot, number: Number) {
        match number {
            Number::Int(number) => self.put(scope, to, 0, || Data::Int(number)),
            Number::Long(number) => self.put(scope, to, 0, || Data::Long(number)),
            Number::Float(number) => self.put(scope, to, 0, || Data::Float(crate::Float(number))),
        }
    }
}
