//! Statements.

use semipure_grammar::Node;
use semipure_grammar::ast::{self, Modifier};
use semipure_runtime::ir::Callee;
use semipure_runtime::{Fault, Type, builtins};

use super::tree::{Arm, Expr, ExprKind, Stmt, StmtKind};
use super::{Binder, LocalFacts, Variable, constant, fail};
use crate::sema::project::{ClassInfo, is_static_local};

impl Binder<'_> {
    pub(super) fn block(&mut self, statements: &[ast::Stmt]) -> Vec<Stmt> {
        let bound = self.scoped(|binder| statements.iter().map(|statement| binder.statement(statement)).collect());
        self.with_destruction(bound)
    }

    fn nested(&mut self, statement: &ast::Stmt) -> Box<Stmt> {
        Box::new(self.scoped(|binder| binder.statement(statement)))
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Stmt {
        let span = statement.span;
        let kind = match &statement.kind {
            ast::StmtKind::Empty => StmtKind::Block(Vec::new()),
            ast::StmtKind::Block(block) => StmtKind::Block(self.block(&block.statements)),
            ast::StmtKind::Declaration(declaration) => StmtKind::Block(self.declaration(declaration)),
            ast::StmtKind::Expr(expr) => {
                let expr = self.expr(expr, Type::Void);
                StmtKind::Expr(self.with_collection(expr))
            }
            ast::StmtKind::If { condition, then, otherwise } => StmtKind::If {
                condition: self.expr(condition, Type::Bool),
                then: self.nested(then),
                otherwise: otherwise.as_deref().map(|otherwise| self.nested(otherwise)),
            },
            ast::StmtKind::While { condition, body } => {
                let condition = Some(self.expr(condition, Type::Bool));
                StmtKind::Loop { condition, step: None, body: self.nested(body), tests_first: true }
            }
            ast::StmtKind::DoWhile { body, condition } => {
                let body = self.nested(body);
                StmtKind::Loop {
                    condition: Some(self.expr(condition, Type::Bool)),
                    step: None,
                    body,
                    tests_first: false,
                }
            }
            ast::StmtKind::For { start, condition, step, body } => self.scoped(|binder| {
                let start = start.as_deref().map(|start| binder.statement(start));
                let condition = condition.as_ref().map(|condition| binder.expr(condition, Type::Bool));
                let step = step.as_ref().map(|step| binder.expr(step, Type::Void));
                let kind = StmtKind::Loop { condition, step, body: binder.nested(body), tests_first: true };
                StmtKind::Block(start.into_iter().chain([Stmt { kind, span }]).collect())
            }),
            ast::StmtKind::Switch { subject, arms } => self.scoped(|binder| binder.switch(subject, arms)),
            ast::StmtKind::Try { body, catch, finally } => StmtKind::Try {
                body: self.block(&body.statements),
                catch: catch.as_ref().map(|block| self.block(&block.statements)),
                finally: finally.as_ref().map(|block| self.block(&block.statements)),
            },
            ast::StmtKind::Synchronized { locks, body } => {
                let body = *self.nested(body);
                return self.locked(None, locks, body);
            }
            ast::StmtKind::Return(value) => {
                let expected = if self.returns.ty == Type::Void { Type::Any } else { self.returns.ty };
                StmtKind::Return(value.as_ref().map(|value| self.expr(value, expected)))
            }
            ast::StmtKind::Break => StmtKind::Break,
            ast::StmtKind::Continue => StmtKind::Continue,
        };
        Stmt { kind, span }
    }

    fn switch(&mut self, subject: &ast::Expr, arms: &[ast::Arm]) -> StmtKind {
        let subject = self.expr(subject, Type::Any);
        let arms = arms.iter().map(|arm| Arm {
            label: arm.label.as_ref().map(|label| self.expr(label, subject.ty)),
            statements: arm.statements.iter().map(|statement| self.statement(statement)).collect(),
            span: arm.span,
        });
        StmtKind::Switch { arms: arms.collect(), subject }
    }

    fn declaration(&mut self, declaration: &ast::Declaration) -> Vec<Stmt> {
        let mut statements = Vec::new();
        if is_static_local(declaration) {
            if !self.depends_on_call(declaration) {
                return self.static_declaration(declaration);
            }
            let failure =
                Fault::Unsupported("a static local variable whose first value depends on the call".to_owned());
            statements.push(Stmt { kind: StmtKind::Expr(fail(failure, declaration.span)), span: declaration.span });
        }
        let declared = self.declared_type(declaration.ty.as_ref());
        for variable in &declaration.variables {
            let initial = self.initial_value(declaration, declared, variable);
            let is_const = declaration.modifiers.has(Modifier::Const);
            let is_set = variable.initial.is_some() || matches!(declared.ty, Type::Class(_));
            let local =
                self.declare(&variable.name.text, declared, LocalFacts { by_reference: false, is_const, is_set });
            let target = Expr { kind: ExprKind::Local(local), ty: declared.ty, span: variable.name.span };
            statements.push(Stmt { kind: StmtKind::Declare { target, initial }, span: variable.span });
        }
        statements
    }

    /// Whether it names a local variable or a part of `this`.
    fn depends_on_call(&self, declaration: &ast::Declaration) -> bool {
        Node::Declaration(declaration).descendants().any(|node| {
            let Node::Expr(ast::Expr { kind: ast::ExprKind::Name(name), .. }) = node else { return false };
            let is_member =
                |class: &ClassInfo| class.fields.contains_key(&name.text) || class.methods.contains_key(&*name.text);
            self.variable(&name.text).is_some()
                || (self.has_this && (&*name.text == "this" || self.own_class().is_some_and(is_member)))
        })
    }

    /// The variables are globals, which a twin declares at its end.
    fn static_declaration(&mut self, declaration: &ast::Declaration) -> Vec<Stmt> {
        self.mentions.replace(declaration.span, ";");
        let mut statements = Vec::new();
        for variable in &declaration.variables {
            let global = self.module.static_local(variable).expect("a module lists its static local variables");
            self.bring_into_scope(&variable.name.text, Variable::Static(global));
            if self.is_closed() {
                // A global gets its first value when it is first used.
                let first_use = self.global(global, variable.name.span).expr;
                statements.push(Stmt { kind: StmtKind::Expr(first_use), span: variable.span });
            }
        }
        statements
    }

    /// Holds locks around `body`. A generated test has one thread, and so needs none.
    pub(super) fn locked(&mut self, own: Option<String>, locks: &[ast::Expr], body: Stmt) -> Stmt {
        let mut names: Vec<String> = own.into_iter().collect();
        for lock in locks {
            self.expr(lock, Type::Any);
            names.push(self.text(lock.span).to_owned());
        }
        if !self.is_closed() {
            return body;
        }
        names.iter().fold(body, |body, name| {
            let span = body.span;
            let call = |builtin| {
                let callee = Callee::Builtin(builtins::find(builtin).expect("the machine has locks"));
                let kind = ExprKind::Call { callee, arguments: vec![constant(name.as_str(), span)] };
                Stmt { kind: StmtKind::Expr(Expr { kind, ty: Type::Void, span }), span }
            };
            let guarded = StmtKind::Try { body: vec![body], catch: None, finally: Some(vec![call("machine.unlock")]) };
            Stmt { kind: StmtKind::Block(vec![call("machine.lock"), Stmt { kind: guarded, span }]), span }
        })
    }
}
