//! Running a script in the place of WCCOActrl, to test the native loop where there is no WinCC OA.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use semipure_purify::{ConfigFile, Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine, Tracker, Value};
use semipure_translator::Translation;

const SCRIPT: &str = "scripts/script.ctl";

/// How a manager was started.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Invocation {
    /// These are passed to `main()`.
    pub arguments: Vec<String>,
    /// This is what `PROJ` gives.
    pub project: Option<String>,
}

pub fn play(
    script: &Path,
    Invocation { arguments, project }: &Invocation,
    libraries: &[PathBuf],
    tracker: &mut impl Tracker,
    log: impl FnMut(&[u8]),
) -> Result<()> {
    let constants = ConfigFile::of_constants(project.iter().map(|name| ("PROJ".to_owned(), Value::string(name))));
    let translation = Translation::new(Project::new(load(script, libraries)?, &[constants], World::Closed));
    let main = translation.project().function_named(Origin::Repository, SCRIPT, "main").context("it has no main()")?;
    let mut machine = Machine::new(&translation, Limits::SCRIPT).in_closed_world(log).tracked_by(tracker);
    let loaded = semipure_oracle::render::load(&mut machine, translation.project(), main.module);
    let ending = loaded.and_then(|()| machine.call(main, arguments.iter().map(Value::string).collect()));
    ending.map(drop).map_err(|raised| anyhow!("{}", raised.fault))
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
