//! The speaker in the real world: on a sound device, and in a file.

#[cfg_attr(all(feature = "sound", target_os = "linux"), path = "pulse.rs")]
#[cfg_attr(all(feature = "sound", any(windows, target_os = "macos")), path = "system.rs")]
mod device;
mod player;
mod recorder;

pub use player::Player;
pub use recorder::SoundRecorder;
