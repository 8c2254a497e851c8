//! The operations that the proof understands. Each gives `None` where it might fail or might follow a pointer.

use semipure_runtime::builtins::{Builtin, Items, Meaning};
use semipure_runtime::operators::{BinaryOp, UnaryOp, binary_type, common_type, unary_type};
use semipure_runtime::{Context, Operation, Type, Value};

use super::formulas::{Formula, Formulas, integer_sort, known_type};
use crate::input::samples::{coerce, number};
use crate::solve::smt::query::Sort;
use crate::solve::smt::syntax;

/// Whether no value of the type can hold an object or a pointer.
pub(super) fn is_closed(ty: Type) -> bool {
    match ty.element() {
        Some(element) => is_closed(element),
        None => known_type(ty) != Type::Any && ty != Type::Mapping,
    }
}

fn is_number(ty: Type) -> bool {
    integer_sort(ty).is_some() || ty == Type::Float
}

fn is_scalar(ty: Type) -> bool {
    is_number(ty) || matches!(ty, Type::String | Type::Time)
}

impl Formulas {
    pub(super) fn operation(&mut self, operation: Operation, operands: &[Formula]) -> Option<Formula> {
        if let (Operation::Convert(ty), [operand]) = (operation, operands)
            && (ty.is_open() || ty == self.ty(*operand))
        {
            return Some(*operand);
        }
        if !operands.iter().all(|operand| is_closed(self.ty(*operand))) {
            return None;
        }
        match operation {
            Operation::Convert(ty) if !is_closed(ty) => return None,
            Operation::Call(builtin) | Operation::Written(builtin, _) if !self.cannot_fail(builtin, operands) => {
                return None;
            }
            _ => {}
        }
        if let Some(mut values) = operands.iter().map(|it| self.value(*it).cloned()).collect::<Option<Vec<_>>>() {
            return Some(self.constant(operation.apply(&mut Context::default(), &mut values).ok()?));
        }
        match (operation, operands) {
            (Operation::Convert(ty), [operand]) => self.converted(*operand, ty),
            (Operation::Truth, [operand]) => Some(self.truth(*operand)),
            (Operation::Unary(op), [operand]) => self.unary(op, *operand),
            (Operation::Binary(op), [left, right]) if op.is_comparison() => self.comparison(op, *left, *right),
            (Operation::Binary(op), [_, right]) if self.may_divide_by_zero(op, *right) => None,
            (Operation::Binary(op), [left, right]) => self.arithmetic(op, *left, *right),
            (Operation::Call(builtin), _) => Some(self.result_of(builtin, operands)),
            (Operation::Written(builtin, position), _) => {
                let name = format!("{} writes {position}", builtin.name);
                Some(self.uninterpreted(&name, operands, self.ty(operands[position])))
            }
            _ => None,
        }
    }

    fn may_divide_by_zero(&self, op: BinaryOp, divisor: Formula) -> bool {
        let is_safe = self.value(divisor).and_then(number).is_some_and(|it| (1.0..2e9).contains(&it.abs()));
        matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && !is_safe
    }

    fn convert(&mut self, operand: Formula, ty: Type) -> Option<Formula> {
        self.operation(Operation::Convert(ty), &[operand])
    }

    fn converted(&mut self, operand: Formula, ty: Type) -> Option<Formula> {
        let from = self.ty(operand);
        if ty == Type::Bool && is_number(from) {
            return Some(self.truth(operand));
        }
        if let (Some(source), Some(target)) = (integer_sort(from), integer_sort(ty)) {
            return Some(self.defined(syntax::converted("$0", from, source, target)?, &[operand], ty));
        }
        let cannot_fail = (is_number(from) && is_number(ty)) || (is_scalar(from) && ty == Type::String);
        if cannot_fail { Some(self.uninterpreted("convert", &[operand], ty)) } else { None }
    }

    fn truth(&mut self, operand: Formula) -> Formula {
        let is_false = match self.ty(operand) {
            Type::Bool => return operand,
            Type::Float => self.defined("(fp.isZero $0)", &[operand], Type::Bool),
            ty @ Type::Enum(_) => {
                self.defined(format!("(= $0 (_ bv0 {}))", syntax::width(ty).unwrap_or(32)), &[operand], Type::Bool)
            }
            ty if is_scalar(ty) => {
                let blank = self.constant(Value::default_of(ty));
                self.identical(operand, blank)
            }
            _ => self.uninterpreted("is false", &[operand], Type::Bool),
        };
        self.not(is_false)
    }

    fn unary(&mut self, op: UnaryOp, operand: Formula) -> Option<Formula> {
        let ty = unary_type(op, self.ty(operand));
        if ty == Type::Bool {
            let truth = self.truth(operand);
            return Some(self.not(truth));
        }
        match (op, self.ty(operand)) {
            (UnaryOp::Minus, Type::Float) => Some(self.defined("(fp.neg $0)", &[operand], ty)),
            (_, own) if integer_sort(own).is_none() => None,
            (UnaryOp::Minus, _) => {
                let zero = self.constant(0.into());
                self.arithmetic(BinaryOp::Subtract, zero, operand)
            }
            _ => {
                let ones = self.constant(coerce(&Value::from(-1), ty)?);
                self.arithmetic(BinaryOp::BitXor, operand, ones)
            }
        }
    }

    /// All six are put in terms of `==` and `<`, so that a path need not decide one question twice.
    fn comparison(&mut self, op: BinaryOp, left: Formula, right: Formula) -> Option<Formula> {
        let ty = match (self.ty(left), self.ty(right)) {
            (Type::Bool, Type::Bool) => Type::Int,
            (first, second) if is_number(first) && is_number(second) => common_type(first, second),
            (first, second) if first == second && is_scalar(first) => first,
            _ => return None,
        };
        let (left, right) = (self.convert(left, ty)?, self.convert(right, ty)?);
        let (first, second) = match op {
            BinaryOp::Greater | BinaryOp::LessOrEqual => (right, left),
            _ => (left, right),
        };
        let holds = match (op, ty) {
            (BinaryOp::Equal | BinaryOp::NotEqual, Type::Float) => {
                self.defined("(fp.eq $0 $1)", &[left.min(right), left.max(right)], Type::Bool)
            }
            (BinaryOp::Equal | BinaryOp::NotEqual, _) => self.identical(left, right),
            // Where one side is not a number, `<=` is not the opposite of `>`.
            (BinaryOp::LessOrEqual | BinaryOp::GreaterOrEqual, Type::Float) => {
                return Some(self.defined("(fp.leq $1 $0)", &[first, second], Type::Bool));
            }
            (_, Type::Float) => self.defined("(fp.lt $0 $1)", &[first, second], Type::Bool),
            (_, Type::Time) => self.defined("(bvslt $0 $1)", &[first, second], Type::Bool),
            (_, Type::String) => self.uninterpreted("less", &[first, second], Type::Bool),
            _ => {
                let less = syntax::binary(BinaryOp::Less, ty, integer_sort(ty)?, "$0", "$1")?;
                self.defined(less, &[first, second], Type::Bool)
            }
        };
        let is_negated = matches!(op, BinaryOp::NotEqual | BinaryOp::LessOrEqual | BinaryOp::GreaterOrEqual);
        Some(if is_negated { self.not(holds) } else { holds })
    }

    /// The result, if the divisor of a division is not zero.
    pub(super) fn arithmetic(&mut self, op: BinaryOp, left: Formula, right: Formula) -> Option<Formula> {
        let (first, second) = (self.ty(left), self.ty(right));
        let ty = binary_type(op, first, second);
        let are_integers = integer_sort(first).is_some() && integer_sort(second).is_some();
        let is_float = ty == Type::Float && is_number(first) && is_number(second);
        let is_text = ty == Type::String && is_scalar(first) && is_scalar(second);
        if !are_integers && !is_float && !is_text {
            return None;
        }
        let mut operands = [self.convert(left, ty)?, self.convert(right, ty)?];
        if matches!(op, BinaryOp::Add | BinaryOp::Multiply) && !is_text {
            operands.sort();
        }
        match integer_sort(ty) {
            Some(sort) => Some(self.defined(syntax::binary(op, ty, sort, "$0", "$1")?, &operands, ty)),
            None => Some(self.uninterpreted(op.symbol(), &operands, ty)),
        }
    }

    /// Whether it gives a result for all arguments of these types, and touches nothing but them.
    fn cannot_fail(&self, builtin: &Builtin, operands: &[Formula]) -> bool {
        use Meaning::*;
        let types: Vec<_> = operands.iter().map(|operand| self.ty(*operand)).collect();
        match builtin.meaning {
            Length(_) | IsEmpty(_) | Contains(_) | Find(_) | FindFromOne | Occurrences | StartsWith | EndsWith => true,
            Slice(_) | Prefix | Suffix | Split | SplitAtAny | Join | Trim | Normalise => true,
            Absolute | Round | TimePart(_) | MakeArray | Clear => true,
            Append | Push => types[0].element() == Some(types[1]),
            _ => false,
        }
    }

    fn result_of(&mut self, builtin: &Builtin, operands: &[Formula]) -> Formula {
        let first = operands.first().map_or(Type::Void, |first| self.ty(*first));
        match (builtin.meaning, first) {
            (Meaning::Length(Items::Bytes), Type::String) => {
                let empty = self.constant("".into());
                let is_empty = self.identical(operands[0], empty);
                // Any length that is not 0 is this for some number, and no length is negative.
                let number = self.uninterpreted("length", operands, Type::Int);
                let length = "(ite $0 (_ bv0 32) (ite (bvsgt $1 (_ bv0 32)) $1 (_ bv1 32)))";
                self.defined(length, &[is_empty, number], Type::Int)
            }
            (Meaning::Length(Items::Array), Type::Dyn(_) | Type::Vector(_)) => {
                let number = self.uninterpreted("length", operands, Type::Int);
                self.defined("(bvand $0 #x7fffffff)", &[number], Type::Int)
            }
            (Meaning::Absolute, Type::Int) if integer_sort(builtin.returns) == Some(Sort::Bits(32)) => {
                self.defined("(ite (bvslt $0 (_ bv0 32)) (bvneg $0) $0)", operands, Type::Int)
            }
            _ => self.uninterpreted(builtin.name, operands, builtin.returns),
        }
    }
}
