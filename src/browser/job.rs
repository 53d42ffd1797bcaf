//! What the page asks for.

use crate::pascal::text::alphabet::Alphabet;
use chrono::{DateTime, NaiveDateTime};
use miniserde::Deserialize;
use retrobgi::{Language, Mode, Options};
use ts_rs::TS;

#[derive(Deserialize, TS)]
pub struct Job {
    pub task: Task,
    /// With none, `main` is run.
    pub port: Option<Port>,
    pub main: String,
    /// The files that were written in the editor, and so are in UTF-8.
    pub typed: Vec<String>,
    mode: Adapter,
    #[ts(type = "Language")]
    language: String,
    #[ts(type = "Alphabet | null")]
    alphabet: Option<String>,
    pub cycles: Option<u32>,
    pub checks: bool,
    pub is_debugged: bool,
    pub has_keyboard: bool,
    seed: u32,
    /// The local time, in seconds since 1970.
    clock: Option<i64>,
}

#[derive(Clone, Copy, Deserialize, TS)]
pub enum Task {
    Run,
    Check,
    FindPrograms,
    /// Of the first file, as is the next.
    Decode,
    Unzip,
    Zip,
}

#[derive(Clone, Copy, Deserialize, TS)]
pub enum Port {
    #[serde(rename = "pilas")]
    Pilas,
    #[serde(rename = "adivina")]
    Adivina,
    #[serde(rename = "buscarutas")]
    Buscarutas,
    #[serde(rename = "fibonacci")]
    Fibonacci,
    #[serde(rename = "recursivo")]
    Recursivo,
    #[serde(rename = "hexadecimal")]
    Hexadecimal,
}

#[derive(Clone, Copy, Deserialize, TS)]
pub enum Adapter {
    #[serde(rename = "cga")]
    Cga,
    #[serde(rename = "ega")]
    Ega,
    #[serde(rename = "vga")]
    Vga,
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

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.mode = match self.mode {
            Adapter::Cga => Mode::CgaC3,
            Adapter::Ega => Mode::EgaHi,
            Adapter::Vga => Mode::VgaHi,
        };
        options.language = self.language();
        options.seed = Some(self.seed);
        options
    }
}
