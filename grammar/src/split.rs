//! Finds where each item starts and ends, also when its braces do not balance.
//!
//! Functions do not nest. So the head of a definition, first on its line and indented no deeper than the item being
//! read, ends that item whatever its braces say.

use std::ops::Range;

use crate::lexer::{Kind, Lexed};

/// More modifiers and type tokens than any real head has. It bounds the look-ahead.
const MAX_PREFIX_TOKENS: usize = 24;

/// Ranges are of tokens.
pub(crate) enum Piece {
    Item(Range<usize>),
    Class { head: Range<usize>, members: Range<usize>, closed: bool },
}

pub(crate) struct Splitter<'a> {
    lexed: &'a Lexed,
    /// For each `(`, the index past its `)`, if no brace or semicolon comes first.
    past_paren: Vec<Option<u32>>,
}

impl<'a> Splitter<'a> {
    pub fn new(lexed: &'a Lexed) -> Splitter<'a> {
        let mut past_paren = vec![None; lexed.tokens.len()];
        let mut open = Vec::new();
        for (index, token) in lexed.tokens.iter().enumerate() {
            match token.kind {
                Kind::Mark(b'(') => open.push(index),
                Kind::Mark(b')') => {
                    if let Some(opening) = open.pop() {
                        past_paren[opening] = Some(index as u32 + 1);
                    }
                }
                Kind::Mark(b'{' | b'}' | b';') => open.clear(),
                _ => {}
            }
        }
        Splitter { lexed, past_paren }
    }

    /// Takes the first piece off `rest`.
    pub fn next(&self, rest: &mut Range<usize>) -> Option<Piece> {
        let start = rest.find(|&index| !self.lexed.is_mark(index, b';'))?;
        let all = start..rest.end;
        if let Some(brace) = self.class_brace(start).filter(|brace| all.contains(brace)) {
            let (end, closed) = self.class_end(start, brace + 1..all.end);
            rest.start = end + usize::from(closed);
            return Some(Piece::Class { head: start..brace + 1, members: brace + 1..end, closed });
        }
        rest.start = if self.lexed.is_mark(start, b'#') { self.directive_end(all) } else { self.item_end(all) };
        Some(Piece::Item(start..rest.start))
    }

    fn directive_end(&self, all: Range<usize>) -> usize {
        let is_uses = self.lexed.text(all.start + 1) == "uses";
        let mut index = all.start + 1;
        while index < all.end && !self.lexed.tokens[index].starts_line && !(is_uses && index == all.start + 3) {
            index = self.past_parens(index).unwrap_or(index + 1);
        }
        index.min(all.end)
    }

    fn item_end(&self, all: Range<usize>) -> usize {
        let end = self.balanced_end(all.clone());
        let is_function = self.function_brace(all.start).is_some() || self.lacks_brace(all.start);
        if is_function { self.past_surplus_braces(end..all.end) } else { end }
    }

    fn balanced_end(&self, all: Range<usize>) -> usize {
        let indent = self.lexed.tokens[all.start].indent;
        let body = self.function_brace(all.start).filter(|brace| all.contains(brace));
        let mut depth = usize::from(self.lexed.is_mark(all.start, b'{'));
        for index in body.unwrap_or(all.start + 1)..all.end {
            if self.starts_definition(index, if depth == 0 { u16::MAX } else { indent }) {
                return index;
            }
            match self.lexed.tokens[index].kind {
                Kind::Mark(b';') if depth == 0 => return index + 1,
                Kind::Mark(b'{') => depth += 1,
                Kind::Mark(b'}') if depth > 1 => depth -= 1,
                Kind::Mark(b'}') => return index + 1,
                _ => {}
            }
        }
        all.end
    }

    /// A function that lost a `{` seems to end early. It really runs to the last surplus `}` before the next definition.
    fn past_surplus_braces(&self, after: Range<usize>) -> usize {
        let (mut end, mut depth) = (after.start, 0);
        for index in after.take_while(|&index| !self.is_head(index) && !self.lacks_brace(index)) {
            match self.lexed.tokens[index].kind {
                Kind::Mark(b'{') => depth += 1,
                Kind::Mark(b'}') if depth > 0 => depth -= 1,
                Kind::Mark(b'}') => end = index + 1,
                _ => {}
            }
        }
        end
    }

    /// The index that ends the members, and whether the class's `}` is there.
    fn class_end(&self, start: usize, inside: Range<usize>) -> (usize, bool) {
        let indent = self.lexed.tokens[start].indent;
        let limit = inside.clone().find(|&index| self.class_brace(index).is_some()).unwrap_or(inside.end);
        let (mut depth, mut balanced, mut aligned) = (1_isize, None, None);
        for index in inside.start..limit {
            let token = self.lexed.tokens[index];
            match token.kind {
                Kind::Mark(b'{') => depth += 1,
                Kind::Mark(b'}') => {
                    depth -= 1;
                    let has_semicolon = self.lexed.is_mark(index + 1, b';');
                    if depth == 0 && balanced.is_none() {
                        if has_semicolon || token.indent <= indent {
                            return (index, true);
                        }
                        balanced = Some(index);
                    } else if has_semicolon && token.starts_line && token.indent <= indent {
                        aligned.get_or_insert(index);
                    }
                }
                _ => {}
            }
        }
        aligned.or(balanced).map_or((limit, false), |end| (end, true))
    }

    fn starts_definition(&self, index: usize, deepest_indent: u16) -> bool {
        let token = self.lexed.tokens[index];
        token.starts_line && token.indent <= deepest_indent && self.is_head(index)
    }

    fn is_head(&self, index: usize) -> bool {
        self.lexed.is_mark(index, b'#')
            || self.function_brace(index).is_some()
            || self.class_brace(index).is_some()
            || self.lexed.text(index) == "enum" && self.lexed.is_mark(index + 2, b'{')
    }

    /// The `{` of the class whose head starts here.
    fn class_brace(&self, start: usize) -> Option<usize> {
        if !matches!(self.lexed.text(start), "class" | "struct") || !self.lexed.is(start + 1, Kind::Word) {
            return None;
        }
        let in_head = |index| self.lexed.is(index, Kind::Word) || self.lexed.is_mark(index, b':');
        (start + 2..start + MAX_PREFIX_TOKENS)
            .find(|&index| !in_head(index))
            .filter(|&end| self.lexed.is_mark(end, b'{'))
    }

    /// The `{` of the function whose head starts here.
    fn function_brace(&self, start: usize) -> Option<usize> {
        self.past_function_head(start).filter(|&index| self.lexed.is_mark(index, b'{'))
    }

    /// Whether a function's head starts here, and its first statement follows with no `{`.
    fn lacks_brace(&self, start: usize) -> bool {
        self.past_function_head(start).is_some_and(|index| self.lexed.is(index, Kind::Word))
    }

    fn past_function_head(&self, start: usize) -> Option<usize> {
        let lexed = self.lexed;
        let in_prefix = |index: usize| match lexed.tokens.get(index).map(|token| token.kind) {
            Some(Kind::Word) => {
                !matches!(lexed.text(index), "if" | "else" | "for" | "while" | "switch" | "case" | "catch" | "return")
            }
            Some(Kind::Mark(b'<' | b'>' | b'~')) => true,
            _ => false,
        };
        let paren = (start..start + MAX_PREFIX_TOKENS).find(|&index| !in_prefix(index))?;
        if paren == start || !lexed.is(paren - 1, Kind::Word) || lexed.text(paren - 1) == "synchronized" {
            return None;
        }
        let mut index = self.past_parens(paren)?;
        if lexed.is_mark(index, b':') {
            index = self.past_parens(index + 2)?;
        }
        // They may come in either order.
        for _ in 0..2 {
            if matches!(lexed.text(index), "synchronized" | "override") {
                index = self.past_parens(index + 1).unwrap_or(index + 1);
            }
        }
        Some(index)
    }

    fn past_parens(&self, index: usize) -> Option<usize> {
        self.past_paren.get(index).copied().flatten().map(|past| past as usize)
    }
}
