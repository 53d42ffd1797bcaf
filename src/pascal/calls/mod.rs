//! The calls that a scene or a Pascal program can make of Graph and Crt.
//!
//! Each is an ordinary function, registered once in a [`Table`]. Its parameters' types say what a
//! scene must write and how Pascal declares it.

pub mod batch;
pub mod constants;
pub mod crt;
pub mod declaration;
mod drawing;
pub mod drivers;
mod fonts;
mod layer;
mod queries;
mod signature;
mod table;
pub mod transcript;
pub mod types;

pub use drawing::put_pixels;
pub use layer::{Layer, image_bytes};
pub use signature::{Kind, Value};
pub use table::{Call, LEAST_TIME, Table};

/// The calls that scenes may make: all that draws or changes how things are drawn, and Delay.
pub fn for_scenes() -> Table {
    let mut table = Table::default();
    drawing::register(&mut table);
    table.add("Delay", crt::delay);
    table
}

/// The whole of the Graph unit.
pub fn of_graph() -> Table {
    let mut table = Table::default();
    drawing::register(&mut table);
    queries::register(&mut table);
    table
}

/// What Crt, Input and Output are built on.
pub fn of_crt() -> Table {
    let mut table = Table::default();
    crt::register(&mut table);
    table
}
