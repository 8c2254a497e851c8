//! `semipure check --native`.

use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use semipure_oracle::Mismatch;
use semipure_oracle::confidence::Trace;
use semipure_oracle::native::{self, Cluster, Record, SCRIPT_FOLDER, TestName, Usage, Verdict};
use semipure_runtime::scenario::Scenario;

use super::ByHand;
use super::outcome::{Blamed, Outcome, TestResult};
use crate::cli::Options;
use crate::commands::check::meets_gate;
use crate::commands::run::Session;
use crate::pipeline::replay::{Checked, replay_suites};
use crate::pipeline::summary::{command_line, counted};
use crate::pipeline::{Workspace, publish};
use crate::store::Suites;
use crate::{Status, terminal};

/// A test that holds on our runtime, with how it ends there.
struct Candidate<'c> {
    scenario: &'c Scenario,
    trace: Trace,
    result: TestResult,
}

pub fn run(path: Option<&Path>, by_hand: &ByHand, accept: bool, options: &Options) -> Result<Status> {
    let Session { ref workspace, mut suites, memos, mut output, .. } = Session::open(path, options)?;
    let (out, name) = (workspace.out(), workspace.repository.environment.as_str());
    suites.expect_tests(&workspace.repository, &command_line("run", path, options))?;
    let template = publish::template(&workspace.repository)?;
    let checked = replay_suites(workspace, &suites, |_| true, Some(&workspace.evidence));
    let mut sheets = Vec::new();
    publish::write_scripts(workspace, &template, &checked, &memos, &mut output, |sheet| sheets.push(sheet))?;
    sheets.sort_by(|first, second| first.path.cmp(&second.path));

    let mut session = super::connect(workspace, by_hand, &mut output)?;
    let mut record = Record::open(out, name, &session)?;
    let mut candidates = candidates(workspace, &checked);
    terminal::note(format_args!("{} for the environment `{name}`", counted(candidates.len(), "test")));
    let mut tests = Vec::new();
    for sheet in &sheets {
        for (test, verdict) in session.test(sheet, |test| candidates.contains_key(test))? {
            let Some(mut candidate) = candidates.swap_remove(test) else { continue };
            candidate.result.verdict = verdict;
            tests.push(candidate);
        }
    }
    let clusters = match &mut record {
        Some(record) => blame(workspace, &mut session, &tests, record)?,
        None => Vec::new(),
    };
    let waiting = session.finish();
    output.remove_stale(SCRIPT_FOLDER)?;
    let Some(record) = record else {
        output.close()?;
        return super::hand_over(&waiting, by_hand).map(|()| Status::Done);
    };
    if record.tallies().next().is_some() {
        super::store(&record, &output)?;
    }

    let failing_here = checked.iter().filter(|function| workspace.selects(function.path)).map(Checked::failed).sum();
    let mut outcome = Outcome::new(record.summary(), tests.iter().map(|test| &test.result), clusters, failing_here);
    let meets_gate = meets_gate(workspace, &checked);
    if accept {
        drop(checked);
        outcome.accepted = accept_results(&mut suites, &outcome, name);
        suites.write(&output)?;
        let checked = replay_suites(workspace, &suites, |_| true, Some(&workspace.evidence));
        publish::write_scripts(workspace, &template, &checked, &memos, &mut output, drop)?;
    }
    output.close()?;
    terminal::result(if options.json { serde_json::to_string(&outcome)? } else { outcome.to_string() });
    if accept && outcome.failed > outcome.accepted {
        let left = counted(outcome.failed - outcome.accepted, "test");
        terminal::note(format_args!(
            "{left} cannot be accepted, for lack of a value to expect; mend the code or edit the suite"
        ));
    } else if outcome.failed > 0 && !accept {
        terminal::note(format_args!(
            "to expect these results from now on: {} --native --accept",
            command_line("check", path, options)
        ));
    }
    super::hand_over(&waiting, by_hand)?;
    Ok(if outcome.is_success() && meets_gate { Status::Done } else { Status::Failed })
}

fn candidates<'c>(workspace: &Workspace, checked: &'c [Checked]) -> IndexMap<TestName, Candidate<'c>> {
    let mut candidates = IndexMap::new();
    for function in checked.iter().filter(|function| workspace.selects(function.path)) {
        for test in function.tests.iter().filter(|test| test.replay.holds()) {
            let Some((scenario, rated)) = test.replay.scenario.as_ref().zip(test.rated.as_ref()) else { continue };
            let result = TestResult {
                file: function.path.to_owned(),
                function: function.stored.name.clone(),
                name: test.case.name.clone(),
                confidence: rated.score.value,
                verdict: Verdict::Unknown,
            };
            let name = TestName { function: scenario.call.function, case: test.case.name.clone() };
            let trace = semipure_oracle::replay_traced(&workspace.translation, name.function, test.case).1;
            candidates.insert(name, Candidate { scenario, trace, result });
        }
    }
    candidates
}

/// Probes the classes that the failed tests execute, with their operands, and adds the results to `record`.
fn blame(
    workspace: &Workspace,
    session: &mut native::Session,
    tests: &[Candidate],
    record: &mut Record,
) -> Result<Vec<Blamed>> {
    let failed: Vec<_> = tests.iter().filter(|test| test.result.has_failed()).collect();
    if failed.is_empty() {
        return Ok(Vec::new());
    }
    let mut usage = Usage::default();
    super::add_tests(&mut usage, workspace, &failed.iter().map(|test| test.scenario).collect::<Vec<_>>());
    let probes = usage.probes(&workspace.evidence);
    terminal::note(format_args!(
        "{} failed; {} for the classes that they execute",
        failed.len(),
        counted(probes.len(), "probe")
    ));
    let observations = session.probe("suspects", &probes)?;
    let probed: Vec<_> =
        probes.iter().zip(&observations).filter_map(|(probe, seen)| Some((probe, seen.as_ref()?))).collect();

    let names = Record::environments(workspace.out());
    let history: Vec<_> =
        names.iter().filter_map(|name| Record::load(workspace.out(), name).transpose()).collect::<Result<_, _>>()?;
    let passed: Vec<_> =
        tests.iter().filter(|test| test.result.verdict == Verdict::Passed).map(|test| &test.trace).collect();
    let clusters =
        native::blame(&failed.iter().map(|test| &test.trace).collect::<Vec<_>>(), &passed, &probed, &history);
    probed.iter().for_each(|(probe, observation)| record.add(probe, observation));
    let with_tests = |cluster: Cluster| Blamed {
        tests: cluster.tests.iter().map(|at| failed[*at].result.clone()).collect(),
        cluster,
    };
    Ok(clusters.into_iter().map(with_tests).collect())
}

/// Gives the number of tests that now expect what the environment gave.
fn accept_results(suites: &mut Suites, outcome: &Outcome, environment: &str) -> usize {
    let mut accept = |test: &TestResult| {
        let Verdict::Differs(mismatches) = &test.verdict else { return None };
        let function =
            suites.current.get_mut(&test.file)?.functions.iter_mut().find(|stored| stored.name == test.function)?;
        let case = function.tests.iter_mut().find(|case| case.name == test.name)?;
        for Mismatch { subject, actual, .. } in mismatches {
            case.accept_native(environment, subject, Some(actual.as_str()).filter(|actual| *actual != native::ABSENT));
        }
        Some(())
    };
    outcome.clusters.iter().flat_map(|blamed| &blamed.tests).filter(|test| accept(test).is_some()).count()
}
