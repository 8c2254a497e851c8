//! Strings.

use bstr::ByteSlice;
use semipure_runtime::{Type, Value};

use super::{Inversion, Targets};
use crate::input::samples::{MAX_ITEMS, coerce};
use semipure_runtime::builtins::{Items, Meaning};

/// The text cut or filled to `length`.
pub(super) fn padded(text: &[u8], length: usize) -> Option<Vec<u8>> {
    let filling = (text.len()..).map(|position| b'a' + (position % 26) as u8);
    (length <= MAX_ITEMS).then(|| text.iter().copied().chain(filling).take(length).collect())
}

/// The text with `part` at `start`, in place of `replaced` bytes.
fn spliced(text: &[u8], start: usize, replaced: usize, part: &[u8]) -> Option<Vec<u8>> {
    Some([&padded(text, start)?, part, text.get(start.saturating_add(replaced)..).unwrap_or_default()].concat())
}

/// The text of the same length without `part`.
fn without(text: &[u8], part: &[u8]) -> Vec<u8> {
    if part.is_empty() {
        text.to_vec()
    } else {
        text.replace(part, vec![if part[0] == b'x' { b'y' } else { b'x' }; part.len()])
    }
}

fn target(position: usize, text: impl Into<Vec<u8>>) -> Option<Targets> {
    Some(vec![(position, Value::string(text.into()))])
}

impl Inversion<'_> {
    pub(super) fn concatenation(&mut self) -> Option<Targets> {
        let (wanted, left, right) = (self.wanted_text()?, self.text(0)?, self.text(1)?);
        let new_left = wanted.strip_suffix(&*right).filter(|_| self.free[0]).and_then(|rest| target(0, rest));
        let new_right = wanted.strip_prefix(&*left).filter(|_| self.free[1]).and_then(|rest| target(1, rest));
        let exact = if self.chosen == 0 { new_left.or(new_right) } else { new_right.or(new_left) };
        // Where the fixed part is in the way, what was to be added or removed still is.
        exact.or_else(|| match (self.free[0], self.free[1]) {
            (true, true) => {
                let split =
                    if self.is_diverse { self.random.below(wanted.len() + 1) } else { left.len().min(wanted.len()) };
                Some([target(0, &wanted[..split])?, target(1, &wanted[split..])?].concat())
            }
            _ => target(self.chosen, wanted),
        })
    }

    pub(super) fn text_function(&mut self, meaning: Meaning) -> Option<Targets> {
        let text = self.text(0)?;
        match meaning {
            // Changing the middle keeps what other constraints ask of the two ends.
            Meaning::Length(Items::Bytes | Items::Characters) if self.is_diverse && self.random.one_in(2) => {
                let length = usize::try_from(self.wanted_integer()?).ok()?;
                let (head, tail) = text.split_at(text.len() - self.random.below(length.min(text.len()) + 1));
                target(0, [&padded(head, length - tail.len())?, tail].concat())
            }
            Meaning::Length(Items::Bytes | Items::Characters) => {
                target(0, padded(&text, self.wanted_integer()?.try_into().ok()?)?)
            }
            Meaning::IsEmpty(Items::Characters) => target(0, padded(&text, usize::from(!self.is_wanted()))?),
            Meaning::Find(Items::Bytes | Items::Characters) | Meaning::FindLast => {
                self.found_at(&text, &self.text(1)?, self.wanted_integer()?)
            }
            Meaning::Replace if self.replaces_range() => None,
            Meaning::Contains(Items::Characters) | Meaning::Replace => {
                let end = if self.is_diverse { self.random.below(text.len() + 1) } else { text.len() };
                match self.wanted_integer()? {
                    count @ 2..=50 => target(
                        0,
                        [
                            without(&text, &self.text(1)?),
                            [self.text(1)?, b"a".to_vec()].concat().repeat(count as usize),
                        ]
                        .concat(),
                    ),
                    count => self.found_at(&text, &self.text(1)?, if count > 0 { end as i64 } else { -1 }),
                }
            }
            Meaning::StartsWith | Meaning::EndsWith if !self.is_wanted() => self.found_at(&text, &self.text(1)?, -1),
            Meaning::StartsWith => self.found_at(&text, &self.text(1)?, 0),
            Meaning::EndsWith => target(0, [text, self.text(1)?].concat()),
            Meaning::FindAnyOf => {
                let set = self.text(1)?;
                let cleared = set.iter().fold(text, |text, byte| without(&text, &[*byte]));
                let found = [*self.random.pick(&set)?];
                self.found_at(&cleared, &found, self.wanted_integer()?).or_else(|| target(0, cleared))
            }
            Meaning::Slice(Items::Bytes | Items::Characters) => self.part(&text, self.integer(1)?, self.integer(2)),
            Meaning::At(Items::Characters) => self.part(&text, self.integer(1)?, Some(1)),
            Meaning::Prefix => self.part(&text, 0, self.integer(1)),
            Meaning::Suffix => self.part(&text, (text.len() as i64 - self.integer(1)?).max(0), None),
            Meaning::SplitAtAny | Meaning::Split => {
                let separator = self.text(1)?;
                let separator = if meaning == Meaning::SplitAtAny { separator.get(..1)? } else { &separator };
                let parts = coerce(&self.wanted, Type::DYN_STRING)?;
                let parts: Vec<_> = parts.as_list()?.items.iter().filter_map(Value::as_bytes).collect();
                // A final separator adds no part, so an empty last part needs one more.
                let end = if parts.last().is_some_and(|last| last.is_empty()) && meaning == Meaning::SplitAtAny {
                    separator
                } else {
                    b""
                };
                target(0, [&parts.join(separator), end].concat())
            }
            Meaning::Join => Some(vec![(0, Value::dyn_string(self.wanted_text()?.split_str(&self.text(1)?)))]),
            Meaning::Trim => self.trimmed(&text),
            Meaning::Normalise => target(0, self.wanted_text()?),
            Meaning::Directory => target(0, [self.wanted_text()?, b"file1".to_vec()].concat()),
            Meaning::Extension => target(0, [b"file1.".to_vec(), self.wanted_text()?].concat()),
            _ => None,
        }
    }

    /// Whether `string.replace` was given a start and a length, and no text to look for.
    fn replaces_range(&self) -> bool {
        self.operands.len() > 3
    }

    /// Makes `part` first occur at `position`, or nowhere if that is negative.
    fn found_at(&mut self, text: &[u8], part: &[u8], position: i64) -> Option<Targets> {
        if !self.free[0] || (self.chosen == 1 && self.is_diverse) || part.is_empty() {
            let found =
                usize::try_from(position).ok().and_then(|start| text.get(start..)).filter(|rest| !rest.is_empty());
            return target(
                1,
                found.map_or(&b"?!"[..part.len().clamp(1, 2)], |rest| &rest[..rest.len().min(part.len().max(1))]),
            );
        }
        let Ok(start) = usize::try_from(position) else {
            return target(
                0,
                if self.is_diverse && self.random.one_in(2) { text.replace(part, "") } else { without(text, part) },
            );
        };
        let head = without(&text[..start.min(text.len())], part);
        let text = [&head, text.get(start..).unwrap_or_default()].concat();
        let replaced = if self.is_diverse && self.random.one_in(2) { part.len() } else { 0 };
        target(0, spliced(&text, start, replaced, part)?)
    }

    fn part(&mut self, text: &[u8], start: i64, length: Option<i64>) -> Option<Targets> {
        let (wanted, start) = (self.wanted_text()?, usize::try_from(start).unwrap_or(0));
        if !self.free[0] {
            return Some(vec![(1, Value::from(text.find(&wanted)? as i32))]);
        }
        let length = length.and_then(|length| usize::try_from(length).ok());
        // A fixed length that is not filled means that the text ends there. A computed one follows the text.
        let is_fixed = !self.free.get(2).copied().unwrap_or(false);
        let replaced = length.filter(|length| wanted.len() >= *length || !is_fixed).unwrap_or(usize::MAX);
        let mut targets = target(0, spliced(text, start, replaced, &wanted)?)?;
        if !is_fixed && self.is_diverse && self.random.one_in(2) {
            targets.push((2, Value::from(wanted.len() as i32)));
        }
        Some(targets)
    }

    fn trimmed(&mut self, text: &[u8]) -> Option<Targets> {
        let wanted = self.wanted_text()?;
        let set = self.text(1).unwrap_or_else(|| b" ".to_vec());
        // Asking for a shorter text means asking for something to trim.
        if wanted.len() <= text.len() && self.is_diverse && self.random.one_in(2) {
            target(0, [set.get(..1)?, &wanted, set.get(..1)?].concat())
        } else {
            target(0, wanted)
        }
    }

    pub(super) fn written_text(&mut self, meaning: Meaning, position: usize) -> Option<Targets> {
        match meaning {
            Meaning::Print if position == 0 => {
                let (wanted, format) = (self.wanted_text()?, self.text(1)?);
                let fields = super::formats::fields(&format, &wanted).unwrap_or_else(|| vec![wanted]);
                Some((2..self.operands.len()).zip(fields.into_iter().map(Value::string)).collect())
            }
            Meaning::Scan if position >= 2 => {
                let format = self.text(1)?;
                let mut fields = super::formats::fields(&format, &self.text(0)?).unwrap_or_default();
                fields.resize(fields.len().max(position - 1), b"1".to_vec());
                fields[position - 2] = self.wanted_text()?;
                target(0, super::formats::filled(&format, &fields, usize::MAX))
            }
            Meaning::Replace if self.replaces_range() => None,
            Meaning::Replace if self.is_diverse && self.random.one_in(2) => {
                let new = self.text(2).filter(|new| !new.is_empty())?;
                target(0, self.wanted_text()?.replace(new, self.text(1)?))
            }
            _ => None,
        }
    }
}
