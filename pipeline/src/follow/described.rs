//! A function of either version, with all that matching looks at.

use semipure_purify::Project;
use semipure_runtime::FunctionId;

use super::outline::Outline;
use super::parameters::Types;
use crate::workspace::{place, signature};

/// A suite gives as much of the old version as its source would, so matching works in any clone.
pub struct Described {
    pub path: String,
    pub name: String,
    /// Hand-written entries have neither of these, and those of format 1 no outline.
    pub signature: Option<String>,
    pub outline: Option<Outline>,
}

/// The file of a function, and its class or its panel's script. The latter is empty for a free function of a script.
pub type Scope = (String, String);

impl Described {
    pub fn of(project: &Project, function: FunctionId) -> Described {
        let (path, name) = place(project, function);
        Described {
            path: path.to_owned(),
            name,
            signature: Some(signature(project, function)),
            outline: Outline::of(project, function),
        }
    }

    /// Gives `Pump` for `Pump::start`, and `button1.Clicked` for `button1.Clicked/main`.
    pub fn container(&self) -> &str {
        self.name.rfind([':', '/']).map_or("", |end| self.name[..end].trim_end_matches(':'))
    }

    pub fn scope(&self) -> Scope {
        (self.path.clone(), self.container().to_owned())
    }

    /// Gives `start` for `Pump::start`.
    pub fn own_name(&self) -> &str {
        last_word(&self.name)
    }

    /// Gives the name of a method's class.
    pub fn class(&self) -> Option<&str> {
        self.name.rsplit_once("::").map(|(class, _)| last_word(class))
    }

    /// Gives a name that stays the same when the class is renamed.
    pub fn member_name(&self) -> &str {
        let name = self.name.rsplit([':', '/']).next().unwrap_or_default();
        self.class().and_then(|class| name.strip_suffix(class)).filter(|rest| matches!(*rest, "" | "~")).unwrap_or(name)
    }

    pub fn similarity(&self, other: &Described) -> f64 {
        match (&self.outline, &other.outline) {
            (Some(own), Some(other)) => own.similarity(other),
            _ => 0.0,
        }
    }

    pub fn shape(&self) -> Option<&str> {
        self.outline.as_ref().map(|outline| outline.shape.as_str())
    }

    pub fn names(&self) -> &[String] {
        self.outline.as_ref().map_or(&[], |outline| &outline.names)
    }

    /// Types that are not known may be the same.
    pub fn has_types_of(&self, other: &Described) -> bool {
        match (&self.signature, &other.signature) {
            (Some(own), Some(other)) => Types::of(own) == Types::of(other),
            _ => true,
        }
    }

    /// Whether `text` is its name, with or without its class and its file, as in `libs/pump.ctl:Pump::start`.
    pub fn is_named(&self, text: &str) -> bool {
        let full = format!("{}:{}", self.path, self.name);
        crate::workspace::is_called(&full, text)
    }
}

/// A second definition of a name has a number after it.
fn last_word(name: &str) -> &str {
    name.rsplit([':', '/']).next().unwrap_or_default().split('#').next().unwrap_or_default()
}

/// Tells from 0 to 1 how alike two paths are. Their ends count most, as folders move whole.
pub fn nearness(first: &str, second: &str) -> f64 {
    let shared_end = first.rsplit('/').zip(second.rsplit('/')).take_while(|(a, b)| a == b).count();
    let shared_start = first.split('/').zip(second.split('/')).take_while(|(a, b)| a == b).count();
    if first == second { 1.0 } else { 1.0 - 1.0 / (1.0 + shared_end as f64 + shared_start as f64 / 2.0) }
}
