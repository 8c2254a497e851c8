//! Which files need not be written and checked again, as nothing that they rest on has changed since they passed.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use semipure_purify::{ConfigFile, Module, Twins};
use semipure_translator::Translation;

use super::{Draft, Template, Test};
use crate::suite::digest;
use crate::suite::fingerprint;

/// What an earlier rendering left.
pub struct Verified<'a> {
    /// Tells the build of semipure, which the twins and the verdicts depend on.
    pub build: &'a str,
    /// For each file that passed, a hash of its text and of all that it rested on.
    pub seals: BTreeMap<String, String>,
    /// The text that a file has now, by its path in the output folder.
    pub read: &'a (dyn Fn(&str) -> Option<String> + Sync),
}

impl Verified<'_> {
    pub const NOTHING: Verified<'static> = Verified { build: "", seals: BTreeMap::new(), read: &|_| None };
}

pub(super) struct CacheKeys<'a> {
    earlier: &'a Verified<'a>,
    /// Of all that decides what a name means, and of the code that loading a library runs.
    surroundings: String,
}

pub(super) fn file_key(key: &str, text: &str) -> String {
    digest(key.to_owned() + &digest(text))
}

impl<'a> CacheKeys<'a> {
    pub fn new(
        translation: &Translation,
        twins: &Twins,
        configs: &[ConfigFile],
        earlier: &'a Verified,
    ) -> CacheKeys<'a> {
        let project = translation.project();
        let modules: Vec<_> = project.files().flat_map(|(_, modules)| modules).collect();
        let outlines: String = modules.par_iter().map(|id| digest(outline(project.module(**id)))).collect();
        let configs: String = configs.iter().map(|config| digest(&config.text)).collect();
        let globals = twins.analysis().modules().flat_map(|id| project.module(id).global_ids());
        let loading = fingerprint::of_initialisers(translation, globals.filter(|id| project.is_input(*id)));
        CacheKeys { earlier, surroundings: digest(format!("{}{outlines}{configs}{loading}", earlier.build)) }
    }

    pub fn of_library(&self, text: &str) -> String {
        file_key(&self.surroundings, text)
    }

    pub fn is_known(&self, path: &str, file_key: &str) -> bool {
        self.earlier.seals.get(path).is_some_and(|known| known == file_key)
    }

    /// The file as it is, if that is how it passed with this key.
    pub fn known_text(&self, path: &str, key: &str) -> Option<String> {
        (self.earlier.read)(path).filter(|text| self.is_known(path, &file_key(key, text)))
    }

    /// Of what the file's text is made from, and of each function that its tests execute.
    /// If it loads originals, of all their text, as its safety also rests on functions that no test executes.
    pub fn key(&self, twins: &Twins, template: &Template, draft: &Draft, tests: &[Test]) -> String {
        let project = twins.analysis().project();
        let mut executed = BTreeSet::new();
        let made_from = (&self.surroundings, &template.digest, draft.context(twins));
        let mut content = serde_json::to_string(&made_from).expect("it holds no map");
        let originals = twins.analysis().needed_by(draft.original());
        content.extend(originals.into_iter().map(|id| project.module(id).script.text.as_str()));
        for (position, _) in &draft.bodies {
            executed.extend(tests[*position].footprint.functions());
            content += &format!("{:?}", tests[*position].role);
        }
        for id in executed {
            let module = project.module(id.module);
            content.extend(module.syntax(id.index).map(|syntax| &module.script.text[syntax.span.range()]));
            content.extend(twins.call_form(id).further);
        }
        digest(content)
    }
}

/// The items of a module, of functions only up to their names. Comments between items are left out.
fn outline(module: &Module) -> String {
    let (text, tree) = (&module.script.text, &module.script.tree);
    let functions = module.function_ids().filter_map(|id| module.syntax(id.index));
    let classes =
        tree.classes.iter().map(|class| class.span.start..class.base.as_ref().unwrap_or(&class.name).span.end);
    let heads = functions.map(|syntax| syntax.span.start..syntax.name.span.end).chain(classes);
    let variables = tree.variables.iter().chain(tree.classes.iter().flat_map(|class| &class.fields));
    let whole = variables.map(|list| list.span).chain(tree.uses.iter().map(|uses| uses.span));
    let whole = whole.chain(tree.enums.iter().map(|enumeration| enumeration.span));
    let mut ranges: Vec<_> = whole.map(|span| span.start..span.end).chain(heads).collect();
    ranges.sort_by_key(|range| range.start);
    let items = ranges.into_iter().flat_map(|range| ["\n", &text[range.start as usize..range.end as usize]]);
    [module.path.as_str()].into_iter().chain(items).collect()
}
