//! φ of one statement, given the classes that it used.

use std::sync::{Arc, PoisonError, RwLock};

use internment::Intern;
use rustc_hash::FxHashMap;
use semipure_runtime::OperationClass;
use semipure_runtime::ir::Statement;

use super::Basis;
use super::behaviours::is_edge_of;
use super::class::statement_class;
use super::{Class, Evidence, Rating};

/// The name of a class of either granularity.
pub type ClassName = Intern<String>;

/// A statement that has a class. All statements that are alike share one.
#[derive(Debug)]
pub struct RatedStatement {
    /// The anonymised statement, such as `int = int + int`.
    pub text: String,
    /// Its statement class, such as `int + int`; `None` if it has an assumption and no operation.
    pub class: Option<(ClassName, Rating)>,
    pub operations: Vec<(ClassName, Rating)>,
    /// The classes of what it relied on and the manual leaves open.
    pub assumptions: Vec<(ClassName, Rating)>,
    /// The same things in words.
    pub(super) assumed: Vec<&'static str>,
    /// The classes that it was rated for.
    pub(super) used: Vec<Class>,
    declared_operations: Vec<OperationClass>,
}

/// The statements rated so far, by their text. A suite executes millions, of a few thousand kinds.
#[derive(Debug, Default)]
pub(super) struct RatedStatements(RwLock<FxHashMap<String, Vec<Arc<RatedStatement>>>>);

impl RatedStatement {
    pub fn rating(&self) -> Option<Rating> {
        Rating::product(self.classes().map(|(_, rating)| rating))
    }

    /// Its statement class and its assumptions, which are classes of their own.
    pub(super) fn classes(&self) -> impl Iterator<Item = (ClassName, Rating)> {
        self.class.iter().chain(&self.assumptions).copied()
    }

    /// The finest classes that have a say in its φ.
    pub(super) fn parts(&self) -> impl Iterator<Item = (ClassName, Rating)> {
        let own = if self.operations.is_empty() { self.class.as_slice() } else { &self.operations };
        own.iter().chain(&self.assumptions).copied()
    }
}

impl Evidence {
    /// `None` if the statement `used` no class.
    pub(super) fn rate_statement(&self, statement: &Statement, used: &[Class]) -> Option<Arc<RatedStatement>> {
        if used.is_empty() {
            return None;
        }
        let RatedStatements(known) = &self.rated;
        let is_alike =
            |rated: &&Arc<RatedStatement>| rated.used == used && rated.declared_operations == statement.operations;
        let all = known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(rated) = all.get(&statement.class).and_then(|same_text| same_text.iter().find(is_alike)) {
            return Some(rated.clone());
        }
        drop(all);
        let rated = Arc::new(self.rate_anew(statement, used));
        let mut all = known.write().unwrap_or_else(PoisonError::into_inner);
        all.entry(statement.class.clone()).or_default().push(rated.clone());
        Some(rated)
    }

    fn rate_anew(&self, statement: &Statement, used: &[Class]) -> RatedStatement {
        let mut seen: Vec<OperationClass> = Vec::new();
        used.iter().filter_map(Class::operation).for_each(|class| add_once(&mut seen, class));
        let name = statement_class(statement, &seen);
        let declared = self.declared.get(&statement.class).or_else(|| self.declared.get(&name));

        let rated = |class: &Class| (ClassName::new(class.to_string()), self.rate(class));
        let (mut operations, mut assumptions, mut assumed) = (Vec::new(), Vec::new(), Vec::new());
        for class in used {
            // Probes try the edges of an operation, and what the user declares for it holds at them too.
            let has_settled_edge = |operation: &OperationClass| {
                is_edge_of(class, operation.operation)
                    && (declared.is_some()
                        || matches!(
                            self.rate(&Class::Operation(operation.clone())).basis,
                            Basis::Declared | Basis::Native
                        ))
            };
            if seen.iter().any(has_settled_edge) {
                continue;
            }
            // What the user declares for a statement or an operation holds for all its operands.
            let is_declared = |operation: &&OperationClass| self.declared.get(&operation.to_string()).is_some();
            match (class, class.operation().filter(is_declared)) {
                (Class::Operation(operation), _) | (_, Some(operation)) => {
                    add_once(&mut operations, &rated(&Class::Operation(operation.clone())));
                }
                (Class::Assuming(..), _) if declared.is_some() => {}
                _ => {
                    assumptions.push(rated(class));
                    assumed.extend(class.assumption());
                }
            }
        }
        let rating = declared.map(Rating::declared).or_else(|| Rating::product(operations.iter().map(|part| part.1)));
        if declared.is_some() {
            operations.clear();
        }
        RatedStatement {
            text: statement.class.clone(),
            class: rating.map(|rating| (ClassName::new(name), rating)),
            operations,
            assumptions,
            assumed,
            used: used.to_vec(),
            declared_operations: statement.operations.clone(),
        }
    }
}

pub(super) fn add_once<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) {
    if !list.contains(item) {
        list.push(item.clone());
    }
}
