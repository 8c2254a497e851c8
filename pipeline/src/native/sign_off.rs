//! Gathering what the sign-off page of an upgrade tells.

use semipure_oracle::native::Record;
use semipure_report::sign_off::{ClassDifference, Gap, Side, SignOff};

use super::Reach;
use crate::findings::Findings;
use crate::replay::Checked;
use crate::report::{Results, StaticAnalysis, native};
use crate::store::Memos;
use crate::workspace::Workspace;

pub(super) fn sign_off(
    workspace: &Workspace,
    checked: &[Checked],
    [old, new]: [&Record; 2],
    compared: usize,
    classes: &[Reach],
) -> SignOff {
    let mut page = SignOff::default();
    (page.old, page.new) = (side(workspace, checked, old), side(workspace, checked, new));
    page.compared = compared;
    page.differences = classes.iter().map(difference).collect();
    for function in checked {
        page.tests += function.stored.tests.len();
        for case in &function.stored.tests {
            let name = || format!("{}: {}: {}", function.path, function.stored.name, case.name);
            page.accepted.extend(case.accepted.iter().map(|accepted| [name(), accepted.from.clone()]));
        }
    }
    let is_lost = |name: &&String| old.functions()[*name] && new.functions().get(*name) == Some(&false);
    page.lost_functions = old.functions().keys().filter(is_lost).cloned().collect();

    let results =
        Results { checked, memos: &Memos::new(), findings: &Findings::default(), dropped: &[], hand_written: None };
    let functions = StaticAnalysis::new(workspace).report(workspace, results, None).0.functions;
    for function in functions.into_iter().filter(|it| it.tests == 0 || it.branches_covered < it.branches) {
        let mut gap = Gap::default();
        (gap.file, gap.line, gap.function) = (function.file, function.line, function.name);
        (gap.tests, gap.branches, gap.branches_covered) =
            (function.tests, function.branches, function.branches_covered);
        page.gaps.push(gap);
    }
    page
}

fn side(workspace: &Workspace, checked: &[Checked], record: &Record) -> Side {
    let (runs, mut side) = (native::current_runs(workspace, record), Side::default());
    side.environment = record.summary();
    side.passed = runs.values().map(|run| run.passed).sum();
    let failures = native::failures(&runs, checked).into_iter();
    side.failures = failures.map(|(test, difference)| [test.join(": "), difference.to_owned()]).collect();
    side
}

fn difference(Reach { difference, functions, tests }: &Reach) -> ClassDifference {
    let mut shown = ClassDifference::default();
    (shown.class, shown.example) = (difference.class.clone(), difference.example.clone());
    shown.results = [difference.old.clone(), difference.new.clone()];
    (shown.functions, shown.tests) = (functions.iter().cloned().collect(), tests.len());
    shown
}
