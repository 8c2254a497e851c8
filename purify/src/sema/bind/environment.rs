//! Calls of the outside. Each becomes a call of a model, in the tree and in the twin's text alike.

use semipure_grammar::ast::{self, Span};
use semipure_runtime::builtins::{Builtin, Family};
use semipure_runtime::ir::Callee;
use semipure_runtime::{Data, Fault, FunctionId, Type, Value, format};

use super::calls::Site;
use super::mentions::{Adapter, Cause, OutsideCall};
use super::places::as_place;
use super::receivers::takes_receiver;
use super::tree::{Expr, ExprKind, ModelCall};
use super::{Binder, Bound, constant, fail};
use crate::environment::models;
use crate::sema::project::{Category, Origin};

impl Binder<'_> {
    /// `first` is the first argument, if that is bound already.
    pub(super) fn environment_call(
        &mut self,
        builtin: &'static Builtin,
        family: Family,
        site: Site,
        first: Option<Expr>,
    ) -> Bound {
        let mut arguments: Vec<(Expr, bool)> = first.into_iter().map(|first| (first, false)).collect();
        for argument in &site.arguments[arguments.len()..] {
            let parameter = builtin.parameter(arguments.len());
            let argument = if arguments.is_empty() && takes_receiver(builtin.name) {
                self.receiver_argument(argument)
            } else {
                self.outside_argument(argument, parameter.map_or(Type::Any, |parameter| parameter.ty))
            };
            if parameter.is_some_and(|parameter| parameter.by_reference) {
                let place = as_place(argument);
                let is_written = self.can_be_written(&place);
                arguments.push((place, is_written));
            } else {
                arguments.push((argument, false));
            }
        }
        let ty = if builtin.returns.is_open() { answer_type(site.expected) } else { builtin.returns };
        let expr = match self.project.model_of(builtin.name) {
            Some(model) if self.takes_world(model) => {
                self.model_call(builtin.name, family, model, Vec::new(), arguments, site)
            }
            _ => self.any_call(builtin.name, family, ty, arguments, site),
        };
        let is_shape = builtin.name.starts_with("getShape") || matches!(builtin.name, "createComObject" | "addShape");
        Bound {
            expr,
            category: if is_shape && builtin.name != "getShapes" { Category::Shape } else { Category::Plain },
        }
    }

    fn takes_world(&self, model: FunctionId) -> bool {
        self.project.signature(model).parameters.first().is_some_and(|first| first.ty == Type::Mapping)
    }

    pub(super) fn undefined_call(&mut self, name: &str, site: Site) -> Expr {
        self.mentions.hazards.push((site.callee, Cause::UndefinedFunction(name.to_owned())));
        if self.is_closed() || self.module.origin == Origin::Model {
            return fail(Fault::undefined_function(name), site.span());
        }
        if site.callee.start == site.callee.end {
            // `Unknown object(1, 2);` declares an object of a class that nothing defines.
            self.mentions.open(site.callee.start, " = ");
        }
        let arguments = self.unknown_arguments(site.arguments);
        self.any_call(name, Family::External, answer_type(site.expected), arguments, site)
    }

    /// The arguments of code that nothing defines, each with whether it is taken to be written.
    pub(super) fn unknown_arguments(&mut self, arguments: &[ast::Expr]) -> Vec<(Expr, bool)> {
        let mut bound = Vec::new();
        for argument in arguments {
            let argument = self.outside_argument(argument, Type::Any);
            let is_written = self.can_be_written(&argument) && self.looks_like_output(&argument);
            bound.push((argument, is_written));
        }
        bound
    }

    /// Objects and functions cannot be handed to a model as they are.
    pub(super) fn outside_argument(&mut self, argument: &ast::Expr, expected: Type) -> Expr {
        let (callbacks, method_pointers) = (self.mentions.callbacks.len(), self.mentions.method_pointers.len());
        let bound = self.expr(argument, expected);
        let name = match &bound.kind {
            ExprKind::Local(0) if self.has_this && self.is_closed() => {
                return Expr { ty: Type::Any, span: bound.span, kind: ExprKind::Address(Box::new(bound)) };
            }
            _ if self.is_closed() => return bound,
            ExprKind::Local(0) if self.has_this => "this".to_owned(),
            ExprKind::Constant(Value { data: Data::Function(Some(function)), .. }) => function.name.clone(),
            ExprKind::Constant(text @ Value { data: Data::String(_), .. }) => {
                let named = self.project.find_callee(self.module.id, &format::plain(text).to_string());
                if let Some(Callee::Function(function)) = named {
                    self.mentions.callbacks.push((function, None));
                    self.mentions.modules.insert(function.module);
                }
                return bound;
            }
            _ => return bound,
        };
        self.mentions.method_callbacks.push(name.clone());
        for (_, span) in &mut self.mentions.callbacks[callbacks..] {
            *span = None;
        }
        self.mentions.method_pointers.truncate(method_pointers);
        self.mentions.replace(argument.span, format!("\"{name}\""));
        constant(name.as_str(), argument.span)
    }

    fn can_be_written(&self, argument: &Expr) -> bool {
        let is_variable = match argument.root().kind {
            ExprKind::Local(local) => !self.facts[local as usize].is_const,
            ExprKind::Global(id) => !self.project.is_declared_const(id),
            _ => false,
        };
        is_variable && argument.ty.object_class().is_none() && argument.ty != Type::Function
    }

    /// Nothing tells which arguments an undefined function writes. Those that have no value yet, and arrays,
    /// which collect errors, are taken to be its outputs.
    fn looks_like_output(&self, argument: &Expr) -> bool {
        let ExprKind::Local(local) = argument.root().kind else { return false };
        let is_this = local == 0 && self.has_this;
        !is_this && (!self.facts[local as usize].is_set || argument.ty.element().is_some())
    }

    /// A call that no model knows: `sp_call` lets the test choose the result and the written arguments.
    fn any_call(&mut self, name: &str, family: Family, ty: Type, arguments: Vec<(Expr, bool)>, site: Site) -> Expr {
        let fallback = Value::default_of(if ty == Type::Void { Type::Int } else { ty });
        let leading = vec![name.into(), fallback, access(&arguments).as_str().into()];
        let call = self.model_call(name, family, self.shipped("sp_call"), leading, arguments, site);
        Expr { ty: if ty == Type::Void { Type::Int } else { ty }, ..call }
    }

    fn model_call(
        &mut self,
        name: &str,
        family: Family,
        model: FunctionId,
        leading: Vec<Value>,
        arguments: Vec<(Expr, bool)>,
        site: Site,
    ) -> Expr {
        let syntax = self.project.module(model.module).syntax(model.index);
        let is_packed =
            syntax.and_then(|syntax| syntax.parameters.last()).is_some_and(|last| &*last.name.text == "arguments");
        let mut callee = self.project.module(model.module).function_name(model.index);
        if is_packed {
            let adapter = Adapter { model, access: access(&arguments) };
            callee = adapter.name(self.project);
            self.mentions.adapters.insert(adapter);
        }
        // An adapter's name tells the access, so its text leaves that out.
        let shown = leading.iter().take(2).map(literal);
        let mut first_arguments: Vec<_> = [models::world_name(family).to_owned()].into_iter().chain(shown).collect();
        if name == "delay"
            && let Some(waiter) = self.waiting_object()
        {
            callee = "sp_delayIn".to_owned();
            first_arguments.push(waiter);
        }
        self.mentions.replace(site.callee, callee);
        let gap = site.gap_after(0);
        self.mentions.close(gap.offset, gap.filled(&first_arguments.join(", ")));

        let mut direct: Vec<_> = leading.into_iter().map(|value| constant(value, site.callee)).collect();
        let packed = if is_packed {
            Some(arguments)
        } else {
            self.note_writes(&arguments);
            direct.extend(arguments.into_iter().map(|(argument, _)| argument));
            None
        };
        self.model(ModelCall { name: name.to_owned(), family, model, direct, packed }, site.span())
    }

    pub(super) fn model(&mut self, call: ModelCall, span: Span) -> Expr {
        self.is_last_error_ours = false;
        self.note_writes(call.packed.as_deref().unwrap_or_default());
        let model = self.project.module(call.model.module).function_name(call.model.index);
        let is_modelled = call.family != Family::External && model != "sp_call";
        self.mentions.hazards.push((span, Cause::Model(model)));
        self.mentions.outside.push(OutsideCall { name: call.name.clone(), family: call.family, is_modelled, span });
        self.mentions.modules.insert(call.model.module);
        Expr { ty: self.project.signature(call.model).returns.ty, kind: ExprKind::Model(Box::new(call)), span }
    }

    fn note_writes(&mut self, arguments: &[(Expr, bool)]) {
        for (argument, _) in arguments.iter().filter(|(_, is_written)| *is_written) {
            self.note_write(argument);
        }
    }

    pub(super) fn shipped(&self, name: &str) -> FunctionId {
        self.project.model_function(name).unwrap_or_else(|| panic!("the models define {name}"))
    }
}

/// The type of an answer from the outside in a context that expects `expected`.
pub(super) fn answer_type(expected: Type) -> Type {
    match expected {
        Type::Pointer(Type::Class(_)) => expected,
        Type::Class(_) | Type::Pointer(_) | Type::Function | Type::Enum(_) | Type::Vector(_) | Type::Mixed => Type::Any,
        other => other,
    }
}

pub(super) fn access(arguments: &[(Expr, bool)]) -> String {
    arguments.iter().map(|(_, is_written)| if *is_written { 'w' } else { 'r' }).collect()
}

pub(super) fn literal(value: &Value) -> String {
    format::literal(value).unwrap_or_else(|| "sp_nothing()".to_owned())
}
