//! What a bare name may stand for, where nothing resolves it before the code runs.

use rustc_hash::FxHashMap;
use semipure_purify::{Origin, Project};
use semipure_runtime::{FunctionId, ModuleId};

#[derive(Default)]
pub(super) struct Names<'p> {
    /// The methods of all classes, by their names.
    methods: FxHashMap<&'p str, Vec<FunctionId>>,
    /// The modules whose text outside any function did not parse, by each word of that text.
    unparsed: FxHashMap<&'p str, Vec<ModuleId>>,
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

impl<'p> Names<'p> {
    pub(super) fn of(project: &'p Project) -> Names<'p> {
        let mut names = Names::default();
        for module in project.modules().filter(|module| module.origin < Origin::Model) {
            for id in module.function_ids().filter(|id| project.class_of(*id).is_some()) {
                if let Some(syntax) = module.syntax(id.index) {
                    names.methods.entry(&syntax.name.text).or_default().push(id);
                }
            }
            for word in module.script.tree.skipped.iter().flat_map(|span| words(&module.script.text[span.range()])) {
                let modules = names.unparsed.entry(word).or_default();
                if modules.last() != Some(&module.id) {
                    modules.push(module.id);
                }
            }
        }
        names
    }

    pub(super) fn methods(&self, name: &str) -> &[FunctionId] {
        self.methods.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn unparsed(&self, word: &str) -> &[ModuleId] {
        self.unparsed.get(word).map_or(&[], Vec::as_slice)
    }
}
