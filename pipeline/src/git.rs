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
