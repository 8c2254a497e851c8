//! Identical copies of a function are explored once.

use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_oracle::suite::{Case, Given};
use semipure_oracle::{digest, replay};
use semipure_purify::Origin;
use semipure_runtime::FunctionId;
use semipure_runtime::scenario::Scenario;

use super::journal::Entry;
use super::{Explored, seeds};
use crate::workspace::{Workspace, place};

/// Functions that are the same in all that they reach and in the tests that they have.
pub struct Copies<'a> {
    pub key: String,
    pub functions: Vec<FunctionId>,
    pub existing: &'a [Case],
    /// What the callers of the first pass to it.
    pub seeds: Vec<Scenario>,
}

/// Groups functions by their keys, each of which comes with the stored tests.
/// Copies whose callers pass other things stay apart, or the result would depend on which came first.
pub fn grouped<'s>(workspace: &Workspace, functions: Vec<(FunctionId, String, &'s [Case])>) -> Vec<Copies<'s>> {
    let project = workspace.project();
    let alone = |(function, key, existing): (FunctionId, String, &'s [Case])| {
        let seeds = seeds(workspace, function);
        let givens = seeds.iter().filter_map(|seed| Given::of(project, seed));
        let givens: Vec<_> = givens.map(|given| Given { names: IndexMap::new(), ..given }).collect();
        let key = digest(key + &serde_json::to_string(&givens).unwrap_or_default());
        Copies { key, functions: vec![function], existing, seeds }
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

/// What was found for one copy, as that of another. `None` if it does not hold there.
pub fn transferred(workspace: &Workspace, found: &Entry, function: FunctionId) -> Option<Explored> {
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
        if from != to && !replay(&workspace.translation, function, case).holds() {
            return None;
        }
    }
    for finding in &mut explored.memo.findings {
        finding.given.iter_mut().for_each(relocate_names);
        finding.callee.iter_mut().for_each(|(path, _)| relocate(path));
        if from != to && finding.function(project, function).is_none() {
            return None;
        }
    }
    Some(explored)
}
