//! Writes `reference.md`: by topic, one entry for each routine with all its forms; then the types.

mod routines;
mod types;

use super::entry_points::Function;
use super::signature::{CType, Parameter, c_type_name};
use std::error::Error;
use std::fs;
use std::path::Path;
use syn::Type;

/// Each with its modules of `src/ffi/api`.
const TOPICS: [(&str, &[&str]); 14] = [
    ("Version and errors", &["library"]),
    ("Devices", &["devices"]),
    ("Queues and events", &["queues"]),
    ("Memory", &["memory"]),
    ("Reductions", &["vectors", "totals"]),
    ("Vector updates", &["updates"]),
    ("Matrix products and triangular solves", &["matrix_vector", "products"]),
    ("Tensors", &["tensors"]),
    ("LU and Cholesky", &["lu", "cholesky"]),
    ("QR and least squares", &["qr"]),
    ("Eigenvalues and singular values", &["spectral"]),
    ("Pivots and scratchpads", &["scratch"]),
    ("Counters and times", &["instruments"]),
    ("Your own OpenCL code (qlin_opencl.h)", &["opencl"]),
];

struct Entry {
    title: String,
    text: String,
}

pub fn write(functions: &[Function], out: &Path) -> Result<(), Box<dyn Error>> {
    let has_topic = |function: &Function| TOPICS.iter().any(|topic| topic.1.contains(&&*function.module));
    if let Some(stray) = functions.iter().find(|function| !has_topic(function)) {
        return Err(format!("{} has no topic in codegen/reference/mod.rs", stray.module).into());
    }
    let entries_of = |module: &&str| routines::entries(module, functions);
    let topics = TOPICS.map(|(topic, modules)| (topic, modules.iter().flat_map(entries_of).collect()));

    let (mut contents, mut sections) = (include_str!("preamble.md").to_string(), String::new());
    for (topic, entries) in topics.into_iter().chain([("Types", types::entries()?)]) {
        let links: Vec<_> = entries.iter().map(|entry| link(&entry.title)).collect();
        contents += &format!("| {} | {} |\n", link(topic), links.join(", "));
        sections += &format!("\n## {topic}\n");
        for Entry { title, text } in entries {
            sections += &format!("\n### {title}\n\n{text}");
        }
    }
    Ok(fs::write(out.join("reference.md"), contents + &sections)?)
}

/// To a heading of this page.
fn link(heading: &str) -> String {
    let anchor = heading.to_lowercase().replace(['(', ')', '.'], "").replace(' ', "-");
    format!("[{}](#{anchor})", heading.trim_start_matches("qlin_"))
}

/// A comment, which is Markdown already.
fn prose(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{}\n", line.trim())).collect()
}

/// As C declares `name`.
fn declaration(name: &impl quote::ToTokens, ty: &Type) -> String {
    spelling(ty) + &Parameter::new(name, ty).name
}

/// What comes before the name.
fn spelling(ty: &Type) -> String {
    let Type::Ptr(pointer) = ty else {
        return match &*CType::of(ty).base {
            "T :: Real" => "Real ".into(),
            "T :: Argument" => "Scalar ".into(),
            base => format!("{} ", c_type_name(base)),
        };
    };
    match (spelling(&pointer.elem), pointer.const_token) {
        (pointee, None) => format!("{pointee}*"),
        (pointee, _) if pointee.ends_with('*') => format!("{pointee}const *"),
        (pointee, _) => format!("const {pointee}*"),
    }
}
