//! Objects that only the outside can have made, such as `mixed repo = makeRepository();` where nothing defines that function.
//! Their class is unknown, so a test answers their methods as it does those of a shape.

use semipure_grammar::Node;
use semipure_grammar::ast::{self, ExprKind, StmtKind};
use semipure_runtime::ir::Callee;
use semipure_runtime::{FunctionId, Type};

use super::tree::{self, Expr};
use super::{Binder, Bound, constant};
use crate::sema::project::{Category, Project};

const MODEL: &str = "sp_collaborator";
/// A value is followed back through so many variables and functions.
const MAX_STEPS: usize = 6;

impl Binder<'_> {
    /// Gives the `value` of `base` as a collaborator, if that is what it is. It is called after its variable or its function.
    pub(super) fn collaborator(&mut self, base: &ast::Expr, value: &Expr) -> Option<Bound> {
        let function = self.function.filter(|_| !self.is_closed())?;
        let name = name_of(base).filter(|_| self.project.is_from_outside(function, base, MAX_STEPS))?;
        self.mentions.open(base.span.start, format!("{MODEL}("));
        self.mentions.close(base.span.end, format!(", \"{name}\")"));
        let model = self.shipped(MODEL);
        self.mentions.modules.insert(model.module);
        let arguments = vec![value.clone(), constant(name, base.span)];
        let kind = tree::ExprKind::Call { callee: Callee::Function(model), arguments };
        Some(Bound { expr: Expr { kind, ty: Type::String, span: base.span }, category: Category::Foreign })
    }
}

impl Project {
    fn is_from_outside(&self, within: FunctionId, expr: &ast::Expr, steps: usize) -> bool {
        let Some(steps) = steps.checked_sub(1) else { return false };
        let all_are = |within, values: Vec<&ast::Expr>| {
            !values.is_empty() && values.iter().all(|value| self.is_from_outside(within, value, steps))
        };
        match &expr.kind {
            ExprKind::Name(name) => all_are(within, self.values_of_local(within, &name.text).unwrap_or_default()),
            ExprKind::Call { callee, arguments, .. } => match self.callee_in(within, callee) {
                Some(Some(Callee::Function(function))) => {
                    self.signature(function).returns.ty.is_open() && all_are(function, self.results_of(function))
                }
                Some(Some(Callee::Builtin(builtin))) => {
                    builtin.name == "callFunction" && all_are(within, arguments.iter().take(1).collect())
                }
                Some(None) => true,
                _ => false,
            },
            _ => false,
        }
    }

    /// Gives `Some(None)` for a function that neither the code nor the guidance defines.
    fn callee_in(&self, within: FunctionId, callee: &ast::Expr) -> Option<Option<Callee>> {
        let method = |class, name: &str| self.class(class).methods.get(name).copied().map(Callee::Function);
        match &callee.kind {
            ExprKind::Name(name) if self.guide(&["mock", &name.text]).is_some() => None,
            ExprKind::Name(name) if self.find_type(within.module, &name.text).is_some() => None,
            ExprKind::Name(name) => {
                let own = self.class_of(within).and_then(|class| method(class, &name.text));
                Some(own.or_else(|| self.find_callee(within.module, &name.text)))
            }
            ExprKind::Scoped { scope, name } => match self.find_type(within.module, &scope.text)? {
                Type::Class(class) => method(class.id, &name.text).map(Some),
                _ => None,
            },
            _ => None,
        }
    }

    /// Lists all that a local variable is given. It is `None` if it is no such variable, or a callee may write it.
    fn values_of_local(&self, within: FunctionId, name: &str) -> Option<Vec<&ast::Expr>> {
        let function = self.module(within.module).syntax(within.index)?;
        let is_it = |expr: &ast::Expr| matches!(&expr.kind, ExprKind::Name(other) if *other.text == *name);
        let (mut values, mut is_declared) = (Vec::new(), false);
        for node in Node::Function(function).descendants() {
            match node {
                Node::Declaration(list) => {
                    for variable in list.variables.iter().filter(|variable| *variable.name.text == *name) {
                        is_declared = true;
                        values.extend(&variable.initial);
                    }
                }
                Node::Expr(ast::Expr { kind: ExprKind::Assign { target, value, .. }, .. }) if is_it(target) => {
                    values.push(value);
                }
                Node::Expr(ast::Expr { kind: ExprKind::Call { arguments, .. }, .. }) if arguments.iter().any(is_it) => {
                    return None;
                }
                _ => {}
            }
        }
        let is_parameter = function.parameters.iter().any(|parameter| *parameter.name.text == *name);
        if is_declared && !is_parameter { Some(values) } else { None }
    }

    fn results_of(&self, function: FunctionId) -> Vec<&ast::Expr> {
        let syntax = self.module(function.module).syntax(function.index);
        let nodes = syntax.into_iter().flat_map(|syntax| Node::Function(syntax).descendants());
        let results = nodes.filter_map(|node| match node {
            Node::Stmt(ast::Stmt { kind: StmtKind::Return(value), .. }) => value.as_ref(),
            _ => None,
        });
        results.collect()
    }
}

fn name_of(expr: &ast::Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Scoped { name, .. } => Some(&name.text),
        ExprKind::Call { callee, .. } => name_of(callee),
        _ => None,
    }
}
