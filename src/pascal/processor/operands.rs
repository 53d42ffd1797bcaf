//! Reads and writes an instruction's operands.

use super::run::{Outcome, Run};
use super::shapes::Facts;
use super::{Pause, Write};
use crate::pascal::code::instructions::Size;
use crate::pascal::code::integer::Width;
use crate::pascal::code::memory::{Pointer, VIDEO, is_plain};
use crate::pascal::code::operand::{Index, Operand, Start};
use crate::pascal::code::slot::Slot;
use std::hint::cold_path;

/// Which operand. An instruction reads them in this order.
#[derive(Clone, Copy)]
pub enum Role {
    First,
    Second,
    Third,
}

impl<'c> Run<'_, '_, 'c> {
    #[inline(always)]
    pub fn operand(&self, role: Role) -> (&'c Operand, Facts) {
        let it = &self.running.operands[role as usize];
        (it, self.shapes[role as usize].facts(it, self.size))
    }

    /// To an operand that is more than a slot.
    #[inline(always)]
    fn pointer_to(&self, role: Role) -> Pointer {
        let (it, facts) = self.operand(role);
        let word = |slot: &Slot| u16::from_le_bytes(self.memory.get(slot.address(self.frame)));
        let step = |index: &Index| word(&index.word).wrapping_mul(index.scale);
        let mut offset = it.offset;
        if facts.has_index[0] {
            offset = offset.wrapping_add(step(&it.indices[0]));
            if facts.has_index[1] {
                offset = offset.wrapping_add(step(&it.indices[1]));
            }
        }

        // A `match` would become a table of jumps, which is slower.
        if facts.start == Start::Pointer {
            self.memory.pointer_at(it.slot.address(self.frame)).plus(offset)
        } else if facts.start <= Start::Global {
            Pointer::global(offset)
        } else {
            let own = self.frame.base_pointer();
            if facts.start < Start::Link { own } else { Pointer::new(own.segment, word(&it.slot)) }
                .plus(offset)
        }
    }

    /// `on_device` is given the address first, if more than memory is there.
    #[inline(always)]
    pub fn locate(
        &mut self,
        role: Role,
        on_device: impl FnOnce(&mut Self, u32) -> Outcome,
    ) -> Outcome<usize> {
        let (it, facts) = self.operand(role);
        if facts.start == Start::Slot {
            return Ok(it.slot.address(self.frame));
        }
        let address = self.pointer_to(role).linear();
        if matches!(self.shapes[role as usize].start, None | Some(Start::Pointer))
            && !is_plain(address)
        {
            cold_path();
            on_device(self, address as u32)?;
        }
        Ok(address)
    }

    /// The address to read from. A device's bytes are fetched there in a pause, and then the
    /// instruction starts again.
    #[inline(always)]
    pub fn source(&mut self, role: Role) -> Outcome<usize> {
        let (it, operands) = (self.operand(role).0, role as u8 + 1);
        self.locate(role, |run, address| {
            let read = Pause::DeviceRead { address, size: it.size, operands };
            if operands <= run.state.fetched { Ok(()) } else { run.pause(read) }
        })
    }

    /// Only as many low bytes count as the instruction works in.
    #[inline(always)]
    pub fn read(&mut self, role: Role) -> Outcome<i32> {
        let (it, facts) = self.operand(role);
        if self.shapes[role as usize].is_constant {
            return Ok(it.value.cast_signed());
        } else if facts.is_address {
            return Ok(self.pointer_to(role).into());
        }

        let address = self.source(role)?;
        let Facts { bytes, sign, .. } = self.operand(role).1;
        if self.size == Size::Byte || bytes == self.size as u8 {
            return Ok(self.size.width().load(self.memory, address));
        }
        if self.shapes[role as usize].bytes.is_none() {
            cold_path();
        }
        let narrow = if self.size == Size::Long && bytes == 2 { Width::Word } else { Width::Byte };
        Ok((narrow.load(self.memory, address) ^ i32::from(sign)).wrapping_sub(sign.into()))
    }

    /// To the first operand.
    #[inline(always)]
    pub fn write(&mut self, value: i32) -> Outcome {
        let address = self.locate(Role::First, |run, address| {
            run.end_aside(move |run| run.write_to_device(address, value))
        })?;
        match self.operand(Role::First).1.bytes {
            bytes if self.size == Size::Byte || bytes == self.size as u8 => {
                self.size.width().store(self.memory, address, value)
            }
            2 if self.size == Size::Long => Width::Word.store(self.memory, address, value),
            _ => Width::Byte.store(self.memory, address, value),
        }
        Ok(())
    }

    #[inline(always)]
    fn write_to_device(&mut self, address: u32, value: i32) -> Outcome {
        let write = Write { address, size: self.operand(Role::First).0.size, value };
        let in_video = VIDEO.start..=VIDEO.end - usize::from(write.size);
        if !in_video.contains(&(address as usize)) || !self.state.mailbox.pixels.is_empty() {
            return self.pause(Pause::DeviceWrite(write));
        }
        let are_due = self.state.mailbox.video_writes.add(write);
        if are_due { self.pause(Pause::PixelsDue) } else { Ok(()) }
    }
}
