//! The questions of `semipure review`. A terminal answers with one key, and a script with one line for each.

use std::io::{self, IsTerminal};

use console::{Key, Term, style};
use semipure_pipeline::check::{CauseKind, Group};
use semipure_pipeline::follow::Step;
use semipure_pipeline::generate::{Decision, Reviewer};

use crate::{print, terminal};

pub struct AtTerminal;

/// A key, its word, what it does, and the decision.
type Choice = (char, &'static str, String, Decision);

impl Reviewer for AtTerminal {
    fn begin(&mut self, followed: &[Step]) {
        print::follow::steps(followed);
    }

    fn decide(&mut self, group: &Group, left: usize) -> Decision {
        terminal::result(format_args!(
            "\n{}",
            style(format!("-- {} left --", semipure_pipeline::counted(left, "cause"))).dim()
        ));
        print::suite::group(group, print::suite::MAX_SHOWN);
        let choices = choices(group);
        loop {
            for (key, word, meaning, _) in &choices {
                terminal::result(format_args!("  {} {word:<7} {}", style(key).bold(), style(meaning).dim()));
            }
            terminal::result(format_args!(
                "  {} {:<7} {}",
                style('l').bold(),
                "list",
                style("show every test of this cause").dim()
            ));
            let Some(answer) = answer() else { return Decision::Quit };
            match choices.iter().find(|(key, word, ..)| answer == key.to_string() || answer == *word) {
                Some((.., decision)) => return *decision,
                None if answer == "l" || answer == "list" => print::suite::group(group, usize::MAX),
                None => terminal::result("answer with one of these keys:"),
            }
        }
    }
}

fn choices(group: &Group) -> Vec<Choice> {
    let candidates = ('1'..='9').zip(group.candidates.iter().enumerate());
    let follow = candidates.map(|(key, (position, it))| {
        (key, "follow", format!("it has become {} ({})", it.name, it.file), Decision::Follow(position))
    });
    let mut choices: Vec<Choice> = follow.collect();
    let accept = match group.kind {
        CauseKind::Removed | CauseKind::Unsure => "the function is gone: delete its generated tests",
        CauseKind::UntestedChange => "the change is meant: store this input as a test",
        _ => "the change is meant: expect the new behaviour",
    };
    choices.push(('a', "accept", accept.to_owned(), Decision::Accept));
    choices.push(('s', "skip", "leave it failing for now".to_owned(), Decision::Skip));
    if group.kind != CauseKind::UntestedChange {
        choices.push((
            'p',
            "pin",
            "the code is wrong: keep these tests as they are, whatever is accepted".to_owned(),
            Decision::Pin,
        ));
    }
    choices.push(('q', "quit", "skip the rest, and do what is decided so far".to_owned(), Decision::Quit));
    choices
}

/// It is `None` at the end of the input. Ctrl-C ends the process, before anything is written.
fn answer() -> Option<String> {
    let screen = Term::stdout();
    if io::stdin().is_terminal() && screen.is_term() {
        return match screen.read_key().ok()? {
            Key::Char(key) => Some(key.to_ascii_lowercase().to_string()),
            Key::Escape => None,
            _ => Some(String::new()),
        };
    }
    Some(io::stdin().lines().next()?.ok()?.trim().to_lowercase())
}
