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
