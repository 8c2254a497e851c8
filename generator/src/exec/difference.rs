//! Where the outputs of two calls differ, by the rules of a stored test.

use rustc_hash::FxHashMap;
use semipure_runtime::agreement::agree;
use semipure_runtime::ir::Function;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Data, Machine, Value, format};

use super::old_version::{Counterparts, Unrenamed};
use super::outputs::{Ending, Outputs};

const RESULT: &str = "result";
const ACTION: &str = "action";
const NOTHING: &str = "nothing";

/// The versions disagree on this output.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputDifference {
    /// This is `result`, a variable or a part of one, or a line of the action log such as `action 2`.
    pub subject: String,
    /// The old version gave this.
    pub old: String,
    /// The new version gives this.
    pub new: String,
}

impl OutputDifference {
    /// The subject without the positions and keys, which vary with the inputs.
    pub(crate) fn place(&self) -> &str {
        self.subject.split(['[', ' ']).next().unwrap_or_default()
    }
}

/// What comparing two calls has shown.
#[derive(Default)]
pub(crate) struct Compared {
    pub(crate) difference: Option<OutputDifference>,
    /// The old and new values that agree, and that depend on the inputs.
    pub(crate) agreeing: Vec<[Value; 2]>,
    /// Whether the action logs have to be worded before they can be compared.
    pub(crate) needs_words: bool,
}

struct Comparer<'c> {
    old: &'c Outputs,
    new: &'c Outputs,
    counterparts: &'c dyn Counterparts,
    /// The cells that stand for each other in the current variable, from old to new and back.
    cells: [FxHashMap<u32, u32>; 2],
    agreeing: Vec<[Value; 2]>,
}

/// The error is the difference, whose subject grows on the way up.
type Agreement = Result<(), OutputDifference>;

impl Outputs {
    /// Compares the ending first, then the variables, then the actions. `function` is the new one.
    pub(crate) fn compare(&self, old: &Outputs, function: &Function, counterparts: &dyn Counterparts) -> Compared {
        // No test asserts anything of a call that fails.
        if matches!((&self.ending, &old.ending), (Ending::Fails(_), Ending::Fails(_))) {
            return Compared::default();
        }
        let mut comparer = Comparer { old, new: self, counterparts, cells: Default::default(), agreeing: Vec::new() };
        if let Err(difference) = comparer.ending().and_then(|()| comparer.variables(function)) {
            return Compared { difference: Some(difference), ..Compared::default() };
        }
        if self.has_entries_of(old) {
            let _ = comparer.values(&old.entries, &self.entries);
            return Compared { agreeing: comparer.agreeing, ..Compared::default() };
        }
        match (&old.actions, &self.actions) {
            (Some(old), Some(new)) => Compared {
                difference: comparer.actions(old, new).err(),
                agreeing: comparer.agreeing,
                needs_words: false,
            },
            _ => Compared { needs_words: true, ..Compared::default() },
        }
    }

    /// Whether a test with these outputs fails on `machine`, which runs the same program with a fault in it.
    pub(crate) fn tell_from(&self, mut machine: Machine, function: &Function, scenario: &Scenario) -> bool {
        let Some(mut actual) = Outputs::of_scenario(&mut machine, scenario) else { return true };
        if !actual.has_entries_of(self) && actual.word_actions(&mut machine).is_none() {
            return true;
        }
        actual.compare(self, function, &Unrenamed).difference.is_some()
    }
}

fn shown(value: &Value) -> String {
    match &value.data {
        Data::Empty => NOTHING.to_owned(),
        Data::Pointer(_, 1..) => "a pointer".to_owned(),
        Data::Function(Some(function)) => function.name.clone(),
        _ => format::literal(value).unwrap_or_else(|| format::plain(value).to_string()),
    }
}

fn differs(old: String, new: String) -> Agreement {
    Err(OutputDifference { subject: String::new(), old, new })
}

fn within(agreement: Agreement, step: impl FnOnce() -> String) -> Agreement {
    agreement.map_err(|inner| OutputDifference { subject: step() + &inner.subject, ..inner })
}

impl Comparer<'_> {
    fn ending(&mut self) -> Agreement {
        let words = |ending: &Ending| match ending {
            Ending::Returns(result) => shown(result),
            Ending::Throws(error) => format!("throws {}", shown(error)),
            Ending::Fails(kind) => kind.name().to_owned(),
        };
        match (&self.old.ending, &self.new.ending) {
            (Ending::Returns(old), Ending::Returns(new)) => self.variable(RESULT, old, new),
            (Ending::Throws(old), Ending::Throws(new)) if old == new => Ok(()),
            (old, new) => within(differs(words(old), words(new)), || RESULT.to_owned()),
        }
    }

    fn variables(&mut self, function: &Function) -> Agreement {
        let (old, new) = (self.old, self.new);
        let positions = self.counterparts.parameters(function.id);
        for (position, (parameter, value)) in function.parameters.iter().zip(&new.arguments).enumerate() {
            let position = positions.map_or(Some(position), |positions| positions.get(position).copied());
            // An argument that is only of another type now has not been changed by the call.
            if let Some(before) = position.and_then(|position| old.arguments.get(position))
                && (before.ty().to_string() == value.ty().to_string() || parameter.by_reference)
            {
                self.variable(&parameter.name, before, value)?;
            }
        }
        if let (Some(before), Some(after)) = (&old.receiver, &new.receiver) {
            self.variable("this", before, after)?;
        }
        // A global that one version never touches keeps the value that it had. One that it lacks is not compared.
        for global in &new.globals {
            let Some(id) = self.counterparts.old_global(global.id) else { continue };
            let other = old.globals.iter().find(|other| other.id == id).map(|other| &other.after);
            match (other, &global.before) {
                (Some(other), _) => self.variable(&global.name, other, &global.after)?,
                (None, Some(before)) if !holds_pointer(before) => self.variable(&global.name, before, &global.after)?,
                _ => {}
            }
        }
        for global in &old.globals {
            if let (Some(id), Some(before)) = (self.counterparts.new_global(global.id), &global.before)
                && new.globals.iter().all(|other| other.id != id)
                && !holds_pointer(before)
            {
                self.variable(&global.name, &global.after, before)?;
            }
        }
        Ok(())
    }

    fn variable(&mut self, name: &str, old: &Value, new: &Value) -> Agreement {
        self.cells = Default::default();
        within(self.values(old, new), || name.to_owned())
    }

    fn values(&mut self, old: &Value, new: &Value) -> Agreement {
        let are_equal = match (&old.data, &new.data) {
            (Data::Pointer(_, first @ 1..), Data::Pointer(_, second @ 1..)) => return self.targets(*first, *second),
            (Data::Object(first), Data::Object(_)) => {
                // A field that only one version has is its own business.
                for ((name, _), before) in first.layout.fields.iter().zip(&first.fields) {
                    let renamed = self.counterparts.new_field(first.layout.class.id, name).unwrap_or(name);
                    let is_hidden = first.layout.fields.iter().filter(|(other, _)| other == name).count() > 1;
                    let before = if is_hidden { field(old, name).unwrap_or(before) } else { before };
                    if let Some(after) = field(new, renamed) {
                        within(self.values(before, after), || format!(".{renamed}"))?;
                    }
                }
                true
            }
            (Data::List(first), Data::List(second)) if first.items.len() == second.items.len() => {
                for (index, (before, after)) in (second.first_index()..).zip(first.items.iter().zip(&second.items)) {
                    within(self.values(before, after), || format!("[{index}]"))?;
                }
                true
            }
            (Data::Mapping(first), Data::Mapping(second)) => {
                for key in
                    first.entries.keys().chain(second.entries.keys().filter(|key| !first.entries.contains_key(*key)))
                {
                    let agreement = match (first.entries.get(key), second.entries.get(key)) {
                        (Some(before), Some(after)) => self.values(before, after),
                        (before, after) => {
                            let words = |value: Option<&Value>| value.map_or("missing".to_owned(), shown);
                            differs(words(before), words(after))
                        }
                    };
                    within(agreement, || format!("[{}]", shown(key)))?;
                }
                true
            }
            // An enum that gained a variant is another type, and a function has another id.
            (Data::Enum(..), Data::Enum(..)) | (Data::Function(_), Data::Function(_)) => {
                self.are_same_words(&shown(old), &shown(new))
            }
            _ => old == new || agree(new, old),
        };
        if !are_equal {
            return differs(shown(old), shown(new));
        }
        if old.tag != new.tag {
            self.agreeing.push([old.clone(), new.clone()]);
        }
        Ok(())
    }

    /// Two pointers of one variable must share their target in both versions or in neither. This also ends a cycle.
    fn targets(&mut self, old: u32, new: u32) -> Agreement {
        let sharing = |is_shared| if is_shared { "a shared object" } else { "an object of its own" }.to_owned();
        match (self.cells[0].insert(old, new), self.cells[1].insert(new, old)) {
            (None, None) => match (self.old.targets.get(&old), self.new.targets.get(&new)) {
                (Some(before), Some(after)) => self.values(before, after),
                _ => Ok(()),
            },
            (Some(known), _) if known == new => Ok(()),
            (Some(_), Some(_)) => differs("one shared object".to_owned(), "another".to_owned()),
            (first, second) => differs(sharing(first.is_some()), sharing(second.is_some())),
        }
    }

    fn actions(&self, old: &[String], new: &[String]) -> Agreement {
        for index in 0..old.len().max(new.len()) {
            let [before, after] = [old, new].map(|lines| lines.get(index).map_or(NOTHING, String::as_str));
            if before != after && self.with_new_names(before) != after {
                return within(differs(before.to_owned(), after.to_owned()), || format!("{ACTION} {}", index + 1));
            }
        }
        Ok(())
    }

    /// An old line of the log with the new names of its callback, and of the strings that are just a name.
    /// The names of datapoints, shapes and undefined functions belong to the outside, which no renaming reaches.
    fn with_new_names(&self, line: &str) -> String {
        let renamed = |name: &str| self.counterparts.new_name(name).unwrap_or(name).to_owned();
        let mut words: Vec<String> = line.splitn(3, ' ').map(str::to_owned).collect();
        if let [verb, callback, _] = &mut words[..]
            && verb.ends_with("connect")
        {
            *callback = match callback.split_once('.') {
                Some((object, method)) => format!("{object}.{}", renamed(method)),
                None => renamed(callback),
            };
        }
        let line = words.join(" ");
        let pieces =
            line.split('"').enumerate().map(|(at, piece)| if at % 2 == 1 { renamed(piece) } else { piece.to_owned() });
        pieces.collect::<Vec<_>>().join("\"")
    }

    /// Whether two texts are equal but for the names that were changed.
    fn are_same_words(&self, old: &str, new: &str) -> bool {
        let is_mark = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let is_same = |(old, new): (&str, &str)| old == new || self.counterparts.new_name(old) == Some(new);
        old.matches(is_mark).eq(new.matches(is_mark)) && old.split(is_mark).zip(new.split(is_mark)).all(is_same)
    }
}

/// A field that a derived class declares again hides that of its base.
fn field<'v>(object: &'v Value, name: &str) -> Option<&'v Value> {
    let Data::Object(object) = &object.data else { return None };
    object.fields.get(object.layout.fields.iter().rposition(|(field, _)| field == name)?)
}

/// The cell of a pointer means nothing in the other version's heap.
fn holds_pointer(value: &Value) -> bool {
    match &value.data {
        Data::Pointer(_, cell) => *cell != 0,
        Data::List(list) => list.items.iter().any(holds_pointer),
        Data::Mapping(mapping) => mapping.entries.values().any(holds_pointer),
        Data::Object(object) => object.fields.iter().any(holds_pointer),
        _ => false,
    }
}
