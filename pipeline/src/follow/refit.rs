//! Making an input fit a source in which its call has lost its meaning, so that `accept` can keep the test.

use indexmap::IndexMap;
use semipure_oracle::suite::{Call, Given, Input, Recipe};
use semipure_purify::Project;
use semipure_runtime::{ClassId, FunctionId, ModuleId, Type, Value, format};

use super::rewrite::find_function;

/// A new parameter of a class gets an object, whose constructor may want objects in turn.
const MAX_DEPTH: usize = 3;

/// Passes each argument to the parameter of its name, gives new parameters blank values, and leaves out the steps that
/// use something that is gone.
pub fn refitted(project: &Project, function: FunctionId, given: &Given) -> Given {
    let fitter = Fitter { project, home: function.module };
    let mut given = given.clone();
    given.names.retain(|_, reference| {
        reference.file.as_ref().is_none_or(|path| project.files().any(|(file, _)| file.path == *path))
    });
    given.globals.retain(|_, input| fitter.input(input));
    given.objects.retain(|_, recipe| fitter.recipe(recipe));
    given.setup.retain_mut(|call| fitter.call(call));
    let receiver = project.signature(function).receiver.filter(|_| !project.is_constructor(function));
    let has_fitting_object = given.this.as_mut().is_some_and(|recipe| fitter.recipe(recipe));
    if receiver.is_none() || !has_fitting_object {
        given.this = receiver.map(|class| fitter.blank_object(class, 0));
    }
    fitter.arguments(function, &mut given.arguments, 0);
    given
}

struct Fitter<'p> {
    project: &'p Project,
    home: ModuleId,
}

/// Each method that gives a `bool` tells whether its part can stay.
impl Fitter<'_> {
    fn input(&self, input: &mut Input) -> bool {
        match input {
            Input::Value(_) => true,
            Input::Object(recipe) => self.recipe(recipe),
            Input::Made(call) => self.call(call),
            Input::Objects(recipes) => {
                recipes.retain_mut(|recipe| self.recipe(recipe));
                true
            }
        }
    }

    fn call(&self, Call { call, arguments }: &mut Call) -> bool {
        let Some(function) = find_function(self.project, self.home, call) else { return false };
        self.arguments(function, arguments, 0);
        true
    }

    fn recipe(&self, recipe: &mut Recipe) -> bool {
        let Some(class) = self.project.find_type(self.home, &recipe.class).and_then(Type::object_class) else {
            return false;
        };
        let class = self.project.class(class.id);
        let factory = recipe.factory.as_ref().and_then(|name| find_function(self.project, self.home, name));
        if factory.is_none() {
            recipe.factory = None;
        }
        self.arguments(factory.unwrap_or(class.constructor), &mut recipe.arguments, 0);
        recipe
            .fields
            .retain(|name, input| class.layout.fields.iter().any(|(field, _)| field == name) && self.input(input));
        recipe.calls.retain(|call| class.methods.contains_key(&call.call));
        for Call { call, arguments } in &mut recipe.calls {
            self.arguments(class.methods[&*call], arguments, 0);
        }
        true
    }

    fn arguments(&self, function: FunctionId, arguments: &mut IndexMap<String, Input>, depth: usize) {
        let signature = self.project.signature(function);
        let syntax = self.project.module(function.module).syntax(function.index);
        let names: Vec<&str> = syntax.iter().flat_map(|syntax| &syntax.parameters).map(|it| &*it.name.text).collect();
        let old = std::mem::take(arguments);
        for (position, (name, declared)) in names.iter().zip(&signature.parameters).enumerate() {
            let renamed =
                || old.get_index(position).filter(|(old, _)| !names.contains(&old.as_str())).map(|(_, input)| input);
            let mut input = old.get(*name).or_else(renamed).cloned();
            let is_object = declared.ty.object_class().is_some();
            let fits = input.as_mut().is_some_and(|input| {
                let has_right_kind = match input {
                    Input::Value(text) => !is_object || text == "nullptr",
                    Input::Object(_) => is_object || declared.ty.is_open(),
                    Input::Objects(_) | Input::Made(_) => true,
                };
                has_right_kind && self.input(input)
            });
            match input {
                Some(input) if fits => arguments.insert((*name).to_owned(), input),
                _ if position < signature.required => {
                    arguments.insert((*name).to_owned(), self.blank(declared.ty, depth))
                }
                _ => break,
            };
        }
    }

    fn blank(&self, ty: Type, depth: usize) -> Input {
        match ty.object_class() {
            Some(class) if depth < MAX_DEPTH => Input::Object(Box::new(self.blank_object(class.id, depth + 1))),
            _ => Input::Value(format::literal(&Value::default_of(ty)).unwrap_or_else(|| "0".to_owned())),
        }
    }

    fn blank_object(&self, id: ClassId, depth: usize) -> Recipe {
        let class = self.project.class(id);
        let mut arguments = IndexMap::new();
        self.arguments(class.constructor, &mut arguments, depth);
        Recipe {
            class: class.layout.class.name.clone(),
            factory: None,
            arguments,
            fields: IndexMap::new(),
            calls: Vec::new(),
        }
    }
}
