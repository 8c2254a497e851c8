//! Mathematical functions.

use super::Meaning::*;
use super::Row;
use super::arguments::Arguments;
use crate::operators::{UnaryOp, unary};
use crate::{Context, Outcome, Value};

pub(super) const ROWS: &[Row] = &[
    ("int abs(int x)", Absolute, |cx, args| {
        if args.int(0) < 0 { unary(cx, UnaryOp::Minus, &args[0]) } else { Ok(args[0].clone()) }
    }),
    ("float fabs(float x)", Absolute, |_, args| Ok(args.float(0).abs().into())),
    ("float ceil(float x)", Round, |_, args| Ok(args.float(0).ceil().into())),
    ("float floor(float x)", Round, |_, args| Ok(args.float(0).floor().into())),
    ("float sqrt(float x)", SquareRoot, |_, args| Ok(args.float(0).sqrt().into())),
    ("float exp(float x)", Exponential, |_, args| Ok(args.float(0).exp().into())),
    ("float log(float x)", Logarithm, |_, args| {
        Ok(if args.float(0) > 0.0 { args.float(0).ln() } else { f64::NAN }.into())
    }),
    ("float log10(float x)", DecimalLogarithm, |cx, args| finite(cx, args.float(0).log10())),
    ("float pow(float x, float y)", Power, power),
    ("float fmod(float x, float y)", Other, |cx, args| finite(cx, args.float(0) % args.float(1))),
    ("float ldexp(float x, int n)", Other, |cx, args| finite(cx, args.float(0) * (args.int(1) as f64).exp2())),
    ("float sin(float x)", Sine, |_, args| Ok(args.float(0).sin().into())),
    ("float cos(float x)", Cosine, |_, args| Ok(args.float(0).cos().into())),
    ("float tan(float x)", Tangent, |_, args| Ok(args.float(0).tan().into())),
    ("float asin(float x)", Other, |_, args| Ok(args.float(0).asin().into())),
    ("float acos(float x)", Other, |_, args| Ok(args.float(0).acos().into())),
    ("float atan(float x)", Other, |_, args| Ok(args.float(0).atan().into())),
    ("float atan2(float y, float x)", Other, |_, args| Ok(args.float(0).atan2(args.float(1)).into())),
    ("float sinh(float x)", Other, |_, args| Ok(args.float(0).sinh().into())),
    ("float cosh(float x)", Other, |_, args| Ok(args.float(0).cosh().into())),
    ("float tanh(float x)", Other, |_, args| Ok(args.float(0).tanh().into())),
    ("float deg2rad(float x)", Other, |_, args| Ok(args.float(0).to_radians().into())),
    ("float rad2deg(float x)", Other, |_, args| Ok(args.float(0).to_degrees().into())),
    ("bool isnan(float x)", Other, |_, args| Ok(args.float(0).is_nan().into())),
    ("bool isinf(float x)", Other, |_, args| Ok(args.float(0).is_infinite().into())),
    ("int minINT()", Other, |_, _| Ok(i32::MIN.into())),
    ("int maxINT()", Other, |_, _| Ok(i32::MAX.into())),
    ("uint minUINT()", Other, |_, _| Ok(u32::MIN.into())),
    ("uint maxUINT()", Other, |_, _| Ok(u32::MAX.into())),
    ("long minLONG()", Other, |_, _| Ok(i64::MIN.into())),
    ("long maxLONG()", Other, |_, _| Ok(i64::MAX.into())),
    ("ulong minULONG()", Other, |_, _| Ok(u64::MIN.into())),
    ("ulong maxULONG()", Other, |_, _| Ok(u64::MAX.into())),
    ("float minFLOAT()", Other, |_, _| Ok(f64::MIN.into())),
    ("float maxFLOAT()", Other, |_, _| Ok(f64::MAX.into())),
];

const OUTSIDE_DOMAIN: &str = "a mathematical function outside its domain";

fn finite(cx: &mut Context, result: f64) -> Outcome<Value> {
    if !result.is_finite() {
        cx.assume(OUTSIDE_DOMAIN);
    }
    Ok(result.into())
}

fn power(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (base, exponent) = (args.float(0), args.float(1));
    if (base == 0.0 && exponent <= 0.0) || (base < 0.0 && exponent.fract() != 0.0) {
        // The manual calls this an argument error, and does not say whether it is raised.
        cx.assume(OUTSIDE_DOMAIN);
        return Ok(0.0.into());
    }
    finite(cx, base.powf(exponent))
}
