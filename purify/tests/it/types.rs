//! The static types of expressions.

use expect_test::{Expect, expect};
use semipure_purify::World;

use crate::{described, project};

fn check(fixture: &str, expected: Expect) {
    expected.assert_eq(&described(&project(fixture, World::Open), |expr| expr.ty.to_string()));
}

#[test]
fn literals_and_operators() {
    check(
        r#"void f(int i, float x, string s, anytype a) {
            1; 2147483648; 0xffffffff; 1u; 1l; 'c'; i + x; s + i; i < x; i + a; i ? s : s; i ? s : x; (uint)s;
        }"#,
        expect![[r#"
            1; int
            2147483648; long
            0xffffffff; uint
            1u; uint
            1l; long
            'c'; char
            i + x; float
            s + i; string
            i < x; bool
            i + a; anytype
            i ? s : s; string
            i ? s : x; anytype
            (uint)s; uint
        "#]],
    );
}

#[test]
fn elements_fields_and_results() {
    check(
        "enum Mode { Off }; const LIMIT = 2.5; struct Pump { Mode mode; float flow() { return 0; } };
         void f(dyn_dyn_int table, vector<shared_ptr<Pump> > pumps, mapping m, shape label, Unknown other) {
             table[1]; table[1][1]; pumps.at(0); pumps[0].mode; pumps[0].flow(); m[1]; LIMIT; label; label.visible; other;
         }",
        expect![[r#"
            table[1]; dyn_int
            table[1][1]; int
            pumps.at(0); shared_ptr<Pump>
            pumps[0].mode; Mode
            pumps[0].flow(); float
            m[1]; anytype
            LIMIT; float
            label; string
            label.visible; bool
            other; anytype
        "#]],
    );
}

#[test]
fn only_a_call_of_add_global_gives_an_undeclared_variable_its_type() {
    check(
        r#"// addGlobal("commented", INT_VAR);
        const string HELP = "addGlobal(\"quoted\", INT_VAR)";
        void start() { addGlobal(/* the list */ "added", DYN_STRING_VAR); my_addGlobal("other", INT_VAR); }
        void f() { added; commented; quoted; other; }"#,
        expect![[r#"
            added; dyn_string
            commented; anytype
            quoted; anytype
            other; anytype
        "#]],
    );
}
