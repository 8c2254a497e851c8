//! A scenario in the form in which the search varies it.

use bstr::ByteSlice;
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::{Fact, Input, Invocation, Recipe, Scenario};
use semipure_runtime::{Data, GlobalId, Type, Value, format};

use super::possible::names;
use super::vocabulary::{FLAGS, fitting, without_widget_words};

/// The properties and methods that give what a shape holds.
const CONTENTS: [&str; 9] = [
    "text",
    "selectedText",
    "items",
    "selectedItems",
    "getLineN",
    "getColumnN",
    "cellValueRC",
    "getText",
    "selectedItem",
];

/// Facts and plain globals are only looked up when a run asks for them, which tells the ones that matter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Candidate {
    /// Without facts, and with only the globals that are objects.
    pub(crate) scenario: Scenario,
    pub(crate) globals: Vec<GlobalValue>,
    pub(crate) answers: Vec<Answer>,
    /// Whether new questions get a sample where the model's fallback is empty.
    pub(crate) populates: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlobalValue {
    pub(crate) global: GlobalId,
    pub(crate) value: Value,
    pub(crate) initial: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    pub(crate) fact: Fact,
    pub(crate) fallback: Value,
    /// Where in the run it was asked, so that it survives a change of the name in its key.
    pub(crate) site: u64,
    /// Whether no other answer is possible.
    pub(crate) is_forced: bool,
}

/// A value that the solver and the mutations can change.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) source: Source,
    /// `Any` if the type is free too.
    pub(crate) ty: Type,
    pub(crate) tag: semipure_runtime::Tag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The scenario's value with this number, in the order of [`visit_inputs`].
    Leaf(usize),
    Global(usize),
    Answer(usize),
}

impl Answer {
    pub(crate) fn is_arranged(&self) -> bool {
        self.fact.value != self.fallback
    }

    /// Tells whether it makes a call of the outside fail.
    pub(crate) fn is_failure(&self) -> bool {
        let key = self.fact.key.as_bytes().unwrap_or_default();
        let is_missing = key.starts_with(b"exists ") && self.fact.value == false.into();
        let fails = key.split_str(" ").take(2).any(|word| matches!(word, b"fails" | b"refuses" | b"expires"));
        self.is_arranged() && (is_missing || fails)
    }

    /// Tells whether it is about the installation, which most tests take as it usually is.
    pub(crate) fn is_ambient(&self) -> bool {
        let key = self.fact.key.as_bytes().unwrap_or_default();
        ["system ", "global ", "function ", "defined "].iter().any(|start| key.starts_with(start.as_bytes()))
    }

    /// Tells whether it is the numbers of a dialog, and one of them is not whole.
    pub(crate) fn is_fraction_from_a_dialog(&self) -> bool {
        let is_fraction = |item: &Value| matches!(item.data, Data::Float(number) if number.0.fract() != 0.0);
        self.fact.key.as_bytes().is_some_and(|key| key.starts_with(b"dialog "))
            && self.fact.value.as_list().is_some_and(|list| list.items.iter().any(is_fraction))
    }

    /// Gives the few words of its key that tell what the value is, such as `speed` or `getValue`.
    pub(crate) fn topic(&self) -> String {
        let key = String::from_utf8_lossy(self.fact.key.as_bytes().unwrap_or_default());
        let key = key.trim_end_matches(" later");
        let (first, rest) = key.split_once(' ').unwrap_or((key, ""));
        let callee = first.split(['(', '[']).next().unwrap_or_default();
        let topic = match first {
            // What a field or a list holds is told by its name.
            _ if let Some((shape, property)) = callee.rsplit_once('.')
                && CONTENTS.contains(&property) =>
            {
                return without_widget_words(shape);
            }
            _ if first.contains('(') && callee.to_lowercase().ends_with("query") => "table of values",
            // A function that tells whether something is so gives its texts for another purpose.
            _ if first.contains('(') && rest.contains("argument ") && fitting(callee) == Some(FLAGS) => "message",
            _ if first.contains(['(', '[']) => callee,
            "value" if rest.contains(":_") => rest.rsplit(':').next().unwrap_or_default(),
            "value" => rest.rsplit_once('.').map_or("value", |(_, element)| element),
            "names" => "datapoint names",
            "query" | "rows" if !rest.starts_with("fails ") => "table of values",
            "element" if rest.starts_with("type ") => "element type",
            "variable" | "entry" => rest.rsplit(' ').next().unwrap_or_default(),
            "system" | "manager" | "other" => key,
            _ => first,
        };
        topic.to_owned()
    }

    /// Lists the columns of the statement whose rows it is.
    pub(crate) fn columns(&self) -> Vec<String> {
        let key = String::from_utf8_lossy(self.fact.key.as_bytes().unwrap_or_default()).to_lowercase();
        let selected = key.strip_prefix("rows select ").and_then(|rest| rest.split_once(" from "));
        selected.map_or_else(Vec::new, |(columns, _)| columns.split(',').map(|name| name.trim().to_owned()).collect())
    }

    /// Gives what a condition calls it: the element, the property or the call, and else its key in angle brackets.
    pub(crate) fn expression(&self, program: &dyn Program) -> String {
        let key = format::plain(&self.fact.key).to_string().replace(char::is_control, " ");
        let (topic, subject) = key.split_once(' ').unwrap_or((&key, ""));
        match (program.global(self.fact.world).name.as_str(), topic) {
            ("sp_datapoints", "value") if !subject.contains(' ') => subject.to_owned(),
            ("sp_datapoints", "exists") => format!("dpExists({subject:?})"),
            ("sp_ui", "exists") => format!("shapeExists({subject:?})"),
            ("sp_ui", "defined") => format!("isDollarDefined({subject:?})"),
            ("sp_system", "function") => format!("isFunctionDefined({subject:?})"),
            ("sp_system", "global") => format!("globalExists({subject:?})"),
            ("sp_datapoints", "names") => match names::pattern_and_type(subject) {
                (pattern, "") => format!("dpNames({pattern:?})"),
                (pattern, ty) => format!("dpNames({pattern:?}, {ty:?})"),
            },
            ("sp_ui", _) if subject.is_empty() => key,
            _ if topic.contains('(') && key.ends_with(')') => key,
            _ => format!("<{key}>"),
        }
    }

    /// The same answer about another name, if it is about `old`.
    pub(crate) fn renamed(&self, old: &[u8], new: &[u8]) -> Option<Answer> {
        let key = self.fact.key.as_bytes().filter(|key| key.contains_str(old))?.replace(old, new);
        Some(Answer { fact: Fact { key: Value::string(key), ..self.fact.clone() }, site: 0, ..self.clone() })
    }
}

impl Candidate {
    pub(crate) fn new(mut scenario: Scenario, populates: bool) -> Candidate {
        let answer = |fact| Answer { fact, fallback: Value::EMPTY, site: 0, is_forced: false };
        let answers = scenario.facts.drain(..).map(answer).collect();
        let mut globals = Vec::new();
        scenario.globals.retain(|(global, input)| match input {
            Input::Value(value) => {
                globals.push(GlobalValue { global: *global, value: value.clone(), initial: value.clone() });
                false
            }
            _ => true,
        });
        Candidate { scenario, globals, answers, populates }
    }

    pub(crate) fn to_scenario(&self) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.facts =
            self.answers.iter().filter(|answer| answer.is_arranged()).map(|answer| answer.fact.clone()).collect();
        scenario
            .globals
            .splice(..0, self.globals.iter().map(|setting| (setting.global, Input::Value(setting.value.clone()))));
        scenario
    }

    pub(crate) fn set(&mut self, program: &dyn Program, source: Source, value: Value) {
        match source {
            Source::Global(index) => self.globals[index].value = value,
            Source::Answer(index) => self.answers[index].fact.value = value,
            Source::Leaf(wanted) => {
                let mut number = 0;
                visit_values(program, &mut self.scenario, &mut |leaf, _, _| {
                    if number == wanted {
                        *leaf = value.clone();
                    }
                    number += 1;
                });
            }
        }
    }

    /// Gives the name of the variable, or for an answer its place in its world.
    pub(crate) fn name(&self, program: &dyn Program, source: Source) -> String {
        match source {
            Source::Global(index) => program.global(self.globals[index].global).name.clone(),
            Source::Answer(index) => {
                let Fact { world, key, .. } = &self.answers[index].fact;
                format!("{}[{}]", program.global(*world).name, format::literal(key).unwrap_or_default())
            }
            Source::Leaf(wanted) => {
                let mut names = Vec::new();
                visit_values(program, &mut self.scenario.clone(), &mut |_, _, name| names.push(name.to_owned()));
                names.swap_remove(wanted)
            }
        }
    }

    /// Roughly how much a person has to read.
    pub(crate) fn size(&self) -> usize {
        let scenario = &self.scenario;
        let facts =
            self.answers.iter().filter(|answer| answer.is_arranged()).map(|answer| 3 + value_size(&answer.fact.value));
        let globals = self.globals.iter().filter(|it| it.value != it.initial).map(|it| 6 + value_size(&it.value));
        let objects =
            scenario.globals.iter().map(|(_, input)| input_size(input)).chain(
                scenario.receiver.iter().chain(scenario.objects.iter().map(|fact| &fact.recipe)).map(recipe_size),
            );
        let calls = scenario.setup.iter().chain([&scenario.call]).map(invocation_size);
        facts.chain(globals).chain(objects).chain(calls).sum()
    }
}

fn invocation_size(invocation: &Invocation) -> usize {
    10 + invocation.arguments.iter().map(input_size).sum::<usize>()
}

fn recipe_size(recipe: &Recipe) -> usize {
    let inputs = recipe.arguments.iter().chain(recipe.fields.iter().map(|(_, input)| input));
    10 + inputs.map(input_size).chain(recipe.calls.iter().map(invocation_size)).sum::<usize>()
}

fn input_size(input: &Input) -> usize {
    match input {
        Input::Value(value) => value_size(value),
        Input::Object(recipe) => recipe_size(recipe),
        Input::Made(invocation) => invocation_size(invocation),
        Input::Objects(recipes) => recipes.iter().map(recipe_size).sum(),
    }
}

pub(crate) fn value_size(value: &Value) -> usize {
    1 + match &value.data {
        Data::String(text) => text.len() / 8 + 3 * text.iter().filter(|byte| !(b' '..=b'~').contains(byte)).count(),
        Data::List(list) => list.items.iter().map(value_size).sum(),
        Data::Mapping(mapping) => mapping.entries.iter().map(|(key, value)| value_size(key) + value_size(value)).sum(),
        Data::Float(number) => {
            let decimals =
                [1e1, 1e5, 1e9].iter().take_while(|scale| (number.0 * **scale).round() / **scale != number.0);
            decimals.count() + (number.0.abs().log10().clamp(0.0, 20.0) as usize).div_ceil(3)
        }
        _ => value.as_integer().map_or(0, |number| (number.unsigned_abs() / 10 + 1).ilog10() as usize),
    }
}

type Visitor<'v> = &'v mut dyn FnMut(&mut Input, Type, &str);

/// Visits every input with its declared type and name, an object before its parts.
pub(crate) fn visit_inputs(program: &dyn Program, scenario: &mut Scenario, visit: Visitor) {
    for (id, input) in &mut scenario.globals {
        let global = program.global(*id);
        visit_input(program, input, global.ty, &global.name, visit);
    }
    scenario.objects.iter_mut().for_each(|fact| visit_recipe(program, &mut fact.recipe, visit));
    for invocation in &mut scenario.setup {
        visit_arguments(program, program.function(invocation.function), &mut invocation.arguments, visit);
    }
    if let Some(recipe) = &mut scenario.receiver {
        visit_recipe(program, recipe, visit);
    }
    visit_arguments(program, program.function(scenario.call.function), &mut scenario.call.arguments, visit);
}

pub(crate) fn visit_values(
    program: &dyn Program,
    scenario: &mut Scenario,
    visit: &mut dyn FnMut(&mut Value, Type, &str),
) {
    visit_inputs(program, scenario, &mut |input, ty, name| {
        if let Input::Value(value) = input {
            visit(value, ty, name);
        }
    });
}

/// Visits every recipe, the receiver's first.
pub(crate) fn visit_recipes(program: &dyn Program, scenario: &mut Scenario, visit: &mut dyn FnMut(&mut Recipe)) {
    scenario.receiver.iter_mut().chain(scenario.objects.iter_mut().map(|fact| &mut fact.recipe)).for_each(&mut *visit);
    visit_inputs(program, scenario, &mut |input, _, _| match input {
        Input::Value(_) | Input::Made(_) => {}
        Input::Object(recipe) => visit(recipe),
        Input::Objects(recipes) => recipes.iter_mut().for_each(&mut *visit),
    });
}

fn visit_arguments(program: &dyn Program, function: &Function, arguments: &mut [Input], visit: Visitor) {
    for (position, input) in arguments.iter_mut().enumerate() {
        let (ty, name) =
            function.parameters.get(position).map_or((Type::Any, "argument"), |it| (it.ty, it.name.as_str()));
        visit_input(program, input, ty, name, visit);
    }
}

fn visit_input(program: &dyn Program, input: &mut Input, ty: Type, name: &str, visit: Visitor) {
    visit(input, ty, name);
    match input {
        Input::Value(_) => {}
        Input::Made(call) => visit_arguments(program, program.function(call.function), &mut call.arguments, visit),
        Input::Object(recipe) => visit_recipe(program, recipe, visit),
        Input::Objects(recipes) => recipes.iter_mut().for_each(|recipe| visit_recipe(program, recipe, visit)),
    }
}

fn visit_recipe(program: &dyn Program, recipe: &mut Recipe, visit: Visitor) {
    let class = program.class(recipe.class);
    visit_arguments(program, program.function(recipe.maker(program)), &mut recipe.arguments, visit);
    for (position, input) in &mut recipe.fields {
        let (name, ty) = &class.layout.fields[*position];
        visit_input(program, input, *ty, name, visit);
    }
    for invocation in &mut recipe.calls {
        visit_arguments(program, program.function(invocation.function), &mut invocation.arguments, visit);
    }
}
