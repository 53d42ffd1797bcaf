//! Turns a checked routine into the machine's instructions.
//!
//! Each function is given the register for its result, and may use those above it.

mod costs;
mod expressions;
mod jumps;
mod places;
mod shortcuts;
mod watching;

use super::syntax::Refusal;
use super::tree::{Action, Expr, Label, Place, Scalar, Statement};
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::integer::{IntegerOp, Width};
use crate::pascal::code::program::{Op, Program, Register, RoutineId, Source, Target, Ticks};
use crate::pascal::code::time::{fast_ticks, recorded_ticks};
use crate::pascal::code::watch::Watch;
use crate::pascal::compiler::sentences::sentence;
use places::slot_of;
use std::collections::HashMap;

const LAST_REGISTER: Register = 250;
/// Far more than a DOS program could hold.
const MAX_INSTRUCTIONS: usize = 1 << 20;

#[derive(Default)]
pub struct Emitter {
    pub program: Program,
    keeps_ledger: bool,
    built_in_numbers: HashMap<BuiltIn, u32>,
    /// Where each label is, once it has been placed.
    labels: Vec<Target>,
    /// The fast ticks of the instructions since the last one that carried any.
    unspent: u32,
    /// The recorded ticks of the next instruction.
    recorded: u32,
    run_has_recorded_time: bool,
    timing: Timing,
    is_out_of_registers: bool,
}

/// How the current statement's time is counted.
#[derive(Clone, Copy, Default)]
enum Timing {
    Calculation,
    Delay,
    /// A built-in unit's Pascal takes no time of its own: that is in the routines that it calls.
    #[default]
    Free,
}

impl Emitter {
    pub fn new(keeps_ledger: bool) -> Self {
        Self { keeps_ledger, ..Self::default() }
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    pub fn routine(
        &mut self,
        id: RoutineId,
        statements: Vec<Statement>,
        is_built_in: bool,
    ) -> Result<(), Refusal> {
        let entry = self.here();
        self.program.routines[usize::from(id.0)].entry = entry;
        self.watch(Watch::Entry);
        let writes_of_loops = watching::writes_of_loops(&statements);

        for Statement { action, position, is_delay } in statements {
            self.program.places.push((self.here(), (!is_built_in).then_some(position)));
            self.timing = match (is_built_in, is_delay) {
                (true, _) => Timing::Free,
                (_, true) => Timing::Delay,
                _ => Timing::Calculation,
            };
            let label = if let Action::Label(label) = action { Some(label) } else { None };
            self.statement(action);
            if let Some(&write) = label.and_then(|label| writes_of_loops.get(&label)) {
                self.watch(write);
            }

            if self.is_out_of_registers {
                return Err(position.refuses(sentence!(TooManyValues, LAST_REGISTER)));
            }
            if self.program.code.len() > MAX_INSTRUCTIONS {
                return Err(position.refuses(sentence!(TooManyInstructions, MAX_INSTRUCTIONS)));
            }
        }

        self.resolve_labels(entry);
        shortcuts::take(&mut self.program, entry);
        Ok(())
    }

    fn statement(&mut self, action: Action) {
        match action {
            Action::Store(place, scalar, value) => self.store(place, scalar, value),
            Action::Increase(place, width, amount) => self.increase(place, width, amount),
            Action::Evaluate(call @ Expr::Call(..)) => {
                self.value(call, 0);
                self.watch(Watch::Discard);
            }
            Action::Evaluate(value) => self.value(value, 0),
            Action::Explain(call) => self.outside_time(call),
            Action::Label(label) => self.place_label(label),
            Action::Goto(label) => self.jump(label),
            Action::GotoIf(condition, label) => self.jump_if(condition, true, label, 0),
            Action::Switch(value, arms) => {
                let value = self.source(value, 0);
                for (range, label) in arms {
                    self.jump_if_in(value, range, label);
                }
            }
            Action::NextTurn { variable, width, limit, step, body } => {
                let Some(slot) = slot_of(&variable) else {
                    unreachable!("the checker spells out any other loop")
                };
                let ticks = self.ticks_with(costs::turn(width));
                self.push(Op::NextTurn { slot, limit, step, width, target: body.0, ticks });
            }
            Action::Return(result) => self.leave(result),
        }
    }

    fn outside_time(&mut self, call: Expr) {
        let earlier = (std::mem::take(&mut self.unspent), self.run_has_recorded_time);
        self.timing = Timing::Free;
        self.run_has_recorded_time = true;
        self.value(call, 0);
        if let Some(Op::CallBuiltIn { ticks, .. }) = self.program.code.last_mut() {
            *ticks = 0;
        }
        (self.unspent, self.run_has_recorded_time) = earlier;
    }

    fn leave(&mut self, result: Option<Expr>) {
        let result = match result {
            Some(Expr::Load(place, Scalar::Whole(width))) if place.is_direct() => {
                slot_of(&place).map(|slot| (slot, width))
            }
            Some(other) => {
                self.value(other, 0);
                None
            }
            None => None,
        };

        let ticks = self.ticks_with(0);
        self.push(Op::Return { result, ticks });
    }

    fn increase(&mut self, place: Place, width: Width, amount: Expr) {
        if let Some(slot) = slot_of(&place) {
            let amount = self.source(amount, 0);
            return self
                .emit(Op::AddToSlot { amount, slot, width }, costs::moving(Scalar::Whole(width)));
        }

        self.value(amount, 0);
        self.address(place, 1);
        self.push(Op::Set { to: 2, from: Source::Register(1) });
        self.push(Op::LoadAt { to: 2, offset: 0, width });
        self.push(Op::Add { to: 0, left: Source::Register(0), right: Source::Register(2), width });
        self.emit(
            Op::StoreAt { from: Source::Register(0), pointer: 1, offset: 0, width },
            costs::integer(IntegerOp::Add, width),
        );
    }

    fn here(&self) -> Target {
        self.program.code.len() as Target
    }

    fn push(&mut self, op: Op) {
        if self.keeps_ledger {
            self.watch_any_write(op);
        }
        self.program.code.push(op);
        self.program.recorded_ticks.push(std::mem::take(&mut self.recorded));
    }

    /// Adds an instruction that stands for `nanos` of recorded time.
    fn emit(&mut self, op: Op, nanos: u32) {
        self.count(nanos);
        self.push(op);
    }

    fn count(&mut self, nanos: u32) {
        let fast = match self.timing {
            Timing::Calculation => fast_ticks(nanos),
            Timing::Delay => nanos,
            Timing::Free => return,
        };
        self.unspent = self.unspent.saturating_add(fast);
        self.recorded += recorded_ticks(nanos);
        self.run_has_recorded_time |= nanos > 0;
    }

    /// The time that the next instruction carries, which takes `nanos` itself. It is never 0, so
    /// that no loop runs outside time.
    fn ticks_with(&mut self, nanos: u32) -> Ticks {
        self.count(nanos);
        if !std::mem::take(&mut self.run_has_recorded_time) {
            self.recorded += 1;
        }
        if self.unspent > Ticks::MAX.into() {
            self.spend();
        }
        std::mem::take(&mut self.unspent).max(1) as Ticks
    }

    fn spend(&mut self) {
        let ticks = std::mem::take(&mut self.unspent);
        self.push(Op::Spend { ticks });
    }

    fn above(&mut self, register: Register) -> Register {
        self.is_out_of_registers |= register == LAST_REGISTER;
        (register + 1).min(LAST_REGISTER)
    }
}
