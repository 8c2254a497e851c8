//! The faults that the searches found, each at its place in today's source.

use std::collections::BTreeMap;

use semipure_purify::Origin;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;

use crate::store::{Memos, memo};
use crate::workspace::Workspace;

/// A fault, with the most plausible of the calls that show it.
pub struct Found<'m> {
    pub finding: &'m memo::Finding,
    pub called: FunctionId,
    pub function: FunctionId,
    pub line: u32,
}

/// One for each faulty line and kind, from the files that `wanted` accepts, in the order of the source.
pub fn findings<'m>(workspace: &Workspace, memos: &'m Memos, wanted: impl Fn(&str) -> bool) -> Vec<Found<'m>> {
    let project = workspace.project();
    let mut best: BTreeMap<_, Found> = BTreeMap::new();
    for (path, functions) in memos.iter().filter(|(path, _)| wanted(path)) {
        for (name, memo) in functions.iter().filter(|(_, memo)| !memo.findings.is_empty()) {
            let Some(called) = project.function_named(Origin::Repository, path, name) else { continue };
            for finding in &memo.findings {
                let Some(function) = finding.function(project, called) else { continue };
                let found = Found {
                    finding,
                    called,
                    function,
                    line: finding.at.line(workspace.translation.function(function)),
                };
                let merit = |found: &Found| (found.finding.plausibility, found.called == found.function);
                let key = (function.module, found.line, &finding.kind);
                if best.get(&key).is_none_or(|known| merit(known) < merit(&found)) {
                    best.insert(key, found);
                }
            }
        }
    }
    best.into_values().collect()
}
