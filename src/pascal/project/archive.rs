//! Reads a zip.

use super::{MAX_FILES, is_source};
use crate::language::{Message, sentence};
use crate::pascal::disk::Member;
use crate::pascal::text::alphabet::Alphabet;
use crate::pascal::text::letters::Letters;
use retrobgi::charset::{self, CodePage};
use std::io::{Cursor, Read};
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipResult;

/// For a zip, and for all that is in it together.
pub const MAX_BYTES: u64 = 64 << 20;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A zip whose comment is this and a number has a project in that alphabet.
pub const ALPHABET_COMMENT: &str = "retrobgi codepage ";

pub struct Unpacked {
    pub members: Vec<(PathBuf, Member)>,
    /// The one that was chosen, or else the one that the zip names.
    pub alphabet: Option<Alphabet>,
}

/// No path leads out of the zip. Names that are not UTF-8 are in the DOS page of the `chosen`
/// alphabet, or with none in the one that its sources get.
pub fn unpack(bytes: &[u8], chosen: Option<Alphabet>) -> Result<Unpacked, Message> {
    let damaged = |cause| sentence!(ZipDamaged, cause);
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_FILES {
        return Err(sentence!(ZipTooManyFiles, MAX_FILES));
    }

    let mut members = Vec::new();
    let mut room = MAX_BYTES;
    for index in 0..archive.len() {
        let listed_name = archive.name_for_index(index).unwrap_or_default().to_owned();
        let (name, size) = match archive.by_index_raw(index) {
            Ok(entry) => (entry.name_raw().to_vec(), entry.size()),
            Err(_) => (listed_name.into_bytes(), 0),
        };
        room = room.checked_sub(size).ok_or_else(|| sentence!(ZipTooLarge, MAX_BYTES >> 20))?;
        members.push((name, contents(&mut archive, index, size)));
    }

    let named = archive.comment().strip_prefix(ALPHABET_COMMENT.as_bytes());
    let is_named = |one: &Alphabet| Some(one.number().as_bytes()) == named;
    let alphabet = chosen.or(Alphabet::ALL.into_iter().find(is_named));

    let page = alphabet.unwrap_or_else(|| alphabet_of(&members)).screen();
    let members = members.into_iter().filter_map(|(name, contents)| member(&name, contents, page));
    Ok(Unpacked { members: members.collect(), alphabet })
}

/// One that has more than the `size` that it claims is damaged.
fn contents(archive: &mut Archive, index: usize, size: u64) -> ZipResult<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > size {
        return Err(std::io::Error::from(std::io::ErrorKind::FileTooLarge).into());
    }
    Ok(bytes)
}

fn alphabet_of(members: &[(Vec<u8>, ZipResult<Vec<u8>>)]) -> Alphabet {
    if members.iter().all(|(name, _)| str::from_utf8(name).is_ok()) {
        return Alphabet::default();
    }
    let sources = members.iter().filter(|(name, _)| is_source(&path_of(name, CodePage::Dos437)));
    let sources = sources.filter_map(|(_, contents)| contents.as_ref().ok());
    let texts: Vec<_> = sources.map(|bytes| Alphabet::default().decode(bytes.clone())).collect();
    let in_unicode = texts.iter().filter(|decoded| decoded.is_unicode);
    Alphabet::best_for(
        &Letters::in_strings_of(in_unicode.map(|decoded| (&*decoded.text, true))).all,
    )
}

fn path_of(name: &[u8], page: CodePage) -> PathBuf {
    let name: String = charset::decode_with(name.into(), |code| page.to_char(code)).nfc().collect();
    name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect()
}

fn member(name: &[u8], contents: ZipResult<Vec<u8>>, page: CodePage) -> Option<(PathBuf, Member)> {
    // A Mac adds that folder, with a twin of each file.
    let path = Some(path_of(name, page))
        .filter(|path| path.file_name().is_some() && !path.starts_with("__MACOSX"))?;
    let member = match contents {
        _ if matches!(name.last(), Some(b'/' | b'\\')) => Member::Folder,
        Ok(bytes) => Member::File(bytes),
        Err(cause) => Member::Unreadable(sentence!(MemberDamaged, path.display(), cause)),
    };
    Some((path, member))
}
