//! Calls the program's routines, and answers the pauses of the processor that runs them.

use super::{Bus, Pc, Routine, x86};
use crate::pascal::calls;
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::slot::Register;
use crate::pascal::processor::{Pause, Write};
use crate::stack;
use std::time::Duration;

/// How deep Pascal and our own routines may call each other, as a text device's do.
const MAX_NESTING: usize = stack::limit(1000, 100);
/// A routine that one of ours calls leaves ours its registers.
const NESTED_WINDOW: u8 = u8::MAX;
/// Time passes at a jump. A routine of ours that calls Pascal for ever may meet none, and so time
/// passes for it once it owes this much.
const MAX_OWED_TIME: Duration = Duration::from_millis(100);

impl Pc<'_> {
    /// Calls the Pascal routine at `address`, with these words as its arguments. Returns its result.
    pub fn call(&mut self, address: Pointer, words: &[u16]) -> Result<i32, Fault> {
        let routine = self.program.routine_at(address).ok_or(RunError::WILD_CALL)?;
        let sp = self.processor.stack.sp();
        for &word in words {
            let top = self.processor.stack.push(2);
            self.memory.set_word(top, word);
        }

        let result = self.call_with_pushed_arguments(routine)?;
        self.processor.stack.set_sp(sp);
        Ok(result)
    }

    pub(super) fn call_with_pushed_arguments(&mut self, routine: RoutineId) -> Result<i32, Fault> {
        self.nested(|pc| pc.run_routine(routine))
    }

    /// Runs code of the program's in the middle of other code.
    pub(super) fn nested<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.nesting == MAX_NESTING {
            return Err(RunError::STACK_OVERFLOW.into());
        }
        if self.layer.meter.is_overdue_by(MAX_OWED_TIME) {
            self.let_time_pass()?;
        }

        let caller = self.processor.current;
        self.nesting += 1;
        let result = stack::deeper(|| run(self))?;
        self.nesting -= 1;
        self.processor.current = caller;
        Ok(result)
    }

    /// For a program whose course has ended in the middle of them.
    pub fn drop_open_calls(&mut self) {
        self.processor.stack.close_all();
        self.nesting = 0;
    }

    fn run_routine(&mut self, routine: RoutineId) -> Result<i32, Fault> {
        let program = &*self.program.clone();
        let routines = &*self.routines.clone();
        let processor = &mut self.processor;
        let callee = program.callee(routine).ok_or(RunError::WILD_CALL)?;
        processor.stack.open_call(&mut self.memory, &callee, NESTED_WINDOW, processor.next)?;
        processor.next = callee.entry;
        let depth = processor.stack.depth;
        let result = processor.stack.running().window();

        loop {
            let pause = self.run_until_pause(program, routines, depth);
            self.empty_queues()?;
            if let Pause::Error(error) = pause {
                return Err(error.into());
            }
            self.check_heartbeat()?;

            match pause {
                Pause::TimeUp => self.let_time_pass()?,
                Pause::PixelsDue | Pause::Error(_) => {}
                Pause::BuiltIn { number, register } => match &routines[usize::from(number)] {
                    Routine::OnBus(routine) => routine(&mut self.bus(), register)?,
                    Routine::OnPc(routine) => routine(self, register)?,
                },
                Pause::CallHandler(handler) => x86::call_as_interrupt(self, handler)?,
                Pause::Returned => return Ok(self.memory.register(result)),

                Pause::DeviceRead { address, size, operands } => {
                    self.bus().fetch(Pointer::from_linear(address as usize), size.into());
                    self.processor.repeat_with_fetched_bytes(operands);
                }
                Pause::DeviceWrite(Write { address, size, value }) => {
                    let at = Pointer::from_linear(address as usize);
                    self.bus().set_bytes(at, &value.to_le_bytes()[..size.into()]);
                }
                Pause::RealWritten { address, size } => {
                    let at = Pointer::from_linear(address as usize);
                    let bytes = self.memory.bytes(at, size.into()).to_vec();
                    self.bus().set_bytes(at, &bytes);
                }
            }
        }
    }

    #[inline(always)]
    fn run_until_pause(&mut self, program: &Program, routines: &[Routine], depth: usize) -> Pause {
        let layer = &mut self.layer;
        let time = (layer.meter.pace(), layer.meter.ticks_left);
        let (pause, ticks_left) = self.processor.run(
            program,
            &mut self.memory,
            &mut |number: u16, register, memory: &mut Memory, ticks_left: &mut i64| {
                let Routine::OnBus(routine) = &routines[usize::from(number)] else { return None };
                layer.meter.ticks_left = *ticks_left;
                let outcome = routine(&mut Bus { memory, layer }, register);
                *ticks_left = layer.meter.ticks_left;
                Some(outcome)
            },
            time,
            depth,
        );
        self.layer.meter.ticks_left = ticks_left;
        pause
    }

    pub fn register(&self, in_window: Register) -> usize {
        self.processor.stack.running().window() + usize::from(in_window)
    }

    #[inline(always)]
    fn empty_queues(&mut self) -> Result<(), Fault> {
        if !self.processor.mailbox.video_writes.is_empty() {
            let mut bus = Bus { memory: &mut self.memory, layer: &mut self.layer };
            bus.write_to_video(self.processor.mailbox.video_writes.take());
        }
        if !self.processor.mailbox.pixels.is_empty() {
            let time = calls::put_pixels(&mut self.layer, self.processor.mailbox.pixels.take())?;
            self.wait(self.layer.meter.scaled(time))?;
        }
        Ok(())
    }
}
