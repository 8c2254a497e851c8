//! The files that one run leaves for the next: suites, and JSON notes by source file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use semipure_oracle::suite::Suite;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::output::Output;
use crate::repository::{Repository, relative};
use crate::terminal;

const SUITE_FOLDER: &str = "suite";

/// The suites of an output folder, by the paths of their source files.
#[derive(Default)]
pub struct Suites {
    pub current: BTreeMap<String, Suite>,
    /// Each as it is on disk, with its text.
    stored: BTreeMap<String, (Suite, String)>,
}

impl Suites {
    pub fn read(out: &Path) -> Result<Suites> {
        let read = |(source, file): (String, PathBuf)| {
            let parse = || {
                let text = semipure_grammar::decode(&fs::read(&file)?)?;
                anyhow::Ok((Suite::parse(&text)?, text))
            };
            Ok((source, parse().with_context(|| format!("cannot read the suite {}", file.display()))?))
        };
        let all: Vec<Result<_>> = files(&out.join(SUITE_FOLDER), ".yaml")?.into_par_iter().map(read).collect();
        let stored: BTreeMap<_, _> = all.into_iter().collect::<Result<_>>()?;
        Ok(Suites {
            current: stored.iter().map(|(source, (suite, _))| (source.clone(), suite.clone())).collect(),
            stored,
        })
    }

    /// Refuses to go on without a suite of the selected files, and names the `command` that makes one.
    pub fn expect_tests(&self, repository: &Repository, command: &str) -> Result<()> {
        let has_tests = self.current.keys().any(|source| repository.selects(source));
        ensure!(has_tests, "{} holds no tests of these files; make them with: {command}", repository.out.display());
        Ok(())
    }

    /// Takes over one suite of another folder, with its text.
    pub fn adopt(&mut self, other: &Suites, source: &str, output: &Output) -> Result<()> {
        let Some(stored @ (suite, text)) = other.stored.get(source) else { return Ok(()) };
        output.replace(&suite_path(source), text.as_bytes())?;
        self.current.insert(source.to_owned(), suite.clone());
        self.stored.insert(source.to_owned(), stored.clone());
        Ok(())
    }

    /// Writes those that changed, keeping the user's comments.
    pub fn write(&mut self, output: &Output) -> Result<()> {
        for (source, suite) in &self.current {
            let path = suite_path(source);
            let text = match self.stored.get(source) {
                Some((old, _)) if old == suite => continue,
                None if suite.functions.is_empty() => continue,
                None => suite.text(),
                Some((old, text)) if suite.functions.is_empty() && old.text() == *text => {
                    output.remove(&path)?;
                    self.stored.remove(source);
                    continue;
                }
                Some((old, text)) => suite
                    .text_after(old, text)
                    .map_or_else(|| set_aside(output, &path, text).map(|()| suite.text()), Ok)?,
            };
            output.replace(&path, text.as_bytes())?;
            self.stored.insert(source.clone(), (suite.clone(), text));
        }
        Ok(())
    }
}

pub fn suite_path(source: &str) -> String {
    format!("{SUITE_FOLDER}/{source}.yaml")
}

fn set_aside(output: &Output, path: &str, text: &str) -> Result<()> {
    let copy = format!("{path}.{}.orig", &semipure_oracle::digest(text)[..8]);
    terminal::warn(format_args!("{path} keeps its tests and loses its own layout; the earlier text is in {copy}"));
    output.replace(&copy, text.as_bytes())
}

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
    pub fn write<T: Serialize>(self, output: &mut Output, notes: &BTreeMap<String, T>) -> Result<()> {
        for (source, entries) in notes {
            let text = serde_json::to_string_pretty(&Versioned { format: Notes::FORMAT, entries })?;
            output.write(&format!("{}/{source}.json", self.0), text + "\n")?;
        }
        output.remove_stale(&format!("{}/", self.0))
    }
}

/// The files below `folder` whose names end so, each after its relative path without that ending.
fn files(folder: &Path, ending: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().take_while(|_| folder.exists()) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let source = relative(folder, entry.path()).and_then(|path| Some(path.strip_suffix(ending)?.to_owned()));
        found.extend(source.filter(|_| !entry.file_type().is_dir()).map(|source| (source, entry.into_path())));
    }
    Ok(found)
}
