//! pest's nodes to the syntax tree. The nodes given here have no `no_*` rule in them.

mod expression;
mod item;
mod literal;
mod statement;

use pest::iterators::{Pair, Pairs};

use crate::ast::{Name, Span};
use crate::error::RawError;
use crate::limits::MAX_DEPTH;
use crate::syntax::Rule;
pub(crate) use item::Item;

type Node<'a> = Pair<'a, Rule>;
type Built<T> = Result<T, RawError>;

#[derive(Clone, Copy)]
pub(crate) struct Builder {
    /// The offset in the script of the text that pest was given.
    base: u32,
    /// An upper bound on the number of tree nodes above the one being built.
    depth: usize,
}

impl Builder {
    pub fn new(base: u32) -> Builder {
        Builder { base, depth: 0 }
    }

    /// The builder for what lies up to `levels` below `node`.
    fn below(self, node: &Node<'_>, levels: usize) -> Built<Builder> {
        let depth = self.depth + levels;
        if depth > MAX_DEPTH {
            let message = format!("this chain of operators or of `else if` exceeds the limit of {MAX_DEPTH} levels");
            return Err(RawError::new(self.span(node).start, message));
        }
        Ok(Builder { depth, ..self })
    }

    fn span(self, node: &Node<'_>) -> Span {
        let span = node.as_span();
        Span { start: self.base + span.start() as u32, end: self.base + span.end() as u32 }
    }

    fn name(self, node: &Node<'_>) -> Name {
        Name { text: node.as_str().into(), span: self.span(node) }
    }
}

/// Reads the children of a node in order.
trait Children<'a> {
    fn required(&mut self) -> Node<'a>;
    fn optional(&mut self, rule: Rule) -> Option<Node<'a>>;
}

impl<'a> Children<'a> for Pairs<'a, Rule> {
    fn required(&mut self) -> Node<'a> {
        self.next().expect("the grammar requires this child")
    }

    fn optional(&mut self, rule: Rule) -> Option<Node<'a>> {
        if self.peek()?.as_rule() == rule { self.next() } else { None }
    }
}
