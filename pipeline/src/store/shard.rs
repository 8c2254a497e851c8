//! What a shard leaves for `merge`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use semipure_oracle::digest;
use serde::{Deserialize, Serialize};

use crate::config::Shard;
use crate::workspace::Workspace;

pub const RECORD: &str = "shard.json";
const FORMAT: u32 = 1;

/// What a finished shard says about itself.
#[derive(Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub shard: Shard,
    /// Of the source and the settings, which all shards of a run share.
    pub inputs: String,
    pub files: Vec<String>,
    /// What was asked for, so that `merge` can ask the same.
    pub path: PathBuf,
    pub config: Option<PathBuf>,
    pub libraries: Vec<PathBuf>,
    pub only: Vec<String>,
    pub seed: u64,
}

impl Record {
    pub fn new(shard: Shard, workspace: &Workspace) -> Record {
        let options = &workspace.repository.options;
        let absolute = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Record {
            format: FORMAT,
            shard,
            inputs: inputs(workspace),
            files: workspace.files().map(|(file, _)| file.path.clone()).collect(),
            path: options.path.as_deref().map_or_else(|| workspace.repository.root.clone(), absolute),
            config: options.config.as_deref().map(absolute),
            libraries: options.libraries.iter().map(|library| absolute(library)).collect(),
            only: options.only.clone(),
            seed: workspace.settings.seed,
        }
    }

    pub fn read(folder: &Path) -> Result<Record> {
        let file = folder.join(RECORD);
        let bytes = fs::read(&file)
            .with_context(|| format!("{} is not the output of a finished `semipure run --shard`", folder.display()))?;
        let record: serde_json::Value =
            serde_json::from_slice(&bytes).with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            record["format"] == FORMAT,
            "{} has format {}, and this version of semipure reads format {FORMAT}",
            file.display(),
            record["format"]
        );
        serde_json::from_value(record).with_context(|| format!("cannot read {}", file.display()))
    }
}

/// A hash of all that was read, of what is selected, and of the settings of the search.
pub fn inputs(workspace: &Workspace) -> String {
    let files = workspace.project().files().map(|(file, _)| {
        let text: String = file.scripts.iter().flatten().map(|script| script.text.as_str()).collect();
        format!("{} {} {}\n", file.path, workspace.repository.selects(&file.path), digest(text))
    });
    digest(format!("{}\n{}", workspace.search_settings(), files.collect::<String>()))
}
