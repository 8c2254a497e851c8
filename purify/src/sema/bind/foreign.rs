//! The constructors of classes that nothing defines. Each is a call of the outside.

use semipure_grammar::ast::{self, Span};
use semipure_runtime::builtins::Family;
use semipure_runtime::{ClassId, Type};

use super::environment::access;
use super::mentions::{Adapter, Cause};
use super::tree::{Expr, ModelCall};
use super::{Binder, constant};
use crate::environment::models;

/// The text that a twin writes a constructor's call in place of, and what it writes around the call.
struct Rewrite<'a> {
    span: Span,
    before: &'a str,
    after: &'a str,
}

impl Binder<'_> {
    /// `new Valve("inlet")`.
    pub(super) fn new_foreign_object(&mut self, class: &str, arguments: &[ast::Expr], span: Span) -> Expr {
        self.construct_foreign("sp_new", class, arguments, span, Some(Rewrite { span, before: "", after: "" }))
    }

    /// `Valve inlet;`.
    pub(super) fn foreign_variable(&mut self, class: &str, variable: Span) -> Expr {
        // A twin's globals start blank where the outside would give them their value.
        let span = Span { start: variable.end, ..variable };
        let rewrite = self.function.map(|_| Rewrite { span, before: " = ", after: "" });
        self.construct_foreign("sp_construct", class, &[], variable, rewrite)
    }

    /// The twin of a class has no unknown base, so its constructor begins with a call of the model.
    pub(super) fn foreign_base(&mut self, class: ClassId, base: &ast::Name, arguments: &[ast::Expr]) -> Expr {
        let syntax = self.project.class_syntax(class);
        self.mentions.replace(Span { start: syntax.name.span.end, end: base.span.end }, "");
        let implied = format!("public {}() {{ ", syntax.name.text);
        let rewrite = match self.function.and_then(|id| self.module.syntax(id.index)) {
            None => {
                let brace = syntax.span.end - 1;
                Some(Rewrite { span: Span { start: brace, end: brace }, before: &implied, after: "; } " })
            }
            Some(ast::Function { parameter_list, body: ast::Body::Block(body), .. }) => {
                let span = Span { start: parameter_list.end, end: body.span.start + 1 };
                Some(Rewrite { span, before: " { ", after: ";" })
            }
            Some(_) => None,
        };
        self.construct_foreign("sp_construct", &base.text, arguments, base.span, rewrite)
    }

    fn construct_foreign(
        &mut self,
        model: &str,
        class: &str,
        arguments: &[ast::Expr],
        span: Span,
        rewrite: Option<Rewrite>,
    ) -> Expr {
        self.mentions.hazards.push((span, Cause::UndefinedClass(class.to_owned())));
        let bound = self.unknown_arguments(arguments);
        let adapter = Adapter { model: self.shipped(model), access: access(&bound) };
        if let Some(Rewrite { span, before, after }) = rewrite {
            let (callee, world) = (adapter.name(self.project), models::world_name(Family::External));
            let head = format!("{before}{callee}({world}, \"{class}\"");
            if let (Some(first), Some(last)) = (arguments.first(), arguments.last()) {
                self.mentions.replace(Span { end: first.span.start, ..span }, format!("{head}, "));
                self.mentions.replace(Span { start: last.span.end, ..span }, format!("){after}"));
            } else {
                self.mentions.replace(span, format!("{head}){after}"));
            }
            self.mentions.adapters.insert(adapter.clone());
        }
        let call = ModelCall {
            name: format!("new {class}"),
            family: Family::External,
            model: adapter.model,
            direct: vec![constant(class, span), constant(adapter.access.as_str(), span)],
            packed: Some(bound),
        };
        Expr { ty: Type::Any, ..self.model(call, span) }
    }
}
