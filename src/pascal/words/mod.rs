//! What is said around a Pascal program's screen, with a file for each language.

mod english;
mod spanish;

use retrobgi::{Language, Machine};

/// Those in the language of the run.
pub fn words(pc: &Machine) -> &'static Words {
    words_in(pc.language())
}

pub fn words_in(language: Language) -> &'static Words {
    if language == Language::Spanish { &spanish::WORDS } else { &english::WORDS }
}

pub struct Words {
    // A run.
    pub all_returned: &'static str,
    pub returns: &'static str,
    pub type_line: &'static str,
    pub program_ended: &'static str,
    pub ended_with_code: fn(u8) -> String,
    pub waits_for_input: &'static str,
    pub time_is_up: &'static str,
    pub was_stopped: &'static str,
    pub main_program: &'static str,
    pub the_unit: fn(&str) -> String,
    pub is_called: fn(&str) -> String,
    pub has_ended: fn(&str) -> String,
    pub was: &'static str,
    /// A path, and the routine that has it unless it is global.
    pub is_variable: fn(&str, Option<&str>) -> String,
    pub disposed: &'static str,
    pub at_short_line: fn(u32) -> String,
    pub calls_below: fn(usize) -> String,
    pub current_line: fn(u32, &str) -> String,
    pub depths: fn(usize, usize) -> String,

    // Its run-time errors.
    pub error_note: fn(u16, &str) -> String,
    pub at_line: fn(u32, &str) -> String,
    pub in_routine: fn(&str) -> String,
    pub variables_do_not_fit: fn(&str) -> String,
    pub kept_calling: fn(&str, usize) -> String,
    pub stack_advice: fn(u16) -> String,
    pub base_case_advice: &'static str,
    /// The value, and the lowest and the highest that there may be.
    pub outside_bounds: fn(&str, &str, &str) -> String,
    /// A type, and its lowest and highest value.
    pub does_not_fit: fn(&str, i32, i32) -> String,
    pub is_nil: fn(&str) -> String,
    /// With the place of the Dispose.
    pub is_disposed: fn(&str, &str) -> String,
    pub has_no_value: fn(&str) -> String,
    pub has_no_result: fn(&str) -> String,
    pub the_pointer: &'static str,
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
    pub no_value: &'static str,
    pub own_error: &'static str,
}
