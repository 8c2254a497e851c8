//! The stored suite: one YAML file per source file. Values are CTRL expressions, and everything is named, not numbered.

pub(crate) mod actions;
mod digest;
pub(crate) mod expression;
pub(crate) mod fingerprint;
mod given;
mod input;
pub(crate) mod names;
mod rewrite;
mod stored;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use actions::Actions;
pub use digest::digest;
pub use input::{Call, Input, Recipe};
pub(crate) use stored::FAMILIES;
use stored::{StoredCase, StoredSuite, unique_keys};

/// The version of the files that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 2;

/// What a test expects of a subject that it does not assert, because its value depends on something that CTRL leaves open.
pub const VARIES: &str = "(varies)";

/// The stored tests of one source file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredSuite", into = "StoredSuite")]
pub struct Suite {
    format: u32,
    pub functions: Vec<FunctionTests>,
    /// By the name of each function, what tells it after a move or a renaming.
    code: BTreeMap<String, String>,
}

impl PartialEq for Suite {
    fn eq(&self, other: &Suite) -> bool {
        let has_same_code = |function: &FunctionTests| self.code(&function.name) == other.code(&function.name);
        self.functions == other.functions && self.functions.iter().all(has_same_code)
    }
}

/// The stored tests of one function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FunctionTests {
    /// As [`semipure_purify::Module::qualified_name`] gives it.
    pub name: String,
    /// The types that the tests were written for. Hand-written entries may leave it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    #[serde(default)]
    pub tests: Vec<Case>,
}

/// One stored test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredCase", into = "StoredCase")]
pub struct Case {
    pub name: String,
    pub pinned: bool,
    /// The path condition, which is only a comment.
    pub when: Vec<String>,
    pub given: Given,
    /// The error that the call throws.
    pub throws: Option<String>,
    /// Expressions over `result`, `this`, the arguments and the globals, each with its value after the call.
    /// One of them is the action log, which [`Case::does`] gives as lines.
    pub expect: IndexMap<String, String>,
    pub accepted: Option<Accepted>,
    /// A checksum of the test as it was generated, by which an edit is noticed.
    pub generated: Option<String>,
}

/// That a test expects what a native run gave, where our runtime gives something else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    /// The environment.
    pub from: String,
    /// What a replay on our runtime expects instead, so that it still notices a change in the source.
    #[serde(deserialize_with = "unique_keys")]
    pub ours: IndexMap<String, String>,
}

/// What a test arranges, in this order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Given {
    /// What a name in the test stands for, where the tested function would see something else under it.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub names: IndexMap<String, Reference>,
    /// From `sp_datapoints["exists pump1"]` to its value.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub facts: IndexMap<String, String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub globals: IndexMap<String, Input>,
    /// Facts that are objects.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub objects: IndexMap<String, Recipe>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Call>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub this: Option<Recipe>,
    /// Passed in this order, whatever the parameters are called now.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub arguments: IndexMap<String, Input>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub name: String,
    /// Absent for a variable that no script declares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The label of a panel's script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    #[error("it has format {0}, and this version of semipure reads up to format {FORMAT}; use a newer semipure")]
    Newer(u32),
    #[error(transparent)]
    Invalid(#[from] yaml_serde::Error),
    #[error("`{0}` is there twice")]
    Twice(String),
}

impl Suite {
    pub fn new(functions: Vec<FunctionTests>) -> Suite {
        Suite { format: FORMAT, functions, code: BTreeMap::new() }
    }

    pub fn parse(text: &str) -> Result<Suite, SuiteError> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        let parsed = yaml_serde::from_str::<Suite>(text);
        // A newer file need not have today's shape.
        let format = parsed
            .as_ref()
            .map(|suite| suite.format)
            .or_else(|_| yaml_serde::from_str(text).map(|Head { format }| format));
        if let Some(newer) = format.ok().filter(|format| *format > FORMAT) {
            return Err(SuiteError::Newer(newer));
        }
        let suite = parsed?;
        let functions = repeated(suite.functions.iter().map(|function| &function.name));
        let tests =
            || suite.functions.iter().find_map(|function| repeated(function.tests.iter().map(|test| &test.name)));
        match functions.or_else(tests) {
            Some(name) => Err(SuiteError::Twice(name.clone())),
            None => Ok(suite),
        }
    }

    pub fn text(&self) -> String {
        let text = yaml_serde::to_string(self).expect("a suite has only strings as keys");
        // With a line between two functions, git can merge changes to both.
        if self.format_needed() > 1 { text.replace("\n- name:", "\n\n- name:") } else { text }
    }

    /// Differs where the content does.
    pub fn digest(&self) -> String {
        digest(serde_json::to_vec(self).expect("a suite has only strings as keys"))
    }

    /// Gives what tells a function after a move or a renaming.
    pub fn code(&self, function: &str) -> Option<&str> {
        self.code.get(function).map(String::as_str)
    }

    pub fn set_code(&mut self, function: &str, code: Option<String>) {
        match code {
            Some(code) => self.code.insert(function.to_owned(), code),
            None => self.code.remove(function),
        };
    }

    pub fn function(&self, name: &str) -> Option<&FunctionTests> {
        self.functions.iter().find(|function| function.name == name)
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.find(|name| !seen.insert(*name))
}

impl Case {
    /// Whether the user pinned, edited or wrote it, so that only they may change it.
    pub fn is_kept_by_hand(&self) -> bool {
        self.pinned || self.accepted.is_some() || !self.is_unedited()
    }

    /// Tells whether it is as it was generated, apart from a pin.
    pub fn is_unedited(&self) -> bool {
        self.generated.as_ref() == Some(&self.checksum())
    }

    /// Gives what it expects of the variables, without the action log and what [`VARIES`].
    pub fn values(&self) -> impl Iterator<Item = (&String, &String)> {
        self.expect
            .iter()
            .filter(|(subject, expected)| *expected != VARIES && Actions::read(subject, expected).is_none())
    }

    /// Expects from now on the `value` that `subject` had in `environment`. Where it had none, only a replay looks at it.
    pub fn accept_native(&mut self, environment: &str, subject: &str, value: Option<&str>) {
        let Some(expected) = self.expect.get(subject) else { return };
        let accepted = self.accepted.get_or_insert_default();
        accepted.from = environment.to_owned();
        accepted.ours.entry(subject.to_owned()).or_insert(expected.clone());
        match value {
            Some(value) => self.expect.insert(subject.to_owned(), value.to_owned()),
            None => self.expect.shift_remove(subject),
        };
    }

    /// What it expects on our runtime.
    pub(crate) fn expected_here(&self) -> impl Iterator<Item = (&String, &String)> {
        let ours = self.accepted.as_ref().map(|accepted| &accepted.ours);
        let shared =
            self.expect.iter().filter(move |(subject, _)| ours.is_none_or(|ours| !ours.contains_key(*subject)));
        shared.chain(ours.into_iter().flatten())
    }

    /// Marks it as generated, with what it holds now.
    pub fn sealed(mut self) -> Case {
        self.generated = Some(self.checksum());
        self
    }

    fn checksum(&self) -> String {
        let content = serde_json::to_vec(&(&self.name, &self.given, &self.throws, &self.expect));
        digest(content.unwrap_or_default())[..8].to_owned()
    }
}

impl Given {
    /// Each thing that is arranged, with its value on one line.
    pub fn summary(&self) -> IndexMap<String, String> {
        let shown = |(name, input): (&String, &Input)| (name.clone(), input.to_string());
        let mut all: IndexMap<_, _> = self.arguments.iter().map(shown).collect();
        all.extend(self.this.iter().map(|recipe| ("this".to_owned(), recipe.to_string())));
        all.extend(self.globals.iter().map(shown));
        all.extend(self.facts.clone());
        all.extend(self.objects.iter().map(|(place, recipe)| (place.clone(), recipe.to_string())));
        all.extend((1..).zip(&self.setup).map(|(step, call)| (format!("setup {step}"), call.to_string())));
        all
    }
}
