//! Asking an installation which functions it has.

use semipure_runtime::{Value, format};

use super::answer::Item;
use super::{Batch, Job, NativeError, SCRIPT_FOLDER, Session};

impl Session<'_> {
    /// Tells for each function whether the installation has it, where the log says. Its script sorts before all others.
    pub fn functions_exist(&mut self, names: &[String]) -> Result<Vec<Option<bool>>, NativeError> {
        let job = |name: &String| {
            let name = format::literal(&Value::string(name)).unwrap_or_default();
            Job::new("", format!("sp_put((bool)isFunctionDefined({name}));"))
        };
        let batch =
            Batch::new(format!("{SCRIPT_FOLDER}/0-functions.ctl"), String::new(), names.iter().map(job).collect());
        let exists = |item: &Item| if let Item::Value(value) = item { Some(*value == Value::from(true)) } else { None };
        Ok(self.answers(&batch)?.into_iter().map(|answer| exists(answer?.items().first()?)).collect())
    }
}
