//! Declared types: of variables, functions, classes and enums.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_grammar::ast::{self, ExprKind, Modifier};
use semipure_runtime::operators::{self, UnaryOp};
use semipure_runtime::{ClassId, Context, FunctionId, GlobalId, Layout, ModuleId, Type, Value, builtins};

use super::{Found, Kind, Project, UNDECLARED, binary_op, literal_value};

/// A longer chain of aliases is taken to be a cycle.
const MAX_ALIASES: u32 = 32;

/// A type, and what else its declaration tells about a value's members.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declared {
    pub ty: Type,
    pub(crate) category: Category,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Category {
    Plain,
    /// A shape, or an array of them.
    Shape,
    /// An object of a class that nothing defines.
    Foreign,
}

impl From<Type> for Declared {
    fn from(ty: Type) -> Declared {
        Declared { ty, category: Category::Plain }
    }
}

/// The types that a function takes and returns.
pub struct Signature {
    pub returns: Declared,
    pub parameters: Vec<Declared>,
    /// How many parameters come before the first one with a default.
    pub required: usize,
    /// The class of `this`; `None` for a static method.
    pub receiver: Option<ClassId>,
}

/// What a class has, inherited members included.
pub struct ClassInfo {
    pub layout: Arc<Layout>,
    pub constructor: FunctionId,
    /// The methods are its own and the inherited ones. An override hides what it overrides.
    pub methods: FxHashMap<String, FunctionId>,
    /// Whether one of its methods has no body.
    pub is_abstract: bool,
    /// These are the positions in the layout of the fields that code outside the class may assign.
    pub public_fields: Vec<usize>,
    pub(crate) fields: FxHashMap<Box<str>, Declared>,
    pub(crate) statics: FxHashMap<Box<str>, GlobalId>,
    pub(crate) events: Vec<Box<str>>,
}

impl Project {
    /// Finds a built-in type, a class, an enum or an alias by its one-word name.
    pub fn find_type(&self, from: ModuleId, name: &str) -> Option<Type> {
        Type::named(name).or_else(|| self.find_own_type(from, name).map(|(ty, _)| ty))
    }

    /// A class, an enum or an alias of a known type, and the module that defines the name.
    pub(crate) fn find_own_type(&self, from: ModuleId, name: &str) -> Option<(Type, ModuleId)> {
        self.class_or_enum(from, name).or_else(|| {
            let (module, target) = self.alias(from, name)?;
            match self.declared(module, Some(target)) {
                Declared { category: Category::Foreign, .. } => None,
                Declared { ty, .. } => Some((ty, module)),
            }
        })
    }

    fn class_or_enum(&self, from: ModuleId, name: &str) -> Option<(Type, ModuleId)> {
        if let Some(Found { module, index, .. }) = self.resolve(from, Kind::Class, name) {
            return Some((Type::class(name, ClassId { module, index }), module));
        }
        let Found { module, index, .. } = self.resolve(from, Kind::Enum, name)?;
        Some((*self.module(module).enums[index as usize].get_or_init(|| self.enum_type(module, index)), module))
    }

    fn alias(&self, from: ModuleId, name: &str) -> Option<(ModuleId, &ast::TypeName)> {
        let Found { module, index, .. } = self.resolve(from, Kind::Alias, name)?;
        Some((module, &self.module(module).script.aliases[index as usize].ty))
    }

    /// The name of the undefined class that a type is, behind any aliases. A pointer to one is none.
    pub(crate) fn foreign_class<'a>(&'a self, mut from: ModuleId, mut name: &'a ast::TypeName) -> Option<&'a str> {
        if self.declared(from, Some(name)).category != Category::Foreign {
            return None;
        }
        for _ in 0..MAX_ALIASES {
            let Some(target) = self.alias(from, &name.name) else { break };
            (from, name) = target;
        }
        if name.argument.is_none() { Some(&name.name) } else { None }
    }

    /// What is declared without a type is an `anytype`.
    pub(crate) fn declared(&self, from: ModuleId, name: Option<&ast::TypeName>) -> Declared {
        name.map_or(Type::Any.into(), |name| self.declared_behind(from, name, 0))
    }

    fn declared_behind(&self, from: ModuleId, name: &ast::TypeName, aliases: u32) -> Declared {
        if let Some(argument) = &name.argument {
            let argument = self.declared_behind(from, argument, aliases);
            return match &*name.name {
                "vector" => Declared { ty: Type::Vector(argument.ty.interned()), ..argument },
                _ if argument.category == Category::Foreign => argument,
                _ => Declared { ty: Type::Pointer(argument.ty.interned()), ..argument },
            };
        }
        if let Some(ty) = Type::named(&name.name).or_else(|| Some(self.class_or_enum(from, &name.name)?.0)) {
            let is_shape = matches!(name.name.trim_start_matches("dyn_"), "shape" | "idispatch");
            return Declared { ty, category: if is_shape { Category::Shape } else { Category::Plain } };
        }
        match self.alias(from, &name.name) {
            Some((module, target)) if aliases < MAX_ALIASES => self.declared_behind(module, target, aliases + 1),
            _ => Declared { ty: Type::Any, category: Category::Foreign },
        }
    }

    /// Whether the end of a value of this type may run a destructor.
    pub(crate) fn needs_destruction(&self, ty: Type) -> bool {
        let destructible = self.destructible.get_or_init(|| {
            let mut classes = FxHashSet::default();
            for module in self.modules() {
                for (index, class) in (0..).zip(&module.script.tree.classes) {
                    if class.methods.iter().any(|method| method.name.text.starts_with('~')) {
                        classes.extend(&self.class(ClassId { module: module.id, index }).layout.lineage);
                    }
                }
            }
            classes
        });
        if destructible.is_empty() {
            return false;
        }
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Dyn(inner) | Type::Vector(inner) | Type::Pointer(inner) => pending.push(*inner),
                Type::Class(class) if seen.insert(class.id) => {
                    let info = self.class(class.id);
                    if destructible.contains(&class.id) || info.methods.keys().any(|name| name.starts_with('~')) {
                        return true;
                    }
                    pending.extend(info.layout.fields.iter().map(|(_, ty)| *ty));
                }
                _ => {}
            }
        }
        false
    }

    /// Returns a function's signature, with its types resolved.
    pub fn signature(&self, id: FunctionId) -> &Signature {
        let module = self.module(id.module);
        let item = &module.functions[id.index as usize];
        item.signature.get_or_init(|| {
            let syntax = module.syntax(id.index);
            let parameters = syntax.map_or(&[][..], |syntax| &syntax.parameters);
            let is_static = syntax.is_some_and(|syntax| syntax.modifiers.has(Modifier::Static));
            Signature {
                returns: match syntax {
                    Some(syntax) if !self.is_constructor(id) => self.declared(id.module, syntax.returns.as_ref()),
                    _ => Type::Void.into(),
                },
                parameters: parameters
                    .iter()
                    .map(|parameter| self.declared(id.module, parameter.ty.as_ref()))
                    .collect(),
                required: parameters
                    .iter()
                    .rposition(|parameter| parameter.default.is_none())
                    .map_or(0, |last| last + 1),
                receiver: if is_static { None } else { self.class_of(id) },
            }
        })
    }

    /// Returns the class that a method is written in.
    pub fn class_of(&self, id: FunctionId) -> Option<ClassId> {
        self.module(id.module).functions[id.index as usize].class.map(|index| ClassId { module: id.module, index })
    }

    /// Whether it is the constructor of a class, written or implied.
    pub fn is_constructor(&self, id: FunctionId) -> bool {
        let module = self.module(id.module);
        let is_named_so = |class: ClassId| {
            module.syntax(id.index).is_none_or(|syntax| *syntax.name.text == *module.class_name(class.index))
        };
        self.class_of(id).is_some_and(is_named_so)
    }

    /// Returns `x` for a global, and `Class::x` for a static member.
    pub fn global_name(&self, id: GlobalId) -> String {
        if id.module == UNDECLARED {
            return self.undeclared_variable(id.index).0.clone();
        }
        let module = self.module(id.module);
        let name = &module.global_syntax(id.index).1.name.text;
        match module.globals[id.index as usize].class {
            Some(class) => format!("{}::{name}", module.class_name(class)),
            None => name.to_string(),
        }
    }

    /// Returns the type of a global. One declared without a type has that of its value, if that is a constant.
    pub fn global_type(&self, id: GlobalId) -> Declared {
        if id.module == UNDECLARED {
            return self.undeclared_variable(id.index).1.into();
        }
        let (declaration, variable) = self.module(id.module).global_syntax(id.index);
        if declaration.ty.is_none()
            && let Some(initial) = &variable.initial
            && let Some(value) = self.constant_value(id.module, initial, &[], 0)
        {
            return value.ty().into();
        }
        self.declared(id.module, declaration.ty.as_ref())
    }

    pub(crate) fn is_declared_const(&self, id: GlobalId) -> bool {
        id.module != UNDECLARED && self.module(id.module).global_syntax(id.index).0.modifiers.has(Modifier::Const)
    }

    pub(crate) fn class_syntax(&self, id: ClassId) -> &ast::Class {
        &self.module(id.module).script.tree.classes[id.index as usize]
    }

    pub(crate) fn base_class(&self, id: ClassId) -> Option<ClassId> {
        let Found { module, index, .. } =
            self.resolve(id.module, Kind::Class, &self.class_syntax(id).base.as_ref()?.text)?;
        Some(ClassId { module, index })
    }

    /// Returns the members of a class.
    pub fn class(&self, id: ClassId) -> &ClassInfo {
        self.module(id.module).classes[id.index as usize].get_or_init(|| self.class_info(id))
    }

    fn class_info(&self, id: ClassId) -> ClassInfo {
        let mut lineage = vec![id];
        while let Some(base) = self.base_class(lineage[lineage.len() - 1]).filter(|base| !lineage.contains(base)) {
            lineage.push(base);
        }
        let (mut layout, mut public_fields, mut fields) = (Vec::new(), Vec::new(), FxHashMap::default());
        let (mut methods, mut statics, mut events) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        let mut constructor = FunctionId { module: id.module, index: 0 };
        for class in lineage.iter().rev() {
            let (module, syntax) = (self.module(class.module), self.class_syntax(*class));
            for list in syntax.fields.iter().filter(|list| !list.modifiers.has(Modifier::Static)) {
                let declared = self.declared(class.module, list.ty.as_ref());
                for variable in &list.variables {
                    if is_public(syntax, &list.modifiers) && !list.modifiers.has(Modifier::Const) {
                        public_fields.push(layout.len());
                    }
                    layout.push((variable.name.text.to_string(), declared.ty));
                    fields.insert(variable.name.text.clone(), declared);
                }
            }
            for global in module.statics_of(class.index) {
                statics.insert(module.global_syntax(global.index).1.name.text.clone(), global);
            }
            for function in module.methods_of(class.index) {
                match module.syntax(function.index) {
                    Some(method) if !self.is_constructor(function) => {
                        methods.insert(method.name.text.to_string(), function);
                    }
                    _ => constructor = function,
                }
            }
            events.extend(syntax.events.iter().map(|event| event.name.text.clone()));
        }
        let lacks_body =
            |id: &FunctionId| self.module(id.module).syntax(id.index).is_some_and(|it| it.body == ast::Body::Absent);
        let is_abstract = methods.values().any(lacks_body);
        let Type::Class(class) = Type::class(&self.class_syntax(id).name.text, id) else { unreachable!() };
        let layout = Arc::new(Layout { class, lineage, fields: layout });
        ClassInfo { layout, constructor, methods, is_abstract, public_fields, fields, statics, events }
    }

    /// Whether code outside its class or library may call it.
    pub(crate) fn is_public(&self, id: FunctionId) -> bool {
        self.module(id.module).syntax(id.index).is_none_or(|syntax| match self.class_of(id) {
            Some(class) => is_public(self.class_syntax(class), &syntax.modifiers),
            None => !syntax.modifiers.has(Modifier::Private),
        })
    }

    fn enum_type(&self, module: ModuleId, index: u32) -> Type {
        let syntax = &self.module(module).script.tree.enums[index as usize];
        let mut variants: Vec<(String, i32)> = Vec::new();
        for variant in &syntax.variants {
            let given = variant
                .initial
                .as_ref()
                .and_then(|value| self.constant_value(module, value, &variants, 0)?.as_integer());
            let next = variants.last().map_or(0, |(_, last)| last.wrapping_add(1));
            variants.push((variant.name.text.to_string(), given.map_or(next, |value| value as i32)));
        }
        Type::enumeration(&syntax.name.text, variants)
    }

    /// Gives the value of a literal or of the name of a constant. Local variables are not looked at.
    pub fn value_of_constant(&self, from: ModuleId, expr: &ast::Expr) -> Option<Value> {
        if let ExprKind::Name(name) = &expr.kind
            && self.find_global(from, &name.text).is_some_and(|global| self.is_input(global) && !self.is_fixed(global))
        {
            return None;
        }
        self.constant_value(from, expr, &[], 0)
    }

    /// The value of an expression made of literals, operators, constants and earlier variants of an enum.
    fn constant_value(
        &self,
        from: ModuleId,
        expr: &ast::Expr,
        variants: &[(String, i32)],
        depth: u32,
    ) -> Option<Value> {
        let context = &mut Context::default();
        let value = |expr| self.constant_value(from, expr, variants, depth + 1);
        match &expr.kind {
            _ if depth > 16 => None,
            ExprKind::Literal(literal) => Some(literal_value(literal)),
            ExprKind::Unary { op: ast::UnaryOp::Minus, operand } => {
                operators::unary(context, UnaryOp::Minus, &value(operand)?).ok()
            }
            ExprKind::Binary { op, left, right } => {
                operators::binary(context, binary_op(*op)?, &value(left)?, &value(right)?).ok()
            }
            ExprKind::Name(name) | ExprKind::Scoped { name, .. } => {
                let variant =
                    variants.iter().find(|(variant, _)| **variant == *name.text).map(|(_, value)| (*value).into());
                variant.or_else(|| builtins::constant(&name.text)).or_else(|| {
                    let global = self.find_global(from, &name.text)?;
                    let initial = self.module(global.module).global_syntax(global.index).1.initial.as_ref()?;
                    self.constant_value(global.module, initial, &[], depth + 4)
                })
            }
            _ => None,
        }
    }
}

/// Members are private in a class and public in a struct unless they say otherwise.
pub(crate) fn is_public(class: &ast::Class, modifiers: &ast::Modifiers) -> bool {
    let is_hidden = modifiers.has(Modifier::Private) || modifiers.has(Modifier::Protected);
    modifiers.has(Modifier::Public) || (class.is_struct && !is_hidden)
}
