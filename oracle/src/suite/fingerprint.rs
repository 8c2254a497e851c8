//! Hashes of code that ignore comments, layout, line numbers and where the code is.

use std::fmt::Write;

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_purify::{Origin, models};
use semipure_runtime::ir::{Argument, Base, Callee, Function, Instruction, Place, Program};
use semipure_runtime::{ClassId, Data, FunctionId, GlobalId, ModuleId, Type};
use semipure_translator::Translation;

use crate::suite::digest;

/// For some functions and all that they can reach.
pub struct Fingerprints {
    items: IndexSet<Item, rustc_hash::FxBuildHasher>,
    own: Vec<String>,
    deep: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Function(FunctionId),
    Global(GlobalId),
    Class(ClassId),
}

impl Fingerprints {
    /// `settings` is whatever else the result of an exploration depends on.
    pub fn new(translation: &Translation, roots: impl IntoIterator<Item = FunctionId>, settings: &str) -> Fingerprints {
        Fingerprints::of_items(translation, roots.into_iter().map(Item::Function), settings)
    }

    fn of_items(translation: &Translation, roots: impl Iterator<Item = Item>, settings: &str) -> Fingerprints {
        let guidance = translation.project().modules().filter(|module| module.is_guidance);
        let mut items: IndexSet<Item, _> =
            guidance.flat_map(|module| module.function_ids()).map(Item::Function).collect();
        let guides = items.len();
        items.extend(roots);
        let (mut own, mut edges) = (Vec::new(), Vec::new());
        while own.len() < items.len() {
            let wave: Vec<_> = items[own.len()..].iter().copied().collect();
            for (hash, needed) in
                wave.into_par_iter().with_max_len(16).map(|item| describe(translation, item)).collect::<Vec<_>>()
            {
                edges.extend(needed.into_iter().map(|item| (own.len() as u32, items.insert_full(item).0 as u32)));
                own.push(hash);
            }
        }
        let mut deep = through_graph(&own, edges);
        let models: String = models::FILES.iter().map(|(_, text)| *text).collect();
        let common = digest(format!("{settings}\n{}\n{models}", deep[..guides].concat()));
        deep.iter_mut().for_each(|hash| *hash = digest(format!("{common}{hash}")));
        Fingerprints { items, own, deep }
    }

    /// Of one of the roots and all that it can reach, with the models, the guidance and the settings.
    pub fn deep(&self, function: FunctionId) -> &str {
        self.of(function).expect("the function is among the roots")
    }

    /// The same of any function, if it was reached.
    pub fn of(&self, function: FunctionId) -> Option<&str> {
        Some(&self.deep[self.items.get_index_of(&Item::Function(function))?])
    }

    /// What [`own_hash`] gives, if the function was reached.
    pub fn own(&self, function: FunctionId) -> Option<&str> {
        Some(&self.own[self.items.get_index_of(&Item::Function(function))?])
    }

    /// The functions reached, each with the hash of its own code.
    pub fn functions(&self) -> FxHashMap<FunctionId, &str> {
        let hashed = self.items.iter().zip(&self.own);
        hashed
            .filter_map(|(item, hash)| if let Item::Function(id) = item { Some((*id, hash.as_str())) } else { None })
            .collect()
    }
}

/// Items that reach each other share the hash of all that any of them reaches.
fn through_graph(own: &[String], edges: Vec<(u32, u32)>) -> Vec<String> {
    let mut graph = DiGraph::<(), ()>::with_capacity(own.len(), edges.len());
    own.iter().for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges);
    let mut deep = vec![String::new(); own.len()];
    for cycle in petgraph::algo::kosaraju_scc(&graph) {
        // The members' own entries in `deep` are still empty.
        let with_needs = |node: &NodeIndex| {
            let needs = graph.neighbors(*node).map(|needed| deep[needed.index()].as_str());
            [own[node.index()].as_str()].into_iter().chain(needs).collect::<String>()
        };
        let mut members: Vec<String> = cycle.iter().map(with_needs).collect();
        members.sort();
        let shared = digest(members.join("\n"));
        cycle.iter().for_each(|node| deep[node.index()] = digest(format!("{shared}{}", own[node.index()])));
    }
    deep
}

/// The hash of a function's own code.
pub fn own_hash(translation: &Translation, function: FunctionId) -> String {
    describe(translation, Item::Function(function)).0
}

/// One hash of the initialisers of these globals, and of all that they can reach.
pub(crate) fn of_initialisers(translation: &Translation, globals: impl Iterator<Item = GlobalId>) -> String {
    digest(Fingerprints::of_items(translation, globals.map(Item::Global), "").deep.concat())
}

fn describe(translation: &Translation, item: Item) -> (String, IndexSet<Item>) {
    let mut description = Description { translation, text: String::new(), needed: IndexSet::new() };
    match item {
        Item::Function(id) => description.function(translation.function(id), id.module),
        Item::Global(id) => {
            let global = translation.global(id);
            description.text = format!("{} {}\n", global.name, global.is_input);
            description.ty(global.ty);
            description.function(&global.initializer, id.module);
        }
        // Whoever has an object may call any of its methods, and the generator does so to build it.
        Item::Class(id) => {
            let class = translation.class(id);
            description.text = format!("{} {:?}\n", class.layout.class.name, class.public_fields);
            for (name, ty) in &class.layout.fields {
                description.text += name;
                description.ty(*ty);
            }
            let mut methods: Vec<_> = class.methods.iter().collect();
            methods.sort_by_key(|(name, _)| *name);
            let methods = methods.into_iter().map(|(_, id)| *id).chain([class.constructor]);
            description.needed.extend(methods.map(Item::Function));
        }
    }
    (digest(description.text), description.needed)
}

struct Description<'t> {
    translation: &'t Translation,
    text: String,
    needed: IndexSet<Item>,
}

impl Description<'_> {
    fn function(&mut self, function: &Function, module: ModuleId) {
        let (translation, project) = (self.translation, self.translation.project());
        let listing = function.numbered_listing(translation);
        self.text.extend(listing.split_inclusive('\n').filter(|line| !line.starts_with("  // line ")));
        function.slots.iter().map(|(_, ty)| *ty).chain([function.returns]).for_each(|ty| self.ty(ty));
        self.needed.extend(function.receiver.map(Item::Class));
        for instruction in function.instructions() {
            match instruction {
                Instruction::Load { place, .. }
                | Instruction::Store { place, .. }
                | Instruction::Update { place, .. }
                | Instruction::Increment { place, .. }
                | Instruction::Address { place, .. } => self.place(place),
                Instruction::Blank { class, .. } => _ = self.needed.insert(Item::Class(*class)),
                Instruction::Call { callee, arguments, .. } => {
                    if let Callee::Function(id) = callee {
                        self.callee(*id);
                    }
                    for argument in arguments {
                        if let Argument::Place(place) = argument {
                            self.place(place);
                        }
                    }
                }
                _ => {}
            }
        }
        for constant in &function.constants {
            let named = match &constant.data {
                Data::Function(Some(pointer)) => pointer.function,
                Data::String(name) if module != semipure_purify::UNDECLARED => str::from_utf8(name)
                    .ok()
                    .filter(|name| project.is_quoted(name))
                    .and_then(|name| project.find_function(module, name)),
                _ => None,
            };
            named.into_iter().for_each(|id| self.callee(id));
            if let Data::Enum(..) = constant.data {
                self.ty(constant.ty());
            }
        }
    }

    fn callee(&mut self, id: FunctionId) {
        if self.translation.project().module(id.module).origin != Origin::Model {
            self.needed.insert(Item::Function(id));
        }
    }

    fn place(&mut self, place: &Place) {
        if let Base::Global(id) = place.base {
            self.needed.insert(Item::Global(id));
        }
    }

    fn ty(&mut self, ty: Type) {
        let _ = write!(self.text, " {ty}");
        match ty {
            Type::Dyn(inner) | Type::Vector(inner) | Type::Pointer(inner) => self.ty(*inner),
            Type::Class(class) => _ = self.needed.insert(Item::Class(class.id)),
            Type::Enum(enumeration) => _ = write!(self.text, "{:?}", enumeration.variants),
            _ => {}
        }
    }
}
