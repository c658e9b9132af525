//! How the parts of an XLSX package find each other.

use super::ReadFailure;
use super::builder::MAX_SHEETS;
use super::package::{Package, Xml};

pub(super) struct Relationship {
    pub(super) id: String,
    /// The last word of its type, such as `styles`.
    pub(super) kind: String,
    /// From the root of the package.
    pub(super) path: String,
}

/// The relationships of the part at `path` that a reader has use for. The package's own are those of the empty path.
pub(super) fn of(package: &mut Package<'_>, path: &str) -> Result<Vec<Relationship>, ReadFailure> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let list = resolved(folder, &format!("_rels/{name}.rels"));
    let mut found = Vec::new();
    if !package.has(&list) {
        return Ok(found);
    }
    let too_many = package.part(&list)?.find(Xml::ROOT, |tag| {
        let kind = tag.get("Type")?.rsplit('/').next()?.to_owned();
        if kind.ends_with("heet")
            || ["officeDocument", "styles", "sharedStrings", "table", "comments"].contains(&kind.as_str())
        {
            found.push(Relationship {
                id: tag.get("Id")?.into_owned(),
                kind,
                path: resolved(folder, &tag.get("Target")?),
            });
        }
        (found.len() > 2 * MAX_SHEETS).then_some(ReadFailure::Sheets)
    })?;
    too_many.map_or(Ok(found), Err)
}

fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with(['/', '\\']) { "" } else { folder };
    let mut names = Vec::new();
    for name in start.split('/').chain(target.split(['/', '\\'])) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}
