//! The choice of display.

use super::interrupt::Interrupt;
use super::monitor::Monitor;
use crate::{Display, Options, Stop};
use std::io::{self, IsTerminal};

/// Opens the display asked for, and says which that turned out to be.
pub fn open_display(
    options: &Options,
    interrupt: &Interrupt,
) -> Result<(Display, Option<Box<dyn Monitor>>), Stop> {
    let phrases = options.language.phrases();
    let open = |display| {
        let monitor: Option<Box<dyn Monitor>> = match display {
            #[cfg(feature = "window")]
            Display::Window => Some(Box::new(super::window::Window::open(options)?)),
            Display::Terminal if options.is_side_by_side => {
                return Err(io::Error::other(phrases.needs_window));
            }
            #[cfg(feature = "terminal")]
            Display::Terminal if !io::stdout().is_terminal() => {
                return Err(io::Error::other(phrases.not_a_terminal));
            }
            #[cfg(feature = "terminal")]
            Display::Terminal => Some(Box::new(super::terminal::Terminal::open(interrupt)?)),
            Display::None => None,
            _ => return Err(io::Error::other(phrases.no_such_display)),
        };
        Ok((display, monitor))
    };
    let opened = match options.display {
        Display::Auto => open(Display::Window).or_else(|error| {
            let terminal = cfg!(feature = "terminal")
                && io::stdout().is_terminal()
                && !options.is_side_by_side;
            let instead = if terminal { phrases.using_terminal } else { phrases.using_no_display };
            interrupt.say(format!("{error}; {instead}"));
            open(if terminal { Display::Terminal } else { Display::None })
        }),
        display => open(display),
    };
    opened.map_err(|error| Stop::Error(error.to_string()))
}
