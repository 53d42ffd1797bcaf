//! Reading and writing at any address, where a device may be listening.

use super::data_area;
use crate::pascal::vm::error::Fault;
use crate::pascal::vm::memory::{self, END_OF_RAM, Pointer};
use crate::pascal::vm::{Pace, Vm};
use std::ops::Range;

const VIDEO: Range<usize> = END_OF_RAM..0xC_0000;
/// With no `--cycles`, about what a byte of video memory really takes. Were it as cheap as a plain
/// one, the clock would crawl under a program that clears the screen in a loop.
const FAST_NANOS_PER_BYTE: i64 = 5;

/// Whether nothing but memory is at any of those bytes.
pub fn is_plain(at: Pointer, count: u16) -> bool {
    memory::is_plain(at.linear()) && at.linear() + usize::from(count) <= END_OF_RAM
}

/// Whether a number of any width there is wholly in video memory.
#[inline(always)]
pub fn is_video(at: Pointer) -> bool {
    (VIDEO.start..VIDEO.end - 3).contains(&at.linear())
}

fn take_time(vm: &mut Vm, at: Pointer, count: usize) {
    if vm.pace == Pace::Fast && VIDEO.contains(&at.linear()) {
        vm.processor.ticks_left -= FAST_NANOS_PER_BYTE * count as i64;
    }
}

pub fn read(vm: &mut Vm, at: Pointer, bytes: &mut [u8]) -> Result<(), Fault> {
    take_time(vm, at, bytes.len());
    data_area::before_reading(vm, at.linear()..at.linear() + bytes.len())?;

    let mut video = vm.units.pc.video();
    for (address, byte) in (at.linear()..).zip(bytes) {
        *byte = if VIDEO.contains(&address) {
            video.read(address)
        } else {
            vm.memory.get::<1>(address)[0]
        };
    }
    Ok(())
}

pub fn write(vm: &mut Vm, at: Pointer, bytes: &[u8]) {
    let range = at.linear()..at.linear() + bytes.len();
    take_time(vm, at, bytes.len());
    data_area::before_writing(vm, &range);

    let mut video = vm.units.pc.video();
    for (address, &byte) in range.clone().zip(bytes) {
        if VIDEO.contains(&address) {
            video.write(address, byte);
        } else {
            vm.memory.set(address, [byte]);
        }
    }
    data_area::after_writing(vm, &range);
}

pub fn bytes(vm: &mut Vm, at: Pointer, count: u16) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![0; count.into()];
    read(vm, at, &mut bytes)?;
    Ok(bytes)
}

pub fn copy(vm: &mut Vm, from: Pointer, to: Pointer, count: u16) -> Result<(), Fault> {
    if !VIDEO.contains(&from.linear()) || !VIDEO.contains(&to.linear()) {
        let bytes = bytes(vm, from, count)?;
        write(vm, to, &bytes);
        return Ok(());
    }

    take_time(vm, to, 2 * usize::from(count));

    // Within video memory it goes byte by byte, since each read loads the latches for its write.
    let mut video = vm.units.pc.video();
    let count = usize::from(count);
    for step in 0..count {
        let index = if from.linear() < to.linear() { count - 1 - step } else { step };
        let byte = video.read(from.linear() + index);
        video.write(to.linear() + index, byte);
    }
    Ok(())
}
