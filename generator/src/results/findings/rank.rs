//! How likely it is that real callers meet a fault, from 0 to 100.

use semipure_runtime::{ErrorKind, Fault, Limit, Operation, Raised, Tag};

use crate::exec::run::Run;
use crate::exec::term::Node;
use crate::input::candidate::Source;
use crate::input::flow;
use crate::search::{Search, failed_guard};

/// `None` for what is no fault of the user's code.
pub(super) fn plausibility(search: &Search, run: &Run, raised: &Raised) -> Option<u8> {
    let kind = match &raised.fault {
        Fault::Error(kind, _) if !raised.in_model => *kind,
        // A service that waits in its loop is meant to run for ever, and an open world never runs out of names.
        Fault::Limit(Limit::Steps) => {
            if run.candidate.answers.len() > 30 || flow::waits(search.runner.program, search.runner.function) {
                return None;
            }
            // Made-up tables easily hold cycles that real ones never do.
            let has_table = run.variables.iter().any(|variable| run.terms[variable.tag].value.as_list().is_some());
            return Some(if has_table { 20 } else { 45 });
        }
        _ => return None,
    };
    if matches!(kind, ErrorKind::WrongArguments | ErrorKind::AssertionViolated) && failed_guard(run).is_none() {
        return Some(if kind == ErrorKind::AssertionViolated { 100 } else { 95 });
    }
    if kind == ErrorKind::AssumptionFailed {
        return None;
    }
    let (function, line) = *raised.trace.first()?;
    let own = search.runner.function;
    let statements = (0..).zip(&own.statements).filter(|(_, statement)| statement.line == line);
    let ever_passes = statements
        .into_iter()
        .any(|(index, _)| search.corpus.tests.contains_key(&crate::exec::run::Goal::Statement(index)));
    let always_fails = function == own.id && !ever_passes;
    let Some(guard) = failed_guard(run) else {
        return Some(match (always_fails, kind) {
            // The search cannot make the object that an `anytype` or an undefined function would hold.
            (_, ErrorKind::NullPointer | ErrorKind::ImpossibleConversion) => 20,
            // A line that other inputs pass may only need an object of a derived class.
            (true, ErrorKind::UndefinedName) => 90,
            (true, _) => 70,
            (false, _) => 35,
        });
    };
    let term = &run.terms[guard.condition];
    let sources = run.terms.below(guard.condition).into_iter().filter_map(|term| match term.node {
        Node::Input(variable) => Some(run.variables[variable].source),
        _ => None,
    });
    let sources: Vec<_> = sources.collect();
    let is_from_outside = sources.iter().all(|source| matches!(source, Source::Answer(_)));
    let index_is_zero = term.node == Node::Succeeds(Operation::Index)
        && run.terms[term.operands[1]].inputs == 0
        && run.terms[term.operands[1]].value.as_integer() == Some(0)
        && matches!(run.terms[term.operands[0]].value.ty(), semipure_runtime::Type::Dyn(_));
    Some(match kind {
        _ if index_is_zero => 90,
        // The search gave an anytype a type that its users may never give. Deep inside an input, that is no news.
        ErrorKind::ImpossibleConversion => {
            let is_argument = |operand: &Tag| matches!(run.terms[*operand].node, Node::Input(at) if matches!(run.variables[at].source, Source::Leaf(_)));
            if !always_fails && !term.operands.iter().any(is_argument) {
                return None;
            }
            5
        }
        _ if always_fails && !is_from_outside && !search.corpus.tests.is_empty() => 45,
        ErrorKind::DivisionByZero => 40,
        _ if is_from_outside => 30,
        _ => 15,
    })
}
