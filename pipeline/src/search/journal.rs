//! Each result of exploring goes to a file at once, so that a killed run resumes.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Explored;
use crate::store::Output;

pub const JOURNAL: &str = ".semipure.journal";

/// One line of the journal.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub key: String,
    /// The file of the copy that was explored.
    pub path: String,
    pub explored: Explored,
}

pub struct Journal {
    /// What a run that did not finish had found, by key.
    pub earlier: IndexMap<String, Entry>,
    file: Mutex<File>,
}

impl Journal {
    pub fn open(output: &Output) -> Result<Journal> {
        let path = output.root().join(JOURNAL);
        let bytes = fs::read(&path).unwrap_or_default();
        let entries = bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Entry>(line).ok());
        let file = OpenOptions::new()
            .append(true)
            .create(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Journal { earlier: entries.map(|entry| (entry.key.clone(), entry)).collect(), file: Mutex::new(file) })
    }

    /// The line break comes first, as a kill may have cut the line before short.
    pub fn append(&self, entry: &Entry) -> Result<()> {
        let line = format!("\n{}", serde_json::to_string(entry)?);
        self.file
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .write_all(line.as_bytes())
            .context("cannot write to the output folder")
    }
}
