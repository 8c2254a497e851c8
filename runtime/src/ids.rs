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
