//! Runs instructions. It knows only memory, and pauses for all else.

mod calls;
mod jumps;
mod numbers;
mod operands;
mod queue;
mod reals;
mod run;
mod watching;

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Target;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::source::Position;
use crate::pascal::code::stack::Stack;
use crate::pascal::code::time::Pace;
use queue::{PixelQueue, WriteQueue};
use run::run;

pub use queue::Write;

/// Runs the built-in routine of a number, unless that needs a pause. It gets the register for the
/// result and the ticks that are left, and returns those that are left afterwards.
pub trait RunInPassing: FnMut(u16, usize, &mut Memory, i64) -> Passing {}

impl<F: FnMut(u16, usize, &mut Memory, i64) -> Passing> RunInPassing for F {}

type Passing = Option<(Result<(), RunError>, i64)>;

/// Why the loop needs the rest of the machine.
#[derive(Clone, Copy)]
pub enum Pause {
    /// The slice of time is used up.
    TimeUp,
    Error(RunError),
    PixelsDue,
    CallHandler(Pointer),
    /// So many bytes are to be fetched. Then the instruction starts again.
    DeviceRead {
        at: Pointer,
        size: u8,
    },
    DeviceWrite(Write),
    /// Its bytes are in memory at that address, where the device has not seen them.
    RealWritten {
        at: Pointer,
        size: u8,
    },
    BuiltIn {
        number: u16,
        register: usize,
    },
    /// The call that the loop was started for has returned.
    Returned,
}

/// What the loop and the rest of the machine tell each other.
pub struct Mailbox {
    /// All of these came before any of the pixels.
    pub video_writes: WriteQueue,
    pub pixels: PixelQueue,
    /// Whether the next instruction has had its [`Pause::DeviceRead`].
    is_fetched: bool,
    /// Why the loop paused last.
    pause: Pause,
    /// The depth of the call that the loop runs for.
    first_depth: usize,
}

impl Mailbox {
    #[inline(always)]
    fn has_no_pixels(&self) -> bool {
        self.video_writes.is_empty() && self.pixels.is_empty()
    }
}

pub struct Processor {
    pub next: Target,
    /// The instruction that the program is at while the loop is paused.
    pub current: Target,
    pub mailbox: Mailbox,
    pub stack: Stack,
}

impl Processor {
    pub fn new(stack_segment: u16, stack_size: u16) -> Self {
        Self {
            next: 0,
            current: 0,
            mailbox: Mailbox {
                video_writes: WriteQueue::new(),
                pixels: PixelQueue::new(),
                is_fetched: false,
                pause: Pause::TimeUp,
                first_depth: 0,
            },
            stack: Stack::new(stack_segment, stack_size),
        }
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
    pub fn repeat_with_fetched_bytes(&mut self) {
        self.next -= 1;
        self.mailbox.is_fetched = true;
    }

    /// Runs until the call at that `depth` returns, or until something needs the rest of the machine.
    /// Returns why, and the ticks that are left.
    pub fn run(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        mut routines: impl RunInPassing,
        (pace, ticks_left): (Pace, i64),
        depth: usize,
    ) -> (Pause, i64) {
        self.mailbox.first_depth = depth;
        let routines = &mut routines;
        let ticks_left = match pace {
            Pace::Fast => run::<true>(self, program, &program.code, memory, routines, ticks_left),
            Pace::Cycles(_) => {
                run::<false>(self, program, &program.code, memory, routines, ticks_left)
            }
        };

        // Time is only up after a jump, which may have come from anywhere.
        let is_between = matches!(self.mailbox.pause, Pause::TimeUp);
        self.current = self.next.saturating_sub((!is_between).into());
        (self.mailbox.pause, ticks_left)
    }
}
