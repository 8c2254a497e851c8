//! What the user can do about each kind of blocker, with CTRL to paste into a file of guidance.

use semipure_generator::BlockerKind;
use semipure_purify::Project;
use semipure_runtime::ir::Function;
use semipure_runtime::{FunctionId, Limit, Limits, Type, Value, builtins, format};
use semipure_translator::Translation;

const IN_GUIDANCE: &str = "in a file listed under `guidance`";

/// The advice, and the skeleton if there is one.
pub fn of(translation: &Translation, function: &Function, kind: &str, name: &str) -> (String, Option<String>) {
    let project = translation.project();
    let seed = || seed(project, function);
    let (advice, skeleton) = match BlockerKind::named(kind) {
        Some(BlockerKind::ExternalCall) if name.starts_with("shape") => {
            (format!("Give the shape's answer in a seed, {IN_GUIDANCE}."), seed())
        }
        Some(BlockerKind::ExternalCall) => {
            let advice = format!("Write mock_{name} {IN_GUIDANCE}, or add the project that defines it to `libraries`.");
            (advice, mock(translation, function, name))
        }
        Some(BlockerKind::Object) => {
            (format!("Write factory_{name} {IN_GUIDANCE}."), factory(project, function.id, name))
        }
        Some(BlockerKind::LoopBound) if let Some(limit) = limit(name) => (
            format!("{limit}. Give a seed that stays within it, or mock the function that passes it, {IN_GUIDANCE}."),
            seed(),
        ),
        Some(BlockerKind::LoopBound) => {
            (format!("Raise `effort`, or give a seed that goes round the loop often enough, {IN_GUIDANCE}."), seed())
        }
        Some(BlockerKind::SolverLimit) => {
            (format!("Raise `effort`, or give a seed that takes the branch, {IN_GUIDANCE}."), seed())
        }
        Some(BlockerKind::Fault) => ("Mend the finding that ends the runs before these branches.".to_owned(), None),
        _ => ("Move this construct into a function of its own, and mock that function.".to_owned(), None),
    };
    (advice, skeleton)
}

/// Says which limit a blocker of this name has met, if it is one. No effort lifts those.
fn limit(name: &str) -> Option<String> {
    let Limits { steps, depth, size, memory } = Limits::TEST;
    let limit = match name {
        "step limit" => format!("{steps} steps, and the search looks only at far shorter runs"),
        "depth limit" => format!("{depth} nested calls"),
        "size limit" => format!("{size} elements in an array or bytes in a string"),
        "memory limit" => format!("{} MiB of values", memory >> 20),
        "nesting limit" => return Some(format!("In a test, {}", Limit::Nesting)),
        _ => return None,
    };
    Some(format!("A test has a limit of {limit}"))
}

fn blank(ty: Type) -> String {
    format::literal(&Value::default_of(ty)).unwrap_or_else(|| "0".to_owned())
}

fn mock(translation: &Translation, caller: &Function, name: &str) -> Option<String> {
    let (returns, parameters) = match builtins::find(name) {
        Some(builtin) => {
            let own = builtin.parameters.iter().filter(|parameter| !parameter.optional);
            let own = own.map(|it| format!("{} {}{}", it.ty, if it.by_reference { "&" } else { "" }, it.name));
            let has_more = builtin.repeated > 0 || builtin.parameters.iter().any(|parameter| parameter.optional);
            (builtin.returns, own.chain(has_more.then(|| "...".to_owned())).collect())
        }
        None => undefined_signature(translation, caller, name).unwrap_or((Type::Any, vec!["...".to_owned()])),
    };
    let answer = match returns {
        Type::Void => String::new(),
        _ => format!("  return sp_ask(sp_external, \"{name}\", {});\n", blank(returns)),
    };
    let head = format!("{returns} mock_{}({})", name.replace("::", "_"), parameters.join(", "));
    Some(format!("{head}\n{{\n  // Answer as the real one does. The search varies what sp_ask returns.\n{answer}}}\n"))
}

/// As the caller uses it.
fn undefined_signature(translation: &Translation, caller: &Function, name: &str) -> Option<(Type, Vec<String>)> {
    let mut calls = caller.instructions().filter_map(|instruction| caller.unmodelled_call(translation, instruction));
    let call = calls.find(|call| call.name == name)?;
    let parameter = |(number, access)| format!("anytype {}argument{number}", if access == 'w' { "&" } else { "" });
    Some((call.returns?, (1..).zip(call.access.chars()).map(parameter).collect()))
}

/// Each parameter with its type and name.
fn parameters(project: &Project, function: FunctionId) -> Vec<(Type, String)> {
    let syntax = project.module(function.module).syntax(function.index);
    let names = syntax.iter().flat_map(|syntax| &syntax.parameters).map(|parameter| parameter.name.text.to_string());
    project.signature(function).parameters.iter().map(|declared| declared.ty).zip(names).collect()
}

fn names(parameters: &[(Type, String)]) -> String {
    parameters.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
}

fn factory(project: &Project, user: FunctionId, name: &str) -> Option<String> {
    let class = project.find_type(user.module, name)?.object_class()?;
    let parameters = parameters(project, project.class(class.id).constructor);
    let declared: Vec<_> = parameters.iter().map(|(ty, name)| format!("{ty} {name}")).collect();
    Some(format!(
        "shared_ptr<{name}> factory_{name}({})\n{{\n  shared_ptr<{name}> made = new {name}({});\n  \
         // Bring it into the state that the code needs. The search varies the parameters.\n  return made;\n}}\n",
        declared.join(", "),
        names(&parameters)
    ))
}

fn seed(project: &Project, function: &Function) -> Option<String> {
    let module = project.module(function.id.module);
    if !module.is_library() || project.class_of(function.id).is_some() {
        return None;
    }
    let parameters = parameters(project, function.id);
    let variables: String = parameters.iter().map(|(ty, name)| format!("  {ty} {name} = {};\n", blank(*ty))).collect();
    Some(format!("void seed_{0}()\n{{\n{variables}  {0}({1});\n}}\n", function.name, names(&parameters)))
}
