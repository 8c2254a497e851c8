//! Expressions.

use semipure_purify::tree::{Expr, ExprKind};
use semipure_runtime::ir::{Base, Instruction, Operand, Place, Slot, Step, Terminator};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Type, Value};

use super::Builder;
use crate::literals::folded;

impl Builder<'_> {
    /// Evaluates an expression whose value nobody uses.
    pub(super) fn effect(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Assign { op, target, value } => {
                self.assign(*op, target, value, false);
            }
            ExprKind::Increment { up, target, .. } => {
                let place = self.place(target, false);
                self.emit(Instruction::Increment { place, up: *up });
            }
            ExprKind::Sequence(items) => items.iter().for_each(|item| self.effect(item)),
            _ => {
                self.value(expr);
            }
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Operand {
        if let Some(value) = self.known_value(expr) {
            return self.constant(value);
        }
        match &expr.kind {
            ExprKind::Constant(value) => self.constant(value.clone()),
            ExprKind::Local(slot) if !self.references[*slot as usize] => Operand::Slot(*slot),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Field { .. } | ExprKind::Index { .. } => {
                let place = self.place(expr, false);
                self.load(place)
            }
            ExprKind::Unary { op, operand } => {
                let operand = self.value(operand);
                self.computed(|to| Instruction::Unary { to, op: *op, operand })
            }
            ExprKind::Binary { op, left, right } => {
                let left = self.value_before(left, std::slice::from_ref(right));
                let right = self.value(right);
                self.computed_from(Some(left), |to| Instruction::Binary { to, op: *op, left, right })
            }
            ExprKind::Logical { all, left, right } => self.logical(*all, left, right),
            ExprKind::Assign { op, target, value } => {
                let place = self.assign(*op, target, value, true);
                self.load(place)
            }
            ExprKind::Increment { up, prefix, target } => {
                let place = self.place(target, true);
                let before = if *prefix { None } else { Some(self.load(place.clone())) };
                self.emit(Instruction::Increment { place: place.clone(), up: *up });
                before.unwrap_or_else(|| self.load(place))
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let [no, yes, after] = [self.new_block(), self.new_block(), self.new_block()];
                let (to, test) = (self.temporary(), self.value(condition));
                self.branch(test, condition.span, [no, yes]);
                for (block, expr) in [(yes, then), (no, otherwise)] {
                    self.current = block;
                    let from = self.value(expr);
                    self.emit(Instruction::Copy { to, from });
                    self.end_at(Terminator::Jump(after), after);
                }
                Operand::Take(to)
            }
            ExprKind::Convert(operand) => self.converted(operand, expr.ty),
            ExprKind::Call { callee, arguments } => self.call(callee, arguments),
            ExprKind::Model(call) => self.model_call(call),
            ExprKind::Construct { class, arguments } => self.construct(*class, expr.ty, arguments),
            ExprKind::Allocate(value) => {
                let from = self.value(value);
                self.computed(|to| Instruction::Allocate { to, ty: value.ty, from })
            }
            ExprKind::Address(target) => {
                let place = self.place(target, false);
                self.computed(|to| Instruction::Address { to, place })
            }
            ExprKind::Sequence(items) => {
                let Some((last, first)) = items.split_last() else { return self.constant(Value::EMPTY) };
                first.iter().for_each(|item| self.effect(item));
                self.value(last)
            }
            ExprKind::Assumed(what, value) => {
                self.emit(Instruction::Assume(what));
                self.value(value)
            }
            ExprKind::Fail(fault) => {
                self.emit(Instruction::Fail(fault.clone()));
                self.constant(Value::EMPTY)
            }
        }
    }

    pub(super) fn known_value(&self, expr: &Expr) -> Option<Value> {
        match expr.kind {
            ExprKind::Global(id) => self.literals.get(self.project, id).cloned(),
            _ => folded(expr),
        }
    }

    /// The value as it is now, even if what is evaluated `later` changes the variable.
    pub(super) fn value_before(&mut self, expr: &Expr, later: &[impl std::borrow::Borrow<Expr>]) -> Operand {
        match self.value(expr) {
            from @ Operand::Slot(_) if later.iter().any(|later| may_write(later.borrow())) => {
                self.computed(|to| Instruction::Copy { to, from })
            }
            operand => operand,
        }
    }

    pub(super) fn converted(&mut self, expr: &Expr, ty: Type) -> Operand {
        let from = self.value(expr);
        let is_certain = matches!(from, Operand::Constant(_) | Operand::Slot(_)) && expr.ty == ty;
        if ty.is_open() || is_certain {
            from
        } else {
            self.computed_from(Some(from), |to| Instruction::Convert { to, ty, from })
        }
    }

    /// Gives a variable its first value. An object is constructed in place, as its constructor may hand out `this`.
    pub(super) fn initialise(&mut self, to: Slot, ty: Type, initial: &Expr) {
        match &initial.kind {
            ExprKind::Construct { class, arguments } if initial.ty == ty && matches!(ty, Type::Class(_)) => {
                self.emit(Instruction::Blank { to, class: *class });
                self.run_constructor(*class, Place::slot(to), arguments);
            }
            _ => {
                let from = self.value(initial);
                self.emit(Instruction::Convert { to, ty, from });
            }
        }
    }

    fn logical(&mut self, all: bool, left: &Expr, right: &Expr) -> Operand {
        let (to, from) = (self.temporary(), self.value(left));
        self.emit(Instruction::Truth { to, from });
        let [second, after] = [self.new_block(), self.new_block()];
        self.branch(Operand::Slot(to), left.span, if all { [after, second] } else { [second, after] });
        self.current = second;
        let from = self.value(right);
        self.emit(Instruction::Truth { to, from });
        self.go_to(after);
        Operand::Take(to)
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &Expr, value: &Expr, is_read: bool) -> Place {
        // `s = s + x` is `s += x`, which appends in place.
        if let (None, ExprKind::Local(slot), ExprKind::Binary { op, left, right }) = (op, &target.kind, &value.kind)
            && matches!(left.kind, ExprKind::Local(same) if same == *slot)
            && !may_write(right)
        {
            return self.assign(Some(*op), target, right, is_read);
        }
        let value = self.value_before(value, &[target]);
        let place = self.place(target, is_read);
        self.emit(match op {
            None => Instruction::Store { place: place.clone(), value },
            Some(op) => Instruction::Update { place: place.clone(), op, value },
        });
        place
    }

    fn load(&mut self, place: Place) -> Operand {
        self.computed(|to| Instruction::Load { to, place, grow: false })
    }

    /// Where the expression's value is; in a temporary if it names no variable.
    /// A `reusable` place keeps its indices, so that several instructions can use it.
    pub(super) fn place(&mut self, expr: &Expr, reusable: bool) -> Place {
        match &expr.kind {
            ExprKind::Local(slot) => Place::slot(*slot),
            ExprKind::Global(id) => Place { base: Base::Global(*id), path: Vec::new() },
            ExprKind::Field { base, name } => {
                let mut place = self.place(base, reusable);
                place.path.push(Step::Field(name.clone()));
                place
            }
            ExprKind::Index { base, index } => {
                let mut place = self.place(base, reusable);
                place.path.push(Step::Index(match self.value(index) {
                    Operand::Take(slot) if reusable => Operand::Slot(slot),
                    operand => operand,
                }));
                place
            }
            _ => match self.value(expr) {
                Operand::Take(slot) => Place::slot(slot),
                from => {
                    let to = self.temporary();
                    self.emit(Instruction::Copy { to, from });
                    Place::slot(to)
                }
            },
        }
    }
}

/// Whether evaluating it may change a local variable.
pub(super) fn may_write(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Fail(_) => false,
        ExprKind::Field { base: inner, .. }
        | ExprKind::Unary { operand: inner, .. }
        | ExprKind::Convert(inner)
        | ExprKind::Assumed(_, inner) => may_write(inner),
        ExprKind::Index { base: left, index: right } | ExprKind::Binary { left, right, .. } => {
            may_write(left) || may_write(right)
        }
        ExprKind::Call { callee: semipure_runtime::ir::Callee::Builtin(builtin), arguments } => {
            builtin.parameters.iter().any(|parameter| parameter.by_reference) || arguments.iter().any(may_write)
        }
        _ => true,
    }
}
