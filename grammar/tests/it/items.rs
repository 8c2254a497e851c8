use semipure_grammar::parse;

use crate::print::check;

#[test]
fn directives() {
    check(
        "#uses \"plant\\pumps.ctl\";\n#uses \"CtrlXml\" int a;\n#property string title\n#event moved(int x,\n int y)\nint b;",
        &["uses plant\\pumps.ctl", "uses CtrlXml", "property title", "event moved", "var int a;", "var int b;"],
    );
}

#[test]
fn globals_and_enums() {
    check(
        "private global const int A = 1, B = A;; enum Mode { Off, On = 2, };\nPump first(A), second(2); Pump third(-A);",
        &[
            "enum Mode {Off, On = 2}",
            "var private global const int A = 1, B = A;",
            "var Pump first = Pump(A), second = Pump(2);",
            "var Pump third = Pump((Minus A));",
        ],
    );
}

#[test]
fn function_heads() {
    check(
        "main() {};
         private synchronized dyn_string
         names(const string &prefix, int n = 1, ...) {}
         int old(a, &b) {}
         void locked(void) synchronized(lock) {}",
        &[
            "fn main() {}",
            "fn private synchronized dyn_string names(const string &prefix, int n = 1 ...) {}",
            "fn int old(a, &b) {}",
            "fn void locked() locks lock {}",
        ],
    );
}

#[test]
fn classes() {
    check(
        "struct Point { int x, y; };
         class Pump : Device
         {
           #event started(int speed)
           public Pump(string name) : Device(name) {}
           public ~Pump() {}
           protected int speed() override { return this.rpm; }
           public void stop(int delay) = 0;
           private static const int rpm = 3;
         };",
        &[
            "struct Point",
            "- var int x, y;",
            "class Pump : Device",
            "- event started",
            "- var private static const int rpm = 3;",
            "- fn public Pump(string name) : Device(name) {}",
            "- fn public ~Pump() {}",
            "- fn protected int speed() {return this.rpm;}",
            "- fn public void stop(int delay) absent",
        ],
    );
}

#[test]
fn code_in_strings_and_comments_defines_nothing() {
    check(
        "f() {\nrun(\"\nmain() {\n}\" + '}');\n/*\ng() {\n*/ // \"\n}",
        &[r#"fn f() {run(("\nmain() {\n}" Add '}'));}"#],
    );
}

#[test]
fn spans_and_lines() {
    let script =
        parse("// é\n#uses \"a\"\nint g = 1 ; \n/** doc */\npublic int f( int a ) { return a; } // end\n".to_owned());
    let (tree, function) = (&script.tree, &script.tree.functions[0]);
    let spans = [tree.uses[0].span, tree.variables[0].span, function.span, function.name.span, function.parameter_list];
    assert_eq!(
        spans.map(|span| (script.line(span.start), &script.text[span.range()])),
        [
            (2, "#uses \"a\""),
            (3, "int g = 1 ;"),
            (5, "public int f( int a ) { return a; }"),
            (5, "f"),
            (5, "( int a )")
        ]
    );
    assert_eq!((script.label.as_deref(), script.is_scope_lib()), (None, false));
}
