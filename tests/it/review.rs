//! `review`, and the ways to accept less than everything.

use std::fs::File;

use crate::tree::{Ending, TANK, TANK_PATH, Tree, assert_has};

const SOURCE: &str = "plant/scripts/libs/tank.ctl";
const SUITE: &str = "semipure-out/suite/scripts/libs/tank.ctl.yaml";

/// The tests of `watch` and of `share` fail, in this order.
fn with_two_causes() -> Tree {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    tree.edit(SOURCE, "return -1", "return -2");
    tree.edit(SOURCE, "total / parts", "total / parts + 1");
    tree
}

#[track_caller]
fn review(tree: &Tree, status: i32, answers: &str) -> String {
    tree.write("answers", answers);
    Ending::of(tree.command(&["review", "plant"]).stdin(File::open(tree.path("answers")).unwrap()), status).stdout
}

#[test]
fn each_cause_is_accepted_skipped_or_pinned() {
    let tree = with_two_causes();
    let before = tree.read(SUITE);
    assert_has(&review(&tree, 1, "what\ns\n"), &["+  return -2;", "actual    result: -2", "answer with", "2 skipped"]);
    assert_eq!(tree.read(SUITE), before);

    assert_has(&review(&tree, 1, "a\npin\n"), &["1 accepted, 1 pinned"]);
    let checked = tree.semipure(1, &["check", "plant"]).stdout;
    assert!(checked.contains("FAILED share") && !checked.contains("FAILED watch"), "{checked}");
    assert_has(&tree.semipure(1, &["accept", "plant"]).stderr, &["kept by hand"]);
    tree.edit(SOURCE, " + 1", "");
    tree.semipure(0, &["accept", "plant"]);
    assert_has(&review(&tree, 0, ""), &["nothing to review"]);
}

#[test]
fn an_unsure_match_is_a_question() {
    let speed = |name: &str, top: i32| {
        format!("int {name}(int heat) {{ if (heat < 20) return 0; if (heat > 60) return {top}; return 50; }}\n")
    };
    let tree = Tree::new(&[(TANK_PATH, &speed("speed", 100))]);
    tree.semipure(0, &["run", "plant"]);
    tree.write(SOURCE, &(speed("winter", 90) + &speed("summer", 110)));
    assert_has(
        &review(&tree, 0, "1\na\n"),
        &["it has become winter", "it has become summer", "1 accepted, 0 pinned, 1 followed"],
    );
    assert!(!tree.read(SUITE).contains("name: speed"));
}

#[test]
fn a_dry_run_tells_what_would_be_deleted_and_writes_nothing() {
    let tree = with_two_causes();
    let source = tree.read(SOURCE);
    tree.write(SOURCE, &source[..source.find("int share").unwrap()]);
    let before = tree.files("semipure-out");
    let printed = tree.semipure(0, &["accept", "plant", "--dry-run"]).stdout;
    assert_has(
        &printed,
        &[
            "watch: ",
            "accepted as returns_minus_2",
            "share: ",
            "deleted, as the function is gone",
            "nothing is written",
        ],
    );
    assert_eq!(tree.files("semipure-out"), before);
    assert_has(&tree.semipure(0, &["accept", "plant"]).stderr, &["deleting "]);
}

#[test]
fn one_test_is_accepted_alone() {
    let tree = with_two_causes();
    let failing =
        || serde_json::from_str::<serde_json::Value>(&tree.semipure(1, &["check", "plant", "--json"]).stdout).unwrap();
    let before = failing();
    let name = before["failures"][0]["tests"][0]["name"].as_str().unwrap();
    tree.semipure(1, &["accept", "plant", "--test", name]);
    assert_eq!(failing()["failed"].as_u64().unwrap() + 1, before["failed"]);
    assert_has(&tree.semipure(2, &["accept", "plant", "--test", "nothing"]).stderr, &["no test `nothing`"]);
}
