//! The files of the report, and its totals.

use std::collections::{BTreeMap, HashMap};

use semipure_grammar::ReadError;
use semipure_purify::SourceFile;
use semipure_report::{self as report, FileError, FileKind, Line, Totals};
use semipure_runtime::ModuleId;

use crate::workspace::Workspace;

/// Lists the selected files by path, each with its `lines`.
pub(super) fn described(workspace: &Workspace, mut lines: HashMap<String, BTreeMap<u32, Line>>) -> Vec<report::File> {
    let described = workspace.files().map(|(source, modules)| report::File {
        lines: lines.remove(&source.path).unwrap_or_default().into_values().collect(),
        ..file(workspace, source, modules)
    });
    let mut files: Vec<_> = described.chain(unreadable(workspace)).collect();
    files.sort_by(|first, second| first.path.cmp(&second.path));
    files
}

fn file(workspace: &Workspace, source: &SourceFile, modules: &[ModuleId]) -> report::File {
    let scripts = source.scripts.as_deref().unwrap_or_default();
    let syntax_errors = scripts.iter().flat_map(|script| &script.errors);
    let syntax_errors = syntax_errors.map(|error| FileError {
        line: error.line,
        message: error.message.clone(),
        frame: error.render(&source.path),
    });
    let unread =
        source.scripts.as_ref().err().map(|error| FileError { message: error.to_string(), ..FileError::default() });
    let is_script = |module: &ModuleId| !workspace.project().module(*module).is_library();
    let kind = match source.path.to_lowercase().rsplit('.').next() {
        Some("pnl" | "xml") => FileKind::Panel,
        _ if modules.iter().any(is_script) => FileKind::Script,
        _ => FileKind::Library,
    };
    report::File {
        path: source.path.clone(),
        parsed: source.is_whole(),
        kind,
        encrypted: source.scripts.as_ref().is_err_and(|error| **error == ReadError::Encrypted),
        errors: syntax_errors.chain(unread).collect(),
        ..report::File::default()
    }
}

fn unreadable(workspace: &Workspace) -> impl Iterator<Item = report::File> {
    workspace.sources.unreadable.iter().filter(|(path, _)| workspace.selects(path)).map(|(path, cause)| report::File {
        path: path.clone(),
        errors: vec![FileError { message: format!("the file cannot be read: {cause}"), ..FileError::default() }],
        ..report::File::default()
    })
}

pub(super) fn totals(files: &[report::File], functions: &[report::Function]) -> Totals {
    let lines = || files.iter().flat_map(|file| &file.lines);
    let sum = |part: fn(&report::Function) -> usize| functions.iter().map(part).sum();
    Totals {
        files: files.len(),
        files_parsed: files.iter().filter(|file| file.parsed).count(),
        files_encrypted: files.iter().filter(|file| file.encrypted).count(),
        functions: functions.len(),
        functions_translated: sum(|function| function.translated.into()),
        functions_tested: sum(|function| (function.tests > 0).into()),
        tests: sum(|function| function.tests),
        tests_doubtful: sum(|function| function.cases.iter().filter(|test| test.doubtful).count()),
        branches: sum(|function| function.branches),
        branches_covered: sum(|function| function.branches_covered),
        lines: lines().count(),
        lines_covered: lines().filter(|line| line.tests > 0).count(),
        ..Totals::default()
    }
}
