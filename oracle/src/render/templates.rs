//! The handlebars templates of test files.

use handlebars::Handlebars;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// A class derived from `OaTest`.
    #[default]
    Oatest,
    /// Functions that call oaUnit, for versions without classes.
    Plain,
}

impl Style {
    /// The name under which a user's folder overrides its template.
    pub fn file_name(self) -> &'static str {
        match self {
            Style::Oatest => "oatest.hbs",
            Style::Plain => "plain.hbs",
        }
    }

    fn shipped(self) -> &'static str {
        match self {
            Style::Oatest => include_str!("../../templates/oatest.hbs"),
            Style::Plain => include_str!("../../templates/plain.hbs"),
        }
    }
}

pub struct Template {
    registry: Handlebars<'static>,
    name: &'static str,
    /// Of its text.
    pub(super) digest: String,
}

impl Template {
    /// The style's template, or the user's `own` in its place.
    pub fn new(style: Style, own: Option<&str>) -> Result<Template, String> {
        let mut registry = Handlebars::new();
        registry.register_escape_fn(handlebars::no_escape);
        registry.set_strict_mode(true);
        let text = own.unwrap_or(style.shipped()).replace("\r\n", "\n");
        registry.register_template_string(style.file_name(), &text).map_err(|error| error.to_string())?;
        Ok(Template { registry, name: style.file_name(), digest: crate::suite::digest(text) })
    }

    pub(super) fn fill(&self, context: &impl Serialize) -> Result<String, String> {
        let text = self.registry.render(self.name, context).map_err(|error| error.to_string())?;
        // A partial's empty lines come out indented.
        Ok(text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
    }
}
