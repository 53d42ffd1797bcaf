//! DOS's names and wildcards.

/// A name as a program gives it, without its drive.
pub struct DosPath {
    pub is_rooted: bool,
    pub parts: Vec<String>,
}

impl DosPath {
    pub fn parse(name: &str) -> Self {
        let name = name.trim();
        let name = match name.as_bytes() {
            [drive, b':', ..] if drive.is_ascii_alphabetic() => &name[2..],
            _ => name,
        };

        // A dot at the end only says that there is no extension.
        let tidy = |part: &str| {
            if part == ".." { part.into() } else { part.trim_end_matches(['.', ' ']).to_owned() }
        };
        let parts = name.split(['\\', '/']).map(tidy).filter(|part| !part.is_empty()).collect();
        Self { is_rooted: name.starts_with(['\\', '/']), parts }
    }
}

fn split_extension(name: &str) -> (&str, &str) {
    if name.starts_with('.') { (name, "") } else { name.rsplit_once('.').unwrap_or((name, "")) }
}

/// In capitals, with eight letters at most and three after the dot.
pub fn short_name(name: &str) -> String {
    let (stem, extension) = split_extension(name);
    let dot = if extension.is_empty() { "" } else { "." };
    format!("{stem:.8}{dot}{extension:.3}").to_ascii_uppercase()
}

/// `?` is any one character or none, and `*` all that is left of the stem or the extension.
pub fn matches_wildcards(pattern: &str, name: &str) -> bool {
    let part_matches = |pattern: &str, part: &str, length: usize| {
        let mut wanted = pattern.chars();
        let mut found = part.chars();
        for _ in 0..length {
            match (wanted.next(), found.next()) {
                (Some('*'), _) => return true,
                (Some('?'), _) | (None, None) => {}
                (Some(a), Some(b)) if a.eq_ignore_ascii_case(&b) => {}
                _ => return false,
            }
        }
        true
    };

    let (stem_pattern, extension_pattern) = split_extension(pattern);
    let (stem, extension) = split_extension(name);
    part_matches(stem_pattern, stem, 8) && part_matches(extension_pattern, extension, 3)
}
