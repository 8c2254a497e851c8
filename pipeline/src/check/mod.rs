//! `semipure check`.

use anyhow::Result;
use semipure_report::Report;
use serde::Serialize;

use crate::config::Options;
use crate::host::Host;
use crate::replay::{Checked, Group, failures, meets_confidence_gate, replay_suites};
use crate::report::{Results, StaticAnalysis, documents};
use crate::store::{MEMOS, Output, Suites};
use crate::workspace::{Repository, Workspace};

/// How the stored tests fare on the current source.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    pub passed: usize,
    pub failed: usize,
    pub failures: Vec<Group>,
    #[serde(skip)]
    pub meets_gates: bool,
}

impl Check {
    /// Tells whether every test holds and every gate is met.
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.meets_gates
    }
}

pub(crate) fn check(options: &Options, host: &Host) -> Result<Check> {
    let repository = Repository::open(options, host)?;
    let suites = Suites::read(&repository.out)?;
    suites.expect_tests(&repository)?;
    let workspace = Workspace::new(repository, &suites.sources())?;
    workspace.repository.mention_unused_evidence();
    let checked = replay_suites(&workspace, &suites, |source| workspace.selects(source), Some(&workspace.evidence));
    let report = report(&workspace, &checked)?;
    let failures = failures::groups(&workspace, &checked);
    let failed: usize = checked.iter().map(Checked::failed).sum();
    let passed = checked.iter().map(|function| function.stored.tests.len()).sum::<usize>() - failed;
    let meets_gates = meets_confidence_gate(&workspace, &checked) && report.meets_gates();
    host.discard((checked, report));
    host.discard((workspace, suites));
    Ok(Check { passed, failed, failures, meets_gates })
}

/// Writes the reports. The findings and blockers in them are those of the last run.
fn report(workspace: &Workspace, checked: &[Checked]) -> Result<Report> {
    let known = documents::known_findings(&workspace.repository)?;
    let earlier = || (documents::previous(workspace), MEMOS.read(workspace.out()));
    let ((previous, memos), analysis) = rayon::join(earlier, || StaticAnalysis::new(workspace));
    let dropped = previous.iter().flat_map(|previous| &previous.dropped_tests);
    let dropped: Vec<_> = dropped.filter(|test| workspace.selects(&test.file)).cloned().collect();
    let results = Results { checked, memos: &memos, dropped: &dropped };
    let mut report = analysis.report(workspace, Some(results));
    documents::judge(workspace, &mut report, previous, known.as_ref());
    let written = Output::open(&workspace.repository).and_then(|mut output| {
        documents::write(workspace, &analysis.twins, &report, &mut output)?;
        output.close()
    });
    // The verdict stands on a suite that is read-only or in use.
    if let Err(error) = written {
        workspace.host().warn(format_args!("the reports are not written: {error:#}"));
    }
    Ok(report)
}
