//! `semipure merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::{Run, Session};
use crate::config::Options;
use crate::host::Host;
use crate::store::shard::{self, Record};
use crate::store::{MEMOS, Memos, Suites};

/// Joins what the shards explored. Twins and coverage span files, so all else is made again from the source.
pub fn merge(folders: &[PathBuf], options: &Options, host: &Host) -> Result<Run> {
    let records = folders.iter().map(|folder| Record::read(folder)).collect::<Result<Vec<_>>>()?;
    let first = records.first().context("give the output folders of the shards")?;
    check_complete(folders, &records)?;

    let source = options.path.as_ref().unwrap_or(&first.path);
    let options = Options {
        path: Some(source.clone()),
        config: options.config.clone().or_else(|| first.config.clone()),
        libraries: if options.libraries.is_empty() { first.libraries.clone() } else { options.libraries.clone() },
        only: first.only.clone(),
        seed: Some(first.seed),
        shard: None,
        since: None,
        ..options.clone()
    };
    ensure!(source.exists(), "the shards' source was {}; say where it is now with --source", source.display());
    let mut session = Session::open(&options, host)?;
    ensure!(
        shard::inputs(&session.tested.workspace) == first.inputs,
        "the source or the settings in {} are not those of the shards",
        source.display()
    );

    let suites = folders.iter().map(|folder| Suites::read(folder)).collect::<Result<Vec<_>>>()?;
    for (record, theirs) in records.iter().zip(&suites) {
        record.files.iter().try_for_each(|file| check_nothing_is_lost(&session.tested.suites, theirs, file))?;
    }
    for ((folder, record), theirs) in folders.iter().zip(&records).zip(&suites) {
        let mut memos: Memos = MEMOS.read(folder);
        for file in &record.files {
            session.tested.suites.adopt(theirs, file, &session.output)?;
            session.memos.extend(memos.remove_entry(file));
        }
    }
    session.finish()
}

fn check_complete(folders: &[PathBuf], records: &[Record]) -> Result<()> {
    let count = records[0].shard.count;
    for (position, (folder, record)) in folders.iter().zip(records).enumerate() {
        let (folder, first) = (folder.display(), folders[0].display());
        ensure!(
            record.shard.count == count,
            "{first} is one of {count} shards, and {folder} one of {}",
            record.shard.count
        );
        ensure!(
            record.inputs == records[0].inputs,
            "{first} and {folder} were made from different sources or settings"
        );
        ensure!(
            records[..position].iter().all(|other| other.shard != record.shard),
            "shard {}/{count} is given twice",
            record.shard.index
        );
    }
    match (1..=count).find(|index| records.iter().all(|record| record.shard.index != *index)) {
        Some(missing) => bail!("shard {missing}/{count} is missing; {} of {count} are given", records.len()),
        None => Ok(()),
    }
}

/// A shard that did not start from the suite in the output folder would replace its expectations unseen.
fn check_nothing_is_lost(ours: &Suites, theirs: &Suites, file: &str) -> Result<()> {
    for stored in ours.current.get(file).iter().flat_map(|suite| &suite.functions) {
        let other = theirs.current.get(file).and_then(|suite| suite.function(&stored.name));
        if let Some(lost) = stored.tests.iter().find(|case| other.is_none_or(|other| !other.tests.contains(case))) {
            bail!(
                "the output folder has a test that the shards lack ({file}: {}: {}); start each shard from a copy of it, or merge into a new folder",
                stored.name,
                lost.name
            );
        }
    }
    Ok(())
}
