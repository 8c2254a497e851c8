//! Evidence from the cases whose results the manual states.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::cases::CASE_FILES;
use semipure_runtime::{Fault, Limits, Machine, OperationClass, Value};
use semipure_translator::Translation;
use serde::Deserialize;

use super::{Class, Recorder, Sample, Tally, Trace};

/// In a case with `types`, this stands for each of them in turn.
const TYPE_PLACEHOLDER: &str = "TYPE";

/// By the name of the class.
pub(super) static DOCUMENTED: LazyLock<FxHashMap<String, Tally>> = LazyLock::new(|| {
    let mut tallies = FxHashMap::<_, Tally>::default();
    for run in run_all() {
        let settled = run.trace.classes().filter(|class| matches!(class, Class::Operation(_)));
        for name in settled.map(ToString::to_string).collect::<BTreeSet<_>>() {
            tallies.entry(name).or_default().add(run.agrees());
        }
    }
    tallies
});

/// The operands in the cases, which suit each built-in better than made-up ones.
pub(crate) fn documented_samples() -> FxHashMap<OperationClass, IndexSet<Sample>> {
    let mut all = FxHashMap::<_, IndexSet<_>>::default();
    for run in run_all() {
        run.trace
            .samples()
            .for_each(|(class, samples)| all.entry(class.clone()).or_default().extend(samples.iter().cloned()));
    }
    all
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(rename = "about")]
    _about: String,
    #[serde(rename = "page")]
    _page: String,
    #[serde(default)]
    types: Vec<String>,
    #[serde(default)]
    with: String,
    code: String,
    gives: Option<String>,
    #[serde(default)]
    throws: bool,
}

impl Case {
    fn scripts(&self) -> Vec<String> {
        let Case { with, code, .. } = self;
        let gives = self.gives.as_deref().unwrap_or_default();
        let script = format!("{with}\nanytype main() {{ {code} }}\nanytype expected() {{ return {gives}; }}");
        match self.types.as_slice() {
            [] => vec![script],
            types => types.iter().map(|ty| script.replace(TYPE_PLACEHOLDER, ty)).collect(),
        }
    }
}

struct Run {
    case: Case,
    result: Result<Value, Fault>,
    expected: Result<Value, Fault>,
    trace: Trace,
}

impl Run {
    fn agrees(&self) -> bool {
        match self.case.throws {
            true => matches!(self.result, Err(Fault::Error(..) | Fault::Thrown(_))),
            false => self.case.gives.is_some() && self.expected.is_ok() && self.expected == self.result,
        }
    }
}

/// Runs every case as a file of one project, since each project has to index the models anew.
fn run_all() -> Vec<Run> {
    let read = |(family, text): &(&str, &str)| -> Vec<Case> {
        yaml_serde::from_str(text).unwrap_or_else(|error| panic!("the shipped {family}.yaml is invalid: {error}"))
    };
    let (mut cases, mut files) = (Vec::new(), Vec::new());
    for case in CASE_FILES.iter().flat_map(read) {
        for script in case.scripts() {
            files.push(SourceFile::read(Origin::Repository, &path(files.len()), script.as_bytes()));
            cases.push(case.clone());
        }
    }
    let translation = Translation::new(Project::new(files, &[], World::Closed));
    let run = |(position, case)| {
        let call = |name| {
            let mut recorder = Recorder::keeping_operands();
            let function = translation.project().function_named(Origin::Repository, &path(position), name);
            let mut machine =
                Machine::new(&translation, Limits::TEST).in_closed_world(|_| {}).tracked_by(&mut recorder);
            let result = match function {
                Some(function) => machine.call(function, Vec::new()).map_err(|raised| raised.fault),
                None => Err(Fault::Unsupported("a case that does not parse".to_owned())),
            };
            drop(machine);
            (result, recorder.finish())
        };
        let ((result, trace), (expected, _)) = (call("main"), call("expected"));
        Run { case, result, expected, trace }
    };
    cases.into_iter().enumerate().map(run).collect()
}

fn path(position: usize) -> String {
    format!("case{position}.ctl")
}

#[test]
fn every_case_gives_its_result_without_an_assumption() {
    let runs = run_all();
    assert!(runs.len() >= 600);
    let complaint = |run: &Run| {
        let assumed: Vec<_> = run.trace.classes().filter_map(Class::assumption).collect();
        let Run { case, result, expected, .. } = run;
        (!run.agrees() || !assumed.is_empty()).then(|| format!("{case:?}: {result:?} for {expected:?}, {assumed:?}"))
    };
    let complaints: Vec<String> = runs.iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
