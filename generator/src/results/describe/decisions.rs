//! Which of a run's own decisions tell its test from the others.

use std::collections::BTreeSet;

use semipure_runtime::Tag;
use semipure_runtime::operators::BinaryOp::{self, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};

use super::{Describer, facts};
use crate::exec::run::{ConstraintKind, Goal, PathConstraint};
use crate::input::candidate::{Source, Variable};
use crate::input::flow::Graph;

const MAX_CONDITIONS: usize = 3;
/// Conditions are taken from so many decisions before the one that the test is kept for.
const LOOKBACK: usize = 30;

pub(super) struct Decisions<'d> {
    describer: &'d Describer<'d>,
    graph: &'d Graph,
    /// What no other test reaches.
    goals: &'d BTreeSet<Goal>,
    /// The last comes first.
    own: Vec<&'d PathConstraint>,
}

impl<'d> Decisions<'d> {
    pub(super) fn of(describer: &'d Describer, graph: &'d Graph, goals: &'d BTreeSet<Goal>) -> Decisions<'d> {
        let own = describer.run.path.iter().rev().filter(|it| matches!(it.kind, ConstraintKind::Own { .. }));
        Decisions { describer, graph, goals, own: own.collect() }
    }

    /// Gives the condition that the test is kept for and those just before it, less those that follow from these.
    pub(super) fn conditions(&self) -> Vec<String> {
        let last = self.own.iter().position(|it| self.is_distinctive(it)).unwrap_or(0);
        let (mut conditions, mut listed) = (Vec::new(), Vec::<(Tag, BinaryOp)>::new());
        for decision in self.own.iter().skip(last).take(LOOKBACK) {
            let mut text = self.describer.condition(decision.condition, decision.taken);
            if let Some((subject, mut op)) = self.with_constant(decision) {
                if listed.iter().any(|(other, known)| *other == subject && implies(*known, op)) {
                    continue;
                }
                if let Some(length) = self.exact_length(subject) {
                    (op, text) = (Equal, self.describer.text(subject, false).map(|it| format!("{it} == {length}")));
                }
                listed.push((subject, op));
            }
            conditions.extend(text.filter(|text| !conditions.contains(text)));
            if conditions.len() == MAX_CONDITIONS {
                break;
            }
        }
        conditions.reverse();
        conditions
    }

    /// The ordinary path needs no reason, unless it is one case among others.
    pub(super) fn ordinary_circumstance(&self) -> Option<String> {
        self.own.iter().filter(|it| self.is_a_case(it)).find_map(|it| self.words(it))
    }

    pub(super) fn circumstance(&self) -> Option<String> {
        let distinctive = || self.own.iter().filter(|it| self.is_distinctive(it));
        let is_of_a_loop = |it: &PathConstraint| self.with_constant(it).is_some_and(|(it, _)| self.is_length(it));
        let failure = || facts::failure(self.describer.program, &self.describer.run.candidate.answers);
        // A test makes a call fail only if it has to, unless it is about one case among others.
        let is_about_failure = !distinctive().any(|it| self.is_a_case(it));
        self.boundary()
            .or_else(|| failure().filter(|_| is_about_failure))
            .or_else(|| distinctive().filter(|it| !is_of_a_loop(it)).find_map(|it| self.words(it)))
            .or_else(|| distinctive().find_map(|it| self.words(it)))
            .or_else(failure)
            .or_else(|| self.own.iter().find_map(|it| self.words(it)))
            .or_else(|| self.indirect_cause())
    }

    /// A call that does something is named after that. One that only gives up needs a cause, however remote.
    fn indirect_cause(&self) -> Option<String> {
        if self.describer.run.output_texts.is_empty() { self.of_a_callee().or_else(|| self.odd_input()) } else { None }
    }

    fn of_a_callee(&self) -> Option<String> {
        let of_callees = self.describer.run.path.iter().rev().filter(|it| it.kind == ConstraintKind::Callee);
        of_callees
            .filter(|it| it.block.is_some() && it.depth == 1)
            .take(LOOKBACK)
            .find_map(|it| self.describer.words(it.condition, it.taken))
    }

    /// The models' decisions on names have no terms. An empty argument or the last answer is the likeliest cause then.
    fn odd_input(&self) -> Option<String> {
        let run = self.describer.run;
        let value = |variable: &Variable| &run.terms[variable.tag].value;
        let is_empty = |it: &&Variable| matches!(it.source, Source::Leaf(_)) && value(it).as_bytes() == Some(b"");
        let is_arranged =
            |it: &&Variable| matches!(it.source, Source::Answer(at) if run.candidate.answers[at].is_arranged());
        let odd = run.variables.iter().find(is_empty).or_else(|| run.variables.iter().rfind(is_arranged))?;
        self.describer.value(odd.tag)
    }

    fn boundary(&self) -> Option<String> {
        let block_of = |goal: &Goal| if let Goal::Boundary(block, _) = goal { Some(*block) } else { None };
        let blocks: Vec<_> = self.goals.iter().map(block_of).collect::<Option<_>>()?;
        let decision = self.own.iter().rfind(|it| it.block.is_some_and(|block| blocks.contains(&block)))?;
        self.reading(decision).boundary(decision.condition)
    }

    fn words(&self, decision: &PathConstraint) -> Option<String> {
        if let Some((subject, NotEqual)) = self.with_constant(decision) {
            let about_it = self.own.iter().filter_map(|it| Some((self.with_constant(it)?, it)));
            let mut about_it = about_it.filter(|((other, _), _)| *other == subject);
            // What a value is says more than what it is not.
            if let Some((_, equal)) = about_it.clone().find(|((_, op), _)| *op == Equal) {
                return self.reading(equal).words(equal.condition, equal.taken);
            }
            if about_it.any(|((_, op), other)| op == NotEqual && other.condition != decision.condition) {
                return Some(format!("{} is something else", self.reading(decision).noun(subject)?));
            }
        }
        self.reading(decision).words(decision.condition, decision.taken)
    }

    fn reading(&self, decision: &PathConstraint) -> Describer<'d> {
        let (program, function) = (self.describer.program, self.describer.run.candidate.scenario.call.function);
        let line = match decision.kind {
            ConstraintKind::Own { other: Some(edge) } => program.function(function).branches[edge as usize],
            _ => 0,
        };
        self.describer.reading(program.spellings(function), line, decision.condition)
    }

    fn is_a_case(&self, decision: &PathConstraint) -> bool {
        self.with_constant(decision).is_some_and(|(subject, op)| op == Equal && !self.is_length(subject))
    }

    fn is_distinctive(&self, decision: &PathConstraint) -> bool {
        self.goals.iter().any(|goal| matches!(goal, Goal::Edge(edge) if self.takes(decision, *edge)))
    }

    fn takes(&self, decision: &PathConstraint, edge: u32) -> bool {
        Some(self.graph.edges[edge as usize].0) == decision.block
            && decision.kind != ConstraintKind::Own { other: Some(edge) }
    }

    /// Gives what the decision compares with a constant, and how that came out.
    fn with_constant(&self, decision: &PathConstraint) -> Option<(Tag, BinaryOp)> {
        let (tag, holds) = self.describer.core(decision.condition, decision.taken);
        let (left, op, right) = self.describer.comparison(tag, holds)?;
        if self.describer.run.terms[right].inputs == 0 { Some((left, op)) } else { None }
    }

    fn is_length(&self, term: Tag) -> bool {
        self.describer.run.terms[term].node.is_length()
    }

    /// Gives the length that a loop has counted up to.
    fn exact_length(&self, term: Tag) -> Option<i128> {
        let bounds = |wanted: BinaryOp| {
            let mut all = self.own.iter().filter_map(|it| self.with_constant(it));
            all.any(|(subject, op)| subject == term && op != Equal && implies(op, wanted))
        };
        let is_counted = self.is_length(term) && bounds(Less) && bounds(Greater);
        if is_counted { self.describer.run.terms[term].value.as_integer() } else { None }
    }
}

/// Tells whether a later comparison of one value makes an earlier one needless, as in a chain of `else if`.
fn implies(later: BinaryOp, earlier: BinaryOp) -> bool {
    matches!(
        (later, earlier),
        (Equal, _) | (Less | LessOrEqual, Less | LessOrEqual) | (Greater | GreaterOrEqual, Greater | GreaterOrEqual)
    )
}
