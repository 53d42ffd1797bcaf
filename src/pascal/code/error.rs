//! Turbo Pascal's run-time errors, and the other things that end a program's course.

use crate::pascal::words::Words;
use retrobgi::Stop;

/// A run-time error, or a value of IOResult or DosError, by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunError(pub u16);

impl RunError {
    pub const DISK_READ: Self = Self(100);
    pub const DISK_WRITE: Self = Self(101);
    pub const NOT_ASSIGNED: Self = Self(102);
    pub const NOT_OPEN: Self = Self(103);
    pub const NOT_OPEN_FOR_INPUT: Self = Self(104);
    pub const NOT_OPEN_FOR_OUTPUT: Self = Self(105);
    pub const NOT_A_NUMBER: Self = Self(106);
    pub const DIVISION_BY_ZERO: Self = Self(200);
    pub const RANGE: Self = Self(201);
    pub const STACK_OVERFLOW: Self = Self(202);
    pub const HEAP_OVERFLOW: Self = Self(203);
    pub const INVALID_POINTER: Self = Self(204);
    pub const REAL_OVERFLOW: Self = Self(205);
    pub const INVALID_REAL: Self = Self(207);
    pub const OBJECT_NOT_INITIALIZED: Self = Self(210);
    pub const OVERFLOW: Self = Self(215);
    pub const WILD_CALL: Self = Self(216);
    pub const UNKNOWN_INSTRUCTION: Self = Self(217);
    pub const NO_VALUE: Self = Self(218);

    pub fn is_about_a_file(self) -> bool {
        matches!(self.0, 1..=199)
    }

    pub fn meaning(self, words: &Words) -> &'static str {
        match self.0 {
            2 => words.file_not_found,
            3 => words.path_not_found,
            4 => words.too_many_files,
            5 => words.access_denied,
            6 => words.invalid_handle,
            12 => words.invalid_access,
            15 => words.invalid_drive,
            16 => words.current_folder,
            100 => words.disk_read,
            101 => words.disk_write,
            102 => words.not_assigned,
            103 => words.not_open,
            104 => words.not_for_input,
            105 => words.not_for_output,
            106 => words.not_a_number,
            200 => words.division_by_zero,
            201 => words.out_of_range,
            202 => words.stack_overflow,
            203 => words.heap_overflow,
            204 => words.invalid_pointer,
            205 => words.real_overflow,
            207 => words.invalid_real,
            210 => words.not_initialized,
            211 => words.abstract_call,
            215 => words.arithmetic_overflow,
            216 => words.wild_call,
            217 => words.unknown_instruction,
            218 => words.no_value,
            _ => words.own_error,
        }
    }
}

/// Why the code does not go on to its next instruction.
pub enum Fault {
    /// These two lead to the exit procedures.
    Error(RunError),
    Halt(u16),
    /// The program waits for input, and there is neither a keyboard nor a script.
    NoInput,
    /// The run is over at once. It is boxed to keep the results of all routines small.
    Stop(Box<Stop>),
}

impl From<RunError> for Fault {
    fn from(error: RunError) -> Self {
        Self::Error(error)
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Halt(code) => Self::Halt(code.into()),
            stop => Self::Stop(Box::new(stop)),
        }
    }
}

/// Tells an I/O error, which a program may survive, from whatever else ended a transfer.
pub fn io_outcome<T>(outcome: Result<T, Fault>) -> Result<Result<T, RunError>, Fault> {
    match outcome {
        Err(Fault::Error(error)) if error.is_about_a_file() => Ok(Err(error)),
        outcome => outcome.map(Ok),
    }
}
