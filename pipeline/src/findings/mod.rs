//! The findings of today's source: what [`checks`] read in the code and what the searches found, ranked and grouped.

mod checks;
pub mod code;
mod dismissal;
mod entries;
mod group;
pub mod occurrence;
mod searched;
pub mod sightings;
mod site;
mod vocabulary;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_purify::Origin;
use semipure_report::{Diagnostic, Finding, FindingDetails};
use semipure_runtime::{FunctionId, ModuleId};

use self::checks::Checker;
pub use self::group::Group;
use self::group::group;
use self::occurrence::Occurrence;
use self::sightings::{SIGHTINGS, Sightings};
use crate::store::{Memo, Memos, memo};
use crate::workspace::Workspace;

/// What a search ranks lower than this cannot turn out to be likely.
const WORTH_A_LOOK: u8 = 35;

/// The findings, the likeliest first.
#[derive(Default)]
pub struct Findings {
    pub selected: Vec<Group>,
    /// These are the likely ones that only the searches of other files show. They keep their failing tests.
    pub unselected: Vec<Group>,
}

impl Findings {
    pub fn collect(workspace: &Workspace, memos: &Memos) -> Findings {
        Findings::with_sightings(workspace, memos, &SIGHTINGS.read(workspace.out()))
    }

    pub fn with_sightings(workspace: &Workspace, memos: &Memos, sightings: &Sightings) -> Findings {
        let (project, checker) = (workspace.project(), Checker::new(workspace));
        let mut stored = Vec::new();
        for (path, functions) in memos {
            for (name, memo) in functions.iter().filter(|(_, memo)| !memo.findings.is_empty()) {
                let Some(called) = project.function_named(Origin::Repository, path, name) else { continue };
                let is_wanted = |it: &&memo::Finding| workspace.selects(path) || it.plausibility >= WORTH_A_LOOK;
                stored.extend(memo.findings.iter().filter(is_wanted).map(|finding| (called, finding)));
            }
        }
        let mut all = occurrences(workspace, &checker, &stored, workspace.functions());
        all.extend(checker.check_modules(&workspace.modules()));
        sightings::apply(workspace, sightings, &mut all);

        let is_selected = |module: ModuleId| workspace.selects(&project.module(module).path);
        let is_shown = |it: &Occurrence| is_selected(it.witness.as_ref().map_or(it.module, |it| it.called.module));
        let (selected, unselected): (Vec<_>, Vec<_>) = grouped(workspace, all)
            .into_iter()
            .partition(|group| group.places.iter().any(|it| is_shown(it) || is_selected(it.module)));
        Findings { selected, unselected }
    }

    /// Gives those that the search of one function has found, and those that its own text shows.
    pub fn of_function(workspace: &Workspace, function: FunctionId, memo: &Memo) -> Findings {
        let stored: Vec<_> = memo.findings.iter().map(|finding| (function, finding)).collect();
        let mut selected =
            grouped(workspace, occurrences(workspace, &Checker::new(workspace), &stored, vec![function]));
        selected.retain(|group| {
            group.shown().witness.is_some()
                || (group.shown().function == Some(function) && group.rank() >= Finding::LIKELY)
        });
        Findings { selected, unselected: Vec::new() }
    }

    pub fn diagnostics(&self, workspace: &Workspace) -> Vec<Diagnostic> {
        self.selected.par_iter().map(|group| group.diagnostic(workspace.project())).collect()
    }

    pub fn plain(&self, workspace: &Workspace) -> Vec<Finding> {
        self.diagnostics(workspace).into_iter().map(|diagnostic| diagnostic.finding).collect()
    }

    pub fn details(&self, workspace: &Workspace) -> Vec<FindingDetails> {
        self.diagnostics(workspace).into_iter().map(|diagnostic| diagnostic.details).collect()
    }
}

/// Replays the stored faults, and checks these functions and those that the faults are in.
fn occurrences(
    workspace: &Workspace,
    checker: &Checker,
    stored: &[(FunctionId, &memo::Finding)],
    functions: Vec<FunctionId>,
) -> Vec<Occurrence> {
    let replay = |part: &Workspace, stored: Vec<&(FunctionId, &memo::Finding)>| {
        let stored = stored.into_par_iter().with_max_len(4);
        stored.filter_map(|(called, finding)| searched::occurrence(part, *called, finding)).collect::<Vec<_>>()
    };
    let mut found: Vec<_> = workspace.map_parts(stored, |_| 1, replay).flatten().collect();
    let functions: BTreeSet<_> = functions.into_iter().chain(found.iter().filter_map(|it| it.function)).collect();
    found.extend(checker.check_functions(&Vec::from_iter(functions)));
    found
}

fn grouped(workspace: &Workspace, mut occurrences: Vec<Occurrence>) -> Vec<Group> {
    let project = workspace.project();
    let mut comments = FxHashMap::default();
    for occurrence in &mut occurrences {
        let module = project.module(occurrence.module);
        let all = comments.entry(module.id).or_insert_with(|| dismissal::in_comments(module, workspace.host()));
        let line = module.script.line(occurrence.span.start);
        occurrence.dismissed = all.iter().find(|it| it.covers(line, &occurrence.kind)).map(|it| it.reason.clone());
    }
    let mut groups = group(project, occurrences);
    for group in &mut groups {
        if let Some(reason) = workspace.repository.config.dismiss.get(&group.id) {
            group.places[0].dismissed = Some(reason.clone());
        }
    }
    groups.sort_by_key(|group| (Reverse(group.rank()), group.shown().module, group.shown().span));
    groups
}
