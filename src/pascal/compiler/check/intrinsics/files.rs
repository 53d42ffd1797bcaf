//! The routines that take any kind of file, or that may be given none.

use super::{Table, procedure};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::memory::Pointer;
use crate::pascal::compiler::check::operand::Operand;
use crate::pascal::compiler::check::types::{Type, TypeId};
use crate::pascal::compiler::check::{Checked, Checker};
use crate::pascal::compiler::syntax::{Position, Switch, Symbol};
use crate::pascal::compiler::tree::{Expr, Place};

pub const ALL: Table = &[
    ("Assign", assign),
    ("BlockRead", |checker, position| transfer_block(checker, position, BuiltIn::BlockRead)),
    ("BlockWrite", |checker, position| transfer_block(checker, position, BuiltIn::BlockWrite)),
    ("Close", close),
    ("Eof", eof),
    ("Eoln", |checker, position| text_test(checker, position, BuiltIn::Eoln)),
    ("Rename", rename),
    ("Reset", |checker, position| open(checker, position, BuiltIn::ResetText, BuiltIn::ResetFile)),
    ("Rewrite", |checker, position| {
        open(checker, position, BuiltIn::RewriteText, BuiltIn::RewriteFile)
    }),
    ("SeekEof", |checker, position| text_test(checker, position, BuiltIn::SeekEof)),
    ("SeekEoln", |checker, position| text_test(checker, position, BuiltIn::SeekEoln)),
    ("SetTextBuf", set_text_buf),
];

/// The size of an untyped file's records, unless it is opened with another.
const USUAL_RECORD: u16 = 128;

impl Checker {
    /// Under `{$I+}`, a failure of this call is a run-time error.
    pub(in crate::pascal::compiler::check) fn io_checked(&self, call: Expr) -> Expr {
        if self.is_on(Switch::IoChecks) {
            Expr::built_in(BuiltIn::CheckIoResult, [call]).taking(1000)
        } else {
            call
        }
    }

    /// An opening parenthesis, and a file's type and address.
    fn file_argument(&mut self) -> Checked<(TypeId, Expr)> {
        self.expect(Symbol::Open)?;
        let file = self.variable()?;
        if !self.types.is_file(file.ty) {
            return Err(self.mismatch(sentence!(FileVariable), &file));
        }
        Ok((file.ty, self.place_of_variable(file)?.address()))
    }

    /// A comma, and a file's name as a string or a PChar.
    fn file_name(&mut self) -> Checked<Expr> {
        self.expect(Symbol::Comma)?;
        let name = self.expression()?;
        if !self.types.is_pchar(name.ty) && !self.types.is_zero_based_text(name.ty) {
            return self.string(name);
        }
        let text = Expr::built_in(BuiltIn::StringOfPChar, [self.convert(name, TypeId::PCHAR)?]);
        Ok(text.storing_in(self.temporary(256)?))
    }

    /// The closing parenthesis of a call that can fail.
    fn end_io_call(&mut self, position: Position, ty: TypeId, call: Expr) -> Checked<Operand> {
        self.expect(Symbol::Close)?;
        Ok(position.value(ty, self.io_checked(call)))
    }

    pub(super) fn standard_input(&self) -> Place {
        Place::Global(self.emitter.program.system.input.offset)
    }
}

fn assign(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let (ty, file) = checker.file_argument()?;
    let name = checker.file_name()?;
    checker.expect(Symbol::Close)?;
    let function = if ty == TypeId::TEXT { BuiltIn::AssignText } else { BuiltIn::AssignFile };
    procedure(position, Expr::built_in(function, [file, name]))
}

fn rename(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let (_, file) = checker.file_argument()?;
    let name = checker.file_name()?;
    checker.end_io_call(
        position,
        TypeId::NOTHING,
        Expr::built_in(BuiltIn::RenameFile, [file, name]),
    )
}

fn open(
    checker: &mut Checker,
    position: Position,
    open_text: BuiltIn,
    open_binary: BuiltIn,
) -> Checked<Operand> {
    let (ty, file) = checker.file_argument()?;
    let call = match checker.types[ty] {
        Type::File(TypeId::UNTYPED) => {
            Expr::built_in(open_binary, [file, checker.optional_value(TypeId::WORD, USUAL_RECORD)?])
        }
        Type::File(component) => {
            Expr::built_in(open_binary, [file, checker.types.size(component).into()])
        }
        _ => Expr::built_in(open_text, [file]),
    };
    checker.end_io_call(position, TypeId::NOTHING, call)
}

fn close(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let (ty, file) = checker.file_argument()?;
    let call = if ty == TypeId::TEXT {
        Expr::built_in(BuiltIn::CloseText, [file])
    } else {
        Expr::built_in(BuiltIn::CloseFile, [file])
    };
    checker.end_io_call(position, TypeId::NOTHING, call)
}

fn eof(checker: &mut Checker, position: Position) -> Checked<Operand> {
    if !checker.is_at(Symbol::Open) {
        return text_test(checker, position, BuiltIn::EofOfText);
    }

    let (ty, file) = checker.file_argument()?;
    let call = if ty == TypeId::TEXT {
        Expr::built_in(BuiltIn::EofOfText, [file])
    } else {
        Expr::built_in(BuiltIn::EofOfFile, [file])
    };
    checker.end_io_call(position, TypeId::BOOLEAN, call)
}

/// With no file, it is about Input.
fn text_test(checker: &mut Checker, position: Position, test: BuiltIn) -> Checked<Operand> {
    if !checker.is_at(Symbol::Open) {
        let call = Expr::built_in(test, [checker.standard_input().address()]);
        return Ok(position.value(TypeId::BOOLEAN, checker.io_checked(call)));
    }

    let (ty, file) = checker.file_argument()?;
    if ty != TypeId::TEXT {
        return Err(position.refuses(sentence!(NotTextFile)));
    }
    checker.end_io_call(position, TypeId::BOOLEAN, Expr::built_in(test, [file]))
}

fn transfer_block(
    checker: &mut Checker,
    position: Position,
    transfer: BuiltIn,
) -> Checked<Operand> {
    let (_, file) = checker.file_argument()?;
    checker.expect(Symbol::Comma)?;
    let buffer = checker.any_variable()?;
    let count = checker.next_value(TypeId::WORD)?;
    let done =
        if checker.accept(Symbol::Comma)? { checker.word_variable()? } else { Pointer::NIL.into() };
    checker.end_io_call(
        position,
        TypeId::NOTHING,
        Expr::built_in(transfer, [file, buffer, count, done]),
    )
}

fn set_text_buf(checker: &mut Checker, position: Position) -> Checked<Operand> {
    let (_, file) = checker.file_argument()?;
    checker.expect(Symbol::Comma)?;
    let buffer = checker.variable()?;
    let size = checker.optional_value(TypeId::WORD, checker.types.size(buffer.ty))?;
    checker.expect(Symbol::Close)?;
    procedure(
        position,
        Expr::built_in(
            BuiltIn::SetTextBuffer,
            [file, checker.place_of_variable(buffer)?.address(), size],
        ),
    )
}
