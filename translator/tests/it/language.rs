//! The language, from source text to result.

use crate::check;

#[test]
fn references_defaults_and_recursion() {
    check("void add(int &a, int b = 2) { a += b; } main() { int a = 1; add(a); add(a, 10); return a; }", "13");
    check("int f(int n) { return n < 2 ? 1 : n * f(n - 1); } main() { return f(5); }", "120");
    check(
        "void set(string &s) { s = \"x\"; } main() { dyn_string d; set(d[2]); return d; }",
        r#"makeDynString("", "x")"#,
    );
    check("void f(int &a, int &b) { a = 1; b = a + 1; } main() { int x; f(x, x); return x; }", "2");
    check("int f(int a) { return a; } main() { return f(1, 2); }", "1");
    check("void f(int a) {} main() { f(); }", "fault: f cannot be called with 0 arguments");
}

#[test]
fn arrays_and_mappings_are_values() {
    check("main() { dyn_int a = makeDynInt(1), b = a; b[1] = 2; return a; }", "makeDynInt(1)");
    check("main() { dyn_dyn_int t; t[2][2] = 7; return dynlen(t) + dynlen(t[1]) + t[2][2]; }", "9");
    check("main() { dyn_int a; return a[1]; }", "fault: index 1 is out of range for a dyn_int of length 0");
    check("main() { mapping m; m[\"k\"] = 1; m[\"k\"] = \"s\"; return m[\"k\"]; }", "\"s\"");
    check("main() { mapping m; return m[3]; }", "fault: the mapping has no key 3");
    check("main() { dyn_int d = makeDynInt(1, 2); d.at(1) = 5; return d; }", "makeDynInt(1, 5)");
    check("struct P { int x; }; main() { vector<P> v; v.append(P()); v.at(0).x = 3; return v[0].x; }", "3");
    check("main() { vector<int> v; v.append(4); return v[0]; }", "4");
}

#[test]
fn anytype_keeps_its_first_type_and_mixed_does_not() {
    check("main() { anytype a; a = 1; a = \"2\"; return a; }", "2");
    check("main() { mixed a; a = 1; a = \"2\"; return a; }", "\"2\"");
}

#[test]
fn operands_are_evaluated_from_the_left() {
    check("main() { int i = 1; return i + i++ + i; }", "4");
    check("bool no() { DebugN(1); return false; } main() { return no() && no() || !no(); }", "[1]\n[1]\ntrue");
}

#[test]
fn switch_takes_any_type_and_falls_through() {
    let source = |subject| {
        format!(
            r#"main() {{ string s; switch ({subject}) {{ case "a": s += 1; default: s += 2; case "b": s += 3; break; case "c": s += 4; }} return s; }}"#
        )
    };
    for (subject, expected) in [("\"a\"", "\"123\""), ("\"b\"", "\"3\""), ("\"c\"", "\"4\""), ("\"z\"", "\"23\"")] {
        check(&source(subject), expected);
    }
}

#[test]
fn finally_runs_on_every_way_out() {
    check(
        "int f(int way) { for (int i = 0; i < 1; i++) { try { if (way == 1) break; if (way == 2) continue;
           if (way == 3) return 3; if (way == 4) throw(makeError(\"\", PRIO_INFO, ERR_IMPL, 9)); } finally { DebugN(way); } }
           return 0; }
         main() { int sum = f(0) + f(1) + f(2) + f(3); try { f(4); } catch { sum += getErrorCode(getLastException()); } return sum; }",
        "[0]\n[1]\n[2]\n[3]\n[4]\n12",
    );
}

#[test]
fn classes_inherit_override_and_share_statics() {
    check(
        "class A { static int made; protected int n = 1; public A(int k) { n += k; made++; }
           public int get() { return n; } public int twice() { return 2 * get(); } public static int count() { return made; } };
         class B : A { public B() : A(4) {} public int get() { return A::get() + 100; } };
         main() { A a = A(1); shared_ptr<A> b = new B(); DebugN(a.twice(), b.twice(), A::count()); }",
        "[4][210][2]",
    );
}

#[test]
fn pointers_share_and_objects_copy() {
    check(
        "struct P { int x; };
         main() { P a; P b = a; b.x = 1; shared_ptr<P> p = new P(); shared_ptr<P> q = p; q.x = 2;
           shared_ptr<P> r = new P(); r.x = 3; q = r; r.x = 4; DebugN(a.x, p.x); assignPtr(q, r); DebugN(p.x, q.x);
           q = nullptr; DebugN(q == nullptr); return q.x; }",
        "[0][3]\n[3][4]\n[TRUE]\nfault: the pointer is nullptr",
    );
}

#[test]
fn enums_count_on_from_a_given_value() {
    check("const int K = 4; enum E { A, B = K + 1, C }; main() { E e = E::C; return (int)e; }", "6");
}

#[test]
fn variadic_functions_and_calls_by_name() {
    check(
        "int sum(...) { va_list l; int s, n = va_start(l); while (n-- > 0) s += va_arg(l); va_end(l); return s; }
         main() { function_ptr f = sum; return callFunction(f, 1, 2) + callFunction(\"sum\", 4) + callFunction(\"strlen\", \"ab\"); }",
        "9",
    );
}

#[test]
fn evaluated_scripts_get_arguments_and_dollars() {
    check(
        r#"main() { string s; int status = evalScript(s, "string main(int a) { return $who + a; }", makeDynString("$who:pump"), 7);
           DebugN(status, s, execScript("main( {", makeDynString())); }"#,
        r#"[0]["pump7"][-1]"#,
    );
}

#[test]
fn added_globals_exist_from_then_on() {
    check(r#"main() { DebugN(globalExists("g")); addGlobal("g", INT_VAR); g = "5"; return g; }"#, "[FALSE]\n5");
    check("main() { return g; }", "fault: the variable g is not defined");
}

#[test]
fn threads_take_turns_on_the_virtual_clock() {
    check(
        r#"void tick(int id, int wait) { delay(wait); DebugN(id); }
           main() { time start = getCurrentTime(); int slow = startThread("tick", 1, 3600); startThread("tick", 2, 5);
             waitThread(slow); return period(getCurrentTime() - start); }"#,
        "[2]\n[1]\n3600",
    );
}

#[test]
fn synchronized_keeps_other_threads_out() {
    check(
        r#"synchronized void work(int id) { DebugN(id); delay(1); DebugN(id); }
           main() { startThread("work", 1); startThread("work", 2); delay(5); }"#,
        "[1]\n[1]\n[2]\n[2]",
    );
}

#[test]
fn class_events_reach_their_listeners() {
    check(
        "class Source {\n#event changed(int value)\n public void set(int v) { changed(v); } };
         class Sink { public int seen; public Sink(shared_ptr<Source> s) { classConnect(this, take, s, Source::changed); }
           void take(int v) { seen = v; } };
         main() { shared_ptr<Source> s = new Source(); Sink sink = Sink(s); s.set(8); return sink.seen; }",
        "8",
    );
}
