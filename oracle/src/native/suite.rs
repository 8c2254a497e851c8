//! Stored tests as jobs. They arrange and call as the rendered tests do, and report each value instead of judging it.

use semipure_runtime::{FunctionId, Value};

use super::answer::{BuiltinTypes, Item};
use super::{Answer, Batch, Job, NativeError, SCRIPT_FOLDER, Session};
use crate::expression::evaluate;
use crate::render::{Assertion, Body};
use crate::replay::agree;
use crate::{Mismatch, digest};

/// The tests of one rendered file.
pub struct Sheet {
    /// That of the rendered file.
    pub path: String,
    pub(crate) libraries: Vec<String>,
    /// A digest of the code under test, so that an old log is not taken for a new one.
    pub(crate) source: String,
    pub(crate) tests: Vec<(TestName, Body)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestName {
    pub function: FunctionId,
    pub case: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// It ran to its end with other values, which can be accepted.
    Differs(Vec<Mismatch>),
    Failed(Mismatch),
    /// The log does not tell.
    Unknown,
}

impl Verdict {
    pub fn mismatches(&self) -> &[Mismatch] {
        match self {
            Verdict::Differs(mismatches) => mismatches,
            Verdict::Failed(mismatch) => std::slice::from_ref(mismatch),
            Verdict::Passed | Verdict::Unknown => &[],
        }
    }
}

impl Session<'_> {
    /// Runs the tests of the sheet that are `wanted`.
    pub fn test<'s>(
        &mut self,
        sheet: &'s Sheet,
        wanted: impl Fn(&TestName) -> bool,
    ) -> Result<Vec<(&'s TestName, Verdict)>, NativeError> {
        let tests: Vec<_> = sheet.tests.iter().filter(|(name, _)| wanted(name)).collect();
        let file = sheet.path.rsplit('/').next().unwrap_or_default();
        let batch = Batch {
            path: format!("{SCRIPT_FOLDER}/{}-{file}", &digest(&sheet.path)[..6]),
            prelude: sheet.libraries.iter().map(|library| format!("#uses \"{library}\"\n")).collect(),
            jobs: tests.iter().map(|(_, body)| Job::new(&format!("{}{}", sheet.source, body.id), code(body))).collect(),
        };
        let answers = self.answers(&batch)?;
        let judge = |((name, body), answer): (&'s (TestName, Body), Option<Answer>)| {
            (name, answer.map_or(Verdict::Unknown, |answer| verdict(body, &answer)))
        };
        Ok(tests.into_iter().zip(answers).map(judge).collect())
    }
}

/// The expected value, unless it names something of the project's, in which case the script has to compare.
fn expected(assertion: &Assertion) -> Option<Value> {
    evaluate(&assertion.expected, &mut BuiltinTypes).ok()
}

fn code(body: &Body) -> String {
    let Body { call, exception, .. } = body;
    let act = match body.throws {
        true => format!("dyn_errClass {exception}; try {{ {call}; }} catch {{ {exception} = getLastException(); }}"),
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

fn verdict(body: &Body, answer: &Answer) -> Verdict {
    let ending = if body.throws { "throws" } else { "returns" };
    let items = answer.items();
    if let Some(mishap) =
        answer.mishap().or_else(|| items.first().filter(|item| **item == Item::Thrown).map(|_| "throws"))
    {
        return Verdict::Failed(Mismatch::new("the call", ending, mishap));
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
        None => Verdict::Passed,
        Some(_) if is_acceptable => Verdict::Differs(mismatches),
        Some(first) => Verdict::Failed(first.clone()),
    }
}
