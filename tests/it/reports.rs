//! The reports and gates, as the commands write and apply them.

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

#[test]
fn check_writes_its_failures_into_the_reports() {
    let tree = Tree::new(&[(TANK_PATH, TANK), ("old.ctl", "int old() { return 1; }")]);
    tree.semipure(0, &["run", "plant"]);
    assert!(!tree.read("semipure-out/junit.xml").contains("<failure"));
    let listings: String = tree.files("semipure-out/report/source").into_values().collect();
    assert_has(&listings, &[r#"[11,"int watch(string tank, dyn_string &log)","int watch_sp("#]);

    tree.edit(&format!("plant/{TANK_PATH}"), "level < LIMIT", "level > LIMIT");
    std::fs::remove_file(tree.path("plant/old.ctl")).unwrap();
    tree.semipure(1, &["check", "plant"]);
    let junit = tree.read("semipure-out/junit.xml");
    assert_eq!(junit.matches("<failure").count(), tree.report()["totals"]["tests_failed"]);
    assert_has(&junit, &["expected true, got false", "the function is gone"]);
    assert_has(&tree.read("semipure-out/summary.md"), &["tests fail", "| Last run |", "`old` (removed)"]);
    assert_eq!(tree.files("semipure-out/report/source").len(), 1);
}

#[test]
fn reports_need_not_be_committed_with_the_suite() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    let manifest = tree.read("semipure-out/.semipure");
    tree.write("semipure-out/junit.xml", "from another branch");
    tree.semipure(0, &["check", "plant"]);
    assert_has(&tree.read("semipure-out/junit.xml"), &["<testcase"]);
    assert_eq!(tree.read("semipure-out/.semipure"), manifest);
}

#[test]
fn a_coverage_gate_fails_run_and_check_but_not_scan() {
    let dead = "int f(int x) { if (x != x) return 1; return 0; }";
    let tree = Tree::new(&[("a.ctl", dead), ("pipeline.yaml", "gates: {branch_coverage: 60}")]);
    for command in ["run", "check"] {
        assert_has(&tree.semipure(1, &[command, "plant"]).stderr, &["gates.branch_coverage is missed", "50.0%"]);
    }
    tree.semipure(0, &["scan", "plant"]);
    tree.write("plant/pipeline.yaml", "gates: {branch_coverage: 50}");
    tree.semipure(0, &["check", "plant"]);
    tree.write("plant/pipeline.yaml", "gates: {branch_coverage: 600}");
    assert_has(&tree.semipure(2, &["check", "plant"]).stderr, &["pipeline.yaml:1", "600 is no percentage"]);
}

#[test]
fn a_new_finding_fails_every_run_until_it_is_known() {
    let gates = "gates: {new_findings: 0, known_findings: known.sarif}";
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    tree.write("plant/pipeline.yaml", gates);
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["gates.known_findings", "known.sarif"]);
    tree.write("plant/known.sarif", &tree.read("semipure-out/findings.sarif"));
    tree.write(&format!("plant/{TANK_PATH}"), &format!("// Moves every line.\n{TANK}"));
    tree.semipure(0, &["run", "plant"]);

    tree.write("plant/more.ctl", "int rest(int a, int b) { return a % b; }");
    for _ in 0..2 {
        assert_has(&tree.semipure(1, &["run", "plant"]).stderr, &["1 finding is new"]);
    }
}
