//! Turbo Pascal's run-time errors, and the other things that end a program's course.

use crate::language::Sentence;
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

    pub fn is_found_by_checks(self) -> bool {
        matches!(self, Self::RANGE | Self::INVALID_POINTER | Self::OVERFLOW | Self::NO_VALUE)
    }

    pub fn meaning(self) -> Sentence {
        match self.0 {
            2 => Sentence::FileNotFound,
            3 => Sentence::PathNotFound,
            4 => Sentence::TooManyFiles,
            5 => Sentence::AccessDenied,
            6 => Sentence::InvalidHandle,
            12 => Sentence::InvalidAccess,
            15 => Sentence::InvalidDrive,
            16 => Sentence::CurrentFolder,
            100 => Sentence::DiskRead,
            101 => Sentence::DiskWrite,
            102 => Sentence::NotAssigned,
            103 => Sentence::NotOpen,
            104 => Sentence::NotForInput,
            105 => Sentence::NotForOutput,
            106 => Sentence::NotANumber,
            200 => Sentence::ErrorDivisionByZero,
            201 => Sentence::ErrorOutOfRange,
            202 => Sentence::StackOverflow,
            203 => Sentence::HeapOverflow,
            204 => Sentence::InvalidPointer,
            205 => Sentence::RealOverflow,
            207 => Sentence::InvalidReal,
            210 => Sentence::NotInitialized,
            211 => Sentence::AbstractCall,
            215 => Sentence::ArithmeticOverflow,
            216 => Sentence::WildCall,
            217 => Sentence::UnknownInstruction,
            218 => Sentence::NoValue,
            _ => Sentence::OwnError,
        }
    }
}

/// Why the code does not go on to its next instruction.
pub enum Fault {
    /// These two lead to the exit procedures.
    Error(RunError),
    Halt(u16),
    /// The program waits for input, and there is neither a keyboard nor a script.
    NoInput(Wanted),
    /// The run is over at once. It is boxed to keep the results of all routines small.
    Stop(Box<Stop>),
}

/// What a program waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wanted {
    /// Something to put in a variable.
    #[default]
    Value,
    /// A key or a bare Enter, which only lets it go on.
    Pause,
    /// Only to know whether its input has ended.
    EndOfInput,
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
