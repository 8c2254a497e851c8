//! What semipure last wrote in an output folder, by which it tells its own files from the user's.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Component, Path};

const HEAD: &str = "# The files that semipure wrote here, each after the hash of its content.\n";
const SOURCE: &str = "# source ";

/// In place of a hash, this says that the file is ours whatever it holds.
pub const ANY_CONTENT: &str = "*";

pub struct Manifest {
    /// The hashes that each of our files may have. After a kill there may be two: before and after.
    pub files: BTreeMap<String, Vec<String>>,
    /// The name of the folder that the suite was last brought up to date with.
    pub source: Option<String>,
    /// The manifest's own file, which is told of each write before it happens.
    log: File,
}

impl Manifest {
    /// Takes the file, which is open for reading and appending.
    pub fn read(mut log: File) -> io::Result<Manifest> {
        let text = io::read_to_string(&log)?;
        let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for (hash, path) in text.lines().filter_map(|line| line.split_once(' ')) {
            if let Ok(path) = serde_json::from_str::<String>(path)
                && is_inside(&path)
            {
                files.entry(path).or_default().push(hash.to_owned());
            }
        }
        // A kill may have cut the last line short.
        if !text.is_empty() && !text.ends_with('\n') {
            writeln!(log)?;
        }
        Ok(Manifest { files, source: source_in(&text), log })
    }

    pub fn announce(&mut self, path: &str, hash: &str) -> io::Result<()> {
        self.log.write_all(entry(hash, path).as_bytes())
    }

    /// Whether we wrote content with this hash at this path.
    pub fn has(&self, path: &str, hash: &str) -> bool {
        self.files.get(path).is_some_and(|hashes| hashes.iter().any(|ours| ours == hash || ours == ANY_CONTENT))
    }

    pub fn text(&self) -> String {
        let source = self.source.iter().map(|name| format!("{SOURCE}{}\n", serde_json::Value::from(name.as_str())));
        let entries = self.files.iter().flat_map(|(path, hashes)| hashes.iter().map(|hash| entry(hash, path)));
        HEAD.to_owned() + &source.chain(entries).collect::<String>()
    }
}

/// Finds [`Manifest::source`] in a manifest's text.
pub fn source_in(text: &str) -> Option<String> {
    text.lines().find_map(|line| serde_json::from_str(line.strip_prefix(SOURCE)?).ok())
}

/// A checkout may change the ends of lines, which is no edit.
pub fn hash(content: &[u8]) -> String {
    if content.contains(&b'\r') {
        return semipure_oracle::digest(content.iter().copied().filter(|byte| *byte != b'\r').collect::<Vec<_>>());
    }
    semipure_oracle::digest(content)
}

pub fn is_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

fn entry(hash: &str, path: &str) -> String {
    format!("{hash} {}\n", serde_json::Value::from(path))
}
