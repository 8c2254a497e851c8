//! A symbolic run: the interpreter runs a candidate while a tracker builds its terms and its path condition.

mod differential;
mod inputs;
mod operations;
mod recorder;

use semipure_runtime::scenario::{Arranged, Input, ObjectFact, Scenario};
use semipure_runtime::{Data, ErrorKind, Fault, Limits, Machine, Raised, Value};

use self::recorder::PathRecorder;
use super::comparisons::ComparisonLog;
use super::difference::Compared;
use super::old_version::OldVersion;
use super::outputs::{self, Outputs};
use super::run::{Goal, Run};
use super::runner::Runner;
use crate::input::candidate::Candidate;
use crate::input::objects;

const MAX_OBJECT_FACTS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Options {
    /// Whether the models get only the facts that were arranged beforehand, as in a test.
    is_replay: bool,
    words_actions: bool,
    notes_comparisons: bool,
}

impl Runner<'_> {
    pub(crate) fn run(&self, candidate: &Candidate) -> Run {
        let mut run = self.run_once(candidate, Options::default());
        // A global or an answer that turned out to be an object has a recipe only in the next run.
        let objects = |candidate: &Candidate| candidate.scenario.globals.len() + candidate.scenario.objects.len();
        let mut before = objects(candidate);
        for _ in 0..4 {
            if std::mem::replace(&mut before, objects(&run.candidate)) == before {
                break;
            }
            let work = run.work;
            run = self.run_once(&run.candidate, Options::default());
            run.work += work;
        }
        run
    }

    /// Runs a scenario as a test does: with all its facts arranged beforehand, and no others.
    pub(crate) fn replay(&self, scenario: &Scenario) -> Run {
        let mut candidate = Candidate::new(scenario.clone(), false);
        candidate.scenario.facts = scenario.facts.clone();
        Runner { limits: Limits::TEST, ..*self }.run_once(&candidate, Options { is_replay: true, ..Options::default() })
    }

    pub(crate) fn run_noting_comparisons(&self, candidate: &Candidate) -> Run {
        self.run_once(candidate, Options { notes_comparisons: true, ..Options::default() })
    }

    fn run_once(&self, candidate: &Candidate, options: Options) -> Run {
        let mut recorder = PathRecorder::new(*self, candidate, !options.is_replay);
        if options.notes_comparisons {
            recorder.comparison_log = Some(ComparisonLog::default());
        }
        if let Some(old_version) = self.old_version {
            old_version.drop_new_arguments(self.program, &mut recorder.used.scenario);
        }
        let tagged = recorder.tag_inputs();
        let is_arranged = recorder.arranged.clone();
        let mut machine = Machine::new(self.program, self.limits).tracked_by(&mut recorder);
        let arranged = if self.old_version.is_some() {
            outputs::arrange(&mut machine, &tagged)
        } else {
            machine = machine.without_action_log();
            machine.arrange(&tagged)
        };
        let (mut kind, mut outputs) = (0, None);
        let ending = arranged.and_then(|arranged| {
            is_arranged.set(true);
            let ending = machine.perform(&arranged);
            kind = self.kind_of_result(&mut machine, &arranged, &tagged, &ending);
            if self.old_version.is_some() {
                outputs = worded(Outputs::of(&mut machine, &arranged, &ending), &mut machine, options);
            }
            ending
        });
        let mut work = machine.steps();
        drop(machine);
        let compared = match (self.old_version, outputs) {
            (Some(old_version), Some(new)) => self.compare_with_old(old_version, &mut recorder, &tagged, new, options),
            _ => Compared::default(),
        };
        work += std::mem::take(&mut recorder.work);
        if compared.needs_words {
            let mut again = self.run_once(candidate, Options { words_actions: true, ..options });
            again.work += 2 * work;
            return again;
        }
        let (mut run, missing) = recorder.finish(ending, work);
        run.goals.push(Goal::Result(kind));
        run.difference = compared.difference;
        let met_null =
            run.fault().is_some_and(|raised| matches!(raised.fault, Fault::Error(ErrorKind::NullPointer, _)));
        if let Some((world, key, class)) = missing.answer
            && met_null
            && !options.is_replay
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

    fn compare_with_old(
        &self,
        old_version: OldVersion,
        recorder: &mut PathRecorder,
        tagged: &Scenario,
        new: Outputs,
        options: Options,
    ) -> Compared {
        let Some(scenario) = old_version.scenario(self.program, tagged) else { return Compared::default() };
        recorder.turn_to_old();
        let mut machine = Machine::new(old_version.program, self.limits).tracked_by(recorder);
        let old = worded(Outputs::of_scenario(&mut machine, &scenario), &mut machine, options);
        let steps = machine.steps();
        drop(machine);
        recorder.work += steps;
        old.map_or_else(Compared::default, |old| recorder.compare(old_version, new, old))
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

fn worded(outputs: Option<Outputs>, machine: &mut Machine, options: Options) -> Option<Outputs> {
    let mut outputs = outputs?;
    if options.words_actions {
        outputs.word_actions(machine)?;
    }
    Some(outputs)
}
