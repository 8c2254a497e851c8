//! What keeps the code from being tested as it is, ranked by the functions affected.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use semipure_purify::{Analysis, UNDECLARED};
use semipure_report::{Limitation, Limitations, NameChoice};
use semipure_runtime::builtins::{self, Family};
use semipure_runtime::ir::{Instruction, Program};
use semipure_runtime::{Fault, FunctionId};

use crate::workspace::Workspace;

/// Each name with the functions that it affects, counted once each.
#[derive(Default)]
struct Tally(BTreeMap<String, Limitation>);

impl Tally {
    fn add(&mut self, file: &str, places: impl Iterator<Item = (String, u32)>) {
        let mut seen = BTreeSet::new();
        for (name, line) in places.filter(|(name, _)| seen.insert(name.clone())) {
            self.0
                .entry(name.clone())
                .or_insert_with(|| Limitation { name, functions: 0, file: file.to_owned(), line })
                .functions += 1;
        }
    }

    fn ranked(self) -> Vec<Limitation> {
        let mut all: Vec<_> = self.0.into_values().collect();
        all.sort_by_key(|limitation| Reverse(limitation.functions));
        all
    }
}

#[derive(Default)]
pub struct Tallies {
    unsupported: Tally,
    undefined: Tally,
    unmodelled: Tally,
}

impl Tallies {
    pub fn add(&mut self, workspace: &Workspace, analysis: &Analysis, ids: &[FunctionId]) {
        ids.iter().for_each(|id| self.add_function(workspace, analysis, *id));
    }

    /// What is `assumed` is told by the statistics of classes.
    pub fn ranked(self, assumed: Vec<Limitation>) -> Limitations {
        let Tallies { unsupported, undefined, unmodelled } = self;
        Limitations {
            unsupported: unsupported.ranked(),
            undefined: undefined.ranked(),
            unmodelled: unmodelled.ranked(),
            assumed,
        }
    }

    fn add_function(&mut self, workspace: &Workspace, analysis: &Analysis, id: FunctionId) {
        let (Tallies { unsupported, undefined, unmodelled }, project) = (self, workspace.project());
        let (module, function, mentions) =
            (project.module(id.module), workspace.translation.function(id), analysis.mentions(id));
        let mut line = function.line;
        let untranslated = function.instructions().filter_map(|instruction| {
            match instruction {
                Instruction::Statement(index) => line = function.statements[*index as usize].line,
                Instruction::Fail(Fault::Unsupported(reason)) => return Some((reason.clone(), line)),
                _ => {}
            }
            None
        });
        unsupported.add(&module.path, untranslated);

        let calls = |is_defined: bool| {
            let calls = mentions
                .outside
                .iter()
                .filter(move |call| !call.is_modelled && (call.family != Family::External) == is_defined);
            calls.map(|call| (format!("{}()", call.name), module.script.line(call.span.start)))
        };
        let variables = mentions.globals.iter().filter(|used| used.global.module == UNDECLARED);
        let variables = variables.map(|used| (project.global_name(used.global), module.script.line(used.span.start)));
        undefined
            .add(&module.path, calls(false).chain(variables.filter(|(name, _)| builtins::constant(name).is_none())));
        unmodelled.add(&module.path, calls(true));
    }
}

/// To be asked right after the analysis, as later stages look up names of their own.
pub fn name_choices(workspace: &Workspace) -> Vec<NameChoice> {
    let project = workspace.project();
    let selected: BTreeSet<_> = workspace.modules().into_iter().collect();
    let choices = project.choices().into_iter().filter(|choice| selected.contains(&choice.from));
    let mut choices: Vec<_> = choices
        .map(|choice| NameChoice {
            file: project.module(choice.from).path.clone(),
            name: choice.name,
            chosen: project.module(choice.chosen).path.clone(),
            reason: choice.reason.name().to_owned(),
            candidates: choice.candidates,
        })
        .collect();
    choices.dedup();
    choices
}
