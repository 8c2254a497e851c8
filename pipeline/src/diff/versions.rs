//! Two versions of a repository, and what in one is what in the other.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;
use semipure_generator::Counterparts;
use semipure_purify::{Module, Origin, Project, UNDECLARED};
use semipure_runtime::ir::{Callee, Instruction, Program};
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId, Type};
use tempfile::TempDir;

use crate::config::Options;
use crate::host::Host;
use crate::workspace::{Repository, Workspace, find_function, place};

pub struct Version {
    pub workspace: Workspace,
    /// Holds the files of a git revision.
    _checkout: Option<TempDir>,
}

impl Version {
    /// A file, a folder, or a git revision of the working folder with an optional `:PATH`.
    pub fn open(name: &str, options: &Options, host: &Host) -> Result<Version> {
        let given = options.folder.join(name);
        let (path, checkout) = if given.exists() {
            (given, None)
        } else {
            let (path, folder) = checkout(name, options.folder())?;
            (path, Some(folder))
        };
        let workspace = Workspace::new(Repository::open(&Options { path: Some(path), ..options.clone() }, host)?, &[])?;
        for (file, _) in workspace.files() {
            let errors = file.scripts.iter().flatten().flat_map(|script| &script.errors);
            errors.take(3).for_each(|error| host.note(error.render(&file.path)));
        }
        Ok(Version { workspace, _checkout: checkout })
    }

    pub fn function(&self, name: &str) -> Result<FunctionId> {
        find_function(self.workspace.project(), &self.workspace.functions(), name)
    }

    fn project(&self) -> &Project {
        self.workspace.project()
    }
}

/// Writes the revision to a temporary folder, through an index of its own, so that the user's checkout is not touched.
/// Returns the place in it that is meant.
fn checkout(name: &str, here: &Path) -> Result<(PathBuf, TempDir)> {
    let (revision, inside) = name.split_once(':').unwrap_or((name, "."));
    let folder = TempDir::new()?;
    let git = |arguments: &[&str]| {
        let output = Command::new("git")
            .args(arguments)
            .current_dir(here)
            .env("GIT_INDEX_FILE", folder.path().join("index"))
            .output();
        let output = output.with_context(|| format!("there is no file or folder {name}, and git cannot be run"))?;
        let cause = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{name} is no file, folder or git revision: {}", cause.trim());
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let tree = git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
    let (top, files) = (git(&["rev-parse", "--show-toplevel"])?, folder.path().join("files"));
    fs::create_dir(&files)?;
    git(&["read-tree", &tree])?;
    git(&["-C", &top, "checkout-index", "--all", &format!("--prefix={}/", files.display())])?;
    let here = files.join(git(&["rev-parse", "--show-prefix"])?).join(inside);
    match [here, files.join(inside)].into_iter().find(|path| path.exists()) {
        Some(path) => Ok((path, folder)),
        None => bail!("the revision {revision} has no {inside}"),
    }
}

pub struct Pairing<'p> {
    pub old: &'p Version,
    pub new: &'p Version,
    old_modules: FxHashMap<ModuleId, ModuleId>,
    new_modules: FxHashMap<ModuleId, ModuleId>,
}

impl<'p> Pairing<'p> {
    /// Files are paired by path, then by name. Two single files are paired whatever their names.
    pub fn new(old: &'p Version, new: &'p Version) -> Pairing<'p> {
        let is_single = [old, new].iter().all(|version| version.workspace.files().count() == 1);
        let mut pairing = Pairing { old, new, old_modules: FxHashMap::default(), new_modules: FxHashMap::default() };
        let single = |version: &Version, module: &Module| {
            (is_single && version.workspace.selects(&module.path)).then(String::new)
        };
        let path = |_: &Version, module: &Module| Some(module.path.clone());
        let name = |_: &Version, module: &Module| module.path.rsplit('/').next().map(str::to_owned);
        for key in [&single as &dyn Fn(&Version, &Module) -> Option<String>, &path, &name] {
            let key =
                |version, module: &Module| Some((module.origin, key(version, module)?, module.script.label.clone()));
            let unpaired = old.project().modules().filter(|module| !pairing.new_modules.contains_key(&module.id));
            let mut unpaired: FxHashMap<_, _> =
                unpaired.filter_map(|module| Some((key(old, module)?, module.id))).collect();
            for module in new.project().modules() {
                let is_free = !pairing.old_modules.contains_key(&module.id);
                if let Some(before) = key(new, module).filter(|_| is_free).and_then(|key| unpaired.remove(&key)) {
                    pairing.old_modules.insert(module.id, before);
                    pairing.new_modules.insert(before, module.id);
                }
            }
        }
        pairing
    }

    /// The selected functions of the new version with their old selves, then those that are gone.
    pub fn functions(&self) -> Vec<(Option<FunctionId>, Option<FunctionId>)> {
        let mut pairs: Vec<_> =
            self.new.workspace.functions().into_iter().map(|new| (self.old_counterpart(new), Some(new))).collect();
        let paired: BTreeSet<_> = pairs.iter().filter_map(|pair| pair.0).collect();
        pairs.extend(
            self.old.workspace.functions().into_iter().filter(|old| !paired.contains(old)).map(|old| (Some(old), None)),
        );
        pairs
    }

    /// The function of that name in the paired file, or else the one that a call from there reached, as functions move.
    pub fn old_counterpart(&self, new: FunctionId) -> Option<FunctionId> {
        let (project, (path, name)) = (self.old.project(), place(self.new.project(), new));
        let paired = self.old_modules.get(&new.module).map(|module| project.module(*module));
        let beside = paired.and_then(|module| project.function_named(module.origin, &module.path, &name));
        beside.or_else(|| {
            let from = paired.map(|module| module.id).or_else(|| self.old.workspace.modules().first().copied())?;
            let moved = project
                .find_function(from, &name)
                .filter(|_| name != "main" && path.to_lowercase().ends_with(".ctl"))?;
            let is_still_there = |module: &ModuleId| self.new.project().find_function(*module, &name) != Some(new);
            Some(moved).filter(|moved| {
                self.old.workspace.selects(&project.module(moved.module).path)
                    && !self.new_modules.get(&moved.module).is_some_and(is_still_there)
            })
        })
    }

    /// The lines of the new function whose text is new, that follow a removed line, or that call what `has_changed`.
    pub fn changed_lines(
        &self,
        old: FunctionId,
        new: FunctionId,
        has_changed: &dyn Fn(FunctionId) -> bool,
    ) -> Vec<u32> {
        let lines = |version: &'p Version, id: FunctionId| {
            let module = version.project().module(id.module);
            let span = module.syntax(id.index).map(|syntax| syntax.span).unwrap_or_default();
            (
                module.script.line(span.start),
                module.script.text[span.range()].lines().map(str::trim).collect::<Vec<_>>(),
            )
        };
        let ((_, before), (first, after)) = (lines(self.old, old), lines(self.new, new));
        let edits = similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after);
        let edited = edits.iter().filter(|edit| edit.tag() != similar::DiffTag::Equal).map(similar::DiffOp::new_range);
        let edited = edited.flat_map(|range| range.start.saturating_sub(1)..=range.end).map(|line| first + line as u32);
        let calls =
            self.new.workspace.translation.function(new).instructions_with_lines().filter(|(instruction, _)| {
                match instruction {
                    Instruction::Call { callee: Callee::Function(callee), .. } => has_changed(*callee),
                    Instruction::Call { callee: Callee::Method(_), .. } => true,
                    _ => false,
                }
            });
        edited.chain(calls.map(|(_, line)| line)).collect()
    }
}

/// The global of the same name in `to`.
fn same_global(
    from: &Project,
    to: &Project,
    modules: &FxHashMap<ModuleId, ModuleId>,
    id: GlobalId,
) -> Option<GlobalId> {
    let name = from.global_name(id);
    if id.module == UNDECLARED {
        return Some(to.undeclared(&name));
    }
    let module = *modules.get(&id.module)?;
    let member = || to.module(module).global_ids().find(|other| to.global_name(*other) == name);
    let found = if name.contains("::") { member() } else { to.find_global(module, &name) };
    found.filter(|found| to.is_input(*found) && to.module(found.module).origin != Origin::Model)
}

impl Counterparts for Pairing<'_> {
    fn old_function(&self, new: FunctionId) -> Option<FunctionId> {
        self.old_counterpart(new)
    }

    fn old_class(&self, new: ClassId) -> Option<ClassId> {
        let name = &self.new.project().class(new).layout.class.name;
        self.old
            .project()
            .find_type(*self.old_modules.get(&new.module)?, name)
            .and_then(Type::object_class)
            .map(|class| class.id)
    }

    fn old_global(&self, new: GlobalId) -> Option<GlobalId> {
        same_global(self.new.project(), self.old.project(), &self.old_modules, new)
    }

    fn new_global(&self, old: GlobalId) -> Option<GlobalId> {
        same_global(self.old.project(), self.new.project(), &self.new_modules, old)
    }
}
