//! What an exploration found besides tests, kept for as long as the function's fingerprint stays the same.

use std::collections::BTreeMap;

use semipure_generator::Exploration;
use semipure_oracle::suite::Given;
use semipure_purify::{Origin, Project};
use semipure_report::Pruning;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::{Function, Program};
use semipure_translator::Translation;
use serde::{Deserialize, Serialize};

use super::Notes;
use crate::workspace::place;

pub const MEMOS: Notes = Notes("state");

/// By file, then by function.
pub type Memos = BTreeMap<String, BTreeMap<String, Memo>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memo {
    /// Of the function's fingerprint and its stored tests.
    pub key: String,
    /// Of what the user asked for. While that stays the same, the function gains no tests by chance.
    pub request: String,
    /// So many tests were found by chance, and are not stored.
    pub withheld: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blockers: Vec<Blocker>,
    pub pruning: Pruning,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub timed_out: bool,
    /// Why scenarios that were found gave no test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trouble: Option<String>,
    /// How the search crashed or hung.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given_up: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: String,
    /// The file and name of the function that has the fault, if that is not the explored one.
    pub callee: Option<(String, String)>,
    pub at: Position,
    pub message: String,
    pub given: Option<Given>,
    pub plausibility: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blocker {
    pub kind: String,
    pub name: String,
    pub at: Position,
    pub branches: usize,
}

/// A line as a statement of its function and the lines after that, which survives new comments.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position(Option<usize>, i64);

impl Position {
    fn of(function: &Function, line: u32) -> Position {
        let before = function.statements.iter().enumerate().filter(|(_, statement)| statement.line <= line);
        let nearest = before.min_by_key(|(_, statement)| line - statement.line);
        let start = nearest.map_or(function.line, |(_, statement)| statement.line);
        Position(nearest.map(|(index, _)| index), i64::from(line) - i64::from(start))
    }

    pub fn line(self, function: &Function) -> u32 {
        let start =
            self.0.and_then(|index| function.statements.get(index)).map_or(function.line, |statement| statement.line);
        u32::try_from(i64::from(start) + self.1).unwrap_or(start)
    }
}

impl Memo {
    pub fn new(translation: &Translation, function: FunctionId, exploration: &Exploration) -> Memo {
        let (project, code) = (translation.project(), translation.function(function));
        let finding = |finding: &semipure_generator::Finding| {
            let origin = project.module(finding.function.module).origin;
            let has_source = !finding.function.is_initializer() && !matches!(origin, Origin::Model | Origin::Evaluated);
            let callee = (has_source && finding.function != function).then(|| place(project, finding.function));
            Finding {
                kind: finding.kind.to_owned(),
                callee: callee.map(|(path, name)| (path.to_owned(), name)),
                at: if has_source {
                    Position::of(translation.function(finding.function), finding.line)
                } else {
                    Position(None, 0)
                },
                message: finding.message.clone(),
                given: finding.scenario.as_ref().and_then(|scenario| Given::of(project, scenario)),
                plausibility: finding.plausibility,
            }
        };
        let blocker = |blocker: &semipure_generator::Blocker| Blocker {
            kind: blocker.kind.to_owned(),
            name: blocker.name.clone(),
            at: Position::of(code, blocker.line),
            branches: blocker.branches,
        };
        let semipure_generator::Pruning { outside_calls, outside_calls_pruned, objects, objects_pruned } =
            exploration.pruning;
        Memo {
            findings: exploration.findings.iter().map(finding).collect(),
            blockers: exploration.blockers.iter().map(blocker).collect(),
            pruning: Pruning { outside_calls, outside_calls_pruned, objects, objects_pruned },
            timed_out: exploration.timed_out,
            ..Memo::default()
        }
    }
}

impl Finding {
    /// The function that has the fault, when `explored` was called.
    pub fn function(&self, project: &Project, explored: FunctionId) -> Option<FunctionId> {
        let Some((path, name)) = &self.callee else { return Some(explored) };
        let mut others = project.files().filter(|(file, _)| file.path == *path);
        project
            .function_named(Origin::Repository, path, name)
            .or_else(|| others.find_map(|(file, _)| project.function_named(file.origin, path, name)))
    }
}
