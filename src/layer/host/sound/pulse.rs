//! The sound device of Linux: a PulseAudio server, or PipeWire in its place.

use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};
use std::env;
use std::error::Error;
use std::io::BufReader;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

const RATE: u32 = 44_100;
/// The server keeps 50 ms of sound, at two bytes a sample.
const BUFFER_BYTES: u32 = RATE / 20 * 2;
/// A server that does not answer must not hold the program up for longer.
const PATIENCE: Duration = Duration::from_secs(2);

/// It plays until it is dropped.
pub struct Device {
    socket: UnixStream,
    feeder: JoinHandle<Result<(), ProtocolError>>,
}

impl Device {
    /// `start` is told the device's rate, and returns what fills a buffer with the next samples.
    pub fn open<Samples: FnMut(&mut [i16]) + Send + 'static>(
        start: impl FnOnce(u32) -> Samples,
    ) -> Result<Self, Box<dyn Error>> {
        let socket = socket_paths().iter().find_map(|path| UnixStream::connect(path).ok());
        let socket = socket.ok_or("no PulseAudio server was found")?;
        socket.set_read_timeout(Some(PATIENCE))?;

        let mut server =
            Server { socket: BufReader::new(socket.try_clone()?), version: protocol::MAX_VERSION };
        server.log_in()?;
        let stream = server.create_stream()?;
        socket.set_read_timeout(None)?;

        let fill = start(RATE);
        let feeder =
            std::thread::spawn(move || server.feed(stream.channel, stream.requested_bytes, fill));
        Ok(Self { socket, feeder })
    }

    pub fn is_lost(&self) -> bool {
        self.feeder.is_finished()
    }
}

/// Where PulseAudio's own programs look, in their order. A server on the network is not tried.
fn socket_paths() -> Vec<PathBuf> {
    let servers = env::var("PULSE_SERVER").unwrap_or_default();
    let named = servers.split_whitespace().filter_map(|server| {
        // It may start with the machine that it is for, in braces.
        let address = server.rsplit('}').next()?;
        let path = address.strip_prefix("unix:").unwrap_or(address);
        path.starts_with('/').then(|| path.into())
    });

    let inside = |variable, name| Some(PathBuf::from(env::var_os(variable)?).join(name));
    named
        .chain(inside("PULSE_RUNTIME_PATH", "native"))
        .chain(inside("XDG_RUNTIME_DIR", "pulse/native"))
        .collect()
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn log_in(&mut self) -> Result<(), ProtocolError> {
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = self.ask(Command::Auth(protocol::AuthParams {
            version: self.version,
            supports_shm: false,
            supports_memfd: false,
            // A server knows its own user without one, but insists on the length.
            cookie: cookie.unwrap_or(vec![0; 256]),
        }))?;
        self.version = self.version.min(reply.version);

        let mut properties = protocol::Props::new();
        properties.set(protocol::Prop::ApplicationName, c"retrobgi");
        self.ask::<protocol::SetClientNameReply>(Command::SetClientName(properties)).map(drop)
    }

    fn create_stream(&mut self) -> Result<protocol::CreatePlaybackStreamReply, ProtocolError> {
        let format = protocol::SampleFormat::S16Le;
        let mut stream = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: RATE },
            channel_map: protocol::ChannelMap::mono(),
            sink_name: Some(protocol::DEFAULT_SINK.into()),
            ..Default::default()
        };
        stream.props.set(protocol::Prop::MediaName, c"PC speaker");
        stream.buffer_attr.target_length = BUFFER_BYTES;
        stream.flags.adjust_latency = true;
        self.ask(Command::CreatePlaybackStream(stream))
    }

    /// Sends samples whenever the server asks for them, until the socket closes.
    fn feed(
        mut self,
        channel: u32,
        mut bytes_wanted: u32,
        mut fill: impl FnMut(&mut [i16]),
    ) -> Result<(), ProtocolError> {
        loop {
            if bytes_wanted > 0 {
                let mut samples = vec![0; (bytes_wanted / 2).min(RATE) as usize];
                fill(&mut samples);
                let bytes: Vec<u8> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
                protocol::write_memblock(self.socket.get_mut(), channel, &bytes, 0)?;
            }

            bytes_wanted = match protocol::read_command_message(&mut self.socket, self.version)? {
                (_, Command::Request(request)) => request.length,
                _ => 0,
            };
        }
    }
}
