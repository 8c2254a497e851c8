//! Twins: copies of scripts in which globals and the environment are parameters.
//!
//! A twin is a whole library that loads only other twins and the models. It keeps the line numbers of its original.
//! A test passes the libraries' own variables as the further arguments, so code whose signature cannot change
//! reaches the same state through those variables.

mod adapters;
mod naming;
mod text;
mod write;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::{FunctionId, GlobalId, ModuleId};

use crate::environment::models;
use crate::environment::models::SUPPORT_LIBRARY;
use crate::sema::analysis::Analysis;
use crate::sema::project::{Module, Origin, Project, UNDECLARED, library_key};

/// Writes the twins of some modules, and tells how a test calls them.
pub struct Twins<'p> {
    analysis: Analysis<'p>,
    /// Globals whose name would be ambiguous or hidden where a twin or a test has to use it.
    renamed: FxHashSet<GlobalId>,
    /// Free functions that something calls through a name or pointer.
    callbacks: FxHashSet<FunctionId>,
    /// Whether a test may load the original of each module.
    loadable: FxHashMap<ModuleId, OnceLock<bool>>,
}

/// How a test calls a function.
#[derive(Clone, Debug, PartialEq)]
pub struct CallForm {
    /// The name is without any class.
    pub name: String,
    /// The further arguments, which are names of variables.
    pub further: Vec<String>,
    /// How many of the test's own arguments come before them.
    pub position: usize,
}

impl<'p> Twins<'p> {
    /// Prepares the twins of `roots` and of all that they need.
    pub fn new(project: &'p Project, roots: impl IntoIterator<Item = ModuleId>) -> Twins<'p> {
        let analysis = Analysis::new(project, roots);
        let all = analysis
            .modules
            .values()
            .flat_map(|module| module.functions.iter().map(|(mentions, _)| mentions).chain(&module.globals));
        let callbacks = all.flat_map(|mentions| mentions.callbacks.iter().map(|(function, _)| *function)).collect();
        let loadable = analysis.modules().map(|module| (module, OnceLock::new())).collect();
        Twins { renamed: naming::globals_to_rename(&analysis), callbacks, loadable, analysis }
    }

    /// Returns the dependencies that the twins are made from.
    pub fn analysis(&self) -> &Analysis<'p> {
        &self.analysis
    }

    fn project(&self) -> &'p Project {
        self.analysis.project
    }

    /// Returns the text of a `#uses` that loads the module's twin, or the model itself.
    pub fn library(&self, module: ModuleId) -> String {
        naming::library(self.project().module(module))
    }

    /// Returns the models and the support library, each with its path below `scripts/libs`.
    pub fn support_files(&self) -> Vec<(String, String)> {
        let models =
            models::FILES.iter().map(|(name, text)| (format!("{}/{name}", models::FOLDER), (*text).to_owned()));
        models.chain([(format!("{SUPPORT_LIBRARY}.ctl"), self.support_library())]).collect()
    }

    /// Returns the name of a global in the twins.
    pub fn global_name(&self, id: GlobalId) -> String {
        let name = self.project().global_name(id);
        if id.module == UNDECLARED {
            format!("sp_var_{}", name.replace("::", "__"))
        } else if self.renamed.contains(&id) {
            format!("{name}_{}", naming::short_hash(&self.library(id.module)))
        } else {
            name
        }
    }

    /// Returns the name of a function's twin, and the arguments that it takes beyond the original's.
    pub fn call_form(&self, function: FunctionId) -> CallForm {
        let project = self.project();
        let module = project.module(function.module);
        let name = module.function_name(function.index);
        let own_name = name.rsplit("::").next().unwrap_or_default();
        let further: Vec<_> = self.further_parameters(function).into_iter().map(|parameter| parameter.name).collect();
        let is_renamed = !further.is_empty() || name == "main" || naming::is_taken(project, function);
        let name = if is_renamed { format!("{own_name}_sp") } else { own_name.to_owned() };
        CallForm { name, further, position: project.signature(function).required }
    }

    /// Returns the text of a `#uses` that loads the original, if a test can safely call that instead of a twin:
    /// the function depends on nothing, and all that loading its library runs is known to be pure.
    pub fn original_library(&self, function: FunctionId) -> Option<String> {
        let project = self.project();
        let module = project.module(function.module);
        let dependencies = self.analysis.dependencies(function)?;
        let is_free =
            project.class_of(function).is_none() && project.is_public(function) && module.origin == Origin::Repository;
        if !is_free
            || naming::is_taken(project, function)
            || dependencies.has_parameters()
            || dependencies.shares_variables
        {
            return None;
        }
        let loaded: BTreeSet<ModuleId> = project.reach(module).keys().copied().chain([module.id]).collect();
        let is_loadable = *self.loadable[&module.id].get_or_init(|| self.loads_harmlessly(module, &loaded));
        if is_loadable && self.runs_unchanged(function, &loaded) { project.library_name(module) } else { None }
    }

    /// Whether loading it is sure to load the `loaded` modules and no others, and to run nothing but pure code of theirs.
    fn loads_harmlessly(&self, root: &Module, loaded: &BTreeSet<ModuleId>) -> bool {
        let project = self.project();
        // WinCC OA may find another file where a `#uses` fits several, or fits ours only loosely.
        let is_certain = |module: &Module| {
            module.script.tree.uses.iter().zip(project.uses(module)).all(|(syntax, library)| {
                let name = library.and_then(|library| project.library_name(project.module(library)));
                name.is_some_and(|name| library_key(&name) == library_key(&syntax.library))
            })
        };
        let has_pure_code = |global: GlobalId| {
            let mentions = &self.analysis.modules[&global.module].globals[global.index as usize];
            (mentions.calls.is_empty() && !mentions.runs_fixed_signatures) || project.has_pure_initializer(global)
        };
        let is_harmless = |id: &ModuleId| {
            let module = project.module(*id);
            self.analysis.modules.contains_key(id) && is_certain(module) && module.global_ids().all(has_pure_code)
        };
        loaded.iter().all(is_harmless)
            && project.audit(root.id, [], |_| true).is_ok_and(|involved| involved.is_subset(loaded))
    }

    /// Whether the function and its callees need no edit, and all that they name is among the `loaded` modules.
    fn runs_unchanged(&self, function: FunctionId, loaded: &BTreeSet<ModuleId>) -> bool {
        let mut pending = vec![function];
        let mut seen = FxHashSet::default();
        while let Some(next) = pending.pop() {
            let mentions = self.analysis.mentions(next);
            let is_plain = mentions.edits.is_empty() && mentions.hazards.is_empty() && mentions.classes.is_empty();
            if !is_plain || !mentions.modules.is_subset(loaded) {
                return false;
            }
            pending.extend(mentions.calls.iter().map(|call| call.function).filter(|callee| seen.insert(*callee)));
        }
        true
    }

    /// What a twin takes beyond its original's parameters: globals by name, then the families.
    fn further_parameters(&self, function: FunctionId) -> Vec<FurtherParameter> {
        let project = self.project();
        let (Some(needs), None) = (self.analysis.dependencies(function), project.class_of(function)) else {
            return Vec::new();
        };
        let global = |(id, written): (&GlobalId, &bool)| FurtherParameter {
            name: self.global_name(*id),
            ty: project.global_type(*id).ty.to_string(),
            by_reference: *written || needs.shares_variables,
        };
        let mut parameters: Vec<_> = needs.globals.iter().map(global).collect();
        parameters.sort_by(|first, second| first.name.cmp(&second.name));
        parameters.extend(needs.families.iter().map(|family| FurtherParameter {
            name: models::world_name(*family).to_owned(),
            ty: "mapping".to_owned(),
            by_reference: true,
        }));
        parameters
    }
}

struct FurtherParameter {
    name: String,
    ty: String,
    by_reference: bool,
}
