//! Stored tests as jobs. They arrange and call as the rendered tests do, and report each value instead of judging it.

use semipure_runtime::Value;
use semipure_runtime::agreement::agree;

use super::answer::Item;
use super::{Answer, Batch, Job, NativeError, SCRIPT_FOLDER, Session};
use crate::observe::difference::Mismatch;
use crate::render::{Assertion, Body, TestFile, TestName};
use crate::suite::Actions;
use crate::suite::digest;
use crate::suite::expression::{BuiltinTypes, evaluate};

/// How a stored test ended on WinCC OA.
#[derive(Clone, Debug, PartialEq)]
pub enum NativeResult {
    Passed,
    /// It ran to its end with other values, which can be accepted.
    Differs(Vec<Mismatch>),
    Failed(Mismatch),
    /// The log does not tell.
    Unknown,
}

impl NativeResult {
    pub fn mismatches(&self) -> &[Mismatch] {
        match self {
            NativeResult::Differs(mismatches) => mismatches,
            NativeResult::Failed(mismatch) => std::slice::from_ref(mismatch),
            NativeResult::Passed | NativeResult::Unknown => &[],
        }
    }
}

impl Session<'_> {
    /// Runs the tests of the file that are `wanted`.
    pub fn test<'s>(
        &mut self,
        test_file: &'s TestFile,
        wanted: impl Fn(&TestName) -> bool,
    ) -> Result<Vec<(&'s TestName, NativeResult)>, NativeError> {
        let tests: Vec<_> = test_file.tests.iter().filter(|(name, _)| wanted(name)).collect();
        // Shells get this name, so it has nothing that they read as a command.
        let is_special = |letter: char| !letter.is_ascii_alphanumeric() && letter != '.';
        let file = test_file.path.rsplit('/').next().unwrap_or_default().replace(is_special, "_");
        let batch = Batch::new(
            format!("{SCRIPT_FOLDER}/tests-{}-{file}", &digest(&test_file.path)[..6]),
            test_file.libraries.iter().map(|library| format!("#uses \"{library}\"\n")).collect(),
            tests.iter().map(|(_, body)| Job::new(&format!("{}{}", test_file.source, body.id), code(body))).collect(),
        );
        let answers = self.answers(&batch)?;
        let result_of = |((name, body), answer): (&'s (TestName, Body), Option<Answer>)| {
            (name, answer.map_or(NativeResult::Unknown, |answer| verdict(body, &answer)))
        };
        Ok(tests.into_iter().zip(answers).map(result_of).collect())
    }
}

/// The expected value, unless it names something of the project's, in which case the script has to compare.
fn expected(assertion: &Assertion) -> Option<Value> {
    match Actions::read(&assertion.actual, &assertion.expected) {
        Some(actions) => Some(actions.value()),
        None => evaluate(&assertion.expected, &mut BuiltinTypes).ok(),
    }
}

fn code(body: &Body) -> String {
    let Body { act, exception, .. } = body;
    let act = match body.throws {
        true => format!("dyn_errClass {exception}; try {{ {act} }} catch {{ {exception} = getLastException(); }}"),
        false => body.act.clone(),
    };
    // An element or a key that only our runtime makes must not hide the values after it.
    let report = |assertion: &Assertion| match expected(assertion) {
        Some(_) => format!("try {{ sp_put({}); }} catch {{ sp_wireAbsent(); }}", assertion.actual),
        None => format!("sp_put(({}) == ({}));", assertion.actual, assertion.expected),
    };
    let lines: Vec<_> = body.arrange.iter().cloned().chain([act]).chain(body.assertions.iter().map(report)).collect();
    format!("\n  {}\n", lines.join("\n  "))
}

fn verdict(body: &Body, answer: &Answer) -> NativeResult {
    let ending = if body.throws { "throws" } else { "returns" };
    let items = answer.items();
    if let Some(mishap) =
        answer.mishap().or_else(|| items.first().filter(|item| **item == Item::Thrown).map(|_| "throws"))
    {
        return NativeResult::Failed(Mismatch::new("the call", ending, mishap));
    }
    let (mut mismatches, mut is_acceptable) = (Vec::new(), items.iter().any(|item| *item != Item::Absent));
    for (assertion, item) in body.assertions.iter().zip(&items) {
        let wanted = expected(assertion);
        if !matches!(item, Item::Value(actual) if agree(actual, wanted.as_ref().unwrap_or(&true.into()))) {
            is_acceptable &=
                wanted.is_some() && assertion.subject.is_some() && matches!(item, Item::Value(_) | Item::Absent);
            let actual = if wanted.is_some() { item.to_string() } else { "something else".to_owned() };
            mismatches.push(Mismatch::new(
                assertion.subject.as_ref().unwrap_or(&assertion.actual),
                &assertion.expected,
                &actual,
            ));
        }
    }
    match mismatches.first() {
        None => NativeResult::Passed,
        Some(_) if is_acceptable => NativeResult::Differs(mismatches),
        Some(first) => NativeResult::Failed(first.clone()),
    }
}
