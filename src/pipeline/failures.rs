//! Tests that no longer hold, grouped by the change that causes it.

use std::fmt::{self, Display};

use console::style;
use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_oracle::Mismatch;
use serde::Serialize;
use similar::TextDiff;

use super::Workspace;
use super::baseline::{Baseline, Change};
use super::replay::{Checked, Replayed, Standing};

/// Of one group, on the terminal.
const MOST_SHOWN: usize = 8;

#[derive(Serialize)]
pub struct Group {
    /// `changed`, `signature-changed`, `removed`, or `unknown` if no code that the tests execute has changed.
    kind: &'static str,
    /// One sentence.
    cause: String,
    diff: String,
    tests: Vec<Failure>,
}

#[derive(Serialize)]
struct Failure {
    file: String,
    function: String,
    name: String,
    inputs: IndexMap<String, String>,
    mismatches: Vec<Mismatch>,
}

/// The failures in the selected files.
pub fn groups(workspace: &Workspace, checked: &[Checked]) -> Vec<Group> {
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
                "unknown",
                format!("{} ({path}) differs from its tests, and no change in its code is known", stored.name),
            ),
            _ => ("changed", format!("{} changed", places.join(" and "))),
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
        Standing::Removed => all("removed", format!("{} ({path}) was removed", stored.name), String::new()),
        Standing::Changed(_, now) => {
            let diff = format!("-{}\n+{now}\n", stored.signature.as_deref().unwrap_or_default());
            all("signature-changed", format!("the signature of {} ({path}) changed", stored.name), diff)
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

impl Display for Group {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}: {}", style(&self.cause).bold(), super::summary::counted(self.tests.len(), "failing test"))?;
        for line in self.diff.lines() {
            let styled = match line.chars().next() {
                Some('+') => style(line).green(),
                Some('-') => style(line).red(),
                _ => style(line).dim(),
            };
            writeln!(out, "    {styled}")?;
        }
        for test in self.tests.iter().take(MOST_SHOWN) {
            writeln!(out, "  {} {}: {} ({})", style("FAILED").red(), test.function, test.name, test.file)?;
            if !test.mismatches.is_empty() && !test.inputs.is_empty() {
                writeln!(out, "    input     {}", super::summary::assignments(&test.inputs))?;
            }
            for Mismatch { subject, expected, actual } in test.mismatches.iter().take(MOST_SHOWN) {
                writeln!(out, "    expected  {subject}: {expected}\n    actual    {subject}: {actual}")?;
            }
        }
        let mut others: Vec<_> = self.tests.iter().skip(MOST_SHOWN).map(|test| test.function.as_str()).collect();
        let count = others.len();
        others.dedup();
        if count > 0 {
            writeln!(out, "  and {count} more, of {}; --json lists them", others.join(", "))
        } else {
            Ok(())
        }
    }
}
