//! Runs instructions. It knows only memory, and pauses for all else.

mod calls;
mod dispatch;
mod jumps;
mod numbers;
mod operands;
mod queue;
mod reals;
mod run;
mod shapes;
mod versions;
mod watching;
mod work;

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Target;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::source::Position;
use crate::pascal::code::stack::Stack;
use crate::pascal::code::time::{Pace, Ticks};
use queue::{PixelQueue, WriteQueue};
use run::State;

pub use dispatch::{Instruction, link};
pub use queue::Write;

/// Runs the built-in routine of a number, unless that needs a pause. It gets the register for the
/// result, and the ticks that are left.
pub type RunInPassing<'a> =
    dyn FnMut(u16, usize, &mut Memory, &mut i64) -> Option<Result<(), RunError>> + 'a;

/// Why the processor needs the rest of the machine.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Pause {
    /// The slice of time is used up.
    TimeUp,
    Error(RunError),
    PixelsDue,
    CallHandler(Pointer),
    /// So many bytes are to be fetched. Then the instruction starts again, with so many operands read.
    DeviceRead { address: u32, size: u8, operands: u8 },
    DeviceWrite(Write),
    /// Its bytes are in memory at that address, where the device has not seen them.
    RealWritten { address: u32, size: u8 },
    BuiltIn { number: u16, register: usize },
    /// The call that it was started for has returned.
    Returned,
}

/// What the processor has gathered for the rest of the machine.
pub struct Mailbox {
    /// All of these came before any of the pixels.
    pub video_writes: WriteQueue,
    pub pixels: PixelQueue,
}

pub struct Processor<'c> {
    code: &'c [Instruction<'c>],
    /// As [`State::fetched`], for the next instruction.
    fetched: u8,
    pub next: Target,
    /// The instruction that the program is at during a pause.
    pub current: Target,
    pub mailbox: Mailbox,
    pub stack: Stack,
}

impl<'c> Processor<'c> {
    pub fn new(code: &'c [Instruction<'c>], stack_segment: u16, stack_size: u16) -> Self {
        let mailbox = Mailbox { video_writes: WriteQueue::new(), pixels: PixelQueue::new() };
        let stack = Stack::new(stack_segment, stack_size);
        Self { code, fetched: 0, next: 0, current: 0, mailbox, stack }
    }

    /// The place of the statement of the user's that is running, and the routine that it is in.
    pub fn user_place(&self, program: &Program) -> Option<(Position, RoutineId)> {
        let mut instruction = self.current;
        for frame in self.stack.calls().iter().rev() {
            if let Some(place) = program.place_of(instruction) {
                return Some((place, frame.routine()));
            }
            instruction = frame.return_to().saturating_sub(1);
        }
        None
    }

    /// After a [`Pause::DeviceRead`] has been answered.
    pub fn repeat_with_fetched_bytes(&mut self, operands: u8) {
        self.next -= 1;
        self.fetched = operands;
    }

    /// Runs until the call at that `depth` returns, or until something needs the rest of the machine.
    /// Returns why, and the ticks that are left.
    pub fn run(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        run_in_passing: &mut RunInPassing,
        (pace, ticks_left): (Pace, i64),
        depth: usize,
    ) -> (Pause, i64) {
        let Self { code, mailbox, stack, .. } = self;
        let mut state = State {
            frame: stack.running(),
            ticks_left,
            is_fast: pace == Pace::Fast,
            next: &code[self.next as usize],
            fetched: std::mem::take(&mut self.fetched),
            pause: None,
            first_depth: depth,
            code,
            mailbox,
            program,
            stack,
            run_in_passing,
        };

        let pause = loop {
            if state.is_fast && state.fetched == 0 {
                let next = state.next;
                (next.function)(&mut state, next, memory, dispatch::ROW);
            } else {
                run_one(&mut state, memory);
            }
            if let Some(pause) = state.pause {
                break pause;
            }
        };

        let ticks_left = state.ticks_left;
        (self.next, self.stack.depth) = (state.next.place, state.frame.depth());
        // Time is only up after a jump, which may have come from anywhere.
        self.current = self.next.saturating_sub((!matches!(pause, Pause::TimeUp)).into());
        (pause, ticks_left)
    }
}

/// For an instruction that starts again, and for all at a recorded pace. There each takes its own
/// time once, and is lent the fast ticks that it will spend.
#[inline(always)]
fn run_one(state: &mut State, memory: &mut Memory) {
    let Ticks { fast, recorded } = if state.is_fast { Ticks::default() } else { state.next.ticks };
    state.ticks_left += i64::from(fast) - if state.fetched == 0 { recorded.into() } else { 0 };
    (state.next.function)(state, state.next, memory, 1);

    state.fetched = 0;
    if let Some(Pause::DeviceRead { .. }) = state.pause {
        state.ticks_left -= i64::from(fast);
    }
}
