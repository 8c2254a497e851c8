//! Who calls a function. The answer does not depend on which files are selected, and costs no binding.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::FunctionId;

use crate::sema::project::{Origin, Project};

/// Of the functions whose text calls one name, no more are looked at.
const MAX_CANDIDATES: usize = 200;

impl Project {
    /// Lists the user's seed functions that call it, then at most `most` others: tests first, then the nearest.
    /// A method's callers are known by its name only, so some may call another.
    pub fn callers_of(&self, id: FunctionId, most: usize) -> Vec<FunctionId> {
        let home = self.module(id.module);
        let Some(name) = home.syntax(id.index).map(|syntax| &*syntax.name.text) else { return Vec::new() };
        let class = self.class_of(id).map(|class| home.class_name(class.index));
        let may_call = |caller: &FunctionId| match class {
            Some(class) => {
                self.class_of(*caller) != self.class_of(id) && self.module(caller.module).script.text.contains(class)
            }
            None => *caller != id && self.find_function(caller.module, name) == Some(id),
        };
        let rank = |caller: &FunctionId| {
            let module = self.module(caller.module);
            let shared = module.path.bytes().zip(home.path.bytes()).take_while(|(a, b)| a == b).count();
            (!module.is_guidance, !module.path.to_lowercase().contains("test"), std::cmp::Reverse(shared))
        };
        let mut candidates = self.calls_by_name().get(name).cloned().unwrap_or_default();
        candidates.sort_by_cached_key(rank);
        let is_seed = |caller: &FunctionId| self.module(caller.module).function_name(caller.index).starts_with("seed");
        let callers = candidates.into_iter().take(MAX_CANDIDATES).filter(may_call);
        let (guidance, others): (Vec<_>, Vec<_>) = callers.partition(|caller| self.module(caller.module).is_guidance);
        guidance.into_iter().filter(is_seed).chain(others.into_iter().take(most)).collect()
    }

    /// The functions of the repository's scripts by each word that stands before a `(` in their text.
    fn calls_by_name(&self) -> &FxHashMap<Box<str>, Vec<FunctionId>> {
        self.calls_by_name.get_or_init(|| {
            let mut callers: FxHashMap<Box<str>, Vec<FunctionId>> = FxHashMap::default();
            for module in
                self.modules().filter(|module| module.origin == Origin::Repository && module.script.label.is_none())
            {
                for (caller, syntax) in module.function_ids().filter_map(|id| Some((id, module.syntax(id.index)?))) {
                    let body = &module.script.text[syntax.parameter_list.to(syntax.span).range()];
                    let words = body.split('(').filter_map(|before| {
                        before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
                    });
                    for word in words.collect::<FxHashSet<_>>() {
                        callers.entry(word.into()).or_default().push(caller);
                    }
                }
            }
            callers
        })
    }
}
