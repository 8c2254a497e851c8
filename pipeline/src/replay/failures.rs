//! Tests that no longer hold, grouped by the change that causes it.

use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_oracle::Mismatch;
use serde::Serialize;
use similar::TextDiff;

use super::baseline::{Baseline, Change};
use super::{Checked, Replayed, Standing};
use crate::workspace::Workspace;

/// The failing tests that have one cause.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    pub kind: CauseKind,
    /// One sentence names the cause.
    pub cause: String,
    /// The change in the source is a unified diff, which is empty where none is known.
    pub diff: String,
    pub tests: Vec<Failure>,
}

/// Why tests fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CauseKind {
    /// Code that they execute has changed.
    Changed,
    /// Their function no longer takes their arguments.
    SignatureChanged,
    /// Their function is gone.
    Removed,
    /// No change is known in the code that they execute.
    Unknown,
}

/// A stored test that does not hold.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    pub file: String,
    pub function: String,
    pub name: String,
    pub inputs: IndexMap<String, String>,
    /// There are none if the test could not be played.
    pub mismatches: Vec<Mismatch>,
}

/// The failures in the selected files.
pub(crate) fn groups(workspace: &Workspace, checked: &[Checked]) -> Vec<Group> {
    let failing: Vec<_> =
        checked.iter().filter(|function| function.failed() > 0 && workspace.selects(function.path)).collect();
    if failing.is_empty() {
        return Vec::new();
    }
    let baseline = Baseline::read(workspace);
    let mut groups: IndexMap<String, Group> = IndexMap::new();
    for group in
        failing.par_iter().flat_map_iter(|function| of_function(workspace, &baseline, function)).collect::<Vec<_>>()
    {
        match groups.get_mut(&group.cause) {
            Some(known) => known.tests.extend(group.tests),
            None => _ = groups.insert(group.cause.clone(), group),
        }
    }
    groups.into_values().collect()
}

fn of_function(workspace: &Workspace, baseline: &Baseline, function: &Checked) -> Vec<Group> {
    let Checked { path, stored, .. } = function;
    let failure = |case: &semipure_oracle::suite::Case, mismatches: &[Mismatch]| Failure {
        file: (*path).to_owned(),
        function: stored.name.clone(),
        name: case.name.clone(),
        inputs: case.given.summary(),
        mismatches: mismatches.to_vec(),
    };
    let all = |kind, cause, diff| {
        vec![Group { kind, cause, diff, tests: stored.tests.iter().map(|case| failure(case, &[])).collect() }]
    };
    let traced = |test: &Replayed| {
        let changes = baseline.changes(workspace, &test.replay.footprint);
        let places: Vec<_> =
            changes.values().map(|change| format!("{} ({}:{})", change.name, change.path, change.line)).collect();
        let (kind, cause) = match places.as_slice() {
            [] => (
                CauseKind::Unknown,
                format!("{} ({path}) differs from its tests, and no change in its code is known", stored.name),
            ),
            _ => (CauseKind::Changed, format!("{} changed", places.join(" and "))),
        };
        Group {
            kind,
            cause,
            diff: changes.values().map(diff).collect(),
            tests: vec![failure(test.case, &test.replay.mismatches)],
        }
    };
    match &function.standing {
        Standing::Present(_) => function.tests.iter().filter(|test| !test.replay.holds()).map(traced).collect(),
        Standing::Removed => all(CauseKind::Removed, format!("{} ({path}) was removed", stored.name), String::new()),
        Standing::Changed(_, now) => {
            let diff = format!("-{}\n+{now}\n", stored.signature.as_deref().unwrap_or_default());
            all(CauseKind::SignatureChanged, format!("the signature of {} ({path}) changed", stored.name), diff)
        }
    }
}

/// With the line numbers of the current file.
fn diff(change: &Change) -> String {
    let diff = TextDiff::from_lines(&change.old, &change.new);
    let mut text = String::new();
    for hunk in diff.grouped_ops(2) {
        text += &format!("@@ {}:{}\n", change.path, change.line as usize + hunk[0].new_range().start);
        for line in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            text += &format!("{}{}\n", line.tag(), line.value().trim_end());
        }
    }
    text
}
