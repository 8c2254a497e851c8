//! A symbolic run: the interpreter runs a candidate while a tracker builds its terms and its path condition.

pub(crate) mod checkpoint;
mod differential;
mod inputs;
mod objects;
mod operations;
mod recorder;

use rustc_hash::FxHashSet;
use semipure_runtime::scenario::{Arranged, Input, Invocation, Scenario};
use semipure_runtime::{Data, Limits, Machine, Raised, Value};

use self::checkpoint::Checkpoint;
use self::recorder::PathRecorder;
use super::comparisons::ComparisonLog;
use super::difference::Compared;
use super::old_version::OldVersion;
use super::outputs::{self, Outputs};
use super::run::{Goal, ResultKind, Returned, Run, hash};
use super::runner::Runner;
use crate::input::candidate::Candidate;

#[derive(Clone, Copy, Default)]
struct Options {
    /// Whether the models get only the facts that were arranged beforehand, as in a test.
    is_replay: bool,
    words_actions: bool,
    is_detailed: bool,
}

impl Runner<'_> {
    pub(crate) fn run(&self, candidate: &Candidate) -> Run {
        self.run_with_objects(candidate, Options::default())
    }

    fn run_with_objects(&self, candidate: &Candidate, options: Options) -> Run {
        let mut run = self.run_once(candidate, options);
        // A global or an answer that turned out to be an object has a recipe only in the next run. So it is with the
        // call that gives a library's constants their values.
        let objects = |Candidate { scenario, .. }: &Candidate| {
            let keys = scenario.objects.iter().fold(0, |keys, fact| hash((keys, &fact.key)));
            (scenario.globals.len() + scenario.setup.len(), keys)
        };
        let mut before = objects(candidate);
        for _ in 0..4 {
            if std::mem::replace(&mut before, objects(&run.candidate)) == before {
                break;
            }
            let work = run.work;
            run = self.run_once(&run.candidate, options);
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

    /// Also notes its comparisons and the terms of its outputs, which costs more.
    pub(crate) fn run_in_detail(&self, candidate: &Candidate) -> Run {
        self.run_with_objects(candidate, Options { is_detailed: true, ..Options::default() })
    }

    fn run_once(&self, candidate: &Candidate, options: Options) -> Run {
        let mut recorder = PathRecorder::new(*self, candidate, !options.is_replay);
        if options.is_detailed {
            recorder.comparison_log = Some(ComparisonLog::default());
        }
        if let Some(old_version) = self.old_version {
            old_version.drop_new_arguments(self.program, &mut recorder.used.scenario);
        }
        let checkpoint = if options.is_replay { None } else { self.checkpoint_for(candidate, options.is_detailed) };
        if let Some(checkpoint) = checkpoint {
            recorder.resume(checkpoint.recording.clone());
        }
        let tagged = recorder.tag_inputs();
        let is_arranged = recorder.arranged.clone();
        let mut machine = Machine::new(self.program, self.limits).tracked_by(&mut recorder);
        let needs_outputs = self.old_version.is_some() || options.is_detailed;
        if !needs_outputs {
            machine = machine.without_action_log();
        }
        let arranged = arrange(&mut machine, &tagged, checkpoint, needs_outputs);
        let (mut kind, mut outputs, mut held) = (ResultKind::default(), None, FxHashSet::default());
        let ending = arranged.and_then(|arranged| {
            is_arranged.set(true);
            if options.is_detailed {
                held = outputs::terms_of_objects(&mut machine, &arranged);
            }
            let ending = machine.perform(&arranged);
            kind = self.kind_of_result(&mut machine, &arranged, &tagged, &ending);
            if needs_outputs {
                outputs = worded(Outputs::of(&mut machine, &arranged, &ending), &mut machine, options);
            }
            ending
        });
        let unasked = objects::unasked(&mut machine, &tagged);
        let mut work = machine.steps();
        drop(machine);
        let (mut output_terms, mut output_texts, mut final_globals) = Default::default();
        if let Some(outputs) = outputs.as_mut().filter(|_| options.is_detailed) {
            outputs.note_given(|id| recorder.used.globals.iter().find(|it| it.global == id).map(|it| it.value.clone()));
            (output_terms, output_texts) = outputs.terms_and_texts(self.function, &held);
            final_globals = outputs.globals.iter().map(|global| (global.id, global.after.clone())).collect();
        }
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
        run.work -= checkpoint.map_or(0, Checkpoint::saving);
        if run.is_far_fetched() {
            run.goals.retain(|goal| !matches!(goal, Goal::Boundary(..)));
        }
        run.goals.push(Goal::Result(kind));
        run.difference = compared.difference;
        (run.outputs, run.output_texts, run.final_globals) = (output_terms, output_texts, final_globals);
        if !options.is_replay && objects::provide(self.program, &mut run, &unasked) {
            run.is_whole = false;
        }
        if let Some(function) = missing.initialiser.filter(|_| !options.is_replay) {
            run.candidate.scenario.setup.insert(0, Invocation { function, arguments: Vec::new() });
            run.is_whole = false;
        }
        run.is_whole &= missing.globals.is_empty();
        for global in missing.globals {
            let input = crate::input::objects::input(self.program, self.program.global(global).ty, "", 1, 0);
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

    fn kind_of_result(
        &self,
        machine: &mut Machine,
        parts: &Arranged,
        scenario: &Scenario,
        ending: &Result<Value, Raised>,
    ) -> ResultKind {
        let returned = match ending {
            Err(_) => Returned::Exception,
            Ok(value) if value.data == Data::Bool(false) => Returned::False,
            Ok(value) if value.as_integer().is_some_and(|number| number < 0) => Returned::Negative,
            Ok(_) => Returned::Other,
        };
        let arguments = self.function.parameters.iter().zip(&parts.arguments).zip(&scenario.call.arguments);
        let mut outputs = arguments.filter(|((parameter, _), _)| {
            parameter.by_reference && crate::input::samples::collects_errors(&parameter.name)
        });
        let reports_error = outputs
            .any(|((_, after), before)| !matches!(before, Input::Value(before) if *before == machine.value_of(after)));
        ResultKind { returned, reports_error }
    }
}

fn arrange(
    machine: &mut Machine,
    scenario: &Scenario,
    checkpoint: Option<&Checkpoint>,
    logs_actions: bool,
) -> Result<Arranged, Raised> {
    let receiver = match checkpoint {
        Some(checkpoint) => {
            machine.restore(checkpoint.machine.clone());
            checkpoint.receiver.clone()
        }
        None => machine.begin_arranging(scenario)?,
    };
    let arranged = machine.finish_arranging(scenario, receiver)?;
    if logs_actions {
        outputs::forget_actions(machine)?;
    }
    Ok(arranged)
}

fn worded(outputs: Option<Outputs>, machine: &mut Machine, options: Options) -> Option<Outputs> {
    let mut outputs = outputs?;
    if options.words_actions {
        outputs.word_actions(machine)?;
    }
    Some(outputs)
}
