//! Finds the constants that a function compares with or takes as an index, with the names around them.

use semipure_grammar::Node;
use semipure_grammar::ast::{Expr, ExprKind, StmtKind};
use semipure_purify::{Module, Project, binary_op};
use semipure_runtime::ir::{Role, Spelling};
use semipure_runtime::{FunctionId, Value};

struct Finder<'p> {
    project: &'p Project,
    module: &'p Module,
    found: Vec<Spelling>,
    /// The variable that the last declaration or assignment gave an expression to.
    receivers: Vec<(&'p Expr, &'p str)>,
}

pub(crate) fn of(project: &Project, function: FunctionId) -> Vec<Spelling> {
    let module = project.module(function.module);
    let mut finder = Finder { project, module, found: Vec::new(), receivers: Vec::new() };
    for node in module.syntax(function.index).map(Node::Function).into_iter().flat_map(Node::descendants) {
        finder.visit(node);
    }
    finder.found
}

impl<'p> Finder<'p> {
    fn visit(&mut self, node: Node<'p>) {
        match node {
            Node::Declaration(declaration) => {
                let variables = declaration.variables.iter();
                self.receivers = variables.filter_map(|it| Some((it.initial.as_ref()?, &*it.name.text))).collect();
            }
            Node::Stmt(statement) => match &statement.kind {
                StmtKind::Switch { subject, arms } => {
                    arms.iter().filter_map(|arm| arm.label.as_ref()).for_each(|label| self.bound(subject, label));
                }
                StmtKind::If { condition, .. } => self.condition(condition),
                _ => {}
            },
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Assign { op: None, target, value } => self.receivers = vec![(value, name_of(target))],
                ExprKind::Binary { op, left, right } if binary_op(*op).is_some_and(|op| op.is_comparison()) => {
                    self.bound(left, right);
                    self.bound(right, left);
                }
                ExprKind::Index { base, index } => {
                    let receiver = self.receivers.iter().find(|(given, _)| std::ptr::eq(*given, expr));
                    let name = match name_of(index) {
                        "" => receiver.map_or("", |(_, name)| name),
                        constant => constant,
                    };
                    self.note(Role::Index, index, name, base);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn bound(&mut self, subject: &Expr, constant: &Expr) {
        let (role, subject) = role_and_subject(subject);
        self.note(role, constant, name_of(constant), subject);
    }

    /// Notes a condition that is no comparison, such as `!dynlen(errors)`.
    fn condition(&mut self, condition: &Expr) {
        match &condition.kind {
            ExprKind::Unary { operand, .. } => self.condition(operand),
            ExprKind::Name(_) | ExprKind::Call { .. } => {
                let (line, (role, subject)) =
                    (self.module.script.line(condition.span.start), role_and_subject(condition));
                self.found.push(Spelling::new(line, role, Value::EMPTY, "", name_of(subject)));
            }
            _ => {}
        }
    }

    fn note(&mut self, role: Role, constant: &Expr, name: &str, subject: &Expr) {
        if let Some(value) = self.project.value_of_constant(self.module.id, constant) {
            let line = self.module.script.line(constant.span.start);
            self.found.push(Spelling::new(line, role, value, name, name_of(subject)));
        }
    }
}

fn role_and_subject(side: &Expr) -> (Role, &Expr) {
    match &side.kind {
        ExprKind::Call { callee, arguments, .. } if let Some(first) = arguments.first() => {
            (Role::BoundOfCall(name_of(callee).to_owned()), first)
        }
        _ => (Role::Bound, side),
    }
}

fn name_of(expr: &Expr) -> &str {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Scoped { name, .. } => &name.text,
        _ => "",
    }
}
