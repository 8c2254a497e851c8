//! The syntax tree of one script. Names are unresolved, and every node keeps the span of its text.

/// A range of bytes in [`crate::Script::text`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Returns the range by which to slice the text.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Returns the span from the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// An identifier, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: Box<str>,
    pub span: Span,
}

/// The top-level items of a script, each kind in source order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub uses: Vec<Uses>,
    pub variables: Vec<Declaration>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    /// `#property`, `#event` and other directives that only a panel's host reads.
    pub directives: Vec<Directive>,
    /// Text outside any function that did not parse.
    pub skipped: Vec<Span>,
}

/// `#uses "library"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Uses {
    /// The text between the quotes, as written.
    pub library: String,
    pub span: Span,
}

/// `using PumpPtr = shared_ptr<Pump>;` gives a type another name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alias {
    pub name: Name,
    pub ty: TypeName,
    pub span: Span,
}

/// `#event changed(int value)` has the keyword `event` and the name `changed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Directive {
    pub keyword: Box<str>,
    pub name: Name,
    pub span: Span,
}

/// `int`, `Pump` or `vector<shared_ptr<Pump> >`. `unsigned int` and its kin are reduced to one word, `uint`.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeName {
    pub name: Box<str>,
    pub argument: Option<Box<TypeName>>,
    pub span: Span,
}

/// A keyword that may stand before a declaration or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Const,
    Global,
    Private,
    Protected,
    Public,
    Static,
    Synchronized,
}

/// The modifiers of one item, in source order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers(pub Vec<(Modifier, Span)>);

impl Modifiers {
    /// Whether this modifier is among them.
    pub fn has(&self, wanted: Modifier) -> bool {
        self.0.iter().any(|(modifier, _)| *modifier == wanted)
    }
}

/// `const int a = 1, b;`. The span includes the semicolon.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub modifiers: Modifiers,
    /// The type is absent in `const LIMIT = 5;`.
    pub ty: Option<TypeName>,
    pub variables: Vec<Variable>,
    pub span: Span,
}

/// One name in a declaration, or one variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Name,
    /// `Pump p(1, 2);` is given the call `Pump(1, 2)`, whose callee has an empty span just before the `(`.
    pub initial: Option<Expr>,
    pub span: Span,
}

/// A free function, a method, a constructor or a destructor.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub modifiers: Modifiers,
    /// The type is absent in `main()`, constructors and destructors.
    pub returns: Option<TypeName>,
    /// A destructor's name starts with `~`.
    pub name: Name,
    pub parameters: Vec<Parameter>,
    /// The span of a final `...`.
    pub variadic: Option<Span>,
    /// The list runs from `(` to `)`, both included.
    pub parameter_list: Span,
    /// The locks in `f() synchronized(a, b)`.
    pub locks: Vec<Expr>,
    /// The `Base(x)` in `Derived(int x) : Base(x)`, as an [`ExprKind::Call`].
    pub base_call: Option<Expr>,
    pub body: Body,
    pub span: Span,
}

/// What follows a function's head.
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Block(Block),
    /// A declaration only, as in `int f() = 0;`.
    Absent,
    /// It has the syntax error with this index in [`crate::Script::errors`]. The parameters may be missing too.
    Broken(usize),
}

/// One parameter of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub is_const: bool,
    /// The type is absent in `f(a, b)`.
    pub ty: Option<TypeName>,
    pub by_reference: bool,
    pub name: Name,
    pub default: Option<Expr>,
    pub span: Span,
}

/// A class or a struct, with its members in source order.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub is_struct: bool,
    pub name: Name,
    pub base: Option<Name>,
    pub fields: Vec<Declaration>,
    pub methods: Vec<Function>,
    pub events: Vec<Directive>,
    pub span: Span,
}

/// An enum. A variant has an initial value where the source gives it a number.
#[derive(Clone, Debug, PartialEq)]
pub struct Enum {
    pub name: Name,
    pub variants: Vec<Variable>,
    pub span: Span,
}

/// The span includes both braces.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
}

/// A statement, with the span of its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// The kinds of statement.
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Declaration(Declaration),
    Expr(Expr),
    If { condition: Expr, then: Box<Stmt>, otherwise: Option<Box<Stmt>> },
    While { condition: Expr, body: Box<Stmt> },
    DoWhile { body: Box<Stmt>, condition: Expr },
    For { start: Option<Box<Stmt>>, condition: Option<Expr>, step: Option<Expr>, body: Box<Stmt> },
    Switch { subject: Expr, arms: Vec<Arm> },
    Try { body: Block, catch: Option<Block>, finally: Option<Block> },
    Synchronized { locks: Vec<Expr>, body: Box<Stmt> },
    Return(Option<Expr>),
    Break,
    Continue,
}

/// One `case label:` or `default:`, with the statements up to the next one.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub label: Option<Expr>,
    pub statements: Vec<Stmt>,
    pub span: Span,
}

/// The span of a parenthesised expression includes the parentheses.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// The kinds of expression.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    /// Also `this`, `nullptr`, `true` and `FALSE`.
    Name(Name),
    /// `Class::member` or `Enum::Variant`.
    Scoped {
        scope: Name,
        name: Name,
    },
    /// `$name`; the text includes the `$`.
    Dollar(Name),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `=`, or with `op` a compound assignment.
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `++` and `--`.
    Step {
        up: bool,
        prefix: bool,
        target: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Cast {
        ty: TypeName,
        operand: Box<Expr>,
    },
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    Member {
        base: Box<Expr>,
        name: Name,
    },
    /// `argument_list` runs from `(` to `)`, both included. `throw(e)` is a call too.
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
        argument_list: Span,
    },
    New {
        ty: TypeName,
        arguments: Vec<Expr>,
    },
    /// `a, b` in the head of a `for`, or as a statement.
    Sequence(Vec<Expr>),
}

/// A number, a character or a string, as the source spells it out.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// The suffixes `u` and `l` are kept; the type is chosen later, from them and the size.
    Integer {
        value: u64,
        unsigned: bool,
        long: bool,
        decimal: bool,
    },
    Float(f64),
    Char(u8),
    /// With escapes decoded, and adjacent literals joined.
    String(Vec<u8>),
}

/// An operator before its one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

/// An operator between two operands, other than an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}
