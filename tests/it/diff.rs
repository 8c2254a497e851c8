//! `diff`.

use std::process::Command;

use serde_json::{Value, json};

use crate::tree::{Tree, assert_has};

/// What `diff --json` says of `f`.
#[track_caller]
fn compared(old: &str, new: &str) -> Value {
    let tree = Tree::new(&[("old.ctl", old), ("new/new.ctl", new)]);
    let output = tree.command(&["diff", "plant/old.ctl", "plant/new/new.ctl", "--json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).expect("diff prints JSON");
    let function = report["functions"].as_array().unwrap().iter().find(|function| function["name"] == "f").unwrap();
    assert_eq!(output.status.code() == Some(1), report.to_string().contains("\"differs\""));
    function.clone()
}

#[track_caller]
fn differs(old: &str, new: &str, expected: Value) {
    let found = compared(old, new);
    assert_eq!(json!([found["verdict"], [found["inputs"], found["old"], found["new"]]]), json!(["differs", expected]));
}

#[test]
fn a_change_that_shows_for_one_input_in_four_billion_is_found() {
    differs(
        "int f(int x) { return x < 1000 ? 1 : 2; }",
        "int f(int x) { return x <= 1000 ? 1 : 2; }",
        json!([{"x": "1000"}, "2", "1"]),
    );
    let hash = |rest| format!("uint f(uint x) {{ uint h = (x ^ x >> 7) * 2654435761u; return {rest}; }}");
    let found = compared(&hash("h"), &hash("h + (h == 305419896u)"));
    assert_eq!(json!([found["old"], found["new"]]), json!(["305419896u", "305419897u"]));
}

#[test]
fn a_change_in_a_callee_a_constant_a_global_or_an_effect_is_found() {
    let caller = |limit| {
        format!(
            "const int LIMIT = {limit}; bool high(int x) {{ return x > LIMIT; }} int f(int x) {{ return high(x * 2); }}"
        )
    };
    differs(&caller(41), &caller(43), json!([{"x": "21"}, "1", "0"]));
    let found = compared("int n; void f(int x) { if (x == 9) n++; }", "int n; void f(int x) {}");
    assert_eq!(
        json!([found["subject"], found["inputs"]["x"], found["old"], found["new"]]),
        json!(["n", "9", "1", "0"])
    );
    let writer = |guard| {
        format!("void f(string dp) {{ int v; dpGet(dp + \".v\", v); if ({guard}) dpSet(dp + \".off\", true); }}")
    };
    let found = compared(&writer("v > 70"), &writer("v > 71"));
    assert_eq!(
        json!([found["subject"], found["old"], found["new"]]),
        json!(["action 1", "set pump1.off = true", "nothing"])
    );
}

#[test]
fn renaming_reordering_and_sound_rewrites_are_the_same() {
    let same = |old, new| assert_eq!(compared(old, new)["verdict"], "same", "{new}");
    same(
        "int f(dyn_int a) { int s; for (int i = 1; i <= dynlen(a); i++) s += a[i]; return s; }",
        "int f(dyn_int a)\n{ int sum; // renamed\n for (int k = 1; k <= dynlen(a); k++) sum += a[k]; return sum; }",
    );
    same(
        "int f(int x) { int a = x + 1; int b = x * 2; return a - b; }",
        "int f(int x) { int b = x * 2; int a = x + 1; return a - b; }",
    );
    same("int f(int x) { if (x > 5) return x * 3; return 0; }", "int f(int x) { return x <= 5 ? 0 : (x << 1) + x; }");
}

#[test]
fn what_is_not_proved_is_not_called_the_same() {
    let verdict = |old, new| compared(old, new)["verdict"].clone();
    assert_eq!(
        verdict(
            "int f(string s) { return 0; }",
            "int f(string s) { return cryptoHash(s) == \"0123456789abcdef0123456789abcdef\"; }"
        ),
        "undecided"
    );
    assert_ne!(verdict("int limit = 5; int f() { return limit; }", "int limit = 6; int f() { return limit; }"), "same");
    assert_ne!(
        verdict(
            "int f(int n) { int s; for (int i = 0; i < n; i++) s++; return s; }",
            "int f(int n) { int s; for (int i = 0; i < n; i++) s += i != 900000; return s; }"
        ),
        "same"
    );
}

#[test]
fn sound_rewrites_around_code_that_is_not_understood_are_the_same() {
    let shared = "int level; int total(dyn_int a) { int s; for (int i = 1; i <= dynlen(a); i++) s += a[i]; return s; }";
    for (old, new) in [
        ("void f(dyn_int a) { if (total(a) > 5) level = 1; }", "void f(dyn_int a) { if (total(a) >= 6) level = 1; }"),
        (
            r#"void f(string dp) { int v; dpGet(dp + ".v", v); if (v > 9) dpSet(dp + ".on", true); }"#,
            r#"bool high(int v) { return v >= 10; } void f(string dp) { int v; dpGet(dp + ".v", v); if (!high(v)) return; dpSet(dp + ".on", true); }"#,
        ),
        ("float f(float x) { return x > 9.5 ? 9.5 : x; }", "float f(float x) { return x >= 9.5 ? 9.5 : x; }"),
        (r#"bool f(string s) { return s == ""; }"#, "bool f(string s) { return strlen(s) < 1; }"),
        ("void f(int &a, bool &b) { a = 1; b = true; }", "void f(int &a, bool &b) { b = true; a = 1; }"),
    ] {
        assert_eq!(compared(&format!("{shared} {old}"), &format!("{shared} {new}"))["verdict"], "same", "{new}");
    }
}

#[test]
fn a_change_that_only_some_callers_would_see_is_not_the_same() {
    for (source, old, new) in [
        ("void f(int &a, int &b) { @ }", "a = 1; b = 2;", "b = 2; a = 1;"),
        ("int n; int f(int &a) { @ }", "int old = n; a = 1; return old;", "a = 1; return n;"),
        (
            "int f(dyn_int &all, int &one) { @ }",
            "one = 5; return all[1];",
            "int first = all[1]; one = 5; return first;",
        ),
        ("int f() { int v = 1; vendorFill(v); return @; }", "v", "1"),
        ("int f(int a) { int v = a; table.getRow(v, vendorColumn()); return @; }", "v", "a"),
        ("void f(int &v) { v = 1; vendorFill(@); }", "v", "1"),
        ("bool f(float x) { return @; }", "x > 1.0", "!(x <= 1.0)"),
        ("int f(dyn_int a) { @ return 0; }", "", "int unused = a[900000];"),
        (
            "class A { public int m() { return 1; } }; class D : A { public int m() { return @; } }; int f(shared_ptr<A> a) { return a.m(); }",
            "2",
            "3",
        ),
        ("int g() { return @ ` ; }\nint f() { return g(); }", "1", "2"),
        (r#"void cb(string dp, int v) { dpSet("x.y", @); } void f() { dpConnect("cb", false, "a.b"); }"#, "1", "2"),
    ] {
        assert_ne!(compared(&source.replace('@', old), &source.replace('@', new))["verdict"], "same", "{source}");
    }
}

#[test]
fn all_that_a_stored_test_asserts_is_compared() {
    let deep = "struct A { int v; }; struct B { A a; }; struct C { B b; }; struct D { C c; }; struct E { D d; }; struct F { E e; };";
    for (source, old, new, subject) in [
        (&*format!("{deep} F f() {{ F it; it.e.d.c.b.a.v = @; return it; }}"), "1", "2", "result.e.d.c.b.a.v"),
        (r#"void f() { vendorSet(makeMapping("limit", @)); }"#, "10", "99", "action 1"),
        ("void f() { @ }", r#"dpSet("a.v", 1); dpSet("b.v", 2);"#, r#"dpSet("b.v", 2); dpSet("a.v", 1);"#, "action 1"),
        (r#"void f() { dpSet("a.v", 1); delay(@); dpSet("a.v", 0); }"#, "1", "2", "action 2"),
        (r#"void f(int x) { dpSet("a.v", @); }"#, "x", "x + (x == 77123)", "action 1"),
        ("void f() { @.text = \"on\"; }", "lamp", "label", "action 1"),
        ("int n; void f() { @ }", "", "n = 4;", "n"),
        ("mapping f() { mapping m; m[1] = 1; @ return m; }", "", "m[2] = 0;", "result[2]"),
        (
            "struct P { int v; }; dyn_anytype f() { shared_ptr<P> p = new P(); return makeDynAnytype(p, @); }",
            "p",
            "new P()",
            "result[2]",
        ),
    ] {
        assert_eq!(compared(&source.replace('@', old), &source.replace('@', new))["subject"], subject, "{source}");
    }
    for (old, new) in
        [("delay(1); delay(1);", "delay(2);"), (r#"dpSet("a.v", 1, "b.v", 2);"#, r#"dpSet("b.v", 2, "a.v", 1);"#)]
    {
        assert_ne!(compared(&format!("void f() {{ {old} }}"), &format!("void f() {{ {new} }}"))["verdict"], "differs");
    }
}

#[test]
fn two_named_functions_are_compared() {
    let tree = Tree::new(&[(
        "a.ctl",
        "int twice(int x) { return x + x; } int fast(int x) { return x << 1; } int wrong(int x) { return x * x; }",
    )]);
    let compare = |status, other| {
        tree.semipure(status, &["diff", "plant/a.ctl", "plant/a.ctl", "--function", "twice", "--function", other])
    };
    assert_has(&compare(0, "fast").stdout, &["same: 1"]);
    assert_has(&compare(1, "wrong").stdout, &["differs wrong", "x = 1", "result was 2", "result is  1"]);
}

#[test]
fn git_revisions_are_compared_without_touching_the_checkout() {
    let tree = Tree::new(&[("a.ctl", "int f() { return 1; } int gone() { return 0; }")]);
    let git = |arguments: &[&str]| {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
        String::from_utf8(
            Command::new("git").args(identity).args(arguments).current_dir(tree.path("")).output().unwrap().stdout,
        )
        .unwrap()
    };
    [&["init"][..], &["add", "."], &["commit", "-m", "first"]].into_iter().for_each(|arguments| drop(git(arguments)));
    tree.write("plant/a.ctl", "int f() { return 2; } string come(string s) { return s; }");
    assert_has(
        &tree.semipure(1, &["diff", "HEAD:plant", "plant"]).stdout,
        &["differs f", "removed gone", "added come"],
    );
    assert_eq!(git(&["status", "--short"]), " M plant/a.ctl\n");
    assert_has(
        &tree.semipure(2, &["diff", "nowhere", "plant"]).stderr,
        &["nowhere is no file, folder or git revision"],
    );
}

#[test]
fn a_changed_file_that_cannot_be_read_is_named() {
    let tree = Tree::new(&[]);
    for (version, result) in [("old", 1), ("new", 2)] {
        tree.write(&format!("{version}/a.ctl"), "int f() { return 1; }");
        tree.write(&format!("{version}/same.ctl"), "\0");
        tree.write(&format!("{version}/other.ctl"), &format!("int g() {{ return {result}; }}\0"));
    }
    let printed = tree.semipure(0, &["diff", "old", "new"]).stdout;
    assert!(printed.contains("unreadable other.ctl") && !printed.contains("same.ctl"), "{printed}");
}
