//! What the panels of `--explain` share.

use retrobgi::{Color, Machine, Mode, PanelLine, Swatch};

pub fn heading(text: impl Into<String>) -> PanelLine {
    PanelLine::Heading(text.into())
}

pub fn text(text: impl Into<String>) -> PanelLine {
    PanelLine::Text(text.into())
}

/// A name at the left and its value at the right.
pub fn figure(name: &str, value: impl ToString) -> PanelLine {
    text(spread(name, value))
}

pub fn spread(left: &str, right: impl ToString) -> String {
    let width = PanelLine::COLUMNS.saturating_sub(left.chars().count());
    format!("{left}{:>width$}", right.to_string())
}

/// What swatches mean, where each has the colour that the program asks for. A CGA shows another.
pub fn key(mode: Mode, swatches: &[Swatch], meaning: &str) -> PanelLine {
    let as_shown = |swatch: &Swatch| match *swatch {
        Swatch::Solid(color) => Swatch::Solid(shown(mode, color)),
        Swatch::Chequer(color) => Swatch::Chequer(shown(mode, color)),
        Swatch::Dots(color) => Swatch::Dots(shown(mode, color)),
        Swatch::Ball(color) => Swatch::Ball(shown(mode, color)),
        other => other,
    };
    PanelLine::Key(swatches.iter().map(as_shown).collect(), format!(" {meaning}"))
}

fn shown(mode: Mode, color: Color) -> Color {
    let colors = match mode {
        Mode::CgaC0 => [Color::LIGHT_GREEN, Color::LIGHT_RED, Color::YELLOW],
        Mode::CgaC1 => [Color::LIGHT_CYAN, Color::LIGHT_MAGENTA, Color::WHITE],
        Mode::CgaC2 => [Color::GREEN, Color::RED, Color::BROWN],
        Mode::CgaC3 => [Color::CYAN, Color::MAGENTA, Color::LIGHT_GRAY],
        Mode::CgaHi => [Color::WHITE; 3],
        _ => return color,
    };
    if color == Color::BLACK { color } else { colors[usize::from(color.0.min(3)) - 1] }
}

/// A stack of calls that are listed oldest first, with the newest on top.
pub fn calls<T>(stack: &[T], describe: impl FnMut(&T) -> String) -> PanelLine {
    let newest = stack.iter().rev().take(PanelLine::MAX_CALLS).map(describe).collect();
    PanelLine::Calls { newest, count: stack.len() }
}

/// Reports the most calls that were open at once, if `--explain` was given.
pub fn report_deepest(pc: &mut Machine, deepest: usize) {
    if pc.shows_panel() {
        pc.report(format!("deepest {deepest}"));
    }
}

/// A panel as plain rows, for tests.
#[cfg(test)]
pub fn plain(panel: &[PanelLine]) -> Vec<String> {
    let rows = |line: &PanelLine| match line {
        PanelLine::Heading(text) | PanelLine::Text(text) => vec![text.clone()],
        PanelLine::Key(_, text) => vec![format!("[ ]{text}")],
        PanelLine::Calls { newest, .. } => newest.clone(),
        _ => Vec::new(),
    };
    let rows: Vec<String> = panel.iter().flat_map(rows).collect();
    assert!(rows.iter().all(|row| row.chars().count() <= PanelLine::COLUMNS), "{rows:#?}");
    rows.iter().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
