//! The code that the tests executed when they last held, by which a failure is traced to a change.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use semipure_oracle::{Footprint, own_hash};
use semipure_purify::{Module, Origin, Project, UNDECLARED};
use semipure_runtime::{FunctionId, GlobalId};
use serde::{Deserialize, Serialize};

use super::Checked;
use crate::store::{Notes, Output};
use crate::workspace::Workspace;

const BASELINE: Notes = Notes("baseline");

/// By file, then by the name of a function or of a global.
pub struct Baseline(BTreeMap<String, BTreeMap<String, Source>>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Source {
    /// Comments and layout do not change it.
    hash: String,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Function(FunctionId),
    Global(GlobalId),
}

/// An item that is not what it was.
pub struct Change {
    pub path: String,
    pub name: String,
    pub line: u32,
    pub old: String,
    pub new: String,
}

impl Baseline {
    pub fn read(workspace: &Workspace) -> Baseline {
        Baseline(BASELINE.read(workspace.out()))
    }

    /// What changed among the things that a run used.
    pub fn changes(&self, workspace: &Workspace, footprint: &Footprint) -> BTreeMap<Item, Change> {
        let project = workspace.project();
        let changed = |item: Item| {
            let (module, name) = item.place(project);
            let (old, (new, line)) = (
                self.0.get(&key(module))?.get(&name)?,
                item.source(project, |id| own_hash(&workspace.translation, id)),
            );
            // With the same text, it is a constant in it that changed.
            let differs = old.hash != new.hash && old.text != new.text;
            differs
                .then(|| (item, Change { path: module.path.clone(), name, line, old: old.text.clone(), new: new.text }))
        };
        items(project, footprint.functions().collect()).into_iter().filter_map(changed).collect()
    }

    /// Moves on to the current source, but for the changes that tests still fail on.
    pub fn update(workspace: &Workspace, checked: &[Checked], output: &mut Output) -> Result<()> {
        let project = workspace.project();
        let replays = || checked.iter().flat_map(|function| &function.tests).map(|test| &test.replay);
        let failing: Vec<_> = replays().filter(|replay| !replay.holds()).collect();
        let old = if failing.is_empty() { Baseline(BTreeMap::new()) } else { Baseline::read(workspace) };
        let blamed: BTreeSet<_> =
            failing.par_iter().flat_map_iter(|replay| old.changes(workspace, &replay.footprint).into_keys()).collect();
        let executed: FxHashSet<_> = replays().flat_map(|replay| replay.footprint.functions()).collect();
        let known = workspace.fingerprints();
        let hash = |id| known.own(id).map_or_else(|| own_hash(&workspace.translation, id), str::to_owned);
        let entry = |item: Item| {
            let (module, name) = item.place(project);
            let source =
                if blamed.contains(&item) { old.0[&key(module)][&name].clone() } else { item.source(project, hash).0 };
            (key(module), name, source)
        };
        let mut new: BTreeMap<String, BTreeMap<String, Source>> = BTreeMap::new();
        for (file, name, source) in items(project, executed).into_par_iter().map(entry).collect::<Vec<_>>() {
            new.entry(file).or_default().insert(name, source);
        }
        BASELINE.write(output, &new)
    }
}

/// The functions, the globals that they name, and those that these start from.
fn items(project: &Project, functions: FxHashSet<FunctionId>) -> BTreeSet<Item> {
    let named = |mentions: semipure_purify::Mentions| mentions.globals.into_iter().map(|used| used.global);
    let mut pending: Vec<_> =
        functions.par_iter().flat_map_iter(|id| named(project.bind_function(*id).mentions)).collect();
    let mut items: BTreeSet<_> = functions.into_iter().map(Item::Function).collect();
    while let Some(global) = pending.pop() {
        if global.module != UNDECLARED && items.insert(Item::Global(global)) {
            pending.extend(named(project.bind_initializer(global).mentions));
        }
    }
    items
}

fn key(module: &Module) -> String {
    match module.origin {
        Origin::Library(position) => format!("+library{}/{}", position + 1, module.path),
        _ => module.path.clone(),
    }
}

impl Item {
    fn place(self, project: &Project) -> (&Module, String) {
        match self {
            Item::Function(id) => (project.module(id.module), project.module(id.module).qualified_name(id.index)),
            Item::Global(id) => {
                let module = project.module(id.module);
                let label = module.script.label.as_ref().map(|label| format!("{label}/")).unwrap_or_default();
                (module, format!("the first value of {label}{}", project.global_name(id)))
            }
        }
    }

    /// With the line that it starts on.
    fn source(self, project: &Project, hash_of: impl Fn(FunctionId) -> String) -> (Source, u32) {
        let module = self.place(project).0;
        let span = match self {
            Item::Function(id) => module.syntax(id.index).map(|syntax| syntax.span).unwrap_or_default(),
            Item::Global(id) => module.global_syntax(id.index).1.span,
        };
        let text = module.script.text[span.range()].replace("\r\n", "\n");
        let hash = match self {
            Item::Function(id) => hash_of(id),
            Item::Global(_) => semipure_oracle::digest(text.split_whitespace().collect::<String>()),
        };
        (Source { hash, text }, module.script.line(span.start))
    }
}
