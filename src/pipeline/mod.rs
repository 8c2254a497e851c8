//! The stages that the commands are made of.

mod baseline;
mod copies;
mod coverage;
pub mod documents;
pub mod explore;
pub mod failures;
mod journal;
mod limitations;
mod memo;
pub mod mutation;
pub mod publish;
mod remedy;
pub mod replay;
pub mod report;
mod schedule;
pub mod shard;
pub mod summary;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use semipure_generator::{Backend, Knowledge, Settings};
use semipure_oracle::Fingerprints;
use semipure_oracle::confidence::Evidence;
use semipure_purify::{Origin, Project, World};
use semipure_runtime::{FunctionId, ModuleId};
use semipure_translator::Translation;

pub use self::memo::{MEMOS, Memos};
pub use self::schedule::{add_tests, extend_suites};
use crate::cli::Options;
use crate::repository::{Repository, Sources};
use crate::store::Suites;

/// Tells this build from any other.
const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SEMIPURE_SOURCE"));

/// A repository, read and ready to be worked on.
pub struct Workspace {
    pub repository: Repository,
    pub sources: Sources,
    pub translation: Translation,
    pub evidence: Evidence,
    pub settings: Settings,
    /// The selected files that other shards work on.
    elsewhere: BTreeSet<String>,
    fingerprints: OnceLock<Fingerprints>,
}

impl Workspace {
    /// The files that have `suites` are read too, selected or not, as the output folder holds their tests.
    pub fn new(mut repository: Repository, suites: &Suites, options: &Options) -> Result<Workspace> {
        repository.read_also(suites.current.keys().cloned());
        let read = || repository.read().map(|sources| (Translation::new(sources.project(World::Open)), sources));
        let (translation, sources) = rayon::join(Evidence::prepare, read).1?;
        let mut workspace = Workspace::of(repository, sources, translation, options)?;
        let is_empty = workspace.files().next().is_none() && workspace.sources.unreadable.is_empty();
        let has_suite = suites.current.keys().any(|path| workspace.selects(path));
        ensure!(
            !is_empty || has_suite,
            "no CTRL script or panel is selected in {}",
            workspace.repository.root.display()
        );
        workspace.elsewhere = options.shard.map(|shard| shard.others(&workspace)).unwrap_or_default();
        Ok(workspace)
    }

    /// From parts that are read already.
    pub fn of(
        repository: Repository,
        sources: Sources,
        translation: Translation,
        options: &Options,
    ) -> Result<Workspace> {
        let (evidence, settings) = (crate::confidence::evidence(&repository)?, settings(&repository, options)?);
        Ok(Workspace {
            repository,
            sources,
            translation,
            evidence,
            settings,
            elsewhere: BTreeSet::new(),
            fingerprints: OnceLock::new(),
        })
    }

    /// The settings of the search, with what the datapoint exports tell.
    pub fn informed_settings(&self) -> Settings {
        let export = self.sources.export();
        let knowledge = Knowledge::new(export.names(), move |path| export.element_type(path));
        Settings { knowledge: Arc::new(knowledge), ..self.settings.clone() }
    }

    pub fn project(&self) -> &Project {
        self.translation.project()
    }

    /// What the result of a search depends on besides the code.
    fn search_settings(&self) -> String {
        format!("{BUILD} {} {}", self.settings.seed, self.settings.effort)
    }

    /// Of the selected functions. The first call must not be from a parallel loop, as it runs one itself.
    fn fingerprints(&self) -> &Fingerprints {
        self.fingerprints
            .get_or_init(|| Fingerprints::new(&self.translation, self.functions(), &self.search_settings()))
    }

    pub fn out(&self) -> &Path {
        &self.repository.out
    }

    /// Whether this process is to test the file at this path.
    pub fn selects(&self, path: &str) -> bool {
        self.repository.selects(path) && !self.elsewhere.contains(path)
    }

    /// The selected files with their modules, in the order of their paths.
    pub fn files(&self) -> impl Iterator<Item = (&semipure_purify::SourceFile, &[ModuleId])> {
        let has_functions = |module: &ModuleId| !self.project().module(*module).functions_with_body().is_empty();
        let files =
            self.project().files().filter(|(file, _)| file.origin == Origin::Repository && self.selects(&file.path));
        files.filter(move |(file, modules)| !file.is_guidance || modules.iter().any(has_functions))
    }

    pub fn modules(&self) -> Vec<ModuleId> {
        self.files().flat_map(|(_, modules)| modules.iter().copied()).collect()
    }

    /// In the order of the files, then of the source.
    pub fn functions(&self) -> Vec<FunctionId> {
        self.modules().into_iter().flat_map(|module| self.project().module(module).functions_with_body()).collect()
    }
}

fn settings(repository: &Repository, options: &Options) -> Result<Settings> {
    let (config, default) = (&repository.config, Settings::default());
    let effort = config.effort.unwrap_or(default.effort);
    ensure!(effort > 0.0 && effort.is_finite(), "effort is {effort}, and must be above 0");
    let time_limit =
        config.seconds_per_function.map_or(default.time_limit, |seconds| Duration::from_secs(seconds.get()));
    // A crash or hang of Z3 then costs one query.
    let backend = std::env::current_exe().map(|program| Backend::Child(program, vec!["solver".to_owned()]));
    let seed = options.seed.unwrap_or(config.seed);
    Ok(Settings { seed, effort, time_limit, backend: backend.unwrap_or_default(), ..default })
}

/// Leaves large data to the end of the process, which frees it at once rather than piece by piece.
pub fn abandon<T>(data: T) {
    std::mem::forget(data);
}

/// The path of a function's file, and its name there.
pub fn place(project: &Project, function: FunctionId) -> (&str, String) {
    let module = project.module(function.module);
    (&module.path, module.qualified_name(function.index))
}

/// What a test of the function depends on: the types, and not the names, of its result and parameters.
pub fn signature(project: &Project, function: FunctionId) -> String {
    let (module, signature) = (project.module(function.module), project.signature(function));
    let Some(syntax) = module.syntax(function.index) else { return String::new() };
    let parameters = syntax.parameters.iter().zip(&signature.parameters).map(|(parameter, declared)| {
        let reference = if parameter.by_reference && !parameter.is_const { " &" } else { "" };
        format!("{}{reference}{}", declared.ty, if parameter.default.is_some() { " = ..." } else { "" })
    });
    let parameters: Vec<_> = parameters.chain(syntax.variadic.map(|_| "...".to_owned())).collect();
    format!("{} {}({})", signature.returns.ty, syntax.name.text, parameters.join(", "))
}
