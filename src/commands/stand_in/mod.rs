//! `semipure stand-in`, a hidden aid for testing the native loop where there is no WinCC OA.
//!
//! It runs a script on our own runtime, with chosen deviations, and writes a log as untidy as a real one.
//! What it gives is no evidence about WinCC OA, and is marked so.

mod deviations;

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine};
use semipure_translator::Translation;

use self::deviations::Deviating;
pub use self::deviations::Deviation;
use crate::Status;
use crate::cli::Options;

const SCRIPT: &str = "scripts/script.ctl";

/// Every so many lines, another message comes between, or a line loses its end.
const NOISE_PERIOD: usize = 37;
const CUT_PERIOD: usize = 1009;

const NOISE: &[u8] =
    b"WCCOActrl    (0), 2024.01.31 12:00:00.000, SYS,  INFO,        1, Gr\xf6\xdfe [\"@\"] gepr\xfcft\r\n";

pub fn run(path: &Path, deviations: &[Deviation], options: &Options) -> Result<Status> {
    let translation = Translation::new(Project::new(load(path, &options.libraries)?, &[], World::Closed));
    let main = translation.project().function_named(Origin::Repository, SCRIPT, "main").context("it has no main()")?;
    let (mut count, mut deviating) = (0, Deviating(deviations));
    let log = |printed: &[u8]| {
        for line in printed.split_inclusive(|byte| *byte == b'\n') {
            count += 1;
            let _ = write_line(count, line.trim_ascii_end());
        }
    };
    let mut machine = Machine::new(&translation, Limits::SCRIPT).in_closed_world(log).tracked_by(&mut deviating);
    let loaded = semipure_oracle::render::load(&mut machine, translation.project(), main.module);
    let ending = loaded.and_then(|()| machine.call(main, Vec::new()));
    ending.map(|_| Status::Done).map_err(|raised| anyhow!("{}", raised.fault))
}

/// The script and what its `#uses` name, from its own project or else from the `libraries`.
fn load(script: &Path, libraries: &[PathBuf]) -> Result<Vec<SourceFile>> {
    let own = script.ancestors().find(|folder| folder.ends_with("scripts")).and_then(Path::parent);
    let mut pending = vec![(SCRIPT.to_owned(), script.to_owned())];
    let mut files = BTreeMap::new();
    while let Some((name, path)) = pending.pop() {
        let Entry::Vacant(entry) = files.entry(name) else { continue };
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let file = SourceFile::read(Origin::Repository, entry.key(), &bytes);
        ensure!(file.is_whole(), "{} has a syntax error", path.display());
        for uses in file.scripts.iter().flatten().flat_map(|script| &script.tree.uses) {
            let name = format!("scripts/libs/{}.ctl", uses.library.trim_end_matches(".ctl"));
            let roots = own.into_iter().chain(libraries.iter().map(PathBuf::as_path));
            let found = roots.map(|root| root.join(&name)).find(|path| path.is_file());
            pending.extend(found.map(|path| (name, path)));
        }
        entry.insert(file);
    }
    Ok(files.into_values().collect())
}

fn write_line(number: usize, line: &[u8]) -> io::Result<()> {
    let line = if number.is_multiple_of(CUT_PERIOD) { &line[..line.len() / 2] } else { line };
    let prefix: &[u8] = if number.is_multiple_of(2) { b"WCCOActrl0:" } else { b"WCCOActrl0:2024.01.31 12:00:00.000" };
    if number % NOISE_PERIOD == 1 {
        io::stdout().write_all(NOISE)?;
    }
    io::stderr().write_all(&[prefix, line, b"\r\n"].concat())
}
