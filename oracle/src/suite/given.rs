//! Between a scenario and its stored form.

use indexmap::IndexMap;
use semipure_grammar::ast::ExprKind;
use semipure_purify::Project;
use semipure_runtime::FunctionId;
use semipure_runtime::scenario::{self, Fact, Invocation, ObjectFact, Scenario};

use crate::suite::expression::{self, evaluate};
use crate::suite::names::{Names, RESULT, THIS, unique};
use crate::suite::{Call, Given, Input, Recipe};

impl Given {
    /// `None` if the scenario holds a value that no expression gives.
    pub fn of(project: &Project, scenario: &Scenario) -> Option<Given> {
        let mut names = Names::new(project, scenario.call.function.module, IndexMap::new());
        let arguments = write_arguments(&mut names, scenario.call.function, &scenario.call.arguments)?;
        let mut given = Given { arguments, ..Given::default() };
        for Fact { world, key, value } in &scenario.facts {
            let place = format!("{}[{}]", project.global_name(*world), expression::write(key)?);
            given.facts.insert(place, expression::write(value)?);
        }
        // The ids of undeclared globals vary between runs, and their names do not.
        let mut globals: Vec<_> = scenario.globals.iter().collect();
        globals.sort_by_cached_key(|(id, _)| (project.global_name(*id), id.module));
        for (id, input) in globals {
            let name = names.name_global(*id, &|name| given.has_variable(name));
            given.globals.insert(name, write_input(&mut names, input)?);
        }
        for ObjectFact { world, key, recipe } in &scenario.objects {
            let place = format!("{}[{}]", project.global_name(*world), expression::write(key)?);
            given.objects.insert(place, write_recipe(&mut names, recipe)?);
        }
        given.setup =
            scenario.setup.iter().map(|invocation| write_call(&mut names, invocation)).collect::<Option<_>>()?;
        if let Some(recipe) = &scenario.receiver {
            given.this = Some(write_recipe(&mut names, recipe)?);
        }
        Some(Given { names: names.references, ..given })
    }

    /// The call of `function` that it arranges, or what in it no longer fits the source.
    pub fn scenario(&self, project: &Project, function: FunctionId) -> Result<Scenario, String> {
        let names = &mut self.names(project, function);
        let facts = self.facts.iter().map(|(place, value)| read_fact(names, place, value)).collect::<Result<_, _>>()?;
        let mut globals = Vec::new();
        for (name, input) in &self.globals {
            globals.push((names.global(name).ok_or_else(|| gone("variable", name))?, read_input(names, input)?));
        }
        let mut objects = Vec::new();
        for (place, recipe) in &self.objects {
            let Fact { world, key, .. } = read_fact(names, place, "0")?;
            objects.push(ObjectFact { world, key, recipe: read_recipe(names, recipe)? });
        }
        let setup = self.setup.iter().map(|call| read_call(names, call)).collect::<Result<_, _>>()?;
        let receiver = self.this.as_ref().map(|recipe| read_recipe(names, recipe)).transpose()?;
        let needs_receiver = project.signature(function).receiver.is_some() && !project.is_constructor(function);
        if needs_receiver != receiver.is_some() {
            return Err(format!("the function {} `{THIS}`", if needs_receiver { "needs" } else { "takes no" }));
        }
        let call = Invocation { function, arguments: read_arguments(names, &self.arguments)? };
        Ok(Scenario { facts, globals, objects, setup, receiver, call })
    }

    pub(crate) fn names<'p>(&self, project: &'p Project, function: FunctionId) -> Names<'p> {
        Names::new(project, function.module, self.names.clone())
    }

    /// Whether the name is that of one of the test's own variables, and so of no global.
    pub(crate) fn has_variable(&self, name: &str) -> bool {
        name == RESULT || name == THIS || self.arguments.contains_key(name)
    }
}

fn write_arguments(
    names: &mut Names,
    function: FunctionId,
    inputs: &[scenario::Input],
) -> Option<IndexMap<String, Input>> {
    let syntax = names.project.module(function.module).syntax(function.index);
    let mut arguments = IndexMap::new();
    for (position, input) in inputs.iter().enumerate() {
        let own = syntax.and_then(|syntax| syntax.parameters.get(position)).map_or("more", |it| &it.name.text);
        let name = unique(own, |name| name == RESULT || name == THIS || arguments.contains_key(name));
        arguments.insert(name, write_input(names, input)?);
    }
    Some(arguments)
}

fn write_call(names: &mut Names, Invocation { function, arguments }: &Invocation) -> Option<Call> {
    Some(Call { call: names.name_function(*function), arguments: write_arguments(names, *function, arguments)? })
}

fn read_call(names: &mut Names, Call { call, arguments }: &Call) -> Result<Invocation, String> {
    let function = names.function(call).ok_or_else(|| gone("function", call))?;
    Ok(Invocation { function, arguments: read_arguments(names, arguments)? })
}

fn write_input(names: &mut Names, input: &scenario::Input) -> Option<Input> {
    match input {
        scenario::Input::Value(value) => expression::write(value).map(Input::Value),
        scenario::Input::Made(invocation) => write_call(names, invocation).map(Box::new).map(Input::Made),
        scenario::Input::Object(recipe) => write_recipe(names, recipe).map(Box::new).map(Input::Object),
        scenario::Input::Objects(recipes) => {
            recipes.iter().map(|recipe| write_recipe(names, recipe)).collect::<Option<_>>().map(Input::Objects)
        }
    }
}

fn write_recipe(names: &mut Names, recipe: &scenario::Recipe) -> Option<Recipe> {
    let project = names.project;
    let class = project.class(recipe.class);
    let arguments = write_arguments(names, recipe.factory.unwrap_or(class.constructor), &recipe.arguments)?;
    let factory = recipe.factory.map(|factory| names.name_function(factory));
    let mut written = Recipe {
        class: names.name_class(recipe.class),
        factory,
        arguments,
        fields: IndexMap::new(),
        calls: Vec::new(),
    };
    for (position, input) in &recipe.fields {
        written.fields.insert(class.layout.fields.get(*position)?.0.clone(), write_input(names, input)?);
    }
    for Invocation { function, arguments } in &recipe.calls {
        let call = project.module(function.module).syntax(function.index)?.name.text.to_string();
        written.calls.push(Call { call, arguments: write_arguments(names, *function, arguments)? });
    }
    Some(written)
}

fn read_fact(names: &mut Names, place: &str, value: &str) -> Result<Fact, String> {
    let malformed = || format!("`{place}` is not of the form sp_datapoints[\"key\"]");
    let (world, key) = match expression::plain_element(place) {
        Some((world, key)) => (names.project.model_global(world), key),
        None => {
            let parsed = expression::parse(place)?;
            let ExprKind::Index { base, index } = &parsed.kind else { return Err(malformed()) };
            let ExprKind::Name(world) = &base.kind else { return Err(malformed()) };
            (names.project.model_global(&world.text), expression::value_of(index, names)?)
        }
    };
    Ok(Fact { world: world.ok_or_else(malformed)?, key, value: evaluate(value, names)? })
}

fn read_arguments(names: &mut Names, arguments: &IndexMap<String, Input>) -> Result<Vec<scenario::Input>, String> {
    arguments.values().map(|input| read_input(names, input)).collect()
}

fn read_input(names: &mut Names, input: &Input) -> Result<scenario::Input, String> {
    match input {
        Input::Value(text) => evaluate(text, names).map(scenario::Input::Value),
        Input::Made(call) => read_call(names, call).map(scenario::Input::Made),
        Input::Object(recipe) => read_recipe(names, recipe).map(scenario::Input::Object),
        Input::Objects(recipes) => recipes
            .iter()
            .map(|recipe| read_recipe(names, recipe))
            .collect::<Result<_, _>>()
            .map(scenario::Input::Objects),
    }
}

fn read_recipe(names: &mut Names, recipe: &Recipe) -> Result<scenario::Recipe, String> {
    let id = names.class(&recipe.class).ok_or_else(|| gone("class", &recipe.class))?;
    let class = names.project.class(id);
    let arguments = read_arguments(names, &recipe.arguments)?;
    let factory = recipe.factory.as_ref().map(|name| names.function(name).ok_or_else(|| gone("function", name)));
    let mut read =
        scenario::Recipe { class: id, factory: factory.transpose()?, arguments, fields: Vec::new(), calls: Vec::new() };
    for (name, input) in &recipe.fields {
        let position = class.layout.fields.iter().rposition(|(field, _)| field == name);
        read.fields.push((position.ok_or_else(|| gone("field", name))?, read_input(names, input)?));
    }
    for Call { call, arguments } in &recipe.calls {
        let function = *class.methods.get(call).ok_or_else(|| gone("method", call))?;
        read.calls.push(Invocation { function, arguments: read_arguments(names, arguments)? });
    }
    Ok(read)
}

fn gone(kind: &str, name: &str) -> String {
    format!("there is no {kind} {name}")
}
