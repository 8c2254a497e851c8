//! What a test says of itself: its conditions, its result and its circumstance.

mod code;
mod decisions;
mod facts;
pub(super) mod spellings;
mod words;

use semipure_runtime::ir::Program;
use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{Operation, Tag, Type, Value};

use self::decisions::Decisions;
use self::words::value_words;
use crate::exec::comparisons::NotedComparison;
use crate::exec::run::Run;
use crate::exec::term::Node;
use crate::input::flow::Graph;
use crate::results::exploration::Test;
use crate::results::select::Chosen;
use semipure_runtime::builtins::Meaning;

const MAX_LETTERS: usize = 140;
const MAX_DEPTH: u16 = 10;

struct Describer<'s> {
    program: &'s dyn Program,
    run: &'s Run,
    /// These terms are called what the source calls them.
    names: Vec<(Tag, String)>,
}

/// The condition as CTRL, if it can be written.
pub(super) fn condition(program: &dyn Program, run: &Run, term: Tag, holds: bool) -> Option<String> {
    Describer::new(program, run).condition(term, holds)
}

/// Says in words how a comparison came out, or with `at_boundary` the value that was compared.
pub(super) fn comparison(
    program: &dyn Program,
    run: &Run,
    noted: &NotedComparison,
    at_boundary: bool,
) -> Option<String> {
    let ((function, statement), term) = (noted.occurrence.place(), noted.term);
    let line = program.function(function).statements.get(statement as usize).map_or(0, |it| it.line);
    let describer = Describer::new(program, run).reading(program.spellings(function), line, term);
    if at_boundary { describer.boundary(term) } else { describer.words(term, run.terms[term].value == true.into()) }
}

/// Says in words which value a term has.
pub(super) fn value(program: &dyn Program, run: &Run, term: Tag) -> Option<String> {
    Describer::new(program, run).value(term)
}

pub(crate) fn test(program: &dyn Program, graph: &Graph, chosen: Chosen) -> Test {
    let run = &*chosen.run;
    let describer = Describer::new(program, run);
    let decisions = Decisions::of(&describer, graph, &chosen.own_goals);
    // That nothing happens, or that the answer is no, needs a reason.
    let is_positive = |result: &Value| *result != Value::EMPTY && *result != false.into();
    let has_outcome = !run.output_texts.is_empty() || run.ending.as_ref().is_ok_and(is_positive);
    let circumstance =
        if chosen.is_ordinary && has_outcome { decisions.ordinary_circumstance() } else { decisions.circumstance() };
    let result =
        run.ending.as_ref().ok().filter(|value| value.tag != 0).and_then(|value| describer.text(value.tag, false));
    Test {
        conditions: decisions.conditions(),
        circumstance: circumstance.unwrap_or_default(),
        result: result.filter(|text| text.len() <= MAX_LETTERS),
        scenario: chosen.scenario,
    }
}

fn negated(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    let pairs = [(Equal, NotEqual), (Less, GreaterOrEqual), (Greater, LessOrEqual)];
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(from, _)| *from == op).map_or(op, |(_, to)| to)
}

fn mirrored(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    let pairs = [(Less, Greater), (LessOrEqual, GreaterOrEqual)];
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(from, _)| *from == op).map_or(op, |(_, to)| to)
}

impl<'s> Describer<'s> {
    fn new(program: &'s dyn Program, run: &'s Run) -> Describer<'s> {
        Describer { program, run, names: Vec::new() }
    }

    fn boundary(&self, comparison: Tag) -> Option<String> {
        let terms = &self.run.terms;
        let operand = *terms[comparison].operands.iter().find(|operand| terms[**operand].inputs != 0)?;
        self.value(operand)
    }

    fn value(&self, term: Tag) -> Option<String> {
        if let Some(words) = self.length_words(term).or_else(|| self.position_words(term)) {
            return Some(words);
        }
        Some(format!("{} is {}", self.noun(term)?, value_words(&self.run.terms[term].value)?))
    }

    /// Looks through `!` and conversions to `bool`.
    fn core(&self, mut tag: Tag, mut holds: bool) -> (Tag, bool) {
        loop {
            match self.run.terms[tag].node {
                Node::Apply(Operation::Unary(UnaryOp::Not)) => holds = !holds,
                Node::Apply(Operation::Truth) => {}
                _ => return (tag, holds),
            }
            tag = self.run.terms[tag].operands[0];
        }
    }

    /// The comparison that holds, with a constant on the right.
    fn comparison(&self, tag: Tag, holds: bool) -> Option<(Tag, BinaryOp, Tag)> {
        let term = &self.run.terms[tag];
        let Node::Apply(Operation::Binary(op)) = term.node else { return None };
        let op = if holds { op } else { negated(op) };
        if !op.is_comparison() {
            return None;
        }
        let (left, right) = (term.operands[0], term.operands[1]);
        Some(if self.run.terms[left].inputs == 0 { (right, mirrored(op), left) } else { (left, op, right) })
    }

    /// The type that `getType(x)` is compared with, and the term of `x`.
    fn type_test(&self, left: Tag, right: Tag) -> Option<(Tag, Type)> {
        let is_test = self.run.terms[left].node.meaning() == Meaning::TypeCode;
        if !is_test || self.run.terms[right].inputs != 0 {
            return None;
        }
        let code = self.run.terms[right].value.as_integer()?;
        Some((self.run.terms[left].operands[0], Type::of_code(code as i64)?))
    }
}
