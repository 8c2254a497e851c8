//! From a function's blocks to its [`Code`].

use super::code::{Access, Action, Arithmetic, Code, Container, Fork, Helper, Int, IntTest, Item, Jump, Op, Then, Way};
use crate::Type;
use crate::builtins::{Builtin, Items, Meaning};
use crate::ir::{Argument, Base, Callee, Function, Instruction, Operand, Place, Slot, Step, Terminator};
use crate::operators::{BinaryOp, UnaryOp};

/// Bounds the look ahead from a comparison, which a long chain of `&&` would make quadratic.
const MAX_OPS_SKIPPED: usize = 12;

impl Code {
    pub(super) fn of(function: &Function) -> Code {
        let mut code = Code { ops: Vec::new(), starts: Vec::new(), helper: Helper::of(function) };
        for ((id, block), mut statement) in (0..).zip(&function.blocks).zip(function.entry_statements()) {
            code.starts.push(code.ops.len() as u32);
            let mut begins_statement = false;
            let op = |action, index, statement, begins_statement| Op {
                action,
                block: id,
                index,
                statement,
                begins_statement,
                jump: None,
            };
            for (index, instruction) in (0..).zip(&block.instructions) {
                if let Instruction::Statement(next) = instruction {
                    code.ops.extend(begins_statement.then(|| op(Action::Nothing, index, statement, true)));
                    (statement, begins_statement) = (Some(*next), true);
                } else {
                    code.ops.push(op(Action::of(function, instruction), index, statement, begins_statement));
                    begins_statement = false;
                }
            }
            let count = block.instructions.len() as u32;
            code.ops.push(op(Action::ending(&block.end, count + 1), count, statement, begins_statement));
        }
        code.ops.shrink_to_fit();
        code.link();
        code.fuse(function);
        code
    }

    /// Turns the numbers of blocks into positions.
    fn link(&mut self) {
        for op in &mut self.ops {
            match &mut op.action {
                Action::Jump(Jump { target, .. }) => *target = self.starts[*target as usize],
                Action::Branch { fork, .. } => fork.targets = fork.targets.map(|block| self.starts[block as usize]),
                _ => {}
            }
        }
    }

    /// Tells ops what follows them. What follows stays, for when their shortcut does not apply.
    fn fuse(&mut self, function: &Function) {
        for next in 1..self.ops.len() {
            let [op, following] = self.ops.get_disjoint_mut([next - 1, next]).expect("two ops");
            match &mut op.action {
                Action::Add(it) | Action::Subtract(it) | Action::Multiply(it) | Action::Arithmetic(_, it) => {
                    it.then = Then::of(following, it.to);
                }
                &mut Action::Compare { op, to, left, right } => {
                    let ways = [false, true].map(|holds| self.way(next, Some((to, holds))));
                    if ways[0].jump.steps > 0 {
                        let ints = Int::pair(function, [left, right]).map(|ints| IntTest::new(op, ints));
                        self.ops[next - 1].action =
                            Action::CompareAndBranch { op, left, right, ints, ways: Box::new(ways) };
                    }
                }
                _ => {}
            }
            let jump = self.way(next, None).jump;
            self.ops[next - 1].jump = (jump.steps > 0).then_some(jump);
        }
    }

    /// Follows the ops from `start` on for as long as they only jump, or a `known` temporary decides all they do.
    fn way(&self, start: usize, known: Option<(Slot, bool)>) -> Way {
        let (mut held_in, holds) = known.unzip();
        let mut jump = Jump { target: start as u32, steps: 0 };
        for _ in 0..MAX_OPS_SKIPPED {
            let op = &self.ops[jump.target as usize];
            let (target, steps) = match op.action {
                _ if op.begins_statement => break,
                Action::Jump(Jump { target, steps }) => (target, steps),
                Action::Truth { to, from: Operand::Take(slot), negated: false } if held_in == Some(slot) => {
                    held_in = Some(to);
                    (jump.target + 1, 0)
                }
                Action::Branch { condition: condition @ (Operand::Slot(slot) | Operand::Take(slot)), fork }
                    if held_in == Some(slot) =>
                {
                    held_in = held_in.filter(|_| condition == Operand::Slot(slot));
                    (fork.targets[usize::from(holds == Some(true))], fork.steps)
                }
                _ => break,
            };
            jump = Jump { target, steps: jump.steps + steps };
        }
        Way { jump, held_in }
    }
}

impl Helper {
    fn of(function: &Function) -> Option<Helper> {
        Some(match function.name.as_str() {
            _ if !function.is_model => return None,
            "sp_noted" => Helper::Noted,
            "sp_observe" => Helper::Observe,
            "sp_effect" => Helper::Effect,
            "sp_keysAfter" => Helper::KeysAfter,
            "sp_splitName" => Helper::SplitName,
            "sp_checkElement" => Helper::CheckElement,
            "sp_dpRead" => Helper::Read,
            "sp_blank" => Helper::Blank,
            "sp_describe" => Helper::Describe,
            "sp_callKey" => Helper::CallKey,
            "sp_show" => Helper::Show,
            _ => return None,
        })
    }
}

impl Then {
    fn of(next: &Op, result: Slot) -> Then {
        match next.action {
            _ if next.begins_statement => Then::Unknown,
            Action::Store { place: Access::Local(slot), value } if value == Operand::Take(result) => {
                Then::Assigns(slot)
            }
            Action::Convert { to, from, ty: ty @ (Type::Int | Type::Long | Type::Float) }
                if from == Operand::Take(result) =>
            {
                Then::Converts(to, ty.interned())
            }
            _ => Then::Unknown,
        }
    }
}

impl Action {
    fn of(function: &Function, instruction: &Instruction) -> Action {
        match *instruction {
            Instruction::Copy { to, from } => Action::Convert { to, from, ty: Type::Any },
            Instruction::Convert { to, ty, from } => Action::Convert { to, from, ty },
            Instruction::Truth { to, from } => Action::Truth { to, from, negated: false },
            Instruction::Unary { to, op: UnaryOp::Not, operand } => Action::Truth { to, from: operand, negated: true },
            Instruction::Binary { to, op, left, right } if op.is_comparison() => {
                Action::Compare { op, to, left, right }
            }
            Instruction::Binary { to, op, left, right } => {
                let arithmetic =
                    Arithmetic { to, left, right, ints: Int::pair(function, [left, right]), then: Then::Unknown };
                match op {
                    BinaryOp::Add => Action::Add(arithmetic),
                    BinaryOp::Subtract => Action::Subtract(arithmetic),
                    BinaryOp::Multiply => Action::Multiply(arithmetic),
                    _ => Action::Arithmetic(op, arithmetic),
                }
            }
            Instruction::Load { to, ref place, .. } => Action::Load { to, place: Access::to(place) },
            Instruction::Store { ref place, value } => Action::Store { place: Access::to(place), value },
            Instruction::Update { ref place, op, value } => Action::Update { op, place: Access::to(place), value },
            Instruction::Increment { ref place, up } => {
                Action::Increment { place: Access::to(place), by: if up { 1 } else { -1 } }
            }
            Instruction::Call { to, ref callee, ref arguments } => {
                let inline =
                    if let Callee::Builtin(builtin) = callee { Action::inline(builtin, to, arguments) } else { None };
                inline.unwrap_or_else(|| Action::Call { to, callee: callee.clone(), arguments: arguments[..].into() })
            }
            _ => Action::General,
        }
    }

    fn inline(builtin: &Builtin, to: Slot, arguments: &[Argument]) -> Option<Action> {
        use Argument::{Place, Value};
        Some(match (builtin.meaning, arguments) {
            (Meaning::Length(Items::Array), &[Value(of)]) => {
                let is_method = builtin.name.contains('.');
                Action::Length { to, of, kind: if is_method { Container::Array } else { Container::DynArray } }
            }
            (Meaning::Length(Items::Bytes), &[Value(of)]) => Action::Length { to, of, kind: Container::String },
            (Meaning::Length(Items::Mapping), &[Value(of)]) => Action::Length { to, of, kind: Container::Mapping },
            (Meaning::Contains(Items::Mapping), &[Value(mapping), Value(key)]) => Action::HasKey { to, mapping, key },
            (Meaning::Find(Items::Bytes), &[Value(text), Value(part)]) => Action::Find { to, text, part },
            (Meaning::Slice(Items::Bytes), &[Value(text), Value(start)]) => {
                Action::Cut { to, text, start, length: None }
            }
            (Meaning::Slice(Items::Bytes), &[Value(text), Value(start), Value(length)]) => {
                Action::Cut { to, text, start, length: Some(length) }
            }
            (Meaning::Append | Meaning::Push, [Place(array), item]) => {
                let item = match item {
                    Value(operand) => Item::Value(*operand),
                    Place(place) => Item::Place(Box::new(place.clone())),
                };
                Action::Append { to, array: Access::to(array), item, gives_length: builtin.meaning == Meaning::Append }
            }
            _ => return None,
        })
    }

    fn ending(end: &Terminator, steps: u32) -> Action {
        match *end {
            Terminator::Jump(target) => Action::Jump(Jump { target, steps }),
            Terminator::Branch { condition, targets, .. } => {
                Action::Branch { condition, fork: Fork { targets, steps } }
            }
            Terminator::Return(value) => Action::Return { value, steps },
            Terminator::Rethrow(token) => Action::Rethrow { token, steps },
        }
    }
}

impl Access {
    fn to(place: &Place) -> Access {
        match (place.base, &place.path[..]) {
            (Base::Slot(slot), []) => Access::Local(slot),
            (Base::Slot(slot), [Step::Index(index)]) => Access::Element(slot, *index),
            (Base::Slot(slot), [Step::Index(row), Step::Index(column)]) => Access::Cell(slot, [*row, *column]),
            (Base::Slot(slot), [Step::Field(name)]) => Access::Field(slot, name.clone()),
            (Base::Global(id), []) => Access::Global(id),
            _ => Access::Other(Box::new(place.clone())),
        }
    }
}
