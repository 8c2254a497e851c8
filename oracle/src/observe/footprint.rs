//! What a run executed of the user's code.

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use semipure_purify::{Origin, Project, UNDECLARED};
use semipure_runtime::format::literal;
use semipure_runtime::ir::{BlockId, Callee, Function, Instruction, Terminator};
use semipure_runtime::{FunctionId, GlobalId, Tag, Tracker, Type, Value, builtins};

use super::unlisted::Unlisted;

const MAX_DEFAULTS: usize = 8;
const ROUTINE_QUESTIONS: [&str; 8] =
    ["exists ", "defined ", "fails ", "read fails ", "write fails ", "query fails ", "has ", "system "];

/// It is small, as one is kept for each test of a repository.
#[derive(Debug, Default)]
pub struct Footprint {
    /// The steps that the test took.
    pub(crate) steps: u64,
    executed: IndexMap<FunctionId, Executed, FxBuildHasher>,
    /// The input globals that nothing arranged, with their first values.
    pub(crate) initialised: Vec<(GlobalId, Value)>,
    /// The first answers of the environment that nothing arranged: the family's mapping, the key and the value.
    unarranged: Vec<(GlobalId, Value, Value)>,
    /// The globals that the test sets though the code never does, with their first values.
    pub(crate) overridden: Vec<(GlobalId, Value)>,
    pub(crate) unlisted: Unlisted,
    /// The subjects that are as expected but for their type, with the type that they have.
    pub(crate) other_types: Vec<(String, Type)>,
    pub(crate) walks_mapping: bool,
    /// Whether it works on XML documents, which outlive a test.
    pub(crate) uses_documents: bool,
}

/// Of one function, by the positions in [`Function::statements`] and [`Function::branches`].
#[derive(Debug)]
pub struct Executed {
    pub statements: FixedBitSet,
    pub branches: FixedBitSet,
}

impl Footprint {
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.executed.keys().copied()
    }

    pub fn by_function(&self) -> impl Iterator<Item = (FunctionId, &Executed)> {
        self.executed.iter().map(|(id, executed)| (*id, executed))
    }

    pub(crate) fn statements(&self) -> impl Iterator<Item = (FunctionId, u32)> {
        self.by_function().flat_map(|(id, executed)| executed.statements.ones().map(move |index| (id, index as u32)))
    }

    /// Gives what the call read although the test did not arrange it, named as [`Given::summary`] names inputs.
    ///
    /// [`Given::summary`]: crate::suite::Given::summary
    pub fn defaults(&self, project: &Project) -> IndexMap<String, String> {
        let is_users = |id: &GlobalId| id.module == UNDECLARED || project.module(id.module).origin != Origin::Model;
        let globals = self.initialised.iter().filter(|(id, _)| is_users(id));
        let globals = globals.filter_map(|(id, value)| Some((project.global_name(*id), literal(value)?)));
        let answers = self.unarranged.iter().filter_map(|(world, key, value)| {
            Some((format!("{}[{}]", project.global_name(*world), literal(key)?), literal(value)?))
        });
        answers.chain(globals).take(MAX_DEFAULTS).collect()
    }

    /// That a thing exists and that a call succeeds goes without saying, so only the other answers are kept.
    pub(crate) fn note_unarranged(&mut self, world: GlobalId, key: &Value, value: &Value) {
        let Some(question) = key.as_bytes() else { return };
        let is_routine = ROUTINE_QUESTIONS.iter().any(|start| question.starts_with(start.as_bytes()));
        if self.unarranged.len() < MAX_DEFAULTS
            && !is_routine
            && !self.unarranged.iter().any(|(known_world, known, _)| *known_world == world && known == key)
        {
            self.unarranged.push((world, key.clone(), value.clone()));
        }
    }

    /// `None` for a model, and for an initialiser, which is no function of the source.
    fn of(&mut self, function: &Function) -> Option<&mut Executed> {
        let nothing = || Executed {
            statements: FixedBitSet::with_capacity(function.statements.len()),
            branches: FixedBitSet::with_capacity(function.branches.len()),
        };
        let is_users = !function.is_model && !function.id.is_initializer();
        is_users.then(|| self.executed.entry(function.id).or_insert_with(nothing))
    }
}

fn calls_xml(function: &Function) -> bool {
    function.instructions().any(|instruction| {
        matches!(instruction, Instruction::Call { callee: Callee::Builtin(builtin), .. }
            if builtin.name.starts_with("xml"))
    })
}

impl Tracker for Footprint {
    fn sees_decisions_of_models(&self) -> bool {
        false
    }

    fn enter(&mut self, function: &Function) {
        self.uses_documents |= match function.is_model {
            true => function.name.starts_with("sp_xml"),
            false => !self.executed.contains_key(&function.id) && calls_xml(function),
        };
        self.of(function);
    }

    fn statement(&mut self, function: &Function, index: u32) {
        if let Some(executed) = self.of(function) {
            executed.statements.grow_and_insert(index as usize);
        }
    }

    fn branch(&mut self, function: &Function, block: BlockId, _: Tag, taken: bool) {
        if let Some(executed) = self.of(function)
            && let Terminator::Branch { covers, .. } = &function.blocks[block as usize].end
            && let Some(branch) = covers[usize::from(taken)]
        {
            executed.branches.grow_and_insert(branch as usize);
        }
    }

    fn assumed(&mut self, what: &'static str) {
        self.walks_mapping |= what == builtins::MAPPING_ORDER;
    }

    fn global_initialised(&mut self, id: GlobalId, value: &mut Value) {
        self.initialised.push((id, value.clone()));
    }
}
