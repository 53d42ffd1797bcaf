//! The library's own sentences, in the status line, the panel and the page.

mod english;
mod spanish;

use crate::Speed;
use std::num::NonZeroU32;

/// The language of what is said around the emulated screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// The default.
    #[default]
    English,
    /// The language of the textbook's screens.
    Spanish,
}

impl Language {
    pub(crate) fn phrases(self) -> &'static Phrases {
        match self {
            Self::English => &english::PHRASES,
            Self::Spanish => &spanish::PHRASES,
        }
    }
}

pub struct Phrases {
    /// As a web page names the language.
    pub code: &'static str,

    // What the keys do.
    pub pause: &'static str,
    pub resume: &'static str,
    pub speed: fn(Speed) -> String,
    pub one_step: &'static str,
    pub step_over: &'static str,
    pub step_out: &'static str,
    pub next_call: &'static str,
    pub quit: &'static str,
    pub stop: &'static str,
    pub finish: &'static str,
    pub pause_program: &'static str,
    pub program_speed: fn(Speed) -> String,
    pub usual_cycles: &'static str,
    pub cycles: fn(NonZeroU32) -> String,
    pub held_by_drawing: &'static str,
    pub held_by_delays: &'static str,
    pub other_keys: &'static str,
    pub paused_for_input: &'static str,

    pub calls_below: fn(usize) -> String,

    // The page.
    pub first: &'static str,
    pub back: &'static str,
    pub play: &'static str,
    pub stop_playing: &'static str,
    pub forward: &'static str,
    pub last: &'static str,
    pub earlier_call: &'static str,
    pub later_call: &'static str,
    pub step: &'static str,
    pub page_speed: &'static str,
    pub save_picture: &'static str,
    pub page_keys: &'static str,
    pub needs_script: &'static str,
    pub end_of_cut_page: &'static str,
    pub page_is_cut: fn(usize) -> String,
}
