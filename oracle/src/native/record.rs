//! The evidence of one named environment: `evidence/NAME.yaml` in the output folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use semipure_report::Environment;
use semipure_runtime::{Value, builtins};
use serde::{Deserialize, Serialize};

use super::{Identity, NativeError, Probe, Session};
use crate::confidence::Tally;
use crate::suite::expression::{BuiltinTypes, evaluate};
use crate::suite::{Case, digest};

/// The version of the files that this build writes, and the newest that it reads.
const FORMAT: u32 = 2;
const FOLDER: &str = "evidence";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: u32,
    pub environment: String,
    version: String,
    platform: String,
    /// Whether the probes ran on semipure's own runtime.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stand_in: bool,
    #[serde(default)]
    classes: BTreeMap<String, Cases>,
    /// Whether the installation has each function that the code calls and does not define.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    functions: BTreeMap<String, bool>,
    /// By source file, how the tests ended when they last ran there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tests: BTreeMap<String, TestRun>,
}

/// How the tests of one source file ended on WinCC OA.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TestRun {
    /// A hash of the code that they ran on.
    pub source: String,
    pub passed: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<StoredFailure>,
}

/// A test that failed on WinCC OA.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StoredFailure {
    pub function: String,
    pub test: String,
    /// The first thing that was not as expected.
    pub difference: String,
    /// A hash of what the test expected. Once that changes, the failure is no longer the test's.
    expected: String,
}

impl StoredFailure {
    pub fn new(function: &str, case: &Case, difference: String) -> StoredFailure {
        StoredFailure {
            function: function.to_owned(),
            test: case.name.clone(),
            difference,
            expected: expectation(case),
        }
    }

    pub fn is_of(&self, function: &str, case: &Case) -> bool {
        self.function == function && self.test == case.name && self.expected == expectation(case)
    }
}

fn expectation(case: &Case) -> String {
    digest(serde_json::to_vec(&(&case.given, &case.throws, &case.expect)).unwrap_or_default())[..8].to_owned()
}

/// By the text of the probe.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cases {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    differ: BTreeMap<String, Observation>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    agree: BTreeMap<String, String>,
}

/// What one probe gave there, and what it gives on our runtime.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Observation {
    pub native: String,
    pub ours: String,
}

impl Observation {
    pub fn agrees(&self) -> bool {
        self.native == self.ours
    }
}

/// A class that two environments disagree on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub class: String,
    /// How many probes ran in both, and how many of them gave different results.
    pub compared: usize,
    pub differing: usize,
    /// The shortest of those, with its two results.
    pub example: String,
    pub old: String,
    pub new: String,
}

impl Record {
    /// In the output folder.
    pub fn path(&self) -> String {
        path(&self.environment)
    }

    fn file(out: &Path, environment: &str) -> Result<PathBuf, NativeError> {
        let fits = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        if environment.is_empty() || environment.starts_with('.') || !environment.chars().all(fits) {
            return Err(NativeError::Name(environment.to_owned()));
        }
        Ok(out.join(path(environment)))
    }

    /// The names of the environments that have evidence, in order.
    pub fn environments(out: &Path) -> Vec<String> {
        let files = fs::read_dir(out.join(FOLDER)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".yaml")?.to_owned())).collect();
        names.sort();
        names
    }

    pub fn load(out: &Path, environment: &str) -> Result<Option<Record>, NativeError> {
        let path = Record::file(out, environment)?;
        let text = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(cause) => Err(cause.to_string()),
            Ok(bytes) => semipure_grammar::decode(&bytes).map_err(|cause| cause.to_string()),
        };
        let record =
            text.and_then(|text| Record::parse(&text)).and_then(|record| match record.environment == environment {
                true => Ok(record),
                false => Err(format!("it holds the evidence of `{}`", record.environment)),
            });
        record.map(Some).map_err(|cause| NativeError::Evidence { path, cause })
    }

    pub(super) fn parse(text: &str) -> Result<Record, String> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let parsed = yaml_serde::from_str::<Record>(text);
        let format = parsed
            .as_ref()
            .map(|record| record.format)
            .or_else(|_| yaml_serde::from_str(text).map(|Head { format }| format));
        match format {
            Ok(newer) if newer > FORMAT => Err(format!(
                "it has format {newer}, and this version of semipure reads up to format {FORMAT}; use a newer semipure"
            )),
            _ => parsed.map_err(|error| error.to_string()),
        }
    }

    /// The record that the session's results belong in; `None` if no script has reported yet.
    pub fn open(out: &Path, environment: &str, session: &Session) -> Result<Option<Record>, NativeError> {
        let stored = Record::load(out, environment)?;
        let Some(met) = session.identity().cloned() else { return Ok(None) };
        let Some(mut record) = stored else {
            let Identity { version, platform } = met;
            let (environment, stand_in) = (environment.to_owned(), session.is_stand_in());
            return Ok(Some(Record {
                format: FORMAT,
                environment,
                version,
                platform,
                stand_in,
                classes: BTreeMap::new(),
                functions: BTreeMap::new(),
                tests: BTreeMap::new(),
            }));
        };
        let stored = Identity { version: record.version.clone(), platform: record.platform.clone() };
        if stored != met {
            return Err(NativeError::OtherEnvironment { name: record.environment, stored, met });
        }
        record.format = FORMAT;
        record.stand_in |= session.is_stand_in();
        Ok(Some(record))
    }

    pub fn text(&self) -> String {
        yaml_serde::to_string(self).expect("a record has only strings as keys")
    }

    /// A newer result of the same probe replaces the older.
    pub fn add(&mut self, probe: &Probe, observation: &Observation) {
        // That a name is unknown both there and here says nothing for a test that gives it a value.
        if probe.is_of_constant() && observation.agrees() && observation.native == "throws" {
            return;
        }
        for class in &probe.classes {
            let (cases, text) = (self.classes.entry(class.to_string()).or_default(), probe.text());
            if observation.agrees() {
                cases.differ.remove(&text);
                cases.agree.insert(text, observation.native.clone());
            } else {
                cases.agree.remove(&text);
                cases.differ.insert(text, observation.clone());
            }
        }
    }

    pub fn set_function(&mut self, name: &str, exists: bool) {
        self.functions.insert(name.to_owned(), exists);
    }

    /// Gives the functions that the installation was asked for, each with whether it has it.
    pub fn functions(&self) -> &BTreeMap<String, bool> {
        &self.functions
    }

    pub fn set_tests(&mut self, file: &str, run: TestRun) {
        self.tests.insert(file.to_owned(), run);
    }

    /// Gives, by source file, how the tests ended when they last ran there.
    pub fn tests(&self) -> &BTreeMap<String, TestRun> {
        &self.tests
    }

    /// Gives the constants whose values the installation told. Those that belong to its project are left out.
    pub fn constants(&self) -> Vec<(String, Value)> {
        let told = |class: &String| {
            let name = class.strip_prefix("assuming ")?.strip_prefix(builtins::CONSTANT_ASSUMPTION)?;
            let value = evaluate(self.result(class, name)?, &mut BuiltinTypes).ok()?;
            if builtins::constant_varies(name) || value == Value::EMPTY { None } else { Some((name.to_owned(), value)) }
        };
        // A stand-in only repeats our guesses.
        if self.stand_in { Vec::new() } else { self.classes.keys().filter_map(told).collect() }
    }

    pub fn tallies(&self) -> impl Iterator<Item = (String, Tally)> {
        let tally =
            |cases: &Cases| Tally { cases: cases.agree.len() + cases.differ.len(), agreeing: cases.agree.len() };
        self.classes
            .iter()
            .map(move |(class, cases)| (class.clone(), tally(cases)))
            .filter(|(_, tally)| tally.cases > 0)
    }

    pub fn summary(&self) -> Environment {
        Environment {
            name: self.environment.clone(),
            version: self.version.clone(),
            platform: self.platform.clone(),
            cases: self.tallies().map(|(_, tally)| tally.cases).sum(),
            stand_in: self.stand_in,
        }
    }

    /// The shortest probe of the class on which our runtime is wrong.
    pub fn counterexample(&self, class: &str) -> Option<(&String, &Observation)> {
        self.classes.get(class)?.differ.iter().min_by_key(|(probe, _)| probe.len())
    }

    /// What this probe gave in the environment.
    pub(super) fn result(&self, class: &str, probe: &str) -> Option<&String> {
        let cases = self.classes.get(class)?;
        cases.agree.get(probe).or_else(|| cases.differ.get(probe).map(|observation| &observation.native))
    }

    /// How `new` differs from this one, and how many classes have a probe that ran in both.
    pub fn differences(&self, new: &Record) -> (Vec<Difference>, usize) {
        let (mut differences, mut comparable) = (Vec::new(), 0);
        for (class, cases) in &self.classes {
            let both: Vec<_> = cases
                .agree
                .keys()
                .chain(cases.differ.keys())
                .filter_map(|probe| Some((probe, self.result(class, probe)?, new.result(class, probe)?)))
                .collect();
            let differing: Vec<_> = both.iter().filter(|(_, old, new)| old != new).collect();
            comparable += usize::from(!both.is_empty());
            differences.extend(differing.iter().min_by_key(|(probe, ..)| probe.len()).map(|(probe, old, new)| {
                Difference {
                    class: class.clone(),
                    compared: both.len(),
                    differing: differing.len(),
                    example: probe.to_string(),
                    old: old.to_string(),
                    new: new.to_string(),
                }
            }));
        }
        (differences, comparable)
    }
}

fn path(environment: &str) -> String {
    format!("{FOLDER}/{environment}.yaml")
}
