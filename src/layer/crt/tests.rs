//! Crt's rules in small. `tests/command/pascal` compares whole screens with Turbo Pascal's.

use crate::video::Blink;
use crate::{Color, Key, Machine, Mode, Rect, Stop, TextMode};

fn machine(script: &str) -> Machine {
    Machine::headless(Mode::VgaHi, 0, script)
}

#[test]
fn the_last_cell_wraps_and_scrolls() {
    let mut pc = machine("");
    let mut crt = pc.crt();
    crt.write("gone\nkept");
    crt.goto_xy(79, 25);
    crt.write("xyz");
    crt.goto_xy(81, 1);
    assert_eq!((crt.where_x(), crt.where_y()), (2, 25));
    assert_eq!(crt.screen_text(), format!("kept{}{:>80}\nz\n", "\n".repeat(23), "xy"));
}

#[test]
fn clearing_uses_the_current_colours() {
    let mut pc = machine("");
    let mut crt = pc.crt();
    crt.write("abcdef\r\x1b");
    crt.text_color(Color::YELLOW);
    crt.text_background(Color::LIGHT_BLUE);
    crt.goto_xy(4, 1);
    crt.clr_eol();
    assert_eq!(crt.screen_text(), "?bc\n");
    assert_eq!([2, 3, 79].map(|x| crt.screen_attributes()[x]), [0x07, 0x1E, 0x1E]);
}

#[test]
fn a_window_wraps_scrolls_and_moves_only_its_own_cells() {
    let mut pc = machine("");
    let mut crt = pc.crt();
    crt.write(".....\n".repeat(4));
    crt.window(2, 2, 4, 4);
    crt.window(1, 1, 81, 25);
    crt.write("abcdefghijk");
    assert_eq!(crt.screen_text(), ".....\n.def.\n.ghi.\n.jk .\n");
    crt.goto_xy(1, 2);
    crt.ins_line();
    assert_eq!(crt.screen_text(), ".....\n.def.\n.   .\n.ghi.\n");
    crt.goto_xy(1, 1);
    crt.del_line();
    assert_eq!(crt.screen_text(), ".....\n.   .\n.ghi.\n.   .\n");
    assert_eq!((crt.wind_min(), crt.wind_max()), ((1, 1), (3, 3)));
}

/// The values are those that `crt-attributes.screen` records for these calls.
#[test]
fn attributes_are_as_recorded() {
    let mut pc = machine("");
    let mut crt = pc.crt();
    crt.high_video();
    assert_eq!(crt.text_attr(), 15);
    crt.set_text_attr(37);
    crt.text_color(Color::LIGHT_CYAN.blinking());
    crt.low_video();
    crt.text_background(Color::MAGENTA);
    assert_eq!(crt.text_attr(), 211);
    crt.norm_video();
    crt.text_color(Color(29));
    assert_eq!(crt.text_attr(), 141);
}

#[test]
fn each_adapter_has_its_own_text_screen_on_which_box_lines_join() {
    for (mode, size, rows) in [
        (Mode::CgaC3, (640, 200), 25),
        (Mode::EgaHi, (640, 350), 43),
        (Mode::VgaHi, (720, 400), 50),
    ] {
        let mut pc = Machine::headless(mode, 0, "");
        pc.crt().write("─".repeat(80));
        let frame = pc.hardware.screen.frame(Blink::Still);
        assert_eq!(frame.bounds, Rect::sized((0, 0), size.0, size.1));
        assert!(frame.rows(frame.bounds).any(|row| row.iter().all(|&pixel| pixel == 7)), "{mode}");
        pc.crt().text_mode(TextMode::Co40Font8x8);
        assert_eq!(pc.crt().wind_max(), (39, rows - 1));
    }
}

#[test]
fn a_blinking_character_goes_dark_but_not_in_a_saved_picture() {
    let mut pc = machine("");
    pc.crt().text_color(Color::YELLOW.blinking());
    pc.crt().write('█');
    let shown = [Blink::On, Blink::Off, Blink::Still]
        .map(|blink| pc.hardware.screen.frame(blink).pixels[0]);
    assert_eq!(shown, [14, 0, 14]);
}

#[test]
fn text_shows_on_a_graphics_screen_only_without_direct_video() {
    for (mode, height) in [(Mode::CgaC1, 8), (Mode::EgaHi, 14), (Mode::VgaHi, 16)] {
        let mut pc = Machine::headless(mode, 0, "");
        pc.graph().bar(0, 0, 639, 479);
        let before = pc.graph().frame.clone();
        let mut crt = pc.crt();
        crt.text_color(Color(2));
        crt.write("hidden\n");
        crt.set_direct_video(false);
        crt.write("█ ");

        let graph = pc.graph();
        assert_eq!(graph.frame.difference(&before), Some(Rect::sized((0, height), 16, height)));
        assert_eq!([7, 8].map(|x| graph.get_pixel(x, height)), [Color(2), Color(0)]);
    }
}

#[test]
fn a_script_serves_keys_and_lines() {
    let mut pc = machine("ab\nline\n");
    let mut crt = pc.crt();
    assert_eq!(crt.key_pressed(), Ok(true));
    for key in [Key::Char('a'), Key::Char('b'), Key::Enter] {
        assert_eq!(crt.read_key(), Ok(key));
    }

    assert_eq!(crt.read_ln().as_deref(), Ok("line"));
    assert_eq!(crt.key_pressed(), Ok(false));
    assert!(matches!(crt.read_key(), Err(Stop::Error(_))));
    assert_eq!(crt.screen_text(), "line\n");
}

#[test]
fn a_script_types_spaces_and_control_keys_only_for_a_program_that_takes_all_keys() {
    let keys = |takes_all: bool| {
        let mut pc = machine(" \x1b\x01\n");
        if takes_all {
            pc.take_all_keys();
        }
        std::iter::from_fn(|| pc.crt().read_key().ok()).collect::<Vec<_>>()
    };
    assert_eq!(keys(true), [Key::Char(' '), Key::Esc, Key::Control('A'), Key::Enter]);
    assert_eq!(keys(false), [Key::Char('?'), Key::Char('?'), Key::Enter]);
}
