//! `mutate`.

use serde_json::Value;

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

const VALVE: &str = r#"int moves;

int open(int level)
{
  moves++;
  dpSet("valve.open", true);
  if (level > 90 && level < 200)
    return level - 90;
  return 0;
}
"#;

/// One test by hand, which reads the result alone.
const WEAK_SUITE: &str = "format: 1
functions:
- name: open
  signature: int open(int)
  tests:
  - name: opens_by_the_excess
    given:
      arguments:
        level: '100'
    expect:
      result: '10'
";

fn weakly_tested() -> Tree {
    let tree = Tree::new(&[("valve.ctl", VALVE)]);
    tree.write("semipure-out/suite/valve.ctl.yaml", WEAK_SUITE);
    tree
}

fn score(tree: &Tree, more: &[&str]) -> Value {
    serde_json::from_str(&tree.semipure(0, &[&["mutate", "plant", "--json"], more].concat()).stdout).unwrap()
}

#[test]
fn lists_survivors_and_unasserted_state_in_source_terms() {
    let tree = weakly_tested();
    assert_has(
        &tree.semipure(0, &["mutate", "plant"]).stdout,
        &[
            "survived valve.ctl:5 in open: `moves++` becomes `moves--`",
            "survived valve.ctl:6 in open: `dpSet(\"valve.open\", true);` is dropped",
            "survived valve.ctl:7 in open: `level < 200` becomes `level <= 200`",
            "`level > 90 && level < 200` becomes `level > 90 || level < 200`",
            "open writes moves,",
            "open writes sp_datapoints[",
        ],
    );
    let score = score(&tree, &[]);
    // The negated condition and both mutants of `level - 90` die, and no test returns 0.
    assert_eq!([&score["mutants"], &score["killed"], &score["uncovered"]], [14, 3, 1]);
    assert_eq!(tree.files("semipure-out").len(), 1);
}

#[test]
fn kill_stores_tests_that_hold_and_keeps_the_others() {
    let tree = weakly_tested();
    let killed = score(&tree, &["--kill"]);
    assert!(killed["tests_added"].as_u64() > Some(0));
    assert!(tree.read("semipure-out/suite/valve.ctl.yaml").contains(WEAK_SUITE.split_once("tests:").unwrap().1));
    // At 90 both sides of the condition return 0, so `>=` does what `>` does.
    let again = score(&tree, &["--jobs", "1"]);
    assert_eq!([&again["survived"], &again["equivalent"], &again["uncovered"]], [0, 1, 0], "{again}");
    assert_eq!(again["unasserted"], serde_json::json!([]));
    assert_eq!(tree.exec_all("tests").1, 0);
}

#[test]
fn a_mutant_that_does_not_end_is_killed() {
    let tree =
        Tree::new(&[("count.ctl", "int count()\n{\n  int i = 0;\n  while (i != 3)\n    i++;\n  return 7;\n}\n")]);
    tree.semipure(0, &["run", "plant"]);
    // The result shows nothing of the loop. So besides `return 8`, only `i--` and the lost `i++` die, by not ending.
    let score = score(&tree, &[]);
    assert_eq!([&score["killed"], &score["uncovered"]], [3, 0], "{score}");
}

#[test]
fn the_default_suite_leaves_no_survivor_in_plain_code() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    let score = score(&tree, &[]);
    assert!(score["mutants"].as_u64() >= Some(10), "{score}");
    assert_eq!(score["killed"], score["mutants"], "{score}");
}

#[test]
fn refuses_a_missing_or_failing_suite() {
    let tree = Tree::new(&[("valve.ctl", VALVE)]);
    assert_has(&tree.semipure(2, &["mutate", "plant"]).stderr, &["holds no tests", "semipure run"]);
    tree.write("semipure-out/suite/valve.ctl.yaml", &WEAK_SUITE.replace("'10'", "'11'"));
    assert_has(&tree.semipure(2, &["mutate", "plant"]).stderr, &["1 failing test", "semipure check"]);
}
