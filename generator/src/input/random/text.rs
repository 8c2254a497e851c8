//! Random changes to strings and blobs.

use std::ops::Range;

use semipure_runtime::{Data, Type, Value, format};

use super::Random;
use crate::input::samples::{coerce, sample};

const CHARACTERS: &[u8] = b"abzAZ0159 .:,;_-/|*=()[]{}<>#+\n\t";

impl Random {
    pub(super) fn changed_text(&mut self, text: &[u8]) -> Value {
        if !text.is_empty() && text.iter().all(u8::is_ascii_digit) && self.one_in(2) {
            return Value::string(self.changed_digits(text));
        }
        let (start, end, at) = (0..0, text.len()..text.len(), self.below(text.len() + 1));
        let (point, one) = (at..at, at..(at + 1).min(text.len()));
        let stretch = at..at + self.skewed(text.len() - at + 1);
        let (replaced, new) = match self.below(25) {
            0 => (0..text.len(), Vec::new()),
            1 | 2 => (0..text.len(), self.word()),
            3 => (end, self.word()),
            4 => (start, self.word()),
            5 => (end, [self.word(), vec![self.character()]].concat()),
            6 | 7 => (point, self.word()),
            8 | 9 => (point, vec![self.character()]),
            10 | 11 => (one, vec![self.character()]),
            12 => (one, Vec::new()),
            13 => (if self.one_in(2) { at..text.len() } else { stretch }, Vec::new()),
            14 => (if self.one_in(2) { end } else { point }, text[stretch].to_vec()),
            15 => (0..text.len(), self.changed_digits(b"1")),
            16 if self.one_in(2) => (start, b"System1:".to_vec()),
            16 => return sample(Type::String, ["dp", "dpe", "system", ""][self.below(4)], self.below(3) + 1),
            17 => (end, vec![self.character()]),
            18 | 21 => {
                let stretch = if self.one_in(2) { token(text, at) } else { stretch };
                let (inner, opening) =
                    (if self.one_in(2) { text[stretch.clone()].to_vec() } else { self.word() }, self.character());
                let closing = if self.one_in(2) { opening } else { self.character() };
                (stretch, [&[opening], &inner[..], &[closing]].concat())
            }
            19 => {
                let near = text[one.clone()].iter().map(|byte| byte.wrapping_add(self.below(9) as u8).wrapping_sub(4));
                (one, near.filter(u8::is_ascii_graphic).collect())
            }
            22 => (end, [&[self.character()], &text[if self.one_in(2) { 0 } else { at }..]].concat()),
            20 => (token(text, at), self.word()),
            _ => {
                let digit = (at..text.len()).chain(0..at).find(|position| text[*position].is_ascii_digit());
                let digits = digit.map_or(point, |position| token(text, position));
                (digits.clone(), self.changed_digits(&text[digits]))
            }
        };
        Value::string([&text[..replaced.start], &new, &text[replaced.end..]].concat())
    }

    pub(super) fn changed_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        let constant = self.constant(|it| it.as_integer().is_some()).and_then(|it| it.as_integer());
        let byte = self.keep_one_in(2, constant).map_or_else(|| self.below(256), |it| it as usize) as u8;
        match (self.below(bytes.len() + 2), bytes.len()) {
            (at, length) if at < length => bytes[at] = byte,
            _ => bytes.extend(std::iter::repeat_n(byte, self.skewed(8) + 1)),
        }
        bytes
    }

    fn word(&mut self) -> Vec<u8> {
        let word = self.constant(|it| it.as_bytes().is_some_and(|word| !word.is_empty()));
        let Some(word) = word.as_ref().and_then(Value::as_bytes) else { return vec![self.character()] };
        // A pattern or a format is of use in parts.
        let part = token(word, self.below(word.len()));
        if !part.is_empty() && self.one_in(3) { word[part].to_vec() } else { word.to_vec() }
    }

    /// Mostly one that the code mentions.
    fn character(&mut self) -> u8 {
        let constant = self.constant(|it| it.as_bytes().is_some() || it.ty() == Type::Char);
        let mentioned = constant.and_then(|constant| match &constant.data {
            Data::Char(byte) => Some(*byte),
            _ => self.pick(constant.as_bytes()?).copied(),
        });
        self.drop_one_in(3, mentioned).unwrap_or_else(|| CHARACTERS[self.below(CHARACTERS.len())])
    }

    fn changed_digits(&mut self, digits: &[u8]) -> Vec<u8> {
        let current = coerce(&Value::string(digits), Type::Int).unwrap_or(Value::from(0));
        format::plain(&self.changed(&current, Type::Int)).to_vec()
    }
}

/// The run of digits or of letters around a position.
fn token(text: &[u8], at: usize) -> Range<usize> {
    let class = if text.get(at).is_some_and(u8::is_ascii_digit) { u8::is_ascii_digit } else { u8::is_ascii_alphabetic };
    let count = |bytes: &mut dyn Iterator<Item = &u8>| bytes.take_while(|byte| class(byte)).count();
    at - count(&mut text[..at].iter().rev())..at + count(&mut text[at..].iter())
}
