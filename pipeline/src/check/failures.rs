//! Tests that no longer hold, grouped by the change that causes it.

use indexmap::IndexMap;
use semipure_oracle::suite::Case;
use semipure_oracle::{Footprint, Mismatch};
use semipure_purify::Project;
use serde::Serialize;
use similar::TextDiff;

use super::baseline::{self, Changes, Item};
use crate::follow::{Candidate, Followed};
use crate::history::History;
use crate::replay::{Checked, Standing};
use crate::workspace::{Workspace, place};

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
    /// A function that is gone may have become one of these. The likeliest comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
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
    /// Their function is gone, and only the user can say whether it has become another.
    Unsure,
    /// A function does something else with an input that no stored test has.
    UntestedChange,
    /// No change is known in the code that they execute.
    Unknown,
}

/// A stored test that does not hold, or for an untested change the input that shows it.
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

/// Gives the failures of the selected functions, and the changes that any test fails on.
pub(crate) fn groups(
    workspace: &Workspace,
    history: &History,
    followed: &Followed,
    checked: &[Checked],
) -> (Vec<Group>, Changes) {
    let project = workspace.project();
    let failing = checked.iter().flat_map(|function| {
        let failing = function.tests.iter().filter(|test| !test.replay.holds());
        failing.filter_map(|test| Some((function.function()?, test)))
    });
    let mut causes = baseline::causes(workspace, history, followed, &failing.collect::<Vec<_>>()).into_iter();
    let (mut groups, mut blamed) = (IndexMap::<String, Group>::new(), Changes::new());
    for function in checked.iter().filter(|function| function.failed() > 0) {
        let mut own = Vec::from_iter(stranded(project, followed, function));
        for (test, changes) in function.tests.iter().filter(|test| !test.replay.holds()).zip(&mut causes) {
            let tests = vec![failure(function, test.case, &test.replay.mismatches)];
            own.push(if changes.is_empty() {
                let cause = unknown_cause(project, followed, function, &test.replay.footprint);
                Group { kind: CauseKind::Unknown, cause, diff: String::new(), tests, candidates: Vec::new() }
            } else {
                Group::of_changes(project, &changes, tests)
            });
            blamed.extend(changes);
        }
        for group in own.into_iter().filter(|_| function.is_selected) {
            match groups.get_mut(&group.cause) {
                Some(known) => known.tests.extend(group.tests),
                None => _ = groups.insert(group.cause.clone(), group),
            }
        }
    }
    (groups.into_values().collect(), blamed)
}

/// Code that has not changed fails where a renaming passed it by.
fn unknown_cause(project: &Project, followed: &Followed, function: &Checked, footprint: &Footprint) -> String {
    let mut executed: Vec<_> = footprint.functions().collect();
    executed.sort();
    for item in executed.into_iter().map(Item::Function) {
        if let Some((old, new)) = followed.forgotten_name(&item.text(project)) {
            let (module, name) = item.place(project);
            return format!(
                "{name} ({}:{}) still names {old}, which is {new} elsewhere",
                module.path,
                item.line(project)
            );
        }
    }
    format!("{} ({}) differs from its tests, and no change in its code is known", function.stored.name, function.path)
}

/// Gives the tests of a function that is gone, or that cannot take their arguments.
fn stranded(project: &Project, followed: &Followed, function: &Checked) -> Option<Group> {
    let (path, name) = (function.path, &function.stored.name);
    let guesses = followed.unsure.get(&(path.to_owned(), name.clone())).into_iter().flatten();
    let candidates: Vec<_> = guesses.map(|guess| Candidate::new((path, name), place(project, *guess))).collect();
    let (kind, cause, diff) = match (&function.standing, candidates.first()) {
        (Standing::Present(_), _) => return None,
        (Standing::Removed, None) => (CauseKind::Removed, format!("{name} ({path}) was removed"), String::new()),
        (Standing::Removed, Some(likeliest)) => {
            let cause = format!("{name} ({path}) was removed, or has become {} ({})", likeliest.name, likeliest.file);
            (CauseKind::Unsure, cause, String::new())
        }
        (Standing::Changed(_, now), _) => {
            let diff = format!("-{}\n+{now}\n", function.stored.signature.as_deref().unwrap_or_default());
            (CauseKind::SignatureChanged, format!("the signature of {name} ({path}) changed"), diff)
        }
    };
    let tests = function.stored.tests.iter().map(|case| failure(function, case, &[])).collect();
    Some(Group { kind, cause, diff, tests, candidates })
}

fn failure(function: &Checked, case: &Case, mismatches: &[Mismatch]) -> Failure {
    Failure {
        file: function.path.to_owned(),
        function: function.stored.name.clone(),
        name: case.name.clone(),
        inputs: case.given.summary(),
        mismatches: mismatches.to_vec(),
    }
}

impl Group {
    pub(super) fn of_changes(project: &Project, changes: &Changes, tests: Vec<Failure>) -> Group {
        let (mut places, mut diff) = (Vec::new(), String::new());
        for (item, old) in changes {
            let ((module, name), line) = (item.place(project), item.line(project));
            places.push(format!("{name} ({}:{line})", module.path));
            diff.extend(old.iter().map(|old| unified(old, &item.text(project), &module.path, line)));
        }
        Group {
            kind: CauseKind::Changed,
            cause: format!("{} changed", places.join(" and ")),
            diff,
            tests,
            candidates: Vec::new(),
        }
    }
}

/// Gives a diff with the line numbers of the current file, in which the new text starts at `line`.
fn unified(old: &str, new: &str, path: &str, line: u32) -> String {
    let diff = TextDiff::from_lines(old, new);
    let mut text = String::new();
    for hunk in diff.grouped_ops(2) {
        text += &format!("@@ {path}:{}\n", line as usize + hunk[0].new_range().start);
        for line in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
            text += &format!("{}{}\n", line.tag(), line.value().trim_end());
        }
    }
    text
}
