//! `semipure exec`.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use semipure_purify::{Origin, Project, World};
use semipure_runtime::builtins::Family;
use semipure_runtime::scenario::Fact;
use semipure_runtime::{Fault, FunctionId, Limits, Machine, Raised, Value};

use crate::config::Options;
use crate::host::Host;
use crate::workspace::OneFile;

/// How long, on the virtual clock, threads and callbacks may go on after `main` has returned.
const AFTERMATH_MILLISECONDS: i64 = 60_000;

/// How a script ended.
#[non_exhaustive]
pub struct Execution {
    /// Each fault that ended `main` or a thread is told with the calls that led to it.
    pub faults: Vec<String>,
    /// A script that uses OaTest or oaUnit has test cases.
    pub tests: Option<TestCases>,
}

/// The results of a script's own test cases.
#[non_exhaustive]
pub struct TestCases {
    pub passed: usize,
    pub failed: usize,
    /// Each assertion that failed is told with its case and its place.
    pub failed_assertions: Vec<String>,
}

impl Execution {
    /// Tells whether nothing threw and no test case failed.
    pub fn is_success(&self) -> bool {
        self.faults.is_empty() && self.tests.as_ref().is_none_or(|tests| tests.failed == 0)
    }
}

pub fn exec(arguments: &[String], log: impl FnMut(&[u8]), options: &Options, host: &Host) -> Result<Execution> {
    let file = OneFile::open(options, host, World::Closed)?;
    let errors = file.syntax_errors();
    if !errors.is_empty() {
        bail!("{}", errors.join("\n"));
    }
    let main = file.function("main").ok().with_context(|| format!("{} has no main()", file.path.display()))?;
    let mut machine = Machine::new(&file.translation, Limits::SCRIPT).in_closed_world(log);
    let ending = play(&file, &mut machine, main, arguments);

    let mut failures: Vec<&Raised> = machine.thread_failures().iter().collect();
    failures.extend(ending.as_ref().err().filter(|raised| raised.fault != Fault::Exit(0)));
    let faults = failures.iter().map(|raised| describe(file.project(), raised)).collect();
    let is_test =
        file.project().module(main.module).script.tree.uses.iter().any(|uses| uses.library.contains("OaTest"));
    let tests =
        if is_test || !machine.assertions().is_empty() { Some(test_cases(file.project(), &machine)) } else { None };
    Ok(Execution { faults, tests })
}

fn play(file: &OneFile, machine: &mut Machine, main: FunctionId, arguments: &[String]) -> Result<(), Raised> {
    let project = file.project();
    let script = project.module(main.module);
    let mut loaded = project.reach(script).keys().map(|module| project.module(*module));

    // A generated test brings its own models, and so never reaches the database here.
    if !loaded.any(|module| module.origin != Origin::Model && module.path.ends_with("semipure/support.ctl")) {
        let world = project.world_of(Family::Datapoints);
        for (key, value) in file.sources.export(&file.repository.host).seed(true) {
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
    const MAX_CALLS_SHOWN: usize = 12;
    let place = |(function, line): &(FunctionId, u32)| format!("{}:{line}", project.module(function.module).path);
    let start = raised.trace.first().map(|innermost| format!("{}: ", place(innermost))).unwrap_or_default();
    let calls = raised.trace.iter().take(MAX_CALLS_SHOWN).filter(|(function, _)| !function.is_initializer());
    let calls = calls.map(|call| {
        format!("\n  in {}() at {}", project.module(call.0.module).function_name(call.0.index), place(call))
    });
    format!("{start}{}{}", raised.fault, calls.collect::<String>())
}

fn test_cases(project: &Project, machine: &Machine) -> TestCases {
    let mut failed_assertions = Vec::new();
    let mut cases: IndexMap<&str, bool> = IndexMap::new();
    for verdict in machine.assertions() {
        *cases.entry(&verdict.case).or_insert(true) &= verdict.passed;
        if !verdict.passed {
            let place =
                verdict.at.map(|(function, line)| format!(" ({}:{line})", project.module(function.module).path));
            failed_assertions.push(format!("{}: {}{}", verdict.case, verdict.message, place.unwrap_or_default()));
        }
    }
    let failed = cases.values().filter(|passed| !**passed).count();
    TestCases { passed: cases.len() - failed, failed, failed_assertions }
}
