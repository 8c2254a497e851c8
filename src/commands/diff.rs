//! `semipure diff`.

use anyhow::{Result, ensure};
use console::style;
use indexmap::IndexMap;
use rayon::prelude::*;
use semipure_generator::{Hints, Rival, Verdict, duel};
use semipure_oracle::Fingerprints;
use semipure_oracle::suite::Given;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use serde::Serialize;

use crate::cli::Options;
use crate::isolation::{Stage, guard};
use crate::pipeline::explore::seeds;
use crate::pipeline::place;
use crate::pipeline::summary::assignments;
use crate::progress::Progress;
use crate::versions::{Pairing, Version};
use crate::{Status, terminal};

#[derive(Serialize)]
struct Compared {
    name: String,
    file: String,
    verdict: &'static str,
    /// The first difference.
    #[serde(flatten)]
    first: Option<Difference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    more: Vec<Difference>,
}

#[derive(Serialize)]
struct Difference {
    inputs: IndexMap<String, String>,
    subject: String,
    old: String,
    new: String,
}

/// With `names`, only the old and the new function of those names are compared.
pub fn run(old: &str, new: &str, names: &[String], options: &Options) -> Result<Status> {
    ensure!(names.len() <= 2, "give --function once, or twice for the old name and the new one");
    let (old, new) = (Version::open(old, options)?, Version::open(new, options)?);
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
    let progress = Progress::new("comparing", pairs.len(), pairs.len() as u64);
    let compare = |pair: &_| {
        let compared = comparer.compare(*pair);
        progress.advance(1);
        compared
    };
    let compared: Vec<Compared> = pairs.par_iter().with_max_len(1).filter_map(compare).collect();
    drop(progress);
    if options.json {
        terminal::result(serde_json::json!({ "functions": compared }));
    } else {
        print(&compared);
    }
    let has_changed = compared.iter().any(|function| matches!(function.verdict, "differs" | "removed"));
    Ok(if has_changed { Status::Failed } else { Status::Done })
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
        let (verdict, differences) = match (old, new) {
            (None, _) => ("added", Vec::new()),
            (_, None) => ("removed", Vec::new()),
            (Some(old), Some(new)) if self.is_unchanged(old, new) => ("same", Vec::new()),
            (Some(old), Some(new)) => {
                match guard(Stage::Comparing.of(version.workspace.project(), new), || self.duel(old, new)) {
                    Ok(Verdict::Same) => ("same", Vec::new()),
                    Ok(Verdict::Differs(differences)) => ("differs", differences),
                    Ok(Verdict::Undecided) | Err(_) => ("undecided", Vec::new()),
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
        Some(Compared { name, file: path.to_owned(), verdict, first: differences.next(), more: differences.collect() })
    }

    /// Code that does not translate is a gap in the fingerprint.
    fn is_unchanged(&self, old: FunctionId, new: FunctionId) -> bool {
        let is_understood = self.pairing.new.workspace.translation.function(new).unsupported().is_none();
        self.old_prints.deep(old) == self.new_prints.deep(new) && is_understood
    }

    fn duel(&self, old: FunctionId, new: FunctionId) -> Verdict {
        let translation = &self.pairing.new.workspace.translation;
        let has_changed = |callee| {
            let before = self.pairing.old_counterpart(callee).and_then(|old| self.old_prints.of(old));
            self.new_prints.of(callee).is_some_and(|print| Some(print) != before)
        };
        let changed_lines = &self.pairing.changed_lines(old, new, &has_changed);
        let rival = Rival {
            program: &self.pairing.old.workspace.translation,
            function: old,
            counterparts: &self.pairing,
            changed_lines,
        };
        duel(translation, new, rival, &Hints { seeds: seeds(translation, new), kept: Vec::new() }, &self.settings)
    }
}

fn print(compared: &[Compared]) {
    let with = |verdict: &'static str| compared.iter().filter(move |function| function.verdict == verdict);
    for function in with("differs") {
        terminal::result(format_args!("{} {} ({})", style("differs").red().bold(), function.name, function.file));
        for Difference { inputs, subject, old, new } in function.first.iter().chain(&function.more) {
            let inputs = if inputs.is_empty() { "no input".to_owned() } else { assignments(inputs) };
            terminal::result(format_args!("  with {inputs}\n    {subject} was {old}\n    {subject} is  {new}"));
        }
    }
    for function in with("removed").chain(with("added")).chain(with("undecided")) {
        terminal::result(format_args!("{} {} ({})", style(function.verdict).yellow(), function.name, function.file));
    }
    let counts = ["differs", "same", "undecided", "added", "removed"]
        .map(|verdict| format!("{verdict}: {}", with(verdict).count()));
    terminal::result(counts.join(", "));
}
