//! The library's own sentences, in the status line, the panel and the page.

mod english;
mod spanish;

use crate::Speed;
use std::fmt::Display;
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
    /// All of them.
    pub const ALL: &[Self] = &[Self::English, Self::Spanish];

    /// As a web page names it, such as `es`.
    pub fn code(self) -> &'static str {
        self.phrases().code
    }

    /// The one that has this [`code`](Self::code), in any letter case.
    pub fn with_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub(crate) fn phrases(self) -> &'static Phrases {
        match self {
            Self::English => &english::PHRASES,
            Self::Spanish => &spanish::PHRASES,
        }
    }
}

type Cause<'a> = &'a dyn Display;

// A build with no window or no terminal has no use for some.
#[cfg_attr(
    not(all(feature = "window", feature = "terminal", target_os = "linux")),
    allow(dead_code)
)]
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
    pub too_fast: &'static str,
    pub other_keys: &'static str,
    pub paused_for_input: &'static str,

    pub calls_below: fn(usize) -> String,
    /// An adapter, its pixels and its colours.
    pub figures: fn(&str, (i32, i32), u16) -> String,
    pub ended_after: fn(f64) -> String,
    pub needs_window: &'static str,

    // Notes and errors.
    pub script_ran_out: fn(usize, &str) -> String,
    pub script_unreadable: fn(usize, Cause) -> String,
    pub script_line_too_long: fn(usize, usize) -> String,
    pub cannot_write: fn(&str, Cause) -> String,
    pub standard_output: &'static str,
    pub not_a_file_name: &'static str,
    pub cut_at_mebibytes: fn(&str, usize) -> String,
    pub cut_at_minutes: fn(&str, u32) -> String,
    pub saved_picture: fn(&str) -> String,
    pub cannot_save_picture: fn(Cause) -> String,
    pub chosen_pace: fn(&str) -> String,
    pub no_sound_device: fn(Cause) -> String,
    pub sound_was_lost: &'static str,
    pub cannot_open_window: fn(Cause) -> String,
    pub too_few_colors: fn(u8) -> String,
    pub display_was_lost: fn(Cause) -> String,
    pub not_a_terminal: &'static str,
    pub no_such_display: &'static str,
    pub using_terminal: &'static str,
    pub using_no_display: &'static str,
    pub scrollback_is_cut: fn(usize) -> String,
    pub screenshot_has_no_text: &'static str,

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
