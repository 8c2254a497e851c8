//! Texts that match a wildcard pattern, a regular expression or a `sscanf` format.

use bstr::ByteSlice;
use regex_syntax::hir::{Class, Hir, HirKind};
use semipure_runtime::Value;

use super::{Inversion, Targets};
use crate::input::random::Random;
use crate::input::samples::MAX_ITEMS;
use semipure_runtime::builtins::Meaning;

impl Inversion<'_> {
    pub(super) fn pattern_function(&mut self, meaning: Meaning) -> Option<Targets> {
        let (position, text) = match meaning {
            Meaning::WildcardMatch if !self.is_wanted() => return None,
            Meaning::WildcardMatch if !self.free[1] => (0, b"*".to_vec()),
            Meaning::WildcardMatch => {
                let pattern = self.text(0)?;
                let pieces: Vec<_> = pattern
                    .split_str("*")
                    .filter(|piece| !piece.is_empty() && piece.find_byteset("[{\\").is_none())
                    .collect();
                let piece = self.random.pick(&pieces).map(|piece| piece.replace("?", "1"));
                let piece = self.random.keep_one_in(2, piece);
                (1, piece.and_then(|piece| self.worked_in(&piece)).or_else(|| self.wildcard_match())?)
            }
            Meaning::WildcardFilter if !self.free[1] => {
                (0, self.operands[1].as_list()?.items.first()?.as_bytes()?.to_vec())
            }
            Meaning::WildcardFilter => {
                let count = self.wanted.as_list()?.items.len();
                let matches: Option<Vec<_>> = (0..count).map(|_| self.wildcard_match()).collect();
                return Some(vec![(1, Value::dyn_string(matches?))]);
            }
            Meaning::RegexFind => {
                let start = usize::try_from(self.wanted_integer()?).ok().filter(|start| *start < MAX_ITEMS)?;
                let pattern = regex_syntax::ParserBuilder::new()
                    .unicode(false)
                    .utf8(false)
                    .build()
                    .parse(self.text(0)?.to_str().ok()?)
                    .ok()?;
                let mut found = Vec::new();
                regex_match(&pattern, self.random, self.is_diverse, &mut found);
                (1, self.worked_in(&found).unwrap_or_else(|| [vec![b' '; start], found].concat()))
            }
            Meaning::Scan if self.wanted_integer()? <= 0 => {
                (0, if self.is_diverse { b"x".to_vec() } else { Vec::new() })
            }
            Meaning::Scan => (0, super::formats::filled(&self.text(1)?, &[], self.wanted_integer()?.try_into().ok()?)),
            _ => return None,
        };
        Some(vec![(position, Value::string(text))])
    }

    /// Often, the present text with `part` in it or over it. Other patterns may have to match that text too.
    fn worked_in(&mut self, part: &[u8]) -> Option<Vec<u8>> {
        let present = self.text(1)?;
        if !self.is_diverse || self.random.one_in(4) {
            return None;
        }
        let last = present.len().saturating_sub(part.len());
        let at = [0, last, present.len(), self.random.below(last + 1)][self.random.below(4)];
        let replaced = if self.random.one_in(3) { self.random.below(part.len() + 2) } else { part.len() };
        Some([&present[..at], part, present.get(at + replaced..).unwrap_or_default()].concat())
    }

    /// One `*` takes the present text, which keeps what other constraints asked of that.
    fn wildcard_match(&mut self) -> Option<Vec<u8>> {
        let pattern = self.text(0)?;
        let mut present = self.operands[1].as_bytes().map(<[u8]>::to_vec);
        if self.is_diverse {
            present = self.random.keep_one_in(2, present);
        }
        let mut text = Vec::new();
        let mut bytes = pattern.iter().copied();
        while let Some(byte) = bytes.next() {
            match byte {
                b'*' if self.is_diverse && self.random.one_in(3) => {}
                b'*' => text.extend(
                    present.take().unwrap_or_else(|| vec![b"a1b2"[self.random.below(4)]; 1 + self.random.skewed(3)]),
                ),
                b'?' => text.push(b"a1"[self.random.below(2)]),
                b'\\' => text.extend(bytes.next()),
                b'[' => {
                    let set: Vec<u8> =
                        bytes.by_ref().take_while(|byte| *byte != b']').filter(|byte| *byte != b'-').collect();
                    text.push(if matches!(set.first(), Some(b'!' | b'^')) { b'_' } else { *self.random.pick(&set)? });
                }
                b'{' => {
                    let options: Vec<u8> = bytes.by_ref().take_while(|byte| *byte != b'}').collect();
                    text.extend_from_slice(self.random.pick(&options.split_str(",").collect::<Vec<_>>())?);
                }
                _ => text.push(byte),
            }
        }
        Some(text)
    }
}

fn regex_match(pattern: &Hir, random: &mut Random, is_diverse: bool, text: &mut Vec<u8>) {
    match pattern.kind() {
        _ if text.len() > MAX_ITEMS => {}
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => text.extend(&literal.0),
        HirKind::Class(class) => {
            let accepts = |byte: &u8| match class {
                Class::Bytes(class) => class.ranges().iter().any(|range| (range.start()..=range.end()).contains(byte)),
                Class::Unicode(class) => {
                    class.ranges().iter().any(|range| (range.start()..=range.end()).contains(&char::from(*byte)))
                }
            };
            let accepted: Vec<u8> =
                (b'a'..=b'z').chain(b'1'..=b'9').chain(b' '..=b'~').chain([b'\t', b'\n']).filter(accepts).collect();
            text.extend(if is_diverse { random.pick(&accepted) } else { accepted.first() });
        }
        HirKind::Repetition(repetition) => {
            let count = repetition.min + if is_diverse { random.skewed(4) as u32 } else { 0 };
            (0..count.min(repetition.max.unwrap_or(count)))
                .for_each(|_| regex_match(&repetition.sub, random, is_diverse, text));
        }
        HirKind::Capture(capture) => regex_match(&capture.sub, random, is_diverse, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| regex_match(part, random, is_diverse, text)),
        HirKind::Alternation(options) => regex_match(&options[random.below(options.len())], random, is_diverse, text),
    }
}
