//! Which definition a name means, where there are several.

use expect_test::{Expect, expect};
use semipure_purify::tree::{Expr, ExprKind};
use semipure_purify::{Origin, Project, UNDECLARED, World};
use semipure_runtime::ir::Callee;

use crate::{MAIN, described, main_module, project};

fn target(project: &Project, callee: &Callee) -> String {
    match callee {
        Callee::Function(id) => project.module(id.module).path.clone(),
        Callee::Method(name) => format!("the method {name}"),
        Callee::Builtin(builtin) => format!("the built-in {}", builtin.name),
    }
}

fn meaning(project: &Project, expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Call { callee, .. } => target(project, callee),
        ExprKind::Model(call) => format!("the model of {}", call.name),
        ExprKind::Global(id) if id.module == UNDECLARED => "undeclared".to_owned(),
        ExprKind::Global(id) => format!("{} in {}", project.global_name(*id), project.module(id.module).path),
        ExprKind::Local(_) => "a local".to_owned(),
        ExprKind::Field { .. } => "a field".to_owned(),
        ExprKind::Constant(value) => format!("a constant {}", value.ty()),
        _ => "something else".to_owned(),
    }
}

fn check(fixture: &str, expected: Expect) {
    let project = project(fixture, World::Open);
    expected.assert_eq(&described(&project, |expr| meaning(&project, expr)));
}

#[test]
fn the_own_file_comes_first_and_the_nearest_library_last() {
    check(
        r#"#uses "used"
void a() {}
void f() { a(); b(); c(); d(); e(); g(); hidden(); }
//- scripts/libs/used.ctl
#uses "indirect"
void a() {} void b() {} private void hidden() {}
//- scripts/libs/indirect.ctl
void b() {} void c() {}
//- config/config
LoadCtrlLibs = "preloaded"
//- scripts/libs/preloaded.ctl
void c() {} void d() {}
//- library/scripts/libs/configured.ctl
void d() {} void e() {}
//- scripts/libs/near.ctl
void e() {} void g() {}
//- other/scripts/libs/far.ctl
void g() {}"#,
        expect![[r#"
            a(); scripts/libs/main.ctl
            b(); scripts/libs/used.ctl
            c(); scripts/libs/indirect.ctl
            d(); scripts/libs/preloaded.ctl
            e(); library/scripts/libs/configured.ctl
            g(); scripts/libs/near.ctl
            hidden(); the model of hidden
        "#]],
    );
}

#[test]
fn a_local_hides_a_member_and_a_member_hides_a_global() {
    check(
        "int a, b, c, d; void stop() {}
         class Pump { int a, b; static int c; void stop() {} void f(int a) { a; b; c; d; e; stop(); f; } };",
        expect![[r#"
            a; a local
            b; a field
            c; Pump::c in scripts/libs/main.ctl
            d; d in scripts/libs/main.ctl
            e; undeclared
            stop(); the method stop
            f; a constant function_ptr
        "#]],
    );
}

const OVERRIDES: &str = r#"#uses "used"
int strlen(string text) { return 0; }
void f() { CALLS }
//- scripts/libs/used.ctl
int strpos() { return 0; } int dpGet() { return 0; }
//- scripts/libs/near.ctl
int substr() { return 0; } int delay() { return 0; } int other() { return 0; }"#;

#[test]
fn a_function_wins_over_a_built_in_only_if_it_is_sure_to_be_loaded() {
    check(
        &OVERRIDES.replace("CALLS", "strlen(); strpos(); dpGet(); substr(); delay(); other();"),
        expect![[r#"
        strlen(); scripts/libs/main.ctl
        strpos(); scripts/libs/used.ctl
        dpGet(); scripts/libs/used.ctl
        substr(); the built-in substr
        delay(); the model of delay
        other(); scripts/libs/near.ctl
    "#]],
    );
}

#[test]
fn a_call_through_a_name_finds_what_a_direct_call_does() {
    for name in ["strlen", "strpos", "dpGet", "substr", "delay", "other"] {
        for world in [World::Open, World::Closed] {
            let project = project(&OVERRIDES.replace("CALLS", &format!("{name}(); callFunction(\"{name}\");")), world);
            let both = described(&project, |expr| meaning(&project, expr));
            let meanings: Vec<_> = both.lines().map(|line| line.split_once("; ").unwrap().1).collect();
            assert_eq!(meanings[0], meanings[1], "{both}");
            if world == World::Closed {
                assert_eq!(target(&project, &project.find_callee(main_module(&project), name).unwrap()), meanings[0]);
            }
        }
    }
}

#[test]
fn only_code_makes_a_caller() {
    let project = project(
        r#"int level() { return 1; }
        void calls() { level /* now */ (); }
        void comments() { /* level(); */ }
        void quotes() { DebugN("level()"); }"#,
        World::Open,
    );
    let [level, calls] = ["level", "calls"].map(|name| project.function_named(Origin::Repository, MAIN, name).unwrap());
    assert_eq!(project.callers_of(level, 9), [calls]);
}
