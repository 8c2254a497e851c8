//! The ways in which an operation can fail.

use crate::{ErrClass, Value};

pub type Outcome<T> = Result<T, Fault>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// A mistake in the script, which CTRL raises as an exception.
    #[error("{1}")]
    Error(ErrorKind, String),
    /// The script's own `throw`, with its `dyn_errClass`.
    #[error("uncaught exception {}", crate::format::plain(.0))]
    Thrown(Value),
    /// The script called `exit`.
    #[error("exit({0})")]
    Exit(i32),
    /// Valid CTRL that this runtime cannot run. A script never catches it.
    #[error("unsupported: {0}")]
    Unsupported(String),
    /// A bound on steps, depth or memory was reached. A script never catches it.
    #[error("{0}")]
    Limit(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ErrorKind {
    IndexOutOfRange,
    DivisionByZero,
    MissingKey,
    NullPointer,
    ImpossibleConversion,
    WrongArguments,
    UndefinedName,
    /// The `assert` of a parameterised test.
    AssertionViolated,
    /// The `assume` of a parameterised test, a mock or a factory: the inputs are of no interest.
    AssumptionFailed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the limit on steps was reached")]
    Steps,
    #[error("the limit on the depth of calls was reached")]
    Depth,
    #[error("a string or array grew past the limit on size")]
    Size,
    #[error("values or pointers were nested past the limit of {} levels", crate::extent::MAX_LEVELS)]
    Nesting,
    #[error("the values grew past the limit on memory")]
    Memory,
}

const PRIO_SEVERE: i32 = 1;
const ERR_CONTROL: i32 = 3;

/// How the messages about names that are called are told from those about variables.
const NO_FUNCTION: &str = "the function ";
const NO_METHOD: &str = " has no method ";

impl Fault {
    /// Makes the fault of calling a name that nothing defines.
    #[cold]
    pub fn undefined_function(name: &str) -> Fault {
        ErrorKind::UndefinedName.fault(format!("{NO_FUNCTION}{name} is not defined"))
    }

    /// Gives the code that WinCC OA raises it with, if a public log shows that.
    pub fn code(&self) -> Option<i32> {
        match self {
            Fault::Error(_, text) if text.starts_with(NO_FUNCTION) || text.contains(NO_METHOD) => Some(72),
            Fault::Error(ErrorKind::UndefinedName, _) => Some(73),
            Fault::Error(ErrorKind::IndexOutOfRange, _) => Some(79),
            _ => None,
        }
    }
}

impl ErrClass {
    /// Makes an error as the interpreter raises it.
    pub(crate) fn of_interpreter(code: i32, note: &str) -> ErrClass {
        ErrClass { priority: PRIO_SEVERE, kind: ERR_CONTROL, code, notes: vec![note.into()], ..ErrClass::default() }
    }
}

impl ErrorKind {
    /// These are all the kinds.
    pub const ALL: [ErrorKind; 9] = [
        ErrorKind::IndexOutOfRange,
        ErrorKind::DivisionByZero,
        ErrorKind::MissingKey,
        ErrorKind::NullPointer,
        ErrorKind::ImpossibleConversion,
        ErrorKind::WrongArguments,
        ErrorKind::UndefinedName,
        ErrorKind::AssertionViolated,
        ErrorKind::AssumptionFailed,
    ];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            ErrorKind::IndexOutOfRange => "index-out-of-range",
            ErrorKind::DivisionByZero => "division-by-zero",
            ErrorKind::MissingKey => "missing-key",
            ErrorKind::NullPointer => "null-pointer",
            ErrorKind::ImpossibleConversion => "impossible-conversion",
            ErrorKind::WrongArguments => "wrong-arguments",
            ErrorKind::UndefinedName => "undefined-name",
            ErrorKind::AssertionViolated => "assertion-violated",
            ErrorKind::AssumptionFailed => "assumption-failed",
        }
    }

    #[cold]
    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault::Error(self, message.into())
    }
}
