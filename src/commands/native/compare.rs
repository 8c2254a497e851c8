//! `semipure compare`: two environments' evidence, and the code that their differences reach.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use semipure_oracle::native::{Difference, Record};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use serde::Serialize;
use serde_json::json;

use crate::cli::Options;
use crate::pipeline::replay::replay_suites;
use crate::pipeline::summary::counted;
use crate::pipeline::{Workspace, place};
use crate::repository::Repository;
use crate::store::Suites;
use crate::{Status, terminal};

const MOST_FUNCTIONS_SHOWN: usize = 8;

#[derive(Serialize)]
struct Reach {
    #[serde(flatten)]
    difference: Difference,
    /// Those that have the class in a statement, as `file: name`.
    functions: BTreeSet<String>,
    /// Those that execute it, as `file: function: name`.
    tests: BTreeSet<String>,
}

pub fn run(old: &str, new: &str, path: Option<&Path>, options: &Options) -> Result<Status> {
    let repository = Repository::open(path, options)?;
    let load = |name: &str| {
        let known = Record::environments(&repository.out);
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let missing = || {
            format!(
                "{} has no evidence of `{name}` (it has: {known}); make it with calibrate --environment {name}",
                repository.out.display()
            )
        };
        Record::load(&repository.out, name)?.with_context(missing)
    };
    let (old, new) = (load(old)?, load(new)?);
    let (differences, comparable) = old.differences(&new);
    ensure!(comparable > 0, "no probe has run in both environments; calibrate both on the same source");
    let suites = Suites::read(&repository.out)?;
    let reached = reach(&Workspace::new(repository, &suites, options)?, &suites, differences);

    if options.json {
        terminal::result(
            json!({"old": old.summary(), "new": new.summary(), "compared": comparable, "classes": reached}),
        );
    } else {
        reached.iter().for_each(|reach| print(reach, &old.environment, &new.environment));
        terminal::result(format_args!(
            "{} of {comparable} classes differ between {} and {}",
            reached.len(),
            old.summary(),
            new.summary()
        ));
    }
    Ok(if reached.is_empty() { Status::Done } else { Status::Failed })
}

/// What reaches the most tests comes first.
fn reach(workspace: &Workspace, suites: &Suites, differences: Vec<Difference>) -> Vec<Reach> {
    let empty = |difference: Difference| {
        (difference.class.clone(), Reach { difference, functions: BTreeSet::new(), tests: BTreeSet::new() })
    };
    let mut reached: BTreeMap<String, Reach> = differences.into_iter().map(empty).collect();
    let name = |function: FunctionId| {
        let (file, name) = place(workspace.project(), function);
        format!("{file}: {name}")
    };
    for id in workspace.functions() {
        for class in workspace.translation.function(id).statements.iter().flat_map(|statement| &statement.operations) {
            reached.get_mut(&class.to_string()).into_iter().for_each(|reach| _ = reach.functions.insert(name(id)));
        }
    }
    for function in replay_suites(workspace, suites, |source| workspace.selects(source), None) {
        let Some(tested) = function.function() else { continue };
        for case in &function.stored.tests {
            for (id, class) in semipure_oracle::replay_traced(&workspace.translation, tested, case).1.uses() {
                let Some(reach) = reached.get_mut(&class.to_string()) else { continue };
                reach.functions.extend(id.map(name));
                reach.tests.insert(format!("{}: {}: {}", function.path, function.stored.name, case.name));
            }
        }
    }
    let mut reached: Vec<_> = reached.into_values().collect();
    reached.sort_by_key(|reach| std::cmp::Reverse((reach.tests.len(), reach.functions.len())));
    reached
}

fn print(Reach { difference, functions, tests }: &Reach, old_name: &str, new_name: &str) {
    let Difference { class, compared, differing, example, old, new } = difference;
    terminal::result(format_args!("{class}: {differing} of {compared} probes differ"));
    terminal::result(format_args!("    {example}\n    {old_name}: {old}\n    {new_name}: {new}"));
    terminal::result(format_args!(
        "  it reaches {} and {}",
        counted(functions.len(), "function"),
        counted(tests.len(), "test")
    ));
    functions.iter().take(MOST_FUNCTIONS_SHOWN).for_each(|function| terminal::result(format_args!("    {function}")));
    if functions.len() > MOST_FUNCTIONS_SHOWN {
        terminal::result("    --json lists the rest, and the tests");
    }
}
