//! conf(test) and conf(function).

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use semipure_report::Basis;
use semipure_runtime::ir::{Function, Program, Statement};
use semipure_runtime::{FunctionId, OperationClass};

use super::class::statement_class;
use super::{Class, Evidence, Rating, Trace};

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// From 0 to 1. Code without an operation has nothing to get wrong, and scores 1.
    pub value: f64,
    pub basis: Basis,
    /// The class with the lowest φ, if that is below 1.
    pub weakest: Option<String>,
}

/// A statement that has a class.
#[derive(Clone, Debug)]
pub struct RatedStatement {
    pub line: u32,
    /// The anonymised statement, such as `int = int + int`.
    pub text: String,
    /// The name of its statement class, such as `int + int`; `None` if it has an assumption and no operation.
    pub class: Option<(String, Rating)>,
    pub operations: Vec<(String, Rating)>,
    /// The classes of what it relied on and the manual leaves open.
    pub assumptions: Vec<(Class, Rating)>,
}

impl RatedStatement {
    pub fn rating(&self) -> Option<Rating> {
        let class = self.class.iter().map(|(_, rating)| *rating);
        Rating::product(class.chain(self.assumptions.iter().map(|(_, rating)| *rating)))
    }

    /// Its statement class and its assumptions, which are classes of their own.
    pub(super) fn classes(&self) -> impl Iterator<Item = (String, Rating)> {
        self.class.iter().cloned().chain(self.assumptions.iter().map(|(class, rating)| (class.to_string(), *rating)))
    }

    /// The finest classes that have a say in its φ.
    pub(super) fn parts(&self) -> impl Iterator<Item = (String, Rating)> {
        let own = if self.operations.is_empty() { self.class.as_slice() } else { &self.operations };
        own.iter().cloned().chain(self.classes().skip(usize::from(self.class.is_some())))
    }
}

/// The scores of a function and of its tests.
#[derive(Clone, Debug)]
pub struct Assessment {
    pub score: Score,
    /// One for each trace.
    pub tests: Vec<Score>,
    /// The function's own statements that have a class.
    pub statements: Vec<RatedStatement>,
    /// How many of the tests execute each class, of either granularity.
    pub(super) executed: BTreeMap<String, usize>,
}

impl Assessment {
    /// The lowest φ of the statements on each line.
    pub fn lines(&self) -> BTreeMap<u32, f64> {
        let mut lines = BTreeMap::new();
        for (line, rating) in self.statements.iter().filter_map(|statement| Some((statement.line, statement.rating()?)))
        {
            lines.entry(line).and_modify(|phi: &mut f64| *phi = phi.min(rating.phi)).or_insert(rating.phi);
        }
        lines
    }
}

impl Evidence {
    /// conf(function), and conf(test) for each trace. `program` is the one that the traces were recorded on.
    /// Statements that no trace executes count with their declared types.
    pub fn assess<'t>(
        &self,
        program: &dyn Program,
        function: &Function,
        traces: impl IntoIterator<Item = &'t Trace>,
    ) -> Assessment {
        let mut seen = FxHashMap::<u32, Vec<Class>>::default();
        let (mut tests, mut executed) = (Vec::new(), BTreeMap::new());
        for trace in traces {
            let statements = self.executed(program, trace);
            tests.push(product(&statements));
            let classes = statements.iter().flat_map(|statement| statement.classes().chain(statement.parts()));
            for name in classes.map(|(name, _)| name).collect::<BTreeSet<_>>() {
                *executed.entry(name).or_default() += 1;
            }
            for ((_, index), classes) in trace.statements.iter().filter(|((id, _), _)| *id == function.id) {
                classes.iter().for_each(|class| add_once(seen.entry(*index).or_default(), class.clone()));
            }
        }
        let rate = |(index, statement): (u32, &Statement)| {
            let mut classes = seen.remove(&index).unwrap_or_default();
            // A run tells what the open types were; a short circuit must not hide the other operations.
            let was_run = !classes.is_empty();
            let declared = statement.operations.iter().filter(|class| !(was_run && class.is_open()));
            for class in declared {
                if !classes.iter().any(|seen| seen.operation() == Some(class)) {
                    classes.push(Class::Operation(class.clone()));
                }
            }
            self.rate_statement(statement, &classes)
        };
        let statements: Vec<_> = (0..).zip(&function.statements).filter_map(rate).collect();
        Assessment { score: mean(&statements), tests, statements, executed }
    }

    /// conf(test) alone.
    pub fn score(&self, program: &dyn Program, trace: &Trace) -> Score {
        product(&self.executed(program, trace))
    }

    fn executed(&self, program: &dyn Program, trace: &Trace) -> Vec<RatedStatement> {
        let rate = |((function, index), classes): (&(FunctionId, u32), &Vec<Class>)| {
            // The initialiser of a global is no function of the program.
            let unnamed = Statement { line: 0, class: String::new(), operations: Vec::new() };
            let is_function = function.index != u32::MAX;
            let statement = is_function.then(|| &program.function(*function).statements[*index as usize]);
            self.rate_statement(statement.unwrap_or(&unnamed), classes)
        };
        trace.statements.iter().filter_map(rate).collect()
    }

    fn rate_statement(&self, statement: &Statement, classes: &[Class]) -> Option<RatedStatement> {
        if classes.is_empty() {
            return None;
        }
        let mut seen: Vec<OperationClass> = Vec::new();
        classes.iter().filter_map(Class::operation).for_each(|class| add_once(&mut seen, class.clone()));
        let name = statement_class(statement, &seen);
        let declared = self.declared.get(&statement.class).or_else(|| self.declared.get(&name));

        let (mut operations, mut assumptions) = (Vec::new(), Vec::new());
        for class in classes {
            // What the user declares for a statement or an operation holds for all its operands.
            let is_declared = |operation: &&OperationClass| self.declared.get(&operation.to_string()).is_some();
            match (class, class.operation().filter(is_declared)) {
                (Class::Operation(operation), _) | (_, Some(operation)) => {
                    add_once(&mut operations, (operation.to_string(), self.rate(&Class::Operation(operation.clone()))));
                }
                (Class::Assuming(..), _) if declared.is_some() => {}
                _ => assumptions.push((class.clone(), self.rate(class))),
            }
        }
        let rating = declared.map(Rating::declared).or_else(|| Rating::product(operations.iter().map(|part| part.1)));
        if declared.is_some() {
            operations.clear();
        }
        let class = rating.map(|rating| (name, rating));
        Some(RatedStatement { line: statement.line, text: statement.class.clone(), class, operations, assumptions })
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn product(statements: &[RatedStatement]) -> Score {
    let rating = Rating::product(statements.iter().filter_map(RatedStatement::rating));
    let (value, basis) = rating.map_or((1.0, Basis::None), |rating| (rating.phi, rating.basis));
    Score { value, basis, weakest: weakest(statements) }
}

fn mean(statements: &[RatedStatement]) -> Score {
    let classes: BTreeMap<String, Rating> = statements.iter().flat_map(RatedStatement::classes).collect();
    let sum: f64 = classes.values().map(|rating| rating.phi).sum();
    let bases = classes.values().map(|rating| rating.basis).filter(|basis| *basis != Basis::None);
    Score {
        value: if classes.is_empty() { 1.0 } else { sum / classes.len() as f64 },
        basis: bases.min().unwrap_or_default(),
        weakest: weakest(statements),
    }
}

fn weakest(statements: &[RatedStatement]) -> Option<String> {
    let parts = statements.iter().flat_map(RatedStatement::parts).filter(|(_, rating)| rating.phi < 1.0);
    parts.min_by(|(_, first), (_, second)| first.order(second)).map(|(name, _)| name)
}
