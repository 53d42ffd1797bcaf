//! From an address and a shape to a value.

use super::Stopped;
use super::value::{Array, BlockView, Content, Owner, Target, Value};
use crate::pascal::code::ledger::{Ledger, Step};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::outline::{Form, Outline, ShapeId};
use crate::pascal::code::source::Name;

/// Of one variable, about so many numbers and strings are read.
const MAX_PARTS: usize = 1024;
const MAX_DEPTH: usize = 8;
/// A long array's stretch has at least so many elements, however large they are.
const FEW_ELEMENTS: usize = 24;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    stopped: &'a Stopped<'a>,
    since: Step,
    parts: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(stopped: &'a Stopped<'a>, since: Step) -> Self {
        Self { stopped, since, parts: MAX_PARTS * stopped.room, depth: 0 }
    }

    fn outline(self) -> &'a Outline {
        &self.stopped.stack.outline
    }

    fn ledger(self) -> Option<&'a Ledger> {
        self.stopped.memory.ledger.as_deref()
    }

    fn is_changed(self, at: Pointer, size: u16) -> bool {
        self.ledger().is_some_and(|ledger| ledger.is_written_since(self.since, at.span(size)))
    }

    /// For each of so many parts.
    fn shared_by(self, count: usize) -> Self {
        Self { parts: self.parts / count.max(1), depth: self.depth + 1, ..self }
    }

    pub fn value(self, at: Pointer, id: ShapeId) -> Value {
        let shape = &self.outline()[id];
        let size = if let Form::String = shape.form { 1 } else { shape.size };
        let has_value = self.ledger().is_none_or(|ledger| ledger.has_value(at.span(size)));

        let content = match shape.form {
            Form::Array { .. } | Form::Record { .. }
                if self.parts == 0 || self.depth == MAX_DEPTH =>
            {
                Content::LeftOut
            }
            Form::Array { count, .. } => return self.array(at, id, count.unwrap_or_default()),
            Form::Record { .. } => self.record(at, id),
            Form::Opaque => return Value { content: Content::Opaque, is_changed: false },
            _ if !has_value => Content::Unset,
            _ => self.simple(at, id),
        };
        Value { content, is_changed: self.is_changed(at, shape.size) }
    }

    fn simple(self, at: Pointer, id: ShapeId) -> Content {
        let memory = self.stopped.memory;
        let size = self.outline()[id].size;
        match self.outline()[id].form {
            Form::Whole(width) | Form::Boolean(width) | Form::Enumeration(width, _) => {
                self.ordinal(width.load(memory, at.linear()), id)
            }
            Form::Char => self.ordinal(memory.byte(at).into(), id),
            Form::Real(format) => Content::Real(format.load(memory, at.linear())),
            Form::String => {
                let codes = memory.string(at).iter().take(usize::from(size) - 1);
                Content::Text(codes.map(|&code| self.character(code)).collect())
            }
            Form::Pointer(target) => Content::Pointer(self.target(memory.pointer(at), target)),
            Form::Set { first_byte, element } => {
                self.set(memory.bytes(at, size), first_byte, element)
            }
            _ => self.routine(memory.pointer(at)),
        }
    }

    pub fn character(self, code: u8) -> char {
        if code < b' ' { code.into() } else { self.stopped.code_page.to_char(code) }
    }

    pub fn ordinal(self, number: i32, id: ShapeId) -> Content {
        match &self.outline()[id].form {
            Form::Char => Content::Char(self.character(number as u8)),
            Form::Boolean(_) => Content::Boolean(number != 0),
            Form::Enumeration(_, names) if let Some(name) = names.get(number as usize) => {
                Content::Named(name.clone())
            }
            _ => Content::Whole(number),
        }
    }

    pub fn set(self, bytes: &[u8], first_byte: u16, element: ShapeId) -> Content {
        let bits = (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1);
        let member = |bit| self.ordinal(i32::from(8 * first_byte) + bit as i32, element);
        Content::Set(bits.map(member).collect())
    }

    fn routine(self, address: Pointer) -> Content {
        let program = self.stopped.program;
        match program.routine_at(address).and_then(|id| program.routines.get(usize::from(id.0))) {
            Some(routine) => Content::Named(Name::new(&routine.name)),
            None if address == Pointer::NIL => Content::Pointer(Target::Nil),
            None => Content::Pointer(Target::Elsewhere(address)),
        }
    }

    pub fn target(self, at: Pointer, shape: ShapeId) -> Target {
        if at == Pointer::NIL {
            return Target::Nil;
        }
        match self.ledger().and_then(|ledger| ledger.block_at(at.linear())) {
            Some(block) if block.start == at.linear() => {
                Target::Block(BlockView { block, at, shape })
            }
            _ => self.stopped.owner_of(at, shape).map_or(Target::Elsewhere(at), Target::Variable),
        }
    }

    /// An open array's count is not in its shape.
    pub fn array(self, at: Pointer, id: ShapeId, count: usize) -> Value {
        let Form::Array { index, first, element, .. } = self.outline()[id].form else {
            return self.value(at, id);
        };
        let stride = self.outline()[element].size;
        let place_of = |place: usize| at.plus(stride.wrapping_mul(place as u16));
        let is_simple =
            !matches!(self.outline()[element].form, Form::Array { .. } | Form::Record { .. });
        let shown = count.min(if is_simple {
            self.parts
        } else {
            self.parts.min(FEW_ELEMENTS * self.stopped.room)
        });

        let count = count.min(1 << 16);
        let changed = (0..count).find(|&place| self.is_changed(place_of(place), stride));
        let start = changed.map_or(0, |place| place / shown.max(1) * shown).min(count - shown);
        let inner = self.shared_by(shown);
        let with_index = |place: usize| {
            (
                self.ordinal(first.wrapping_add(place as i32), index),
                inner.value(place_of(place), element),
            )
        };

        let elements = (start..start + shown).map(with_index).collect();
        let content = Content::Array(Array { elements, left_out: (start, count - start - shown) });
        Value { content, is_changed: changed.is_some() }
    }

    fn record(self, at: Pointer, declared: ShapeId) -> Content {
        let outline = self.outline();
        let fields: Vec<_> =
            outline.fields_of(self.real_type(at, declared)).take(self.parts).collect();
        let is_large =
            |id: ShapeId| matches!(outline[id].form, Form::Array { .. } | Form::Record { .. });
        let inner = self.shared_by(fields.iter().filter(|field| is_large(field.shape)).count());

        let values = fields
            .iter()
            .map(|field| (field.name.clone(), inner.value(at.plus(field.offset), field.shape)));
        Content::Record(values.collect())
    }

    /// An object may be a descendant of the type that it is known by.
    fn real_type(self, at: Pointer, declared: ShapeId) -> ShapeId {
        match self.outline()[declared].form {
            Form::Record { table_field: Some(field), .. }
                if self.ledger().is_some_and(|ledger| ledger.has_value(at.plus(field).span(2))) =>
            {
                let table = self.stopped.memory.word(at.plus(field));
                self.outline().objects.get(&table).copied().unwrap_or(declared)
            }
            _ => declared,
        }
    }

    /// A record of one field is as large as that field, so the sizes alone do not tell.
    fn is_all_of(self, id: ShapeId, wanted: ShapeId) -> bool {
        let outline = self.outline();
        let has_parts =
            |id: ShapeId| matches!(outline[id].form, Form::Array { .. } | Form::Record { .. });
        let is_object = matches!(outline[id].form, Form::Record { parent: Some(_), .. });
        outline[wanted].size == 0
            || (outline[id].size <= outline[wanted].size || is_object)
                && has_parts(id) == has_parts(wanted)
    }

    /// Makes `owner` name the part of itself that is `offset` bytes in, and has the `wanted` shape.
    pub fn narrow(
        self,
        mut owner: Owner,
        mut id: ShapeId,
        mut offset: usize,
        wanted: ShapeId,
    ) -> Owner {
        let outline = self.outline();
        for _ in 0..MAX_DEPTH {
            match outline[id].form {
                _ if offset == 0 && self.is_all_of(id, wanted) => break,
                Form::Array { index, first, element, .. } => {
                    let stride = usize::from(outline[element].size).max(1);
                    let index = self.ordinal(first.wrapping_add((offset / stride) as i32), index);
                    owner.path += &format!("[{index}]");
                    (id, offset) = (element, offset % stride);
                }
                Form::Record { .. }
                    if let Some(field) = outline
                        .fields_of(id)
                        .filter(|field| usize::from(field.offset) <= offset)
                        .last() =>
                {
                    owner.path += &format!(".{}", field.name);
                    (id, offset) = (field.shape, offset - usize::from(field.offset));
                }
                _ => break,
            }
        }
        owner
    }
}
