//! What a test says of itself: its conditions, its result and its circumstance.

mod code;
mod words;

use indexmap::IndexSet;
use semipure_runtime::ir::Program;
use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{Operation, Tag, Type};

use self::words::value_words;
use crate::Test;
use crate::flow::Graph;
use crate::run::{Goal, Run, Step, StepKind};
use crate::select::Chosen;
use crate::term::Node;

const MOST_CONDITIONS: usize = 10;
const MOST_LETTERS: usize = 140;
const MOST_DEPTH: u16 = 10;

struct Speaker<'s> {
    program: &'s dyn Program,
    run: &'s Run,
}

pub(crate) fn test(program: &dyn Program, graph: &Graph, chosen: Chosen) -> Test {
    let run = &*chosen.run;
    let speaker = Speaker { program, run };
    let own = || run.steps.iter().filter(|step| matches!(step.kind, StepKind::Own { .. }));
    // Of a loop's tests of a length, the last one that passed says it all.
    let is_implied = |step: &Step| {
        let is_later =
            |other: &Step| (other.site, other.taken) == (step.site, step.taken) && other.condition > step.condition;
        step.taken && speaker.bounds_a_length(step) && own().any(is_later)
    };
    let stated = own().take(100).filter(|step| !is_implied(step));
    let conditions: IndexSet<String> =
        stated.filter_map(|step| speaker.condition(step.condition, step.taken)).collect();

    let is_distinctive = |step: &&Step| {
        chosen.own_goals.iter().any(|goal| match goal {
            Goal::Outcome(outcome) => {
                Some(graph.outcomes[*outcome as usize].0) == step.block
                    && step.kind != StepKind::Own { other: Some(*outcome) }
            }
            _ => false,
        })
    };
    let boundary = chosen.own_goals.iter().all(|goal| matches!(goal, Goal::Boundary(..))).then(|| {
        let step = own().find(|step| {
            chosen.own_goals.iter().any(|goal| matches!(goal, Goal::Boundary(block, _) if Some(*block) == step.block))
        })?;
        let operand = *run.terms[step.condition].operands.iter().find(|operand| run.terms[**operand].inputs != 0)?;
        Some(format!("{} is {}", speaker.noun(operand)?, value_words(&run.terms[operand].value)?))
    });
    let words = |step: &Step| speaker.words(step.condition, step.taken);
    let circumstance = (boundary.flatten())
        .or_else(|| speaker.mishap())
        .or_else(|| own().rev().filter(is_distinctive).filter(|step| !speaker.bounds_a_length(step)).find_map(words))
        .or_else(|| own().rev().filter(is_distinctive).find_map(words))
        .or_else(|| own().rev().find_map(words));
    let result =
        run.ending.as_ref().ok().filter(|value| value.tag != 0).and_then(|value| speaker.text(value.tag, false));
    Test {
        scenario: chosen.scenario,
        conditions: conditions.into_iter().take(MOST_CONDITIONS).collect(),
        circumstance: circumstance.unwrap_or_default(),
        result: result.filter(|text| text.len() <= MOST_LETTERS),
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

impl Speaker<'_> {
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
        let op = Some(if holds { op } else { negated(op) }).filter(|op| op.is_comparison())?;
        let (left, right) = (term.operands[0], term.operands[1]);
        Some(if self.run.terms[left].inputs == 0 { (right, mirrored(op), left) } else { (left, op, right) })
    }

    fn bounds_a_length(&self, step: &Step) -> bool {
        self.comparison(step.condition, true).is_some_and(|(left, op, right)| {
            let is_length = matches!(self.run.terms[left].node, Node::Apply(Operation::Call(builtin)) if builtin.name.ends_with("len"));
            is_length && matches!(op, BinaryOp::Greater | BinaryOp::GreaterOrEqual) && self.run.terms[right].inputs == 0
        })
    }

    /// The type that `getType(x)` is compared with, and the term of `x`.
    fn type_test(&self, left: Tag, right: Tag) -> Option<(Tag, Type)> {
        let is_test =
            matches!(self.run.terms[left].node, Node::Apply(Operation::Call(builtin)) if builtin.name == "getType");
        let code = self.run.terms[right].value.as_integer().filter(|_| is_test && self.run.terms[right].inputs == 0)?;
        Some((self.run.terms[left].operands[0], Type::of_code(code as i64)?))
    }
}
