//! The screen in a terminal: graphics as colour half-blocks, text as real characters.

use super::console::{Caption, Event, Key, Monitor};
use super::resample::{Picture, fit};
use crate::Stop;
use crate::charset::printable;
use crate::video::{Blink, Frame, Grid, Palette, Rect, Rgb, Screen, Text};
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{self, Color, Colors};
use crossterm::{cursor, execute, queue, terminal};
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// crossterm reads nothing in no time at all.
const KEY_WAIT: Duration = Duration::from_micros(200);
/// An endless paste must not keep the screen from being drawn.
const MAX_POLL: Duration = Duration::from_millis(50);

/// A character, its colour and its background.
type Cell = (char, Rgb, Rgb);

pub struct Terminal {
    /// A process with no controlling terminal can still draw on one.
    keyboard: bool,
    true_color: bool,
    size: (u16, u16),
    /// The rows on display, so that only those that change are sent.
    shown: Vec<Vec<Cell>>,
    picture: Picture,
    /// Around all that has been drawn. It only grows, or the picture would jump about.
    drawn: Option<Rect>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        if !io::stdout().is_terminal() {
            return Err(io::Error::other("cannot use the terminal: standard output is not one"));
        }
        let keyboard = terminal::enable_raw_mode().is_ok();
        let true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let this = Self {
            keyboard,
            true_color,
            size: (0, 0),
            shown: Vec::new(),
            picture: Picture::default(),
            drawn: None,
        };
        // Without colour a half-block picture is nothing, so NO_COLOR cannot apply.
        style::force_color_output(true);
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap)?;
        Ok(this)
    }

    fn half_blocks(
        &mut self,
        frame: &Frame,
        grid: Option<Grid>,
        room: (usize, usize),
    ) -> Vec<Vec<Cell>> {
        let room = (room.0, room.1 * 2);
        let area = grid.map(|grid| grid.area).unwrap_or_else(|| {
            let now = frame.difference(&Frame::new(frame.mode));
            self.drawn = self.drawn.into_iter().chain(now).reduce(Rect::union);
            self.drawn.and_then(|drawn| drawn.overlap(frame.bounds)).unwrap_or(frame.bounds)
        });
        let whole_tiles = grid.and_then(|Grid { tile, .. }| {
            let (across, down) = ((area.width() / tile) as usize, (area.height() / tile) as usize);
            let side = (room.0 / across).min(room.1 / down);
            (side > 0).then_some((across * side, down * side))
        });
        let shape =
            (area.width() * frame.bounds.height() * 4, area.height() * frame.bounds.width() * 3);
        let size = whole_tiles.unwrap_or(fit((shape.0 as usize, shape.1 as usize), room));
        self.picture.update(frame, area, size);
        let rgb = |pixel: Option<&u32>| {
            let [_, red, green, blue] = pixel.unwrap_or(&0).to_be_bytes();
            if grid.is_some() { [red, green, blue] } else { visible([red, green, blue]) }
        };
        let row = |pair: &[u32]| {
            (0..size.0).map(|x| ('▀', rgb(pair.get(x)), rgb(pair.get(size.0 + x)))).collect()
        };
        self.picture.pixels.chunks(size.0 * 2).map(row).collect()
    }

    fn color(&self, [r, g, b]: Rgb) -> Color {
        // The nearest in xterm's colour cube, whose levels are 0, 95, 135, 175, 215 and 255.
        let step = |level: u8| if level < 48 { 0 } else { ((level - 35) / 40).max(1) };
        if self.true_color {
            Color::Rgb { r, g, b }
        } else {
            Color::AnsiValue(16 + 36 * step(r) + 6 * step(g) + step(b))
        }
    }

    fn send_row(&self, out: &mut Vec<u8>, y: usize, row: &[Cell]) -> io::Result<()> {
        let row = &row[..row.len().min(self.size.0.into())];
        queue!(out, cursor::MoveTo(0, y as u16))?;
        for run in row.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2)) {
            let colors = Colors::new(self.color(run[0].1), self.color(run[0].2));
            queue!(
                out,
                style::SetColors(colors),
                style::Print(run.iter().map(|cell| cell.0).collect::<String>())
            )?;
        }
        queue!(out, style::ResetColor)?;
        if row.len() < self.size.0.into() {
            queue!(out, terminal::Clear(terminal::ClearType::UntilNewLine))?;
        }
        Ok(())
    }
}

/// A thin line averages to nearly black at this scale, so it is raised to the dimmest EGA level.
fn visible(color: Rgb) -> Rgb {
    const DIMMEST: u16 = 85;
    let peak = u16::from(color.into_iter().fold(1, u8::max));
    color.map(|level| (u16::from(level) * peak.max(DIMMEST) / peak) as u8)
}

/// As many rows as fit, scrolled so that the cursor's is among them; and the cursor's place there.
fn characters(text: &Text, room: usize) -> (Vec<Vec<Cell>>, (usize, usize)) {
    let palette = Palette::new(Text::MODE).shown();
    let rgb = |index: u8| palette[usize::from(index)];
    let top = (text.row + 1).saturating_sub(room);
    let rows = text.cells.iter().skip(top).take(room);
    let rows = rows.map(|row| {
        row.map(|cell| {
            (crate::charset::to_char(cell.code), rgb(cell.attribute & 15), rgb(cell.attribute >> 4))
        })
        .to_vec()
    });
    (rows.collect(), (text.column, text.row - top))
}

impl Monitor for Terminal {
    fn show(&mut self, screen: &Screen, _: Blink, caption: &Caption) -> io::Result<()> {
        // A serial line or a bare pseudo-terminal reports no size.
        let size = terminal::window_size()
            .map(|size| (size.columns, size.rows))
            .or_else(|_| terminal::size())?;
        let size = if size.0 == 0 || size.1 == 0 { (80, 24) } else { size };
        let room = (usize::from(size.0), usize::from(size.1 - 1).max(1));
        let (mut rows, cursor) = match &screen.graphics {
            Some(frame) => (self.half_blocks(frame, screen.grid, room), None),
            None => {
                let (rows, cursor) = characters(&screen.text, room.1);
                (rows, Some(cursor))
            }
        };
        let palette = Palette::new(Text::MODE).shown();
        let status = printable(&format!("{} - {}", caption.keys, caption.program));
        rows.push(status.chars().map(|c| (c, palette[0], palette[7])).collect());
        rows.resize(size.1.into(), Vec::new());
        if std::mem::replace(&mut self.size, size) != size {
            self.shown.clear();
        }
        let mut out = Vec::new();
        for (y, row) in rows.iter().enumerate().filter(|&(y, row)| self.shown.get(y) != Some(row)) {
            queue!(out, cursor::Hide)?;
            self.send_row(&mut out, y, row)?;
        }
        if let Some((x, y)) = cursor {
            queue!(out, cursor::MoveTo(x as u16, y as u16), cursor::Show)?;
        }
        self.shown = rows;
        io::stdout().write_all(&out)?;
        io::stdout().flush()
    }

    fn has_keyboard(&self) -> bool {
        self.keyboard
    }

    fn poll(&mut self) -> io::Result<Vec<Event>> {
        let (start, mut events) = (Instant::now(), Vec::new());
        while self.keyboard && start.elapsed() < MAX_POLL && event::poll(KEY_WAIT)? {
            events.extend(match event::read()? {
                event::Event::Key(key) if key.kind != KeyEventKind::Release => translate(key),
                event::Event::Resize(..) => {
                    self.shown.clear();
                    Some(Event::Resized)
                }
                _ => None,
            });
        }
        Ok(events)
    }
}

fn translate(key: KeyEvent) -> Option<Event> {
    // Windows reports AltGr, which a Spanish keyboard needs for @, as Control with Alt.
    let control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    Some(Event::Key(match (key.code, control) {
        (KeyCode::Esc, _) => return Some(Event::Stop(Stop::Quit)),
        (KeyCode::Char('c'), true) => return Some(Event::Stop(Stop::Interrupted)),
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
        (KeyCode::Char(c), false) if !c.is_control() => Key::Char(c),
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        _ => return None,
    }))
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Keys left unread, such as the rest of a paste, would be run by the shell.
        let start = Instant::now();
        while start.elapsed() < 40 * MAX_POLL && self.poll().is_ok_and(|events| !events.is_empty())
        {
        }
        let _ = execute!(
            io::stdout(),
            style::ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
