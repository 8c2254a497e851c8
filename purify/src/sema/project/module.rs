//! One script and the list of its items. An item's position in its list is the index in its id.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use semipure_grammar::Script;
use semipure_grammar::ast::{self, Modifier};
use semipure_runtime::{FunctionId, GlobalId, ModuleId, Type};

use super::static_locals::{self, StaticLocals};
use super::{ClassInfo, Origin, Signature};
use crate::environment::models;
use crate::environment::models::SUPPORT_LIBRARY;
use crate::sema::analysis::ModuleMentions;

/// A module is one script: a `.ctl` file, a script inside a panel, or a text given to `evalScript`.
pub struct Module {
    pub id: ModuleId,
    pub origin: Origin,
    /// The path of its file.
    pub path: String,
    pub script: Arc<Script>,
    /// See [`crate::SourceFile::is_guidance`].
    pub is_guidance: bool,
    /// The module whose names it sees as its own: a panel's ScopeLib.
    pub(crate) parent: Option<ModuleId>,
    pub(crate) functions: Vec<FunctionItem>,
    pub(crate) globals: Vec<GlobalItem>,
    static_locals: Vec<StaticLocals>,
    pub(crate) classes: Vec<OnceLock<ClassInfo>>,
    pub(crate) enums: Vec<OnceLock<Type>>,
    /// Its top-level items; the first of a name wins.
    pub(crate) names: FxHashMap<(Kind, Box<str>), u32>,
    /// The public functions that assign to each of its globals.
    pub(crate) writers: OnceLock<FxHashMap<GlobalId, Vec<FunctionId>>>,
    /// The names in it that may be those of classes.
    pub(crate) type_names: OnceLock<FxHashSet<Box<str>>>,
    qualified_names: OnceLock<IndexSet<String>>,
    /// What each `#uses` leads to.
    pub(crate) uses: OnceLock<Vec<Option<ModuleId>>>,
    /// Every module that `#uses` lead to, with the number of steps.
    pub(crate) reach: OnceLock<FxHashMap<ModuleId, u32>>,
    /// Analyses that exist at one time share this, as it is as large as the syntax tree.
    pub(crate) mentions: Mutex<Weak<ModuleMentions>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Function,
    Variable,
    Class,
    Enum,
    Alias,
}

pub(crate) struct FunctionItem {
    pub(crate) class: Option<u32>,
    /// The position among the functions of the script or class; `None` for an implied constructor.
    position: Option<usize>,
    pub(crate) signature: OnceLock<Signature>,
}

pub(crate) struct GlobalItem {
    /// The class of a static member.
    pub(crate) class: Option<u32>,
    /// The function of a static local variable.
    pub(crate) function: Option<u32>,
    declaration: usize,
    variable: usize,
    pub(crate) is_constant: OnceLock<bool>,
    pub(crate) is_written: OnceLock<bool>,
}

impl Module {
    pub(crate) fn new(
        id: ModuleId,
        origin: Origin,
        path: &str,
        script: Arc<Script>,
        parent: Option<ModuleId>,
    ) -> Module {
        let tree = &script.tree;
        let function = |class, position| FunctionItem { class, position, signature: OnceLock::new() };
        let mut functions: Vec<_> = (0..tree.functions.len()).map(|position| function(None, Some(position))).collect();
        let mut static_members = Vec::new();
        for (index, class) in (0..).zip(&tree.classes) {
            functions.extend((0..class.methods.len()).map(|position| function(Some(index), Some(position))));
            if !class.methods.iter().any(|method| method.name.text == class.name.text) {
                functions.push(function(Some(index), None));
            }
            for (at, list) in class.fields.iter().enumerate().filter(|(_, list)| list.modifiers.has(Modifier::Static)) {
                static_members.extend(global_items(list, at).map(|item| GlobalItem { class: Some(index), ..item }));
            }
        }
        let bodies = (0..).zip(&functions).filter_map(|(index, item)| Some((index, item.class, item.syntax(tree)?)));
        let static_locals = static_locals::find(&script, bodies);
        let mut globals: Vec<_> = (0..).zip(&tree.variables).flat_map(|(at, list)| global_items(list, at)).collect();
        for (at, StaticLocals { function, list }) in static_locals.iter().enumerate() {
            globals.extend(global_items(list, at).map(|item| GlobalItem { function: Some(*function), ..item }));
        }
        globals.extend(static_members);

        let mut names = FxHashMap::default();
        let mut define = |kind, items: &mut dyn Iterator<Item = &ast::Name>| {
            for (index, name) in (0..).zip(items) {
                names.entry((kind, name.text.clone())).or_insert(index);
            }
        };
        define(Kind::Function, &mut tree.functions.iter().map(|function| &function.name));
        let lists = tree.variables.iter().chain(static_locals.iter().map(|locals| &locals.list));
        define(Kind::Variable, &mut lists.flat_map(|list| &list.variables).map(|variable| &variable.name));
        define(Kind::Alias, &mut script.aliases.iter().map(|alias| &alias.name));
        define(Kind::Class, &mut tree.classes.iter().map(|class| &class.name));
        define(Kind::Enum, &mut tree.enums.iter().map(|enumeration| &enumeration.name));

        Module {
            id,
            origin,
            path: path.to_owned(),
            is_guidance: false,
            parent,
            functions,
            globals,
            static_locals,
            classes: tree.classes.iter().map(|_| OnceLock::new()).collect(),
            enums: tree.enums.iter().map(|_| OnceLock::new()).collect(),
            names,
            writers: OnceLock::new(),
            type_names: OnceLock::new(),
            qualified_names: OnceLock::new(),
            uses: OnceLock::new(),
            reach: OnceLock::new(),
            mentions: Mutex::default(),
            script,
        }
    }

    /// Lists all its functions, implied constructors included.
    pub fn function_ids(&self) -> impl Iterator<Item = FunctionId> + use<> {
        let module = self.id;
        (0..self.functions.len() as u32).map(move |index| FunctionId { module, index })
    }

    /// Lists its functions and methods that have a body, parsed or not, in source order.
    /// A file of guidance lists only its parameterised tests.
    pub fn functions_with_body(&self) -> Vec<FunctionId> {
        let has_body = |id: &FunctionId| {
            self.syntax(id.index).is_some_and(|syntax| {
                syntax.body != ast::Body::Absent && (!self.is_guidance || syntax.name.text.starts_with("test"))
            })
        };
        let mut functions: Vec<_> = self.function_ids().filter(has_body).collect();
        functions.sort_by_key(|id| self.syntax(id.index).map(|syntax| syntax.span));
        functions
    }

    /// The methods and the constructor that are written in a class.
    pub(crate) fn methods_of(&self, class: u32) -> impl Iterator<Item = FunctionId> + use<> {
        let module = self.id;
        members(&self.functions, |item| item.class, class).map(move |index| FunctionId { module, index })
    }

    pub(crate) fn statics_of(&self, class: u32) -> impl Iterator<Item = GlobalId> + use<> {
        let module = self.id;
        members(&self.globals, |item| item.class, class).map(move |index| GlobalId { module, index })
    }

    /// Lists its globals, then its static local variables, and then the static members of its classes.
    pub fn global_ids(&self) -> impl Iterator<Item = GlobalId> + use<> {
        let module = self.id;
        (0..self.globals.len() as u32).map(move |index| GlobalId { module, index })
    }

    /// Returns the syntax of a function. An implied constructor has none.
    pub fn syntax(&self, function: u32) -> Option<&ast::Function> {
        self.functions[function as usize].syntax(&self.script.tree)
    }

    /// Returns the declaration that a global is in, and its own part of that.
    pub fn global_syntax(&self, global: u32) -> (&ast::Declaration, &ast::Variable) {
        let item = &self.globals[global as usize];
        let tree = &self.script.tree;
        let declaration = match (item.class, item.function) {
            (Some(class), _) => &tree.classes[class as usize].fields[item.declaration],
            (None, Some(_)) => &self.static_locals[item.declaration].list,
            (None, None) => &tree.variables[item.declaration],
        };
        (declaration, &declaration.variables[item.variable])
    }

    /// Finds the global that stands for a static local variable.
    pub(crate) fn static_local(&self, variable: &ast::Variable) -> Option<GlobalId> {
        self.global_ids().find(|id| self.global_syntax(id.index).1.span == variable.span)
    }

    /// Returns `f` for a free function, and `Class::f` for a method.
    pub fn function_name(&self, function: u32) -> String {
        let class = self.functions[function as usize].class.map(|class| self.class_name(class));
        let name = self.syntax(function).map(|syntax| &*syntax.name.text).or(class).unwrap_or_default();
        class.map_or_else(|| name.to_owned(), |class| format!("{class}::{name}"))
    }

    /// Returns a name that is unique in its file. In a panel the script's label comes first: `button1.Clicked/main`.
    pub fn qualified_name(&self, function: u32) -> String {
        self.qualified_names()[function as usize].clone()
    }

    /// In the order of the functions.
    pub(crate) fn qualified_names(&self) -> &IndexSet<String> {
        self.qualified_names.get_or_init(|| {
            let mut counts: FxHashMap<String, usize> = FxHashMap::default();
            let names = self.function_ids().map(|function| {
                let name = self.function_name(function.index);
                let count = counts.entry(name.clone()).or_default();
                *count += 1;
                let name = if *count == 1 { name } else { format!("{name}#{count}") };
                self.script.label.as_ref().map_or_else(|| name.clone(), |label| format!("{label}/{name}"))
            });
            names.collect()
        })
    }

    /// Returns the line of a function's name, or of its class's name for an implied constructor.
    pub fn function_line(&self, function: u32) -> u32 {
        let class = self.functions[function as usize].class.map(|class| &self.script.tree.classes[class as usize].name);
        let name = self.syntax(function).map(|syntax| &syntax.name).or(class);
        self.script.line(name.map_or(0, |name| name.span.start))
    }

    pub(crate) fn class_name(&self, class: u32) -> &str {
        &self.script.tree.classes[class as usize].name.text
    }

    pub(crate) fn find(&self, kind: Kind, name: &str) -> Option<u32> {
        self.names.get(&(kind, name.into())).copied()
    }

    pub(crate) fn is_private(&self, kind: Kind, index: u32) -> bool {
        match kind {
            Kind::Function => self.script.tree.functions[index as usize].modifiers.has(Modifier::Private),
            Kind::Variable => {
                self.globals[index as usize].function.is_some()
                    || self.global_syntax(index).0.modifiers.has(Modifier::Private)
            }
            Kind::Class | Kind::Enum | Kind::Alias => false,
        }
    }

    /// Whether it is one of the built-in models, and no part of the test framework.
    pub(crate) fn is_environment_model(&self) -> bool {
        self.origin == Origin::Model && self.path.starts_with(&format!("scripts/libs/{}/", models::FOLDER))
    }

    /// Whether it is a model, or the library of their adapters, as an output folder holds it.
    pub fn is_copy_of_model(&self) -> bool {
        let Some(library) = self.path.strip_prefix("scripts/libs/") else { return false };
        let name = library.strip_prefix(models::FOLDER).and_then(|rest| rest.strip_prefix('/'));
        let is_model = models::FILES.iter().any(|(file, _)| Some(*file) == name);
        self.origin != Origin::Model && (is_model || library.strip_suffix(".ctl") == Some(SUPPORT_LIBRARY))
    }

    /// Tells whether it is loose statements with no function or class around them.
    pub(crate) fn has_loose_statements(&self) -> bool {
        let tree = &self.script.tree;
        let has_body = |function: &ast::Function| matches!(function.body, ast::Body::Block(_));
        !tree.skipped.is_empty() && tree.classes.is_empty() && !tree.functions.iter().any(has_body)
    }

    /// Whether other scripts can use it without saying so.
    pub fn is_library(&self) -> bool {
        let in_libs = self.path.split('/').any(|part| part.eq_ignore_ascii_case("libs"));
        let is_test = self.path.split('/').any(|part| part.eq_ignore_ascii_case("tests"));
        self.script.label.is_none() && ((in_libs && !is_test) || self.find(Kind::Function, "main").is_none())
    }
}

impl FunctionItem {
    fn syntax<'t>(&self, tree: &'t ast::Tree) -> Option<&'t ast::Function> {
        Some(&self.class.map_or(&tree.functions, |class| &tree.classes[class as usize].methods)[self.position?])
    }
}

/// The variables of `list`, which has the position `declaration` among its kind.
fn global_items(list: &ast::Declaration, declaration: usize) -> impl Iterator<Item = GlobalItem> {
    (0..list.variables.len()).map(move |variable| GlobalItem {
        class: None,
        function: None,
        declaration,
        variable,
        is_constant: OnceLock::new(),
        is_written: OnceLock::new(),
    })
}

/// Items are in the order of their classes.
fn members<T>(items: &[T], class_of: fn(&T) -> Option<u32>, class: u32) -> Range<u32> {
    let start = |class| items.partition_point(|item| class_of(item) < Some(class)) as u32;
    start(class)..start(class + 1)
}
