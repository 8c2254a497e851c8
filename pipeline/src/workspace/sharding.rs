//! Splitting a run between machines that do not talk to each other.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Workspace;
use crate::config::Shard;

/// The selected files of the other shards. Each file, from the largest, goes to the shard that has the least so far.
pub fn files_of_others(own: Shard, workspace: &Workspace) -> BTreeSet<String> {
    let project = workspace.project();
    let size = |module: &semipure_runtime::ModuleId| {
        let module = project.module(*module);
        module
            .function_ids()
            .filter_map(|id| module.syntax(id.index))
            .map(|syntax| syntax.span.range().len())
            .sum::<usize>()
    };
    let mut files: Vec<_> =
        workspace.files().map(|(file, modules)| (modules.iter().map(size).sum::<usize>() + 1, &file.path)).collect();
    files.extend(workspace.sources.unreadable.iter().map(|(path, _)| (1, path)));
    files.sort_by_key(|(size, path)| (Reverse(*size), *path));
    let mut loads = vec![0; own.count.min(files.len())];
    let mut others = BTreeSet::new();
    for (size, path) in files {
        let lightest = (0..loads.len()).min_by_key(|shard| loads[*shard]).unwrap_or_default();
        loads[lightest] += size;
        if lightest + 1 != own.index {
            others.insert(path.clone());
        }
    }
    others
}
