//! Turbo Pascal's run-time errors, and the other things that end a program's course.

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

    pub fn is_about_a_file(self) -> bool {
        matches!(self.0, 1..=199)
    }

    pub fn meaning(self) -> &'static str {
        match self.0 {
            2 => "File not found",
            3 => "Path not found",
            4 => "Too many open files",
            5 => "File access denied",
            6 => "Invalid file handle",
            12 => "Invalid file access code",
            15 => "Invalid drive number",
            16 => "The current folder cannot be removed",
            100 => "Disk read error: reading past the end of a file",
            101 => "Disk write error: the disk is full",
            102 => "File not assigned: Assign must come first",
            103 => "File not open",
            104 => "File not open for input",
            105 => "File not open for output",
            106 => "Invalid numeric format: what was read is not a number",
            200 => "Division by zero",
            201 => "Range check error: an index or a value is outside its type's range",
            202 => "Stack overflow",
            203 => "Heap overflow: New or GetMem found no free memory",
            204 => {
                "Invalid pointer operation: that memory was not taken from the heap, or is free already"
            }
            205 => "Floating point overflow: a real number grew too large",
            207 => {
                "Invalid floating point operation, such as Sqrt or Ln of a negative number, or Round of a huge one"
            }
            210 => "Object not initialized: its constructor must be called before a virtual method",
            211 => "Call to an abstract method",
            215 => "Arithmetic overflow",
            217 => "Machine code reached an instruction that this PC lacks",
            216 => "The program called an address at which there is no routine",
            _ => "The program raised this error itself",
        }
    }
}

/// Why the code does not go on to its next instruction.
pub enum Fault {
    /// These two lead to the exit procedures.
    Error(RunError),
    Halt(u16),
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
