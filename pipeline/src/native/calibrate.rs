//! `semipure calibrate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use semipure_oracle::native::{Observation, Probe, Record, SCRIPT_FOLDER, Session, THROWAWAY_PROJECT, Usage};
use semipure_runtime::ir::Program;

use super::connection::{connect, hand_over};
use super::names::Names;
use super::{Attempt, ByHand, UNCONNECTED};
use crate::config::Options;
use crate::host::Host;
use crate::replay::{Checked, Tested, replay_suites};
use crate::store::{Output, Suites};
use crate::text::counted;
use crate::workspace::{Repository, Workspace};

/// The evidence of an environment, after probes were added to it.
#[non_exhaustive]
pub struct Calibration {
    pub record: Record,
    /// The record is stored in this file.
    pub file: PathBuf,
    pub probes: usize,
    /// So many of the probes gave a result.
    pub answered: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Operations, constants and names. Their probes touch nothing.
    Language,
    /// The calls of the outside. Their probes make datapoints and files.
    Models,
}

/// What an installation was asked, and what it said.
pub(super) struct Answers {
    pub probes: Vec<Probe>,
    observations: Vec<Option<Observation>>,
    /// Whether it has each function.
    functions: Vec<(String, Option<bool>)>,
}

pub fn calibrate(subject: Subject, by_hand: &ByHand, options: &Options, host: &Host) -> Result<Attempt<Calibration>> {
    if subject == Subject::Language && by_hand.read_logs()?.is_of_bundle() {
        let (check, calibration) = super::check::import(by_hand, false, options, host)?;
        if let Some(check) = &check.result {
            let (passed, failed) = (check.passed, check.failed);
            host.note(format_args!("tests: {passed} passed, {failed} failed; `check --native --import` tells why"));
        }
        return Ok(Attempt { result: calibration, steps: check.steps });
    }
    let repository = Repository::open(options, host)?;
    let mut output = Output::open(&repository)?;
    let suites = Suites::read(&repository.out)?;
    let Tested { workspace, suites, .. } = Tested::of(repository, suites)?;
    let checked = replay_suites(&workspace, &suites, |source| workspace.selects(source), None);
    let mut session = connect(&workspace, by_hand, &[], &mut output)?;
    let record = Record::open(workspace.out(), &workspace.repository.environment, &session)?;
    let answers = match subject {
        Subject::Language => ask(&workspace, &checked, &mut session)?,
        Subject::Models => ask_of_models(&workspace, &checked, &mut session)?,
    };
    ensure!(!answers.probes.is_empty(), "the selected code has nothing to probe");
    let waiting = session.finish();
    for script in ["0-functions", "probes", "models"] {
        output.remove_stale(&format!("{SCRIPT_FOLDER}/{script}"))?;
    }

    let mut calibration = None;
    if let Some(mut record) = record {
        let added = answers.add_to(&mut record, &workspace);
        ensure!(added.answered > 0, "no probe has a usable result, so no evidence is stored");
        super::store(&record, &output)?;
        calibration = Some(added);
    }
    output.close()?;
    let how = match subject {
        Subject::Language => UNCONNECTED.to_owned(),
        Subject::Models => format!("with `WCCOActrl -log +stderr` in a running project named {THROWAWAY_PROJECT}"),
    };
    hand_over(calibration, &waiting, by_hand, &how)
}

/// Asks which functions exist, and then probes the operations and constants.
pub(super) fn ask(workspace: &Workspace, checked: &[Checked], session: &mut Session) -> Result<Answers> {
    let names = Names::of(workspace);
    let mut usage = usage(workspace, checked);
    names.variables.iter().for_each(|name| usage.add_constant(name));
    let probes = usage.probes(&workspace.evidence);
    announce(workspace, &probes);
    let functions = Vec::from_iter(names.functions);
    let exist = session.functions_exist(&functions)?;
    let observations = session.probe("probes", &probes)?;
    Ok(Answers { probes, observations, functions: functions.into_iter().zip(exist).collect() })
}

fn ask_of_models(workspace: &Workspace, checked: &[Checked], session: &mut Session) -> Result<Answers> {
    let probes = usage(workspace, checked).model_probes();
    announce(workspace, &probes);
    let observations = session.probe_models(&probes)?;
    Ok(Answers { probes, observations, functions: Vec::new() })
}

fn announce(workspace: &Workspace, probes: &[Probe]) {
    let name = &workspace.repository.environment;
    workspace.host().note(format_args!("{} for the environment `{name}`", counted(probes.len(), "probe")));
}

fn usage(workspace: &Workspace, checked: &[Checked]) -> Usage {
    let mut usage = Usage::default();
    workspace.functions().into_iter().for_each(|id| usage.add_function(workspace.translation.function(id)));
    let tests = checked.iter().filter(|function| workspace.selects(function.path)).flat_map(|function| &function.tests);
    super::add_tests(
        &mut usage,
        workspace,
        &tests.filter_map(|test| test.replay.scenario.as_ref()).collect::<Vec<_>>(),
    );
    usage
}

impl Answers {
    pub(super) fn add_to(&self, record: &mut Record, workspace: &Workspace) -> Calibration {
        for (probe, observation) in self.probes.iter().zip(&self.observations) {
            observation.iter().for_each(|observation| record.add(probe, observation));
        }
        for (name, exists) in &self.functions {
            exists.iter().for_each(|exists| record.set_function(name, *exists));
        }
        let missing = super::names::missing_builtins(record);
        if !missing.is_empty() {
            let (name, missing) = (&record.environment, missing.join(", "));
            workspace.host().warn(format_args!("`{name}` lacks built-ins that the tests call: {missing}"));
        }
        Calibration {
            record: record.clone(),
            file: workspace.out().join(record.path()),
            probes: self.probes.len(),
            answered: self.observations.iter().flatten().count(),
        }
    }
}
