//! A version of a source, as the user names it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::config::Options;
use crate::host::Host;
use crate::workspace::{Repository, Workspace};

pub struct Version {
    pub workspace: Workspace,
    /// Holds the files of a git revision.
    pub checkout: Option<TempDir>,
}

impl Version {
    /// A file, a folder, or a git revision of the working folder with an optional `:PATH`.
    pub fn open(name: &str, options: &Options, host: &Host) -> Result<Version> {
        let given = options.folder.join(name);
        let (path, checkout) = if given.exists() {
            (given, None)
        } else {
            let (path, folder) = checkout(name, options.folder())?;
            (path, Some(folder))
        };
        let workspace = Workspace::new(Repository::open(&Options { path: Some(path), ..options.clone() }, host)?, &[])?;
        for (file, _) in workspace.files() {
            let errors = file.scripts.iter().flatten().flat_map(|script| &script.errors);
            errors.take(3).for_each(|error| host.note(error.render(&file.path)));
        }
        Ok(Version { workspace, checkout })
    }
}

/// Writes the revision to a temporary folder, through an index of its own, so that the user's checkout is not touched.
/// Returns the place in it that is meant.
fn checkout(name: &str, here: &Path) -> Result<(PathBuf, TempDir)> {
    let (revision, inside) = name.split_once(':').unwrap_or((name, "."));
    let folder = TempDir::new()?;
    let git = |arguments: &[&str]| {
        let output = Command::new("git")
            .args(arguments)
            .current_dir(here)
            .env("GIT_INDEX_FILE", folder.path().join("index"))
            .output();
        let output = output.with_context(|| format!("there is no file or folder {name}, and git cannot be run"))?;
        let cause = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{name} is no file, folder or git revision: {}", cause.trim());
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let tree = git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
    let (top, files) = (git(&["rev-parse", "--show-toplevel"])?, folder.path().join("files"));
    fs::create_dir(&files)?;
    git(&["read-tree", &tree])?;
    git(&["-C", &top, "checkout-index", "--all", &format!("--prefix={}/", files.display())])?;
    let here = files.join(git(&["rev-parse", "--show-prefix"])?).join(inside);
    match [here, files.join(inside)].into_iter().find(|path| path.exists()) {
        Some(path) => Ok((path, folder)),
        None => bail!("the revision {revision} has no {inside}"),
    }
}
