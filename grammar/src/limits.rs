//! The limits that keep parsing, and every later walk over the tree, within memory and stack.

use std::ops::Range;

use crate::error::RawError;
use crate::lexer::{Kind, Lexed};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// How deep brackets and statements may nest.
pub const MAX_NESTING: usize = 200;

/// How deep a tree may be. Besides nesting, each link of an `else if` chain or of an operator chain adds a level.
pub const MAX_DEPTH: usize = 2000;

/// What is open inside one pair of brackets, without brackets of its own.
#[derive(Default)]
struct Level {
    /// The depth of the brackets themselves.
    base: usize,
    statements: usize,
    do_loops: usize,
    /// The next `while` ends a `do` loop, and opens nothing.
    in_do_tail: bool,
    /// Each `?` before its `:`.
    choices: usize,
    /// Each template before its `>`.
    templates: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.base + self.statements + self.choices + self.templates
    }

    fn end_statement(&mut self, next: &str) {
        (self.choices, self.templates) = (0, 0);
        match next {
            "while" if self.do_loops > 0 => (self.do_loops, self.in_do_tail) = (self.do_loops - 1, true),
            "else" | "catch" | "finally" => {}
            _ => (self.statements, self.do_loops) = (0, 0),
        }
    }
}

/// The first token that the recursive parser must not be given: one that is unclosed, or nested too deep.
pub(crate) fn first_obstacle(lexed: &Lexed, tokens: Range<usize>) -> Option<RawError> {
    let mut outer = Vec::new();
    let mut level = Level::default();
    for index in tokens {
        let token = lexed.tokens[index];
        let error = |message: &str| Some(RawError::new(token.span.start, message));
        match token.kind {
            Kind::UnclosedString => return error("this quote is never closed"),
            Kind::UnclosedComment => return error("this comment is never closed"),
            Kind::Mark(b'(' | b'[' | b'{') => {
                // A statement, its condition and its block are one level.
                let is_condition =
                    index > 0 && matches!(lexed.text(index - 1), "if" | "for" | "while" | "synchronized");
                let is_part = level.statements > 0 && (is_condition || token.kind == Kind::Mark(b'{'));
                let inner = Level { base: level.depth() + usize::from(!is_part), ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
            }
            Kind::Mark(b')' | b']') => level = outer.pop().unwrap_or_default(),
            Kind::Mark(b'}') => {
                level = outer.pop().unwrap_or_default();
                level.end_statement(lexed.text(index + 1));
            }
            Kind::Mark(b';') => level.end_statement(lexed.text(index + 1)),
            Kind::Mark(b'?') => level.choices += 1,
            // The two halves of `::` cancel out.
            Kind::Mark(b':') if lexed.is_mark(index + 1, b':') => level.choices += 1,
            Kind::Mark(b':') => level.choices = level.choices.saturating_sub(1),
            Kind::Mark(b'>') => level.templates = level.templates.saturating_sub(1),
            Kind::Word => match lexed.text(index) {
                "if" if index > 0 && lexed.text(index - 1) == "else" => {}
                "while" if level.in_do_tail => level.in_do_tail = false,
                "if" | "for" | "while" | "synchronized" => level.statements += 1,
                "do" => (level.statements, level.do_loops) = (level.statements + 1, level.do_loops + 1),
                "vector" | "shared_ptr" if lexed.is_mark(index + 1, b'<') => level.templates += 1,
                _ => {}
            },
            Kind::Mark(_) | Kind::Literal => {}
        }
        if level.depth() > MAX_NESTING {
            return error(&format!("this is nested deeper than the limit of {MAX_NESTING} levels"));
        }
    }
    None
}
