mod assumed;
mod differential;
mod language;
mod limits;
mod literals;
mod models;
mod objects;
mod observed;
mod shortcuts;
mod snippet;

use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine, TraceLevel, Tracker, format};
use semipure_translator::Translation;

/// A project of one script.
fn translate(source: &str, world: World) -> Translation {
    let file = SourceFile::read(Origin::Repository, "script.ctl", source.as_bytes());
    for script in file.scripts.as_ref().unwrap() {
        assert!(script.errors.is_empty(), "{}", script.errors[0].render("script.ctl"));
    }
    Translation::new(Project::new(vec![file], &[], world))
}

/// Does nothing with what it hears. The more that is, the fewer shortcuts the machine takes.
struct Listener(TraceLevel);

impl Tracker for Listener {
    fn trace_level(&self) -> TraceLevel {
        self.0
    }
}

/// What `main` logs, followed by its result as CTRL or by the fault that ended it. No tracker may change that.
#[track_caller]
fn run(source: &str) -> String {
    let translation = translate(source, World::Closed);
    let (outcome, _) = run_with(&translation, None);
    for trace_level in [TraceLevel::Tagged, TraceLevel::UsersCode, TraceLevel::Everything] {
        assert_eq!(run_with(&translation, Some(Listener(trace_level))).0, outcome, "{source}");
    }
    outcome
}

/// The outcome, and the steps that it took.
fn run_with(translation: &Translation, mut listener: Option<Listener>) -> (String, u64) {
    let main = translation.project().function_named(Origin::Repository, "script.ctl", "main").unwrap();
    let mut log = Vec::new();
    let mut machine = Machine::new(translation, Limits::TEST).in_closed_world(|bytes| log.extend(bytes));
    if let Some(listener) = &mut listener {
        machine = machine.tracked_by(listener);
    }
    let ending = match machine.call(main, Vec::new()) {
        Ok(value) => format::literal(&value).unwrap_or_default(),
        Err(raised) => format!("fault: {}", raised.fault),
    };
    let steps = machine.steps();
    drop(machine);
    ((String::from_utf8_lossy(&log) + ending.as_str()).trim_end().to_owned(), steps)
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(run(source), expected);
}
