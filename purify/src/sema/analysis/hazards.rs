//! Whether code, as it is written, can be shown to leave a live system alone. What cannot be shown so is a hazard.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashSet;
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId};

use crate::sema::bind::mentions::{Cause, Mentions};
use crate::sema::project::{Module, Project, library_key};

/// A place where code may reach the outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// The file that it is in.
    pub path: String,
    pub line: u32,
    pub cause: Cause,
}

impl fmt::Display for Hazard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.path, self.line, self.cause)
    }
}

/// Something that may run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Code {
    /// The loading of a module.
    Load(ModuleId),
    Function(FunctionId),
    Initializer(GlobalId),
    /// Any method of a class, its constructor and destructor included.
    Class(ClassId),
}

impl Code {
    fn module(self) -> ModuleId {
        match self {
            Code::Load(module) => module,
            Code::Function(id) => id.module,
            Code::Initializer(id) => id.module,
            Code::Class(id) => id.module,
        }
    }
}

impl Project {
    /// Looks at all that may run when `root` is loaded and its `functions` are called, and gives the modules that this
    /// involves. It goes on only into the modules that are `is_followed`, so the caller must vouch for the others.
    pub fn audit(
        &self,
        root: ModuleId,
        functions: impl IntoIterator<Item = FunctionId>,
        is_followed: impl Fn(&Module) -> bool,
    ) -> Result<BTreeSet<ModuleId>, Hazard> {
        let mut pending: Vec<Code> = functions.into_iter().map(Code::Function).chain([Code::Load(root)]).collect();
        let mut seen: FxHashSet<Code> = pending.iter().copied().collect();
        while let Some(code) = pending.pop() {
            let module = self.module(code.module());
            let next = match code {
                Code::Load(_) => self.run_by_loading(module, root)?,
                Code::Function(id) => run_by(module, self.bind_function(id).mentions)?,
                Code::Initializer(id) => run_by(module, self.bind_initializer(id).mentions)?,
                Code::Class(id) => module.methods_of(id.index).map(Code::Function).collect(),
            };
            for code in next {
                let is_own_initializer = matches!(code, Code::Initializer(id) if id.module == root);
                if (is_own_initializer || is_followed(self.module(code.module()))) && seen.insert(code) {
                    pending.push(code);
                }
            }
        }
        Ok(seen.into_iter().map(Code::module).collect())
    }

    fn run_by_loading(&self, module: &Module, root: ModuleId) -> Result<Vec<Code>, Hazard> {
        if let Some(error) = module.script.errors.first() {
            return Err(Hazard { path: module.path.clone(), line: error.line, cause: Cause::SyntaxError });
        }
        let mut next: Vec<_> = module.global_ids().map(Code::Initializer).collect();
        for (syntax, library) in module.script.tree.uses.iter().zip(self.uses(module)) {
            match library {
                Some(library) if !self.has_unreadable_namesake(&syntax.library) => next.push(Code::Load(*library)),
                // The models load the vendor's extension that has the pure `xml…` functions.
                None if module.is_copy_of_model() && syntax.library == "CtrlXml" => {}
                // A test loads the one that has the `oaUnit…` functions.
                None if module.id == root && syntax.library == "CtrlOaUnit" => {}
                _ => return Err(hazard(module, syntax.span.start, Cause::UnknownLibrary(syntax.library.clone()))),
            }
        }
        Ok(next)
    }

    /// Whether this `#uses` could load a file that was not read, such as the encrypted form of a library.
    pub(crate) fn has_unreadable_namesake(&self, library: &str) -> bool {
        let ending = format!("/{}", library_key(library));
        let mut unreadable = self.files().filter(|(file, _)| file.scripts.is_err());
        unreadable.any(|(file, _)| format!("/{}", library_key(&file.path)).ends_with(&ending))
    }
}

fn run_by(module: &Module, mentions: Mentions) -> Result<Vec<Code>, Hazard> {
    if let Some((span, cause)) = mentions.hazards.into_iter().next() {
        return Err(hazard(module, span.start, cause));
    }
    let called = mentions.calls.iter().map(|call| call.function);
    let functions = called.chain(mentions.callbacks.iter().map(|(function, _)| *function)).map(Code::Function);
    let classes = mentions.classes.into_iter().map(Code::Class);
    Ok(functions.chain(classes).chain(mentions.modules.into_iter().map(Code::Load)).collect())
}

fn hazard(module: &Module, offset: u32, cause: Cause) -> Hazard {
    Hazard { path: module.path.clone(), line: module.script.line(offset), cause }
}
