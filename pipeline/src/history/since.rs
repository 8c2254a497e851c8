//! `--since`: what a branch changed, and all that calls it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use semipure_oracle::Fingerprints;
use semipure_oracle::suite::{FunctionTests, Suite};
use semipure_purify::Origin;
use semipure_runtime::FunctionId;

use super::{paired, revision};
use crate::follow::{Followed, words};
use crate::git::Git;
use crate::store::{SUITE_FOLDER, Suites};
use crate::text::{counted, relative};
use crate::workspace::{Narrowing, Workspace, place};

/// Gives the selected functions whose tests may fare otherwise than at the revision, or `None` if any may.
pub fn narrow(workspace: &Workspace, suites: &Suites, followed: &Followed, since: &str) -> Result<Option<Narrowing>> {
    let (project, git) = (workspace.project(), Git(&workspace.repository.root));
    let commit = git
        .branch_point(since)
        .with_context(|| format!("--since {since} names no commit; a shallow clone must fetch it first"))?;
    if let Some(cause) = change_of_everything(workspace, &git.changed_files(&commit)?) {
        workspace.host().note(format_args!("{cause} changed since {since}, so everything is selected"));
        return Ok(None);
    }
    let old_files = revision::old_files(&workspace.repository, &commit)?;
    let mut files: BTreeSet<_> = old_files
        .iter()
        .filter(|(origin, ..)| *origin == Origin::Repository)
        .map(|(_, path, _)| path.clone())
        .collect();
    let mut functions = FxHashSet::default();
    if let Some(pairing) = paired(workspace, old_files) {
        let pairs: Vec<_> =
            workspace.testable_functions().into_iter().map(|new| (pairing.old_function(new), new)).collect();
        let before = Fingerprints::new(&pairing.old.translation, pairs.iter().filter_map(|pair| pair.0), "");
        let after = Fingerprints::new(&workspace.translation, pairs.iter().map(|pair| pair.1), "");
        let is_same = |old: FunctionId, new: FunctionId| {
            before.deep(old) == after.deep(new)
                && place(pairing.old.project(), old) == place(project, new)
                && pairing.has_same_code(old, new)
        };
        functions
            .extend(pairs.iter().filter(|(old, new)| !old.is_some_and(|old| is_same(old, *new))).map(|pair| pair.1));
    }

    // A test also runs the functions and the classes that its arrangement names.
    let changed_names = functions.iter().flat_map(|function| {
        project.module(function.module).function_name(function.index).split("::").map(str::to_owned).collect::<Vec<_>>()
    });
    let changed_names: FxHashSet<_> = changed_names.chain(followed.steps.iter().map(|step| step.new.clone())).collect();
    let edited = edited_suites(workspace, &commit);
    for (path, stored) in suites.functions() {
        let old = edited.iter().find(|(source, _)| source == path);
        let has_other_tests =
            old.is_some_and(|(_, old)| old.as_ref().and_then(|old| old.function(&stored.name)) != Some(stored));
        if has_other_tests || arranges_any(stored, &changed_names) {
            functions.extend(project.function_named(Origin::Repository, path, &stored.name));
            files.insert(path.to_owned());
        }
    }
    functions.retain(|function| workspace.selects_function(*function));
    files.extend(functions.iter().map(|function| project.module(function.module).path.clone()));
    workspace
        .host()
        .note(format_args!("{} changed since {since}, or call what did", counted(functions.len(), "function")));
    Ok(Some(Narrowing { files, functions }))
}

/// Names a changed file that may bear on any test: the configuration, guidance, or a submodule.
fn change_of_everything(workspace: &Workspace, changed: &BTreeSet<String>) -> Option<String> {
    let repository = &workspace.repository;
    let config = repository.options.config.clone().unwrap_or_else(|| repository.root.join(crate::config::FILE_NAME));
    let config = config.canonicalize().ok().and_then(|file| relative(&repository.root, &file));
    let guidance = workspace.sources.files.iter().filter(|file| file.is_guidance).map(|file| file.path.clone());
    let submodules = changed.iter().filter(|path| repository.root.join(path).is_dir()).cloned();
    config.into_iter().chain(guidance).chain(submodules).find(|path| changed.contains(path))
}

/// Gives the source files whose suites have changed, each with its suite at the commit.
fn edited_suites(workspace: &Workspace, commit: &str) -> Vec<(String, Option<Suite>)> {
    let folder = workspace.out().join(SUITE_FOLDER);
    let git = Git(&folder);
    let old = |path: &str| Suite::parse(&semipure_grammar::decode(&git.file(commit, path)?).ok()?).ok();
    let changed = git.changed_files(commit).unwrap_or_default();
    changed.iter().filter_map(|path| Some((path.strip_suffix(".yaml")?.to_owned(), old(path)))).collect()
}

fn arranges_any(stored: &FunctionTests, names: &FxHashSet<String>) -> bool {
    let has_name = |text: &String| words(text).iter().any(|word| names.contains(*word));
    !names.is_empty() && stored.tests.iter().any(|case| case.given.summary().values().any(has_name))
}
