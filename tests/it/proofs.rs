//! `same` is a proof: on random programs and their mutants, no run ever contradicts it.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use semipure_purify::{Origin, Project, SourceFile, World};
use semipure_runtime::{Limits, Machine, Value, format};
use semipure_translator::Translation;

use crate::tree::Tree;

const INPUTS_PER_PROGRAM: usize = 150;

/// Writes one program. Each place where a mutant could differ is a site, and the sites in `mutated` do.
/// Some of those changes keep the behaviour, some keep it nearly always, and some do not.
struct Writer {
    random: ChaCha8Rng,
    number: u64,
    sites: usize,
    mutated: Vec<usize>,
}

impl Writer {
    fn site(&mut self, original: String, mutants: &[String]) -> String {
        self.sites += 1;
        let mutant = mutants.choose(&mut self.random).unwrap().clone();
        if self.mutated.contains(&self.sites) { mutant } else { original }
    }

    fn one_of(&mut self, choices: &[&str]) -> String {
        let [original, mutant] = [(); 2].map(|()| choices.choose(&mut self.random).unwrap().to_string());
        self.site(original, &[mutant])
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.one_of(&["a", "b", "v", "w", "r", "q", "g", "h", "u", "0", "1", "2", "5", "-1", "2147483647"]);
        }
        let (left, right) = (self.number(depth - 1), self.number(0));
        match self.random.random_range(0..12) {
            0..=4 => {
                let op = self.one_of(&["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
                self.site(format!("({left} {op} {right})"), &[format!("({right} {op} {left})")])
            }
            5 => self.site(format!("({left} * 2)"), &[format!("({left} << 1)"), format!("({left} + {left})")]),
            6 => self.site(format!("({left} / 2)"), &[format!("({left} >> 1)"), format!("(int)({left} / 2.0)")]),
            7 => {
                let condition = self.condition(0);
                self.site(format!("({condition} ? {left} : {right})"), &[format!("(!{condition} ? {right} : {left})")])
            }
            8 => {
                format!("{}({left})", self.one_of(&["abs", "(char)", "(uint)", "(long)", "(bool)", "-", "~", "(int)"]))
            }
            9 => self.one_of(&[
                "dynlen(list)",
                "list[1]",
                "list[2]",
                "strlen(s)",
                "(int)x",
                "dynContains(list, a)",
                "any",
            ]),
            10 => format!("pure{}({left})", self.number),
            _ => left,
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        if depth > 0 && self.random.random_bool(0.4) {
            let (left, right, op) = (self.condition(0), self.condition(0), self.one_of(&["&&", "||"]));
            return self.site(format!("({left} {op} {right})"), &[format!("({right} {op} {left})")]);
        }
        let (left, right) = match self.random.random_range(0..6) {
            0 => ("x".to_owned(), self.one_of(&["0.0", "1.5", "a", "sqrt(x)"])),
            1 => ("s".to_owned(), self.one_of(&["\"\"", "\"a\"", "\"b\"", "s + a"])),
            _ => (self.number(depth), self.number(0)),
        };
        let relations = [("<", ">=", "<="), (">", "<=", ">="), ("<=", ">", "<"), ("==", "!=", ">="), ("!=", "==", "<")];
        let (op, opposite, near) = relations.choose(&mut self.random).unwrap();
        let mutants = [format!("!({left} {opposite} {right})"), format!("({left} {near} {right})")];
        self.site(format!("({left} {op} {right})"), &mutants)
    }

    fn statements(&mut self, depth: u32) -> String {
        let (first, second) = (self.statement(depth), self.statement(depth));
        let mutants = [
            format!("{second} {first}"),
            format!("{second} {first}"),
            second.clone(),
            format!("{first} {first} {second}"),
        ];
        self.site(format!("{first} {second}"), &mutants)
    }

    fn statement(&mut self, depth: u32) -> String {
        let (value, variable) = (self.number(1), self.one_of(&["v", "w", "r", "q", "g", "h", "u", "any"]));
        let number = self.number;
        match self.random.random_range(if depth == 0 { 4..17 } else { 0..17 }) {
            0 | 1 => {
                let (condition, then, otherwise) = (self.condition(1), self.statements(depth - 1), self.statement(0));
                let turned = format!("if (!{condition}) {{ {otherwise} }} else {{ {then} }}");
                self.site(format!("if ({condition}) {{ {then} }} else {{ {otherwise} }}"), &[turned])
            }
            2 => format!("for (int i = 0; i < {}; i++) {{ {} }}", self.one_of(&["1", "2"]), self.statement(0)),
            3 => {
                let (body, handler) = (self.statements(0), self.statement(0));
                self.site(format!("try {{ {body} }} catch {{ {handler} }}"), &[body])
            }
            4..=8 => format!("{variable} {} {value};", self.one_of(&["=", "=", "+=", "-="])),
            9 => self.site(format!("{variable}++;"), &[format!("{variable} += 1;"), format!("{variable}--;")]),
            10 => format!("dpSet(\"{}\", {value});", self.one_of(&["p.on", "p.off"])),
            11 => format!("if ({}) return {value};", self.condition(0)),
            12 => format!("change{number}({variable}, {});", self.one_of(&["v", "w", "g", "r"])),
            13 => self.one_of(&[
                "delay(1);",
                "delay(2);",
                "DebugN(a);",
                "vendorSend(makeMapping(\"k\", a));",
                "vendorSend(makeMapping(\"k\", b));",
            ]),
            14 => format!(
                "{}({});",
                self.one_of(&["dynAppend", "dynAppendConst", "dynRemove"]),
                format_args!("list, {value}")
            ),
            15 => format!("if ({}) throw(makeError(\"\", 1, 1, {}));", self.condition(0), self.one_of(&["7", "8"])),
            _ => format!("s {} {value};", self.one_of(&["=", "+="])),
        }
    }

    fn program(&mut self) -> String {
        let n = self.number;
        let pure = self.one_of(&["n + 1", "1 + n", "n + g", "n > 0 ? n : -n", "n < 0 ? -n : n"]);
        let change =
            self.one_of(&["m = 1; n = 2;", "n = 2; m = 1;", "m += n;", "m = n + m;", "g++; m = n;", "m = n; g++;"]);
        let (body, result) = (self.statements(2), self.number(1));
        format!(
            "int pure{n}(int n) {{ return {pure}; }}
void change{n}(int &m, int &n) {{ {change} }}
int f{n}(int a, int b, float x, string s, dyn_int &list, int &r, int &q)
{{ int v = 3; int w; uint u = b; anytype any; {body} return {result}; }}
dyn_mixed drive{n}(int a, int b, int c, int d, float x, string s, int sharing)
{{
  int r = c, q = d;
  mixed result = \"none\";
  dyn_int list;
  for (int i = 0; i < sharing % 3; i++) dynAppend(list, c + i);
  g = d; h = c;
  try {{
    if (sharing < 3) result = f{n}(a, b, x, s, list, r, q);
    else if (sharing < 6) result = f{n}(a, b, x, s, list, r, r);
    else result = f{n}(a, b, x, s, list, g, h);
  }} catch {{ result = \"raised \" + getErrorCode(getLastException()); }}
  return makeDynMixed(result, r, q, g, h, list);
}}
"
        )
    }
}

/// A program and a mutant of it.
fn pair(number: u64) -> [String; 2] {
    let writer = |mutated| Writer { random: ChaCha8Rng::seed_from_u64(number), number, sites: 0, mutated };
    let mut first = writer(Vec::new());
    let original = first.program();
    loop {
        let mutated = (0..2).map(|_| first.random.random_range(1..=first.sites)).collect();
        let mutant = writer(mutated).program();
        if mutant != original {
            return [original, mutant];
        }
    }
}

/// All that the driver sees of one call, and the action log.
fn behaviour(translation: &Translation, driver: &str, arguments: &[Value]) -> [Value; 2] {
    let function = translation.project().function_named(Origin::Repository, "a.ctl", driver).unwrap();
    let mut machine = Machine::new(translation, Limits::TEST);
    [machine.call(function, arguments.to_vec()).unwrap(), machine.actions().unwrap()]
}

fn random_arguments(random: &mut ChaCha8Rng) -> Vec<Value> {
    let integers = [0, 0, 1, 1, 2, 3, 4, 5, 6, -1, -2, -3, 31, 32, 255, 256, i32::MAX, i32::MIN];
    let mut arguments: Vec<Value> = (0..4).map(|_| (*integers.choose(random).unwrap()).into()).collect();
    arguments.push((*[0.0, 1.0, 1.5, -2.0, 3.0, f64::NAN].choose(random).unwrap()).into());
    arguments.push((*["", "a", "b", "ab"].choose(random).unwrap()).into());
    arguments.push(random.random_range(0..9).into());
    arguments
}

/// `PROOF_PROGRAMS=5000 cargo test -p semipure no_run_contradicts` tries more.
#[test]
fn no_run_contradicts_same() {
    let count = std::env::var("PROOF_PROGRAMS").map_or(600, |count| count.parse().unwrap());
    let pairs: Vec<_> = (0..count).map(pair).collect();
    let sources = [0, 1].map(|side| pairs.iter().fold("int g, h;\n".to_owned(), |text, pair| text + &pair[side]));
    // The drivers need no verdict, and a small effort leaves the proofs as they are.
    let without_drivers = sources.each_ref().map(|text| {
        text.split("dyn_mixed drive")
            .map(|part| part.split_once("list);\n}\n").map_or(part, |(_, rest)| rest))
            .collect::<String>()
    });
    let tree = Tree::new(&[("old/a.ctl", &without_drivers[0]), ("new/a.ctl", &without_drivers[1])]);
    tree.write("pipeline.yaml", "effort: 0.001");
    let report: serde_json::Value =
        serde_json::from_str(&tree.semipure(1, &["diff", "plant/old", "plant/new", "--json"]).stdout).unwrap();
    let translations = sources.map(|text| {
        let file = SourceFile::read(Origin::Repository, "a.ctl", text.as_bytes());
        assert!(file.is_whole(), "the programs do not parse");
        Translation::new(Project::new(vec![file], &[], World::Open))
    });

    let (mut proved, mut parted) = (0, 0);
    for function in report["functions"].as_array().unwrap() {
        let Some(number) = function["name"].as_str().unwrap().strip_prefix('f') else { continue };
        let [old, new] = &pairs[number.parse::<usize>().unwrap()];
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let parts_them = |arguments: &Vec<Value>| {
            let [old, new] = translations.each_ref().map(|it| behaviour(it, &format!("drive{number}"), arguments));
            old != new
        };
        let witness = (0..INPUTS_PER_PROGRAM).map(|_| random_arguments(&mut random)).find(parts_them);
        let is_same = function["verdict"] == "same";
        if let Some(arguments) = &witness {
            let arguments: Vec<_> = arguments.iter().map(format::plain).collect();
            assert!(!is_same, "{arguments:?} part\n{old}\nfrom\n{new}");
        }
        let own_text = |program: &str| program.lines().nth(3).map(str::to_owned);
        proved += u64::from(is_same && own_text(old) != own_text(new));
        parted += u64::from(witness.is_some());
    }
    println!("of {count} mutants, {proved} edited functions were proved the same and {parted} were parted by a run");
    assert!(proved >= count / 6 && parted >= count / 4, "{proved} proved and {parted} parted are too few to tell");
}
