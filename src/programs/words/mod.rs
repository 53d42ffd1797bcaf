//! What the programs say around their screens, with a file for each language.

mod english;
mod spanish;

use retrobgi::{Language, Machine};
use std::fmt::Display;

/// Those in the language of the run.
pub fn words(pc: &Machine) -> &'static Words {
    words_in(pc.language())
}

pub fn words_in(language: Language) -> &'static Words {
    if language == Language::Spanish { &spanish::WORDS } else { &english::WORDS }
}

pub struct Words {
    // Every stack.
    pub depth: &'static str,
    pub deepest: &'static str,
    pub no_call_yet: &'static str,
    pub all_returned: &'static str,

    // pilas.
    pub ball_tries: &'static str,
    pub directions: [&'static str; 4],
    pub trying: fn(&str) -> String,
    pub leaving_dead_end: &'static str,
    pub going_home: &'static str,
    pub done: &'static str,
    pub maze_arguments: &'static str,
    pub not_yet_tried: &'static str,
    pub the_route: &'static str,
    pub the_ball: &'static str,
    pub a_dead_end: &'static str,
    pub a_wall: &'static str,
    pub floor: &'static str,
    pub route_and_moves: fn(usize, usize) -> String,
    pub no_route: fn(&dyn Display, &dyn Display) -> String,

    // buscarutas.
    pub the_flood: &'static str,
    pub the_chase: &'static str,
    pub round: &'static str,
    pub frontier: &'static str,
    pub cells_reached: &'static str,
    pub route_length: &'static str,
    pub about_numbers: &'static str,
    pub dry_floor: &'static str,
    pub water: &'static str,
    pub the_target: &'static str,
    pub water_spreads: &'static str,
    pub route_follows: &'static str,
    pub shortest_route: fn(usize) -> String,
    pub water_filled: fn(usize) -> String,
    pub steer: &'static str,
    pub caught: fn(usize) -> String,

    // adivina.
    pub the_rules: &'static str,
    pub rules: [&'static str; 6],
    pub numbers_that_fit: &'static str,
    pub at_first: &'static str,
    pub type_name: &'static str,
    pub type_guess: &'static str,
    pub type_answer: &'static str,
    pub thinking: &'static str,
    pub a_draw: &'static str,
    pub you_won: &'static str,
    pub machine_won: &'static str,
    pub game_over: fn(&str, i32) -> String,
    pub turn: &'static str,
    pub no_marks: &'static str,
    pub answers_clash: fn(&str) -> String,

    // The small recursions.
    pub fibonacci_title: &'static str,
    pub a_new_call: &'static str,
    pub returns: &'static str,
    pub writes: &'static str,
    pub remainder_is: &'static str,
    pub enter_key: &'static str,
    pub backspace_key: &'static str,
    pub type_number: fn(u32) -> String,
    pub type_another: fn(&str, u32) -> String,
    pub type_anything: &'static str,
    pub fibonacci_is: fn(u32, u32, u32) -> String,
    pub each_call_wrote: &'static str,
    pub in_hexadecimal: fn(u32) -> String,
}
