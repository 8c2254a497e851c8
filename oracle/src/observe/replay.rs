//! Replaying a stored test on the original program.

use internment::Intern;
use semipure_purify::UNDECLARED;
use semipure_runtime::builtins::CONSTANT_ASSUMPTION;
use semipure_runtime::ir::{BlockId, Function, Program};
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{
    Argument, ErrorKind, FunctionId, GlobalId, Limits, Machine, Operation, Tag, TraceLevel, Tracker, Value,
};
use semipure_translator::Translation;

use super::compare::compare;
use super::difference::{Mismatch, narrowed};
use super::footprint::Footprint;
use crate::confidence::{Class, Recorder, Trace};
use crate::suite::Case;

/// How a stored test fares on today's code.
#[derive(Debug)]
pub struct Replay {
    /// Absent if the test no longer fits the source.
    pub scenario: Option<Scenario>,
    pub mismatches: Vec<Mismatch>,
    /// What the call returned, or the object that this points at.
    pub result: Option<Value>,
    pub footprint: Footprint,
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
    let mut trace = recorder.unwrap_or_default().finish();
    let arranged = replay.scenario.iter().flat_map(|scenario| &scenario.globals).map(|(id, _)| *id);
    let used = arranged.chain(replay.footprint.initialised.iter().map(|(id, _)| *id));
    for name in used.filter(|id| id.module == UNDECLARED).map(|id| translation.project().global_name(id)) {
        if is_named_like_constant(&name) {
            trace.add(Class::Assumption(Intern::new(format!("{CONSTANT_ASSUMPTION}{name}")).as_ref()));
        }
    }
    (replay, trace)
}

/// A test may give any value to a variable that nothing declares. The constant of a missing library has only one.
fn is_named_like_constant(name: &str) -> bool {
    let last_word = name.trim_end_matches(|letter: char| letter == '_' || letter.is_ascii_digit()).rsplit('_').next();
    name.contains("::") || last_word.is_some_and(|word| word.len() > 1 && !word.contains(char::is_lowercase))
}

fn replay_with(
    translation: &Translation,
    function: FunctionId,
    case: &Case,
    recorder: Option<Recorder>,
) -> (Replay, Option<Recorder>) {
    let project = translation.project();
    let mut tracker = Watcher { footprint: Footprint::default(), recorder };
    let scenario = match case.given.scenario(project, function) {
        Ok(scenario) => scenario,
        Err(reason) => {
            let mismatches = vec![Mismatch::new("the arrangement", "fits the source", &reason)];
            return (
                Replay { scenario: None, mismatches, result: None, footprint: tracker.footprint },
                tracker.recorder,
            );
        }
    };
    let comparison =
        compare(Machine::new(translation, Limits::TEST).tracked_by(&mut tracker), project, &scenario, case);
    let Watcher { mut footprint, recorder } = tracker;
    footprint.steps = comparison.steps;
    footprint.other_types = comparison.other_types;
    footprint.unlisted = comparison.unlisted.at_risk(translation, footprint.functions());
    footprint.overridden = overridden(translation, &scenario);
    let mismatches = narrowed(&comparison.mismatches);
    (Replay { scenario: Some(scenario), mismatches, result: comparison.result, footprint }, recorder)
}

fn overridden(translation: &Translation, scenario: &Scenario) -> Vec<(GlobalId, Value)> {
    let first_value = |id| {
        let mut machine = Machine::new(translation, Limits::TEST);
        let variable = machine.global(id).ok()?;
        Some((id, machine.value_of(&variable)))
    };
    let set = scenario.globals.iter().map(|(id, _)| *id);
    set.filter(|id| !translation.global(*id).is_input).filter_map(first_value).collect()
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

    fn sees_arguments(&self, function: &Function) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.sees_arguments(function))
    }

    fn arguments(&mut self, function: &Function, arguments: &[Argument]) {
        self.recorder.iter_mut().for_each(|recorder| recorder.arguments(function, arguments));
    }

    fn model_returns(&mut self, model: &Function, result: &Value) {
        self.recorder.iter_mut().for_each(|recorder| recorder.model_returns(model, result));
    }

    fn caught(&mut self, kind: ErrorKind) {
        self.recorder.iter_mut().for_each(|recorder| recorder.caught(kind));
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

    fn ask(&mut self, world: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        self.footprint.note_unarranged(world, key, fallback);
        None
    }
}
