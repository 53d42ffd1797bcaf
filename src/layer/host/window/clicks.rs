//! The mouse's buttons under X11. minifb tells only whether one is down now, which loses a tap on
//! a touchpad, so they are heard through a connection of our own.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};
use x11rb::rust_connection::RustConnection;

pub struct Clicks {
    connection: RustConnection,
    buttons: [bool; 3],
}

impl Clicks {
    pub fn listen(window: &minifb::Window) -> Option<Self> {
        let (connection, _) = x11rb::connect(None).ok()?;
        connection.xinput_xi_query_version(2, 0).ok()?.reply().ok()?;

        let mask = vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE];
        let masks = [EventMask { deviceid: Device::ALL_MASTER.into(), mask }];
        let id = window.get_window_handle().addr() as u32;
        connection.xinput_xi_select_events(id, &masks).ok()?.check().ok()?;
        Some(Self { connection, buttons: [false; 3] })
    }

    /// The left, right and middle buttons: after each change since the last call, and now.
    pub fn states(&mut self) -> Vec<[bool; 3]> {
        let mut states = Vec::new();
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            let (number, is_down) = match event {
                Event::XinputButtonPress(press) => (press.detail, true),
                Event::XinputButtonRelease(release) => (release.detail, false),
                _ => continue,
            };
            if let Some(button) = [1, 3, 2].iter().position(|&known| known == number) {
                self.buttons[button] = is_down;
                states.push(self.buttons);
            }
        }

        states.push(self.buttons);
        states
    }
}
