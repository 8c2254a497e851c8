//! Terms as CTRL.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Operation, Tag, Type, format};

use super::{Describer, MAX_DEPTH, MAX_LETTERS};
use crate::exec::term::Node;
use crate::input::candidate::Source;

impl Describer<'_> {
    pub(super) fn condition(&self, tag: Tag, holds: bool) -> Option<String> {
        let (tag, holds) = self.core(tag, holds);
        let text = match self.comparison(tag, holds) {
            Some((left, _, right)) if left == right => return None,
            Some((left, op, right)) => {
                let constant =
                    self.type_test(left, right).map(|(_, ty)| format!("{}_VAR", ty.to_string().to_uppercase()));
                format!("{} {} {}", self.side(left)?, op.symbol(), constant.or_else(|| self.side(right))?)
            }
            None if holds => self.text(tag, false)?,
            None => format!("!{}", self.text(tag, true)?),
        };
        (text.len() <= MAX_LETTERS).then_some(text)
    }

    /// Sums and products bind more tightly than a comparison does.
    fn side(&self, tag: Tag) -> Option<String> {
        let is_tight = match self.run.terms[tag].node {
            Node::Apply(Operation::Binary(op)) => op <= BinaryOp::Remainder,
            node => matches!(node, Node::Apply(Operation::Increment(_))),
        };
        self.text(tag, !is_tight)
    }

    /// Gives where a counter has started and how far it has come, so that three steps read as `+ 3`.
    fn counted(&self, tag: Tag) -> Option<(Tag, i128)> {
        let terms = &self.run.terms;
        let term = &terms[tag];
        let constant = || {
            let right = &terms[term.operands[1]];
            right.value.as_integer().filter(|_| right.inputs == 0 && term.value.ty() == Type::Int)
        };
        let step = match term.node {
            Node::Apply(Operation::Increment(true)) => 1,
            Node::Apply(Operation::Increment(false)) => -1,
            Node::Apply(Operation::Binary(BinaryOp::Add)) => constant()?,
            Node::Apply(Operation::Binary(BinaryOp::Subtract)) => -constant()?,
            _ => return None,
        };
        let (start, earlier) = self.counted(term.operands[0]).unwrap_or((term.operands[0], 0));
        Some((start, earlier + step))
    }

    pub(super) fn text(&self, tag: Tag, as_operand: bool) -> Option<String> {
        let term = &self.run.terms[tag];
        if term.depth > MAX_DEPTH || term.operands.len() > 8 {
            return None;
        }
        let operand =
            |position: usize| self.text(term.operands[position], true).filter(|text| text.len() <= MAX_LETTERS);
        let list = |count| {
            Some(
                term.operands
                    .iter()
                    .take(count)
                    .map(|it| self.text(*it, false))
                    .collect::<Option<Vec<_>>>()?
                    .join(", "),
            )
        };
        let grouped = |text: String| if as_operand { format!("({text})") } else { text };
        if let Some((start, steps)) = self.counted(tag) {
            let sign = if steps < 0 { '-' } else { '+' };
            return Some(grouped(format!("{} {sign} {}", self.text(start, true)?, steps.abs())));
        }
        Some(match term.node {
            Node::Input(variable) => match self.run.variables[variable].source {
                Source::Answer(at) => self.run.candidate.answers[at].expression(self.program),
                source => self.run.candidate.name(self.program, source),
            },
            Node::Constant => format::literal(&term.value)?,
            Node::List(_) => format!("makeDynAnytype({})", list(usize::MAX)?),
            Node::Apply(Operation::Truth) => format!("(bool){}", operand(0)?),
            Node::Apply(Operation::Convert(ty)) => format!("({ty}){}", operand(0)?),
            Node::Apply(Operation::Unary(op)) => grouped(format!("{}{}", op.symbol(), operand(0)?)),
            Node::Apply(Operation::Binary(op)) => grouped(format!("{} {} {}", operand(0)?, op.symbol(), operand(1)?)),
            Node::Apply(Operation::Index) => format!("{}[{}]", operand(0)?, self.text(term.operands[1], false)?),
            Node::Apply(Operation::Call(builtin)) => {
                let is_default = |position: &usize| {
                    builtin.parameter(*position).and_then(|it| it.default.as_ref())
                        == Some(&self.run.terms[term.operands[*position]].value)
                };
                let given = term.operands.len() - (0..term.operands.len()).rev().take_while(is_default).count();
                match builtin.name.split_once('.') {
                    Some((_, method)) => {
                        let rest: Option<Vec<_>> =
                            term.operands[1..given].iter().map(|it| self.text(*it, false)).collect();
                        format!("{}.{method}({})", operand(0)?, rest?.join(", "))
                    }
                    None => format!("{}({})", builtin.name, list(given)?),
                }
            }
            Node::Apply(Operation::Store | Operation::Written(..) | Operation::Increment(_)) | Node::Succeeds(_) => {
                return None;
            }
        })
    }
}
