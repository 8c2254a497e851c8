//! Measures the native loop on a stored suite, with the stand-in deviating in one way at a time.
//!
//! `cargo run --example deviations -- SEMIPURE PATH OUT PROJECT [DEVIATION...]`
//!
//! OUT holds the suite of PATH's `.ctl` files, and gains one environment per deviation. PROJECT is the folder that has
//! the source's `scripts/libs`. The result is a Markdown table.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

/// Each deviation, with how the names of the classes that it concerns begin.
const DEVIATIONS: &[(&str, &[&str])] = &[
    ("substr-past-end", &["substr("]),
    ("float-format", &["(string)float", "string + float", "float + string"]),
    ("remainder-sign", &["int % int"]),
    ("contains-missing", &["dynContains("]),
    ("split-empty", &["strsplit("]),
    ("text-as-int", &["(int)string"]),
    ("bool-text", &["(string)bool", "string + bool", "bool + string"]),
    ("array-text", &["(string)dyn_", "string + dyn_", "dyn_string + string"]),
    ("replace-first", &["strreplace("]),
    ("lower-skips-first", &["strtolower("]),
    ("upper-skips-first", &["strtoupper("]),
    ("remove-last", &["dynRemove("]),
    ("trim-blanks-only", &["strltrim("]),
    ("pattern-needs-text", &["patternMatch("]),
    ("division-rounds", &["int / int"]),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [semipure, path, out, project, chosen @ ..] = arguments.as_slice() else {
        bail!("usage: deviations SEMIPURE PATH OUT PROJECT [DEVIATION...]");
    };
    let mut bands = BTreeMap::<String, (u64, u64)>::new();
    println!(
        "| deviation | classes lowered | unrelated | failing tests | blamed first | right | scoring 1 | of which pass |"
    );
    println!("|---|--:|--:|--:|---|---|--:|--:|");
    for (name, concerned) in
        DEVIATIONS.iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(&name.to_string()))
    {
        let config = format!("{out}/{name}.yaml");
        let command = [semipure.as_str(), "stand-in", "{script}", "--lib", project, "--deviate", name];
        fs::write(&config, json!({"runner": {"command": command, "environment": name}}).to_string())?;
        let run = |command: &[&str]| -> Result<Value> {
            let flags = [path.as_str(), "--only", "*.ctl", "--out", out, "--config", &config, "--json"];
            let output = Command::new(semipure).args(command).args(flags).stderr(Stdio::inherit()).output()?;
            serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} gave no result for {name}"))
        };
        let (calibration, check) = (run(&["calibrate"])?, run(&["check", "--native"])?);
        fs::remove_file(&config)?;

        let is_concerned =
            |class: &Value| concerned.iter().any(|start| class.as_str().is_some_and(|it| it.starts_with(start)));
        let lowered: Vec<_> = items(&calibration["classes"]).filter(|class| class["phi"] != 1.0).collect();
        let unrelated = lowered.iter().filter(|class| !is_concerned(&class["class"])).count();
        let (first, best) = (&check["clusters"][0]["class"], &check["by_score"][0]);
        let right = if is_concerned(first) { "yes" } else { "no" };
        let first = first.as_str().map_or_else(|| "none".to_owned(), |class| format!("`{class}`"));
        println!(
            "| {name} | {} | {unrelated} | {} | {first} | {right} | {} | {} |",
            lowered.len(),
            check["failed"],
            best["tests"],
            best["passed"]
        );
        for band in items(&check["by_score"]) {
            let (tests, passed) = bands.entry(band["score"].as_str().unwrap_or_default().to_owned()).or_default();
            *tests += band["tests"].as_u64().unwrap_or_default();
            *passed += band["passed"].as_u64().unwrap_or_default();
        }
    }
    println!("\n| score | tests | passed | share |\n|---|--:|--:|--:|");
    for (score, (tests, passed)) in bands.into_iter().rev().filter(|(_, (tests, _))| *tests > 0) {
        println!("| {score} | {tests} | {passed} | {:.2}% |", passed as f64 * 100.0 / tests as f64);
    }
    Ok(())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
