//! What is said of a Pascal program in English.

use super::Words;

pub static WORDS: Words = Words {
    // A run.
    all_returned: "All have returned",
    returns: "returns",
    type_line: "Type a line, then Enter",
    program_ended: "The program has ended",
    ended_with_code: |code| format!("The program has ended with code {code}"),
    waits_for_input: "Stopped where the program waits for input, as none was left",
    time_is_up: "Stopped before the program's end, as its time was up",
    was_stopped: "Stopped before the program's end, by a limit or by hand",
    main_program: "the main program",
    the_unit: |name| format!("the unit {name}"),
    is_called: |name| format!("{name} is called"),
    has_ended: |name| format!("{name} ends"),
    was: "was",
    is_variable: |path, routine| match routine {
        Some(routine) => format!("is {path} of {routine}"),
        None => format!("is {path}"),
    },
    disposed: "disposed",
    at_short_line: |line| format!(" at line {line}"),
    calls_below: |count| format!("and {count} below"),
    current_line: |line, file| format!("Line {line} of {file}"),
    depths: |depth, deepest| format!("depth {depth}, deepest {deepest}"),

    // Its run-time errors.
    error_note: |code, place| format!("Runtime error {code}{place}."),
    at_line: |line, file| format!(" at line {line} of {file}"),
    in_routine: |name| format!(", in {name}"),
    variables_do_not_fit: |name| format!("the variables of {name} do not fit"),
    kept_calling: |name, count| format!("{name} kept calling, and had {count} calls open"),
    stack_advice: |size| {
        format!("The stack has {size} bytes, and {{$M 65520,0,655360}} makes it the largest")
    },
    base_case_advice: "Check that it has a base case, and that each call comes nearer to it",
    outside_bounds: |value, low, high| {
        format!("Range check error: {value} is outside the range {low}..{high}")
    },
    does_not_fit: |name, low, high| {
        format!("the result does not fit the type {name}, which holds {low} to {high}")
    },
    is_nil: |pointer| format!("Invalid pointer operation: {pointer} is nil, and points at nothing"),
    is_disposed: |pointer, place| {
        format!("Invalid pointer operation: {pointer} leads to memory that was disposed{place}")
    },
    has_no_value: |name| format!("{name} is used before it has a value"),
    has_no_result: |name| format!("The function {name} ends, and has not been given a result"),
    the_pointer: "the pointer",
    file_not_found: "File not found",
    path_not_found: "Path not found",
    too_many_files: "Too many open files",
    access_denied: "File access denied",
    invalid_handle: "Invalid file handle",
    invalid_access: "Invalid file access code",
    invalid_drive: "Invalid drive number",
    current_folder: "The current folder cannot be removed",
    disk_read: "Disk read error: reading past the end of a file",
    disk_write: "Disk write error: the disk is full",
    not_assigned: "File not assigned: Assign must come first",
    not_open: "File not open",
    not_for_input: "File not open for input",
    not_for_output: "File not open for output",
    not_a_number: "Invalid numeric format: what was read is not a number",
    division_by_zero: "Division by zero",
    out_of_range: "Range check error: an index or a value is outside its type's range",
    stack_overflow: "Stack overflow",
    heap_overflow: "Heap overflow: New or GetMem found no free memory",
    invalid_pointer: "Invalid pointer operation: that memory was not taken from the heap, or is free already",
    real_overflow: "Floating point overflow: a real number grew too large",
    invalid_real: "Invalid floating point operation, such as Sqrt or Ln of a negative number, or Round of a huge one",
    not_initialized: "Object not initialized: its constructor must be called before a virtual method",
    abstract_call: "Call to an abstract method",
    arithmetic_overflow: "Arithmetic overflow",
    wild_call: "The program called an address at which there is no routine",
    unknown_instruction: "Machine code reached an instruction that this PC lacks",
    no_value: "A variable is used before it has a value",
    own_error: "The program raised this error itself",
};
