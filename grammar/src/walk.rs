//! Walks over the parts of a syntax tree.

use crate::ast::{Block, Body, Declaration, Expr, ExprKind, Function, Stmt, StmtKind, Tree, TypeName};

/// One part of a tree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Node<'a> {
    Function(&'a Function),
    Declaration(&'a Declaration),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
    Type(&'a TypeName),
}

impl Tree {
    /// Lists all that is in its declarations and functions, those of classes included. Each node comes before its parts.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let variables = self.variables.iter().chain(self.classes.iter().flat_map(|class| &class.fields));
        let functions = self.functions.iter().chain(self.classes.iter().flat_map(|class| &class.methods));
        variables.map(Node::Declaration).chain(functions.map(Node::Function)).flat_map(Node::descendants)
    }
}

impl<'a> Node<'a> {
    /// Lists itself and all that is in it. Each node comes before its parts, and those are in source order.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let first = pending.len();
            node.add_parts(&mut pending);
            pending[first..].reverse();
            Some(node)
        })
    }

    fn add_parts(self, parts: &mut Vec<Node<'a>>) {
        match self {
            Node::Function(function) => {
                parts.extend(function.returns.iter().map(Node::Type));
                for parameter in &function.parameters {
                    parts.extend(parameter.ty.iter().map(Node::Type));
                    parts.extend(parameter.default.iter().map(Node::Expr));
                }
                parts.extend(function.base_call.iter().chain(&function.locks).map(Node::Expr));
                if let Body::Block(block) = &function.body {
                    parts.extend(statements(block));
                }
            }
            Node::Declaration(list) => {
                parts.extend(list.ty.iter().map(Node::Type));
                parts.extend(list.variables.iter().flat_map(|variable| &variable.initial).map(Node::Expr));
            }
            Node::Stmt(statement) => add_parts_of_statement(statement, parts),
            Node::Expr(expr) => add_parts_of_expression(expr, parts),
            Node::Type(name) => parts.extend(name.argument.as_deref().map(Node::Type)),
        }
    }
}

fn statements(block: &Block) -> impl Iterator<Item = Node<'_>> {
    block.statements.iter().map(Node::Stmt)
}

fn add_parts_of_statement<'a>(statement: &'a Stmt, parts: &mut Vec<Node<'a>>) {
    match &statement.kind {
        StmtKind::Empty | StmtKind::Break | StmtKind::Continue => {}
        StmtKind::Block(block) => parts.extend(statements(block)),
        StmtKind::Declaration(list) => parts.push(Node::Declaration(list)),
        StmtKind::Expr(expr) => parts.push(Node::Expr(expr)),
        StmtKind::If { condition, then, otherwise } => {
            parts.extend([Node::Expr(condition), Node::Stmt(then)]);
            parts.extend(otherwise.as_deref().map(Node::Stmt));
        }
        StmtKind::While { condition, body } => parts.extend([Node::Expr(condition), Node::Stmt(body)]),
        StmtKind::DoWhile { body, condition } => parts.extend([Node::Stmt(body), Node::Expr(condition)]),
        StmtKind::For { start, condition, step, body } => {
            parts.extend(start.as_deref().map(Node::Stmt));
            parts.extend(condition.iter().chain(step).map(Node::Expr));
            parts.push(Node::Stmt(body));
        }
        StmtKind::Switch { subject, arms } => {
            parts.push(Node::Expr(subject));
            for arm in arms {
                parts.extend(arm.label.iter().map(Node::Expr).chain(arm.statements.iter().map(Node::Stmt)));
            }
        }
        StmtKind::Try { body, catch, finally } => {
            parts.extend([body].into_iter().chain(catch).chain(finally).flat_map(statements));
        }
        StmtKind::Synchronized { locks, body } => parts.extend(locks.iter().map(Node::Expr).chain([Node::Stmt(body)])),
        StmtKind::Return(value) => parts.extend(value.iter().map(Node::Expr)),
    }
}

fn add_parts_of_expression<'a>(expr: &'a Expr, parts: &mut Vec<Node<'a>>) {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Scoped { .. } | ExprKind::Dollar(_) => {}
        ExprKind::Unary { operand: inner, .. }
        | ExprKind::Step { target: inner, .. }
        | ExprKind::Member { base: inner, .. } => parts.push(Node::Expr(inner)),
        ExprKind::Binary { left, right, .. }
        | ExprKind::Assign { target: left, value: right, .. }
        | ExprKind::Index { base: left, index: right } => parts.extend([Node::Expr(left), Node::Expr(right)]),
        ExprKind::Conditional { condition, then, otherwise } => {
            parts.extend([Node::Expr(condition), Node::Expr(then), Node::Expr(otherwise)]);
        }
        ExprKind::Cast { ty, operand } => parts.extend([Node::Type(ty), Node::Expr(operand)]),
        ExprKind::Call { callee, arguments, .. } => {
            parts.push(Node::Expr(callee));
            parts.extend(arguments.iter().map(Node::Expr));
        }
        ExprKind::New { ty, arguments } => {
            parts.push(Node::Type(ty));
            parts.extend(arguments.iter().map(Node::Expr));
        }
        ExprKind::Sequence(items) => parts.extend(items.iter().map(Node::Expr)),
    }
}
