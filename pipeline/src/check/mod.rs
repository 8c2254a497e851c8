//! `semipure check`.

pub(crate) mod baseline;
pub(crate) mod causes;
pub(crate) mod failures;
pub(crate) mod untested;

use anyhow::Result;
use semipure_purify::Origin;
use semipure_report::Report;
use semipure_runtime::FunctionId;
use serde::Serialize;

pub use self::failures::{CauseKind, Failure, Group};
pub use self::untested::Undecided;
use crate::config::Options;
use crate::findings::Findings;
use crate::follow::Step;
use crate::git::Git;
use crate::hand_written::HandWritten;
use crate::history::History;
use crate::host::Host;
use crate::replay::{Checked, Tested, confidence_gate, replay_suites};
use crate::report::{ByHand, Results, StaticAnalysis, documents};
use crate::store::{MEMOS, Output, SUITE_FOLDER};
use crate::workspace::{Repository, Workspace};

/// How the stored tests fare on the current source.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// These two count stored tests only.
    pub passed: usize,
    pub failed: usize,
    pub failures: Vec<Group>,
    /// The tests were replayed after these changes.
    pub followed: Vec<Step>,
    pub undecided: Vec<Undecided>,
    /// So many of the selected functions have no stored test.
    pub functions_without_tests: usize,
    #[serde(skip)]
    pub meets_gates: bool,
}

impl Check {
    /// Tells whether every test holds, no other change of behaviour was found, and every gate is met.
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.meets_gates
    }
}

pub(crate) fn check(options: &Options, host: &Host) -> Result<Check> {
    let tested = Tested::read(Repository::open(options, host)?)?;
    let Tested { workspace, suites, followed, seal } = &tested;
    workspace.repository.mention_unused_evidence();
    let mut checked = replay_suites(workspace, suites, |source| workspace.selects(source), Some(&workspace.evidence));
    checked.retain(|function| function.is_selected);
    let history = History::new(workspace, seal);
    let mut failures = failures::groups(workspace, &history, followed, &checked).0;
    let untested = untested::untested_changes(&tested, &history);
    failures.extend(untested.confirmed.into_iter().map(|change| change.group));
    warn_of_lost_tests(&tested, &history);
    drop(history);
    let report = report(workspace, &checked, &failures)?;

    let failed: usize = checked.iter().map(Checked::failed).sum();
    let lacks_tests = |function: &FunctionId| {
        !workspace.project().module(function.module).is_guidance
            && suites.of(workspace.project(), *function).is_none_or(|stored| stored.tests.is_empty())
    };
    let check = Check {
        passed: checked.iter().map(|function| function.stored.tests.len()).sum::<usize>() - failed,
        failed,
        failures,
        followed: followed.steps.clone(),
        undecided: untested.undecided,
        functions_without_tests: workspace.functions().into_iter().filter(lacks_tests).count(),
        meets_gates: report.meets_gates(),
    };
    host.discard((checked, report));
    host.discard(tested);
    Ok(check)
}

/// Tells of the files whose functions had tests at the last run, or in git, and have none now.
fn warn_of_lost_tests(Tested { workspace, suites, .. }: &Tested, history: &History) {
    let project = workspace.project();
    let has_lost = |path: &str, name: &String| {
        let function = project.function_named(Origin::Repository, path, name);
        function.is_some_and(|function| suites.of(project, function).is_none_or(|stored| stored.tests.is_empty()))
    };
    let tested = history.snapshot().into_iter().flat_map(|snapshot| &snapshot.tested);
    let mut lost: std::collections::BTreeSet<_> = tested
        .filter(|(path, names)| names.iter().any(|name| has_lost(path, name)))
        .map(|(path, _)| path.clone())
        .collect();
    let deleted = Git(&workspace.out().join(SUITE_FOLDER)).deleted_files();
    lost.extend(
        deleted
            .iter()
            .filter_map(|path| path.strip_suffix(".yaml"))
            .filter(|path| workspace.has_file(path) && !suites.current.contains_key(*path))
            .map(str::to_owned),
    );
    for path in lost.iter().filter(|path| workspace.repository.selects(path)) {
        workspace.host().warn(format_args!(
            "the suite has lost tests of {path}; restore them, or make new ones with `semipure run`"
        ));
    }
}

/// Writes the reports. The findings and blockers in them are those of the last run.
pub(crate) fn report(workspace: &Workspace, checked: &[Checked], failures: &[Group]) -> Result<Report> {
    let known = documents::known_findings(&workspace.repository)?;
    let earlier = || (documents::previous(workspace), MEMOS.read(workspace.out()));
    let ((previous, memos), analysis) = rayon::join(earlier, || StaticAnalysis::new(workspace));
    let dropped = previous.iter().flat_map(|previous| &previous.dropped_tests);
    let dropped: Vec<_> = dropped.filter(|test| workspace.selects(&test.file)).cloned().collect();
    let findings = Findings::collect(workspace, &memos);
    let details = findings.details(workspace);
    // A merge request wants a quick answer, and the hand-written tests have no part in the verdict.
    let hand_written = HandWritten::run(workspace, |_| workspace.narrowing.is_none());
    let hand_written = hand_written.map(|tests| ByHand::new(workspace, tests));
    let results =
        Results { checked, memos: &memos, findings: &findings, dropped: &dropped, hand_written: hand_written.as_ref() };
    let (mut report, mut supplement) = analysis.report(workspace, results, workspace.record.as_ref());
    documents::judge(workspace, &mut report, &details, previous, known.as_ref());
    report.gates.extend(confidence_gate(workspace, checked));
    causes::add_causes(failures, &workspace.repository.options, &mut report, &mut supplement);
    let written = Output::open(&workspace.repository).and_then(|mut output| {
        documents::write(workspace, &analysis.twins, &report, &details, supplement, &mut output)?;
        output.close()
    });
    // The verdict stands on a suite that is read-only or in use.
    if let Err(error) = written {
        workspace.host().warn(format_args!("the reports are not written: {error:#}"));
    }
    Ok(report)
}
