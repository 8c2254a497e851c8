//! `--shard` and `merge`.

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

fn sharded() -> Tree {
    let pump =
        "int stop(string pump, int level) { if (!isLow(level)) return 1; dpSet(pump + \".on\", false); return 0; }";
    let tree = Tree::new(&[(TANK_PATH, TANK), ("scripts/libs/pump.ctl", pump), ("scripts/libs/empty.ctl", "")]);
    for (shard, out) in [("1/2", "first"), ("2/2", "second")] {
        tree.semipure(0, &["run", "plant", "--shard", shard, "--out", out]);
        assert_eq!(tree.files(&format!("{out}/suite")).len(), 1);
    }
    tree
}

#[test]
fn merged_shards_are_the_bytes_of_one_run() {
    let tree = sharded();
    assert_has(&tree.semipure(0, &["merge", "second", "first", "--out", "merged"]).stderr, &["explored 0 functions"]);
    tree.semipure(0, &["run", "plant", "--out", "whole"]);
    assert_eq!(tree.files("merged"), tree.files("whole"));
}

#[test]
fn missing_and_mismatched_shards_are_refused() {
    let tree = sharded();
    let refused = |folders: &[&str], reason: &str| {
        assert_has(&tree.semipure(2, &[&["merge"], folders].concat()).stderr, &[reason])
    };
    refused(&["first"], "shard 2/2 is missing");
    refused(&["first", "first"], "given twice");
    refused(&["first", "plant"], "not the output of a finished");
    tree.semipure(0, &["run", "plant", "--shard", "2/2", "--seed", "5", "--out", "other"]);
    refused(&["first", "other"], "different sources or settings");
    tree.edit("plant/scripts/libs/tank.ctl", "90", "80");
    refused(&["first", "second"], "not those of the shards");
    assert_has(&tree.semipure(2, &["run", "plant", "--shard", "0/2"]).stderr, &["from 1 to N"]);
}

#[test]
fn a_copy_that_sees_other_globals_is_explored_on_its_own() {
    let copy = "int mode;\nvoid set(int to) { mode = to; }\nint f(int x) { if (helper(x) > 3) return 1; return 0; }";
    let helper = "#uses \"a\"\nint helper(int x) { return mode + x; }";
    let tree = Tree::new(&[("scripts/libs/a.ctl", copy), ("scripts/libs/b.ctl", copy), ("scripts/libs/h.ctl", helper)]);
    tree.semipure(0, &["run", "plant", "--out", "whole"]);
    tree.semipure(0, &["run", "plant", "--only", "**/b.ctl", "--out", "alone"]);
    assert_eq!(tree.read("whole/suite/scripts/libs/b.ctl.yaml"), tree.read("alone/suite/scripts/libs/b.ctl.yaml"));
}

#[test]
fn merging_keeps_the_comments_of_the_output_folder() {
    let tree = sharded();
    tree.semipure(0, &["run", "plant"]);
    let suite = "semipure-out/suite/scripts/libs/tank.ctl.yaml";
    tree.edit(suite, "- name: share", "# Reviewed in March.\n- name: share");
    tree.semipure(0, &["merge", "first", "second"]);
    assert_has(&tree.read(suite), &["# Reviewed in March.\n- name: share"]);
}
