//! The date and the time of day, which follow emulated time. Setting them leaves the real clock alone.

use crate::disk::Stamp;
use crate::pascal::pc;
use crate::pascal::vm::Vm;
use chrono::{Datelike, Local, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use std::time::Duration;

/// DOS's clock moves in the BIOS's ticks, 18.2 a second.
pub const TICK: Duration = Duration::from_nanos(54_925_439);

pub struct Calendar {
    /// What it read when no emulated time had passed.
    start: NaiveDateTime,
    is_repeatable: bool,
}

impl Calendar {
    pub fn new(is_repeatable: bool) -> Self {
        let fixed = NaiveDate::from_ymd_opt(1993, 1, 1).and_then(|date| date.and_hms_opt(12, 0, 0));
        Self {
            start: fixed.filter(|_| is_repeatable).unwrap_or_else(|| Local::now().naive_local()),
            is_repeatable,
        }
    }
}

fn ticks_in(time: Duration) -> u32 {
    (time.as_nanos() / TICK.as_nanos()) as u32
}

fn whole_ticks_passed(vm: &Vm) -> TimeDelta {
    TimeDelta::from_std(TICK * ticks_in(vm.units.pc.elapsed())).unwrap_or_default()
}

pub fn now(vm: &Vm) -> NaiveDateTime {
    vm.runtime.clock.start + whole_ticks_passed(vm)
}

/// The stamp of what is written now, unless the real disk is to use the real time.
pub fn stamp_for_files(vm: &Vm) -> Option<Stamp> {
    (vm.runtime.clock.is_repeatable || vm.units.disk.is_sandbox()).then(|| now(vm).into())
}

pub fn ticks_since_midnight(vm: &Vm) -> u32 {
    ticks_in((now(vm).time() - NaiveTime::MIN).to_std().unwrap_or_default())
}

fn set(vm: &mut Vm, now: NaiveDateTime) {
    vm.runtime.clock.start = now - whole_ticks_passed(vm);
    pc::set_ticks_from_clock(vm);
}

/// The year, the month, the day, and the day of the week from Sunday.
pub fn date(vm: &Vm) -> [u16; 4] {
    let now = now(vm);
    [now.year() as u32, now.month(), now.day(), now.weekday().num_days_from_sunday()]
        .map(|field| field as u16)
}

/// The hour, the minute, the second and its hundredths.
pub fn time(vm: &Vm) -> [u16; 4] {
    let now = now(vm);
    [now.hour(), now.minute(), now.second(), now.nanosecond() / 10_000_000]
        .map(|field| field as u16)
}

/// An impossible date or time is ignored.
pub fn set_date(vm: &mut Vm, year: u16, month: u16, day: u16) {
    let date = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into());
    if let Some(date) = date.filter(|_| (1980..=2099).contains(&year)) {
        set(vm, date.and_time(now(vm).time()));
    }
}

pub fn set_time(vm: &mut Vm, hour: u16, minute: u16, second: u16, hundredths: u16) {
    let time = NaiveTime::from_hms_milli_opt(
        hour.into(),
        minute.into(),
        second.into(),
        u32::from(hundredths) * 10,
    );
    if let Some(time) = time.filter(|_| hundredths < 100) {
        set(vm, now(vm).date().and_time(time));
    }
}
