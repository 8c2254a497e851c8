//! The intermediate representation: functions as basic blocks of three-address instructions.

pub(crate) mod code;
mod flatten;
mod print;
mod spelling;
mod unmodelled;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::code::LazyCode;
pub use self::spelling::{Role, Spelling};
pub use self::unmodelled::UnmodelledCall;
use crate::builtins::Builtin;
use crate::operators::{BinaryOp, UnaryOp};
use crate::{ClassId, FunctionId, GlobalId, Layout, ModuleId, OperationClass, Type, Value};

/// A variable or temporary of one call. Parameters come first, after `this` in a method.
pub type Slot = u32;
pub type BlockId = u32;

/// What the interpreter runs. Implementations may translate lazily.
pub trait Program: Sync {
    fn function(&self, id: FunctionId) -> &Function;
    fn class(&self, id: ClassId) -> &Class;
    fn global(&self, id: GlobalId) -> &Global;
    /// The classes that derive from it, directly or not.
    fn derived_classes(&self, id: ClassId) -> Vec<ClassId>;
    /// The public functions of its own library that assign to it.
    fn writers_of(&self, id: GlobalId) -> &[FunctionId];
    /// The function of the user's guidance whose name is these words, joined by `_`.
    fn guide(&self, words: &[&str]) -> Option<FunctionId>;
    /// What a call of `name` in `from` would call.
    fn find_callable(&self, from: ModuleId, name: &str) -> Option<Callee>;
    /// Whether a twin can be reached as a callback through this name.
    fn is_callback(&self, name: &str) -> bool;
    fn find_type(&self, from: ModuleId, name: &str) -> Option<Type>;
    /// The variable that `addGlobal` creates under this name.
    fn manager_global(&self, name: &str) -> GlobalId;
    /// Finds a function of the environment's models.
    fn model(&self, _name: &str) -> Option<FunctionId> {
        None
    }
    /// Gives the path of a module's file.
    fn path(&self, _module: ModuleId) -> &str {
        ""
    }
    /// Lists the constants that the function's source compares with or takes as an index.
    fn spellings(&self, _function: FunctionId) -> &[Spelling] {
        &[]
    }
    /// Gives the offset, in characters, at which a script given as text does not compile.
    fn error_position(&self, _from: ModuleId, _script: &str) -> Option<usize> {
        None
    }
    /// The `main` of a script given as text, if it has one, or why it does not compile.
    fn compile(&self, from: ModuleId, script: &str) -> Result<Option<FunctionId>, String>;
}

#[derive(Debug)]
pub struct Function {
    pub id: FunctionId,
    /// `f`, or `Class::f` for a method.
    pub name: String,
    pub line: u32,
    /// The class of `this`, which is passed by reference before the parameters.
    pub receiver: Option<ClassId>,
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub returns: Type,
    /// The name, empty for a temporary, and the declared type of each slot.
    pub slots: Vec<(String, Type)>,
    pub constants: Vec<Value>,
    /// The first block is the entry.
    pub blocks: Vec<Block>,
    pub statements: Vec<Statement>,
    /// The line of each outcome that coverage counts.
    pub branches: Vec<u32>,
    /// Whether it is part of an environment model, and so not the user's code.
    pub is_model: bool,
    pub code: LazyCode,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    pub by_reference: bool,
    pub optional: bool,
}

/// A simple statement, or the condition of a compound one.
#[derive(Debug)]
pub struct Statement {
    pub line: u32,
    /// The statement with each variable and literal replaced by its type: `int = int + int`.
    pub class: String,
    /// Its operations, as far as the declared types tell.
    pub operations: Vec<OperationClass>,
}

#[derive(Debug)]
pub struct Class {
    pub layout: Arc<Layout>,
    pub constructor: FunctionId,
    /// Own and inherited methods, overrides winning.
    pub methods: FxHashMap<String, FunctionId>,
    /// Whether one of its methods has no body.
    pub is_abstract: bool,
    /// What can be called on an object from outside or from a derived class, and its callbacks.
    pub usable_methods: Vec<FunctionId>,
    /// Positions in the layout of the fields that code outside the class may assign.
    pub public_fields: Vec<usize>,
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub ty: Type,
    /// Whether a test chooses its value; false for constants, for globals that nothing writes, and for the models' state.
    pub is_input: bool,
    /// Returns its first value.
    pub initializer: Function,
}

#[derive(Debug)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub end: Terminator,
    /// Where an exception raised in this block goes.
    pub handler: Option<BlockId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Slot(Slot),
    /// The last use of a temporary, which gives up its value so that no array stays shared.
    Take(Slot),
    Constant(u32),
}

#[derive(Clone, Debug)]
pub struct Place {
    pub base: Base,
    pub path: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub enum Base {
    /// Followed if it holds a reference.
    Slot(Slot),
    Global(GlobalId),
}

#[derive(Clone, Debug)]
pub enum Step {
    Index(Operand),
    Field(Box<str>),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Operand),
    /// Passed by reference if the callee takes it so.
    Place(Place),
}

#[derive(Clone, Debug)]
pub enum Callee {
    Function(FunctionId),
    /// Chosen by the first argument: an object's method, or a built-in one.
    Method(Box<str>),
    Builtin(&'static Builtin),
}

#[derive(Debug)]
pub enum Instruction {
    /// The start of the statement with this index.
    Statement(u32),
    Copy {
        to: Slot,
        from: Operand,
    },
    Convert {
        to: Slot,
        ty: Type,
        from: Operand,
    },
    /// The operand as a condition.
    Truth {
        to: Slot,
        from: Operand,
    },
    Unary {
        to: Slot,
        op: UnaryOp,
        operand: Operand,
    },
    Binary {
        to: Slot,
        op: BinaryOp,
        left: Operand,
        right: Operand,
    },
    /// With `grow`, a missing element is created, as it is for a reference argument.
    Load {
        to: Slot,
        place: Place,
        grow: bool,
    },
    /// An assignment, which converts to the type of the place.
    Store {
        place: Place,
        value: Operand,
    },
    /// `place op= value`.
    Update {
        place: Place,
        op: BinaryOp,
        value: Operand,
    },
    /// `++` or `--`.
    Increment {
        place: Place,
        up: bool,
    },
    Call {
        to: Slot,
        callee: Callee,
        arguments: Vec<Argument>,
    },
    /// An object whose constructor has not run yet.
    Blank {
        to: Slot,
        class: ClassId,
    },
    /// A pointer to a new cell.
    Allocate {
        to: Slot,
        ty: Type,
        from: Operand,
    },
    /// A pointer to the object that a place holds.
    Address {
        to: Slot,
        place: Place,
    },
    /// Whether the caller passed the parameter at `position`.
    Given {
        to: Slot,
        position: u32,
    },
    /// A token for the exception being handled, for [`Terminator::Rethrow`].
    Caught {
        to: Slot,
    },
    /// Notes a reliance on something that the manual leaves open.
    Assume(&'static str),
    Fail(crate::Fault),
}

#[derive(Debug)]
pub enum Terminator {
    Jump(BlockId),
    /// `targets` and `covers` are for false, then true; `covers` indexes [`Function::branches`].
    Branch {
        condition: Operand,
        targets: [BlockId; 2],
        covers: [Option<u32>; 2],
    },
    Return(Operand),
    Rethrow(Slot),
}

impl Place {
    pub fn slot(slot: Slot) -> Place {
        Place { base: Base::Slot(slot), path: Vec::new() }
    }
}

impl Function {
    /// The slot of the first parameter.
    #[inline]
    pub fn first_parameter(&self) -> usize {
        usize::from(self.receiver.is_some())
    }

    /// How many arguments a call must give, `this` not counted.
    pub fn required_parameters(&self) -> usize {
        self.parameters.iter().rposition(|parameter| !parameter.optional).map_or(0, |last| last + 1)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// Each instruction with the line of its statement, in the order of the blocks.
    pub fn instructions_with_lines(&self) -> impl Iterator<Item = (&Instruction, u32)> {
        self.blocks.iter().zip(self.entry_statements()).flat_map(move |(block, mut statement)| {
            block.instructions.iter().map(move |instruction| {
                if let Instruction::Statement(index) = instruction {
                    statement = Some(*index);
                }
                (instruction, self.line_of(statement))
            })
        })
    }

    /// The line of a statement, or without one that of the function.
    pub(crate) fn line_of(&self, statement: Option<u32>) -> u32 {
        statement.map_or(self.line, |index| self.statements[index as usize].line)
    }

    /// For each block, the statement in which a predecessor ends. A block may start in mid-statement, as after `&&`.
    pub(crate) fn entry_statements(&self) -> Vec<Option<u32>> {
        let mut entries = vec![None; self.blocks.len()];
        let mut pending: Vec<(usize, Option<u32>)> = (0..self.blocks.len()).rev().map(|id| (id, None)).collect();
        while let Some((id, statement)) = pending.pop() {
            if entries[id].is_none() {
                entries[id] = Some(statement);
                let block = &self.blocks[id];
                let begun = |it: &Instruction| if let Instruction::Statement(index) = it { Some(*index) } else { None };
                let last = block.instructions.iter().rev().find_map(begun).or(statement);
                pending.extend(block.end.successors().iter().map(|next| (*next as usize, last)));
            }
        }
        entries.into_iter().map(Option::flatten).collect()
    }

    /// Why a part of it could not be translated, if so.
    pub fn unsupported(&self) -> Option<&str> {
        self.instructions().find_map(|instruction| match instruction {
            Instruction::Fail(crate::Fault::Unsupported(reason)) => Some(reason.as_str()),
            _ => None,
        })
    }
}

impl Instruction {
    /// The slot that receives its result.
    pub fn result(&self) -> Option<Slot> {
        use Instruction::*;
        match *self {
            Copy { to, .. } | Convert { to, .. } | Truth { to, .. } | Unary { to, .. } | Binary { to, .. } => Some(to),
            Load { to, .. } | Call { to, .. } | Blank { to, .. } | Allocate { to, .. } | Address { to, .. } => Some(to),
            Given { to, .. } | Caught { to } => Some(to),
            Statement(_) | Store { .. } | Update { .. } | Increment { .. } | Assume(_) | Fail(_) => None,
        }
    }

    /// Its operands, other than the indices in its places.
    pub fn operands(&self) -> Vec<Operand> {
        use Instruction::*;
        match self {
            Copy { from, .. } | Convert { from, .. } | Truth { from, .. } | Allocate { from, .. } => vec![*from],
            Unary { operand, .. } | Store { value: operand, .. } | Update { value: operand, .. } => vec![*operand],
            Binary { left, right, .. } => vec![*left, *right],
            Call { arguments, .. } => arguments
                .iter()
                .filter_map(|it| if let Argument::Value(operand) = it { Some(*operand) } else { None })
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Terminator {
    pub fn successors(&self) -> &[BlockId] {
        match self {
            Terminator::Jump(target) => std::slice::from_ref(target),
            Terminator::Branch { targets, .. } => targets,
            Terminator::Return(_) | Terminator::Rethrow(_) => &[],
        }
    }
}
