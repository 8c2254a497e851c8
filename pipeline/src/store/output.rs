//! The output folder. One process writes to it at a time, and each file is replaced whole or not at all.
//! What is derived never stays stale, and text that the user wrote is never lost.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::manifest::{ANY_CONTENT, Manifest, hash, is_inside};
use crate::git::Git;
use crate::host::Host;
use crate::workspace::{OUTPUT_MARKER, Repository};

type Sink = BufWriter<File>;

pub const SUITE_FOLDER: &str = "suite";
const SCRIPTS: &str = "scripts/";
const LOCK: &str = ".semipure.lock";
/// The worker of a run that was just killed holds the lock a moment longer.
const LOCK_TRIES: u32 = 20;
/// Where a file is written before it takes its place.
const PARTIAL: &str = ".semipure.partial";

const GITIGNORE: &str = ".gitignore";
const COMMITTED: &str = "\
# Written by semipure. Commit the suite and the evidence; all else here is derived from them and from the source.
/*
!/.gitignore
!/suite/
!/evidence/
";
const COMMITTED_TESTS: &str = "\
# pipeline.yaml has commit_ctrl_tests.
!/scripts/
/scripts/native/
/scripts/**/*.orig
";

pub struct Output {
    root: PathBuf,
    pub(super) host: Host,
    pub(super) manifest: Manifest,
    /// Whether it held a suite already, and so is an output folder even without a manifest, as in a fresh clone.
    has_suite: bool,
    /// The files that git has as they are, so that replacing them loses nothing.
    in_git: OnceLock<BTreeSet<String>>,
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
        let manifest = Manifest::read(append(OUTPUT_MARKER)?)
            .with_context(|| format!("cannot read {OUTPUT_MARKER} in {}", root.display()))?;
        let output = Output {
            root: root.clone(),
            host: repository.host.clone(),
            manifest,
            has_suite: root.join(SUITE_FOLDER).is_dir(),
            in_git: OnceLock::new(),
            written: BTreeSet::new(),
            _lock: lock,
        };
        output.write_gitignore(repository.config.commit_ctrl_tests)?;
        Ok(output)
    }

    /// One that the user wrote or edited stays as it is.
    fn write_gitignore(&self, with_tests: bool) -> Result<()> {
        let mut texts = [COMMITTED.to_owned(), format!("{COMMITTED}{COMMITTED_TESTS}")];
        if with_tests {
            texts.reverse();
        }
        let [wanted, other] = texts;
        match self.read(GITIGNORE)? {
            Some(found) if hash(&found) != hash(other.as_bytes()) => Ok(()),
            _ => self.replace(GITIGNORE, wanted.as_bytes()),
        }
    }

    /// Writes a derived file. If it is CTRL that the user has edited, the edited text is kept beside it.
    pub fn write(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let content = content.as_ref();
        let (new, old) = (hash(content), self.read(path)?);
        if old.as_deref().is_none_or(|old| hash(old) != new) {
            if let Some(old) = old {
                self.make_way(path, &old)?;
            }
            self.manifest.announce(path, &new).context("cannot write the list of output files")?;
            self.replace(path, content)?;
        }
        self.written.insert(path.to_owned());
        self.manifest.files.insert(path.to_owned(), vec![new]);
        Ok(())
    }

    /// Lists the files that this command has written and whose paths start so.
    pub fn written_below<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a String> {
        self.written.iter().filter(move |path| path.starts_with(prefix))
    }

    /// Keeps a file whose name tells its content, and tells whether it is there.
    pub fn keep(&mut self, path: &str) -> bool {
        let is_there = self.manifest.files.contains_key(path) && self.root.join(path).is_file();
        if is_there {
            self.written.insert(path.to_owned());
        }
        is_there
    }

    /// Writes a report. Every command writes them anew, so their content says nothing of who wrote them.
    pub fn write_report(&mut self, path: &str, content: &str) -> Result<()> {
        let is_current = fs::read(self.root.join(path)).is_ok_and(|old| old == content.as_bytes());
        self.claim_report(path, is_current)?;
        if is_current { Ok(()) } else { self.replace(path, content.as_bytes()) }
    }

    /// Writes a report that may be too large to hold in memory.
    pub fn stream_report(&mut self, path: &str, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        self.claim_report(path, false)?;
        self.replace_with(path, write)
    }

    fn claim_report(&mut self, path: &str, is_current: bool) -> Result<()> {
        if !self.manifest.files.contains_key(path) {
            ensure!(is_current || !self.root.join(path).is_file() || self.has_suite, "{}", self.not_ours(path));
            self.manifest.announce(path, ANY_CONTENT).context("cannot write the list of output files")?;
        }
        self.written.insert(path.to_owned());
        self.manifest.files.insert(path.to_owned(), vec![ANY_CONTENT.to_owned()]);
        Ok(())
    }

    /// Sees to it that nothing of the user's is lost when this content is replaced or deleted.
    fn make_way(&self, path: &str, old: &[u8]) -> Result<()> {
        if self.manifest.has(path, &hash(old)) {
            return Ok(());
        }
        let is_listed = self.manifest.files.contains_key(path);
        if !path.starts_with(SCRIPTS) {
            ensure!(is_listed || self.has_suite, "{}", self.not_ours(path));
            return Ok(());
        }
        let text = String::from_utf8_lossy(old);
        let was_rendered = self.has_suite && (looks_rendered(path, &text) || self.is_in_git(path));
        ensure!(is_listed || was_rendered, "{}", self.not_ours(path));
        if !self.is_in_git(path) && !text.lines().any(|line| line.starts_with("<<<<<<< ")) {
            let copy = self.set_aside(path, old)?;
            let why = if is_listed { "was edited".to_owned() } else { format!("is not listed in {OUTPUT_MARKER}") };
            self.host.warn(format_args!("{path} {why}, and is brought up to date; its earlier text is in {copy}"));
        }
        Ok(())
    }

    /// Keeps a file's earlier content beside it, and tells where.
    pub fn set_aside(&self, path: &str, content: &[u8]) -> Result<String> {
        let copy = format!("{path}.{}.orig", &semipure_oracle::digest(content)[..8]);
        self.replace(&copy, content)?;
        Ok(copy)
    }

    /// Writes a file that is the user's as much as ours, and whose content the caller has taken over.
    pub fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        self.replace_with(path, |sink| sink.write_all(content))
    }

    fn replace_with(&self, path: &str, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        let (file, partial) = (self.root.join(path), self.root.join(PARTIAL));
        ensure!(is_inside(path), "{path} is not inside the output folder");
        let steps = || {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut sink = BufWriter::new(File::create(&partial)?);
            write(&mut sink)?;
            sink.into_inner()?;
            fs::rename(&partial, &file)
        };
        steps()
            .inspect_err(|_| _ = fs::remove_file(&partial))
            .with_context(|| format!("cannot write {}", file.display()))
    }

    /// Deletes the files of ours that start with `prefix` and that this command did not write.
    pub fn remove_stale(&mut self, prefix: &str) -> Result<()> {
        let mut stale: BTreeSet<_> = self.manifest.files.keys().cloned().collect();
        // Rendered files that came with a checkout are in no manifest.
        if prefix == SCRIPTS && self.has_suite {
            let is_rendered = |path: &&String| {
                path.starts_with(SCRIPTS)
                    && !self.written.contains(*path)
                    && fs::read_to_string(self.root.join(path)).is_ok_and(|text| looks_rendered(path, &text))
            };
            stale.extend(self.files_in_git().iter().filter(is_rendered).cloned());
        }
        stale.retain(|path| path.starts_with(prefix) && !self.written.contains(path));
        for path in stale {
            if let Some(old) = self.read(&path)? {
                self.make_way(&path, &old)?;
                self.remove(&path)?;
            }
            self.manifest.files.remove(&path);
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
        self.replace(OUTPUT_MARKER, self.manifest.text().as_bytes())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", file.display())),
        }
    }

    fn files_in_git(&self) -> &BTreeSet<String> {
        self.in_git.get_or_init(|| Git(&self.root).unmodified_files())
    }

    fn is_in_git(&self, path: &str) -> bool {
        self.files_in_git().contains(path)
    }

    fn not_ours(&self, path: &str) -> String {
        let file = self.root.join(path);
        format!(
            "{} was not written by semipure, as far as {OUTPUT_MARKER} tells; move it, or give another --out",
            file.display()
        )
    }
}

/// Whether it is a twin or a model, or a file of tests at the place where the source that it names puts it.
fn looks_rendered(path: &str, text: &str) -> bool {
    let heading = text.lines().next().and_then(|line| line.strip_suffix(", written by semipure."));
    let source =
        heading.and_then(|line| line.strip_prefix("// Tests of ").or(line.strip_prefix("// Inputs that make ")));
    let stem = source.and_then(|source| source.rsplit_once('.')).map(|(stem, _)| stem);
    path.starts_with("scripts/libs/semipure/") || stem.is_some_and(|stem| path.contains(&format!("/{stem}")))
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
