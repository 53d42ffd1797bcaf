//! The terminal's keyboard.

use super::mouse::Mouse;
use crate::Key;
use crate::Modifiers;
use crate::host::monitor::MonitorEvent;
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use std::io;
use std::time::{Duration, Instant};

/// crossterm reads nothing in no time at all.
const KEY_WAIT: Duration = Duration::from_micros(200);
/// An endless paste must not keep the screen from being drawn.
const MAX_READ: Duration = Duration::from_millis(50);
const MAX_DISCARD: Duration = Duration::from_secs(2);

/// A terminal reports no releases, so a key counts as held for this long after its last repeat.
const HOLD: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Keys {
    /// The character keys that are down. Only Windows reports their release.
    held: Vec<char>,
    /// The scan code of the latest key, and when that is let go.
    down: Option<(u8, Instant)>,
    pub mouse: Mouse,
}

impl Keys {
    pub fn read(&mut self) -> io::Result<Vec<MonitorEvent>> {
        let start = Instant::now();
        let mut events = Vec::new();
        while start.elapsed() < MAX_READ && event::poll(KEY_WAIT)? {
            match event::read()? {
                event::Event::Key(key) if self.is_typed(key) => {
                    if let Some(code) = translate(key).and_then(Key::scan_code) {
                        events.extend(self.release_if(|down, _| down != code));
                        events.push(MonitorEvent::Scan(code));
                        self.down = Some((code, Instant::now() + HOLD));
                    }
                    events.extend(event_of(key));
                }
                event::Event::Mouse(report) => {
                    events.push(MonitorEvent::Mouse(self.mouse.follow(report)))
                }
                event::Event::Resize(..) => events.push(MonitorEvent::Exposed),
                _ => {}
            }
        }

        events.extend(self.release_if(|_, until| until <= start));
        Ok(events)
    }

    fn release_if(&mut self, is_over: impl FnOnce(u8, Instant) -> bool) -> Option<MonitorEvent> {
        let (code, _) = self.down.take_if(|&mut (code, until)| is_over(code, until))?;
        Some(MonitorEvent::Scan(code | Key::RELEASED))
    }

    /// Keys left unread, such as the rest of a paste, would be run by the shell.
    pub fn discard(&mut self) {
        let start = Instant::now();
        while start.elapsed() < MAX_DISCARD && self.read().is_ok_and(|events| !events.is_empty()) {}
    }

    /// A character typed with Alt and the keypad comes as the release of a key that was never down.
    fn is_typed(&mut self, key: KeyEvent) -> bool {
        match (key.kind, key.code) {
            (KeyEventKind::Release, KeyCode::Char(_)) => self.held.pop().is_none(),
            (KeyEventKind::Release, _) => false,
            (_, KeyCode::Char(c)) if !self.held.contains(&c) => {
                self.held.push(c);
                true
            }
            _ => true,
        }
    }
}

fn event_of(key: KeyEvent) -> Option<MonitorEvent> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let held = Modifiers {
        shift: key.modifiers.contains(KeyModifiers::SHIFT),
        control,
        alt: key.modifiers.contains(KeyModifiers::ALT) && !control,
    };

    match key.code {
        KeyCode::F(number) => MonitorEvent::of_function_key(number, held),
        _ => translate(key).map(|key| MonitorEvent::pressing(key.with(held))),
    }
}

fn translate(key: KeyEvent) -> Option<Key> {
    // Windows reports AltGr, which a Spanish keyboard needs for @, as Control with Alt.
    let control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char(c) if control && c.is_ascii_alphabetic() => {
            Key::typing(char::from(c as u8 & 31))
        }
        KeyCode::Char(c) if !control && !c.is_control() => Key::Char(c),
        KeyCode::Esc => Key::Esc,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::F(number @ ..=10) => Key::Function(number),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyEventKind::{Press, Release};

    #[test]
    fn a_release_types_only_if_it_is_an_alt_code() {
        let mut keys = Keys::default();
        let moves = [(Press, '!'), (Press, '!'), (Release, '1'), (Release, '@'), (Press, 'a')];
        let typed = moves.into_iter().filter(|&(kind, c)| {
            keys.is_typed(KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind))
        });
        assert_eq!(typed.map(|(_, c)| c).collect::<String>(), "!!@a");
    }
}
