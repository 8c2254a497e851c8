//! The reach of the search, what it says of itself, and its solver.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::tree::{Tree, assert_has};

/// Each hard function with the number of its outcomes.
fn hard_functions(folder: &Path) -> Vec<(String, usize)> {
    let witnesses = fs::read_to_string(folder.join("witnesses.toml")).unwrap();
    let function = |table: &str| {
        let (name, entries) = table.split_once("]\n").unwrap();
        (name.to_owned(), entries.lines().filter(|line| line.contains(" = ") && !line.starts_with(' ')).count())
    };
    witnesses.split("\n[").skip(1).map(function).collect()
}

/// The budget is work, and the clock is out of the way, so the count is the same on every machine.
/// Any change to the search deals its random choices anew, so the floor leaves a little room.
#[test]
#[ignore = "takes half a minute"]
fn the_hard_functions_stay_within_reach() {
    const FLOOR: usize = 129;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benchmarks/hard");
    let functions = hard_functions(&folder);
    assert_eq!(functions.iter().map(|(_, outcomes)| outcomes).sum::<usize>(), 134);
    let mut missed = Vec::new();
    for (name, outcomes) in functions {
        let tree = Tree::new(&[("hard.ctl", &fs::read_to_string(folder.join(format!("{name}.ctl"))).unwrap())]);
        tree.write("pipeline.yaml", "effort: 10\nseconds_per_function: 100000\n");
        let explored = tree.semipure(0, &["explore", "plant/hard.ctl", &name, "--json", "--jobs", "1"]).stdout;
        let explored: Value = serde_json::from_str(&explored).unwrap();
        let reached: BTreeSet<_> =
            explored["tests"].as_array().unwrap().iter().filter_map(|test| test["returns"].as_str()).collect();
        missed.extend(vec![name; outcomes - reached.len()]);
    }
    println!("missed outcomes of {missed:?}");
    assert!(134 - missed.len() >= FLOOR);
}

#[test]
fn verbose_tells_why_each_branch_was_missed() {
    let source = r#"int f(string key, int n)
{
  if (cryptoHash(key) == "0123")
  {
    if (n > 5)
      return 1;
  }
  dyn_int none;
  if (n == 7)
    return none[1];
  if (dynlen(none) > 0)
    return 2;
  return 0;
}"#;
    let tree = Tree::new(&[("a.ctl", source), ("pipeline.yaml", "effort: 0.2")]);
    let told = tree.semipure(0, &["run", "plant", "-v", "--json"]);
    serde_json::from_str::<Value>(&told.stdout).expect("the log stays out of the result");
    assert_has(
        &told.stderr,
        &[
            "f (a.ctl)",
            "it had long come no closer",
            r#"missed the true branch of line 3: it needs `cryptoHash(key) == "0123"`"#,
            "missed the false branch of line 5: it lies behind the missed branch of line 3",
            "n = 7 took it, and then failed at line 10",
            "missed the true branch of line 11: its condition depended on no input",
        ],
    );
    assert!(!tree.semipure(0, &["run", "plant", "--out", "quiet"]).stderr.contains("missed the"));
}

#[test]
#[cfg(not(feature = "z3"))]
#[ignore = "needs the z3 program"]
fn without_the_library_the_program_is_used_or_its_lack_is_told() {
    use crate::tree::Ending;

    let tree = Tree::new(&[("a.ctl", "int f(int x) { if (x > 5) { if (x < 3) return 1; } return 0; }")]);
    let is_proved = || tree.report()["findings"].to_string().contains("unreachable-branch");
    let without = Ending::of(tree.command(&["run", "plant"]).env("PATH", tree.path("nowhere")), 0);
    assert_eq!(without.stderr.matches("the PATH has no `z3`").count(), 1, "{}", without.stderr);
    assert!(!is_proved());
    // The solver is part of the fingerprint, so the function is explored again.
    assert!(!tree.semipure(0, &["run", "plant"]).stderr.contains("z3"));
    assert!(is_proved());
}

#[test]
fn a_limit_that_ends_the_runs_is_named() {
    for (body, limit) in [
        ("dyn_int d; d[200000] = 1; return 1;", "131072 elements"),
        ("return f();", "200 nested calls"),
        ("while (true) {} return 1;", "2000000 steps"),
    ] {
        let tree = Tree::new(&[("a.ctl", &format!("int f() {{ {body} }}"))]);
        assert_has(&tree.semipure(0, &["explore", "plant/a.ctl", "f"]).stdout, &[limit]);
    }
}

#[test]
fn a_statement_and_its_block_are_one_level_of_nesting() {
    let errors = |ifs: usize| {
        let source = format!("int f(int a) {{ {} return 1; {} }}", "if (a > 1) {".repeat(ifs), "}".repeat(ifs));
        Tree::new(&[("a.ctl", &source)]).semipure(0, &["scan", "plant"]).stderr
    };
    assert!(!errors(199).contains("limit"));
    assert_has(&errors(200), &["the limit of 200 levels"]);
}

/// No machine finishes this search, so the test does not depend on speed.
#[test]
fn a_search_that_the_clock_cut_short_is_in_the_summary() {
    let source = r#"int f(string key) { if (cryptoHash(key) == "0123") return 1; return 0; }"#;
    let tree = Tree::new(&[("a.ctl", source), ("pipeline.yaml", "effort: 1000000\nseconds_per_function: 1")]);
    assert_has(&tree.semipure(0, &["run", "plant"]).stdout, &["timed out   1 function, such as f (a.ctl:1)"]);
}

#[test]
fn a_part_of_the_search_can_be_switched_off() {
    let library = "int f(int code) { if (code * 3 == 370368) return 1; return 2; }";
    let tree = Tree::new(&[("scripts/libs/a.ctl", library), ("pipeline.yaml", "effort: 0.01\n")]);
    tree.semipure(0, &["run", "plant"]);
    assert_eq!(tree.report()["totals"]["branches_covered"], 2);

    tree.write("plant/pipeline.yaml", "search_without: [direct, solver]\n");
    assert_has(&tree.semipure(2, &["run", "plant"]).stderr, &["search_without: `solver` is none of direct, novelty"]);
    tree.write("plant/pipeline.yaml", "search_without: [direct, novelty, fitnex, mutation, evolution]\n");
    let said = tree.semipure(0, &["explore", "plant/scripts/libs/a.ctl", "f", "--config", "plant/pipeline.yaml", "-v"]);
    assert_has(&said.stderr, &["no strategy had anything left to try"]);
}

#[test]
fn a_long_key_has_no_checksum_and_one_that_was_stored_with_it_still_answers() {
    let query =
        format!("SELECT '_online.._value' FROM 'pump*' WHERE {}_DPT = 1", "'_online.._value' > 1 AND ".repeat(4));
    let label = "a label that is far too long to stand in a key as a whole, and goes on";
    let library = format!(
        "int f() {{ dyn_dyn_anytype rows; if (dpQuery(\"{query}\", rows) != 0) return 1; return ask(\"{label}\") ? 2 : 3; }}\n"
    );
    let tree = Tree::new(&[("scripts/libs/a.ctl", &library)]);
    tree.semipure(0, &["run", "plant"]);
    let suite = tree.read("semipure-out/suite/scripts/libs/a.ctl.yaml");
    assert_has(&suite, &[&format!("query fails {query}"), "returns_2", "returns_3"]);
    assert!(!suite.contains("...#"), "{suite}");

    let script = format!(
        "main() {{ mapping world; world[\"query \" + sp_shorten(\"{query}\", 120)] = 7; \
         DebugN(sp_askAbout(world, \"query \", \"{query}\", 120, 0)); \
         string key = \"ask(\" + sp_describe(\"{label}\") + \")\"; world[key] = 8; \
         DebugN(sp_record(world, \"ask\", 0, makeDynMixed(\"{label}\"))); }}"
    );
    tree.write("old.ctl", &script);
    assert_has(&tree.semipure(0, &["exec", "old.ctl"]).stdout, &["[7]", "[8]"]);
}

#[test]
fn a_test_reads_as_its_author_would_have_written_it() {
    let library = "// @param rack where the pump stands, such as \"Rack7\"\n\
                   void start(string rack, dyn_string &exceptionInfo)\n\
                   { bool tripped; dpGet(\"pump.tripped\", tripped);\n\
                     if (tripped) { dynAppend(exceptionInfo, \"start(): the pump has tripped\"); return; }\n\
                     dpSet(\"pump.on\", true, \"pump.rack\", rack); }";
    let tree = Tree::new(&[("scripts/libs/a.ctl", library)]);
    tree.semipure(0, &["run", "plant"]);
    let rendered = tree.files("semipure-out/scripts/tests").into_values().collect::<String>();
    assert_has(
        &rendered,
        &["test_start_reports_the_pump_has_tripped", "sp_givenValue(\"pump.tripped\", false);", "rack = \"Rack7\";"],
    );
    assert!(!rendered.contains("sp_datapoints[") && !rendered.contains("text1"), "{rendered}");
}

#[test]
fn the_answer_of_a_long_command_has_no_checksum() {
    let source = r#"bool isValid()
{
  return system(makeDynString("/opt/plant/bin/validate", "--configuration", "/opt/plant/config/cooling.xml")) == 0;
}"#;
    let tree = Tree::new(&[("scripts/libs/valid.ctl", source)]);
    tree.semipure(0, &["run", "plant"]);
    let suite = tree.read("semipure-out/suite/scripts/libs/valid.ctl.yaml");
    assert!(suite.contains("status of [") && !suite.contains("...#"), "{suite}");
}

#[test]
fn a_shape_has_the_name_that_its_panel_gives_it() {
    let shape = |name: &str| {
        let script = r#"<script name="Clicked"><![CDATA[main() { dpSet(this.name + ".on", 1); }]]></script>"#;
        format!(r#"<shape Name="{name}"><events>{script}</events></shape>"#)
    };
    let panel = format!(r#"<panel version="14"><shapes>{}{}</shapes></panel>"#, shape("Fan7"), shape("Fan8"));
    let tree = Tree::new(&[("panels/fans.xml", &panel)]);
    tree.semipure(0, &["run", "plant"]);
    assert_has(&tree.read("semipure-out/suite/panels/fans.xml.yaml"), &["set Fan7.on = 1", "set Fan8.on = 1"]);
}
