//! A crash, a hang or a blow-up of memory costs one function.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::tree::{Ending, TANK, TANK_PATH, Tree, assert_has};

const SUITE: &str = "semipure-out/suite/scripts/libs/tank.ctl.yaml";
const SUM: (&str, &str) = ("scripts/libs/sum.ctl", "int sum(int a, int b) { return a + b; }\n");

#[track_caller]
fn struck(tree: &Tree, faults: &str, status: i32, arguments: &[&str]) -> Ending {
    Ending::of(tree.command(arguments).args(["--jobs", "3"]).env("SEMIPURE_FAULTS", faults), status)
}

/// Each function that was given up, with the reason.
fn given_up(tree: &Tree) -> Vec<String> {
    let report = tree.report();
    let functions = report["functions"].as_array().unwrap().iter().filter(|function| function["given_up"] == true);
    functions.map(|function| format!("{} {}", function["name"], function["reason"])).collect()
}

#[test]
fn each_kind_of_fault_in_a_search_costs_its_function_and_changes_no_other() {
    let kinds = ["panic", "abort", "overflow", "bloat"];
    let doomed: String = (0..).zip(kinds).map(|(at, kind)| format!("int f_{kind}() {{ return {at}; }}\n")).collect();
    let config = ("pipeline.yaml", "give_up_after: {megabytes: 450}");
    let tree = Tree::new(&[(TANK_PATH, TANK), ("scripts/libs/doomed.ctl", &doomed), config]);
    tree.semipure(0, &["run", "plant", "--out", "whole"]);
    let faults = kinds.map(|kind| format!("Exploring f_{kind} {kind}")).join(", ");
    assert_has(&struck(&tree, &faults, 0, &["run", "plant"]).stdout, &["3 of 7", "given up    4 functions"]);
    let reasons = given_up(&tree);
    for (reason, cause) in reasons.iter().zip(["panicked: on demand", "crashed", "crashed", "more than 450 MB"]) {
        assert_has(reason, &["semipure gave up exploring it", cause]);
    }
    let of_the_tank = |out| Vec::from_iter(tree.files(out).into_iter().filter(|(path, _)| path.contains("tank")));
    assert_eq!(of_the_tank("semipure-out"), of_the_tank("whole"));

    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["explored 0 functions"]);
    assert_eq!(given_up(&tree), reasons);
}

#[test]
fn a_hang_costs_its_function() {
    let tree =
        Tree::new(&[SUM, ("one.ctl", "int one() { return 1; }"), ("pipeline.yaml", "give_up_after: {seconds: 3}")]);
    assert_has(&struck(&tree, "Exploring one hang", 0, &["run", "plant"]).stdout, &["1 of 2", "more than 3 s"]);
}

#[test]
fn a_crash_before_or_after_the_search_costs_its_function_or_file() {
    let tree = Tree::new(&[(TANK_PATH, TANK), SUM, ("bad.ctl", "int one() { return 1; }")]);
    let faults = "Parsing bad.ctl overflow, Translating share abort, Mining isLow abort, \
                  Verifying scripts/tests/scripts/libs/sum_test.pure.ctl abort";
    let ending = struck(&tree, faults, 0, &["run", "plant"]);
    assert_has(&ending.stderr, &["bad.ctl: the file cannot be read: semipure gave up parsing it"]);
    assert_has(
        &ending.stdout,
        &["2 of 4", "dropped", "share (scripts/libs/tank.ctl:23): semipure gave up translating"],
    );
    assert_has(&tree.report()["dropped_tests"][0].to_string(), &["sum", "gave up running the rendered file"]);
}

#[test]
fn commands_on_a_stored_suite_go_on_after_a_crash_and_keep_its_tests() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    let suite = tree.read(SUITE);
    for command in ["check", "accept"] {
        let ending = struck(&tree, "Replaying share abort", 1, &[command, "plant"]);
        assert_has(&ending.stdout, &["FAILED share", "gave up replaying its tests"]);
        assert_eq!((given_up(&tree).len(), ending.stdout.contains("FAILED watch")), (1, false));
    }
    assert_eq!(tree.read(SUITE), suite);
    assert_has(&struck(&tree, "Mutating share abort", 0, &["mutate", "plant"]).stderr, &["gave up mutating it"]);
    tree.write(&format!("new/{TANK_PATH}"), &TANK.replace("total / parts", "total % parts"));
    assert_has(&struck(&tree, "Comparing share abort", 0, &["diff", "plant", "new"]).stdout, &["undecided share"]);
}

#[test]
fn the_worker_ends_when_its_supervisor_is_killed() {
    let tree = Tree::new(&[SUM]);
    let mut command = tree.command(&["run", "plant"]);
    command.env("SEMIPURE_FAULTS", "Mining sum panic, Exploring sum hang").stderr(Stdio::piped());
    let mut supervisor = command.spawn().unwrap();
    let mut stderr = BufReader::new(supervisor.stderr.take().unwrap());
    assert!(stderr.by_ref().lines().any(|line| line.unwrap().contains("gave up")));
    supervisor.kill().unwrap();
    supervisor.wait().unwrap();
    // The pipe closes when the last process that has it is gone.
    stderr.read_to_end(&mut Vec::new()).unwrap();
    File::open(tree.path("semipure-out/.semipure.lock")).unwrap().lock().unwrap();
    assert_has(&tree.semipure(0, &["run", "plant"]).stdout, &["1 of 1 (100%) tested"]);
}
