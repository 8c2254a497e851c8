//! The steps of a run that go through the stored tests, a part of the repository at a time.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use semipure_oracle::render::Template;
use semipure_oracle::suite::Suite;
use semipure_runtime::ModuleId;

use super::publish::{self, Publisher};
use crate::findings::Findings;
use crate::replay::{Checked, Doubts, replay_files, replay_suites};
use crate::report::Draft;
use crate::store::{Output, Suites};
use crate::workspace::Workspace;

/// The suites that wait for their part.
pub(super) struct Stored {
    pub texts: BTreeMap<String, String>,
    /// The modules that their tests name.
    pub roots: BTreeSet<ModuleId>,
}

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
    stored: Stored,
    findings: &Findings,
    draft: &mut Draft,
    output: &mut Output,
) -> Result<Doubts> {
    let Stored { mut texts, roots } = stored;
    let selected = workspace.files().map(|(file, _)| &file.path);
    let paths: BTreeSet<_> = texts.keys().chain(selected).cloned().collect();
    let mut doubts = Doubts::default();
    let write_stored = |publisher: &mut Publisher| {
        let write_part = |part: &Workspace, paths: BTreeSet<String>| {
            let texts: Vec<_> = paths.iter().filter_map(|path| texts.remove_entry(path)).collect();
            let parse = |(path, text): (String, String)| Ok((path, Suite::parse(&text)?));
            let suites = texts.into_par_iter().with_max_len(1).map(parse).collect::<Result<BTreeMap<_, _>>>()?;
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
