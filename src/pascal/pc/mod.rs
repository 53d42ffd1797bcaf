//! As much of a PC as Pascal programs reach for: the bus, the ports, and the services of the BIOS,
//! DOS and the mouse driver. The screen, the keyboard and the speaker themselves are the layer's.
//!
//! A function takes the whole [`Pc`] only if it may wait or call the program, since then an interrupt
//! procedure can do anything. Most take a part: the memory, the [`Bus`] or [`Dos`].

mod bus;
mod cmos;
pub mod console;
mod counter;
mod data_area;
pub mod dos;
mod execution;
mod fonts;
mod heartbeat;
pub mod interrupts;
mod kept_picture;
mod key_buffer;
pub mod keyboard;
mod mouse;
mod palette;
pub mod ports;
mod registers;
mod speaker;
mod timer;
mod video;
mod waiting;
pub mod x86;

pub use bus::Bus;
pub use dos::Dos;
pub use heartbeat::Heartbeat;

use crate::language::Message;
use crate::pascal::calls::Layer;
use crate::pascal::code::error::{Fault, RunError};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::program::{Image, Program};
use crate::pascal::code::source::Position;
use crate::pascal::processor::{Instruction, Processor};
use std::rc::Rc;
use std::time::Duration;

/// A program that goes through every port gets notes on only so many.
const MAX_MISSING: usize = 10;

/// A routine in Rust. It is given the register for its result, and its arguments are in those after.
pub enum Routine {
    /// It never waits, so the processor need not pause for it.
    OnBus(Box<OnBus>),
    OnPc(Box<OnPc>),
}
type OnBus = dyn Fn(&mut Bus, usize) -> Result<(), RunError>;
type OnPc = dyn Fn(&mut Pc, usize) -> Result<(), Fault>;

pub struct Pc<'a> {
    pub program: Rc<Program>,
    pub processor: Processor<'a>,
    pub memory: Box<Memory>,
    pub layer: Layer<'a>,
    pub dos: dos::State,
    pub devices: Devices,
    pub heartbeat: Heartbeat,
    /// One for each of the program's built-in routines.
    routines: Rc<[Routine]>,
    /// How many calls of Pascal by our own routines are open.
    nesting: usize,
}

#[derive(Default)]
pub struct Devices {
    /// The emulated time at which a device may next want to interrupt.
    next_check: Duration,
    cpu: x86::State,
    decoded: x86::Cache,
    interrupts: interrupts::Controller,
    keyboard: keyboard::Keyboard,
    mouse: mouse::Driver,
    timer: timer::Timer,
    speaker: speaker::Speaker,
    cmos: cmos::Cmos,
    /// What was asked for and is not there, with the first place that asked.
    pub missing: Vec<(Message, Option<Position>)>,
}

impl<'a> Pc<'a> {
    /// With the program loaded, and with what the BIOS has left in memory by then.
    pub fn new(
        program: Rc<Program>,
        code: &'a [Instruction<'a>],
        image: Image,
        routines: Vec<Routine>,
        layer: Layer<'a>,
        dos: dos::State,
    ) -> Self {
        let Image { mut memory, free_start, literals_start, sizes } = image;
        let stack_segment = free_start.div_ceil(16) as u16;
        let heap_start = Pointer::new(stack_segment + sizes.stack.div_ceil(16), 0);
        let heap_end = (heap_start.linear() + sizes.heap as usize).min(literals_start) & !15;

        memory.set_pointer(program.system.heap_org, heap_start);
        memory.set_pointer(program.system.heap_ptr, heap_start);
        memory.set_pointer(program.system.heap_end, Pointer::from_linear(heap_end));
        interrupts::set_default_vectors(&mut memory);
        x86::fill_rom(&mut memory);
        data_area::fill(&mut memory, layer.machine.detect_graph().adapter());
        fonts::fill_rom(&mut memory, &layer.machine.video());
        video::describe_mode(&mut memory, 3, &layer.machine.video());

        let mut pc = Self {
            processor: Processor::new(code, stack_segment, sizes.stack & !1),
            program,
            memory,
            layer,
            dos,
            devices: Devices::default(),
            heartbeat: Heartbeat::default(),
            routines: routines.into(),
            nesting: 0,
        };
        pc.dos().set_bios_ticks();
        pc
    }

    #[inline]
    pub fn bus(&mut self) -> Bus<'_, 'a> {
        Bus { memory: &mut self.memory, layer: &mut self.layer }
    }

    #[inline]
    pub fn dos(&mut self) -> Dos<'_, 'a> {
        Dos {
            state: &mut self.dos,
            memory: &mut self.memory,
            layer: &mut self.layer,
            system: &self.program.system,
        }
    }

    fn note_missing(&mut self, what: Message) {
        let missing = &self.devices.missing;
        if missing.len() < MAX_MISSING && missing.iter().all(|(noted, _)| *noted != what) {
            let place = self.processor.user_place(&self.program).map(|(place, _)| place);
            self.devices.missing.push((what, place));
        }
    }
}
