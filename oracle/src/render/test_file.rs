//! What a native run needs to know of a rendered file.

use semipure_runtime::{FunctionId, ModuleId};

use super::Body;

/// The tests of one rendered file.
pub struct TestFile {
    /// The file's path in the output folder.
    pub path: String,
    pub(crate) libraries: Vec<String>,
    /// A digest of the code under test, so that an old log is not taken for a new one.
    pub(crate) source: String,
    pub(crate) tests: Vec<(TestName, Body)>,
    pub(super) original: Option<ModuleId>,
}

impl TestFile {
    /// Gives the module that its tests call, if they call the original and not the twin.
    pub fn original(&self) -> Option<ModuleId> {
        self.original
    }
}

/// Names a stored test by its function and its own name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestName {
    pub function: FunctionId,
    pub case: String,
}
