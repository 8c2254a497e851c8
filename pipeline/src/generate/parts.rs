//! The steps of a run that go through the stored tests, a part of the repository at a time.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use semipure_oracle::render::Template;
use semipure_oracle::suite::Suite;

use super::publish::{self, Publisher};
use crate::findings::Findings;
use crate::replay::{Checked, Doubts, replay_files, replay_suites};
use crate::report::Draft;
use crate::store::{Output, Suites};
use crate::workspace::Workspace;

/// Replays the suites of the files that `wanted` accepts, and gives the functions that have a test which does not hold.
pub(super) fn failing_functions<'s>(
    workspace: &Workspace,
    suites: &'s Suites,
    wanted: impl Fn(&str) -> bool,
) -> Vec<Checked<'s>> {
    let failing = |part: &Workspace, paths: BTreeSet<String>| {
        let mut checked = replay_suites(part, suites, |path| paths.contains(path), None);
        checked.retain(|function| function.failed() > 0);
        checked
    };
    workspace.map_parts_of_files(suites.sources().into_iter().filter(|path| wanted(path)), failing).flatten().collect()
}

/// Replays, rates and renders the `stored` tests, and adds them to the report. Each part is let go when it is done.
pub(super) fn publish_and_describe(
    workspace: &Workspace,
    template: &Template,
    mut stored: BTreeMap<String, Suite>,
    findings: &Findings,
    draft: &mut Draft,
    output: &mut Output,
) -> Result<Doubts> {
    let functions = stored.iter().flat_map(|(path, suite)| suite.functions.iter().map(move |it| (path.as_str(), it)));
    let roots = publish::named_modules(workspace, functions.collect());
    let selected = workspace.files().map(|(file, _)| &file.path);
    let paths: BTreeSet<_> = stored.keys().chain(selected).cloned().collect();
    let mut doubts = Doubts::default();
    let write_stored = |publisher: &mut Publisher| {
        let write_part = |part: &Workspace, paths: BTreeSet<String>| {
            let suites: BTreeMap<_, _> = paths.iter().filter_map(|path| stored.remove_entry(path)).collect();
            let checked = replay_files(part, suites.iter(), Some(&part.evidence));
            let dropped = publisher.write_stored(&checked)?;
            draft.add(part, &part.functions_in(&paths), &checked, &dropped);
            doubts.add(part, &checked);
            Ok(())
        };
        workspace.map_parts_of_files(paths, write_part).collect()
    };
    let dropped = publish::write_in_parts(workspace, template, roots, findings, output, &mut drop, write_stored)?;
    draft.add(workspace, &[], &[], &dropped);
    Ok(doubts)
}
