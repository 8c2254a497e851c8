//! Expressions other than names and calls.

use super::tree::{Expr, ExprKind};
use crate::sema::project::{Category, Declared, binary_op, literal_value};
use semipure_grammar::ast::{self, Span};
use semipure_runtime::operators::{self, BinaryOp, UnaryOp};
use semipure_runtime::{ErrorKind, Type};

use super::calls::Site;
use super::objects::is_builtin_method;
use super::places::as_place;
use super::{Binder, Bound, constant, fail, typed};

impl Binder<'_> {
    /// `expected` is the type that the context wants: `Void` if the value is unused, `Any` if nothing is known.
    /// It only guidance the type of what the outside answers.
    pub(super) fn expr(&mut self, expr: &ast::Expr, expected: Type) -> Expr {
        let bound = self.bind(expr, expected).expr;
        if expected == Type::Function && bound.ty == Type::String {
            return self.unsupported("a function_ptr made from a string", expr.span);
        }
        bound
    }

    pub(super) fn bind(&mut self, expr: &ast::Expr, expected: Type) -> Bound {
        let span = expr.span;
        let plain = |kind, ty| Bound::from(Expr { kind, ty, span });
        match &expr.kind {
            ast::ExprKind::Literal(literal) => constant(literal_value(literal), span).into(),
            ast::ExprKind::Name(name) => self.name(name),
            ast::ExprKind::Scoped { scope, name } => self.scoped_name(scope, name),
            ast::ExprKind::Dollar(name) => self.dollar(name).into(),
            ast::ExprKind::Unary { op, operand } => {
                let op = match op {
                    ast::UnaryOp::Plus => return self.bind(operand, expected),
                    ast::UnaryOp::Minus => UnaryOp::Minus,
                    ast::UnaryOp::Not => UnaryOp::Not,
                    ast::UnaryOp::Complement => UnaryOp::Complement,
                };
                let operand = self.expr(operand, if op == UnaryOp::Not { Type::Bool } else { Type::Int });
                let ty = operators::unary_type(op, operand.ty);
                plain(ExprKind::Unary { op, operand: Box::new(operand) }, ty)
            }
            ast::ExprKind::Binary { op, left, right } => self.binary(*op, left, right, span).into(),
            ast::ExprKind::Assign { op, target, value } => {
                self.assignment(op.and_then(binary_op), target, value, span).into()
            }
            ast::ExprKind::Step { up, prefix, target } => match self.target(target) {
                Ok(target) => {
                    let ty = target.ty;
                    plain(ExprKind::Increment { up: *up, prefix: *prefix, target: Box::new(target) }, ty)
                }
                Err(failure) => failure.into(),
            },
            ast::ExprKind::Conditional { condition, then, otherwise } => {
                let condition = Box::new(self.expr(condition, Type::Bool));
                let (then, otherwise) = (self.bind(then, expected), Box::new(self.expr(otherwise, expected)));
                let ty = if then.expr.ty == otherwise.ty { otherwise.ty } else { Type::Any };
                let declared = Declared { ty, category: then.category };
                typed(ExprKind::Conditional { condition, then: Box::new(then.expr), otherwise }, declared, span)
            }
            ast::ExprKind::Cast { ty, operand } => {
                let declared = self.declared_type(Some(ty));
                typed(ExprKind::Convert(Box::new(self.expr(operand, declared.ty))), declared, span)
            }
            ast::ExprKind::Index { base, index } => {
                let Bound { expr: base, category } = self.bind(base, Type::DYN_ANY);
                let ty = match base.ty {
                    Type::String => Type::Char,
                    Type::LangString => Type::String,
                    other => other.element().unwrap_or(Type::Any),
                };
                let index = self.expr(index, if base.ty == Type::Mapping { Type::String } else { Type::Int });
                typed(ExprKind::Index { base: Box::new(base), index: Box::new(index) }, Declared { ty, category }, span)
            }
            ast::ExprKind::Member { base, name } => {
                let owner = self.owner(base, &name.text);
                if owner.category == Category::Plain {
                    self.field(owner.expr, name, span)
                } else {
                    self.shape_get(owner.expr, base.span, name, expected).into()
                }
            }
            ast::ExprKind::Call { callee, arguments, argument_list } => {
                self.call(callee, arguments, *argument_list, expected)
            }
            ast::ExprKind::New { ty, arguments } => self.new_object(ty, arguments, span),
            ast::ExprKind::Sequence(items) => {
                let items: Vec<_> = items.iter().map(|item| self.expr(item, expected)).collect();
                let ty = items.last().map_or(Type::Void, |last| last.ty);
                plain(ExprKind::Sequence(items), ty)
            }
        }
    }

    fn binary(&mut self, op: ast::BinaryOp, left: &ast::Expr, right: &ast::Expr, span: Span) -> Expr {
        let Some(op) = binary_op(op) else {
            let (left, right) = (Box::new(self.expr(left, Type::Bool)), Box::new(self.expr(right, Type::Bool)));
            return Expr {
                kind: ExprKind::Logical { all: op == ast::BinaryOp::And, left, right },
                ty: Type::Bool,
                span,
            };
        };
        let left = self.bind(left, self.evident_type(right)).expr;
        let right = self.bind(right, left.ty).expr;
        let ty = operators::binary_type(op, left.ty, right.ty);
        Expr { kind: ExprKind::Binary { op, left: Box::new(left), right: Box::new(right) }, ty, span }
    }

    /// The type of a literal or a local variable, without binding it.
    fn evident_type(&self, expr: &ast::Expr) -> Type {
        match &expr.kind {
            ast::ExprKind::Literal(literal) => literal_value(literal).ty(),
            ast::ExprKind::Unary { op: ast::UnaryOp::Minus, operand } => self.evident_type(operand),
            ast::ExprKind::Name(name) if super::names::boolean(&name.text).is_some() => Type::Bool,
            ast::ExprKind::Name(name) => {
                self.local(&name.text).map_or(Type::Any, |local| self.locals[local as usize].ty)
            }
            _ => Type::Any,
        }
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: &ast::Expr, value: &ast::Expr, span: Span) -> Expr {
        let target = match &target.kind {
            ast::ExprKind::Member { base, name } => {
                let owner = self.owner(base, &name.text);
                if owner.category != Category::Plain {
                    return self.shape_set(owner.expr, base, name, op, value);
                }
                let field = self.field(owner.expr, name, target.span).expr;
                self.writable(field)
            }
            ast::ExprKind::Call { callee, arguments, argument_list }
                if op.is_none()
                    && let ast::ExprKind::Member { base, name } = &callee.kind =>
            {
                let owner = self.owner(base, &name.text);
                let site = Site { callee: callee.span, arguments, parentheses: *argument_list, expected: Type::Void };
                if owner.category != Category::Plain {
                    return self.shape_call(owner.expr, base.span, name, site, Some(value));
                }
                let element = self.method_call(owner.expr, base, name, site).expr;
                self.writable(element)
            }
            _ => self.target(target),
        };
        let value = Box::new(self.expr(value, target.as_ref().map_or(Type::Any, |target| target.ty)));
        match target {
            Ok(target) => Expr { ty: target.ty, kind: ExprKind::Assign { op, target: Box::new(target), value }, span },
            Err(failure) => failure,
        }
    }

    fn target(&mut self, target: &ast::Expr) -> Result<Expr, Expr> {
        let target = self.expr(target, Type::Any);
        self.writable(target)
    }

    fn writable(&mut self, target: Expr) -> Result<Expr, Expr> {
        let target = as_place(target);
        if matches!(target.kind, ExprKind::Fail(_)) {
            return Err(target);
        }
        if !target.is_place() && !matches!(target.root().ty, Type::Pointer(_) | Type::Class(_)) {
            let message = format!("{} cannot be assigned to", self.text(target.span));
            return Err(fail(ErrorKind::WrongArguments.fault(message), target.span));
        }
        self.note_write(&target);
        Ok(target)
    }

    pub(super) fn note_write(&mut self, target: &Expr) {
        match target.root().kind {
            ExprKind::Local(local) => self.facts[local as usize].is_set = true,
            ExprKind::Global(id) => {
                if let Some(used) = self.mentions.globals.iter_mut().rfind(|used| used.global == id) {
                    used.written = true;
                }
            }
            _ => {}
        }
    }

    /// What stands before a dot. Its category is `Plain` unless the member belongs to the outside.
    pub(super) fn owner(&mut self, base: &ast::Expr, member: &str) -> Bound {
        if let ast::ExprKind::Name(name) = &base.kind
            && !self.is_known(&name.text)
        {
            self.mentions.replace(name.span, format!("\"{}\"", name.text));
            return Bound { expr: constant(&*name.text, name.span), category: Category::Shape };
        }
        let mut owner = self.bind(base, Type::Any);
        if matches!(owner.expr.ty, Type::Class(_)) {
            owner.expr = as_place(owner.expr);
        }
        let may_be_object = owner.expr.ty.is_open() && self.project.member_names.contains(member);
        if may_be_object
            && owner.category == Category::Plain
            && !is_builtin_method(member)
            && let Some(collaborator) = self.collaborator(base, &owner.expr)
        {
            return collaborator;
        }
        let is_builtin = match owner.expr.ty {
            Type::Any | Type::Mixed => self.project.member_names.contains(member) || is_builtin_method(member),
            ty => semipure_runtime::builtins::method(ty, member).is_some(),
        };
        owner.category = match (owner.category, owner.expr.ty) {
            (_, Type::Dyn(_) | Type::Vector(_)) => Category::Plain,
            (Category::Plain, Type::Any | Type::Mixed | Type::String) if !is_builtin => Category::Shape,
            (category, _) => category,
        };
        owner
    }

    pub(super) fn field(&mut self, base: Expr, name: &ast::Name, span: Span) -> Bound {
        let class = base.ty.object_class().map(|class| self.project.class(class.id));
        if let Some(global) = class.and_then(|class| class.statics.get(&name.text)) {
            return self.global(*global, name.span);
        }
        if let Some(class) = class
            && !class.fields.contains_key(&name.text)
            && let Some(mut pointer) = self.method_pointer(class, name, span)
        {
            pointer.expr.span = span;
            return pointer;
        }
        let declared = class.and_then(|class| class.fields.get(&name.text)).copied().unwrap_or(Type::Any.into());
        typed(ExprKind::Field { base: Box::new(base), name: name.text.clone() }, declared, span)
    }
}
