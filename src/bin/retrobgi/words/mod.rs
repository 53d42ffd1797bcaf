//! What the programs say around their screens, with a file for each language.

mod english;
mod spanish;

use crate::mazes::grid::Cell;
use retrobgi::{Language, Machine};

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
    pub no_route: fn(Cell, Cell) -> String,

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

    // A Pascal program.
    pub type_line: &'static str,
    pub program_ended: &'static str,
    pub ended_with_code: fn(u8) -> String,
    pub main_program: &'static str,
    pub the_unit: fn(&str) -> String,
    pub is_called: fn(&str) -> String,
    pub has_ended: fn(&str) -> String,
    pub was: &'static str,
    pub depths: fn(usize, usize) -> String,

    // Its run-time errors.
    pub error_note: fn(u16, &str) -> String,
    pub at_line: fn(u32, &str) -> String,
    pub in_routine: fn(&str) -> String,
    pub variables_do_not_fit: fn(&str) -> String,
    pub kept_calling: fn(&str, usize) -> String,
    pub stack_advice: fn(u16) -> String,
    pub file_not_found: &'static str,
    pub path_not_found: &'static str,
    pub too_many_files: &'static str,
    pub access_denied: &'static str,
    pub invalid_handle: &'static str,
    pub invalid_access: &'static str,
    pub invalid_drive: &'static str,
    pub current_folder: &'static str,
    pub disk_read: &'static str,
    pub disk_write: &'static str,
    pub not_assigned: &'static str,
    pub not_open: &'static str,
    pub not_for_input: &'static str,
    pub not_for_output: &'static str,
    pub not_a_number: &'static str,
    pub division_by_zero: &'static str,
    pub out_of_range: &'static str,
    pub stack_overflow: &'static str,
    pub heap_overflow: &'static str,
    pub invalid_pointer: &'static str,
    pub real_overflow: &'static str,
    pub invalid_real: &'static str,
    pub not_initialized: &'static str,
    pub abstract_call: &'static str,
    pub arithmetic_overflow: &'static str,
    pub wild_call: &'static str,
    pub unknown_instruction: &'static str,
    pub own_error: &'static str,
}
