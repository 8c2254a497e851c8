//! Tracing a failure to the functions and globals that are not what they were when the test held.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use semipure_oracle::replay;
use semipure_purify::{Mentions, Module, Origin, Project, UNDECLARED};
use semipure_runtime::{FunctionId, GlobalId};
use serde::{Deserialize, Serialize};

use crate::follow::{Followed, Pairing, words};
use crate::history::History;
use crate::host::Activity;
use crate::replay::Replayed;
use crate::store::{Notes, Output};
use crate::workspace::{Workspace, place};

/// The snapshot moves on with each run, so the earlier text of what tests still fail on is kept here.
const BLAMED: Notes = Notes("baseline");

/// By file, then by the name of a function or of a global.
type Texts = BTreeMap<String, BTreeMap<String, Source>>;

#[derive(Serialize, Deserialize)]
struct Source {
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Function(FunctionId),
    Global(GlobalId),
}

/// The items that changed, each with its earlier text if that is known.
pub type Changes = BTreeMap<Item, Option<String>>;

/// Gives what changed among the things that each failing test used.
pub fn causes(
    workspace: &Workspace,
    history: &History,
    followed: &Followed,
    failing: &[(FunctionId, &Replayed)],
) -> Vec<Changes> {
    if failing.is_empty() {
        return Vec::new();
    }
    let project = workspace.project();
    let blamed: Texts = if history.is_outdated { Texts::new() } else { BLAMED.read(workspace.out()) };
    let used: Vec<_> = failing
        .par_iter()
        .map(|(function, test)| items(project, test.replay.footprint.functions().chain([*function]).collect()))
        .collect();
    let kept_text = |item: Item| {
        let (module, name) = item.place(project);
        let origin = if let Item::Function(function) = item { followed.origins.get(&function) } else { None };
        let (file, name) = origin.cloned().unwrap_or((key(module), name));
        Some(&blamed.get(&file)?.get(&name)?.text)
    };
    let held_in = |pairing: &Pairing, position: usize| {
        let (function, test) = failing[position];
        let holds = || {
            pairing.old_function(function).is_some_and(|old| replay(&pairing.old.translation, old, test.case).holds())
        };
        workspace.host().guard(Activity::Replaying.of(project, function), holds) == Ok(true)
    };

    let latest = history.latest();
    let (latest, is_trusted) = (latest.as_deref(), history.snapshot().is_some());
    let first_look = |(position, items): (usize, &BTreeSet<Item>)| {
        let earlier = |item: &Item| match kept_text(*item) {
            Some(old) if words(old) != words(&item.text(project)) => Some((*item, Some(old.clone()))),
            Some(_) => None,
            None => Some((*item, Some(item.changed_from(latest?)?))),
        };
        let changes: Changes = items.iter().filter_map(earlier).collect();
        let is_settled = !changes.is_empty() && (is_trusted || latest.is_none_or(|latest| held_in(latest, position)));
        (changes, is_settled)
    };
    let mut all: Vec<_> = used.par_iter().enumerate().map(first_look).collect();

    // The suite may have been committed while a test failed, so git is asked for a commit at which it held.
    let open = failing.iter().zip(&all).filter(|(_, (_, is_settled))| !is_settled);
    let files: BTreeSet<_> = open
        .map(|((function, _), _)| {
            followed.origins.get(function).map_or(place(project, *function).0, |origin| &origin.0).to_owned()
        })
        .collect();
    for version in history.older(files.into_iter()) {
        let version = &*version;
        all.par_iter_mut().enumerate().filter(|(_, (_, is_settled))| !is_settled).for_each(
            |(position, (changes, is_settled))| {
                let older: Changes =
                    used[position].iter().filter_map(|item| Some((*item, Some(item.changed_from(version)?)))).collect();
                if !older.is_empty() && held_in(version, position) {
                    (*changes, *is_settled) = (older, true);
                }
            },
        );
        if all.iter().all(|(_, is_settled)| *is_settled) {
            break;
        }
    }
    // Without any earlier text, the suite still tells which functions were edited.
    let is_edited = |item: &Item| matches!(item, Item::Function(function) if followed.edited.contains_key(function));
    let or_edited = |((changes, _), items): ((Changes, bool), BTreeSet<Item>)| {
        if changes.is_empty() {
            items.into_iter().filter(is_edited).map(|item| (item, None)).collect()
        } else {
            changes
        }
    };
    all.into_iter().zip(used).map(or_edited).collect()
}

/// Keeps the earlier texts of these items, and deletes whatever else the baseline held and this run did not write.
pub fn keep(project: &Project, blamed: Changes, output: &mut Output) -> Result<()> {
    let mut texts = Texts::new();
    for (item, text) in blamed.into_iter().filter_map(|(item, text)| Some((item, text?))) {
        let (module, name) = item.place(project);
        texts.entry(key(module)).or_default().insert(name, Source { text });
    }
    BLAMED.write(output, &texts)
}

/// The functions, the globals that they name, and those that these start from.
pub fn items(project: &Project, functions: FxHashSet<FunctionId>) -> BTreeSet<Item> {
    let named = |mentions: Mentions| mentions.globals.into_iter().map(|used| used.global);
    let mut pending: Vec<_> = functions.iter().flat_map(|id| named(project.bind_function(*id).mentions)).collect();
    let mut items: BTreeSet<_> = functions.into_iter().map(Item::Function).collect();
    while let Some(global) = pending.pop() {
        if global.module != UNDECLARED && items.insert(Item::Global(global)) {
            pending.extend(named(project.bind_initializer(global).mentions));
        }
    }
    items
}

/// Gives what follows the name in a variable's declaration.
fn after_name(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
}

fn key(module: &Module) -> String {
    match module.origin {
        Origin::Library(position) => format!("+library{}/{}", position + 1, module.path),
        _ => module.path.clone(),
    }
}

impl Item {
    pub fn place(self, project: &Project) -> (&Module, String) {
        match self {
            Item::Function(id) => (project.module(id.module), project.module(id.module).qualified_name(id.index)),
            Item::Global(id) => {
                let module = project.module(id.module);
                let label = module.script.label.as_ref().map(|label| format!("{label}/")).unwrap_or_default();
                (module, format!("the first value of {label}{}", project.global_name(id)))
            }
        }
    }

    pub fn line(self, project: &Project) -> u32 {
        self.place(project).0.script.line(self.span(project).start)
    }

    pub fn text(self, project: &Project) -> String {
        self.place(project).0.script.text[self.span(project).range()].replace("\r\n", "\n")
    }

    /// Gives its text in the old version, if that differs in more than layout and names that were followed.
    pub fn changed_from(self, pairing: &Pairing) -> Option<String> {
        let (before, after) = (pairing.old.project(), pairing.new.project());
        let old = match self {
            Item::Function(new) => Item::Function(pairing.old_function(new)?),
            Item::Global(new) => Item::Global(pairing.declared_before(new)?),
        };
        let (old_text, new_text) = (old.text(before), self.text(after));
        let is_same = old_text == new_text
            || match (old, self) {
                (Item::Function(old), Item::Function(new)) => pairing.has_same_code(old, new),
                _ => pairing.has_same_words(after_name(&old_text), after_name(&new_text)),
            };
        if is_same { None } else { Some(old_text) }
    }

    fn span(self, project: &Project) -> semipure_grammar::ast::Span {
        let module = self.place(project).0;
        match self {
            Item::Function(id) => module.syntax(id.index).map(|syntax| syntax.span).unwrap_or_default(),
            Item::Global(id) => module.global_syntax(id.index).1.span,
        }
    }
}
