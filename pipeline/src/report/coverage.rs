//! What the tests execute, counted for each function and line.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use semipure_oracle::Footprint;
use semipure_purify::Origin;
use semipure_report::{self as report, Line, Report};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::{Function, Program};
use semipure_translator::Translation;

use super::files::totals;
use super::functions::last_line;
use crate::hand_written::counterpart;

#[derive(Default)]
pub struct Coverage(FxHashMap<FunctionId, Hits>);

/// What coverage needs of a function: the line of each statement and of each branch.
pub struct CodeLines {
    pub id: FunctionId,
    statements: Box<[u32]>,
    branches: Box<[u32]>,
}

impl CodeLines {
    pub fn of(function: &Function) -> CodeLines {
        let statements = function.statements.iter().map(|statement| statement.line).collect();
        CodeLines { id: function.id, statements, branches: function.branches[..].into() }
    }
}

/// How many tests execute each statement and each branch of one function.
#[derive(Default)]
struct Hits {
    statements: Counts,
    branches: Counts,
}

#[derive(Default)]
struct Counts(Vec<u32>);

impl Counts {
    fn add(&mut self, indices: impl Iterator<Item = usize>) {
        for index in indices {
            self.0.resize(self.0.len().max(index + 1), 0);
            self.0[index] += 1;
        }
    }

    fn get(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

/// Makes a report that has only the coverage of the scripts and libraries that `is_measured` accepts.
pub fn coverage_alone<'a>(
    translation: &Translation,
    footprints: impl Iterator<Item = &'a Footprint>,
    is_measured: impl Fn(&str) -> bool,
) -> Report {
    let coverage = Coverage::of(footprints);
    let (mut files, mut functions) = (Vec::new(), Vec::new());
    for module in translation.project().modules() {
        if module.origin != Origin::Repository || module.script.label.is_some() || !is_measured(&module.path) {
            continue;
        }
        let mut lines = BTreeMap::new();
        for id in module.functions_with_body() {
            let code = translation.function(id);
            let code_lines = CodeLines::of(code);
            coverage.add_lines(&code_lines, &[], &mut lines);
            functions.push(report::Function {
                file: module.path.clone(),
                name: module.qualified_name(id.index),
                line: code.line,
                last_line: last_line(module, code),
                branches: code.branches.len(),
                branches_covered: coverage.branches(&code_lines),
                ..report::Function::default()
            });
        }
        let lines = lines.into_values().collect();
        files.push(report::File { path: module.path.clone(), lines, ..report::File::default() });
    }
    Report { totals: totals(&files, &functions), files, functions, ..Report::default() }
}

impl Coverage {
    pub fn of<'a>(footprints: impl Iterator<Item = &'a Footprint>) -> Coverage {
        let mut coverage = Coverage::default();
        footprints.for_each(|footprint| coverage.add(footprint));
        coverage
    }

    pub fn add(&mut self, footprint: &Footprint) {
        for (id, executed) in footprint.by_function() {
            let hits = self.0.entry(id).or_default();
            hits.statements.add(executed.statements.ones());
            hits.branches.add(executed.branches.ones());
        }
    }

    /// Gives the same coverage for another translation of the same source.
    pub fn carried_over(&self, from: &Translation, to: &Translation) -> Coverage {
        let mut coverage = Coverage::default();
        for (id, hits) in &self.0 {
            let Some(new_id) = counterpart(*id, from.project(), to.project()) else { continue };
            let (old, new) = (from.function(*id), to.function(new_id));
            let mut by_line: BTreeMap<u32, u32> = BTreeMap::new();
            for (statement, tests) in old.statements.iter().zip(&hits.statements.0) {
                let most = by_line.entry(statement.line).or_default();
                *most = (*most).max(*tests);
            }
            let statements = new.statements.iter().map(|it| by_line.get(&it.line).copied().unwrap_or(0)).collect();
            let branches = if old.branches == new.branches { hits.branches.0.clone() } else { Vec::new() };
            coverage.0.insert(new_id, Hits { statements: Counts(statements), branches: Counts(branches) });
        }
        coverage
    }

    /// Counts the branches that this or the other covers.
    pub fn branches_with(&self, other: &Coverage, function: &CodeLines) -> usize {
        let (own, other) = (&self.hits(function).branches, &other.hits(function).branches);
        (0..function.branches.len()).filter(|index| own.get(*index) + other.get(*index) > 0).count()
    }

    /// Lists the line of each statement that is executed, with the number of its tests.
    pub fn executed_lines(&self, function: &CodeLines) -> impl Iterator<Item = (u32, u32)> {
        let statements = function.statements.iter().zip(&self.hits(function).statements.0);
        statements.filter(|(_, tests)| **tests > 0).map(|(line, tests)| (*line, *tests))
    }

    fn hits(&self, function: &CodeLines) -> &Hits {
        static NONE: Hits = Hits { statements: Counts(Vec::new()), branches: Counts(Vec::new()) };
        self.0.get(&function.id).unwrap_or(&NONE)
    }

    pub fn branches(&self, function: &CodeLines) -> usize {
        self.hits(function).branches.0.iter().filter(|tests| **tests > 0).count()
    }

    pub fn lines(&self, function: &CodeLines) -> usize {
        self.executed_lines(function).map(|(line, _)| line).collect::<BTreeSet<_>>().len()
    }

    /// Adds a function to the `lines` of its file. `phi` is by line.
    pub fn add_lines(&self, function: &CodeLines, phi: &[(u32, f64)], lines: &mut BTreeMap<u32, Line>) {
        let hits = self.hits(function);
        for (index, &number) in function.statements.iter().enumerate() {
            let line = lines.entry(number).or_insert(Line { number, ..Line::default() });
            line.tests = line.tests.max(hits.statements.get(index));
        }
        for (number, phi) in phi {
            lines.entry(*number).and_modify(|line| line.phi = Some(line.phi.map_or(*phi, |known| known.min(*phi))));
        }
        // A branch on a line without a statement counts for the statement that it is part of, or else the first.
        for (index, number) in function.branches.iter().enumerate() {
            let nearest = lines.range(..=number).next_back().or(lines.first_key_value()).map(|(number, _)| *number);
            if let Some(line) = nearest.and_then(|number| lines.get_mut(&number)) {
                line.branches += 1;
                line.branches_covered += hits.branches.get(index).min(1);
            }
        }
    }
}
