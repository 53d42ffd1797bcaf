//! What the page asks for.

use super::ports::PortChoice;
use crate::pascal::runner::CompileOptions;
use crate::pascal::text::alphabet::Alphabet;
use chrono::{DateTime, NaiveDateTime};
use miniserde::{Deserialize, Serialize};
use retrobgi::{Language, Mode, Options, PcSpeed};
use std::num::NonZeroU32;
use ts_rs::TS;

#[derive(Deserialize, TS)]
pub struct Job {
    pub task: Task,
    /// With none, the job is about the files.
    pub port: Option<PortChoice>,
    pub main: String,
    /// The file in the editor. If it is a program, it takes the place of `main`.
    pub shown: String,
    /// In that file. As in JavaScript, a column counts units of UTF-16 from 0.
    pub line: u32,
    pub column: usize,
    mode: Adapter,
    palette: Palette,
    #[ts(type = "Language")]
    language: String,
    #[ts(type = "Alphabet | null")]
    alphabet: Option<String>,
    pub pc: Pc,
    checks: bool,
    pub is_debugged: bool,
    pub has_keyboard: bool,
    /// Lines that are typed before a person's keys.
    pub input: String,
    seed: u32,
    /// The local time, in seconds since 1970.
    clock: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
pub enum Task {
    Run,
    Check,
    /// These two are about the cursor.
    Describe,
    Complete,
    ListLibrary,
    FindPrograms,
    /// Of the first file.
    Unzip,
    Zip,
}

/// An enum that the page spells in small letters, as an address does.
macro_rules! choices {
    ($Name:ident { $($Choice:ident $spelling:tt)* }) => {
        #[derive(Clone, Copy, PartialEq, miniserde::Deserialize, ts_rs::TS)]
        pub enum $Name { $(#[serde(rename = $spelling)] $Choice),* }
    };
}
pub(super) use choices;

choices!(Adapter { Cga "cga" Ega "ega" Vga "vga" });
choices!(Palette { C0 "c0" C1 "c1" C2 "c2" C3 "c3" Mono "mono" });

/// The PC's speed.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, TS)]
pub struct Pc {
    /// 0 stands for the usual PC.
    cycles: u32,
    /// Whether it still calculates as fast as the usual one.
    only_drawing: bool,
}

impl From<Pc> for PcSpeed {
    fn from(pc: Pc) -> Self {
        match NonZeroU32::new(pc.cycles) {
            None => Self::Usual,
            Some(cycles) if pc.only_drawing => Self::DrawingCycles(cycles),
            Some(cycles) => Self::Cycles(cycles),
        }
    }
}

impl From<PcSpeed> for Pc {
    fn from(speed: PcSpeed) -> Self {
        Self {
            cycles: speed.drawing_cycles().map_or(0, NonZeroU32::get),
            only_drawing: matches!(speed, PcSpeed::DrawingCycles(_)),
        }
    }
}

impl Job {
    pub fn alphabet(&self) -> Option<Alphabet> {
        Alphabet::ALL.into_iter().find(|one| Some(one.number()) == self.alphabet.as_deref())
    }

    pub fn language(&self) -> Language {
        Language::with_code(&self.language).unwrap_or_default()
    }

    pub fn real_time(&self) -> Option<NaiveDateTime> {
        Some(DateTime::from_timestamp(self.clock?, 0)?.naive_utc())
    }

    pub fn compile_options(&self) -> CompileOptions {
        CompileOptions {
            alphabet: self.alphabet(),
            checks: self.checks,
            explains: self.is_debugged,
            may_be_unit: self.task != Task::Run,
            language: self.language(),
            ..CompileOptions::default()
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.mode = match (self.mode, self.palette) {
            (Adapter::Cga, Palette::C0) => Mode::CgaC0,
            (Adapter::Cga, Palette::C1) => Mode::CgaC1,
            (Adapter::Cga, Palette::C2) => Mode::CgaC2,
            (Adapter::Cga, Palette::C3) => Mode::CgaC3,
            (Adapter::Cga, Palette::Mono) => Mode::CgaHi,
            (Adapter::Ega, _) => Mode::EgaHi,
            (Adapter::Vga, _) => Mode::VgaHi,
        };
        options.language = self.language();
        options.seed = Some(self.seed);
        options.panel = self.port.is_some();
        options
    }
}
