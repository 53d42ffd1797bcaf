//! The screen in a resizable 4:3 window.

use super::console::{Caption, Event, Key, Monitor};
use super::resample::{Picture, fit};
use super::xlib_guard::Guard;
use crate::charset::printable;
use crate::video::{Blink, Screen};
use crate::{Options, Stop};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Window {
    /// Taken only to be dropped under the guard.
    window: Option<minifb::Window>,
    guard: Guard,
    events: Receiver<Event>,
    picture: Picture,
    caption: Caption,
    size: (usize, usize),
    /// Painting also reads the events, so the next poll need not.
    just_painted: bool,
}

impl Window {
    pub fn open(options: &Options, unfinished: &[PathBuf]) -> io::Result<Self> {
        let scale = usize::from(options.scale.clamp(1, Options::MAX_SCALE));
        let size = (640 * scale, 480 * scale);
        let style = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::Center,
            ..Default::default()
        };
        let guard = Guard::new(unfinished);
        let opened =
            guard.around(|| minifb::Window::new(&printable(&options.title), size.0, size.1, style));
        let mut window = opened.map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => {
                io::Error::other(format!("cannot open a window ({cause})"))
            }
            other => io::Error::other(other.to_string()),
        })?;
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Keyboard(sender)));
        window.set_target_fps(0);
        let (picture, caption) = Default::default();
        Ok(Self {
            window: Some(window),
            guard,
            events,
            picture,
            caption,
            size,
            just_painted: false,
        })
    }
}

impl Monitor for Window {
    fn show(&mut self, screen: &Screen, blink: Blink, caption: &Caption) -> io::Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let (frame, picture) = (screen.frame(blink), &mut self.picture);
        picture.update(&frame, frame.bounds, fit((4, 3), window.get_size()));
        self.just_painted = true;
        let painted = self.guard.around(|| {
            if self.caption != *caption {
                self.caption = caption.clone();
                window.set_title(&printable(&format!("{} - {}", caption.program, caption.keys)));
            }
            window.update_with_buffer(&picture.pixels, picture.width, picture.height)
        });
        painted.map_err(|error| io::Error::other(error.to_string()))
    }

    fn poll(&mut self) -> io::Result<Vec<Event>> {
        let Some(window) = &mut self.window else { return Ok(Vec::new()) };
        if !std::mem::take(&mut self.just_painted) {
            self.guard.around(|| window.update());
        }
        let resized = std::mem::replace(&mut self.size, window.get_size()) != self.size;
        let closed = (!window.is_open()).then_some(Event::Stop(Stop::Quit));
        Ok(self.events.try_iter().chain(resized.then_some(Event::Resized)).chain(closed).collect())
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

/// Polling would lose taps, and know nothing of `+` on a Spanish layout; callbacks do neither.
struct Keyboard(Sender<Event>);

impl minifb::InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        let event = match char::from_u32(code) {
            Some('\x03') => Event::Stop(Stop::Interrupted),
            // Only some systems send Enter and Backspace as characters too.
            Some(c) if !c.is_control() => Event::Key(Key::Char(c)),
            _ => return,
        };
        let _ = self.0.send(event);
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        use minifb::Key as Real;
        let _ = self.0.send(match key {
            _ if !down => return,
            Real::Escape => Event::Stop(Stop::Quit),
            Real::Enter | Real::NumPadEnter => Event::Key(Key::Enter),
            Real::Backspace => Event::Key(Key::Backspace),
            Real::Up => Event::Key(Key::Up),
            Real::Down => Event::Key(Key::Down),
            Real::Left => Event::Key(Key::Left),
            Real::Right => Event::Key(Key::Right),
            _ => return,
        });
    }
}
