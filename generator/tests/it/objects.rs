//! Objects, prepared globals, mined calls and the user's guidance.

use std::collections::BTreeSet;

use semipure_generator::{Hints, Knowledge, Settings, Switch, explore};
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Invocation;

use crate::{Explored, arguments, explored, reaches};

const HASH_OF_SESAME: &str = "c8dae1c50e092f3d877192fc555b1dcf";

fn names(explored: &Explored, calls: &[Invocation]) -> Vec<String> {
    calls.iter().map(|call| explored.translation.function(call.function).name.clone()).collect()
}

#[test]
fn an_object_is_brought_into_a_state_by_the_methods_that_write_it() {
    let source = r#"class Lock { int turns; string key; int unrelated;
        public void turn(int to) { turns = to == 7 ? turns + 1 : 0; } public void insert(string k) { key = k; }
        public void polish() { unrelated++; } public int open() { return turns == 3 && key == "gold" ? 1 : 0; } };"#;
    let found = explored(source, "Lock::open");
    let mut calls = names(&found, &found.test_returning("1").scenario.receiver.as_ref().unwrap().calls);
    calls.sort();
    assert_eq!(calls, ["Lock::insert", "Lock::turn", "Lock::turn", "Lock::turn"]);
}

#[test]
fn a_constructor_that_throws_is_given_what_it_needs() {
    let source = r#"class View { int n; public View(mapping shapes) { for (int i = 1; i <= 30; i++)
        if (!mappingHasKey(shapes, "s" + i)) throw(makeError("", PRIO_SEVERE, ERR_PARAM, 1)); n = 5; } public int get() { return n; } };"#;
    assert_eq!(Vec::from_iter(explored(source, "View::get").results()), ["5"]);
}

#[test]
fn a_pointer_may_be_null_or_of_a_derived_class() {
    reaches(
        "class A { public int kind() { return 1; } }; class B : A { public int kind() { return 2; } };
         int f(shared_ptr<A> a) { if (a == nullptr) return 0; return a.kind() == 2 ? 2 : 1; }",
        &[0, 1, 2],
    );
}

#[test]
fn an_object_from_the_outside_is_built_too() {
    reaches(
        "class Bar { public int size; }; int f(shape s) { shared_ptr<Bar> bar = s.getBar(); return bar.size > 4 ? 1 : 0; }",
        &[0, 1],
    );
}

#[test]
fn globals_are_prepared_by_the_init_function() {
    let source =
        "bool ready; int limit; void init() { ready = true; limit = 9; } int f() { if (!ready) return -1; return 1; }";
    let found = explored(source, "f");
    assert_eq!(names(&found, &found.test_returning("1").scenario.setup), ["init"]);
}

fn guarded(rest: &str) -> String {
    format!("int f(string word) {{ return cryptoHash(word) == \"{HASH_OF_SESAME}\" ? 1 : 0; }}\n{rest}")
}

#[test]
fn what_cannot_be_solved_comes_from_a_caller_a_seed_or_a_factory() {
    assert_eq!(explored(&guarded(""), "f").results().len(), 1);
    reaches(&guarded(r#"void g() { f("ses" + "ame"); }"#), &[0, 1]);
    reaches(&guarded("// guidance\nvoid seed_words() { f(\"sesame\"); }"), &[0, 1]);
    reaches(
        &guarded("// guidance\nstring factory_f_word(bool right) { return right ? \"sesame\" : \"no\"; }"),
        &[0, 1],
    );
}

#[test]
fn a_mock_stands_in_for_a_built_in() {
    reaches(&guarded("// guidance\nstring mock_cryptoHash(string text) { return text; }"), &[0, 1]);
}

#[test]
fn a_callers_sequence_of_methods_is_reused() {
    let source = format!(
        "class Safe {{ string hash; public void say(string w) {{ hash = cryptoHash(w); }}
           public int open() {{ return hash == \"{HASH_OF_SESAME}\" ? 1 : 0; }} }};
         void use() {{ Safe safe; safe.say(\"sesame\"); safe.open(); }}"
    );
    assert_eq!(Vec::from_iter(explored(&source, "Safe::open").results()), ["0", "1"]);
}

#[test]
fn a_factory_builds_the_objects_of_its_class() {
    let source = format!(
        "class Safe {{ public Safe(string w) {{ if (cryptoHash(w) != \"{HASH_OF_SESAME}\") throw(makeError(\"\", 1, 1, 1)); }}
           public int open() {{ return 1; }} }};"
    );
    let blocked = explored(&source, "Safe::open").exploration;
    assert_eq!((blocked.tests.len(), blocked.blockers[0].kind, &*blocked.blockers[0].name), (0, "object", "Safe"));
    let guided = source + "// guidance\nSafe factory_Safe() { return Safe(\"sesame\"); }";
    assert_eq!(Vec::from_iter(explored(&guided, "Safe::open").results()), ["1"]);
}

#[test]
fn a_violated_assertion_gives_a_small_counterexample() {
    let source = "int clamp(int x) { return x > 101 ? 100 : x; }
        // guidance
        void test_clamp(int x) { assume(x >= 0); assert(clamp(x) <= 100); }";
    let found = explored(source, "test_clamp").exploration;
    let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
    assert_eq!((finding.kind, &*finding.message), ("assertion-violated", "does not hold: clamp(x) <= 100"));
    assert_eq!(arguments(finding.scenario.as_ref().unwrap()), "101");
    assert_eq!(found.blockers, []);
}

#[test]
fn starting_after_a_costly_constructor_changes_no_test() {
    let source = r#"class Rack { dyn_int slots; int used;
        public Rack(string name) { for (int i = 1; i <= 2000; i++) slots[i] = i; dpGet(name + ".used", used); }
        public int take(int slot) { if (used > 7) return -1; if (slot == slots[9]) used++; return used; } };"#;
    let found = explored(source, "Rack::take");
    assert!(found.results().contains("-1") && found.results().len() > 2, "{:?}", found.results());

    let function = found.exploration.tests[0].scenario.call.function;
    let tests = |switches: &[Switch]| {
        let knowledge = Knowledge::default().without(switches.to_vec()).into();
        let settings = Settings { knowledge, ..Settings::default() };
        let tests = explore(&found.translation, function, &Hints::default(), &settings).tests;
        tests.into_iter().map(|test| found.result(&test.scenario)).collect::<BTreeSet<_>>()
    };
    assert_eq!(tests(&[]), tests(&[Switch::Checkpoints]));
}

#[test]
fn the_public_fields_of_an_object_with_methods_are_inputs() {
    reaches(
        r#"struct Node { string a, b, c, d, e, parent, kind; bool stale; string getKind() { return kind; } };
        int f(shared_ptr<Node> node) { if (node.parent == "" || node.stale) return 0; return node.getKind() == "fan" ? 2 : 1; }"#,
        &[0, 1, 2],
    );
}

#[test]
fn the_errors_that_a_callee_raises_are_got_past_one_by_one() {
    let checks: String =
        (1..=10).map(|n| format!("if (row[{n}] != {}) {{ lib_raise(errors); return; }} ", 37 * n)).collect();
    let source = format!(
        "void lib_raise(dyn_string &errors) {{ dynAppend(errors, \"bad row\"); }} \
         void check(dyn_int row, dyn_string &errors) {{ {checks} }} \
         int f(dyn_int row) {{ dyn_string errors; check(row, errors); if (dynlen(errors)) return -1; return 0; }}"
    );
    let Explored { translation, exploration } = explored(&source, "f");
    let function = exploration.tests[0].scenario.call.function;
    let count = |others: &[Switch]| {
        let off = [Switch::Novelty, Switch::Fitnex, Switch::Mutation, Switch::Evolution].iter().chain(others);
        let settings =
            Settings { knowledge: Knowledge::default().without(off.copied().collect()).into(), ..Settings::default() };
        explore(&translation, function, &Hints::default(), &settings).blockers.len()
    };
    assert_eq!((count(&[]), count(&[Switch::Recovery])), (0, 1));
}

#[test]
fn the_methods_of_an_object_that_an_undefined_function_made_are_answered() {
    reaches("int f() { mixed store = makeStore(); if (store.count() > 3) return 1; return 0; }", &[0, 1]);
}

#[test]
fn the_last_exception_outside_a_catch_is_an_input() {
    reaches("int f() { return dynlen(getLastException()) > 0 ? 1 : 0; }", &[0, 1]);
    let caught =
        "int f() { try { throw(makeError(\"\", 1, 1, 54)); } catch {} return getErrorCode(getLastException()); }";
    assert_eq!(Vec::from_iter(explored(caught, "f").results()), ["54"]);
}

#[test]
fn a_global_pointer_is_given_an_object() {
    reaches(
        "struct Node { int depth; }; shared_ptr<Node> root; void plant() { root = new Node; }
         int f() { if (root == nullptr) return 0; return root.depth > 2 ? 2 : 1; }",
        &[0, 1, 2],
    );
}

#[test]
fn a_search_by_a_member_looks_behind_pointers() {
    let source = "struct Node { int id; }; int f() { shared_ptr<Node> node = new Node; node.id = 4;
        vector<shared_ptr<Node> > nodes; nodes.append(node); return nodes.indexListOf(\"id\", 4).count(); }";
    assert_eq!(Vec::from_iter(explored(source, "f").results()), ["1"]);
}
