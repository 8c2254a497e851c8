//! The methods of arrays that return a reference to an element: `at`, `first` and `last`.

use semipure_runtime::ir::Callee;
use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Type, builtins};

use super::constant;
use super::tree::{Expr, ExprKind};

/// The expression with each such call turned into the element itself, for where it may be written.
pub(super) fn as_place(expr: Expr) -> Expr {
    let kind = match expr.kind {
        ExprKind::Index { base, index } => ExprKind::Index { base: Box::new(as_place(*base)), index },
        ExprKind::Field { base, name } => ExprKind::Field { base: Box::new(as_place(*base)), name },
        _ => return element(&expr).unwrap_or(expr),
    };
    Expr { kind, ..expr }
}

fn element(call: &Expr) -> Option<Expr> {
    let ExprKind::Call { callee: Callee::Builtin(builtin), arguments } = &call.kind else { return None };
    let int = |kind| Expr { kind, ty: Type::Int, span: call.span };
    let plus = |left, step: i32| {
        int(ExprKind::Binary { op: BinaryOp::Add, left: Box::new(left), right: Box::new(constant(step, call.span)) })
    };
    let (list, position) = match (builtin.name, arguments.as_slice()) {
        ("list.at", [list, position]) => (list, position.clone()),
        ("list.first", [list]) => (list, constant(0, call.span)),
        ("list.last", [list]) if is_repeatable(list) => {
            let callee = Callee::Builtin(builtins::find("list.count")?);
            (list, plus(int(ExprKind::Call { callee, arguments: arguments.clone() }), -1))
        }
        _ => return None,
    };
    let mut index = if matches!(list.ty, Type::Dyn(_)) { plus(position, 1) } else { position };
    // Writing past the end would make the array grow, where the method throws.
    if arguments.iter().all(is_repeatable) {
        index = int(ExprKind::Sequence(vec![call.clone(), index]));
    }
    let kind = ExprKind::Index { base: Box::new(as_place(list.clone())), index: Box::new(index) };
    Some(Expr { kind, ty: call.ty, span: call.span })
}

/// Whether evaluating it twice does no more than evaluating it once.
fn is_repeatable(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Global(_) => true,
        ExprKind::Field { base, .. } => is_repeatable(base),
        ExprKind::Index { base: left, index: right } | ExprKind::Binary { left, right, .. } => {
            is_repeatable(left) && is_repeatable(right)
        }
        ExprKind::Call { callee: Callee::Builtin(builtin), arguments } => {
            matches!(builtin.name, "list.at" | "list.first" | "list.last" | "list.count")
                && arguments.iter().all(is_repeatable)
        }
        _ => false,
    }
}
