//! The video BIOS, on interrupt $10. `palette.rs` and `fonts.rs` have its functions $10 and $11.

use super::Pc;
use super::data_area::{
    CGA_COLORS, CGA_MODE, COLUMNS, CURSOR_SHAPE, CURSORS, LAST_ROW, LETTER_HEIGHT, PAGE,
    PAGE_BYTES, PAGE_START, VIDEO_CONTROL, VIDEO_MODE,
};
use super::kept_picture::{KeptPicture, set_register};
use super::registers::{Halves, Registers, word};
use super::{Bus, fonts, palette};
use crate::pascal::code::error::Fault;
use crate::pascal::code::memory::{Memory, Pointer};
use retrobgi::{Adapter, Color, Mode, Rect, TextMode, Video};

/// The cursor's usual shape: its first line and its last.
pub const UNDERLINE: u16 = 0x0607;
/// Added to a mode's number, it keeps the picture.
const KEEPS_MEMORY: u8 = 0x80;
const CRT_INDEX: u16 = 0x3D4;
const CGA_COLOR_PORT: u16 = 0x3D9;
const TEXT: Pointer = Pointer::new(0xB800, 0);
const TEXT_PAGES: u8 = 8;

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
    let shown_page = bus.memory.byte(PAGE);
    let mut video = bus.layer.machine.video();

    match ax.high() {
        0x00 => return set_mode(bus, ax.low(), adapter),
        0x01 => {
            bus.memory.set_word(CURSOR_SHAPE, cx);
            // A shape that starts below its end hides the cursor, as bit 5 does.
            let first_line = if cx.high() > cx.low() { 0x20 } else { cx.high() };
            set_register(&mut video, CRT_INDEX, 0x0A, first_line);
            set_register(&mut video, CRT_INDEX, 0x0B, cx.low());
        }
        0x02 => {
            bus.memory.set_word(cursor, dx);
            take_cursor(bus);
        }
        0x03 => [registers.cx, registers.dx] = [CURSOR_SHAPE, cursor].map(|at| bus.memory.word(at)),
        0x05 => show_page(bus, ax.low()),
        0x06 | 0x07 => on_page(bus, shown_page, |video| scroll(video, registers)),
        0x08 => {
            registers.ax =
                on_page(bus, bx.high(), |video| word(video.character().1, video.character().0))
        }
        0x09 => on_page(bus, bx.high(), |video| repeat(video, ax.low(), Some(bx.low()), cx)),
        0x0A => {
            let color = video.mode().map(|_| bx.low());
            on_page(bus, bx.high(), |video| repeat(video, ax.low(), color, cx));
        }
        0x0B => set_cga_colors(bus, bx),
        0x0C => put_pixel(&mut video, registers),
        0x0D => {
            let page = page(&video, bx);
            registers.ax.set_low(video.pixel(page, cx.into(), dx.into()));
        }
        0x0E => {
            let color = video.mode().map(|_| bx.low());
            on_page(bus, shown_page, |video| teletype(video, ax.low(), color));
        }
        0x0F => {
            let mode = bus.memory.byte(VIDEO_MODE) | bus.memory.byte(VIDEO_CONTROL) & KEEPS_MEMORY;
            registers.ax = word(bus.memory.byte(COLUMNS), mode);
            registers.bx.set_high(shown_page);
        }

        // Programs find out which adapter they have by the functions that do nothing.
        0x10..=0x12 if adapter == Adapter::Cga => {}
        0x1A if adapter != Adapter::Vga => {}
        0x4F => {}

        0x10 => return palette::serve(bus, registers),
        0x11 => return fonts::serve(bus, registers),
        // Colour, and 256 KiB.
        0x12 if bx.low() == 0x10 => [registers.bx, registers.cx] = [0x0003, 0x0009],
        // A VGA shows its next text mode on the lines of a CGA, of an EGA, or its own.
        0x12 if bx.low() == 0x30 && adapter == Adapter::Vga && ax.low() <= 2 => {
            video.show_next_text_as(
                [Adapter::Cga, Adapter::Ega, Adapter::Vga][usize::from(ax.low())],
            );
            registers.ax.set_low(0x12);
        }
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
    if !is_current(memory.byte(VIDEO_MODE)) {
        let number = [3, 1].into_iter().chain(4..=0x13).find(|&number| is_current(number));
        describe_mode(memory, number.unwrap_or(3), &video);
    }

    let page_bytes = match video.mode() {
        Some(Mode::VgaHi) => 0xA000,
        Some(mode) if mode.adapter() == Adapter::Cga => 0x4000,
        Some(mode) => ((mode.size().0 * mode.size().1 / 8) as u32).next_power_of_two(),
        None => ((cells.width() * cells.height() * 2) as u32).next_power_of_two(),
    };
    memory.set_word(PAGE_BYTES, page_bytes as u16);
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
    let number = asked & !KEEPS_MEMORY;
    let kept = (asked != number).then(|| KeptPicture::of(&mut bus.layer.machine.video()));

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

    kept.into_iter().for_each(|kept| kept.put_back(&mut bus.layer.machine.video()));
    bus.memory.bytes_mut(CURSORS, 16).fill(0);
    bus.memory.set_word(CURSOR_SHAPE, UNDERLINE);
    describe_mode(bus.memory, number, &bus.layer.machine.video());
    bus.memory.set_byte(
        VIDEO_CONTROL,
        bus.memory.byte(VIDEO_CONTROL) & !KEEPS_MEMORY | asked & KEEPS_MEMORY,
    );
    show_page(bus, 0);
    true
}

/// Sets the BIOS's variables that change only with the mode.
pub fn describe_mode(memory: &mut Memory, number: u8, video: &Video) {
    /// What a CGA's mode port gets for each number. Later adapters' modes leave that of text.
    const CGA_MODES: [u8; 7] = [0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E];
    memory.set_byte(VIDEO_MODE, number);
    memory.set_byte(CGA_MODE, *CGA_MODES.get(usize::from(number)).unwrap_or(&CGA_MODES[3]));
    memory.set_byte(CGA_COLORS, first_cga_colors(video.mode()));
    fonts::set_vector(memory, video);
}

/// What a CGA's colour port has in a mode: bit 4 makes the colours bright, and bit 5 cyan and magenta.
fn first_cga_colors(mode: Option<Mode>) -> u8 {
    match mode {
        Some(Mode::CgaC0) => 0x10,
        Some(Mode::CgaC2) => 0x00,
        Some(Mode::CgaC3) => 0x20,
        Some(Mode::CgaHi) => 0x3F,
        _ => 0x30,
    }
}

/// With BH at 0, BL is the background and the brightness. Else it chooses the three other colours.
fn set_cga_colors(bus: &mut Bus, bx: u16) {
    let old = bus.memory.byte(CGA_COLORS);
    let colors = if bx.high() == 0 {
        old & 0xE0 | bx.low() & 0x1F
    } else {
        old & !0x20 | (bx.low() & 1) << 5
    };
    bus.memory.set_byte(CGA_COLORS, colors);

    let machine = &mut *bus.layer.machine;
    match machine.video().mode() {
        Some(mode) if mode.adapter() == Adapter::Cga && mode != Mode::CgaHi => {
            machine.video().write_port(CGA_COLOR_PORT, colors);
        }
        Some(_) if bx.high() == 0 => machine.graph().set_bk_color(Color(bx & 15)),
        // A text screen's border is not shown.
        _ => {}
    }
}

/// The layer writes on the first text page, so another trades places with that for the `work`.
fn on_page<T>(bus: &mut Bus, page: u8, work: impl FnOnce(&mut Video) -> T) -> T {
    if !(1..TEXT_PAGES).contains(&page) || bus.layer.machine.is_in_graphics() {
        return work(&mut bus.layer.machine.video());
    }

    let trade = |bus: &mut Bus| {
        show_state(bus);
        let size = bus.memory.word(PAGE_BYTES);
        for (first, size) in [(TEXT, size), (CURSORS, 2)] {
            let other = first.plus(size.wrapping_mul(page.into()));
            let [first_bytes, other_bytes] = [first, other].map(|at| bus.bytes(at, size).to_vec());
            bus.set_bytes(other, &first_bytes);
            bus.set_bytes(first, &other_bytes);
        }
    };
    trade(bus);
    let result = work(&mut bus.layer.machine.video());
    trade(bus);
    result
}

fn show_page(bus: &mut Bus, page: u8) {
    let start = bus.memory.word(PAGE_BYTES).wrapping_mul(page.into());
    bus.memory.set_byte(PAGE, page);
    bus.memory.set_word(PAGE_START, start);

    // Text takes two bytes at each of the controller's addresses.
    let mut video = bus.layer.machine.video();
    let address = if video.mode().is_some() { start } else { start / 2 };
    set_register(&mut video, CRT_INDEX, 0x0C, address.high());
    set_register(&mut video, CRT_INDEX, 0x0D, address.low());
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

fn teletype(video: &mut Video, code: u8, attribute: Option<u8>) {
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
    let page = bx.high();
    let (x, y) = on_page(&mut pc.bus(), page, |video| video.cursor());

    on_page(&mut pc.bus(), page, |video| video.set_cursor(dx.low().into(), dx.high().into()));
    // One call may scroll a picture 65,535 times.
    for piece in text.chunks(128) {
        pc.check_heartbeat()?;
        on_page(&mut pc.bus(), page, |video| {
            for cell in piece.chunks(stride.into()) {
                teletype(video, cell[0], Some(cell.get(1).copied().unwrap_or(bx.low())));
            }
        });
    }
    if ax & 1 == 0 {
        on_page(&mut pc.bus(), page, |video| video.set_cursor(x, y));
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
