//! `semipure show blocks`: a function's source beside its classes.

use std::collections::BTreeMap;

use anyhow::Result;
use semipure_grammar::Script;
use semipure_oracle::confidence::{Assessment, ClassName, RatedStatement, Rating, Score};
use semipure_purify::World;
use semipure_runtime::ir::{Function, Program};

use crate::config::Options;
use crate::host::Host;
use crate::replay::Replayed;
use crate::store::Suites;
use crate::workspace::{OneFile, place};

/// A function's confidence, and the lines that it comes from.
#[non_exhaustive]
pub struct RatedFunction {
    pub name: String,
    pub score: Score,
    pub lines: Vec<RatedLine>,
}

/// A line of source with the classes of its statements.
#[non_exhaustive]
pub struct RatedLine {
    pub number: u32,
    pub source: String,
    /// Each statement's class is followed by what it is made of, whose names are indented.
    pub classes: Vec<(String, Rating)>,
}

pub fn blocks(function: Option<&str>, options: &Options, host: &Host) -> Result<Vec<RatedFunction>> {
    let file = OneFile::open(options, host, World::Open)?;
    file.mention_syntax_errors();
    let functions = file.functions_named(function)?;
    let evidence = file.repository.evidence()?;
    host.note(evidence.notice());
    file.repository.mention_unused_evidence();
    let suites = Suites::read(&file.repository.out)?;
    let mut all = Vec::new();
    for id in functions {
        let function = file.translation.function(id);
        // The stored tests, if there are any, tell the types at run time.
        let (path, name) = place(file.project(), id);
        let stored = suites.current.get(path).and_then(|suite| suite.function(&name));
        let cases = stored.into_iter().flat_map(|stored| &stored.tests);
        let rated: Vec<_> =
            cases.filter_map(|case| Replayed::new(&file.translation, id, case, Some(&evidence)).rated).collect();
        let assessment = evidence.assess(function, &rated);
        let lines = rated_lines(&file.project().module(id.module).script, function, &assessment);
        all.push(RatedFunction { name: function.name.to_string(), score: assessment.score, lines });
    }
    Ok(all)
}

fn rated_lines(script: &Script, function: &Function, assessment: &Assessment) -> Vec<RatedLine> {
    let last = function.statements.iter().map(|statement| statement.line).max().unwrap_or(function.line);
    let rate = |(number, source): (&u32, &&str)| {
        let statements = assessment.statements.iter().filter(|(line, _)| line == number);
        let classes = statements.flat_map(|(_, rated)| classes(rated)).collect();
        RatedLine { number: *number, source: source.trim_end().to_owned(), classes }
    };
    lines(script).range(function.line..=last.max(function.line)).map(rate).collect()
}

/// The statement's class, then what it is made of.
fn classes(statement: &RatedStatement) -> Vec<(String, Rating)> {
    let is_whole = |name: &ClassName| statement.class.as_ref().is_some_and(|(class, _)| class == name);
    let operations =
        statement.operations.iter().filter(|(name, _)| !(is_whole(name) && statement.text.ends_with(name.as_str())));
    let parts = operations.chain(&statement.assumptions).map(|(name, rating)| (format!("  {name}"), *rating));
    statement.rating().map(|rating| (statement.text.clone(), rating)).into_iter().chain(parts).collect()
}

/// By their numbers in the file, which for a panel are not those in the script.
fn lines(script: &Script) -> BTreeMap<u32, &str> {
    let starts =
        script.text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)));
    starts.map(|(start, line)| (script.line(start as u32), line)).collect()
}
