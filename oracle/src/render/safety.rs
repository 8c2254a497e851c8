//! The proof that what we write cannot touch a live system: read as WinCC OA would read it, none of it names a
//! built-in that reaches the outside, or a function that nothing defines.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use semipure_purify::{Module, Origin};
use semipure_runtime::builtins::Behaviour;
use semipure_runtime::ir::{Argument, Base, Callee, Function, Instruction, Operand, Place, Program, Step};
use semipure_runtime::{ErrorKind, Fault, FunctionId, Type};
use semipure_translator::Translation;

/// The one function that calls by name. It adds `_entry` to the name, so it only reaches twins.
const CALLBACK: (&str, &str) = ("scripts/libs/semipure/world.ctl", "sp_callback");

/// Each of the files at `paths` that is not safe, with the first place that makes it so.
pub(super) fn violations(closed: &Translation, paths: &[&String]) -> Vec<(String, String)> {
    let project = closed.project();
    let check = |path: &&String| {
        let modules = project.modules_of(Origin::Repository, path).iter().map(|id| project.module(*id));
        Some(((*path).clone(), modules.filter_map(|module| violation(closed, module)).next()?))
    };
    paths.par_iter().with_max_len(1).filter_map(check).collect()
}

/// Follows calls into originals, whose initialisers run too when a test loads them.
fn violation(closed: &Translation, module: &Module) -> Option<String> {
    let project = closed.project();
    let is_original = |module: &Module| matches!(module.origin, Origin::Library(_));
    let direct = project
        .uses(module)
        .iter()
        .flatten()
        .map(|id| project.module(*id))
        .filter(|used| is_original(used) && !is_framework(used));
    let mut originals: Vec<_> = direct.flat_map(|used| project.reach(used).keys().copied().chain([used.id])).collect();
    originals.sort();
    let loaded =
        originals.into_iter().map(|id| project.module(id)).filter(|module| is_original(module)).chain([module]);
    let initialisers = loaded.flat_map(|module| module.global_ids()).map(|id| &closed.global(id).initializer);
    let own = module.function_ids().map(|id| closed.function(id));
    let mut pending: Vec<&Function> =
        own.filter(|function| (module.path.as_str(), function.name.as_str()) != CALLBACK).chain(initialisers).collect();
    let mut seen = FxHashSet::default();
    while let Some(function) = pending.pop() {
        let mut line = function.line;
        for instruction in function.instructions() {
            match instruction {
                Instruction::Statement(index) => line = function.statements[*index as usize].line,
                Instruction::Call { callee: Callee::Function(id), .. }
                    if is_original(project.module(id.module))
                        && !is_framework(project.module(id.module))
                        && seen.insert(*id) =>
                {
                    pending.push(closed.function(*id));
                }
                _ => {}
            }
            if let Some(name) = live_call(closed, function, instruction) {
                return Some(format!("{}:{line}: {name}", project.module(function.id.module).path));
            }
        }
    }
    None
}

/// Reporting verdicts is what the test framework is there for.
fn is_framework(module: &Module) -> bool {
    module.path.contains("classes/oaTest/") || module.path.ends_with("libs/oaUnit.ctl")
}

fn live_call(closed: &Translation, function: &Function, instruction: &Instruction) -> Option<String> {
    let project = closed.project();
    // In a closed world, a built-in of the environment is bound to the interpreter's own copy of its model.
    let is_stand_in = |id: &FunctionId| {
        let module = project.module(id.module);
        module.origin == Origin::Model && !is_framework(module)
    };
    match instruction {
        // A pointer or an object can only lead to a twin, where a string could name a built-in.
        Instruction::Call { callee: Callee::Builtin(builtin), arguments, .. }
            if builtin.name == "callFunction"
                && arguments
                    .first()
                    .and_then(|first| declared_type(closed, function, first))
                    .is_some_and(|ty| ty == Type::Function || ty.object_class().is_some()) =>
        {
            None
        }
        Instruction::Call { callee: Callee::Builtin(builtin), .. } => {
            let is_live = matches!(builtin.behaviour, Behaviour::Environment(_) | Behaviour::Machine(_, Some(_)));
            is_live.then(|| format!("it calls {}", builtin.name))
        }
        Instruction::Call { callee: Callee::Function(id), .. } if is_stand_in(id) => {
            let model = project.module(id.module).function_name(id.index);
            Some(format!("it reaches the outside, as {model} models it"))
        }
        Instruction::Fail(Fault::Error(ErrorKind::UndefinedName, message)) if message.starts_with("the function ") => {
            Some(message.clone())
        }
        _ => None,
    }
}

fn declared_type(program: &dyn Program, function: &Function, argument: &Argument) -> Option<Type> {
    let place = match argument {
        Argument::Value(Operand::Constant(index)) => return Some(function.constants[*index as usize].ty()),
        Argument::Value(Operand::Slot(slot) | Operand::Take(slot)) => &Place::slot(*slot),
        Argument::Place(place) => place,
    };
    let base = match place.base {
        Base::Slot(slot) => function.slots[slot as usize].1,
        Base::Global(id) => program.global(id).ty,
    };
    place.path.iter().try_fold(base, |ty, step| match step {
        Step::Index(_) => ty.element(),
        Step::Field(name) => program
            .class(ty.object_class()?.id)
            .layout
            .fields
            .iter()
            .rfind(|(field, _)| **field == **name)
            .map(|(_, ty)| *ty),
    })
}
