//! `semipure diff`.

mod versions;

use std::collections::BTreeMap;
use std::{fmt, fs};

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_generator::Equivalence;
use semipure_oracle::suite::{Case, Given};
use semipure_oracle::{Mismatch, replay};
use semipure_purify::Analysis;
use semipure_runtime::FunctionId;
use serde::Serialize;

use self::versions::Version;
use crate::config::{Options, Renaming};
use crate::follow::{Candidate, Pairing, Step};
use crate::host::{Activity, Host};
use crate::search::{Comparer, Explorer};
use crate::workspace::{Workspace, find_function, place};

/// How each function of two versions compares.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    pub functions: Vec<Compared>,
    /// These things were paired although they moved, or have other names or parameters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub followed: Vec<Step>,
    /// These files have changed, and one of their versions cannot be read. Each comes with the cause.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub unreadable: BTreeMap<String, String>,
}

/// One function, as the new version names it if it has it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Compared {
    pub name: String,
    pub file: String,
    #[serde(rename = "verdict")]
    pub comparison: Comparison,
    /// A function that differs has a first difference, and may have more.
    #[serde(flatten)]
    pub first: Option<Difference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub more: Vec<Difference>,
    /// A function that seems to be removed may have become one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
}

/// What is known of a function's behaviour in the two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Comparison {
    /// An input tells them apart.
    Differs,
    /// It is proved that no input does.
    Same,
    /// No difference was found, and there is no proof.
    Undecided,
    /// Only the new version has the function.
    Added,
    /// Only the old version has it.
    Removed,
}

/// An input, and one thing that the two versions do differently with it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    pub inputs: IndexMap<String, String>,
    pub subject: String,
    pub old: String,
    pub new: String,
}

impl Diff {
    /// Tells whether no function differs and none was removed.
    pub fn is_success(&self) -> bool {
        !self.functions.iter().any(|function| matches!(function.comparison, Comparison::Differs | Comparison::Removed))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}

/// With `names`, only the old and the new function of those names are compared.
pub(crate) fn diff(old: &str, new: &str, names: &[String], options: &Options, host: &Host) -> Result<Diff> {
    ensure!(names.len() <= 2, "give --function once, or twice for the old name and the new one");
    let (old, new) = (Version::open(old, options, host)?, Version::open(new, options, host)?);
    let unreadable = unreadable(&old.workspace, &new.workspace);
    let (Version { workspace: old, checkout: _old_files }, Version { workspace: new, checkout: _new_files }) =
        (old, new);
    let mut pairing = Pairing::new(old, &new, &options.renamed)?;
    let (pairs, followed) = match (names.first(), names.last()) {
        (Some(first), Some(last)) => (vec![named_pair(&pairing, first, last)?], Vec::new()),
        _ => {
            let confirmed = confirm_guesses(&pairing);
            if !confirmed.is_empty() {
                pairing = Pairing::new(pairing.old, &new, &[options.renamed.clone(), confirmed].concat())?;
            }
            (pairing.functions(), pairing.steps())
        }
    };
    let in_both: Vec<_> = pairs.iter().filter_map(|(old, new)| old.zip(*new)).collect();
    let comparer = Comparer::new(&pairing, &in_both).thorough();
    let progress = host.progress.begin("comparing", pairs.len(), pairs.len() as u64);
    let compare = |pair: &_| {
        let compared = compare(&pairing, &comparer, *pair);
        progress.advance(1);
        compared
    };
    Ok(Diff { functions: pairs.par_iter().with_max_len(1).filter_map(compare).collect(), followed, unreadable })
}

/// One name stands for the function that has it in either version.
fn named_pair(pairing: &Pairing, first: &str, last: &str) -> Result<(Option<FunctionId>, Option<FunctionId>)> {
    let find = |version: &Workspace, name| find_function(version.project(), &version.functions(), name);
    let pair = match (find(&pairing.old, first), find(pairing.new, last)) {
        (Ok(old), Ok(new)) => (old, new),
        (Err(error), Ok(new)) if first == last => (pairing.old_function(new).ok_or(error)?, new),
        (Err(error), _) | (_, Err(error)) => return Err(error),
    };
    Ok((Some(pair.0), Some(pair.1)))
}

/// Where the text leaves open what a function has become, a proof that it does the same as one guess decides.
fn confirm_guesses(pairing: &Pairing) -> Vec<Renaming> {
    let guesses = pairing.guesses.iter().flat_map(|(old, guesses)| guesses.iter().map(|guess| (*old, guess.function)));
    let guesses: Vec<_> = guesses.collect();
    if guesses.is_empty() {
        return Vec::new();
    }
    let comparer = Comparer::new(pairing, &guesses);
    let proved: Vec<_> = guesses.into_par_iter().filter(|(old, new)| comparer.is_proved_same(*old, *new)).collect();
    let is_undisputed = |(old, new): &&(FunctionId, FunctionId)| {
        proved.iter().filter(|other| other.0 == *old || other.1 == *new).count() == 1
    };
    let renaming = |(old, new): &(FunctionId, FunctionId)| {
        let name = place(pairing.old.project(), *old).1;
        Renaming::of_function((pairing.path_now(old.module), &name), place(pairing.new.project(), *new))
    };
    proved.iter().filter(is_undisputed).map(renaming).collect()
}

fn compare(
    pairing: &Pairing,
    comparer: &Comparer,
    (old, new): (Option<FunctionId>, Option<FunctionId>),
) -> Option<Compared> {
    let (project, function) = new.map(|id| (pairing.new.project(), id)).or(old.map(|id| (pairing.old.project(), id)))?;
    let (path, name) = place(project, function);
    let (comparison, differences) = match (old, new) {
        (None, _) => (Comparison::Added, Vec::new()),
        // The base class's method cannot be run on the old class in its own right, so only equal code counts as kept.
        (Some(old), None) if pairing.inherited.get(&old).is_some_and(|new| pairing.has_same_code(old, *new)) => {
            (Comparison::Undecided, Vec::new())
        }
        (_, None) => (Comparison::Removed, Vec::new()),
        (Some(old), Some(new)) => match comparer.compare(old, new, Vec::new()) {
            Equivalence::Same => (Comparison::Same, Vec::new()),
            Equivalence::Differs(differences) => (Comparison::Differs, differences),
            Equivalence::Undecided => (Comparison::Undecided, Vec::new()),
        },
    };
    let differences = differences.into_iter().map(|found| Difference {
        inputs: Given::of(project, &found.scenario).map(|given| given.summary()).unwrap_or_default(),
        subject: found.contrast.subject,
        old: found.contrast.old,
        new: found.contrast.new,
    });
    let mut differences: Vec<_> = differences.collect();
    if let Some((old, new)) = old.zip(new)
        && comparison == Comparison::Undecided
        && pairing.has_lost_input(old, new)
    {
        differences.extend(difference_in_lost_input(pairing, old, new));
    }
    let comparison = if differences.is_empty() { comparison } else { Comparison::Differs };
    let mut differences = differences.into_iter();
    let guesses = old
        .and_then(|old| pairing.guesses.get(&old))
        .into_iter()
        .flatten()
        .filter(|guess| guess.is_likely && new.is_none());
    let candidate = |guess: &crate::follow::Guess| {
        Candidate::new((pairing.path_now(function.module), &name), place(pairing.new.project(), guess.function))
    };
    let candidates = guesses.map(candidate).collect();
    Some(Compared {
        name,
        file: path.to_owned(),
        comparison,
        first: differences.next(),
        more: differences.collect(),
        candidates,
    })
}

/// The search varies the new function's inputs, so a parameter that is gone is tried through tests of the old one.
fn difference_in_lost_input(pairing: &Pairing, old: FunctionId, new: FunctionId) -> Option<Difference> {
    let analysis = Analysis::new(pairing.old.project(), [old.module]);
    let cases = Explorer::new(&pairing.old, &analysis).explore(old, &[], Vec::new()).cases;
    let difference = |case: &Case| {
        let replayed = replay(&pairing.new.translation, new, &pairing.carried_over(case, old, new));
        replayed.scenario.as_ref()?;
        let Mismatch { subject, expected, actual } = replayed.mismatches.into_iter().next()?;
        Some(Difference { inputs: case.given.summary(), subject, old: expected, new: actual })
    };
    let task = Activity::Comparing.of(pairing.new.project(), new);
    pairing.new.host().guard(task, || cases.iter().find_map(difference)).ok()?
}

fn unreadable(old: &Workspace, new: &Workspace) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for version in [old, new] {
        let unparsed =
            version.files().filter_map(|(file, _)| Some((file.path.clone(), file.scripts.as_ref().err()?.to_string())));
        files.extend(
            unparsed.chain(version.sources.unreadable.iter().filter(|(path, _)| version.selects(path)).cloned()),
        );
    }
    files.retain(|path, _| {
        let [before, after] = [old, new].map(|version| fs::read(version.repository.root.join(path)).ok());
        before.is_none() || before != after
    });
    files
}
