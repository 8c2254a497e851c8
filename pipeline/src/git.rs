//! The questions that the pipeline asks git. None of them changes the user's checkout.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::text::decoded;

/// Git as seen from one folder. Paths that it takes and gives are relative to that folder.
#[derive(Clone, Copy)]
pub struct Git<'f>(pub &'f Path);

impl Git<'_> {
    /// The files that git has just as they are on disk. Outside a repository there are none.
    pub fn unmodified_files(self) -> BTreeSet<String> {
        let list = |arguments| BTreeSet::from_iter(self.list(arguments).unwrap_or_default());
        &list(&["ls-files", "-z"][..]) - &list(&["ls-files", "-z", "--modified"])
    }

    /// Gives the commit at which the current branch left `revision`, or without a common history that revision.
    pub fn branch_point(self, revision: &str) -> Result<String> {
        let commit = self.line(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])?;
        Ok(self.line(&["merge-base", &commit, "HEAD"]).unwrap_or(commit))
    }

    /// Gives the latest commits that changed any of these paths, the newest first.
    pub fn commits(self, paths: &[String], most: usize) -> Vec<String> {
        let most = format!("--max-count={most}");
        let arguments = ["rev-list", &most, "HEAD", "--"].into_iter().chain(paths.iter().map(String::as_str));
        self.line(&arguments.collect::<Vec<_>>()).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Gives the files below the folder that are not as in `commit`, whether they are committed, added or neither.
    pub fn changed_files(self, commit: &str) -> Result<BTreeSet<String>> {
        let changed = self.list(&["diff", "--name-only", "-z", "--no-renames", "--relative", commit, "--"])?;
        let new = self.list(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok(changed.into_iter().chain(new).collect())
    }

    /// Gives the files that git has and the disk lacks.
    pub fn deleted_files(self) -> Vec<String> {
        self.list(&["ls-files", "-z", "--deleted"]).unwrap_or_default()
    }

    /// Gives a file as it was, if `commit` has it.
    pub fn file(self, commit: &str, path: &str) -> Option<Vec<u8>> {
        self.bytes(&["cat-file", "blob", &format!("{commit}:./{path}")]).ok()
    }

    fn line(self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(arguments)?).trim().to_owned())
    }

    /// The fields of an answer that was asked for with `-z`.
    fn list(self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(self.bytes(arguments)?.split(|byte| *byte == 0).filter(|field| !field.is_empty()).map(decoded).collect())
    }

    fn bytes(self, arguments: &[&str]) -> Result<Vec<u8>> {
        let mut command = Command::new("git");
        command.args(["--literal-pathspecs", "--no-optional-locks"]).args(arguments).current_dir(self.0);
        let output = command.output().context("git cannot be run")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(output.stdout)
    }
}
