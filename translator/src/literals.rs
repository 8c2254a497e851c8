//! Constants that are just a literal, which code uses as if the literal stood in their place.

use semipure_purify::Project;
use semipure_purify::tree::{Expr, ExprKind, StmtKind};
use semipure_runtime::{Context, GlobalId, Type, Value, convert, operators};

use crate::lazy::LazyTable;

#[derive(Default)]
pub(crate) struct Literals(LazyTable<Option<Value>>);

impl Literals {
    pub(crate) fn get(&self, project: &Project, id: GlobalId) -> Option<&Value> {
        self.0.get(id.module, id.index, || if project.is_constant(id) { literal(project, id) } else { None }).as_ref()
    }
}

/// The value of a global whose initialiser is a literal.
fn literal(project: &Project, id: GlobalId) -> Option<Value> {
    let body = project.bind_initializer(id);
    let StmtKind::Return(Some(initial)) = &body.statements.first()?.kind else { return None };
    let context = &mut Context::default();
    let value = convert::convert(context, &folded(initial)?, project.global_type(id).ty).ok()?;
    if context.assumed.is_empty() { Some(value) } else { None }
}

/// The value of a literal, negative ones included.
pub(crate) fn folded(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(value) => Some(value.clone()),
        ExprKind::Unary { op: op @ operators::UnaryOp::Minus, operand }
            if matches!(operand.ty, Type::Int | Type::Float | Type::Long) =>
        {
            operators::unary(&mut Context::default(), *op, &folded(operand)?).ok()
        }
        _ => None,
    }
}
