//! `init`, `completions`, `schema`, the help, and the example that the checkout's own pipeline.yaml points at.

use crate::tree::{Tree, assert_has};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const LIBRARY: &str = "int one() { return 1; }";

#[test]
fn init_recognises_projects_and_writes_settings_that_work() {
    let config =
        "proj_path = \"../framework\"\nproj_path = \"Z:\\gone\"\nproj_path = \"/self\"\nproj_version = \"3.8\"";
    let tree = Tree::new(&[
        ("gas [b]: #1/config/config", config),
        ("gas [b]: #1/scripts/libs/a.ctl", LIBRARY),
        ("gas [b]: #1/scripts/tests/a.ctl", LIBRARY),
        ("hv/Scripts/b.ctl", LIBRARY),
        ("tools/c.ctl", LIBRARY),
    ]);
    tree.write("framework/scripts/libs/f.ctl", LIBRARY);
    assert_has(&tree.semipure(0, &["init", "plant"]).stdout, &["4 files in 2 projects"]);
    let written = tree.read("plant/pipeline.yaml");
    assert_has(&written, &["- \"hv/Scripts\"  # 1 file", "\n  - \"../framework\"", "# - \"Z:/gone\"", "style: plain"]);
    tree.semipure(0, &["scan", "plant"]);
    assert_eq!(tree.report()["totals"]["files"], 3);

    // The settings that are shown as comments are valid too.
    let shown = ["effort", "out", "gates", "confidence", "  branch", "  new", "  doubt"];
    let all = shown.iter().fold(written, |text, key| text.replace(&format!("\n# {key}"), &format!("\n{key}")));
    tree.write("plant/pipeline.yaml", &all);
    tree.semipure(0, &["scan", "plant"]);
    assert_has(&tree.semipure(2, &["init", "plant"]).stderr, &["exists already"]);
    assert_eq!(tree.read("plant/pipeline.yaml"), all);
}

#[test]
fn init_refuses_a_folder_without_code() {
    let tree = Tree::new(&[("notes.txt", "")]);
    assert_has(&tree.semipure(2, &["init", "plant"]).stderr, &["holds no CTRL"]);
    assert!(!tree.path("plant/pipeline.yaml").exists());
}

#[test]
fn the_committed_schema_is_current() {
    let committed = std::fs::read_to_string(format!("{CHECKOUT}/pipeline.schema.json")).unwrap();
    assert!(
        Tree::new(&[]).semipure(0, &["schema"]).stdout == committed,
        "run: cargo run -- schema > pipeline.schema.json"
    );
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&Tree::new(&[]).semipure(0, &["completions", shell]).stdout, &["explore", "shard"]);
    }
}

#[test]
fn the_help_of_each_command_has_an_example() {
    let tree = Tree::new(&[]);
    let help = tree.semipure(0, &["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"run"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert_has(&tree.semipure(0, &[command, "--help"]).stdout, &[&format!("Examples:\n  semipure {command}")]);
    }
}

#[test]
fn a_run_in_the_checkout_tests_the_example() {
    let tree = Tree::new(&[]);
    tree.semipure(0, &["run", CHECKOUT, "--out", "semipure-out"]);
    let report = tree.report();
    assert!(
        report["files"].as_array().unwrap().iter().all(|file| file["path"].as_str().unwrap().starts_with("example/"))
    );
    assert_eq!(report["totals"]["functions_tested"], report["totals"]["functions"]);
    assert!(report["findings"].as_array().unwrap().iter().any(|finding| finding["function"] == "cooling_meanReading"));
}
