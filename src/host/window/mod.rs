//! The screen in a resizable window.

mod keys;
mod xlib_guard;

use super::canvas::Canvas;
use super::monitor::{Event, Monitor, View};
use crate::charset::printable;
use crate::{Options, Stop};
use keys::Keys;
use std::io;
use std::path::PathBuf;
use xlib_guard::Guard;

pub struct Window {
    /// Taken only to be dropped under the guard.
    window: Option<minifb::Window>,
    guard: Guard,
    keys: Keys,
    canvas: Canvas,
    title: String,
    size: (usize, usize),
    /// Painting also reads the events, so the next poll need not.
    just_painted: bool,
}

fn cannot_open(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot open a window ({cause})"))
}

/// minifb crashes on an X server with fewer than 24 bits a pixel. The connection is returned so
/// that it stays open: a server starts afresh when its last client leaves.
#[cfg(all(unix, not(target_os = "macos")))]
fn check_depth() -> io::Result<Option<impl Sized>> {
    use x11rb::connection::Connection;
    let Ok((connection, screen)) = x11rb::connect(None) else { return Ok(None) };
    match connection.setup().roots[screen].root_depth {
        depth @ ..24 => Err(cannot_open(format!("the X server has depth {depth}, not 24"))),
        _ => Ok(Some(connection)),
    }
}

impl Window {
    pub fn open(options: &Options, drafts: &[PathBuf]) -> io::Result<Self> {
        #[cfg(all(unix, not(target_os = "macos")))]
        let _connection = check_depth()?;
        let (natural, scale) = (Canvas::natural_size(options.panel, true), options.window_scale());
        let (size, title) = ((natural.0 * scale, natural.1 * scale), printable(&options.title));
        let style = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::Center,
            ..Default::default()
        };
        let guard = Guard::new(drafts);
        let opened = guard.around(|| minifb::Window::new(&title, size.0, size.1, style));
        let mut window = opened.map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cannot_open(cause),
            other => cannot_open(other),
        })?;
        let (keys, callback) = Keys::new();
        window.set_input_callback(Box::new(callback));
        window.set_target_fps(0);
        let (window, canvas) = (Some(window), Canvas::default());
        Ok(Self { window, guard, keys, canvas, title, size, just_painted: false })
    }
}

impl Monitor for Window {
    fn show(&mut self, view: &View) -> Result<(), Stop> {
        let Some(window) = &mut self.window else { return Ok(()) };
        self.canvas.update(view, window.get_size());
        self.just_painted = true;
        let title = format!("{} - {}", view.title, view.status);
        let painted = self.guard.around(|| {
            if self.title != title {
                window.set_title(&title);
                self.title = title;
            }
            window.update_with_buffer(&self.canvas.pixels, self.canvas.size.0, self.canvas.size.1)
        });
        painted.map_err(|error| Stop::Error(format!("the display was lost: {error}")))
    }

    fn poll(&mut self) -> Result<Vec<Event>, Stop> {
        let Some(window) = &mut self.window else { return Ok(Vec::new()) };
        if !std::mem::take(&mut self.just_painted) {
            self.guard.around(|| window.update());
        }
        let mut events = self.keys.events();
        let resized = std::mem::replace(&mut self.size, window.get_size()) != self.size;
        events.extend(resized.then_some(Event::Exposed));
        events.extend((!window.is_open()).then_some(Event::Stop(Stop::Quit)));
        Ok(events)
    }

    fn outcome_stands(&mut self, code: u8) {
        self.guard.exit_code = code;
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.guard.around(|| self.window = None);
    }
}
