//! Readers of what users save, from bytes. None of them opens a file or draws.

mod decode;
#[cfg(feature = "cli")]
pub mod maze;
#[cfg(feature = "cli")]
pub mod pascal;
#[cfg(feature = "cli")]
pub mod scene;

pub use decode::{MAX_LINE, decode_file, script_lines};

/// A user's text in quotes for a message, cut short if it is long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None if text.is_empty() => "nothing".into(),
        None => format!("'{text}'"),
    }
}
