//! The video BIOS, on interrupt $10. `palette.rs` and `fonts.rs` have its functions $10 and $11.

use super::Pc;
use super::data_area::{
    COLUMNS, CURSOR_SHAPE, CURSORS, LAST_ROW, LETTER_HEIGHT, PAGE, PAGE_BYTES, PAGE_START,
    VIDEO_MODE,
};
use super::registers::{Halves, Registers, word};
use super::{Bus, fonts, palette};
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::Pointer;
use retrobgi::{Adapter, Color, Mode, Rect, TextMode, Video};

/// The cursor's usual shape: its first line and its last.
pub const UNDERLINE: u16 = 0x0607;
/// Added to a mode's number, it keeps the picture.
const KEEPS_MEMORY: u8 = 0x80;
const CRT_INDEX: u16 = 0x3D4;

/// The first of a number's modes is the one that it sets.
const GRAPHICS_MODES: [(u8, Mode); 13] = [
    (0x04, Mode::CgaC1),
    (0x04, Mode::CgaC0),
    (0x04, Mode::CgaC2),
    (0x04, Mode::CgaC3),
    (0x05, Mode::CgaC1),
    (0x06, Mode::CgaHi),
    (0x0D, Mode::Ega320),
    (0x0E, Mode::EgaLo),
    (0x0E, Mode::VgaLo),
    (0x10, Mode::EgaHi),
    (0x10, Mode::VgaMed),
    (0x12, Mode::VgaHi),
    (0x13, Mode::Vga256),
];

pub fn serve(bus: &mut Bus, registers: &mut Registers) -> bool {
    show_state(bus);
    let adapter = bus.layer.machine.detect_graph().adapter();
    let Registers { ax, bx, cx, dx, .. } = *registers;
    let cursor = CURSORS.plus(2 * u16::from(bx.high() % 8));
    let mut video = bus.layer.machine.video();

    match ax.high() {
        0x00 => return set_mode(bus, ax.low(), adapter),
        0x01 => {
            bus.memory.set_word(CURSOR_SHAPE, cx);
            // A shape that starts below its end hides the cursor, as bit 5 does.
            let first_line = if cx.high() > cx.low() { 0x20 } else { cx.high() };
            set_crt_register(&mut video, 0x0A, first_line);
        }
        0x02 => {
            bus.memory.set_word(cursor, dx);
            take_cursor(bus);
        }
        0x03 => [registers.cx, registers.dx] = [CURSOR_SHAPE, cursor].map(|at| bus.memory.word(at)),
        0x05 => return show_page(bus, ax.low()),
        0x06 | 0x07 => scroll(&mut video, registers),
        0x08 => registers.ax = word(video.character().1, video.character().0),
        0x09 => repeat(&mut video, ax.low(), Some(bx.low()), cx),
        0x0A => {
            let color = video.mode().map(|_| bx.low());
            repeat(&mut video, ax.low(), color, cx);
        }
        // A text screen's border is not shown.
        0x0B if video.mode().is_none() => {}
        0x0B if bx.high() == 0 => bus.layer.machine.graph().set_bk_color(Color(bx & 15)),
        0x0C => put_pixel(&mut video, registers),
        0x0D => {
            let page = page(&video, bx);
            registers.ax.set_low(video.pixel(page, cx.into(), dx.into()));
        }
        0x0E => {
            let color = video.mode().map(|_| bx.low());
            teletype(&mut video, ax.low(), color);
        }
        0x0F => {
            registers.ax = word(bus.memory.byte(COLUMNS), bus.memory.byte(VIDEO_MODE));
            registers.bx.set_high(bus.memory.byte(PAGE));
        }

        // Programs find out which adapter they have by the functions that do nothing.
        0x10..=0x12 if adapter == Adapter::Cga => {}
        0x1A if adapter != Adapter::Vga => {}
        0x4F => {}

        0x10 => return palette::serve(bus, registers),
        0x11 => return fonts::serve(bus, registers),
        // Colour, and 256 KiB.
        0x12 if bx.low() == 0x10 => [registers.bx, registers.cx] = [0x0003, 0x0009],
        0x1A => [registers.ax, registers.bx] = [0x1A, 0x08],
        _ => return false,
    }
    true
}

/// Brings the BIOS's variables up to date with what Graph and Crt have done.
pub fn show_state(bus: &mut Bus) {
    let video = bus.layer.machine.video();
    let cells = video.cells();
    let memory = &mut bus.memory;

    // Several numbers mean one mode, so the one that was set stays while it is still true.
    let is_current = |number: u8| match video.mode() {
        Some(mode) => GRAPHICS_MODES.contains(&(number, mode)),
        None => number / 2 == u8::from(cells.width() == 80),
    };
    if !is_current(memory.byte(VIDEO_MODE) & !KEEPS_MEMORY) {
        let number = [3, 1].into_iter().chain(4..=0x13).find(|&number| is_current(number));
        memory.set_byte(VIDEO_MODE, number.unwrap_or(3));
    }

    let page_bytes = match video.mode().map(Mode::size) {
        Some((width, height)) => width * height / 8,
        None => cells.width() * cells.height() * 2,
    };
    memory.set_word(PAGE_BYTES, (page_bytes as u32).next_power_of_two() as u16);
    memory.set_word(COLUMNS, cells.width() as u16);
    memory.set_byte(LAST_ROW, cells.bottom as u8);
    memory.set_word(LETTER_HEIGHT, video.cell_height() as u16);

    // A cursor that was put off the screen keeps that place until something moves it.
    let stored = memory.word(CURSORS);
    let (x, y) = video.cursor();
    if (x, y) != (cells.right.min(stored.low().into()), cells.bottom.min(stored.high().into())) {
        memory.set_word(CURSORS, word(y as u8, x as u8));
    }
}

pub fn take_cursor(bus: &mut Bus) {
    let stored = bus.memory.word(CURSORS);
    bus.layer.machine.video().set_cursor(stored.low().into(), stored.high().into());
}

fn set_mode(bus: &mut Bus, asked: u8, adapter: Adapter) -> bool {
    const PICTURE: Pointer = Pointer::new(0xA000, 0);
    let number = asked & !KEEPS_MEMORY;
    let is_kept = asked != number && bus.layer.machine.video().mode() == Some(Mode::Vga256);
    let kept = bus.bytes(PICTURE, if is_kept { 64000 } else { 0 }).to_vec();

    let highest = match adapter {
        Adapter::Cga => 0x06,
        Adapter::Ega => 0x10,
        _ => 0x13,
    };
    let machine = &mut *bus.layer.machine;
    match GRAPHICS_MODES.iter().find(|mode| mode.0 == number && number <= highest) {
        Some(&(_, mode)) => machine.init_graph(mode),
        None if number <= 3 => {
            machine.close_graph();
            machine.crt().text_mode(if number < 2 { TextMode::Co40 } else { TextMode::Co80 });
        }
        None => return false,
    }

    bus.set_bytes(PICTURE, &kept);
    bus.memory.bytes_mut(CURSORS, 16).fill(0);
    bus.memory.set_word(CURSOR_SHAPE, UNDERLINE);
    bus.memory.set_byte(VIDEO_MODE, asked);
    show_page(bus, 0);
    true
}

/// Only a graphics screen can show another page than the first.
fn show_page(bus: &mut Bus, page: u8) -> bool {
    let start = bus.memory.word(PAGE_BYTES).wrapping_mul(page.into());
    bus.memory.set_byte(PAGE, page);
    bus.memory.set_word(PAGE_START, start);

    // Text takes two bytes at each of the controller's addresses.
    let mut video = bus.layer.machine.video();
    let address = if video.mode().is_some() { start } else { start / 2 };
    set_crt_register(&mut video, 0x0C, address.high());
    set_crt_register(&mut video, 0x0D, address.low());
    page == 0 || video.mode().is_some()
}

fn set_crt_register(video: &mut Video, index: u8, value: u8) {
    video.write_port(CRT_INDEX, index);
    video.write_port(CRT_INDEX + 1, value);
}

/// By AL rows, or all of them for 0, between the corners in CX and DX.
fn scroll(video: &mut Video, &Registers { ax, bx, cx, dx, .. }: &Registers) {
    let [left, top, right, bottom] = [cx.low(), cx.high(), dx.low(), dx.high()].map(i32::from);
    let rows = if ax.low() == 0 { i32::MAX } else { ax.low().into() };
    let rows = if ax.high() == 0x06 { rows } else { -rows };
    video.scroll(Rect { left, top, right, bottom }, rows, bx.high());
}

/// With no attribute, each cell keeps its own. The cursor stays.
fn repeat(video: &mut Video, code: u8, attribute: Option<u8>, count: u16) {
    let (x, y) = video.cursor();
    let cells = video.cells();
    let first = y * cells.width() + x;
    for number in (first..cells.width() * cells.height()).take(count.into()) {
        video.set_cursor(number % cells.width(), number / cells.width());
        video.set_character(code, attribute.unwrap_or(video.character().1));
    }
    video.set_cursor(x, y);
}

pub fn teletype(video: &mut Video, code: u8, attribute: Option<u8>) {
    let (x, y) = video.cursor();
    let cells = video.cells();
    let (x, y) = match code {
        0x07 => (x, y),
        0x08 => (x - 1, y),
        b'\n' => (x, y + 1),
        b'\r' => (0, y),
        _ => {
            repeat(video, code, attribute, 1);
            if x < cells.right { (x + 1, y) } else { (0, y + 1) }
        }
    };

    if y > cells.bottom {
        let blank = if video.mode().is_some() { 0 } else { video.character().1 };
        video.scroll(cells, 1, blank);
    }
    video.set_cursor(x, y);
}

/// Function $13. AL says whether the cursor moves on, and whether each character has an attribute after it.
pub fn write_string(
    pc: &mut Pc,
    &Registers { ax, bx, cx, dx, es, bp, .. }: &Registers,
) -> Result<(), Fault> {
    let stride = if ax & 2 == 0 { 1 } else { 2 };
    let text = pc.bus().bytes(Pointer::new(es, bp), cx.saturating_mul(stride)).to_vec();
    let mut video = pc.layer.machine.video();
    let (x, y) = video.cursor();

    video.set_cursor(dx.low().into(), dx.high().into());
    for cell in text.chunks(stride.into()) {
        // One call may scroll a picture 65,535 times.
        pc.answer_bell()?;
        let attribute = cell.get(1).copied().unwrap_or(bx.low());
        teletype(&mut pc.layer.machine.video(), cell[0], Some(attribute));
    }
    if ax & 1 == 0 {
        pc.layer.machine.video().set_cursor(x, y);
    }
    Ok(())
}

/// Programs leave anything in BH where the mode has only one page.
fn page(video: &Video, bx: u16) -> usize {
    let has_pages = matches!(
        video.mode(),
        Some(Mode::Ega320 | Mode::EgaLo | Mode::EgaHi | Mode::VgaLo | Mode::VgaMed)
    );
    if has_pages { bx.high().into() } else { 0 }
}

/// With fewer than 256 colours, the colour's high bit asks for XOR.
fn put_pixel(video: &mut Video, &Registers { ax, bx, cx, dx, .. }: &Registers) {
    let page = page(video, bx);
    let is_xor = ax.low() >= 0x80 && video.mode() != Some(Mode::Vga256);
    let under = if is_xor { video.pixel(page, cx.into(), dx.into()) } else { 0 };
    video.set_pixel(page, cx.into(), dx.into(), ax.low() ^ under);
}
