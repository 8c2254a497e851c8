//! Which functions to explore, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use semipure_oracle::digest;
use semipure_oracle::suite::Case;
use semipure_purify::{Analysis, Origin, Project};
use semipure_runtime::FunctionId;

use super::concerns::{Concerns, request};
use super::copies::{self, Copies, transferred};
use super::journal::{Entry, JOURNAL, Journal};
use super::upgrade::upgrade_suites;
use super::{Explored, Explorer, seeds};
use crate::follow::record_code;
use crate::store::{MEMOS, Memos, Output, Suites};
use crate::text::counted;
use crate::workspace::{Workspace, place, signature};

/// With `--since`, an unchanged caller is searched with this share of the effort, as it had its whole search before.
const SHARE_OF_CALLERS: f64 = 0.1;

/// Explores the selected functions that changed, and stores their new tests.
pub fn extend_suites(
    workspace: &Workspace,
    analysis: &Analysis,
    suites: &mut Suites,
    memos: &mut Memos,
    concerns: &Concerns,
    output: &mut Output,
) -> Result<()> {
    let waiting = &concerns.waiting;
    upgrade_suites(workspace, analysis, suites);
    let project = workspace.project();
    // They are made in parallel, which cannot start inside the loops below.
    workspace.fingerprints();
    let key = |function: FunctionId, suites: &Suites| memo_key(workspace, suites, function);

    let (mut old_memos, others): (Memos, Memos) =
        std::mem::take(memos).into_iter().partition(|(path, _)| workspace.selects(path));
    *memos = others;
    for (path, functions) in &mut old_memos {
        let is_left_out = |name: &String| {
            project
                .function_named(Origin::Repository, path, name)
                .is_some_and(|function| !workspace.selects_function(function))
        };
        for (name, memo) in functions.extract_if(.., |name, _| is_left_out(name)) {
            memos.entry(path.clone()).or_default().insert(name, memo);
        }
    }
    let functions = workspace
        .functions()
        .into_par_iter()
        .filter(|function| !waiting.contains(function) && !awaits_acceptance(project, suites, *function));
    let (mut stale, mut settled) = (Vec::new(), BTreeSet::new());
    for (function, key) in functions.map(|function| (function, key(function, suites))).collect::<Vec<_>>() {
        let (path, name) = place(project, function);
        match old_memos.get_mut(path).and_then(|memos| memos.remove(&name)) {
            Some(memo) if memo.key == key && (memo.withheld == 0 || !workspace.repository.options.extend) => {
                memos.entry(path.to_owned()).or_default().insert(name, memo);
            }
            memo => {
                if concerns.is_settled(suites, function, memo.as_ref()) {
                    settled.insert(function);
                }
                stale.push((function, key, tests_of(project, suites, function)));
            }
        }
    }
    let brief = if workspace.narrowing.is_some() { settled.clone() } else { BTreeSet::new() };
    stale.iter_mut().filter(|(function, ..)| brief.contains(function)).for_each(|(_, key, _)| *key += " brief");
    let work = copies::grouped(workspace, analysis, stale);
    let distinct = work.len();
    let mut results = explore_all(workspace, analysis, work, &brief, output)?;
    results.sort_by_key(|(function, _)| {
        (function.module, project.module(function.module).function_line(function.index), function.index)
    });
    let copies = match results.len() - distinct {
        0 => String::new(),
        copies => format!(", {copies} of them as copies"),
    };
    workspace.host().note(format_args!("explored {}{copies}", counted(results.len(), "function")));
    for (function, found) in &mut results {
        let mut cases = std::mem::take(&mut found.cases);
        if settled.contains(function) {
            let all = cases.len();
            concerns.keep_news(*function, &mut cases);
            found.memo.withheld = all - cases.len();
        }
        add_tests(project, suites, *function, cases);
    }
    let withheld: usize = results.iter().map(|(_, found)| found.memo.withheld).sum();
    if withheld > 0 {
        workspace.host().note(format_args!(
            "found {} of unchanged functions; --extend stores such tests",
            counted(withheld, "more test")
        ));
    }
    let settle = |part: &Workspace, results: Vec<&mut (FunctionId, Explored)>| {
        results.into_par_iter().for_each(|(function, found)| {
            // A brief search does not stand for a whole one.
            found.memo.key = if brief.contains(function) { String::new() } else { key(*function, suites) };
            found.memo.request = request(part, suites, *function);
        });
    };
    workspace.map_parts(&mut results, |_| 1, settle).for_each(drop);
    for (function, found) in results {
        let (path, name) = place(project, function);
        memos.entry(path.to_owned()).or_default().insert(name, found.memo);
    }
    record_code(workspace, suites, waiting);
    suites.write(output)?;
    MEMOS.write(output, memos)?;
    output.remove(JOURNAL)
}

/// A memo holds for as long as this stays the same.
pub(super) fn memo_key(workspace: &Workspace, suites: &Suites, function: FunctionId) -> String {
    let inputs: Vec<_> = tests_of(workspace.project(), suites, function).iter().map(|case| &case.given).collect();
    let inputs = serde_json::to_string(&inputs).unwrap_or_default();
    digest(workspace.fingerprints().deep(function).to_owned() + &inputs + &workspace.key_of_calls_by_hand(function))
}

pub(super) fn tests_of<'s>(project: &Project, suites: &'s Suites, function: FunctionId) -> &'s [Case] {
    suites.of(project, function).map_or(&[], |stored| &stored.tests)
}

/// Whether its tests were written for another signature, and wait for the user's word.
fn awaits_acceptance(project: &Project, suites: &Suites, function: FunctionId) -> bool {
    let old = suites
        .of(project, function)
        .filter(|stored| !stored.tests.is_empty())
        .and_then(|stored| stored.signature.as_ref());
    old.is_some_and(|old| *old != signature(project, function))
}

pub fn add_tests(project: &Project, suites: &mut Suites, function: FunctionId, cases: Vec<Case>) {
    if !cases.is_empty() {
        let stored = suites.entry(project, function);
        stored.signature = Some(signature(project, function));
        stored.tests.extend(cases);
    }
}

fn explore_all(
    workspace: &Workspace,
    analysis: &Analysis,
    work: Vec<Copies>,
    brief: &BTreeSet<FunctionId>,
    output: &Output,
) -> Result<Vec<(FunctionId, Explored)>> {
    let journal = Journal::open(output)?;
    if work.is_empty() {
        return Ok(Vec::new());
    }
    let explorer = Explorer::new(workspace, analysis);
    let resumed = work.iter().filter(|copies| journal.earlier.contains_key(&copies.key)).count();
    if resumed > 0 {
        workspace.host().note(format_args!("resuming after {}", counted(resumed, "function")));
    }
    let weight = |copies: &Copies| copies.branches.min(200) as u64 + 2;
    let progress = workspace.host().progress.begin("exploring", work.len(), work.iter().map(weight).sum());

    let explore = |workspace: &Workspace, copies: &Copies| {
        let first = copies.functions[0];
        let explorer = explorer.on(&workspace.translation, if brief.contains(&first) { SHARE_OF_CALLERS } else { 1.0 });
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
                transferred(workspace, found, first, *function)
                    .unwrap_or_else(|| explorer.explore(*function, copies.existing, seeds(workspace, *function))),
            )
        };
        let results: Vec<_> = copies.functions.iter().map(result).collect();
        progress.advance(weight(copies));
        Ok(results)
    };
    let explore_part = |part: &Workspace, mut work: Vec<Copies>| {
        // The longest jobs come first, so that no core is left alone with one at the end.
        work.sort_by_key(|copies| Reverse(weight(copies)));
        work.iter().par_bridge().map(|copies| explore(part, copies)).collect::<Result<Vec<_>>>()
    };
    let mut results = Vec::new();
    for part in workspace.map_parts(work, |copies| copies.functions.len(), explore_part) {
        results.extend(part?.into_iter().flatten());
    }
    Ok(results)
}
