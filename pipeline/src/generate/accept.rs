//! `semipure accept`.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use semipure_grammar::ast::Body;
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_oracle::{observe, replay};
use semipure_purify::Analysis;
use semipure_runtime::FunctionId;

use super::{Edit, EditKind, Plan, Run, Session};
use crate::check::untested::{UntestedChange, untested_changes};
use crate::config::Options;
use crate::follow::refitted;
use crate::history::History;
use crate::host::{Activity, Host};
use crate::replay::{Standing, Tested};
use crate::text::counted;
use crate::workspace::{Repository, Workspace, is_called, place, signature};

/// Which failures are to be accepted. The default is all of them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Acceptance {
    /// If there are any, only the tests of these functions change.
    pub functions: Vec<String>,
    /// If there are any, only the tests of these names change.
    pub tests: Vec<String>,
}

pub(crate) fn accept(acceptance: &Acceptance, options: &Options, host: &Host) -> Result<Run> {
    let mut session = Session::open(options, host)?;
    let edits;
    (edits, session.held) = apply(&mut session.tested, acceptance)?;
    announce(&edits, host);
    session.finish()
}

/// Writes nothing, and takes no lock.
pub(crate) fn plan(acceptance: &Acceptance, options: &Options, host: &Host) -> Result<Plan> {
    let mut tested = Tested::read_to_change(Repository::open(options, host)?)?;
    let (edits, _) = apply(&mut tested, acceptance)?;
    Ok(Plan { followed: tested.followed.steps, edits })
}

/// Tells of the edits before any is written.
pub(super) fn announce(edits: &[Edit], host: &Host) {
    edits.iter().for_each(|edit| host.note(edit));
    let deleted = edits.iter().filter(|edit| edit.kind.deletes()).count();
    if deleted > 0 {
        host.note(format_args!("deleting {} from the suite", counted(deleted, "test")));
    }
}

/// Changes the suite in memory, and also gives the untested changes that are not accepted.
fn apply(
    tested: &mut Tested,
    Acceptance { functions, tests }: &Acceptance,
) -> Result<(Vec<Edit>, Vec<UntestedChange>)> {
    let is_wanted = |name: &str| functions.is_empty() || functions.iter().any(|wanted| is_called(name, wanted));
    let Tested { workspace, suites, .. } = &*tested;
    let stored = || suites.functions().filter(|(path, _)| workspace.selects(path)).map(|(_, stored)| stored);
    let changes = untested(tested);
    let changed = |change: &UntestedChange| place(workspace.project(), change.function).1;
    for wanted in functions {
        let mut names = stored().map(|stored| stored.name.clone()).chain(changes.iter().map(changed));
        ensure!(names.any(|name| is_called(&name, wanted)), "the suite has no tests of a function `{wanted}`");
    }
    for wanted in tests {
        let mut cases = stored().filter(|stored| is_wanted(&stored.name)).flat_map(|stored| &stored.tests);
        ensure!(cases.any(|case| case.name == *wanted), "the suite has no test `{wanted}` of these functions");
    }
    let (accepted, held): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|change| tests.is_empty() && is_wanted(&changed(change)));
    let is_named = !functions.is_empty() || !tests.is_empty();
    let mut edits = accept_tests(tested, is_named, &|_, function, test| {
        is_wanted(function) && (tests.is_empty() || tests.iter().any(|wanted| wanted == test))
    });
    edits.extend(store_inputs(tested, &accepted));
    Ok((edits, held))
}

pub(super) fn untested(tested: &Tested) -> Vec<UntestedChange> {
    untested_changes(tested, &History::new(&tested.workspace, &tested.seal)).confirmed
}

/// Tells by its file, its function and its name whether a test is to be accepted.
type Wanted<'w> = &'w (dyn Fn(&str, &str, &str) -> bool + Sync);

/// Tests whose function may have become another are deleted only if the user has `named` them.
pub(super) fn accept_tests(
    Tested { workspace, suites, followed, .. }: &mut Tested,
    named: bool,
    wanted: Wanted,
) -> Vec<Edit> {
    let (workspace, followed) = (&*workspace, &*followed);
    let project = workspace.project();
    let analysis = Analysis::new(project, workspace.modules());
    let entries = suites
        .current
        .iter_mut()
        .flat_map(|(path, suite)| suite.functions.iter_mut().map(move |stored| (path, stored)));
    let accept = |(path, stored): (&String, &mut FunctionTests)| {
        let standing = Standing::of(project, path, stored);
        let function = match standing {
            Standing::Present(function) | Standing::Changed(function, _) => Some(function),
            Standing::Removed => None,
        };
        // In a file that does not parse, what seems to be gone may only be hidden.
        let syntax = function.and_then(|function| project.module(function.module).syntax(function.index));
        let is_hidden =
            !syntax.is_some_and(|syntax| matches!(syntax.body, Body::Block(_))) && workspace.is_damaged(path);
        let is_wanted =
            stored.tests.is_empty() || stored.tests.iter().any(|case| wanted(path, &stored.name, &case.name));
        if is_hidden || !is_wanted || !standing.is_selected(workspace, path) {
            return Vec::new();
        }
        let is_unsure = !named && followed.unsure.contains_key(&(path.clone(), stored.name.clone()));
        let acceptor = Acceptor { workspace, analysis: &analysis, path, standing, is_unsure, wanted };
        let task = function.map_or(Activity::Replaying.of_file(path), |id| Activity::Replaying.of(project, id));
        let Ok((accepted, edits)) = workspace.host().guard(task, || acceptor.accept(stored.clone())) else {
            return Vec::new();
        };
        *stored = accepted;
        edits
    };
    let edits = entries.collect::<Vec<_>>().into_par_iter().with_max_len(1).flat_map_iter(accept).collect();
    for (path, suite) in &mut suites.current {
        // An entry without tests says that the function's text was seen.
        suite
            .functions
            .retain(|stored| !stored.tests.is_empty() || Standing::of(project, path, stored) != Standing::Removed);
    }
    edits
}

/// Makes a test of each input that shows one of these changes.
pub(super) fn store_inputs(Tested { workspace, suites, .. }: &mut Tested, changes: &[UntestedChange]) -> Vec<Edit> {
    let project = workspace.project();
    let analysis = Analysis::new(project, changes.iter().map(|change| change.function.module));
    let mut edits = Vec::new();
    for UntestedChange { function, inputs, .. } in changes {
        let (file, name) = place(project, *function);
        let observe_all = || {
            inputs
                .iter()
                .filter_map(|input| observe(&workspace.translation, &analysis, input, "it changed").ok())
                .collect()
        };
        let cases: Vec<Case> =
            workspace.host().guard(Activity::Replaying.of(project, *function), observe_all).unwrap_or_default();
        let stored = suites.entry(project, *function);
        stored.signature = Some(signature(project, *function));
        for case in cases {
            if stored.tests.iter().all(|known| known.given != case.given) {
                let case = case.named_apart_from(&stored.tests).sealed();
                edits.push(Edit {
                    file: file.to_owned(),
                    function: name.clone(),
                    test: case.name.clone(),
                    kind: EditKind::Added,
                });
                stored.tests.push(case);
            }
        }
    }
    edits
}

/// Accepts the tests of one function.
struct Acceptor<'a> {
    workspace: &'a Workspace,
    analysis: &'a Analysis<'a>,
    path: &'a str,
    standing: Standing,
    is_unsure: bool,
    wanted: Wanted<'a>,
}

impl Acceptor<'_> {
    fn accept(&self, mut stored: FunctionTests) -> (FunctionTests, Vec<Edit>) {
        if let Standing::Changed(_, now) = &self.standing {
            stored.signature = Some(now.clone());
        }
        let (mut edits, mut position) = (Vec::new(), 0);
        while position < stored.tests.len() {
            let case = stored.tests.remove(position);
            let test = case.name.clone();
            let (kept, kind) = if (self.wanted)(self.path, &stored.name, &test) {
                self.accept_one(case, &stored.tests)
            } else {
                (Some(case), None)
            };
            edits.extend(kind.map(|kind| Edit {
                file: self.path.to_owned(),
                function: stored.name.clone(),
                test,
                kind,
            }));
            if let Some(case) = kept {
                stored.tests.insert(position, case);
                position += 1;
            }
        }
        (stored, edits)
    }

    /// Gives the test that takes its place, and what was done if it failed.
    fn accept_one(&self, case: Case, others: &[Case]) -> (Option<Case>, Option<EditKind>) {
        let function = match self.standing {
            Standing::Present(function) | Standing::Changed(function, _) => function,
            Standing::Removed if self.is_unsure => return (Some(case), Some(EditKind::Unsure)),
            Standing::Removed if case.is_kept_by_hand() => return (Some(case), Some(EditKind::KeptByHand)),
            Standing::Removed => return (None, Some(EditKind::FunctionGone)),
        };
        let has_same_signature = self.standing == Standing::Present(function);
        if (has_same_signature || case.is_kept_by_hand())
            && replay(&self.workspace.translation, function, &case).holds()
        {
            return (Some(case), None);
        }
        if case.is_kept_by_hand() {
            return (Some(case), Some(EditKind::KeptByHand));
        }
        match self.observed(function, &case, has_same_signature) {
            None => (None, Some(EditKind::InputUnusable)),
            Some(new) if others.iter().any(|other| other.given == new.given) => (None, Some(EditKind::Duplicate)),
            Some(new) if new.given == case.given && new.expect == case.expect && new.throws == case.throws => {
                (Some(case), None)
            }
            Some(new) => {
                let new = new.named_apart_from(others).sealed();
                let name = new.name.clone();
                (Some(new), Some(EditKind::Accepted { name }))
            }
        }
    }

    /// Records the test anew, from its input as it is or else as it can be made to fit. Its old path condition may no longer
    /// be true, and is dropped.
    fn observed(&self, function: FunctionId, case: &Case, has_same_signature: bool) -> Option<Case> {
        let project = self.workspace.project();
        let mut inputs = [case.given.clone(), refitted(project, function, &case.given)];
        if !has_same_signature {
            inputs.reverse();
        }
        let circumstance = case.name.split_once("_when_").map_or("", |(_, circumstance)| circumstance);
        let mut scenarios = inputs.iter().filter_map(|given| given.scenario(project, function).ok());
        scenarios.find_map(|scenario| observe(&self.workspace.translation, self.analysis, &scenario, circumstance).ok())
    }
}
