//! What the repository's datapoint exports tell about the plant.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::Type;

type ElementTypes = Box<dyn Fn(&str) -> Option<Type> + Send + Sync>;
/// Tells whether a type has an element.
type Layouts = Box<dyn Fn(&str, &str) -> bool + Send + Sync>;

/// A test has no more samples than this.
const DATAPOINTS_PER_TYPE: usize = 9;

#[derive(Default)]
pub(crate) struct Exports {
    /// Each comes with its type, which is empty if that is not known.
    pub(crate) datapoints: Vec<(String, String)>,
    element_types: Option<ElementTypes>,
    layouts: Option<Layouts>,
}

impl Exports {
    pub(crate) fn new(datapoints: Vec<String>, element_types: ElementTypes) -> Exports {
        let datapoints = examples(datapoints.into_iter().map(|name| (name, String::new())).collect());
        Exports { datapoints, element_types: Some(element_types), layouts: None }
    }

    pub(crate) fn with_layouts(self, datapoints: Vec<(String, String)>, layouts: Layouts) -> Exports {
        Exports { datapoints: examples(datapoints), layouts: Some(layouts), ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.datapoints.is_empty()
    }

    /// The type of the fact with this key, if it is the value of a known element.
    pub(crate) fn type_of(&self, key: &str) -> Option<Type> {
        let element = key.strip_prefix("value ")?.trim_end_matches(" later");
        let (_, path) = element.split_once('.').filter(|(_, path)| !path.contains(':'))?;
        self.element_types.as_ref()?(path)
    }

    /// Lists the datapoints that have all these elements, and this type if one is given.
    pub(crate) fn datapoints_with(&self, wanted: Option<&str>, elements: &[&str]) -> impl Iterator<Item = &str> {
        let has = |ty: &str, element: &str| self.layouts.as_ref().is_none_or(|has| has(ty, element));
        let fits = move |ty: &str| wanted.is_none_or(|it| it == ty) && elements.iter().all(|it| has(ty, it));
        self.datapoints.iter().filter(move |(_, ty)| fits(ty)).map(|(name, _)| name.as_str())
    }

    pub(crate) fn is_real_name(&self, text: &[u8]) -> bool {
        let datapoint = text.split(|byte| *byte == b'.').next().unwrap_or_default();
        self.datapoints.iter().any(|(known, _)| known.as_bytes() == datapoint)
    }
}

/// Keeps the first few of each type.
fn examples(mut datapoints: Vec<(String, String)>) -> Vec<(String, String)> {
    // In a hierarchy, those that others lie below are folders.
    let folders: FxHashSet<_> =
        datapoints.iter().filter_map(|(name, _)| Some(name.rsplit_once('/')?.0.to_owned())).collect();
    datapoints.retain(|(name, _)| !folders.contains(name));
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    datapoints.retain(|(_, ty)| {
        let count = counts.entry(ty.clone()).or_default();
        *count += 1;
        *count <= DATAPOINTS_PER_TYPE
    });
    datapoints
}
