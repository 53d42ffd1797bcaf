//! The calls that a program compiled by Free Pascal can make, beside those of Graph.

use super::crt::{self, Keyboard};
use super::files::LentFiles;
use crate::pascal::calls::types::{Boolean, Text, Word};
use crate::pascal::calls::{self, Layer, Table};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

/// `file_names` has the user's name for each of the copies that were compiled.
pub fn basic_calls(
    file_names: HashMap<String, String>,
    lent: Rc<RefCell<LentFiles>>,
    keyboard: &Rc<Keyboard>,
) -> Table {
    let mut table = calls::of_crt();
    crt::register(&mut table, keyboard);
    table.add("CatchUp", catch_up);
    table.add("FindFile", move |layer: &mut Layer, name: Text| {
        find_file(layer, &mut lent.borrow_mut(), name)
    });
    table.add("IsTaken", is_taken);
    table.add("RunTimeError", move |layer: &mut Layer, code: Word, report: Text| {
        run_time_error(layer, code, &report.name(), &file_names);
    });
    table.add("StoredImageSize", stored_image_size);
    table
}

/// Its reply shows the program that all before it is done.
fn catch_up(_: &mut Layer) -> Boolean {
    Boolean(1)
}

/// A file that does not exist yet, or a guess that cannot be made safe, keeps the name that the program gave it.
fn find_file(layer: &mut Layer, lent: &mut LentFiles, name: Text) -> Text {
    match lent.lend(layer, &Text(name.0.clone()).name()) {
        Ok(Some(path)) => Text(path.into_os_string().into_encoded_bytes()),
        Ok(None) | Err(_) => name,
    }
}

fn is_taken(layer: &mut Layer, name: Text) -> Boolean {
    let name = name.name();
    Boolean((layer.disk.is_taken(&name) || Path::new(&name).symlink_metadata().is_ok()).into())
}

fn run_time_error(
    layer: &mut Layer,
    code: Word,
    report: &str,
    file_names: &HashMap<String, String>,
) {
    // Free Pascal gives the place as, for example, `$00401A2B  main,  line 5 of copy.pas`.
    let place = report.rsplit_once("line ").and_then(|(_, place)| {
        let (line, copy) = place.split_once(" of ")?;
        Some(format!(" at line {line} of {}", file_names.get(copy)?))
    });
    let message = format!("Runtime error {}{}.", code.0, place.unwrap_or_default());

    layer.write_error(&message);
    layer.note(message);
}

fn stored_image_size(layer: &mut Layer, last_column: Word, last_row: Word) -> Word {
    Word(layer.stored_image_size(last_column.0 as u16, last_row.0 as u16).into())
}
