//! A bat and a ball: `cargo run --example bounce`. Left and Right move the bat, and Esc quits.

use retrobgi::{Color, FillStyle, Key, Machine, Options, PutMode, Stop, run};
use std::process::ExitCode;

const BAT: i32 = 90;
const BALL: i32 = 16;

fn play(pc: &mut Machine) -> Result<(), Stop> {
    let mut graph = pc.graph();
    let (right, floor) = (graph.get_max_x(), graph.get_max_y() - 20);
    graph.set_fill_style(FillStyle::Solid, Color::LIGHT_RED);
    graph.fill_ellipse(BALL / 2, BALL / 2, BALL / 2, BALL / 2);
    let ball = graph.get_image(0, 0, BALL, BALL);
    let (mut x, mut y, mut dx, mut dy) = (pc.rng().below(right / 2), 20, 3, 3);
    let (mut bat, mut hits) = (right / 2, 0);
    loop {
        while pc.crt().key_pressed()? {
            match pc.crt().read_key()? {
                Key::Left => bat = (bat - 30).max(0),
                Key::Right => bat = (bat + 30).min(right - BAT),
                _ => {}
            }
        }
        if !(0..=right - BALL).contains(&(x + dx)) {
            dx = -dx;
        }
        if y + dy < 20 {
            dy = -dy;
        } else if y + dy > floor - BALL {
            if !(bat - BALL..=bat + BAT).contains(&x) {
                pc.graph().out_text_xy(right / 2 - 36, floor / 2, "GAME OVER");
                return Ok(());
            }
            (dy, hits) = (-dy - 1, hits + 1);
        }
        (x, y) = (x + dx, y + dy);
        let mut graph = pc.graph();
        graph.clear_device();
        graph.out_text_xy(4, 4, &format!("Hits: {hits}   Left and Right move the bat"));
        graph.put_image(x, y, &ball, PutMode::Copy);
        graph.set_fill_style(FillStyle::Interleave, Color::YELLOW);
        graph.bar(bat, floor, bat + BAT, floor + 8);
        pc.delay(5)?;
    }
}

fn main() -> ExitCode {
    let mut options = Options::default();
    options.title = "retrobgi bounce".into();
    run(&options, play)
}
