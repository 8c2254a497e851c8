//! Functions as suites and users name them.

use anyhow::{Result, bail};
use semipure_purify::Project;
use semipure_runtime::FunctionId;

/// The path of a function's file, and its name there.
pub fn place(project: &Project, function: FunctionId) -> (&str, String) {
    let module = project.module(function.module);
    (&module.path, module.qualified_name(function.index))
}

/// What a test of the function depends on: the types, and not the names, of its result and parameters.
pub fn signature(project: &Project, function: FunctionId) -> String {
    let (module, signature) = (project.module(function.module), project.signature(function));
    let Some(syntax) = module.syntax(function.index) else { return String::new() };
    let parameters = syntax.parameters.iter().zip(&signature.parameters).map(|(parameter, declared)| {
        let reference = if parameter.by_reference && !parameter.is_const { " &" } else { "" };
        format!("{}{reference}{}", declared.ty, if parameter.default.is_some() { " = ..." } else { "" })
    });
    let parameters: Vec<_> = parameters.chain(syntax.variadic.map(|_| "...".to_owned())).collect();
    format!("{} {}({})", signature.returns.ty, syntax.name.text, parameters.join(", "))
}

/// Whether `name` is the `full` name of a function, or that without its class or its panel's script.
pub fn is_called(full: &str, name: &str) -> bool {
    full.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with([':', '/']))
}

/// The function with this full name, or the only one whose name ends so.
pub fn find_function(project: &Project, among: &[FunctionId], name: &str) -> Result<FunctionId> {
    let name_of = |id: &FunctionId| project.module(id.module).qualified_name(id.index);
    let all: Vec<_> = among.iter().map(|id| (name_of(id), *id)).collect();
    let exact = all.iter().find(|(full, _)| full == name);
    let partial: Vec<_> = all.iter().filter(|(full, _)| is_called(full, name)).collect();
    match (exact, partial.as_slice()) {
        (Some((_, id)), _) | (None, [(_, id)]) => Ok(*id),
        (None, []) => {
            let nearest = all.iter().min_by_key(|(full, _)| strsim::damerau_levenshtein(name, full));
            let hint = nearest.map(|(full, _)| format!("; did you mean `{full}`?")).unwrap_or_default();
            bail!("there is no function `{name}`{hint}")
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|(full, _)| full.as_str()).collect();
            bail!("`{name}` could be any of {}", names.join(", "))
        }
    }
}
