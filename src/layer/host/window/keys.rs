//! The window's keyboard. minifb reports each key that moves, and then any character that it types.

use super::scan_codes::{keypad, scan_code};
use crate::devices::scan_codes::{Modifiers, RELEASED};
use crate::host::monitor::MonitorEvent;
use crate::{Key, Stop};
use minifb::Key as Real;
use std::sync::mpsc::{Receiver, Sender, channel};

#[derive(Clone, Copy)]
enum Report {
    Down(Real),
    Up(Real),
    Typed(char),
    AltF4,
}

/// Polling would lose taps, and know nothing of `+` on a Spanish layout; callbacks do neither.
pub struct Callback(Sender<Report>);

impl minifb::InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(c) = char::from_u32(code) {
            let _ = self.0.send(Report::Typed(c));
        }
    }

    fn set_key_state(&mut self, key: Real, down: bool) {
        let _ = self.0.send(match down {
            // Alt is asked for now, as it may be up again by the next frame.
            true if key == Real::F4 && alt_is_down() => Report::AltF4,
            true => Report::Down(key),
            false => Report::Up(key),
        });
    }
}

pub struct Keys {
    reports: Receiver<Report>,
    /// macOS types no character for Ctrl with a letter, and types one for arrows and F keys.
    is_macos: bool,
    held: Vec<Real>,
}

impl Keys {
    pub fn new() -> (Self, Callback) {
        let (sender, reports) = channel();
        let is_macos = cfg!(target_os = "macos");
        (Self { reports, is_macos, held: Vec::new() }, Callback(sender))
    }

    pub fn events(&mut self) -> Vec<MonitorEvent> {
        let reports: Vec<Report> = self.reports.try_iter().collect();
        let mut reports = reports.into_iter().peekable();
        let mut events = Vec::new();
        let is_typed = |report: &Report| matches!(report, Report::Typed(_));

        while let Some(report) = reports.next() {
            match (report, reports.peek()) {
                // X11 repeats a held key by letting it go and pressing it at once.
                (Report::Up(real), Some(&Report::Down(next))) if next == real => {}
                (Report::Up(real), _) => events.extend(self.release(real)),
                (Report::Down(real), _) => events.extend(self.press(real)),
                _ => {}
            }

            let key = match report {
                Report::AltF4 => return vec![MonitorEvent::Stop(Stop::Quit)],
                Report::Down(real @ (Real::F11 | Real::F12)) => {
                    let number = if real == Real::F11 { 11 } else { 12 };
                    events.extend(MonitorEvent::of_function_key(number, self.modifiers()));
                    None
                }
                Report::Down(real) if self.named(real).is_some() => {
                    // Some systems type a character for Enter or Tab as well.
                    reports.next_if(is_typed);
                    self.named(real)
                }
                // With NumLock on, the keypad types digits instead.
                Report::Down(real) => {
                    keypad(real).filter(|_| !reports.peek().is_some_and(is_typed))
                }
                Report::Typed('\u{f700}'..='\u{f8ff}' | '\0' | '\x1c'..='\x1f' | '\x7f') => None,
                Report::Typed(c) => Some(Key::typing(c)),
                Report::Up(_) => None,
            };
            events.extend(key.map(|key| MonitorEvent::pressing(key.with(self.modifiers()))));
        }
        events
    }

    pub fn release_all(&mut self) -> Vec<MonitorEvent> {
        self.held.clone().into_iter().filter_map(|real| self.release(real)).collect()
    }

    fn press(&mut self, real: Real) -> Option<MonitorEvent> {
        if !self.held.contains(&real) {
            self.held.push(real);
        }
        scan_code(real).map(MonitorEvent::Scan)
    }

    fn release(&mut self, real: Real) -> Option<MonitorEvent> {
        // When one modifier changes, macOS reports all the others as let go.
        if self.is_macos && !self.held.contains(&real) {
            return None;
        }
        self.held.retain(|&held| held != real);
        scan_code(real).map(|code| MonitorEvent::Scan(code | RELEASED))
    }

    /// The right Alt, and both on a Mac, are for typing characters such as @.
    fn modifiers(&self) -> Modifiers {
        let is_held = |real: Real| self.held.contains(&real);
        Modifiers {
            shift: is_held(Real::LeftShift) || is_held(Real::RightShift),
            control: is_held(Real::LeftCtrl) || is_held(Real::RightCtrl),
            alt: is_held(Real::LeftAlt) && !self.is_macos,
        }
    }

    fn named(&self, real: Real) -> Option<Key> {
        let after = |first: Real| (real as u8).wrapping_sub(first as u8);
        Some(match real {
            Real::Escape => Key::Esc,
            Real::Enter | Real::NumPadEnter => Key::Enter,
            Real::Backspace => Key::Backspace,
            Real::Tab => Key::Tab,
            Real::Up => Key::Up,
            Real::Down => Key::Down,
            Real::Left => Key::Left,
            Real::Right => Key::Right,
            Real::Home => Key::Home,
            Real::End => Key::End,
            Real::PageUp => Key::PageUp,
            Real::PageDown => Key::PageDown,
            Real::Insert => Key::Insert,
            Real::Delete => Key::Delete,
            _ if after(Real::F1) < 10 => Key::Function(1 + after(Real::F1)),
            _ if after(Real::A) < 26 && self.is_macos && self.modifiers().control => {
                Key::typing(char::from(1 + after(Real::A)))
            }
            _ => return None,
        })
    }
}

/// On Windows minifb swallows Alt+F4, and does not report Alt.
#[cfg(windows)]
fn alt_is_down() -> bool {
    winsafe::GetKeyState(winsafe::co::VK::MENU).0
}

/// Elsewhere the window manager closes the window.
#[cfg(not(windows))]
fn alt_is_down() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::{Report::*, *};

    fn events(is_macos: bool, reports: &[Report]) -> Vec<MonitorEvent> {
        let (keys, callback) = Keys::new();
        for &report in reports.iter() {
            callback.0.send(report).unwrap();
        }
        let mut events = Keys { is_macos, ..keys }.events();
        events.retain(|event| !matches!(event, MonitorEvent::Scan(_)));
        events
    }

    #[test]
    fn the_keypad_is_arrows_unless_it_types_a_digit() {
        let reports = [Down(Real::NumPad8), Up(Real::NumPad8), Down(Real::NumPad8), Typed('8')];
        assert_eq!(events(false, &reports), [Key::Up, Key::Char('8')].map(MonitorEvent::Key));
    }

    #[test]
    fn on_macos_the_left_ctrl_counts_although_the_right_one_is_reported_up() {
        let reports = [Down(Real::LeftCtrl), Up(Real::RightCtrl), Down(Real::A)];
        assert_eq!(events(true, &reports), [MonitorEvent::Key(Key::Control('A'))]);
    }

    #[test]
    fn on_macos_an_arrow_types_nothing_and_ctrl_c_interrupts() {
        let arrows = [Down(Real::Up), Typed('\u{f700}'), Down(Real::F13), Typed('\u{f710}')];
        assert_eq!(events(true, &arrows), [MonitorEvent::Key(Key::Up)]);
        let letters = [Down(Real::LeftCtrl), Down(Real::C), Up(Real::LeftCtrl), Down(Real::C)];
        assert_eq!(events(true, &letters), [MonitorEvent::Stop(Stop::Interrupted)]);
    }
}
