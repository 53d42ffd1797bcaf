//! The emulated screen inside a game that has a loop of its own: it shows on a monitor that drifts
//! across the game's window, and gets the arrow keys.
//!
//! A program never returns between frames, so it runs on a thread. Its [`World`] hands each frame to
//! the game, and waits until the game has taken it.

use retrobgi::world::{Activity, Blink, Event, Output, Picture, Typist, World};
use retrobgi::{Color, Key, Machine, Mode, Options, Stop};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::time::Duration;

const FRAME: Duration = Duration::from_micros(16_667);
const WIDTH: usize = 640;
const HEIGHT: usize = 400;

struct Cable {
    pictures: SyncSender<Picture>,
    keys: Receiver<Key>,
    /// Emulated time since the last picture.
    unshown: Duration,
}

impl World for Cable {
    fn show(&mut self, output: &Output, activity: Activity) -> Result<Duration, Stop> {
        if let Activity::Running(time) = activity {
            self.unshown += time;
        }
        while self.unshown >= FRAME {
            self.unshown -= FRAME;
            self.pictures.send(output.picture(Blink::On)).map_err(|_| Stop::Quit)?;
        }
        Ok(FRAME - self.unshown)
    }

    fn next_event(&mut self) -> Option<Event> {
        self.keys.try_recv().ok().map(Event::Pressed)
    }

    fn typist(&self) -> Typist {
        Typist::Keys
    }
}

/// The arrows draw a line.
fn sketch(pc: &mut Machine) -> Result<(), Stop> {
    pc.graph().set_color(Color::WHITE);
    pc.graph().out_text_xy(8, 8, "Draw with the arrows");
    pc.graph().move_to(160, 100);
    loop {
        let (dx, dy) = match pc.crt().read_key()? {
            Key::Left => (-4, 0),
            Key::Right => (4, 0),
            Key::Up => (0, -4),
            Key::Down => (0, 4),
            _ => continue,
        };
        pc.graph().line_rel(dx, dy);
    }
}

fn main() -> Result<(), minifb::Error> {
    let (picture_sender, pictures) = sync_channel(0);
    let (key_sender, keys) = channel();
    std::thread::spawn(move || {
        let mut options = Options::default();
        options.mode = Mode::CgaC1;
        let cable = Cable { pictures: picture_sender, keys, unshown: Duration::ZERO };
        sketch(&mut Machine::new(&options, Box::new(cable)))
    });

    let mut window = minifb::Window::new("A game", WIDTH, HEIGHT, Default::default())?;
    window.set_target_fps(60);
    for (frame, picture) in pictures.iter().enumerate() {
        if !window.is_open() || window.is_key_down(minifb::Key::Escape) {
            break;
        }
        for key in window.get_keys_pressed(minifb::KeyRepeat::Yes).into_iter().filter_map(arrow) {
            let _ = key_sender.send(key);
        }

        let left = (160.0 + 120.0 * (frame as f32 / 90.0).sin()) as usize;
        window.update_with_buffer(&scene(&picture, left), WIDTH, HEIGHT)?;
    }
    Ok(())
}

fn arrow(key: minifb::Key) -> Option<Key> {
    match key {
        minifb::Key::Left => Some(Key::Left),
        minifb::Key::Right => Some(Key::Right),
        minifb::Key::Up => Some(Key::Up),
        minifb::Key::Down => Some(Key::Down),
        _ => None,
    }
}

/// The game's own picture, with the PC's in it.
fn scene(picture: &Picture, left: usize) -> Vec<u32> {
    let mut scene = vec![0x336655; WIDTH * HEIGHT];
    for (row, indices) in
        scene.chunks_mut(WIDTH).skip(100).zip(picture.pixels.chunks(picture.width))
    {
        for (pixel, &index) in row[left..].iter_mut().zip(indices) {
            let [red, green, blue] = picture.palette[usize::from(index)];
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
    }
    scene
}
