//! Whether anything in the project may write a global. Only the code that has its name is bound for this.

use rustc_hash::FxHashMap;
use semipure_grammar::Node;
use semipure_grammar::ast::{Expr, ExprKind, Literal};
use semipure_runtime::{GlobalId, ModuleId};

use crate::sema::bind::mentions::Mentions;
use crate::sema::project::{Kind, Module, Naming, Origin, Project};

/// The built-ins that reach a variable through a string, which is its name or a script.
const BY_TEXT: &[&str] = &["addGlobal", "copyGlobal", "removeGlobal", "evalScript", "execScript", "startScript"];

impl Project {
    /// Whether some code may write a global that has an initialiser.
    pub(super) fn is_written(&self, id: GlobalId) -> bool {
        let module = self.module(id.module);
        *module.globals[id.index as usize].is_written.get_or_init(|| {
            let mut namings = self.global_names().get(written_name(module, id)).into_iter().flatten();
            namings.any(|naming| match *naming {
                Naming::Function(function) => self.writes(function.module, &self.bind_function(function).mentions, id),
                Naming::Initializer(other) => self.writes(other.module, &self.bind_initializer(other).mentions, id),
                Naming::Opaque(other) => other == id.module || self.can_be_seen(id),
            })
        })
    }

    /// A name that a script does not declare itself may mean another global at run time than it does to us.
    fn writes(&self, writer: ModuleId, mentions: &Mentions, id: GlobalId) -> bool {
        let is_own = |other: GlobalId| other.module == writer || Some(other.module) == self.module(writer).parent;
        let may_be = |other: GlobalId| {
            other == id || (!is_own(other) && self.can_be_seen(id) && self.global_name(other) == self.global_name(id))
        };
        mentions.globals.iter().any(|used| used.written && may_be(used.global))
    }

    /// Whether other files can name it.
    fn can_be_seen(&self, id: GlobalId) -> bool {
        !self.module(id.module).is_private(Kind::Variable, id.index)
    }

    fn global_names(&self) -> &FxHashMap<Box<str>, Vec<Naming>> {
        self.global_names.get_or_init(|| {
            let modules = || self.modules().filter(|module| module.origin < Origin::Model);
            let mut index = Index::default();
            for module in modules() {
                for id in module.global_ids().filter(|id| !self.is_declared_const(*id)) {
                    if module.global_syntax(id.index).1.initial.is_some() {
                        index.0.entry(written_name(module, id).into()).or_default();
                    }
                }
            }
            for module in modules() {
                for id in module.function_ids() {
                    let mut code: Vec<_> = module.syntax(id.index).map(Node::Function).into_iter().collect();
                    if let Some(class) = self.class_of(id)
                        && self.is_constructor(id)
                    {
                        code.extend(self.class_syntax(class).fields.iter().map(Node::Declaration));
                    }
                    index.add_code(&code, Naming::Function(id), module.id);
                }
                for id in module.global_ids() {
                    if let Some(initial) = &module.global_syntax(id.index).1.initial {
                        index.add_code(&[Node::Expr(initial)], Naming::Initializer(id), module.id);
                    }
                }
                for word in module.script.unparsed_words() {
                    index.add(word, Naming::Opaque(module.id));
                }
            }
            index.0
        })
    }
}

#[derive(Default)]
struct Index(FxHashMap<Box<str>, Vec<Naming>>);

impl Index {
    fn add(&mut self, name: &str, naming: Naming) {
        if let Some(namings) = self.0.get_mut(name)
            && namings.last() != Some(&naming)
        {
            namings.push(naming);
        }
    }

    fn add_code(&mut self, code: &[Node], naming: Naming, module: ModuleId) {
        let (mut strings, mut runs_text) = (Vec::new(), false);
        for node in code.iter().flat_map(|node| node.descendants()) {
            let Node::Expr(Expr { kind, .. }) = node else { continue };
            match kind {
                ExprKind::Name(name) | ExprKind::Scoped { name, .. } | ExprKind::Member { name, .. } => {
                    runs_text |= BY_TEXT.contains(&&*name.text);
                    self.add(&name.text, naming);
                }
                ExprKind::Literal(Literal::String(bytes)) => strings.push(bytes),
                _ => {}
            }
        }
        if runs_text {
            let words =
                strings.iter().flat_map(|text| text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_'));
            for word in words.flat_map(str::from_utf8) {
                self.add(word, Naming::Opaque(module));
            }
        }
    }
}

/// The name by which the source knows it, without any class or function.
fn written_name(module: &Module, id: GlobalId) -> &str {
    &module.script.text[module.global_syntax(id.index).1.name.span.range()]
}
