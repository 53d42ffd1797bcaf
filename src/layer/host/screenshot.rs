//! The screen as a PNG, or as text.

use super::canvas::{Arrangement, Canvas};
use super::monitor::View;
use super::output_file::OutputFile;
use super::resample::Picture;
use crate::video::{Blink, Screen};
use crate::{Options, Stop};
use std::fs::File;
use std::io::{self, Write};

pub fn write_screenshot(
    mut file: OutputFile,
    screen: &Screen,
    options: &Options,
) -> Result<OutputFile, Stop> {
    let written = if options.is_screenshot_text() {
        file.write_all(screen.shown_characters().as_bytes()).and_then(|()| file.flush())
    } else {
        encode(&mut file, screen, options).map_err(io::Error::from)
    };
    written.map_err(|error| file.destination.failure(error))?;
    Ok(file)
}

/// In the current folder, where it replaces no file. Returns the name.
pub fn save_under_new_name(screen: &Screen, options: &Options) -> io::Result<String> {
    let mut number = 1;
    loop {
        let name = format!("retrobgi-{number}.png");
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => {
                encode(file?, screen, options)?;
                return Ok(name);
            }
        }
    }
}

/// The PNG's indices are the video memory, unless [`Options::aspect`] asks for it to be stretched.
fn encode(file: impl Write, screen: &Screen, options: &Options) -> Result<(), png::EncodingError> {
    let frame = screen.frame(Blink::Still);
    let (mut info, pixels);
    if options.aspect || options.is_side_by_side {
        let arrangement =
            if options.is_side_by_side { Arrangement::SideBySide } else { Arrangement::Alone };
        let ((width, height), scale) = (arrangement.natural_size(false), options.window_scale());
        let screen = &screen.without_pointer();
        let view = View { screen, blink: Blink::Still, panel: None, title: "", status: "" };
        let mut canvas = Canvas::default();
        canvas.update(&view, (width * scale, height * scale));

        info = png::Info::with_size(canvas.size.0 as u32, canvas.size.1 as u32);
        info.color_type = png::ColorType::Rgb;
        pixels = canvas.pixels.iter().flat_map(|&pixel| Picture::rgb(pixel)).collect();
    } else {
        info = png::Info::with_size(frame.bounds.width() as u32, frame.bounds.height() as u32);
        info.color_type = png::ColorType::Indexed;
        info.palette = Some(frame.palette.shown().concat().into());
        pixels = frame.pixels.clone();
    }

    // Pixels to a unit of length, across and down, such that the whole picture is 4:3.
    let (xppu, yppu) =
        if options.is_side_by_side { (1, 1) } else { (3 * info.width, 4 * info.height) };
    info.pixel_dims = Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Unspecified });
    let mut png = png::Encoder::with_info(file, info)?.write_header()?;
    png.write_image_data(&pixels)?;
    png.finish()
}
