//! From stored tests to CTRL files: the tests, the twins that they call, and the models.
//! Nothing is given out that has not been parsed again, checked for safety and replayed, now or by an earlier run.

mod body;
mod draft;
mod facts;
mod refusals;
mod safety;
mod sandbox;
mod templates;
mod test_file;
mod verified;
mod verify;
mod writer;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use semipure_purify::{ConfigFile, Twins};
use semipure_runtime::ModuleId;
use semipure_runtime::scenario::Scenario;
use semipure_translator::Translation;

pub(crate) use self::body::{Assertion, Body};
use self::draft::Draft;
pub use self::draft::named_modules;
use self::refusals::StrictLoader;
use self::sandbox::{Library, Sandbox};
pub use self::templates::{Style, Template};
pub use self::test_file::{TestFile, TestName};
use self::verified::CacheKeys;
pub use self::verified::Verified;
pub use self::verify::load;
use crate::observe::footprint::Footprint;
use crate::suite::Case;

/// Dropping a test can uncover another that fails, when the first ended the script. After so many tries the file goes.
const MAX_ROUNDS: usize = 8;
/// Parsed and translated, a file takes some thirty times its size. These keep a part to a few hundred megabytes.
const TESTS_PER_PART: usize = 8_000;
const SOURCE_BYTES_PER_PART: usize = 4 << 20;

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

/// Some of the files.
#[derive(Default)]
pub struct Rendering {
    /// By their paths in the output folder.
    pub files: BTreeMap<String, String>,
    /// The tests that were left out, by their positions, with the reason.
    pub dropped: BTreeMap<usize, String>,
    /// The files that were withheld because they could reach a live system, with the place and the built-in.
    pub withheld: BTreeMap<String, String>,
    /// The tests in the files, for a native run.
    pub sheets: Vec<TestFile>,
    /// The cache keys to give the next rendering as [`Verified`].
    pub verified: BTreeMap<String, String>,
}

/// Does the work of running the rendered file at a path, or says why it could not.
pub type Guard = fn(&str, &mut dyn FnMut()) -> Result<(), String>;

/// A [`Guard`] that may have state.
type AnyGuard<'a> = dyn Fn(&str, &mut dyn FnMut()) -> Result<(), String> + Send + Sync + 'a;

/// Renders the libraries, and then the tests of one group of files after another.
pub struct Renderer<'a> {
    twins: Twins<'a>,
    template: &'a Template,
    guard: Box<AnyGuard<'a>>,
    sandbox: Sandbox<'a>,
    cache: CacheKeys<'a>,
    /// Of all parts so far.
    withheld: BTreeMap<String, String>,
}

enum Part {
    Libraries(Vec<Library>),
    /// By their positions.
    Tests(Vec<usize>),
}

/// The files come in parts, so that the memory needed does not grow with the suite. The error is that of the template.
pub fn render<'a>(
    translation: &'a Translation,
    configs: &'a [ConfigFile],
    tests: &'a [Test<'a>],
    template: &'a Template,
    earlier: &'a Verified<'a>,
    guard: Guard,
) -> impl Iterator<Item = Result<Rendering, String>> {
    render_guarded(translation, configs, tests, template, earlier, guard)
}

/// Does what [`render`] does, with a closure as the guard.
pub fn render_guarded<'a>(
    translation: &'a Translation,
    configs: &'a [ConfigFile],
    tests: &'a [Test<'a>],
    template: &'a Template,
    earlier: &'a Verified<'a>,
    guard: impl Fn(&str, &mut dyn FnMut()) -> Result<(), String> + Send + Sync + 'a,
) -> impl Iterator<Item = Result<Rendering, String>> {
    let named = |test: &Test| named_modules(translation.project(), test.scenario.call.function, test.case);
    let roots = tests.par_iter().flat_map_iter(named).collect();
    let mut renderer = Renderer::new(translation, configs, roots, template, earlier, guard);
    let libraries = renderer.parts_of_libraries().into_iter().map(Part::Libraries);
    libraries.chain(parts_of_tests(tests).into_iter().map(Part::Tests)).map(move |part| match part {
        Part::Libraries(libraries) => Ok(renderer.some_libraries(&libraries)),
        Part::Tests(positions) => renderer.some_tests(tests, &positions),
    })
}

fn parts_of_tests(tests: &[Test]) -> Vec<Vec<usize>> {
    let mut by_module: BTreeMap<_, Vec<_>> = BTreeMap::new();
    tests.iter().enumerate().for_each(|(position, test)| by_module.entry(test.module()).or_default().push(position));
    in_parts(by_module.into_values().map(|all| (all.len(), all)), TESTS_PER_PART)
}

/// Joins groups, each after its weight, until a part has the weight `enough`.
fn in_parts<G: IntoIterator>(groups: impl Iterator<Item = (usize, G)>, enough: usize) -> Vec<Vec<G::Item>> {
    let (mut parts, mut part, mut total) = (Vec::new(), Vec::new(), 0);
    for (weight, group) in groups {
        part.extend(group);
        total += weight;
        if total >= enough {
            parts.push(std::mem::take(&mut part));
            total = 0;
        }
    }
    parts.extend((!part.is_empty()).then_some(part));
    parts
}

impl Test<'_> {
    fn module(&self) -> ModuleId {
        self.scenario.call.function.module
    }
}

impl<'a> Renderer<'a> {
    /// `roots` are the [`named_modules`] of all the tests to come.
    pub fn new(
        translation: &'a Translation,
        configs: &'a [ConfigFile],
        roots: BTreeSet<ModuleId>,
        template: &'a Template,
        earlier: &'a Verified<'a>,
        guard: impl Fn(&str, &mut dyn FnMut()) -> Result<(), String> + Send + Sync + 'a,
    ) -> Renderer<'a> {
        let twins = Twins::new(translation.project(), roots);
        let (sandbox, cache) =
            rayon::join(|| Sandbox::new(&twins, configs), || CacheKeys::new(translation, &twins, configs, earlier));
        Renderer { twins, template, guard: Box::new(guard), sandbox, cache, withheld: BTreeMap::new() }
    }

    /// Gives the twins and the models. They come first, as a test is left out if it loads one that is withheld.
    pub fn libraries(&mut self) -> impl Iterator<Item = Rendering> {
        self.parts_of_libraries().into_iter().map(|libraries| self.some_libraries(&libraries))
    }

    /// Takes all the tests of some source files, or all the findings. The error is that of the template.
    pub fn tests(&mut self, tests: &[Test]) -> impl Iterator<Item = Result<Rendering, String>> {
        parts_of_tests(tests).into_iter().map(|positions| self.some_tests(tests, &positions))
    }

    fn parts_of_libraries(&self) -> Vec<Vec<Library>> {
        let project = self.twins.analysis().project();
        let size = |library: &Library| library.twin_of().map_or(0, |id| project.module(id).script.text.len());
        in_parts(self.sandbox.libraries().map(|it| (size(&it), [it])), SOURCE_BYTES_PER_PART)
    }

    fn some_libraries(&mut self, libraries: &[Library]) -> Rendering {
        let write = |library: &Library| {
            let (path, text) = self.sandbox.file(&self.twins, *library);
            (*library, path, self.cache.of_library(&text), text)
        };
        let written: Vec<_> = libraries.par_iter().with_max_len(1).map(write).collect();
        let unchecked = written.iter().filter(|(_, path, file_key, _)| !self.cache.is_known(path, file_key));
        let (unchecked, paths): (Vec<_>, Vec<_>) = unchecked.map(|(library, path, ..)| (*library, path)).unzip();
        let mut rendering = Rendering::default();
        if !unchecked.is_empty() {
            let closed = self.sandbox.load(&self.twins, unchecked.into_iter().filter_map(Library::twin_of), Vec::new());
            self.withhold(&closed, &paths, &mut rendering);
        }
        for (_, path, file_key, text) in written.into_iter().filter(|(_, path, ..)| !self.withheld.contains_key(path)) {
            rendering.verified.insert(path.clone(), file_key);
            rendering.files.insert(path, text);
        }
        rendering
    }

    fn some_tests(&mut self, tests: &[Test], positions: &[usize]) -> Result<Rendering, String> {
        let mut rendering = Rendering::default();
        let mut drafts = draft::drafts(&self.twins, tests, positions, &mut rendering.dropped);
        let known_text = |draft: &mut Draft| {
            draft.key = Some(self.cache.key(&self.twins, self.template, draft, tests));
            self.cache.known_text(&draft.path, draft.key.as_ref()?).filter(|_| self.withheld.is_empty())
        };
        let texts: Vec<_> = drafts.par_iter_mut().with_max_len(1).map(known_text).collect();
        let mut pending = Vec::new();
        for (draft, text) in drafts.into_iter().zip(texts) {
            match text {
                Some(text) => self.give_out(tests, draft, text, &mut rendering),
                None => pending.push(draft),
            }
        }
        // No core is then left alone with a long file at the end.
        pending.sort_by_key(|draft| std::cmp::Reverse(draft.bodies.len()));
        for _ in 0..MAX_ROUNDS {
            if !pending.is_empty() {
                pending = self.round(tests, pending, &mut rendering)?;
            }
        }
        let left = pending.iter().flat_map(|draft| &draft.bodies);
        rendering.dropped.extend(left.map(|(position, _)| (*position, "too many tests of its file fail".to_owned())));
        Ok(rendering)
    }

    /// Gives out the drafts whose tests all end as they should, and returns the others without those that do not.
    fn round(&mut self, tests: &[Test], drafts: Vec<Draft>, rendering: &mut Rendering) -> Result<Vec<Draft>, String> {
        let fill = |draft: &Draft| {
            let text = self.template.fill(&draft.context(&self.twins))?;
            Ok((sandbox::parsed(&draft.path, &text), text))
        };
        let filled: Vec<Result<_, String>> = drafts.par_iter().with_max_len(1).map(fill).collect();
        let (scripts, texts): (Vec<_>, Vec<_>) = filled.into_iter().collect::<Result<_, _>>()?;
        // A call by name may lead to a library that no `#uses` does.
        let bodies = drafts.iter().filter(|draft| draft.original().is_none()).flat_map(|draft| &draft.bodies);
        let executed = bodies.flat_map(|(at, _)| tests[*at].footprint.functions()).map(|id| id.module);
        let closed = self.sandbox.load(&self.twins, executed, scripts);
        self.withhold(&closed, &drafts.iter().map(|draft| &draft.path).collect::<Vec<_>>(), rendering);

        let loader = StrictLoader::new(&self.sandbox, closed.project(), self.twins.analysis().project());
        let failures_of = |draft: &Draft| match loader.refusal(&draft.path, draft.module) {
            Some(reason) if !self.withheld.contains_key(&draft.path) => {
                draft.bodies.iter().map(|(position, _)| (*position, reason.clone())).collect()
            }
            _ => verify::failures(&closed, draft, tests, &self.withheld, &self.guard),
        };
        let failures: Vec<_> = drafts.par_iter().with_max_len(1).map(failures_of).collect();
        let mut pending = Vec::new();
        for ((mut draft, text), failed) in drafts.into_iter().zip(texts).zip(failures) {
            if failed.is_empty() {
                self.give_out(tests, draft, text, rendering);
                continue;
            }
            draft.bodies.retain(|(position, _)| !failed.contains_key(position));
            draft.key = None;
            rendering.dropped.extend(failed);
            pending.extend((!draft.bodies.is_empty()).then_some(draft));
        }
        Ok(pending)
    }

    fn withhold(&mut self, closed: &Translation, paths: &[&String], rendering: &mut Rendering) {
        let violations = safety::violations(closed, paths);
        self.withheld.extend(violations.clone());
        rendering.withheld.extend(violations);
    }

    fn give_out(&self, tests: &[Test], draft: Draft, text: String, rendering: &mut Rendering) {
        rendering.verified.extend(draft.key.iter().map(|key| (draft.path.clone(), verified::file_key(key, &text))));
        rendering.files.insert(draft.path.clone(), text);
        rendering.sheets.extend(draft.into_test_file(&self.twins, tests));
    }
}

#[test]
fn a_part_ends_with_the_group_that_makes_it_heavy_enough() {
    let groups = ["ab", "c", "defg", "h"].map(|group| (group.len(), group.chars()));
    assert_eq!(Vec::from_iter(in_parts(groups.into_iter(), 3).iter().map(String::from_iter)), ["abc", "defg", "h"]);
}
