//! Runs instructions. It knows only memory, and pauses for all else.

mod calls;
mod frames;
mod jumps;
mod numbers;
mod queue;
mod reals;
mod run;
mod watching;

use crate::pascal::code::error::RunError;
use crate::pascal::code::instructions::Target;
use crate::pascal::code::memory::{Memory, Pointer, large};
use crate::pascal::code::program::{Program, RoutineId};
use crate::pascal::code::real::Format;
use crate::pascal::code::slot::Register;
use crate::pascal::code::source::Position;
use crate::pascal::code::time::{Meter, Pace};
use frames::Frames;
use queue::{PixelQueue, WriteQueue};
use run::run;

pub use queue::Write;

/// Why the loop needs the rest of the machine.
#[derive(Clone, Copy)]
pub enum Pause {
    /// The slice of time is used up.
    TimeUp,
    Error(RunError),
    PixelsDue,
    CallHandler(Pointer),
    /// So many bytes are to be copied to that address.
    DeviceRead {
        at: Pointer,
        size: u8,
        to: u32,
    },
    DeviceWrite(Write),
    RealRead {
        at: Pointer,
        format: Format,
        to: Register,
    },
    /// Its bytes are in memory at that address, where the device has not seen them.
    RealWritten {
        at: Pointer,
        format: Format,
    },
    BuiltIn {
        number: u32,
        to: Register,
    },
    /// The call that the loop was started for has returned.
    Returned,
}

// The largest comes last, so that one register of the real processor reaches all.
#[repr(C)]
pub struct Processor {
    pub next: Target,
    /// The instruction that the program is at while the loop is paused.
    pub current: Target,
    /// All of these came before any of the pixels.
    pub video_writes: WriteQueue,
    pub pixels: PixelQueue,
    /// Why the loop paused last.
    pause: Pause,
    /// The loop pauses when only so many calls are open.
    floor: usize,
    pub frames: Frames,
}

impl Processor {
    pub fn new() -> Box<Self> {
        large(|| Self {
            next: 0,
            current: 0,
            frames: Frames::new(),
            video_writes: WriteQueue::new(),
            pixels: PixelQueue::new(),
            pause: Pause::TimeUp,
            floor: 0,
        })
    }

    /// The place of the statement of the user's that is running, and the routine that it is in.
    pub fn user_place(&self, program: &Program) -> Option<(Position, RoutineId)> {
        let mut instruction = self.current;
        for frame in self.frames.iter().rev() {
            if let Some(place) = program.place_of(instruction) {
                return Some((place, frame.routine));
            }
            instruction = frame.return_to.saturating_sub(1);
        }
        None
    }

    /// Runs until only `floor` calls are open, or until something needs the rest of the machine.
    pub fn run(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        meter: &mut Meter,
        floor: usize,
    ) -> Pause {
        self.floor = floor;
        meter.ticks_left = match meter.pace() {
            Pace::Fast => run::<true>(self, program, memory, meter.ticks_left),
            Pace::Cycles(_) => run::<false>(self, program, memory, meter.ticks_left),
        };

        // Time is only up after a jump, which may have come from anywhere.
        let is_between = matches!(self.pause, Pause::TimeUp);
        self.current = self.next.saturating_sub((!is_between).into());
        self.pause
    }
}
