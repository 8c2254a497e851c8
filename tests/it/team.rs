//! A suite in git: what is committed, fresh clones, merges and `--since`.

use crate::tree::{TANK, TANK_PATH, Tree, assert_has};

const SOURCE: &str = "plant/scripts/libs/tank.ctl";
const SUITE: &str = "semipure-out/suite/scripts/libs/tank.ctl.yaml";
const PUMP: &str = "int stop(string pump) { return dpSet(pump + \".speed\", 0); }\n";

fn committed(files: &[(&str, &str)]) -> Tree {
    let tree = Tree::new(&[&[(TANK_PATH, TANK), ("scripts/libs/pump.ctl", PUMP)], files].concat());
    tree.git(&["init", "--initial-branch", "main"]);
    tree.semipure(0, &["run", "plant"]);
    tree.commit();
    tree
}

/// Leaves what a fresh clone has.
fn forget(tree: &Tree) {
    tree.git(&["clean", "-dxf"]);
}

/// Makes a change on a new branch from `main`, and commits it with its suite.
fn branch(tree: &Tree, name: &str, old: &str, new: &str) {
    tree.git(&["checkout", "-b", name, "main"]);
    tree.edit(SOURCE, old, new);
    tree.semipure(0, &["accept", "plant"]);
    tree.commit();
}

#[test]
fn only_the_suite_is_committed_and_a_fresh_clone_changes_nothing() {
    let tree = committed(&[]);
    let listed = tree.git(&["ls-files", "semipure-out"]);
    assert_eq!(
        Vec::from_iter(listed.lines()),
        ["semipure-out/.gitignore", "semipure-out/suite/scripts/libs/pump.ctl.yaml", SUITE]
    );
    for command in ["check", "run"] {
        forget(&tree);
        tree.semipure(0, &[command, "plant"]);
        assert_eq!(tree.git(&["status", "--short"]), "", "{command}");
    }
}

#[test]
fn a_fresh_clone_explains_a_failure_from_git() {
    let tree = committed(&[]);
    tree.edit(SOURCE, "level < LIMIT", "level > LIMIT");
    tree.commit();
    let shown = ["isLow (scripts/libs/tank.ctl:4) changed", "-  if (level < LIMIT)", "+  if (level > LIMIT)"];
    forget(&tree);
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &shown);

    // The suite is committed again while its tests fail.
    tree.edit("plant/scripts/libs/pump.ctl", ", 0)", ", 1)");
    tree.semipure(1, &["accept", "plant", "--function", "stop"]);
    tree.commit();
    forget(&tree);
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &shown);
}

#[test]
fn a_fresh_clone_finds_an_untested_change_and_a_pull_makes_none() {
    let tree = committed(&[]);
    branch(&tree, "other", "LIMIT = 90", "LIMIT = 70");
    tree.git(&["checkout", "main"]);
    tree.semipure(0, &["check", "plant"]);
    tree.edit(SOURCE, "  return total /", "  if (total == 4711)\n    return -1;\n  return total /");
    tree.commit();
    forget(&tree);
    assert_has(&tree.semipure(1, &["check", "plant"]).stdout, &["no stored test shows it", "total = 4711"]);
}

#[test]
fn branches_that_edit_neighbouring_functions_merge() {
    let tree = committed(&[]);
    branch(&tree, "first", "  return -1;", "  if (alarms > 5)\n    return -2;\n  return -1;");
    branch(&tree, "second", "int share(int total, int parts)", "int portion(int total, int parts)");
    tree.git(&["merge", "first", "--message", "merge"]);
    tree.semipure(0, &["check", "plant"]);
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.git(&["status", "--short"]), "");
}

#[test]
fn one_run_heals_a_conflict_in_the_suite() {
    let tree = committed(&[]);
    tree.edit(SUITE, "- name: watch", "# Reviewed in March.\n- name: watch");
    tree.commit();
    branch(&tree, "first", "  if (isLow(level))", "  if (level == 11)\n    return 11;\n  if (isLow(level))");
    branch(&tree, "second", "  return -1;", "  if (level == 222)\n    return 222;\n  return -1;");
    assert_has(&tree.try_git(&["merge", "first"]).1, &["Merge conflict in semipure-out/suite"]);
    assert_has(&tree.semipure(2, &["check", "plant"]).stderr, &["conflict markers", "semipure run"]);
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["joined both sides"]);
    assert_has(&tree.read(SUITE), &["result: '11'", "result: '222'", "# Reviewed in March.\n- name: watch"]);
    assert_eq!(tree.files("semipure-out/suite").len(), 2);
    tree.semipure(0, &["check", "plant"]);
}

#[test]
fn committed_ctrl_tests_follow_the_suite() {
    let tree = committed(&[("pipeline.yaml", "commit_ctrl_tests: true")]);
    assert_has(&tree.git(&["ls-files"]), &["scripts/tests/scripts/libs/pump_test.ctl"]);
    forget(&tree);
    tree.edit(SOURCE, "return -1", "return -4711");
    std::fs::remove_file(tree.path("plant/scripts/libs/pump.ctl")).unwrap();
    assert!(!tree.semipure(0, &["accept", "plant"]).stderr.contains("warning"));
    assert_has(&tree.read("semipure-out/scripts/tests/scripts/libs/tank_test.ctl"), &["-4711"]);
    assert!(tree.files("semipure-out/scripts").keys().all(|path| !path.contains("pump") && !path.ends_with(".orig")));
    // The output folder of a revision is no source of it.
    tree.commit();
    assert_has(
        &tree.semipure(1, &["diff", "HEAD~1", "HEAD"]).stdout,
        &["differs: 1, same: 2, undecided: 0, added: 0, removed: 1"],
    );
}

#[test]
fn since_selects_what_a_branch_changed_and_what_calls_it() {
    let tree = committed(&[]);
    tree.git(&["checkout", "-b", "topic"]);
    forget(&tree);
    assert_has(&tree.semipure(0, &["check", "plant", "--since", "main"]).stdout, &["tests: 0 passed"]);
    tree.edit(SOURCE, "  if (level < LIMIT)\n    return true;\n  return false;", "  return level < LIMIT;");
    tree.commit();
    // What happens on the other branch meanwhile is not this one's change.
    tree.git(&["checkout", "main"]);
    tree.edit("plant/scripts/libs/pump.ctl", ", 0)", ", 1)");
    tree.commit();
    tree.git(&["checkout", "topic"]);

    let selected = || {
        Vec::from_iter(tree.report()["functions"].as_array().unwrap().iter().map(|it| it["name"].to_string())).join(" ")
    };
    tree.semipure(0, &["check", "plant", "--since", "main"]);
    assert_eq!(selected(), r#""isLow" "watch""#);
    assert_has(&tree.semipure(0, &["run", "plant", "--since", "main"]).stderr, &["explored 2 functions"]);
    assert_eq!(tree.git(&["diff", "--name-only"]), format!("{SUITE}\n"));
    let mutated = tree.semipure(0, &["mutate", "plant", "--since", "main", "--json"]).stdout;
    let all = tree.semipure(0, &["mutate", "plant", "--json"]).stdout;
    let count = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap()["mutants"].as_u64().unwrap();
    assert!(0 < count(&mutated) && count(&mutated) < count(&all));

    tree.edit(SUITE, "- name: share", "- name: gone");
    tree.edit(SOURCE, "total / parts", "total / parts + 1");
    tree.semipure(1, &["check", "plant", "--since", "main"]);
    assert_has(
        &tree.semipure(2, &["check", "plant", "--since", "nowhere"]).stderr,
        &["--since nowhere names no commit"],
    );
}

#[test]
fn an_unchanged_function_gains_only_tests_that_show_a_change() {
    let source = "int grade(int x) { return x > 5 ? 1 : 0; }\nint act(int x) { if (grade(x) == 2) return 20; if (x == 99) return 99; return 0; }";
    let tree = committed(&[("a.ctl", source)]);
    // Without its test for 99, any search of `act` finds a new one.
    let suite = "semipure-out/suite/a.ctl.yaml";
    let text = tree.read(suite);
    let start = text.find("  - name: returns_99").unwrap();
    let end = text[start + 1..].find("  - name: ").map_or(text.len(), |end| start + 1 + end);
    tree.write(suite, &format!("{}{}", &text[..start], &text[end..]));
    tree.commit();
    forget(&tree);
    tree.edit("plant/a.ctl", "{ return x > 5", "{ if (x == 4711) return 2; return x > 5");
    assert_has(&tree.semipure(0, &["run", "plant"]).stderr, &["--extend stores"]);
    assert!(tree.read(suite).contains("result: '20'") && !tree.read(suite).contains("result: '99'"));
    tree.semipure(0, &["run", "plant", "--extend"]);
    assert_has(&tree.read(suite), &["result: '99'"]);
}
