//! The committed bindings and reference are what the source generates, and each has every function.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

macro_rules! generated {
    ($($name:literal),*) => { [$(($name, include_str!(concat!(env!("OUT_DIR"), "/", $name)))),*] };
}

const GENERATED: [(&str, &str); 8] = generated![
    "qlin.h",
    "qlin_opencl.h",
    "qlin.hpp",
    "qlin_opencl.hpp",
    "qlin.pxd",
    "qlin_opencl.pxd",
    "qlin.f90",
    "reference.md"
];

#[test]
fn are_current() {
    for (name, generated) in GENERATED {
        let path = Path::new(if name.ends_with(".md") { "docs" } else { "include" }).join(name);
        if std::env::var_os("QLIN_UPDATE_BINDINGS").is_some() {
            fs::write(&path, generated).unwrap();
        }
        let is_current = fs::read_to_string(&path).unwrap() == generated;
        assert!(is_current, "{} is stale; run QLIN_UPDATE_BINDINGS=1 cargo test bindings", path.display());
    }
}

/// The lines of the files with this extension that are no comments.
fn code(extension: &str) -> String {
    let files = GENERATED.iter().filter(|(name, _)| name.ends_with(extension));
    let lines = files.flat_map(|(_, text)| text.lines().map(str::trim));
    lines.filter(|line| !line.starts_with(['/', '*', '#', '!'])).collect::<Vec<_>>().join(" ")
}

/// The functions that are declared or called in `code`, where their names follow `before`.
fn functions(code: &str, before: &str) -> BTreeSet<String> {
    let called = |rest: &str| {
        let end = rest.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?;
        rest[end..].starts_with('(').then(|| rest[..end].to_string())
    };
    code.split(&format!("{before}qlin_")).skip(1).filter_map(called).collect()
}

#[test]
fn have_every_function_of_the_c_headers() {
    let in_c = functions(&code(".h"), "");
    assert!(["sdot", "zgemm_batch", "last_error", "import_opencl"].iter().all(|name| in_c.contains(*name)));
    let missing = |found: BTreeSet<String>| in_c.difference(&found).cloned().collect::<Vec<_>>();
    assert_eq!(missing(functions(&code(".pxd"), "")), [""; 0]);
    assert_eq!(missing(functions(&code(".f90"), "function ")), [""; 0]);
    // One overload serves this and izamax.
    assert_eq!(missing(functions(&code(".hpp"), "")), ["idamax_z"]);
}

#[test]
fn give_fortran_arrays_to_every_typed_routine() {
    let (_, header) = GENERATED[0];
    let short_names = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(" qlin_"));
    let called = functions(&code(".f90"), "request%status = ");
    let uncalled: Vec<_> = short_names.map(|(name, _)| name).filter(|name| !called.contains(*name)).collect();
    // The totals of a column-major matrix's columns come from `qlin_reduce`.
    assert_eq!(uncalled, ["columnwise_total_f32", "columnwise_total_f64", "idamax_z"]);
}
