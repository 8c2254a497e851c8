//! Running probes there and here, and comparing the results.

use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine};
use semipure_translator::Translation;

use super::answer::Item;
use super::{Answer, Batch, Log, NativeError, Observation, Probe, SCRIPT_FOLDER, Session};

const PROBES_PER_SCRIPT: usize = 1000;

impl Session<'_> {
    /// What each probe gave; `None` if its answer is missing, or its operands were not the intended ones.
    /// The scripts are called `name` and a number.
    pub fn probe(&mut self, name: &str, probes: &[Probe]) -> Result<Vec<Option<Observation>>, NativeError> {
        let mut observations = Vec::new();
        for (number, probes) in (1..).zip(probes.chunks(PROBES_PER_SCRIPT)) {
            let path = format!("{SCRIPT_FOLDER}/{name}-{number:03}.ctl");
            let batch = Batch::new(path, String::new(), probes.iter().map(Probe::job).collect());
            observations.extend(self.observe(&batch, probes)?);
        }
        Ok(observations)
    }

    /// The batch has a job for each probe.
    pub(super) fn observe(&mut self, batch: &Batch, probes: &[Probe]) -> Result<Vec<Option<Observation>>, NativeError> {
        let theirs = self.answers(batch)?;
        if theirs.iter().all(Option::is_none) {
            return Ok(vec![None; probes.len()]);
        }
        // Our models are no project that could come to harm.
        let ours = run_here(&Batch { refusal: None, ..batch.clone() });
        let observe = |((probe, job), theirs): ((&Probe, &super::Job), Option<Answer>)| {
            compare(probe, &theirs?, &ours.answer(&job.id)?)
        };
        Ok(probes.iter().zip(&batch.jobs).zip(theirs).map(observe).collect())
    }
}

/// Our runtime runs the very same script, so that both results have gone through the same printing.
pub(super) fn run_here(batch: &Batch) -> Log {
    let script = batch.script(&batch.jobs.iter().collect::<Vec<_>>());
    let file = SourceFile::read(Origin::Repository, &batch.path, script.as_bytes());
    let translation = Translation::new(Project::new(vec![file], &[], World::Closed));
    let mut printed = Vec::new();
    if let Some(main) = translation.project().function_named(Origin::Repository, &batch.path, "main") {
        let mut machine =
            Machine::new(&translation, Limits::SCRIPT).in_closed_world(|bytes| printed.extend_from_slice(bytes));
        // A probe that ends the script here leaves the rest without an answer, and so without evidence.
        let _ = machine.call(main, Vec::new());
    }
    let mut log = Log::default();
    log.read(&printed);
    log
}

fn compare(probe: &Probe, theirs: &Answer, ours: &Answer) -> Option<Observation> {
    let shown = |items: &[Item]| items.iter().map(Item::to_string).collect::<Vec<_>>().join(", ");
    let our_items = ours.items();
    let (operands, results) = our_items.split_at_checked(probe.operands()).filter(|_| ours.mishap().is_none())?;
    if operands.contains(&Item::Thrown) || results.contains(&Item::Other("?".to_owned())) {
        return None;
    }
    let native = match theirs.mishap() {
        Some(mishap) => mishap.to_owned(),
        None if theirs == ours => shown(results),
        None => shown(theirs.items().strip_prefix(operands)?),
    };
    Some(Observation { native, ours: shown(results) })
}
