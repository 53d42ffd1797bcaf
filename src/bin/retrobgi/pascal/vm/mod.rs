//! The machine that runs a compiled program.

mod bell;
pub mod code;
mod ending;
pub mod error;
pub mod integer;
pub mod memory;
pub mod native;
mod pace;
mod processor;
mod queue;
pub mod real;
mod stack;

pub use bell::Bell;
pub use pace::Pace;

use crate::calls::{self, Units};
use crate::pascal::explain::Explainer;
use crate::pascal::pc::{Devices, bus, interrupts, x86};
use crate::pascal::syntax::Sources;
use crate::pascal::units::Runtime;
use code::{Image, Program, RoutineId};
use error::{Fault, RunError};
use memory::{DATA_SEGMENT, Memory, Pointer};
use processor::{Pause, Processor};
use stack::Stack;
use std::rc::Rc;
use std::time::Duration;

/// How deep Pascal and our own routines may call each other, as a text device's do.
const MAX_NESTING: usize = 1000;
/// A routine that one of ours calls leaves ours its registers.
const NESTED_WINDOW: u8 = u8::MAX;
/// Time passes at a jump. A routine of ours that calls Pascal for ever may meet none, and so time
/// passes for it once it owes this much.
const MAX_OWED_TIME: Duration = Duration::from_millis(100);

pub struct Vm<'a> {
    pub program: Rc<Program>,
    pub processor: Box<Processor>,
    pub memory: Box<Memory>,
    pub units: Units<'a>,
    pub runtime: Runtime,
    pub devices: Devices,
    pub pace: Pace,
    pub explainer: Option<Box<Explainer>>,
    pub bell: Bell,
    /// Where the program was when we stopped it, as in ` at line 3 of A.PAS`.
    pub stopped_at: String,
    sources: Rc<Sources>,
    stack_size: u16,
    /// What the processor had left when time last passed.
    ticks_granted: i64,
    nesting: usize,
}

impl<'a> Vm<'a> {
    pub fn new(
        program: Program,
        image: Image,
        sources: Rc<Sources>,
        units: Units<'a>,
        runtime: Runtime,
        pace: Pace,
    ) -> Self {
        let Image { mut memory, data_size, literals_start, sizes } = image;
        let stack_segment = DATA_SEGMENT + data_size.div_ceil(16);
        let heap_start = Pointer::new(stack_segment + sizes.stack.div_ceil(16), 0);
        let heap_end = (heap_start.linear() + sizes.heap as usize).min(literals_start) & !15;

        memory.set_pointer(program.system.heap_org, heap_start);
        memory.set_pointer(program.system.heap_ptr, heap_start);
        memory.set_pointer(program.system.heap_end, Pointer::from_linear(heap_end));

        let stack_size = sizes.stack & !1;
        let processor = Processor::new(Stack::new(stack_segment, stack_size));
        Self {
            program: Rc::new(program),
            processor,
            memory,
            units,
            runtime,
            devices: Devices::default(),
            pace,
            explainer: None,
            bell: Bell::default(),
            stopped_at: String::new(),
            sources,
            stack_size,
            ticks_granted: 0,
            nesting: 0,
        }
    }

    /// Calls the Pascal routine at `address`, with these words as its arguments. Returns its result.
    pub fn call(&mut self, address: Pointer, words: &[u16]) -> Result<i32, Fault> {
        let routine = RoutineId::at(address).ok_or(RunError::WILD_CALL)?;
        let sp = self.processor.stack.sp;
        for &word in words {
            self.memory.set_word(self.processor.stack.push(2), word);
        }

        let result = self.call_with_pushed_arguments(routine)?;
        self.processor.stack.sp = sp;
        Ok(result)
    }

    pub fn call_with_pushed_arguments(&mut self, routine: RoutineId) -> Result<i32, Fault> {
        if self.nesting == MAX_NESTING {
            return Err(RunError::STACK_OVERFLOW.into());
        }
        if self.processor.ticks_left < -self.pace.ticks(MAX_OWED_TIME) {
            self.let_time_pass()?;
        }

        let caller = self.processor.current;
        self.nesting += 1;
        let result = stacker::maybe_grow(128 << 10, 1 << 20, || self.run_routine(routine))?;
        self.nesting -= 1;
        self.processor.current = caller;
        Ok(result)
    }

    /// Counts work that takes `nanos` on 3,000 cycles, beyond a routine's usual time.
    pub fn work(&mut self, nanos: u32) {
        self.processor.ticks_left -= i64::from(self.pace.calculation(nanos));
    }

    /// Lets the time of the calculation so far pass, and starts a new slice.
    pub fn let_time_pass(&mut self) -> Result<(), Fault> {
        self.wait(Duration::ZERO)
    }

    /// The same, with `more` time on top. While a run with no explainer is paused, a step ends here.
    #[inline(always)]
    pub fn wait(&mut self, more: Duration) -> Result<(), Fault> {
        let spent = self.ticks_granted - self.processor.ticks_left;
        self.ticks_granted = self.pace.slice();
        self.processor.ticks_left = self.ticks_granted;

        let time = self.pace.time(spent as u64) + more;
        if !time.is_zero() {
            self.units.pc.wait(time)?;
        }
        if self.units.pc.elapsed() >= self.devices.next_check {
            interrupts::check_devices(self)?;
        }
        self.processor.pixels.is_one_at_a_time = self.units.pc.is_paused();
        if self.units.pc.is_paused() && self.explainer.is_none() {
            self.units.pc.step()?;
        }
        Ok(())
    }

    fn write_to_video(&mut self) {
        let mut video = self.units.pc.video();
        for &(at, width, value) in self.processor.video_writes.take() {
            for index in 0..usize::from(width.size()) {
                video.write(at.linear() + index, (value >> (8 * index)) as u8);
            }
        }
    }

    fn draw_pixels(&mut self) -> Result<(), Fault> {
        let time = calls::put_pixels(&mut self.units, self.processor.pixels.take())?;
        self.wait(self.units.on_this_pc(time))
    }

    fn run_routine(&mut self, routine: RoutineId) -> Result<i32, Fault> {
        let program = &*self.program.clone();
        let processor = &mut *self.processor;
        let floor = processor.frames.count();
        processor.next = processor.frames.enter(
            &mut processor.stack,
            program,
            &mut self.memory,
            routine,
            NESTED_WINDOW,
            processor.next,
        )?;
        let result = usize::from(processor.stack.window);

        loop {
            let pause = self.processor.run(program, &mut self.memory, floor);
            if !self.processor.video_writes.is_empty() {
                self.write_to_video();
            }
            if !self.processor.pixels.is_empty() {
                self.draw_pixels()?;
            }

            let pause = pause?;
            self.answer_bell()?;
            match pause {
                Pause::TimeUp => self.let_time_pass()?,
                Pause::PixelsDue => {}
                Pause::CallHandler(handler) => x86::call_as_interrupt(self, handler)?,
                Pause::DeviceRead { at, width, to } => {
                    let mut bytes = [0; 4];
                    bus::read(self, at, &mut bytes[..width.size().into()])?;
                    let register = usize::from(self.processor.stack.window) + usize::from(to);
                    self.processor.integers[register] = width.wrap(i32::from_le_bytes(bytes));
                }
                Pause::DeviceWrite { at, width, value } => {
                    bus::write(self, at, &value.to_le_bytes()[..width.size().into()]);
                }
                Pause::Native { native, to } => {
                    let register = usize::from(self.processor.stack.window) + usize::from(to);
                    (program.natives[native as usize].body)(self, register)?;
                }
                Pause::Returned => return Ok(self.processor.integers[result]),
            }
        }
    }
}
