//! A transcript: all that a program writes to the screen, with what scrolls away.

use retrobgi::charset::CodePage;

pub struct Transcript {
    /// The column and the row at which the last text ended.
    cursor: (i32, i32),
    is_at_line_start: bool,
}

impl Default for Transcript {
    fn default() -> Self {
        Self { cursor: (1, 1), is_at_line_start: true }
    }
}

impl Transcript {
    /// The text for what was written from one place of the screen to another. If it does not start
    /// where the last ended, it is set off from that.
    pub fn text_of(&mut self, codes: &[u8], page: CodePage, [from, to]: [(i32, i32); 2]) -> String {
        let mut text = String::new();
        if from != self.cursor && !self.is_at_line_start {
            text.push(if from.1 == self.cursor.1 { ' ' } else { '\n' });
        }
        for &code in codes {
            match code {
                b'\r' | 0x07 | 0x08 => {}
                b'\n' | b'\t' => text.push(code.into()),
                0 => text.push(' '),
                _ => text.push(page.to_char(code)),
            }
        }

        self.cursor = to;
        if let Some(last) = text.chars().last() {
            self.is_at_line_start = last == '\n';
        }
        text
    }
}
