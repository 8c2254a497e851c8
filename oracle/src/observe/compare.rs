//! A played call against what its test expects.

use semipure_purify::Project;
use semipure_runtime::agreement::agree;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Fault, Machine, Type, Value, format};

use super::call::{PlayedCall, Variable};
use super::difference::Mismatch;
use super::parts::{Part, is_within, parts};
use super::unlisted::Unlisted;
use crate::suite::actions::Actions;
use crate::suite::expression::{self, evaluate};
use crate::suite::{Case, VARIES};

/// Stands for a part that is on one side only.
pub(crate) const ABSENT: &str = "(does not exist)";

#[derive(Default)]
pub(crate) struct Comparison {
    /// With whole values.
    pub mismatches: Vec<Mismatch>,
    /// What the call returned, or the object that this points at.
    pub result: Option<Value>,
    /// The arrangement and the call took so many.
    pub steps: u64,
    pub unlisted: Unlisted,
    /// The subjects that are as expected but for their type, with the type that they have.
    pub other_types: Vec<(String, Type)>,
}

pub(crate) fn compare(machine: Machine, project: &Project, scenario: &Scenario, case: &Case) -> Comparison {
    let mut comparison = Comparison::default();
    let mut call = match PlayedCall::play(machine, project, scenario, &case.given, case.is_exhaustive()) {
        Ok(call) => call,
        Err(raised) => {
            comparison.mismatches.push(Mismatch::new("the arrangement", "succeeds", &raised.fault.to_string()));
            return comparison;
        }
    };
    comparison.steps = call.machine.steps();
    if let Ok(result) = call.ending.clone() {
        comparison.result = Some(call.machine.target_of(&result).unwrap_or(result));
    }
    if let Some(mismatch) = compare_ending(&mut call, case) {
        comparison.mismatches.push(mismatch);
        return comparison;
    }
    // The variables are taken first, as an expectation may name a global that the call never used.
    let variables = if case.is_exhaustive() { call.variables(|_| false) } else { Ok(Vec::new()) };
    for (subject, expected) in case.expected_here().filter(|(_, expected)| *expected != VARIES) {
        let actual = match values(&mut call, subject, expected) {
            Ok((actual, wanted)) if agree(&actual, &wanted) => {
                if actual.ty() != wanted.ty() {
                    comparison.other_types.push((subject.clone(), actual.ty()));
                }
                continue;
            }
            Ok((actual, _)) => written(&actual),
            Err(reason) => format!("({reason})"),
        };
        comparison.mismatches.push(Mismatch::new(subject, expected, &actual));
        comparison.mismatches.extend(added_parts(&mut call, case, subject));
    }
    match variables {
        Ok(variables) => variables.iter().for_each(|variable| comparison.add_unlisted(case, variable)),
        Err(raised) => {
            comparison.mismatches.push(Mismatch::new("the variables", "can be read", &raised.fault.to_string()))
        }
    }
    comparison.unlisted.names = call.names.references.into_iter().skip(case.given.names.len()).collect();
    comparison
}

fn compare_ending(call: &mut PlayedCall, case: &Case) -> Option<Mismatch> {
    let actual = match (call.ending.clone().map_err(|raised| raised.fault), &case.throws) {
        (Ok(_), None) => return None,
        (Ok(_), Some(_)) => "returns".to_owned(),
        (Err(Fault::Thrown(errors)), wanted) => {
            let wanted = wanted.as_ref().and_then(|error| evaluate(error, call).ok());
            if wanted.is_some_and(|wanted| thrown(&wanted) == thrown(&errors)) {
                return None;
            }
            format!("throws {}", thrown(&errors))
        }
        (Err(fault), _) => format!("fails: {fault}"),
    };
    let expected = case.throws.as_ref().map_or_else(|| "returns".to_owned(), |error| format!("throws {error}"));
    Some(Mismatch::new("the call", &expected, &actual))
}

/// Gives the value of the subject, and the one that is expected.
fn values(call: &mut PlayedCall, subject: &str, expected: &str) -> Result<(Value, Value), String> {
    let actual = evaluate(subject, call)?;
    match Actions::read(subject, expected) {
        Some(actions) => Ok((actual, actions.value())),
        None => Ok((actual, evaluate(expected, call)?)),
    }
}

/// Where the `subject` that differs is a length, gives the elements that the test does not have.
fn added_parts(call: &mut PlayedCall, case: &Case, subject: &str) -> Vec<Mismatch> {
    let Some(place) = expression::measured(subject) else { return Vec::new() };
    let inside = evaluate(place, call).ok().and_then(|value| parts(&mut call.machine, place, &value).ok());
    let added = inside.into_iter().flatten().filter(|(subject, _)| !case.expect.contains_key(subject));
    added.map(|(subject, part)| Mismatch::new(&subject, ABSENT, &written(&part.value))).collect()
}

impl Comparison {
    fn add_unlisted(&mut self, case: &Case, variable: &Variable) {
        for (subject, part) in variable.after.iter().filter(|(subject, _)| !case.expect.contains_key(*subject)) {
            let old = variable.before.get(subject);
            let is_changed = variable.is_changed(subject, part);
            if is_changed && is_listed(case, subject, part) {
                continue;
            }
            if old.is_some() {
                self.unlisted.add(subject, is_changed);
            }
            if is_changed && self.mismatches.iter().all(|known| known.subject != *subject) {
                let expected =
                    old.map_or_else(|| ABSENT.to_owned(), |old| format!("{} (unchanged)", written(&old.value)));
                self.mismatches.push(Mismatch::new(subject, &expected, &written(&part.value)));
            }
        }
    }
}

/// Tells whether the test speaks of the part, if only of a piece of it or of something around it.
pub(crate) fn is_listed(case: &Case, subject: &str, part: &Part) -> bool {
    let covers = |listed: &String| {
        listed == subject
            || is_within(&part.place, listed)
            || !part.is_shape && expression::places(listed).iter().any(|place| is_within(place, &part.place))
    };
    case.expected_here().any(|(listed, _)| covers(listed))
}

pub(crate) fn written(value: &Value) -> String {
    expression::write(value).unwrap_or_else(|| format::plain(value).to_string())
}

/// Gives the last of the errors that were thrown, which is the one that `getErrorCode` reads.
pub(crate) fn thrown(errors: &Value) -> String {
    let last = errors.as_list().and_then(|list| list.items.last());
    expression::write(last.unwrap_or(errors)).unwrap_or_default()
}
