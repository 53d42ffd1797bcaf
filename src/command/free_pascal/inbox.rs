//! What the running program writes, read in such a way that its silence freezes nothing.

use std::io::{self, Read};
use std::process::Stdio;
use std::time::Duration;

/// How long a read waits before the display is served again.
const FRAME: Duration = Duration::from_millis(20);
const CHUNK: usize = 1 << 16;

pub enum Delivery {
    Bytes,
    Silence,
    End,
}

/// A socket's read can time out, so no thread need come between a call and its reply.
#[cfg(unix)]
pub struct Inbox {
    socket: std::os::unix::net::UnixStream,
    buffer: Vec<u8>,
}

#[cfg(unix)]
impl Inbox {
    /// Also gives the program's end of it.
    pub fn open() -> io::Result<(Self, Stdio)> {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        ours.set_read_timeout(Some(FRAME))?;
        ours.set_nonblocking(true)?;
        Ok((
            Self { socket: ours, buffer: vec![0; CHUNK] },
            std::os::fd::OwnedFd::from(theirs).into(),
        ))
    }

    /// After a reply the next call often comes so soon that falling asleep would take longer.
    fn read(&mut self) -> io::Result<usize> {
        const TRIES_AWAKE: u32 = 50;
        for _ in 0..TRIES_AWAKE {
            match self.socket.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::yield_now(),
                done => return done,
            }
        }

        self.socket.set_nonblocking(false)?;
        let done = self.socket.read(&mut self.buffer);
        self.socket.set_nonblocking(true).and(done)
    }

    pub fn receive(&mut self, unread: &mut Vec<u8>) -> Delivery {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        match self.read() {
            Ok(length @ 1..) => unread.extend(&self.buffer[..length]),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {
                return Delivery::Silence;
            }
            _ => return Delivery::End,
        }
        Delivery::Bytes
    }
}

/// A pipe's read cannot time out, so a thread does it.
#[cfg(not(unix))]
pub struct Inbox(std::sync::mpsc::Receiver<Vec<u8>>);

#[cfg(not(unix))]
impl Inbox {
    pub fn open() -> io::Result<(Self, Stdio)> {
        let (mut ours, theirs) = io::pipe()?;
        let (sender, receiver) = std::sync::mpsc::sync_channel(2);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK];
            while let Ok(length @ 1..) = ours.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok((Self(receiver), theirs.into()))
    }

    pub fn receive(&mut self, unread: &mut Vec<u8>) -> Delivery {
        match self.0.recv_timeout(FRAME) {
            Ok(bytes) => unread.extend(bytes),
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => return Delivery::Silence,
            Err(_) => return Delivery::End,
        }
        Delivery::Bytes
    }
}
