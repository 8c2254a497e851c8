mod assumed;
mod differential;
mod language;
mod literals;
mod models;
mod snippet;

use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine, format};
use semipure_translator::Translation;

/// A project of one script.
fn translate(source: &str, world: World) -> Translation {
    let file = SourceFile::read(Origin::Repository, "script.ctl", source.as_bytes());
    for script in file.scripts.as_ref().unwrap() {
        assert!(script.errors.is_empty(), "{}", script.errors[0].render("script.ctl"));
    }
    Translation::new(Project::new(vec![file], &[], world))
}

/// What `main` logs, followed by its result as CTRL or by the fault that ended it.
fn run(source: &str) -> String {
    let translation = translate(source, World::Closed);
    let main = translation.project().function_named(Origin::Repository, "script.ctl", "main").unwrap();
    let mut log = Vec::new();
    let mut machine = Machine::new(&translation, Limits::TEST).in_closed_world(|bytes| log.extend(bytes));
    let ending = match machine.call(main, Vec::new()) {
        Ok(value) => format::literal(&value).unwrap_or_default(),
        Err(raised) => format!("fault: {}", raised.fault),
    };
    drop(machine);
    (String::from_utf8_lossy(&log) + ending.as_str()).trim_end().to_owned()
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(run(source), expected);
}
