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

    /// Gives the job with a statement before it.
    pub fn after(self, statement: &str) -> Job {
        Job::new("", format!("{statement} {}", self.body))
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
    /// The condition on which the script runs no job.
    pub refusal: Option<String>,
    /// The statement after the last job.
    pub last: &'static str,
}

impl Batch {
    pub(super) fn new(path: String, prelude: String, jobs: Vec<Job>) -> Batch {
        Batch { path, prelude, jobs, refusal: None, last: "" }
    }

    /// Gives the script for some of its jobs. Its argument is how many of them to skip, so that it can go on after a crash.
    pub(super) fn script(&self, jobs: &[&Job]) -> String {
        let mut text =
            format!("// Written by semipure, which reads the log of this script.\n\n{}\n{WIRE}\n", self.prelude);
        let mut main =
            format!("main(string skipped = \"0\")\n{{\n  int skip = (int)skipped;\n  sp_wireHello();\n{OWN_RUNTIME}");
        if let Some(condition) = &self.refusal {
            let _ = writeln!(main, "  if ({condition})\n  {{\n    sp_wireSend(\"refused\", \"\");\n    return;\n  }}");
        }
        for (number, Job { id, body }) in jobs.iter().enumerate() {
            let _ = writeln!(text, "void sp_job{id}() {{ {body} }}");
            let call = format!("try {{ sp_job{id}(); }} catch {{ sp_wireThrew(); }}");
            let _ = writeln!(main, "  if (skip <= {number}) {{ sp_wireBegin(\"{id}\"); {call} sp_wireEnd(); }}");
        }
        format!("{text}\n{main}  {}\n  sp_wireSend(\"done\", \"\");\n}}\n", self.last)
    }
}

/// Only semipure's own runtime has this function, as a part of its oaUnit.
const OWN_RUNTIME: &str = "  if (isFunctionDefined(\"sp_compare\"))\n    sp_wireSend(\"semipure\", \"\");\n";
