//! A syntax error costs only the function it is in.

use semipure_grammar::parse;

use crate::print::check;

/// Puts `body` in the second of three functions, starting on line 3.
#[track_caller]
fn check_body(body: &str, error: &str) {
    check(
        &format!("before() {{}}\nint f(int a) {{\n{body}\n}}\nconst int K = 1;\nafter() {{\n  g(\"x\", \"y\");\n}}"),
        &[
            "var const int K = 1;",
            "fn before() {}",
            "fn int f(int a) broken by 0",
            "fn after() {g(\"x\", \"y\");}",
            error,
        ],
    );
}

#[test]
fn an_error_is_shown_in_its_line() {
    let script = parse("main()\n{\n\tstring s = \"é\" // why\n\treturn;\n}".to_owned());
    let expected = "a.ctl:3:16: expected `;`, found `return`\n  |\n3 |  string s = \"é\" // why\n  |                ^";
    assert_eq!(script.errors[0].render("a.ctl"), expected);
}

#[test]
fn a_very_long_line_is_cut_around_the_error() {
    let script = parse(format!("int a = {0} @{0};", " ".repeat(5000) + "1 +"));
    let error = &script.errors[0];
    assert_eq!((error.column, error.source_line.len()), (5013, 240));
    let frame = error.render("a.ctl");
    let lines: Vec<_> = frame.lines().collect();
    assert_eq!(lines[2].find('@'), lines[3].find('^'));
}

#[test]
fn a_bad_statement() {
    check_body("  a = ;", "error 3:7: expected an expression, found `;`");
    check_body("  g(a;", "error 3:6: expected `,` or `)`, found `;`");
}

#[test]
fn an_unclosed_string() {
    check_body("  g(\"x);", "error 3:5: this quote is never closed");
    check_body("  g(\"x);\n  g(\":\", \"z\");", "error 3:5: this quote is never closed");
    check_body("  g('x);", "error 3:5: this quote is never closed");
}

#[test]
fn an_unclosed_comment() {
    check_body("  /* why", "error 3:3: this comment is never closed");
}

#[test]
fn a_missing_opening_brace() {
    let error = "error 6:3: the function ends before this: it lacks a `{`, or has a `}` too many";
    check_body("  if (a)\n    g();\n  }\n  int local;", error);
    check(
        "f(int a)\n  int b;\n  b++;\n}\ng() {}",
        &["fn f(int a) broken by 0", "fn g() {}", "error 2:3: expected `{`, found `int`"],
    );
}

#[test]
fn a_missing_closing_brace() {
    check("f() {\n  if (a) {\n}\nint\ng() {}", &["fn f() broken by 0", "fn int g() {}", "error 3:2: expected `}`"]);
}

#[test]
fn a_bad_parameter_list_keeps_the_name() {
    check(
        "int f(int a, ) {}\ng() {}",
        &["fn int f() broken by 0", "fn g() {}", "error 1:14: expected a parameter, found `)`"],
    );
}

#[test]
fn a_bad_method_spares_its_class() {
    let class = |body| format!("class A\n{{\n  f()\n  {{\n    {body}\n  }}\n  g() {{}}\n}};\nmain() {{}}");
    let spared = |error| ["class A", "- fn f() broken by 0", "- fn g() {}", "fn main() {}", error];
    check(&class("a b c;"), &spared("error 5:8: expected `;`, found `c`"));
    check(&class("{"), &spared("error 6:4: expected `}`"));
    check(&class("}"), &spared("error 6:3: this `}` closes nothing"));
}

#[test]
fn an_unclosed_class_keeps_its_methods() {
    check("class A {\n  f() {}", &["class A", "- fn f() {}", "error 2:9: expected `}` to close `A`"]);
}

#[test]
fn bad_text_between_functions_is_skipped() {
    check("int a = 1\nf() {}", &["fn f() {}", "skipped int a = 1", "error 1:10: expected `;`"]);
    check(
        "#include <a>\nf() {}",
        &["fn f() {}", "skipped #include <a>", "error 1:2: expected `uses`, `event` or `property`, found `include`"],
    );
}

#[test]
fn a_stray_call_defines_no_function() {
    check("start(pump);", &["skipped start(pump);", "error 1:1: a call cannot stand outside a function"]);
    check("start(1);", &["skipped start(1);", "error 1:7: expected `,` or `)`, found `1`"]);
}
