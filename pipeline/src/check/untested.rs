//! The changes that no stored test shows: each edited function whose tests all hold is compared with its earlier self.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use semipure_generator::{Difference, Equivalence};
use semipure_oracle::suite::Given;
use semipure_oracle::{Mismatch, own_hash, replay};
use semipure_runtime::FunctionId;
use semipure_runtime::scenario::Scenario;
use serde::Serialize;

use super::baseline::{Changes, Item, items};
use super::{CauseKind, Failure, Group};
use crate::follow::{Outline, Pairing};
use crate::history::History;
use crate::host::Activity;
use crate::replay::{Standing, Tested};
use crate::search::Comparer;
use crate::workspace::place;

#[derive(Default)]
pub(crate) struct UntestedChanges {
    pub confirmed: Vec<UntestedChange>,
    pub undecided: Vec<Undecided>,
}

pub(crate) struct UntestedChange {
    pub function: FunctionId,
    /// The versions differ on each of these.
    pub inputs: Vec<Scenario>,
    /// The change is in these files.
    pub files: Vec<String>,
    pub group: Group,
}

/// An edited function whose tests hold, and that is not proved to do what it did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Undecided {
    pub file: String,
    pub function: String,
    /// Whether it was compared with its earlier text. That may be missing, as in a clone without history.
    pub compared: bool,
}

pub(crate) fn untested_changes(tested: &Tested, history: &History) -> UntestedChanges {
    let Tested { workspace, followed, .. } = tested;
    let project = workspace.project();
    let mut found = UntestedChanges::default();
    // The suite knows the outline of the text that it saw, so the version that had it can be told.
    let is_open =
        |function: &FunctionId| workspace.selects_function(*function) && holding_inputs(tested, *function).is_some();
    let mut edited: BTreeSet<_> = followed.edited.par_iter().map(|(function, _)| *function).filter(is_open).collect();
    let mut compare =
        |pairing: &Pairing, edited: &mut BTreeSet<FunctionId>, mut pairs: Vec<(FunctionId, FunctionId)>| {
            edited.retain(|new| {
                let old = pairing
                    .old_function(*new)
                    .filter(|old| Outline::of(pairing.old.project(), *old).as_ref() == followed.edited.get(new));
                if let Some(old) = old
                    && (!pairing.has_same_code(old, *new) || has_other_surroundings(pairing, old, *new))
                {
                    pairs.push((old, *new));
                }
                old.is_none()
            });
            search(tested, pairing, pairs, &mut found);
        };
    if let Some(latest) = history.latest() {
        compare(&latest, &mut edited, affected(tested, &latest));
    }
    let file_of = |function: &FunctionId| {
        followed.origins.get(function).map_or(place(project, *function).0, |origin| &origin.0).to_owned()
    };
    let files: BTreeSet<_> = edited.iter().map(file_of).collect();
    for version in history.older(files.into_iter()) {
        compare(&version, &mut edited, Vec::new());
        if edited.is_empty() {
            break;
        }
    }
    let is_only_renamed = |function: &FunctionId| {
        Outline::of(project, *function).is_some_and(|new| followed.explains(&followed.edited[function], &new))
    };
    for (file, function) in
        edited.iter().filter(|function| !is_only_renamed(function)).map(|function| place(project, *function))
    {
        found.undecided.push(Undecided { file: file.to_owned(), function, compared: false });
    }
    found
}

/// Gives the functions that changed although the suite cannot tell: it has no outline of them, or the change is in a
/// constant, an initialiser or an enum.
fn affected(tested: &Tested, pairing: &Pairing) -> Vec<(FunctionId, FunctionId)> {
    let Tested { workspace, suites, followed, .. } = tested;
    let affected = |new: FunctionId| {
        let old = pairing.old_function(new).filter(|_| !followed.edited.contains_key(&new))?;
        let (path, name) = place(workspace.project(), new);
        let is_seen = suites.current.get(path).is_some_and(|suite| suite.code(&name).is_some());
        let has_changed =
            if pairing.has_same_code(old, new) { has_other_surroundings(pairing, old, new) } else { !is_seen };
        if has_changed { Some((old, new)) } else { None }
    };
    workspace.functions().into_par_iter().filter_map(affected).collect()
}

/// Whether the same text means something else now.
fn has_other_surroundings(pairing: &Pairing, old: FunctionId, new: FunctionId) -> bool {
    let (before, after) = (pairing.old.project(), pairing.new.project());
    let has_same_names =
        || place(before, old).1 == place(after, new).1 && Outline::of(before, old) == Outline::of(after, new);
    let has_other_hash = own_hash(&pairing.old.translation, old) != own_hash(&pairing.new.translation, new);
    (has_other_hash && has_same_names()) || changes(pairing, new).keys().any(|item| matches!(item, Item::Global(_)))
}

/// Gives what changed of a function's own text and of the globals that it names.
fn changes(pairing: &Pairing, function: FunctionId) -> Changes {
    let items = items(pairing.new.project(), FxHashSet::from_iter([function]));
    items.into_iter().filter_map(|item| Some((item, Some(item.changed_from(pairing)?)))).collect()
}

/// Gives the inputs of the function's tests, if they all hold.
fn holding_inputs(Tested { workspace, suites, .. }: &Tested, function: FunctionId) -> Option<Vec<Scenario>> {
    let project = workspace.project();
    let Some(stored) = suites.of(project, function) else { return Some(Vec::new()) };
    if Standing::of(project, place(project, function).0, stored) != Standing::Present(function) {
        return None;
    }
    let input = |case| {
        let replayed = replay(&workspace.translation, function, case);
        if replayed.holds() { replayed.scenario } else { None }
    };
    workspace
        .host()
        .guard(Activity::Replaying.of(project, function), || stored.tests.iter().map(input).collect())
        .ok()?
}

/// Whether a test that holds now fails on the old version, so that the change was accepted since.
fn is_accepted(
    Tested { workspace, suites, followed, .. }: &Tested,
    pairing: &Pairing,
    old: FunctionId,
    new: FunctionId,
) -> bool {
    // A test that was given new names fails there for that reason alone.
    let Some(stored) = suites.of(workspace.project(), new).filter(|_| followed.steps.is_empty()) else { return false };
    let any_fails = || stored.tests.iter().any(|case| !replay(&pairing.old.translation, old, case).holds());
    !followed.edited.contains_key(&new)
        && workspace.host().guard(Activity::Replaying.of(workspace.project(), new), any_fails) == Ok(true)
}

fn search(tested: &Tested, pairing: &Pairing, mut pairs: Vec<(FunctionId, FunctionId)>, found: &mut UntestedChanges) {
    let project = tested.workspace.project();
    pairs.sort_by_key(|(_, new)| (new.module, Item::Function(*new).line(project)));
    let open = pairs.into_par_iter().filter(|(old, new)| !is_accepted(tested, pairing, *old, *new));
    let (pairs, inputs): (Vec<_>, Vec<_>) =
        open.filter_map(|pair| Some((pair, holding_inputs(tested, pair.1)?))).unzip();
    if pairs.is_empty() {
        return;
    }
    let comparer = Comparer::new(pairing, &pairs);
    let progress = tested.workspace.host().progress.begin("comparing", pairs.len(), pairs.len() as u64);
    let compare = |((old, new), inputs): (&(FunctionId, FunctionId), Vec<Scenario>)| {
        let equivalence = comparer.compare(*old, *new, inputs);
        progress.advance(1);
        (*new, equivalence)
    };
    for (function, equivalence) in pairs.par_iter().zip(inputs).with_max_len(1).map(compare).collect::<Vec<_>>() {
        let (file, name) = place(project, function);
        match equivalence {
            Equivalence::Same => {}
            Equivalence::Undecided => {
                found.undecided.push(Undecided { file: file.to_owned(), function: name, compared: true })
            }
            Equivalence::Differs(differences) => {
                let failure = |Difference { scenario, contrast }: &Difference| Failure {
                    file: file.to_owned(),
                    function: name.clone(),
                    name: String::new(),
                    inputs: Given::of(project, scenario).map(|given| given.summary()).unwrap_or_default(),
                    mismatches: vec![Mismatch {
                        subject: contrast.subject.clone(),
                        expected: contrast.old.clone(),
                        actual: contrast.new.clone(),
                    }],
                };
                let line = Item::Function(function).line(project);
                let changes = changes(pairing, function);
                let files =
                    changes.keys().map(|item| item.place(project).0.path.clone()).chain([file.to_owned()]).collect();
                let group = Group {
                    kind: CauseKind::UntestedChange,
                    cause: format!("{name} ({file}:{line}) behaves differently, and no stored test shows it"),
                    ..Group::of_changes(project, &changes, differences.iter().map(failure).collect())
                };
                let inputs = differences.into_iter().map(|difference| difference.scenario).collect();
                found.confirmed.push(UntestedChange { function, inputs, files, group });
            }
        }
    }
}
