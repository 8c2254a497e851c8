//! The machine's shortcuts do what its general code does, on values of every kind in places of every kind.

use semipure_purify::World;
use semipure_runtime::TraceLevel;

use crate::{Listener, run_with, translate};

const VALUES: &[(&str, &str)] = &[
    ("int", "1"),
    ("int", "0"),
    ("int", "2147483647"),
    ("long", "-3L"),
    ("float", "2.5"),
    ("bool", "true"),
    ("char", "'a'"),
    ("string", "\"1\""),
    ("string", "\"a text that is too long to be held in place\""),
    ("anytype", "nothing()"),
    ("mixed", "2"),
    ("dyn_int", "makeDynInt(4, 5)"),
    ("dyn_anytype", "makeDynAnytype(4, \"x\")"),
    ("mapping", "makeMapping(1, 2, \"1\", \"y\")"),
    ("shared_ptr<int>", "new int(7)"),
];

/// `@` is a place, and `b` a variable.
const STATEMENTS: &[&str] = &[
    "@ = b",
    "@ += b",
    "@ /= b",
    "@++",
    "@ = @ * b",
    "@ = b - @",
    "int r = @ % b; DebugN(r)",
    "DebugN(@ + b + @, @ << b)",
    "DebugN(@ < b, !@)",
    "if (@ != b && @ >= b || b) DebugN(@ == b && @ <= b)",
    "DebugN(@[b])",
    "if ((string)b != \"2147483647\") @[b] = b",
    "@[3] = b",
    "@[1] += b",
    "DebugN(dynAppend(@, b))",
    "DebugN(dynlen(@), strlen(@))",
    "DebugN(mappingHasKey(@, b), mappinglen(@))",
    "DebugN(setBit(@, 1, b))",
    "DebugN(strreplace(@, b, b))",
    "DebugN(strpos(@, b), strpos(@ + b, b), strpos(@, \"\"))",
    "DebugN(substr(@, b), substr(@ + b, 1, b), substr(@, 0, 30))",
    "DebugN(half(@))",
];

#[test]
fn shortcuts_change_neither_results_nor_steps() {
    for ((first, a), (second, b)) in VALUES.iter().flat_map(|a| VALUES.iter().map(move |b| (a, b))) {
        let declared = format!("{first} local = {a}; {second} b = {b}; Box box; box.field = {a};");
        let mut source = format!("struct Box {{ {first} field; }}; {first} shared; anytype nothing() {{}}\n");
        let mut calls = String::new();
        for (number, statement) in STATEMENTS.iter().enumerate() {
            let tried = ["local", "referred", "box.field", "shared"].map(|place| {
                let statement = statement.replace('@', place);
                format!("try {{ {statement}; }} catch {{ DebugN(getLastException()); }} DebugN({place}, b);")
            });
            source += &format!("void f{number}({first} &referred) {{ {declared} {} }}\n", tried.concat());
            calls += &format!("{{ {first} passed = {a}; shared = {a}; f{number}(passed); }}");
        }
        source += &format!("float half(float x) {{ return x / 2; }} main() {{ {calls} }}");
        let translation = translate(&source, World::Closed);
        let (general, _) = run_with(&translation, Some(Listener(TraceLevel::Everything)));
        let quick = run_with(&translation, None);
        assert_eq!(general.lines().find(|line| line.starts_with("fault:")), None);
        let (tracked, steps) = run_with(&translation, Some(Listener(TraceLevel::Tagged)));
        for outcome in [quick.0, tracked] {
            let differing = outcome.lines().zip(general.lines()).enumerate().find(|(_, (ours, theirs))| ours != theirs);
            assert!(outcome == general, "{first} {a} with {second} {b}: {differing:?}");
        }
        assert_eq!(quick.1, steps, "{first} {a} with {second} {b}");
    }
}
