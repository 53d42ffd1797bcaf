//! The calls that only a Pascal program can make of Graph. Most return something.

use super::table::Table;
use super::types::{
    ArcRecord, Choice, FillRecord, Integer, LineRecord, PaletteRecord, PatternRecord, Text,
    ViewRecord, Word, words,
};
use super::{Layer, drivers, fonts};
use retrobgi::{ArcCoords, Graph, GraphError};

pub fn register(table: &mut Table) {
    table.add("CloseGraph", drivers::close_graph);
    table.add("DetectGraph", drivers::detect_graph);
    table.consult("GetArcCoords", get_arc_coords);
    table.consult("GetAspectRatio", get_aspect_ratio);
    table.consult("GetBkColor", get_bk_color);
    table.consult("GetColor", get_color);
    table.consult("GetDefaultPalette", get_default_palette);
    table.add("GetDriverName", drivers::get_driver_name);
    table.consult("GetFillPattern", get_fill_pattern);
    table.consult("GetFillSettings", get_fill_settings);
    table.add("GetGraphMode", drivers::get_graph_mode);
    table.consult("GetLineSettings", get_line_settings);
    table.add("GetMaxColor", drivers::get_max_color);
    table.add("GetMaxMode", drivers::get_max_mode);
    table.add("GetMaxX", drivers::get_max_x);
    table.add("GetMaxY", drivers::get_max_y);
    table.add("GetModeName", drivers::get_mode_name);
    table.add("GetModeRange", drivers::get_mode_range);
    table.consult("GetPalette", get_palette);
    table.consult("GetPaletteSize", get_palette_size);
    table.consult("GetPixel", get_pixel);
    table.add("GetTextSettings", fonts::get_text_settings);
    table.consult("GetViewSettings", get_view_settings);
    table.consult("GetX", get_x);
    table.consult("GetY", get_y);
    table.add("GraphErrorMsg", graph_error_msg);
    table.add("GraphResult", graph_result);
    table.consult("ImageSize", image_size);
    table.add("InstallUserFont", fonts::install_user_font);
    table.add("RestoreCrtMode", drivers::restore_crt_mode);
    table.consult("TextHeight", text_height);
    table.consult("TextWidth", text_width);
    table.need_driver(&[
        "GetMaxColor",
        "GetMaxMode",
        "GetPaletteSize",
        "GetPixel",
        "ImageSize",
        "TextHeight",
        "TextWidth",
    ]);
}

fn get_arc_coords(graph: &mut Graph) -> ArcRecord {
    let ArcCoords { center, start, end } = graph.get_arc_coords();
    ArcRecord(words(&[center.0, center.1, start.0, start.1, end.0, end.1]))
}

fn get_aspect_ratio(graph: &mut Graph) -> (Word, Word) {
    let (x_aspect, y_aspect) = graph.get_aspect_ratio();
    (Word(x_aspect), Word(y_aspect))
}

fn get_bk_color(graph: &mut Graph) -> Word {
    graph.get_bk_color().into()
}

fn get_color(graph: &mut Graph) -> Word {
    graph.get_color().into()
}

fn get_default_palette(graph: &mut Graph) -> PaletteRecord {
    palette_record(graph.get_default_palette())
}

fn get_fill_pattern(graph: &mut Graph) -> PatternRecord {
    PatternRecord(graph.get_fill_pattern().into())
}

fn get_fill_settings(graph: &mut Graph) -> FillRecord {
    let (style, color) = graph.get_fill_settings();
    FillRecord(words(&[style.number(), color.0.into()]))
}

fn get_line_settings(graph: &mut Graph) -> LineRecord {
    let (style, pattern, thickness) = graph.get_line_settings();
    LineRecord(words(&[style.number(), pattern.into(), thickness.number()]))
}

fn get_palette(graph: &mut Graph) -> PaletteRecord {
    palette_record(graph.get_palette())
}

fn get_palette_size(graph: &mut Graph) -> Integer {
    Integer(graph.get_palette_size() as i32)
}

fn get_pixel(graph: &mut Graph, x: Integer, y: Integer) -> Word {
    graph.get_pixel(x.0, y.0).into()
}

fn get_view_settings(graph: &mut Graph) -> ViewRecord {
    let (area, clip) = graph.get_view_settings();
    let mut record = words(&[area.left, area.top, area.right, area.bottom]);
    record.push(clip.number() as u8);
    ViewRecord(record)
}

fn get_x(graph: &mut Graph) -> Integer {
    Integer(graph.get_x())
}

fn get_y(graph: &mut Graph) -> Integer {
    Integer(graph.get_y())
}

fn graph_error_msg(_: &mut Layer, code: Integer) -> Text {
    Text::of(&GraphError(code.0 as i16).to_string())
}

fn graph_result(layer: &mut Layer) -> Integer {
    Integer(layer.machine.graph_result().0.into())
}

fn image_size(graph: &mut Graph, x1: Integer, y1: Integer, x2: Integer, y2: Integer) -> Word {
    Word(graph.image_size(x1.0, y1.0, x2.0, y2.0).into())
}

fn text_height(graph: &mut Graph, text: Text) -> Word {
    Word(graph.text_height(&text.shown(graph.code_page())))
}

fn text_width(graph: &mut Graph, text: Text) -> Word {
    Word(graph.text_width(&text.shown(graph.code_page())))
}

fn palette_record(mut colors: Vec<u8>) -> PaletteRecord {
    colors.insert(0, colors.len() as u8);
    PaletteRecord(colors)
}
