//! What the page loads first: all that its overview and lists need, and no tests or lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::rows::Rows;
use crate::{ClassEntry, Diagnostic, FindingDetails, Function, Report, Supplement};

const WEAKEST_CLASSES: usize = 5;

/// `web/src/types.js` describes it.
#[derive(Serialize)]
struct Index<'a, F> {
    #[serde(flatten)]
    overview: Value,
    functions: F,
    findings: Vec<Diagnostic>,
    obstacles: Vec<Obstacle<'a>>,
}

pub fn script(report: &Report, details: &[FindingDetails], supplement: &Supplement) -> String {
    let files = report.files.iter().map(|file| {
        let errors = file.errors.iter().map(|error| json!({"line": error.line, "message": error.message}));
        json!({"path": file.path, "key": super::key(&file.path), "encrypted": file.encrypted, "errors": errors.collect::<Value>()})
    });
    let other_files = supplement.other_files.iter();
    let files = files
        .chain(other_files.map(|path| json!({"path": path, "key": super::key(path), "errors": [], "other": true})));
    let positions: BTreeMap<_, _> = report.files.iter().map(|file| &file.path).zip(0..).collect();
    let row = |function: &Function| {
        let Function { name, line, tests, branches, branches_covered, lines, lines_covered, confidence, .. } = function;
        let file: Option<&u32> = positions.get(&function.file);
        let lowest = function.cases.iter().map(|test| test.confidence).reduce(f64::min);
        json!([file, name, line, tests, branches, branches_covered, lines, lines_covered, confidence, lowest])
    };
    let by_hand = supplement.functions.iter().enumerate().filter(|(_, notes)| notes.lines_by_hand > 0);
    let by_hand = by_hand.map(|(position, notes)| json!([position, notes.lines_by_hand, notes.branches_by_hand]));
    let failures = report.outcomes().filter_map(|it| {
        Some(json!({"file": it.file, "name": it.function, "line": it.line, "test": it.name, "failure": it.failure?}))
    });
    let overview = json!({
        "name": report.name,
        "explored": report.explored,
        "totals": report.totals,
        "notice": report.trust.notice,
        "tests_by_confidence": tests_by_confidence(report),
        "weakest_classes": weakest_classes(report),
        "cases_of_class": cases_of_class(report),
        "gates": report.gates,
        "files": files.collect::<Value>(),
        "failures": failures.collect::<Value>(),
        "causes": supplement.causes,
        "hand_written": supplement.hand_written,
        "covered_by_hand": by_hand.collect::<Value>(),
        "selection": supplement.selection,
        "functions_not_searched": supplement.functions_not_searched,
        "changes": report.changes,
    });
    let functions = Rows(report.functions.iter().map(row));
    super::data(&Index { overview, functions, findings: report.diagnostics(details), obstacles: obstacles(report) })
}

/// How many tests are on each level of the page's scale.
fn tests_by_confidence(report: &Report) -> [usize; 5] {
    let mut counts = [0; 5];
    for score in report.functions.iter().flat_map(|function| &function.cases).map(|test| test.confidence) {
        counts[[score > 0.0, score >= 0.5, score >= 0.8, score >= 1.0].into_iter().filter(|is| *is).count()] += 1;
    }
    counts
}

/// The operations whose lack of evidence costs the most tests.
fn weakest_classes(report: &Report) -> Vec<&ClassEntry> {
    let mut weak: Vec<_> = report.trust.operation_classes.classes.iter().filter(|class| class.phi < 1.0).collect();
    weak.sort_by_key(|class| Reverse((class.tests, class.functions)));
    weak.truncate(WEAKEST_CLASSES);
    weak
}

/// The number of cases behind each class that has any.
fn cases_of_class(report: &Report) -> Value {
    let classes = report.trust.operation_classes.classes.iter().filter(|class| class.cases > 0);
    classes.map(|class| (class.class.clone(), class.cases)).collect()
}

/// One blocker, wherever it occurs.
#[derive(Default, Serialize)]
struct Obstacle<'a> {
    kind: &'a str,
    name: &'a str,
    remedy: &'a str,
    /// The skeleton of a seed is for one function, so this is set only while all agree on it.
    skeleton: Option<&'a str>,
    branches: usize,
    /// Positions in the report's list.
    functions: Vec<usize>,
}

/// With the most branches behind it first.
fn obstacles(report: &Report) -> Vec<Obstacle<'_>> {
    let mut all = BTreeMap::new();
    for (position, function) in report.functions.iter().enumerate() {
        for blocker in &function.blockers {
            let (kind, name, remedy) = (blocker.kind.as_str(), blocker.name.as_str(), blocker.remedy.as_str());
            let skeleton = blocker.skeleton.as_deref();
            let first = Obstacle { kind, name, remedy, skeleton, ..Obstacle::default() };
            let obstacle = all.entry((kind, name, remedy)).or_insert(first);
            if obstacle.skeleton != skeleton {
                obstacle.skeleton = None;
            }
            obstacle.branches += blocker.branches;
            if obstacle.functions.last() != Some(&position) {
                obstacle.functions.push(position);
            }
        }
    }
    let mut all: Vec<_> = all.into_values().collect();
    all.sort_by_key(|obstacle| Reverse(obstacle.branches));
    all
}
