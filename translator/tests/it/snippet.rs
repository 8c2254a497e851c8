//! Runs a snippet, and tells what it assumed.

use semipure_purify::{Origin, World};
use semipure_runtime::{Fault, Limits, Machine, Tracker, Value, format};

struct Assumptions(Vec<&'static str>);

impl Tracker for Assumptions {
    fn assumed(&mut self, what: &'static str) {
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }
}

/// The result of a function's body, and what was assumed on the way.
pub fn evaluate(declarations: &str, body: &str) -> (Result<Value, Fault>, Vec<&'static str>) {
    let translation = crate::translate(&format!("{declarations}\nanytype main() {{ {body} }}"), World::Closed);
    let main = translation.project().function_named(Origin::Repository, "script.ctl", "main").unwrap();
    let mut assumptions = Assumptions(Vec::new());
    let mut machine = Machine::new(&translation, Limits::TEST).in_closed_world(|_| {}).tracked_by(&mut assumptions);
    let result = machine.call(main, Vec::new()).map_err(|raised| raised.fault);
    drop(machine);
    (result, assumptions.0)
}

pub fn shown(result: &Result<Value, Fault>) -> String {
    match result {
        Ok(value) => format::literal(value).unwrap_or_else(|| format::debug(value).to_string()),
        Err(fault) => format!("fault: {fault}"),
    }
}
