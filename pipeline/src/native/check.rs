//! `semipure check --native`.

use anyhow::Result;
use indexmap::IndexMap;
use semipure_oracle::Mismatch;
use semipure_oracle::confidence::Trace;
use semipure_oracle::native::{self, Cluster, NativeResult, Record, SCRIPT_FOLDER, TestName, Usage};
use semipure_runtime::scenario::Scenario;

use super::results::{Blamed, NativeCheck, TestResult};
use super::{Attempt, ByHand};
use crate::config::Options;
use crate::generate::{Session, publish};
use crate::host::Host;
use crate::replay::{Checked, Tested, meets_confidence_gate, replay_suites};
use crate::store::Suites;
use crate::text::counted;
use crate::workspace::Workspace;

/// A test that holds on our runtime, with how it ends there.
struct Candidate<'c> {
    scenario: &'c Scenario,
    trace: Trace,
    result: TestResult,
}

pub fn check(by_hand: &ByHand, accept: bool, options: &Options, host: &Host) -> Result<Attempt<NativeCheck>> {
    let Session { tested, memos, mut output, .. } = Session::open(options, host)?;
    tested.expect_tests()?;
    let Tested { ref workspace, mut suites, .. } = tested;
    let (out, name) = (workspace.out(), workspace.repository.environment.as_str());
    let template = publish::template(&workspace.repository)?;
    let checked = replay_suites(workspace, &suites, |_| true, Some(&workspace.evidence));
    let mut test_files = Vec::new();
    publish::write_scripts(workspace, &template, &checked, &memos, &mut output, |test_file| {
        test_files.push(test_file)
    })?;
    test_files.sort_by(|first, second| first.path.cmp(&second.path));

    let mut session = super::connect(workspace, by_hand, &mut output)?;
    let mut record = Record::open(out, name, &session)?;
    let mut candidates = candidates(workspace, &checked);
    workspace.host().note(format_args!("{} for the environment `{name}`", counted(candidates.len(), "test")));
    let mut tests = Vec::new();
    for test_file in &test_files {
        for (test, verdict) in session.test(test_file, |test| candidates.contains_key(test))? {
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
        return super::hand_over(None, &waiting, by_hand);
    };
    if record.tallies().next().is_some() {
        super::store(&record, &output)?;
    }

    let failing_here = checked.iter().filter(|function| function.is_selected).map(Checked::failed).sum();
    let mut results = NativeCheck::new(record.summary(), tests.iter().map(|test| &test.result), clusters, failing_here);
    results.meets_gate = meets_confidence_gate(workspace, &checked);
    if accept {
        drop(checked);
        results.accepted = accept_results(&mut suites, &results, name);
        suites.write(&output)?;
        let checked = replay_suites(workspace, &suites, |_| true, Some(&workspace.evidence));
        publish::write_scripts(workspace, &template, &checked, &memos, &mut output, drop)?;
    }
    output.close()?;
    super::hand_over(Some(results), &waiting, by_hand)
}

fn candidates<'c>(workspace: &Workspace, checked: &'c [Checked]) -> IndexMap<TestName, Candidate<'c>> {
    let mut candidates = IndexMap::new();
    for function in checked.iter().filter(|function| function.is_selected) {
        for test in function.tests.iter().filter(|test| test.replay.holds()) {
            let Some((scenario, rated)) = test.replay.scenario.as_ref().zip(test.rated.as_ref()) else { continue };
            let result = TestResult {
                file: function.path.to_owned(),
                function: function.stored.name.clone(),
                name: test.case.name.clone(),
                confidence: rated.score.value,
                verdict: NativeResult::Unknown,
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
    workspace.host().note(format_args!(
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
        tests.iter().filter(|test| test.result.verdict == NativeResult::Passed).map(|test| &test.trace).collect();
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
fn accept_results(suites: &mut Suites, results: &NativeCheck, environment: &str) -> usize {
    let mut accept = |test: &TestResult| {
        let NativeResult::Differs(mismatches) = &test.verdict else { return None };
        let function =
            suites.current.get_mut(&test.file)?.functions.iter_mut().find(|stored| stored.name == test.function)?;
        let case = function.tests.iter_mut().find(|case| case.name == test.name)?;
        for Mismatch { subject, actual, .. } in mismatches {
            case.accept_native(environment, subject, Some(actual.as_str()).filter(|actual| *actual != native::ABSENT));
        }
        Some(())
    };
    results.clusters.iter().flat_map(|blamed| &blamed.tests).filter(|test| accept(test).is_some()).count()
}
