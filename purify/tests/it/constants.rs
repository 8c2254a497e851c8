//! Which globals count as constants without being declared so.

use expect_test::{Expect, expect};
use semipure_purify::World;

use crate::{main_module, project};

fn check_fixed(fixture: &str, expected: Expect) {
    let project = project(fixture, World::Open);
    let fixed = project.module(main_module(&project)).global_ids().filter(|id| project.is_fixed(*id));
    expected.assert_eq(&fixed.map(|id| project.global_name(id)).collect::<Vec<_>>().join(" "));
}

#[test]
fn it_needs_a_first_value_that_is_known() {
    check_fixed(
        "int limit = 3, twice = limit * 2, blank, changed = 1, follower = changed; string host = getHostname();
         shared_ptr<int> shared = new int(1); const int DERIVED = twice;
         class Pump { static int most = 4; }; void f() { changed++; static int step = 2, calls = 0; calls += step; }",
        expect!["limit twice DERIVED f__step Pump::most"],
    );
}

#[test]
fn a_write_counts_however_it_is_made() {
    check_fixed(
        r#"int read = 1, hidden = 1, commented = 1, passed = 1, got = 1, added = 1, evaluated = 1, inField = 1, inDefault = 1;
        dyn_int counted = makeDynInt(1), appended = makeDynInt(1), element = makeDynInt(1), first = makeDynInt(1);
        class Pump { public static int stepped = 1; int own = inField++; };
        void set(int &n) { n = 2; }
        void f(int n = inDefault++) {
            int hidden; hidden = read + counted.count(); /* commented = 2; */ DebugN("read", read);
            set(passed); dpGet("a.b", got); appended.append(1); element[1] = 2; first.first() = 2; Pump::stepped++;
        }
        void g() { addGlobal("added", INT_VAR); execScript("main() { evaluated = 2; }", makeDynString()); }"#,
        expect!["read hidden commented counted"],
    );
}

#[test]
fn a_write_counts_wherever_it_is() {
    check_fixed(
        r#"int byScript = 1, byPanel = 1, byBroken = 1, byLibrary = 1, namesake = 1, inComment = 1; private int own = 1;
//- scripts/start.ctl
int namesake; main() { byScript = 2; namesake = 2; own = 2; }
//- scripts/libs/broken.ctl
void f() { byBroken = 2 /* inComment */ }
//- library/scripts/libs/other.ctl
void g() { byLibrary = 2; }
//- panels/a.xml
<panel version="14"><events><script name="Initialize">main() { byPanel = 2; }</script></events></panel>"#,
        expect!["namesake inComment own"],
    );
}
