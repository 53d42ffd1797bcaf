//! The part of Crt that the built-in Pascal has a PC for. Here it is the layer's own.

use crate::pascal::calls::types::{Boolean, Char, Text, Word};
use crate::pascal::calls::{Layer, Table, crt};
use retrobgi::{Prospect, Stop};
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

#[derive(Default)]
pub struct Keyboard {
    /// The scan code of a special key whose 0 has been read.
    second_half: Cell<Option<u8>>,
    /// Whether the run was stopped because there is neither a keyboard nor a script.
    pub has_no_input: Cell<bool>,
}

pub fn register(table: &mut Table, keyboard: &Rc<Keyboard>) {
    table.add("Delay", crt::delay);
    table.add("NewSeed", crt::new_seed);
    table.add("NoSound", |layer: &mut Layer| layer.machine.crt().no_sound());
    table.add("Sound", |layer: &mut Layer, hertz: Word| layer.machine.crt().sound(hertz.0 as u16));
    table.add("WriteThroughDos", write_through_dos);

    let [for_keys, for_lines, for_waits] = [(); 3].map(|()| keyboard.clone());
    table.add("ReadKey", move |layer: &mut Layer| for_keys.read_key(layer));
    table.add("ReadLine", move |layer: &mut Layer| for_lines.read_line(layer));
    table.add("WaitForKey", move |layer: &mut Layer, time: Word| {
        for_waits.wait_for_key(layer, time)
    });
}

fn write_through_dos(layer: &mut Layer, text: Text) -> Result<(), Stop> {
    crt::put_through_dos(layer, &text.0)?;
    crt::take_writing_time(layer, text.0.len())
}

impl Keyboard {
    fn read_key(&self, layer: &mut Layer) -> Result<Char, Stop> {
        if let Some(scan_code) = self.second_half.take() {
            return Ok(Char(scan_code.into()));
        }
        self.wait_for_input(layer)?;

        let key = layer.machine.crt().read_key()?;
        let character = crt::character_of(key, layer.machine.code_page());
        if character == 0 {
            self.second_half.set(Some(key.scan_code().unwrap_or(0)));
        }
        Ok(Char(character.into()))
    }

    fn read_line(&self, layer: &mut Layer) -> Result<Text, Stop> {
        layer.ask_for_line();
        let from = layer.cursor();
        let line = self.wait_for_input(layer).and_then(|()| layer.machine.crt().read_ln());
        layer.machine.hint("");

        let line = Text::in_page(&line?, layer.machine.code_page());
        layer.transcribe(&[&line.0[..], b"\n"].concat(), from);
        Ok(line)
    }

    fn wait_for_key(&self, layer: &mut Layer, microseconds: Word) -> Result<Boolean, Stop> {
        let time = Duration::from_micros(microseconds.0 as u64);
        let has_key = self.second_half.get().is_some() || layer.machine.crt().wait_for_key(time)?;
        Ok(Boolean(has_key.into()))
    }

    fn wait_for_input(&self, layer: &mut Layer) -> Result<(), Stop> {
        let mut crt = layer.machine.crt();
        crt.ask()?;
        while crt.prospect()? == Prospect::Later {
            crt.idle()?;
        }

        if crt.prospect()? == Prospect::Never && crt.script_is_empty() {
            self.has_no_input.set(true);
            return Err(Stop::Quit);
        }
        Ok(())
    }
}
