//! The source as it was when the suite last saw it, and at other revisions.
//!
//! The output folder keeps a snapshot, which is not committed. Where that is missing or belongs to another suite, as in a
//! fresh clone or after a pull, git has the source at the commits that changed the suite.

mod revision;
mod since;
mod snapshot;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use semipure_purify::{ConfigFile, Origin, SourceFile, World};
use semipure_translator::Translation;

pub use self::since::narrow;
pub use self::snapshot::{Snapshot, seal};
use crate::follow::Pairing;
use crate::git::Git;
use crate::host::Activity;
use crate::store::{SUITE_FOLDER, suite_path};
use crate::workspace::Workspace;

/// So many commits of some suite files are looked at, to find the one at which a test held.
const MAX_COMMITS: usize = 6;
const MAX_FILES_ASKED: usize = 100;

/// A file that is not as it was, with its earlier content if it had any.
type OldFile = (Origin, String, Option<Vec<u8>>);

pub struct History<'w> {
    workspace: &'w Workspace,
    /// It is absent if git knows better.
    snapshot: Option<Snapshot>,
    /// Whether the output folder's baseline belongs to another suite than the one that it holds.
    pub is_outdated: bool,
    latest_commit: Option<String>,
    built: RefCell<BTreeMap<Option<String>, Option<Rc<Pairing<'w>>>>>,
}

impl<'w> History<'w> {
    /// `seal` is that of the suite as it was read.
    pub fn new(workspace: &'w Workspace, seal: &str) -> History<'w> {
        let snapshot = Snapshot::read(workspace.out());
        let is_current = snapshot.as_ref().is_some_and(|snapshot| snapshot.suite == seal);
        let latest_commit =
            if is_current { None } else { Git(workspace.out()).commits(&[SUITE_FOLDER.to_owned()], 1).pop() };
        let latest_commit = latest_commit.filter(|commit| Git(&workspace.repository.root).branch_point(commit).is_ok());
        History {
            workspace,
            is_outdated: snapshot.is_some() && latest_commit.is_some(),
            snapshot: if latest_commit.is_some() { None } else { snapshot },
            latest_commit,
            built: RefCell::default(),
        }
    }

    /// The snapshot, if it is what [`History::latest`] gives.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    /// The source when the suite was last brought up to date. It is `None` if that is not known, or is today's.
    pub fn latest(&self) -> Option<Rc<Pairing<'w>>> {
        self.at(self.latest_commit.clone())
    }

    /// The source at the commits that changed the suites of these files, the newest first.
    pub fn older(&self, sources: impl Iterator<Item = String>) -> impl Iterator<Item = Rc<Pairing<'w>>> {
        let paths: Vec<_> = sources.take(MAX_FILES_ASKED).map(|source| suite_path(&source)).collect();
        let commits =
            if paths.is_empty() { Vec::new() } else { Git(self.workspace.out()).commits(&paths, MAX_COMMITS) };
        commits
            .into_iter()
            .filter(|commit| Some(commit) != self.latest_commit.as_ref())
            .filter_map(|commit| self.at(Some(commit)))
    }

    /// Without a commit, it gives the snapshot.
    fn at(&self, commit: Option<String>) -> Option<Rc<Pairing<'w>>> {
        let build = |commit: &Option<String>| {
            let files = match commit {
                Some(commit) => revision::old_files(&self.workspace.repository, commit).ok()?,
                None => self.snapshot.as_ref()?.old_files(self.workspace),
            };
            paired(self.workspace, files).map(Rc::new)
        };
        self.built.borrow_mut().entry(commit).or_insert_with_key(build).clone()
    }
}

/// Pairs the source with the version that had these files. Only they are parsed, and the guidance stays today's.
fn paired(workspace: &Workspace, files: Vec<OldFile>) -> Option<Pairing<'_>> {
    if files.is_empty() {
        return None;
    }
    let mut sources = workspace.sources.clone();
    for (origin, path, content) in files {
        let is_it = |file: &SourceFile| file.origin == origin && file.path == path;
        if sources.files.iter().any(|file| is_it(file) && file.is_guidance) {
            continue;
        }
        sources.files.retain(|file| !is_it(file));
        sources.configs.retain(|file| file.origin != origin || file.path != path);
        let Some(bytes) = content else { continue };
        if is_config(&path) {
            sources.configs.extend(semipure_grammar::decode(&bytes).map(|text| ConfigFile { origin, path, text }));
        } else {
            sources.files.extend(
                workspace.host().guard(Activity::Parsing.of_file(&path), || SourceFile::read(origin, &path, &bytes)),
            );
        }
    }
    let translation = Translation::new(sources.project(World::Open));
    let earlier = Workspace::of(workspace.repository.clone(), sources, translation).ok()?;
    Pairing::new(earlier, workspace, &workspace.repository.options.renamed).ok()
}

fn is_config(path: &str) -> bool {
    Path::new(&path.to_lowercase()).ends_with("config/config")
}
