//! Finding the classes behind tests that pass here and fail there.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Observation, Probe, Record};
use crate::confidence::{Class, Trace};

/// Failed tests that one class may explain.
#[derive(Clone, Debug, Serialize)]
pub struct Cluster {
    /// `None` for tests that execute no class that could.
    pub class: Option<String>,
    /// Positions among the failed tests.
    #[serde(skip)]
    pub tests: Vec<usize>,
    /// Ochiai's coefficient: 1 if exactly the tests that execute the class fail.
    pub suspicion: f64,
    pub confirmation: Option<Confirmation>,
}

/// The shortest probe that shows the class to behave otherwise.
#[derive(Clone, Debug, Serialize)]
pub struct Confirmation {
    pub probe: String,
    #[serde(flatten)]
    pub observation: Observation,
    #[serde(flatten)]
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cause", rename_all = "kebab-case")]
pub enum Cause {
    /// This environment on record gave our result for the same probe.
    ChangedEnvironment { since: String },
    /// No environment on record has.
    WrongTranslation,
}

/// Splits the failures into clusters, the best explanation first. `probed` has the probes of the classes that they
/// execute, and `history` the evidence from before those ran.
pub fn blame(
    failed: &[&Trace],
    passed: &[&Trace],
    probed: &[(&Probe, &Observation)],
    history: &[Record],
) -> Vec<Cluster> {
    let mut suspects = IndexMap::<&Class, Suspect>::new();
    for (position, trace) in failed.iter().enumerate() {
        trace.classes().for_each(|class| _ = suspects.entry(class).or_default().failed.insert(position));
    }
    for class in passed.iter().flat_map(|trace| trace.classes().collect::<FxHashSet<_>>()) {
        suspects.get_mut(class).into_iter().for_each(|suspect| suspect.passed += 1);
    }
    for (probe, observation) in probed.iter().filter(|(_, observation)| !observation.agrees()) {
        for class in &probe.classes {
            suspects.get_mut(class).into_iter().for_each(|suspect| suspect.differing.push((probe.text(), observation)));
        }
    }

    let mut open: IndexSet<usize> = (0..failed.len()).collect();
    let mut clusters = Vec::new();
    loop {
        let suspicion = |suspect: &Suspect| {
            let failing = suspect.failed.intersection(&open).count() as f64;
            failing / (open.len() as f64 * (failing + suspect.passed as f64)).sqrt()
        };
        let remaining = suspects.iter().filter(|(_, suspect)| !suspect.failed.is_disjoint(&open));
        let ranked =
            remaining.map(|(class, suspect)| (!suspect.differing.is_empty(), suspicion(suspect), class, suspect));
        let best = ranked.rev().max_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
        let Some((_, suspicion, class, suspect)) = best else { break };
        let tests: Vec<usize> = suspect.failed.intersection(&open).copied().collect();
        open.retain(|test| !suspect.failed.contains(test));
        let class = class.to_string();
        clusters.push(Cluster {
            confirmation: suspect.confirmation(&class, history),
            class: Some(class),
            tests,
            suspicion,
        });
    }
    let unexplained = Cluster { class: None, tests: open.into_iter().collect(), suspicion: 0.0, confirmation: None };
    if !unexplained.tests.is_empty() {
        clusters.push(unexplained);
    }
    clusters
}

#[derive(Default)]
struct Suspect<'o> {
    failed: IndexSet<usize>,
    passed: usize,
    differing: Vec<(String, &'o Observation)>,
}

impl Suspect<'_> {
    fn confirmation(&self, class: &str, history: &[Record]) -> Option<Confirmation> {
        let confirm = |(probe, observation): &(String, &Observation)| {
            let earlier = history.iter().find(|record| record.result(class, probe) == Some(&observation.ours));
            let changed = earlier.map(|record| Cause::ChangedEnvironment { since: record.environment.clone() });
            Confirmation {
                probe: probe.clone(),
                observation: (*observation).clone(),
                cause: changed.unwrap_or(Cause::WrongTranslation),
            }
        };
        self.differing
            .iter()
            .map(confirm)
            .min_by_key(|found| (found.cause == Cause::WrongTranslation, found.probe.len()))
    }
}
