//! Replaying a stored test on the original program.

use semipure_purify::Project;
use semipure_runtime::ir::{BlockId, Function};
use semipure_runtime::scenario::{Arranged, Scenario};
use semipure_runtime::{
    Data, Fault, FunctionId, GlobalId, Limits, Machine, Operation, Raised, Tag, TraceLevel, Tracker, Type, Value,
    format,
};
use semipure_translator::Translation;

use crate::confidence::{Recorder, Trace};
use crate::observe::footprint::Footprint;
use crate::observe::parts::tolerance;
use crate::observe::record::thrown;
use crate::suite::expression::{self, Environment, evaluate};
use crate::suite::names::{Names, RESULT, THIS};
use crate::suite::{Case, Given};

/// The model that empties every family's list of effects.
pub(crate) const FORGET_EFFECTS: &str = "sp_forgetEffects";

#[derive(Debug)]
pub struct Replay {
    /// Absent if the test no longer fits the source.
    pub scenario: Option<Scenario>,
    pub mismatches: Vec<Mismatch>,
    /// What the call returned, or the object that this points at.
    pub result: Option<Value>,
    pub footprint: Footprint,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Mismatch {
    pub subject: String,
    pub expected: String,
    pub actual: String,
}

impl Replay {
    /// The failure of a test that could not be played.
    pub fn unplayed(reason: &str) -> Replay {
        let mismatches = vec![Mismatch::new("the replay", "ends", reason)];
        Replay { scenario: None, mismatches, result: None, footprint: Footprint::default() }
    }

    pub fn holds(&self) -> bool {
        self.mismatches.is_empty()
    }
}

pub fn replay(translation: &Translation, function: FunctionId, case: &Case) -> Replay {
    replay_with(translation, function, case, None).0
}

/// Also tells the classes that the test executes.
pub fn replay_traced(translation: &Translation, function: FunctionId, case: &Case) -> (Replay, Trace) {
    let (replay, recorder) = replay_with(translation, function, case, Some(Recorder::default()));
    (replay, recorder.unwrap_or_default().finish())
}

fn replay_with(
    translation: &Translation,
    function: FunctionId,
    case: &Case,
    recorder: Option<Recorder>,
) -> (Replay, Option<Recorder>) {
    let project = translation.project();
    let mut tracker = Watcher { footprint: Footprint::default(), recorder };
    let scenario = case.given.scenario(project, function);
    let (mismatches, result) = match &scenario {
        Ok(scenario) => play(Machine::new(translation, Limits::TEST).tracked_by(&mut tracker), project, scenario, case),
        Err(reason) => (vec![Mismatch::new("the arrangement", "fits the source", reason)], None),
    };
    (Replay { scenario: scenario.ok(), mismatches, result, footprint: tracker.footprint }, tracker.recorder)
}

/// Plays the arrangement, whose effects are not the call's.
pub(crate) fn arrange(machine: &mut Machine, project: &Project, scenario: &Scenario) -> Result<Arranged, Raised> {
    let arranged = machine.arrange(scenario)?;
    machine.call(project.model_function(FORGET_EFFECTS).expect("the models define it"), Vec::new())?;
    Ok(arranged)
}

pub(crate) fn compare(machine: Machine, project: &Project, scenario: &Scenario, case: &Case) -> Vec<Mismatch> {
    play(machine, project, scenario, case).0
}

fn play(mut machine: Machine, project: &Project, scenario: &Scenario, case: &Case) -> (Vec<Mismatch>, Option<Value>) {
    let arranged = match arrange(&mut machine, project, scenario) {
        Ok(arranged) => arranged,
        Err(raised) => return (vec![Mismatch::new("the arrangement", "succeeds", &raised.fault.to_string())], None),
    };
    let ending = machine.perform(&arranged);
    let names = case.given.names(project, scenario.call.function);
    let result = ending.as_ref().ok().cloned();
    let shown = result.as_ref().map(|result| machine.target_of(result).unwrap_or_else(|| result.clone()));
    let state = &mut State { machine, names, given: &case.given, arranged, result };

    let expected = case.throws.as_ref().map_or_else(|| "returns".to_owned(), |error| format!("throws {error}"));
    let actual = match (ending.map_err(|raised| raised.fault), &case.throws) {
        (Ok(_), None) => None,
        (Ok(_), Some(_)) => Some("returns".to_owned()),
        (Err(Fault::Thrown(errors)), wanted) => {
            let wanted = wanted.as_ref().and_then(|error| evaluate(error, state).ok()).map(|error| thrown(&error));
            Some(thrown(&errors)).filter(|error| Some(error) != wanted.as_ref()).map(|error| format!("throws {error}"))
        }
        (Err(fault), _) => Some(format!("fails: {fault}")),
    };
    if let Some(actual) = actual {
        return (vec![Mismatch::new("the call", &expected, &actual)], shown);
    }
    let mismatch = |(subject, expected): (&String, &String)| {
        let actual = match (evaluate(subject, state), evaluate(expected, state)) {
            (Ok(actual), Ok(expected)) if agree(&actual, &expected) => return None,
            (Ok(actual), Ok(_)) => expression::write(&actual).unwrap_or_else(|| format::plain(&actual).to_string()),
            (Err(reason), _) | (_, Err(reason)) => format!("({reason})"),
        };
        Some(Mismatch::new(subject, expected, &actual))
    };
    (case.expected_here().filter_map(mismatch).collect(), shown)
}

/// Stricter than CTRL's `==`, for which `1` is `"1"`. Numbers may differ in type, as people write `5` for `5u`.
pub(crate) fn agree(actual: &Value, expected: &Value) -> bool {
    let number = |value: &Value| match value.data {
        Data::Float(number) => Some(number.0),
        _ => value.as_integer().map(|number| number as f64),
    };
    match (&actual.data, &expected.data) {
        (Data::List(first), Data::List(second)) => {
            first.items.len() == second.items.len() && first.items.iter().zip(&second.items).all(|(a, b)| agree(a, b))
        }
        (Data::Pointer(_, first), Data::Pointer(_, second)) => first == second,
        (Data::Float(_), _) | (_, Data::Float(_)) => number(actual)
            .zip(number(expected))
            .is_some_and(|(a, b)| (a - b).abs() <= tolerance(expected).unwrap_or(0.0)),
        _ => actual == expected || actual.as_integer().is_some_and(|number| expected.as_integer() == Some(number)),
    }
}

impl Mismatch {
    pub(crate) fn new(subject: &str, expected: &str, actual: &str) -> Mismatch {
        Mismatch { subject: subject.to_owned(), expected: expected.to_owned(), actual: actual.to_owned() }
    }
}

/// The variables of a test after its call.
struct State<'a, 'c> {
    machine: Machine<'a>,
    names: Names<'c>,
    given: &'c Given,
    arranged: Arranged,
    result: Option<Value>,
}

impl Environment for State<'_, '_> {
    fn find_type(&self, name: &str) -> Option<Type> {
        self.names.find_type(name)
    }

    fn variable(&mut self, name: &str) -> Option<Value> {
        let variable = match (name, self.given.arguments.get_index_of(name)) {
            (_, Some(position)) => self.arranged.arguments[position].clone(),
            (RESULT, _) => self.result.clone()?,
            (THIS, _) => self.arranged.receiver.clone()?,
            _ => self.machine.global(self.names.variable_named(name)?).ok()?,
        };
        Some(self.machine.value_of(&variable))
    }

    fn target_of(&mut self, pointer: &Value) -> Option<Value> {
        self.machine.target_of(pointer)
    }
}

/// Takes the footprint and the trace in one run.
struct Watcher {
    footprint: Footprint,
    recorder: Option<Recorder>,
}

impl Tracker for Watcher {
    fn trace_level(&self) -> TraceLevel {
        self.recorder.as_ref().map_or(TraceLevel::Tagged, Recorder::trace_level)
    }

    fn enter(&mut self, function: &Function) {
        self.footprint.enter(function);
        self.recorder.iter_mut().for_each(|recorder| recorder.enter(function));
    }

    fn leave(&mut self) {
        self.recorder.iter_mut().for_each(Recorder::leave);
    }

    fn statement(&mut self, function: &Function, index: u32) {
        self.footprint.statement(function, index);
        self.recorder.iter_mut().for_each(|recorder| recorder.statement(function, index));
    }

    fn branch(&mut self, function: &Function, block: BlockId, condition: Tag, taken: bool) {
        self.footprint.branch(function, block, condition, taken);
    }

    fn operation(&mut self, operation: Operation, operands: &[&Value], result: Option<&Value>) -> Tag {
        self.recorder.as_mut().map_or(0, |recorder| recorder.operation(operation, operands, result))
    }

    fn assumed(&mut self, what: &'static str) {
        self.footprint.assumed(what);
        self.recorder.iter_mut().for_each(|recorder| recorder.assumed(what));
    }

    fn operation_assumes(&mut self, what: &'static str) {
        self.footprint.assumed(what);
        self.recorder.iter_mut().for_each(|recorder| recorder.operation_assumes(what));
    }

    fn global_initialised(&mut self, id: GlobalId, value: &mut Value) {
        self.footprint.global_initialised(id, value);
    }
}
