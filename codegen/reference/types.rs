//! The entries of the header's structs, enums and constants.

use super::super::TYPES;
use super::super::signature::doc_lines;
use super::{Entry, declaration, prose};
use quote::ToTokens;
use syn::{Attribute, Expr, Field, Ident, Item, Variant};

/// An enumerator, a field or a constant as C has it, and its comment.
type Member = (String, String);

pub fn entries() -> syn::Result<Vec<Entry>> {
    let (mut entries, mut constants) = (Vec::new(), Vec::new());
    for source in TYPES {
        for item in syn::parse_file(source)?.items {
            match item {
                Item::Const(item) => constants.push(constant(&item.ident, &item.expr, &item.attrs)),
                Item::Enum(item) => {
                    entries.push(entry(&item.ident, &item.attrs, item.variants.iter().map(enumerator)))
                }
                Item::Struct(item) if item.ident != "Unchecked" => {
                    entries.push(entry(&item.ident, &item.attrs, item.fields.iter().filter_map(field)))
                }
                _ => {}
            }
        }
    }
    entries.push(Entry { title: "Constants".into(), text: list(&constants) });
    Ok(entries)
}

fn entry(name: &Ident, attributes: &[Attribute], members: impl Iterator<Item = Member>) -> Entry {
    let mut paragraphs = vec![prose(&doc_lines(attributes)), list(&Vec::from_iter(members))];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Entry { title: name.to_string(), text: paragraphs.join("\n") }
}

fn enumerator(variant: &Variant) -> Member {
    let (_, value) = variant.discriminant.as_ref().expect("a C enum states its values");
    constant(&variant.ident, value, &variant.attrs)
}

fn constant(name: &Ident, value: &Expr, attributes: &[Attribute]) -> Member {
    (format!("`{name}` = {}", value.to_token_stream().to_string().replace(' ', "")), remark(attributes))
}

/// A handle's field has no name, and C does not see it.
fn field(field: &Field) -> Option<Member> {
    Some((format!("`{}`", declaration(field.ident.as_ref()?, &field.ty)), remark(&field.attrs)))
}

fn remark(attributes: &[Attribute]) -> String {
    doc_lines(attributes).concat()
}

/// Neighbours that have no comment share a line.
fn list(members: &[Member]) -> String {
    let line = |group: &[Member]| {
        let names: Vec<_> = group.iter().map(|(name, _)| &**name).collect();
        let (_, remark) = &group[0];
        format!("- {}{}{remark}\n", names.join(", "), if remark.is_empty() { "" } else { ":" })
    };
    members.chunk_by(|a, b| a.1.is_empty() && b.1.is_empty()).map(line).collect()
}
