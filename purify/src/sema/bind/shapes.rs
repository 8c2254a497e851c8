//! A panel's `$` parameters, and the properties and methods of its shapes. Each becomes a call of a model.

use semipure_grammar::ast::{self, Name, Span};
use semipure_runtime::builtins::{self, Family};
use semipure_runtime::ir::Callee;
use semipure_runtime::operators::{self, BinaryOp};
use semipure_runtime::{Type, Value};

use super::calls::Site;
use super::environment::{access, answer_type, literal};
use super::mentions::Adapter;
use super::tree::{Expr, ExprKind, ModelCall};
use super::{Binder, constant};
use crate::sema::project::Origin;

impl Binder<'_> {
    pub(super) fn dollar(&mut self, name: &Name) -> Expr {
        let arguments = vec![constant(&*name.text, name.span)];
        if self.module.origin == Origin::Evaluated
            && let Some(builtin) = builtins::find("machine.dollar")
        {
            return Expr {
                kind: ExprKind::Call { callee: Callee::Builtin(builtin), arguments },
                ty: Type::String,
                span: name.span,
            };
        }
        self.mentions.replace(name.span, format!("sp_getDollarValue(sp_ui, \"{}\")", name.text));
        self.ui_call(&name.text, "sp_getDollarValue", arguments, None, name.span)
    }

    fn ui_call(
        &mut self,
        name: &str,
        model: &str,
        direct: Vec<Expr>,
        packed: Option<Vec<(Expr, bool)>>,
        span: Span,
    ) -> Expr {
        self.model(
            ModelCall { name: name.to_owned(), family: Family::Ui, model: self.shipped(model), direct, packed },
            span,
        )
    }

    /// `shape.property`.
    pub(super) fn shape_get(&mut self, shape: Expr, base: Span, property: &Name, expected: Type) -> Expr {
        let ty = property_type(&property.text).unwrap_or(answer_type(expected));
        let fallback = Value::default_of(ty);
        self.mentions.open(base.start, "sp_shapeGet(sp_ui, ");
        let rest = format!(", \"{}\", {})", property.text, literal(&fallback));
        self.mentions.replace(Span { start: base.end, end: property.span.end }, rest);
        let call = self.read_property(shape, base, property, fallback);
        Expr { ty: if ty == Type::Void { Type::Any } else { ty }, ..call }
    }

    fn read_property(&mut self, shape: Expr, base: Span, property: &Name, fallback: Value) -> Expr {
        let direct = vec![shape, constant(&*property.text, property.span), constant(fallback, property.span)];
        self.ui_call(&format!(".{}", property.text), "sp_shapeGet", direct, None, base.to(property.span))
    }

    /// `shape.property = value`, or with `op` a compound assignment.
    pub(super) fn shape_set(
        &mut self,
        shape: Expr,
        base: &ast::Expr,
        property: &Name,
        op: Option<BinaryOp>,
        syntax: &ast::Expr,
    ) -> Expr {
        let mut value = self.expr(syntax, property_type(&property.text).unwrap_or(Type::Any));
        let mut between = format!(", \"{}\", ", property.text);
        if let Some(op) = op {
            // The shape is named twice in the twin, which only a plain name allows.
            let (kind, text) = match &shape.kind {
                ExprKind::Constant(name) => (ExprKind::Constant(name.clone()), literal(name)),
                ExprKind::Local(local) => (ExprKind::Local(*local), self.text(base.span).to_owned()),
                _ => {
                    return self.unsupported(
                        "a compound assignment to a property of a computed shape",
                        base.span.to(syntax.span),
                    );
                }
            };
            let fallback = Value::default_of(answer_type(value.ty));
            between +=
                &format!("sp_shapeGet(sp_ui, {text}, \"{}\", {}) {} (", property.text, literal(&fallback), op.symbol());
            self.mentions.close(syntax.span.end, ")");
            let again = Expr { kind, ty: shape.ty, span: shape.span };
            let current = self.read_property(again, base.span, property, fallback);
            let ty = operators::binary_type(op, current.ty, value.ty);
            value = Expr {
                kind: ExprKind::Binary { op, left: Box::new(current), right: Box::new(value) },
                ty,
                span: syntax.span,
            };
        }
        self.mentions.open(base.span.start, "sp_shapeSet(sp_ui, ");
        self.mentions.replace(Span { start: base.span.end, end: syntax.span.start }, between);
        self.mentions.close(syntax.span.end, ")");
        let direct = vec![shape, constant(&*property.text, property.span), value];
        self.ui_call(&format!(".{}", property.text), "sp_shapeSet", direct, None, base.span.to(syntax.span))
    }

    /// `shape.method(arguments)`. In `shape.state(0) = value`, the `assigned` value is one more argument.
    pub(super) fn shape_call(
        &mut self,
        shape: Expr,
        base: Span,
        method: &Name,
        site: Site,
        assigned: Option<&ast::Expr>,
    ) -> Expr {
        let arguments: Vec<_> = site
            .arguments
            .iter()
            .chain(assigned)
            .map(|argument| (self.outside_argument(argument, Type::Any), false))
            .collect();
        if let Some(value) = assigned {
            let comma = if site.arguments.is_empty() { "" } else { ", " };
            self.mentions.replace(Span { start: site.parentheses.end - 1, end: value.span.start }, comma);
            self.mentions.close(value.span.end, ")");
        }
        let ty = match (property_type(&method.text), answer_type(site.expected)) {
            (Some(property), _) if arguments.is_empty() => property,
            (_, Type::Void) => Type::Int,
            (_, answer) => answer,
        };
        let fallback = Value::default_of(ty);
        let adapter = Adapter { model: self.shipped("sp_shapeCall"), access: access(&arguments) };
        self.mentions.open(base.start, format!("{}(sp_ui, ", adapter.name(self.project)));
        self.mentions.adapters.insert(adapter);
        let comma = if arguments.is_empty() { "" } else { ", " };
        let between = format!(", \"{}\", {}{comma}", method.text, literal(&fallback));
        self.mentions.replace(Span { start: base.end, end: site.parentheses.start + 1 }, between);
        let direct = vec![shape, constant(&*method.text, method.span), constant(fallback, method.span)];
        Expr { ty, ..self.ui_call(&format!(".{}", method.text), "sp_shapeCall", direct, Some(arguments), site.span()) }
    }
}

/// The types of the properties that scripts read most.
fn property_type(property: &str) -> Option<Type> {
    Some(match property {
        "text" | "name" | "selectedText" | "backCol" | "foreCol" | "toolTipText" | "shapeType" => Type::String,
        "visible" | "enabled" | "editable" => Type::Bool,
        "lineCount" | "columnCount" | "itemCount" | "selectedPos" | "number" => Type::Int,
        "items" | "selectedItems" => Type::DYN_STRING,
        _ => return None,
    })
}
