//! The output folder's copy of the source that its suite last saw.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use semipure_oracle::digest;
use semipure_purify::Origin;
use serde::{Deserialize, Serialize};

use super::OldFile;
use crate::store::{Output, Suites};
use crate::workspace::Workspace;

const INDEX: &str = "baseline/.index";
/// Each copy is named by its digest, so equal files share one.
const COPIES: &str = "baseline/.sources";

#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// The [`seal`] of the suite that it was written with.
    pub(super) suite: String,
    /// By source file, the functions that had tests.
    pub tested: BTreeMap<String, Vec<String>>,
    /// For the repository and then each library, the digest of each file.
    files: Vec<BTreeMap<String, String>>,
}

/// Gives a digest of what semipure wrote in the suite. Comments, pins and edits by hand do not change it.
pub fn seal(suites: &Suites) -> String {
    let function = |(path, stored): (&str, &semipure_oracle::suite::FunctionTests)| {
        let checksums: String = stored.tests.iter().filter_map(|case| case.generated.as_deref()).collect();
        if checksums.is_empty() {
            String::new()
        } else {
            format!("{path} {} {:?} {checksums}\n", stored.name, suites.current[path].code(&stored.name))
        }
    };
    digest(suites.functions().map(function).collect::<String>())
}

impl Snapshot {
    pub fn read(out: &Path) -> Option<Snapshot> {
        serde_json::from_slice(&fs::read(out.join(INDEX)).ok()?).ok()
    }

    /// Gives the files that have changed since.
    pub(super) fn old_files(&self, workspace: &Workspace) -> Vec<OldFile> {
        let mut old_files = Vec::new();
        for ((origin, root), before) in workspace.repository.roots().zip(&self.files) {
            let now = digests(workspace, origin, root);
            let copy = |digest: &String| fs::read(workspace.out().join(COPIES).join(digest));
            for (path, old) in before {
                // A panel that is there and was not read is of no concern to this command.
                let has_changed = now.get(path).map_or_else(|| !root.join(path).exists(), |new| new != old);
                if has_changed && let Ok(content) = copy(old) {
                    old_files.push((origin, path.clone(), Some(content)));
                }
            }
            old_files
                .extend(now.into_keys().filter(|path| !before.contains_key(path)).map(|path| (origin, path, None)));
        }
        old_files
    }

    /// Moves on to the current source. Files that this command left out, and those that are `held`, stay as they were.
    pub fn write(
        workspace: &Workspace,
        earlier: Option<&Snapshot>,
        suites: &Suites,
        held: &BTreeSet<&str>,
        output: &mut Output,
    ) -> Result<()> {
        let mut snapshot = Snapshot { suite: seal(suites), ..Snapshot::default() };
        for (path, stored) in suites.functions().filter(|(_, stored)| !stored.tests.is_empty()) {
            snapshot.tested.entry(path.to_owned()).or_default().push(stored.name.clone());
        }
        for (position, (origin, root)) in workspace.repository.roots().enumerate() {
            let mut files = digests(workspace, origin, root);
            let stays = |path: &str| {
                // What `--since` leaves out has not changed.
                let is_selected = if workspace.narrowing.is_some() {
                    workspace.repository.selects(path)
                } else {
                    workspace.selects(path)
                };
                let is_left_out = workspace.repository.is_source(path) && !is_selected;
                origin == Origin::Repository && (is_left_out || held.contains(path)) && root.join(path).exists()
            };
            for (path, old) in earlier.and_then(|earlier| earlier.files.get(position)).into_iter().flatten() {
                if stays(path) && output.keep(&copy_path(old)) {
                    files.insert(path.clone(), old.clone());
                }
            }
            for (path, digest) in &files {
                if !output.keep(&copy_path(digest))
                    && let Ok(content) = fs::read(root.join(path))
                {
                    output.write(&copy_path(digest), content)?;
                }
            }
            snapshot.files.push(files);
        }
        output.write(INDEX, serde_json::to_string_pretty(&snapshot)? + "\n")
    }
}

fn copy_path(digest: &str) -> String {
    format!("{COPIES}/{digest}")
}

/// Of the files below one root that were read.
fn digests(workspace: &Workspace, origin: Origin, root: &Path) -> BTreeMap<String, String> {
    let files = workspace.sources.files.par_iter().filter(|file| file.origin == origin && !file.is_guidance);
    let paths = files
        .map(|file| &file.path)
        .chain(workspace.sources.configs.par_iter().filter(|file| file.origin == origin).map(|file| &file.path));
    paths.filter_map(|path| Some((path.clone(), digest(fs::read(root.join(path)).ok()?)))).collect()
}
