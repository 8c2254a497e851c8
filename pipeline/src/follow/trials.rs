//! Letting the old tests decide where the text does not.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_oracle::replay;
use semipure_runtime::FunctionId;

use super::described::Described;
use super::matching::Matching;
use super::renames::{OldNames, Renames};
use super::rewrite::Changes;
use super::suites::{Entry, Rewritten};
use crate::config::Renaming;
use crate::host::Activity;
use crate::workspace::{Workspace, place};

/// More ways of giving new names to the missing ones are not tried.
const MAX_ASSIGNMENTS: usize = 24;

/// Gives the guesses on which alone all the tests hold, and drops those that nothing speaks for.
pub fn confirm_guesses(workspace: &Workspace, entries: &[Entry], matching: &mut Matching) -> Vec<Renaming> {
    let project = workspace.project();
    let changes =
        Changes { project, renames: &matching.renames, files: &BTreeMap::new(), parameters: &FxHashMap::default() };
    let confirm = |(position, guesses): (&usize, &mut Vec<super::matching::Guess>)| {
        let entry = &entries[*position];
        let tests = entry.stored.tests.len();
        let mut perfect = Vec::new();
        guesses.retain(|guess| {
            let holding = holding(workspace, changes, entry, guess.function);
            if holding == tests {
                perfect.push(*guess);
            }
            guess.is_likely || holding * 2 > tests
        });
        match perfect[..] {
            // One test, such as that it returns 0, holds on many functions.
            [only] if tests > 1 || (only.is_likely && tests == 1) => Some((entry, only.function)),
            _ => None,
        }
    };
    let confirmed: Vec<_> = matching.guesses.par_iter_mut().filter_map(confirm).collect();
    let is_undisputed = |function: FunctionId| confirmed.iter().filter(|(_, other)| *other == function).count() == 1;
    let undisputed = confirmed.iter().filter(|(_, function)| is_undisputed(*function));
    undisputed
        .map(|(entry, function)| Renaming::of_function((entry.path, &entry.stored.name), place(project, *function)))
        .collect()
}

/// Looks for the new names of globals and fields that tests name and that no function's text tells of. It gives all the
/// renamings if it found any.
pub fn find_renames(
    workspace: &Workspace,
    changes: Changes,
    old: &[Described],
    entries: &[Entry],
    rewritten: &[Option<Rewritten>],
) -> Option<Renames> {
    let old_names = OldNames::of(old);
    let all_missing: BTreeSet<_> = rewritten.iter().flatten().flat_map(|it| it.missing.keys()).collect();
    // What the source still names is a variable that no script declares.
    let gone: BTreeSet<_> = all_missing.into_par_iter().filter(|name| !is_named_in_source(workspace, name)).collect();
    let search = |(entry, rewritten): (&Entry, &Option<Rewritten>)| {
        let Rewritten { function, missing, .. } = rewritten.as_ref()?;
        let mut assignments = vec![Vec::<(&str, &str)>::new()];
        for (name, options) in missing.iter().filter(|(name, _)| gone.contains(name)) {
            let options: Vec<_> = options.iter().filter(|new| !old_names.has(entry.path, new, false)).collect();
            let longer = assignments.iter().flat_map(|earlier| {
                let free = options.iter().filter(|new| earlier.iter().all(|(_, taken)| taken != *new));
                free.map(|new| [&earlier[..], &[(name.as_str(), new.as_str())]].concat())
            });
            assignments = longer.collect();
            if assignments.len() > MAX_ASSIGNMENTS {
                return None;
            }
        }
        let all_hold = |changes: Changes| holding(workspace, changes, entry, *function) == entry.stored.tests.len();
        if assignments.first()?.is_empty() || all_hold(changes) {
            return None;
        }
        assignments.retain(|assignment| {
            let mut renames = changes.renames.clone();
            assignment.iter().for_each(|(old, new)| renames.add(old, new));
            all_hold(Changes { renames: &renames, ..changes })
        });
        match &assignments[..] {
            [only] => Some(only.iter().map(|(old, new)| (old.to_string(), new.to_string())).collect::<Vec<_>>()),
            _ => None,
        }
    };
    let found: Vec<_> = entries.par_iter().zip(rewritten).filter_map(search).flatten().collect();
    if found.is_empty() {
        return None;
    }
    let mut renames = changes.renames.clone();
    found.iter().for_each(|(old, new)| renames.add(old, new));
    Some(renames)
}

fn is_named_in_source(workspace: &Workspace, name: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut texts = workspace
        .project()
        .modules()
        .filter(|module| module.origin != semipure_purify::Origin::Model)
        .map(|module| &module.script.text);
    texts.any(|text| {
        let is_whole = |(at, _): (usize, &str)| {
            !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter)
        };
        text.match_indices(name).any(is_whole) && super::words(text).contains(&name)
    })
}

/// Counts the tests of an entry that hold on a function.
fn holding(workspace: &Workspace, changes: Changes, entry: &Entry, function: FunctionId) -> usize {
    let mut tests = entry.stored.tests.clone();
    for (position, case) in entry.rewritten(changes, function).tests {
        tests[position] = case;
    }
    let count = || tests.iter().filter(|case| replay(&workspace.translation, function, case).holds()).count();
    workspace.host().guard(Activity::Replaying.of(workspace.project(), function), count).unwrap_or_default()
}
