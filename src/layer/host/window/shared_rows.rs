//! Paints rows of a window through memory that the X server shares. minifb would send all of the
//! window down a socket, which costs a game more than its own code does.

use std::error::Error;
use std::fs::File;
use std::os::unix::fs::FileExt;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat};
use x11rb::rust_connection::RustConnection;

pub struct SharedRows {
    connection: RustConnection,
    window: u32,
    depth: u8,
    context: Gcontext,
    memory: File,
    segment: Seg,
}

/// Enough for a 4K screen. Only what is written takes room.
const SHARED_BYTES: u64 = 32 << 20;

impl SharedRows {
    /// It fails for a server on another machine.
    pub fn connect(window: &minifb::Window) -> Result<Self, Box<dyn Error>> {
        let (connection, _) = x11rb::connect(None)?;
        let window = window.get_window_handle().addr() as u32;
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let context = connection.generate_id()?;
        connection.create_gc(context, window, &CreateGCAux::new())?.check()?;

        let memory = tempfile::tempfile_in("/dev/shm")?;
        memory.set_len(SHARED_BYTES)?;
        let segment = connection.generate_id()?;
        connection.shm_attach_fd(segment, memory.try_clone()?, true)?.check()?;
        Ok(Self { connection, window, depth, context, memory, segment })
    }

    /// Returns once the server has read them.
    pub fn paint(
        &mut self,
        pixels: &[u32],
        width: usize,
        (left, top): (usize, usize),
    ) -> Result<(), Box<dyn Error>> {
        self.memory.write_all_at(bytemuck::cast_slice(pixels), 0)?;

        let (width, height) = (width.try_into()?, (pixels.len() / width).try_into()?);
        #[rustfmt::skip]
        let request = self.connection.shm_put_image(
            self.window, self.context,
            width, height, 0, 0, width, height,
            left.try_into()?, top.try_into()?,
            self.depth, ImageFormat::Z_PIXMAP.into(), false, self.segment, 0,
        );
        Ok(request?.check()?)
    }
}
