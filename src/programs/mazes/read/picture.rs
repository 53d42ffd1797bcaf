//! A maze in a PNG. Dark is `#`, light is `.`, and a strong colour is `R`, `G` or `B`.

use super::counts::common_step;
use super::row::Row;
use crate::language::sentence;
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::Maze;
use std::io::Cursor;

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub fn rows(bytes: &[u8]) -> Result<Vec<Row>, Flaw> {
    let (pixels, width) = decode(bytes)?;
    let lines: Vec<&[u8]> = pixels.chunks(width).collect();
    let mut bands = [
        bands(width, |x| lines.iter().all(|line| line[x] == line[x - 1])),
        bands(lines.len(), |y| lines[y] == lines[y - 1]),
    ];
    let is_light = |line: &[u8]| line.iter().all(|&sign| sign == b'.');
    let has_margin = is_light(lines[0])
        && is_light(lines[lines.len() - 1])
        && lines.iter().all(|line| is_light(&[line[0], line[width - 1]]));

    // Inside a margin there is a wall all round, so an open field is left as it is.
    let is_walled = |[columns, rows]: &[Vec<Band>; 2]| {
        let corner = |x: &Band, y: &Band| lines[y.start][x.start] != b'.';
        corner(&columns[1], &rows[1]) && corner(&columns[columns.len() - 2], &rows[rows.len() - 2])
    };

    if has_margin && bands.iter().all(|axis| axis.len() > 4) && is_walled(&bands) {
        bands = bands.map(|axis| axis[1..axis.len() - 1].to_vec());
    }

    let [columns, rows] = cell_places(&bands);
    let signs = |y: usize| columns.iter().map(|&x| char::from(lines[y][x])).collect();
    Ok(rows.into_iter().map(|y| Row { line: y + 1, signs: signs(y) }).collect())
}

/// A sign for each pixel, and the picture's width.
fn decode(bytes: &[u8]) -> Result<(Vec<u8>, usize), Flaw> {
    let damaged = |error| Place::Whole.has(sentence!(PngDamaged, error));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();

    if width.max(height) as usize > Maze::MAX_SIDE {
        let limit = Maze::MAX_SIDE;
        return Err(Place::Whole.has(sentence!(PngTooLarge, width, height, limit)));
    }

    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    // The decoder trusts the palette's length.
    if reader
        .info()
        .palette
        .as_ref()
        .is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256)
    {
        return Err(Place::Whole.has(sentence!(PngDamaged, sentence!(PaletteDamaged))));
    }

    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
    Ok((pixels.map(sign).collect(), frame.width as usize))
}

fn sign(pixel: &[u8]) -> u8 {
    let [red, green, blue] = match *pixel {
        [_, ..128] | [_, _, _, ..128] => return b'.', // transparent
        [red, green, blue, ..] => [red, green, blue],
        _ => [pixel[0]; 3],
    };

    let highest = red.max(green).max(blue);
    let lowest = red.min(green).min(blue);
    match highest - lowest {
        ..128 if u16::from(highest) + u16::from(lowest) < 256 => b'#',
        ..128 => b'.',
        _ if highest == red => b'R',
        _ if highest == green => b'G',
        _ => b'B',
    }
}

/// Neighbouring columns, or rows, of pixels that are all alike.
type Band = std::ops::Range<usize>;

fn bands(count: usize, repeats_previous: impl Fn(usize) -> bool) -> Vec<Band> {
    let edges: Vec<usize> =
        (0..=count).filter(|&at| at % count == 0 || !repeats_previous(at)).collect();
    edges.array_windows().map(|&[start, end]| start..end).collect()
}

/// A pixel of each column of cells, and of each row.
fn cell_places(bands: &[Vec<Band>; 2]) -> [Vec<usize>; 2] {
    let lengths = || bands.iter().flatten().map(Band::len);
    let step = common_step(lengths());
    let shortest = lengths().min().unwrap_or(1);

    // A picture that was enlarged unevenly has cells that differ by a pixel.
    let side = if 3 * step <= shortest { shortest } else { step };
    let thin_walls = thin_walls(bands);
    let cells = |axis: &[Band], band: &Band| match thin_walls {
        Some((wall, period)) => {
            let starts_cell = |at: &usize| [0, wall].contains(&((at - axis[0].start) % period));
            band.clone().filter(starts_cell).count()
        }
        None => (band.len() + side / 3) / side,
    };
    let places = |axis: &Vec<Band>| {
        axis.iter().flat_map(|band| std::iter::repeat_n(band.start, cells(axis, band))).collect()
    };
    bands.each_ref().map(places)
}

/// If thin walls and wider corridors take turns: a wall's pixels, and those from wall to wall.
fn thin_walls(bands: &[Vec<Band>; 2]) -> Option<(usize, usize)> {
    let wall = bands[0][0].len();
    let has_period = |axis: &Vec<Band>, period: usize| {
        let offset = |band: &Band| (band.end - axis[0].start) % period;
        axis.len() > 2
            && axis.last().map(offset) == Some(wall)
            && axis.iter().all(|band| [0, wall].contains(&offset(band)))
    };
    let longest = bands.iter().map(|axis| (axis[axis.len() - 1].end - axis[0].start) / 2).min()?;
    let period =
        (2 * wall..=longest).find(|&period| bands.iter().all(|axis| has_period(axis, period)));
    period.map(|period| (wall, period))
}
