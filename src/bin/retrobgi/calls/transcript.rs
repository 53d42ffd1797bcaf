//! `--transcript`: all that a program writes to the screen, with what scrolls away.

use retrobgi::charset::CodePage;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// An endless program must not fill the disk.
pub const MAX_BYTES: usize = 64 << 20;

/// Written as a draft, which replaces the old file only when the run has not failed.
pub struct Transcript {
    pub path: PathBuf,
    code_page: CodePage,
    draft: BufWriter<NamedTempFile>,
    bytes_written: usize,
    error: Option<io::Error>,
    /// The column and the row at which the last text ended.
    cursor: (i32, i32),
    is_at_line_start: bool,
}

impl Transcript {
    pub fn create(path: &Path, code_page: CodePage) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("that is not a plain file"));
        }

        // Created here and not by tempfile, whose files only their owner can read.
        let mut builder = tempfile::Builder::new();
        let draft = builder
            .prefix(".retrobgi-")
            .suffix(".part")
            .make_in(crate::files::folder_of(path), |draft| std::fs::File::create_new(draft))?;
        Ok(Self {
            path: path.into(),
            code_page,
            draft: BufWriter::new(draft),
            bytes_written: 0,
            error: None,
            cursor: (1, 1),
            is_at_line_start: true,
        })
    }

    /// Adds what was written from one place of the screen to another. Text that does not start
    /// where the last ended is set off from it.
    pub fn add(&mut self, codes: &[u8], from: (i32, i32), to: (i32, i32)) {
        let mut text = String::new();
        if from != self.cursor && !self.is_at_line_start {
            text.push(if from.1 == self.cursor.1 { ' ' } else { '\n' });
        }
        for &code in codes {
            match code {
                b'\r' | 0x07 | 0x08 => {}
                b'\n' | b'\t' => text.push(code.into()),
                0 => text.push(' '),
                _ => text.push(self.code_page.to_char(code)),
            }
        }

        self.cursor = to;
        if let Some(last) = text.chars().last() {
            self.is_at_line_start = last == '\n';
        }
        if !self.is_full() && self.error.is_none() {
            self.bytes_written += text.len();
            self.error = self.draft.write_all(text.as_bytes()).err();
        }
    }

    pub fn draft_path(&self) -> &Path {
        self.draft.get_ref().path()
    }

    pub fn is_full(&self) -> bool {
        self.bytes_written >= MAX_BYTES
    }

    pub fn save(self) -> io::Result<()> {
        if let Some(error) = self.error {
            return Err(error);
        }
        self.draft.into_inner()?.persist(self.path)?;
        Ok(())
    }
}
