//! Video memory that outlasts a change of mode, as the BIOS leaves it on request.

use retrobgi::{Adapter, Mode, Video};

const SEQUENCER: u16 = 0x3C4;
const MAP_MASK: u8 = 2;
const GRAPHICS: u16 = 0x3CE;
const READ_MAP: u8 = 4;
const ACCESS_MODE: u8 = 5;

/// Where a mode has its memory.
#[derive(Clone, Copy)]
struct Shape {
    address: usize,
    size: usize,
    planes: u8,
}

impl Shape {
    fn of(video: &Video) -> Self {
        match video.mode() {
            Some(Mode::Vga256) => Self { address: 0xA_0000, size: 0x1_0000, planes: 1 },
            Some(mode) if mode.adapter() != Adapter::Cga => {
                Self { address: 0xA_0000, size: 0x1_0000, planes: 4 }
            }
            Some(_) => Self { address: 0xB_8000, size: 0x4000, planes: 1 },
            None => Self { address: 0xB_8000, size: 0x8000, planes: 1 },
        }
    }
}

pub struct KeptPicture {
    shape: Shape,
    planes: Vec<Vec<u8>>,
}

impl KeptPicture {
    /// It spoils the registers, which the new mode sets anyway.
    pub fn of(video: &mut Video) -> Self {
        let shape = Shape::of(video);
        set_register(video, GRAPHICS, ACCESS_MODE, 0);
        let read = |plane| {
            let mut bytes = vec![0; shape.size];
            set_register(video, GRAPHICS, READ_MAP, plane);
            video.read_run(shape.address, &mut bytes);
            bytes
        };
        Self { shape, planes: (0..shape.planes).map(read).collect() }
    }

    pub fn put_back(self, video: &mut Video) {
        let shape = Shape::of(video);
        if (shape.address, shape.planes) != (self.shape.address, self.shape.planes) {
            return;
        }
        let size = shape.size.min(self.shape.size);
        if let [only] = &self.planes[..] {
            return video.write_run(shape.address, &only[..size]);
        }

        for (plane, bytes) in self.planes.iter().enumerate() {
            set_register(video, SEQUENCER, MAP_MASK, 1 << plane);
            video.write_run(shape.address, bytes);
        }
        set_register(video, SEQUENCER, MAP_MASK, 0x0F);
    }
}

/// One port chooses a register, and the next takes its value.
pub fn set_register(video: &mut Video, port: u16, index: u8, value: u8) {
    video.write_port(port, index);
    video.write_port(port + 1, value);
}
