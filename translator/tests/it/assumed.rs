//! The choices made where the manual is silent. Each must be noted as an assumption.

use crate::snippet::{evaluate, shown};

#[track_caller]
fn assumes(label: &str, table: &[(&str, &str)]) {
    for (body, expected) in table {
        let (result, assumed) = evaluate("", body);
        assert_eq!((shown(&result).as_str(), &assumed[..]), (*expected, &[label][..]), "{body}");
    }
}

#[test]
fn local_time_is_utc() {
    assumes(
        "the time zone is UTC",
        &[
            ("return makeTime(1970, 1, 2, 0, 0, 1, 500);", "(time)86401.5"),
            ("return (string)makeTime(2023, 14, 30);", r#""2024.03.01 00:00:00.000""#),
            (r#"return (time)"2000.01.01 00:00:01.25";"#, "(time)946684801.25"),
            ("time t; setTime(t, 2024, 12, 31); return makeDynInt(weekDay(t), yearDay(t));", "makeDynInt(2, 366)"),
            (r#"return formatTime("%d/%m/%y %H:%M", (time)3600.007, ".%03d");"#, r#""01/01/70 01:00.007""#),
        ],
    );
}

#[test]
fn numbers_wrap_and_texts_are_read_leniently() {
    assumes("integer overflow", &[("return maxINT() + 2;", "-2147483647"), ("return 0u - 1u;", "4294967295u")]);
    assumes("a number outside the range of its new type", &[("return (int)4294967297L;", "1")]);
    assumes(
        "a text that is not a plain number, as a number",
        &[(r#"return (int)"12 bar";"#, "12"), (r#"return (float)"bar";"#, "0.0")],
    );
    assumes("a text compared with a number", &[(r#"return "" == 0;"#, "true"), (r#"return "a" == 0;"#, "false")]);
}

#[test]
fn containers_have_an_order_and_convert_what_they_take() {
    assumes(
        "a mapping keeps the order of insertion",
        &[("return mappingKeys(makeMapping(2, 0, 1, 0));", "makeDynAnytype(2, 1)")],
    );
    assumes(
        "joining arrays of different types",
        &[("dyn_string d; dynAppend(d, makeDynInt(1, 2)); return d;", r#"makeDynString("1", "2")"#)],
    );
    assumes("an empty anytype as an array", &[("anytype a; return dynlen(a);", "0")]);
    assumes("strsplit of the empty string", &[(r#"return strsplit("", ",");"#, "makeDynString()")]);
}

#[test]
fn documents_are_written_like_qt_does() {
    assumes(
        "the layout of written XML",
        &[(
            r#"return xmlDocumentToString(xmlDocumentFromString("<a k='&quot;'> <b>1&lt;2</b><c/></a>"));"#,
            r#""<a k=\"&quot;\">\n <b>1&lt;2</b>\n <c/>\n</a>\n""#,
        )],
    );
    assumes("the layout of indented JSON", &[("return jsonEncode(1, false);", r#""[\n    1\n]\n""#)]);
}

#[test]
fn a_nested_type_is_named_with_spaces() {
    let body = "vector<shared_ptr<int> > pointers; return getTypeName(pointers);";
    assumes("the name of a nested type", &[(body, r#""vector< shared_ptr<int> >""#)]);
}
