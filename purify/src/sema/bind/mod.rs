//! From syntax to the resolved tree.

mod calls;
mod collaborators;
mod destructors;
mod environment;
mod expressions;
mod foreign;
pub(crate) mod mentions;
mod names;
mod objects;
mod places;
mod receivers;
mod shapes;
mod special_calls;
mod statements;
pub mod tree;

use rustc_hash::FxHashMap;
use semipure_grammar::ast::{self, Modifier, Span};
use semipure_runtime::ir::Callee;
use semipure_runtime::{ClassId, Fault, FunctionId, GlobalId, ModuleId, Type, Value};

use self::mentions::{Cause, Mentions};
use self::tree::{Body, Expr, ExprKind, Local, Stmt, StmtKind};
use crate::sema::project::{Category, Declared, Module, Project, World};

struct Binder<'p> {
    project: &'p Project,
    module: &'p Module,
    function: Option<FunctionId>,
    /// The class whose members are in scope.
    class: Option<ClassId>,
    /// Whether local 0 is `this`.
    has_this: bool,
    returns: Declared,
    locals: Vec<Local>,
    facts: Vec<LocalFacts>,
    categories: Vec<Category>,
    /// The locals of each name that are in scope, innermost last, and the names in order of declaration.
    visible: FxHashMap<String, Vec<Variable>>,
    declared: Vec<String>,
    mentions: Mentions,
    /// Whether the last call so far that can leave an error is one that the machine performs, and no model.
    is_last_error_ours: bool,
}

/// What a name that is declared inside a function stands for.
#[derive(Clone, Copy)]
enum Variable {
    Local(u32),
    Static(GlobalId),
}

/// What is known of a local variable besides its name and type.
#[derive(Clone, Copy, Default)]
struct LocalFacts {
    by_reference: bool,
    is_const: bool,
    /// Whether anything before this point of the text gives it a value.
    is_set: bool,
}

/// An expression, and what its declaration tells about its members.
struct Bound {
    expr: Expr,
    category: Category,
}

impl Project {
    /// Resolves the names and types in a function. Nothing is kept, so each call does the work again.
    pub fn bind_function(&self, id: FunctionId) -> Body {
        let signature = self.signature(id);
        let mut binder = Binder::new(self, id.module, self.class_of(id), signature.returns);
        binder.function = Some(id);
        if let Some(class) = signature.receiver {
            binder.has_this = true;
            let facts = LocalFacts { by_reference: true, is_set: true, ..LocalFacts::default() };
            binder.declare("this", Type::Class(self.class(class).layout.class).into(), facts);
        }
        let syntax = self.module(id.module).syntax(id.index);
        let parameters = syntax.map_or(&[][..], |syntax| &syntax.parameters);
        for parameter in parameters {
            let declared = binder.declared_type(parameter.ty.as_ref());
            // Nothing can tell a copy from a constant reference, unless a method changes the object.
            let by_reference = parameter.by_reference && (!parameter.is_const || matches!(declared.ty, Type::Class(_)));
            let facts = LocalFacts { by_reference, is_const: parameter.is_const, is_set: !by_reference };
            binder.declare(&parameter.name.text, declared, facts);
        }
        let defaults = parameters.iter().zip(&signature.parameters);
        let defaults =
            defaults.map(|(syntax, declared)| Some(binder.expr(syntax.default.as_ref()?, declared.ty))).collect();

        let mut statements = Vec::new();
        if let Some(class) = signature.receiver
            && self.is_constructor(id)
        {
            statements = binder.construction(class, syntax.and_then(|syntax| syntax.base_call.as_ref()));
        }
        if let Some(syntax) = syntax {
            binder.declared_type(syntax.returns.as_ref());
            statements.push(binder.function_body(syntax));
            let first = usize::from(binder.has_this);
            statements = binder.releasing_parameters(first..first + parameters.len(), statements, syntax.span);
        }
        Body { locals: binder.locals, defaults, statements, mentions: binder.mentions }
    }

    /// Makes a body that returns the global's first value.
    pub fn bind_initializer(&self, id: GlobalId) -> Body {
        let module = self.module(id.module);
        let (declaration, variable) = module.global_syntax(id.index);
        let declared = self.global_type(id);
        let item = &module.globals[id.index as usize];
        let class = item.function.map_or(item.class, |function| module.functions[function as usize].class);
        let class = class.map(|index| ClassId { module: id.module, index });
        let mut binder = Binder::new(self, id.module, class, declared);
        binder.declared_type(declaration.ty.as_ref());
        let value = binder.initial_value(declaration, declared, variable);
        let statements = vec![Stmt { kind: StmtKind::Return(value), span: variable.span }];
        Body { locals: Vec::new(), defaults: Vec::new(), statements, mentions: binder.mentions }
    }

    /// What the `using` declarations of a module mention.
    pub(crate) fn bind_aliases(&self, module: ModuleId) -> Mentions {
        let mut binder = Binder::new(self, module, None, Type::Void.into());
        for alias in &self.module(module).script.aliases {
            binder.declared_type(Some(&alias.ty));
        }
        binder.mentions
    }
}

impl<'p> Binder<'p> {
    fn new(project: &'p Project, module: ModuleId, class: Option<ClassId>, returns: Declared) -> Binder<'p> {
        Binder {
            project,
            module: project.module(module),
            function: None,
            class,
            has_this: false,
            returns,
            locals: Vec::new(),
            facts: Vec::new(),
            categories: Vec::new(),
            visible: FxHashMap::default(),
            declared: Vec::new(),
            mentions: Mentions::default(),
            is_last_error_ours: false,
        }
    }

    fn is_closed(&self) -> bool {
        self.project.world == World::Closed
    }

    fn declare(&mut self, name: &str, declared: Declared, facts: LocalFacts) -> u32 {
        let local = self.locals.len() as u32;
        self.locals.push(Local { name: name.to_owned(), ty: declared.ty, by_reference: facts.by_reference });
        self.facts.push(facts);
        self.categories.push(declared.category);
        self.bring_into_scope(name, Variable::Local(local));
        local
    }

    fn bring_into_scope(&mut self, name: &str, variable: Variable) {
        self.visible.entry(name.to_owned()).or_default().push(variable);
        self.declared.push(name.to_owned());
    }

    fn scoped<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.declared.len();
        let bound = bind(self);
        for name in self.declared.split_off(outer) {
            if let Some(locals) = self.visible.get_mut(&name) {
                locals.pop();
            }
        }
        bound
    }

    /// Resolves a type. In a twin, handles and classes that nothing defines become the types that stand for them.
    fn declared_type(&mut self, name: Option<&ast::TypeName>) -> Declared {
        let declared = self.project.declared(self.module.id, name);
        let Some(name) = name else { return declared };
        let innermost = std::iter::successors(Some(name), |outer| outer.argument.as_deref()).last().unwrap_or(name);
        if declared.category == Category::Foreign || Type::names_handle(&innermost.name) {
            self.mentions.replace(name.span, declared.ty.to_string());
        } else if Type::named(&innermost.name).is_none() {
            self.mentions
                .modules
                .extend(self.project.find_own_type(self.module.id, &innermost.name).map(|(_, module)| module));
        }
        // An array of objects constructs them as it grows, and so does a function that ends without `return`.
        let mut held = declared.ty;
        while let Some(element) = held.element() {
            held = element;
        }
        if let Type::Class(class) = held {
            self.mentions.classes.insert(class.id);
        }
        declared
    }

    /// What a constructor does before its body: the base's constructor, then the fields' initialisers.
    fn construction(&mut self, class: ClassId, base_call: Option<&ast::Expr>) -> Vec<Stmt> {
        let project = self.project;
        let syntax = project.class_syntax(class);
        let mut statements = Vec::new();
        let given = match base_call.map(|call| &call.kind) {
            Some(ast::ExprKind::Call { arguments, .. }) => arguments.as_slice(),
            _ => &[],
        };
        let known_base = project.class(class).layout.lineage.get(1);
        if let Some(&base) = known_base {
            let span = base_call.map_or(syntax.name.span, |call| call.span);
            let constructor = project.class(base).constructor;
            let mut arguments = vec![self.this(span)];
            arguments.extend(self.arguments_for(constructor, given));
            self.mentions.modules.insert(base.module);
            self.mentions.classes.insert(base);
            let call = ExprKind::Call { callee: Callee::Function(constructor), arguments };
            statements.push(Stmt { kind: StmtKind::Expr(Expr { kind: call, ty: Type::Void, span }), span });
        }
        // The constructor's parameters are not in scope in a field's initialiser.
        let parameters = std::mem::take(&mut self.visible);
        for list in syntax.fields.iter().filter(|list| !list.modifiers.has(Modifier::Static)) {
            let declared = self.declared_type(list.ty.as_ref());
            for variable in &list.variables {
                if let Some(initial) = self.initial_value(list, declared, variable) {
                    let field =
                        ExprKind::Field { base: Box::new(self.this(variable.span)), name: variable.name.text.clone() };
                    let target = Expr { kind: field, ty: declared.ty, span: variable.name.span };
                    statements
                        .push(Stmt { kind: StmtKind::Declare { target, initial: Some(initial) }, span: variable.span });
                }
            }
        }
        self.visible = parameters;
        if let (None, Some(base)) = (known_base, &syntax.base) {
            statements.push(Stmt { kind: StmtKind::Expr(self.foreign_base(class, base, given)), span: base.span });
        }
        statements
    }

    fn function_body(&mut self, syntax: &ast::Function) -> Stmt {
        let failure = match &syntax.body {
            ast::Body::Block(block) => {
                let body = Stmt { kind: StmtKind::Block(self.block(&block.statements)), span: block.span };
                let is_synchronized = syntax.modifiers.has(Modifier::Synchronized);
                let own = if is_synchronized { Some(format!("{}()", syntax.name.text)) } else { None };
                return self.locked(own, &syntax.locks, body);
            }
            ast::Body::Absent => format!("{} has no body", syntax.name.text),
            ast::Body::Broken(error) => {
                self.mentions.hazards.push((syntax.name.span, Cause::SyntaxError));
                let error = &self.module.script.errors[*error];
                format!("syntax error at line {}, column {}: {}", error.line, error.column, error.message)
            }
        };
        let span = syntax.name.span;
        Stmt { kind: StmtKind::Expr(fail(Fault::Unsupported(failure), span)), span }
    }

    /// The initialiser, or for an object without one, the call of its constructor.
    fn initial_value(&mut self, list: &ast::Declaration, declared: Declared, variable: &ast::Variable) -> Option<Expr> {
        match (&variable.initial, declared.ty, &list.ty) {
            (Some(initial), ty, _) => Some(self.expr(initial, ty)),
            (None, Type::Class(class), _) => Some(self.construct(class.id, declared.ty, &[], variable.span)),
            (None, _, Some(name)) if declared.category == Category::Foreign => {
                let class = self.project.foreign_class(self.module.id, name)?;
                Some(self.foreign_variable(class, variable.span))
            }
            (None, ..) => None,
        }
    }

    fn this(&self, span: Span) -> Expr {
        Expr { kind: ExprKind::Local(0), ty: self.locals[0].ty, span }
    }

    fn text(&self, span: Span) -> &'p str {
        &self.module.script.text[span.range()]
    }
}

impl From<Expr> for Bound {
    fn from(expr: Expr) -> Bound {
        Bound { expr, category: Category::Plain }
    }
}

fn typed(kind: ExprKind, declared: Declared, span: Span) -> Bound {
    Bound { expr: Expr { kind, ty: declared.ty, span }, category: declared.category }
}

fn constant(value: impl Into<Value>, span: Span) -> Expr {
    let value = value.into();
    Expr { ty: value.ty(), kind: ExprKind::Constant(value), span }
}

fn fail(fault: Fault, span: Span) -> Expr {
    Expr { kind: ExprKind::Fail(fault), ty: Type::Any, span }
}
