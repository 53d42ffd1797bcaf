//! The colours of the flood, on screens of 2, 4 and 16.

use retrobgi::{Color, FillStyle, Swatch};

/// How a cell is filled.
#[derive(Clone, Copy)]
pub struct Paint {
    pub style: FillStyle,
    pub color: Color,
    /// The colour of a number on it.
    pub ink: Color,
}

impl Paint {
    fn solid(color: Color, ink: Color) -> Self {
        Self { style: FillStyle::Solid, color, ink }
    }

    pub fn swatch(&self) -> Swatch {
        match self.style {
            FillStyle::Solid => Swatch::Solid(self.color),
            FillStyle::Interleave => Swatch::Chequer(self.color),
            _ => Swatch::Dots(self.color),
        }
    }
}

pub struct Paints {
    pub wall: Paint,
    pub floor: Paint,
    /// The wave's bands, in turn.
    pub water: Vec<Paint>,
    pub route: Paint,
    pub target: Color,
}

impl Paints {
    /// Tiny cells are too small for the wall's pattern, and get a colour that sets the route off.
    pub fn new(max_color: Color, floor: Color, is_tiny: bool) -> Self {
        let wall = match (is_tiny, max_color) {
            (true, Color::WHITE) => Paint::solid(Color::BLACK, Color::BLACK),
            (true, _) => Paint::solid(Color::WHITE, Color::BLACK),
            _ => Paint { style: FillStyle::Interleave, color: Color::YELLOW, ink: Color::BLACK },
        };
        let floor = Paint::solid(floor, Color::WHITE);

        match max_color.0 {
            1 => {
                let dots = if is_tiny { FillStyle::CloseDot } else { FillStyle::WideDot };
                Self {
                    wall,
                    floor: if is_tiny { Paint::solid(Color::BLACK, Color::WHITE) } else { floor },
                    water: vec![Paint { style: dots, color: Color::WHITE, ink: Color::WHITE }],
                    route: Paint::solid(Color::WHITE, Color::BLACK),
                    target: Color::WHITE,
                }
            }
            3 => Self {
                wall,
                floor,
                water: vec![Paint::solid(Color(1), Color::BLACK)],
                route: Paint::solid(Color::BLACK, Color::WHITE),
                target: Color::BLACK,
            },
            _ => {
                let blues = [Color::BLUE, Color::LIGHT_BLUE, Color::CYAN, Color::LIGHT_BLUE];
                Self {
                    wall,
                    floor,
                    water: blues.map(|blue| Paint::solid(blue, Color::WHITE)).to_vec(),
                    route: Paint::solid(Color::LIGHT_GREEN, Color::BLACK),
                    target: Color::LIGHT_MAGENTA,
                }
            }
        }
    }
}
