//! The files of the source as git has them at a commit.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use semipure_purify::Origin;

use super::{OldFile, is_config};
use crate::git::Git;
use crate::workspace::Repository;

/// Gives the scripts, panels and config files that differ from the commit. A library in another repository has none.
pub fn old_files(repository: &Repository, commit: &str) -> Result<Vec<OldFile>> {
    let mut files = Vec::new();
    for (origin, root) in repository.roots() {
        let git = Git(root);
        let changed = match git.changed_files(commit) {
            Err(_) if origin != Origin::Repository => continue,
            changed => changed?,
        };
        let is_read = |path: &String| (is_config(path) || is_code(path)) && !repository.is_skipped(root, path);
        files.par_extend(changed.into_par_iter().filter(is_read).map(|path| {
            let content = git.file(commit, &path);
            (origin, path, content)
        }));
    }
    Ok(files)
}

fn is_code(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    ["ctl", "ctc", "pnl", "xml"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
