//! From stored tests to CTRL files: the tests, the twins that they call, and the models.
//! Nothing is given out that has not been parsed again, checked for safety and replayed.

mod body;
mod safety;
mod templates;
mod verified;
mod verify;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use semipure_purify::{ConfigFile, Origin, Project, SUPPORT_LIBRARY, SourceFile, Twins, UNDECLARED, World};
use semipure_runtime::ModuleId;
use semipure_runtime::scenario::{Input, Recipe, Scenario};
use semipure_translator::Translation;
use serde::Serialize;

pub(crate) use self::body::{Assertion, Body};
pub use self::templates::{Style, Template};
pub use self::verified::Verified;
pub use self::verify::load;
use crate::names::{identifier, unique};
use crate::native::{Sheet, TestName};
use crate::replay::Footprint;
use crate::suite::Case;

/// Dropping a test can uncover another that fails, when the first ended the script. After so many tries the file goes.
const MOST_ROUNDS: usize = 8;

pub struct Test<'a> {
    pub case: &'a Case,
    pub scenario: &'a Scenario,
    pub footprint: &'a Footprint,
    pub comments: Vec<String>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It holds on the original, and so must pass as rendered.
    Holds,
    /// It no longer holds, and stays a failure until the user accepts the change; or it expects a native result.
    Fails,
    /// It shows a fault, and so must fail as rendered.
    Finding,
}

#[derive(Default)]
pub struct Rendering {
    /// By their paths in the output folder.
    pub files: BTreeMap<String, String>,
    /// The tests that were left out, by their positions, with the reason.
    pub dropped: BTreeMap<usize, String>,
    /// The files that were withheld because they could reach a live system, with the place and the built-in.
    pub withheld: BTreeMap<String, String>,
    /// The tests in the files, for a native run.
    pub sheets: Vec<Sheet>,
    /// The keys to give the next rendering as [`Verified`].
    pub verified: BTreeMap<String, String>,
}

/// A file of tests.
struct Draft {
    module: ModuleId,
    /// Each with its position among all tests.
    bodies: Vec<(usize, Body)>,
    is_findings: bool,
}

/// What a template is told about one file.
#[derive(Serialize)]
struct Context<'a> {
    source: String,
    class: String,
    findings: bool,
    libraries: Vec<String>,
    tests: Vec<&'a Body>,
}

/// Does the work of running the rendered file at a path, or says why it could not.
pub type Guard = fn(&str, &mut dyn FnMut()) -> Result<(), String>;

/// The error is that of the template.
pub fn render(
    project: &Project,
    original_configs: &[ConfigFile],
    tests: &[Test],
    template: &Template,
    earlier: &Verified,
    guard: Guard,
) -> Result<Rendering, String> {
    let roots: BTreeSet<_> = tests.par_iter().flat_map_iter(|test| named_modules(project, test)).collect();
    let twins = Twins::new(project, roots);
    let mut rendering = Rendering::default();
    let mut drafts = drafts(&twins, tests, &mut rendering.dropped);
    let modules: Vec<_> = twins.analysis().modules().collect();
    let libraries = modules.par_iter().map(|id| (format!("{}.ctl", twins.library(*id)), twins.text(*id)));
    let libraries = libraries.chain(twins.support_files()).map(|(path, text)| (format!("scripts/libs/{path}"), text));
    rendering.files = libraries.collect();

    // As under `exec FILE --lib OUT --lib PATH`, the output is the project and the source is a library of it.
    let shifted = |origin| match origin {
        Origin::Repository => Origin::Library(0),
        Origin::Library(position) => Origin::Library(position + 1),
        other => other,
    };
    let originals = project.files().map(|(file, _)| file).filter(|file| !is_panel(file));
    let mut sources: Vec<_> =
        originals.map(|file| SourceFile { origin: shifted(file.origin), ..file.clone() }).collect();
    let configs: Vec<_> =
        original_configs.iter().map(|config| ConfigFile { origin: shifted(config.origin), ..config.clone() }).collect();
    sources.par_extend(rendering.files.par_iter().map(|(path, text)| parsed(path, text)));

    let surroundings = verified::surroundings(project, original_configs, earlier.build);
    for round in 1..=MOST_ROUNDS {
        let filled = drafts.par_iter().map(|(path, draft)| Ok((path.clone(), template.fill(&draft.context(&twins))?)));
        let mut texts: BTreeMap<_, _> = filled.collect::<Result<_, String>>()?;
        let key = |(path, draft): (&String, &Draft)| {
            Some((path.clone(), verified::key(&twins, &surroundings, draft, &texts[path], tests)?))
        };
        let mut keys: BTreeMap<_, _> = drafts.par_iter().filter(|_| round == 1).filter_map(key).collect();
        let is_known = |path: &String| keys.get(path).is_some_and(|key| earlier.keys.get(path) == Some(key));
        let mut files = sources.clone();
        files.par_extend(texts.par_iter().filter(|(path, _)| !is_known(path)).map(|(path, text)| parsed(path, text)));
        let closed = Translation::new(Project::new(files, &configs, World::Closed));
        let written: Vec<&String> = texts.keys().chain(rendering.files.keys().filter(|_| round == 1)).collect();
        rendering.withheld.extend(safety::violations(&closed, &written));

        if texts.keys().any(is_known) && !(rendering.withheld.is_empty() && verified::twins_load(&closed)) {
            return render(
                project,
                original_configs,
                tests,
                template,
                &Verified { keys: BTreeMap::new(), ..*earlier },
                guard,
            );
        }

        let judge = |(path, draft): (&String, &Draft)| match is_known(path) {
            true => BTreeMap::new(),
            false => verify::failures(&closed, path, draft, tests, &rendering.withheld, guard),
        };
        let mut failures = drafts.par_iter().map(judge).collect::<Vec<_>>().into_iter();
        drafts.retain(|path, draft| {
            let failed = failures.next().unwrap_or_default();
            if failed.is_empty() {
                rendering.files.extend(texts.remove_entry(path));
                rendering.verified.extend(keys.remove_entry(path));
                rendering.sheets.extend((!draft.is_findings).then(|| draft.sheet(path, &twins, tests)));
                return false;
            }
            draft.bodies.retain(|(position, _)| !failed.contains_key(position));
            rendering.dropped.extend(failed);
            !draft.bodies.is_empty()
        });
        if drafts.is_empty() {
            break;
        }
    }
    let left = drafts.values().flat_map(|draft| &draft.bodies);
    rendering.dropped.extend(left.map(|(position, _)| (*position, "too many tests of its file fail".to_owned())));
    rendering.files.retain(|path, _| !rendering.withheld.contains_key(path));
    Ok(rendering)
}

fn is_panel(file: &SourceFile) -> bool {
    file.scripts.iter().flatten().any(|script| script.label.is_some())
}

fn parsed(path: &str, text: &str) -> SourceFile {
    SourceFile::read(Origin::Repository, path, text.as_bytes())
}

/// The files of tests by their paths.
fn drafts(twins: &Twins, tests: &[Test], dropped: &mut BTreeMap<usize, String>) -> BTreeMap<String, Draft> {
    let project = twins.analysis().project();
    let mut drafts = BTreeMap::new();
    let bodies: Vec<_> = tests.par_iter().map(|test| Body::new(twins, test)).collect();
    for (position, (test, body)) in tests.iter().zip(bodies).enumerate() {
        let Ok(mut body) = body.map_err(|reason| dropped.insert(position, reason)) else { continue };
        let (module, is_findings) = (test.scenario.call.function.module, test.role == Role::Finding);
        let folder = if is_findings { "findings" } else { "tests" };
        let ending = if body.original.is_some() { "_test.pure.ctl" } else { "_test.ctl" };
        let path = format!("scripts/{folder}/{}{ending}", project.module(module).portable_name());
        let draft = drafts.entry(path).or_insert_with(|| Draft { module, bodies: Vec::new(), is_findings });
        body.id = unique(&body.id, |id| draft.bodies.iter().any(|(_, other)| other.id == id));
        draft.bodies.push((position, body));
    }
    drafts
}

impl Draft {
    fn sheet(&self, path: &str, twins: &Twins, tests: &[Test]) -> Sheet {
        let named = |(position, body): &(usize, Body)| {
            let Test { scenario, case, .. } = &tests[*position];
            (TestName { function: scenario.call.function, case: case.name.clone() }, body.clone())
        };
        Sheet {
            path: path.to_owned(),
            libraries: self.context(twins).libraries,
            source: crate::digest(&twins.analysis().project().module(self.module).script.text),
            tests: self.bodies.iter().map(named).collect(),
        }
    }

    fn context<'a>(&'a self, twins: &Twins) -> Context<'a> {
        let module = twins.analysis().project().module(self.module);
        let tests: Vec<_> = self.bodies.iter().map(|(_, body)| body).collect();
        let others: BTreeSet<_> =
            tests.iter().flat_map(|body| &body.modules).filter(|id| **id != self.module).collect();
        let libraries = match tests.first().and_then(|body| body.original.clone()) {
            Some(original) => vec![original],
            None => [&self.module]
                .into_iter()
                .chain(others)
                .map(|id| twins.library(*id))
                .chain([SUPPORT_LIBRARY.to_owned()])
                .collect(),
        };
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

/// The modules that define what a test names.
fn named_modules(project: &Project, test: &Test) -> Vec<ModuleId> {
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
    let Scenario { globals, objects, setup, receiver, call, .. } = test.scenario;
    let calls = || setup.iter().chain([call]);
    let mut modules: Vec<_> = calls().map(|call| call.function.module).collect();
    modules
        .extend(body::named_globals(test, &test.case.given.names(project, call.function)).iter().map(|id| id.module));
    let inputs = calls().flat_map(|call| &call.arguments).chain(globals.iter().map(|(_, input)| input));
    inputs.for_each(|input| of_input(input, &mut modules));
    receiver.iter().chain(objects.iter().map(|fact| &fact.recipe)).for_each(|recipe| of_recipe(recipe, &mut modules));
    modules.retain(|module| *module != UNDECLARED && project.module(*module).origin != Origin::Model);
    modules
}

/// Text that stays inside a comment of either kind.
fn one_line(text: &str) -> String {
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    text.replace(is_break, " ").replace("*/", "* /").trim_end_matches(['\\', ' ']).to_owned()
}
