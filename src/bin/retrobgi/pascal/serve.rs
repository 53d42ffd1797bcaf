//! Runs the compiled program, and carries out its calls until it ends.

use super::compile::Executable;
use super::wire::{self, Parsed};
use crate::calls::{self, Call, Stage, Values};
use retrobgi::Stop;
use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

/// How long a program runs when nobody can stop it from a keyboard.
const UNATTENDED_TIME: Duration = Duration::from_secs(60);
/// How often the display is served while the program computes.
const FRAME: Duration = Duration::from_millis(20);
/// After a reply the next call often comes so soon that falling asleep would take longer.
const STAY_AWAKE: Duration = Duration::from_micros(50);
/// A shorter wait for the program is the pipe's doing, and does not count as emulated time.
const NOTICEABLE: Duration = Duration::from_millis(2);
/// Turbo Pascal's run-time error for a general protection fault.
const CRASHED: u8 = 216;

/// The running program, which does not outlive this.
struct Program {
    child: Child,
    /// What it writes, read on a thread so that its silence freezes nothing.
    output: Receiver<Vec<u8>>,
}

impl Program {
    fn start(executable: &Executable, arguments: &[OsString]) -> std::io::Result<Self> {
        let mut command = Command::new(&executable.path);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C in a terminal must reach only us, or it would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (sender, output) = sync_channel(2);
        let mut pipe = child.stdout.take().expect("standard output is piped");
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok(Self { child, output })
    }

    /// The next bytes, or `None` when there will be no more.
    fn receive(&self, stage: &mut Stage) -> Result<Option<Vec<u8>>, Stop> {
        let mut since = Instant::now();
        while since.elapsed() < STAY_AWAKE {
            match self.output.try_recv() {
                Ok(bytes) => return Ok(Some(bytes)),
                Err(_) => std::thread::yield_now(),
            }
        }
        loop {
            let received = self.output.recv_timeout(FRAME);
            if since.elapsed() > NOTICEABLE {
                stage.pc.spent(since.elapsed())?;
            }
            match received {
                Err(RecvTimeoutError::Timeout) => since = Instant::now(),
                _ => return Ok(received.ok()),
            }
        }
    }

    fn carry_out_calls(&mut self, stage: &mut Stage) -> Result<(), Stop> {
        let table: Vec<&Call> = calls::all().collect();
        let (mut unread, mut args) = (Vec::new(), Values::default());
        while let Some(bytes) = self.receive(stage)? {
            unread.extend(bytes);
            let mut done = 0;
            loop {
                let (call, length) = match wire::parse(&unread[done..], &mut args) {
                    Parsed::Call(call, length) if call < table.len() => (table[call], length),
                    Parsed::Incomplete => break,
                    _ => return Err(crashed(stage, "it has overwritten its own memory")),
                };
                done += length;
                let reply = stage.perform(call, &args)?;
                stage.pc.tick()?;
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
