use semipure_grammar::ast::Body;
use semipure_grammar::parse;

use crate::print;

#[track_caller]
fn check(body: &str, expected: &str) {
    let script = parse(format!("main() {{\n{body}\n}}"));
    let shown = match &script.tree.functions[0].body {
        Body::Block(block) => print::statements(&block.statements),
        _ => script.errors[0].message.clone(),
    };
    assert_eq!(shown, expected);
}

#[test]
fn declarations_are_told_from_expressions() {
    check("int a = 1, b; a < b; a = b, b++;", "var int a = 1, b; (a Less b); ((a = b), (b++));");
    check("const LIMIT = 5; unsigned n; unsigned long m;", "var const LIMIT = 5; var uint n; var ulong m;");
    check("vector<shared_ptr<Pump>> all; Pump p(1, n);", "var vector<shared_ptr<Pump>> all; var Pump p = Pump(1, n);");
    check("new Pump(1); constant = 1;", "(new Pump(1)); (constant = 1);");
}

#[test]
fn newer_keywords_are_still_names() {
    check("bool new; int try = 1; try++; string class;", "var bool new; var int try = 1; (try++); var string class;");
}

#[test]
fn else_belongs_to_the_nearest_if() {
    check("if (a) if (b) f(); else g();", "[if a [if b f(); else g();]]");
    check("if (a) ; else if (b) {} else iffy();", "[if a ; else [if b {} else iffy();]]");
}

#[test]
fn loops() {
    check("for (;;) break;", "[for break;]");
    check(
        "for (int i = 1; i < n; i++, j--) continue;",
        "[for from var int i = 1; while (i Less n) step ((i++), (j--)) continue;]",
    );
    check("while (a) (b)++; do done(); while (c);", "[while a (b++);] [do done(); while c]");
}

#[test]
fn switch_keeps_every_label() {
    check(
        r#"switch (s) { case "a": case Mode::On: f(); break; default: return; }"#,
        r#"[switch s "a": , Mode::On: f(); break;, default: return;]"#,
    );
}

#[test]
fn exceptions_and_locks() {
    check("try { throw(e); } catch { f(); } finally {}", "[try {throw(e);} catch {f();} finally {}]");
    check("try {} finally {} return(1);", "[try {} finally {}] return 1;");
    check("synchronized (a, b) { f(); };", "[lock a, b {f();}] ;");
}

#[test]
fn errors_say_what_is_missing() {
    check("if a) f();", "expected `(`, found `a`");
    check("if (a) else f();", "expected a statement, found `else`");
    check("do f(); until (a);", "expected `while`, found `until`");
    check("switch (a) { f(); }", "expected `case`, `default` or `}`, found `f`");
    check("switch (a) { case 1 f(); }", "expected `:`, found `f`");
    check("try {} catch (e) {}", "expected `{`, found `(`");
    check("a = \u{a0}1;", "expected an expression, found the character U+00A0");
}
