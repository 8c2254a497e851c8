//! The tests of one file, before a template makes a text of them.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use semipure_purify::{Origin, Project, SUPPORT_LIBRARY, Twins, UNDECLARED};
use semipure_runtime::scenario::{Input, Recipe, Scenario};
use semipure_runtime::{FunctionId, ModuleId};
use serde::Serialize;

use super::body::{self, Body};
use super::{Role, Test, TestFile, TestName};
use crate::suite::Case;
use crate::suite::names::{identifier, unique};

pub(super) struct Draft {
    /// In the output folder.
    pub path: String,
    pub module: ModuleId,
    /// Each with its position among all tests.
    pub bodies: Vec<(usize, Body)>,
    is_findings: bool,
    /// Of all that it rests on. One that has lost a test has none, so that the next run tries that test again.
    pub key: Option<String>,
}

/// What a template is told about one file.
#[derive(Serialize)]
pub(super) struct Context<'a> {
    source: String,
    class: String,
    findings: bool,
    libraries: Vec<String>,
    tests: Vec<&'a Body>,
}

/// The files of the tests at these `positions`. Those that cannot be written are `dropped`.
pub(super) fn drafts(
    twins: &Twins,
    tests: &[Test],
    positions: &[usize],
    dropped: &mut BTreeMap<usize, String>,
) -> Vec<Draft> {
    let project = twins.analysis().project();
    let mut drafts = BTreeMap::new();
    let mut overridden: BTreeMap<ModuleId, BTreeMap<_, _>> = BTreeMap::new();
    for test in positions.iter().map(|at| &tests[*at]) {
        overridden.entry(test.module()).or_default().extend(test.footprint.overridden.iter().cloned());
    }
    let body = |test: &Test| Body::new(twins, test, &overridden[&test.module()]);
    let bodies: Vec<_> = positions.par_iter().with_max_len(64).map(|at| (*at, body(&tests[*at]))).collect();
    for (position, body) in bodies {
        let Ok(mut body) = body.map_err(|reason| dropped.insert(position, reason)) else { continue };
        let (module, is_findings) = (tests[position].module(), tests[position].role == Role::Finding);
        let folder = if is_findings { "findings" } else { "tests" };
        let ending = if body.original.is_some() { "_test.pure.ctl" } else { "_test.ctl" };
        let path = format!("scripts/{folder}/{}{ending}", project.module(module).portable_name());
        let empty = |path: &String| Draft { path: path.clone(), module, bodies: Vec::new(), is_findings, key: None };
        let (draft, ids) = drafts.entry(path).or_insert_with_key(|path| (empty(path), FxHashSet::default()));
        body.id = unique(&body.id, |id| ids.contains(id));
        ids.insert(body.id.clone());
        draft.bodies.push((position, body));
    }
    drafts.into_values().map(|(draft, _)| draft).collect()
}

impl Draft {
    /// The module that its tests call, if they call the original and not the twin.
    pub fn original(&self) -> Option<ModuleId> {
        self.bodies.first()?.1.original.as_ref().map(|_| self.module)
    }

    /// `None` for a file of findings, which no native run is to pass.
    pub fn into_test_file(self, twins: &Twins, tests: &[Test]) -> Option<TestFile> {
        let named = |(position, body): (usize, Body)| {
            let Test { scenario, case, .. } = &tests[position];
            (TestName { function: scenario.call.function, case: case.name.clone() }, body)
        };
        (!self.is_findings).then(|| TestFile {
            libraries: self.context(twins).libraries,
            original: self.original(),
            path: self.path,
            source: crate::suite::digest(&twins.analysis().project().module(self.module).script.text),
            tests: self.bodies.into_iter().map(named).collect(),
        })
    }

    pub fn context<'a>(&'a self, twins: &Twins) -> Context<'a> {
        let module = twins.analysis().project().module(self.module);
        let tests: Vec<_> = self.bodies.iter().map(|(_, body)| body).collect();
        let others: BTreeSet<_> =
            tests.iter().flat_map(|body| &body.modules).filter(|id| **id != self.module).collect();
        let libraries = match tests.first().and_then(|body| body.original.clone()) {
            Some(original) => vec![original],
            None => {
                let own = [&self.module].into_iter().chain(others).map(|id| twins.library(*id));
                own.chain([SUPPORT_LIBRARY.to_owned()]).collect()
            }
        };
        // A name with a dot in it is only known to be found with its extension.
        let libraries = libraries.into_iter().map(|library| library + ".ctl").collect();
        let label = module.script.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
        Context {
            source: one_line(&format!("{}{label}", module.path)),
            class: format!("Tests_of_{}", identifier(module.portable_name().rsplit('/').next().unwrap_or_default())),
            findings: self.is_findings,
            libraries,
            tests,
        }
    }
}

/// Gives the modules that define what a test of the function names, and none if it does not fit the source.
pub fn named_modules(project: &Project, function: FunctionId, case: &Case) -> Vec<ModuleId> {
    fn of_recipe(recipe: &Recipe, modules: &mut Vec<ModuleId>) {
        modules.push(recipe.class.module);
        modules.extend(recipe.factory.map(|factory| factory.module));
        let inputs = recipe.calls.iter().flat_map(|call| &call.arguments).chain(&recipe.arguments);
        inputs.chain(recipe.fields.iter().map(|(_, input)| input)).for_each(|input| of_input(input, modules));
    }
    fn of_input(input: &Input, modules: &mut Vec<ModuleId>) {
        match input {
            Input::Value(_) => {}
            Input::Made(call) => {
                modules.push(call.function.module);
                call.arguments.iter().for_each(|input| of_input(input, modules));
            }
            Input::Object(recipe) => of_recipe(recipe, modules),
            Input::Objects(recipes) => recipes.iter().for_each(|recipe| of_recipe(recipe, modules)),
        }
    }
    let Ok(scenario) = case.given.scenario(project, function) else { return Vec::new() };
    let Scenario { globals, objects, setup, receiver, call, .. } = &scenario;
    let calls = || setup.iter().chain([call]);
    let mut modules: Vec<_> = calls().map(|call| call.function.module).collect();
    let named = body::named_globals(case, &scenario, &case.given.names(project, function));
    modules.extend(named.iter().map(|id| id.module));
    let inputs = calls().flat_map(|call| &call.arguments).chain(globals.iter().map(|(_, input)| input));
    inputs.for_each(|input| of_input(input, &mut modules));
    receiver.iter().chain(objects.iter().map(|fact| &fact.recipe)).for_each(|recipe| of_recipe(recipe, &mut modules));
    modules.retain(|module| *module != UNDECLARED && project.module(*module).origin != Origin::Model);
    modules
}

/// Text that stays inside a comment of either kind.
pub(super) fn one_line(text: &str) -> String {
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    text.replace(is_break, " ").replace("*/", "* /").trim_end_matches(['\\', ' ']).to_owned()
}
