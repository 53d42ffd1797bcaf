//! The loop that runs instructions. It knows only registers and memory, and pauses for all else.

use super::code::{Op, Program, RealSource, Register, RoutineId, Source, Target};
use super::error::RunError;
use super::memory::{Memory, Pointer, zeroed};
use super::real::{Format, RealOp};

/// Turbo Pascal's stack check keeps this much free.
const STACK_RESERVE: u16 = 512;
/// Each open call has a window of 256 registers, which starts at a 16-bit place.
const REGISTERS: usize = (1 << 16) + 256;

/// An open call. Where it returns to is kept here, so that no wild write can change that.
#[derive(Clone, Copy)]
pub struct Frame {
    pub routine: RoutineId,
    pub return_to: Target,
    caller_window: u16,
    caller_bp: u16,
    /// SP once the arguments are removed.
    caller_sp: u16,
}

/// Why the loop needs the rest of the machine.
pub enum Pause {
    /// The slice of time is used up.
    TimeUp,
    Native {
        native: u32,
        to: Register,
    },
    /// The call that the loop was started for has returned.
    Returned,
}

pub struct Processor {
    pub next: Target,
    pub stack_segment: u16,
    pub sp: u16,
    pub bp: u16,
    /// Where the current routine's registers start.
    pub window: u16,
    pub ticks_left: i64,
    pub frames: Vec<Frame>,
    pub integers: Box<[i32; REGISTERS]>,
    pub reals: Box<[f64; REGISTERS]>,
}

impl Processor {
    pub fn new(stack_segment: u16, sp: u16) -> Self {
        Self {
            next: 0,
            stack_segment,
            sp,
            bp: sp,
            window: 0,
            ticks_left: 0,
            frames: Vec::new(),
            integers: zeroed(),
            reals: zeroed(),
        }
    }

    pub fn stack_top(&self) -> Pointer {
        Pointer::new(self.stack_segment, self.sp)
    }

    /// Makes room on the stack, and returns its address.
    #[inline(always)]
    pub fn push(&mut self, size: u16) -> Pointer {
        self.sp = self.sp.wrapping_sub(size);
        self.stack_top()
    }

    pub fn check_room(&self, size: u32) -> Result<(), RunError> {
        if u32::from(self.sp) < size + u32::from(STACK_RESERVE) {
            return Err(RunError::STACK_OVERFLOW);
        }
        Ok(())
    }

    /// Opens a call, with a frame as Turbo Pascal lays it out: the arguments, room for a return
    /// address, the caller's BP, and the variables. Returns the routine's first instruction.
    #[inline(always)]
    pub fn enter(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        id: RoutineId,
        to: Register,
        return_to: Target,
    ) -> Result<Target, RunError> {
        let routine = program.routines.get(usize::from(id.0)).ok_or(RunError::WILD_CALL)?;
        self.frames.push(Frame {
            routine: id,
            return_to,
            caller_window: self.window,
            caller_bp: self.bp,
            caller_sp: self.sp.wrapping_add(routine.argument_size),
        });

        // The count matters where a wrong call leaves the stack higher than it was.
        self.check_room(u32::from(routine.frame_size) + 6)?;
        self.window = self
            .window
            .checked_add(to.into())
            .filter(|_| self.frames.len() < 1 << 15)
            .ok_or(RunError::STACK_OVERFLOW)?;

        let saved_bp = self.push(routine.return_size + 2);
        memory.set_word(saved_bp, self.bp);
        self.bp = self.sp;
        self.sp -= routine.frame_size;
        Ok(routine.entry)
    }

    /// Runs until only `floor` calls are open, or until something needs the rest of the machine.
    pub fn run(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        floor: usize,
    ) -> Result<Pause, RunError> {
        // What changes all the time is kept in local variables, and put back at the end.
        let code = &program.code[..];
        let mut next = self.next;
        let mut ticks_left = self.ticks_left;
        let mut window = self.window;
        let mut frame = Pointer::new(self.stack_segment, self.bp).linear();

        macro_rules! integer {
            ($register:expr) => {
                self.integers[usize::from(window) + usize::from($register)]
            };
        }
        macro_rules! real {
            ($register:expr) => {
                self.reals[usize::from(window) + usize::from($register)]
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
        macro_rules! read_real {
            ($source:expr) => {
                match $source {
                    RealSource::Register(register) => real!(register),
                    RealSource::Variable(slot) => Format::Real.load(memory, slot.address(frame)),
                }
            };
        }
        macro_rules! go_to {
            ($target:expr) => {{
                next = $target;
                if ticks_left < 0 {
                    break Ok(Pause::TimeUp);
                }
            }};
        }
        macro_rules! call {
            ($routine:expr, $to:expr) => {{
                let entry = attempt!(self.enter(program, memory, $routine, $to, next));
                window = self.window;
                frame = Pointer::new(self.stack_segment, self.bp).linear();
                go_to!(entry);
            }};
        }
        macro_rules! leave {
            () => {{
                next = attempt!(self.leave());
                window = self.window;
                frame = Pointer::new(self.stack_segment, self.bp).linear();
                if self.frames.len() <= floor {
                    break Ok(Pause::Returned);
                }
            }};
        }
        let element = |index: i32, scale: u16, offset: u16| {
            (index as u16).wrapping_mul(scale).wrapping_add(offset)
        };

        let pause = loop {
            let op = &code[next as usize];
            next += 1;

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
                    memory.set(slot.address(frame), (read!(from) as u16).to_le_bytes())
                }
                Op::StoreLong { from, slot } => {
                    memory.set(slot.address(frame), read!(from).to_le_bytes())
                }
                Op::AddToSlot { amount, slot, width } => {
                    let address = slot.address(frame);
                    let sum = width.load(memory, address).wrapping_add(read!(amount));
                    width.store(memory, address, sum);
                }
                Op::LoadElement { to, index, scale, offset, width } => {
                    let at = Pointer::global(element(read!(index), scale, offset));
                    integer!(to) = width.load(memory, at.linear());
                }
                Op::StoreElement { from, index, scale, offset, width } => {
                    let at = Pointer::global(element(read!(index), scale, offset));
                    let value = read!(from);
                    width.store(memory, at.linear(), value);
                }
                Op::LoadAt { to, offset, width } => {
                    let at = Pointer::from(integer!(to)).plus(offset);
                    integer!(to) = width.load(memory, at.linear());
                }
                Op::StoreAt { from, pointer, offset, width } => {
                    let at = Pointer::from(integer!(pointer)).plus(offset);
                    let value = read!(from);
                    width.store(memory, at.linear(), value);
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
                    real!(to) = format.load(memory, at.linear());
                }
                Op::StoreRealAt { from, pointer, offset, format } => {
                    let at = Pointer::from(integer!(pointer)).plus(offset);
                    attempt!(format.store(memory, at.linear(), real!(from)));
                }

                Op::AddressOfLocal { to, offset } => {
                    integer!(to) = Pointer::new(self.stack_segment, self.bp).plus(offset).into()
                }
                Op::InStack { to } => {
                    integer!(to) = Pointer::new(self.stack_segment, integer!(to) as u16).into()
                }
                Op::Index { to, pointer, index, scale, offset } => {
                    let distance = element(read!(index), scale, offset);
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
                Op::CheckRange { value, low, high } => {
                    if !(low..=high).contains(&integer!(value)) {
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

                Op::Spend { ticks } => ticks_left -= i64::from(ticks),
                Op::Jump { target, ticks } => {
                    ticks_left -= i64::from(ticks);
                    go_to!(target);
                }
                Op::JumpIf { left, relation, right, target, ticks } => {
                    ticks_left -= i64::from(ticks);
                    if relation.holds(read!(left), read!(right)) {
                        go_to!(target);
                    }
                }
                Op::JumpIfAmong { value, first, more, target, ticks } => {
                    ticks_left -= i64::from(ticks);
                    if read!(value).wrapping_sub(first) as u32 <= more {
                        go_to!(target);
                    }
                }
                Op::NextTurn { slot, limit, step, width, target, ticks } => {
                    ticks_left -= i64::from(ticks);
                    let address = slot.address(frame);
                    let value = width.load(memory, address);
                    if value != width.load(memory, frame.wrapping_add_signed(limit.into())) {
                        width.store(memory, address, value.wrapping_add(step.into()));
                        go_to!(target);
                    }
                }

                Op::PushWord { from, plus } => {
                    let word = read!(from).wrapping_add(plus) as u16;
                    memory.set_word(self.push(2), word);
                }
                Op::PushLong { from } => {
                    let value = read!(from);
                    memory.set_long(self.push(4), value);
                }
                Op::PushReal { from, format } => {
                    attempt!(format.store(memory, self.push(format.size()).linear(), real!(from)))
                }
                Op::Call { routine, to, ticks } => {
                    ticks_left -= i64::from(ticks);
                    call!(routine, to);
                }
                Op::PushAndCall { from, plus, routine, to, ticks } => {
                    let word = read!(from).wrapping_add(plus) as u16;
                    memory.set_word(self.push(2), word);
                    ticks_left -= i64::from(ticks);
                    next += 1;
                    call!(routine, to);
                }
                Op::CallAddress { to, ticks } => {
                    ticks_left -= i64::from(ticks);
                    let routine =
                        attempt!(RoutineId::at(integer!(to).into()).ok_or(RunError::WILD_CALL));
                    call!(routine, to);
                }
                Op::FindMethod { to, table_field, entry } => {
                    integer!(to) = attempt!(self.find_method(memory, table_field, entry)).into()
                }
                Op::CallNative { native, to, ticks } => {
                    ticks_left -= i64::from(ticks);
                    break Ok(Pause::Native { native, to });
                }
                Op::Return { result, ticks } => {
                    if let Some((slot, width)) = result {
                        integer!(0u8) = width.load(memory, slot.address(frame));
                    }
                    ticks_left -= i64::from(ticks);
                    leave!();
                }
                Op::ReturnWith { from, width, ticks } => {
                    integer!(0u8) = width.wrap(read!(from));
                    ticks_left -= i64::from(ticks);
                    leave!();
                }
            }
        };

        self.next = next;
        self.ticks_left = ticks_left;
        pause
    }

    /// Closes the newest call, and returns the instruction to go on with.
    #[inline(always)]
    fn leave(&mut self) -> Result<Target, RunError> {
        let frame = self.frames.pop().ok_or(RunError::WILD_CALL)?;
        self.window = frame.caller_window;
        self.bp = frame.caller_bp;
        self.sp = frame.caller_sp;
        Ok(frame.return_to)
    }

    /// A table of virtual methods starts with the object's size and the negative of that.
    fn find_method(
        &self,
        memory: &Memory,
        table_field: u16,
        entry: u16,
    ) -> Result<Pointer, RunError> {
        let object = memory.pointer(self.stack_top());
        let table = Pointer::global(memory.word(object.plus(table_field)));

        let size = memory.word(table);
        if size == 0 || memory.word(table.plus(2)) != size.wrapping_neg() {
            return Err(RunError::OBJECT_NOT_INITIALIZED);
        }
        Ok(memory.pointer(table.plus(entry)))
    }
}
