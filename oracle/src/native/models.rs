//! Probes of the models. They alone touch anything, so they run only in a project that was made to be thrown away.

use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine};
use semipure_translator::Translation;
use serde::Deserialize;

use super::{Batch, NativeError, Observation, Probe, SCRIPT_FOLDER, Session, Usage};
use crate::confidence::{Class, Recorder};

/// The name of the only project in which they start.
pub const THROWAWAY_PROJECT: &str = "semipure_throwaway";

const FIXTURE: &str = include_str!("fixture.ctl");
const PATH: &str = "probes.ctl";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelProbe {
    /// The built-in that it is about.
    of: String,
    code: String,
}

/// Gives every probe, with the way that its call goes on our models as its class.
pub(super) fn all() -> Vec<Probe> {
    let probes: Vec<ModelProbe> = yaml_serde::from_str(include_str!("model_probes.yaml")).expect("a test reads it");
    let functions =
        probes.iter().enumerate().map(|(number, probe)| format!("void probe{number}() {{ {} }}\n", probe.code));
    let script = FIXTURE.to_owned() + &functions.collect::<String>();
    let file = SourceFile::read(Origin::Repository, PATH, script.as_bytes());
    let translation = Translation::new(Project::new(vec![file], &[], World::Closed));
    let function = |name: &str| translation.project().function_named(Origin::Repository, PATH, name);
    let classified = |(number, ModelProbe { of, code }): (usize, ModelProbe)| {
        let (fixture, probe) = (function("sp_makeFixture")?, function(&format!("probe{number}"))?);
        let mut recorder = Recorder::default();
        let mut machine = Machine::new(&translation, Limits::TEST).in_closed_world(|_| {}).tracked_by(&mut recorder);
        machine.call(fixture, Vec::new()).and_then(|_| machine.call(probe, Vec::new())).ok()?;
        drop(machine);
        let trace = recorder.finish();
        let is_its_call = |class: &Class| class.behaviour().is_some_and(|it| it.starts_with(&format!("outside {of}:")));
        let (_, class) = trace.uses().find(|(function, class)| *function == Some(probe) && is_its_call(class))?;
        Some(Probe::of_model(class.clone(), &code))
    };
    probes.into_iter().enumerate().filter_map(classified).collect()
}

impl Usage {
    /// Gives the probes of the calls of the outside that the suite relies on.
    pub fn model_probes(&self) -> Vec<Probe> {
        all().into_iter().filter(|probe| probe.classes.iter().any(|class| self.uses(class))).collect()
    }
}

impl Session<'_> {
    /// Like [`Session::probe`], for the probes of [`Usage::model_probes`].
    pub fn probe_models(&mut self, probes: &[Probe]) -> Result<Vec<Option<Observation>>, NativeError> {
        let jobs = probes.iter().map(|probe| probe.job().after("sp_makeFixture();")).collect();
        let mut batch = Batch::new(format!("{SCRIPT_FOLDER}/models.ctl"), FIXTURE.to_owned(), jobs);
        batch.refusal = Some(format!("PROJ != \"{THROWAWAY_PROJECT}\" || isDistributed() || isRedundant()"));
        batch.last = "sp_removeFixture();";
        self.observe(&batch, probes)
    }
}

#[test]
fn every_probe_runs_on_the_models_and_makes_the_call_that_it_is_about() {
    let written = include_str!("model_probes.yaml").lines().filter(|line| line.starts_with("- ")).count();
    assert_eq!(all().len(), written);
}
