//! What all the searches in one repository share: what its datapoint exports tell, and the lessons about its functions.

use std::fmt;

use semipure_runtime::Type;

use crate::search::lessons::Lessons;

type ElementTypes = Box<dyn Fn(&str) -> Option<Type> + Send + Sync>;

#[derive(Default)]
pub struct Knowledge {
    datapoints: Vec<String>,
    element_types: Option<ElementTypes>,
    pub(crate) lessons: Lessons,
}

impl fmt::Debug for Knowledge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Knowledge").field("datapoints", &self.datapoints).finish_non_exhaustive()
    }
}

impl Knowledge {
    /// `element_types` takes the path after a datapoint's name, such as `state.on`.
    pub fn new(
        mut datapoints: Vec<String>,
        element_types: impl Fn(&str) -> Option<Type> + Send + Sync + 'static,
    ) -> Knowledge {
        // As many as a test has samples.
        datapoints.truncate(9);
        Knowledge { datapoints, element_types: Some(Box::new(element_types)), lessons: Lessons::default() }
    }

    /// The type of the fact with this key, if it is the value of a known element.
    pub(crate) fn type_of(&self, key: &str) -> Option<Type> {
        let element = key.strip_prefix("value ")?.trim_end_matches(" later");
        let (_, path) = element.split_once('.').filter(|(_, path)| !path.contains(':'))?;
        self.element_types.as_ref()?(path)
    }

    /// The text with one of the plant's own datapoints in place of a sample's, such as `pump2`.
    pub(crate) fn real_name(&self, text: &[u8]) -> Option<String> {
        let (number, rest) = std::str::from_utf8(text).ok()?.strip_prefix("pump")?.split_at_checked(1)?;
        let real = self.datapoints.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        (!self.is_real_name(text) && (rest.is_empty() || rest.starts_with('.'))).then(|| format!("{real}{rest}"))
    }

    pub(crate) fn is_real_name(&self, text: &[u8]) -> bool {
        let datapoint = text.split(|byte| *byte == b'.').next().unwrap_or_default();
        self.datapoints.iter().any(|known| known.as_bytes() == datapoint)
    }
}
