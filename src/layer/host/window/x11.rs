//! What minifb cannot do under X11, through a connection of our own. It tells only whether a button
//! is down now, which loses a tap on a touchpad; it names keys by their letters and not by their
//! places; and it cannot fill the screen.

use crate::Key;
use std::error::Error;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, Device, XIEventMask};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _,
    EventMask, Keycode, Screen,
};
use x11rb::rust_connection::RustConnection;

/// Linux's numbers for the keys are the PC's scan codes, and X adds this.
const FIRST_KEYCODE: Keycode = 8;
/// By which it shows that a server numbers the keys so.
const UP_ARROW: (Keycode, u32) = (111, 0xFF52);

pub struct Desktop {
    connection: RustConnection,
    screen: Screen,
    window: u32,
    buttons: [bool; 3],
    knows_places: bool,
    /// The size to go back to, while we fill the screen with no window manager.
    earlier_size: Option<(u32, u32)>,
}

/// What has happened since the last look.
#[derive(Default)]
pub struct Heard {
    /// The left, right and middle buttons: after each change, and now.
    pub buttons: Vec<[bool; 3]>,
    /// `None` if this server does not tell the keys' places.
    pub scan_codes: Option<Vec<u8>>,
}

impl Desktop {
    pub fn connect(window: &minifb::Window) -> Result<Self, Box<dyn Error>> {
        let (connection, screen) = x11rb::connect(None)?;
        let screen = connection.setup().roots[screen].clone();
        let window = window.get_window_handle().addr() as u32;

        connection.xinput_xi_query_version(2, 0)?.reply()?;
        let mask = vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE];
        let masks = [xinput::EventMask { deviceid: Device::ALL_MASTER.into(), mask }];
        connection.xinput_xi_select_events(window, &masks)?.check()?;

        let keys = ChangeWindowAttributesAux::new()
            .event_mask(EventMask::KEY_PRESS | EventMask::KEY_RELEASE);
        connection.change_window_attributes(window, &keys)?.check()?;
        let symbols = connection.get_keyboard_mapping(UP_ARROW.0, 1)?.reply()?.keysyms;
        let knows_places = symbols.first() == Some(&UP_ARROW.1);
        Ok(Self {
            connection,
            screen,
            window,
            buttons: [false; 3],
            knows_places,
            earlier_size: None,
        })
    }

    pub fn listen(&mut self) -> Heard {
        // After an answer, all that minifb has heard has come here too.
        let _ = self.connection.get_input_focus().map(|question| question.reply());

        let mut buttons = Vec::new();
        let mut scan_codes = Vec::new();
        let mut last_release = None;
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                Event::XinputButtonPress(press) => buttons.push(self.click(press.detail, true)),
                Event::XinputButtonRelease(release) => {
                    buttons.push(self.click(release.detail, false))
                }
                Event::KeyPress(press) => {
                    let Some(code) = scan_code(press.detail) else { continue };
                    // X11 repeats a held key by letting it go and pressing it at the same time.
                    if last_release.take() == Some((press.detail, press.time)) {
                        scan_codes.pop();
                    }
                    scan_codes.push(code);
                }
                Event::KeyRelease(release) => {
                    let Some(code) = scan_code(release.detail) else { continue };
                    last_release = Some((release.detail, release.time));
                    scan_codes.push(code | Key::RELEASED);
                }
                _ => {}
            }
        }

        buttons.push(self.buttons);
        Heard { buttons, scan_codes: self.knows_places.then_some(scan_codes) }
    }

    fn click(&mut self, number: u32, is_down: bool) -> [bool; 3] {
        if let Some(button) = [1, 3, 2].iter().position(|&known| known == number) {
            self.buttons[button] = is_down;
        }
        self.buttons
    }

    /// Or goes back to `size`, which the window has before.
    pub fn fill_screen(&mut self, size: (usize, usize)) -> Result<(), Box<dyn Error>> {
        const TOGGLE: u32 = 2;
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT;
        let root = self.screen.root;

        if self
            .connection
            .get_window_attributes(root)?
            .reply()?
            .all_event_masks
            .contains(to_manager)
        {
            let wish = [TOGGLE, self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let message =
                ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, wish);
            let mask = to_manager | EventMask::SUBSTRUCTURE_NOTIFY;
            return Ok(self.connection.send_event(false, root, mask, message)?.check()?);
        }

        let (width, height) = self.earlier_size.take().unwrap_or_else(|| {
            self.earlier_size = Some((size.0 as u32, size.1 as u32));
            (self.screen.width_in_pixels.into(), self.screen.height_in_pixels.into())
        });
        let place = ConfigureWindowAux::new().x(0).y(0).width(width).height(height);
        Ok(self.connection.configure_window(self.window, &place)?.check()?)
    }

    fn atom(&self, name: &str) -> Result<u32, Box<dyn Error>> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}

/// A key that the first PC lacked has the code of its twin.
fn scan_code(keycode: Keycode) -> Option<u8> {
    Some(match keycode.checked_sub(FIRST_KEYCODE)? {
        code @ (1..=83 | 86) => code,
        // The keypad's Enter, the right Ctrl, the keypad's slash and the right Alt.
        96 => 28,
        97 => 29,
        98 => 53,
        100 => 56,
        // From Home to Delete.
        code @ 102..=111 => [71, 72, 73, 75, 77, 79, 80, 81, 82, 83][usize::from(code - 102)],
        _ => return None,
    })
}
