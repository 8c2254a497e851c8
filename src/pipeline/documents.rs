//! Comparing a report with the last one, judging it by the gates, and writing it in every format.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use rayon::prelude::*;
use semipure_purify::Twins;
use semipure_report::{Baseline, Report, SourceLine};
use semipure_runtime::ModuleId;

use super::Workspace;
use crate::output::Output;
use crate::repository::Repository;
use crate::terminal;

const JSON: &str = "report.json";
pub const PAGE: &str = "report/index.html";

/// The report in the output folder, if it has one in today's format.
pub fn previous(workspace: &Workspace) -> Option<Report> {
    let report: Report = serde_json::from_slice(&fs::read(workspace.out().join(JSON)).ok()?).ok()?;
    (report.format == semipure_report::FORMAT).then_some(report)
}

/// What `gates.known_findings` holds.
pub fn known_findings(repository: &Repository) -> Result<Option<Baseline>> {
    let Some(path) = &repository.config.gates.known_findings else { return Ok(None) };
    let path = repository.config.resolve(path);
    let read = || anyhow::Ok(Baseline::parse(&semipure_grammar::decode(&fs::read(&path)?)?)?);
    let context = || format!("gates.known_findings must be a copy of a findings.sarif, and {} is not", path.display());
    read().map(Some).with_context(context)
}

/// Adds the changes and the gates, and says which gates are missed. A shard or a scan has no figures to judge.
pub fn judge(workspace: &Workspace, report: &mut Report, previous: Option<Report>, known: Option<&Baseline>) {
    // After a run on more files, those that are not selected now would seem to be removed.
    let is_comparable = |previous: &Report| {
        previous.explored == report.explored && previous.files.iter().all(|file| workspace.selects(&file.path))
    };
    if let Some(previous) = previous.filter(is_comparable) {
        report.compare_with(&previous);
    }
    if report.explored && workspace.elsewhere.is_empty() {
        workspace.repository.config.gates.judge(report, known);
    }
    for gate in report.gates.iter().filter(|gate| !gate.passed) {
        terminal::note(format_args!("gates.{} is missed: {}", gate.name, gate.detail));
    }
}

pub fn write(workspace: &Workspace, report: &Report, output: &mut Output) -> Result<()> {
    output.write_report(JSON, &(serde_json::to_string(report)? + "\n"))?;
    let twins = Twins::new(workspace.project(), workspace.modules());
    let modules: HashMap<_, _> = workspace.files().map(|(file, modules)| (&file.path, modules)).collect();
    let listing = |file: &semipure_report::File| {
        let modules = modules.get(&file.path).copied().unwrap_or_default();
        let lines: Vec<_> = modules.iter().flat_map(|module| source_lines(workspace, &twins, *module)).collect();
        semipure_report::listing(&file.path, &lines)
    };
    let listings: Vec<_> = report.files.par_iter().map(listing).collect();
    for document in listings.into_iter().chain(semipure_report::documents(report)) {
        output.write_report(&document.path, &document.text)?;
    }
    output.remove_stale("report/")
}

fn source_lines(workspace: &Workspace, twins: &Twins, module: ModuleId) -> Vec<SourceLine> {
    let (script, twin) = (&workspace.project().module(module).script, twins.text(module));
    let mut offset = 0;
    let lines = script.text.split_inclusive('\n').zip(twin.lines()).map(|(line, twin)| {
        let (number, text, twin) = (script.line(offset), line.trim_end(), twin.trim_end());
        offset += line.len() as u32;
        SourceLine { number, text: text.to_owned(), twin: (twin != text).then(|| twin.to_owned()) }
    });
    lines.collect()
}
