//! What the repository's datapoint exports tell about the plant.

use rustc_hash::FxHashSet;
use semipure_runtime::Type;

type ElementTypes = Box<dyn Fn(&str) -> Option<Type> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Exports {
    pub(crate) datapoints: Vec<String>,
    element_types: Option<ElementTypes>,
}

impl Exports {
    pub(crate) fn new(mut datapoints: Vec<String>, element_types: ElementTypes) -> Exports {
        // In a hierarchy, those that others lie below are folders.
        let folders: FxHashSet<_> =
            datapoints.iter().filter_map(|name| Some(name.rsplit_once('/')?.0.to_owned())).collect();
        datapoints.retain(|name| !folders.contains(name));
        // A test has no more samples than this.
        datapoints.truncate(9);
        Exports { datapoints, element_types: Some(element_types) }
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
