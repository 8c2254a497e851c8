//! Identities of the things in a program. They are stable for as long as the program is loaded.

/// One script: a `.ctl` file, a script inside a panel, or text given to `evalScript`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleId(pub u32);

macro_rules! item_id {
    ($(#[$doc:meta] $name:ident),*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub module: ModuleId,
            pub index: u32,
        }
    )*};
}

item_id! {
    /// A function, method or constructor.
    FunctionId,
    /// A variable or constant outside any function, static members included.
    GlobalId,
    /// A class or struct.
    ClassId
}

impl FunctionId {
    /// No module has this many functions.
    const INITIALIZER: u32 = u32::MAX;

    /// Makes the id of the code that initialises a global of the module. A program has no function under it.
    pub fn of_initializer(module: ModuleId) -> FunctionId {
        FunctionId { module, index: FunctionId::INITIALIZER }
    }

    /// Tells whether it stands for the initialiser of a global, and not for a function.
    pub fn is_initializer(self) -> bool {
        self.index == FunctionId::INITIALIZER
    }
}
