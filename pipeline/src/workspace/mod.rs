//! The source that a command works on, read and ready to be translated.

mod calls_by_hand;
mod catalogues;
mod names;
mod one_file;
mod parts;
mod reading;
mod repository;
mod sharding;
mod vetting;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use semipure_generator::{Knowledge, Settings, Switch, solver_version};
use semipure_oracle::Fingerprints;
use semipure_oracle::confidence::Evidence;
use semipure_oracle::native::Record;
use semipure_purify::{Origin, Project, World};
use semipure_runtime::{FunctionId, ModuleId};
use semipure_translator::Translation;

pub use self::calls_by_hand::CallsByHand;
pub use self::names::{find_function, is_called, place, signature};
pub use self::one_file::OneFile;
pub use self::reading::Sources;
pub use self::repository::{OUTPUT_MARKER, Repository};
use crate::host::Host;

/// Tells this build from any other.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SEMIPURE_SOURCE"));

/// A repository, read and ready to be worked on.
pub struct Workspace {
    pub repository: Repository,
    pub sources: Sources,
    pub translation: Translation,
    pub evidence: Arc<Evidence>,
    /// What is stored of the environment.
    pub record: Option<Record>,
    pub settings: Settings,
    switched_off: Vec<Switch>,
    /// The selected files that other shards work on.
    elsewhere: BTreeSet<String>,
    pub narrowing: Option<Narrowing>,
    fingerprints: OnceLock<Arc<Fingerprints>>,
    /// This is set by the commands that run the hand-written tests before they search.
    pub calls_by_hand: OnceLock<Arc<FxHashMap<FunctionId, CallsByHand>>>,
}

/// What `--since` leaves of the selected code.
#[derive(Clone)]
pub struct Narrowing {
    pub files: BTreeSet<String>,
    pub functions: FxHashSet<FunctionId>,
}

impl Workspace {
    /// The files in `tested` are read too, selected or not, as the output folder holds their tests.
    pub fn new(mut repository: Repository, tested: &[String]) -> Result<Workspace> {
        repository.read_also(tested.iter().cloned());
        let read = || repository.read().map(|sources| (Translation::new(sources.project(World::Open)), sources));
        let (translation, sources) = rayon::join(Evidence::prepare, read).1?;
        let mut workspace = Workspace::of(repository, sources, translation)?;
        let is_empty = workspace.files().next().is_none() && workspace.sources.unreadable.is_empty();
        let has_suite = tested.iter().any(|path| workspace.selects(path));
        ensure!(
            !is_empty || has_suite,
            "no CTRL script or panel is selected in {}",
            workspace.repository.root.display()
        );
        if let Some(shard) = workspace.repository.options.shard {
            workspace.elsewhere = sharding::files_of_others(shard, &workspace);
        }
        Ok(workspace)
    }

    /// From parts that are read already.
    pub fn of(repository: Repository, sources: Sources, translation: Translation) -> Result<Workspace> {
        let record = repository.record()?;
        let (evidence, settings) = (repository.evidence_with(record.as_ref())?, settings(&repository)?);
        let switched_off = switched_off(&repository)?;
        Ok(Workspace {
            repository,
            sources,
            translation,
            evidence: Arc::new(evidence),
            record,
            settings,
            switched_off,
            elsewhere: BTreeSet::new(),
            narrowing: None,
            fingerprints: OnceLock::new(),
            calls_by_hand: OnceLock::new(),
        })
    }

    /// Takes in the evidence that this command has stored.
    pub fn read_evidence(&mut self) -> Result<()> {
        self.record = self.repository.record()?;
        self.evidence = Arc::new(self.repository.evidence_with(self.record.as_ref())?);
        Ok(())
    }

    /// The settings of the search, with what the datapoint exports tell.
    pub fn informed_settings(&self) -> Settings {
        if solver_version().is_none() {
            self.host()
                .warn("this build has no Z3 library and the PATH has no `z3`, so the search reaches and proves less");
        }
        let export = Arc::new(self.sources.export(self.host()));
        let own = export.datapoints().filter(|(name, _)| !name.starts_with('_'));
        let datapoints = own.map(|(name, ty)| (name.to_owned(), ty.to_owned())).collect();
        let layouts = export.clone();
        let knowledge = Knowledge::new(Vec::new(), move |path| export.element_type(path))
            .with_typed_datapoints(datapoints, move |ty, path| layouts.has_element(ty, path));
        Settings { knowledge: Arc::new(knowledge.without(self.switched_off.clone())), ..self.settings.clone() }
    }

    pub fn project(&self) -> &Project {
        self.translation.project()
    }

    /// What the result of a search depends on besides the code.
    pub fn search_settings(&self) -> String {
        let Settings { seed, effort, .. } = self.settings;
        format!("{BUILD} {seed} {effort} {:?} {:?}", solver_version(), self.switched_off)
    }

    /// Of the selected functions. The first call must not be from a parallel loop, as it runs one itself.
    pub fn fingerprints(&self) -> &Fingerprints {
        self.fingerprints
            .get_or_init(|| Arc::new(Fingerprints::new(&self.translation, self.functions(), &self.search_settings())))
    }

    pub fn host(&self) -> &Host {
        &self.repository.host
    }

    /// Whether other shards work on some of the selected files.
    pub fn is_partial(&self) -> bool {
        !self.elsewhere.is_empty()
    }

    pub fn out(&self) -> &Path {
        &self.repository.out
    }

    /// Whether this process is to test the file at this path.
    pub fn selects(&self, path: &str) -> bool {
        self.repository.selects(path)
            && !self.elsewhere.contains(path)
            && self.narrowing.as_ref().is_none_or(|narrowing| narrowing.files.contains(path))
    }

    /// Whether this process is to test this function of the repository.
    pub fn selects_function(&self, function: FunctionId) -> bool {
        self.selects(&self.project().module(function.module).path)
            && self.narrowing.as_ref().is_none_or(|narrowing| narrowing.functions.contains(&function))
    }

    pub fn has_file(&self, path: &str) -> bool {
        !self.project().modules_of(Origin::Repository, path).is_empty() || self.is_damaged(path)
    }

    /// Whether the file is there, and cannot be read or has a syntax error.
    pub fn is_damaged(&self, path: &str) -> bool {
        let is_it = |file: &&semipure_purify::SourceFile| file.origin == Origin::Repository && file.path == path;
        self.sources.unreadable.iter().any(|(unreadable, _)| Path::new(path).starts_with(unreadable))
            || self.sources.files.iter().find(is_it).is_some_and(|file| !file.is_whole())
    }

    /// The functions that have their tests in the suite, even if this command leaves them out.
    pub fn testable_functions(&self) -> Vec<FunctionId> {
        let modules = self
            .project()
            .modules()
            .filter(|module| module.origin == Origin::Repository && self.repository.is_source(&module.path));
        modules.flat_map(|module| module.functions_with_body()).collect()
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

    /// Gives the selected functions of these files.
    pub fn functions_in(&self, paths: &BTreeSet<String>) -> Vec<FunctionId> {
        let mut functions = self.functions();
        functions.retain(|id| paths.contains(&self.project().module(id.module).path));
        functions
    }

    /// In the order of the files, then of the source.
    pub fn functions(&self) -> Vec<FunctionId> {
        let all = self.modules().into_iter().flat_map(|module| self.project().module(module).functions_with_body());
        all.filter(|function| self.narrowing.as_ref().is_none_or(|narrowing| narrowing.functions.contains(function)))
            .collect()
    }
}

fn switched_off(repository: &Repository) -> Result<Vec<Switch>> {
    let names = repository.config.search_without.iter();
    names.map(|name| name.parse().map_err(|cause| anyhow::anyhow!("search_without: {cause}"))).collect()
}

fn settings(repository: &Repository) -> Result<Settings> {
    let (config, default) = (&repository.config, Settings::default());
    let effort = config.effort.unwrap_or(default.effort);
    ensure!(effort > 0.0 && effort.is_finite(), "effort is {effort}, and must be above 0");
    let time_limit =
        config.seconds_per_function.map_or(default.time_limit, |seconds| Duration::from_secs(seconds.get()));
    let seed = repository.options.seed.unwrap_or(config.seed);
    Ok(Settings { seed, effort, time_limit, backend: repository.host.isolation.solver(), ..default })
}

impl Repository {
    /// The declared values, the native evidence in the output folder, and the documented cases.
    pub fn evidence(&self) -> Result<Evidence> {
        self.evidence_with(self.record()?.as_ref())
    }

    pub(super) fn record(&self) -> Result<Option<Record>> {
        Ok(Record::load(&self.out, &self.environment)?)
    }

    fn evidence_with(&self, record: Option<&Record>) -> Result<Evidence> {
        let evidence = Evidence::default().with_declared(self.config.confidence.checked()?);
        Ok(match record {
            Some(record) => evidence.with_native(record.summary(), record.tallies()),
            None => evidence,
        })
    }

    /// Tells of native evidence that the scores ignore.
    pub fn mention_unused_evidence(&self) {
        let (environment, others) = (&self.environment, Record::environments(&self.out));
        if !others.is_empty() && !others.contains(environment) {
            let others = others.join(", ");
            self.host.note(format_args!(
                "`{environment}` has no evidence yet, and that of {others} is not used; see --environment"
            ));
        }
    }
}
