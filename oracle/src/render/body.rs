//! The statements of one test.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_purify::{Origin, Project, Twins, UNDECLARED};
use semipure_runtime::scenario::{Input, Invocation, Recipe, Scenario};
use semipure_runtime::{Data, FunctionId, GlobalId, ModuleId, Type, Value, format};
use serde::Serialize;

use super::Test;
use crate::observe::parts::tolerance;
use crate::observe::replay::FORGET_EFFECTS;
use crate::suite::expression::{self, evaluate, is_name};
use crate::suite::names::{Names, RESULT, THIS, identifier, unique};

/// What a template is told about one test.
#[derive(Clone, Serialize)]
pub(crate) struct Body {
    /// The name of its method or function, and of its case in the verdicts.
    pub id: String,
    function: String,
    name: String,
    comments: Vec<String>,
    pub arrange: Vec<String>,
    /// The call as an expression.
    pub call: String,
    /// The call as a statement that keeps its result.
    pub act: String,
    pub throws: bool,
    /// The name for the variable that catches what the call throws.
    pub exception: String,
    pub assertions: Vec<Assertion>,
    /// Whether it calls a free function that a method of `OaTest` would hide from inside the class.
    is_hidden_by_method: bool,
    /// The modules whose twins it needs.
    #[serde(skip)]
    pub modules: BTreeSet<ModuleId>,
    /// The `#uses` of the original, if it calls that.
    #[serde(skip)]
    pub original: Option<String>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Assertion {
    /// As the suite has it, unless the assertion is about an exception.
    #[serde(skip)]
    pub subject: Option<String>,
    pub actual: String,
    pub expected: String,
    delta: Option<String>,
}

struct Writer<'a> {
    twins: &'a Twins<'a>,
    project: &'a Project,
    lines: Vec<String>,
    /// The names that a new local variable must not have.
    taken: FxHashSet<String>,
    modules: BTreeSet<ModuleId>,
    /// Whether the arrangement runs code, which may have effects.
    runs_code: bool,
}

impl Body {
    pub fn new(twins: &Twins, test: &Test) -> Result<Body, String> {
        let (project, scenario, case) = (twins.analysis().project(), test.scenario, test.case);
        let function = scenario.call.function;
        let function_name = project.module(function.module).function_name(function.index);
        if function_name.contains('~') {
            return Err("a destructor cannot be called".to_owned());
        }
        if project
            .module(function.module)
            .qualified_name(function.index)
            .rsplit('/')
            .next()
            .is_some_and(|name| name.contains('#'))
        {
            return Err("an earlier function has the same name".to_owned());
        }
        let mut names = case.given.names(project, function);
        let named = named_globals(test, &names);
        let called = scenario.setup.iter().chain([&scenario.call]).map(|call| twins.call_form(call.function));
        let mut taken: FxHashSet<_> = named.iter().map(|id| twins.global_name(*id)).collect();
        let needs_nothing = !test.footprint.uses_documents
            && taken.is_empty()
            && scenario.facts.is_empty()
            && scenario.setup.is_empty();
        let is_hidden_by_method = called.clone().any(|form| is_framework_method(&form.name));
        taken.extend(called.flat_map(|form| form.further.into_iter().chain([form.name])));

        let modules = named.iter().map(|id| id.module).chain([function.module]).collect();
        let mut writer = Writer { twins, project, lines: Vec::new(), taken, modules, runs_code: false };
        let mut locals = FxHashMap::default();
        writer.arrange_world(scenario, &test.footprint.initialised, passes_all_variables(twins, scenario))?;
        if let Some(recipe) = &scenario.receiver {
            let class = Type::Class(project.class(recipe.class).layout.class);
            locals.insert(THIS, writer.object("object", Type::Pointer(class.interned()), recipe)?);
        }
        let mut arguments = Vec::new();
        for (position, (name, input)) in case.given.arguments.keys().zip(&scenario.call.arguments).enumerate() {
            arguments.push(writer.declare(name, writer.parameter_type(function, position), input)?);
            locals.insert(name, arguments[position].clone());
        }
        let original =
            twins.original_library(function).filter(|_| needs_nothing && !writer.runs_code && function_name != "main");
        if writer.runs_code {
            writer.lines.push(format!("{FORGET_EFFECTS}();"));
        }
        if test.footprint.uses_documents {
            let number = writer.fresh("document");
            let close =
                format!("for (int {number} = xmlNewDocument(); {number} >= 0; {number}--) xmlCloseDocument({number});");
            writer.lines.insert(0, close);
        }
        if original.is_none() {
            writer.lines.insert(0, "sp_reset();".to_owned());
        }

        let (call, returns) = writer.call(function, locals.get(THIS).map(String::as_str), arguments);
        let result = locals.entry(RESULT).insert_entry(writer.fresh(RESULT)).get().clone();
        let uses_result = case.expect.keys().any(|subject| subject.contains(RESULT)) && returns != Type::Void;
        let act = if uses_result { format!("{returns} {result} = {call};") } else { format!("{call};") };
        let exception = writer.fresh("exception");
        let mut assertions = Vec::new();
        if let Some(error) = &case.throws {
            let Data::Error(error) = evaluate(error, &mut names)?.data else {
                return Err("it throws no errClass".to_owned());
            };
            let exact = |actual: String, expected: String| Assertion { subject: None, actual, expected, delta: None };
            assertions.push(exact(format!("dynlen({exception}) > 0"), "true".to_owned()));
            assertions.push(exact(format!("getErrorCode({exception})"), error.code.to_string()));
        }
        for (subject, expected) in &case.expect {
            let delta =
                evaluate(expected, &mut names).ok().as_ref().and_then(tolerance).map(|delta| format!("{delta:?}"));
            let [actual, expected] = [subject, expected].map(|text| renamed(text, twins, &names, &locals));
            assertions.push(Assertion { subject: Some(subject.clone()), actual: actual?, expected: expected?, delta });
        }

        writer.modules.retain(|module| *module != UNDECLARED && project.module(*module).origin != Origin::Model);
        let name = if is_name(&case.name) { case.name.clone() } else { identifier(&case.name) };
        Ok(Body {
            id: format!("test_{}_{name}", identifier(&function_name)),
            function: function_name,
            name,
            comments: test.comments.iter().map(|comment| super::draft::one_line(comment)).collect(),
            arrange: writer.lines,
            call,
            act,
            throws: case.throws.is_some(),
            exception,
            assertions,
            is_hidden_by_method,
            modules: writer.modules,
            original,
        })
    }
}

/// Whether the code that a test runs reaches globals only through its arguments, so that a local can stand for one.
fn passes_all_variables(twins: &Twins, scenario: &Scenario) -> bool {
    let analysis = twins.analysis();
    let calls = || scenario.setup.iter().chain([&scenario.call]);
    let passes = |call: &Invocation| {
        analysis.project().class_of(call.function).is_none()
            && analysis.dependencies(call.function).is_some_and(|needs| !needs.shares_variables)
    };
    let mut inputs = calls().flat_map(|call| &call.arguments).chain(scenario.globals.iter().map(|(_, input)| input));
    calls().all(passes) && scenario.objects.is_empty() && inputs.all(|input| matches!(input, Input::Value(_)))
}

fn is_framework_method(name: &str) -> bool {
    let methods = [
        "setUp",
        "tearDown",
        "getAllTestCaseIds",
        "startTestCase",
        "startAll",
        "startSingle",
        "info",
        "pass",
        "fail",
        "abort",
    ];
    methods.contains(&name) || name.starts_with("assert")
}

/// The globals that a test arranges, finds as they start, or asserts something of.
pub(super) fn named_globals(test: &Test, names: &Names) -> Vec<GlobalId> {
    let texts = test.case.expect.iter().flat_map(|(subject, expected)| [subject, expected]);
    let mentioned = texts.flat_map(|text| expression::variables(text).unwrap_or_default());
    let mentioned = mentioned
        .filter(|(name, _)| !test.case.given.has_variable(name))
        .filter_map(|(name, _)| names.variable_named(&name));
    let arranged = test.scenario.globals.iter().map(|(id, _)| *id);
    arranged.chain(test.footprint.initialised.iter().map(|(id, _)| *id)).chain(mentioned).collect()
}

/// An expression of the suite with the names that its variables have in the rendered test.
fn renamed(text: &str, twins: &Twins, names: &Names, locals: &FxHashMap<&str, String>) -> Result<String, String> {
    let mut renamed = text.to_owned();
    for (name, range) in expression::variables(text)?.into_iter().rev() {
        let new = locals.get(name.as_str()).cloned().or_else(|| Some(twins.global_name(names.variable_named(&name)?)));
        renamed.replace_range(range, &new.unwrap_or(name));
    }
    Ok(renamed)
}

impl Writer<'_> {
    /// The tests of a file share their globals, so those that the scenario leaves alone are set to their first values.
    fn arrange_world(
        &mut self,
        scenario: &Scenario,
        initialised: &[(GlobalId, Value)],
        may_shadow: bool,
    ) -> Result<(), String> {
        for fact in &scenario.facts {
            let world = self.project.global_name(fact.world);
            self.lines.push(format!("{world}[{}] = {};", written(&fact.key)?, written(&fact.value)?));
        }
        let untouched: Vec<_> = initialised.iter().map(|(id, value)| (*id, Input::Value(value.clone()))).collect();
        let mut globals: Vec<_> = untouched.iter().chain(&scenario.globals).collect();
        globals.sort_by_key(|(_, input)| !matches!(input, Input::Value(_)));
        for (id, input) in globals {
            let (name, ty) = (self.twins.global_name(*id), self.project.global_type(*id).ty);
            match input {
                // An object that nothing arranged is as its library built it.
                Input::Value(Value { data: Data::Object(_), .. }) => {}
                // An anytype keeps its first type. The twin's is a `mixed`, so that any test can set it, and does not.
                Input::Value(value) if may_shadow && ty == Type::Any && id.module != UNDECLARED => {
                    let initial =
                        if *value == Value::EMPTY { String::new() } else { format!(" = {}", written(value)?) };
                    self.lines.push(format!("{ty} {name}{initial};"));
                }
                _ => self.assign(&name, ty, input)?,
            }
        }
        for fact in &scenario.objects {
            let object = self.object("answer", Type::Any, &fact.recipe)?;
            self.lines.push(format!("{}[{}] = {object};", self.project.global_name(fact.world), written(&fact.key)?));
        }
        scenario.setup.iter().try_for_each(|invocation| self.invoke(invocation, None))
    }

    fn fresh(&mut self, wanted: &str) -> String {
        let wanted = if is_name(wanted) { wanted.to_owned() } else { format!("argument_{}", identifier(wanted)) };
        let name = unique(&wanted, |name| self.taken.contains(name) || name == "sp_case");
        self.taken.insert(name.clone());
        name
    }

    fn parameter_type(&self, function: FunctionId, position: usize) -> Type {
        self.project.signature(function).parameters.get(position).map_or(Type::Any, |declared| declared.ty)
    }

    /// Declares a variable that holds the input, and gives its name.
    fn declare(&mut self, wanted: &str, ty: Type, input: &Input) -> Result<String, String> {
        match input {
            Input::Value(value) => {
                let name = self.fresh(wanted);
                let is_blank =
                    *value == Value::default_of(ty) && (ty.element().is_some() || format::literal(value).is_none());
                let initial = if is_blank { String::new() } else { format!(" = {}", written(value)?) };
                self.lines.push(format!("{ty} {name}{initial};"));
                Ok(name)
            }
            Input::Object(recipe) => self.object(wanted, ty, recipe),
            Input::Made(Invocation { function, arguments }) => {
                let (call, name) = (self.call_with(*function, arguments, None)?.0, self.fresh(wanted));
                self.lines.push(format!("{ty} {name} = {call};"));
                Ok(name)
            }
            Input::Objects(recipes) => {
                let ty = if ty.element().is_some() { ty } else { Type::DYN_ANY };
                let name = self.fresh(wanted);
                self.lines.push(format!("{ty} {name};"));
                for (position, recipe) in (1..).zip(recipes) {
                    let item =
                        self.object(&format!("{wanted}{position}"), ty.element().unwrap_or(Type::Any), recipe)?;
                    self.lines.push(match ty {
                        Type::Vector(_) => format!("{name}.append({item});"),
                        _ => format!("{name}[{position}] = {item};"),
                    });
                }
                Ok(name)
            }
        }
    }

    fn object(&mut self, wanted: &str, ty: Type, recipe: &Recipe) -> Result<String, String> {
        let class = self.project.class(recipe.class);
        let own = Type::Class(class.layout.class);
        self.modules.insert(recipe.class.module);
        let (call, returns) = self.call_with(recipe.factory.unwrap_or(class.constructor), &recipe.arguments, None)?;
        let name = self.fresh(wanted);
        let built = match (ty, call.strip_prefix("new ")) {
            (Type::Class(_), Some(_)) if recipe.arguments.is_empty() => format!("{own} {name};"),
            (Type::Class(_), Some(construction)) => format!("{own} {name} = {construction};"),
            _ => format!("{returns} {name} = {call};"),
        };
        self.lines.push(built);
        for (position, input) in &recipe.fields {
            let (field, ty) = &class.layout.fields[*position];
            self.assign(&format!("{name}.{field}"), *ty, input)?;
        }
        recipe.calls.iter().try_for_each(|invocation| self.invoke(invocation, Some(&name)))?;
        Ok(name)
    }

    fn assign(&mut self, place: &str, ty: Type, input: &Input) -> Result<(), String> {
        let value = match input {
            Input::Value(value) => expression::write(value),
            _ => None,
        };
        let wanted = format!("new_{}", place.rsplit(['.', ':']).next().unwrap_or_default());
        let value = value.map_or_else(|| self.declare(&wanted, ty, input), Ok)?;
        // Assigning to a pointer that is set would change its target.
        self.lines.push(match (ty, input) {
            (Type::Pointer(_), Input::Object(_)) => format!("assignPtr({place}, {value});"),
            _ => format!("{place} = {value};"),
        });
        Ok(())
    }

    /// Literals where they will do, and variables elsewhere.
    fn arguments(&mut self, function: FunctionId, inputs: &[Input]) -> Result<Vec<String>, String> {
        let syntax = self.project.module(function.module).syntax(function.index);
        let argument = |(position, input): (usize, &Input)| {
            let parameter = syntax.and_then(|syntax| syntax.parameters.get(position));
            match input {
                Input::Value(value)
                    if parameter.is_none_or(|it| !it.by_reference) && format::literal(value).is_some() =>
                {
                    written(value)
                }
                _ => self.declare(
                    parameter.map_or("more", |it| &it.name.text),
                    self.parameter_type(function, position),
                    input,
                ),
            }
        };
        inputs.iter().enumerate().map(argument).collect()
    }

    fn invoke(&mut self, invocation: &Invocation, receiver: Option<&str>) -> Result<(), String> {
        let (call, _) = self.call_with(invocation.function, &invocation.arguments, receiver)?;
        self.lines.push(format!("{call};"));
        Ok(())
    }

    /// A call in the arrangement, after the variables that its arguments need.
    fn call_with(
        &mut self,
        function: FunctionId,
        inputs: &[Input],
        receiver: Option<&str>,
    ) -> Result<(String, Type), String> {
        self.runs_code = true;
        self.modules.insert(function.module);
        let form = self.twins.call_form(function);
        self.taken.extend(form.further);
        let arguments = self.arguments(function, inputs)?;
        Ok(self.call(function, receiver, arguments))
    }

    /// The call of a function's twin, and the type of its result.
    fn call(&self, function: FunctionId, receiver: Option<&str>, mut arguments: Vec<String>) -> (String, Type) {
        let form = self.twins.call_form(function);
        let position = form.position.min(arguments.len());
        arguments.splice(position..position, form.further);
        let (name, arguments, returns) = (form.name, arguments.join(", "), self.project.signature(function).returns.ty);
        match (
            self.project.class_of(function).map(|class| Type::Class(self.project.class(class).layout.class)),
            receiver,
        ) {
            (_, Some(receiver)) => (format!("{receiver}.{name}({arguments})"), returns),
            (Some(class), None) if self.project.is_constructor(function) => {
                (format!("new {class}({arguments})"), Type::Pointer(class.interned()))
            }
            (Some(class), None) => (format!("{class}::{name}({arguments})"), returns),
            (None, None) => (format!("{name}({arguments})"), returns),
        }
    }
}

fn written(value: &Value) -> Result<String, String> {
    expression::write(value).ok_or_else(|| format!("a {} in its arrangement has no CTRL expression", value.ty()))
}
