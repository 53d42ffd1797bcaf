//! The Graph unit's procedures that draw or change how it draws.

use super::layer::Layer;
use super::table::{LEAST_TIME, Table};
use super::types::{
    Angle, EgaColor, Integer, Level, Palette, Pattern, Picture, Points, Text, Word,
};
use super::{drivers, fonts};
use retrobgi::{
    Clip, Color, FillStyle, Graph, GraphError, HorizJustify, LineStyle, PutMode, Stop, Thickness,
    Top, VertJustify, WriteMode,
};
use std::time::Duration;

pub fn register(table: &mut Table) {
    table.draw("Arc", arc);
    table.draw("Bar", bar);
    table.draw("Bar3D", bar3d);
    table.draw("Circle", circle);
    table.draw("ClearDevice", clear_device);
    table.draw("ClearViewPort", clear_view_port);
    table.draw("DrawPoly", draw_poly);
    table.draw("Ellipse", ellipse);
    table.draw("FillEllipse", fill_ellipse);
    table.draw("FillPoly", fill_poly);
    table.draw("FloodFill", flood_fill);
    table.consult("GetImage", get_image);
    table.consult("GraphDefaults", graph_defaults);
    table.add("InitGraph", drivers::init_graph);
    table.draw("Line", line);
    table.draw("LineRel", line_rel);
    table.draw("LineTo", line_to);
    table.consult("MoveRel", move_rel);
    table.consult("MoveTo", move_to);
    table.draw("OutText", out_text);
    table.draw("OutTextXY", out_text_xy);
    table.draw("PieSlice", pie_slice);
    table.consult("PutImage", put_image);
    table.draw("PutPixel", put_pixel);
    table.draw("Rectangle", rectangle);
    table.draw("Sector", sector);
    table.draw("SetActivePage", set_active_page);
    table.consult("SetAllPalette", set_all_palette);
    table.consult("SetAspectRatio", set_aspect_ratio);
    table.draw("SetBkColor", set_bk_color);
    table.draw("SetColor", set_color);
    table.draw("SetFillPattern", set_fill_pattern);
    table.draw("SetFillStyle", set_fill_style);
    table.add("SetGraphMode", drivers::set_graph_mode);
    table.draw("SetLineStyle", set_line_style);
    table.consult("SetPalette", set_palette);
    table.draw("SetRGBPalette", set_rgb_palette);
    table.consult("SetTextJustify", set_text_justify);
    table.add("SetTextStyle", fonts::set_text_style);
    table.consult("SetUserCharSize", set_user_char_size);
    table.add("SetViewPort", set_view_port);
    table.draw("SetVisualPage", set_visual_page);
    table.draw("SetWriteMode", set_write_mode);
    table.need_driver(&[
        "GetImage",
        "GraphDefaults",
        "MoveRel",
        "MoveTo",
        "PutImage",
        "SetGraphMode",
        "SetTextJustify",
        "SetTextStyle",
    ]);
}

fn arc(graph: &mut Graph, x: Integer, y: Integer, start: Angle, end: Angle, radius: Word) {
    graph.arc(x.0, y.0, start.0, end.0, radius.0);
}

fn bar(graph: &mut Graph, x1: Integer, y1: Integer, x2: Integer, y2: Integer) {
    graph.bar(x1.0, y1.0, x2.0, y2.0);
}

fn bar3d(
    graph: &mut Graph,
    x1: Integer,
    y1: Integer,
    x2: Integer,
    y2: Integer,
    depth: Word,
    top: Top,
) {
    graph.bar3d(x1.0, y1.0, x2.0, y2.0, depth.0, top);
}

fn circle(graph: &mut Graph, x: Integer, y: Integer, radius: Word) {
    graph.circle(x.0, y.0, radius.0);
}

fn clear_device(graph: &mut Graph) {
    graph.clear_device();
}

fn clear_view_port(graph: &mut Graph) {
    graph.clear_view_port();
}

fn draw_poly(graph: &mut Graph, points: Points) {
    graph.draw_poly(&points.0);
}

fn ellipse(
    graph: &mut Graph,
    x: Integer,
    y: Integer,
    start: Angle,
    end: Angle,
    x_radius: Word,
    y_radius: Word,
) {
    graph.ellipse(x.0, y.0, start.0, end.0, x_radius.0, y_radius.0);
}

fn fill_ellipse(graph: &mut Graph, x: Integer, y: Integer, x_radius: Word, y_radius: Word) {
    graph.fill_ellipse(x.0, y.0, x_radius.0, y_radius.0);
}

fn fill_poly(graph: &mut Graph, points: Points) {
    graph.fill_poly(&points.0);
}

fn flood_fill(graph: &mut Graph, x: Integer, y: Integer, border: Color) {
    graph.flood_fill(x.0, y.0, border);
}

fn get_image(graph: &mut Graph, x1: Integer, y1: Integer, x2: Integer, y2: Integer) -> Picture {
    Picture(graph.get_image(x1.0, y1.0, x2.0, y2.0).into())
}

fn graph_defaults(graph: &mut Graph) {
    graph.graph_defaults();
}

fn line(graph: &mut Graph, x1: Integer, y1: Integer, x2: Integer, y2: Integer) {
    graph.line(x1.0, y1.0, x2.0, y2.0);
}

fn line_rel(graph: &mut Graph, dx: Integer, dy: Integer) {
    graph.line_rel(dx.0, dy.0);
}

fn line_to(graph: &mut Graph, x: Integer, y: Integer) {
    graph.line_to(x.0, y.0);
}

fn move_rel(graph: &mut Graph, dx: Integer, dy: Integer) {
    graph.move_rel(dx.0, dy.0);
}

fn move_to(graph: &mut Graph, x: Integer, y: Integer) {
    graph.move_to(x.0, y.0);
}

fn out_text(graph: &mut Graph, text: Text) {
    graph.out_text(&text.shown(graph.code_page()));
}

fn out_text_xy(graph: &mut Graph, x: Integer, y: Integer, text: Text) {
    graph.out_text_xy(x.0, y.0, &text.shown(graph.code_page()));
}

fn pie_slice(graph: &mut Graph, x: Integer, y: Integer, start: Angle, end: Angle, radius: Word) {
    graph.pie_slice(x.0, y.0, start.0, end.0, radius.0);
}

fn put_image(graph: &mut Graph, x: Integer, y: Integer, image: Picture, mode: PutMode) {
    graph.put_image(x.0, y.0, &image.0, mode);
}

fn put_pixel(graph: &mut Graph, x: Integer, y: Integer, color: Color) {
    graph.put_pixel(x.0, y.0, color);
}

/// PutPixel for several pixels, each as X, Y and a colour. Returns the time of those calls.
pub fn put_pixels(layer: &mut Layer, pixels: &[[i16; 3]]) -> Result<Duration, Stop> {
    if layer.can_draw("PutPixel")? {
        let mut graph = layer.machine.graph();
        for &[x, y, color] in pixels {
            graph.put_pixel(x.into(), y.into(), Color(color.cast_unsigned()));
        }
    }
    Ok(LEAST_TIME * pixels.len() as u32)
}

fn rectangle(graph: &mut Graph, x1: Integer, y1: Integer, x2: Integer, y2: Integer) {
    graph.rectangle(x1.0, y1.0, x2.0, y2.0);
}

fn sector(
    graph: &mut Graph,
    x: Integer,
    y: Integer,
    start: Angle,
    end: Angle,
    x_radius: Word,
    y_radius: Word,
) {
    graph.sector(x.0, y.0, start.0, end.0, x_radius.0, y_radius.0);
}

fn set_active_page(graph: &mut Graph, page: Word) {
    graph.set_active_page(page.0 as u16);
}

fn set_all_palette(graph: &mut Graph, palette: Palette) {
    graph.set_all_palette(&palette.0);
}

fn set_aspect_ratio(graph: &mut Graph, x_aspect: Word, y_aspect: Word) {
    graph.set_aspect_ratio(x_aspect.0, y_aspect.0);
}

fn set_bk_color(graph: &mut Graph, color: Color) {
    graph.set_bk_color(color);
}

fn set_color(graph: &mut Graph, color: Color) {
    graph.set_color(color);
}

fn set_fill_pattern(graph: &mut Graph, pattern: Pattern, color: Color) {
    graph.set_fill_pattern(pattern.0, color);
}

fn set_fill_style(graph: &mut Graph, style: FillStyle, color: Color) {
    graph.set_fill_style(style, color);
}

fn set_line_style(graph: &mut Graph, style: LineStyle, pattern: Word, thickness: Thickness) {
    graph.set_line_style(style, pattern.0 as u16, thickness);
}

fn set_palette(graph: &mut Graph, entry: Color, color: EgaColor) {
    graph.set_palette(entry, color.0 as u8);
}

fn set_rgb_palette(graph: &mut Graph, color: Level, red: Level, green: Level, blue: Level) {
    graph.set_rgb_palette(color.0 as u8, red.0 as u8, green.0 as u8, blue.0 as u8);
}

fn set_text_justify(graph: &mut Graph, horiz: HorizJustify, vert: VertJustify) {
    graph.set_text_justify(horiz, vert);
}

fn set_user_char_size(graph: &mut Graph, mult_x: Word, div_x: Word, mult_y: Word, div_y: Word) {
    graph.set_user_char_size(mult_x.0, div_x.0, mult_y.0, div_y.0);
}

/// Before InitGraph the screen is one pixel, so any other viewport is only an error.
fn set_view_port(
    layer: &mut Layer,
    x1: Integer,
    y1: Integer,
    x2: Integer,
    y2: Integer,
    clip: Clip,
) -> Result<(), Stop> {
    if layer.lacks_driver() && [x1.0, y1.0, x2.0, y2.0] != [0; 4] {
        layer.machine.set_graph_result(GraphError::ERROR);
    } else if layer.can_draw("SetViewPort")? {
        layer.machine.graph().set_view_port(x1.0, y1.0, x2.0, y2.0, clip);
    }
    Ok(())
}

fn set_visual_page(graph: &mut Graph, page: Word) {
    graph.set_visual_page(page.0 as u16);
}

/// Only the lowest bit counts, so OrPut copies.
fn set_write_mode(graph: &mut Graph, mode: Integer) {
    graph.set_write_mode(if mode.0 & 1 == 1 { WriteMode::Xor } else { WriteMode::Copy });
}
