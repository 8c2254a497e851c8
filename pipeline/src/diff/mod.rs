//! `semipure diff`.

mod versions;

use std::fmt;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_generator::{Equivalence, Hints, OldVersion, compare_versions};
use semipure_oracle::Fingerprints;
use semipure_oracle::suite::Given;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use serde::Serialize;

use self::versions::{Pairing, Version};
use crate::config::Options;
use crate::host::{Activity, Host};
use crate::search::seeds;
use crate::workspace::place;

/// How each function of two versions compares.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    pub functions: Vec<Compared>,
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
    let pairing = Pairing::new(&old, &new);
    let pairs = match (names.first(), names.last()) {
        (Some(first), Some(last)) => vec![(Some(old.function(first)?), Some(new.function(last)?))],
        _ => pairing.functions(),
    };
    let comparer = Comparer {
        old_prints: Fingerprints::new(&old.workspace.translation, pairs.iter().filter_map(|pair| pair.0), ""),
        new_prints: Fingerprints::new(&new.workspace.translation, pairs.iter().filter_map(|pair| pair.1), ""),
        settings: new.workspace.informed_settings(),
        pairing,
    };
    let progress = host.progress.begin("comparing", pairs.len(), pairs.len() as u64);
    let compare = |pair: &_| {
        let compared = comparer.compare(*pair);
        progress.advance(1);
        compared
    };
    Ok(Diff { functions: pairs.par_iter().with_max_len(1).filter_map(compare).collect() })
}

struct Comparer<'c> {
    pairing: Pairing<'c>,
    old_prints: Fingerprints,
    new_prints: Fingerprints,
    settings: semipure_generator::Settings,
}

impl Comparer<'_> {
    fn compare(&self, (old, new): (Option<FunctionId>, Option<FunctionId>)) -> Option<Compared> {
        let (version, function) = new.map(|id| (self.pairing.new, id)).or(old.map(|id| (self.pairing.old, id)))?;
        let (path, name) = place(version.workspace.project(), function);
        let (comparison, differences) = match (old, new) {
            (None, _) => (Comparison::Added, Vec::new()),
            (_, None) => (Comparison::Removed, Vec::new()),
            (Some(old), Some(new)) if self.is_unchanged(old, new) => (Comparison::Same, Vec::new()),
            (Some(old), Some(new)) => {
                match version
                    .workspace
                    .host()
                    .guard(Activity::Comparing.of(version.workspace.project(), new), || self.search(old, new))
                {
                    Ok(Equivalence::Same) => (Comparison::Same, Vec::new()),
                    Ok(Equivalence::Differs(differences)) => (Comparison::Differs, differences),
                    Ok(Equivalence::Undecided) | Err(_) => (Comparison::Undecided, Vec::new()),
                }
            }
        };
        let mut differences = differences.into_iter().map(|found| Difference {
            inputs: Given::of(version.workspace.project(), &found.scenario)
                .map(|given| given.summary())
                .unwrap_or_default(),
            subject: found.contrast.subject,
            old: found.contrast.old,
            new: found.contrast.new,
        });
        Some(Compared {
            name,
            file: path.to_owned(),
            comparison,
            first: differences.next(),
            more: differences.collect(),
        })
    }

    /// Code that does not translate is a gap in the fingerprint.
    fn is_unchanged(&self, old: FunctionId, new: FunctionId) -> bool {
        let is_understood = self.pairing.new.workspace.translation.function(new).unsupported().is_none();
        self.old_prints.deep(old) == self.new_prints.deep(new) && is_understood
    }

    fn search(&self, old: FunctionId, new: FunctionId) -> Equivalence {
        let translation = &self.pairing.new.workspace.translation;
        let has_changed = |callee| {
            let before = self.pairing.old_counterpart(callee).and_then(|old| self.old_prints.of(old));
            self.new_prints.of(callee).is_some_and(|print| Some(print) != before)
        };
        let changed_lines = &self.pairing.changed_lines(old, new, &has_changed);
        let old_version = OldVersion {
            program: &self.pairing.old.workspace.translation,
            function: old,
            counterparts: &self.pairing,
            changed_lines,
        };
        compare_versions(
            translation,
            new,
            old_version,
            &Hints { seeds: seeds(&self.pairing.new.workspace, new), kept: Vec::new() },
            &self.settings,
        )
    }
}
