//! The author's own names for what a term only knows by position or by value.

use bstr::ByteSlice;
use semipure_runtime::ir::{Role, Spelling};
use semipure_runtime::{Operation, Tag, Value, format};

use super::Describer;
use super::facts::without_prefix;
use crate::exec::term::Node;
use crate::input::candidate::Source;
use crate::input::samples::number;
use crate::input::vocabulary::without_library;

/// These names of variables say less than where the value came from.
const VAGUE: [&str; 14] = [
    "temp", "result", "results", "value", "item", "data", "list", "split", "parts", "text", "index", "count", "length",
    "return",
];
const SHORTEST_NAME: usize = 4;
const LONGEST_CONSTANT: usize = 32;

impl<'s> Describer<'s> {
    /// Gives a describer that calls the two sides of a comparison what the source does on this line.
    pub(super) fn reading(&self, spellings: &[Spelling], line: u32, decision: Tag) -> Describer<'s> {
        let condition = self.core(decision, true).0;
        let (left, right) =
            self.comparison(condition, true).map_or((condition, None), |(left, _, right)| (left, Some(right)));
        let bound = right.map_or(&Value::EMPTY, |right| &self.run.terms[right].value);
        let mut on_line =
            spellings.iter().filter(|it| it.line == line && it.role != Role::Index && is_alike(&it.value, bound));
        let mut names = Vec::new();
        if let (Some(spelling), None) = (on_line.next(), on_line.next())
            && right.is_none_or(|right| self.run.terms[right].inputs == 0)
        {
            // A text says more than its name does.
            let is_named = (1..=LONGEST_CONSTANT).contains(&spelling.name.len()) && bound.as_bytes().is_none();
            names.extend(right.filter(|_| is_named).map(|right| (right, spelling.name.clone())));
            names.extend(self.subject(spelling, left));
        }
        Describer { names, ..*self }
    }

    /// An input keeps its own name. What is computed from one takes that of its variable.
    fn subject(&self, spelling: &Spelling, left: Tag) -> Option<(Tag, String)> {
        let term = &self.run.terms[left];
        let tag = match (&spelling.role, term.node) {
            (Role::Bound, _) => left,
            (Role::BoundOfCall(name), Node::Apply(Operation::Call(builtin))) if builtin.name == name => {
                *term.operands.first()?
            }
            _ => return None,
        };
        if self.has_own_name(tag) || self.is_search(tag) { None } else { Some((tag, telling(&spelling.subject)?)) }
    }

    /// What the outside gives for an argument is only known by its position.
    fn has_own_name(&self, tag: Tag) -> bool {
        let term = &self.run.terms[tag];
        match term.node {
            Node::Input(variable) => match self.run.variables[variable].source {
                Source::Answer(at) => {
                    !format::plain(&self.run.candidate.answers[at].fact.key).contains_str(") argument ")
                }
                _ => true,
            },
            Node::Apply(Operation::Convert(_)) => self.has_own_name(term.operands[0]),
            _ => false,
        }
    }

    /// Gives the name of the item that a constant index picks from an input.
    pub(super) fn item_name(&self, container: Tag, index: Tag) -> Option<String> {
        let Node::Input(variable) = self.run.terms[container].node else { return None };
        let array = self.run.candidate.name(self.program, self.run.variables[variable].source);
        let spellings = self.program.spellings(self.run.candidate.scenario.call.function);
        let index = Some(&self.run.terms[index]).filter(|index| index.inputs == 0)?;
        item_name(spellings, &array, &index.value)
    }
}

/// Gives what the source calls this item of an array: `dp name` for `device[fwDevice_DP_NAME]`.
pub(crate) fn item_name(spellings: &[Spelling], array: &str, index: &Value) -> Option<String> {
    let uses =
        spellings.iter().filter(|it| it.role == Role::Index && it.subject == array && is_alike(&it.value, index));
    uses.map(|it| without_library(&it.name)).find_map(telling)
}

fn telling(name: &str) -> Option<String> {
    Some(without_prefix(name)).filter(|words| words.len() >= SHORTEST_NAME && !VAGUE.contains(&words.as_str()))
}

fn is_alike(first: &Value, second: &Value) -> bool {
    first == second || number(first).is_some_and(|first| Some(first) == number(second))
}
