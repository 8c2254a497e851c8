//! Identical copies of a function are explored once.

use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_oracle::suite::{Case, Given};
use semipure_oracle::{digest, own_hash, replay};
use semipure_purify::{Analysis, Origin, UNDECLARED};
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, ModuleId};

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
    pub branches: usize,
}

/// Groups functions by their keys, each of which comes with the stored tests.
/// Copies whose callers pass other things stay apart, or the result would depend on which came first.
pub fn grouped<'s>(
    workspace: &Workspace,
    analysis: &Analysis,
    functions: Vec<(FunctionId, String, &'s [Case])>,
) -> Vec<Copies<'s>> {
    let project = workspace.project();
    let alone = |workspace: &Workspace, (function, key, existing): (FunctionId, String, &'s [Case])| {
        let seeds = seeds(workspace, function);
        let givens = seeds.iter().filter_map(|seed| Given::of(project, seed));
        let givens: Vec<_> = givens.map(|given| Given { names: IndexMap::new(), ..given }).collect();
        let key = digest(
            key + &surroundings(workspace, analysis, function) + &serde_json::to_string(&givens).unwrap_or_default(),
        );
        let branches = workspace.translation.function(function).branches.len();
        Copies { key, functions: vec![function], existing, seeds, branches }
    };
    let mut groups: IndexMap<String, Copies> = IndexMap::new();
    let each_alone = |part: &Workspace, functions: Vec<_>| {
        functions.into_par_iter().with_max_len(4).map(|function| alone(part, function)).collect::<Vec<_>>()
    };
    for one in workspace.map_parts(functions, |_| 1, each_alone).flatten() {
        match groups.get_mut(&one.key) {
            Some(group) => group.functions.extend(one.functions),
            None => _ = groups.insert(one.key.clone(), one),
        }
    }
    groups.into_values().collect()
}

/// Describes what a test of the function may name, as seen from its file. A fingerprint leaves this out, but a test that is
/// handed to a copy which sees other things under those names would set the wrong ones.
fn surroundings(workspace: &Workspace, analysis: &Analysis, function: FunctionId) -> String {
    let project = workspace.project();
    let home: Vec<_> = project.module(function.module).path.split('/').collect();
    let seen_from_home = |module: ModuleId| {
        if module == function.module || module == UNDECLARED {
            return String::new();
        }
        let path: Vec<_> = project.module(module).path.split('/').collect();
        let shared = home.iter().zip(&path).take_while(|(own, other)| own == other).count();
        format!("{} {}", home.len() - shared, path[shared..].join("/"))
    };
    let mut lines = Vec::new();
    for global in analysis.dependencies(function).iter().flat_map(|needs| needs.globals.keys()) {
        let writers = project.writers_of(*global).iter().map(|writer| own_hash(&workspace.translation, *writer));
        lines.push(format!(
            "{} {} {}",
            project.global_name(*global),
            seen_from_home(global.module),
            writers.collect::<String>()
        ));
    }
    let signature = project.signature(function);
    let classes = signature.parameters.iter().filter_map(|parameter| Some(parameter.ty.object_class()?.id));
    for heir in classes.chain(signature.receiver).flat_map(|class| project.derived_classes(class)) {
        lines.push(format!("{} {}", project.class(heir).layout.class.name, seen_from_home(heir.module)));
    }
    lines.sort();
    lines.join("\n")
}

/// What was found for the `first` copy, as that of another. `None` if it does not hold there.
pub fn transferred(workspace: &Workspace, found: &Entry, first: FunctionId, function: FunctionId) -> Option<Explored> {
    let project = workspace.project();
    let (from, to) = (found.path.as_str(), place(project, function).0);
    let is_original = from == to && function == first;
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
        if !is_original && !replay(&workspace.translation, function, case).holds() {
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
