//! Taking the stored tests to where their functions are now.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_purify::Origin;
use semipure_runtime::FunctionId;

use super::described::Described;
use super::matching::{Matching, match_functions};
use super::outline::Outline;
use super::parameters::kept_parameters;
use super::renames::Renames;
use super::rewrite::{Changes, Rewriter};
use super::{Step, StepKind, trials};
use crate::store::Suites;
use crate::text::respelled;
use crate::workspace::{Workspace, place, signature};

/// What became of the functions that a suite names.
#[derive(Default)]
pub struct Followed {
    pub steps: Vec<Step>,
    /// By the file and name that are gone, the functions that each may have become.
    pub unsure: BTreeMap<(String, String), Vec<FunctionId>>,
    /// The file and name that each function had, if they were others.
    pub origins: FxHashMap<FunctionId, (String, String)>,
    /// The functions whose own tokens differ from those that the suite last saw, with the outlines of those.
    pub edited: FxHashMap<FunctionId, Outline>,
    /// So many of the suite's functions are, or may be, in the source.
    pub found: usize,
    renames: Renames,
}

impl Followed {
    /// Gives a name in this text that was given up elsewhere, with its successor.
    pub fn forgotten_name<'t>(&self, text: &'t str) -> Option<(&'t str, &str)> {
        let names = super::words(text).into_iter().map(|word| word.trim_matches('"'));
        names.filter_map(|name| Some((name, self.renames.find(name, |_| true)?))).next()
    }

    /// Whether two outlines differ only in names that were followed.
    pub fn explains(&self, old: &Outline, new: &Outline) -> bool {
        self.renames.explain(old, new)
    }
}

/// A stored function whose tests are to be followed.
pub(super) struct Entry<'s> {
    pub path: &'s str,
    pub stored: &'s FunctionTests,
}

/// Moves and rewrites the tests in memory. Those of all files follow, selected or not, as the evidence of a renaming is
/// gone once a suite has seen the new code.
pub fn follow(workspace: &Workspace, suites: &mut Suites) -> Result<Followed> {
    let project = workspace.project();
    let (mut entries, mut old) = (Vec::new(), Vec::new());
    for (path, suite) in &suites.current {
        for stored in &suite.functions {
            let outline = suite.code(&stored.name).and_then(|code| code.parse().ok());
            old.push(Described {
                path: path.clone(),
                name: stored.name.clone(),
                signature: stored.signature.clone(),
                outline,
            });
            entries.push(Entry { path, stored });
        }
    }
    let candidates = workspace.testable_functions();
    let mut named = workspace.repository.options.renamed.clone();
    let mut matching = match_functions(&old, workspace, &candidates, &named)?;
    let confirmed = trials::confirm_guesses(workspace, &entries, &mut matching);
    if !confirmed.is_empty() {
        named.extend(confirmed);
        matching = match_functions(&old, workspace, &candidates, &named)?;
        trials::confirm_guesses(workspace, &entries, &mut matching);
    }

    let mut followed = Followed::default();
    let (signatures, parameters) = signatures(workspace, &entries, &matching, &mut followed.steps);
    let mut files: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (entry, function) in entries.iter().zip(&matching.functions) {
        if let Some(module) = function.map(|function| project.module(function.module))
            && module.path != entry.path
        {
            files.entry(entry.path.to_owned()).or_default().insert(module.path.clone());
        }
    }
    let rewrite_all = |renames: &Renames| -> Vec<_> {
        let changes = Changes { project, renames, files: &files, parameters: &parameters };
        let rewrite = |(entry, function): (&Entry, &Option<FunctionId>)| {
            function.map(|function| entry.rewritten(changes, function))
        };
        entries.par_iter().zip(&matching.functions).map(rewrite).collect()
    };
    let mut rewritten = rewrite_all(&matching.renames);
    let changes = Changes { project, renames: &matching.renames, files: &files, parameters: &parameters };
    if let Some(renames) = trials::find_renames(workspace, changes, &old, &entries, &rewritten) {
        rewritten = rewrite_all(&renames);
    }

    let mut names = BTreeSet::new();
    for ((old, rewritten), signature) in old.iter().zip(rewritten).zip(signatures) {
        let Some(Rewritten { function, tests, used, .. }) = rewritten else { continue };
        let Some(stored) = suites.function_mut(&old.path, &old.name) else { continue };
        stored.signature = signature;
        for (position, case) in tests {
            stored.tests[position] = case;
        }
        names.extend(used);
        let (path, name) = place(project, function);
        if (path, &name) != (&old.path, &old.name) {
            followed.steps.push(Step::new(StepKind::Function, (&old.path, &old.name), (path, &name)));
            followed.origins.insert(function, (old.path.clone(), old.name.clone()));
            suites.move_function((&old.path, &old.name), project, function);
        }
    }
    followed.steps.sort();
    let own_names = followed
        .steps
        .iter()
        .filter(|step| step.kind == StepKind::Function)
        .flat_map(|step| step.old.split("::").zip(step.new.split("::")));
    let own_names: BTreeSet<_> =
        own_names.filter(|(old, new)| old != new).map(|(old, new)| (old.to_owned(), new.to_owned())).collect();
    followed.steps.extend(names.difference(&own_names).map(|(old, new)| Step::of_name(old, new)));
    suites.renamed = &names | &own_names;

    for (position, guesses) in matching.guesses.iter().filter(|(_, guesses)| !guesses.is_empty()) {
        let Described { path, name, .. } = &old[*position];
        followed.unsure.insert((path.clone(), name.clone()), guesses.iter().map(|guess| guess.function).collect());
    }
    followed.found = matching.functions.iter().flatten().count()
        + followed.unsure.len()
        + old
            .iter()
            .zip(&matching.functions)
            .filter(|(old, function)| function.is_none() && workspace.is_damaged(&old.path))
            .count();
    followed.edited = matching.edited;
    followed.renames = matching.renames;
    Ok(followed)
}

/// What differs in the tests of one function.
pub(super) struct Rewritten {
    pub function: FunctionId,
    /// The tests that changed, with their positions.
    pub tests: Vec<(usize, Case)>,
    used: BTreeSet<(String, String)>,
    pub missing: indexmap::IndexMap<String, Vec<String>>,
}

impl Entry<'_> {
    pub(super) fn rewritten(&self, changes: Changes, function: FunctionId) -> Rewritten {
        let mut rewriter = Rewriter::new(changes, function, self.path);
        let tests = self
            .stored
            .tests
            .iter()
            .enumerate()
            .filter_map(|(position, case)| Some((position, rewriter.rewritten(case)?)))
            .collect();
        Rewritten { function, tests, used: rewriter.used, missing: rewriter.missing }
    }
}

/// Gives the signature that each entry is to have, and what each function that lost a parameter kept. Where the old call
/// has no meaning now, the entry keeps its old types.
fn signatures(
    workspace: &Workspace,
    entries: &[Entry],
    matching: &Matching,
    steps: &mut Vec<Step>,
) -> (Vec<Option<String>>, FxHashMap<FunctionId, Vec<usize>>) {
    let project = workspace.project();
    let (mut signatures, mut parameters) = (Vec::new(), FxHashMap::default());
    for (Entry { path, stored }, function) in entries.iter().zip(&matching.functions) {
        let Some((old, function)) = stored.signature.as_ref().zip(*function) else {
            signatures.push(stored.signature.clone());
            continue;
        };
        let new = signature(project, function);
        if *old == new {
            signatures.push(Some(new));
            continue;
        }
        let old = with_new_names(old, workspace, function, &matching.renames);
        let longest = stored.tests.iter().map(|case| &case.given.arguments).max_by_key(|arguments| arguments.len());
        let old_names: Vec<_> = longest.iter().flat_map(|arguments| arguments.keys()).map(String::as_str).collect();
        match kept_parameters(&old, &old_names, project, function) {
            Some(kept) if old != new => {
                steps.push(Step::new(StepKind::Parameters, (path, &old), (place(project, function).0, &new)));
                parameters.insert(function, kept);
                signatures.push(Some(new));
            }
            _ => signatures.push(Some(old)),
        }
    }
    (signatures, parameters)
}

/// Gives an old signature with the names that its types and its function have now.
pub(super) fn with_new_names(old: &str, workspace: &Workspace, function: FunctionId, renames: &Renames) -> String {
    let project = workspace.project();
    let is_type = |name: &str| project.find_type(function.module, name).is_some();
    let gone = super::words(old).into_iter().filter(|word| !is_type(word));
    let types = gone.filter_map(|word| Some((word.to_owned(), renames.find(word, is_type)?.to_owned()))).collect();
    let old = respelled(old, &types);
    let syntax = project.module(function.module).syntax(function.index);
    match old.split_once('(').and_then(|(head, list)| Some((head.rsplit_once(' ')?.0, list, syntax?))) {
        Some((returns, list, syntax)) => format!("{returns} {}({list}", syntax.name.text),
        None => old,
    }
}

/// Stores the outline of each selected function that has generated tests, but for those that are `waiting`.
pub fn record_code(workspace: &Workspace, suites: &mut Suites, waiting: &BTreeSet<FunctionId>) {
    let project = workspace.project();
    suites.current.par_iter_mut().filter(|(path, _)| workspace.selects(path)).for_each(|(path, suite)| {
        let outline = |stored: &FunctionTests| {
            let function = project.function_named(Origin::Repository, path, &stored.name)?;
            let is_current = workspace.selects_function(function)
                && !waiting.contains(&function)
                && stored.signature == Some(signature(project, function));
            if is_current && !workspace.is_damaged(path) {
                Some((stored.name.clone(), Outline::of(project, function)?))
            } else {
                None
            }
        };
        for (name, outline) in suite.functions.iter().filter_map(outline).collect::<Vec<_>>() {
            suite.set_code(&name, Some(outline.to_string()));
        }
    });
}
