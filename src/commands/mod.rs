//! One file per command.

mod accept;
mod blocks;
mod check;
mod describe;
mod diff;
mod exec;
mod explore;
mod init;
mod merge;
mod mutate;
pub mod native;
mod promote;
mod run;
mod scan;
mod show;
pub mod stand_in;

use std::path::Path;

use anyhow::{Result, bail};
use semipure_purify::{Origin, Project, World};
use semipure_runtime::{FunctionId, ModuleId};
use semipure_translator::Translation;

use crate::Status;
use crate::cli::{Cli, Command, Options};
use crate::repository::{Repository, Sources};

pub fn run(cli: &Cli) -> Result<Status> {
    let options = &cli.options;
    match &cli.command {
        Command::Run { path } => run::run(path.as_deref(), options),
        Command::Scan { path } => scan::run(path.as_deref(), options),
        Command::Check { path, native, accept, by_hand } if *native || *accept || by_hand.is_given() => {
            anyhow::ensure!(*native, "--accept, --by-hand and --import go with --native");
            native::check::run(path.as_deref(), by_hand, *accept, options)
        }
        Command::Check { path, .. } => check::run(path.as_deref(), options),
        Command::Calibrate { path, by_hand } => native::calibrate::run(path.as_deref(), by_hand, options),
        Command::Compare { old, new, path } => native::compare::run(old, new, path.as_deref(), options),
        Command::StandIn { file, deviations } => stand_in::run(file, deviations, options),
        Command::Accept { path, functions } => accept::run(path.as_deref(), functions, options),
        Command::Promote { path, function, tests } => promote::run(path.as_deref(), function, tests, options),
        Command::Explore { file, function, seconds, random_only } => {
            explore::run(file, function, *seconds, *random_only, options)
        }
        Command::Merge { folders, source } => merge::run(folders, source.as_deref(), options),
        Command::Exec { file, arguments } => exec::run(file, arguments, options),
        Command::Diff { old, new, functions } => diff::run(old, new, functions, options),
        Command::Mutate { path, kill } => mutate::run(path.as_deref(), *kill, options),
        Command::Init { path } => init::run(path.as_deref(), options),
        Command::Completions { shell } => describe::completions(*shell),
        Command::Schema => describe::schema(),
        Command::Solver => Ok(semipure_generator::serve_solver().map(|()| Status::Done)?),
        Command::Show { stage, file, function } => show::run(*stage, file, function.as_deref(), options),
    }
}

/// Whether `name` is the `full` name of a function, or that without its class or its panel's script.
fn is_called(full: &str, name: &str) -> bool {
    full.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with([':', '/']))
}

/// The function with this full name, or the only one whose name ends so.
pub fn find_function(project: &Project, among: &[FunctionId], name: &str) -> Result<FunctionId> {
    let name_of = |id: &FunctionId| project.module(id.module).qualified_name(id.index);
    let all: Vec<_> = among.iter().map(|id| (name_of(id), *id)).collect();
    let exact = all.iter().find(|(full, _)| full == name);
    let partial: Vec<_> = all.iter().filter(|(full, _)| is_called(full, name)).collect();
    match (exact, partial.as_slice()) {
        (Some((_, id)), _) | (None, [(_, id)]) => Ok(*id),
        (None, []) => {
            let nearest = all.iter().min_by_key(|(full, _)| strsim::damerau_levenshtein(name, full));
            let hint = nearest.map(|(full, _)| format!("; did you mean `{full}`?")).unwrap_or_default();
            bail!("there is no function `{name}`{hint}")
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|(full, _)| full.as_str()).collect();
            bail!("`{name}` could be any of {}", names.join(", "))
        }
    }
}

/// One file in the project around it.
struct OneFile {
    repository: Repository,
    sources: Sources,
    translation: Translation,
    modules: Vec<ModuleId>,
}

impl OneFile {
    fn open(file: &Path, options: &Options, world: World) -> Result<OneFile> {
        if file.is_dir() {
            bail!("{} is a folder, and this command takes a file", file.display());
        }
        let mut repository = Repository::open(Some(file), &Options { only: Vec::new(), ..options.clone() })?;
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
        Ok(OneFile { repository, sources, translation, modules })
    }

    fn project(&self) -> &Project {
        self.translation.project()
    }

    fn functions(&self) -> Vec<FunctionId> {
        self.modules.iter().flat_map(|module| self.project().module(*module).functions_with_body()).collect()
    }

    fn function(&self, name: &str) -> Result<FunctionId> {
        find_function(self.project(), &self.functions(), name)
    }

    /// Each syntax error of the file, with its code frame.
    fn syntax_errors(&self, file: &Path) -> Vec<String> {
        let errors = self.modules.iter().flat_map(|module| &self.project().module(*module).script.errors);
        errors.map(|error| error.render(&file.display().to_string())).collect()
    }
}
