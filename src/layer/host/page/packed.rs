//! A part of the page's data. It is compressed as it grows, so that a run which is stopped has
//! little left to do.

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, BufWriter, Write};

pub struct Packed {
    encoder: BufWriter<GzEncoder<Vec<u8>>>,
    /// Before compression.
    pub size: usize,
    has_items: bool,
}

impl Default for Packed {
    fn default() -> Self {
        let encoder = GzEncoder::new(Vec::new(), Compression::default());
        Self { encoder: BufWriter::new(encoder), size: 0, has_items: false }
    }
}

impl Packed {
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) {
        self.size += bytes.as_ref().len();
        self.encoder.write_all(bytes.as_ref()).expect("memory takes any write");
    }

    /// A list in JSON, which starts with `opening`.
    pub fn list(opening: &str) -> Self {
        let mut list = Self::default();
        list.add(opening);
        list
    }

    pub fn add_item(&mut self, item: &str) {
        if std::mem::replace(&mut self.has_items, true) {
            self.add(",");
        }
        self.add(item);
    }

    /// Adds `ending`, and takes all of it out, in Base64.
    pub fn finish(&mut self, ending: &str) -> io::Result<String> {
        self.add(ending);
        Ok(BASE64_STANDARD.encode(std::mem::take(self).encoder.into_inner()?.finish()?))
    }
}
