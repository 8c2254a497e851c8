//! Which functions to explore, and in what order. Each result goes to a journal at once, so that a killed run resumes.

use std::cmp::Reverse;
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_oracle::suite::{Case, FunctionTests, Given, Suite};
use semipure_oracle::{digest, replay};
use semipure_purify::{Analysis, Origin, Project};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::explore::{Explored, Explorer, seeds};
use super::memo::{MEMOS, Memos};
use super::summary::counted;
use super::{Workspace, place, signature};
use crate::output::Output;
use crate::progress::Progress;
use crate::store::Suites;
use crate::terminal;

const JOURNAL: &str = ".semipure.journal";

/// Functions that are the same in all that they reach and in the tests that they have.
struct Copies<'a> {
    key: String,
    functions: Vec<FunctionId>,
    existing: &'a [Case],
    /// What the callers of the first pass to it.
    seeds: Vec<Scenario>,
}

/// One line of the journal.
#[derive(Serialize, Deserialize)]
struct Entry {
    key: String,
    /// The file of the copy that was explored.
    path: String,
    explored: Explored,
}

/// Explores the selected functions that changed, and stores their new tests.
pub fn extend_suites(
    workspace: &Workspace,
    analysis: &Analysis,
    suites: &mut Suites,
    memos: &mut Memos,
    output: &mut Output,
) -> Result<()> {
    let (project, fingerprints) = (workspace.project(), workspace.fingerprints());
    let key = |function: FunctionId, suites: &Suites| {
        let inputs: Vec<_> = tests_of(project, suites, function).iter().map(|case| &case.given).collect();
        digest(fingerprints.deep(function).to_owned() + &serde_json::to_string(&inputs).unwrap_or_default())
    };

    let (mut old_memos, others): (Memos, Memos) =
        std::mem::take(memos).into_iter().partition(|(path, _)| workspace.selects(path));
    *memos = others;
    let functions =
        workspace.functions().into_par_iter().filter(|function| !awaits_acceptance(project, suites, *function));
    let mut stale = Vec::new();
    for (function, key) in functions.map(|function| (function, key(function, suites))).collect::<Vec<_>>() {
        let (path, name) = place(project, function);
        match old_memos.get_mut(path).and_then(|memos| memos.remove(&name)).filter(|memo| memo.key == key) {
            Some(memo) => _ = memos.entry(path.to_owned()).or_default().insert(name, memo),
            None => stale.push((function, key)),
        }
    }
    let work = copies(workspace, suites, stale);
    let distinct = work.len();
    let mut results = explore_all(workspace, analysis, work, output)?;
    results
        .sort_by_key(|(function, _)| (function.module, workspace.translation.function(*function).line, function.index));
    let copies = Some(results.len() - distinct).filter(|copies| *copies > 0);
    let copies = copies.map(|copies| format!(", {copies} of them as copies")).unwrap_or_default();
    terminal::note(format_args!("explored {}{copies}", counted(results.len(), "function")));
    results
        .iter_mut()
        .for_each(|(function, found)| add_tests(project, suites, *function, std::mem::take(&mut found.cases)));
    results.par_iter_mut().for_each(|(function, found)| found.memo.key = key(*function, suites));
    for (function, found) in results {
        let (path, name) = place(project, function);
        memos.entry(path.to_owned()).or_default().insert(name, found.memo);
    }
    suites.write(output)?;
    MEMOS.write(output, memos)?;
    output.remove(JOURNAL)
}

fn stored<'s>(project: &Project, suites: &'s Suites, function: FunctionId) -> Option<&'s FunctionTests> {
    let (path, name) = place(project, function);
    suites.current.get(path)?.function(&name)
}

fn tests_of<'s>(project: &Project, suites: &'s Suites, function: FunctionId) -> &'s [Case] {
    stored(project, suites, function).map_or(&[], |stored| &stored.tests)
}

/// Whether its tests were written for another signature, and wait for the user's word.
fn awaits_acceptance(project: &Project, suites: &Suites, function: FunctionId) -> bool {
    let old = stored(project, suites, function).and_then(|stored| stored.signature.as_ref());
    old.is_some_and(|old| *old != signature(project, function))
}

/// Groups functions by their keys. Copies whose callers pass other things stay apart, or the result would depend on
/// which came first.
fn copies<'s>(workspace: &Workspace, suites: &'s Suites, functions: Vec<(FunctionId, String)>) -> Vec<Copies<'s>> {
    let project = workspace.project();
    let alone = |(function, key): (FunctionId, String)| {
        let seeds = seeds(&workspace.translation, function);
        let givens = seeds.iter().filter_map(|seed| Given::of(project, seed));
        let givens: Vec<_> = givens.map(|given| Given { names: IndexMap::new(), ..given }).collect();
        let key = digest(key + &serde_json::to_string(&givens).unwrap_or_default());
        Copies { key, functions: vec![function], existing: tests_of(project, suites, function), seeds }
    };
    let mut groups: IndexMap<String, Copies> = IndexMap::new();
    for one in functions.into_par_iter().with_max_len(4).map(alone).collect::<Vec<_>>() {
        match groups.get_mut(&one.key) {
            Some(group) => group.functions.extend(one.functions),
            None => _ = groups.insert(one.key.clone(), one),
        }
    }
    groups.into_values().collect()
}

pub fn add_tests(project: &Project, suites: &mut Suites, function: FunctionId, cases: Vec<Case>) {
    let path = place(project, function).0;
    let suite = suites.current.entry(path.to_owned()).or_insert_with(|| Suite::new(Vec::new()));
    if !cases.is_empty() {
        let stored = entry(project, suite, function);
        stored.signature = Some(signature(project, function));
        stored.tests.extend(cases);
    }
}

/// A new function goes where it is in the source, and the others stay where they are.
fn entry<'s>(project: &Project, suite: &'s mut Suite, function: FunctionId) -> &'s mut FunctionTests {
    let (path, name) = place(project, function);
    let position = suite.functions.iter().position(|stored| stored.name == name).unwrap_or_else(|| {
        let order = |id: FunctionId| (id.module, project.module(id.module).function_line(id.index));
        let is_before = |stored: &FunctionTests| {
            project
                .function_named(Origin::Repository, path, &stored.name)
                .is_some_and(|other| order(other) <= order(function))
        };
        let position = suite.functions.iter().rposition(is_before).map_or(0, |last| last + 1);
        suite.functions.insert(position, FunctionTests { name, signature: None, tests: Vec::new() });
        position
    });
    &mut suite.functions[position]
}

fn explore_all(
    workspace: &Workspace,
    analysis: &Analysis,
    mut work: Vec<Copies>,
    output: &Output,
) -> Result<Vec<(FunctionId, Explored)>> {
    let translation = &workspace.translation;
    let journal = Journal::open(output)?;
    if work.is_empty() {
        return Ok(Vec::new());
    }
    let explorer = Explorer { translation, analysis, settings: &workspace.informed_settings() };
    let resumed = work.iter().filter(|copies| journal.earlier.contains_key(&copies.key)).count();
    if resumed > 0 {
        terminal::note(format_args!("resuming after {}", counted(resumed, "function")));
    }
    // The longest jobs come first, so that no core is left alone with one at the end.
    let weight = |copies: &Copies| translation.function(copies.functions[0]).branches.len().min(200) as u64 + 2;
    work.sort_by_key(|copies| Reverse(weight(copies)));
    let progress = Progress::new("exploring", work.len(), work.iter().map(weight).sum());

    let explore = |copies: &Copies| {
        let first = copies.functions[0];
        let fresh;
        let found = match journal.earlier.get(&copies.key) {
            Some(entry) => entry,
            None => {
                let path = place(workspace.project(), first).0.to_owned();
                fresh = Entry {
                    key: copies.key.clone(),
                    path,
                    explored: explorer.explore(first, copies.existing, copies.seeds.clone()),
                };
                journal.append(&fresh)?;
                &fresh
            }
        };
        let result = |function: &FunctionId| {
            (
                *function,
                transferred(workspace, found, *function)
                    .unwrap_or_else(|| explorer.explore(*function, copies.existing, seeds(translation, *function))),
            )
        };
        let results: Vec<_> = copies.functions.iter().map(result).collect();
        progress.advance(weight(copies));
        Ok(results)
    };
    Ok(work.iter().par_bridge().map(explore).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// What was found for one copy, as that of another. `None` if it does not hold there.
fn transferred(workspace: &Workspace, found: &Entry, function: FunctionId) -> Option<Explored> {
    let project = workspace.project();
    let (from, to) = (found.path.as_str(), place(project, function).0);
    let shared =
        from.rsplit('/').zip(to.rsplit('/')).take_while(|(a, b)| a == b).map(|(part, _)| part.len() + 1).sum::<usize>();
    let [old_root, new_root] = [from, to].map(|path| &path[..(path.len() + 1).saturating_sub(shared).min(path.len())]);
    let relocate = |path: &mut String| {
        let moved = path.strip_prefix(old_root).map(|rest| format!("{new_root}{rest}"));
        if let Some(moved) = moved.filter(|moved| !project.modules_of(Origin::Repository, moved).is_empty()) {
            *path = moved;
        }
    };
    let relocate_names =
        |given: &mut Given| given.names.values_mut().filter_map(|name| name.file.as_mut()).for_each(relocate);

    let mut explored = found.explored.clone();
    for case in &mut explored.cases {
        relocate_names(&mut case.given);
        *case = std::mem::take(case).sealed();
        (from == to || replay(&workspace.translation, function, case).holds()).then_some(())?;
    }
    for finding in &mut explored.memo.findings {
        finding.given.iter_mut().for_each(relocate_names);
        finding.callee.iter_mut().for_each(|(path, _)| relocate(path));
        (from == to || finding.function(project, function).is_some()).then_some(())?;
    }
    Some(explored)
}

struct Journal {
    /// What a run that did not finish had found, by key.
    earlier: IndexMap<String, Entry>,
    file: Mutex<File>,
}

impl Journal {
    fn open(output: &Output) -> Result<Journal> {
        let path = output.root().join(JOURNAL);
        let bytes = fs::read(&path).unwrap_or_default();
        let entries = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
        let file = OpenOptions::new()
            .append(true)
            .create(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Journal { earlier: entries.map(|entry| (entry.key.clone(), entry)).collect(), file: Mutex::new(file) })
    }

    /// The line break comes first, as a kill may have cut the line before short.
    fn append(&self, entry: &Entry) -> Result<()> {
        let line = format!("\n{}", serde_json::to_string(entry)?);
        self.file
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .write_all(line.as_bytes())
            .context("cannot write to the output folder")
    }
}
