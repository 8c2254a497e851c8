//! What each instruction does, in general.

use super::{Machine, Scope};
use crate::ir::Instruction;
use crate::{Outcome, Value};

impl<'a> Machine<'a> {
    #[inline(never)]
    pub(super) fn execute(&mut self, scope: Scope<'a>, instruction: &Instruction) -> Outcome<()> {
        let (to, value) = match instruction {
            Instruction::Copy { to, from } => (to, self.fetch(scope, *from)),
            Instruction::Convert { to, ty, from } => {
                let value = self.fetch(scope, *from);
                (to, self.convert(value, *ty)?)
            }
            Instruction::Truth { to, from } => {
                let value = self.fetch(scope, *from);
                (to, self.truth(&value)?)
            }
            Instruction::Unary { to, op, operand } => {
                let value = self.fetch(scope, *operand);
                (to, self.unary(*op, value)?)
            }
            Instruction::Binary { to, op, left, right } => {
                let (left, right) = (self.fetch(scope, *left), self.fetch(scope, *right));
                (to, self.binary(*op, &left, &right)?)
            }
            Instruction::Load { to, place, grow: false } => (to, self.load(scope, place)?),
            Instruction::Load { to, place, grow: true } => {
                let location = self.locate(scope, place)?;
                self.grow(&location)?;
                (to, self.read(&location)?)
            }
            Instruction::Store { place, value } => {
                let value = self.fetch(scope, *value);
                return self.store(scope, place, value);
            }
            Instruction::Update { place, op, value } => {
                let value = self.fetch(scope, *value);
                return self.update(scope, place, *op, value);
            }
            Instruction::Increment { place, up } => return self.increment(scope, place, *up),
            // Only a pure built-in whose shortcut did not apply, so there is no call to enter.
            Instruction::Call { to, callee, arguments } => {
                return self.call_instruction(scope, *to, callee, arguments).map(drop);
            }
            Instruction::Blank { to, class } => (to, self.blank(*class)),
            Instruction::Allocate { to, ty, from } => {
                let value = self.fetch(scope, *from);
                (to, self.allocate(*ty, value))
            }
            Instruction::Address { to, place } => {
                let location = self.locate(scope, place)?;
                (to, self.address(location)?)
            }
            Instruction::Given { to, position } => (to, Value::from((*position as usize) < self.frame().given)),
            Instruction::Caught { to } => (to, Value::from(self.caught.len() as u64 - 1)),
            Instruction::Assume(what) => {
                self.assume(what);
                return Ok(());
            }
            Instruction::Fail(fault) => return Err(fault.clone()),
            Instruction::Statement(_) => unreachable!("a statement is a mark on the op after it"),
        };
        self.stack[scope.position(*to)].set(value);
        Ok(())
    }

    /// Notes an assumption that belongs to no operation.
    pub(super) fn assume(&mut self, what: &'static str) {
        self.context.assume(what);
        self.report_assumptions();
    }

    #[inline]
    pub(super) fn report_assumptions(&mut self) {
        while let Some(what) = self.context.assumed.pop() {
            if let Some(tracker) = &mut self.tracker {
                tracker.assumed(what);
            }
        }
    }
}
