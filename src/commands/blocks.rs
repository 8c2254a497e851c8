//! `semipure show blocks`: a function's source beside its classes.

use std::collections::BTreeMap;

use anyhow::Result;
use semipure_grammar::Script;
use semipure_oracle::confidence::{Assessment, ClassName, RatedStatement, Rating};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::{Function, Program};

use super::OneFile;
use crate::pipeline::place;
use crate::pipeline::replay::Replayed;
use crate::store::Suites;
use crate::{confidence, terminal};

const MOST_SOURCE_SHOWN: usize = 60;

pub fn show(file: &OneFile, functions: &[FunctionId]) -> Result<()> {
    let evidence = confidence::evidence(&file.repository)?;
    terminal::note(evidence.notice());
    confidence::mention_unused_evidence(&file.repository);
    let suites = Suites::read(&file.repository.out)?;
    for id in functions {
        let function = file.translation.function(*id);
        // The stored tests, if there are any, tell the types at run time.
        let (path, name) = place(file.project(), *id);
        let cases = suites
            .current
            .get(path)
            .and_then(|suite| suite.function(&name))
            .into_iter()
            .flat_map(|stored| &stored.tests);
        let rated: Vec<_> =
            cases.filter_map(|case| Replayed::new(&file.translation, *id, case, Some(&evidence)).rated).collect();
        let assessment = evidence.assess(function, &rated);
        let score = &assessment.score;
        let weakest = score.weakest.as_ref().map(|class| format!(", weakest class {class}")).unwrap_or_default();
        terminal::result(format_args!(
            "{}: confidence {:.2}, basis {}{weakest}",
            function.name, score.value, score.basis
        ));
        let rows = rows(&file.project().module(id.module).script, function, &assessment);
        terminal::result(terminal::table(&["line", "source", "φ", "basis", "cases", "class"], &rows));
    }
    Ok(())
}

fn rows(script: &Script, function: &Function, assessment: &Assessment) -> Vec<Vec<String>> {
    let last = function.statements.iter().map(|statement| statement.line).max().unwrap_or(function.line);
    let mut rows = Vec::new();
    for (line, source) in lines(script).range(function.line..=last.max(function.line)) {
        let source = source.trim_end().replace('\t', "  ").chars().take(MOST_SOURCE_SHOWN).collect();
        let mut start = vec![line.to_string(), source];
        for (name, Rating { phi, basis, cases }) in
            assessment.statements.iter().filter(|(own, _)| own == line).flat_map(|(_, rated)| classes(rated))
        {
            start.extend([format!("{phi:.2}"), basis.to_string(), cases.to_string(), name]);
            rows.push(std::mem::replace(&mut start, vec![String::new(); 2]));
        }
        if !start[1].is_empty() {
            rows.push(start);
        }
    }
    rows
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
