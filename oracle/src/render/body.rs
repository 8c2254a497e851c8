//! The statements of one test.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_purify::{Origin, Twins, UNDECLARED};
use semipure_runtime::agreement::tolerance;
use semipure_runtime::scenario::{Input, Invocation, Scenario};
use semipure_runtime::{Data, GlobalId, ModuleId, Type, Value};
use serde::Serialize;

use super::Test;
use super::writer::Writer;
use crate::observe::call::FORGET_EFFECTS;
use crate::suite::Case;
use crate::suite::actions::{self, Actions};
use crate::suite::expression::{self, SHOW, evaluate, is_name};
use crate::suite::names::{Names, RESULT, THIS, identifier};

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
    /// For an action log of several lines, `expected` laid out with one on each.
    expected_lines: Vec<String>,
}

impl Assertion {
    fn exact(actual: String, expected: String) -> Assertion {
        Assertion { subject: None, actual, expected, delta: None, expected_lines: Vec::new() }
    }

    fn of_actions(subject: &str, expected: &str, actions: &Actions) -> Assertion {
        let mut assertion = Assertion::exact(subject.to_owned(), expected.to_owned());
        assertion.subject = Some(subject.to_owned());
        let literals = actions::literals(actions.lines());
        if let ([first @ .., last], Some((start, _))) = (&literals[..], expected.split_once('"'))
            && !first.is_empty()
        {
            assertion.expected_lines.push(start.to_owned());
            assertion.expected_lines.extend(first.iter().map(|literal| format!("  {literal},")));
            assertion.expected_lines.push(format!("  {last}{}", ")".repeat(start.matches('(').count())));
        }
        assertion
    }
}

impl Body {
    /// `overridden` has the constants that some test of the same file sets, with the values to put back.
    pub fn new(twins: &Twins, test: &Test, overridden: &BTreeMap<GlobalId, Value>) -> Result<Body, String> {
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
        names.references.extend(test.footprint.unlisted.names.iter().cloned());
        let idle = idle_globals(twins, test, &names);
        let read = test.footprint.initialised.iter().map(|(id, _)| *id).collect();
        let named = [named_globals(test.case, test.scenario, &names), read, idle.clone()].concat();
        let actions = case.does();
        let called = scenario.setup.iter().chain([&scenario.call]).map(|call| twins.call_form(call.function));
        let mut taken: FxHashSet<_> = named.iter().map(|id| twins.global_name(*id)).collect();
        let needs_nothing = !test.footprint.uses_documents
            && taken.is_empty()
            && actions.as_ref().is_none_or(|actions| actions.lines().is_empty())
            && test.footprint.unlisted.subjects().next().is_none()
            && !case
                .values()
                .any(|(subject, expected)| expression::calls_model(subject) || expression::calls_model(expected))
            && scenario.facts.is_empty()
            && scenario.setup.is_empty();
        let free =
            scenario.setup.iter().chain([&scenario.call]).filter(|call| project.class_of(call.function).is_none());
        let is_hidden_by_method =
            free.map(|call| twins.call_form(call.function)).any(|form| is_framework_method(&form.name));
        taken.extend(called.flat_map(|form| form.further.into_iter().chain([form.name])));

        let modules = named.iter().map(|id| id.module).chain([function.module]).collect();
        let mut writer = Writer { twins, project, lines: Vec::new(), taken, modules, runs_code: false };
        let restoring = writer.restoring(overridden, scenario)?;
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
            writer.lines.insert(0, "sp_closeDocuments();".to_owned());
        }
        if original.is_none() {
            writer.lines.splice(..0, ["sp_reset();".to_owned()].into_iter().chain(restoring));
        }

        let (call, returns) = writer.call(function, locals.get(THIS).map(String::as_str), arguments);
        let result = locals.entry(RESULT).insert_entry(writer.fresh(RESULT)).get().clone();
        let uses_result = case.values().any(|(subject, _)| subject.contains(RESULT)) && returns != Type::Void;
        // No real code has `new` as a statement of its own.
        let act = if uses_result || project.is_constructor(function) {
            format!("{returns} {result} = {call};")
        } else {
            format!("{call};")
        };
        let exception = writer.fresh("exception");
        let mut assertions = Vec::new();
        if let Some(error) = &case.throws {
            let Data::Error(error) = evaluate(error, &mut names)?.data else {
                return Err("it throws no errClass".to_owned());
            };
            assertions.push(Assertion::exact(format!("dynlen({exception}) > 0"), "true".to_owned()));
            assertions.push(Assertion::exact(format!("getErrorCode({exception})"), error.code.to_string()));
        }
        for (subject, expected) in case.values() {
            let delta =
                evaluate(expected, &mut names).ok().as_ref().and_then(tolerance).map(|delta| format!("{delta:?}"));
            // oaUnit takes values of different types to differ, and people write `5` for `5u`.
            let other_type = test.footprint.other_types.iter().find(|(known, _)| known == subject);
            let expected = &other_type.map_or_else(|| expected.clone(), |(_, ty)| format!("({ty})({expected})"));
            let [actual, expected] = [subject, expected].map(|text| renamed(text, twins, &names, &locals));
            assertions.push(Assertion {
                subject: Some(subject.clone()),
                delta,
                ..Assertion::exact(actual?, expected?)
            });
        }
        // The original of a function without dependencies cannot act, and its test loads no models.
        for (subject, expected) in case.expect.iter().filter(|_| original.is_none()) {
            match Actions::read(subject, expected) {
                None | Some(Actions::Varying) => {}
                Some(actions) => assertions.push(Assertion::of_actions(subject, expected, &actions)),
            }
        }
        let mut unchanged: Vec<_> = idle.iter().map(|id| twins.global_name(*id)).collect();
        for subject in test.footprint.unlisted.subjects() {
            unchanged.push(renamed(subject, twins, &names, &locals)?);
        }
        if !unchanged.is_empty() {
            let (before, state) =
                (writer.fresh("unchanged"), format!("{SHOW}(makeDynMixed({}))", unchanged.join(", ")));
            writer.lines.push(format!("string {before} = {state};"));
            assertions.push(Assertion::exact(state, before));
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

/// The globals that a test arranges or asserts something of.
pub(super) fn named_globals(case: &Case, scenario: &Scenario, names: &Names) -> Vec<GlobalId> {
    let texts = case.values().flat_map(|(subject, expected)| [subject, expected]);
    let mentioned = texts.flat_map(|text| expression::variables(text).unwrap_or_default());
    let mentioned = mentioned
        .filter(|(name, _)| !case.given.has_variable(name))
        .filter_map(|(name, _)| names.variable_named(&name));
    scenario.globals.iter().map(|(id, _)| *id).chain(mentioned).collect()
}

/// Gives the globals that the function may write, and that an exhaustive test therefore expects it to leave alone.
fn idle_globals(twins: &Twins, test: &Test, names: &Names) -> Vec<GlobalId> {
    let needs = twins.analysis().dependencies(test.scenario.call.function);
    let Some(needs) = needs.filter(|_| test.case.is_exhaustive()) else { return Vec::new() };
    let subjects = test.case.expect.keys().map(String::as_str);
    let subjects = subjects.chain(test.footprint.unlisted.subjects());
    let variables = subjects.flat_map(|subject| expression::variables(subject).unwrap_or_default());
    let variables = variables.filter(|(name, _)| !test.case.given.has_variable(name));
    let listed: FxHashSet<_> = variables.filter_map(|(name, _)| names.variable_named(&name)).collect();
    let writable = needs.globals.iter().filter(|(_, is_written)| **is_written).map(|(id, _)| *id);
    let is_plain = |id: &GlobalId| names.project.global_type(*id).ty.object_class().is_none();
    let mut idle: Vec<_> = writable.filter(|id| !listed.contains(id) && is_plain(id)).collect();
    idle.sort_by_cached_key(|id| twins.global_name(*id));
    idle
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
