//! The commands that change the suite: `run`, and those that end as it does.

pub(crate) mod accept;
pub(crate) mod merge;
pub(crate) mod promote;
pub(crate) mod publish;

use std::path::PathBuf;

use anyhow::Result;
use semipure_report::Report;

pub use self::promote::Promoted;
use crate::config::Options;
use crate::host::Host;
use crate::replay::{Group, failures, meets_confidence_gate, replay_suites};
use crate::report::{Results, StaticAnalysis, documents};
use crate::search::extend_suites;
use crate::store::{MEMOS, Memos, Output, Suites, ensure_same_source, shard};
use crate::workspace::{Repository, Workspace};

/// What a command left that brought the output folder up to date.
#[non_exhaustive]
pub struct Run {
    pub report: Report,
    /// These stored tests no longer hold.
    pub failures: Vec<Group>,
    pub meets_gates: bool,
    /// This is the output folder.
    pub out: PathBuf,
    /// These options ask for the same source and output again, which after `merge` the caller's may not.
    pub options: Options,
}

impl Run {
    /// Tells whether every test holds and every gate is met.
    pub fn is_success(&self) -> bool {
        self.failures.is_empty() && self.meets_gates
    }
}

/// A command that changes an output folder, and holds its lock.
pub(crate) struct Session {
    pub workspace: Workspace,
    pub suites: Suites,
    pub memos: Memos,
    pub output: Output,
}

impl Session {
    pub fn open(options: &Options, host: &Host) -> Result<Session> {
        let repository = Repository::open(options, host)?;
        let mut output = Output::open(&repository)?;
        let suites = Suites::read(&repository.out)?;
        let memos = MEMOS.read(&repository.out);
        let workspace = Workspace::new(repository, &suites.sources())?;
        let names: std::collections::HashSet<_> = workspace
            .project()
            .modules()
            .flat_map(|module| module.function_ids().map(|id| module.qualified_name(id.index)))
            .collect();
        let found =
            suites.current.values().flat_map(|suite| &suite.functions).filter(|stored| names.contains(&stored.name));
        ensure_same_source(&workspace.repository, &suites, found.count())?;
        output.claim(&workspace.repository);
        Ok(Session { workspace, suites, memos, output })
    }

    /// Explores what has changed, and brings the whole folder up to date.
    pub fn finish(mut self) -> Result<Run> {
        let run = self.update()?;
        let Session { workspace, suites, output, .. } = self;
        output.close()?;
        workspace.repository.mention_unused_evidence();
        workspace.host().clone().discard((workspace, suites));
        Ok(run)
    }

    fn update(&mut self) -> Result<Run> {
        let Session { ref workspace, ref mut suites, ref mut memos, ref mut output } = *self;
        let options = workspace.repository.options.clone();
        let template = publish::template(&workspace.repository)?;
        let known = documents::known_findings(&workspace.repository)?;
        output.remove_stale(shard::RECORD)?;
        let analysis = StaticAnalysis::new(workspace);
        extend_suites(workspace, analysis.twins.analysis(), suites, memos, output)?;

        let checked = replay_suites(workspace, suites, |_| true, Some(&workspace.evidence));
        let failures = failures::groups(workspace, &checked);
        let dropped = publish::write_scripts(workspace, &template, &checked, memos, output, drop)?;
        let mut report = analysis.report(workspace, Some(Results { checked: &checked, memos, dropped: &dropped }));
        let is_confident = meets_confidence_gate(workspace, &checked);
        let previous = rayon::join(|| drop(checked), || documents::previous(workspace)).1;
        documents::judge(workspace, &mut report, previous, known.as_ref());
        documents::write(workspace, &analysis.twins, &report, output)?;
        if let Some(shard) = options.shard {
            output.write(shard::RECORD, serde_json::to_string_pretty(&shard::Record::new(shard, workspace))?)?;
        }
        let meets_gates = is_confident && report.meets_gates();
        Ok(Run { report, failures, meets_gates, out: workspace.out().to_owned(), options })
    }
}
