//! What WinCC OA would refuse to load.

use expect_test::{Expect, expect};
use semipure_purify::{Loader, Origin, Project, SourceFile, Twins, World};

use crate::{main_module, project};

fn refusals(project: &Project, script: semipure_runtime::ModuleId) -> String {
    let refusals = Loader::new(project).refusals(script).into_iter();
    refusals.map(|it| format!("{}:{}: {it}\n", project.module(it.module).path, it.line)).collect()
}

#[track_caller]
fn check(fixture: &str, expected: Expect) {
    let project = project(fixture, World::Open);
    expected.assert_eq(&refusals(&project, main_module(&project)));
}

#[test]
fn a_type_is_declared_by_the_text_before_it_and_the_libraries_loaded_so_far() {
    check(
        r#"class Later; shared_ptr<Later> fine; Pump early;
#uses "pump"
Pump inTime; int mode = Mode::On; Vendor unknown;
class Later {}; enum Mode { On };
//- scripts/libs/pump.ctl
#uses "main"
class Pump { Mode mode; };"#,
        expect![[r#"
            scripts/libs/main.ctl:1: the type Pump is used before it is declared
            scripts/libs/main.ctl:3: the type Mode is used before it is declared
            scripts/libs/pump.ctl:2: the type Mode is used before it is declared
        "#]],
    );
}

#[test]
fn double_definitions_writes_to_constants_and_private_members_are_refused() {
    check(
        r#"#uses "pump"
const int LIMIT = 1; enum Mode { On };
void f(Pump pump) { LIMIT++; pump.secret = 1; pump.open = 1; helper(); }
void f() { int LIMIT; LIMIT = 2; }
//- scripts/libs/pump.ctl
const int LIMIT = 2; enum Mode { Off }; private void helper() {}
class Pump { int secret; public int open; };"#,
        expect![[r#"
            scripts/libs/main.ctl:2: LIMIT is defined twice
            scripts/libs/main.ctl:2: Mode is defined twice
            scripts/libs/main.ctl:3: the constant LIMIT is written
            scripts/libs/main.ctl:3: secret is not public
            scripts/libs/main.ctl:4: f is defined twice
        "#]],
    );
}

#[test]
fn twins_load_the_types_that_their_originals_found_loaded() {
    let source = project(
        "class Plant { Pump pump; public void run() { report(); } };
//- scripts/libs/pump.ctl
class Pump {};
//- scripts/libs/reports.ctl
#uses \"main\"
void report() { Plant plant; }",
        World::Open,
    );
    let twins = Twins::new(&source, [main_module(&source)]);
    let path = |id| format!("scripts/libs/{}.ctl", twins.library(id));
    let files =
        twins.analysis().modules().map(|id| SourceFile::read(Origin::Repository, &path(id), twins.text(id).as_bytes()));
    let output = Project::new(files.collect(), &[], World::Closed);
    assert_eq!(output.files().filter(|(file, _)| file.origin == Origin::Repository).count(), 3);
    assert_eq!(refusals(&output, output.modules_of(Origin::Repository, &path(main_module(&source)))[0]), "");
    assert!(!twins.text(main_module(&source)).trim_end().lines().last().unwrap().starts_with("#uses"));
}

#[test]
fn no_name_is_resolved_into_a_file_of_loose_statements() {
    let project =
        project("//- scripts/libs/examples.ctl\ndyn_string errors; errors[1] = \"a\"; show(errors);", World::Open);
    assert_eq!(project.find_global(main_module(&project), "errors"), None);
}
