//! `semipure calibrate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use semipure_oracle::native::{Probe, Record, SCRIPT_FOLDER, Usage};
use semipure_runtime::ir::Program;

use super::{Attempt, ByHand};
use crate::config::Options;
use crate::host::Host;
use crate::replay::{Tested, replay_suites};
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

pub fn calibrate(by_hand: &ByHand, options: &Options, host: &Host) -> Result<Attempt<Calibration>> {
    let repository = Repository::open(options, host)?;
    let mut output = Output::open(&repository)?;
    let suites = Suites::read(&repository.out)?;
    let Tested { workspace, suites, .. } = Tested::of(repository, suites)?;
    let (out, name) = (workspace.out(), workspace.repository.environment.as_str());
    let mut session = super::connect(&workspace, by_hand, &mut output)?;
    let record = Record::open(out, name, &session)?;
    let probes = probes(&workspace, &suites);
    ensure!(!probes.is_empty(), "the selected code has no operation to probe");
    host.note(format_args!("{} for the environment `{name}`", counted(probes.len(), "probe")));
    let observations = session.probe("probes", &probes)?;
    let waiting = session.finish();
    output.remove_stale(&format!("{SCRIPT_FOLDER}/probes"))?;

    let answered = observations.iter().flatten().count();
    let mut calibration = None;
    if let Some(mut record) = record {
        ensure!(answered > 0, "no probe has a usable result, so no evidence is stored");
        for (probe, observation) in probes.iter().zip(&observations) {
            observation.iter().for_each(|observation| record.add(probe, observation));
        }
        super::store(&record, &output)?;
        calibration = Some(Calibration { file: out.join(record.path()), record, probes: probes.len(), answered });
    }
    output.close()?;
    super::hand_over(calibration, &waiting, by_hand)
}

fn probes(workspace: &Workspace, suites: &Suites) -> Vec<Probe> {
    let mut usage = Usage::default();
    workspace.functions().into_iter().for_each(|id| usage.add_function(workspace.translation.function(id)));
    let checked = replay_suites(workspace, suites, |source| workspace.selects(source), None);
    let scenarios =
        checked.iter().flat_map(|function| &function.tests).filter_map(|test| test.replay.scenario.as_ref());
    super::add_tests(&mut usage, workspace, &scenarios.collect::<Vec<_>>());
    usage.probes(&workspace.evidence)
}
