//! What `--explain` needs to know of a program, and what the compiler would otherwise forget.

use super::integer::Width;
use super::memory::Pointer;
use super::program::RoutineId;
use super::real::Format;
use super::source::{Name, Position};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Outline {
    /// The user's routines, with the main program and the units' initializations.
    pub routines: HashMap<RoutineId, RoutineOutline>,
    pub statements: Vec<StatementOutline>,
}

#[derive(Default)]
pub struct RoutineOutline {
    pub parameters: Vec<Variable>,
    /// For the main program, those are the global ones.
    pub variables: Vec<Variable>,
    pub result: Option<Variable>,
    pub is_outermost: bool,
}

pub struct StatementOutline {
    pub start: Position,
    /// The offset at which it ends, or the first statement inside it starts.
    pub end: u32,
    /// The local variables that it names, by their offsets in the frame.
    pub mentions: Vec<i32>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Name,
    pub home: Home,
    /// If its home holds only a pointer, how far after where that points it is.
    pub behind_pointer: Option<u16>,
    pub size: u16,
    pub shape: Rc<Shape>,
}

#[derive(Clone, Copy)]
pub enum Home {
    Fixed(Pointer),
    /// From BP.
    Frame(i32),
}

/// How to read a value out of memory. Of a large or deep type it has only the start.
#[derive(Clone)]
pub enum Shape {
    Whole(Width),
    Char,
    Boolean(Width),
    Enumeration(Width, Rc<[Name]>),
    Real(Format),
    String(u8),
    Pointer(Rc<Shape>),
    /// With no count, it is an open array.
    Array {
        count: Option<u64>,
        stride: u16,
        element: Rc<Shape>,
    },
    /// Each field with its offset.
    Record(Vec<(Name, u16, Rc<Shape>)>),
    /// The first of a full set's bytes that it stores, and how many.
    Set {
        bytes: (u16, u16),
        element: Rc<Shape>,
    },
    NotShown,
}
