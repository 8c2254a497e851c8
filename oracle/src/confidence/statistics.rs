//! The catalogue of the classes that a repository uses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_report::{Catalogue, ClassEntry, Limitation, Trust};

use super::{Assessment, ClassName, Evidence, Rating};

/// The sum of the assessments of functions. Add them in a fixed order, and the result is always the same.
#[derive(Clone, Debug, Default)]
pub struct ClassStatistics {
    statements: FxHashMap<ClassName, ClassEntry>,
    operations: FxHashMap<ClassName, ClassEntry>,
    assumed: BTreeMap<&'static str, Limitation>,
    /// Classes in callees count too, so these are matched with the entries at the end.
    executed: FxHashMap<ClassName, usize>,
}

impl ClassStatistics {
    /// Counts a function of `file`.
    pub fn add(&mut self, file: &str, assessment: &Assessment) {
        count(&mut self.statements, assessment.statements.iter().flat_map(|(_, rated)| rated.classes()));
        count(&mut self.operations, assessment.statements.iter().flat_map(|(_, rated)| rated.parts()));
        // These may be in a library or belong to no statement, and a reader still looks them up.
        for (class, rating) in &assessment.of_tests {
            self.operations.entry(*class).or_insert_with(|| entry(class, *rating));
        }
        for (name, tests) in &assessment.executed {
            *self.executed.entry(*name).or_default() += tests;
        }
        let mut counted = BTreeSet::new();
        for (line, rated) in &assessment.statements {
            for what in rated.assumed.iter().copied().filter(|what| counted.insert(*what)) {
                let first = || Limitation { name: what.into(), functions: 0, file: file.into(), line: *line };
                self.assumed.entry(what).or_insert_with(first).functions += 1;
            }
        }
    }

    /// The report's part on confidence, but for the thresholds.
    pub fn trust(&self, evidence: &Evidence) -> Trust {
        Trust {
            environment: evidence.environment.clone(),
            notice: evidence.notice(),
            statement_classes: self.catalogue(&self.statements),
            operation_classes: self.catalogue(&self.operations),
            ..Trust::default()
        }
    }

    /// What the tests relied on and the manual leaves open, with what affects the most functions first.
    pub fn assumed(&self) -> Vec<Limitation> {
        let mut assumed: Vec<_> = self.assumed.values().cloned().collect();
        assumed.sort_by_key(|limitation| Reverse(limitation.functions));
        assumed
    }

    fn catalogue(&self, entries: &FxHashMap<ClassName, ClassEntry>) -> Catalogue {
        let tests = |name| self.executed.get(name).copied().unwrap_or_default();
        let mut classes: Vec<_> =
            entries.iter().map(|(name, entry)| ClassEntry { tests: tests(name), ..entry.clone() }).collect();
        classes.sort_by(|first, second| (second.uses, &first.class).cmp(&(first.uses, &second.class)));
        let total: usize = classes.iter().map(|entry| entry.uses).sum();
        let covering = |percent: usize| {
            let before = classes.iter().scan(0, |sum, entry| Some(std::mem::replace(sum, *sum + entry.uses)));
            before.take_while(|covered| covered * 100 < total * percent).count()
        };
        let [covering_50, covering_90, covering_99] = [50, 90, 99].map(covering);
        Catalogue { count: classes.len(), covering_50, covering_90, covering_99, classes }
    }
}

/// Counts the uses in one function.
fn count(entries: &mut FxHashMap<ClassName, ClassEntry>, uses: impl Iterator<Item = (ClassName, Rating)>) {
    let mut counted = FxHashSet::default();
    for (class, rating) in uses {
        let is_first = counted.insert(class);
        let entry = entries.entry(class).or_insert_with_key(|class| entry(class, rating));
        entry.uses += 1;
        entry.functions += usize::from(is_first);
    }
}

fn entry(class: &ClassName, Rating { phi, basis, cases }: Rating) -> ClassEntry {
    ClassEntry { class: class.to_string(), phi, basis, cases, ..ClassEntry::default() }
}
