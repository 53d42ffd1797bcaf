//! A variable's value as a short text, in Pascal's own notation where there is one.

use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::outline::{Home, Shape, Variable};
use retrobgi::charset::CodePage;
use std::rc::Rc;

/// A longer value is cut off.
const MAX_LENGTH: usize = 48;
const MAX_ELEMENTS: usize = 16;

pub struct Reader<'a> {
    pub memory: &'a Memory,
    pub code_page: CodePage,
}

impl Variable {
    /// `frame` is what BP points at.
    pub fn home_in(&self, frame: Pointer) -> Pointer {
        match self.home {
            Home::Fixed(address) => address,
            Home::Frame(offset) => frame.plus(offset as u16),
        }
    }
}

impl Reader<'_> {
    pub fn variable(&self, variable: &Variable, frame: Pointer) -> String {
        let home = variable.home_in(frame);
        let at =
            variable.behind_pointer.map_or(home, |offset| self.memory.pointer(home).plus(offset));

        let text = match &*variable.shape {
            // Its highest index was pushed after its address.
            Shape::Array { count: None, stride, element } => {
                let count =
                    u64::from(self.memory.word(home.plus(2u16.wrapping_neg())).wrapping_add(1));
                self.elements(at, count, *stride, element)
            }
            shape => self.value(at, shape),
        };
        cut(text, MAX_LENGTH)
    }

    fn value(&self, at: Pointer, shape: &Shape) -> String {
        let memory = self.memory;
        match shape {
            Shape::Whole(width) | Shape::Boolean(width) | Shape::Enumeration(width, _) => {
                self.ordinal(width.load(memory, at.linear()), shape)
            }
            Shape::Char => self.ordinal(memory.byte(at).into(), shape),
            Shape::Real(format) => real(format.load(memory, at.linear())),
            Shape::String(capacity) => {
                self.quoted(memory.bytes(at.plus(1), memory.byte(at).min(*capacity).into()))
            }
            Shape::Pointer(target) => match memory.pointer(at) {
                Pointer::NIL => "nil".into(),
                pointer => format!("→{}", self.value(pointer, target)),
            },
            Shape::Array { count, stride, element } => {
                self.elements(at, count.unwrap_or(0), *stride, element)
            }
            Shape::Record(fields) => {
                let field = |(name, offset, shape): &(_, u16, Rc<Shape>)| {
                    format!("{name}:{}", self.value(at.plus(*offset), shape))
                };
                format!("({})", fields.iter().map(field).collect::<Vec<_>>().join(" "))
            }
            Shape::Set { bytes: (first, count), element } => {
                let bytes = memory.bytes(at, *count);
                let members =
                    (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1);
                list(members.map(|bit| self.ordinal(i32::from(8 * first) + bit as i32, element)))
            }
            Shape::NotShown => "...".into(),
        }
    }

    fn ordinal(&self, value: i32, shape: &Shape) -> String {
        match shape {
            Shape::Char => self.quoted(&[value as u8]),
            Shape::Boolean(_) => if value == 0 { "FALSE" } else { "TRUE" }.into(),
            Shape::Enumeration(_, names) if let Some(name) = names.get(value as usize) => {
                name.to_string()
            }
            _ => value.to_string(),
        }
    }

    fn elements(&self, at: Pointer, count: u64, stride: u16, element: &Shape) -> String {
        list(
            (0..count).map(|index| self.value(at.plus(stride.wrapping_mul(index as u16)), element)),
        )
    }

    /// A control character is its code after `#`.
    fn quoted(&self, codes: &[u8]) -> String {
        let piece = |codes: &[u8]| -> String {
            if codes[0] < b' ' {
                return codes.iter().map(|code| format!("#{code}")).collect();
            }
            let text: String = codes.iter().map(|&code| self.code_page.to_char(code)).collect();
            format!("'{}'", text.replace('\'', "''"))
        };
        let pieces = codes.chunk_by(|a, b| (*a < b' ') == (*b < b' '));
        if codes.is_empty() { "''".into() } else { pieces.map(piece).collect() }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("[");
    for (index, item) in items.enumerate() {
        if index > 0 {
            text.push(',');
        }
        if index == MAX_ELEMENTS || text.len() > MAX_LENGTH {
            return text + "...]";
        }
        text += &item;
    }
    text + "]"
}

/// With five significant digits, and no zeros at the end.
fn real(value: f64) -> String {
    let rounded: f64 = format!("{value:.4e}").parse().unwrap_or(value);
    match value.abs() {
        0.0 | 1e-4..1e5 => rounded.to_string(),
        1e5..1e11 => format!("{value:.0}"),
        _ => format!("{rounded:E}"),
    }
}

pub fn cut(mut text: String, length: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(length) {
        text.replace_range(end.., "...");
    }
    text
}
