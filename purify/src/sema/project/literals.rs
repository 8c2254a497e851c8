//! The runtime's counterparts of the literals and operators in the syntax tree.

use semipure_grammar::ast::{self, Literal};
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Data, Value};

/// The value of a literal. An integer gets the first type that its suffixes allow and that holds it.
pub fn literal_value(literal: &Literal) -> Value {
    match *literal {
        Literal::Integer { value, unsigned, long, decimal } => match (unsigned, long) {
            (false, false) if value <= i32::MAX as u64 => (value as i32).into(),
            (_, false) if value <= u32::MAX.into() && (unsigned || !decimal) => (value as u32).into(),
            (false, _) if value <= i64::MAX as u64 => (value as i64).into(),
            _ => value.into(),
        },
        Literal::Float(number) => number.into(),
        Literal::Char(byte) => Data::Char(byte).into(),
        Literal::String(ref bytes) => Value::string(bytes.clone()),
    }
}

/// Returns the operator that the runtime performs. `&&` and `||` are control flow, and have none.
pub fn binary_op(op: ast::BinaryOp) -> Option<BinaryOp> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match op {
                $(ast::BinaryOp::$name => Some(BinaryOp::$name),)*
                ast::BinaryOp::And | ast::BinaryOp::Or => None,
            }
        };
    }
    same_names!(Add Subtract Multiply Divide Remainder BitAnd BitOr BitXor ShiftLeft ShiftRight
        Equal NotEqual Less LessOrEqual Greater GreaterOrEqual)
}

/// The text of a string literal that could be the name of a function or a variable.
pub(crate) fn quoted_name(expr: &ast::Expr) -> Option<&str> {
    let ast::ExprKind::Literal(Literal::String(bytes)) = &expr.kind else { return None };
    let is_name = bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    if is_name { str::from_utf8(bytes).ok() } else { None }
}
