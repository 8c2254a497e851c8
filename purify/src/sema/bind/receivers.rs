//! Objects that are handed to the outside along with one of their methods, as in `dpConnect(this, this.changed, ..)`.

use semipure_grammar::{Node, ast};
use semipure_runtime::Type;
use semipure_runtime::ir::Callee;

use super::Binder;
use super::tree::{Expr, ExprKind};

impl Binder<'_> {
    /// The first argument of a function that connects or disconnects. An object is passed itself, not a copy.
    pub(super) fn receiver_argument(&mut self, argument: &ast::Expr) -> Expr {
        let is_this = self.has_this && is_this(argument);
        let object = if is_this { self.this(argument.span) } else { self.outside_argument(argument, Type::Any) };
        if object.ty.object_class().is_none() {
            return object;
        }
        let span = object.span;
        let object = if matches!(object.ty, Type::Class(_)) && object.is_place() {
            Expr { ty: Type::Any, span, kind: ExprKind::Address(Box::new(object)) }
        } else {
            object
        };
        if self.is_closed() {
            return object;
        }
        let model = if is_this { "sp_this" } else { "sp_receiver" };
        self.mentions.open(argument.span.start, format!("{model}("));
        self.mentions.close(argument.span.end, ")");
        self.mentions.runs_fixed_signatures = true;
        let callee = Callee::Function(self.shipped(model));
        Expr { ty: Type::Any, span, kind: ExprKind::Call { callee, arguments: vec![object] } }
    }

    /// Whether this is a method of a class that connects its own objects, so that a wait may call `this` back.
    pub(super) fn may_be_called_back(&self) -> bool {
        let Some(class) = self.class.filter(|_| self.has_this) else { return false };
        let lineage = self.project.class(class).layout.lineage.iter();
        let methods = lineage.flat_map(|owner| &self.project.class_syntax(*owner).methods);
        methods.flat_map(|method| Node::Function(method).descendants()).any(|node| {
            let Node::Expr(ast::Expr { kind: ast::ExprKind::Call { callee, arguments, .. }, .. }) = node else {
                return false;
            };
            matches!(&callee.kind, ast::ExprKind::Name(name) if takes_receiver(&name.text))
                && arguments.first().is_some_and(is_this)
        })
    }
}

/// Whether the built-in's model calls a method back.
pub(super) fn takes_receiver(builtin: &str) -> bool {
    ["dpConnect", "dpDisconnect", "dpQueryConnect", "dpQueryDisconnect"].iter().any(|start| builtin.starts_with(start))
}

fn is_this(expr: &ast::Expr) -> bool {
    matches!(&expr.kind, ast::ExprKind::Name(name) if &*name.text == "this")
}
