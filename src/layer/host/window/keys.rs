//! The window's keyboard. minifb reports each key that moves, and then any character that it types.

use super::scan_codes::{keypad, scan_code};
use crate::Modifiers;
use crate::host::monitor::MonitorEvent;
use crate::{Key, Stop};
use minifb::Key as Real;
use std::iter::Peekable;
use std::sync::mpsc::{Receiver, Sender, channel};

#[derive(Clone, Copy)]
enum Report {
    Down(Real),
    Up(Real),
    Typed(char),
    AltF4,
    /// Whether the left Alt is down, where that must be asked for.
    Alt(bool),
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
        // Alt is asked for now, as it may be up again by the next frame.
        let alt = left_alt_is_down();
        let report = match down {
            true if key == Real::F4 && alt == Some(true) => Report::AltF4,
            true => Report::Down(key),
            false => Report::Up(key),
        };
        for report in alt.map(Report::Alt).into_iter().chain([report]) {
            let _ = self.0.send(report);
        }
    }
}

pub struct Keys {
    reports: Receiver<Report>,
    /// macOS types no character for Ctrl with a letter, and types one for arrows and F keys.
    is_macos: bool,
    held: Vec<Real>,
    /// The scan codes of the keys that are down, oldest first.
    held_places: Vec<u8>,
    last_place: Option<u8>,
}

impl Keys {
    pub fn new() -> (Self, Callback) {
        let (sender, reports) = channel();
        let is_macos = cfg!(target_os = "macos");
        (
            Self { reports, is_macos, held: Vec::new(), held_places: Vec::new(), last_place: None },
            Callback(sender),
        )
    }

    /// `scan_codes` are those of the same time, from a source that knows the keys' places better.
    pub fn events(&mut self, scan_codes: Option<Vec<u8>>) -> Vec<MonitorEvent> {
        let reports: Vec<Report> =
            self.reports.try_iter().chain(left_alt_is_down().map(Report::Alt)).collect();
        let mut reports = reports.into_iter().peekable();
        let uses_names = scan_codes.is_none();
        let mut events: Vec<MonitorEvent> =
            scan_codes.into_iter().flatten().map(|code| self.scan(code)).collect();

        while let Some(report) = reports.next() {
            let moved = match (report, reports.peek()) {
                // X11 repeats a held key by letting it go and pressing it at once.
                (Report::Up(real), Some(&Report::Down(next))) if next == real => None,
                (Report::Up(real), _) => self.release(real),
                (Report::Down(real), _) => self.press(real),
                (Report::Alt(is_down), _) if is_down == self.held.contains(&Real::LeftAlt) => None,
                (Report::Alt(true), _) => self.press(Real::LeftAlt),
                (Report::Alt(false), _) => self.release(Real::LeftAlt),
                _ => None,
            };
            events.extend(moved.filter(|_| uses_names).map(|code| self.scan(code)));
            events.extend(self.meaning(report, &mut reports));
        }
        events
    }

    fn meaning(
        &self,
        report: Report,
        later: &mut Peekable<impl Iterator<Item = Report>>,
    ) -> Option<MonitorEvent> {
        let is_typed = |report: &Report| matches!(report, Report::Typed(_));
        let held = self.modifiers();
        let key = match report {
            Report::AltF4 => return Some(MonitorEvent::Stop(Stop::Quit)),
            Report::Down(Real::F11) => return MonitorEvent::of_function_key(11, held),
            Report::Down(Real::F12) => return MonitorEvent::of_function_key(12, held),
            Report::Down(real) if self.named(real).is_some() => {
                // Some systems type a character for Enter or Tab as well.
                later.next_if(is_typed);
                self.named(real)?
            }
            // With NumLock on, the keypad types digits instead.
            Report::Down(real) => keypad(real).filter(|_| !later.peek().is_some_and(is_typed))?,
            Report::Typed('\u{f700}'..='\u{f8ff}' | '\0' | '\x1c'..='\x1f' | '\x7f') => {
                return None;
            }
            // Alt-X types ч in Russian and ≈ on a Mac, so there it goes by the key's place.
            Report::Typed(c) if held.alt && !c.is_ascii() => Key::Combination(self.last_place?),
            // A Mac's Option is also the way to such signs as @.
            Report::Typed(c) if self.is_macos => {
                return Some(MonitorEvent::pressing(Key::typing(c)));
            }
            Report::Typed(c) => Key::typing(c),
            Report::Up(_) | Report::Alt(_) => return None,
        };
        Some(MonitorEvent::pressing(key.with(held)))
    }

    pub fn release_all(&mut self) -> Vec<MonitorEvent> {
        self.held.clear();
        self.held_places.drain(..).map(|code| MonitorEvent::Scan(code | Key::RELEASED)).collect()
    }

    fn scan(&mut self, code: u8) -> MonitorEvent {
        self.held_places.retain(|&held| held != code & !Key::RELEASED);
        if code < Key::RELEASED {
            self.held_places.push(code);
            self.last_place = Some(code);
        }
        MonitorEvent::Scan(code)
    }

    fn press(&mut self, real: Real) -> Option<u8> {
        if !self.held.contains(&real) {
            self.held.push(real);
        }
        scan_code(real)
    }

    fn release(&mut self, real: Real) -> Option<u8> {
        // When one modifier changes, macOS reports all the others as let go.
        if self.is_macos && !self.held.contains(&real) {
            return None;
        }
        self.held.retain(|&held| held != real);
        scan_code(real).map(|code| code | Key::RELEASED)
    }

    /// The right Alt is for typing characters such as @.
    fn modifiers(&self) -> Modifiers {
        let is_held = |real: Real| self.held.contains(&real);
        Modifiers {
            shift: is_held(Real::LeftShift) || is_held(Real::RightShift),
            control: is_held(Real::LeftCtrl) || is_held(Real::RightCtrl),
            alt: is_held(Real::LeftAlt),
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

/// On Windows minifb does not report Alt, and swallows Alt+F4.
#[cfg(windows)]
fn left_alt_is_down() -> Option<bool> {
    Some(winsafe::GetKeyState(winsafe::co::VK::LMENU).0)
}

#[cfg(not(windows))]
fn left_alt_is_down() -> Option<bool> {
    None
}

#[cfg(test)]
mod tests {
    use super::{Report::*, *};

    fn events(is_macos: bool, reports: &[Report]) -> Vec<MonitorEvent> {
        let (keys, callback) = Keys::new();
        for &report in reports.iter() {
            callback.0.send(report).unwrap();
        }
        let mut events = Keys { is_macos, ..keys }.events(None);
        events.retain(|event| !matches!(event, MonitorEvent::Scan(_)));
        events
    }

    #[test]
    fn the_keypad_is_arrows_unless_it_types_a_digit() {
        let reports = [Down(Real::NumPad8), Up(Real::NumPad8), Down(Real::NumPad8), Typed('8')];
        assert_eq!(events(false, &reports), [Key::Up, Key::Char('8')].map(MonitorEvent::Key));
    }

    #[test]
    fn alt_x_is_the_same_on_windows_and_on_a_mac_whose_option_still_types_signs() {
        let alt_x = [MonitorEvent::Key(Key::Combination(45))];
        assert_eq!(events(false, &[Alt(true), Down(Real::X), Typed('x')]), alt_x);
        assert_eq!(events(true, &[Down(Real::LeftAlt), Down(Real::X), Typed('≈')]), alt_x);
        let at = [Down(Real::LeftAlt), Down(Real::L), Typed('@')];
        assert_eq!(events(true, &at), [MonitorEvent::Key(Key::Char('@'))]);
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
