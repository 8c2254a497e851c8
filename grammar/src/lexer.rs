//! Coarse tokens: just enough to find the items of a script and to measure their nesting.

use crate::ast::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// A string, a character or a number.
    Literal,
    /// Any other character, by its first byte.
    Mark(u8),
    /// The rest of the line, from a quote that nothing closes.
    UnclosedString,
    /// The rest of the line, from a `/*` that nothing closes.
    UnclosedComment,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    pub starts_line: bool,
    /// The indentation of its line.
    pub indent: u16,
}

pub(crate) struct Lexed {
    pub tokens: Vec<Token>,
    /// The text with a space for each byte between tokens.
    pub blanked: String,
}

impl Lexed {
    pub fn new(text: &str) -> Lexed {
        let tokens = Lexer::new(text).run();
        let mut blanked = vec![b' '; tokens.last().map_or(0, |last| last.span.end as usize)];
        for token in &tokens {
            blanked[token.span.range()].copy_from_slice(&text.as_bytes()[token.span.range()]);
        }
        let blanked = String::from_utf8(blanked).expect("tokens hold whole characters");
        Lexed { tokens, blanked }
    }

    /// The token's text, which is empty past the end.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.blanked[token.span.range()])
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    pub fn is_mark(&self, index: usize, mark: u8) -> bool {
        self.is(index, Kind::Mark(mark))
    }
}

/// Gives the spans of the words, literals and single marks of a text, without its comments.
pub fn tokens(text: &str) -> Vec<Span> {
    Lexer::new(text).run().into_iter().map(|token| token.span).collect()
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    starts_line: bool,
    indent: u16,
    last_comment_end: Option<usize>,
    /// The token of the first in a run of multi-line strings, each of which opens on the line where the last closed.
    first_of_run: Option<usize>,
    /// A string that opens before this offset must close on its own line.
    single_line_until: usize,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str) -> Lexer<'a> {
        Lexer {
            text,
            tokens: Vec::new(),
            at: 0,
            starts_line: true,
            indent: 0,
            last_comment_end: text.rfind("*/"),
            first_of_run: None,
            single_line_until: 0,
        }
    }

    fn run(mut self) -> Vec<Token> {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b'\n' => {
                    (self.starts_line, self.indent, self.first_of_run) = (true, 0, None);
                    self.at += 1;
                }
                b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c' => {
                    if self.starts_line {
                        self.indent = self.indent.saturating_add(if byte == b'\t' { 8 } else { 1 });
                    }
                    self.at += 1;
                }
                b'/' if bytes.get(self.at + 1) == Some(&b'/') => self.at = self.line_end(),
                b'/' if bytes.get(self.at + 1) == Some(&b'*') => self.comment(),
                b'"' => self.string(),
                b'\'' => self.character(),
                b'0'..=b'9' => self.push(Kind::Literal, self.word_end()),
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => self.push(Kind::Word, self.word_end()),
                _ => {
                    let width = self.text[self.at..].chars().next().map_or(1, char::len_utf8);
                    self.push(Kind::Mark(byte), self.at + width);
                }
            }
        }
        self.tokens
    }

    fn push(&mut self, kind: Kind, end: usize) {
        let span = Span { start: self.at as u32, end: end as u32 };
        self.tokens.push(Token { kind, span, starts_line: self.starts_line, indent: self.indent });
        (self.at, self.starts_line) = (end, false);
    }

    fn line_end(&self) -> usize {
        self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length)
    }

    fn word_end(&self) -> usize {
        let rest = self.text.as_bytes()[self.at + 1..].iter();
        self.at + 1 + rest.take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count()
    }

    fn comment(&mut self) {
        let inside = self.at + 2;
        let closes = self.last_comment_end.is_some_and(|last| last >= inside);
        let length = if closes { self.text[inside..].find("*/") } else { None };
        match length {
            Some(length) => self.at = inside + length + 2,
            None => self.push(Kind::UnclosedComment, self.line_end()),
        }
    }

    fn character(&mut self) {
        match self.closing_quote(b'\'', true) {
            Some(end) => self.push(Kind::Literal, end),
            None => self.push(Kind::UnclosedString, self.line_end()),
        }
    }

    /// Strings may span lines, so a lost quote turns the rest of the file inside out. That shows when a multi-line
    /// string is followed by something that cannot follow a string, and we then go back to where the run of them began.
    fn string(&mut self) {
        if let Some(end) = self.closing_quote(b'"', true) {
            return self.push(Kind::Literal, end);
        }
        if self.at < self.single_line_until {
            return self.push(Kind::UnclosedString, self.line_end());
        }
        match self.closing_quote(b'"', false) {
            Some(end) if may_follow_string(&self.text[end..]) => {
                self.first_of_run.get_or_insert(self.tokens.len());
                self.push(Kind::Literal, end);
            }
            end => {
                self.single_line_until = end.unwrap_or(self.text.len());
                if let Some(first) = self.first_of_run.take() {
                    let token = self.tokens[first];
                    (self.at, self.starts_line) = (token.span.start as usize, token.starts_line);
                    self.tokens.truncate(first);
                }
            }
        }
    }

    /// The offset just past the quote that closes the literal.
    fn closing_quote(&self, quote: u8, on_this_line: bool) -> Option<usize> {
        let mut escaped = false;
        for (offset, &byte) in self.text.as_bytes().iter().enumerate().skip(self.at + 1) {
            if byte == b'\n' && on_this_line {
                break;
            }
            if byte == quote && !escaped {
                return Some(offset + 1);
            }
            escaped = byte == b'\\' && !escaped;
        }
        None
    }
}

fn may_follow_string(rest: &str) -> bool {
    rest.trim_start().chars().next().is_none_or(|next| ";,)]+-*/:?=!<>&|.[\"".contains(next))
}
