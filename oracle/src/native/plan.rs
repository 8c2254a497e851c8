//! Choosing the probes: which classes, which operands, and in which order.

use indexmap::{IndexMap, IndexSet};
use internment::Intern;
use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::OperationClass;
use semipure_runtime::builtins::CONSTANT_ASSUMPTION;
use semipure_runtime::ir::Function;

use super::{Probe, boundaries};
use crate::confidence::{Class, Evidence, Sample, Trace, documented_samples};

/// How many probes a class gets from each source of operands.
const FROM_SUITE: usize = 32;
const FROM_CASES: usize = 8;
const FROM_BOUNDARIES: usize = 24;
/// Most boundary values of some operations fail, and passing tests do not depend on how.
const MAX_FAILING: usize = 2;
/// How many of the suite's samples to keep for one class until the probes are chosen.
const MAX_CANDIDATES: usize = 2000;

/// The classes that code uses, and the operands that its tests pass.
#[derive(Default)]
pub struct Usage {
    /// How many statements and tests depend on each class.
    weights: IndexMap<Class, usize>,
    samples: FxHashMap<OperationClass, IndexSet<Sample>>,
}

impl Usage {
    /// Counts the operations whose types are declared.
    pub fn add_function(&mut self, function: &Function) {
        let operations = function.statements.iter().flat_map(|statement| &statement.operations);
        for class in operations.filter(|class| !class.is_open()) {
            *self.weights.entry(Class::Operation(class.clone())).or_default() += 1;
        }
    }

    pub fn add_test(&mut self, trace: &Trace) {
        for class in trace.classes().collect::<IndexSet<_>>() {
            *self.weights.entry(class.clone()).or_default() += 1;
        }
        for (class, samples) in trace.samples() {
            let kept = self.samples.entry(class.clone()).or_default();
            kept.extend(samples.iter().take(MAX_CANDIDATES.saturating_sub(kept.len())).cloned());
        }
    }

    /// Counts a constant whose value only the installation knows.
    pub fn add_constant(&mut self, name: &str) {
        let what = Intern::new(format!("{CONSTANT_ASSUMPTION}{name}")).as_ref();
        *self.weights.entry(Class::Assumption(what)).or_default() += 1;
    }

    pub(super) fn uses(&self, class: &Class) -> bool {
        self.weights.contains_key(class)
    }

    /// The probes of the class that would add the most confidence come first.
    pub fn probes(&self, evidence: &Evidence) -> Vec<Probe> {
        let gain = |(class, weight): (&Class, &usize)| ((1.0 - evidence.rate(class).phi) * *weight as f64, *weight);
        let mut classes: Vec<_> = self.weights.iter().map(|entry| (gain(entry), entry.0)).collect();
        classes.sort_by(|(first, _), (second, _)| second.0.total_cmp(&first.0).then(second.1.cmp(&first.1)));

        let documented = documented_samples();
        let mut candidates = FxHashMap::default();
        let mut chosen = IndexMap::new();
        for (_, class) in classes {
            let Some(operation) = class.operation() else {
                chosen.extend(class.assumption().and_then(Probe::of_assumption).map(|probe| (probe.text(), probe)));
                continue;
            };
            let sources: &[Vec<Probe>; 3] = candidates.entry(operation).or_insert_with(|| {
                let probes = |samples: Option<&IndexSet<Sample>>| {
                    samples
                        .into_iter()
                        .flatten()
                        .filter_map(|sample| Probe::of_operation(operation.operation, sample))
                        .collect()
                };
                let boundaries = boundaries::operands(operation).into_iter().collect();
                [probes(self.samples.get(operation)), probes(documented.get(operation)), probes(Some(&boundaries))]
            });
            for (source, limit) in sources.iter().zip([FROM_SUITE, FROM_CASES, FROM_BOUNDARIES]) {
                let own = source.iter().filter(|probe| probe.classes.contains(class));
                chosen.extend(varied(own, limit).map(|probe| (probe.text(), probe.clone())));
            }
        }
        chosen.into_values().collect()
    }
}

/// One probe of each shape, then a second of each, and so on.
fn varied<'p>(probes: impl Iterator<Item = &'p Probe>, limit: usize) -> impl Iterator<Item = &'p Probe> {
    let mut counts = FxHashMap::<&[i8], usize>::default();
    let mut failing = FxHashSet::default();
    let mut ranked = Vec::new();
    for probe in probes.filter(|probe| !probe.fails || (failing.len() < MAX_FAILING && failing.insert(&probe.shape))) {
        let count = counts.entry(&probe.shape).or_default();
        ranked.push((*count, probe));
        *count += 1;
    }
    ranked.sort_by_key(|(round, _)| *round);
    ranked.into_iter().take(limit).map(|(_, probe)| probe)
}
