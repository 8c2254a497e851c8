//! Hostile shapes of input. The sizes are such that quadratic time, or recursion without a bound, would not finish.

use semipure_grammar::{MAX_DEPTH, MAX_NESTING, parse, parse_expression};

const HUGE: usize = 20_000;

/// What opens a level, the middle, and what closes a level.
const NESTINGS: [(&str, &str, &str); 12] = [
    ("(", "1", ")"),
    ("f(", "1", ")"),
    ("a[", "1", "]"),
    ("a ? ", "1", " : 2"),
    ("a ? b::c + ", "1", " : 2"),
    ("{", "", "}"),
    ("if (a) ", "f()", ""),
    ("if (a) f(); else while (b) ", "f()", ""),
    ("for (;;) ", "f()", ""),
    ("do ", "f()", "; while (a)"),
    ("try {", "", "} catch {}"),
    ("vector<", "int", ">"),
];

const CHAINS: [&str; 7] = ["a + ", "a = ", "a ? 1 : ", "!", "(int)", "a.", "if (a) { f(); } else "];

fn messages(body: &str) -> Vec<String> {
    let script = parse(format!("f() {{ {body}; }}\ng() {{}}"));
    assert_eq!(script.tree.functions.len(), 2);
    script.errors.into_iter().map(|error| error.message).collect()
}

fn nested((open, middle, close): (&str, &str, &str), levels: usize) -> String {
    let variable = if open == "vector<" { " v" } else { "" };
    [&open.repeat(levels), middle, &close.repeat(levels), variable].concat()
}

#[test]
fn nesting_is_accepted_up_to_the_limit() {
    for nesting in NESTINGS {
        let levels_each = if nesting.0.contains("else") { 2 } else { 1 };
        assert_eq!(messages(&nested(nesting, (MAX_NESTING - 3) / levels_each)), [""; 0], "{nesting:?}");
    }
}

#[test]
fn deeper_nesting_is_refused_whether_closed_or_not() {
    for (open, middle, close) in NESTINGS {
        for close in [close, ""] {
            let found = messages(&nested((open, middle, close), HUGE));
            assert_eq!(found, ["this is nested deeper than the limit of 200 levels"], "{open}");
        }
    }
    assert!(parse_expression(&"(".repeat(HUGE)).unwrap_err().message.contains("limit of 200"));
}

#[test]
fn long_chains_are_accepted_up_to_the_limit() {
    for link in CHAINS {
        assert_eq!(messages(&(link.repeat(MAX_DEPTH - 10) + "z")), [""; 0], "{link}");
        let found = messages(&(link.repeat(HUGE) + "z"));
        assert_eq!(found, ["this chain of operators or of `else if` exceeds the limit of 2000 levels"], "{link}");
    }
}

#[test]
fn chains_inside_chains_add_up() {
    let tail = " + a".repeat(MAX_DEPTH / 2);
    assert!(messages(&format!("((a{tail}){tail}){tail}"))[0].contains("limit of 2000"));
}

#[test]
fn lists_have_no_limit() {
    assert_eq!(messages(&format!("f({}1)", "a ? b : c, ".repeat(HUGE))), [""; 0]);
    assert_eq!(messages(&"if (a) do f(); while (b); else {}".repeat(HUGE)), [""; 0]);
}

#[test]
fn endless_errors_take_linear_time() {
    let pieces = [
        "f() {\n",
        "f() { /*\n",
        "f() { \"\n",
        "\"\n\" + ",
        "\\\"\n",
        "f() x;",
        "class A {",
        "a ",
        "}",
        "#",
        "f(",
        "@;",
    ];
    for piece in pieces {
        let script = parse(piece.repeat(HUGE));
        assert!(!script.errors.is_empty(), "{piece}");
    }
}
