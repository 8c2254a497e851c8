//! The version that differential execution compares with, and how a scenario of the new version becomes one of it.

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Input, Invocation, ObjectFact, Recipe, Scenario};
use semipure_runtime::{ClassId, FunctionId, GlobalId};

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
}

/// These are the counterparts of two versions that differ only inside functions, as a mutant and its original do.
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
}

impl OldVersion<'_> {
    /// `None` if the scenario uses something that the old version lacks.
    pub(crate) fn scenario(&self, new: &dyn Program, scenario: &Scenario) -> Option<Scenario> {
        let global =
            |(id, input): &(GlobalId, Input)| Some((self.counterparts.old_global(*id)?, self.input(new, input)?));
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
            call: Invocation { function: self.function, arguments: self.inputs(new, &scenario.call.arguments)? },
        })
    }

    fn invocations(&self, new: &dyn Program, calls: &[Invocation]) -> Option<Vec<Invocation>> {
        let invocation = |call: &Invocation| {
            Some(Invocation {
                function: self.counterparts.old_function(call.function)?,
                arguments: self.inputs(new, &call.arguments)?,
            })
        };
        calls.iter().map(invocation).collect()
    }

    fn inputs(&self, new: &dyn Program, inputs: &[Input]) -> Option<Vec<Input>> {
        inputs.iter().map(|input| self.input(new, input)).collect()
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
                self.program.class(class).layout.fields.iter().rposition(|(old, _)| old == name)?,
                self.input(new, input)?,
            ))
        };
        Some(Recipe {
            class,
            factory: match recipe.factory {
                Some(factory) => Some(self.counterparts.old_function(factory)?),
                None => None,
            },
            arguments: self.inputs(new, &recipe.arguments)?,
            fields: recipe.fields.iter().map(field).collect::<Option<_>>()?,
            calls: self.invocations(new, &recipe.calls)?,
        })
    }
}
