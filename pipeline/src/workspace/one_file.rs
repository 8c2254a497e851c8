//! The source of the commands that take one file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use semipure_purify::{Origin, Project, World};
use semipure_runtime::{FunctionId, ModuleId};
use semipure_translator::Translation;

use super::{Repository, Sources, find_function};
use crate::config::Options;
use crate::host::Host;

/// One file in the project around it.
pub struct OneFile {
    /// As the user gave it.
    pub path: PathBuf,
    pub repository: Repository,
    pub sources: Sources,
    pub translation: Translation,
    pub modules: Vec<ModuleId>,
}

impl OneFile {
    pub fn open(options: &Options, host: &Host, world: World) -> Result<OneFile> {
        let file = options.path.as_ref().context("this command takes a file")?;
        if file.is_dir() {
            bail!("{} is a folder, and this command takes a file", file.display());
        }
        let mut repository = Repository::open(&Options { only: Vec::new(), ..options.clone() }, host)?;
        repository.exclude_nothing();
        let sources = repository.read()?;
        let translation = Translation::new(sources.project(world));
        let read =
            sources.files.iter().find(|read| read.origin == Origin::Repository && repository.selects(&read.path));
        match (read.map(|read| &read.scripts), sources.unreadable.iter().find(|(path, _)| repository.selects(path))) {
            (Some(Ok(_)), _) => {}
            (Some(Err(error)), _) => bail!("{}: {error}", file.display()),
            (None, Some((_, cause))) => bail!("cannot read {}: {cause}", file.display()),
            (None, None) => bail!("{} is no CTRL script or panel", file.display()),
        }
        let modules = repository.selected_modules(translation.project());
        Ok(OneFile { path: file.clone(), repository, sources, translation, modules })
    }

    pub fn project(&self) -> &Project {
        self.translation.project()
    }

    pub fn functions(&self) -> Vec<FunctionId> {
        self.modules.iter().flat_map(|module| self.project().module(*module).functions_with_body()).collect()
    }

    pub fn function(&self, name: &str) -> Result<FunctionId> {
        find_function(self.project(), &self.functions(), name)
    }

    /// The function of this name, or without one all of them.
    pub fn functions_named(&self, name: Option<&str>) -> Result<Vec<FunctionId>> {
        match name {
            Some(name) => Ok(vec![self.function(name)?]),
            None => Ok(self.functions()),
        }
    }

    pub fn mention_syntax_errors(&self) {
        for error in self.syntax_errors() {
            self.repository.host.note(error);
        }
    }

    /// Each syntax error of the file, with its code frame.
    pub fn syntax_errors(&self) -> Vec<String> {
        let errors = self.modules.iter().flat_map(|module| &self.project().module(*module).script.errors);
        errors.map(|error| error.render(&self.path.display().to_string())).collect()
    }
}
