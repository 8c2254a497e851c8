//! A function with every name resolved, every expression typed, and every call of the outside sent to its model.

use semipure_grammar::ast::Span;
use semipure_runtime::builtins::Family;
use semipure_runtime::ir::Callee;
use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{ClassId, Fault, FunctionId, GlobalId, Type, Value};

use super::mentions::Mentions;

/// A bound function, or the initialiser of a global.
pub struct Body {
    /// A method has `this` first. The parameters follow, and then the variables.
    pub locals: Vec<Local>,
    /// The default of each parameter.
    pub defaults: Vec<Option<Expr>>,
    pub statements: Vec<Stmt>,
    pub mentions: Mentions,
}

/// A parameter or a local variable. [`ExprKind::Local`] refers to it by position.
pub struct Local {
    pub name: String,
    pub ty: Type,
    pub by_reference: bool,
}

/// A statement, with the span of its text.
#[derive(Clone)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// The kinds of statement. All three loops of CTRL become one.
#[derive(Clone)]
pub enum StmtKind {
    Block(Vec<Stmt>),
    /// Gives a variable or field its first value.
    Declare {
        target: Expr,
        initial: Option<Expr>,
    },
    Expr(Expr),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Loop {
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
        tests_first: bool,
    },
    Switch {
        subject: Expr,
        arms: Vec<Arm>,
    },
    Try {
        body: Vec<Stmt>,
        catch: Option<Vec<Stmt>>,
        finally: Option<Vec<Stmt>>,
    },
    Return(Option<Expr>),
    Break,
    Continue,
}

/// One `case` of a `switch`, or without a label its `default`.
#[derive(Clone)]
pub struct Arm {
    pub label: Option<Expr>,
    pub statements: Vec<Stmt>,
    pub span: Span,
}

/// An expression, with its static type and the span of its text.
#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// The kinds of expression.
#[derive(Clone)]
pub enum ExprKind {
    Constant(Value),
    Local(u32),
    Global(GlobalId),
    Field {
        base: Box<Expr>,
        name: Box<str>,
    },
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `&&` if `all`, else `||`.
    Logical {
        all: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    Increment {
        up: bool,
        prefix: bool,
        target: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// To the expression's own type.
    Convert(Box<Expr>),
    /// The receiver of a method is the first argument.
    Call {
        callee: Callee,
        arguments: Vec<Expr>,
    },
    Model(Box<ModelCall>),
    /// An object, or a pointer to one if that is the expression's type.
    Construct {
        class: ClassId,
        arguments: Vec<Expr>,
    },
    /// A pointer to a copy of the value.
    Allocate(Box<Expr>),
    /// A pointer to the object in a variable.
    Address(Box<Expr>),
    Sequence(Vec<Expr>),
    /// A value that rests on something that the manual leaves open.
    Assumed(&'static str, Box<Expr>),
    Fail(Fault),
}

/// A call of the outside, which runs as `model(world, direct..., packed)`.
#[derive(Clone)]
pub struct ModelCall {
    /// What the source calls.
    pub name: String,
    pub family: Family,
    pub model: FunctionId,
    pub direct: Vec<Expr>,
    /// Arguments that travel in one array, each with whether it is copied back.
    pub packed: Option<Vec<(Expr, bool)>>,
}

impl Expr {
    /// Whether it names a variable or a part of one.
    pub fn is_place(&self) -> bool {
        match &self.kind {
            ExprKind::Local(_) | ExprKind::Global(_) => true,
            ExprKind::Field { base, .. } => base.is_place() || !matches!(base.ty, Type::Class(_)),
            ExprKind::Index { base, .. } => base.is_place(),
            _ => false,
        }
    }

    /// Returns the variable that it is a part of, or else the expression itself.
    pub fn root(&self) -> &Expr {
        match &self.kind {
            ExprKind::Field { base, .. } | ExprKind::Index { base, .. } => base.root(),
            _ => self,
        }
    }
}
