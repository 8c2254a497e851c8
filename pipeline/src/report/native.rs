//! What the tests gave when they last ran on the environment whose evidence counts.

use std::collections::HashMap;

use semipure_oracle::native::{Record, TestRun};
use semipure_purify::Origin;
use semipure_report::{Cause, FailingTest, Limitation, Report, Suggestion};

use crate::replay::Checked;
use crate::text::counted;
use crate::workspace::Workspace;

/// Gives a hash of a file's code, by which a native run is known to be of today's source.
pub fn source_hash(workspace: &Workspace, path: &str) -> String {
    let project = workspace.project();
    let texts = project.modules_of(Origin::Repository, path).iter().map(|id| &*project.module(*id).script.text);
    let words: Vec<_> = texts.flat_map(str::split_whitespace).collect();
    semipure_oracle::digest(words.join(" "))[..8].to_owned()
}

/// Lists the runs of the selected files that have not changed since.
pub fn current_runs<'r>(workspace: &Workspace, record: &'r Record) -> HashMap<&'r str, &'r TestRun> {
    let is_current = |path: &str, run: &TestRun| workspace.selects(path) && run.source == source_hash(workspace, path);
    record.tests().iter().map(|(path, run)| (path.as_str(), run)).filter(|(path, run)| is_current(path, run)).collect()
}

/// Lists each test that failed there and still expects the same: its file, function and name, and the difference.
pub fn failures<'a>(runs: &HashMap<&str, &'a TestRun>, checked: &'a [Checked]) -> Vec<([&'a str; 3], &'a str)> {
    let mut failures = Vec::new();
    for function in checked {
        let Some(run) = runs.get(function.path) else { continue };
        for case in &function.stored.tests {
            let failure = run.failures.iter().find(|failure| failure.is_of(&function.stored.name, case));
            failures.extend(failure.map(|it| ([function.path, &function.stored.name, &case.name], &*it.difference)));
        }
    }
    failures
}

/// The differences of the [`failures`], by file, function and test.
#[derive(Default)]
pub(super) struct NativeFailures(HashMap<[String; 3], String>);

impl NativeFailures {
    pub fn add(&mut self, workspace: &Workspace, record: &Record, checked: &[Checked]) {
        let failures = failures(&current_runs(workspace, record), checked).into_iter();
        self.0.extend(failures.map(|(test, difference)| (test.map(str::to_owned), difference.to_owned())));
    }
}

/// A test that failed there fails in every report, although it holds on our runtime. Gives their cause.
pub(super) fn add_results(
    workspace: &Workspace,
    record: &Record,
    NativeFailures(failures): &NativeFailures,
    report: &mut Report,
) -> Option<Cause> {
    let runs = current_runs(workspace, record);
    if runs.is_empty() || !report.explored {
        return None;
    }
    let (environment, mut cause) = (record.summary(), Cause::default());
    for function in &mut report.functions {
        for test in function.cases.iter_mut().filter(|test| test.failure.is_none()) {
            let key = [&function.file, &function.name, &test.name].map(String::clone);
            let Some(difference) = failures.get(&key) else { continue };
            test.failure = Some(format!("on {environment}: {difference}"));
            let mut failing = FailingTest::default();
            (failing.file, failing.function) = (function.file.clone(), function.name.clone());
            (failing.name, failing.inputs) = (test.name.clone(), test.inputs.clone());
            cause.tests.push(failing);
        }
    }
    let failed = cause.tests.len();
    let passed: usize = runs.values().map(|run| run.passed).sum();
    let without_result = report.totals.tests.saturating_sub(passed + failed);
    report.totals.tests -= failed;
    report.totals.tests_failed += failed;
    report.trust.notice += &format!(
        " When they last ran on {environment}, {} passed, {failed} failed and {without_result} had no result.",
        counted(passed, "test")
    );
    if failed == 0 {
        return None;
    }
    workspace.host().note(format_args!("the reports show {} on {environment}", counted(failed, "failing test")));
    cause.kind = "native".to_owned();
    cause.cause = format!("The results on {environment} differ from semipure's");
    cause.commands.push(Suggestion {
        when: "To expect those results from now on (add --import LOG if you ran a bundle)".to_owned(),
        command: format!("{} --native --accept", workspace.repository.options.portable_command_line("check")),
    });
    Some(cause)
}

/// A function that the installation has is no undefined name, but a call without a model.
pub fn add_names(record: &Record, report: &mut Report) {
    let exists = |name: &str| name.strip_suffix("()").is_some_and(|name| record.functions().get(name) == Some(&true));
    let limitations = &mut report.limitations;
    limitations.unmodelled.extend(limitations.undefined.extract_if(.., |it| exists(&it.name)));
    limitations.unmodelled.sort_by_key(|it: &Limitation| std::cmp::Reverse(it.functions));
}
