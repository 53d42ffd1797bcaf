//! How a Rust function's signature becomes a list of kinds, and its arguments a list of values.

use crate::language::{Message, Part, Sentence, sentence};
use retrobgi::{Image, Stop};
use std::rc::Rc;

/// What a parameter or a result is, as far as a caller must know.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number(&'static Numbers),
    /// Borland's number for a driver.
    Driver,
    /// The number of one of that driver's modes.
    Mode,
    Text,
    /// A folder's name, which a scene may leave out.
    Folder,
    /// Eight bytes.
    Pattern,
    /// A count of up to 16, and a byte for each.
    Palette,
    /// Two Integers for each point.
    Points,
    Image,
    /// The bytes of the Pascal record with this name.
    Record(&'static str),
}

#[derive(PartialEq)]
pub struct Numbers {
    pub pascal_type: &'static str,
    /// What a scene may write, in words and as a range.
    pub description: Description,
    pub lowest: i32,
    pub highest: i32,
}

#[derive(PartialEq)]
pub enum Description {
    /// With gaps for the lowest and the highest.
    Range(Sentence),
    /// The names of all but the last, and that of the last.
    Names(&'static str, &'static str),
}

impl Numbers {
    pub fn in_words(&self) -> Message {
        match self.description {
            Description::Range(sentence) => Message::Sentence(
                sentence,
                vec![self.lowest.to_message(), self.highest.to_message()],
            ),
            Description::Names(others, last) => sentence!(OneOf, others, last),
        }
    }
}

#[derive(Clone)]
pub enum Value {
    Number(i32),
    /// A string's characters, or an array or a record as Pascal stores it.
    Bytes(Vec<u8>),
    Image(Rc<Image>),
}

/// A type that a call can take.
pub trait Parameter: Sized {
    const KIND: Kind;

    /// `None` if the value stands for nothing of this type.
    fn from_value(value: &Value) -> Option<Self>;
}

/// A type that a call can give back: nothing, one value or two.
pub trait Reply {
    fn kinds() -> Vec<Kind>;

    fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop>;
}

impl Reply for () {
    fn kinds() -> Vec<Kind> {
        Vec::new()
    }

    fn deliver(self, _: &mut Vec<Value>) -> Result<(), Stop> {
        Ok(())
    }
}

impl<A: Reply, B: Reply> Reply for (A, B) {
    fn kinds() -> Vec<Kind> {
        [A::kinds(), B::kinds()].concat()
    }

    fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop> {
        self.0.deliver(values)?;
        self.1.deliver(values)
    }
}

impl<R: Reply> Reply for Result<R, Stop> {
    fn kinds() -> Vec<Kind> {
        R::kinds()
    }

    fn deliver(self, values: &mut Vec<Value>) -> Result<(), Stop> {
        self?.deliver(values)
    }
}

/// A function of a `Unit`, such as Graph, and of the `Parameters` in a tuple.
pub trait Function<Unit, Parameters, R> {
    fn kinds() -> Vec<Kind>;

    /// Whether each argument suits its parameter.
    fn fits(arguments: &[Value]) -> bool;

    /// `None`, with nothing done, if an argument is missing or does not suit its parameter.
    fn call(&self, unit: &mut Unit, arguments: &[Value]) -> Option<R>;
}

/// Rust has no way to say "any number of parameters", so this says it for one number.
macro_rules! function_of {
    ($($argument:ident: $Parameter:ident),*) => {
        impl<F, Unit, R, $($Parameter: Parameter),*> Function<Unit, ($($Parameter,)*), R> for F
        where
            F: Fn(&mut Unit, $($Parameter),*) -> R,
        {
            fn kinds() -> Vec<Kind> {
                vec![$($Parameter::KIND),*]
            }

            fn fits(arguments: &[Value]) -> bool {
                matches!(arguments, [$($argument),*] if true $(&& $Parameter::from_value($argument).is_some())*)
            }

            #[inline]
            fn call(&self, unit: &mut Unit, arguments: &[Value]) -> Option<R> {
                let [$($argument),*] = arguments else { return None };
                Some(self(unit, $($Parameter::from_value($argument)?),*))
            }
        }
    };
}

function_of!();
function_of!(a: A);
function_of!(a: A, b: B);
function_of!(a: A, b: B, c: C);
function_of!(a: A, b: B, c: C, d: D);
function_of!(a: A, b: B, c: C, d: D, e: E);
function_of!(a: A, b: B, c: C, d: D, e: E, g: G);
