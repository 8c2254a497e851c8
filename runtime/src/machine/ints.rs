//! The shortcuts for untagged `int`s in local variables and arrays. They are most of what a loop does, and so
//! are inlined in the loop over instructions. Where one does not apply, the op's other shortcut is tried.

use triomphe::Arc;

use super::shortcuts::Done;
use super::{Machine, Scope};
use crate::ir::code::{Access, Arithmetic, Int, IntTest, Then};
use crate::ir::{Operand, Slot};
use crate::operators::{BinaryOp, plain};
use crate::{Data, Type, Value};

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn test_ints(&self, scope: Scope, test: &Option<IntTest>) -> Option<bool> {
        let IntTest { operands: [left, right], low, width } = test.as_ref()?;
        let difference = i64::from(self.int(scope, left)?) - i64::from(self.int(scope, right)?);
        Some((difference - low) as u64 <= *width)
    }

    #[inline(always)]
    pub(super) fn combine_ints(&mut self, scope: Scope, op: BinaryOp, arithmetic: &Arithmetic) -> Option<Done> {
        let [left, right] = arithmetic.ints.as_ref()?;
        let result = plain::on_ints(op, self.int(scope, left)?, self.int(scope, right)?)?;
        let (to, done) = match arithmetic.then {
            Then::Unknown => (arithmetic.to, Done::This),
            Then::Converts(to, Type::Int) => (to, Done::NextToo),
            Then::Assigns(to) if matches!(self.stack[scope.position(to)].data, Data::Int(_)) => (to, Done::NextToo),
            _ => return None,
        };
        self.put(scope, to, 0, || Data::Int(result));
        Some(done)
    }

    #[inline(always)]
    pub(super) fn add_to_int(&mut self, scope: Scope, place: &Access, by: i32) -> Option<()> {
        let Access::Local(slot) = place else { return None };
        let Value { data: Data::Int(number), tag: 0 } = &mut self.stack[scope.position(*slot)] else { return None };
        *number = number.checked_add(by)?;
        Some(())
    }

    #[inline(always)]
    pub(super) fn update_int(&mut self, scope: Scope, place: &Access, op: BinaryOp, value: Operand) -> Option<()> {
        if op == BinaryOp::Add { self.add_to_int(scope, place, untagged_int(self.peek(scope, value))?) } else { None }
    }

    #[inline(always)]
    pub(super) fn load_int(&mut self, scope: Scope, to: Slot, place: &Access) -> Option<()> {
        let Access::Element(slot, index) = place else { return None };
        let Value { data: Data::List(list), tag: 0 } = &self.stack[scope.position(*slot)] else { return None };
        let number = untagged_int(list.items.get(list.position(untagged_int(self.peek(scope, *index))?))?)?;
        self.put(scope, to, 0, || Data::Int(number));
        Some(())
    }

    #[inline(always)]
    pub(super) fn store_int(&mut self, scope: Scope, place: &Access, value: Operand) -> Option<()> {
        let number = untagged_int(self.peek(scope, value))?;
        let target = match place {
            Access::Local(slot) => &mut self.stack[scope.position(*slot)],
            Access::Element(slot, index) => {
                let index = untagged_int(self.peek(scope, *index))?;
                let Value { data: Data::List(list), tag: 0 } = &mut self.stack[scope.position(*slot)] else {
                    return None;
                };
                let position = list.position(index);
                Arc::get_mut(list)?.items.get_mut(position)?
            }
            _ => return None,
        };
        let Value { data: Data::Int(old), tag: 0 } = target else { return None };
        *old = number;
        Some(())
    }

    #[inline(always)]
    fn int(&self, scope: Scope, operand: &Int) -> Option<i32> {
        match *operand {
            Int::In(slot) => untagged_int(&self.stack[scope.position(slot)]),
            Int::Known(number) => Some(number),
        }
    }
}

#[inline(always)]
fn untagged_int(value: &Value) -> Option<i32> {
    if let Value { data: Data::Int(number), tag: 0 } = value { Some(*number) } else { None }
}
