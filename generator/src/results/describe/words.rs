//! Terms as words for the name of a test.

use semipure_runtime::operators::BinaryOp;
use semipure_runtime::{Data, Operation, Tag, Type, Value, format};

use super::{Describer, MAX_DEPTH, facts};
use crate::exec::term::Node;
use crate::input::candidate::Source;
use crate::input::vocabulary::name_words;
use semipure_runtime::builtins::{Items, Meaning};

const LONGEST_NOUN: usize = 44;

impl Describer<'_> {
    pub(super) fn words(&self, tag: Tag, holds: bool) -> Option<String> {
        use BinaryOp::*;
        let (tag, holds) = self.core(tag, holds);
        let (term, not) = (&self.run.terms[tag], if holds { "" } else { "not " });
        let Some((left, op, right)) = self.comparison(tag, holds) else {
            return match term.node {
                Node::Input(variable)
                    if let Source::Answer(at) = self.run.variables[variable].source
                        && let Some(words) = facts::statement(self.program, &self.run.candidate.answers[at], holds) =>
                {
                    Some(words)
                }
                Node::Apply(Operation::Call(builtin)) => self.call_words(builtin.meaning, tag, holds),
                Node::Apply(Operation::Binary(BitAnd)) if self.run.terms[term.operands[1]].inputs == 0 => {
                    let (flags, mask) = (self.noun(term.operands[0])?, self.noun(term.operands[1])?);
                    Some(format!("{flags} {} flag {mask}", if holds { "has" } else { "lacks" }))
                }
                _ if matches!(term.value.data, Data::Bool(_)) => {
                    let noun = self.noun(tag)?;
                    Some(
                        noun.strip_prefix("is ")
                            .map_or_else(|| format!("{noun} is {holds}"), |it| format!("{not}{it}")),
                    )
                }
                _ => Some(format!("{} is {not}set", self.noun(tag)?)),
            };
        };
        let other = &self.run.terms[right];
        if let (Node::Apply(Operation::Call(builtin)), Some(bound), 0) =
            (self.run.terms[left].node, other.value.as_integer(), other.inputs)
            && let (Some(actual), true) = (self.run.terms[left].value.as_integer(), bound <= 1)
        {
            let counts_from_zero = matches!(builtin.meaning, Meaning::Find(_) | Meaning::RegexFind);
            let found = actual >= i128::from(!counts_from_zero);
            let is_settled = !found
                || !matches!(op, Equal | Less | LessOrEqual)
                || matches!(builtin.meaning, Meaning::FindFromOne | Meaning::RegexFind);
            if let Some(words) = self.call_words(builtin.meaning, left, found)
                && is_settled
            {
                return Some(words);
            }
        }
        if other.inputs == 0
            && !matches!(op, NotEqual)
            && let Some(words) = self.length_words(left)
        {
            return Some(words);
        }
        if other.inputs == 0
            && let Some(words) = self.position_words(left)
        {
            return Some(words);
        }
        if let (Data::Bool(flag), NotEqual, 0) = (&other.value.data, op, other.inputs) {
            return Some(format!("{} is {}", self.noun(left)?, !flag));
        }
        let relation = match op {
            Equal => "is",
            NotEqual => "is not",
            Less => "is below",
            LessOrEqual => "is at most",
            Greater => "is above",
            _ => "is at least",
        };
        if let Some((value, ty)) = self.type_test(left, right) {
            return Some(format!("{} {relation} of type {}", self.noun(value)?, name_words(&ty.to_string())));
        }
        Some(format!("{} {relation} {}", self.noun(left)?, self.noun(right)?))
    }

    /// Says how long an array is, if the term is its length.
    pub(super) fn length_words(&self, tag: Tag) -> Option<String> {
        let term = Some(&self.run.terms[tag]).filter(|term| term.node.meaning() == Meaning::Length(Items::Array))?;
        let array = self.noun(term.operands[0])?;
        Some(match term.value.as_integer()? {
            0 => format!("{array} is empty"),
            1 => format!("{array} has 1 item"),
            count => format!("{array} has {count} items"),
        })
    }

    /// Says where a text holds another, if the term is that position.
    pub(super) fn position_words(&self, tag: Tag) -> Option<String> {
        let term = Some(&self.run.terms[tag])
            .filter(|term| matches!(term.node.meaning(), Meaning::Find(Items::Bytes | Items::Characters)))?;
        let (text, part) = (self.noun(term.operands[0])?, self.noun(*term.operands.get(1)?)?);
        Some(match term.value.as_integer()? {
            ..0 => format!("{text} lacks {part}"),
            0 => format!("{text} starts with {part}"),
            position => format!("{text} has {part} at {position}"),
        })
    }

    pub(super) fn is_search(&self, tag: Tag) -> bool {
        matches!(self.run.terms[tag].node.meaning(), Meaning::Find(_) | Meaning::FindFromOne | Meaning::RegexFind)
    }

    /// A search or a count that `found` something, or nothing.
    fn call_words(&self, meaning: Meaning, tag: Tag, found: bool) -> Option<String> {
        let noun = |position: usize| self.noun(*self.run.terms[tag].operands.get(position)?);
        let either = |yes, no| if found { yes } else { no };
        Some(match meaning {
            Meaning::Length(_) => {
                format!("{} is {}", noun(0)?, either("not empty", "empty"))
            }
            Meaning::IsEmpty(_) => format!("{} is {}", noun(0)?, either("empty", "not empty")),
            Meaning::Find(_) | Meaning::FindFromOne | Meaning::Contains(_) => {
                format!("{} {} {}", noun(0)?, either("contains", "lacks"), noun(1)?)
            }
            Meaning::Bit => format!("{} {} bit {}", noun(0)?, either("has", "lacks"), noun(1)?),
            Meaning::StartsWith => format!("{} {} with {}", noun(0)?, either("starts", "does not start"), noun(1)?),
            Meaning::EndsWith => format!("{} {} with {}", noun(0)?, either("ends", "does not end"), noun(1)?),
            Meaning::WildcardMatch | Meaning::RegexFind => {
                format!("{} {} the pattern", noun(1)?, either("matches", "misses"))
            }
            _ => return None,
        })
    }

    pub(super) fn noun(&self, tag: Tag) -> Option<String> {
        if let Some((_, name)) = self.names.iter().find(|(named, _)| *named == tag) {
            return Some(name.clone());
        }
        if self.run.terms[tag].depth > MAX_DEPTH {
            return None;
        }
        self.noun_of_any_length(tag).filter(|words| words.len() <= LONGEST_NOUN)
    }

    fn noun_of_any_length(&self, tag: Tag) -> Option<String> {
        let term = &self.run.terms[tag];
        let first = || self.noun(*term.operands.iter().find(|operand| self.run.terms[**operand].inputs != 0)?);
        let is_formula = |tag: Tag| matches!(self.run.terms[tag].node, Node::Apply(Operation::Binary(_)));
        match term.node {
            _ if term.inputs == 0 => {
                let list = term.value.as_list().map(|list| if list.items.is_empty() { "empty" } else { "the list" });
                value_words(&term.value).or(list.map(str::to_owned))
            }
            Node::Input(variable) => match self.run.variables[variable].source {
                Source::Answer(at) => Some(facts::noun(&self.run.candidate.answers[at])),
                source => Some(facts::without_prefix(&self.run.candidate.name(self.program, source))),
            },
            Node::Apply(Operation::Convert(_) | Operation::Written(..) | Operation::Store) => first(),
            Node::Apply(Operation::Index)
                if is_formula(term.operands[1]) && self.run.terms[term.operands[0]].inputs == 0 =>
            {
                None
            }
            Node::Apply(Operation::Index) if let Some(name) = self.item_name(term.operands[0], term.operands[1]) => {
                Some(name)
            }
            Node::Apply(Operation::Index) => {
                let (container, index) = (&self.run.terms[term.operands[0]], &self.run.terms[term.operands[1]]);
                let is_list = |value: &Value| value.as_list().is_some();
                let is_row = container.node == Node::Apply(Operation::Index);
                let part = match container.node {
                    _ if container.value.as_bytes().is_some() => "character",
                    _ if is_list(&term.value) => "row",
                    _ if is_row => "column",
                    Node::Apply(Operation::Call(_)) => "part",
                    // The only item goes by the name of its list.
                    _ if container.value.as_list().is_some_and(|list| list.items.len() == 1) => return first(),
                    _ => "item",
                };
                Some(match value_words(&index.value).filter(|_| container.inputs != 0) {
                    Some(key) if container.value.as_mapping().is_some() => format!("{} {key}", first()?),
                    Some(position) if index.inputs == 0 => format!("{} {part} {position}", first()?),
                    _ => format!("{} {part}", first()?),
                })
            }
            node if node.is_length() => Some(format!("{} length", first()?)),
            Node::Apply(Operation::Call(builtin))
                if builtin.returns.element().is_some() || builtin.returns == Type::String =>
            {
                first()
            }
            Node::Apply(Operation::Call(builtin)) if matches!(builtin.meaning, Meaning::Find(_)) => {
                Some(format!("position of {} in {}", self.noun(*term.operands.get(1)?)?, self.noun(term.operands[0])?))
            }
            Node::Apply(Operation::Call(builtin)) => Some(format!("{} of {}", name_words(builtin.name), first()?)),
            Node::Apply(Operation::Binary(_)) if term.value.as_bytes().is_some() => first(),
            // A formula of several steps is no noun.
            Node::Apply(Operation::Binary(_)) if term.operands.iter().any(|operand| is_formula(*operand)) => None,
            Node::Apply(Operation::Binary(op)) => {
                let word = ["plus", "minus", "times", "over", "modulo", "and"].get(op as usize)?;
                Some(format!("{} {word} {}", self.noun(term.operands[0])?, self.noun(term.operands[1])?))
            }
            _ => None,
        }
    }
}

pub(super) fn value_words(value: &Value) -> Option<String> {
    match &value.data {
        Data::String(text) if text.is_empty() => Some("empty".to_owned()),
        Data::String(text) => {
            let marks = [
                (":", "a colon"),
                (".", "a dot"),
                (",", "a comma"),
                (" ", "a space"),
                ("/", "a slash"),
                (";", "a semicolon"),
            ];
            let mark =
                marks.into_iter().find(|(mark, _)| text.as_slice() == mark.as_bytes()).map(|(_, name)| name.to_owned());
            Some(mark.unwrap_or_else(|| name_words(&text.to_string())))
                .filter(|words| !words.is_empty() && words.len() <= 24)
        }
        Data::Enum(..) => Some(name_words(format::literal(value)?.rsplit("::").next()?)),
        Data::Bool(flag) => Some(flag.to_string()),
        Data::Char(byte) if byte.is_ascii_graphic() => value_words(&Value::string(vec![*byte])),
        _ => Some(crate::input::samples::number(value)?.to_string().replace('-', "minus ").replace('.', " point ")),
    }
}
