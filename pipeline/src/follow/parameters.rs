//! Whether a call that was written for one signature has a meaning under another.

use semipure_purify::Project;
use semipure_runtime::FunctionId;

use crate::workspace::signature;

const OPTIONAL: &str = " = ...";
const VARIADIC: &str = "...";
/// Telling which of many parameters of one type was removed is given up after so many steps.
const MAX_STEPS: usize = 10_000;

/// A signature without its function's name.
#[derive(PartialEq)]
pub struct Types<'s> {
    returns: &'s str,
    parameters: Vec<&'s str>,
}

impl Types<'_> {
    pub fn of(signature: &str) -> Types<'_> {
        let (head, list) = signature.trim_end_matches(')').split_once('(').unwrap_or((signature, ""));
        let returns = head.rsplit_once(' ').map_or("", |(returns, _)| returns);
        Types { returns, parameters: list.split(", ").filter(|parameter| !parameter.is_empty()).collect() }
    }
}

/// For each of the first parameters of `function`, its position in the `old` signature. Those after them are new and
/// have defaults. It is `None` if the old call has no meaning now, or more than one.
///
/// `old_names` are those of the first old parameters, as far as they are known.
pub fn kept_parameters(old: &str, old_names: &[&str], project: &Project, function: FunctionId) -> Option<Vec<usize>> {
    let now = signature(project, function);
    let (old, new) = (Types::of(old), Types::of(&now));
    if old == new {
        return Some((0..old.parameters.len()).collect());
    }
    if old.returns != new.returns || old.parameters.contains(&VARIADIC) {
        return None;
    }
    let syntax = project.module(function.module).syntax(function.index)?;
    let new_names: Vec<&str> = syntax.parameters.iter().map(|parameter| &*parameter.name.text).collect();
    let mut search = Alignment {
        old: &old.parameters,
        old_names,
        new: &new.parameters,
        new_names: &new_names,
        found: Vec::new(),
        steps: 0,
    };
    search.extend(&mut Vec::new());
    let longest = search.found.iter().map(Vec::len).max()?;
    search.found.retain(|kept| kept.len() == longest);
    if search.found.len() == 1 && search.steps <= MAX_STEPS { search.found.pop() } else { None }
}

struct Alignment<'a> {
    old: &'a [&'a str],
    old_names: &'a [&'a str],
    new: &'a [&'a str],
    new_names: &'a [&'a str],
    found: Vec<Vec<usize>>,
    steps: usize,
}

impl Alignment<'_> {
    fn extend(&mut self, kept: &mut Vec<usize>) {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return;
        }
        let next = kept.len();
        let is_rest_optional = self.new[next..].iter().all(|ty| ty.ends_with(OPTIONAL) || *ty == VARIADIC);
        if is_rest_optional && self.keeps_names(kept) {
            self.found.push(kept.clone());
        }
        let Some(ty) = self.new.get(next) else { return };
        for position in kept.last().map_or(0, |last| last + 1)..self.old.len() {
            if self.old[position].trim_end_matches(OPTIONAL) == ty.trim_end_matches(OPTIONAL) {
                kept.push(position);
                self.extend(kept);
                kept.pop();
            }
        }
    }

    /// Whether each name that both versions have stands for one parameter.
    fn keeps_names(&self, kept: &[usize]) -> bool {
        self.new_names.iter().enumerate().all(|(new, name)| match self.old_names.iter().position(|old| old == name) {
            Some(old) => kept.get(new) == Some(&old),
            None => true,
        })
    }
}
