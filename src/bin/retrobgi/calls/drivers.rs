//! Borland's numbers for drivers and modes, and the calls that change the mode.

use super::constants::DRIVERS;
use super::{Stage, Values};
use retrobgi::{Adapter, GraphError, Mode, Stop};

pub const DETECT: i32 = 0;
const CURRENT_DRIVER: i32 = -128;
/// The number that InstallUserDriver gives first.
const FIRST_USER_DRIVER: i32 = 11;

/// A driver's modes in the order of their numbers; none for one that we lack.
pub fn modes(driver: i32) -> &'static [Mode] {
    use Mode::*;
    match driver {
        1 => &[CgaC0, CgaC1, CgaC2, CgaC3, CgaHi],
        3 => &[EgaLo, EgaHi],
        9 => &[VgaLo, VgaMed, VgaHi],
        _ => &[],
    }
}

/// The numbers of a mode's driver and of the mode.
pub fn numbers(mode: Mode) -> [i32; 2] {
    let place = |driver| Some([driver, modes(driver).iter().position(|&m| m == mode)? as i32]);
    (1..FIRST_USER_DRIVER).find_map(place).unwrap_or_default()
}

#[derive(Default)]
pub struct Driver {
    /// From InitGraph to CloseGraph, even while RestoreCrtMode shows text.
    pub mode: Option<Mode>,
    /// The names given to InstallUserDriver.
    installed: Vec<String>,
}

impl Driver {
    pub fn is_loaded(&self) -> bool {
        self.mode.is_some()
    }

    /// The modes of the driver with this number, which may be `CurrentDriver`.
    pub fn modes(&self, driver: i32) -> &'static [Mode] {
        modes(if driver == CURRENT_DRIVER { self.numbers()[0] } else { driver })
    }

    pub fn numbers(&self) -> [i32; 2] {
        self.mode.map(numbers).unwrap_or_default()
    }

    pub fn name(&self) -> &'static str {
        self.mode.map_or("", |mode| if mode.adapter() == Adapter::Cga { "CGA" } else { "EGAVGA" })
    }

    /// Borland's CGA driver pads its names.
    pub fn mode_name(&self, number: i32) -> String {
        let Some(&mode) = self.modes(CURRENT_DRIVER).get(number as usize) else {
            return String::new();
        };
        let card = match mode {
            Mode::CgaHi => "CGA     ".into(),
            _ if mode.adapter() == Adapter::Cga => format!("CGA C{number}  "),
            Mode::VgaHi => "VGA".into(),
            _ => "EGA".into(),
        };
        format!("{} x {} {card}", mode.size().0, mode.size().1)
    }

    pub fn install(&mut self, name: String) -> i32 {
        if self.installed.len() == 10 {
            return GraphError::ERROR.0.into();
        }
        self.installed.push(name);
        FIRST_USER_DRIVER + self.installed.len() as i32 - 1
    }
}

pub fn init_graph(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    let [driver, mode] =
        if args[0] == DETECT { numbers(stage.pc.detect_graph()) } else { [args[0], args[1]] };
    let folder = args.name();
    stage.fonts.set_driver_folder(if folder.is_empty() { None } else { stage.find(&folder) });
    stage.result = GraphError::OK;
    if !modes(driver).is_empty() {
        enter(stage, driver, mode);
        return Ok(());
    }
    let mut names = DRIVERS.split(' ').chain(stage.driver.installed.iter().map(String::as_str));
    let (result, name) = match names.nth(driver as usize) {
        Some(name) => (GraphError::FILE_NOT_FOUND, name.into()),
        None => (GraphError::INVALID_DRIVER, format!("number {driver}")),
    };
    stage.result = result;
    stage.note(format!("InitGraph asked for the driver {name}; there are only CGA, EGA and VGA"));
    Ok(())
}

pub fn set_graph_mode(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    if stage.driver.is_loaded() {
        enter(stage, CURRENT_DRIVER, args[0]);
    } else {
        stage.result = GraphError::NO_INIT_GRAPH;
    }
    Ok(())
}

pub fn restore_crt_mode(stage: &mut Stage, _: &Values) -> Result<(), Stop> {
    if stage.pc.is_in_graphics() {
        stage.pc.close_graph();
    }
    Ok(())
}

pub fn close_graph(stage: &mut Stage, args: &Values) -> Result<(), Stop> {
    stage.driver.mode = None;
    restore_crt_mode(stage, args)
}

fn enter(stage: &mut Stage, driver: i32, mode: i32) {
    match stage.driver.modes(driver).get(mode as usize) {
        Some(&mode) => {
            stage.pc.init_graph(mode);
            (stage.driver.mode, stage.fonts.current) = (Some(mode), 0);
        }
        None => stage.result = GraphError::INVALID_MODE,
    }
}
