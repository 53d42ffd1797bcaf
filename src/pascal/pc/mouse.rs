//! The mouse driver, on interrupt $33.

use super::registers::Registers;
use retrobgi::Pacing;
use retrobgi::{Machine, MouseEvent};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The driver counts 640 across in every mode.
const WIDTH: i32 = 640;
/// A button stays as it is for this long, so that a program which looks once a frame sees a tap.
const SHORTEST_CLICK: Duration = Duration::from_millis(40);

/// Across, or down.
#[derive(Default)]
struct Axis {
    position: i32,
    /// `None` for the whole screen.
    range: Option<RangeInclusive<i32>>,
    /// Since it was last asked for.
    motion: i32,
}

/// How a mode divides an axis.
#[derive(Clone, Copy, PartialEq)]
struct Scale {
    length: i32,
    step: i32,
}

/// The presses of one button, or its releases.
#[derive(Clone, Copy, Default)]
struct Clicks {
    count: u16,
    last_place: [u16; 2],
}

#[derive(Default)]
pub struct Driver {
    axes: [Axis; 2],
    /// At the last call.
    scales: Option<[Scale; 2]>,
    buttons: [bool; 3],
    presses: [Clicks; 3],
    releases: [Clicks; 3],
    /// It shows at 1, and each call that hides it needs one that shows it.
    visibility: i32,
    held_until: Duration,
}

impl Axis {
    fn go_to(&mut self, position: i32, scale: Scale) {
        let range = self.range.clone().unwrap_or(0..=scale.length - 1);
        self.position = position.clamp(*range.start(), *range.end());
    }

    /// A range that is longer than the screen is spread over it, so that all of it can be reached.
    fn length(&self, scale: Scale) -> f32 {
        scale.length.max(self.range.as_ref().map_or(0, |range| range.end() + 1)) as f32
    }
}

fn scales(machine: &mut Machine) -> [Scale; 2] {
    let video = machine.video();
    match video.mode().map(|mode| mode.size()) {
        Some((width, height)) => {
            [Scale { length: WIDTH, step: WIDTH / width }, Scale { length: height, step: 1 }]
        }
        None => [
            Scale { length: WIDTH, step: WIDTH / video.cells().width() },
            Scale { length: 8 * video.cells().height(), step: 8 },
        ],
    }
}

impl Driver {
    fn reset(&mut self, scales: [Scale; 2]) {
        *self = Self { buttons: self.buttons, scales: self.scales, ..Self::default() };
        self.go_to(scales.map(|scale| scale.length / 2), scales);
    }

    fn go_to(&mut self, place: [i32; 2], scales: [Scale; 2]) {
        for index in 0..2 {
            self.axes[index].go_to(place[index], scales[index]);
        }
    }

    fn place(&self, scales: [Scale; 2]) -> [u16; 2] {
        [0, 1].map(|index| (self.axes[index].position & -scales[index].step) as u16)
    }

    fn button_bits(&self) -> u16 {
        self.buttons.iter().rev().fold(0, |bits, &is_down| bits << 1 | u16::from(is_down))
    }

    /// Says whether a button changed.
    fn follow(&mut self, event: MouseEvent, scales: [Scale; 2]) -> bool {
        for (index, fraction) in [event.place.0, event.place.1].into_iter().enumerate() {
            let axis = &mut self.axes[index];
            let before = axis.position;
            axis.go_to((fraction * axis.length(scales[index])) as i32, scales[index]);
            axis.motion = axis.motion.wrapping_add(axis.position - before);
        }

        let last_place = self.place(scales);
        let before = std::mem::replace(&mut self.buttons, event.buttons);
        for button in (0..3).filter(|&button| before[button] != event.buttons[button]) {
            let clicks = if before[button] { &mut self.releases } else { &mut self.presses };
            clicks[button] = Clicks { count: clicks[button].count.wrapping_add(1), last_place };
        }
        before != event.buttons
    }

    fn pointer(&self, scales: [Scale; 2]) -> Option<(f32, f32)> {
        let fraction = |index: usize| {
            (self.axes[index].position as f32 + 0.5) / self.axes[index].length(scales[index])
        };
        (self.visibility == 1).then(|| (fraction(0), fraction(1)))
    }
}

pub fn serve(driver: &mut Driver, machine: &mut Machine, registers: &mut Registers) -> bool {
    machine.note_pacing(Pacing::Turn);
    let scales = scales(machine);
    // A new mode gives the mouse the whole screen again.
    if driver.scales.replace(scales) != Some(scales) {
        driver.axes.iter_mut().for_each(|axis| axis.range = None);
    }

    // A program that polls gets one change of a button at a time, and one that counts gets all.
    let asks_for_count = matches!(registers.ax, 5 | 6);
    while (asks_for_count || machine.elapsed() >= driver.held_until)
        && let Some(event) = machine.next_mouse_event()
    {
        if driver.follow(event, scales) {
            driver.held_until = machine.elapsed() + SHORTEST_CLICK;
        }
    }

    let given = [registers.cx, registers.dx].map(|word| i32::from(word.cast_signed()));
    match registers.ax {
        0 | 0x21 => {
            driver.reset(scales);
            [registers.ax, registers.bx] = [0xFFFF, 3];
        }
        1 => driver.visibility = (driver.visibility + 1).min(1),
        2 => driver.visibility = driver.visibility.saturating_sub(1),
        3 => {
            registers.bx = driver.button_bits();
            [registers.cx, registers.dx] = driver.place(scales);
        }
        4 => driver.go_to(given, scales),
        function @ (5 | 6) => {
            registers.ax = driver.button_bits();
            let all = if function == 5 { &mut driver.presses } else { &mut driver.releases };
            let clicks = &mut all[usize::from(registers.bx.min(2))];
            registers.bx = std::mem::take(&mut clicks.count);
            [registers.cx, registers.dx] = clicks.last_place;
        }
        function @ (7 | 8) => {
            let index = usize::from(function - 7);
            let axis = &mut driver.axes[index];
            axis.range = Some(given[0].min(given[1])..=given[0].max(given[1]));
            axis.go_to(axis.position, scales[index]);
        }
        0x0B => {
            [registers.cx, registers.dx] =
                driver.axes.each_mut().map(|axis| std::mem::take(&mut axis.motion) as u16);
        }
        // The pointer's shape, speed and page are always ours.
        9 | 0x0A | 0x0F | 0x10 | 0x13 | 0x1A | 0x1D => {}
        // A procedure to call for no events is none.
        0x0C if registers.cx == 0 => {}
        _ => return false,
    }

    machine.show_pointer(driver.pointer(scales));
    true
}
