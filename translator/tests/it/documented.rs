//! Runs the documented cases.

use semipure_purify::{Origin, World};
use semipure_runtime::cases::CASE_FILES;
use semipure_runtime::{Fault, Limits, Machine, Tracker, Value, format};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    about: String,
    page: String,
    #[serde(default)]
    with: String,
    code: String,
    gives: Option<String>,
    #[serde(default)]
    throws: bool,
}

struct Assumptions(Vec<&'static str>);

impl Tracker for Assumptions {
    fn assumed(&mut self, what: &'static str) {
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }
}

/// The result of a function's body, and what was assumed on the way.
pub fn evaluate(declarations: &str, body: &str) -> (Result<Value, Fault>, Vec<&'static str>) {
    let translation = crate::translate(&format!("{declarations}\nanytype main() {{ {body} }}"), World::Closed);
    let main = translation.project().function_named(Origin::Repository, "script.ctl", "main").unwrap();
    let mut assumptions = Assumptions(Vec::new());
    let mut machine = Machine::new(&translation, Limits::TEST).in_closed_world(|_| {}).tracked_by(&mut assumptions);
    let result = machine.call(main, Vec::new()).map_err(|raised| raised.fault);
    drop(machine);
    (result, assumptions.0)
}

pub fn shown(result: &Result<Value, Fault>) -> String {
    match result {
        Ok(value) => format::literal(value).unwrap_or_else(|| format::debug(value).to_string()),
        Err(fault) => format!("fault: {fault}"),
    }
}

fn complaint(case: &Case) -> Option<String> {
    let (result, assumed) = evaluate(&case.with, &case.code);
    let expected = case.gives.as_ref().map(|gives| evaluate(&case.with, &format!("return {gives};")).0);
    let is_right = match &expected {
        Some(expected) => !case.throws && expected.is_ok() && *expected == result,
        None => case.throws && matches!(result, Err(Fault::Error(..) | Fault::Thrown(_))),
    };
    let expected = expected.as_ref().map_or("an exception".into(), shown);
    (!is_right || !assumed.is_empty())
        .then(|| format!("{} ({}): {} for {expected}, assuming {assumed:?}", case.about, case.page, shown(&result)))
}

#[test]
fn every_case_gives_its_result_without_an_assumption() {
    let read = |(family, text): &(&str, &str)| -> Vec<Case> {
        yaml_serde::from_str(text).unwrap_or_else(|error| panic!("{family}.yaml: {error}"))
    };
    let cases: Vec<Case> = CASE_FILES.iter().flat_map(read).collect();
    assert!(cases.len() >= 600);
    let complaints: Vec<String> = cases.iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
