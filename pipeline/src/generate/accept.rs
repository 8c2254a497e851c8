//! `semipure accept`.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use semipure_grammar::ast::Body;
use semipure_oracle::observe;
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_purify::Analysis;

use super::acceptor::{Acceptor, Constructions, Wanted};
use super::{Edit, EditKind, Plan, Run, Session};
use crate::check::untested::{UntestedChange, untested_changes};
use crate::config::Options;
use crate::history::History;
use crate::host::{Activity, Host};
use crate::replay::{Standing, Tested};
use crate::search::Explorer;
use crate::workspace::{Repository, is_called, place, signature};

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
    session.announce(&edits);
    session.finish()
}

/// Writes nothing, and takes no lock.
pub(crate) fn plan(acceptance: &Acceptance, options: &Options, host: &Host) -> Result<Plan> {
    let mut tested = Tested::read_to_change(Repository::open(options, host)?)?;
    let (edits, _) = apply(&mut tested, acceptance)?;
    Ok(Plan { followed: tested.followed.steps, edits })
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

/// Tests whose function may have become another are deleted only if the user has `named` them.
pub(super) fn accept_tests(
    Tested { workspace, suites, followed, .. }: &mut Tested,
    named: bool,
    wanted: Wanted,
) -> Vec<Edit> {
    let (workspace, followed) = (&*workspace, &*followed);
    let project = workspace.project();
    let analysis = Analysis::new(project, workspace.modules());
    let (explorer, constructions) = (Explorer::new(workspace, &analysis), Constructions::default());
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
        let acceptor = Acceptor {
            workspace,
            analysis: &analysis,
            explorer: &explorer,
            constructions: &constructions,
            path,
            standing,
            is_unsure,
            wanted,
        };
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
