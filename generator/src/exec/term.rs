//! Symbolic terms. A term is one of the runtime's own operations applied to other terms, so its meaning is exactly
//! the concrete one. Each also holds the value that it had in the run that made it.

use rustc_hash::{FxBuildHasher, FxHashMap};
use semipure_runtime::builtins::Meaning;
use semipure_runtime::operators::{self, BinaryOp};
use semipure_runtime::{Context, Operation, Tag, Type, Value};
use smallvec::SmallVec;

/// Past these, values are no longer tracked.
const MAX_TERMS: usize = 30_000;
const MAX_DEPTH: u16 = 1_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// The run's variable with this index.
    Input(usize),
    Constant,
    Apply(Operation),
    /// Whether the operation does not fail.
    Succeeds(Operation),
    /// An array of this type, made of the operands.
    List(Type),
}

impl Node {
    /// The meaning of the built-in whose result it is.
    pub(crate) fn meaning(self) -> Meaning {
        match self {
            Node::Apply(Operation::Call(builtin)) => builtin.meaning,
            _ => Meaning::Other,
        }
    }

    pub(crate) fn is_length(self) -> bool {
        matches!(self.meaning(), Meaning::Length(_))
    }
}

pub(crate) type Operands = SmallVec<[Tag; 4]>;

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) node: Node,
    pub(crate) operands: Operands,
    pub(crate) value: Value,
    /// A bit for each variable below it; variables 64 apart share one.
    pub(crate) inputs: u64,
    pub(crate) depth: u16,
}

/// The terms of one run. Equal terms have one tag.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    terms: Vec<Term>,
    applications: FxHashMap<(Node, Operands), Tag>,
    constants: FxHashMap<Value, Tag>,
}

pub(crate) fn input_bit(variable: usize) -> u64 {
    1 << (variable % 64)
}

impl Default for Terms {
    fn default() -> Self {
        Terms::with_capacity(0)
    }
}

impl std::ops::Index<Tag> for Terms {
    type Output = Term;

    fn index(&self, tag: Tag) -> &Term {
        &self.terms[tag as usize]
    }
}

impl Terms {
    pub(crate) fn with_capacity(count: usize) -> Terms {
        let mut terms = Vec::with_capacity(count + 1);
        // The tag 0 stands for what is not tracked.
        terms.push(Term { node: Node::Constant, operands: Operands::new(), value: Value::EMPTY, inputs: 0, depth: 0 });
        Terms {
            terms,
            applications: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            constants: FxHashMap::with_capacity_and_hasher(count / 4, FxBuildHasher),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.terms.len() >= MAX_TERMS
    }

    /// Frees what only a growing set of terms needs.
    pub(crate) fn seal(&mut self) {
        self.applications = FxHashMap::default();
        self.constants = FxHashMap::default();
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.terms.shrink_to_fit();
    }

    pub(crate) fn input(&mut self, variable: usize, value: Value) -> Tag {
        self.push(Term {
            node: Node::Input(variable),
            operands: Operands::new(),
            value,
            inputs: input_bit(variable),
            depth: 0,
        })
    }

    /// The term of a value: its tag, or else a constant, or an array of the terms of its elements.
    pub(crate) fn of(&mut self, value: &Value) -> Tag {
        if value.tag != 0 {
            return value.tag;
        }
        if let Some(list) = value.as_list().filter(|list| list.items.iter().any(|item| item.tag != 0)) {
            let items = list.items.iter().map(|item| self.of(item)).collect();
            return self.apply(Node::List(list.ty), items, value);
        }
        self.constant(value)
    }

    fn constant(&mut self, value: &Value) -> Tag {
        *self.constants.entry(value.clone()).or_insert_with(|| {
            let value = value.clone();
            self.terms.push(Term { node: Node::Constant, operands: Operands::new(), value, inputs: 0, depth: 0 });
            self.terms.len() as Tag - 1
        })
    }

    pub(crate) fn apply(&mut self, node: Node, operands: Operands, value: &Value) -> Tag {
        let inputs = operands.iter().fold(0, |inputs, operand| inputs | self[*operand].inputs);
        let depth = operands.iter().map(|operand| self[*operand].depth).max().unwrap_or(0) + 1;
        if depth > MAX_DEPTH {
            return self.constant(value);
        }
        *self.applications.entry((node, operands)).or_insert_with_key(|(_, operands)| {
            self.terms.push(Term { node, operands: operands.clone(), value: value.clone(), inputs, depth });
            self.terms.len() as Tag - 1
        })
    }

    /// The term of an operator on two terms, unless that fails on their values.
    pub(crate) fn binary(&mut self, op: BinaryOp, left: Tag, right: Tag) -> Option<Tag> {
        let value = operators::binary(&mut Context::default(), op, &self[left].value, &self[right].value).ok()?;
        Some(self.apply(Node::Apply(Operation::Binary(op)), Operands::from_slice(&[left, right]), &value))
    }

    /// The terms below `root` and itself, each once.
    pub(crate) fn below(&self, root: Tag) -> Vec<&Term> {
        let mut seen = indexmap::IndexSet::<Tag, FxBuildHasher>::from_iter([root]);
        let mut next = 0;
        while let Some(tag) = seen.get_index(next).copied() {
            seen.extend(self[tag].operands.iter().copied());
            next += 1;
        }
        seen.into_iter().map(|tag| &self[tag]).collect()
    }

    /// Marks these terms and all that they are made of, by tag.
    pub(crate) fn marked_below(&self, roots: impl Iterator<Item = Tag>) -> Vec<bool> {
        let mut is_below = vec![false; self.terms.len()];
        roots.for_each(|root| is_below[root as usize] = true);
        // A term comes after its operands.
        for (tag, term) in self.terms.iter().enumerate().rev() {
            if is_below[tag] {
                term.operands.iter().for_each(|operand| is_below[*operand as usize] = true);
            }
        }
        is_below
    }

    fn push(&mut self, term: Term) -> Tag {
        self.terms.push(term);
        self.terms.len() as Tag - 1
    }
}
