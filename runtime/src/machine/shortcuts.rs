//! The commonest cases of the commonest instructions: untagged integers, and elements of local arrays.
//! Each does exactly what the general code would, and leaves all else to it.

use std::sync::Arc;

use super::Machine;
use super::execute::peek;
use crate::ir::{Base, Function, Instruction, Operand, Place, Step};
use crate::operators::BinaryOp;
use crate::{Data, Type, Value};

impl Machine<'_> {
    /// `None` if nothing was done.
    #[inline(always)]
    pub(super) fn shortcut(&mut self, function: &Function, base: usize, instruction: &Instruction) -> Option<()> {
        let integer = |stack: &[Value], operand: Operand| match *peek(stack, function, base, operand) {
            Value { data: Data::Int(number), tag: 0 } => Some(number),
            _ => None,
        };
        let (to, data) = match instruction {
            Instruction::Binary { to, op, left, right } if self.tracker.is_none() || !op.is_comparison() => {
                (to, on_integers(*op, integer(&self.stack, *left)?, integer(&self.stack, *right)?)?)
            }
            Instruction::Convert { to, ty: Type::Int, from } => (to, Data::Int(integer(&self.stack, *from)?)),
            Instruction::Truth { to, from } => match *peek(&self.stack, function, base, *from) {
                Value { data: Data::Bool(flag), tag: 0 } => (to, Data::Bool(flag)),
                _ => return None,
            },
            Instruction::Load { to, place: Place { base: Base::Slot(slot), path }, .. } => {
                let ([Step::Index(index)], Value { data: Data::List(list), tag: 0 }) =
                    (&path[..], &self.stack[base + *slot as usize])
                else {
                    return None;
                };
                let at = usize::try_from(i64::from(integer(&self.stack, *index)?) - list.first_index()).ok()?;
                self.stack[base + *to as usize] = list.items.get(at)?.clone();
                return Some(());
            }
            Instruction::Store { place: Place { base: Base::Slot(slot), path }, value } => {
                let number = integer(&self.stack, *value)?;
                let index = match &path[..] {
                    [] => None,
                    [Step::Index(index)] => Some(i64::from(integer(&self.stack, *index)?)),
                    _ => return None,
                };
                let target = match (index, &mut self.stack[base + *slot as usize]) {
                    (None, whole) => whole,
                    (Some(index), Value { data: Data::List(list), tag: 0 }) => {
                        let at = usize::try_from(index - list.first_index()).ok()?;
                        Arc::get_mut(list)?.items.get_mut(at)?
                    }
                    _ => return None,
                };
                let Data::Int(current) = &mut target.data else { return None };
                (*current, target.tag) = (number, 0);
                return Some(());
            }
            Instruction::Update { place: Place { base: Base::Slot(slot), path }, op, value } if path.is_empty() => {
                (slot, on_integers(*op, integer(&self.stack, Operand::Slot(*slot))?, integer(&self.stack, *value)?)?)
            }
            Instruction::Increment { place: Place { base: Base::Slot(slot), path }, up } if path.is_empty() => {
                (slot, Data::Int(integer(&self.stack, Operand::Slot(*slot))?.checked_add(if *up { 1 } else { -1 })?))
            }
            _ => return None,
        };
        let old = std::mem::replace(&mut self.stack[base + *to as usize], Value { data, tag: 0 });
        if matches!(old.data, Data::Empty | Data::Bool(_) | Data::Int(_)) {
            // Spares the call of the destructor, which has nothing to free.
            std::mem::forget(old);
        }
        Some(())
    }
}

/// `None` on an overflow or a division by zero, which the general code has to report.
#[inline(always)]
fn on_integers(op: BinaryOp, left: i32, right: i32) -> Option<Data> {
    Some(match op {
        BinaryOp::Add => Data::Int(left.checked_add(right)?),
        BinaryOp::Subtract => Data::Int(left.checked_sub(right)?),
        BinaryOp::Multiply => Data::Int(left.checked_mul(right)?),
        BinaryOp::Divide => Data::Int(left.checked_div(right)?),
        BinaryOp::Remainder => Data::Int(left.checked_rem(right)?),
        BinaryOp::Equal => Data::Bool(left == right),
        BinaryOp::NotEqual => Data::Bool(left != right),
        BinaryOp::Less => Data::Bool(left < right),
        BinaryOp::LessOrEqual => Data::Bool(left <= right),
        BinaryOp::Greater => Data::Bool(left > right),
        BinaryOp::GreaterOrEqual => Data::Bool(left >= right),
        _ => return None,
    })
}
