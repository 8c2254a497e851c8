//! Runs that ended in a fault, as findings.

use std::rc::Rc;

use semipure_runtime::ir::{Callee, Instruction};
use semipure_runtime::{ErrorKind, Fault, Limit, Limits, Operation, Raised, Tag};

use crate::candidate::Source;
use crate::run::{Run, Runner};
use crate::search::{Search, failed_guard};
use crate::select::repeatable;
use crate::shrink::shrink;
use crate::term::Node;
use crate::{Finding, flow};

const MOST_FINDINGS: usize = 12;

pub(crate) fn findings(search: &Search) -> Vec<Finding> {
    let faults = search.corpus.faults.values().filter(|run| run.is_whole);
    let mut ranked: Vec<_> = faults.filter_map(|run| Some((plausibility(search, run, run.fault()?)?, run))).collect();
    ranked.sort_by_key(|(plausibility, _)| std::cmp::Reverse(*plausibility));
    let mut has_loop = false;
    // A run is stopped at any line of its loop, so one of them stands for all.
    ranked.retain(|(_, run)| !run.fault().is_some_and(is_endless) || !std::mem::replace(&mut has_loop, true));
    let mut findings: Vec<_> = ranked
        .into_iter()
        .take(MOST_FINDINGS)
        .filter_map(|(plausibility, run)| finding(search, run, plausibility))
        .collect();
    findings.extend(surplus_arguments(search.runner));
    findings.sort_by_key(|finding| (finding.function != search.runner.function.id, finding.line, finding.kind));
    findings
}

/// These calls do not fail, so no run shows them.
fn surplus_arguments(runner: Runner) -> Vec<Finding> {
    let calls = runner.function.instructions_with_lines().filter_map(|(instruction, line)| {
        let Instruction::Call { callee: Callee::Function(id), arguments, .. } = instruction else { return None };
        let callee = runner.program.function(*id);
        let (given, taken) = (arguments.len().saturating_sub(callee.first_parameter()), callee.parameters.len());
        let is_known = !callee.variadic && !callee.is_model && callee.unsupported().is_none();
        (is_known && given > taken)
            .then(|| (line, format!("{} takes {taken} and is given {given} arguments", callee.name)))
    });
    let function = runner.function.id;
    calls
        .map(|(line, message)| Finding {
            kind: "wrong-arguments",
            function,
            line,
            message,
            scenario: None,
            plausibility: 85,
        })
        .collect()
}

fn is_endless(raised: &Raised) -> bool {
    raised.fault == Fault::Limit(Limit::Steps)
}

fn finding(search: &Search, run: &Rc<Run>, plausibility: u8) -> Option<Finding> {
    let (runner, raised) = (search.runner, run.fault()?);
    let (kind, (function, line)) = match &raised.fault {
        Fault::Error(kind, _) => (kind.name(), *raised.trace.first()?),
        _ => ("endless-loop", endless_loop(runner, run)?),
    };
    let is_same = |other: &Run| {
        other.fault().is_some_and(|other| match (&other.fault, &raised.fault) {
            (Fault::Error(new, _), Fault::Error(old, _)) => new == old && other.trace.first() == raised.trace.first(),
            (new, old) => new == old,
        })
    };
    // The search has only seen these with inputs that callers are unlikely to give; they are not worth much work.
    let is_worth_shrinking =
        !is_endless(raised) && !search.is_late() && (plausibility > 20 || function == runner.function.id);
    let small = if is_worth_shrinking { shrink(runner, run.clone(), &is_same) } else { run.clone() };
    let scenario = repeatable(runner, &small, &is_same)?;
    let message = match small.fault()? {
        raised if is_endless(raised) => format!("the loop is still running after {} steps", Limits::TEST.steps),
        raised => raised.fault.to_string(),
    };
    Some(Finding { kind, function, line, message, scenario: Some(scenario), plausibility })
}

/// The line of the loop, if it is the function's own and its inputs are too small to explain a long run.
fn endless_loop(runner: Runner, run: &Run) -> Option<(semipure_runtime::FunctionId, u32)> {
    let is_small = |variable: &crate::candidate::Variable| {
        crate::distance::number(&run.terms[variable.tag].value).is_none_or(|number| number.abs() <= 100.0)
    };
    let (_, line) = run.fault()?.trace.last().filter(|_| run.variables.iter().all(is_small))?;
    Some((runner.function.id, flow::loop_around(runner.function, *line)?))
}

/// `None` for what is no fault of the user's code.
fn plausibility(search: &Search, run: &Run, raised: &Raised) -> Option<u8> {
    let kind = match &raised.fault {
        Fault::Error(kind, _) if !raised.in_model => *kind,
        // A service that waits in its loop is meant to run for ever, and an open world never runs out of names.
        Fault::Limit(Limit::Steps) => {
            let is_meant =
                run.candidate.answers.len() > 30 || flow::waits(search.runner.program, search.runner.function);
            // Made-up tables easily hold cycles that real ones never do.
            let has_table = run.variables.iter().any(|variable| run.terms[variable.tag].value.as_list().is_some());
            return (!is_meant).then_some(if has_table { 20 } else { 45 });
        }
        _ => return None,
    };
    if matches!(kind, ErrorKind::WrongArguments | ErrorKind::UndefinedName | ErrorKind::AssertionViolated)
        && failed_guard(run).is_none()
    {
        return Some(if kind == ErrorKind::AssertionViolated { 100 } else { 95 });
    }
    if kind == ErrorKind::AssumptionFailed {
        return None;
    }
    let (function, line) = *raised.trace.first()?;
    let own = search.runner.function;
    let statements = (0..).zip(&own.statements).filter(|(_, statement)| statement.line == line);
    let ever_passes =
        statements.into_iter().any(|(index, _)| search.corpus.tests.contains_key(&crate::run::Goal::Statement(index)));
    let always_fails = function == own.id && !ever_passes;
    let Some(guard) = failed_guard(run) else {
        return Some(match (always_fails, kind) {
            (_, ErrorKind::NullPointer) => 20,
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
            (always_fails || term.operands.iter().any(is_argument)).then_some(5)?
        }
        _ if always_fails && !is_from_outside && !search.corpus.tests.is_empty() => 45,
        ErrorKind::DivisionByZero => 40,
        _ if is_from_outside => 30,
        _ => 15,
    })
}
