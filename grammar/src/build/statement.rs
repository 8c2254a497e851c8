//! Statements.

use pest::iterators::Pairs;

use super::{Builder, Built, Children, Node};
use crate::ast::{Arm, Block, Expr, Span, Stmt, StmtKind};
use crate::syntax::Rule;

impl Builder {
    pub(super) fn block(self, node: Node<'_>) -> Built<Block> {
        Ok(Block { span: self.span(&node), statements: self.statements(node.into_inner())? })
    }

    fn statements(self, nodes: Pairs<'_, Rule>) -> Built<Vec<Stmt>> {
        let mut statements = Vec::with_capacity(nodes.len());
        for node in nodes {
            statements.push(self.statement(node)?);
        }
        Ok(statements)
    }

    fn boxed(self, node: Node<'_>) -> Built<Box<Stmt>> {
        self.statement(node).map(Box::new)
    }

    fn statement(self, node: Node<'_>) -> Built<Stmt> {
        let span = self.span(&node);
        let inner = self.below(&node, 1)?;
        let kind = match node.as_rule() {
            Rule::if_else => return self.if_else(node),
            Rule::block => StmtKind::Block(inner.block(node)?),
            Rule::declaration => StmtKind::Declaration(inner.declaration(node)?),
            rule => inner.statement_kind(rule, node.into_inner())?,
        };
        Ok(Stmt { kind, span })
    }

    fn statement_kind(self, rule: Rule, mut parts: Pairs<'_, Rule>) -> Built<StmtKind> {
        Ok(match rule {
            Rule::evaluation => StmtKind::Expr(self.sequence(parts.required())?),
            Rule::return_value => StmtKind::Return(parts.next().map(|value| self.expression(value)).transpose()?),
            Rule::break_out => StmtKind::Break,
            Rule::continue_loop => StmtKind::Continue,
            Rule::while_loop => {
                StmtKind::While { condition: self.sequence(parts.required())?, body: self.boxed(parts.required())? }
            }
            Rule::do_while => {
                StmtKind::DoWhile { body: self.boxed(parts.required())?, condition: self.sequence(parts.required())? }
            }
            Rule::for_loop => StmtKind::For {
                start: match self.boxed(parts.required())? {
                    start if start.kind == StmtKind::Empty => None,
                    start => Some(start),
                },
                condition: self.for_part(parts.required())?,
                step: self.for_part(parts.required())?,
                body: self.boxed(parts.required())?,
            },
            Rule::switch => StmtKind::Switch {
                subject: self.sequence(parts.required())?,
                arms: parts.map(|arm| self.arm(arm)).collect::<Built<_>>()?,
            },
            Rule::try_catch => StmtKind::Try {
                body: self.block(parts.required())?,
                catch: self.clause(parts.optional(Rule::catch))?,
                finally: self.clause(parts.optional(Rule::finally))?,
            },
            Rule::synchronized => StmtKind::Synchronized {
                locks: self.expressions(parts.required())?,
                body: self.boxed(parts.required())?,
            },
            _ => StmtKind::Empty,
        })
    }

    fn if_else(self, node: Node<'_>) -> Built<Stmt> {
        let end = self.span(&node).end;
        let inner = self.below(&node, node.clone().into_inner().len())?;
        let mut parts = node.into_inner();
        let mut branches = Vec::new();
        while let Some(branch) = parts.optional(Rule::branch) {
            let span = Span { end, ..self.span(&branch) };
            let mut branch = branch.into_inner();
            branches.push((span, inner.sequence(branch.required())?, inner.boxed(branch.required())?));
        }
        let mut chain = parts.next().map(|otherwise| inner.statement(otherwise)).transpose()?;
        for (span, condition, then) in branches.into_iter().rev() {
            chain = Some(Stmt { kind: StmtKind::If { condition, then, otherwise: chain.map(Box::new) }, span });
        }
        Ok(chain.expect("an `if` has a branch"))
    }

    fn for_part(self, node: Node<'_>) -> Built<Option<Expr>> {
        node.into_inner().next().map(|part| self.sequence(part)).transpose()
    }

    fn clause(self, node: Option<Node<'_>>) -> Built<Option<Block>> {
        node.map(|clause| self.block(clause.into_inner().required())).transpose()
    }

    fn arm(self, node: Node<'_>) -> Built<Arm> {
        let span = self.span(&node);
        let mut parts = node.into_inner();
        let label = parts.optional(Rule::expression).map(|label| self.expression(label)).transpose()?;
        Ok(Arm { label, statements: self.statements(parts)?, span })
    }
}
