//! Who can change a piece of state: the means by which a test gets objects and libraries into a state.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_grammar::ast::Modifier;
use semipure_runtime::{ClassId, FunctionId, GlobalId};

use crate::sema::project::{Origin, Project, UNDECLARED};

impl Project {
    /// Lists the classes of libraries that derive from it, nearest first.
    pub fn derived_classes(&self, id: ClassId) -> Vec<ClassId> {
        let subclasses = self.subclasses.get_or_init(|| {
            let mut subclasses: FxHashMap<ClassId, Vec<ClassId>> = FxHashMap::default();
            for module in self.modules().filter(|module| module.origin < Origin::Model && module.is_library()) {
                for class in (0..module.classes.len() as u32).map(|index| ClassId { module: module.id, index }) {
                    if let Some(base) = self.base_class(class) {
                        subclasses.entry(base).or_default().push(class);
                    }
                }
            }
            subclasses
        });
        let mut found = vec![id];
        let mut next = 0;
        while let Some(class) = found.get(next) {
            let new: Vec<_> = subclasses.get(class).into_iter().flatten().filter(|subclass| **subclass != id).collect();
            found.extend(new);
            next += 1;
        }
        found.split_off(1)
    }

    /// Lists the methods that are not private, and the private ones that the class hands out as callbacks.
    /// Its own come first.
    pub fn usable_methods(&self, id: ClassId) -> Vec<FunctionId> {
        let class = self.class(id);
        let lineage = class.layout.lineage.iter();
        let all: Vec<_> = lineage.flat_map(|owner| self.module(owner.module).methods_of(owner.index)).collect();
        let callbacks: FxHashSet<_> =
            all.iter().flat_map(|method| self.bind_function(*method).mentions.method_callbacks).collect();
        let is_usable = |method: &FunctionId| {
            self.module(method.module).syntax(method.index).is_some_and(|syntax| {
                let is_private = !self.is_public(*method) && !syntax.modifiers.has(Modifier::Protected);
                class.methods.get(&*syntax.name.text) == Some(method)
                    && !syntax.name.text.starts_with('~')
                    && (!is_private || callbacks.contains(&*syntax.name.text))
            })
        };
        all.into_iter().filter(is_usable).collect()
    }

    /// Lists the public functions of a global's own library that assign to it.
    pub fn writers_of(&self, id: GlobalId) -> &[FunctionId] {
        if id.module == UNDECLARED {
            return &[];
        }
        let module = self.module(id.module);
        let writers = module.writers.get_or_init(|| {
            let mut writers: FxHashMap<GlobalId, Vec<FunctionId>> = FxHashMap::default();
            let is_callable = |id: &FunctionId| {
                self.class_of(*id).is_none() && self.is_public(*id) && module.function_name(id.index) != "main"
            };
            for function in module.function_ids().filter(is_callable) {
                for used in self.bind_function(function).mentions.globals.iter().filter(|used| used.written) {
                    let known = writers.entry(used.global).or_default();
                    if known.last() != Some(&function) {
                        known.push(function);
                    }
                }
            }
            writers
        });
        writers.get(&id).map_or(&[], Vec::as_slice)
    }
}
