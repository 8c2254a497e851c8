use semipure_grammar::ast::ExprKind;
use semipure_grammar::parse_expression;

use crate::print;

#[track_caller]
fn check(source: &str, expected: &str) {
    let shown = parse_expression(source).map_or_else(|error| error.to_string(), |tree| print::expression(&tree));
    assert_eq!(shown, expected);
}

#[test]
fn precedence_is_that_of_c() {
    check("a || b && c | d ^ e & f", "(a Or (b And (c BitOr (d BitXor (e BitAnd f)))))");
    check("a & b == c < d << e + f * g", "(a BitAnd (b Equal (c Less (d ShiftLeft (e Add (f Multiply g))))))");
    check("a % b - c >> d >= e != f", "(((((a Remainder b) Subtract c) ShiftRight d) GreaterOrEqual e) NotEqual f)");
    check("a - b - c / d / e", "((a Subtract b) Subtract ((c Divide d) Divide e))");
    check("(a + b) * c", "((a Add b) Multiply c)");
}

#[test]
fn assignments_and_choices_group_to_the_right() {
    check("a = b += c <<= 2", "(a = (b Add= (c ShiftLeft= 2)))");
    check("x = a ? 1 : b ? 2 : 3", "(x = (a ? 1 : (b ? 2 : 3)))");
    check("a <= b ? c ? 1 : 2 : Mode::Off", "((a LessOrEqual b) ? (c ? 1 : 2) : Mode::Off)");
    check("a=-1", "(a = (Minus 1))");
}

#[test]
fn prefixes_bind_looser_than_postfixes() {
    check("-a[1]++", "(Minus (a[1]++))");
    check("!~--a", "(Not (Complement (--a)))");
    check("a+++b", "((a++) Add b)");
    check("pumps[1].valve.open(true)[2]", "pumps[1].valve.open(true)[2]");
}

#[test]
fn casts_are_told_from_parentheses() {
    check("(int)-x + 1", "(((Minus x) as int) Add 1)");
    check("(level) - x", "(level Subtract x)");
    check("(interval) - x", "(interval Subtract x)");
    check("(a) != b", "(a NotEqual b)");
    check("(Mode)(a + 1)", "((a Add 1) as Mode)");
    check("(string)(unsigned int)f(x)", "((f(x) as uint) as string)");
    check("(shared_ptr<Pump>)p", "(p as shared_ptr<Pump>)");
    check("(a < b) > c", "((a Less b) Greater c)");
}

#[test]
fn numbers() {
    check("f(0, 12, 017, 08, 0xfF, 0b101)", "f(0, 12, 15#, 8, 255#, 5#)");
    check("f(1u, 2L, 18446744073709551615ul)", "f(1u, 2l, 18446744073709551615ul)");
    check("f(1., .5, 2.5e-1, 1E3, 1.5f)", "f(1.0, 0.5, 0.25, 1000.0, 1.5)");
    check("1 + 18446744073709551616", "1:5: this number does not fit in 64 bits");
}

#[test]
fn strings_and_characters() {
    check(r#""a\tb\\\"\x41\101\0""#, r#""a\tb\\\"AA\x00""#);
    check(r#""\d+\.""#, r#""\\d+\\.""#);
    check("\"one\" /* and */\n\"two\"", r#""onetwo""#);
    check("\"two\nlines // /* kept\"", r#""two\nlines // /* kept""#);
    check(r#"f('a', '\n', '\'', '"', 'é', "é")"#, r#"f('a', '\n', '\'', '\"', '\xe9', "\xc3\xa9")"#);
    check("'ab'", "1:1: single quotes hold one character; a string takes double quotes");
}

#[test]
fn names() {
    check("$1 + $sDpName", "($1 Add $sDpName)");
    check("new Pump(1, new vector<int>)", "(new Pump(1, (new vector<int>())))");
    check("new + newest + iffy + double_", "(((new Add newest) Add iffy) Add double_)");
}

#[test]
fn spans_cover_the_text_and_no_more() {
    let source = " (a + b) /* é */ * f( x )  ";
    let tree = parse_expression(source).unwrap();
    let ExprKind::Binary { left, right, .. } = &tree.kind else { panic!("{tree:?}") };
    let ExprKind::Call { argument_list, .. } = &right.kind else { panic!("{right:?}") };
    let texts = [tree.span, left.span, *argument_list].map(|span| &source[span.range()]);
    assert_eq!(texts, [source.trim(), "(a + b)", "( x )"]);
}

#[test]
fn what_is_not_one_expression_is_refused() {
    check("", "1:1: expected an expression");
    check("1 +", "1:4: expected an expression");
    check("1 2", "1:3: expected nothing more, found `2`");
    check("f(1", "1:4: expected `,` or `)`");
    check("a[1)", "1:4: expected `]`, found `)`");
    check("a ? b", "1:6: expected `:`");
    check("1 + \"a", "1:5: this quote is never closed");
}
