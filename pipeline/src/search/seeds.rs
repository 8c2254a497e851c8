//! What the project itself calls a function with: the user's tests and seeds, its callers, its comment's examples
//! and the name of its shape.

use semipure_generator::{call_given, call_with, mine, passed_literals};
use semipure_runtime::builtins::Family;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Fact, Scenario};
use semipure_runtime::{FunctionId, Value};

use crate::host::Activity;
use crate::workspace::Workspace;

/// So many of a function's callers are run to see what they pass, and so many are read for literals.
const CALLERS_RUN: usize = 2;
const CALLERS_READ: usize = 6;

pub fn seeds(workspace: &Workspace, function: FunctionId) -> Vec<Scenario> {
    let (translation, project) = (&workspace.translation, workspace.project());
    let collect = || {
        let mut seeds = mine(translation, function, &project.callers_of(function, CALLERS_RUN));
        let literal = passed_literals(translation, function, &project.callers_of(function, CALLERS_READ));
        for seed in literal.into_iter().chain(documented(workspace, function)).chain(of_shape(workspace, function)) {
            if !seeds.contains(&seed) {
                seeds.push(seed);
            }
        }
        seeds
    };
    let mined = workspace.host().guard(Activity::Mining.of(project, function), collect).unwrap_or_default();
    [workspace.seeds_by_hand(function), mined].concat()
}

/// Gives a call in which `this.name` is what the panel calls the script's shape.
fn of_shape(workspace: &Workspace, id: FunctionId) -> Option<Scenario> {
    let script = &workspace.project().module(id.module).script;
    let (shape, _event) = script.label.as_ref()?.rsplit_once('.')?;
    // Other scripts get none, so that their copies in many shapes are still explored once.
    if !script.text.contains("this.name") {
        return None;
    }
    let world = workspace.project().world_of(Family::Ui);
    let name = Fact { world, key: Value::string("this.name"), value: Value::string(shape) };
    Some(call_given(&workspace.translation, id, name))
}

/// Gives the call that the comment above the function suggests.
fn documented(workspace: &Workspace, id: FunctionId) -> Option<Scenario> {
    let module = workspace.project().module(id.module);
    let before = module.script.text.get(..module.syntax(id.index)?.span.start as usize)?;
    let comment: Vec<_> = before.lines().rev().take_while(|line| !line.trim_end().ends_with(['}', ';'])).collect();
    let parameters = workspace.translation.function(id).parameters.iter();
    let values: Vec<_> = parameters.map(|parameter| example(&comment, &parameter.name).map(Value::string)).collect();
    call_with(&workspace.translation, id, &values)
}

/// Finds the first quoted text in a line such as `@param mode  how to run, e.g. "AUTO"`.
fn example<'c>(comment: &[&'c str], parameter: &str) -> Option<&'c str> {
    comment.iter().find_map(|line| {
        let mut parts = line.split('"');
        let (start, quoted, _) = (parts.next()?, parts.next()?, parts.next()?);
        let words = start.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let mut words = words.filter(|word| !matches!(*word, "" | "param" | "in"));
        let is_plain = !quoted.is_empty() && quoted.is_ascii();
        if words.next() == Some(parameter) && is_plain { Some(quoted) } else { None }
    })
}
