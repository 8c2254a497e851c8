//! `semipure calibrate`.

use std::path::Path;

use anyhow::{Result, ensure};
use semipure_oracle::native::{Probe, Record, SCRIPT_FOLDER, Usage};
use semipure_runtime::ir::Program;
use serde_json::json;

use super::ByHand;
use crate::cli::Options;
use crate::commands::run::Session;
use crate::pipeline::Workspace;
use crate::pipeline::replay::replay_suites;
use crate::pipeline::summary::{self, command_line, counted};
use crate::store::Suites;
use crate::{Status, terminal};

const MOST_CLASSES_SHOWN: usize = 20;

pub fn run(path: Option<&Path>, by_hand: &ByHand, options: &Options) -> Result<Status> {
    let Session { workspace, suites, mut output, .. } = Session::open(path, options)?;
    let (out, name) = (workspace.out(), workspace.repository.environment.as_str());
    let mut session = super::connect(&workspace, by_hand, &mut output)?;
    let record = Record::open(out, name, &session)?;
    let probes = probes(&workspace, &suites);
    ensure!(!probes.is_empty(), "the selected code has no operation to probe");
    terminal::note(format_args!("{} for the environment `{name}`", counted(probes.len(), "probe")));
    let observations = session.probe("probes", &probes)?;
    let waiting = session.finish();
    output.remove_stale(&format!("{SCRIPT_FOLDER}/probes"))?;

    let answered = observations.iter().flatten().count();
    if let Some(mut record) = record {
        ensure!(answered > 0, "no probe has a usable result, so no evidence is stored");
        for (probe, observation) in probes.iter().zip(&observations) {
            observation.iter().for_each(|observation| record.add(probe, observation));
        }
        super::store(&record, &output)?;
        if options.json {
            let classes = record
                .tallies()
                .map(|(class, tally)| json!({"class": class, "phi": tally.phi(), "cases": tally.cases}));
            let classes: Vec<_> = classes.collect();
            terminal::result(
                json!({"environment": record.summary(), "probes": probes.len(), "answered": answered, "classes": classes}),
            );
        } else {
            print(&record, answered, probes.len());
            summary::row("evidence", out.join(record.path()).display().to_string());
            summary::row("next", format!("to score the tests with it: {}", command_line("run", path, options)));
        }
    }
    output.close()?;
    super::hand_over(&waiting, by_hand).map(|()| Status::Done)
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

fn print(record: &Record, answered: usize, probes: usize) {
    let mut differing: Vec<_> = record.tallies().filter(|(_, tally)| tally.agreeing < tally.cases).collect();
    differing.sort_by(|(_, first), (_, second)| first.phi().total_cmp(&second.phi()));
    for (class, tally) in differing.iter().take(MOST_CLASSES_SHOWN) {
        terminal::result(format_args!("{class}: φ {:.2} from {}", tally.phi(), counted(tally.cases, "case")));
        if let Some((probe, observation)) = record.counterexample(class) {
            terminal::result(format_args!(
                "    {probe}\n    there  {}\n    here   {}",
                observation.native, observation.ours
            ));
        }
    }
    summary::row("environment", record.summary().to_string());
    summary::row("probes", format!("{answered} of {probes} gave a result"));
    summary::row(
        "classes",
        format!("{} with evidence, {} unlike our runtime", record.tallies().count(), differing.len()),
    );
}
