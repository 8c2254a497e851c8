//! Confidence and the native loop, through the binary. The stand-in plays WinCC OA.

use std::ops::Deref;

use serde_json::{Value, json};

use crate::tree::{Ending, Tree};

const BINARY: &str = env!("CARGO_BIN_EXE_semipure");

const PLANT: &str = r#"
int wrap(int a) { if (a < 0) return (a - 6) % 4; return a + 1; }
string label(float level) { return "level " + level; }
int third(string dp) { int v; dpGet(dp, v); dpSet(dp + ".twice", v * 2); return v / 3; }
"#;

/// A tree whose top folder is the project.
struct Plant(Tree);

impl Deref for Plant {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.0
    }
}

impl Plant {
    fn new(source: &str) -> Plant {
        let plant = Plant(Tree::new(&[]));
        plant.write("scripts/libs/plant.ctl", source);
        plant
    }

    fn tested() -> Plant {
        let plant = Plant::new(PLANT);
        plant.expect(0, "run");
        plant
    }

    fn has_evidence(&self) -> bool {
        self.path("semipure-out/evidence").exists()
    }

    /// Makes the stand-in with these arguments the runner.
    fn runs_on(&self, arguments: &str, time_limit: u32) {
        let command: Vec<_> = [BINARY, "stand-in", "--lib", "."].into_iter().chain(arguments.split(' ')).collect();
        self.write("pipeline.yaml", &json!({"runner": {"command": command, "time_limit": time_limit}}).to_string());
    }

    fn deviates(&self, deviations: &[&str]) {
        let flags: String = deviations.iter().map(|deviation| format!(" --deviate {deviation}")).collect();
        self.runs_on(&format!("{{script}}{flags}"), 60);
    }

    #[track_caller]
    fn expect(&self, status: i32, arguments: &str) -> Ending {
        self.semipure(status, &arguments.split(' ').collect::<Vec<_>>())
    }

    #[track_caller]
    fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.expect(status, &format!("{arguments} --json")).stdout).unwrap()
    }

    /// Runs the scripts that wait in the output folder, and gives their log.
    fn carry_over(&self, deviation: &str) -> String {
        let run = |name: String| {
            let script = format!("semipure-out/scripts/native/{name}");
            let output = self.command(&["stand-in", &script, "--lib", ".", "--deviate", deviation]).output().unwrap();
            String::from_utf8(output.stderr).unwrap()
        };
        self.files("semipure-out/scripts/native").into_keys().map(run).collect()
    }
}

fn lowered(calibration: &Value) -> Vec<&str> {
    let classes = calibration["classes"].as_array().unwrap().iter();
    classes.filter(|class| class["phi"] != 1.0).map(|class| class["class"].as_str().unwrap()).collect()
}

#[test]
fn the_worked_example_gives_a_half_and_zero() {
    let plant = Plant::new(
        "int func(int a, int b) {\n a++;\n a++;\n b = b + 2;\n if (a > b)\n  return a % b;\n else\n  return a + b;\n}",
    );
    plant.write(
        "pipeline.yaml",
        r#"confidence: {declared: {"int++": 1, "int = int + int": 1, "int > int": 0, "int % int": 0}}"#,
    );
    let explored = plant.json(0, "explore scripts/libs/plant.ctl func");
    assert_eq!(explored["confidence"], 0.5);
    let scores: Vec<_> = explored["tests"].as_array().unwrap().iter().map(|test| &test["confidence"]).collect();
    assert!(scores.len() >= 2 && scores.iter().all(|score| **score == 0.0), "{scores:?}");

    let blocks = plant.expect(0, "show blocks scripts/libs/plant.ctl func").stdout;
    let rows: Vec<_> = blocks.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[0], "func: confidence 0.50, basis declared, weakest class int > int");
    assert_eq!(rows[5..7], ["4 b = b + 2; 1.00 declared 0 int = int + int", "5 if (a > b) 0.00 declared 0 int > int"]);
}

#[test]
fn thresholds_set_tests_apart_and_fail_the_build() {
    let plant = Plant::new(PLANT);
    plant.write("pipeline.yaml", r#"confidence: {declared: {"int % int": 0.4}, doubtful_below: 0.5}"#);
    let report = plant.json(0, "run");
    assert_eq!(report["totals"]["tests_doubtful"], 1);
    assert!(report["trust"]["notice"].as_str().unwrap().starts_with("No native evidence"));
    let rendered = plant.read("semipure-out/scripts/tests/scripts/libs/plant_test.pure.ctl");
    assert!(
        rendered.contains("DOUBTFUL. Confidence 0.40 (evidence: declared), weakest class: int % int"),
        "{rendered}"
    );

    plant.write("pipeline.yaml", r#"confidence: {declared: {"int % int": 0.4}, fail_below: 0.5}"#);
    assert!(plant.expect(1, "check").stderr.contains("fail_below"));
    plant.write("pipeline.yaml", r#"confidence: {declared: {"int % itn": 0.4}}"#);
    assert!(plant.expect(2, "check").stderr.contains("`itn` is neither a type nor a built-in"));
}

#[test]
fn an_upgrade_is_found_blamed_compared_and_accepted() {
    let plant = Plant::tested();
    plant.deviates(&[]);
    assert_eq!(lowered(&plant.json(0, "calibrate --environment old")), [""; 0]);
    assert_eq!(plant.json(0, "check --native --environment old")["failed"], 0);

    plant.deviates(&["remainder-sign"]);
    assert_eq!(lowered(&plant.json(0, "calibrate --environment new")), ["int % int"]);
    let checked = plant.json(1, "check --native --environment new");
    let cluster = &checked["clusters"][0];
    assert_eq!([&cluster["class"], &cluster["tests"][0]["function"]], ["int % int", "wrap"]);
    assert_eq!([&cluster["confirmation"]["cause"], &cluster["confirmation"]["since"]], ["changed-environment", "old"]);
    assert_eq!(checked["by_score"][0]["tests"], checked["by_score"][0]["passed"]);

    let compared = plant.json(1, "compare old new");
    assert_eq!(compared["classes"].as_array().unwrap().len(), 1);
    assert_eq!(compared["classes"][0]["functions"], json!(["scripts/libs/plant.ctl: wrap"]));
    assert_eq!(compared["classes"][0]["tests"].as_array().unwrap().len(), 1);

    assert_eq!(plant.json(0, "check --native --accept --environment new")["accepted"], 1);
    plant.expect(0, "run --environment new");
    assert!(plant.read("semipure-out/suite/scripts/libs/plant.ctl.yaml").contains("from: new"));
    plant.expect(0, "check --native --environment new");
    plant.expect(0, "check");
    plant.write("scripts/libs/plant.ctl", &PLANT.replace("% 4", "% 400"));
    plant.expect(1, "check");
}

#[test]
fn an_effect_that_has_another_key_there_can_be_accepted() {
    let source = "void set(float level) { system(\"valve \" + level); }";
    let plant = Plant::new(source);
    plant.expect(0, "run");
    plant.deviates(&["float-format"]);
    assert_ne!(plant.json(0, "check --native --accept")["accepted"], 0);
    plant.expect(0, "check --native");
    plant.expect(0, "check");
    plant.write("scripts/libs/plant.ctl", &source.replace("valve", "pump"));
    plant.expect(1, "check");
}

#[test]
fn without_earlier_evidence_the_translation_is_at_fault() {
    let plant = Plant::tested();
    plant.deviates(&["float-format"]);
    let printed = plant.expect(1, "check --native").stdout;
    assert!(
        printed.starts_with("string + float: 1 failing test") && printed.contains("wrong translation"),
        "{printed}"
    );
}

#[test]
fn evidence_stays_with_its_environment_and_a_stand_in_is_named() {
    let plant = Plant::tested();
    plant.deviates(&["remainder-sign"]);
    plant.expect(0, "calibrate --environment lab");
    let with = plant.expect(0, "show blocks scripts/libs/plant.ctl wrap --environment lab");
    assert!(with.stdout.contains("weakest class int % int") && with.stderr.contains("say nothing about WinCC OA"));
    let without = plant.expect(0, "show blocks scripts/libs/plant.ctl wrap");
    assert!(
        without.stdout.contains("confidence 1.00, basis documented")
            && without.stderr.contains("that of lab is not used")
    );

    let path = "semipure-out/evidence/lab.yaml";
    plant.write(path, &plant.read(path).replace("Linux", "Windows"));
    assert!(plant.expect(2, "calibrate --environment lab").stderr.contains("give them their own name"));
    assert!(plant.expect(2, "calibrate --environment ../lab").stderr.contains("cannot name an environment"));
}

#[test]
fn evidence_accumulates() {
    let plant = Plant::new("int f(int a) { return a % 3; }");
    plant.deviates(&[]);
    plant.expect(0, "calibrate");
    plant.write("scripts/libs/plant.ctl", "int f(int a) { return a / 3; }");
    let calibration = plant.json(0, "calibrate");
    assert_eq!([&calibration["classes"][0]["class"], &calibration["classes"][1]["class"]], ["int % int", "int / int"]);
}

#[test]
fn a_probe_that_kills_the_interpreter_loses_no_other() {
    let plant = Plant::tested();
    plant.deviates(&["crash"]);
    let calibration = plant.json(0, "calibrate");
    assert_eq!(calibration["answered"], calibration["probes"]);
    assert_eq!(lowered(&calibration), ["int % int"]);
    assert!(plant.read("semipure-out/evidence/default.yaml").contains("native: kills the interpreter"));
}

#[test]
fn a_runner_that_is_missing_silent_or_hanging_gives_an_error_and_no_evidence() {
    let plant = Plant::new(PLANT);
    assert!(plant.expect(2, "calibrate").stderr.contains("no runner.command"));
    plant.write("pipeline.yaml", r#"runner: {command: [no-such-program, "{script}"]}"#);
    assert!(plant.expect(2, "calibrate").stderr.contains("cannot start the runner no-such-program"));
    plant.write("silent.txt", "main() {}");
    plant.runs_on("silent.txt --lib {script}", 60);
    assert!(plant.expect(2, "calibrate").stderr.contains("printed nothing"));
    plant.write("hanging.txt", "main() { int a = 1; DebugN(a % -1); }");
    plant.runs_on("hanging.txt --deviate hang --lib {script}", 1);
    assert!(plant.expect(2, "calibrate").stderr.contains("hangs, and was stopped after 1 s"));
    assert!(!plant.has_evidence());
}

#[test]
fn scripts_are_carried_over_by_hand_and_their_logs_imported() {
    let plant = Plant::tested();
    plant.expect(0, "calibrate --by-hand");
    plant.write("other.log", "WCCOActrl0:[\"something else\"]");
    assert!(plant.expect(2, "calibrate --import other.log").stderr.contains("nothing from a script"));
    assert!(!plant.has_evidence());

    let cut_short = plant.carry_over("crash");
    plant.write("probes.log", &cut_short);
    let first = plant.json(0, "calibrate --import probes.log");
    assert!(first["answered"].as_u64() < first["probes"].as_u64());
    plant.write("more.log", &plant.carry_over("remainder-sign"));
    let second = plant.json(0, "calibrate --import probes.log --import more.log");
    assert_eq!((&second["answered"], lowered(&second)), (&second["probes"], vec!["int % int"]));

    plant.expect(0, "check --native --by-hand");
    plant.write("tests.log", &plant.carry_over("remainder-sign"));
    let suspected = plant.json(1, "check --native --import tests.log");
    assert_eq!((&suspected["failed"], &suspected["clusters"][0]["confirmation"]), (&json!(1), &Value::Null));
    plant.write("suspects.log", &plant.carry_over("remainder-sign"));
    let confirmed = plant.json(1, "check --native --import tests.log --import suspects.log");
    assert_eq!(confirmed["clusters"][0]["class"], "int % int");
    assert!(confirmed["clusters"][0]["confirmation"]["probe"].as_str().unwrap().ends_with("a % b"));
}

#[test]
fn a_log_without_results_shows_its_last_lines() {
    let plant = Plant::tested();
    plant.write(
        "PVSS_II.log",
        "WCCOActrl (0), 2024.01.31, SYS, INFO, 1, Manager Start\r\nWCCOActrl (0), no licence\r\n",
    );
    let error = plant.expect(2, "check --native --import PVSS_II.log").stderr;
    assert!(error.contains("never to PVSS_II.log") && error.contains("no licence"), "{error}");
}

#[test]
fn the_models_are_probed_in_a_throwaway_project_only() {
    let plant = Plant::new("int read(string name) { int v; if (dpExists(name)) dpGet(name, v); return v; }");
    plant.expect(0, "run");
    plant.runs_on("{script} --project plant", 60);
    assert!(plant.expect(2, "calibrate --models").stderr.contains("semipure_throwaway"));
    assert!(!plant.has_evidence());
    plant.runs_on("{script} --project semipure_throwaway", 60);
    let calibration = plant.json(0, "calibrate --models");
    assert_eq!(calibration["answered"], calibration["probes"]);
    assert!(calibration["classes"].to_string().contains("outside dpExists"), "{calibration}");
}

#[test]
fn what_an_installation_tells_of_names_replaces_our_guesses() {
    let plant = Plant::new("int limit() { return VENDOR_LIMIT + 1; } void call() { vendorCall(); typo(); }");
    plant.write(
        "semipure-out/evidence/default.yaml",
        "format: 2\nenvironment: default\nversion: '3.19'\nplatform: Linux\nfunctions: {vendorCall: true, typo: false}\n\
         classes: {assuming the value of VENDOR_LIMIT: {differ: {VENDOR_LIMIT: {native: '41', ours: throws}}}}",
    );
    let report = plant.json(0, "run");
    assert_eq!(report["functions"][0]["cases"][0]["returns"], "42");
    assert_eq!((&report["functions"][0]["confidence"], report.get("dropped_tests")), (&json!(1.0), None));
    let names = |list: &str| {
        report["limitations"][list].as_array().unwrap().iter().map(|it| it["name"].clone()).collect::<Value>()
    };
    assert_eq!([names("undefined"), names("unmodelled")], [json!(["typo()"]), json!(["vendorCall()"])]);
}

#[test]
fn a_version_before_oatest_gets_plain_tests_unless_the_style_is_named() {
    let plant = Plant::new(PLANT);
    for (config, is_plain) in [("version: '3.16'", true), ("{version: '3.16', style: oatest}", false)] {
        plant.write("pipeline.yaml", config);
        plant.expect(0, "run");
        assert_eq!(!plant.read("semipure-out/scripts/tests/scripts/libs/plant_test.ctl").contains("OaTest"), is_plain);
    }
}

#[cfg(unix)]
mod bundle {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;

    /// Makes an installation whose manager is the stand-in, and refuses to join a running system.
    fn install(plant: &Plant, version: &str, flags: &str) -> String {
        let path = format!("installed/{version}/bin/WCCOActrl");
        let checks = r#"[ -f "$2" ] && [ "$3 $4 $5 $6" = "-autoreg -n -log +stderr" ] || exit 9"#;
        let script =
            format!("#!/bin/sh\n{checks}\nshift 6\n[ \"$1\" = -syntax ] || exec '{BINARY}' stand-in \"$@\" {flags}\n");
        plant.write(&path, &script);
        std::fs::set_permissions(plant.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    fn start(plant: &Plant, version: &str, flags: &str) {
        install(plant, version, flags);
        let mut start = Command::new("sh");
        start.args(["carry/start.sh", &format!("installed/{version}")]).current_dir(plant.path(""));
        let ending = start.output().unwrap();
        assert!(ending.status.success(), "{ending:?}");
    }

    #[test]
    fn the_upgrade_recipe_goes_from_bundle_to_sign_off() {
        let plant = Plant::tested();
        let tests = plant.json(0, "bundle --to carry")["tests"].clone();
        start(&plant, "3.18", "");
        assert_eq!(plant.json(0, "check --native --import carry/results.log --environment old")["passed"], tests);
        start(&plant, "3.19", "--deviate remainder-sign");
        let checked = plant.json(1, "check --native --import carry/results.log --environment new");
        assert_eq!(checked["clusters"][0]["class"], "int % int");

        plant.expect(0, "check --environment new");
        let summary = plant.read("semipure-out/summary.md");
        assert!(summary.starts_with(&format!("## semipure: 1 of {tests} tests fail")), "{summary}");
        assert!(plant.read("semipure-out/junit.xml").contains("not WinCC OA): result: expected"));
        plant.expect(1, "compare old new");
        let page = plant.read("semipure-out/sign-off.md");
        for part in ["A stand-in gave these results", "**Not ready:**", "`int % int`", "`scripts/libs/plant.ctl: wrap`"]
        {
            assert!(page.contains(part), "{part} in {page}");
        }

        plant.expect(0, "check --native --import carry/results.log --environment new --accept");
        plant.expect(1, "compare old new");
        let page = plant.read("semipure-out/sign-off.md");
        assert!(page.contains(&format!("All {tests} tests pass")) && page.contains("What was accepted (1)"), "{page}");
    }

    #[test]
    fn a_bundle_goes_on_after_a_crash_and_replaces_no_other_folder() {
        let plant = Plant::tested();
        assert!(plant.expect(2, "bundle --to scripts").stderr.contains("neither empty nor a bundle"));
        plant.expect(0, "bundle --to carry");
        start(&plant, "3.19", "--deviate crash");
        let calibration = plant.json(0, "calibrate --import carry/results.log");
        assert_eq!((&calibration["answered"], lowered(&calibration)), (&calibration["probes"], vec!["int % int"]));
        assert!(plant.read("semipure-out/evidence/default.yaml").contains("passed:"));
        plant.expect(0, "bundle --to carry");
    }

    #[test]
    fn a_runner_that_names_the_config_gets_a_project_of_its_own() {
        let plant = Plant::tested();
        let manager = install(&plant, "3.20", "");
        let command = [&*manager, "-config", "{config}", "-autoreg", "-n", "-log", "+stderr", "{script}"];
        plant.write("pipeline.yaml", &json!({"runner": {"command": command}}).to_string());
        assert_eq!(plant.json(0, "check --native")["failed"], 0);
        assert!(plant.read("semipure-out/project/config/config").contains("proj_version = \"3.20\""));
    }
}
