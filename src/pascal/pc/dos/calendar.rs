//! The date and the time of day, which follow emulated time. Setting them leaves the real clock alone.

use super::Dos;
use crate::pascal::code::memory::BIOS_TICKS;
use crate::pascal::disk::Stamp;
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use retrobgi::Pacing;
use std::time::Duration;

/// DOS's clock moves in the BIOS's ticks, 18.2 a second.
pub const TICK: Duration = Duration::from_nanos(54_925_439);

pub struct Calendar {
    /// What it read when no emulated time had passed.
    start: NaiveDateTime,
    /// By how much the time that was last set lay after a tick.
    part_of_tick: Duration,
    is_repeatable: bool,
}

impl Calendar {
    /// With no `real_time`, every run starts at one fixed time.
    pub fn new(real_time: Option<NaiveDateTime>) -> Self {
        let fixed = NaiveDate::from_ymd_opt(1993, 1, 1).and_then(|date| date.and_hms_opt(12, 0, 0));
        Self {
            start: real_time.or(fixed).unwrap_or_default(),
            part_of_tick: Duration::ZERO,
            is_repeatable: real_time.is_none(),
        }
    }
}

fn ticks_in(time: Duration) -> u32 {
    (time.as_nanos() / TICK.as_nanos()) as u32
}

fn fields_of(time: NaiveTime) -> [u16; 4] {
    [time.hour(), time.minute(), time.second(), time.nanosecond() / 10_000_000]
        .map(|field| field as u16)
}

impl Dos<'_, '_> {
    /// The year, the month, the day, and the day of the week from Sunday.
    pub fn date(&self) -> [u16; 4] {
        let now = self.now();
        [now.year() as u32, now.month(), now.day(), now.weekday().num_days_from_sunday()]
            .map(|field| field as u16)
    }

    /// The hour, the minute, the second and its hundredths. DOS goes by the BIOS's count of ticks,
    /// which a program may change.
    pub fn time(&mut self) -> [u16; 4] {
        self.layer.machine.note_pacing(Pacing::Clock);
        let counted =
            TICK * self.memory.long(BIOS_TICKS).cast_unsigned() + self.state.calendar.part_of_tick;
        fields_of(NaiveTime::MIN + TimeDelta::from_std(counted).unwrap_or_default())
    }

    pub fn battery_time(&self) -> [u16; 4] {
        fields_of(self.now().time())
    }

    /// An impossible date or time is ignored.
    pub fn set_date(&mut self, year: u16, month: u16, day: u16) {
        let date = NaiveDate::from_ymd_opt(year.into(), month.into(), day.into());
        if let Some(date) = date.filter(|_| (1980..=2099).contains(&year)) {
            self.set_now(date.and_time(self.now().time()));
        }
    }

    pub fn set_time(&mut self, hour: u16, minute: u16, second: u16, hundredths: u16) {
        let milliseconds = u32::from(hundredths) * 10;
        let time =
            NaiveTime::from_hms_milli_opt(hour.into(), minute.into(), second.into(), milliseconds);
        if let Some(time) = time.filter(|_| hundredths < 100) {
            self.set_now(self.now().date().and_time(time));
        }
    }

    /// The stamp of what is written now, unless the real disk is to use the real time.
    pub(super) fn stamp_for_files(&self) -> Option<Stamp> {
        (self.state.calendar.is_repeatable || self.layer.disk.is_sandbox())
            .then(|| self.now().into())
    }

    /// The BIOS counts from midnight.
    pub(in crate::pascal::pc) fn set_bios_ticks(&mut self) {
        let since_midnight = (self.now().time() - NaiveTime::MIN).to_std().unwrap_or_default();
        self.memory.set_long(BIOS_TICKS, ticks_in(since_midnight) as i32);
        self.state.calendar.part_of_tick = since_midnight - TICK * ticks_in(since_midnight);
    }

    fn whole_ticks_passed(&self) -> TimeDelta {
        TimeDelta::from_std(TICK * ticks_in(self.layer.machine.elapsed())).unwrap_or_default()
    }

    fn now(&self) -> NaiveDateTime {
        self.state.calendar.start + self.whole_ticks_passed()
    }

    fn set_now(&mut self, now: NaiveDateTime) {
        self.state.calendar.start = now - self.whole_ticks_passed();
        self.set_bios_ticks();
    }
}
