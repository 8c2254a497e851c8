//! `semipure run`.

use std::path::Path;

use anyhow::Result;

use crate::cli::Options;
use crate::output::Output;
use crate::pipeline::replay::replay_suites;
use crate::pipeline::report::{Results, Survey};
use crate::pipeline::summary::{self, command_line};
use crate::pipeline::{self, MEMOS, Memos, Workspace, documents, failures, publish, shard};
use crate::repository::Repository;
use crate::store::Suites;
use crate::{Status, terminal};

/// A command that changes an output folder, and holds its lock.
pub struct Session<'a> {
    pub workspace: Workspace,
    pub suites: Suites,
    pub memos: Memos,
    pub output: Output,
    path: Option<&'a Path>,
    options: &'a Options,
}

pub struct Updated {
    report: semipure_report::Report,
    failures: Vec<failures::Group>,
    meets_gate: bool,
}

pub fn run(path: Option<&Path>, options: &Options) -> Result<Status> {
    Session::open(path, options)?.finish()
}

impl<'a> Session<'a> {
    pub fn open(path: Option<&'a Path>, options: &'a Options) -> Result<Session<'a>> {
        let repository = Repository::open(path, options)?;
        let output = Output::open(&repository)?;
        let suites = Suites::read(&repository.out)?;
        let memos = MEMOS.read(&repository.out);
        Ok(Session { workspace: Workspace::new(repository, &suites, options)?, suites, memos, output, path, options })
    }

    /// Explores what has changed, and brings the whole folder up to date.
    pub fn update(&mut self) -> Result<Updated> {
        let Session { ref workspace, ref mut suites, ref mut memos, ref mut output, path, options } = *self;
        let template = publish::template(&workspace.repository)?;
        let known = documents::known_findings(&workspace.repository)?;
        output.remove_stale(shard::RECORD)?;
        let survey = Survey::new(workspace);
        pipeline::extend_suites(workspace, survey.twins.analysis(), suites, memos, output)?;

        let checked = replay_suites(workspace, suites, |_| true, Some(&workspace.evidence));
        let failures = failures::groups(workspace, &checked);
        let dropped = publish::write_scripts(workspace, &template, &checked, memos, output, drop)?;
        let mut report = survey.report(workspace, Some(Results { checked: &checked, memos, dropped: &dropped }));
        let meets_gate = super::check::meets_gate(workspace, &checked);
        let previous = rayon::join(|| drop(checked), || documents::previous(workspace)).1;
        documents::judge(workspace, &mut report, previous, known.as_ref());
        documents::write(workspace, &survey.twins, &report, output)?;
        if let Some(shard) = options.shard {
            output.write(
                shard::RECORD,
                serde_json::to_string_pretty(&shard::Record::new(shard, workspace, path, options))?,
            )?;
        }
        Ok(Updated { meets_gate: meets_gate && report.meets_gates(), report, failures })
    }

    /// Updates the folder, and tells how that went.
    pub fn finish(mut self) -> Result<Status> {
        let Updated { report, failures, meets_gate } = self.update()?;
        let Session { workspace, suites, output, path, options, .. } = self;
        output.close()?;
        crate::confidence::mention_unused_evidence(&workspace.repository);
        if options.json {
            terminal::result(serde_json::to_string(&report)?);
        } else {
            failures.iter().for_each(terminal::result);
            summary::print(&report);
            summary::row("output", workspace.out().display().to_string());
            summary::row("report", workspace.out().join(documents::PAGE).display().to_string());
            let next = match options.shard {
                _ if !failures.is_empty() => {
                    format!("mend the code, or if the change is meant: {}", command_line("accept", path, options))
                }
                Some(_) => "when all shards are done: semipure merge DIR... --out DIR".to_owned(),
                None => format!("after a change: {}", command_line("check", path, options)),
            };
            summary::row("next", next);
        }
        pipeline::abandon((workspace, suites, report));
        Ok(if failures.is_empty() && meets_gate { Status::Done } else { Status::Failed })
    }
}
