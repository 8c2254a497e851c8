//! The operands and slots of the running call.

use super::Machine;
use crate::ir::{Function, Operand, Slot};
use crate::{Data, Tag, Value};

/// The running call: its function, and where its slots start on the stack.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub function: &'a Function,
    pub base: usize,
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub(super) fn position(self, slot: Slot) -> usize {
        self.base + slot as usize
    }

    #[inline(always)]
    pub(super) fn peek(self, stack: &'a [Value], operand: Operand) -> &'a Value {
        match operand {
            Operand::Slot(slot) | Operand::Take(slot) => &stack[self.position(slot)],
            Operand::Constant(index) => &self.function.constants[index as usize],
        }
    }

    /// `None` if the operand is that slot.
    #[inline(always)]
    pub(super) fn slot_and_operand(
        self,
        stack: &'a mut [Value],
        slot: Slot,
        operand: Operand,
    ) -> Option<(&'a mut Value, &'a Value)> {
        match operand {
            Operand::Constant(index) => {
                Some((&mut stack[self.position(slot)], &self.function.constants[index as usize]))
            }
            Operand::Slot(other) | Operand::Take(other) => {
                let [target, source] = stack.get_disjoint_mut([self.position(slot), self.position(other)]).ok()?;
                Some((target, source))
            }
        }
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn peek<'v>(&'v self, scope: Scope<'v>, operand: Operand) -> &'v Value {
        scope.peek(&self.stack, operand)
    }

    #[inline]
    pub(super) fn fetch(&mut self, scope: Scope, operand: Operand) -> Value {
        match operand {
            Operand::Take(slot) => std::mem::take(&mut self.stack[scope.position(slot)]),
            _ => self.peek(scope, operand).clone(),
        }
    }

    /// Ends the use of an operand that was only peeked at.
    #[inline(always)]
    pub(super) fn release(&mut self, scope: Scope, operand: Operand) {
        if let Operand::Take(slot) = operand {
            self.stack[scope.position(slot)].free();
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, scope: Scope, to: Slot, tag: Tag, data: impl FnOnce() -> Data) {
        self.stack[scope.position(to)].set_with(tag, data);
    }

    /// Fetches an operand into a position on the stack.
    #[inline(always)]
    pub(super) fn transfer(&mut self, scope: Scope, from: Operand, to: usize) {
        match *self.peek(scope, from) {
            Value { data: Data::Int(number), tag } => self.stack[to].set_with(tag, || Data::Int(number)),
            _ => self.transfer_whole(scope, from, to),
        }
    }

    #[inline(never)]
    fn transfer_whole(&mut self, scope: Scope, from: Operand, to: usize) {
        match from {
            Operand::Constant(index) => self.stack[to].copy_from(&scope.function.constants[index as usize]),
            Operand::Slot(slot) | Operand::Take(slot) => {
                let Ok([source, target]) = self.stack.get_disjoint_mut([scope.position(slot), to]) else { return };
                if let Operand::Take(_) = from {
                    target.move_from(source);
                } else {
                    target.copy_from(source);
                }
            }
        }
    }

    /// Adds empty slots until the stack has this length. Unlike `push`, it writes them straight to their place.
    #[inline(always)]
    pub(super) fn extend_stack(&mut self, length: usize) {
        self.stack.extend((self.stack.len()..length).map(|_| Value::default()));
    }

    #[inline(always)]
    pub(super) fn cut_stack(&mut self, length: usize) {
        self.stack[length..].iter_mut().for_each(Value::free);
        // Unlike `truncate`, this calls no destructor for the values that need none.
        while self.stack.len() > length {
            std::mem::forget(self.stack.pop());
        }
    }
}
