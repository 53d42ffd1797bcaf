//! What a run leaves behind: messages, and files that replace the old ones only when complete.

use crate::Stop;
use crate::charset::printable;
use crate::video::{Blink, Screen};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

/// A line on standard error. If that is closed too there is nobody to tell.
pub fn say(message: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "retrobgi: {}", printable(message.as_ref()));
}

pub fn cannot_write(target: impl Display, error: impl Display) -> Stop {
    Stop::Error(format!("cannot write {target}: {error}"))
}

/// Written as a draft beside its place, and moved there by `commit`. Dropping it deletes the draft.
pub struct OutputFile {
    pub path: PathBuf,
    file: File,
    /// A device or a pipe has none: it is written directly.
    draft: Option<PathBuf>,
}

impl OutputFile {
    pub fn create(path: PathBuf) -> Result<Self, Stop> {
        Self::open(path.clone()).map_err(|error| cannot_write(path.display(), error))
    }

    fn open(mut path: PathBuf) -> io::Result<Self> {
        let mut permissions = None;
        match File::options().write(true).open(&path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self { path, file, draft: None }),
            Ok(file) => {
                permissions = Some(file.metadata()?.permissions());
                // Through a link, it is the target that gets replaced.
                path = path.canonicalize()?;
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("that is not a file's name"));
        }
        let draft = path.with_file_name(format!(".retrobgi-{:08x}.part", rand::random::<u32>()));
        let output = Self { path, file: File::create_new(&draft)?, draft: Some(draft) };
        permissions.map_or(Ok(()), |permissions| output.file.set_permissions(permissions))?;
        Ok(output)
    }

    pub fn draft(&self) -> Option<PathBuf> {
        self.draft.clone()
    }

    pub fn commit(self) -> Result<(), Stop> {
        let moved = self.draft.as_ref().map_or(Ok(()), |draft| fs::rename(draft, &self.path));
        moved.map_err(|error| cannot_write(self.path.display(), error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if let Some(draft) = &self.draft {
            let _ = fs::remove_file(draft);
        }
    }
}

/// An indexed PNG whose indices are the video memory.
pub fn write_png(mut file: OutputFile, screen: &Screen) -> Result<OutputFile, Stop> {
    let frame = screen.frame(Blink::Off);
    let mut png =
        png::Encoder::new(&mut file, frame.bounds.width() as u32, frame.bounds.height() as u32);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(frame.palette.shown().concat());
    let written = png.write_header().and_then(|mut png| {
        png.write_image_data(&frame.pixels)?;
        png.finish()
    });
    written.map_err(|error| cannot_write(file.path.display(), error))?;
    Ok(file)
}
