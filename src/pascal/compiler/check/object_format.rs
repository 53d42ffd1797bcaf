//! Reads Intel's object format, as TASM, MASM, NASM and BINOBJ wrote it.

// The kinds of record. The others say nothing that Turbo Pascal used.
const EXTERNAL_NAMES: u8 = 0x8C;
const PUBLIC_NAMES: u8 = 0x90;
const NAMES: u8 = 0x96;
const SEGMENT: u8 = 0x98;
const FIXUPS: u8 = 0x9C;
const DATA: u8 = 0xA0;
const REPEATED_DATA: u8 = 0xA2;

const MAX_SEGMENTS: usize = 16;
const MAX_BYTES: usize = 1 << 16;
const MAX_NESTING: usize = 16;

#[derive(Default)]
pub struct ObjectFile {
    pub segments: Vec<Segment>,
    /// Each with its segment's index, and its offset there.
    pub publics: Vec<(String, usize, u16)>,
    pub externals: Vec<String>,
    pub fixups: Vec<Fixup>,
}

pub struct Segment {
    pub is_code: bool,
    pub bytes: Vec<u8>,
}

/// A place that is to get an address added.
pub struct Fixup {
    pub segment: usize,
    pub offset: u16,
    pub part: Part,
    pub target: Target,
    pub displacement: u16,
}

#[derive(Clone, Copy)]
pub enum Part {
    Offset,
    /// From the end of the place, as a near call has it.
    Distance,
    Segment,
    Pointer,
}

#[derive(Clone, Copy, Default)]
pub enum Target {
    Segment(usize),
    /// The only group is that of the data segments.
    #[default]
    Group,
    External(usize),
}

/// Its methods give `None` where a record is cut short or makes no sense.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        Some(self.bytes(1)?[0])
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    /// They count from 1, and take two bytes from 128 on.
    fn index(&mut self) -> Option<usize> {
        let first = usize::from(self.byte()?);
        Some(if first < 0x80 { first } else { (first - 0x80) << 8 | usize::from(self.byte()?) })
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let count = self.byte()?;
        self.bytes(count.into())
    }

    fn name(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.counted()?).into_owned())
    }

    fn target(&mut self, method: u8) -> Option<Target> {
        let index = self.index()?.checked_sub(1)?;
        [Target::Segment(index), Target::Group, Target::External(index)]
            .get(usize::from(method & 3))
            .copied()
    }

    /// A count of repetitions, and then either bytes or more blocks.
    fn repeated(&mut self, nesting: usize) -> Option<Vec<u8>> {
        let (times, blocks) = (usize::from(self.word()?), self.word()?);
        let mut once = if blocks == 0 { self.counted()?.to_vec() } else { Vec::new() };
        for _ in 0..blocks {
            once.extend(self.repeated(nesting.checked_sub(1)?)?);
            once.len().le(&MAX_BYTES).then_some(())?;
        }
        (once.len() * times <= MAX_BYTES).then(|| once.repeat(times))
    }
}

#[derive(Default)]
struct Reader {
    file: ObjectFile,
    names: Vec<String>,
    /// The segment and the offset of the last data, which fixups count from.
    last_data: (usize, u16),
    /// Targets that later fixups name by a number.
    threads: [Target; 4],
}

/// `None` if it is damaged.
pub fn read(bytes: &[u8]) -> Option<ObjectFile> {
    const END: u8 = 0x8A;
    let mut reader = Reader::default();
    let mut records = Fields(bytes);

    // A record has its kind, its length, its fields, and a checksum.
    while let Some(kind) = records.byte().filter(|&kind| kind != END) {
        let length = records.word()?;
        let (_checksum, fields) = records.bytes(length.into())?.split_last()?;
        reader.record(kind, &mut Fields(fields))?;
    }

    let file = reader.file;
    let has = |segment: usize, offset: u16| {
        file.segments.get(segment).is_some_and(|it| usize::from(offset) <= it.bytes.len())
    };
    let is_sound = |fixup: &Fixup| {
        let has_target = match fixup.target {
            Target::Segment(index) => has(index, 0),
            Target::Group => true,
            Target::External(index) => index < file.externals.len(),
        };
        has_target && has(fixup.segment, fixup.offset)
    };
    let are_publics_sound = file.publics.iter().all(|&(_, segment, offset)| has(segment, offset));
    (are_publics_sound && file.fixups.iter().all(is_sound)).then_some(file)
}

impl Reader {
    fn record(&mut self, kind: u8, fields: &mut Fields) -> Option<()> {
        match kind {
            SEGMENT => return self.segment(fields),
            PUBLIC_NAMES => return self.publics(fields),
            DATA | REPEATED_DATA => return self.data(fields, kind == REPEATED_DATA),
            NAMES | EXTERNAL_NAMES | FIXUPS => {}
            _ => return Some(()),
        }

        while !fields.0.is_empty() {
            match kind {
                NAMES => self.names.push(fields.name()?),
                FIXUPS => self.fixup(fields)?,
                _ => {
                    self.file.externals.push(fields.name()?);
                    let _type = fields.index()?;
                }
            }
        }
        Some(())
    }

    fn segment(&mut self, fields: &mut Fields) -> Option<()> {
        let is_absolute = fields.byte()? >> 5 == 0;
        fields.bytes(if is_absolute { 3 } else { 0 })?;
        let size = fields.word()?;
        let name = self.names.get(fields.index()?.checked_sub(1)?)?.to_uppercase();

        let is_code = name == "CODE" || name == "CSEG" || name.ends_with("_TEXT");
        self.file.segments.push(Segment { is_code, bytes: vec![0; size.into()] });
        (self.file.segments.len() <= MAX_SEGMENTS).then_some(())
    }

    fn publics(&mut self, fields: &mut Fields) -> Option<()> {
        let _group = fields.index()?;
        // With no segment they are constants, which Pascal cannot use.
        let Some(segment) = fields.index()?.checked_sub(1) else { return Some(()) };
        while !fields.0.is_empty() {
            self.file.publics.push((fields.name()?, segment, fields.word()?));
            let _type = fields.index()?;
        }
        Some(())
    }

    fn data(&mut self, fields: &mut Fields, is_repeated: bool) -> Option<()> {
        self.last_data = (fields.index()?.checked_sub(1)?, fields.word()?);
        let segment = self.file.segments.get_mut(self.last_data.0)?;
        let mut room = segment.bytes.get_mut(self.last_data.1.into()..)?;

        while !fields.0.is_empty() {
            let bytes = if is_repeated {
                fields.repeated(MAX_NESTING)?
            } else {
                fields.bytes(fields.0.len())?.to_vec()
            };
            room.split_off_mut(..bytes.len())?.copy_from_slice(&bytes);
        }
        Some(())
    }

    /// Frames are skipped, since an address here always counts from its target's own segment.
    fn fixup(&mut self, fields: &mut Fields) -> Option<()> {
        let skip_frame = |fields: &mut Fields, method: u8| {
            if method & 7 < 3 { fields.index().map(drop) } else { Some(()) }
        };
        let first = fields.byte()?;
        match first >> 6 {
            0 => {
                self.threads[usize::from(first & 3)] = fields.target(first >> 2)?;
                return Some(());
            }
            1 => return skip_frame(fields, first >> 2),
            _ => {}
        }

        let offset = u16::from_be_bytes([first & 3, fields.byte()?]);
        let part = match first >> 2 & 15 {
            1 | 5 if first & 0x40 == 0 => Part::Distance,
            1 | 5 => Part::Offset,
            2 => Part::Segment,
            3 => Part::Pointer,
            _ => return None,
        };

        let how = fields.byte()?;
        if how & 0x80 == 0 {
            skip_frame(fields, how >> 4)?;
        }
        let target =
            if how & 8 == 0 { fields.target(how)? } else { self.threads[usize::from(how & 3)] };
        let displacement = if how & 4 == 0 { fields.word()? } else { 0 };

        let (segment, start) = self.last_data;
        self.file.fixups.push(Fixup {
            segment,
            offset: start.checked_add(offset)?,
            part,
            target,
            displacement,
        });
        Some(())
    }
}
