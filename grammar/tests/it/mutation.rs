//! Seeded damage to good files. `MUTATION_ROUNDS` makes the run as long as fuzzing needs.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use semipure_grammar::ast::Body;
use semipure_grammar::{Script, parse_expression, read};

use crate::{panels, print};

const LIBRARY: &str = r#"#uses "valves"
#event moved(int x)
enum Mode { Off, On = 0x2 };
const float LIMIT = 1.5e3; // é
Pump spare(1, 'a');
class Pump : Device
{
  public Pump(int n, char c = '\n') : Device(n) { all = new vector<shared_ptr<Pump> >(); }
  public ~Pump() {}
  int speed() = 0;
  static unsigned int count;
};
/* Starts it. */
private int start(const string &name, ...) synchronized(LIMIT)
{
  for (int i = 1; i <= 3; i++, n--) if (!a[i].on) continue; else if ($1) break; else do f(); while (b);
  switch ((int)-x) { case Mode::On: return a ? "two
lines" "\x41" : 2; default: try { synchronized (a) {} } catch {} finally {} }
}
"#;

const SPLINTERS: [&str; 26] = [
    "{",
    "}",
    "(",
    ")",
    "[",
    "\"",
    "'",
    "/*",
    "//",
    ";",
    "\n",
    "\\",
    "#",
    "é",
    "<",
    "::",
    "?",
    ",",
    "~",
    " class A {",
    " else ",
    " const ",
    " E ",
    "&#10;",
    "<![CDATA[",
    "LANG:1 9 ",
];

fn damaged(original: &str, random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = original.as_bytes().to_vec();
    for _ in 0..random.random_range(1..5) {
        let start = random.random_range(0..=bytes.len());
        let end = bytes.len().min(start + random.random_range(0..12));
        let (range, replacement) = match random.random_range(0..9) {
            0 => (start..bytes.len(), Vec::new()),
            1 => (start..start, vec![random.random()]),
            2 | 3 => (start..end, Vec::new()),
            4 => {
                let place = random.random_range(0..=bytes.len());
                (place..place, bytes[start..end].to_vec())
            }
            _ => (start..start, SPLINTERS.choose(random).unwrap().as_bytes().to_vec()),
        };
        bytes.splice(range, replacement);
    }
    bytes
}

fn assert_consistent(script: &Script) {
    let tree = &script.tree;
    for function in tree.functions.iter().chain(tree.classes.iter().flat_map(|class| &class.methods)) {
        let name = function.name.text.trim_start_matches('~');
        assert!(script.text[function.span.range()].contains(name), "{}", script.text);
        assert!(!matches!(function.body, Body::Broken(error) if error >= script.errors.len()), "{}", script.text);
    }
    assert!(tree.skipped.len() <= script.errors.len(), "{}", print::script(script));
    let lines = script.line(0)..=script.line(script.text.len() as u32);
    for error in &script.errors {
        assert!(lines.contains(&error.line) && error.render("a").ends_with('^'), "{}", script.text);
    }
}

#[test]
fn damage_never_causes_a_panic() {
    assert_eq!(read("a.ctl", LIBRARY.as_bytes()).unwrap()[0].errors, []);
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..rounds {
        for (path, original) in [("a.ctl", LIBRARY), ("a.pnl", panels::LEGACY), ("a.xml", panels::XML)] {
            read(path, &damaged(original, &mut random)).iter().flatten().for_each(assert_consistent);
        }
        let bytes = damaged(r#"makeMapping("a\n", -1.5, (uint)b[2] ? 'c' : new P(0x1))"#, &mut random);
        let text = String::from_utf8_lossy(&bytes);
        if let Ok(expression) = parse_expression(&text) {
            assert!(text.get(expression.span.range()).is_some(), "{text}");
        }
    }
}
