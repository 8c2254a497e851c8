//! The catalogue of the classes that a repository uses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use semipure_report::{Catalogue, ClassEntry, Limitation, Trust};

use super::{Assessment, Evidence, RatedStatement, Rating};

/// The sum of the assessments of functions. Add them in a fixed order, and the result is always the same.
#[derive(Clone, Debug, Default)]
pub struct Census {
    statements: BTreeMap<String, ClassEntry>,
    operations: BTreeMap<String, ClassEntry>,
    assumed: BTreeMap<&'static str, Limitation>,
    /// Classes in callees count too, so these are matched with the entries at the end.
    executed: BTreeMap<String, usize>,
}

impl Census {
    /// Counts a function of `file`.
    pub fn add(&mut self, file: &str, assessment: &Assessment) {
        count(&mut self.statements, assessment.statements.iter().flat_map(RatedStatement::classes));
        count(&mut self.operations, assessment.statements.iter().flat_map(RatedStatement::parts));
        for (name, tests) in &assessment.executed {
            *self.executed.entry(name.clone()).or_default() += tests;
        }
        let mut counted = BTreeSet::new();
        for statement in &assessment.statements {
            let assumed = statement.assumptions.iter().filter_map(|(class, _)| class.assumption());
            for what in assumed.filter(|what| counted.insert(*what)) {
                let first = || Limitation { name: what.into(), functions: 0, file: file.into(), line: statement.line };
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

    fn catalogue(&self, entries: &BTreeMap<String, ClassEntry>) -> Catalogue {
        let tests = |entry: &ClassEntry| self.executed.get(&entry.class).copied().unwrap_or_default();
        let mut classes: Vec<_> =
            entries.values().map(|entry| ClassEntry { tests: tests(entry), ..entry.clone() }).collect();
        classes.sort_by_key(|entry| Reverse(entry.uses));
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
fn count(entries: &mut BTreeMap<String, ClassEntry>, uses: impl Iterator<Item = (String, Rating)>) {
    let mut counted = BTreeSet::new();
    for (class, Rating { phi, basis, cases }) in uses {
        let is_first = counted.insert(class.clone());
        let new = |class: &String| ClassEntry { class: class.clone(), phi, basis, cases, ..ClassEntry::default() };
        let entry = entries.entry(class).or_insert_with_key(new);
        entry.uses += 1;
        entry.functions += usize::from(is_first);
    }
}
