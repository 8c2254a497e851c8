//! The check that WinCC OA would load what we write.

use semipure_purify::{Loader, Origin, Project, Refusal, Rule};
use semipure_runtime::ModuleId;

use super::sandbox::Sandbox;

pub(super) struct StrictLoader<'a> {
    sandbox: &'a Sandbox<'a>,
    output: (&'a Project, Loader<'a>),
    source: Loader<'a>,
}

impl<'a> StrictLoader<'a> {
    pub fn new(sandbox: &'a Sandbox<'a>, output: &'a Project, source: &'a Project) -> StrictLoader<'a> {
        StrictLoader { sandbox, output: (output, Loader::new(output)), source: Loader::new(source) }
    }

    /// Gives the first reason why a rendered file would not load. `tested` is the module that its tests call.
    pub fn refusal(&self, path: &str, tested: ModuleId) -> Option<String> {
        let (project, loader) = &self.output;
        let script = *project.modules_of(Origin::Repository, path).first()?;
        let mut ours = loader.refusals(script).into_iter().filter(|refusal| self.is_ours(refusal, tested));
        let refusal = ours.next()?;
        Some(format!("WinCC OA would not load it: {}:{}: {refusal}", project.module(refusal.module).path, refusal.line))
    }

    /// Tells whether it is no fault that the source has too. A twin has the line numbers of its original.
    fn is_ours(&self, refusal: &Refusal, tested: ModuleId) -> bool {
        let module = self.output.0.module(refusal.module);
        if module.origin != Origin::Repository {
            return false;
        }
        let Some(original) = self.sandbox.original_of(&module.path) else { return true };
        let is_same =
            |other: &Refusal| other.module == original && other.rule == refusal.rule && other.name == refusal.name;
        // Loaded on its own, an original lacks the types that a manager has loaded before it.
        let roots = if refusal.rule == Rule::TypeBeforeDeclaration { vec![tested] } else { vec![original, tested] };
        !roots.into_iter().any(|root| self.source.refusals(root).iter().any(is_same))
    }
}
