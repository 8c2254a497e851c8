//! Questions about the IR that need no run.

use indexmap::IndexSet;
use semipure_runtime::builtins::Builtin;
use semipure_runtime::ir::{
    Argument, Base, BlockId, Callee, Function, Instruction, Operand, Place, Program, Slot, Step, Terminator,
};
use semipure_runtime::{FunctionId, GlobalId, Value, builtins};

/// The control-flow graph of the explored function.
pub(crate) struct Graph {
    predecessors: Vec<Vec<BlockId>>,
    /// The block that decides each edge, and the block that it leads to.
    pub(crate) edges: Vec<(BlockId, BlockId)>,
}

pub(crate) fn successors(function: &Function, block: BlockId) -> impl Iterator<Item = BlockId> {
    let block = &function.blocks[block as usize];
    block.end.successors().iter().copied().chain(block.handler)
}

impl Graph {
    pub(crate) fn new(function: &Function) -> Graph {
        let mut graph = Graph {
            predecessors: vec![Vec::new(); function.blocks.len()],
            edges: vec![(0, 0); function.branches.len()],
        };
        for (id, block) in (0..).zip(&function.blocks) {
            successors(function, id).for_each(|next| graph.predecessors[next as usize].push(id));
            if let Terminator::Branch { targets, covers, .. } = block.end {
                for (target, edge) in targets.into_iter().zip(covers) {
                    edge.into_iter().for_each(|edge| graph.edges[edge as usize] = (id, target));
                }
            }
        }
        graph
    }

    pub(crate) fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block as usize]
    }

    /// For each block, whether one of `blocks` can be reached from it.
    pub(crate) fn leading_to(&self, blocks: impl IntoIterator<Item = BlockId>) -> Vec<bool> {
        closure(self.predecessors.len(), blocks, |block| self.predecessors(block).iter().copied())
    }
}

/// For each block, whether it can be reached from `start`.
pub(crate) fn reachable_from(function: &Function, start: BlockId) -> Vec<bool> {
    closure(function.blocks.len(), [start], |block| successors(function, block))
}

fn closure<I: Iterator<Item = BlockId>>(
    count: usize,
    start: impl IntoIterator<Item = BlockId>,
    next: impl Fn(BlockId) -> I,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut pending: Vec<_> = start.into_iter().collect();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut reached[block as usize], true) {
            pending.extend(next(block));
        }
    }
    reached
}

/// The function and what it calls of the user's code, nearest first.
pub(crate) fn with_callees<'p>(program: &'p dyn Program, function: &'p Function, most: usize) -> Vec<&'p Function> {
    let mut found: IndexSet<FunctionId> = IndexSet::from([function.id]);
    let mut functions = vec![function];
    let mut next = 0;
    while let Some(caller) = functions.get(next).copied() {
        for callee in caller.instructions().filter_map(|instruction| callee_of(program, function, instruction)) {
            if functions.len() < most && found.insert(callee) && !program.function(callee).is_model {
                functions.push(program.function(callee));
            }
        }
        next += 1;
    }
    functions
}

/// A method is taken to be one of the class of `from`.
pub(crate) fn callee_of(program: &dyn Program, from: &Function, instruction: &Instruction) -> Option<FunctionId> {
    match instruction {
        Instruction::Call { callee: Callee::Function(id), .. } => Some(*id),
        Instruction::Call { callee: Callee::Method(name), .. } => {
            program.class(from.receiver?).methods.get(&**name).copied()
        }
        _ => None,
    }
}

/// The literals worth trying as inputs. Those of the function itself count twice.
pub(crate) fn constants(program: &dyn Program, function: &Function) -> Vec<Value> {
    let is_useful = |value: &&Value| {
        value.as_bytes().map_or(crate::input::samples::number(value).is_some(), |text| text.len() <= 32)
    };
    let of = |functions: &[&Function]| -> IndexSet<Value> {
        functions.iter().flat_map(|function| function.constants.iter().filter(is_useful).cloned()).take(600).collect()
    };
    of(&[function]).into_iter().chain(of(&with_callees(program, function, 8))).collect()
}

/// State that outlives a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State<'p> {
    Field(&'p str),
    Global(GlobalId),
}

pub(crate) fn state_of<'p>(function: &Function, place: &'p Place) -> Option<State<'p>> {
    match (place.base, place.path.first()) {
        (Base::Global(id), _) => Some(State::Global(id)),
        (Base::Slot(0), Some(Step::Field(name))) if function.receiver.is_some() => Some(State::Field(name)),
        _ => None,
    }
}

/// The places that an instruction reads, and those that it may write.
pub(crate) fn places(instruction: &Instruction) -> (Vec<&Place>, Vec<&Place>) {
    match instruction {
        Instruction::Load { place, .. } | Instruction::Address { place, .. } => (vec![place], Vec::new()),
        Instruction::Store { place, .. } => (Vec::new(), vec![place]),
        Instruction::Update { place, .. } | Instruction::Increment { place, .. } => (vec![place], vec![place]),
        Instruction::Call { arguments, .. } => {
            let passed = arguments
                .iter()
                .filter_map(|argument| if let Argument::Place(place) = argument { Some(place) } else { None });
            (passed.clone().collect(), passed.collect())
        }
        _ => (Vec::new(), Vec::new()),
    }
}

/// Tells whether it is a call that takes nothing by reference, such as `items.count()`.
fn only_reads(program: &dyn Program, instruction: &Instruction) -> bool {
    let Instruction::Call { callee, .. } = instruction else { return false };
    let reads = |builtin: &Builtin| builtin.parameters.iter().all(|parameter| !parameter.by_reference);
    match callee {
        Callee::Builtin(builtin) => reads(builtin),
        Callee::Function(id) => {
            let function = program.function(*id);
            function.receiver.is_none() && function.parameters.iter().all(|parameter| !parameter.by_reference)
        }
        Callee::Method(_) => false,
    }
}

/// The state that the function and its nearest callees read, or with `written` the state that they write.
pub(crate) fn state_used<'p>(program: &'p dyn Program, function: &'p Function, written: bool) -> IndexSet<State<'p>> {
    let mut used = IndexSet::new();
    for function in with_callees(program, function, 6) {
        for instruction in function.instructions().filter(|it| !written || !only_reads(program, it)) {
            let (reads, writes) = places(instruction);
            used.extend(if written { writes } else { reads }.into_iter().filter_map(|place| state_of(function, place)));
        }
    }
    used.retain(|state| !matches!(state, State::Global(id) if !program.global(*id).is_input));
    used
}

/// Gives the function that sets a global which is a constant in all but its declaration, as `lib_MAX_SPEED` is where
/// only `lib_initialize()` writes it.
pub(crate) fn initialiser_of(program: &dyn Program, id: GlobalId) -> Option<FunctionId> {
    let global = program.global(id);
    let last_word = global.name.rsplit('_').next()?;
    let is_capitals = last_word.contains(char::is_uppercase) && !last_word.contains(char::is_lowercase);
    if !is_capitals || global.ty.is_open() || global.ty.object_class().is_some() {
        return None;
    }
    let [writer] = program.writers_of(id) else { return None };
    let function = program.function(*writer);
    let is_initialiser = function.name.to_lowercase().contains("init") && function.receiver.is_none();
    if is_initialiser && function.required_parameters() == 0 { Some(*writer) } else { None }
}

/// The first line of the loop that a statement on `line` is part of.
pub(crate) fn loop_around(function: &Function, line: u32) -> Option<u32> {
    let lines = |block: usize| {
        function.blocks[block].instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Statement(index) => Some(function.statements[*index as usize].line),
            _ => None,
        })
    };
    let graph = Graph::new(function);
    (0..function.blocks.len()).filter(|block| lines(*block).any(|own| own == line)).find_map(|block| {
        let ahead =
            closure(function.blocks.len(), successors(function, block as BlockId), |block| successors(function, block));
        let behind = graph.leading_to([block as BlockId]);
        (0..function.blocks.len()).filter(|other| ahead[*other] && behind[*other]).flat_map(lines).min()
    })
}

/// Whether it or one of its nearest callees calls `delay`.
pub(crate) fn waits(program: &dyn Program, function: &Function) -> bool {
    let instructions = with_callees(program, function, 8).into_iter().flat_map(Function::instructions);
    instructions
        .filter_map(|instruction| callee_of(program, function, instruction))
        .any(|callee| program.function(callee).name == "sp_delay")
}

pub(crate) fn only_fails(function: &Function, block: BlockId) -> bool {
    matches!(
        function.blocks[block as usize].instructions.first(),
        Some(Instruction::Fail(semipure_runtime::Fault::Error(..)))
    )
}

/// For each block, whether it leads to or follows a statement on one of the lines; all blocks if there is none.
pub(crate) fn around_lines(function: &Function, graph: &Graph, lines: &[u32]) -> Vec<bool> {
    let is_on_line = |instruction: &Instruction| matches!(instruction, Instruction::Statement(index) if lines.contains(&function.statements[*index as usize].line));
    let blocks: Vec<BlockId> = (0..)
        .zip(&function.blocks)
        .filter(|(_, block)| block.instructions.iter().any(is_on_line))
        .map(|(id, _)| id)
        .collect();
    let after = closure(function.blocks.len(), blocks.iter().copied(), |block| successors(function, block));
    graph
        .leading_to(blocks.iter().copied())
        .into_iter()
        .zip(after)
        .map(|(before, after)| before || after || blocks.is_empty())
        .collect()
}

pub(crate) fn slot_of(operand: Operand) -> Option<Slot> {
    match operand {
        Operand::Slot(slot) | Operand::Take(slot) => Some(slot),
        Operand::Constant(_) => None,
    }
}

/// An undefined function, class or shape may take any argument by reference, whatever its model guesses.
pub(crate) fn has_unknown_signature(program: &dyn Program, callee: &Callee) -> bool {
    let Callee::Function(id) = callee else { return false };
    let function = program.function(*id);
    function.is_model && builtins::find(function.name.trim_start_matches("sp_")).is_none()
}
