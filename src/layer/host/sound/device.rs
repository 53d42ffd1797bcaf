//! A build that has no way to play sound. `pulse.rs` or `system.rs` takes this file's place.

use std::error::Error;

pub enum Device {}

impl Device {
    pub fn open<Samples>(_: impl FnOnce(u32) -> Samples) -> Result<Self, Box<dyn Error>> {
        Err("this build has none".into())
    }

    pub fn is_lost(&self) -> bool {
        match *self {}
    }
}
