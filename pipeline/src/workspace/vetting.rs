//! Translation happens wherever a function is first needed, so a crash in it has no task to blame. After any crash,
//! each function is therefore translated once on its own.

use std::sync::Arc;

use rayon::prelude::*;
use semipure_purify::World;
use semipure_translator::Translation;

use super::Sources;
use crate::host::{Activity, Host};

/// Makes each function that cannot be translated one that does not parse, which all stages cope with.
pub fn vet(sources: &mut Sources, host: &Host) {
    if !host.isolation.is_retry() {
        return;
    }
    let translation = Translation::new(sources.project(World::Open));
    let project = translation.project();
    let modules = project.files().flat_map(|(_, modules)| modules.iter().enumerate());
    let functions = modules.flat_map(|(script, module)| {
        project.module(*module).functions_with_body().into_iter().map(move |function| (script, function))
    });
    let fault = |(script, function)| {
        let reason =
            host.guard(Activity::Translating.of(project, function), || translation.translate(function)).err()?;
        Some((script, function, reason))
    };
    for (script, function, reason) in Vec::from_iter(functions).into_par_iter().filter_map(fault).collect::<Vec<_>>() {
        let module = project.module(function.module);
        let file = sources.files.iter_mut().find(|file| file.origin == module.origin && file.path == module.path);
        if let Some((Ok(scripts), syntax)) = file.map(|file| &mut file.scripts).zip(module.syntax(function.index)) {
            Arc::make_mut(&mut scripts[script]).break_function(syntax.span, reason);
        }
    }
}
