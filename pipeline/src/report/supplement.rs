//! What the pages show besides the report: failing tests on each line, defaults, and where classes are used.

use std::collections::BTreeSet;

use semipure_oracle::confidence::Assessment;
use semipure_purify::Project;
use semipure_report::{FindingDetails, FunctionNotes, Location, Report, Supplement};

use crate::replay::Replayed;
use crate::workspace::Workspace;

/// A class with φ below 1 has more of its places listed than one that needs no attention.
const MAX_PLACES_OF_WEAK_CLASS: usize = 100;
const MAX_PLACES: usize = 3;

pub fn add_selection(workspace: &Workspace, supplement: &mut Supplement) {
    let options = &workspace.repository.options;
    supplement.selection.extend(options.only.iter().map(|glob| format!("--only {glob}")));
    supplement.selection.extend(options.since.iter().map(|revision| format!("--since {revision}")));
}

pub fn notes(project: &Project, tests: &[&Replayed]) -> FunctionNotes {
    let mut notes = FunctionNotes::default();
    notes.defaults = tests.iter().map(|test| test.replay.footprint.defaults(project)).collect();
    notes
}

/// Takes the lines of one function, each with the number of failing tests that execute it.
pub fn add_failing(supplement: &mut Supplement, path: &str, lines: impl Iterator<Item = (u32, u32)>) {
    for (line, tests) in lines {
        let notes = supplement.lines.entry(path.to_owned()).or_default().entry(line).or_default();
        notes.failing = notes.failing.max(tests);
    }
}

pub fn add_classes(supplement: &mut Supplement, path: &str, function: &str, assessment: &Assessment) {
    let mut weak = Vec::new();
    for (line, rated) in &assessment.statements {
        for (class, rating) in rated.operations.iter().chain(&rated.assumptions).chain(&rated.class) {
            if !supplement.class_places.contains_key(class.as_str()) {
                supplement.class_places.insert(class.to_string(), Vec::new());
            }
            let Some(places) = supplement.class_places.get_mut(class.as_str()) else { continue };
            let most = if rating.phi < 1.0 { MAX_PLACES_OF_WEAK_CLASS } else { MAX_PLACES };
            if places.len() < most && places.last().is_none_or(|last| last.line != *line || last.file != path) {
                places.push(Location::new(path, function.to_owned(), *line));
            }
            if rating.phi < 1.0 {
                weak.push((rating.phi, *line, class));
            }
        }
    }
    weak.sort_by(|first, second| first.0.total_cmp(&second.0));
    for (_, line, class) in weak {
        let notes = supplement.lines.entry(path.to_owned()).or_default().entry(line).or_default();
        notes.weakest.get_or_insert_with(|| class.to_string());
    }
}

/// Lists the files that are not selected, and that a finding or a failing hand-written test leads to.
pub fn other_files(report: &Report, details: &[FindingDetails], supplement: &Supplement) -> BTreeSet<String> {
    let tests = supplement.hand_written.iter().flat_map(|hand_written| &hand_written.tests);
    let stacks = tests.flat_map(|test| &test.failures).flat_map(|failure| &failure.stack);
    let places = details.iter().flat_map(|details| details.path.iter().chain(&details.also)).chain(stacks);
    let mut paths: BTreeSet<_> =
        places.map(|place| &place.file).chain(report.findings.iter().map(|it| &it.file)).collect();
    for file in &report.files {
        paths.remove(&file.path);
    }
    paths.into_iter().cloned().collect()
}
