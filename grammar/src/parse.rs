//! Text to tree, item by item.

use std::ops::Range;

use crate::ast::{Alias, Body, Class, Expr, Function, Name, Span, Tree};
use crate::build::{Builder, Item};
use crate::error::{RawError, SyntaxError};
use crate::lexer::Lexed;
use crate::limits::first_obstacle;
use crate::lines::Lines;
use crate::split::{Piece, Splitter};
use crate::syntax::{self, Parsed, Rule};

/// Parses a text that is one expression, such as a stored value.
pub fn parse_expression(text: &str) -> Result<Expr, SyntaxError> {
    let lexed = Lexed::new(text);
    let span = Span { start: 0, end: lexed.blanked.len() as u32 };
    let obstacle = first_obstacle(&lexed, 0..lexed.tokens.len());
    let result = match syntax::run(Rule::whole_expression, &lexed.blanked, span, obstacle) {
        Parsed { error: Some(error), .. } => Err(error),
        Parsed { node, .. } => Builder::new(0).expression(node.expect("a text without an error has a node")),
    };
    result.map_err(|error| Lines::new(text, 1).locate(text, vec![error]).remove(0))
}

pub(crate) fn parse_tree(text: &str) -> (Tree, Vec<Alias>, Vec<Name>, Vec<RawError>) {
    let lexed = Lexed::new(text);
    let splitter = Splitter::new(&lexed);
    let mut parser = Parser {
        lexed: &lexed,
        splitter: &splitter,
        tree: Tree::default(),
        aliases: Vec::new(),
        forward_declarations: Vec::new(),
        errors: Vec::new(),
    };
    let mut rest = 0..lexed.tokens.len();
    while let Some(piece) = splitter.next(&mut rest) {
        match piece {
            Piece::Item(tokens) => parser.top_level(tokens),
            Piece::Class { head, members, closed } => parser.class(head, members, closed),
        }
    }
    // A copy has no spare room in its many short lists, and trees stay in memory to the end.
    (parser.tree.clone(), parser.aliases, parser.forward_declarations, parser.errors)
}

struct Parser<'a> {
    lexed: &'a Lexed,
    splitter: &'a Splitter<'a>,
    tree: Tree,
    aliases: Vec<Alias>,
    forward_declarations: Vec<Name>,
    errors: Vec<RawError>,
}

impl Parser<'_> {
    fn top_level(&mut self, tokens: Range<usize>) {
        match self.item(tokens) {
            Some(Item::Uses(uses)) => self.tree.uses.push(uses),
            Some(Item::Directive(directive)) => self.tree.directives.push(directive),
            Some(Item::Declaration(declaration)) => self.tree.variables.push(declaration),
            Some(Item::Function(Function { returns: None, body: Body::Absent, span, .. })) => {
                self.skip(span, "a call cannot stand outside a function");
            }
            Some(Item::Function(function)) => self.tree.functions.push(function),
            Some(Item::Enum(enumeration)) => self.tree.enums.push(enumeration),
            Some(Item::Class(class)) => self.tree.classes.push(class),
            Some(Item::Alias(alias)) => self.aliases.push(alias),
            Some(Item::Forward(name)) => self.forward_declarations.push(name),
            None => {}
        }
    }

    fn class(&mut self, head: Range<usize>, mut members: Range<usize>, closed: bool) {
        let span = self.span(head.start..members.end + usize::from(closed));
        let Some(Item::Class(mut class)) = self.item(head) else {
            self.tree.skipped.pop();
            return self.tree.skipped.push(span);
        };
        class.span = span;
        while let Some(Piece::Item(tokens)) = self.splitter.next(&mut members) {
            self.member(&mut class, tokens);
        }
        if !closed {
            self.errors.push(RawError::new(span.end, format!("expected `}}` to close `{}`", class.name.text)));
        }
        self.tree.classes.push(class);
    }

    fn member(&mut self, class: &mut Class, tokens: Range<usize>) {
        let span = self.span(tokens.clone());
        match self.item(tokens) {
            Some(Item::Directive(event)) => class.events.push(event),
            Some(Item::Declaration(field)) => class.fields.push(field),
            Some(Item::Function(method)) => class.methods.push(method),
            Some(Item::Uses(uses)) => self.tree.uses.push(uses),
            Some(Item::Enum(_) | Item::Class(_)) => self.skip(span, "a type cannot be defined inside a class"),
            Some(Item::Alias(alias)) => self.aliases.push(alias),
            Some(Item::Forward(_)) | None => {}
        }
    }

    /// Notes an error. Of a broken item, only a function's head is kept.
    fn item(&mut self, tokens: Range<usize>) -> Option<Item> {
        let span = self.span(tokens.clone());
        let obstacle = first_obstacle(self.lexed, tokens.clone());
        let Parsed { node, error } = syntax::run(Rule::whole_item, &self.lexed.blanked, span, obstacle);
        let error = match error {
            Some(error) => error,
            None => match Builder::new(span.start).item(node.clone()?) {
                Ok(item) => return Some(item),
                Err(error) => error,
            },
        };
        let head = node.and_then(|node| Builder::new(span.start).head_before(node, error.offset));
        let has_brace = tokens.into_iter().any(|index| matches!(self.lexed.text(index), "{" | "}"));
        // Without a type and a body it is a stray call, which must not pass for the callee's definition.
        let head = head.filter(|head| head.returns.is_some() || has_brace);
        let body = Body::Broken(self.errors.len());
        self.errors.push(error);
        if head.is_none() {
            self.tree.skipped.push(span);
        }
        head.map(|head| Item::Function(Function { body, span, ..head }))
    }

    fn skip(&mut self, span: Span, message: &str) {
        self.errors.push(RawError::new(span.start, message));
        self.tree.skipped.push(span);
    }

    fn span(&self, tokens: Range<usize>) -> Span {
        self.lexed.tokens[tokens.start].span.to(self.lexed.tokens[tokens.end - 1].span)
    }
}
