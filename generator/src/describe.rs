//! Terms as CTRL, and as words for the name of a test.

use indexmap::IndexSet;
use semipure_runtime::ir::Program;
use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{Data, Operation, Tag, Type, Value, format};

use crate::Test;
use crate::candidate::Source;
use crate::flow::Graph;
use crate::run::{Goal, Run, Step, StepKind};
use crate::select::Chosen;
use crate::term::Node;

const MOST_CONDITIONS: usize = 10;
const MOST_LETTERS: usize = 140;
const MOST_DEPTH: u16 = 10;

struct Speaker<'s> {
    program: &'s dyn Program,
    run: &'s Run,
}

pub(crate) fn test(program: &dyn Program, graph: &Graph, chosen: Chosen) -> Test {
    let run = &*chosen.run;
    let speaker = Speaker { program, run };
    let own = || run.steps.iter().filter(|step| matches!(step.kind, StepKind::Own { .. }));
    // Of a loop's tests of a length, the last one that passed says it all.
    let is_implied = |step: &Step| {
        let is_later =
            |other: &Step| (other.site, other.taken) == (step.site, step.taken) && other.condition > step.condition;
        step.taken && speaker.bounds_a_length(step) && own().any(is_later)
    };
    let stated = own().take(100).filter(|step| !is_implied(step));
    let conditions: IndexSet<String> =
        stated.filter_map(|step| speaker.condition(step.condition, step.taken)).collect();

    let is_distinctive = |step: &&Step| {
        chosen.own_goals.iter().any(|goal| match goal {
            Goal::Outcome(outcome) => {
                Some(graph.outcomes[*outcome as usize].0) == step.block
                    && step.kind != StepKind::Own { other: Some(*outcome) }
            }
            _ => false,
        })
    };
    let boundary = chosen.own_goals.iter().all(|goal| matches!(goal, Goal::Boundary(..))).then(|| {
        let step = own().find(|step| {
            chosen.own_goals.iter().any(|goal| matches!(goal, Goal::Boundary(block, _) if Some(*block) == step.block))
        })?;
        let operand = *run.terms[step.condition].operands.iter().find(|operand| run.terms[**operand].inputs != 0)?;
        Some(format!("{} is {}", speaker.noun(operand)?, value_words(&run.terms[operand].value)?))
    });
    let words = |step: &Step| speaker.words(step.condition, step.taken);
    let circumstance = (boundary.flatten())
        .or_else(|| speaker.mishap())
        .or_else(|| own().rev().filter(is_distinctive).filter(|step| !speaker.bounds_a_length(step)).find_map(words))
        .or_else(|| own().rev().filter(is_distinctive).find_map(words))
        .or_else(|| own().rev().find_map(words));
    let result =
        run.ending.as_ref().ok().filter(|value| value.tag != 0).and_then(|value| speaker.text(value.tag, false));
    Test {
        scenario: chosen.scenario,
        conditions: conditions.into_iter().take(MOST_CONDITIONS).collect(),
        circumstance: circumstance.unwrap_or_default(),
        result: result.filter(|text| text.len() <= MOST_LETTERS),
    }
}

fn negated(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    let pairs = [(Equal, NotEqual), (Less, GreaterOrEqual), (Greater, LessOrEqual)];
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(from, _)| *from == op).map_or(op, |(_, to)| to)
}

fn mirrored(op: BinaryOp) -> BinaryOp {
    use BinaryOp::*;
    let pairs = [(Less, Greater), (LessOrEqual, GreaterOrEqual)];
    pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|(from, _)| *from == op).map_or(op, |(_, to)| to)
}

impl Speaker<'_> {
    /// Looks through `!` and conversions to `bool`.
    fn core(&self, mut tag: Tag, mut holds: bool) -> (Tag, bool) {
        loop {
            match self.run.terms[tag].node {
                Node::Apply(Operation::Unary(UnaryOp::Not)) => holds = !holds,
                Node::Apply(Operation::Truth) => {}
                _ => return (tag, holds),
            }
            tag = self.run.terms[tag].operands[0];
        }
    }

    /// The comparison that holds, with a constant on the right.
    fn comparison(&self, tag: Tag, holds: bool) -> Option<(Tag, BinaryOp, Tag)> {
        let term = &self.run.terms[tag];
        let Node::Apply(Operation::Binary(op)) = term.node else { return None };
        let op = Some(if holds { op } else { negated(op) }).filter(|op| op.is_comparison())?;
        let (left, right) = (term.operands[0], term.operands[1]);
        Some(if self.run.terms[left].inputs == 0 { (right, mirrored(op), left) } else { (left, op, right) })
    }

    fn bounds_a_length(&self, step: &Step) -> bool {
        self.comparison(step.condition, true).is_some_and(|(left, op, right)| {
            let is_length = matches!(self.run.terms[left].node, Node::Apply(Operation::Call(builtin)) if builtin.name.ends_with("len"));
            is_length && matches!(op, BinaryOp::Greater | BinaryOp::GreaterOrEqual) && self.run.terms[right].inputs == 0
        })
    }

    /// The type that `getType(x)` is compared with, and the term of `x`.
    fn type_test(&self, left: Tag, right: Tag) -> Option<(Tag, Type)> {
        let is_test =
            matches!(self.run.terms[left].node, Node::Apply(Operation::Call(builtin)) if builtin.name == "getType");
        let code = self.run.terms[right].value.as_integer().filter(|_| is_test && self.run.terms[right].inputs == 0)?;
        Some((self.run.terms[left].operands[0], Type::of_code(code as i64)?))
    }

    fn condition(&self, tag: Tag, holds: bool) -> Option<String> {
        let (tag, holds) = self.core(tag, holds);
        let text = match self.comparison(tag, holds) {
            Some((left, op, right)) => {
                let constant =
                    self.type_test(left, right).map(|(_, ty)| format!("{}_VAR", ty.to_string().to_uppercase()));
                format!("{} {} {}", self.side(left)?, op.symbol(), constant.or_else(|| self.side(right))?)
            }
            None if holds => self.text(tag, false)?,
            None => format!("!{}", self.text(tag, true)?),
        };
        (text.len() <= MOST_LETTERS).then_some(text)
    }

    /// Sums and products bind more tightly than a comparison does.
    fn side(&self, tag: Tag) -> Option<String> {
        let is_tight =
            matches!(self.run.terms[tag].node, Node::Apply(Operation::Binary(op)) if op <= BinaryOp::Remainder);
        self.text(tag, !is_tight)
    }

    fn text(&self, tag: Tag, as_operand: bool) -> Option<String> {
        let term = Some(&self.run.terms[tag]).filter(|term| term.depth <= MOST_DEPTH && term.operands.len() <= 8)?;
        let operand =
            |position: usize| self.text(term.operands[position], true).filter(|text| text.len() <= MOST_LETTERS);
        let list = |count| {
            Some(
                term.operands
                    .iter()
                    .take(count)
                    .map(|it| self.text(*it, false))
                    .collect::<Option<Vec<_>>>()?
                    .join(", "),
            )
        };
        let grouped = |text: String| if as_operand { format!("({text})") } else { text };
        Some(match term.node {
            Node::Input(variable) => self.run.candidate.name(self.program, self.run.variables[variable].source),
            Node::Constant => format::literal(&term.value)?,
            Node::List(_) => format!("makeDynAnytype({})", list(usize::MAX)?),
            Node::Apply(Operation::Truth) => format!("(bool){}", operand(0)?),
            Node::Apply(Operation::Convert(ty)) => format!("({ty}){}", operand(0)?),
            Node::Apply(Operation::Unary(op)) => grouped(format!("{}{}", op.symbol(), operand(0)?)),
            Node::Apply(Operation::Binary(op)) => grouped(format!("{} {} {}", operand(0)?, op.symbol(), operand(1)?)),
            Node::Apply(Operation::Increment(up)) => {
                grouped(format!("{} {} 1", operand(0)?, if up { '+' } else { '-' }))
            }
            Node::Apply(Operation::Index) => format!("{}[{}]", operand(0)?, self.text(term.operands[1], false)?),
            Node::Apply(Operation::Call(builtin)) => {
                let is_default = |position: &usize| {
                    builtin.parameter(*position).and_then(|it| it.default.as_ref())
                        == Some(&self.run.terms[term.operands[*position]].value)
                };
                let given = term.operands.len() - (0..term.operands.len()).rev().take_while(is_default).count();
                match builtin.name.split_once('.') {
                    Some((_, method)) => {
                        let rest: Option<Vec<_>> =
                            term.operands[1..given].iter().map(|it| self.text(*it, false)).collect();
                        format!("{}.{method}({})", operand(0)?, rest?.join(", "))
                    }
                    None => format!("{}({})", builtin.name, list(given)?),
                }
            }
            Node::Apply(Operation::Store | Operation::Written(..)) | Node::Succeeds(_) => return None,
        })
    }

    /// What has been arranged to go wrong in the environment.
    fn mishap(&self) -> Option<String> {
        let arranged = self.run.candidate.answers.iter().rev().filter(|answer| answer.is_arranged());
        arranged.map(|answer| (format::plain(&answer.fact.key).to_string(), answer.fact.world)).find_map(
            |(key, world)| {
                let thing = match self.program.global(world).name.as_str() {
                    "sp_datapoints" if key.contains('.') => "element",
                    "sp_datapoints" => "datapoint",
                    "sp_files" => "file",
                    "sp_ui" => "shape",
                    _ => "it",
                };
                match key.split_once(' ')? {
                    ("exists", _) if thing != "file" => Some(format!("{thing} is missing")),
                    (action, rest) if rest.starts_with("fails") => Some(format!("{action} fails")),
                    _ => None,
                }
            },
        )
    }

    fn words(&self, tag: Tag, holds: bool) -> Option<String> {
        use BinaryOp::*;
        let (tag, holds) = self.core(tag, holds);
        let (term, not) = (&self.run.terms[tag], if holds { "" } else { "not " });
        let Some((left, op, right)) = self.comparison(tag, holds) else {
            return match term.node {
                Node::Apply(Operation::Call(builtin)) => self.call_words(builtin.name, tag, holds),
                _ if matches!(term.value.data, Data::Bool(_)) => Some(format!("{} is {holds}", self.noun(tag)?)),
                _ => Some(format!("{} is {not}set", self.noun(tag)?)),
            };
        };
        let other = &self.run.terms[right];
        if let (Node::Apply(Operation::Call(builtin)), Some(bound), 0) =
            (self.run.terms[left].node, other.value.as_integer(), other.inputs)
            && let (Some(actual), true) = (self.run.terms[left].value.as_integer(), bound <= 1)
        {
            let found = actual >= i128::from(builtin.name != "strpos");
            let is_settled = !found || !matches!(op, Equal | Less | LessOrEqual) || builtin.name == "dynContains";
            if let Some(words) = self.call_words(builtin.name, left, found).filter(|_| is_settled) {
                return Some(words);
            }
        }
        let relation = match op {
            Equal => "is",
            NotEqual => "is not",
            Less => "is below",
            LessOrEqual => "is at most",
            Greater => "is above",
            _ => "is at least",
        };
        if let Some((value, ty)) = self.type_test(left, right) {
            return Some(format!("{} {relation} a {}", self.noun(value)?, name_words(&ty.to_string())));
        }
        Some(format!("{} {relation} {}", self.noun(left)?, self.noun(right)?))
    }

    /// A search or a count that `found` something, or nothing.
    fn call_words(&self, name: &str, tag: Tag, found: bool) -> Option<String> {
        let noun = |position: usize| self.noun(*self.run.terms[tag].operands.get(position)?);
        let either = |yes, no| if found { yes } else { no };
        Some(match name {
            "dynlen" | "strlen" | "mappinglen" | "list.count" => {
                format!("{} is {}", noun(0)?, either("not empty", "empty"))
            }
            "list.isEmpty" | "string.isEmpty" => format!("{} is {}", noun(0)?, either("empty", "not empty")),
            "strpos" | "dynContains" | "mappingHasKey" | "string.contains" | "list.contains" | "mapping.contains" => {
                format!("{} {} {}", noun(0)?, either("contains", "lacks"), noun(1)?)
            }
            "patternMatch" => format!("{} {} the pattern", noun(1)?, either("matches", "misses")),
            _ => return None,
        })
    }

    fn noun(&self, tag: Tag) -> Option<String> {
        let term = Some(&self.run.terms[tag]).filter(|term| term.depth <= 4)?;
        let first = || self.noun(*term.operands.iter().find(|operand| self.run.terms[**operand].inputs != 0)?);
        match term.node {
            _ if term.inputs == 0 => {
                value_words(&term.value).or_else(|| term.value.as_list().map(|_| "the list".to_owned()))
            }
            Node::Input(variable) => match self.run.variables[variable].source {
                Source::Answer(at) => {
                    let key = format::plain(&self.run.candidate.answers[at].fact.key).to_string();
                    let subject = key
                        .split_once('(')
                        .map_or_else(|| key.rsplit('.').next().unwrap_or_default(), |(call, _)| call);
                    Some(name_words(if subject.starts_with("value ") { "value" } else { subject }))
                }
                source => Some(name_words(&self.run.candidate.name(self.program, source))),
            },
            Node::Apply(Operation::Convert(_) | Operation::Written(..) | Operation::Store) => first(),
            Node::Apply(Operation::Index) => Some(format!("{} item", first()?)),
            Node::Apply(Operation::Call(builtin)) if builtin.name.ends_with("len") => {
                Some(format!("{} length", first()?))
            }
            Node::Apply(Operation::Call(builtin))
                if builtin.returns.element().is_some() || builtin.returns == Type::String =>
            {
                first()
            }
            Node::Apply(Operation::Call(builtin)) => Some(format!("{} of {}", name_words(builtin.name), first()?)),
            Node::Apply(Operation::Binary(op)) => {
                let word = ["plus", "minus", "times", "over", "modulo", "and"].get(op as usize)?;
                Some(format!("{} {word} {}", self.noun(term.operands[0])?, self.noun(term.operands[1])?))
            }
            _ => None,
        }
    }
}

fn value_words(value: &Value) -> Option<String> {
    match &value.data {
        Data::String(text) if text.is_empty() => Some("empty".to_owned()),
        Data::String(text) => {
            let marks = [
                (":", "a colon"),
                (".", "a dot"),
                (",", "a comma"),
                (" ", "a space"),
                ("/", "a slash"),
                (";", "a semicolon"),
            ];
            let mark =
                marks.into_iter().find(|(mark, _)| text.as_slice() == mark.as_bytes()).map(|(_, name)| name.to_owned());
            Some(mark.unwrap_or_else(|| name_words(&text.to_string())))
                .filter(|words| !words.is_empty() && words.len() <= 24)
        }
        Data::Enum(..) => Some(name_words(format::literal(value)?.rsplit("::").next()?)),
        Data::Bool(flag) => Some(flag.to_string()),
        _ => Some(crate::distance::number(value)?.to_string().replace('-', "minus ").replace('.', " point ")),
    }
}

/// `g_maxLevel` becomes `g max level`.
fn name_words(name: &str) -> String {
    let mut words = String::new();
    let mut follows_lower = false;
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && follows_lower {
            words.push(' ');
        }
        follows_lower = letter.is_ascii_lowercase();
        words.push(if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}
