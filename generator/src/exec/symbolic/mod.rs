//! A symbolic run: the interpreter runs a candidate while a tracker builds its terms and its path condition.

mod differential;
mod inputs;
mod operations;
mod recorder;

use semipure_runtime::scenario::{Arranged, Input, ObjectFact, Scenario};
use semipure_runtime::{Data, ErrorKind, Fault, Limits, Machine, Raised, Value};

use self::recorder::PathRecorder;
use super::old_version::OldVersion;
use super::outputs::Outputs;
use super::run::{Goal, Run};
use super::runner::Runner;
use crate::input::candidate::Candidate;
use crate::input::objects;

const MAX_OBJECT_FACTS: usize = 4;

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
        let mut recorder = PathRecorder::new(*self, candidate, answers);
        let tagged = recorder.tag_inputs();
        let arranged = recorder.arranged.clone();
        let mut machine = Machine::new(self.program, self.limits).tracked_by(&mut recorder);
        let (mut kind, mut outputs, names) =
            (0, None, self.old_version.map(|old_version| self.written_parameters(old_version)));
        let ending = machine.arrange(&tagged).and_then(|parts| {
            arranged.set(true);
            let ending = machine.perform(&parts);
            kind = self.kind_of_result(&mut machine, &parts, &tagged, &ending);
            outputs = names.as_ref().and_then(|names| Outputs::of(&mut machine, &parts, names, &ending));
            ending
        });
        let mut work = machine.steps();
        drop(machine);
        let difference = self.old_version.zip(names).and_then(|(old_version, names)| {
            recorder.turn_to_old();
            let mut machine = Machine::new(old_version.program, self.limits).tracked_by(&mut recorder);
            let parts =
                old_version.scenario(self.program, &tagged).and_then(|scenario| machine.arrange(&scenario).ok());
            let old = parts.filter(|_| outputs.is_some()).and_then(|parts| {
                let ending = machine.perform(&parts);
                Outputs::of(&mut machine, &parts, &names, &ending)
            });
            work += machine.steps();
            drop(machine);
            recorder.compare(old_version, outputs, old)
        });
        let (mut run, missing) = recorder.finish(ending, work);
        run.goals.push(Goal::Result(kind));
        run.difference = difference;
        let met_null =
            run.fault().is_some_and(|raised| matches!(raised.fault, Fault::Error(ErrorKind::NullPointer, _)));
        if let Some((world, key, class)) = missing.answer
            && met_null
            && answers
            && tagged.objects.len() < MAX_OBJECT_FACTS
        {
            run.candidate.scenario.objects.push(ObjectFact {
                world,
                key,
                recipe: objects::recipe(self.program, class, 1, 1),
            });
            run.is_whole = false;
        }
        run.is_whole &= missing.globals.is_empty();
        for global in missing.globals {
            let input = objects::input(self.program, self.program.global(global).ty, "", 1, 0);
            run.candidate.scenario.globals.push((global, input));
        }
        run
    }

    /// The name of each parameter that either version takes by reference.
    fn written_parameters(&self, old_version: OldVersion) -> Vec<Option<&str>> {
        let pairs = self.function.parameters.iter().zip(&old_version.program.function(old_version.function).parameters);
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
        let mut outputs = arguments.filter(|((parameter, _), _)| {
            parameter.by_reference && crate::input::samples::collects_errors(&parameter.name)
        });
        let reports_error = outputs
            .any(|((_, after), before)| !matches!(before, Input::Value(before) if *before == machine.value_of(after)));
        result + 4 * u64::from(reports_error)
    }
}
