//! Objects that are handed to the outside along with one of their methods, as in `dpConnect(this, this.changed, ..)`.

use semipure_grammar::Node;
use semipure_grammar::ast::{self, Span};
use semipure_runtime::ir::Callee;
use semipure_runtime::{ClassId, Type};

use super::Binder;
use super::tree::{Expr, ExprKind};

impl Binder<'_> {
    /// The first argument of a function that connects or disconnects. An object is passed itself, not a copy.
    pub(super) fn receiver_argument(&mut self, argument: &ast::Expr) -> Expr {
        let is_this = self.has_this && name_of(argument) == Some("this");
        let object = if is_this { self.this(argument.span) } else { self.outside_argument(argument, Type::Any) };
        if object.ty.object_class().is_none() {
            return object;
        }
        let (span, is_pointer) = (object.span, matches!(object.ty, Type::Pointer(_)));
        let object = if !is_pointer && object.is_place() {
            Expr { ty: Type::Any, span, kind: ExprKind::Address(Box::new(object)) }
        } else {
            object
        };
        if self.is_closed() {
            return object;
        }
        let model = match (is_this, is_pointer) {
            (true, _) => "sp_this",
            (false, true) => "sp_sharedReceiver",
            (false, false) => "sp_receiver",
        };
        self.mentions.open(argument.span.start, format!("{model}("));
        self.mentions.close(argument.span.end, ")");
        self.mentions.runs_fixed_signatures = true;
        let callee = Callee::Function(self.shipped(model));
        Expr { ty: Type::Any, span, kind: ExprKind::Call { callee, arguments: vec![object] } }
    }

    /// The name of the object that a wait here is likeliest to call back: the latest local one, or else `this`.
    pub(super) fn waiting_object(&self) -> Option<String> {
        let function = self.module.syntax(self.function?.index)?;
        self.declared.iter().rev().find_map(|name| {
            let local = self.local(name).filter(|local| !self.facts[*local as usize].is_const)?;
            let Type::Class(class) = self.locals[local as usize].ty else { return None };
            (connects(function, name) || self.connects_itself(class.id)).then(|| name.clone())
        })
    }

    /// Lets a twin tell the model the pointer to a new object whose constructor may have connected it.
    pub(super) fn note_new_receiver(&mut self, class: ClassId, span: Span) {
        if !self.is_closed() && self.connects_itself(class) {
            self.mentions.open(span.start, "sp_adopt(sp_connectionCount(), ");
            self.mentions.close(span.end, ")");
        }
    }

    fn connects_itself(&self, class: ClassId) -> bool {
        let mut lineage = self.project.class(class).layout.lineage.iter();
        lineage.any(|owner| self.project.class_syntax(*owner).methods.iter().any(|method| connects(method, "this")))
    }
}

/// Whether the function connects a method of the object with this name.
fn connects(function: &ast::Function, object: &str) -> bool {
    Node::Function(function).descendants().any(|node| {
        let Node::Expr(ast::Expr { kind: ast::ExprKind::Call { callee, arguments, .. }, .. }) = node else {
            return false;
        };
        name_of(callee).is_some_and(takes_receiver) && arguments.first().and_then(name_of) == Some(object)
    })
}

/// Whether the built-in's model calls a method back.
pub(super) fn takes_receiver(builtin: &str) -> bool {
    ["dpConnect", "dpDisconnect", "dpQueryConnect", "dpQueryDisconnect"].iter().any(|start| builtin.starts_with(start))
}

fn name_of(expr: &ast::Expr) -> Option<&str> {
    if let ast::ExprKind::Name(name) = &expr.kind { Some(&name.text) } else { None }
}
