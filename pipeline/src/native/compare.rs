//! `semipure compare`: two environments' evidence, and the code that their differences reach.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use semipure_oracle::native::{Difference, Record};
use semipure_report::Environment;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use serde::Serialize;

use crate::config::Options;
use crate::host::Host;
use crate::replay::{Checked, Tested, replay_suites};
use crate::store::{Output, Suites};
use crate::workspace::{Repository, Workspace, place};

/// How two calibrated environments differ.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Environments {
    pub old: Environment,
    pub new: Environment,
    /// So many classes were probed in both.
    pub compared: usize,
    /// These classes differ. What reaches the most tests comes first.
    pub classes: Vec<Reach>,
}

/// A class on which two environments differ, and the code that depends on it.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Reach {
    #[serde(flatten)]
    pub difference: Difference,
    /// These functions have the class in a statement. Each is written `file: name`.
    pub functions: BTreeSet<String>,
    /// These tests execute it. Each is written `file: function: name`.
    pub tests: BTreeSet<String>,
}

pub fn compare(old: &str, new: &str, options: &Options, host: &Host) -> Result<Environments> {
    let repository = Repository::open(options, host)?;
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
    let Tested { workspace, suites, .. } = Tested::of(repository, suites)?;
    let checked = replay_suites(&workspace, &suites, |source| workspace.selects(source), None);
    let classes = reach(&workspace, &checked, differences);
    let page = super::sign_off::sign_off(&workspace, &checked, [&old, &new], comparable, &classes).document();
    let written = Output::open(&workspace.repository).and_then(|mut output| {
        output.write_report(&page.path, &page.text)?;
        output.close()
    });
    match written {
        Ok(()) => host.note(format_args!("the sign-off page is {}", workspace.out().join(&page.path).display())),
        // The comparison stands on a folder that is read-only or in use.
        Err(error) => host.warn(format_args!("the sign-off page is not written: {error:#}")),
    }
    Ok(Environments { old: old.summary(), new: new.summary(), compared: comparable, classes })
}

/// What reaches the most tests comes first.
fn reach(workspace: &Workspace, checked: &[Checked], differences: Vec<Difference>) -> Vec<Reach> {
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
            if let Some(reach) = reached.get_mut(&class.to_string()) {
                reach.functions.insert(name(id));
            }
        }
    }
    for function in checked {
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
