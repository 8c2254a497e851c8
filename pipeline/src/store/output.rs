//! The output folder. One process writes to it at a time, each file is replaced whole or not at all,
//! and a file that we did not write is never overwritten or deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::host::Host;
use crate::workspace::{OUTPUT_MARKER, Repository};

const LOCK: &str = ".semipure.lock";
/// The worker of a run that was just killed holds the lock a moment longer.
const LOCK_TRIES: u32 = 20;
/// Where a file is written before it takes its place.
const PARTIAL: &str = ".semipure.partial";
/// In the manifest in place of a hash: the file is ours whatever it holds.
const ANY_CONTENT: &str = "*";
const MANIFEST_HEAD: &str = "# The files that semipure wrote here, each after the hash of its content.\n";

pub struct Output {
    root: PathBuf,
    pub(super) host: Host,
    /// The hashes that each of our files may have. After a kill there may be two: before and after.
    manifest: BTreeMap<String, Vec<String>>,
    /// The manifest's file, which is told of each write before it happens.
    log: File,
    written: BTreeSet<String>,
    _lock: File,
}

impl Output {
    pub fn open(repository: &Repository) -> Result<Output> {
        let root = &repository.out;
        let holds_source = root.canonicalize().is_ok_and(|out| repository.root.starts_with(out));
        ensure!(!holds_source, "the output folder {} holds the source; give another with --out", root.display());
        fs::create_dir_all(root).with_context(|| format!("cannot create {}", root.display()))?;
        let append = |name: &str| {
            let file = OpenOptions::new().read(true).append(true).create(true).open(root.join(name));
            file.with_context(|| format!("cannot write in {}", root.display()))
        };
        let lock = append(LOCK)?;
        take(&lock, root, &repository.host)?;
        let mut log = append(OUTPUT_MARKER)?;
        let mut manifest: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let text =
            io::read_to_string(&log).with_context(|| format!("cannot read {OUTPUT_MARKER} in {}", root.display()))?;
        for (hash, path) in text.lines().filter_map(|line| line.split_once(' ')) {
            if let Ok(path) = serde_json::from_str::<String>(path)
                && is_inside(&path)
            {
                manifest.entry(path).or_default().push(hash.to_owned());
            }
        }
        // A kill may have cut the last line short.
        writeln!(log).with_context(|| format!("cannot write in {}", root.display()))?;
        Ok(Output {
            root: root.clone(),
            host: repository.host.clone(),
            manifest,
            log,
            written: BTreeSet::new(),
            _lock: lock,
        })
    }

    /// Writes a file of ours. One that the user has edited since is left as it is, with a warning.
    pub fn write(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let (content, file) = (content.as_ref(), self.root.join(path));
        let (new, old) = (hash(content), self.hash_on_disk(path)?);
        self.written.insert(path.to_owned());
        match (old.as_ref().filter(|old| **old != new), self.manifest.get(path)) {
            (Some(_), None) => bail!(not_ours(&file)),
            (Some(old), Some(ours)) if !ours.contains(old) => {
                self.host
                    .warn(format_args!("{} was edited and is left alone; delete it to get a new one", file.display()));
                return Ok(());
            }
            _ => {}
        }
        if old.as_ref() != Some(&new) {
            self.log.write_all(entry(&new, path).as_bytes()).context("cannot write the list of output files")?;
            self.replace(path, content)?;
        }
        self.manifest.insert(path.to_owned(), vec![new]);
        Ok(())
    }

    /// Writes a report. Reports are seldom committed with the manifest, so their content says nothing of who wrote them.
    pub fn write_report(&mut self, path: &str, content: &str) -> Result<()> {
        let file = self.root.join(path);
        let old = fs::read(&file).ok();
        let is_current = old.as_deref() == Some(content.as_bytes());
        if !self.manifest.contains_key(path) {
            ensure!(is_current || !file.exists(), "{}", not_ours(&file));
            self.log.write_all(entry(ANY_CONTENT, path).as_bytes()).context("cannot write the list of output files")?;
        }
        self.written.insert(path.to_owned());
        self.manifest.insert(path.to_owned(), vec![ANY_CONTENT.to_owned()]);
        if is_current { Ok(()) } else { self.replace(path, content.as_bytes()) }
    }

    /// Writes a file that is the user's as much as ours, and whose content the caller has taken over.
    pub fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        let (file, partial) = (self.root.join(path), self.root.join(PARTIAL));
        ensure!(is_inside(path), "{path} is not inside the output folder");
        let steps = || {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&partial, content)?;
            fs::rename(&partial, &file)
        };
        steps()
            .inspect_err(|_| _ = fs::remove_file(&partial))
            .with_context(|| format!("cannot write {}", file.display()))
    }

    /// Deletes the unedited files of ours that start with `prefix` and that this run did not write.
    pub fn remove_stale(&mut self, prefix: &str) -> Result<()> {
        let is_stale = |path: &&String| path.starts_with(prefix) && !self.written.contains(*path);
        for path in self.manifest.keys().filter(is_stale).cloned().collect::<Vec<_>>() {
            match self.hash_on_disk(&path)? {
                Some(found) if !self.manifest[&path].iter().any(|ours| *ours == found || ours == ANY_CONTENT) => {
                    continue;
                }
                Some(_) => self.remove(&path)?,
                None => {}
            }
            self.manifest.remove(&path);
        }
        Ok(())
    }

    /// Deletes a file, and the folders that this leaves empty.
    pub fn remove(&self, path: &str) -> Result<()> {
        let file = self.root.join(path);
        fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;
        let _ = file.ancestors().skip(1).take_while(|folder| *folder != self.root).try_for_each(fs::remove_dir);
        Ok(())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Tidies the manifest, and lets go of the lock.
    pub fn close(self) -> Result<()> {
        let entries = self.manifest.iter().flat_map(|(path, hashes)| hashes.iter().map(|hash| entry(hash, path)));
        self.replace(OUTPUT_MARKER, (MANIFEST_HEAD.to_owned() + &entries.collect::<String>()).as_bytes())
    }

    fn hash_on_disk(&self, path: &str) -> Result<Option<String>> {
        match fs::read(self.root.join(path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(hash(&read.with_context(|| format!("cannot read {}", self.root.join(path).display()))?))),
        }
    }
}

fn take(lock: &File, root: &Path, host: &Host) -> Result<()> {
    for _ in 0..LOCK_TRIES {
        match lock.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
            // Some network file systems have no locks.
            Err(TryLockError::Error(error)) => {
                host.warn(format_args!("cannot lock {}: {error}", root.display()));
                return Ok(());
            }
        }
    }
    bail!("another semipure is writing to {}; wait for it, or give another --out", root.display())
}

/// A checkout may change the ends of lines, which is no edit.
fn hash(content: &[u8]) -> String {
    if content.contains(&b'\r') {
        return semipure_oracle::digest(content.iter().copied().filter(|byte| *byte != b'\r').collect::<Vec<_>>());
    }
    semipure_oracle::digest(content)
}

fn not_ours(file: &Path) -> String {
    format!("{} was not written by semipure; move it, or give another --out", file.display())
}

fn entry(hash: &str, path: &str) -> String {
    format!("{hash} {}\n", serde_json::Value::from(path))
}

fn is_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
