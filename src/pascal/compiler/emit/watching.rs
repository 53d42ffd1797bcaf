//! The instructions for the ledger. Every store passes through here, so none can be forgotten.

use super::Emitter;
use crate::pascal::code::memory::Pointer;
use crate::pascal::code::program::{Op, Register, Source};
use crate::pascal::code::source::Span;
use crate::pascal::code::watch::{Guard, Watch};
use crate::pascal::compiler::tree::{Action, Expr, Label, Statement};
use std::collections::HashMap;

/// A store is a whole statement, whose operands are in the registers below this one.
const SPARE: Register = 3;

impl Emitter {
    pub(super) fn watch(&mut self, watch: Watch) {
        if self.keeps_ledger {
            self.push(Op::Watch(watch));
        }
    }

    /// Before an instruction, which may be a store.
    pub(super) fn watch_any_write(&mut self, op: Op) {
        let watch = match op {
            Op::StoreByte { slot, .. } => Watch::Write { slot, size: 1 },
            Op::StoreWord { slot, .. } => Watch::Write { slot, size: 2 },
            Op::StoreLong { slot, .. } => Watch::Write { slot, size: 4 },
            Op::AddToSlot { slot, width, .. } => Watch::Write { slot, size: width.size() },
            Op::StoreReal { slot, format, .. } => Watch::Write { slot, size: format.size() },
            Op::StoreAt { pointer, offset, width, .. } => {
                Watch::WriteAt { pointer, offset, size: width.size() }
            }
            Op::StoreRealAt { pointer, offset, format, .. } => {
                Watch::WriteAt { pointer, offset, size: format.size() }
            }
            Op::StoreElement { index, offset, width, .. } => {
                let pointer = Source::Constant(Pointer::global(0).into());
                self.push(Op::Index { to: SPARE, pointer, index, scale: width.size(), offset });
                Watch::WriteAt { pointer: SPARE, offset: 0, size: width.size() }
            }
            _ => return,
        };
        self.watch(watch);
    }

    pub(super) fn guard(&mut self, address: Expr, guard: Guard, span: Span, to: Register) {
        self.value(address, to);
        self.program.guarded.push((self.here(), span));
        self.watch(Watch::Guard { pointer: to, guard });
    }
}

/// A `for` loop writes its variable only if it goes back to its body, so that is where it is noted.
pub fn writes_of_loops(statements: &[Statement]) -> HashMap<Label, Watch> {
    let write = |statement: &Statement| match &statement.action {
        Action::NextTurn { variable, width, body, .. } => {
            let slot = super::slot_of(variable)?;
            Some((*body, Watch::Write { slot, size: width.size() }))
        }
        _ => None,
    };
    statements.iter().filter_map(write).collect()
}
