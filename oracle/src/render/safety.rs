//! The check that what we write cannot touch a live system. Each file is read again as WinCC OA would read it, and is
//! withheld unless all that it may run is known to be pure.

use rayon::prelude::*;
use semipure_purify::{Hazard, Module, Origin, Project};
use semipure_runtime::FunctionId;
use semipure_translator::Translation;

/// The functions that call by name. The first adds `_entry` to the name, and the second only calls methods of the
/// objects that twins give it, so both only reach twins.
const CALLBACKS: [(&str, &str); 2] =
    [("scripts/libs/semipure/world.ctl", "sp_callback"), ("scripts/libs/semipure/objects.ctl", "sp_callMethod")];

/// Each of the files at `paths` that is not safe, with the first place that makes it so.
pub(super) fn violations(closed: &Translation, paths: &[&String]) -> Vec<(String, String)> {
    let project = closed.project();
    let check = |path: &&String| {
        let mut modules = project.modules_of(Origin::Repository, path).iter();
        let hazard = modules.find_map(|id| hazard(project, project.module(*id)))?;
        Some(((*path).clone(), hazard.to_string()))
    };
    paths.par_iter().with_max_len(1).filter_map(check).collect()
}

/// Follows the file into the originals. Every other file that we write has a check of its own.
fn hazard(project: &Project, module: &Module) -> Option<Hazard> {
    // A file of tests that does not parse is never given out. It comes here again without the broken tests.
    if !module.script.errors.is_empty() && !module.path.starts_with("scripts/libs/") {
        return None;
    }
    let is_checked = |id: &FunctionId| !CALLBACKS.contains(&(&module.path, &module.function_name(id.index)));
    let is_original = |other: &Module| matches!(other.origin, Origin::Library(_)) && !is_framework(other);
    project.audit(module.id, module.function_ids().filter(is_checked), is_original).err()
}

/// Reporting verdicts is what the test framework is there for.
fn is_framework(module: &Module) -> bool {
    module.path.contains("classes/oaTest/") || module.path.ends_with("libs/oaUnit.ctl")
}
