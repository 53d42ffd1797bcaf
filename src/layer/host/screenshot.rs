//! The screen as a PNG.

use super::canvas::PICTURE;
use super::output_file::{OutputFile, cannot_write};
use super::resample::Picture;
use crate::video::{Blink, Screen};
use crate::{Options, Stop};

/// The PNG's indices are the video memory, unless [`Options::aspect`] asks for it to be stretched.
pub fn write_png(
    mut file: OutputFile,
    screen: &Screen,
    options: &Options,
) -> Result<OutputFile, Stop> {
    let frame = screen.frame(Blink::Still);
    let (mut info, pixels);
    if options.aspect {
        let mut picture = Picture::default();
        let scale = options.window_scale();
        picture.update(&frame, frame.bounds, (PICTURE.0 * scale, PICTURE.1 * scale));
        info = png::Info::with_size(picture.width as u32, picture.height as u32);
        info.color_type = png::ColorType::Rgb;
        pixels = picture.pixels.iter().flat_map(|&pixel| Picture::rgb(pixel)).collect();
    } else {
        info = png::Info::with_size(frame.bounds.width() as u32, frame.bounds.height() as u32);
        info.color_type = png::ColorType::Indexed;
        info.palette = Some(frame.palette.shown().concat().into());
        pixels = frame.pixels.clone();
    }

    // Pixels to a unit of length, across and down, such that the whole picture is 4:3.
    let xppu = 3 * info.width;
    let yppu = 4 * info.height;
    info.pixel_dims = Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Unspecified });
    let written = png::Encoder::with_info(&mut file, info).and_then(|png| {
        let mut png = png.write_header()?;
        png.write_image_data(&pixels)?;
        png.finish()
    });
    written.map_err(|error| cannot_write(file.path.display(), error))?;
    Ok(file)
}
