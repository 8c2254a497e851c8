//! Building objects the way their users can: with a constructor, public fields and methods.

use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::{Input, Invocation, Recipe, Scenario};
use semipure_runtime::{ClassId, FunctionId, Type, Value};

use crate::input::samples::{self, sample};

/// How deep objects are nested in the arguments of constructors.
const MAX_DEPTH: usize = 3;

/// A sample input; with the `number` 0, a blank one.
pub(crate) fn input(program: &dyn Program, ty: Type, name: &str, number: usize, depth: usize) -> Input {
    let build = |class: &semipure_runtime::ClassType| {
        recipe(program, instantiable(program, class.id), number.max(1), depth + 1)
    };
    match (ty, ty.object_class(), ty.element().and_then(Type::object_class)) {
        (Type::Class(class), ..) if depth < 2 * MAX_DEPTH => Input::Object(build(class)),
        (_, Some(class), _) if depth < MAX_DEPTH => Input::Object(build(class)),
        (_, _, Some(class)) if depth < MAX_DEPTH && number > 0 => Input::Objects(vec![build(class)]),
        (Type::Function, ..) => Input::Value(Value::NULL),
        _ if number == 0 => Input::Value(samples::blank(ty)),
        _ => Input::Value(sample(ty, name, number)),
    }
}

/// Inputs for the required parameters, or with `all` for the optional ones too.
pub(crate) fn arguments(
    program: &dyn Program,
    function: &Function,
    number: usize,
    all: bool,
    depth: usize,
) -> Vec<Input> {
    let required = function.required_parameters();
    let parameters = function.parameters.iter().take(if all { usize::MAX } else { required });
    let mut seen: Vec<Type> = Vec::new();
    let inputs = parameters.map(|parameter| {
        // Arguments of one type differ, or a test could not tell them apart.
        let earlier = seen.iter().filter(|ty| **ty == parameter.ty).count();
        seen.push(parameter.ty);
        let is_output = parameter.by_reference && parameter.ty.element().is_none();
        let factory = program.guide(&["factory", &function.name, &parameter.name]).or_else(|| {
            let is_value = parameter.ty.object_class().is_none() && depth == 0;
            if is_value { program.guide(&["factory", &parameter.ty.to_string()]) } else { None }
        });
        match factory {
            Some(factory) => Input::Made(Invocation {
                function: factory,
                arguments: arguments(program, program.function(factory), 1, true, depth + 1),
            }),
            None => input(
                program,
                parameter.ty,
                &parameter.name,
                if number == 0 || is_output { 0 } else { number + earlier },
                depth,
            ),
        }
    });
    inputs.collect()
}

pub(crate) fn invocation(program: &dyn Program, function: FunctionId, number: usize) -> Invocation {
    Invocation { function, arguments: arguments(program, program.function(function), number, true, 1) }
}

pub(crate) fn recipe(program: &dyn Program, id: ClassId, number: usize, depth: usize) -> Recipe {
    let class = program.class(id);
    let factory = program.guide(&["factory", &class.layout.class.name]);
    let arguments = arguments(program, program.function(factory.unwrap_or(class.constructor)), number, false, depth);
    // A struct's fields are what its constructor's arguments would be.
    let is_record = class.methods.is_empty() && arguments.is_empty() && factory.is_none();
    let mut recipe = Recipe { class: id, factory, arguments, fields: Vec::new(), calls: Vec::new() };
    if is_record {
        set_public_fields(program, &mut recipe, number, depth);
    }
    recipe
}

/// Gives the recipe of an answer of the outside, whose public fields are inputs.
pub(crate) fn open_recipe(program: &dyn Program, class: ClassId) -> Recipe {
    let mut recipe = recipe(program, instantiable(program, class), 1, 1);
    set_public_fields(program, &mut recipe, 1, 2);
    recipe
}

/// Gives each public field that has no value yet a sample, which makes it an input.
pub(crate) fn set_public_fields(program: &dyn Program, recipe: &mut Recipe, number: usize, depth: usize) {
    let class = program.class(recipe.class);
    for position in &class.public_fields {
        if recipe.fields.iter().all(|(other, _)| other != position) {
            let (name, ty) = &class.layout.fields[*position];
            recipe.fields.push((*position, input(program, *ty, name, number, depth)));
        }
    }
}

pub(crate) fn changes_state(program: &dyn Program, method: &Function) -> bool {
    !crate::input::flow::state_used(program, method, true).is_empty()
}

/// The class itself, unless it has methods without a body and a derived class has none.
fn instantiable(program: &dyn Program, class: ClassId) -> ClassId {
    if !program.class(class).is_abstract {
        return class;
    }
    program.derived_classes(class).into_iter().find(|derived| !program.class(*derived).is_abstract).unwrap_or(class)
}

/// The classes whose objects run this very method, and no override of it; its own class first, unless that is abstract.
pub(crate) fn receivers(program: &dyn Program, method: &Function) -> Vec<ClassId> {
    let Some(own) = method.receiver.filter(|class| program.class(*class).constructor != method.id) else {
        return Vec::new();
    };
    let inherits = |class: &ClassId| program.class(*class).methods.values().any(|id| *id == method.id);
    let mut classes: Vec<_> =
        [own].into_iter().chain(program.derived_classes(own).into_iter().filter(inherits)).collect();
    classes.sort_by_key(|class| program.class(*class).is_abstract);
    classes
}

/// A first scenario for the function, with sample inputs or blank ones.
pub(crate) fn scenario(program: &dyn Program, function: &Function, number: usize, all: bool) -> Scenario {
    let receiver = receivers(program, function).first().map(|class| recipe(program, *class, 1, 0));
    Scenario::of(
        receiver,
        Invocation { function: function.id, arguments: arguments(program, function, number, all, 0) },
    )
}
