//! The services of DOS, on interrupt $21.

use super::registers::{CARRY, Halves, Registers, ZERO, word};
use super::{bus, interrupts, keyboard, video};
use crate::calls::keys;
use crate::disk::{Access, Drive, Matching};
use crate::pascal::units::{clock, files, handles};
use crate::pascal::vm::Vm;
use crate::pascal::vm::error::{Fault, RunError};
use crate::pascal::vm::memory::Pointer;

/// Drives are counted from A.
const DRIVE_C: u8 = 2;
const DRIVES: u8 = 26;

pub fn serve(vm: &mut Vm, registers: &mut Registers) -> Result<bool, Fault> {
    let Registers { ax, cx, dx, .. } = *registers;
    match ax.high() {
        0x01 => {
            registers.ax.set_low(keys::take_byte(&mut vm.units)?);
            // In a batch nothing is echoed.
            if vm.units.batch.is_none() {
                print(vm, &[registers.ax.low()])?;
            }
        }
        0x06 if dx.low() == 0xFF => {
            let has_key = has_key(vm)?;
            registers.ax.set_low(if has_key { keys::take_byte(&mut vm.units)? } else { 0 });
            registers.set_flag(ZERO, !has_key);
        }
        0x02 | 0x06 => print(vm, &[dx.low()])?,
        0x07 | 0x08 => registers.ax.set_low(keys::take_byte(&mut vm.units)?),
        0x09 => print(vm, &text_up_to(vm, registers.ds_dx(), b'$'))?,
        0x0B => registers.ax.set_low(if has_key(vm)? { 0xFF } else { 0 }),
        // It empties the keyboard's buffer, and then does the function in AL.
        0x0C => {
            vm.units.keys.clear();
            keyboard::discard_typed_keys(vm);
            if matches!(ax.low(), 0x01 | 0x06..=0x08) {
                registers.ax.set_high(ax.low());
                return serve(vm, registers);
            }
        }

        0x0E => {
            if dx.low() < DRIVES {
                vm.units.disk.change_drive(Drive(b'A' + dx.low()));
            }
            registers.ax.set_low(DRIVES);
        }
        0x19 => registers.ax.set_low(vm.units.disk.drive().0 - b'A'),
        0x25 => interrupts::set_handler(vm, ax.low(), registers.ds_dx()),
        0x35 => {
            let handler = interrupts::handler(vm, ax.low());
            [registers.es, registers.bx] = [handler.segment, handler.offset];
        }
        0x30 => registers.ax = 5,
        // The factors of what DiskFree and DiskSize say. Here the drives are counted from 1.
        0x36 if [0, DRIVE_C + 1].contains(&dx.low()) => {
            [registers.ax, registers.bx, registers.cx, registers.dx] = [16, 31250, 512, 62500];
        }
        0x36 => registers.ax = 0xFFFF,
        0x4C => return Err(retrobgi::Stop::Halt(ax.low()).into()),

        0x2A => {
            let [year, month, day, weekday] = clock::date(vm);
            [registers.cx, registers.dx] = [year, month << 8 | day];
            registers.ax.set_low(weekday as u8);
        }
        0x2B => {
            let asked = [cx, dx.high().into(), dx.low().into()];
            clock::set_date(vm, asked[0], asked[1], asked[2]);
            registers.ax.set_low(if clock::date(vm)[..3] == asked { 0 } else { 0xFF });
        }
        0x2C => {
            let [hour, minute, second, hundredths] = clock::time(vm).map(|field| field as u8);
            [registers.cx, registers.dx] = [word(hour, minute), word(second, hundredths)];
        }

        0x3C..=0x44 => match files::io_outcome(use_file(vm, registers))? {
            Ok(is_served) => {
                registers.set_flag(CARRY, false);
                return Ok(is_served);
            }
            Err(RunError(code)) => {
                registers.ax = code;
                registers.set_flag(CARRY, true);
            }
        },
        _ => return Ok(false),
    }
    Ok(true)
}

fn use_file(vm: &mut Vm, registers: &mut Registers) -> Result<bool, Fault> {
    let Registers { ax, bx: handle, cx, dx, .. } = *registers;
    let data = registers.ds_dx();
    let name = |vm: &Vm| handles::host_name(vm, &text_up_to(vm, data, 0));

    match (ax.high(), ax.low()) {
        (0x3C, _) => registers.ax = handles::open(vm, &name(vm), Access::Create, Matching::Strict)?,
        (0x3D, mode) if mode & 3 == 0 => {
            registers.ax = handles::open(vm, &name(vm), Access::Read, Matching::Loose)?;
        }
        (0x3D, _) => registers.ax = handles::open(vm, &name(vm), Access::Update, Matching::Strict)?,
        (0x3E, _) => vm.runtime.handles.close(handle)?,
        (0x3F, _) => {
            let bytes = handles::read(vm, handle, cx)?;
            bus::write(vm, data, &bytes);
            registers.ax = bytes.len() as u16;
        }
        (0x40, _) => {
            let bytes = bus::bytes(vm, data, cx)?;
            handles::write(vm, handle, bytes)?;
            registers.ax = cx;
        }
        (0x41, _) => files::erase_named(vm, &name(vm))?,
        (0x42, origin) => {
            let position = seek(vm, handle, origin, Pointer::new(cx, dx).into())?;
            [registers.dx, registers.ax] = [(position >> 16) as u16, position as u16];
        }
        (0x43, 0) => {
            let name = name(vm);
            let info = vm.units.disk.info(&name).ok_or_else(|| handles::missing(vm, &name))?;
            registers.cx = crate::pascal::units::dos::attributes(&name, info).into();
        }
        (0x44, 0) => {
            let is_device = vm.runtime.handles.file(handle)?.is_none();
            registers.dx = if is_device { 0x80 } else { DRIVE_C.into() };
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// From the start, from the present place, or from the end.
fn seek(vm: &mut Vm, handle: u16, origin: u8, distance: i32) -> Result<u32, RunError> {
    let Some((file, position)) = vm.runtime.handles.for_reading(handle)? else { return Ok(0) };
    let base = match origin {
        0 => 0,
        1 => position,
        _ => file.size(),
    };

    let position = (base as u32).wrapping_add_signed(distance);
    vm.runtime.handles.set_position(handle, position.into())?;
    Ok(position)
}

fn has_key(vm: &mut Vm) -> Result<bool, Fault> {
    Ok(vm.units.scan_code.is_some() || keyboard::peek(vm)?.is_some())
}

fn text_up_to(vm: &Vm, start: Pointer, end: u8) -> Vec<u8> {
    vm.memory.bytes(start, u16::MAX).iter().copied().take_while(|&byte| byte != end).collect()
}

fn print(vm: &mut Vm, codes: &[u8]) -> Result<(), Fault> {
    let from = vm.units.cursor();
    let color = vm.units.pc.video().mode().map(|_| 7);
    for &code in codes {
        video::teletype(vm, code, color)?;
    }
    Ok(vm.units.pass_on(codes, from)?)
}
