//! The zipped XML that XLSX and ODS files are made of, read as a stream.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read, Take};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::{Limits, ReadFailure};

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";

/// The longest tag or run of text. A spreadsheet allows 32,767 characters in a cell.
const MAX_TOKEN_BYTES: u64 = 1024 * 1024;
const MAX_DEPTH: usize = 64;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each part's position, by its name as [`plain`] writes it.
    parts: HashMap<String, usize>,
    limit: u64,
    unpacked: u64,
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8], limits: Limits) -> Result<Self, ReadFailure> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ReadFailure::Damaged)?;
        let names = (0..archive.len()).filter_map(|at| Some((plain(&archive.name_for_index(at)?.ok()?), at)));
        let parts = names.collect();
        Ok(Self { archive, parts, limit: limits.unpacked_bytes, unpacked: 0 })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.parts.contains_key(&plain(name))
    }

    /// The bytes of the archive's only text table, which is how some forms' answers are downloaded.
    pub(super) fn lone_table(&mut self) -> Result<Vec<u8>, ReadFailure> {
        let is_table =
            |name: &&String| !name.starts_with("__macosx/") && (name.ends_with(".csv") || name.ends_with(".tsv"));
        let [name] = &self.parts.keys().filter(is_table).cloned().collect::<Vec<_>>()[..] else {
            return Err(ReadFailure::Format);
        };
        let mut bytes = Vec::new();
        self.source(name)?.read_to_end(&mut bytes).map_err(|_| ReadFailure::Damaged)?;
        Ok(bytes)
    }

    /// A part's declared size is charged before any of it is unpacked, and nothing past that size is read.
    fn source(&mut self, name: &str) -> Result<Box<dyn Read + '_>, ReadFailure> {
        let position = *self.parts.get(&plain(name)).ok_or(ReadFailure::Damaged)?;
        let part = self.archive.by_index(position).map_err(|_| ReadFailure::Damaged)?;
        let size = part.size();
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > self.limit {
            return Err(ReadFailure::UnpackedSize(self.limit));
        }
        // One byte more lets the archive reach the end of the part, where it compares checksums.
        Ok(Box::new(part.take(size.saturating_add(1))))
    }

    pub(super) fn part(&mut self, name: &str) -> Result<Xml<'_>, ReadFailure> {
        let source = self.source(name)?;
        let mut reader = Reader::from_reader(BufReader::new(source).take(0));
        reader.config_mut().expand_empty_elements = true;
        Ok(Xml { reader, buffer: Vec::new(), depth: 0 })
    }
}

/// Programs differ in the case and the slashes of a part's name.
fn plain(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_lowercase()
}

/// One XML part, in bounded memory.
pub(super) struct Xml<'a> {
    reader: Reader<Take<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
    depth: usize,
}

enum Node<'a> {
    Start(Tag<'a>),
    End,
    Text(Cow<'a, str>),
    Other,
}

/// How deep an element lies; it names the element whose children are wanted.
#[derive(Clone, Copy)]
pub(super) struct Depth(usize);

/// An element's opening tag.
pub(super) struct Tag<'a> {
    start: BytesStart<'a>,
    pub(super) depth: Depth,
}

impl Tag<'_> {
    /// Without its namespace prefix, which differs between programs.
    pub(super) fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    /// The value of the first attribute with this name, whatever its prefix.
    pub(super) fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let [value] = self.get_all([name]);
        value
    }

    /// The same for several names, in one pass.
    pub(super) fn get_all<const N: usize>(&self, names: [&str; N]) -> [Option<Cow<'_, str>>; N] {
        let mut values = [const { None }; N];
        for attribute in self.start.attributes().with_checks(false).map_while(Result::ok) {
            let key = attribute.key.local_name().into_inner();
            for (value, name) in values.iter_mut().zip(names) {
                if value.is_none() && key.bytes().eq(name.bytes()) {
                    *value = attribute.normalized_value(XmlVersion::Implicit1_0).ok();
                }
            }
        }
        values
    }

    pub(super) fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    pub(super) fn is_true(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

impl Xml<'_> {
    /// Stands for the whole part.
    pub(super) const ROOT: Depth = Depth(0);

    /// Calls `visit` with each element inside `parent`, at any depth, until `parent` closes. To read an element's
    /// content, `visit` returns `Some`: the walk stops there and gives that back, and can be resumed.
    pub(super) fn find<T>(
        &mut self,
        parent: Depth,
        mut visit: impl FnMut(&Tag<'_>) -> Option<T>,
    ) -> Result<Option<T>, ReadFailure> {
        while self.depth >= parent.0 {
            match self.next_node()? {
                Some(Node::Start(tag)) if let Some(found) = visit(&tag) => return Ok(Some(found)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// Passes over the rest of an element.
    pub(super) fn skip(&mut self, element: Depth) -> Result<(), ReadFailure> {
        self.find(element, |_| None::<()>).map(drop)
    }

    /// Appends the text inside `element`. An inner element adds what `stand_in` gives for it, before its own text.
    pub(super) fn text(
        &mut self,
        element: Depth,
        text: &mut String,
        stand_in: impl Fn(&Tag<'_>) -> &'static str,
    ) -> Result<(), ReadFailure> {
        while self.depth >= element.0 {
            match self.next_node()?.ok_or(ReadFailure::Damaged)? {
                Node::Start(tag) => text.push_str(stand_in(&tag)),
                Node::Text(more) => text.push_str(&more),
                Node::End | Node::Other => {}
            }
            if text.len() as u64 > MAX_TOKEN_BYTES {
                return Err(ReadFailure::Damaged);
            }
        }
        Ok(())
    }

    #[inline]
    fn next_node(&mut self) -> Result<Option<Node<'_>>, ReadFailure> {
        self.buffer.clear();
        self.reader.get_mut().set_limit(MAX_TOKEN_BYTES);
        let event = self.reader.read_event_into(&mut self.buffer).map_err(|_| ReadFailure::Damaged)?;
        if self.reader.get_ref().limit() == 0 || self.depth > MAX_DEPTH {
            return Err(ReadFailure::Damaged);
        }
        Ok(Some(match event {
            Event::Start(start) => {
                self.depth += 1;
                Node::Start(Tag { start, depth: Depth(self.depth) })
            }
            Event::End(_) => {
                self.depth = self.depth.checked_sub(1).ok_or(ReadFailure::Damaged)?;
                Node::End
            }
            Event::Text(text) => Node::Text(text.into_inner()),
            Event::CData(text) => Node::Text(text.into_inner()),
            Event::GeneralRef(entity) => Node::Text(match entity.resolve_char_ref() {
                Ok(Some(c)) => c.to_string().into(),
                _ => quick_xml::escape::resolve_xml_entity(&entity).ok_or(ReadFailure::Damaged)?.into(),
            }),
            Event::Eof if self.depth == 0 => return Ok(None),
            Event::Eof => return Err(ReadFailure::Damaged),
            _ => Node::Other,
        }))
    }
}
