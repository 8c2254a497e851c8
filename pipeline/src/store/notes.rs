//! JSON notes by source file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::Output;
use crate::text::relative;

/// A folder of JSON files, one per source file, that only saves work or adds detail. What cannot be read counts as absent.
#[derive(Clone, Copy)]
pub struct Notes(pub &'static str);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    entries: T,
}

impl Notes {
    const FORMAT: u32 = 1;

    pub fn read<T: DeserializeOwned + Send>(self, out: &Path) -> BTreeMap<String, T> {
        let read = |(source, file): (String, PathBuf)| {
            let notes: Versioned<T> = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
            (notes.format == Notes::FORMAT).then_some((source, notes.entries))
        };
        files(&out.join(self.0), ".json").unwrap_or_default().into_par_iter().filter_map(read).collect()
    }

    /// Makes these all that the folder holds.
    pub fn write<T: Serialize + Sync>(self, output: &mut Output, notes: &BTreeMap<String, T>) -> Result<()> {
        let shared = Mutex::new(&mut *output);
        notes.par_iter().try_for_each(|(source, entries)| {
            let text = serde_json::to_string_pretty(&Versioned { format: Notes::FORMAT, entries })? + "\n";
            shared.lock().unwrap_or_else(PoisonError::into_inner).write(&format!("{}/{source}.json", self.0), text)
        })?;
        output.remove_stale(&format!("{}/", self.0))
    }
}

/// The files below `folder` whose names end so, each after its relative path without that ending.
pub(super) fn files(folder: &Path, ending: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    if !folder.exists() {
        return Ok(found);
    }
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let path = relative(folder, entry.path()).unwrap_or_default();
        if let Some(source) = path.strip_suffix(ending)
            && !entry.file_type().is_dir()
        {
            found.push((source.to_owned(), entry.into_path()));
        }
    }
    Ok(found)
}
