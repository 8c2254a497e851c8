//! One function and its tests, as the report has them.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use semipure_oracle::RESULT;
use semipure_oracle::confidence::Assessment;
use semipure_oracle::suite::Actions;
use semipure_purify::{Analysis, Module, models};
use semipure_report::{self as report, DroppedTest};
use semipure_runtime::ir::{self, Program};
use semipure_runtime::{FunctionId, Value, format};

use super::coverage::{CodeLines, Coverage};
use super::remedy;
use crate::config::Confidence;
use crate::host::Activity;
use crate::replay::Replayed;
use crate::store::Memo;
use crate::workspace::Workspace;

/// The coverage is still to be added.
pub(super) fn described(
    workspace: &Workspace,
    id: FunctionId,
    tests: &[&Replayed],
    memo: Option<&Memo>,
) -> (report::Function, Assessment) {
    let (translation, module) = (&workspace.translation, workspace.project().module(id.module));
    let code = translation.function(id);
    let holding = || tests.iter().filter(|test| test.replay.holds());
    let assessment = workspace.evidence.assess(code, holding().filter_map(|test| test.rated.as_ref()));
    let blockers = memo.iter().flat_map(|memo| &memo.blockers).map(|blocker| {
        let (remedy, skeleton) = remedy::of(translation, code, &blocker.kind, &blocker.name);
        let (kind, name, line) = (blocker.kind.clone(), blocker.name.clone(), blocker.at.line(code));
        report::Blocker { kind, name, line, branches: blocker.branches, remedy, skeleton }
    });
    let why_given_up = |activity: Activity| workspace.host().why_given_up(&activity.of(workspace.project(), id));
    let given_up = why_given_up(Activity::Translating)
        .or_else(|| why_given_up(Activity::Replaying))
        .or_else(|| memo?.given_up.clone());
    let function = report::Function {
        file: module.path.clone(),
        name: module.qualified_name(id.index),
        line: code.line,
        last_line: last_line(module, code),
        tests: holding().count(),
        branches: code.branches.len(),
        lines: code.statements.iter().map(|statement| statement.line).collect::<BTreeSet<_>>().len(),
        confidence: assessment.score.value,
        basis: assessment.score.basis,
        weakest_class: assessment.weakest_class().map(|(name, _)| name.to_string()),
        blockers: blockers.collect(),
        translated: code.unsupported().is_none(),
        given_up: given_up.is_some(),
        reason: given_up.or_else(|| code.unsupported().map(str::to_owned)),
        timed_out: memo.is_some_and(|memo| memo.timed_out),
        cases: tests.iter().map(|replayed| test(&workspace.repository.config.confidence, replayed)).collect(),
        ..report::Function::default()
    };
    (function, assessment)
}

pub(super) fn add_coverage(function: &mut report::Function, code: &CodeLines, coverage: &Coverage) {
    (function.branches_covered, function.lines_covered) = (coverage.branches(code), coverage.lines(code));
    // Its callers' tests may have covered what its own could not.
    if function.branches_covered == function.branches && !function.cases.is_empty() {
        function.blockers.clear();
    }
}

pub(super) fn last_line(module: &Module, code: &ir::Function) -> u32 {
    module.syntax(code.id.index).map_or(code.line, |syntax| module.script.line(syntax.span.end.saturating_sub(1)))
}

pub(super) fn why_untested(function: &report::Function, memo: Option<&Memo>, dropped: &[DroppedTest]) -> String {
    let dropped = dropped.iter().find(|test| test.function == function.name && test.file == function.file);
    match memo {
        None => "it waits for `semipure run`, or if its signature changed for `semipure accept`".to_owned(),
        Some(_) if !function.cases.is_empty() => "its tests no longer hold".to_owned(),
        Some(Memo { trouble: Some(trouble), .. }) => trouble.clone(),
        Some(memo) => match (dropped, memo.findings.first()) {
            (None, Some(finding)) => {
                format!("every call that was tried fails: {}", finding.message)
            }
            (Some(test), _) => format!("its tests were dropped: {}", test.reason),
            (None, None) => "no call that was tried returns".to_owned(),
        },
    }
}

pub(super) fn dependencies(analysis: &Analysis, id: FunctionId) -> Vec<String> {
    let Some(needs) = analysis.dependencies(id) else { return Vec::new() };
    let globals: BTreeSet<_> = needs.globals.keys().map(|global| analysis.project().global_name(*global)).collect();
    globals.into_iter().chain(needs.families.iter().map(|family| models::world_name(*family).to_owned())).collect()
}

fn test(settings: &Confidence, test: &Replayed) -> report::Test {
    let Replayed { case, replay, rated } = test;
    let actions = case.does();
    let actions =
        (1..).zip(actions.iter().flat_map(Actions::lines)).map(|(at, line)| (format!("action {at}"), line.clone()));
    let values = case.values().map(|(subject, expected)| (subject.clone(), expected.clone()));
    let mut outputs: IndexMap<_, _> = actions.chain(values).collect();
    // A result that is compared in parts is still shown whole.
    let whole = replay.result.as_ref().filter(|result| **result != Value::EMPTY && replay.holds());
    let shown = |result: &Value| format::literal(result).unwrap_or_else(|| format!("/* a {} */", result.ty()));
    let score = rated.as_ref().map(|rated| &rated.score);
    let confidence = score.map_or(0.0, |score| score.value);
    let mismatches =
        replay.mismatches.iter().map(|it| format!("{}: expected {}, got {}", it.subject, it.expected, it.actual));
    let (mut inputs, returns) = (case.given.summary(), outputs.shift_remove(RESULT));
    // The report holds every test, and most have few values.
    inputs.shrink_to_fit();
    outputs.shrink_to_fit();
    report::Test {
        name: case.name.clone(),
        inputs,
        returns: returns.or_else(|| whole.map(shown)),
        throws: case.throws.clone(),
        confidence,
        outputs,
        basis: score.map(|score| score.basis).unwrap_or_default(),
        weakest_class: rated.as_ref().and_then(|rated| Some(rated.weakest_class()?.0.to_string())),
        doubtful: settings.is_doubtful(confidence),
        failure: (!replay.holds()).then(|| mismatches.collect::<Vec<_>>().join("; ")),
    }
}
