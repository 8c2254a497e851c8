//! Functions, declarations, types and directives.

use super::{Builder, Built, Children, Node};
use crate::ast::{
    Alias, Body, Class, Declaration, Directive, Enum, Expr, ExprKind, Function, Modifier, Modifiers, Name, Parameter,
    Span, TypeName, Uses, Variable,
};
use crate::error::RawError;
use crate::syntax::{Rule, first_missing};

pub(crate) enum Item {
    Uses(Uses),
    Directive(Directive),
    Declaration(Declaration),
    Function(Function),
    Enum(Enum),
    Alias(Alias),
    /// `class Pump;` says nothing that the definition does not.
    Forward(Name),
    /// Without its members.
    Class(Class),
}

impl Builder {
    pub fn item(self, node: Node<'_>) -> Built<Item> {
        let span = self.span(&node);
        // A directive is an item of its own, so its `#` is where the text starts.
        let from_hash = Span { start: self.base, ..span };
        Ok(match node.as_rule() {
            Rule::uses => {
                let quoted = node.into_inner().required().as_str();
                Item::Uses(Uses { library: quoted[1..quoted.len() - 1].to_owned(), span: from_hash })
            }
            rule @ (Rule::event | Rule::property) => {
                let keyword = if rule == Rule::event { "event" } else { "property" }.into();
                let mut children = node.into_inner();
                children.optional(Rule::type_name);
                Item::Directive(Directive { keyword, name: self.name(&children.required()), span: from_hash })
            }
            Rule::enumeration => {
                let mut children = node.into_inner().filter(|child| child.as_rule() != Rule::modifier);
                let name = self.name(&children.next().expect("an enum has a name"));
                let variants = children.map(|variant| self.variable(variant, None)).collect::<Built<_>>()?;
                Item::Enum(Enum { name, variants, span })
            }
            Rule::alias => {
                let mut children = node.into_inner();
                self.modifiers_and_type(&mut children);
                let name = self.name(&children.required());
                Item::Alias(Alias { name, ty: self.type_name(children.required()), span })
            }
            Rule::forward => {
                Item::Forward(self.name(&node.into_inner().next_back().expect("the rule ends with a name")))
            }
            Rule::class_head => Item::Class(self.class_head(node)),
            Rule::function => Item::Function(self.function(node, None)?),
            _ => Item::Declaration(self.declaration(node)?),
        })
    }

    /// If `node` is a function, the parts of its head that end before its error.
    pub fn head_before(self, node: Node<'_>, error: u32) -> Option<Function> {
        if node.as_rule() == Rule::function { self.function(node, Some(error)).ok() } else { None }
    }

    fn class_head(self, node: Node<'_>) -> Class {
        let span = self.span(&node);
        let is_struct = node.clone().into_inner().any(|child| child.as_str() == "struct");
        let mut names = node.into_inner().filter(|child| child.as_rule() == Rule::name).map(|name| self.name(&name));
        let name = names.next().expect("a class has a name");
        Class { is_struct, name, base: names.next(), fields: Vec::new(), methods: Vec::new(), events: Vec::new(), span }
    }

    /// Reads no part that reaches the offset of an `error`.
    fn function(self, node: Node<'_>, error: Option<u32>) -> Built<Function> {
        let span = self.span(&node);
        let mut children = node.into_inner();
        let (modifiers, returns) = self.modifiers_and_type(&mut children);
        let written = children.required();
        let name = Name { text: written.as_str().replace(' ', "").into(), span: self.span(&written) };
        let parameter_list = Span { start: name.span.end, end: name.span.end };
        let mut function = Function {
            modifiers,
            returns,
            name,
            parameters: Vec::new(),
            variadic: None,
            parameter_list,
            locks: Vec::new(),
            base_call: None,
            body: Body::Absent,
            span,
        };
        let is_sound = |child: &Node<'_>| error.is_none_or(|error| self.span(child).end <= error && is_whole(child));
        for child in children.take_while(is_sound) {
            let span = self.span(&child);
            match child.as_rule() {
                Rule::parameters => {
                    function.parameter_list = span;
                    for parameter in child.into_inner() {
                        match parameter.as_rule() {
                            Rule::ellipsis => function.variadic = Some(self.span(&parameter)),
                            _ => function.parameters.push(self.parameter(parameter)?),
                        }
                    }
                }
                Rule::base_call => {
                    let mut parts = child.into_inner();
                    function.base_call = Some(self.call_by_name(self.name(&parts.required()), parts.required())?);
                }
                Rule::locks => match child.into_inner().next() {
                    Some(locks) => function.locks = self.expressions(locks)?,
                    None => function.modifiers.0.push((Modifier::Synchronized, span)),
                },
                Rule::block => function.body = Body::Block(self.block(child)?),
                _ => {}
            }
        }
        Ok(function)
    }

    fn parameter(self, node: Node<'_>) -> Built<Parameter> {
        let span = self.span(&node);
        let mut children = node.into_inner();
        let (modifiers, ty) = self.modifiers_and_type(&mut children);
        let by_reference = children.optional(Rule::reference).is_some();
        let name = self.name(&children.required());
        let default = children.next().map(|default| self.expression(default)).transpose()?;
        Ok(Parameter { is_const: modifiers.has(Modifier::Const), ty, by_reference, name, default, span })
    }

    pub(super) fn declaration(self, node: Node<'_>) -> Built<Declaration> {
        let span = self.span(&node);
        let mut children = node.into_inner();
        let (modifiers, ty) = self.modifiers_and_type(&mut children);
        let variables = children.map(|variable| self.variable(variable, ty.as_ref())).collect::<Built<_>>()?;
        Ok(Declaration { modifiers, ty, variables, span })
    }

    fn variable(self, node: Node<'_>, ty: Option<&TypeName>) -> Built<Variable> {
        let span = self.span(&node);
        let mut children = node.into_inner();
        let name = self.name(&children.required());
        let initial = match children.next() {
            Some(arguments) if arguments.as_rule() == Rule::arguments => {
                let start = self.span(&arguments).start;
                let ty = ty.ok_or_else(|| RawError::new(start, "expected `=`, found `(`"))?;
                Some(self.call_by_name(Name { text: ty.name.clone(), span: Span { start, end: start } }, arguments)?)
            }
            value => value.map(|value| self.expression(value)).transpose()?,
        };
        Ok(Variable { name, initial, span })
    }

    fn call_by_name(self, name: Name, arguments: Node<'_>) -> Built<Expr> {
        self.postfix(Expr { span: name.span, kind: ExprKind::Name(name) }, arguments)
    }

    /// Modifiers may stand on both sides of the type.
    fn modifiers_and_type<'a>(self, children: &mut impl Children<'a>) -> (Modifiers, Option<TypeName>) {
        let (mut modifiers, mut ty) = (Modifiers::default(), None);
        loop {
            if let Some(word) = children.optional(Rule::modifier) {
                modifiers.0.push((modifier(word.as_str()), self.span(&word)));
            } else if let Some(node) = children.optional(Rule::type_name) {
                ty = Some(self.type_name(node));
            } else {
                return (modifiers, ty);
            }
        }
    }

    pub(super) fn type_name(self, node: Node<'_>) -> TypeName {
        let (span, text) = (self.span(&node), node.as_str());
        let mut children = node.into_inner();
        let name = match children.next() {
            Some(template) if template.as_rule() == Rule::template => template.as_str(),
            _ => one_word(text),
        };
        TypeName { name: name.into(), argument: children.next().map(|inner| Box::new(self.type_name(inner))), span }
    }
}

fn is_whole(node: &Node<'_>) -> bool {
    first_missing(node.clone().into_inner()).is_none()
}

fn one_word(ty: &str) -> &str {
    match ty.split_once(' ').map(|(sign, size)| (sign, size.trim_start())) {
        None if ty == "unsigned" => "uint",
        None => ty,
        Some(("unsigned", "int")) => "uint",
        Some(("unsigned", "long")) => "ulong",
        Some((_, size)) => size,
    }
}

fn modifier(word: &str) -> Modifier {
    match word {
        "const" => Modifier::Const,
        "global" => Modifier::Global,
        "private" => Modifier::Private,
        "protected" => Modifier::Protected,
        "public" => Modifier::Public,
        "static" => Modifier::Static,
        _ => Modifier::Synchronized,
    }
}
