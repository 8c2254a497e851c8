//! The files that one run leaves for the next: suites, and JSON notes by source file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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
    on_disk: BTreeMap<String, OnDisk>,
}

#[derive(Clone)]
struct OnDisk {
    text: String,
    /// Of what the text says, by which a change is noticed without a second copy of all tests.
    content: String,
}

impl OnDisk {
    fn new(suite: &Suite, text: String) -> OnDisk {
        OnDisk { text, content: suite.digest() }
    }
}

/// What becomes of the file of a suite that changed.
enum Update {
    Write(OnDisk),
    /// The same, where the user's layout cannot be kept.
    Supplant(OnDisk),
    Remove,
}

impl Update {
    fn of(suite: &Suite, on_disk: Option<&OnDisk>) -> Option<Update> {
        let plain = || OnDisk::new(suite, suite.text());
        let Some(OnDisk { text, content }) = on_disk else {
            return (!suite.functions.is_empty()).then(|| Update::Write(plain()));
        };
        if *content == suite.digest() {
            return None;
        }
        let Ok(old) = Suite::parse(text) else { return Some(Update::Supplant(plain())) };
        if suite.functions.is_empty() && old.text() == *text {
            return Some(Update::Remove);
        }
        Some(match suite.text_after(&old, text) {
            Some(edited) => Update::Write(OnDisk::new(suite, edited)),
            None => Update::Supplant(plain()),
        })
    }
}

impl Suites {
    pub fn read(out: &Path) -> Result<Suites> {
        let read = |(source, file): (String, PathBuf)| {
            let parse = || {
                let text = semipure_grammar::decode(&fs::read(&file)?)?;
                anyhow::Ok((Suite::parse(&text)?, text))
            };
            let (suite, text) = parse().with_context(|| format!("cannot read the suite {}", file.display()))?;
            Ok(((source.clone(), OnDisk::new(&suite, text)), (source, suite)))
        };
        let files = files(&out.join(SUITE_FOLDER), ".yaml")?;
        let all: Vec<Result<_>> = files.into_par_iter().with_max_len(1).map(read).collect();
        let (on_disk, current) = all.into_iter().collect::<Result<_>>()?;
        Ok(Suites { current, on_disk })
    }

    /// Refuses to go on without a suite of the selected files, and names the `command` that makes one.
    pub fn expect_tests(&self, repository: &Repository, command: &str) -> Result<()> {
        let has_tests = self.current.keys().any(|source| repository.selects(source));
        ensure!(has_tests, "{} holds no tests of these files; make them with: {command}", repository.out.display());
        Ok(())
    }

    /// Takes over one suite of another folder, with its text.
    pub fn adopt(&mut self, other: &Suites, source: &str, output: &Output) -> Result<()> {
        let Some((suite, on_disk)) = other.current.get(source).zip(other.on_disk.get(source)) else { return Ok(()) };
        output.replace(&suite_path(source), on_disk.text.as_bytes())?;
        self.current.insert(source.to_owned(), suite.clone());
        self.on_disk.insert(source.to_owned(), on_disk.clone());
        Ok(())
    }

    /// Writes those that changed, keeping the user's comments.
    pub fn write(&mut self, output: &Output) -> Result<()> {
        let all: Vec<_> = self.current.iter().collect();
        let update = |(source, suite)| Some((source, Update::of(suite, self.on_disk.get::<String>(source))?));
        for (source, update) in all.into_par_iter().with_max_len(1).filter_map(update).collect::<Vec<_>>() {
            let path = suite_path(source);
            if let Update::Supplant(_) = update {
                set_aside(output, &path, &self.on_disk[source].text)?;
            }
            if let Update::Write(new) | Update::Supplant(new) = update {
                output.replace(&path, new.text.as_bytes())?;
                self.on_disk.insert(source.clone(), new);
            } else {
                output.remove(&path)?;
                self.on_disk.remove(source);
            }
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
fn files(folder: &Path, ending: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().take_while(|_| folder.exists()) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let source = relative(folder, entry.path()).and_then(|path| Some(path.strip_suffix(ending)?.to_owned()));
        found.extend(source.filter(|_| !entry.file_type().is_dir()).map(|source| (source, entry.into_path())));
    }
    Ok(found)
}
