//! `semipure accept`.

use anyhow::{Result, ensure};
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_oracle::{observe, replay};
use semipure_purify::{Analysis, Origin};
use semipure_runtime::FunctionId;

use super::{Run, Session};
use crate::config::Options;
use crate::host::{Activity, Host};
use crate::replay::Standing;
use crate::workspace::{Workspace, is_called, signature};

pub fn accept(functions: &[String], options: &Options, host: &Host) -> Result<Run> {
    let mut session = Session::open(options, host)?;
    let Session { workspace, suites, .. } = &mut session;
    let project = workspace.project();
    for wanted in functions {
        let mut stored =
            suites.current.iter().filter(|(path, _)| workspace.selects(path)).flat_map(|(_, suite)| &suite.functions);
        ensure!(
            stored.any(|stored| is_called(&stored.name, wanted)),
            "the suite has no tests of a function `{wanted}`"
        );
    }
    let analysis = Analysis::new(project, workspace.modules());
    for (path, suite) in suites.current.iter_mut().filter(|(path, _)| workspace.selects(path)) {
        // In a file that does not parse, what seems to be gone may only be hidden.
        let is_damaged = workspace.sources.unreadable.iter().any(|(unreadable, _)| unreadable == path)
            || workspace
                .sources
                .files
                .iter()
                .any(|file| file.origin == Origin::Repository && file.path == *path && !file.is_whole());
        let is_wanted = |stored: &&mut FunctionTests| {
            functions.is_empty() || functions.iter().any(|wanted| is_called(&stored.name, wanted))
        };
        for stored in suite.functions.iter_mut().filter(is_wanted) {
            let function = match Standing::of(project, path, stored) {
                Standing::Present(function) | Standing::Changed(function, _) => Some(function),
                Standing::Removed => None,
            };
            let syntax = function.and_then(|function| project.module(function.module).syntax(function.index));
            if !is_damaged || syntax.is_some_and(|syntax| matches!(syntax.body, semipure_grammar::ast::Body::Block(_)))
            {
                let task = function.map_or(Activity::Replaying.of_file(path), |id| Activity::Replaying.of(project, id));
                if let Ok(accepted) = host.guard(task, || accept_tests(workspace, &analysis, function, stored.clone()))
                {
                    *stored = accepted;
                }
            }
        }
        suite.functions.retain(|stored| !stored.tests.is_empty());
    }
    drop(analysis);
    session.finish()
}

/// Gives each generated test that fails what its input yields now, or deletes it if that makes no test.
fn accept_tests(
    workspace: &Workspace,
    analysis: &Analysis,
    function: Option<FunctionId>,
    mut stored: FunctionTests,
) -> FunctionTests {
    let translation = &workspace.translation;
    if let (Some(function), Some(old)) = (function, &mut stored.signature) {
        *old = signature(workspace.project(), function);
    }
    let mut position = 0;
    while let Some(case) = stored.tests.get(position).cloned() {
        let replayed = function.map(|function| replay(translation, function, &case));
        let say = |what: &str| workspace.host().note(format_args!("{}: {}: {what}", stored.name, case.name));
        if replayed.as_ref().is_some_and(|replayed| replayed.holds()) {
            position += 1;
            continue;
        }
        if case.is_kept_by_hand() {
            say("left as it is, as it is kept by hand");
            position += 1;
            continue;
        }
        stored.tests.remove(position);
        let circumstance = case.name.split_once("_when_").map_or("", |(_, circumstance)| circumstance);
        let scenario = replayed.and_then(|replayed| replayed.scenario);
        match scenario.and_then(|scenario| observe(translation, analysis, &scenario, circumstance).ok()) {
            // The old path condition may no longer be true of it.
            Some(new) => {
                let new = Case::named_apart_from(new, &stored.tests).sealed();
                say(&format!("accepted as {}", new.name));
                stored.tests.insert(position, new);
                position += 1;
            }
            None => say("deleted, as its input no longer makes a test"),
        }
    }
    stored
}
