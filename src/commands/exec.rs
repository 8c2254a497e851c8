//! `semipure exec`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use semipure_purify::{Origin, Project, World};
use semipure_runtime::builtins::Family;
use semipure_runtime::scenario::Fact;
use semipure_runtime::{Fault, FunctionId, Limits, Machine, Raised, Value};

use super::OneFile;
use crate::cli::Options;
use crate::{Status, terminal};

/// How long, on the virtual clock, threads and callbacks may go on after `main` has returned.
const AFTERMATH_MILLISECONDS: i64 = 60_000;

pub fn run(path: &Path, arguments: &[String], options: &Options) -> Result<Status> {
    let file = OneFile::open(path, options, World::Closed)?;
    let errors = file.syntax_errors(path);
    if !errors.is_empty() {
        bail!("{}", errors.join("\n"));
    }
    let main = file.function("main").ok().with_context(|| format!("{} has no main()", path.display()))?;
    let mut machine = Machine::new(&file.translation, Limits::SCRIPT).in_closed_world(terminal::result_bytes);
    let ending = play(&file, &mut machine, main, arguments);

    let mut failures: Vec<&Raised> = machine.thread_failures().iter().collect();
    failures.extend(ending.as_ref().err().filter(|raised| raised.fault != Fault::Exit(0)));
    for raised in &failures {
        terminal::note(describe(file.project(), raised));
    }
    let is_test =
        file.project().module(main.module).script.tree.uses.iter().any(|uses| uses.library.contains("OaTest"));
    let failed = if is_test || !machine.verdicts().is_empty() { summarise(file.project(), &machine) } else { 0 };
    Ok(if failures.is_empty() && failed == 0 { Status::Done } else { Status::Failed })
}

fn play(file: &OneFile, machine: &mut Machine, main: FunctionId, arguments: &[String]) -> Result<(), Raised> {
    let project = file.project();
    let script = project.module(main.module);
    let mut loaded = project.reach(script).keys().map(|module| project.module(*module));

    // A generated test brings its own models, and so never reaches the database here.
    if !loaded.any(|module| module.origin != Origin::Model && module.path.ends_with("semipure/support.ctl")) {
        let world = project.world_of(Family::Datapoints);
        for (key, value) in file.sources.export().seed(true) {
            machine.add_fact(&Fact { world, key: Value::string(key), value })?;
        }
    }
    semipure_oracle::render::load(machine, project, main.module)?;
    let given = arguments.iter().map(|argument| Value::string(argument.as_str()));
    let left_out =
        project.signature(main).parameters.iter().take(project.signature(main).required).skip(arguments.len());
    machine.call(main, given.chain(left_out.map(|declared| Value::default_of(declared.ty))).collect())?;
    machine.finish_threads(AFTERMATH_MILLISECONDS)
}

fn describe(project: &Project, raised: &Raised) -> String {
    const MOST_CALLS_SHOWN: usize = 12;
    let place = |(function, line): &(FunctionId, u32)| format!("{}:{line}", project.module(function.module).path);
    let start = raised.trace.first().map(|innermost| format!("{}: ", place(innermost))).unwrap_or_default();
    let calls = raised.trace.iter().take(MOST_CALLS_SHOWN).filter(|(function, _)| function.index != u32::MAX);
    let calls = calls.map(|call| {
        format!("\n  in {}() at {}", project.module(call.0.module).function_name(call.0.index), place(call))
    });
    format!("{start}{}{}", raised.fault, calls.collect::<String>())
}

/// Prints each failed assertion and the totals, and returns the number of failed test cases.
fn summarise(project: &Project, machine: &Machine) -> usize {
    let mut cases: IndexMap<&str, bool> = IndexMap::new();
    for verdict in machine.verdicts() {
        *cases.entry(&verdict.case).or_insert(true) &= verdict.passed;
        if !verdict.passed {
            let place =
                verdict.at.map(|(function, line)| format!(" ({}:{line})", project.module(function.module).path));
            terminal::result(format_args!("FAILED {}: {}{}", verdict.case, verdict.message, place.unwrap_or_default()));
        }
    }
    let failed = cases.values().filter(|passed| !**passed).count();
    terminal::result(format_args!("tests: {} passed, {failed} failed", cases.len() - failed));
    failed
}
