//! One run of a candidate, and what was seen in it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use semipure_runtime::ir::{BlockId, Function, Program};
use semipure_runtime::scenario::{Arranged, Input, ObjectFact, Scenario};
use semipure_runtime::{Data, ErrorKind, Fault, FunctionId, Limits, Machine, Raised, Tag, Value};

use crate::candidate::{Candidate, Variable};
use crate::duel::{Contrast, Outputs, Rival};
use crate::term::Terms;
use crate::trace::Recorder;
use crate::{Knowledge, objects};

const MOST_OBJECT_FACTS: usize = 4;

pub(crate) type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

/// A decision that depended on the inputs.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The decision's place, and the statement of the explored function that led there.
    pub(crate) site: u64,
    pub(crate) condition: Tag,
    pub(crate) taken: bool,
    pub(crate) kind: StepKind,
    /// The block of the explored function that was running, if that had been called yet.
    pub(crate) block: Option<BlockId>,
    /// How many calls below the explored function it was made.
    pub(crate) depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// A branch of the explored function, with the outcome that the other way covers.
    Own {
        other: Option<u32>,
    },
    Callee,
    Model,
    /// That an operation did not fail.
    Guard,
    /// That a name given to a model is not empty. The path does not rest on it.
    Hint,
    /// In a duel, a decision that only the old version made, or that two outputs were equal.
    Rival,
}

/// How close a run came to an outcome that it did not take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Approach {
    pub(crate) distance: f64,
    /// How many steps came before the decision.
    pub(crate) steps: usize,
}

/// The first call of a function at one place.
pub(crate) struct Visit {
    pub(crate) function: FunctionId,
    pub(crate) site: u64,
    pub(crate) block: Option<BlockId>,
    pub(crate) arguments: Vec<Tag>,
    /// The [`outcome_bit`] of each outcome that the callee took.
    pub(crate) outcomes: u128,
}

/// Outcomes 128 apart share one.
pub(crate) fn outcome_bit(outcome: u32) -> u128 {
    1 << (outcome % 128)
}

/// Something that a test is kept for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Goal {
    Outcome(u32),
    Statement(u32),
    /// The comparison that decides this block had operands this far apart: -1, 0 or 1.
    Boundary(BlockId, i8),
    /// A kind of result, such as "negative, and an array argument grew".
    Result(u64),
}

pub(crate) struct Run {
    /// With exactly the facts and globals that were used.
    pub(crate) candidate: Candidate,
    pub(crate) variables: Vec<Variable>,
    pub(crate) terms: Terms,
    pub(crate) steps: Vec<Step>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) approaches: OrderedMap<u32, Approach>,
    /// How often each way out of each decision was taken, and the distances that untracked comparisons had.
    pub(crate) features: OrderedMap<u64, u32>,
    pub(crate) visits: Vec<Visit>,
    pub(crate) ending: Result<Value, Raised>,
    /// Whether the call under test was made, and with a scenario that a test can repeat.
    pub(crate) is_whole: bool,
    pub(crate) assumptions: usize,
    /// In a duel: where the versions disagreed, and whether the steps are all that the outputs depend on.
    pub(crate) contrast: Option<Contrast>,
    pub(crate) is_exact: bool,
    pub(crate) work: u64,
}

impl Run {
    /// Whether a passing test can be made of it.
    pub(crate) fn is_test(&self) -> bool {
        self.is_whole && is_expected(&self.ending)
    }

    /// Lower is a better test.
    pub(crate) fn cost(&self) -> (bool, usize) {
        // "The datapoint is missing" says more than "its name is empty".
        let has_empty_name = self.steps.iter().any(|step| step.kind == StepKind::Hint);
        let is_empty = |input: &Input| matches!(input, Input::Value(value) if value.as_bytes() == Some(b""));
        let mut arguments = self.candidate.scenario.call.arguments.iter();
        (self.assumptions > 0, self.candidate.size() + if has_empty_name || arguments.any(is_empty) { 20 } else { 0 })
    }

    pub(crate) fn value_of(&self, variable: usize) -> &Value {
        &self.terms[self.variables[variable].tag].value
    }

    pub(crate) fn fault(&self) -> Option<&Raised> {
        self.ending.as_ref().err().filter(|_| !self.is_test())
    }
}

fn is_expected(ending: &Result<Value, Raised>) -> bool {
    match ending {
        Ok(_) => true,
        Err(raised) => matches!(raised.fault, Fault::Thrown(_)) && !raised.in_model,
    }
}

/// Runs candidates of one function.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'p> {
    pub(crate) program: &'p dyn Program,
    pub(crate) function: &'p Function,
    pub(crate) knowledge: &'p Knowledge,
    pub(crate) limits: Limits,
    pub(crate) rival: Option<Rival<'p>>,
}

impl Runner<'_> {
    pub(crate) fn run(&self, candidate: &Candidate) -> Run {
        let mut run = self.run_once(candidate, true);
        // A global or an answer that turned out to be an object has a recipe only in the next run.
        let objects = |candidate: &Candidate| candidate.scenario.globals.len() + candidate.scenario.objects.len();
        let mut before = objects(candidate);
        for _ in 0..4 {
            if std::mem::replace(&mut before, objects(&run.candidate)) == before {
                break;
            }
            let work = run.work;
            run = self.run_once(&run.candidate, true);
            run.work += work;
        }
        run
    }

    /// Runs a scenario as a test does: with all its facts arranged beforehand, and no others.
    pub(crate) fn replay(&self, scenario: &Scenario) -> Run {
        let mut candidate = Candidate::new(scenario.clone(), false);
        candidate.scenario.facts = scenario.facts.clone();
        Runner { limits: Limits::TEST, ..*self }.run_once(&candidate, false)
    }

    fn run_once(&self, candidate: &Candidate, answers: bool) -> Run {
        let mut recorder = Recorder::new(*self, candidate, answers);
        let tagged = recorder.tag_inputs();
        let arranged = recorder.arranged.clone();
        let mut machine = Machine::new(self.program, self.limits).tracked_by(&mut recorder);
        let (mut kind, mut outputs, names) = (0, None, self.rival.map(|rival| self.written_parameters(rival)));
        let ending = machine.arrange(&tagged).and_then(|parts| {
            arranged.set(true);
            let ending = machine.perform(&parts);
            kind = self.kind_of_result(&mut machine, &parts, &tagged, &ending);
            outputs = names.as_ref().and_then(|names| Outputs::of(&mut machine, &parts, names, &ending));
            ending
        });
        let mut work = machine.steps();
        drop(machine);
        let contrast = self.rival.zip(names).and_then(|(rival, names)| {
            recorder.turn_to_old();
            let mut machine = Machine::new(rival.program, self.limits).tracked_by(&mut recorder);
            let parts = rival.scenario(self.program, &tagged).and_then(|scenario| machine.arrange(&scenario).ok());
            let old = parts.filter(|_| outputs.is_some()).and_then(|parts| {
                let ending = machine.perform(&parts);
                Outputs::of(&mut machine, &parts, &names, &ending)
            });
            work += machine.steps();
            drop(machine);
            recorder.compare(rival, outputs, old)
        });
        let (mut run, wants) = recorder.finish(ending, work);
        run.goals.push(Goal::Result(kind));
        run.contrast = contrast;
        let met_null =
            run.fault().is_some_and(|raised| matches!(raised.fault, Fault::Error(ErrorKind::NullPointer, _)));
        if let Some((world, key, class)) =
            wants.answer.filter(|_| met_null && answers && tagged.objects.len() < MOST_OBJECT_FACTS)
        {
            run.candidate.scenario.objects.push(ObjectFact {
                world,
                key,
                recipe: objects::recipe(self.program, class, 1, 1),
            });
            run.is_whole = false;
        }
        run.is_whole &= wants.globals.is_empty();
        for global in wants.globals {
            let input = objects::input(self.program, self.program.global(global).ty, "", 1, 0);
            run.candidate.scenario.globals.push((global, input));
        }
        run
    }

    /// The name of each parameter that either version takes by reference.
    fn written_parameters(&self, rival: Rival) -> Vec<Option<&str>> {
        let pairs = self.function.parameters.iter().zip(&rival.program.function(rival.function).parameters);
        pairs.map(|(new, old)| (new.by_reference || old.by_reference).then_some(new.name.as_str())).collect()
    }

    /// Tells success from failure in a function whose decisions are all made by its callees.
    fn kind_of_result(
        &self,
        machine: &mut Machine,
        parts: &Arranged,
        scenario: &Scenario,
        ending: &Result<Value, Raised>,
    ) -> u64 {
        let result = ending.as_ref().map_or(3, |value| match (&value.data, value.as_integer()) {
            (Data::Bool(flag), _) => u64::from(*flag),
            (_, Some(number)) => 2 * u64::from(number < 0),
            _ => 0,
        });
        let arguments = self.function.parameters.iter().zip(&parts.arguments).zip(&scenario.call.arguments);
        let mut outputs = arguments
            .filter(|((parameter, _), _)| parameter.by_reference && crate::samples::collects_errors(&parameter.name));
        let reports_error = outputs
            .any(|((_, after), before)| !matches!(before, Input::Value(before) if *before == machine.value_of(after)));
        result + 4 * u64::from(reports_error)
    }
}
