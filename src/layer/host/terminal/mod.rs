//! The screen in a terminal. This file sends it the rows that have changed.

mod keys;
mod labels;
mod mouse;
mod rows;
mod tty;

pub use tty::give_back;

use super::interrupt::{Interrupt, InterruptibleWriter};
use super::monitor::{Monitor, MonitorEvent, View};
use super::panel::PanelSize;
use crate::Stop;
use crate::video::Rgb;
use crossterm::style::{self, Color, Colors};
use crossterm::{cursor, queue, terminal};
use keys::Keys;
use rows::{Row, RowMaker};
use std::io::{self, Write};
use tty::Tty;

pub struct Terminal {
    tty: Tty,
    keys: Keys,
    true_color: bool,
    row_maker: RowMaker,
    size: (u16, u16),
    shown_rows: Vec<Row>,
    shown_cursor: Option<(usize, usize)>,
}

impl Terminal {
    pub fn open(interrupt: &Interrupt) -> io::Result<Self> {
        // Without colour a half-block picture is nothing, so NO_COLOR cannot apply.
        style::force_color_output(true);
        let colors = std::env::var("COLORTERM").unwrap_or_default();
        Ok(Self {
            tty: Tty::take(InterruptibleWriter::new(io::stdout(), interrupt))?,
            keys: Keys::default(),
            true_color: colors == "truecolor" || colors == "24bit",
            row_maker: RowMaker::default(),
            size: current_size()?,
            shown_rows: Vec::new(),
            shown_cursor: None,
        })
    }

    fn color(&self, [r, g, b]: Rgb) -> Color {
        // The nearest in xterm's colour cube, whose levels are 0, 95, 135, 175, 215 and 255.
        let step = |level: u8| if level < 48 { 0 } else { ((level - 35) / 40).max(1) };
        if self.true_color {
            Color::Rgb { r, g, b }
        } else if r == g && g == b && (8..48).contains(&r) {
            // The cube would make the panel's ground black. xterm's greys go up in tens from 8.
            Color::AnsiValue(232 + (r - 8) / 10)
        } else {
            Color::AnsiValue(16 + 36 * step(r) + 6 * step(g) + step(b))
        }
    }

    fn send_row(&self, out: &mut Vec<u8>, y: usize, row: &Row) -> io::Result<()> {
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

    fn send(&mut self, view: &View) -> io::Result<()> {
        let size = current_size()?;
        if self.size != size {
            self.size = size;
            self.shown_rows.clear();
        }

        let (rows, cursor) = self.row_maker.arrange(view, (size.0.into(), size.1.into()));
        self.keys.mouse.placement = self.row_maker.placement;
        if view.screen.uses_mouse {
            self.tty.capture_mouse()?;
        }

        if rows == self.shown_rows && cursor == self.shown_cursor {
            return Ok(());
        }

        let mut out = Vec::new();
        queue!(out, cursor::Hide)?;
        for (y, row) in
            rows.iter().enumerate().filter(|&(y, row)| self.shown_rows.get(y) != Some(row))
        {
            self.send_row(&mut out, y, row)?;
        }

        if let Some((x, y)) = cursor {
            queue!(out, cursor::MoveTo(x as u16, y as u16), cursor::Show)?;
        }

        self.shown_rows = rows;
        self.shown_cursor = cursor;
        self.tty.out.write_all(&out)
    }
}

fn current_size() -> io::Result<(u16, u16)> {
    let size = terminal::window_size()
        .map(|size| (size.columns, size.rows))
        .or_else(|_| terminal::size())?;
    // A serial line or a bare pseudo-terminal reports no size.
    Ok(if size.0 == 0 || size.1 == 0 { (80, 24) } else { size })
}

/// A terminal fails when it has been closed. That is a hang-up, whether or not its signal came first.
fn hung_up(_: io::Error) -> Stop {
    Stop::Interrupted
}

impl Monitor for Terminal {
    fn show(&mut self, view: &View) -> Result<(), Stop> {
        self.send(view).map_err(hung_up)
    }

    fn poll(&mut self) -> Result<Vec<MonitorEvent>, Stop> {
        let was_away = self.tty.follow_signals().map_err(hung_up)?;
        let mut events =
            if self.tty.has_keyboard { self.keys.read().map_err(hung_up)? } else { Vec::new() };
        if was_away {
            events.push(MonitorEvent::Exposed);
        }

        if events.contains(&MonitorEvent::Exposed) {
            self.shown_rows.clear();
        }
        Ok(events)
    }

    fn has_keyboard(&self) -> bool {
        self.tty.has_keyboard
    }

    fn can_paste(&self) -> bool {
        true
    }

    fn panel_room(&self) -> Option<(usize, usize)> {
        let height = usize::from(self.size.1);
        let (columns, source_height) =
            rows::share_of(PanelSize::Wide, (self.size.0.into(), height));
        Some((columns, height.saturating_sub(source_height + View::STATUS_ROWS)))
    }

    fn suspend(&mut self) {
        let _ = self.tty.suspend_job();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.tty.has_keyboard {
            self.keys.discard();
        }
    }
}
