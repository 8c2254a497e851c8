//! The class of a statement: its text with every variable and literal replaced by its type.

use semipure_purify::tree::{Expr, ExprKind};
use semipure_runtime::builtins::Behaviour;
use semipure_runtime::ir::{Callee, Statement};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, OperationClass, Type, anonymous_type};

/// What a statement does with the value of its expression.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Effect,
    Condition,
    /// Stored in a new variable, or returned.
    Kept(Type),
    /// Compared with the subject of a `switch`.
    Label(Type),
}

pub(crate) fn statement(line: u32, expr: Option<&Expr>, purpose: Purpose) -> Statement {
    let mut class = Class::default();
    let text = expr.map(|expr| match purpose {
        Purpose::Effect => class.text(expr),
        Purpose::Condition => class.condition(expr),
        Purpose::Kept(ty) => format!("{} = {}", anonymous_type(ty), class.converted(expr, ty)),
        Purpose::Label(subject) => {
            class.add(Operation::Binary(BinaryOp::Equal), [subject, expr.ty]);
            format!("{} == {}", anonymous_type(subject), class.operand(expr))
        }
    });
    Statement { line, class: text.unwrap_or_default(), operations: class.operations }
}

#[derive(Default)]
struct Class {
    operations: Vec<OperationClass>,
}

impl Class {
    fn add(&mut self, operation: Operation, operands: impl IntoIterator<Item = Type>) {
        let class = OperationClass::new(operation, operands);
        // The machine handles pointers itself, and reports the operation on what they point at.
        let on_pointer = class.operands.first().is_some_and(|ty| matches!(ty, Type::Pointer(_)));
        if !on_pointer && !self.operations.contains(&class) {
            self.operations.push(class);
        }
    }

    fn condition(&mut self, expr: &Expr) -> String {
        let text = self.text(expr);
        if expr.ty == Type::Bool {
            return text;
        }
        self.add(Operation::Truth, [expr.ty]);
        format!("if ({text})")
    }

    fn converted(&mut self, expr: &Expr, ty: Type) -> String {
        let text = self.text(expr);
        self.convert(expr.ty, ty);
        text
    }

    fn convert(&mut self, from: Type, to: Type) {
        if from != to && !to.is_open() && !matches!(to, Type::Void | Type::Pointer(_) | Type::Class(_)) {
            self.add(Operation::Convert(to), [from]);
        }
    }

    fn operand(&mut self, expr: &Expr) -> String {
        let text = self.text(expr);
        let is_compound = matches!(
            expr.kind,
            ExprKind::Binary { .. } | ExprKind::Logical { .. } | ExprKind::Assign { .. } | ExprKind::Conditional { .. }
        );
        if is_compound { format!("({text})") } else { text }
    }

    fn list<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr>) -> String {
        items.into_iter().map(|item| self.text(item)).collect::<Vec<_>>().join(", ")
    }

    fn target(&mut self, target: &Expr) -> String {
        let ExprKind::Index { base, index } = &target.kind else { return self.text(target) };
        let text = format!("{}[{}]", self.target(base), self.text(index));
        self.add(Operation::Store, [base.ty, index.ty]);
        text
    }

    fn text(&mut self, expr: &Expr) -> String {
        let ty = anonymous_type(expr.ty);
        match &expr.kind {
            ExprKind::Constant(_)
            | ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Fail(_)
            | ExprKind::Address(_) => ty,
            ExprKind::Field { base, .. } => {
                self.text(base);
                ty
            }
            ExprKind::Assumed(_, value) | ExprKind::Allocate(value) => self.text(value),
            ExprKind::Index { base, index } => {
                let text = format!("{}[{}]", self.operand(base), self.text(index));
                self.add(Operation::Index, [base.ty, index.ty]);
                text
            }
            ExprKind::Unary { op, operand } => {
                let text = format!("{}{}", op.symbol(), self.operand(operand));
                self.add(Operation::Unary(*op), [operand.ty]);
                text
            }
            ExprKind::Binary { op, left, right } => {
                let text = format!("{} {} {}", self.operand(left), op.symbol(), self.operand(right));
                self.add(Operation::Binary(*op), [left.ty, right.ty]);
                text
            }
            ExprKind::Logical { all, left, right } => {
                format!("{} {} {}", self.condition(left), if *all { "&&" } else { "||" }, self.condition(right))
            }
            ExprKind::Assign { op: None, target, value } => {
                format!("{} = {}", self.target(target), self.converted(value, target.ty))
            }
            ExprKind::Assign { op: Some(op), target, value } => {
                let text = format!("{} {}= {}", self.target(target), op.symbol(), self.text(value));
                self.add(Operation::Binary(*op), [target.ty, value.ty]);
                self.convert(semipure_runtime::operators::binary_type(*op, target.ty, value.ty), target.ty);
                text
            }
            ExprKind::Increment { up, target, .. } => {
                let text = format!("{}{}", self.target(target), if *up { "++" } else { "--" });
                self.add(Operation::Increment(*up), [target.ty]);
                text
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                format!("{} ? {} : {}", self.condition(condition), self.text(then), self.text(otherwise))
            }
            ExprKind::Convert(operand) => {
                let text = format!("({ty}){}", self.operand(operand));
                self.convert(operand.ty, expr.ty);
                text
            }
            ExprKind::Call { callee: Callee::Builtin(builtin), arguments }
                if matches!(builtin.behaviour, Behaviour::Pure(_)) =>
            {
                let text = format!("{}({})", builtin.name, self.list(arguments));
                let mut types = Vec::new();
                for (position, argument) in arguments.iter().enumerate() {
                    let declared = builtin.parameter(position).map_or(Type::Any, |parameter| parameter.ty);
                    self.convert(argument.ty, declared);
                    types.push(if declared.is_open() { argument.ty } else { declared });
                }
                let defaults =
                    builtin.parameters.iter().skip(arguments.len()).map_while(|parameter| parameter.default.as_ref());
                self.add(Operation::Call(builtin), types.into_iter().chain(defaults.map(|value| value.ty())));
                text
            }
            ExprKind::Call { callee: Callee::Builtin(builtin), arguments } => {
                format!("{}({})", builtin.name, self.list(arguments))
            }
            ExprKind::Call { arguments, .. } | ExprKind::Construct { arguments, .. } => {
                format!("call({})", self.list(arguments))
            }
            ExprKind::Model(call) => {
                let packed = call.packed.iter().flatten().map(|(argument, _)| argument);
                let direct = if call.packed.is_none() { call.direct.as_slice() } else { &[] };
                format!("outside({})", self.list(direct.iter().chain(packed)))
            }
            ExprKind::Sequence(items) => self.list(items),
        }
    }
}
