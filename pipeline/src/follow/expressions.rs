//! Renaming inside the CTRL expressions and the actions of a stored test.

use indexmap::IndexMap;
use semipure_grammar::tokens;
use semipure_oracle::suite::{Actions, Case};
use semipure_runtime::{Type, builtins};

use super::outline::{is_name, is_predefined};
use super::renames::is_any_member;
use super::rewrite::{Rewriter, Role, find_function};

impl Rewriter<'_> {
    pub(super) fn expectations(&mut self, case: &mut Case) {
        let actions = case.does();
        let mut all = |texts: &mut IndexMap<String, String>| {
            let old = std::mem::take(texts).into_iter();
            *texts = old
                .map(|(subject, expected)| {
                    let expected = if subject.starts_with("sp_show(") {
                        self.shown_function(&expected)
                    } else {
                        self.value(&expected)
                    };
                    (self.expression(&subject), expected)
                })
                .collect();
        };
        all(&mut case.expect);
        if let Some(accepted) = &mut case.accepted {
            all(&mut accepted.ours);
        }
        let mut renamed = |lines: &[String]| lines.iter().map(|line| self.action(line)).collect();
        let new = match &actions {
            Some(Actions::InOrder(lines)) => Actions::InOrder(renamed(lines)),
            Some(Actions::InAnyOrder(lines)) => Actions::InAnyOrder(renamed(lines)),
            _ => return,
        };
        if Some(&new) != actions.as_ref() {
            case.set_does(&new);
        }
    }

    /// A `function_ptr` has no literal, and is compared by its function's name in quotes.
    fn shown_function(&mut self, text: &str) -> String {
        let (project, home) = (self.changes.project, self.function.module);
        let Some(name) = text.strip_prefix(r#""\""#).and_then(|rest| rest.strip_suffix(r#"\"""#)) else {
            return text.to_owned();
        };
        let is_function = |name: &str| find_function(project, home, name).is_some();
        match self.changes.renames.spellings(name).iter().find(|name| is_function(name)) {
            Some(new) => text.replace(name, new),
            None => text.to_owned(),
        }
    }

    /// Nearly all values are plain literals, which have no name to change.
    pub(super) fn value(&mut self, text: &str) -> String {
        let may_have_name = text.contains("::")
            || (is_name(text) && !text.starts_with("make") && !text.starts_with("sp_"))
            || text.starts_with('(');
        if may_have_name && text != semipure_oracle::suite::VARIES { self.expression(text) } else { text.to_owned() }
    }

    /// Follows the type along `a.b[1].c`, so that a field changes only in the class that renamed it.
    fn expression(&mut self, text: &str) -> String {
        let spans = tokens(text);
        let word = |at: usize| spans.get(at).map_or("", |span| &text[span.range()]);
        let (mut new, mut copied) = (String::new(), 0);
        let (mut ty, mut outer): (Option<Type>, Vec<Option<Type>>) = (None, Vec::new());
        let mut at = 0;
        while at < spans.len() {
            let (first, is_called) = (at, word(at + 1) == "(");
            let replacement = match word(at) {
                "[" => {
                    outer.push(ty.take());
                    None
                }
                "]" => {
                    ty = outer.pop().flatten().and_then(Type::element);
                    None
                }
                "." => None,
                name if is_name(name) && at > 0 && word(at - 1) == "." && !is_called => {
                    let field;
                    (field, ty) = self.field(ty.and_then(Type::object_class).map(|class| class.id), name);
                    Some(field)
                }
                scope if is_name(scope) && word(at + 1) == ":" && word(at + 2) == ":" => {
                    at += 3;
                    ty = None;
                    Some(self.scoped(scope, word(at)))
                }
                name if is_name(name) && !is_called => {
                    let variable;
                    (variable, ty) = self.plain(name);
                    Some(variable)
                }
                _ => {
                    ty = None;
                    None
                }
            };
            if let Some((replacement, last)) = replacement.zip(spans.get(at)) {
                new += &text[copied..spans[first].start as usize];
                new += &replacement;
                copied = last.end as usize;
            }
            at += 1;
        }
        new + &text[copied..]
    }

    fn plain(&mut self, old: &str) -> (String, Option<Type>) {
        let project = self.changes.project;
        if let Some((_, ty)) = self.variables.iter().find(|(name, _)| name == old) {
            return (old.to_owned(), Some(*ty));
        }
        if old.starts_with("sp_") || is_predefined(old, false) {
            return (old.to_owned(), None);
        }
        let is_type = self.changes.renames.spellings(old).iter().any(|name| self.find_type(name).is_some());
        let new = self.name(old, if is_type { Role::Type } else { Role::Global });
        let (module, name) = self.meaning(&new);
        (new, project.find_global(module, &name).map(|global| project.global_type(global).ty))
    }

    /// Gives a variant of an enum, or a static field.
    fn scoped(&mut self, scope: &str, member: &str) -> String {
        let types = self.changes.renames.spellings(scope);
        match types.iter().find_map(|name| Some((name, self.find_type(name)?))) {
            Some((name, Type::Enum(enumeration))) => {
                self.note(scope, name);
                let variant =
                    self.member(member, |name| enumeration.variants.iter().any(|(variant, _)| variant == name));
                format!("{name}::{variant}")
            }
            _ => self.name(&format!("{scope}::{member}"), Role::Global),
        }
    }

    /// An action names callbacks, and the fields of the objects that it shows. All other text in it is data.
    fn action(&mut self, line: &str) -> String {
        let (project, renames, home) = (self.changes.project, self.changes.renames, self.function.module);
        let spans = tokens(line);
        let word = |at: usize| spans.get(at).map_or("", |span| &line[span.range()]);
        let is_wiring = matches!(word(0), "connect" | "disconnect");
        let calls_by_name = word(0) == "call" && builtins::find(word(1)).is_some();
        let class = project.class_of(self.function).map(|class| project.class(class));
        let is_function = |name: &str| {
            project.find_function(home, name).is_some() || class.is_some_and(|class| class.methods.contains_key(name))
        };
        let (mut new, mut copied) = (String::new(), 0);
        for (at, span) in spans.iter().enumerate() {
            let name = word(at).trim_matches('"');
            let is_quoted = name != word(at);
            if renames.of(name).next().is_none() {
                continue;
            }
            let renamed = if is_quoted && word(at + 1) == ":" {
                self.member(name, |name| is_any_member(project, name))
            } else if (is_wiring && (at == 1 || (at == 3 && word(2) == "."))) || (calls_by_name && is_quoted) {
                self.member(name, is_function)
            } else {
                continue;
            };
            new += &line[copied..span.start as usize];
            new += &word(at).replace(name, &renamed);
            copied = span.end as usize;
        }
        new + &line[copied..]
    }
}
