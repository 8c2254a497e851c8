//! What a project is made from.

use std::sync::Arc;

use semipure_grammar::{Encoding, ReadError, Script};

/// Which folder a file was found in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The repository under test.
    Repository,
    /// The configured library with this position.
    Library(usize),
    /// Shipped inside the binary.
    Model,
    /// Text given to `evalScript`.
    Evaluated,
}

/// A file, read and parsed. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub origin: Origin,
    /// The path is relative to its folder, with `/` between the parts.
    pub path: String,
    /// Whether it holds the user's mocks, factories, seeds and parameterised tests.
    pub is_guidance: bool,
    pub scripts: Result<Vec<Arc<Script>>, Arc<ReadError>>,
}

impl SourceFile {
    /// Decodes and parses a file. One that cannot be read keeps the reason in place of its scripts.
    pub fn read(origin: Origin, path: &str, bytes: &[u8]) -> SourceFile {
        SourceFile::read_as(origin, path, bytes, None)
    }

    /// Reads a file that is in this encoding unless it is Unicode.
    pub fn read_as(origin: Origin, path: &str, bytes: &[u8], encoding: Option<Encoding>) -> SourceFile {
        let scripts =
            semipure_grammar::read_as(path, bytes, encoding).map(|scripts| scripts.into_iter().map(Arc::new).collect());
        SourceFile { origin, path: path.to_owned(), is_guidance: false, scripts: scripts.map_err(Arc::new) }
    }

    /// Whether it was read, and all of it parsed.
    pub fn is_whole(&self) -> bool {
        self.scripts.as_ref().is_ok_and(|scripts| scripts.iter().all(|script| script.errors.is_empty()))
    }
}

/// A project's `config/config`, which names the libraries that every script sees.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    pub origin: Origin,
    pub path: String,
    pub text: String,
}

impl ConfigFile {
    /// The folder of the project, with a final `/` unless it is the root.
    pub(crate) fn project_folder(&self) -> &str {
        self.path.rmatch_indices('/').nth(1).map_or("", |(slash, _)| &self.path[..=slash])
    }

    /// Lists what follows the `=` of each entry with this key, in any section.
    pub fn values(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(move |line| {
            let (key, value) = line.split('#').next()?.split_once('=')?;
            if key.trim().eq_ignore_ascii_case(wanted) { Some(value) } else { None }
        })
    }

    /// Gives the encoding of the project's first language, such as `ru_RU.iso88595`.
    pub fn encoding(&self) -> Option<Encoding> {
        let language = self.values("langs").flat_map(|value| value.split('"')).find(|part| part.contains('.'))?;
        Encoding::named(language.rsplit('.').next()?)
    }

    pub(crate) fn loaded_libraries(&self) -> impl Iterator<Item = &str> {
        let values = self.values("LoadCtrlLibs");
        values.flat_map(|value| value.split([',', '"'])).map(str::trim).filter(|name| !name.is_empty())
    }
}

/// What the environment is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    /// As in a generated test: facts are inputs, and threads and scripts run by name are only recorded.
    Open,
    /// As under `exec`: nothing exists until the script creates it.
    Closed,
}
