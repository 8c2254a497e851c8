//! What may and may not happen to the files in the output folder.

use std::fs::{self, File};

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

const TESTS: &str = "semipure-out/scripts/tests/scripts/libs/tank_test.ctl";
const SUITE: &str = "semipure-out/suite/scripts/libs/tank.ctl.yaml";

#[test]
fn a_file_that_we_did_not_write_is_never_overwritten() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.write(TESTS, "mine");
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["tank_test.ctl was not written by semipure"]);
    assert_eq!(tree.read(TESTS), "mine");
    assert_has(&tree.semipure(2, &["run", "plant", "--out", "plant"]).stderr, &["holds the source"]);
    assert_eq!(tree.files("plant").len(), 1);
}

#[test]
fn no_text_of_the_users_is_lost_and_no_derived_file_stays_stale() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    tree.write("semipure-out/scripts/tests/mine.ctl", "mine");
    tree.write(TESTS, "edited");
    let outside = format!("{} \"scripts/../../plant/{TANK_PATH}\"\n", semipure_oracle::digest(TANK));
    tree.write("semipure-out/.semipure", &(tree.read("semipure-out/.semipure") + &outside));
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["tank_test.ctl was edited", ".orig"]);
    assert_has(&tree.read(TESTS), &["written by semipure"]);

    tree.write(&format!("plant/{TANK_PATH}"), "");
    tree.semipure(0, &["accept", "plant"]);
    assert_eq!(Vec::from_iter(tree.files("semipure-out/scripts/tests").into_values()), ["mine", "edited"]);
    assert!(!tree.path(SUITE).exists());
}

#[test]
fn a_newer_suite_is_refused_and_left_alone() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.write(SUITE, "format: 7\nunits: []\n");
    for command in ["run", "check", "accept"] {
        assert_has(&tree.semipure(2, &[command, "plant"]).stderr, &["tank.ctl.yaml", "format 7", "newer semipure"]);
    }
    assert_eq!(tree.read(SUITE), "format: 7\nunits: []\n");
}

#[test]
fn a_second_run_on_one_folder_is_refused() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.write("semipure-out/.semipure.lock", "");
    let lock = File::open(tree.path("semipure-out/.semipure.lock")).unwrap();
    lock.lock().unwrap();
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["another semipure"]);
}

#[test]
fn a_run_that_could_not_finish_is_resumed() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant", "--out", "whole"]);
    // A folder in its place makes the write fail, as a full disk would.
    fs::create_dir_all(tree.path(SUITE)).unwrap();
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["cannot write"]);
    fs::remove_dir(tree.path(SUITE)).unwrap();
    let journal = "semipure-out/.semipure.journal";
    tree.write(journal, &(tree.read(journal) + "\n{\"key\": \"cut sh"));
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["resuming after 3 functions"]);
    assert_eq!(tree.files("semipure-out"), tree.files("whole"));
}

#[test]
fn skipping_the_replay_of_unchanged_files_changes_no_byte() {
    let other = "int total;\nvoid add(int amount)\n{\n  total += amount;\n}\n";
    let trees = [(); 2].map(|()| Tree::new(&[(TANK_PATH, TANK), ("scripts/libs/sum.ctl", other)]));
    for tree in &trees {
        tree.semipure(0, &["run", "plant"]);
    }
    let keys = |tree: &Tree| {
        serde_json::from_str::<serde_json::Value>(&tree.read("semipure-out/verified/scripts.json")).unwrap()["entries"]
            .take()
    };
    let before = keys(&trees[0]);
    std::fs::remove_dir_all(trees[1].path("semipure-out/verified")).unwrap();
    for tree in &trees {
        tree.edit("plant/scripts/libs/sum.ctl", "total += amount", "total = amount + total");
        tree.semipure(0, &["run", "plant"]);
    }
    assert_eq!(trees[0].files("semipure-out"), trees[1].files("semipure-out"));
    let is_kept = |name: &str| {
        let path = format!("scripts/tests/scripts/libs/{name}_test.ctl");
        before[&path].as_str().expect(&path) == keys(&trees[0])[&path]
    };
    assert_eq!([is_kept("tank"), is_kept("sum")], [true, false]);
}

#[test]
fn another_source_never_costs_the_suite_or_its_tests() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.write("other/scripts/libs/pump.ctl", "int speed(int level) { return level; }");
    tree.write("namesake/plant/scripts/libs/pump.ctl", "int speed(int level) { return level; }");
    tree.write(&format!("alike/{TANK_PATH}"), "int volume(string tank) { return strlen(tank); }");
    tree.semipure(0, &["run", "plant"]);
    let before = tree.files("semipure-out");
    for path in ["other", "other/scripts/libs/pump.ctl", "namesake/plant", "alike", "plant/scripts", "."] {
        for command in ["run", "accept"] {
            assert_has(&tree.semipure(2, &[command, path]).stderr, &["holds the suite of", "--force"]);
            assert_eq!(tree.files("semipure-out"), before, "{command} {path}");
        }
    }
    tree.write(&format!("copy/{TANK_PATH}"), TANK);
    tree.semipure(0, &["run", "copy"]);
    tree.semipure(0, &["accept", "other", "--force"]);
    assert!(!tree.path(SUITE).exists());
}

#[test]
fn a_run_goes_on_without_the_manifest() {
    let tree = Tree::new(&[(TANK_PATH, TANK)]);
    tree.semipure(0, &["run", "plant"]);
    fs::remove_file(tree.path("semipure-out/.semipure")).unwrap();
    tree.write(&format!("plant/{TANK_PATH}"), &format!("{TANK}void calm() {{ alarms = -4711; }}"));
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["tank_test.ctl is not listed in .semipure"]);
    assert_has(&tree.read(TESTS), &["-4711"]);
}
