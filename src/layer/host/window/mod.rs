//! The screen in a resizable window.

mod keys;
mod scan_codes;
#[cfg(all(unix, not(target_os = "macos")))]
mod shared_rows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;
mod xlib_guard;

use super::canvas::{Arrangement, Canvas};
use super::monitor::{GLUE, Monitor, MonitorEvent, View};
use crate::charset::printable;
use crate::language::Phrases;
use crate::video::Blink;
use crate::{MouseEvent, Options, Stop};
use keys::Keys;
use minifb::{MouseButton, MouseMode};
use std::io;
use xlib_guard::Guard;

pub struct Window {
    /// Taken only to be dropped under the guard.
    window: Option<minifb::Window>,
    guard: Guard,
    phrases: &'static Phrases,
    keys: Keys,
    canvas: Canvas,
    title: String,
    size: (usize, usize),
    /// The size and the blink at which all of it was last painted.
    painted: Option<((usize, usize), Blink)>,
    /// Painting also reads the events, so the next poll need not.
    just_painted: bool,
    is_active: bool,
    /// As last reported, while the program reads the mouse.
    mouse: Option<MouseEvent>,
    #[cfg(all(unix, not(target_os = "macos")))]
    desktop: Option<x11::Desktop>,
    #[cfg(all(unix, not(target_os = "macos")))]
    shared_rows: Option<shared_rows::SharedRows>,
}

fn cannot_open(phrases: &Phrases, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other((phrases.cannot_open_window)(&cause))
}

/// minifb crashes on an X server with fewer than 24 bits a pixel. The connection is returned so
/// that it stays open: a server starts afresh when its last client leaves.
#[cfg(all(unix, not(target_os = "macos")))]
fn check_depth(phrases: &Phrases) -> io::Result<Option<impl Sized>> {
    use x11rb::connection::Connection;
    let Ok((connection, screen)) = x11rb::connect(None) else { return Ok(None) };
    match connection.setup().roots[screen].root_depth {
        depth @ ..24 => Err(cannot_open(phrases, (phrases.too_few_colors)(depth))),
        _ => Ok(Some(connection)),
    }
}

impl Window {
    pub fn open(options: &Options) -> io::Result<Self> {
        let phrases = options.language.phrases();
        #[cfg(all(unix, not(target_os = "macos")))]
        let _connection = check_depth(phrases)?;
        let natural = Arrangement::of(options).window_size();
        let scale = options.window_scale();
        let size = (natural.0 * scale, natural.1 * scale);
        let title = printable(&options.title);
        let style = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::Center,
            ..Default::default()
        };

        let guard = Guard::new();
        let opened = guard.around(|| minifb::Window::new(&title, size.0, size.1, style));
        let mut window = opened.map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cannot_open(phrases, cause),
            other => cannot_open(phrases, other),
        })?;
        let (keys, callback) = Keys::new();
        window.set_input_callback(Box::new(callback));
        window.set_target_fps(0);

        Ok(Self {
            #[cfg(all(unix, not(target_os = "macos")))]
            desktop: x11::Desktop::connect(&window).ok(),
            #[cfg(all(unix, not(target_os = "macos")))]
            shared_rows: shared_rows::SharedRows::connect(&window).ok(),
            window: Some(window),
            guard,
            phrases,
            keys,
            canvas: Canvas::default(),
            title,
            size,
            painted: None,
            just_painted: false,
            is_active: false,
            mouse: None,
        })
    }
}

impl Monitor for Window {
    fn show(&mut self, view: &View) -> Result<(), Stop> {
        let Some(window) = &mut self.window else { return Ok(()) };
        if view.screen.uses_mouse {
            self.mouse.get_or_insert_default();
        }
        let room = window.get_size();
        let changed = self.canvas.update(view, room);
        let title = format!("{} - {}", view.title, view.status.replace(GLUE, " "));

        // Painting is most of a frame's cost. An unchanged window still needs it once a blink,
        // since it is not told when it has been covered.
        if title == self.title && self.painted == Some((room, view.blink)) {
            match changed {
                None => return Ok(()),
                #[cfg(all(unix, not(target_os = "macos")))]
                Some(changed) if let Some(shared) = &mut self.shared_rows => {
                    let (width, height) = self.canvas.size;
                    let (top, end) = (changed.top as usize, changed.bottom as usize + 1);
                    let corner =
                        (room.0.saturating_sub(width) / 2, room.1.saturating_sub(height) / 2 + top);
                    if shared
                        .paint(&self.canvas.pixels[top * width..end * width], width, corner)
                        .is_ok()
                    {
                        return Ok(());
                    }
                }
                Some(_) => {}
            }
        }
        self.painted = Some((room, view.blink));
        self.just_painted = true;

        let painted = self.guard.around(|| {
            if self.title != title {
                window.set_title(&title);
                self.title = title;
            }
            window.update_with_buffer(&self.canvas.pixels, self.canvas.size.0, self.canvas.size.1)
        });
        painted.map_err(|error| Stop::Error((self.phrases.display_was_lost)(&error)))
    }

    fn poll(&mut self) -> Result<Vec<MonitorEvent>, Stop> {
        let Some(window) = &mut self.window else { return Ok(Vec::new()) };
        if !std::mem::take(&mut self.just_painted) {
            self.guard.around(|| window.update());
        }

        let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
        let heard = (vec![buttons.map(|button| window.get_mouse_down(button))], None);
        #[cfg(all(unix, not(target_os = "macos")))]
        let heard = self
            .desktop
            .as_mut()
            .map(x11::Desktop::listen)
            .map_or(heard, |heard| (heard.buttons, heard.scan_codes));
        let (states, scan_codes) = heard;

        let mut events = self.keys.events(scan_codes);
        // A key that is let go over another window is never reported. On macOS, minifb says the
        // opposite of whether the window is active.
        let is_active = window.is_active() != cfg!(target_os = "macos");
        if std::mem::replace(&mut self.is_active, is_active) && !is_active {
            events.extend(self.keys.release_all());
        }

        if let Some(reported) = &mut self.mouse
            && let Some(point) = window.get_unscaled_mouse_pos(MouseMode::Pass)
            && let Some(place) = self.canvas.place_of(point, window.get_size())
        {
            for buttons in states {
                let event = MouseEvent { place, buttons };
                if std::mem::replace(reported, event) != event {
                    events.push(MonitorEvent::Mouse(event));
                }
            }
        }

        if self.size != window.get_size() {
            self.size = window.get_size();
            events.push(MonitorEvent::Exposed);
        }

        if !window.is_open() {
            events.push(MonitorEvent::Stop(Stop::Quit));
        }
        Ok(events)
    }

    /// minifb gives no safe way to do so on macOS, where the window's green button does it.
    fn fill_screen(&mut self) {
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Some(desktop) = &mut self.desktop {
            let _ = desktop.fill_screen(self.size);
        }
        #[cfg(windows)]
        if let Some(window) = winsafe::HWND::GetActiveWindow() {
            use winsafe::co::SW;
            window.ShowWindow(if window.IsZoomed() { SW::RESTORE } else { SW::SHOWMAXIMIZED });
        }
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
