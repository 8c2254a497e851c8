//! The words that stand for a placeholder, by what the code does with it and by the name of its variable.

use semipure_runtime::{Operation, Type};

use super::texts::texts;
use crate::exec::run::Run;
use crate::exec::runner::Runner;
use crate::exec::term::{Node, input_bit};
use crate::input::samples::number;
use crate::input::vocabulary::{
    self, DATAPOINTS, DEVICES, ELEMENT_ENDINGS, ELEMENTS, FILES, FILLERS, FLAGS, NAMES, NUMBERS, PROPERTIES,
    SHAPE_PREFIXES, SHAPES, SYSTEMS, numbered,
};

pub(super) type Kind = &'static [&'static str];

/// The keys of the datapoints' facts that go on with a name.
const NAMING_TOPICS: [&str; 7] =
    ["exists ", "value ", "type ", "element type ", "alias ", "read fails ", "write fails "];

/// Hands out texts that the test does not hold yet.
pub(super) struct Words<'w> {
    runner: Runner<'w>,
    run: &'w Run,
    used: Vec<Vec<u8>>,
}

impl<'w> Words<'w> {
    pub(super) fn unlike(runner: Runner<'w>, run: &'w Run) -> Words<'w> {
        let values = run.variables.iter().map(|variable| &run.terms[variable.tag].value);
        Words { runner, run, used: values.flat_map(texts).map(<[u8]>::to_vec).collect() }
    }

    pub(super) fn next(&mut self, kind: Kind) -> Vec<u8> {
        if kind == FLAGS {
            return kind[0].into();
        }
        let all = kind.iter().map(|text| (*text).to_owned()).chain((2..).map(|number| numbered(kind[0], number)));
        let text = all.map(String::into_bytes).find(|text| !self.used.contains(text)).unwrap_or_default();
        self.used.push(text.clone());
        text
    }

    /// Gives what the placeholder in this text of a variable stands for.
    pub(super) fn kind(&self, placeholder: &[u8], text: &[u8], name: &str) -> Kind {
        let by_name = vocabulary::fitting(name);
        let by_name_if = |is_fit: fn(&str) -> bool| by_name.filter(|kind| is_fit(kind[0]));
        let is_whole = placeholder == text;
        let as_part =
            by_name_if(|text| text.starts_with(char::is_alphabetic) && text.chars().all(char::is_alphanumeric))
                .map(|kind| if kind == DATAPOINTS { DEVICES } else { kind });
        match self.named_thing(placeholder) {
            // The code makes a name from it, as from that of a type.
            Some(("sp_datapoints", "", after))
                if after.starts_with(|next: char| next.is_alphabetic() || next == '_') =>
            {
                as_part.unwrap_or(DATAPOINTS)
            }
            Some(("sp_datapoints", "", _)) if is_whole && by_name == Some(ELEMENTS) => ELEMENTS,
            Some(("sp_datapoints", "", _)) => {
                by_name.filter(|kind| kind[0].starts_with("channel")).unwrap_or(DATAPOINTS)
            }
            Some(("sp_datapoints", before, _)) if before.ends_with('.') => PROPERTIES,
            Some(("sp_datapoints", before, after)) if is_whole && is_glued(before, after) => ELEMENT_ENDINGS,
            Some(("sp_datapoints", ..)) => as_part.unwrap_or(NAMES),
            Some(("sp_ui", "", after)) if is_whole && after.starts_with(char::is_alphabetic) => SHAPE_PREFIXES,
            Some(("sp_ui", "", _)) => SHAPES,
            Some(("sp_files", _, "")) if is_whole => by_name_if(|text| text.contains(['.', '/'])).unwrap_or(FILES),
            Some(("sp_files", ..)) if is_whole => by_name_if(|text| !text.contains(' ')).unwrap_or(NAMES),
            _ if name == "system name" => SYSTEMS,
            _ if self.is_read_as(placeholder, u64::MAX, Type::Float) => {
                by_name_if(|text| text.parse::<u32>().is_ok()).unwrap_or(NUMBERS)
            }
            _ if is_whole && self.is_read_as(placeholder, u64::MAX, Type::Bool) => by_name.unwrap_or(FLAGS),
            _ if is_whole => by_name.unwrap_or(FILLERS),
            _ => as_part.unwrap_or(FILLERS),
        }
    }

    /// Gives words with no space and no dot.
    pub(super) fn neutral_kind(&self, placeholder: &[u8]) -> Kind {
        if let Some(("sp_datapoints", "", _)) = self.named_thing(placeholder) { DATAPOINTS } else { FILLERS }
    }

    /// Gives the family in which the run looks for a name with this part, and what is before and after it in that name.
    fn named_thing(&self, part: &[u8]) -> Option<(&'w str, &'w str, &'w str)> {
        self.run.candidate.answers.iter().find_map(|answer| {
            let world = self.runner.program.global(answer.fact.world).name.as_str();
            let topics: &[&str] = if world == "sp_datapoints" { &NAMING_TOPICS } else { &["exists "] };
            let key = str::from_utf8(answer.fact.key.as_bytes()?).ok()?;
            let name = topics.iter().find_map(|topic| key.strip_prefix(topic))?;
            let (before, after) = name.split_once(str::from_utf8(part).ok()?)?;
            // `text2` is no part of `text201`.
            (!after.starts_with(|next: char| next.is_ascii_digit())).then_some((world, before, after))
        })
    }

    /// Tells whether the code takes this text of the variable for a number.
    pub(super) fn is_number(&self, text: &[u8], variable: usize) -> bool {
        self.is_read_as(text, input_bit(variable), Type::Float)
    }

    /// A `Float` stands for every kind of number.
    fn is_read_as(&self, text: &[u8], inputs: u64, wanted: Type) -> bool {
        let terms = &self.run.terms;
        let kind_of = |ty: Type| if ty != Type::Bool && ty.is_integer() { Type::Float } else { ty };
        terms.iter().any(|term| {
            let operands = || term.operands.iter().map(|operand| &terms[*operand]);
            let read_as = match term.node {
                Node::Apply(Operation::Convert(ty)) => kind_of(ty),
                Node::Apply(Operation::Truth) => Type::Bool,
                Node::Apply(Operation::Binary(op))
                    if op.is_comparison() && operands().any(|it| number(&it.value).is_some()) =>
                {
                    Type::Float
                }
                _ => return false,
            };
            read_as == wanted && operands().any(|it| it.inputs & inputs != 0 && it.value.as_bytes() == Some(text))
        })
    }
}

/// Tells whether a part ends a name, and follows the name of a datapoint with nothing between.
fn is_glued(before: &str, after: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_digit()) && (after.is_empty() || after.starts_with([':', ' ']))
}
