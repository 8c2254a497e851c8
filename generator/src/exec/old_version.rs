//! The version that differential execution compares with, and how a scenario of the new version becomes one of it.

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Input, Invocation, ObjectFact, Recipe, Scenario};
use semipure_runtime::{ClassId, FunctionId, GlobalId, Value};

use crate::input::candidate::visit_recipes;

/// This is the version of a function that the new one is compared with.
#[derive(Clone, Copy)]
pub struct OldVersion<'r> {
    /// The old function is part of this program.
    pub program: &'r dyn Program,
    /// This is the old function.
    pub function: FunctionId,
    /// This tells what the things of the new program are in the old one.
    pub counterparts: &'r dyn Counterparts,
    /// These lines of the new version differ, or call something that does. None are given if that is not known.
    pub changed_lines: &'r [u32],
}

/// Counterparts tell what each thing is in the other version. The models' things are the same in both.
pub trait Counterparts: Sync {
    /// Finds a function in the old version.
    fn old_function(&self, new: FunctionId) -> Option<FunctionId>;
    /// Finds a class in the old version.
    fn old_class(&self, new: ClassId) -> Option<ClassId>;
    /// Finds a global in the old version.
    fn old_global(&self, new: GlobalId) -> Option<GlobalId>;
    /// Finds a global in the new version.
    fn new_global(&self, old: GlobalId) -> Option<GlobalId>;

    /// Gives the new name of a field of an old class, if it was renamed.
    fn new_field(&self, _old: ClassId, _name: &str) -> Option<&str> {
        None
    }

    /// Gives the new name of a class, an enum, a variant or a callback, if it was renamed.
    fn new_name(&self, _old: &str) -> Option<&str> {
        None
    }

    /// Gives the position in the old list of each of the function's first parameters, if the list has changed.
    /// Its other new parameters are never passed, and its other old ones get the default of their type.
    fn parameters(&self, _new: FunctionId) -> Option<&[usize]> {
        None
    }

    /// Gives a text that is equal in both versions only if the item, and all that it can reach, is unchanged.
    /// Without it, a proof has to do without that item.
    fn fingerprint(&self, _version: Version, _item: Item) -> Option<String> {
        None
    }
}

/// This names one of the two versions that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// It is the one in [`OldVersion`].
    Old,
    /// It is the other one.
    New,
}

/// An item is a part of a program that has a fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// It is a function or a method.
    Function(FunctionId),
    /// It is a global with its initialiser.
    Global(GlobalId),
    /// It is a class with its methods.
    Class(ClassId),
    /// It is what a function uses without calling it by its id: callbacks, overrides and classes.
    /// The fingerprint is empty if there are none.
    IndirectUses(FunctionId),
}

/// These are the counterparts of two versions that differ only inside the compared function, as a mutant and its original do.
pub struct Unrenamed;

impl Counterparts for Unrenamed {
    fn old_function(&self, new: FunctionId) -> Option<FunctionId> {
        Some(new)
    }

    fn old_class(&self, new: ClassId) -> Option<ClassId> {
        Some(new)
    }

    fn old_global(&self, new: GlobalId) -> Option<GlobalId> {
        Some(new)
    }

    fn new_global(&self, old: GlobalId) -> Option<GlobalId> {
        Some(old)
    }

    /// A recursive call of the changed function counts as unchanged too, which is a proof by induction.
    fn fingerprint(&self, _: Version, item: Item) -> Option<String> {
        Some(if matches!(item, Item::IndirectUses(_)) { String::new() } else { format!("{item:?}") })
    }
}

impl OldVersion<'_> {
    /// `None` if the scenario uses something that the old version lacks.
    pub(crate) fn scenario(&self, new: &dyn Program, scenario: &Scenario) -> Option<Scenario> {
        let global = |(id, input): &(GlobalId, Input)| Some((self.input_global(*id)?, self.input(new, input)?));
        let object = |fact: &ObjectFact| Some(ObjectFact { recipe: self.recipe(new, &fact.recipe)?, ..fact.clone() });
        Some(Scenario {
            facts: scenario.facts.clone(),
            globals: scenario.globals.iter().filter_map(global).collect(),
            objects: scenario.objects.iter().map(object).collect::<Option<_>>()?,
            setup: self.invocations(new, &scenario.setup)?,
            receiver: match &scenario.receiver {
                Some(recipe) => Some(self.recipe(new, recipe)?),
                None => None,
            },
            call: Invocation {
                function: self.function,
                arguments: self.arguments(new, scenario.call.function, self.function, &scenario.call.arguments)?,
            },
        })
    }

    fn invocations(&self, new: &dyn Program, calls: &[Invocation]) -> Option<Vec<Invocation>> {
        let invocation = |call: &Invocation| {
            let function = self.counterparts.old_function(call.function)?;
            Some(Invocation { function, arguments: self.arguments(new, call.function, function, &call.arguments)? })
        };
        calls.iter().map(invocation).collect()
    }

    /// The old self of a global, if a test can give that a value. One that nothing wrote then was a constant.
    pub(crate) fn input_global(&self, new: GlobalId) -> Option<GlobalId> {
        self.counterparts.old_global(new).filter(|old| self.program.global(*old).is_input)
    }

    /// Leaves out the arguments that the old version has no parameter for.
    pub(crate) fn drop_new_arguments(&self, new: &dyn Program, scenario: &mut Scenario) {
        let shorten = |function, arguments: &mut Vec<Input>| {
            arguments.truncate(self.counterparts.parameters(function).map_or(usize::MAX, <[usize]>::len));
        };
        for call in scenario.setup.iter_mut().chain([&mut scenario.call]) {
            shorten(call.function, &mut call.arguments);
        }
        visit_recipes(new, scenario, &mut |recipe| {
            shorten(recipe.maker(new), &mut recipe.arguments);
            recipe.calls.iter_mut().for_each(|call| shorten(call.function, &mut call.arguments));
        });
    }

    fn arguments(&self, new: &dyn Program, from: FunctionId, to: FunctionId, inputs: &[Input]) -> Option<Vec<Input>> {
        let inputs = inputs.iter().map(|input| self.input(new, input)).collect::<Option<Vec<_>>>()?;
        let Some(positions) = self.counterparts.parameters(from) else { return Some(inputs) };
        let old = self.program.function(to);
        let given = positions.get(..inputs.len())?.iter().map(|position| position + 1).max().unwrap_or(0);
        let parameters = old.parameters.get(..given.max(old.required_parameters()))?;
        let mut arguments: Vec<_> = parameters.iter().map(|it| Input::Value(Value::default_of(it.ty))).collect();
        for (input, position) in inputs.into_iter().zip(positions) {
            arguments[*position] = input;
        }
        Some(arguments)
    }

    fn input(&self, new: &dyn Program, input: &Input) -> Option<Input> {
        Some(match input {
            Input::Value(_) => input.clone(),
            Input::Object(recipe) => Input::Object(self.recipe(new, recipe)?),
            Input::Objects(recipes) => {
                Input::Objects(recipes.iter().map(|recipe| self.recipe(new, recipe)).collect::<Option<_>>()?)
            }
            Input::Made(call) => Input::Made(self.invocations(new, std::slice::from_ref(call))?.pop()?),
        })
    }

    fn recipe(&self, new: &dyn Program, recipe: &Recipe) -> Option<Recipe> {
        let class = self.counterparts.old_class(recipe.class)?;
        let field = |(position, input): &(usize, Input)| {
            let (name, _) = &new.class(recipe.class).layout.fields[*position];
            Some((
                self.program
                    .class(class)
                    .layout
                    .fields
                    .iter()
                    .rposition(|(old, _)| self.counterparts.new_field(class, old).unwrap_or(old) == name)?,
                self.input(new, input)?,
            ))
        };
        let factory = match recipe.factory {
            Some(factory) => Some(self.counterparts.old_function(factory)?),
            None => None,
        };
        let maker = factory.unwrap_or(self.program.class(class).constructor);
        Some(Recipe {
            class,
            factory,
            arguments: self.arguments(new, recipe.maker(new), maker, &recipe.arguments)?,
            fields: recipe.fields.iter().map(field).collect::<Option<_>>()?,
            calls: self.invocations(new, &recipe.calls)?,
        })
    }
}
