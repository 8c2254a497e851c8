//! Names used as values.

use std::sync::Arc;

use semipure_grammar::ast::{Name, Span};
use semipure_runtime::{Data, ErrorKind, FunctionId, FunctionRef, GlobalId, Type, Value, builtins, format};

use super::mentions::GlobalUse;
use super::tree::{Expr, ExprKind};
use super::{Binder, Bound, Variable, constant, fail, typed};
use crate::sema::project::{Category, ClassInfo, Declared, Kind, Reason, UNDECLARED};

impl<'p> Binder<'p> {
    pub(super) fn local(&self, name: &str) -> Option<u32> {
        match self.variable(name)? {
            Variable::Local(local) => Some(local),
            Variable::Static(_) => None,
        }
    }

    pub(super) fn variable(&self, name: &str) -> Option<Variable> {
        self.visible.get(name)?.last().copied()
    }

    pub(super) fn own_class(&self) -> Option<&'p ClassInfo> {
        self.class.map(|class| self.project.class(class))
    }

    /// Whether a name before a dot is a variable, and not the name of a shape.
    pub(super) fn is_known(&self, name: &str) -> bool {
        let is_member = |class: &ClassInfo| class.fields.contains_key(name) || class.statics.contains_key(name);
        self.variable(name).is_some()
            || (name == "this" && self.has_this)
            || self.own_class().is_some_and(is_member)
            || self.project.resolve(self.module.id, Kind::Variable, name).is_some_and(|found| {
                // In a panel, a shape of that name is likelier than a library that nothing loads.
                self.module.script.label.is_none() || found.reason <= Reason::LoadCtrlLibs
            })
    }

    pub(super) fn name(&mut self, name: &Name) -> Bound {
        let (text, span) = (&*name.text, name.span);
        if let Some(local) = self.local(text) {
            let declared = Declared { ty: self.locals[local as usize].ty, category: self.categories[local as usize] };
            return typed(ExprKind::Local(local), declared, span);
        }
        if let Some(Variable::Static(global)) = self.variable(text) {
            return self.global(global, span);
        }
        if let Some(member) = self.own_class().and_then(|class| self.member(class, name, span, true)) {
            return member;
        }
        if let Some(value) = self.keyword(text, span) {
            return value;
        }
        let found = self.project.resolve(self.module.id, Kind::Variable, text);
        if let Some(value) = self.project.told.get(text).filter(|_| found.is_none()) {
            return constant(value.clone(), span).into();
        }
        let predefined = match found {
            Some(found) if found.reason <= Reason::Uses => None,
            _ => self.project.version().constant(text).or_else(|| builtins::constant(text)),
        };
        match (predefined, found) {
            (Some(value), _) if self.is_closed() || !builtins::constant_varies(text) => {
                predefined_constant(text, value, span).into()
            }
            (None, Some(found)) => self.global(GlobalId { module: found.module, index: found.index }, span),
            _ => match self.project.find_function(self.module.id, text) {
                Some(function) => {
                    self.mentions.callbacks.push((function, Some(span)));
                    self.mentions.modules.insert(function.module);
                    function_pointer(text, Some(function), span).into()
                }
                None => self.global(self.project.undeclared(text), span),
            },
        }
    }

    fn keyword(&mut self, text: &str, span: Span) -> Option<Bound> {
        let value = match text {
            "this" if self.has_this => return Some(self.this(span).into()),
            "this" => {
                self.mentions.replace(span, "\"this\"");
                return Some(Bound { expr: constant("this", span), category: Category::Shape });
            }
            "nullptr" => return Some(constant(Value::NULL, span).into()),
            "__LINE__" => Value::from(self.module.script.line(span.start) as i32),
            "__FILE__" => self.module.path.as_str().into(),
            "__FUNCTION__" => {
                Value::string(self.function.map(|id| self.module.function_name(id.index)).unwrap_or_default())
            }
            _ => return boolean(text).map(|flag| constant(flag, span).into()),
        };
        // A twin has another name and path, and must still say what its original says.
        self.mentions.replace(span, format::literal(&value).unwrap_or_default());
        Some(constant(value, span).into())
    }

    /// A field, static member, method or event of a class. The `whole` span includes any `Class::`.
    fn member(&mut self, class: &ClassInfo, name: &Name, whole: Span, with_fields: bool) -> Option<Bound> {
        if let Some(global) = class.statics.get(&name.text) {
            return Some(self.global(*global, name.span));
        }
        if with_fields && self.has_this && class.fields.contains_key(&name.text) {
            return Some(self.field(self.this(name.span), name, name.span));
        }
        self.method_pointer(class, name, whole)
    }

    /// A method or an event as a value, written as `method`, `Class::method` or `object.method`.
    pub(super) fn method_pointer(&mut self, class: &ClassInfo, name: &Name, whole: Span) -> Option<Bound> {
        let method = class.methods.get(&*name.text).copied();
        match method {
            Some(method) => {
                self.mentions.classes.extend(self.project.class_of(method));
                self.mentions.modules.insert(method.module);
                self.mentions.method_pointers.push((method, whole));
            }
            None if class.events.contains(&name.text) => {}
            None => return None,
        }
        Some(function_pointer(&name.text, method, name.span).into())
    }

    pub(super) fn scoped_name(&mut self, scope: &Name, name: &Name) -> Bound {
        let span = scope.span.to(name.span);
        let Some((ty, module)) = self.project.find_own_type(self.module.id, &scope.text) else {
            let text = format!("{}::{}", scope.text, name.text);
            return match builtins::constant(&text) {
                Some(value) => predefined_constant(&text, value, span).into(),
                None => self.global(self.project.undeclared(&text), span),
            };
        };
        self.mentions.modules.insert(module);
        let found = match ty {
            Type::Enum(enumeration) => {
                let variant = enumeration.variants.iter().find(|(variant, _)| **variant == *name.text);
                variant.map(|(_, value)| constant(Data::Enum(enumeration, *value), span).into())
            }
            Type::Class(class) => self.member(self.project.class(class.id), name, span, self.derives_from(class.id)),
            _ => None,
        };
        let missing = || ErrorKind::UndefinedName.fault(format!("{} has no member {}", scope.text, name.text));
        let mut bound = found.unwrap_or_else(|| fail(missing(), span).into());
        bound.expr.span = span;
        bound
    }

    pub(super) fn derives_from(&self, base: semipure_runtime::ClassId) -> bool {
        self.own_class().is_some_and(|class| class.layout.lineage.contains(&base))
    }

    pub(super) fn global(&mut self, global: GlobalId, span: Span) -> Bound {
        self.mentions.globals.push(GlobalUse { global, written: false, span });
        if global.module != UNDECLARED {
            self.mentions.modules.insert(global.module);
        }
        typed(ExprKind::Global(global), self.project.global_type(global), span)
    }
}

fn predefined_constant(name: &str, value: Value, span: Span) -> Expr {
    let value = constant(value, span);
    let Some(assumption) = builtins::constant_assumption(name) else { return value };
    Expr { ty: value.ty, kind: ExprKind::Assumed(assumption, Box::new(value)), span }
}

fn function_pointer(name: &str, function: Option<FunctionId>, span: Span) -> Expr {
    constant(Data::Function(Some(Arc::new(FunctionRef { name: name.to_owned(), function }))), span)
}

pub(super) fn boolean(name: &str) -> Option<bool> {
    match name {
        "true" | "TRUE" | "True" => Some(true),
        "false" | "FALSE" | "False" => Some(false),
        _ => None,
    }
}
