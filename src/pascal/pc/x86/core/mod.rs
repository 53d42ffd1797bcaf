//! A 386 in real mode.
//!
//! Each instruction is decoded once, into the function that does its work and its operands. It is
//! kept with the bytes that it came from, so code that patches itself is simply decoded again.

mod arithmetic;
mod decode;
mod flags;
mod jumps;
mod moves;
mod operands;
mod state;
mod strings;

pub use operands::Size;
pub use state::{Register, State};

use crate::pascal::code::error::RunError;
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::code::time::INSTRUCTION;
use crate::pascal::pc::Bus;
use operands::Instruction;

/// At the fast pace, machine code runs as on 10,000 cycles.
const FAST_TICKS: u32 = 100;
const CACHED: usize = 1 << 13;

/// Why the processor needs the rest of the machine.
#[derive(Clone, Copy)]
pub enum Pause {
    TimeUp,
    /// It has reached one of the compiler's ways back to Pascal.
    Exit(u16),
    Error(RunError),
    Halt,
    Interrupt(u8),
    /// It has gone to an address that has no machine code, from this segment.
    Outside {
        from: u16,
    },
    Input {
        port: u16,
        size: Size,
        is_string: bool,
    },
    Output {
        port: u16,
        size: Size,
        value: u16,
    },
}

type Outcome = Result<(), Pause>;

pub struct Cpu<'b, 'a> {
    pub state: &'b mut State,
    pub bus: Bus<'b, 'a>,
}

/// Decoded instructions, by the low bits of their addresses. It is made on first use.
#[derive(Default)]
pub struct Cache(Option<Box<[Decoded; CACHED]>>);

#[derive(Clone, Copy)]
struct Decoded {
    /// It holds wherever the next eight bytes, under this mask, are these.
    mask: u64,
    bytes: u64,
    instruction: Instruction,
}

impl Decoded {
    const NOWHERE: Self = Self { mask: 0, bytes: 1, instruction: Instruction::UNKNOWN };

    #[cold]
    fn at(address: Pointer, memory: &Memory) -> Self {
        let instruction = decode::decode(memory.bytes(address, decode::LONGEST));
        let Some(spare_bytes) = 8u8.checked_sub(instruction.length) else {
            return Self { instruction, ..Self::NOWHERE };
        };
        let mask = u64::MAX >> (8 * spare_bytes);
        Self { mask, bytes: u64::from_le_bytes(memory.get(address.linear())) & mask, instruction }
    }
}

impl Cache {
    #[cold]
    fn empty() -> Box<[Decoded; CACHED]> {
        let entries = vec![Decoded::NOWHERE; CACHED].into_boxed_slice();
        entries.try_into().unwrap_or_else(|_| unreachable!("it has that length"))
    }
}

impl Cpu<'_, '_> {
    #[inline(never)]
    pub fn run(&mut self, cache: &mut Cache) -> Pause {
        let cache = cache.0.get_or_insert_with(Cache::empty);
        let meter = &self.bus.layer.meter;
        let (granted, cost) = (meter.ticks_left, meter.ticks_for(FAST_TICKS, INSTRUCTION));
        let mut ticks_left = granted;

        let pause = loop {
            if ticks_left < 0 {
                break Pause::TimeUp;
            }
            let address = self.state.next_instruction();
            let decoded = &mut cache[address.linear() % CACHED];
            if u64::from_le_bytes(self.bus.memory.get(address.linear())) & decoded.mask
                != decoded.bytes
            {
                *decoded = Decoded::at(address, self.bus.memory);
            }

            let instruction = &decoded.instruction;
            self.state.ip = address.offset.wrapping_add(instruction.length.into());
            self.state.set(Register::Immediate, Size::Long, instruction.immediate);
            ticks_left -= cost;
            if let Err(pause) = (instruction.execute)(self, instruction) {
                break pause;
            }
        };

        // The way back to Pascal is no instruction of the program's.
        let refund = if let Pause::Exit(_) = pause { cost } else { 0 };
        self.bus.layer.meter.ticks_left -= granted - ticks_left - refund;
        pause
    }
}
