//! The instructions that keep the [`Ledger`](super::ledger::Ledger) and consult it. They take no
//! time, and a program that is neither explained nor checked has none.

use super::slot::{Register, Slot};

#[derive(Clone, Copy)]
pub enum Watch {
    /// A call begins: its arguments have values, and its variables have none.
    Entry,
    Write {
        slot: Slot,
        size: u16,
    },
    WriteAt {
        pointer: Register,
        size: u16,
    },
    Guard {
        pointer: Register,
        guard: Guard,
    },
    /// It follows the call of a function whose result is not wanted.
    Discard,
}

/// What must hold of an address.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    /// It is neither nil nor disposed.
    Target,
    /// So many bytes there have a value.
    Value(u16),
    /// The same, unless the current function's caller discards its result.
    Result(u16),
}
