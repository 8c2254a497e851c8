//! The shortcuts for untagged `int`s in local variables and arrays. They are most of what a loop does, and so
//! are inlined in the loop over instructions. Where one does not apply, the op's other shortcut is tried.

use triomphe::Arc;

use super::code::{Access, Arithmetic, Then};
use super::shortcuts::Done;
use super::{Machine, Scope};
use crate::ir::{Function, Operand, Slot};
use crate::operators::{BinaryOp, plain};
use crate::{Data, Type, Value};

/// An operand that may be an `int`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Int {
    In(Slot),
    Known(i32),
}

/// A comparison of two `int`s as a range for their difference, which takes no jump on the operator.
#[derive(Clone, Copy, Debug)]
pub(super) struct IntTest {
    operands: [Int; 2],
    low: i64,
    width: u64,
}

impl Int {
    /// `None` if either is a constant of another type.
    pub(super) fn pair(function: &Function, operands: [Operand; 2]) -> Option<[Int; 2]> {
        let [left, right] = operands.map(|operand| match operand {
            Operand::Slot(slot) | Operand::Take(slot) => Some(Int::In(slot)),
            Operand::Constant(index) => untagged_int(&function.constants[index as usize]).map(Int::Known),
        });
        Some([left?, right?])
    }
}

impl IntTest {
    pub(super) fn new(op: BinaryOp, operands: [Int; 2]) -> IntTest {
        const FAR: i64 = 1 << 32;
        let (low, high): (i64, i64) = match op {
            BinaryOp::Equal => (0, 0),
            BinaryOp::Less => (-FAR, -1),
            BinaryOp::LessOrEqual => (-FAR, 0),
            BinaryOp::Greater => (1, FAR),
            BinaryOp::GreaterOrEqual => (0, FAR),
            // All the way round.
            _ => (1, -1),
        };
        IntTest { operands, low, width: (high - low) as u64 }
    }
}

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
