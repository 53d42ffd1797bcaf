//! What a variable of a stopped program holds.

use crate::pascal::code::ledger::Block;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::ShapeId;
use crate::pascal::code::source::Name;

#[derive(Clone)]
pub struct Value {
    pub content: Content,
    /// Whether any of it was written since the step that was asked about.
    pub is_changed: bool,
}

#[derive(Clone)]
pub enum Content {
    /// Nothing has given it a value.
    Unset,
    Whole(i32),
    Real(f64),
    Boolean(bool),
    /// A control character is itself.
    Char(char),
    Text(String),
    /// Of an enumeration, or the routine that a procedural variable has.
    Named(Name),
    Set(Vec<Content>),
    Array(Array),
    Record(Vec<(Name, Value)>),
    Pointer(Target),
    /// A file, or what has no type.
    Opaque,
    /// What lies too deep inside a large variable.
    LeftOut,
}

#[derive(Clone)]
pub struct Array {
    /// Each with its index. Of a long array, it is a stretch around the first that has changed.
    pub elements: Vec<(Content, Value)>,
    /// How many are left out before those, and after them.
    pub left_out: (usize, usize),
}

#[derive(Clone)]
pub enum Target {
    Nil,
    Block(BlockView),
    Variable(Owner),
    Elsewhere(Pointer),
}

/// A block of the heap, as the type of a pointer to it has it.
#[derive(Clone, Copy)]
pub struct BlockView {
    pub block: Block,
    pub(super) at: Pointer,
    pub(super) shape: ShapeId,
}

/// The variable that is at an address.
#[derive(Clone)]
pub struct Owner {
    /// As Pascal would name it, as in `A[3].Count`. A block of the heap is `#` and its number.
    pub path: String,
    /// Unless it is global.
    pub routine: Option<String>,
}

impl Value {
    pub fn is_simple(&self) -> bool {
        !matches!(self.content, Content::Array(_) | Content::Record(_))
    }

    /// Whether it points at what has been disposed.
    pub fn is_dangling(&self) -> bool {
        matches!(&self.content, Content::Pointer(Target::Block(view)) if view.block.disposal.is_some())
    }

    /// Adds the blocks that its pointers lead to directly.
    pub fn add_targets(&self, targets: &mut Vec<BlockView>) {
        match &self.content {
            Content::Pointer(Target::Block(view)) => targets.push(*view),
            Content::Array(array) => {
                array.elements.iter().for_each(|(_, element)| element.add_targets(targets));
            }
            Content::Record(fields) => {
                fields.iter().for_each(|(_, field)| field.add_targets(targets))
            }
            _ => {}
        }
    }
}
