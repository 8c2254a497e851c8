//! The commands that change the suite: `run`, and those that end as it does.

pub(crate) mod accept;
mod acceptor;
mod edits;
pub(crate) mod merge;
mod parts;
pub(crate) mod promote;
pub(crate) mod publish;
pub(crate) mod review;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use semipure_purify::Origin;
use semipure_report::{FindingDetails, Report};
use semipure_runtime::FunctionId;

pub use self::accept::Acceptance;
pub use self::edits::{Edit, EditKind, Plan};
pub use self::promote::Promoted;
pub use self::review::{Decision, Review, Reviewer};
use crate::check::untested::UntestedChange;
use crate::check::{Group, baseline, causes, failures};
use crate::config::Options;
use crate::findings::Findings;
use crate::follow::Step;
use crate::hand_written::HandWritten;
use crate::history::{History, Snapshot};
use crate::host::Host;
use crate::replay::Tested;
use crate::report::{ByHand, Draft, StaticAnalysis, documents};
use crate::search::{Concerns, extend_suites};
use crate::store::{MEMOS, Memos, Output, shard};
use crate::text::counted;
use crate::workspace::Repository;

/// What a command left that brought the output folder up to date.
#[non_exhaustive]
pub struct Run {
    pub report: Report,
    /// These go with the report's findings, by position.
    pub details: Vec<FindingDetails>,
    /// These stored tests no longer hold, and these changes wait to be accepted.
    pub failures: Vec<Group>,
    /// The tests are stored as these changes ask.
    pub followed: Vec<Step>,
    /// No stored test showed these changes of behaviour. Their inputs are tests now, which expect the new behaviour.
    pub recorded: Vec<Group>,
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
    pub tested: Tested,
    pub memos: Memos,
    pub output: Output,
    /// The untested changes that the user did not accept. Their functions get no new tests.
    held: Vec<UntestedChange>,
    recorded: Vec<Group>,
    /// The tests of these functions were accepted or deleted.
    accepted: BTreeSet<FunctionId>,
}

pub(crate) fn run(options: &Options, host: &Host) -> Result<Run> {
    let mut session = Session::open(options, host)?;
    session.record_untested_changes();
    session.finish()
}

impl Session {
    pub fn open(options: &Options, host: &Host) -> Result<Session> {
        let repository = Repository::open(options, host)?;
        let mut output = Output::open(&repository)?;
        let memos = MEMOS.read(&repository.out);
        let tested = Tested::read_to_change(repository)?;
        output.claim(&tested.workspace.repository);
        Ok(Session { tested, memos, output, held: Vec::new(), recorded: Vec::new(), accepted: BTreeSet::new() })
    }

    /// New tests would expect the new behaviour without a word, so each such change is told, and gets a test of its own.
    pub fn record_untested_changes(&mut self) {
        let changes = accept::untested(&self.tested);
        for change in &changes {
            self.tested
                .workspace
                .host()
                .warn(format_args!("{}; the suite expects the new behaviour from now on", change.group.cause));
        }
        accept::store_inputs(&mut self.tested, &changes);
        self.recorded = changes.into_iter().map(|change| change.group).collect();
    }

    /// Tells of the edits before any is written.
    fn announce(&mut self, edits: &[Edit]) {
        let workspace = &self.tested.workspace;
        edits.iter().for_each(|edit| workspace.host().note(edit));
        let deleted = edits.iter().filter(|edit| edit.kind.deletes()).count();
        if deleted > 0 {
            workspace.host().note(format_args!("deleting {} from the suite", counted(deleted, "test")));
        }
        let function = |edit: &Edit| workspace.project().function_named(Origin::Repository, &edit.file, &edit.function);
        self.accepted.extend(edits.iter().filter_map(function));
    }

    /// Explores what has changed, and brings the whole folder up to date.
    pub fn finish(mut self) -> Result<Run> {
        let run = self.update()?;
        let Session { tested, output, .. } = self;
        output.close()?;
        tested.workspace.repository.mention_unused_evidence();
        tested.workspace.host().clone().discard(tested);
        Ok(run)
    }

    fn update(&mut self) -> Result<Run> {
        let Session { tested, memos, output, held, recorded, accepted } = self;
        let Tested { ref workspace, ref mut suites, ref followed, ref seal } = *tested;
        let (project, mut options) = (workspace.project(), workspace.repository.options.clone());
        options.renamed.clear();
        let template = publish::template(workspace)?;
        let known = documents::known_findings(&workspace.repository)?;
        output.remove_stale(shard::RECORD)?;
        let history = History::new(workspace, seal);
        let analysis = StaticAnalysis::new(workspace);
        let hand_written = HandWritten::run(workspace, |_| true);
        hand_written.iter().for_each(|tests| tests.seed(workspace));
        let hand_written = hand_written.map(|tests| ByHand::new(workspace, tests));
        let waiting = followed.unsure.values().flatten().copied().chain(held.iter().map(|change| change.function));
        let concerns = Concerns { workspace, followed, history: &history, waiting: waiting.collect(), accepted };
        let had_tests = !suites.current.is_empty();
        extend_suites(workspace, analysis.twins.analysis(), suites, memos, &concerns, output)?;

        let is_whole = publish::renders_everything(workspace);
        let is_wanted = |path: &str| is_whole || workspace.selects(path);
        // A test that has just been made holds.
        let failing = parts::failing_functions(workspace, suites, |path| had_tests && is_wanted(path));
        let (mut failures, blamed) = failures::groups(workspace, &history, followed, &failing);
        failures.extend(held.iter().map(|change| change.group.clone()));
        let held_files: BTreeSet<_> = held.iter().flat_map(|change| &change.files).map(String::as_str).collect();
        Snapshot::write(workspace, history.snapshot(), suites, &held_files, output)?;
        baseline::keep(project, blamed, output)?;

        let roots = publish::named_modules(workspace, suites.functions().filter(|(path, _)| is_wanted(path)).collect());
        let mut texts = std::mem::take(suites).into_texts();
        texts.retain(|path, _| is_wanted(path));
        let stored = parts::Stored { texts, roots };

        let findings = Findings::collect(workspace, memos);
        let details = findings.details(workspace);
        let mut draft = Draft::new(&analysis, Some(memos), workspace.record.as_ref());
        let doubts = parts::publish_and_describe(workspace, &template, stored, &findings, &mut draft, output)?;
        let (mut report, mut supplement) = draft.finish(workspace, &findings, hand_written.as_ref());
        memos.clear();
        documents::judge(workspace, &mut report, &details, documents::previous(workspace), known.as_ref());
        report.gates.extend(doubts.gate(workspace));
        causes::add_causes(&failures, &options, &mut report, &mut supplement);
        documents::write(workspace, &analysis.twins, &report, &details, supplement, output)?;
        if let Some(shard) = options.shard {
            output.write(shard::RECORD, serde_json::to_string_pretty(&shard::Record::new(shard, workspace))?)?;
        }
        Ok(Run {
            meets_gates: report.meets_gates(),
            report,
            details,
            failures,
            followed: followed.steps.clone(),
            recorded: std::mem::take(recorded),
            out: workspace.out().to_owned(),
            options,
        })
    }
}
