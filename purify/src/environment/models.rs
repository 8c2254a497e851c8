//! The CTRL that ships inside the binary: the models of the environment, and the test framework of `exec`.

use std::sync::{Arc, LazyLock};

use semipure_grammar::Script;
use semipure_runtime::builtins::Family;

/// The file name and the text of each model. Twins load them from [`FOLDER`].
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/models.rs"));

/// Where the models go, below `scripts/libs`.
pub const FOLDER: &str = "semipure";

/// The library, below `scripts/libs`, that holds the adapters and the variables that no script declares.
pub const SUPPORT_LIBRARY: &str = "semipure/support";

/// Path below `scripts/libs`, and text.
const FRAMEWORK: &[(&str, &str)] = &[
    ("classes/oaTest/OaTest.ctl", include_str!("../../models/oatest/OaTest.ctl")),
    ("oaUnit.ctl", include_str!("../../models/oatest/oaUnit.ctl")),
    ("classes/ErrCode.ctl", include_str!("../../models/oatest/ErrCode.ctl")),
];

/// Whether the file is one of ours, but not where twins load it from, as in a checkout of semipure.
/// Taken for the user's, it would hide the real one.
pub fn is_stray_copy(path: &str, bytes: &[u8]) -> bool {
    let is_in_place = |name: &str| path.ends_with(&format!("{FOLDER}/{name}"));
    FILES.iter().chain(FRAMEWORK).any(|(name, text)| text.as_bytes() == bytes && !is_in_place(name))
}

/// Returns the name of the mapping that holds a family's state.
pub fn world_name(family: Family) -> &'static str {
    match family {
        Family::Datapoints => "sp_datapoints",
        Family::Files => "sp_files",
        Family::Clock => "sp_clock",
        Family::Ui => "sp_ui",
        Family::Sql => "sp_sql",
        Family::System => "sp_system",
        Family::External => "sp_external",
    }
}

/// The built-in that stands in for a primitive of the models while they run inside semipure.
pub(crate) fn primitive(name: &str) -> Option<&'static str> {
    Some(match name {
        "sp_ask" => "machine.ask",
        "sp_closed" => "machine.closed",
        "sp_isLogging" => "machine.logging",
        "sp_now" => "machine.now",
        "sp_pause" => "machine.pause",
        "sp_callback" => "machine.callback",
        "sp_methods" => "machine.methods",
        "sp_verdict" => "machine.verdict",
        _ => return None,
    })
}

type Parsed = LazyLock<Vec<(String, Arc<Script>)>>;

pub(crate) static MODELS: Parsed = LazyLock::new(|| parse(FILES, &format!("{FOLDER}/")));
pub(crate) static TEST_FRAMEWORK: Parsed = LazyLock::new(|| parse(FRAMEWORK, ""));

fn parse(files: &[(&str, &str)], folder: &str) -> Vec<(String, Arc<Script>)> {
    let parse = |(name, text): &(&str, &str)| {
        (format!("scripts/libs/{folder}{name}"), Arc::new(semipure_grammar::parse((*text).to_owned())))
    };
    files.iter().map(parse).collect()
}
