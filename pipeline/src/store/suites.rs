//! The stored suites, one for each source file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use semipure_oracle::suite::Suite;

use super::notes::files;
use super::output::{Output, SUITE_FOLDER};
use crate::workspace::Repository;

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

    /// The paths of the source files that have a suite.
    pub fn sources(&self) -> Vec<String> {
        self.current.keys().cloned().collect()
    }

    /// Refuses to go on without a suite of the selected files.
    pub fn expect_tests(&self, repository: &Repository) -> Result<()> {
        let command = repository.options.command_line("run");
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
    let copy = output.set_aside(path, text.as_bytes())?;
    output.host.warn(format_args!("{path} keeps its tests and loses its own layout; the earlier text is in {copy}"));
    Ok(())
}
