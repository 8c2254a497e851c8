//! `check`, `run`, `accept` and `promote` after the source has changed.

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

const SOURCE: &str = "plant/scripts/libs/tank.ctl";
const SUITE: &str = "semipure-out/suite/scripts/libs/tank.ctl.yaml";

fn tested_tank() -> Tree {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    tree
}

/// An edit changes the line by which its function is known.
fn without_code(suite: &str) -> impl Iterator<Item = &str> {
    suite.lines().filter(|line| !line.starts_with("  code: "))
}

#[test]
fn a_flipped_comparison_fails_until_it_is_accepted() {
    let tree = tested_tank();
    assert_has(&tree.semipure(0, &["check", "plant"]).stdout, &["passed, 0 failed"]);
    let before = tree.read(SUITE);
    tree.edit(SOURCE, "level < LIMIT", "level > LIMIT");
    let shown = [
        "isLow (scripts/libs/tank.ctl:4) changed",
        "-  if (level < LIMIT)",
        "+  if (level > LIMIT)",
        "FAILED isLow",
        "FAILED watch",
        "input     level = ",
        "expected  result: true",
        "actual    result: false",
    ];
    let checked = tree.semipure(1, &["check", "plant"]).stdout;
    assert_has(&checked, &shown);
    assert_eq!(checked.matches(" changed: ").count(), 1);

    tree.semipure(1, &["run", "plant"]);
    assert!(without_code(&before).all(|line| tree.read(SUITE).lines().any(|kept| kept == line)));
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &shown);
    assert!(tree.exec_all("tests").1 > 0);

    tree.semipure(1, &["accept", "plant", "--function", "isLow"]);
    let checked = tree.semipure(1, &["check", "plant"]).stdout;
    assert!(
        checked.contains(shown[0]) && checked.contains("FAILED watch") && !checked.contains("FAILED isLow"),
        "{checked}"
    );
    tree.semipure(0, &["accept", "plant"]);
    tree.semipure(0, &["check", "plant"]);
    assert_eq!(tree.exec_all("tests").1, 0);
}

#[test]
fn a_changed_constant_is_named_as_the_cause() {
    let tree = tested_tank();
    tree.edit(SOURCE, "= 90", "= -90");
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &["the first value of LIMIT", "+LIMIT = -90"]);
}

#[test]
fn a_new_signature_and_a_removed_function_are_reported_as_such() {
    let tree = tested_tank();
    tree.edit(SOURCE, "int share(int total,", "int share(string name, int total,");
    let source = tree.read(SOURCE);
    let watch = &source[source.find("int watch(").unwrap()..source.find("int share(").unwrap()];
    tree.edit(SOURCE, watch, "string observe(float flow) { return flow > 2.5 ? \"fast\" : \"slow\"; }\n");
    let shown = ["the signature of share", "+int share(string, int, int)", "watch (scripts/libs/tank.ctl) was removed"];
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &shown);
    assert_has(&tree.semipure(1, &["run", "plant"]).stdout, &shown);
    assert_has(&tree.read(SUITE), &["name: watch\n", "name: observe\n"]);
    tree.semipure(0, &["accept", "plant"]);
    assert!(!tree.read(SUITE).contains("name: watch\n"));
    assert_eq!(tree.report()["totals"]["functions_tested"], 3);
}

#[test]
fn only_what_changed_is_explored_again() {
    let tree = tested_tank();
    let before = tree.read(SUITE);
    tree.edit(SOURCE, "  return total /", "  // A comment.\n\n  return total /");
    tree.edit(SOURCE, "int alarms;", "\nint alarms;");
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["explored 0 functions"]);
    assert_eq!(tree.read(SUITE), before);
    assert_eq!(tree.report()["findings"][0]["line"], 28);

    tree.edit(SOURCE, "  return false;", "  if (level == 4711)\n    return true;\n  return false;");
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["explored 2 functions"]);
    let after = tree.read(SUITE);
    let mut remaining = after.lines();
    assert!(without_code(&before).all(|line| remaining.any(|kept| kept == line)) && after.contains("4711"), "{after}");
}

#[test]
fn pinned_and_edited_tests_and_comments_outlive_accept() {
    let tree = tested_tank();
    tree.semipure(0, &["promote", "plant", "--function", "share"]);
    tree.edit(SUITE, "  - name: returns_true", "  # Agreed with the operators.\n  - name: low_enough");
    tree.write(SOURCE, "int other() { return 1; }");
    assert_has(&tree.semipure(1, &["accept", "plant"]).stderr, &["kept by hand"]);
    let suite = tree.read(SUITE);
    assert_has(
        &suite,
        &["name: share", "pinned: true", "# Agreed with the operators.\n  - name: low_enough", "name: other"],
    );
    assert!(!suite.contains("name: watch"), "{suite}");
}

#[test]
fn a_run_on_some_files_keeps_the_tests_of_the_others() {
    let tree = Tree::new(&[
        (TANK_PATH, TANK),
        ("scripts/libs/pump.ctl", "void stop(string pump) { dpSet(pump + \".on\", false); }"),
    ]);
    tree.semipure(0, &["run", "plant"]);
    let before = tree.files("semipure-out/scripts");
    tree.semipure(0, &["run", "plant", "--only", "**/pump.ctl"]);
    assert_eq!(tree.files("semipure-out/scripts"), before);
    assert_eq!(tree.report()["totals"]["functions"], 1);
}

#[test]
fn a_change_that_no_stored_test_shows_fails_until_it_is_accepted() {
    let tree = tested_tank();
    tree.edit(SOURCE, "  return total /", "  if (total == 4711)\n    return -1;\n  return total /");
    let checked: serde_json::Value =
        serde_json::from_str(&tree.semipure(1, &["check", "plant", "--json"]).stdout).unwrap();
    let group = &checked["failures"][0];
    assert_eq!(
        serde_json::json!([checked["failed"], group["kind"], group["tests"][0]["inputs"]["total"]]),
        serde_json::json!([0, "untested-change", "4711"])
    );
    assert_has(&tree.read("semipure-out/summary.md"), &["untested change"]);

    // Accepting something else does not pass over it.
    tree.semipure(1, &["accept", "plant", "--function", "isLow"]);
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &["no stored test shows it", "+  if (total == 4711)"]);
    assert_has(&tree.semipure(0, &["accept", "plant"]).stderr, &["added, for a change that no test showed"]);
    assert_has(&tree.read(SUITE), &["total: '4711'"]);
    tree.semipure(0, &["check", "plant"]);

    tree.edit(SOURCE, "total == 4711", "total == 4711 || total == 815");
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["warning: share", "expects the new behaviour"]);
}

#[test]
fn a_constant_that_matters_for_no_stored_input_is_an_untested_change() {
    let source = |code| format!("const int CODE = {code};\nint next(int x) {{ return x + x / CODE / CODE; }}");
    let tree = Tree::new(&[("a.ctl", &source(40_000))]);
    tree.semipure(0, &["run", "plant"]);
    tree.write("plant/a.ctl", &source(30_000));
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &["+CODE = 30000"]);
}

#[test]
fn check_speaks_up_about_tests_that_it_should_have() {
    let tree = Tree::new(&[(TANK_PATH, TANK), ("top.ctl", "int top(int a) { return a; }")]);
    tree.semipure(0, &["run", "plant"]);
    std::fs::remove_file(tree.path(SUITE)).unwrap();
    let checked = tree.semipure(0, &["check", "plant"]);
    assert_has(&checked.stderr, &["warning: the suite has lost tests of scripts/libs/tank.ctl"]);
    assert_has(&checked.stdout, &["3 functions without a stored test"]);
    tree.write("semipure-out/suite/top.ctl.yaml", "format: 2\n");
    assert_has(&tree.semipure(2, &["check", "plant"]).stderr, &["holds no tests"]);
}

#[test]
fn control_characters_in_the_source_never_reach_the_terminal() {
    let tree = Tree::new(&[("a.ctl", "int f() { return strlen(\"\x1b[2J\x1b[31m\x07\") + 1; }")]);
    tree.semipure(0, &["run", "plant"]);
    tree.edit("plant/a.ctl", "+ 1", "+ 2");
    let printed = tree.semipure(1, &["check", "plant"]).stdout;
    assert!(printed.contains("\\u001b[2J") && !printed.contains(['\x1b', '\x07']), "{printed}");
}
