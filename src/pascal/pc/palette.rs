//! Function $10 of the video BIOS, which reaches the palette and the DAC through their ports.

use super::Bus;
use super::registers::{Halves, Registers, word};
use crate::pascal::code::memory::Pointer;
use retrobgi::Video;

const MODE_CONTROL: u8 = 0x10;
const BORDER: u8 = 0x11;
const COLORS: u16 = 256;

pub fn serve(bus: &mut Bus, registers: &mut Registers) -> bool {
    let Registers { ax, bx, cx, dx, es, .. } = *registers;
    let table = Pointer::new(es, dx);
    let all_registers = (0..16).chain([BORDER]);
    let mut video = bus.layer.machine.video();

    match ax.low() {
        0x00 => set_attribute(&mut video, bx.low(), bx.high()),
        0x01 => set_attribute(&mut video, BORDER, bx.high()),
        0x02 => {
            for (index, value) in all_registers.zip(bus.bytes(table, 17).to_vec()) {
                set_attribute(&mut bus.layer.machine.video(), index, value);
            }
        }
        0x03 => set_attribute(&mut video, MODE_CONTROL, (bx.low() & 1) << 3),
        0x07 => registers.bx.set_high(attribute(&mut video, bx.low())),
        0x08 => registers.bx.set_high(attribute(&mut video, BORDER)),
        0x09 => {
            let values: Vec<u8> = all_registers.map(|index| attribute(&mut video, index)).collect();
            bus.set_bytes(table, &values);
        }
        0x10 => set_levels(&mut video, bx.low(), &[dx.high(), cx.high(), cx.low()]),
        0x12 => {
            let levels = bus.bytes(table, 3 * cx.min(COLORS)).to_vec();
            set_levels(&mut bus.layer.machine.video(), bx.low(), &levels);
        }
        0x15 => {
            let levels = levels(&mut video, bx.low(), 1);
            registers.dx.set_high(levels[0]);
            registers.cx = word(levels[1], levels[2]);
        }
        0x17 => {
            let levels = levels(&mut video, bx.low(), cx);
            bus.set_bytes(table, &levels);
        }
        0x1B => {
            let colors = levels(&mut video, bx.low(), cx);
            let greys: Vec<u8> = colors.chunks(3).flat_map(|color| [grey(color); 3]).collect();
            set_levels(&mut video, bx.low(), &greys);
        }
        _ => return false,
    }
    true
}

/// Reading the status makes the attribute controller expect an index.
fn choose_attribute(video: &mut Video, index: u8) {
    video.read_port(0x3DA);
    video.write_port(0x3C0, index);
}

fn set_attribute(video: &mut Video, index: u8, value: u8) {
    choose_attribute(video, index);
    video.write_port(0x3C0, value);
}

fn attribute(video: &mut Video, index: u8) -> u8 {
    choose_attribute(video, index);
    video.read_port(0x3DA);
    video.read_port(0x3C1).unwrap_or(0)
}

fn set_levels(video: &mut Video, first: u8, levels: &[u8]) {
    video.write_port(0x3C8, first);
    for &level in levels {
        video.write_port(0x3C9, level);
    }
}

fn levels(video: &mut Video, first: u8, colors: u16) -> Vec<u8> {
    video.write_port(0x3C7, first);
    (0..3 * colors.min(COLORS)).map(|_| video.read_port(0x3C9).unwrap_or(0)).collect()
}

/// The eye sees 30% of a colour's brightness in its red, 59% in its green and 11% in its blue.
fn grey(color: &[u8]) -> u8 {
    let hundredths: u32 =
        color.iter().zip([30, 59, 11]).map(|(&level, share)| u32::from(level) * share).sum();
    ((hundredths + 50) / 100) as u8
}
