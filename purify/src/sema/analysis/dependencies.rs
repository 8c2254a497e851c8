//! What each function needs from outside its parameters, through its callees and to a fixed point over recursion.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, PoisonError};

use petgraph::graph::{DiGraph, NodeIndex};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::builtins::Family;
use semipure_runtime::{FunctionId, GlobalId, ModuleId};

use crate::sema::bind::mentions::Mentions;
use crate::sema::project::{Origin, Project, UNDECLARED};

/// What a function needs besides its parameters, itself or through its callees.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dependencies {
    /// The input globals that it uses, each with whether it may write it. Static members are left out.
    pub globals: BTreeMap<GlobalId, bool>,
    pub families: BTreeSet<Family>,
    /// Whether it reaches code that cannot take further parameters, and so shares variables with it.
    pub shares_variables: bool,
}

impl Dependencies {
    /// Whether its twin has further parameters.
    pub(crate) fn has_parameters(&self) -> bool {
        !self.globals.is_empty() || !self.families.is_empty()
    }

    fn absorb(&mut self, other: &Dependencies) {
        for (global, written) in &other.globals {
            *self.globals.entry(*global).or_default() |= written;
        }
        self.families.extend(&other.families);
        self.shares_variables |= other.shares_variables;
    }
}

/// What the code of one module mentions, by the index of each function and global.
pub(crate) struct ModuleMentions {
    pub(crate) functions: Vec<(Mentions, Vec<String>)>,
    pub(crate) globals: Vec<Mentions>,
    pub(crate) aliases: Mentions,
    /// The modules that it names or `#uses`.
    pub(crate) needs: BTreeSet<ModuleId>,
}

/// The analysis of some modules and of all that they need.
pub struct Analysis<'p> {
    pub(crate) project: &'p Project,
    pub(crate) modules: BTreeMap<ModuleId, Arc<ModuleMentions>>,
    dependencies: FxHashMap<FunctionId, Arc<Dependencies>>,
}

impl<'p> Analysis<'p> {
    /// Binds the `roots` and all that they need, in parallel.
    pub fn new(project: &'p Project, roots: impl IntoIterator<Item = ModuleId>) -> Analysis<'p> {
        let mut modules = BTreeMap::new();
        let mut wave: BTreeSet<ModuleId> = roots.into_iter().collect();
        while !wave.is_empty() {
            let bound = Vec::from_iter(wave).into_par_iter().with_max_len(1).map(|id| (id, mentions_of(project, id)));
            let bound: Vec<_> = bound.collect();
            let needed: BTreeSet<_> = bound.iter().flat_map(|(_, module)| module.needs.iter().copied()).collect();
            modules.extend(bound);
            let is_new = |id: &ModuleId| !modules.contains_key(id) && project.module(*id).origin != Origin::Model;
            wave = needed.into_iter().filter(is_new).collect();
        }
        let mut analysis = Analysis { project, modules, dependencies: FxHashMap::default() };
        analysis.propagate();
        analysis
    }

    /// Returns the project that was analysed.
    pub fn project(&self) -> &'p Project {
        self.project
    }

    /// Lists the modules analysed: those asked for, and all that they need.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> {
        self.modules.keys().copied()
    }

    /// Returns those of the `roots` that were analysed, and all that these need.
    pub fn needed_by(&self, roots: impl IntoIterator<Item = ModuleId>) -> BTreeSet<ModuleId> {
        let (mut needed, mut pending) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(id) = pending.pop() {
            if let Some(module) = self.modules.get(&id)
                && needed.insert(id)
            {
                pending.extend(&module.needs);
            }
        }
        needed
    }

    /// Returns what a function needs, or `None` if it is a model or its module was not analysed.
    pub fn dependencies(&self, function: FunctionId) -> Option<&Dependencies> {
        self.dependencies.get(&function).map(Arc::as_ref)
    }

    /// Returns what a function of an analysed module mentions itself.
    pub fn mentions(&self, function: FunctionId) -> &Mentions {
        &self.modules[&function.module].functions[function.index as usize].0
    }

    fn propagate(&mut self) {
        let functions: Vec<_> = self.modules.keys().flat_map(|id| self.project.module(*id).function_ids()).collect();
        let mut graph = DiGraph::<(), ()>::with_capacity(functions.len(), 0);
        let nodes: FxHashMap<FunctionId, NodeIndex> = functions.iter().map(|id| (*id, graph.add_node(()))).collect();
        for caller in &functions {
            let callees: FxHashSet<_> =
                self.mentions(*caller).calls.iter().filter_map(|call| nodes.get(&call.function)).collect();
            graph.extend_with_edges(callees.into_iter().map(|callee| (nodes[caller], *callee)));
        }
        // Callees come before their callers, and functions that call each other share one set.
        for cycle in petgraph::algo::kosaraju_scc(&graph) {
            let mut all = Dependencies::default();
            let mut largest: Option<Arc<Dependencies>> = None;
            for node in &cycle {
                all.absorb(&self.direct(self.mentions(functions[node.index()])));
                for known in
                    graph.neighbors(*node).filter_map(|callee| self.dependencies.get(&functions[callee.index()]))
                {
                    all.absorb(known);
                    if largest.as_ref().is_none_or(|largest| largest.globals.len() <= known.globals.len()) {
                        largest = Some(known.clone());
                    }
                }
            }
            // Most functions need just what one of their callees does, and share its set.
            let all = match largest {
                Some(largest) if *largest == all => largest,
                _ => Arc::new(all),
            };
            self.dependencies.extend(cycle.iter().map(|node| (functions[node.index()], all.clone())));
        }
    }

    fn direct(&self, mentions: &Mentions) -> Dependencies {
        let mut direct = Dependencies {
            families: mentions.outside.iter().map(|call| call.family).collect(),
            shares_variables: mentions.runs_fixed_signatures || !mentions.callbacks.is_empty(),
            ..Dependencies::default()
        };
        direct.shares_variables |=
            mentions.modules.iter().any(|module| self.project.module(*module).origin == Origin::Model)
                && mentions.outside.is_empty();
        for used in mentions.globals.iter().filter(|used| self.project.is_input(used.global)) {
            let GlobalId { module, index } = used.global;
            if module != UNDECLARED && self.project.module(module).globals[index as usize].class.is_some() {
                direct.shares_variables = true;
            } else {
                *direct.globals.entry(used.global).or_default() |= used.written;
            }
        }
        direct
    }
}

fn mentions_of(project: &Project, id: ModuleId) -> Arc<ModuleMentions> {
    let shared = || project.module(id).mentions.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = shared().upgrade() {
        return known;
    }
    let mentions = Arc::new(bind_module(project, id));
    *shared() = Arc::downgrade(&mentions);
    mentions
}

fn bind_module(project: &Project, id: ModuleId) -> ModuleMentions {
    let module = project.module(id);
    let bind = |function| {
        let body = project.bind_function(function);
        (body.mentions, body.locals.into_iter().map(|local| local.name).collect())
    };
    let functions: Vec<(Mentions, Vec<String>)> = module.function_ids().map(bind).collect();
    let globals: Vec<_> = module.global_ids().map(|global| project.bind_initializer(global).mentions).collect();
    let aliases = project.bind_aliases(id);
    let all = functions.iter().map(|(mentions, _)| mentions).chain(&globals).chain([&aliases]);
    let mut needs: BTreeSet<_> = all.flat_map(|mentions| mentions.modules.iter().copied()).collect();
    needs.extend(project.uses(module).iter().flatten());
    needs.remove(&id);
    ModuleMentions { functions, globals, aliases, needs }
}
