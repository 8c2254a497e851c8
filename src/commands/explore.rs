//! `semipure explore`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use console::style;
use indexmap::IndexSet;
use semipure_oracle::confidence::Evidence;
use semipure_purify::{Analysis, World};
use semipure_report::{Finding, Function, Test};
use serde_json::json;

use super::OneFile;
use crate::cli::Options;
use crate::pipeline::explore::{Explored, Explorer, seeds};
use crate::pipeline::replay::Replayed;
use crate::pipeline::summary::{assignments, counted};
use crate::pipeline::{Workspace, abandon, report};
use crate::{Status, terminal};

/// With `--seconds` the clock ends the search, so its budget of work must not end it sooner.
const EFFORT_PER_SECOND: f64 = 60.0;
/// Of `--seconds`. The rest is for shrinking and for the table.
const SHARE_FOR_THE_SEARCH: f64 = 0.9;
const WIDEST_CELL: usize = 48;

pub fn run(path: &Path, name: &str, seconds: Option<Duration>, random_only: bool, options: &Options) -> Result<Status> {
    let start = Instant::now();
    rayon::spawn(Evidence::prepare);
    let file = OneFile::open(path, options, World::Open)?;
    let errors = file.syntax_errors(path);
    errors.iter().for_each(terminal::note);
    let function = file.function(name)?;
    let syntax = file.project().module(function.module).syntax(function.index);
    if syntax.is_some_and(|syntax| matches!(syntax.body, semipure_grammar::ast::Body::Broken(_))) {
        bail!("`{name}` does not parse");
    }
    let mut workspace = Workspace::of(file.repository, file.sources, file.translation, options)?;
    if random_only {
        workspace.settings.strategies = semipure_generator::Strategies::RandomOnly;
    }
    if let Some(seconds) = seconds {
        workspace.settings.time_limit =
            seconds.mul_f64(SHARE_FOR_THE_SEARCH).saturating_sub(start.elapsed()).max(seconds / 10);
        workspace.settings.effort *= (seconds.as_secs_f64() * EFFORT_PER_SECOND).max(1.0);
    }
    let translation = &workspace.translation;
    let analysis = Analysis::new(workspace.project(), [function.module]);
    let explored = Explorer { translation, analysis: &analysis, settings: &workspace.informed_settings() }.explore(
        function,
        &[],
        seeds(translation, function),
    );
    let tests: Vec<_> = explored
        .cases
        .iter()
        .map(|case| Replayed::new(translation, function, case, Some(&workspace.evidence)))
        .collect();
    let (function, findings) = report::function_alone(&workspace, function, &tests, &explored.memo);
    if options.json {
        let Function { name, branches, branches_covered, confidence, basis, cases, blockers, .. } = function;
        terminal::result(json!({
            "function": name, "branches": branches, "branches_covered": branches_covered, "confidence": confidence,
            "basis": basis, "tests": cases, "contract": contract(&explored), "findings": findings, "blockers": blockers,
        }));
    } else {
        print(&function, &findings, &explored);
    }
    drop(analysis);
    abandon(workspace);
    Ok(Status::Done)
}

fn print(function: &Function, findings: &[Finding], explored: &Explored) {
    let Function { name, branches, branches_covered, confidence, basis, .. } = function;
    let tests = counted(function.tests, "test");
    let head =
        format!("{tests}, {branches_covered} of {branches} branches, confidence {confidence:.2} (evidence: {basis})");
    terminal::result(format_args!("{}: {head}\n", style(name).bold()));

    let inputs = function
        .cases
        .iter()
        .flat_map(|test| test.inputs.keys())
        .chain(findings.iter().flat_map(|it| it.inputs.keys()));
    // Facts differ from row to row, and share a column.
    let (facts, columns): (IndexSet<_>, IndexSet<_>) = inputs.partition(|name| name.contains('['));
    let cells = |inputs: &indexmap::IndexMap<String, String>| {
        let own =
            inputs.iter().filter(|(name, _)| facts.contains(name)).map(|(name, value)| (name.clone(), value.clone()));
        let values = columns.iter().map(|name| shortened(inputs.get(*name).map_or("", String::as_str)));
        values.chain((!facts.is_empty()).then(|| assignments(&own.collect()))).collect::<Vec<_>>()
    };
    let passing = function
        .cases
        .iter()
        .map(|test| [cells(&test.inputs), vec![outcome(test), format!("{:.2}", test.confidence)]].concat());
    let failing = findings.iter().filter(|finding| finding.kind != "unreachable-branch");
    let failing = failing.map(|it| {
        [cells(&it.inputs), vec![style(format!("{} at line {}", it.kind, it.line)).red().to_string()]].concat()
    });
    let rows: Vec<_> = passing.chain(failing).collect();
    let headings = columns.iter().map(|name| name.as_str()).chain((!facts.is_empty()).then_some("environment"));
    if !rows.is_empty() {
        terminal::result(terminal::table(&headings.chain(["result", "confidence"]).collect::<Vec<_>>(), &rows));
    }

    section("Likely contract", contract(explored));
    section(
        "Findings",
        findings.iter().map(|it| format!("{}:{}: {}: {}", it.file, it.line, it.kind, it.message)).collect(),
    );
    let blockers = function.blockers.iter().map(|it| {
        let remedy = [it.remedy.as_str()].into_iter().chain(it.skeleton.iter().flat_map(|skeleton| skeleton.lines()));
        let remedy: String = remedy.map(|line| format!("\n    {line}")).collect();
        format!("line {}: {} {} ({} behind it){remedy}", it.line, it.kind, it.name, it.branches)
    });
    section("Blockers", blockers.collect());
    let trouble =
        explored.memo.trouble.iter().chain(&function.reason).filter(|_| branches_covered < branches || rows.is_empty());
    trouble.for_each(|trouble| terminal::note(format_args!("note: {trouble}")));
}

fn section(title: &str, lines: Vec<String>) {
    if !lines.is_empty() {
        terminal::result(format_args!("{}\n  {}\n", style(title).bold(), lines.join("\n  ")));
    }
}

fn outcome(test: &Test) -> String {
    let ending = match (&test.throws, &test.returns) {
        (Some(error), _) => Some(style(format!("throws {}", shortened(error))).yellow().to_string()),
        (None, result) => result.as_ref().map(|result| style(shortened(result)).green().to_string()),
    };
    // The lists of effects repeat what the effects themselves show.
    let is_news = |subject: &&String| !subject.ends_with("[\"effects\"]") && !subject.contains(semipure_oracle::RESULT);
    let changes =
        test.outputs.iter().filter(|(subject, value)| is_news(subject) && test.inputs.get(*subject) != Some(value));
    let changes = changes
        .map(|(subject, value)| style(format!("{} = {}", shortened(subject), shortened(value))).cyan().to_string());
    let all: Vec<_> = ending.into_iter().chain(changes).take(4).collect();
    if all.is_empty() { "no change".to_owned() } else { all.join(", ") }
}

/// What each path implies, in CTRL.
fn contract(explored: &Explored) -> Vec<String> {
    let clauses = explored.cases.iter().zip(&explored.formulas).filter_map(|(case, formula)| {
        let then = match (&case.throws, formula.as_ref().or(case.expect.get(semipure_oracle::RESULT))) {
            (Some(error), _) => format!("throw({error});"),
            (None, result) => format!("return {};", result?),
        };
        let grouped = |condition: &String| {
            if condition.contains("||") && case.when.len() > 1 { format!("({condition})") } else { condition.clone() }
        };
        Some((case.when.iter().map(grouped).collect::<Vec<_>>().join(" && "), then))
    });
    let clauses: IndexSet<_> = clauses.collect();
    // Where one condition has two results, something that it does not show decides.
    let is_decided = |condition: &String| clauses.iter().filter(|(other, _)| other == condition).count() == 1;
    let decided = clauses.iter().filter(|(condition, _)| is_decided(condition));
    decided
        .map(|(condition, then)| if condition.is_empty() { then.clone() } else { format!("if ({condition}) {then}") })
        .collect()
}

fn shortened(text: &str) -> String {
    console::truncate_str(text, WIDEST_CELL, "...").into_owned()
}
