//! Running a rendered file as `semipure exec` would. This shows that tests and twins agree with the original
//! on our runtime; it is no evidence about WinCC OA.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use semipure_purify::{Module, Origin, Project};
use semipure_runtime::{Limits, Machine, ModuleId, Raised};
use semipure_translator::Translation;

use super::{AnyGuard, Draft, Role, Test};

/// Twins take more steps than their originals, and assertions take some.
const STEP_ALLOWANCE: u64 = 4;

/// Initialises the variables of a script and its libraries, as WinCC OA does before `main`.
pub fn load(machine: &mut Machine, project: &Project, script: ModuleId) -> Result<(), Raised> {
    let globals = loaded(project, script).into_iter().flat_map(|module| module.global_ids());
    globals.filter(|global| project.is_input(*global)).try_for_each(|global| machine.global(global).map(drop))
}

/// The farthest library comes first, and the script last.
fn loaded(project: &Project, script: ModuleId) -> Vec<&Module> {
    let mut libraries: Vec<_> =
        project.reach(project.module(script)).iter().map(|(id, steps)| (Reverse(*steps), *id)).collect();
    libraries.sort();
    libraries.into_iter().map(|(_, id)| id).chain([script]).map(|id| project.module(id)).collect()
}

/// The tests of a file that do not end as their roles demand, by their positions, with the reason.
pub(super) fn failures(
    closed: &Translation,
    draft: &Draft,
    tests: &[Test],
    withheld: &BTreeMap<String, String>,
    guard: &AnyGuard,
) -> BTreeMap<usize, String> {
    let mut verdicts = Ok(FxHashMap::default());
    let verdicts = guard(&draft.path, &mut || verdicts = run(closed, draft, withheld)).and(verdicts);
    let failure = |(position, body): &(usize, super::Body)| {
        let verdict = verdicts.as_ref().map(|verdicts| verdicts.get(&body.id));
        let reason = match (verdict, tests[*position].role) {
            (Err(reason), _)
            | (Ok(Some(Ending::Ended(reason))), _)
            | (Ok(Some(Ending::Failed(reason))), Role::Holds) => reason.clone(),
            (Ok(None), _) => "the file gives no verdict on it".to_owned(),
            (Ok(Some(Ending::Passed)), Role::Finding) => "the fault does not show in the twin".to_owned(),
            _ => return None,
        };
        Some((*position, reason))
    };
    draft.bodies.iter().filter_map(failure).collect()
}

enum Ending {
    Passed,
    Failed(String),
    /// It ended the script.
    Ended(String),
    /// Another test ended the script.
    Unknown,
}

/// By the ids of the tests. The error concerns all of them.
fn run(
    closed: &Translation,
    draft: &Draft,
    withheld: &BTreeMap<String, String>,
) -> Result<FxHashMap<String, Ending>, String> {
    let project = closed.project();
    let script =
        *project.modules_of(Origin::Repository, &draft.path).first().ok_or("the rendered file cannot be read")?;
    if let Some(error) = project.module(script).script.errors.first() {
        // A syntax error costs only the test that it is in, if the parser could tell which.
        let module = project.module(script);
        let broken = module.function_ids().filter_map(|id| match module.syntax(id.index)? {
            semipure_grammar::ast::Function { name, body: semipure_grammar::ast::Body::Broken(error), .. } => {
                Some((name.text.to_string(), format!("it does not parse: {}", module.script.errors[*error].message)))
            }
            _ => None,
        });
        return blaming(draft, broken.collect()).ok_or_else(|| format!("the rendered file does not parse: {error}"));
    }
    let is_withheld = |module: &&Module| module.origin == Origin::Repository && withheld.contains_key(&module.path);
    if let Some(module) = loaded(project, script).into_iter().find(is_withheld) {
        return Err(format!("{} could reach a live system", module.path));
    }
    let main =
        project.find_function(script, "main").filter(|main| main.module == script).ok_or("the file has no main()")?;
    let steps = Limits::TEST.steps * STEP_ALLOWANCE * (draft.bodies.len() as u64 + 1);
    let limits = Limits { steps, depth: Limits::TEST.depth * 2, ..Limits::SCRIPT };
    let mut machine = Machine::new(closed, limits).in_closed_world(|_| {});
    load(&mut machine, project, script).map_err(|raised| format!("loading its libraries fails: {}", raised.fault))?;
    if let Err(raised) = machine.call(main, Vec::new()) {
        let active = raised.trace.iter().filter(|(id, _)| id.module == script);
        let active = active.filter_map(|(id, _)| {
            Some((project.module(script).syntax(id.index)?.name.text.to_string(), raised.fault.to_string()))
        });
        return blaming(draft, active.collect()).ok_or_else(|| raised.fault.to_string());
    }
    let mut verdicts = FxHashMap::default();
    for verdict in machine.assertions() {
        let known = verdicts.entry(verdict.case.clone()).or_insert(Ending::Passed);
        if !verdict.passed && matches!(known, Ending::Passed) {
            *known = Ending::Failed(verdict.message.clone());
        }
    }
    Ok(verdicts)
}

/// The verdicts on a file that the functions with these names kept from running. `None` if none of them is a test.
fn blaming(draft: &Draft, mut culprits: FxHashMap<String, String>) -> Option<FxHashMap<String, Ending>> {
    let verdict = |(_, body): &(usize, super::Body)| {
        (body.id.clone(), culprits.remove(&body.id).map_or(Ending::Unknown, Ending::Ended))
    };
    let verdicts: FxHashMap<_, _> = draft.bodies.iter().map(verdict).collect();
    verdicts.values().any(|verdict| matches!(verdict, Ending::Ended(_))).then_some(verdicts)
}
