//! Times and alert times. Local time is taken to be UTC, in an English locale.

use std::fmt::Write;
use std::sync::Arc;

use bstr::ByteSlice;
use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike};

use super::Meaning::*;
use super::arguments::{Arguments, SUCCESS, string};
use super::printing::printed;
use super::strings::Unit;
use super::{Row, TimeUnit};
use crate::convert::text::date;
use crate::format::calendar;
use crate::{AlertTime, Context, Data, Outcome, Value};

pub(super) const ROWS: &[Row] = &[
    ("int year(time t)", TimePart(TimeUnit::Year), |cx, args| Ok(local(cx, args.milliseconds(0)).year().into())),
    ("int quarter(time t)", Other, |cx, args| part(cx, args, |at| at.month0() / 3 + 1)),
    ("int month(time t)", TimePart(TimeUnit::Month), |cx, args| part(cx, args, |at| at.month())),
    ("int day(time t)", TimePart(TimeUnit::Day), |cx, args| part(cx, args, |at| at.day())),
    ("int hour(time t)", TimePart(TimeUnit::Hour), |cx, args| part(cx, args, |at| at.hour())),
    ("int minute(time t)", TimePart(TimeUnit::Minute), |cx, args| part(cx, args, |at| at.minute())),
    ("int weekDay(time t)", TimePart(TimeUnit::Day), |cx, args| part(cx, args, |at| at.weekday().number_from_monday())),
    ("int yearDay(time t)", TimePart(TimeUnit::Day), |cx, args| part(cx, args, |at| at.ordinal())),
    ("int daySecond(time t)", TimePart(TimeUnit::Second), |cx, args| {
        part(cx, args, |at| at.num_seconds_from_midnight())
    }),
    ("int second(time t)", TimePart(TimeUnit::Second), |_, args| {
        Ok((calendar(args.milliseconds(0)).second() as i32).into())
    }),
    ("int milliSecond(time t)", TimePart(TimeUnit::Millisecond), |_, args| {
        Ok((args.milliseconds(0).rem_euclid(1000) as i32).into())
    }),
    ("int period(time t)", Round, |_, args| Ok((args.milliseconds(0).div_euclid(1000) as i32).into())),
    ("bool daylightsaving(time t)", Other, |cx, args| part(cx, args, |_| 0).map(|_| false.into())),
    ("int timeFromGMT()", Other, |cx, args| part(cx, args, |_| 0)),
    (
        "time makeTime(int year, int month, int day, int hour?, int minute?, int second?, int milli?, bool summer?)",
        Other,
        make,
    ),
    (
        "time setTime(time &t, int year, int month, int day, int h?, int min?, int s?, int milli?, bool summer?)",
        Other,
        set,
    ),
    ("time setPeriod(time &t, long seconds, long milli = 0)", Other, set_period),
    ("time scanTimeUTC(string text)", Other, scan),
    ("string formatTime(string format, time t, string milliFormat = \"\")", Other, format_time),
    ("atime makeATime(time t, int count, string identifier)", Other, make_alert_time),
    ("int getACount(atime t)", Other, |_, args| Ok(alert(args).count.into())),
    ("string getAIdentifier(atime t)", Other, identifier),
    ("int setACount(atime &t, int count)", Other, set_count),
    ("int setAIdentifier(atime &t, string identifier)", Other, set_identifier),
];

const ZONE: &str = "the time zone is UTC";

fn local(cx: &mut Context, milliseconds: i64) -> NaiveDateTime {
    cx.assume(ZONE);
    calendar(milliseconds)
}

fn part(cx: &mut Context, args: &[Value], pick: fn(NaiveDateTime) -> u32) -> Outcome<Value> {
    Ok((pick(local(cx, args.milliseconds(0))) as i32).into())
}

/// A field past its range carries over into the next, as with C's `mktime`.
fn make(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume(ZONE);
    let months = args.int(0) * 12 + args.int(1) - 1;
    let first_day = NaiveDate::from_ymd_opt(months.div_euclid(12) as i32, months.rem_euclid(12) as u32 + 1, 1);
    let seconds = (((args.int(2) - 1) * 24 + args.int(3)) * 60 + args.int(4)) * 60 + args.int(5);
    let start = first_day.map(|day| NaiveDateTime::from(day).and_utc().timestamp_millis());
    Ok(Data::Time(start.map_or(0, |start| (start + seconds * 1000 + args.int(6)).max(0))).into())
}

fn set(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args[0] = make(cx, &mut args[1..])?;
    Ok(args[0].clone())
}

fn set_period(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.int(1) < 0 || args.int(2) < 0 {
        cx.assume("a negative period");
    }
    args.set(0, Data::Time(args.int(1).saturating_mul(1000).saturating_add(args.int(2))));
    Ok(args[0].clone())
}

fn scan(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let milliseconds = date(args.text(0));
    if milliseconds.is_none() {
        cx.assume("a text that is no date, as a time");
    }
    Ok(Data::Time(milliseconds.unwrap_or(0)).into())
}

fn format_time(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let milliseconds = args.milliseconds(1);
    let format = match args.text(0) {
        b"HTTP" => return string(calendar(milliseconds).format("%a, %d %b %Y %H:%M:%S GMT").to_string()),
        b"ISO" => "%Y-%m-%dT%H:%M:%S".into(),
        other => other.to_str_lossy(),
    };
    let mut text = String::new();
    if write!(text, "{}", local(cx, milliseconds).and_utc().format(&format)).is_err() {
        return string("");
    }
    let fraction = printed(cx, args.text(2), &[(milliseconds.rem_euclid(1000) as i32).into()], Unit::Bytes)?;
    string([text.into_bytes(), fraction.unwrap_or_default()].concat())
}

fn make_alert_time(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (milliseconds, count, identifier) = (args.milliseconds(0), args.int(1) as i32, args.text(2).into());
    Ok(Data::ATime(Arc::new(AlertTime { milliseconds, count, identifier })).into())
}

fn alert(args: &[Value]) -> AlertTime {
    if let Data::ATime(alert) = &args[0].data { AlertTime::clone(alert) } else { AlertTime::default() }
}

fn identifier(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("an alert keeps its datapoint's name as it was given");
    string(alert(args).identifier)
}

fn set_count(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args.set(0, Data::ATime(Arc::new(AlertTime { count: args.int(1) as i32, ..alert(args) })));
    SUCCESS
}

fn set_identifier(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args.set(0, Data::ATime(Arc::new(AlertTime { identifier: args.text(1).into(), ..alert(args) })));
    SUCCESS
}
