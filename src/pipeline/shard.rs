//! Splitting a run between machines that do not talk to each other.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use semipure_oracle::digest;
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::cli::Options;

pub const RECORD: &str = "shard.json";
const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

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

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let shard = numbers
            .map(|(index, count)| Shard { index, count })
            .filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or_else(|| "a shard is I/N with I from 1 to N, as in 2/8".to_owned())
    }
}

impl Shard {
    /// The selected files of the other shards. Each file, from the largest, goes to the shard that has the least so far.
    pub(super) fn others(self, workspace: &Workspace) -> BTreeSet<String> {
        let project = workspace.project();
        let size = |module: &semipure_runtime::ModuleId| {
            let module = project.module(*module);
            module
                .function_ids()
                .filter_map(|id| module.syntax(id.index))
                .map(|syntax| syntax.span.range().len())
                .sum::<usize>()
        };
        let mut files: Vec<_> = workspace
            .files()
            .map(|(file, modules)| (modules.iter().map(size).sum::<usize>() + 1, &file.path))
            .collect();
        files.extend(workspace.sources.unreadable.iter().map(|(path, _)| (1, path)));
        files.sort_by_key(|(size, path)| (Reverse(*size), *path));
        let mut loads = vec![0; self.count.min(files.len())];
        let mut others = BTreeSet::new();
        for (size, path) in files {
            let lightest = (0..loads.len()).min_by_key(|shard| loads[*shard]).unwrap_or_default();
            loads[lightest] += size;
            others.extend((lightest + 1 != self.index).then(|| path.clone()));
        }
        others
    }
}

impl Record {
    pub fn new(shard: Shard, workspace: &Workspace, path: Option<&Path>, options: &Options) -> Record {
        let absolute = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Record {
            format: FORMAT,
            shard,
            inputs: inputs(workspace),
            files: workspace.files().map(|(file, _)| file.path.clone()).collect(),
            path: path.map_or_else(|| workspace.repository.root.clone(), absolute),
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
