use semipure_oracle::suite::Case;
use semipure_oracle::{Unusable, unasserted};
use semipure_purify::Analysis;

use crate::{function, observed, translate};

#[track_caller]
fn check(source: &str, name: &str, given: &str, expected: &str) {
    let case = observed(&translate(source), name, given).unwrap();
    let lines = case.expect.iter().filter(|(subject, _)| !subject.contains("sp_actions"));
    let lines =
        lines.map(|(subject, value)| format!("{subject} = {value}")).chain(case.does().unwrap().lines().to_vec());
    let throws = case.throws.iter().map(|error| format!("throws {error}"));
    assert_eq!([case.name.clone()].into_iter().chain(throws).chain(lines).collect::<Vec<_>>().join("; "), expected);
}

#[test]
fn results_references_and_written_globals_are_asserted() {
    check(
        "int calls; int idle; int f(int n, string &text, const dyn_int &list) { calls++; return idle - n; }",
        "f",
        "{globals: {calls: 2}, arguments: {n: 1, text: '\"a\"', list: makeDynInt()}}",
        r#"returns_minus_1_and_sets_calls; result = -1; text = "a"; calls = 3"#,
    );
}

#[test]
fn a_global_that_a_parameter_hides_gets_another_name() {
    check(
        "int n; void set(int value) { n = value; } void f(int n) { set(n); }",
        "f",
        "{arguments: {n: 4}}",
        "sets_n_2; n_2 = 4",
    );
}

#[test]
fn the_actions_of_the_arrangement_are_left_out() {
    check(
        r#"class Pump { int starts; string dp;
             public Pump() { dp = "pump"; dpSet("log.text", "built"); }
             public void start() { starts++; dpSet(dp + ".on", true); } };"#,
        "Pump::start",
        "{this: {class: Pump}}",
        r#"sets_on; this.starts = 1; set pump.on = true"#,
    );
}

#[test]
fn values_without_an_exact_comparison_are_split() {
    check(
        r#"mapping f() { anytype none; return makeMapping("b", makeDynFloat(0.0, 0.1), "a", makeDynAnytype(none, 1)); }"#,
        "f",
        "{}",
        r#"returns_2_entries; mappinglen(result) = 2; dynlen(result["a"]) = 2; sp_show(result["a"][1]) = "nothing"; result["a"][2] = 1; dynlen(result["b"]) = 2; result["b"][1] = 0.0; result["b"][2] = 0.1"#,
    );
}

#[test]
fn what_the_order_of_a_mapping_decides_is_marked_as_varying() {
    check(
        "int f(mapping m, dyn_string &keys, string &first) { keys = mappingKeys(m); first = keys[1]; return dynlen(keys); }",
        "f",
        r#"{arguments: {m: 'makeMapping("a", 1, "b", 2)', keys: makeDynString(), first: '""'}}"#,
        "returns_2_and_sets_keys; result = 2; dynlen(keys) = 2; keys = (varies); first = (varies)",
    );
}

#[test]
fn a_throw_is_an_outcome_and_a_fault_is_not() {
    let source = r#"int f(int n) { if (n > 0) throw(makeError("", 1, 2, 54, "no")); return 1 / n; }"#;
    check(source, "f", "{arguments: {n: 1}}", r#"throws; throws makeError("", 1, 2, 54, "no")"#);
    assert_eq!(observed(&translate(source), "f", "{arguments: {n: 0}}"), Err(Unusable::Faulty));
}

#[test]
fn doing_nothing_is_an_outcome() {
    check("int n = 7; void f(bool on) { if (on) n++; }", "f", "{arguments: {on: false}}", "changes_nothing");
}

#[test]
fn a_cycle_of_pointers_ends() {
    let source = "struct Node { shared_ptr<Node> next; }; shared_ptr<Node> f() { shared_ptr<Node> n = new Node(); n.next = n; return n; }";
    check(source, "f", "{}", "returns_an_object; result == nullptr = false; equalPtr(result.next, result) = true");
}

#[test]
fn a_variable_is_asserted_only_by_a_test_that_names_it_and_not_one_whose_name_holds_it() {
    let translation = translate("int n; int count; void f() { n++; count++; }");
    let f = function(&translation, "f");
    let case = Case { expect: [("count".to_owned(), "1".to_owned())].into(), ..Case::default() };
    assert_eq!(unasserted(&translation, &Analysis::new(translation.project(), [f.module]), f, &[case]), ["n"]);
}
