//! Where a piece of code names other things. Dependencies are read from this, and twins are written from it.

use std::collections::BTreeSet;
use std::fmt;

use semipure_grammar::ast::Span;
use semipure_runtime::builtins::Family;
use semipure_runtime::{ClassId, FunctionId, GlobalId, ModuleId};

use crate::sema::project::Project;

/// All that one function or initialiser names, each with its place in the text.
#[derive(Default)]
pub struct Mentions {
    pub calls: Vec<CallSite>,
    pub globals: Vec<GlobalUse>,
    /// Free functions that it makes a `function_ptr` of, or whose name it gives to the environment.
    pub callbacks: Vec<(FunctionId, Option<Span>)>,
    /// The names of its class's methods that it gives to the environment.
    pub(crate) method_callbacks: Vec<String>,
    pub outside: Vec<OutsideCall>,
    /// The modules that define what it names.
    pub modules: BTreeSet<ModuleId>,
    /// Whether it runs code whose signature is fixed: methods, constructors, functions behind pointers.
    pub(crate) runs_fixed_signatures: bool,
    /// The classes that it makes objects of, or whose static methods it uses.
    pub(crate) classes: BTreeSet<ClassId>,
    /// Where it makes a `function_ptr` of a method.
    pub(crate) method_pointers: Vec<(FunctionId, Span)>,
    /// Where its text, left as it is, may reach the outside.
    pub(crate) hazards: Vec<(Span, Cause)>,
    /// The changes that its twin needs whatever its callees depend on.
    pub(crate) edits: Vec<Edit>,
    pub(crate) adapters: BTreeSet<Adapter>,
}

/// A call of a free function.
pub struct CallSite {
    pub function: FunctionId,
    pub(crate) name: Span,
    /// Where a twin's further arguments go.
    pub(crate) gap: Gap,
    /// The place of the insertion among [`Mentions::edits`], for those at one offset.
    pub(crate) order: usize,
}

/// A place in a list of arguments or parameters.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub(crate) offset: u32,
    pub(crate) after_some: bool,
    pub(crate) before_some: bool,
}

/// One place where a global is read or written.
pub struct GlobalUse {
    pub global: GlobalId,
    pub written: bool,
    pub span: Span,
}

/// A call that a model answers.
pub struct OutsideCall {
    pub name: String,
    pub family: Family,
    /// Whether the model knows this call, rather than answering anything.
    pub is_modelled: bool,
    pub span: Span,
}

/// Why a piece of code cannot be shown to be pure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// It calls this built-in, which touches the outside or calls by name.
    LiveBuiltin(&'static str),
    /// It does what this model stands for.
    Model(String),
    UndefinedFunction(String),
    UndefinedClass(String),
    /// This `#uses` loads an extension, or a library that is missing or encrypted.
    UnknownLibrary(String),
    SyntaxError,
    /// It has a construct whose meaning is not known.
    Unsupported(String),
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::LiveBuiltin(name) => write!(out, "it calls {name}"),
            Cause::Model(model) => write!(out, "it reaches the outside, as {model} models it"),
            Cause::UndefinedFunction(name) => write!(out, "the function {name} is not defined"),
            Cause::UndefinedClass(name) => write!(out, "the class {name} is not defined"),
            Cause::UnknownLibrary(name) => write!(out, "it loads {name}, which is missing, encrypted or an extension"),
            Cause::SyntaxError => out.write_str("it has a syntax error"),
            Cause::Unsupported(what) => write!(out, "it has {what}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
    pub(crate) role: Role,
    /// Inner expressions are bound, and so numbered, before outer ones.
    pub(crate) order: usize,
}

/// Decides among edits that start at one offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Ends the expression before it.
    Close,
    /// Starts a call around the expression after it.
    Open,
    Replace,
}

/// A CTRL function that packs its arguments for a model and copies the written ones back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Adapter {
    pub(crate) model: FunctionId,
    /// One letter, `r` or `w`, for each packed argument.
    pub(crate) access: String,
}

impl Adapter {
    pub(crate) fn name(&self, project: &Project) -> String {
        let access = if self.access.is_empty() { "0" } else { &self.access };
        format!("{}_{access}", project.module(self.model.module).function_name(self.model.index))
    }
}

impl Gap {
    /// After the first `count` of the items in the list that `parentheses` spans.
    pub(crate) fn after(count: usize, items: &[Span], parentheses: Span) -> Gap {
        let last = items[..count.min(items.len())].last();
        Gap {
            offset: last.map_or(parentheses.start + 1, |item| item.end),
            after_some: last.is_some(),
            before_some: items.len() > count,
        }
    }

    /// `items` with the commas that they need there.
    pub(crate) fn filled(self, items: &str) -> String {
        match self {
            Gap { after_some: true, .. } => format!(", {items}"),
            Gap { before_some: true, .. } => format!("{items}, "),
            _ => items.to_owned(),
        }
    }
}

impl Mentions {
    /// Whether a part of the code could not be bound, so that it may do more than is listed here.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.hazards.iter().any(|(_, cause)| matches!(cause, Cause::SyntaxError | Cause::Unsupported(_)))
    }

    pub(crate) fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.edit(span, text.into(), Role::Replace);
    }

    pub(crate) fn open(&mut self, offset: u32, text: impl Into<String>) {
        self.edit(Span { start: offset, end: offset }, text.into(), Role::Open);
    }

    pub(crate) fn close(&mut self, offset: u32, text: impl Into<String>) {
        self.edit(Span { start: offset, end: offset }, text.into(), Role::Close);
    }

    fn edit(&mut self, span: Span, text: String, role: Role) {
        self.edits.push(Edit { span, text, role, order: self.next_order() });
    }

    pub(crate) fn next_order(&self) -> usize {
        self.edits.len() + self.calls.len()
    }
}
