//! A checked expression: its type, and whether it is a constant, a variable or only a value.

use super::types::TypeId;
use crate::pascal::compiler::syntax::Position;
use crate::pascal::compiler::tree::{Expr, Place};
use std::rc::Rc;

#[derive(Clone)]
pub struct Operand {
    pub ty: TypeId,
    pub form: Form,
    pub position: Position,
}

#[derive(Clone)]
pub enum Form {
    Constant(Constant),
    Variable(Variable),
    /// For a string or a set, it is the address of a temporary one of full size.
    Value(Expr),
}

#[derive(Clone)]
pub enum Constant {
    /// An ordinal or a pointer.
    Whole(i32),
    Real(f64),
    Text(Rc<[u8]>),
    Set(SetBits),
}

#[derive(Clone)]
pub struct Variable {
    pub place: Place,
    pub is_read_only: bool,
    /// For an open array or an open string, where its highest index is.
    pub high: Option<Place>,
    /// Where its spelling in the source ends, if it is one that can be without a value.
    pub spelling_end: Option<u32>,
}

/// A set of full size, with a bit for each of 256 elements.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SetBits(pub [u8; 32]);

impl SetBits {
    pub fn include(&mut self, element: u8) {
        self.0[usize::from(element / 8)] |= 1 << (element % 8);
    }

    pub fn contains(&self, element: u8) -> bool {
        self.0[usize::from(element / 8)] >> (element % 8) & 1 == 1
    }

    /// Its runs of neighbouring elements.
    pub fn ranges(&self) -> Vec<(i32, i32)> {
        let elements: Vec<i32> =
            (0..=255).filter(|&element| self.contains(element)).map(i32::from).collect();
        elements.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1])).collect()
    }
}

/// These make an operand that starts at a position.
impl Position {
    pub(super) fn constant(self, ty: TypeId, constant: Constant) -> Operand {
        Operand { ty, form: Form::Constant(constant), position: self }
    }

    pub(super) fn whole(self, ty: TypeId, value: i32) -> Operand {
        self.constant(ty, Constant::Whole(value))
    }

    /// An expression that is only a number is a constant.
    pub(super) fn value(self, ty: TypeId, value: Expr) -> Operand {
        match value {
            Expr::Integer(number) => self.whole(ty, number),
            value => Operand { ty, form: Form::Value(value), position: self },
        }
    }

    pub(super) fn variable(self, ty: TypeId, place: Place) -> Operand {
        Operand {
            ty,
            form: Form::Variable(Variable {
                place,
                is_read_only: false,
                high: None,
                spelling_end: None,
            }),
            position: self,
        }
    }

    /// What a procedure leaves, once its statements have been added.
    pub(super) fn nothing(self) -> Operand {
        self.whole(TypeId::NOTHING, 0)
    }
}

impl Operand {
    pub fn whole_constant(&self) -> Option<i32> {
        if let Form::Constant(Constant::Whole(value)) = self.form { Some(value) } else { None }
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        if let Form::Variable(variable) = &self.form { Some(variable) } else { None }
    }
}
