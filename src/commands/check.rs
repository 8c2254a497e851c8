//! `semipure check`.

use std::path::Path;

use anyhow::Result;
use semipure_report::Report;
use serde_json::json;

use crate::cli::Options;
use crate::output::Output;
use crate::pipeline::replay::{Checked, replay_suites};
use crate::pipeline::report::{Results, Survey};
use crate::pipeline::summary::{command_line, counted};
use crate::pipeline::{MEMOS, Workspace, abandon, documents, failures};
use crate::repository::Repository;
use crate::store::Suites;
use crate::{Status, terminal};

pub fn run(path: Option<&Path>, options: &Options) -> Result<Status> {
    let repository = Repository::open(path, options)?;
    let suites = Suites::read(&repository.out)?;
    suites.expect_tests(&repository, &command_line("run", path, options))?;
    let workspace = Workspace::new(repository, &suites, options)?;
    crate::confidence::mention_unused_evidence(&workspace.repository);
    let checked = replay_suites(&workspace, &suites, |source| workspace.selects(source), Some(&workspace.evidence));
    let report = report(&workspace, &checked)?;
    let failures = failures::groups(&workspace, &checked);
    let failed: usize = checked.iter().map(Checked::failed).sum();
    let passed = checked.iter().map(|function| function.stored.tests.len()).sum::<usize>() - failed;
    if options.json {
        terminal::result(json!({"passed": passed, "failed": failed, "failures": failures}));
    } else {
        failures.iter().for_each(terminal::result);
        terminal::result(format_args!("tests: {passed} passed, {failed} failed"));
    }
    if failed > 0 {
        terminal::note(format_args!(
            "if the change is meant: {} [--function NAME]",
            command_line("accept", path, options)
        ));
    }
    let passes = meets_gate(&workspace, &checked) && report.meets_gates() && failed == 0;
    abandon((checked, report));
    abandon((workspace, suites));
    Ok(if passes { Status::Done } else { Status::Failed })
}

/// Writes the reports. The findings and blockers in them are those of the last run.
fn report(workspace: &Workspace, checked: &[Checked]) -> Result<Report> {
    let known = documents::known_findings(&workspace.repository)?;
    let earlier = || (documents::previous(workspace), MEMOS.read(workspace.out()));
    let ((previous, memos), survey) = rayon::join(earlier, || Survey::new(workspace));
    let dropped = previous.iter().flat_map(|previous| &previous.dropped_tests);
    let dropped: Vec<_> = dropped.filter(|test| workspace.selects(&test.file)).cloned().collect();
    let results = Results { checked, memos: &memos, dropped: &dropped };
    let mut report = survey.report(workspace, Some(results));
    documents::judge(workspace, &mut report, previous, known.as_ref());
    let written = Output::open(&workspace.repository).and_then(|mut output| {
        documents::write(workspace, &survey.twins, &report, &mut output)?;
        output.close()
    });
    // The verdict stands on a suite that is read-only or in use.
    if let Err(error) = written {
        terminal::warn(format_args!("the reports are not written: {error:#}"));
    }
    Ok(report)
}

/// Whether no test scores below `confidence.fail_below`. It says so if one does.
pub fn meets_gate(workspace: &Workspace, checked: &[Checked]) -> bool {
    let selected = checked.iter().filter(|function| workspace.selects(function.path));
    let tests = selected.flat_map(|function| {
        function.tests.iter().filter_map(move |test| Some((function, test.case, &test.rated.as_ref()?.score)))
    });
    let below: Vec<_> = tests.filter(|(.., score)| workspace.repository.config.confidence.fails(score.value)).collect();
    if let Some((function, case, score)) = below.iter().min_by(|first, second| first.2.value.total_cmp(&second.2.value))
    {
        let lowest = format!("{}: {} ({}) with {:.2}", function.stored.name, case.name, function.path, score.value);
        terminal::note(format_args!(
            "confidence.fail_below is missed by {}; the lowest is {lowest}",
            counted(below.len(), "test")
        ));
    }
    below.is_empty()
}
