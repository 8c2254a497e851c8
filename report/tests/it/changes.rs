//! Comparing runs, and the gates.

use semipure_report::{Baseline, Gates, Report};

use crate::sample::{self, finding};

fn with_findings(findings: &[(&str, u32)]) -> Report {
    Report { findings: findings.iter().map(|(function, line)| finding(function, *line)).collect(), ..sample::report() }
}

#[test]
fn a_finding_that_only_moved_is_not_new() {
    let mut report = with_findings(&[("f", 30), ("f", 14), ("h", 50)]);
    report.compare_with(&sample::previous(&with_findings(&[("f", 4), ("g", 9)])));
    assert_eq!(report.findings.iter().map(|finding| finding.new).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(report.changes.unwrap().findings_gone, [finding("g", 9)]);
}

#[test]
fn only_the_functions_that_changed_are_listed() {
    let mut report = sample::report();
    report.functions[1].line += 5;
    report.compare_with(&sample::previous(&sample::report()));
    assert_eq!(report.changes.take().unwrap().functions, []);

    report.functions[0].name = "renamed".into();
    report.functions[1].branches_covered = 2;
    report.compare_with(&sample::previous(&sample::report()));
    let changes = report.changes.unwrap().functions;
    let summary: Vec<_> =
        changes.iter().map(|change| (change.added, change.removed, change.branches_covered)).collect();
    assert_eq!(summary, [(true, false, [0, 0]), (false, false, [1, 2]), (false, true, [0, 0])]);
}

#[test]
fn a_coverage_gate_passes_from_its_threshold_on() {
    for (least, passes) in [(49.9, true), (50.0, true), (50.1, false)] {
        let mut report = sample::report();
        Gates { branch_coverage: Some(least), ..Gates::default() }.judge(&mut report, None);
        assert_eq!(report.meets_gates(), passes);
        assert_eq!(report.gates[0].detail, format!("branch coverage is 50.0%, and must be at least {least}%"));
    }
}

#[test]
fn only_the_baseline_makes_a_finding_known() {
    let gates = Gates { new_findings: Some(0), ..Gates::default() };
    let known = Baseline::parse(&sample::text(&with_findings(&[("f", 4)]), "findings.sarif")).unwrap();
    let passes = |findings: &[(&str, u32)], known| {
        let mut report = with_findings(findings);
        report.compare_with(&sample::previous(&with_findings(findings)));
        gates.judge(&mut report, known);
        report.meets_gates()
    };
    assert!(passes(&[("f", 40)], Some(&known)));
    assert!(!passes(&[("f", 4), ("g", 9)], Some(&known)));
    assert!(!passes(&[("f", 4)], None));
    assert!(Baseline::parse("{}").is_err());
}
