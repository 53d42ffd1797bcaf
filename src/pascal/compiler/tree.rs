//! A routine after checking: a flat list of statements, in which no name or type is left.
//!
//! A string, a set, an array or a record is never a value here. Its address is.

use super::syntax::Position;
use crate::pascal::code::built_in::{BuiltIn, USUAL_NANOS};
use crate::pascal::code::functions::Function;
use crate::pascal::code::integer::{IntegerOp, Relation, Width};
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{Bounds, RoutineId};
use crate::pascal::code::real::{Format, Precision, RealOp};
use crate::pascal::code::source::Span;
use crate::pascal::code::watch::Guard;

/// How a value that fits a register is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Whole(Width),
    Real(Format),
}

impl Scalar {
    pub const WORD: Self = Self::Whole(Width::Word);
    pub const POINTER: Self = Self::Whole(Width::LongInt);

    pub fn size(self) -> u16 {
        match self {
            Self::Whole(width) => width.size(),
            Self::Real(format) => format.size(),
        }
    }

    /// Even a byte takes a word of the stack.
    pub fn pushed_size(self) -> u16 {
        self.size().max(2)
    }
}

#[derive(Clone)]
pub enum Place {
    Global(u16),
    /// From BP.
    Local(i32),
    /// So many bytes after where a pointer points.
    At(Box<Expr>, u16),
    Element {
        array: Box<Place>,
        index: Box<Expr>,
        scale: u16,
        offset: u16,
    },
}

pub type Pair = Box<[Expr; 2]>;

#[derive(Clone)]
pub enum Expr {
    Integer(i32),
    Real(f64),
    Load(Place, Scalar),
    Address(Place),
    /// The pointer to an offset in the stack.
    InStack(Box<Expr>),
    Calculate(IntegerOp, Width, Pair),
    /// Its value, which must be in this range.
    Checked(Box<Expr>, Bounds),
    /// An address, of which that must hold. The span is for the message.
    Guarded(Box<Expr>, Guard, Span),
    ToReal(Box<Expr>),
    CalculateReal(RealOp, Precision, Pair),
    CompareReals(Relation, Pair),
    Compare(Relation, Pair),
    /// Whether the value is in one of these ranges.
    Among(Box<Expr>, Vec<(i32, i32)>),
    /// These two stop as soon as the result is known.
    And(Pair),
    Or(Pair),
    Not(Box<Expr>),
    /// With how long it takes on 3,000 cycles. For the order of evaluation it is a call.
    Function(Function, Box<Expr>, u32),
    Call(Callee, Vec<(Expr, Scalar)>),
    BuiltIn {
        routine: BuiltIn,
        /// How long it takes on 3,000 cycles.
        nanos: u32,
        arguments: Vec<Expr>,
        /// For a routine that returns a string, where to store it.
        text_result: Option<Place>,
    },
}

#[derive(Clone)]
pub enum Callee {
    Routine(RoutineId),
    Address(Box<Expr>),
    /// Where the object has its table of methods, and where that has this one.
    Virtual {
        table_field: u16,
        entry: u16,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

pub enum Action {
    Store(Place, Scalar, Expr),
    Increase(Place, Width, Expr),
    Evaluate(Expr),
    /// A call of the debugger, which takes no time.
    Explain(Expr),
    Label(Label),
    Goto(Label),
    GotoIf(Expr, Label),
    /// Goes to the label of the first range that has the value, if one has.
    Switch(Expr, Vec<((i32, i32), Label)>),
    /// Unless a global or local variable has reached the limit that is in the frame, steps it
    /// and goes back to the loop's body.
    NextTurn {
        variable: Place,
        width: Width,
        limit: i16,
        step: i8,
        body: Label,
    },
    Return(Option<Expr>),
}

pub struct Statement {
    pub action: Action,
    pub position: Position,
    /// Whether it is part of a loop that does nothing but count.
    pub is_delay: bool,
}

impl Place {
    pub fn at(pointer: Expr) -> Self {
        match pointer {
            Expr::Address(place) => place,
            pointer => Self::At(Box::new(pointer), 0),
        }
    }

    pub fn plus(self, bytes: i32) -> Self {
        let moved = |offset: u16| offset.wrapping_add(bytes as u16);
        match self {
            Self::Global(offset) => Self::Global(moved(offset)),
            Self::Local(offset) => Self::Local(offset.wrapping_add(bytes) % (1 << 16)),
            Self::At(pointer, offset) => Self::At(pointer, moved(offset)),
            Self::Element { array, index, scale, offset } => {
                Self::Element { array, index, scale, offset: moved(offset) }
            }
        }
    }

    /// Whether it is reached with no calculation.
    pub fn is_direct(&self) -> bool {
        matches!(self, Self::Global(_) | Self::Local(_))
    }

    pub fn has_call(&self) -> bool {
        match self {
            Self::Global(_) | Self::Local(_) => false,
            Self::At(pointer, _) => pointer.has_call(),
            Self::Element { array, index, .. } => array.has_call() || index.has_call(),
        }
    }

    pub fn load(self, width: Width) -> Expr {
        Expr::Load(self, Scalar::Whole(width))
    }

    pub fn load_pointer(self) -> Expr {
        Expr::Load(self, Scalar::POINTER)
    }

    pub fn address(self) -> Expr {
        Expr::Address(self)
    }

    /// The same, but a plain number if the address is known already.
    pub fn constant_address(self) -> Expr {
        match &self {
            &Self::Global(offset) => Pointer::global(offset).into(),
            Self::At(pointer, offset) => match **pointer {
                Expr::Integer(fixed) => Pointer::from(fixed).plus(*offset).into(),
                _ => self.address(),
            },
            _ => self.address(),
        }
    }
}

impl From<Pointer> for Expr {
    fn from(pointer: Pointer) -> Self {
        Self::Integer(pointer.into())
    }
}

impl From<u16> for Expr {
    fn from(number: u16) -> Self {
        Self::Integer(number.into())
    }
}

impl Expr {
    /// A call of one of our own routines.
    pub fn built_in(routine: BuiltIn, arguments: impl Into<Vec<Self>>) -> Self {
        Self::BuiltIn {
            routine,
            nanos: USUAL_NANOS,
            arguments: arguments.into(),
            text_result: None,
        }
    }

    /// Says how long such a call takes on 3,000 cycles.
    pub fn taking(mut self, time: u32) -> Self {
        if let Self::BuiltIn { nanos, .. } = &mut self {
            *nanos = time;
        }
        self
    }

    /// Says where such a call stores the string that it returns.
    pub fn storing_in(mut self, place: Place) -> Self {
        if let Self::BuiltIn { text_result, .. } = &mut self {
            *text_result = Some(place);
        }
        self
    }

    pub fn given_to(self, function: Function, nanos: u32) -> Self {
        Self::Function(function, Box::new(self), nanos)
    }

    pub fn calculate(self, op: IntegerOp, width: Width, right: Self) -> Self {
        Self::Calculate(op, width, Box::new([self, right]))
    }

    /// The value's low bits, as that width has them.
    pub fn wrapped(self, width: Width) -> Self {
        match self {
            _ if width == Width::LongInt => self,
            Self::Integer(value) => Self::Integer(width.wrap(value)),
            _ => self.calculate(IntegerOp::Add, width, Self::Integer(0)),
        }
    }

    pub fn compare(self, relation: Relation, right: Self) -> Self {
        Self::Compare(relation, Box::new([self, right]))
    }

    pub fn differs_from_zero(self) -> Self {
        self.compare(Relation::NOT_EQUAL, Self::Integer(0))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn has_call(&self) -> bool {
        match self {
            Self::Integer(_) | Self::Real(_) => false,
            Self::Function(..) | Self::Call(..) | Self::BuiltIn { .. } => true,
            Self::Load(place, _) | Self::Address(place) => place.has_call(),
            Self::InStack(value)
            | Self::Checked(value, _)
            | Self::Guarded(value, ..)
            | Self::ToReal(value)
            | Self::Among(value, _)
            | Self::Not(value) => value.has_call(),
            Self::Calculate(_, _, pair)
            | Self::CalculateReal(_, _, pair)
            | Self::CompareReals(_, pair)
            | Self::Compare(_, pair)
            | Self::And(pair)
            | Self::Or(pair) => pair[1].has_call() || pair[0].has_call(),
        }
    }
}
