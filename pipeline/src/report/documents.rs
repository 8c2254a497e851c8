//! Comparing a report with the last one, judging it by the gates, and writing it in every format.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;
use semipure_purify::Twins;
use semipure_report::{Baseline, Detailed, FindingDetails, Previous, Report, SourceLine, Supplement};
use semipure_runtime::ModuleId;

use super::supplement::other_files;
use crate::store::Output;
use crate::workspace::{Repository, Workspace};

const JSON: &str = "report.json";
/// The first page of the HTML report is at this path in the output folder.
pub const REPORT_PAGE: &str = "report/index.html";

/// The report in the output folder, if it has one in today's format.
pub fn previous(workspace: &Workspace) -> Option<Previous> {
    Previous::parse(&fs::read(workspace.out().join(JSON)).ok()?)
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
pub fn judge(
    workspace: &Workspace,
    report: &mut Report,
    details: &[FindingDetails],
    previous: Option<Previous>,
    known: Option<&Baseline>,
) {
    // After a run on more files, those that are not selected now would seem to be removed.
    let is_comparable = |previous: &Previous| {
        previous.explored == report.explored
            && workspace.narrowing.is_none()
            && previous.paths().all(|path| workspace.selects(path))
    };
    if let Some(previous) = previous.filter(is_comparable) {
        report.compare_in_detail(details, &previous);
    }
    if report.explored && !workspace.is_partial() {
        workspace.repository.config.gates.judge_in_detail(report, details, known);
    }
    for gate in report.gates.iter().filter(|gate| !gate.passed) {
        workspace.host().note(format_args!("gates.{} is missed: {}", gate.name, gate.detail));
    }
}

/// `twins` are those of the selected files. Each document is written as soon as it is made, as together they are large.
pub fn write(
    workspace: &Workspace,
    twins: &Twins,
    report: &Report,
    details: &[FindingDetails],
    mut supplement: Supplement,
    output: &mut Output,
) -> Result<()> {
    let mut modules: HashMap<_, _> = workspace.files().map(|(file, modules)| (&file.path, modules)).collect();
    supplement.other_files = other_files(report, details, &supplement);
    for (file, own) in workspace.project().files().filter(|(file, _)| supplement.other_files.contains(&file.path)) {
        modules.entry(&file.path).or_insert(own);
    }
    supplement.other_files.retain(|path| modules.contains_key(path));
    let supplement = &supplement;
    let listing = |path: &String| {
        let twins = if supplement.other_files.contains(path) { None } else { Some(twins) };
        let modules = modules.get(path).copied().unwrap_or_default();
        let lines: Vec<_> = modules.iter().flat_map(|module| source_lines(workspace, twins, *module)).collect();
        semipure_report::listing(path, &lines)
    };
    let paths: Vec<_> = report.files.iter().map(|file| &file.path).chain(&supplement.other_files).collect();
    output.stream_report(JSON, |sink| {
        serde_json::to_writer(&mut *sink, &Detailed::new(report, details).with(supplement))?;
        writeln!(sink)
    })?;
    let shared = Mutex::new(&mut *output);
    let write = |path: &str, text: &str| shared.lock().unwrap_or_else(PoisonError::into_inner).write_report(path, text);
    semipure_report::documents_with(report, details, supplement)
        .chain(paths.into_par_iter().with_max_len(1).map(listing))
        .try_for_each(|document| write(&document.path, &document.text))?;
    output.remove_stale("report/")
}

fn source_lines<'w>(workspace: &'w Workspace, twins: Option<&Twins>, module: ModuleId) -> Vec<SourceLine<'w>> {
    let script = &workspace.project().module(module).script;
    let twin = twins.map_or_else(|| script.text.to_string(), |twins| twins.text(module).to_string());
    let mut offset = 0;
    let lines = script.text.split_inclusive('\n').zip(twin.lines()).map(|(line, twin)| {
        let (number, text, twin) = (script.line(offset), line.trim_end(), twin.trim_end());
        offset += line.len() as u32;
        SourceLine { number, text, twin: (twin != text).then(|| twin.to_owned()) }
    });
    lines.collect()
}
