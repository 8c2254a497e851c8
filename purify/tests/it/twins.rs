//! The text of twins.

use expect_test::{Expect, expect};
use semipure_purify::{Twins, World};

use crate::{main_module, project};

fn twin(fixture: &str) -> String {
    let project = project(fixture, World::Open);
    Twins::new(&project, [main_module(&project)]).text(main_module(&project))
}

fn check(fixture: &str, expected: Expect) {
    expected.assert_eq(&twin(fixture));
}

#[test]
fn globals_and_the_outside_become_parameters_before_those_with_a_default() {
    check(
        r#"#uses "used"
#uses "CtrlExtension"
const int LIMIT = 90;
private int alarms;
int isHigh(int level) { return level > LIMIT; }
int watch(string tank, int margin = 0)
{
  int level;
  dpGet(tank + ".level", level);
  if (isHigh(level + margin))
    alarms += notify(tank);
  return callFunction("count", level);
}
//- scripts/libs/used.ctl
int total; int count(int n) { return total += n; }"#,
        expect![[r##"
            #uses "semipure/support.ctl" #uses "semipure/twins/scripts/libs/used.ctl"

            const int LIMIT = 90;
             int alarms;
            int isHigh(int level) { return level > LIMIT; }
            int watch_sp(string tank, int &alarms, int &total, mapping &sp_datapoints, mapping &sp_external, int margin = 0)
            {
              int level;
              sp_dpGet_rw(sp_datapoints, tank + ".level", level);
              if (isHigh(level + margin))
                alarms += sp_call_r(sp_external, "notify", 0, tank);
              return count_sp(level, total);
            }
        "##]],
    );
}

#[test]
fn shapes_and_dollar_parameters_become_calls_of_models() {
    check(
        "void show(shape box) { label.text = $name; box.appendItem(label.text); }",
        expect![[r##"
            #uses "semipure/support.ctl" void show_sp(string box, mapping &sp_ui) { sp_shapeSet(sp_ui, "label", "text", sp_getDollarValue(sp_ui, "$name")); sp_shapeCall_r(sp_ui, box, "appendItem", 0, sp_shapeGet(sp_ui, "label", "text", "")); }
        "##]],
    );
}

#[test]
fn unknown_classes_are_constructed_by_the_model() {
    check(
        r#"class Drive : Vendor { Valve inlet; Drive(int n) : Vendor("north", n) { start(); } };
class Plain : Vendor {};
void open() { shared_ptr<Valve> valve = new Valve("inlet"); valve.open(); }"#,
        expect![[r##"
            #uses "semipure/support.ctl" class Drive { public anytype inlet = sp_construct_0(sp_external, "Valve"); public Drive(int n) { sp_construct_rr(sp_external, "Vendor", "north", n); sp_call_0(sp_external, "start", 0); } };
            class Plain {public Plain() { sp_construct_0(sp_external, "Vendor"); } };
            void open_sp(mapping &sp_ui, mapping &sp_external) { anytype valve = sp_new_r(sp_external, "Valve", "inlet"); sp_shapeCall_0(sp_ui, valve, "open", 0); }
        "##]],
    );
}

#[test]
fn callbacks_and_pointers_lead_to_entries_with_the_original_signature() {
    check(
        r#"int seen;
void onValue(string element, int value) { seen = value; }
void watch() { dpConnect("onValue", "tank.level"); }
void poke() { function_ptr work = onValue; callFunction(work, "tank.level", 1); }
void stop() { function_ptr work = "system"; }"#,
        expect![[r##"
            #uses "semipure/support.ctl" int seen;
            void onValue_sp(string element, int value, int &seen) { seen = value; }
            void watch_sp(mapping &sp_datapoints) { sp_dpConnect_rr(sp_datapoints, "onValue", "tank.level"); }
            void poke() { function_ptr work = sp_pointer(onValue_entry); callFunction(sp_checkedPointer(work), "tank.level", 1); }
            void stop() { function_ptr work = sp_untranslated(); }

            // Added by semipure.
            void onValue_entry(string sp_1, int sp_2) { onValue_sp(sp_1, sp_2, seen); }
        "##]],
    );
}

#[test]
fn a_comment_changes_nothing_but_itself() {
    let (code, comment) = ("int f() { return added; }", r#"/* addGlobal("added", INT_VAR); "f" */"#);
    assert_eq!(twin(&format!("{comment}{code}")), twin(code).replace("int f_sp", &format!("{comment}int f_sp")));
}

#[test]
fn aliases_and_forward_declarations_stay_and_static_locals_become_globals() {
    check(
        r#"class Pump;
using PumpPtr = shared_ptr<Pump>; using Box = shape; using Vendors = shared_ptr<Vendor>;
class Pump { public int next(PumpPtr other, Box box, Vendors vendor) { static int calls = 1, since = period(getCurrentTime()); return calls++; } };
int count() { static int calls; return ++calls; }"#,
        expect![[r##"
            #uses "semipure/support.ctl" class Pump;
            using PumpPtr = shared_ptr<Pump>; using Box = string; using Vendors = anytype;
            class Pump { public int next(PumpPtr other, Box box, anytype vendor) { ; return Pump__next__calls++; } };
            int count_sp(int &count__calls) { ; return ++count__calls; }

            // Added by semipure.
            int count__calls;
            int Pump__next__calls = 1, Pump__next__since;
        "##]],
    );
}
