//! Taking the terminal over and giving it back, at the end and while the job is suspended.

use crate::host::interrupt::InterruptibleWriter;
use crossterm::{cursor, event, execute, style, terminal};
#[cfg(unix)]
use signal_hook::{
    consts::{SIGCONT, SIGSTOP, SIGTSTP},
    low_level::raise,
};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// For a thread that does not own the [`Tty`].
pub fn give_back() {
    if IS_TAKEN.load(Ordering::SeqCst) {
        restore(&mut io::stdout(), true);
    }
}

fn restore(out: &mut impl Write, has_mouse: bool) {
    // First, since a write may never end.
    let _ = terminal::disable_raw_mode();
    if has_mouse {
        let _ = execute!(out, event::DisableMouseCapture);
    }
    let wrap = terminal::EnableLineWrap;
    let main_screen = terminal::LeaveAlternateScreen;
    let _ = execute!(out, style::ResetColor, cursor::Show, wrap, main_screen);
    IS_TAKEN.store(false, Ordering::SeqCst);
}

pub struct Tty {
    pub out: InterruptibleWriter,
    /// A process with no controlling terminal can still draw on one.
    pub has_keyboard: bool,
    has_mouse: bool,
    #[cfg(unix)]
    signals: signal_hook::iterator::Signals,
}

impl Tty {
    pub fn take(out: InterruptibleWriter) -> io::Result<Self> {
        let mut tty = Self {
            out,
            has_keyboard: false,
            has_mouse: false,
            #[cfg(unix)]
            signals: signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?,
        };
        tty.enter().map(|()| tty)
    }

    fn enter(&mut self) -> io::Result<()> {
        IS_TAKEN.store(true, Ordering::SeqCst);
        self.has_keyboard = terminal::enable_raw_mode().is_ok();
        #[cfg(unix)]
        let _ = never_block_in_read();
        execute!(self.out, terminal::EnterAlternateScreen, terminal::DisableLineWrap)
    }

    /// Only for a program that reads the mouse, since it stops the user from selecting text.
    pub fn capture_mouse(&mut self) -> io::Result<()> {
        if self.has_keyboard && !self.has_mouse {
            self.has_mouse = true;
            execute!(self.out, event::EnableMouseCapture)?;
        }
        Ok(())
    }

    fn leave(&mut self) {
        restore(&mut self.out, std::mem::take(&mut self.has_mouse));
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.leave();
    }
}

/// crossterm waits for the rest of what looks like the start of a key, such as Alt+[, and nothing
/// may ever come. This makes a read return at once.
#[cfg(unix)]
fn never_block_in_read() -> io::Result<()> {
    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    use std::io::IsTerminal;
    use std::os::fd::{AsFd, OwnedFd};
    let keyboard: OwnedFd = match io::stdin().is_terminal() {
        true => io::stdin().as_fd().try_clone_to_owned()?,
        false => std::fs::File::open("/dev/tty")?.into(),
    };

    let mut settings = tcgetattr(&keyboard)?;
    settings.special_codes[SpecialCodeIndex::VMIN] = 0;
    Ok(tcsetattr(&keyboard, OptionalActions::Now, &settings)?)
}

#[cfg(unix)]
impl Tty {
    /// Stops every process of the job, as the shell expects of Ctrl-Z. The terminal is given back
    /// first, because the shell takes it as soon as a script that started us has stopped.
    pub fn suspend_job(&mut self) -> io::Result<()> {
        self.leave();
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.signals.forever().find(|&signal| signal == SIGTSTP);
        raise(SIGSTOP).and_then(|()| self.enter())
    }

    /// Stops if a signal asks for that, and takes the terminal again after `fg`.
    /// Says whether it has been away.
    pub fn follow_signals(&mut self) -> io::Result<bool> {
        let signals: Vec<_> = self.signals.pending().collect();
        if signals.is_empty() {
            return Ok(false);
        }

        self.leave();
        if signals.contains(&SIGTSTP) {
            raise(SIGSTOP)?;
        }
        self.enter().map(|()| true)
    }
}

/// Windows has no job control.
#[cfg(not(unix))]
impl Tty {
    pub fn suspend_job(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn follow_signals(&mut self) -> io::Result<bool> {
        Ok(false)
    }
}
