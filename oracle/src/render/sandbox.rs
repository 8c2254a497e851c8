//! The project that rendered files are checked in. As under `exec FILE --lib OUT --lib PATH`, the output is the project
//! and the source is a library of it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use semipure_purify::{ConfigFile, Origin, Project, SourceFile, Twins, World};
use semipure_runtime::ModuleId;
use semipure_translator::Translation;

/// A file that tests load.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Library {
    /// A model or the adapters, by its position in [`Twins::support_files`].
    Support(usize),
    Twin(ModuleId),
}

impl Library {
    pub fn twin_of(self) -> Option<ModuleId> {
        if let Library::Twin(module) = self { Some(module) } else { None }
    }
}

pub(super) struct Sandbox<'a> {
    configs: &'a [ConfigFile],
    support: Vec<(String, String)>,
    /// The modules that have a twin, by the text of the `#uses` that loads it.
    twins: FxHashMap<String, ModuleId>,
    /// What the last project held, as the next one needs much the same.
    parsed: BTreeMap<Library, SourceFile>,
}

impl<'a> Sandbox<'a> {
    pub fn new(twins: &Twins, configs: &'a [ConfigFile]) -> Sandbox<'a> {
        let named = twins.analysis().modules().map(|module| (twins.library(module), module));
        Sandbox { configs, support: twins.support_files(), twins: named.collect(), parsed: BTreeMap::new() }
    }

    pub fn libraries(&self) -> impl Iterator<Item = Library> {
        self.with_support(self.twins.values().copied()).into_iter()
    }

    /// Gives the module whose twin is at this path in the output folder.
    pub fn original_of(&self, path: &str) -> Option<ModuleId> {
        self.twins.get(path.strip_prefix("scripts/libs/")?.strip_suffix(".ctl")?).copied()
    }

    fn with_support(&self, modules: impl IntoIterator<Item = ModuleId>) -> BTreeSet<Library> {
        (0..self.support.len()).map(Library::Support).chain(modules.into_iter().map(Library::Twin)).collect()
    }

    /// Its path in the output folder, and its text.
    pub fn file(&self, twins: &Twins, library: Library) -> (String, String) {
        let (path, text) = match library {
            Library::Support(position) => self.support[position].clone(),
            Library::Twin(module) => (format!("{}.ctl", twins.library(module)), twins.text(module)),
        };
        (format!("scripts/libs/{path}"), text)
    }

    /// The originals, the `scripts`, the twins that these load, and those of the `modules`.
    pub fn load(
        &mut self,
        twins: &Twins,
        modules: impl Iterator<Item = ModuleId>,
        scripts: Vec<SourceFile>,
    ) -> Translation {
        let uses = scripts.iter().flat_map(|file| file.scripts.iter().flatten()).flat_map(|script| &script.tree.uses);
        let used =
            uses.filter_map(|uses| self.twins.get(uses.library.strip_suffix(".ctl").unwrap_or(&uses.library)).copied());
        let needed = self.with_support(twins.analysis().needed_by(modules.chain(used)));
        self.parsed.retain(|library, _| needed.contains(library));
        let missing: Vec<_> = needed.into_iter().filter(|library| !self.parsed.contains_key(library)).collect();
        let parse = |library| {
            let (path, text) = self.file(twins, library);
            (library, parsed(&path, &text))
        };
        self.parsed.extend(missing.into_par_iter().with_max_len(1).map(parse).collect::<Vec<_>>());

        let originals = twins.analysis().project().files().map(|(file, _)| file).filter(|file| !is_panel(file));
        let originals = originals.map(|file| SourceFile { origin: shifted(file.origin), ..file.clone() });
        let files = originals.chain(self.parsed.values().cloned()).chain(scripts).collect();
        let configs: Vec<_> =
            self.configs.iter().map(|config| ConfigFile { origin: shifted(config.origin), ..config.clone() }).collect();
        Translation::new(Project::new(files, &configs, World::Closed))
    }
}

fn shifted(origin: Origin) -> Origin {
    match origin {
        Origin::Repository => Origin::Library(0),
        Origin::Library(position) => Origin::Library(position + 1),
        other => other,
    }
}

fn is_panel(file: &SourceFile) -> bool {
    file.scripts.iter().flatten().any(|script| script.label.is_some())
}

pub(super) fn parsed(path: &str, text: &str) -> SourceFile {
    SourceFile::read(Origin::Repository, path, text.as_bytes())
}
