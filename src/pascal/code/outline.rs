//! What a debugger needs to know of a program, and what the compiler would otherwise forget.

use super::integer::Width;
use super::memory::Pointer;
use super::program::RoutineId;
use super::real::Format;
use super::source::{FileId, Name, Span};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Default)]
pub struct Outline {
    /// The user's routines, with the main program and the units' initializations.
    pub routines: HashMap<RoutineId, RoutineOutline>,
    /// Each ends where the first statement inside it starts.
    pub statements: Vec<Span>,
    /// The program's, and then those of the user's units.
    pub globals: Vec<Variable>,
    pub shapes: Vec<Shape>,
    /// Each object type that has virtual methods, by the offset of its table.
    pub objects: HashMap<u16, ShapeId>,
}

#[derive(Default)]
pub struct RoutineOutline {
    pub parameters: Vec<Variable>,
    pub variables: Vec<Variable>,
    pub result: Option<Variable>,
    /// A method's Self.
    pub object: Option<Variable>,
    /// The routine that it is declared in.
    pub outer: Option<RoutineId>,
    pub is_outermost: bool,
    /// Of the variables that its statements name.
    pub named: HashSet<Home>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Name,
    pub home: Home,
    /// If its home holds only a pointer, how far after where that points it is.
    pub behind_pointer: Option<u16>,
    pub is_typed_constant: bool,
    pub shape: ShapeId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Home {
    Fixed(Pointer),
    /// From the BP of a call of that routine.
    Frame(RoutineId, i32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShapeId(pub usize);

/// How to read a value out of memory.
pub struct Shape {
    pub size: u16,
    pub form: Form,
}

pub enum Form {
    Whole(Width),
    Char,
    Boolean(Width),
    Enumeration(Width, Rc<[Name]>),
    Real(Format),
    String,
    Pointer(ShapeId),
    Array {
        index: ShapeId,
        first: i32,
        /// An open array has none.
        count: Option<usize>,
        element: ShapeId,
    },
    Record {
        parent: Option<ShapeId>,
        /// Without the parent's.
        fields: Vec<Field>,
        /// Where an object has the offset of its table of methods.
        table_field: Option<u16>,
    },
    Set {
        /// The first of a full set's bytes that it stores.
        first_byte: u16,
        element: ShapeId,
    },
    Routine,
    /// A file, or what has no type.
    Opaque,
}

pub struct Field {
    pub name: Name,
    pub offset: u16,
    pub shape: ShapeId,
}

impl std::ops::Index<ShapeId> for Outline {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0]
    }
}

impl Outline {
    /// The number of the first statement that starts on a line or after it, and its own line.
    pub fn first_statement_from(&self, file: FileId, line: u32) -> Option<(usize, u32)> {
        let statements = self.statements.iter().map(|span| span.start).enumerate();
        let later = statements.filter(|(_, start)| start.file == file && start.line >= line);
        later.min_by_key(|(_, start)| start.offset).map(|(number, start)| (number, start.line))
    }

    /// With an object's inherited ones first.
    pub fn fields_of(&self, record: ShapeId) -> impl Iterator<Item = &Field> {
        let mut lineage = Vec::new();
        let mut next = Some(record);
        while let Some(Form::Record { parent, fields, .. }) = next.map(|id| &self[id].form) {
            lineage.push(fields);
            next = *parent;
        }
        lineage.into_iter().rev().flatten()
    }
}
