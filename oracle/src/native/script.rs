//! Scripts that run jobs one by one and write what each gave to the log.

use std::fmt::Write;

use crate::suite::digest;

const WIRE: &str = include_str!("wire.ctl");

/// A probe or a test: the body of a function that passes its results to `sp_put`.
#[derive(Clone, Debug)]
pub(super) struct Job {
    /// Made from the content, so that a log can be matched with its jobs on another day.
    pub(super) id: String,
    body: String,
}

impl Job {
    /// `context` is whatever else decides the result, such as the source under test.
    pub fn new(context: &str, body: String) -> Job {
        Job { id: digest(format!("{context}\n{body}"))[..12].to_owned(), body }
    }
}

/// Jobs that can share a script.
#[derive(Clone, Debug)]
pub(super) struct Batch {
    /// The script's path in the output folder.
    pub path: String,
    /// What the jobs need before them: `#uses` lines and declarations.
    pub prelude: String,
    pub jobs: Vec<Job>,
}

impl Batch {
    /// The script for some of its jobs.
    pub(super) fn script(&self, jobs: &[&Job]) -> String {
        let mut text =
            format!("// Written by semipure, which reads the log of this script.\n\n{}\n{WIRE}\n", self.prelude);
        let mut calls = String::new();
        for Job { id, body } in jobs {
            let _ = writeln!(text, "void sp_job{id}() {{ {body} }}");
            let call = format!("try {{ sp_job{id}(); }} catch {{ sp_wireThrew(); }}");
            let _ = writeln!(calls, "  sp_wireBegin(\"{id}\"); {call} sp_wireEnd();");
        }
        // Only semipure's own runtime defines this function without being asked to.
        let own = if self.prelude.contains("#uses") { "" } else { OWN_RUNTIME };
        format!("{text}\nmain()\n{{\n  sp_wireHello();\n{own}{calls}  sp_wireSend(\"done\", \"\");\n}}\n")
    }
}

const OWN_RUNTIME: &str = "  if (isFunctionDefined(\"sp_closed\"))\n    sp_wireSend(\"semipure\", \"\");\n";
