//! Hashes of code that ignore comments, layout, line numbers and where the code is.

mod describe;
mod dispatch;
mod names;

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_purify::models;
use semipure_runtime::{ClassId, FunctionId, GlobalId};
use semipure_translator::Translation;

use self::describe::{Item, describe};
use self::names::Names;
use crate::suite::digest;

const ITEMS_PER_WAVE: usize = 12_000;

/// For some functions and all that they can reach.
pub struct Fingerprints {
    items: IndexSet<Item, rustc_hash::FxBuildHasher>,
    own: Vec<String>,
    deep: Vec<String>,
    /// For each method that was reached as called on any object of its class, the number of that item.
    dispatched: FxHashMap<FunctionId, usize>,
    /// For each item, the numbers of those that it uses other than as a callee or a global.
    indirect: Vec<Vec<u32>>,
}

impl Fingerprints {
    /// `settings` is whatever else the result of an exploration depends on.
    pub fn new(translation: &Translation, roots: impl IntoIterator<Item = FunctionId>, settings: &str) -> Fingerprints {
        let root = |id| match Item::call_of(translation, id) {
            Item::Dispatched(class, id) => Item::Tested(class, id),
            function => function,
        };
        Fingerprints::of_items(translation, roots.into_iter().map(root), settings)
    }

    fn of_items(translation: &Translation, roots: impl Iterator<Item = Item>, settings: &str) -> Fingerprints {
        let guidance = translation.project().modules().filter(|module| module.is_guidance);
        let mut items: IndexSet<Item, _> =
            guidance.flat_map(|module| module.function_ids()).map(Item::Function).collect();
        let guides = items.len();
        items.extend(roots);
        let names = Names::of(translation.project());
        let (mut own, mut indirect, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        while own.len() < items.len() {
            let wave: Vec<_> = items[own.len()..].iter().copied().take(ITEMS_PER_WAVE).collect();
            // The code of a large repository is not kept.
            let scratch = (items.len() > ITEMS_PER_WAVE).then(|| translation.afresh());
            let translation = scratch.as_ref().unwrap_or(translation);
            let described: Vec<_> =
                wave.into_par_iter().with_max_len(16).map(|item| describe(translation, &names, item)).collect();
            for description in described {
                let mut number = |item| items.insert_full(item).0 as u32;
                let direct: Vec<u32> = description.direct.into_iter().map(&mut number).collect();
                let others: Vec<u32> = description.indirect.into_iter().map(&mut number).collect();
                edges.extend(direct.iter().chain(&others).map(|needed| (own.len() as u32, *needed)));
                indirect.push(others);
                own.push(digest(description.text));
            }
        }
        let mut deep = through_graph(&own, edges);
        let models: String = models::FILES.iter().map(|(_, text)| *text).collect();
        let common = digest(format!("{settings}\n{}\n{models}", deep[..guides].concat()));
        for (item, hash) in items.iter().zip(&mut deep) {
            // Such items have no text, so those that reach each other differ only in their method.
            let method = match item {
                Item::Dispatched(_, id) | Item::Tested(_, id) => items.get_index_of(&Item::Function(*id)),
                _ => None,
            };
            *hash = digest(format!("{common}{hash}{}", method.map_or("", |number| &own[number])));
        }
        let on_own_class = |(number, item): (usize, &Item)| match *item {
            Item::Dispatched(_, id) if Item::call_of(translation, id) == *item => Some((id, number)),
            _ => None,
        };
        let dispatched = items.iter().enumerate().filter_map(on_own_class).collect();
        Fingerprints { items, own, deep, dispatched, indirect }
    }

    /// Of one of the roots and all that it can reach, with the models, the guidance and the settings.
    pub fn deep(&self, function: FunctionId) -> &str {
        self.of(function).expect("the function is among the roots")
    }

    /// The same of any function, if it was reached.
    pub fn of(&self, function: FunctionId) -> Option<&str> {
        let alone = self.items.get_index_of(&Item::Function(function))?;
        let tested = |number: &usize| match self.items[*number] {
            Item::Dispatched(class, id) => self.items.get_index_of(&Item::Tested(class, id)),
            _ => None,
        };
        let dispatched = self.dispatched.get(&function);
        Some(&self.deep[dispatched.and_then(tested).or(dispatched.copied()).unwrap_or(alone)])
    }

    /// Gives the same of a global with its initialiser, if it was reached.
    pub fn of_global(&self, global: GlobalId) -> Option<&str> {
        Some(&self.deep[self.items.get_index_of(&Item::Global(global))?])
    }

    /// Gives the same of a class with its methods, if it was reached.
    pub fn of_class(&self, class: ClassId) -> Option<&str> {
        Some(&self.deep[self.items.get_index_of(&Item::Class(class))?])
    }

    /// Gives one text for the callbacks, overrides and classes that the function uses. It is empty if there are none.
    pub fn of_indirect_uses(&self, function: FunctionId) -> Option<String> {
        let alone = self.items.get_index_of(&Item::Function(function))?;
        let used =
            [alone].into_iter().chain(self.dispatched.get(&function).copied()).flat_map(|item| &self.indirect[item]);
        let mut hashes: Vec<_> = used.map(|number| self.deep[*number as usize].as_str()).collect();
        hashes.sort_unstable();
        Some(hashes.concat())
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
    digest(describe(translation, &Names::default(), Item::Function(function)).text)
}

/// One hash of the initialisers of these globals, and of all that they can reach.
pub(crate) fn of_initialisers(translation: &Translation, globals: impl Iterator<Item = GlobalId>) -> String {
    digest(Fingerprints::of_items(translation, globals.map(Item::Global), "").deep.concat())
}
