//! Borland's numbers for drivers and modes, and the calls that change the mode or ask about it.

use super::Layer;
use super::constants::DRIVERS;
use super::types::{DriverNumber, Folder, Integer, ModeNumber, Text, Word};
use crate::language::{Part, sentence};
use retrobgi::{Adapter, GraphError, Mode};

pub const DETECT: DriverNumber = DriverNumber(0);
const CURRENT_DRIVER: DriverNumber = DriverNumber(-128);
/// The number that InstallUserDriver gives first.
const FIRST_USER_DRIVER: i32 = 11;
const MAX_USER_DRIVERS: usize = 10;

/// A driver's modes in the order of their numbers; none for one that we lack.
pub fn modes(driver: DriverNumber) -> &'static [Mode] {
    use Mode::*;
    match driver.0 {
        1 => &[CgaC0, CgaC1, CgaC2, CgaC3, CgaHi],
        3 => &[EgaLo, EgaHi],
        9 => &[VgaLo, VgaMed, VgaHi],
        _ => &[],
    }
}

fn numbers_of(mode: Mode) -> (DriverNumber, ModeNumber) {
    for driver in (1..FIRST_USER_DRIVER).map(DriverNumber) {
        if let Some(number) = modes(driver).iter().position(|&known| known == mode) {
            return (driver, ModeNumber(number as i32));
        }
    }
    Default::default()
}

#[derive(Default)]
pub struct Driver {
    /// The mode last set. GetMaxX and the like still tell of it after CloseGraph.
    last_mode: Option<Mode>,
    /// From InitGraph to CloseGraph, even while RestoreCrtMode shows text.
    is_loaded: bool,
    /// The names given to InstallUserDriver.
    installed: Vec<String>,
}

impl Driver {
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    pub fn has_been_loaded(&self) -> bool {
        self.last_mode.is_some()
    }

    pub fn mode(&self) -> Option<Mode> {
        self.last_mode.filter(|_| self.is_loaded)
    }

    /// The modes of the driver with this number, which may be `CurrentDriver`.
    fn modes(&self, driver: DriverNumber) -> &'static [Mode] {
        match self.mode() {
            Some(mode) if driver == CURRENT_DRIVER => modes(numbers_of(mode).0),
            _ => modes(driver),
        }
    }
}

pub fn detect_graph(layer: &mut Layer) -> (DriverNumber, ModeNumber) {
    numbers_of(layer.machine.detect_graph())
}

/// Returns the driver and the mode that were set. If it fails, the driver's number is the error.
pub fn init_graph(
    layer: &mut Layer,
    driver: DriverNumber,
    mode: ModeNumber,
    folder: Folder,
) -> (DriverNumber, ModeNumber) {
    layer.fonts.set_driver_path(folder.0, &layer.disk);

    let (driver, mode) = if driver == DETECT { detect_graph(layer) } else { (driver, mode) };
    let entered = if modes(driver).is_empty() {
        Err(missing_driver(layer, driver))
    } else {
        enter(layer, driver, mode)
    };

    match entered {
        Ok(()) => (driver, mode),
        Err(error) => {
            layer.machine.set_graph_result(error);
            (DriverNumber(error.0.into()), mode)
        }
    }
}

fn missing_driver(layer: &mut Layer, driver: DriverNumber) -> GraphError {
    let installed = layer.driver.installed.iter().map(String::as_str);
    let (error, name) = match DRIVERS.split(' ').chain(installed).nth(driver.0 as usize) {
        Some(name) => (GraphError::FILE_NOT_FOUND, name.to_message()),
        None => (GraphError::INVALID_DRIVER, sentence!(DriverNumber, driver.0)),
    };

    layer.note(sentence!(NoSuchDriver, name));
    error
}

/// Unlike InitGraph, it leaves an earlier error for GraphResult.
pub fn set_graph_mode(layer: &mut Layer, mode: Integer) {
    let earlier_result = layer.machine.graph_result();
    let entered = if layer.driver.is_loaded {
        enter(layer, CURRENT_DRIVER, ModeNumber(mode.0))
    } else {
        Err(GraphError::NO_INIT_GRAPH)
    };
    layer.machine.set_graph_result(entered.err().unwrap_or(earlier_result));
}

fn enter(layer: &mut Layer, driver: DriverNumber, mode: ModeNumber) -> Result<(), GraphError> {
    let mode = *layer.driver.modes(driver).get(mode.0 as usize).ok_or(GraphError::INVALID_MODE)?;
    layer.machine.init_graph(mode);
    layer.driver.last_mode = Some(mode);
    layer.driver.is_loaded = true;
    Ok(())
}

pub fn restore_crt_mode(layer: &mut Layer) {
    if layer.machine.is_in_graphics() {
        layer.machine.close_graph();
    }
}

pub fn close_graph(layer: &mut Layer) {
    complain_of_no_driver(layer);
    layer.driver.is_loaded = false;
    restore_crt_mode(layer);
}

fn complain_of_no_driver(layer: &mut Layer) {
    if layer.lacks_driver() {
        layer.machine.set_graph_result(GraphError::NO_INIT_GRAPH);
    }
}

/// For InstallUserDriver, which gives a number to a driver that InitGraph then cannot find.
pub fn install_driver(layer: &mut Layer, name: Text) -> Integer {
    let installed = &mut layer.driver.installed;
    if installed.len() == MAX_USER_DRIVERS {
        return Integer(GraphError::ERROR.0.into());
    }
    installed.push(name.name());
    Integer(FIRST_USER_DRIVER + installed.len() as i32 - 1)
}

pub fn get_driver_name(layer: &mut Layer) -> Text {
    Text::of(match layer.driver.mode().map(Mode::adapter) {
        None => "",
        Some(Adapter::Cga) => "CGA",
        Some(_) => "EGAVGA",
    })
}

pub fn get_graph_mode(layer: &mut Layer) -> Integer {
    complain_of_no_driver(layer);
    Integer(layer.driver.last_mode.map_or(0, |mode| numbers_of(mode).1.0))
}

pub fn get_max_color(layer: &mut Layer) -> Word {
    Word(match layer.driver.last_mode {
        None => 0,
        Some(Mode::CgaHi) => 1,
        Some(mode) if mode.adapter() == Adapter::Cga => 3,
        Some(_) => 15,
    })
}

pub fn get_max_mode(layer: &mut Layer) -> Integer {
    Integer(layer.driver.modes(CURRENT_DRIVER).len() as i32 - 1)
}

pub fn get_max_x(layer: &mut Layer) -> Integer {
    Integer(layer.driver.last_mode.map_or(0, |mode| mode.size().0 - 1))
}

pub fn get_max_y(layer: &mut Layer) -> Integer {
    Integer(layer.driver.last_mode.map_or(0, |mode| mode.size().1 - 1))
}

/// Borland's CGA driver pads its names.
pub fn get_mode_name(layer: &mut Layer, number: Integer) -> Text {
    let Some(&mode) = layer.driver.modes(CURRENT_DRIVER).get(number.0 as usize) else {
        return Text::default();
    };

    let card = match mode {
        Mode::CgaHi => "CGA     ".into(),
        _ if mode.adapter() == Adapter::Cga => format!("CGA C{}  ", number.0),
        Mode::VgaHi => "VGA".into(),
        _ => "EGA".into(),
    };
    let (width, height) = mode.size();
    Text::of(&format!("{width} x {height} {card}"))
}

pub fn get_mode_range(layer: &mut Layer, driver: Integer) -> (Integer, Integer) {
    match layer.driver.modes(DriverNumber(driver.0)).len() {
        0 => (Integer(-1), Integer(-1)),
        count => (Integer(0), Integer(count as i32 - 1)),
    }
}
