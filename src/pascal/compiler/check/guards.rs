//! For `--checks`: has the program look for the mistakes that Turbo Pascal let pass. A false alarm
//! is worse than a miss, so what old programs do on purpose is left alone.

use super::operand::{Form, Operand};
use super::{Checked, Checker};
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::watch::Guard;
use crate::pascal::compiler::syntax::{Span, Switch};
use crate::pascal::compiler::tree::{Expr, Place};

impl Checker {
    fn is_guarding(&self) -> bool {
        self.settings.checks && !self.module.is_built_in
    }

    /// Whether a switch for a check is off only because the source says nothing of it.
    pub(super) fn is_implied(&self, switch: Switch) -> bool {
        self.is_guarding() && !self.module.switches.is_chosen(switch) && !self.is_wrapping_meant
    }

    pub(super) fn checks(&self, switch: Switch) -> bool {
        self.is_on(switch) || self.is_implied(switch)
    }

    /// Reads something whose numbers may leave their ranges on purpose, as an address's do.
    pub(super) fn wrapping<T>(&mut self, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = std::mem::replace(&mut self.is_wrapping_meant, true);
        let read = read(self);
        self.is_wrapping_meant = outer;
        read
    }

    /// A value that is about to be stored in that `range`. Words that wrap on their way to an
    /// Integer do no harm, as in `X := Random(21) - 10`, so only their true result is checked.
    pub(super) fn as_meant(&self, value: Expr, range: (i32, i32)) -> Expr {
        let is_signed = range.0 < 0 && Width::Integer.holds(range);
        if is_signed && self.is_implied(Switch::OverflowChecks) {
            without_wrapping(value)
        } else {
            value
        }
    }

    /// A register's bits are as good with a sign as without, as in `Found := R.AX`.
    pub(super) fn only_changes_sign(&self, from: Width, to: (i32, i32)) -> bool {
        let others = [Width::Byte, Width::ShortInt, Width::Word, Width::Integer];
        self.touches_hardware.get()
            && others.into_iter().any(|other| other.size() == from.size() && other.range() == to)
    }

    /// The place of a variable whose value is about to be used. Of a string or a set, the first
    /// byte tells whether it has one.
    pub(super) fn place_to_read(&self, operand: Operand) -> Checked<Place> {
        let size =
            if self.types.scalar(operand.ty).is_some() { self.types.size(operand.ty) } else { 1 };
        let start = operand.position;
        let end = operand.as_variable().and_then(|variable| variable.spelling_end);
        let place = self.place_of_variable(operand)?;

        Ok(match end {
            Some(end) if self.is_guarding() && !is_global(&place) => {
                Place::at(guarded(place.address(), Guard::Value(size), Span { start, end }))
            }
            _ => place,
        })
    }

    /// What the pointer that has just been read points at.
    pub(super) fn place_behind(&self, pointer: Operand) -> Checked<Place> {
        let span = Span { start: pointer.position, end: self.module.end_of_taken };
        Ok(Place::at(match self.scalar(pointer)? {
            known @ (Expr::Integer(_) | Expr::Address(_)) => known,
            pointer if self.is_guarding() => guarded(pointer, Guard::Target, span),
            pointer => pointer,
        }))
    }

    /// At a function's end.
    pub(super) fn guard_result(&mut self) -> Checked<()> {
        let routine = self.body()?.routine;
        let end = self.body()?.position;
        if self.is_guarding()
            && !self.compiled(routine).is_machine_code
            && let Some((place, scalar)) = self.result_place()?
        {
            let size = scalar.map_or(1, |scalar| scalar.size());
            let span = Span { start: end, end: end.offset };
            self.evaluate(guarded(place.address(), Guard::Result(size), span))?;
        }
        Ok(())
    }
}

fn guarded(address: Expr, guard: Guard, span: Span) -> Expr {
    Expr::Guarded(Box::new(address), guard, span)
}

/// It has the same low word.
fn without_wrapping(value: Expr) -> Expr {
    use IntegerOp::{CheckedAdd, CheckedMultiply, CheckedSubtract};
    match value {
        Expr::Calculate(
            op @ (CheckedAdd | CheckedSubtract | CheckedMultiply),
            Width::Word | Width::LongInt,
            pair,
        ) => Expr::Calculate(op, Width::LongInt, Box::new(pair.map(without_wrapping))),
        other => other,
    }
}

/// Whether a value is bits, of which those that do not fit are meant to fall off.
pub fn is_bit_pattern(value: &Expr) -> bool {
    matches!(value, Expr::Calculate(IntegerOp::ShiftLeft | IntegerOp::Or | IntegerOp::Xor, ..))
}

/// Those start as zero.
fn is_global(place: &Place) -> bool {
    match place {
        Place::Element { array, .. } => is_global(array),
        place => matches!(place, Place::Global(_)),
    }
}

/// For a variable of which only the address is wanted: `Seg(P^)` follows no pointer.
pub fn unfollowed(mut operand: Operand) -> Operand {
    if let Form::Variable(variable) = &mut operand.form {
        let mut place = &mut variable.place;
        while let Place::Element { array, .. } = place {
            place = array;
        }
        if let Place::At(pointer, _) = place
            && let Expr::Guarded(inner, Guard::Target, _) = &**pointer
        {
            *pointer = inner.clone();
        }
    }
    operand
}
