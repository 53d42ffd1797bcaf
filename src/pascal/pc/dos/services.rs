//! The services of DOS, on interrupt $21.

use super::entries;
use super::handles::{self, Handle, Handles};
use crate::pascal::code::error::{Fault, RunError, io_outcome};
use crate::pascal::code::memory::{Memory, Pointer};
use crate::pascal::disk::{Access, Drive, Matching};
use crate::pascal::pc::Pc;
use crate::pascal::pc::registers::{CARRY, Halves, Registers, ZERO, word};
use crate::pascal::pc::{console, interrupts, key_buffer, keyboard};

/// Drives are counted from A.
const DRIVE_C: u8 = 2;
const DRIVES: u8 = 26;

pub fn serve(pc: &mut Pc, registers: &mut Registers) -> Result<bool, Fault> {
    let Registers { ax, cx, dx, .. } = *registers;
    match ax.high() {
        0x01 => {
            registers.ax.set_low(keyboard::read_byte(pc)?);
            // In a batch nothing is echoed.
            if pc.layer.batch.is_none() {
                console::write(pc, &[registers.ax.low()])?;
            }
        }
        0x06 if dx.low() == 0xFF => {
            let has_key = keyboard::has_byte(pc, keyboard::POLL_TIME)?;
            registers.ax.set_low(if has_key { keyboard::read_byte(pc)? } else { 0 });
            registers.set_flag(ZERO, !has_key);
        }
        0x02 | 0x06 => console::write(pc, &[dx.low()])?,
        0x07 | 0x08 => registers.ax.set_low(keyboard::read_byte(pc)?),
        0x09 => console::write(pc, &text_up_to(&pc.memory, registers.ds_dx(), b'$'))?,
        0x0B => registers.ax.set_low(if keyboard::has_byte(pc, keyboard::POLL_TIME)? {
            0xFF
        } else {
            0
        }),
        // It empties the keyboard's buffer, and then does the function in AL.
        0x0C => {
            key_buffer::clear(&mut pc.memory);
            keyboard::discard_typed_keys(pc.layer.machine);
            if matches!(ax.low(), 0x01 | 0x06..=0x08) {
                registers.ax.set_high(ax.low());
                return serve(pc, registers);
            }
        }

        0x0E => {
            if dx.low() < DRIVES {
                pc.layer.disk.change_drive(Drive(b'A' + dx.low()));
            }
            registers.ax.set_low(DRIVES);
        }
        0x19 => registers.ax.set_low(pc.layer.disk.drive().0 - b'A'),
        0x25 => interrupts::set_handler(&mut pc.memory, ax.low(), registers.ds_dx()),
        0x35 => {
            let handler = interrupts::handler(&pc.memory, ax.low());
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
            let [year, month, day, weekday] = pc.dos().date();
            [registers.cx, registers.dx] = [year, month << 8 | day];
            registers.ax.set_low(weekday as u8);
        }
        0x2B => {
            let asked = [cx, dx.high().into(), dx.low().into()];
            pc.dos().set_date(asked[0], asked[1], asked[2]);
            registers.ax.set_low(if pc.dos().date()[..3] == asked { 0 } else { 0xFF });
        }
        0x2C => {
            let [hour, minute, second, hundredths] = pc.dos().time().map(|field| field as u8);
            [registers.cx, registers.dx] = [word(hour, minute), word(second, hundredths)];
        }

        0x3C..=0x44 => match io_outcome(use_file(pc, registers))? {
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

fn use_file(pc: &mut Pc, registers: &mut Registers) -> Result<bool, Fault> {
    let Registers { ax, bx: handle, cx, dx, .. } = *registers;
    let data = registers.ds_dx();
    let dos = &mut pc.dos();
    let name = |dos: &super::Dos| dos.host_name(dos.memory.zero_ended(data));

    match (ax.high(), ax.low()) {
        (0x3C, _) => {
            registers.ax = handles::open(dos, &name(dos), Access::Create, Matching::Strict)?
        }
        (0x3D, mode) if mode & 3 == 0 => {
            registers.ax = handles::open(dos, &name(dos), Access::Read, Matching::Loose)?;
        }
        (0x3D, _) => {
            registers.ax = handles::open(dos, &name(dos), Access::Update, Matching::Strict)?
        }
        (0x3E, _) => pc.dos.handles.close(handle)?,
        (0x3F, _) => {
            let bytes = handles::read(pc, handle, cx)?;
            pc.bus().set_bytes(data, &bytes);
            registers.ax = bytes.len() as u16;
        }
        (0x40, _) if cx == 0 => {
            handles::truncate(dos, handle)?;
            registers.ax = 0;
        }
        (0x40, _) => {
            let bytes = pc.bus().bytes(data, cx).to_vec();
            handles::write(pc, handle, &bytes)?;
            registers.ax = cx;
        }
        (0x41, _) => entries::erase(dos, &name(dos))?,
        (0x42, origin) => {
            let position = seek(&mut pc.dos.handles, handle, origin, Pointer::new(cx, dx).into())?;
            [registers.dx, registers.ax] = [(position >> 16) as u16, position as u16];
        }
        (0x43, 0) => {
            let name = name(dos);
            let info = dos.layer.disk.info(&name).ok_or_else(|| handles::missing(dos, &name))?;
            registers.cx = entries::attributes(&name, info).into();
        }
        (0x44, 0) => {
            // Bit 7 is for a device, and the low three for the keyboard, the screen and NUL.
            registers.dx = match pc.dos.handles.get(handle)? {
                Handle::Console => 0x80D3,
                Handle::Null => 0x8084,
                Handle::Printer => 0x80A0,
                Handle::File(_) => DRIVE_C.into(),
            };
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// From the start, from the present place, or from the end.
fn seek(handles: &mut Handles, handle: u16, origin: u8, distance: i32) -> Result<u32, RunError> {
    let Some((file, position)) = handles.for_reading(handle)? else { return Ok(0) };
    let base = match origin {
        0 => 0,
        1 => position,
        _ => file.size(),
    };

    let position = (base as u32).wrapping_add_signed(distance);
    handles.set_position(handle, position.into())?;
    Ok(position)
}

fn text_up_to(memory: &Memory, start: Pointer, end: u8) -> Vec<u8> {
    memory.bytes(start, u16::MAX).iter().copied().take_while(|&byte| byte != end).collect()
}
