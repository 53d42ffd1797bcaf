//! Runs the compiled program, and carries out its calls until it ends.

use super::compile::Executable;
use super::files::LentFiles;
use super::inbox::{Delivery, Inbox};
use super::table::basic_calls;
use super::wire::{self, Unreadable};
use crate::pascal::calls::{self, Call, Layer};
use crate::pascal::runner::Ending;
use retrobgi::Stop;
use std::cell::RefCell;
use std::ffi::OsString;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A shorter wait for the program is the pipe's doing, and does not count as emulated time.
const NOTICEABLE: Duration = Duration::from_millis(2);
/// Turbo Pascal's run-time error for a general protection fault.
const CRASHED: u8 = 216;

/// The running program, which does not outlive this.
struct Program {
    child: Child,
    inbox: Inbox,
}

impl Program {
    fn start(executable: &Executable, arguments: &[OsString]) -> std::io::Result<Self> {
        let mut command = Command::new(&executable.path);
        let (inbox, output) = Inbox::open()?;
        command.args(arguments).stdin(Stdio::piped()).stdout(output).stderr(Stdio::null());
        // Ctrl-C in a terminal must reach only us, or it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { child: command.spawn()?, inbox })
    }

    /// Waits for more bytes, and says whether any came. Meanwhile emulated time passes.
    fn receive(&mut self, layer: &mut Layer, unread: &mut Vec<u8>) -> Result<bool, Stop> {
        loop {
            let since = Instant::now();
            let delivery = self.inbox.receive(unread);
            if since.elapsed() > NOTICEABLE {
                layer.machine.spent(since.elapsed())?;
            }
            match delivery {
                Delivery::Bytes => return Ok(true),
                Delivery::End => return Ok(false),
                Delivery::Silence => {}
            }
        }
    }

    fn carry_out_calls(&mut self, layer: &mut Layer, calls: &[Call]) -> Result<(), Stop> {
        let mut received = Vec::new();
        let mut arguments = Vec::new();
        let mut results = Vec::new();

        while self.receive(layer, &mut received)? {
            let mut unread = &received[..];
            loop {
                let call = match wire::take_message(&mut unread, calls, layer, &mut arguments) {
                    Ok(Some(call)) => call,
                    Ok(None) => continue,
                    Err(Unreadable::Incomplete) => break,
                    Err(Unreadable::Garbled) => {
                        return Err(crashed(layer, "it has overwritten its own memory"));
                    }
                };
                call.perform(layer, &arguments, &mut results)?;
                layer.machine.wait(call.time)?;

                if !call.results.is_empty()
                    && let Some(input) = &mut self.child.stdin
                {
                    // If the program has died, its pipe's end tells us so next.
                    let _ = input.write_all(&wire::reply(&results));
                }
            }
            received.drain(..received.len() - unread.len());
        }
        self.exit(layer)
    }

    fn exit(&mut self, layer: &mut Layer) -> Result<(), Stop> {
        loop {
            match self.child.try_wait().map_err(|error| Stop::Error(error.to_string()))? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => match status.code().and_then(|code| code.try_into().ok()) {
                    Some(code) => return Err(Stop::Halt(code)),
                    None => return Err(crashed(layer, &status.to_string())),
                },
                None => std::thread::sleep(Duration::from_millis(1)),
            }
            layer.machine.spent(Duration::from_millis(1))?;
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn crashed(layer: &mut Layer, how: &str) -> Stop {
    layer.machine.note(format!("the program crashed: {how}"));
    Stop::Halt(CRASHED)
}

pub fn serve(layer: &mut Layer, executable: &Executable, arguments: &[OsString]) -> Ending {
    let lent = Rc::new(RefCell::new(LentFiles::new(executable.folder.path())));
    let keyboard = Rc::default();
    let mut calls = basic_calls(executable.file_names.clone(), lent.clone(), &keyboard).calls;
    calls.extend(calls::of_graph().calls);

    let outcome = match Program::start(executable, arguments) {
        Ok(mut program) => program.carry_out_calls(layer, &calls),
        Err(error) => Err(Stop::Error(format!("cannot start the compiled program: {error}"))),
    };
    lent.borrow_mut().settle(layer);

    match outcome {
        Ok(()) => Ending::Exited(0),
        Err(Stop::Halt(code)) => Ending::Exited(code),
        Err(_) if keyboard.has_no_input.get() => Ending::NoInput,
        Err(stop) => Ending::Stopped(stop, String::new()),
    }
}
