//! The loop that runs instructions. It knows only registers and memory, and pauses for all else.

mod queue;
mod stack;
mod watching;

pub use stack::Stack;

use crate::pascal::code::error::RunError;
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::{Memory, Pointer, VIDEO, is_plain, large};
use crate::pascal::code::program::{Op, Program, RealSource, Register, RoutineId, Source, Target};
use crate::pascal::code::real::{Format, RealOp};
use crate::pascal::code::source::Position;
use crate::pascal::code::time::{Meter, Pace};
use queue::{PixelQueue, WriteQueue};
use stack::Frames;

/// Each open call has a window of 256 registers, which starts at a 16-bit place.
const REGISTERS: usize = (1 << 16) + 256;

/// Why the loop needs the rest of the machine.
pub enum Pause {
    /// The slice of time is used up.
    TimeUp,
    PixelsDue,
    CallHandler(Pointer),
    DeviceRead {
        at: Pointer,
        width: Width,
        to: Register,
    },
    DeviceWrite {
        at: Pointer,
        width: Width,
        value: i32,
    },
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

pub struct Processor {
    pub next: Target,
    /// The instruction that the program is at while the loop is paused.
    pub current: Target,
    pub stack: Stack,
    pub frames: Frames,
    /// All of these came before any of the pixels.
    pub video_writes: WriteQueue,
    pub pixels: PixelQueue,
    pub integers: [i32; REGISTERS],
    pub reals: [f64; REGISTERS],
}

impl Processor {
    pub fn new(stack: Stack) -> Box<Self> {
        large(|| Self {
            next: 0,
            current: 0,
            stack,
            frames: Frames::new(),
            video_writes: WriteQueue::new((Pointer::NIL, Width::Byte, 0)),
            pixels: PixelQueue::new([0; 3]),
            integers: [0; REGISTERS],
            reals: [0.0; REGISTERS],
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
    ) -> Result<Pause, RunError> {
        match meter.pace() {
            Pace::Fast => self.run_at::<true>(program, memory, meter, floor),
            Pace::Cycles(_) => self.run_at::<false>(program, memory, meter, floor),
        }
    }

    /// At the fast pace only the instructions that carry ticks take time. At any other, each has its own.
    #[inline(never)]
    fn run_at<const IS_FAST: bool>(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        meter: &mut Meter,
        floor: usize,
    ) -> Result<Pause, RunError> {
        // What changes all the time is kept in local variables, and put back at the end.
        let code = &program.code[..];
        let mut next = self.next as usize;
        let mut ticks_left = meter.ticks_left;
        let mut stack = self.stack;
        let mut frame = stack.frame().linear();

        macro_rules! advance {
            () => {
                if !IS_FAST {
                    ticks_left -= i64::from(program.recorded_ticks[next]);
                }
                next += 1;
            };
        }
        macro_rules! spend {
            ($ticks:expr) => {
                if IS_FAST {
                    ticks_left -= i64::from($ticks);
                }
            };
        }
        macro_rules! integer {
            ($register:expr) => {
                self.integers[usize::from(stack.window) + usize::from($register)]
            };
        }
        macro_rules! real {
            ($register:expr) => {
                self.reals[usize::from(stack.window) + usize::from($register)]
            };
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => break Err(error),
                }
            };
        }
        macro_rules! read {
            ($source:expr) => {
                match $source {
                    Source::Variable { slot, sign_bit } => {
                        let word = u16::from_le_bytes(memory.get(slot.address(frame)));
                        i32::from(word ^ sign_bit) - i32::from(sign_bit)
                    }
                    Source::Register(register) => integer!(register),
                    Source::Constant(value) => value,
                }
            };
        }
        macro_rules! read_word {
            ($source:expr) => {
                match $source {
                    Source::Variable { slot, .. } => {
                        u16::from_le_bytes(memory.get(slot.address(frame)))
                    }
                    Source::Register(register) => integer!(register) as u16,
                    Source::Constant(value) => value as u16,
                }
            };
        }
        macro_rules! read_real {
            ($source:expr) => {
                match $source {
                    RealSource::Register(register) => real!(register),
                    RealSource::Variable(slot) => Format::Real.load(memory, slot.address(frame)),
                }
            };
        }
        // Gives the work a copy of its own for each common width, in which that is a constant.
        macro_rules! by_width {
            ($width:ident => $work:block) => {
                match $width {
                    $width @ Width::Integer => $work,
                    $width @ Width::Word => $work,
                    $width @ Width::Byte => $work,
                    _ => $work,
                }
            };
        }
        macro_rules! store_at {
            ($at:expr, $width:ident, $value:expr) => {{
                let at = $at;
                let value = $value;
                if is_plain(at.linear()) {
                    $width.store(memory, at.linear(), value);
                } else if !is_video(at) || !self.pixels.is_empty() {
                    break Ok(Pause::DeviceWrite { at, $width, value });
                } else if self.video_writes.add((at, $width, value)) {
                    break Ok(Pause::PixelsDue);
                }
            }};
        }
        macro_rules! go_to {
            ($target:expr) => {{
                next = $target as usize;
                if ticks_left < 0 {
                    break Ok(Pause::TimeUp);
                }
            }};
        }
        macro_rules! call {
            ($routine:expr, $to:expr) => {{
                let entry = attempt!(self.frames.enter(
                    &mut stack,
                    program,
                    memory,
                    $routine,
                    $to,
                    next as Target
                ));
                frame = stack.frame().linear();
                go_to!(entry);
            }};
        }
        macro_rules! leave {
            () => {{
                next = attempt!(self.frames.leave(&mut stack)) as usize;
                frame = stack.frame().linear();
                if self.frames.count() <= floor {
                    break Ok(Pause::Returned);
                }
                continue;
            }};
        }

        let pause = loop {
            let op = &code[next];
            advance!();

            match *op {
                Op::Set { to, from } => integer!(to) = read!(from),
                Op::SetReal { to, value } => real!(to) = value,

                Op::Load { to, slot, width } => {
                    integer!(to) = width.load(memory, slot.address(frame))
                }
                Op::StoreByte { from, slot } => {
                    memory.set(slot.address(frame), [read!(from) as u8])
                }
                Op::StoreWord { from, slot } => {
                    memory.set(slot.address(frame), read_word!(from).to_le_bytes())
                }
                Op::StoreLong { from, slot } => {
                    memory.set(slot.address(frame), read!(from).to_le_bytes())
                }
                Op::LoadElement { to, index, offset, width } => {
                    let index = read_word!(index);
                    integer!(to) =
                        by_width!(width => { width.load(memory, element(index, width, offset)) });
                }
                Op::StoreElement { from, index, offset, width } => {
                    let index = read_word!(index);
                    let value = read!(from);
                    by_width!(width => { width.store(memory, element(index, width, offset), value) })
                }
                Op::LoadAt { to, offset, width } => {
                    let at = Pointer::from(integer!(to)).plus(offset);
                    if !is_plain(at.linear()) {
                        break Ok(Pause::DeviceRead { at, width, to });
                    }
                    integer!(to) = width.load(memory, at.linear());
                }
                Op::StoreAt { from, pointer, offset, width } => {
                    store_at!(Pointer::from(integer!(pointer)).plus(offset), width, read!(from))
                }
                Op::StoreFrom { base, index, from, width } => {
                    advance!();
                    store_at!(base.plus(read_word!(index)), width, read!(from))
                }
                Op::LoadReal { to, slot, format } => {
                    real!(to) = format.load(memory, slot.address(frame))
                }
                Op::StoreReal { from, slot, format } => {
                    let value = read_real!(from);
                    attempt!(format.store(memory, slot.address(frame), value));
                }
                Op::LoadRealAt { to, offset, format } => {
                    let at = Pointer::from(integer!(to)).plus(offset);
                    if !is_plain(at.linear()) {
                        break Ok(Pause::RealRead { at, format, to });
                    }
                    real!(to) = format.load(memory, at.linear());
                }
                Op::StoreRealAt { from, pointer, offset, format } => {
                    let at = Pointer::from(integer!(pointer)).plus(offset);
                    attempt!(format.store(memory, at.linear(), real!(from)));
                    if !is_plain(at.linear()) {
                        break Ok(Pause::RealWritten { at, format });
                    }
                }

                Op::AddressOfLocal { to, offset } => {
                    integer!(to) = stack.frame().plus(offset).into()
                }
                Op::InStack { to } => {
                    integer!(to) = Pointer::new(stack.segment, integer!(to) as u16).into()
                }
                Op::Index { to, pointer, index, scale, offset } => {
                    let distance = read_word!(index).wrapping_mul(scale).wrapping_add(offset);
                    integer!(to) = Pointer::from(read!(pointer)).plus(distance).into();
                }

                Op::Add { to, left, right, width } => {
                    integer!(to) = width.wrap(read!(left).wrapping_add(read!(right)))
                }
                Op::Subtract { to, left, right, width } => {
                    integer!(to) = width.wrap(read!(left).wrapping_sub(read!(right)))
                }
                Op::Multiply { to, left, right, width } => {
                    integer!(to) = width.wrap(read!(left).wrapping_mul(read!(right)))
                }
                Op::Calculate { op, to, left, right, width } => {
                    integer!(to) = attempt!(op.apply(read!(left), read!(right), width))
                }
                Op::CheckRange { value, bounds } => {
                    if !(bounds.low..=bounds.high).contains(&integer!(value)) {
                        break Err(RunError::RANGE);
                    }
                }
                Op::ToReal { to, from } => real!(to) = read!(from).into(),
                Op::AddReals { to, left, right, precision } => {
                    real!(to) =
                        attempt!(RealOp::Add.apply(read_real!(left), read_real!(right), precision))
                }
                Op::SubtractReals { to, left, right, precision } => {
                    real!(to) = attempt!(RealOp::Subtract.apply(
                        read_real!(left),
                        read_real!(right),
                        precision
                    ))
                }
                Op::MultiplyReals { to, left, right, precision } => {
                    real!(to) = attempt!(RealOp::Multiply.apply(
                        read_real!(left),
                        read_real!(right),
                        precision
                    ))
                }
                Op::DivideReals { to, left, right, precision } => {
                    real!(to) = attempt!(RealOp::Divide.apply(
                        read_real!(left),
                        read_real!(right),
                        precision
                    ))
                }
                Op::CompareReals { to, left, right } => {
                    let left = read_real!(left);
                    let right = read_real!(right);
                    integer!(to) = i32::from(left > right) - i32::from(left < right);
                }

                Op::Spend { ticks } => spend!(ticks),
                Op::Jump { target, ticks } => {
                    spend!(ticks);
                    go_to!(target);
                }
                Op::JumpIf { left, relation, right, target, ticks } => {
                    spend!(ticks);
                    if relation.holds(read!(left), read!(right)) {
                        go_to!(target);
                    }
                }
                Op::AddToSlot { .. } | Op::JumpIfAmong { .. } | Op::NextTurn { .. } => {
                    next -= 1;
                    if !IS_FAST {
                        ticks_left += i64::from(program.recorded_ticks[next]);
                    }
                }

                Op::PushWord { from, plus } => {
                    let word = read_word!(from).wrapping_add(plus as u16);
                    memory.set(stack.push(2).linear(), word.to_le_bytes());
                }
                Op::PushLong { from } => {
                    let value = read!(from);
                    memory.set(stack.push(4).linear(), value.to_le_bytes());
                }
                Op::PushReal { from, format } => {
                    attempt!(format.store(memory, stack.push(format.size()).linear(), real!(from)))
                }
                Op::Call { routine, to, ticks } => {
                    spend!(ticks);
                    call!(routine, to);
                }
                Op::PushAndCall { from, plus, routine, to, ticks } => {
                    let word = read_word!(from).wrapping_add(plus as u16);
                    memory.set(stack.push(2).linear(), word.to_le_bytes());
                    spend!(ticks);
                    advance!();
                    call!(routine, to);
                }
                Op::CallAddress { to, ticks } => {
                    spend!(ticks);
                    let address = Pointer::from(integer!(to));
                    if program.is_handler(address) {
                        break Ok(Pause::CallHandler(address));
                    }
                    let routine = attempt!(program.routine_at(address).ok_or(RunError::WILD_CALL));
                    call!(routine, to);
                }
                Op::FindMethod { to, table_field, entry } => {
                    integer!(to) = attempt!(find_method(
                        memory.pointer(stack.top()),
                        memory,
                        table_field,
                        entry
                    ))
                    .into()
                }
                Op::Watch(ref watch) => attempt!(self.watch(watch, stack, program, memory)),
                Op::CallBuiltIn { number, to, ticks } => {
                    spend!(ticks);
                    break Ok(Pause::BuiltIn { number, to });
                }
                Op::PutPixel { x, y, color } => {
                    let pixel = [read!(x), read!(y), read!(color)];
                    if self.pixels.add(pixel) {
                        break Ok(Pause::PixelsDue);
                    }
                }
                Op::Return { result, ticks } => {
                    if let Some((slot, width)) = result {
                        integer!(0u8) = width.load(memory, slot.address(frame));
                    }
                    spend!(ticks);
                    leave!();
                }
                Op::ReturnWith { from, width, ticks } => {
                    integer!(0u8) = width.wrap(read!(from));
                    spend!(ticks);
                    leave!();
                }
            }

            // A turn of a loop most often ends with these, so looking for them here saves a choice.
            if let Op::AddToSlot { amount, slot, width } = code[next] {
                advance!();
                let address = slot.address(frame);
                let amount = read!(amount);
                by_width!(width => {
                    let sum = width.load(memory, address).wrapping_add(amount);
                    width.store(memory, address, sum);
                })
            }
            if let Op::JumpIfAmong { value, first, more, target, ticks } = code[next] {
                advance!();
                spend!(ticks);
                if read!(value).wrapping_sub(first) as u32 <= more {
                    go_to!(target);
                }
            }
            if let Op::NextTurn { slot, limit, step, width, target, ticks } = code[next] {
                advance!();
                spend!(ticks);
                let address = slot.address(frame);
                let limit = frame.wrapping_add_signed(limit.into());
                by_width!(width => {
                    let value = width.load(memory, address);
                    if value != width.load(memory, limit) {
                        width.store(memory, address, value.wrapping_add(step.into()));
                        go_to!(target);
                    }
                })
            }
        };

        // Time is only up after a jump, which may have come from anywhere.
        let is_between = matches!(pause, Ok(Pause::TimeUp));
        self.next = next as Target;
        self.current = self.next.saturating_sub((!is_between).into());
        self.stack = stack;
        meter.ticks_left = ticks_left;
        pause
    }
}

/// Whether a number of any width there is wholly in video memory.
#[inline(always)]
fn is_video(at: Pointer) -> bool {
    (VIDEO.start..VIDEO.end - 3).contains(&at.linear())
}

#[inline(always)]
fn element(index: u16, width: Width, offset: u16) -> usize {
    Pointer::global(index.wrapping_mul(width.size()).wrapping_add(offset)).linear()
}

/// A table of virtual methods starts with the object's size and the negative of that.
fn find_method(
    object: Pointer,
    memory: &Memory,
    table_field: u16,
    entry: u16,
) -> Result<Pointer, RunError> {
    let table = Pointer::global(memory.word(object.plus(table_field)));

    let size = memory.word(table);
    if size == 0 || memory.word(table.plus(2)) != size.wrapping_neg() {
        return Err(RunError::OBJECT_NOT_INITIALIZED);
    }
    Ok(memory.pointer(table.plus(entry)))
}
