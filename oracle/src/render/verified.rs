//! Which files of tests need not be replayed again, as nothing that they rest on has changed since they passed.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use semipure_purify::{ConfigFile, Module, Origin, Project, Twins};
use semipure_runtime::{FunctionId, Limits, Machine};
use semipure_translator::Translation;

use super::{Draft, Test};
use crate::digest;

/// The files whose tests all ended as they should, by their paths, each with the key that it had then.
#[derive(Default)]
pub struct Verified {
    /// Tells the build of semipure, which the twins and the verdicts depend on.
    pub build: &'static str,
    pub keys: BTreeMap<String, String>,
}

/// Of all the source outside functions, and the names of the functions: that decides what each name means.
pub(super) fn surroundings(project: &Project, configs: &[ConfigFile], build: &str) -> String {
    let modules: Vec<_> = project.files().flat_map(|(_, modules)| modules).collect();
    let outlines: String = modules.par_iter().map(|id| digest(outline(project.module(**id)))).collect();
    let configs: String = configs.iter().map(|config| digest(&config.text)).collect();
    digest(format!("{build}{outlines}{configs}"))
}

fn outline(module: &Module) -> String {
    let functions = module.function_ids().filter_map(|id| module.syntax(id.index));
    let spans: BTreeSet<_> = functions.map(|syntax| (syntax.span, syntax.name.span)).collect();
    let (text, mut outline, mut offset) = (&module.script.text, module.path.clone(), 0);
    for (whole, name) in spans {
        outline.extend(text.get(offset..name.end as usize));
        offset = offset.max(whole.end as usize);
    }
    outline + &text[offset..]
}

/// Of the file's `text` and of each function that its tests execute.
/// A file that loads originals gets none: its safety also rests on functions that no test executes.
pub(super) fn key(twins: &Twins, surroundings: &str, draft: &Draft, text: &str, tests: &[Test]) -> Option<String> {
    let project = twins.analysis().project();
    let mut executed: BTreeSet<FunctionId> = BTreeSet::new();
    let mut content = format!("{surroundings}{text}");
    for (position, body) in &draft.bodies {
        body.original.is_none().then_some(())?;
        executed.extend(&tests[*position].footprint.functions);
        content += &format!("{:?}", tests[*position].role);
    }
    for id in executed {
        let module = project.module(id.module);
        content.extend(module.syntax(id.index).map(|syntax| &module.script.text[syntax.span.range()]));
        content.extend(twins.call_form(id).further);
    }
    Some(digest(content))
}

/// Whether the variables of all the twins initialise, which may take functions that no test executes.
pub(super) fn twins_load(closed: &Translation) -> bool {
    let project = closed.project();
    let twins = project.modules().filter(|module| module.origin == Origin::Repository);
    let mut machine = Machine::new(closed, Limits::TEST).in_closed_world(|_| {});
    let mut globals = twins.flat_map(|module| module.global_ids()).filter(|global| project.is_input(*global));
    globals.all(|global| machine.global(global).is_ok())
}
