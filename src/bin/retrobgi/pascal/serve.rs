//! Runs the compiled program, and carries out its calls until it ends.

use super::compile::Executable;
use super::inbox::{Delivery, Inbox};
use super::wire::{self, Parsed};
use crate::calls::{self, Call, QUESTION_TIME, Stage, Values};
use retrobgi::Stop;
use std::ffi::OsString;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// How long a program runs when nobody can stop it from a keyboard.
const UNATTENDED_TIME: Duration = Duration::from_secs(60);
/// The least emulated time that a call takes, so that every endless loop meets `--stop-after`.
const CALL_TIME: Duration = Duration::from_nanos(500);
/// Letting time pass costs more than drawing a pixel, so it is done once for this many of them.
/// Even on a CGA they take less than a frame.
const PIXELS_PER_WAIT: u32 = 32;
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
        let (mut command, (inbox, output)) = (Command::new(&executable.path), Inbox::open()?);
        command.args(arguments).stdin(Stdio::piped()).stdout(output).stderr(Stdio::null());
        // Ctrl-C in a terminal must reach only us, or it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { child: command.spawn()?, inbox })
    }

    /// Waits for more bytes, and says whether any came. Meanwhile emulated time passes.
    fn receive(&mut self, stage: &mut Stage, unread: &mut Vec<u8>) -> Result<bool, Stop> {
        loop {
            let since = Instant::now();
            let delivery = self.inbox.receive(unread);
            if since.elapsed() > NOTICEABLE {
                stage.pc.spent(since.elapsed())?;
            }
            match delivery {
                Delivery::Bytes => return Ok(true),
                Delivery::End => return Ok(false),
                Delivery::Silence => {}
            }
        }
    }

    fn carry_out_calls(&mut self, stage: &mut Stage) -> Result<(), Stop> {
        let table: Vec<&Call> = calls::all().collect();
        let (mut unread, mut args, mut pixels) = (Vec::new(), Values::default(), 0);
        while self.receive(stage, &mut unread)? {
            let mut done = 0;
            loop {
                let (call, length) = match wire::parse(&unread[done..], &mut args) {
                    Parsed::Call(call, length) if call < table.len() => (table[call], length),
                    Parsed::Incomplete => break,
                    _ => return Err(crashed(stage, "it has overwritten its own memory")),
                };
                done += length;
                let reply = stage.perform(call, &args)?;
                pixels = if call.name == "PutPixel" { (pixels + 1) % PIXELS_PER_WAIT } else { 0 };
                if pixels > 0 {
                    continue;
                }
                stage.pc.wait(if reply.is_some() { QUESTION_TIME } else { CALL_TIME })?;
                if let (Some(reply), Some(input)) = (reply, &mut self.child.stdin) {
                    // If the program has died, its pipe's end tells us so next.
                    let _ = input.write_all(&wire::reply(&reply));
                }
            }
            unread.drain(..done);
        }
        self.exit(stage)
    }

    fn exit(&mut self, stage: &mut Stage) -> Result<(), Stop> {
        loop {
            match self.child.try_wait().map_err(|error| Stop::Error(error.to_string()))? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => match status.code().and_then(|code| code.try_into().ok()) {
                    Some(code) => return Err(Stop::Halt(code)),
                    None => return Err(crashed(stage, &status.to_string())),
                },
                None => std::thread::sleep(Duration::from_millis(1)),
            }
            stage.pc.spent(Duration::from_millis(1))?;
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn crashed(stage: &mut Stage, how: &str) -> Stop {
    stage.pc.note(format!("the program crashed: {how}"));
    Stop::Halt(CRASHED)
}

pub fn serve(
    mut stage: Stage,
    executable: &Executable,
    arguments: &[OsString],
    stop_after: Option<Duration>,
) -> Result<(), Stop> {
    let limit = stop_after.or((!stage.pc.has_keyboard()).then_some(UNATTENDED_TIME));
    limit.inspect(|&limit| stage.pc.stop_after(limit));
    stage.pc.take_all_keys();
    stage.file_names = executable.file_names.clone();
    let mut program = Program::start(executable, arguments)
        .map_err(|error| Stop::Error(format!("cannot start the compiled program: {error}")))?;
    let (ending, pc) = (program.carry_out_calls(&mut stage), stage.pc);
    pc.recall_picture();
    match &ending {
        Err(Stop::Error(_)) if pc.crt().script_is_empty() => {
            pc.note("stopped where the program waits for input, as there is no keyboard or script");
            return Ok(());
        }
        Err(Stop::TimeUp) => {
            let seconds = limit.unwrap_or_default().as_secs_f64();
            pc.note(format!(
                "stopped after {seconds} emulated seconds; --stop-after sets the limit"
            ));
        }
        Ok(()) => pc.hint("The program has ended"),
        Err(Stop::Halt(code)) => pc.hint(&format!("The program has ended with code {code}")),
        Err(_) => {}
    }
    ending
}
