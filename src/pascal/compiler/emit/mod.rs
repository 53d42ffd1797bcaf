//! Turns a checked routine into the machine's instructions.
//!
//! Each function is given the first register that is free, and may use those above it.

mod calls;
mod costs;
mod expressions;
mod jumps;
mod operands;
mod places;
mod reals;
mod shortcuts;

use super::syntax::Refusal;
use super::tree::{Action, Expr, Label, Statement};
use crate::language::sentence;
use crate::pascal::code::built_in::BuiltIn;
use crate::pascal::code::instructions::{Detail, Op, Target, Work};
use crate::pascal::code::memory::Memory;
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::slot::{Register, Slot};
use crate::pascal::code::stack::Frame;
use crate::pascal::code::time::{Ticks, fast_ticks, recorded_ticks};
use crate::pascal::code::watch::Watch;
use operands::Pending;
use places::slot_of;
use std::collections::{HashMap, HashSet};

const LAST_REGISTER: Register = 250;
/// Far more than a DOS program could hold.
const MAX_INSTRUCTIONS: usize = 1 << 20;

#[derive(Default)]
pub struct Emitter {
    pub program: Program,
    keeps_ledger: bool,
    built_in_numbers: HashMap<BuiltIn, u16>,
    /// By their bits.
    constants: HashMap<u64, Slot>,
    /// Where each label is, once it has been placed.
    labels: Vec<Target>,
    latest_label: Target,
    /// The fast ticks of the instructions since the last one that carried any.
    unspent: u32,
    /// Those of the next instruction.
    ticks: Ticks,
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
        let writes_of_loops = writes_of_loops(&statements);
        let targets: HashSet<Label> = statements.iter().flat_map(targets_of).collect();

        for Statement { action, position, is_delay } in statements {
            self.program.places.push((self.here(), (!is_built_in).then_some(position)));
            self.timing = match (is_built_in, is_delay) {
                (true, _) => Timing::Free,
                (_, true) => Timing::Delay,
                _ => Timing::Calculation,
            };
            let label = if let Action::Label(label) = action { Some(label) } else { None };
            match label {
                // Most labels for `Continue` are never jumped to, and need no `Spend` before them.
                Some(label) if !targets.contains(&label) => self.run_has_recorded_time = false,
                _ => self.statement(action),
            }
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

    /// Once all routines are there: tells each call of its routine, and puts the constants into memory.
    pub fn finish(mut self, memory: &mut Memory) -> Program {
        let mut code = std::mem::take(&mut self.program.code);
        for op in &mut code {
            if let Detail::Call { callee, .. } = &mut op.detail {
                *callee = self.program.callee(callee.routine).unwrap_or(*callee);
                op.target = Some(callee.entry);
            }
        }
        self.program.code = code;

        for (bits, slot) in self.constants {
            memory.set(slot.address(&Frame::default()), bits.to_le_bytes());
        }
        self.program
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
                // A table reads the value only once, wherever it is.
                let value = self.number(value, 0);
                let is_table = arms.len() >= shortcuts::LEAST_TESTS;
                let value = if is_table { value } else { value.settled(self, 0) };
                for (range, label) in arms {
                    self.jump_if_in(value, range, label);
                }
            }
            Action::NextTurn { variable, width, limit, step, body } => {
                self.next_turn(&variable, width, limit, step, body)
            }
            Action::Return(result) => self.leave(result),
        }
    }

    fn outside_time(&mut self, call: Expr) {
        let earlier = (std::mem::take(&mut self.unspent), self.run_has_recorded_time);
        self.timing = Timing::Free;
        self.run_has_recorded_time = true;
        self.value(call, 0);
        if let Some(ticks) = self.program.ticks.last_mut() {
            ticks.fast = 0;
        }
        (self.unspent, self.run_has_recorded_time) = earlier;
    }

    fn here(&self) -> Target {
        self.program.code.len() as Target
    }

    fn push(&mut self, op: Op) {
        self.program.code.push(op);
        self.program.ticks.push(std::mem::take(&mut self.ticks));
    }

    /// For one that is to do its work too, and gets its time. No label may follow it.
    fn take_back_last(&mut self) {
        self.program.code.pop();
        self.ticks += self.program.ticks.pop().unwrap_or_default();
    }

    fn watch(&mut self, watch: Watch) {
        if self.keeps_ledger {
            self.push(Op::new(Work::Watch, &[], Detail::Watch(watch)));
        }
    }

    /// Lets the last of the instructions from `start` on stand for more time. If a jump may pass that
    /// one by, the first does.
    fn count_afterwards(&mut self, start: Target, nanos: u32) {
        self.count(nanos);
        let carrier = if self.latest_label == self.here() { start } else { self.here() - 1 };
        self.program.ticks[carrier as usize] += std::mem::take(&mut self.ticks);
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
        self.ticks.recorded += recorded_ticks(nanos);
        self.run_has_recorded_time |= nanos > 0;
    }

    /// As [`Self::emit`], for one that carries the time of the run before it. That is never 0, so
    /// that no loop runs outside time.
    fn end_run(&mut self, op: Op, nanos: u32) {
        self.count(nanos);
        if !std::mem::take(&mut self.run_has_recorded_time) {
            self.ticks.recorded += 1;
        }
        self.ticks.fast = std::mem::take(&mut self.unspent).max(1);
        self.push(op);
    }

    fn spend(&mut self) {
        self.ticks.fast = std::mem::take(&mut self.unspent);
        self.push(Op::new(Work::Spend, &[], Detail::None));
    }

    fn above(&mut self, register: Register) -> Register {
        self.is_out_of_registers |= register == LAST_REGISTER;
        (register + 1).min(LAST_REGISTER)
    }
}

fn targets_of(statement: &Statement) -> Vec<Label> {
    match &statement.action {
        Action::Goto(label) | Action::GotoIf(_, label) | Action::NextTurn { body: label, .. } => {
            vec![*label]
        }
        Action::Switch(_, arms) => arms.iter().map(|(_, label)| *label).collect(),
        Action::Store(..)
        | Action::Increase(..)
        | Action::Evaluate(_)
        | Action::Explain(_)
        | Action::Label(_)
        | Action::Return(_) => Vec::new(),
    }
}

/// A `for` loop writes its variable only if it goes back to its body, so that is where it is noted.
fn writes_of_loops(statements: &[Statement]) -> HashMap<Label, Watch> {
    let write = |statement: &Statement| match &statement.action {
        Action::NextTurn { variable, width, body, .. } => {
            Some((*body, Watch::Write { slot: slot_of(variable)?, size: width.size() }))
        }
        _ => None,
    };
    statements.iter().filter_map(write).collect()
}
