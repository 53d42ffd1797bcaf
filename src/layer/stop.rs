//! The ways a program ends early, and their exit codes.

/// Why a program must end. Calls that wait return it, and `?` carries it out to [`run`](crate::run).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// Esc, or the window was closed. The exit code is 0.
    #[error("quit")]
    Quit,
    /// Ctrl-C. The exit code is 130.
    #[error("interrupted")]
    Interrupted,
    /// Pascal's `Halt`: the program is done, and this exit code stands whatever happens next.
    #[error("halted with code {0}")]
    Halt(u8),
    /// A failure, with its message for standard error. The exit code is 2.
    #[error("{0}")]
    Error(String),
    /// The time given to [`Machine::stop_after`](crate::Machine::stop_after) has passed.
    /// The exit code is 0.
    #[error("the time is up")]
    TimeUp,
}

impl Stop {
    pub(crate) const ERROR_CODE: u8 = 2;

    /// The exit code that [`run`](crate::run) gives for this ending.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Quit | Self::TimeUp => 0,
            Self::Interrupted => 130,
            Self::Halt(code) => *code,
            Self::Error(_) => Self::ERROR_CODE,
        }
    }
}
