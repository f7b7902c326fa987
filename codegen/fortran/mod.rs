//! Writes `qlin.f90`: module `qlin_c` mirrors the C headers, the hand-written modules describe arrays
//! to it, and module `qlin` offers both, with a generic procedure for each routine.

mod arrays;
mod interfaces;
mod shapes;

use super::VERSION;
use super::entry_points::Function;
use super::text::wrapped;
use std::error::Error;
use std::fs;
use std::path::Path;

/// The elements of device arrays and tensors, each with a name for its procedures, and Rust's.
const ELEMENTS: [(&str, &str); 9] = [
    ("bool", "bool"),
    ("i8", "i8"),
    ("i16", "i16"),
    ("i32", "i32"),
    ("i64", "i64"),
    ("f32", "f32"),
    ("f64", "f64"),
    ("c32", "qlin_complex_float"),
    ("c64", "qlin_complex_double"),
];

/// Of an array from `qlin_allocate`. `deallocate.f90` lists the ranks.
const MAX_RANK: usize = 7;

pub fn write(functions: &[Function], out: &Path) -> Result<(), Box<dyn Error>> {
    let by_hand = [
        include_str!("calls.f90"),
        include_str!("descriptors.f90"),
        include_str!("operands.f90"),
        include_str!("views.f90"),
        &tensors(),
        &storage(),
    ]
    .join("\n");
    let is_by_hand = |name: &str| by_hand.contains(&format!("interface {name}\n"));
    let mut generics: Vec<arrays::Generic> = Vec::new();
    for function in functions {
        if arrays::suits(function, functions) && !is_by_hand(&format!("qlin_{}", function.routine)) {
            arrays::add(&mut generics, function, functions).map_err(|problem| {
                format!("{} has no Fortran form: {problem}. See src/ffi/api/mod.rs.", function.routine)
            })?;
        }
    }

    let is_taken = |name: &String| is_by_hand(name) || generics.iter().any(|generic| generic.name == *name);
    let taken = functions.iter().map(Function::c_name).filter(is_taken);
    let renamed: Vec<_> = taken.map(|name| format!("{name}_c => {name}")).collect();
    let module = include_str!("qlin.f90")
        .replace("    @USE_C@\n", &statement("    use qlin_c, ", &renamed, ""))
        .replace("@INTERFACES@\n", &generics.iter().map(arrays::Generic::interface).collect::<String>())
        .replace("@PROCEDURES@\n", &generics.iter().map(|generic| &*generic.procedures).collect::<String>());
    let c_module = include_str!("qlin_c.f90")
        .replace("@VERSION@", VERSION)
        .replace("@TYPES@\n", &interfaces::types()?)
        .replace("@INTERFACES@\n", &interfaces::functions(functions));
    Ok(fs::write(out.join("qlin.f90"), [c_module, by_hand, module].join("\n"))?)
}

/// Fortran has no templates, so procedures are repeated for each element type.
fn typed(template: &str, (name, rust): (&str, &str)) -> String {
    template.replace("@NAME@", name).replace("@TYPE@", &interfaces::element_type(rust))
}

/// In an interface, `@copy@` stands for the typed forms of `copy`.
fn tensors() -> String {
    let expand = |line: &str| match line.strip_prefix("        @").and_then(|rest| rest.strip_suffix('@')) {
        Some(routine) => {
            statement("        module procedure ", &ELEMENTS.map(|(name, _)| format!("{routine}_{name}")), "")
        }
        None => format!("{line}\n"),
    };
    let procedures = ELEMENTS.map(|element| typed(include_str!("typed_outputs.f90"), element)).join("\n");
    include_str!("tensors.f90").replace("@PROCEDURES@\n", &procedures).lines().map(expand).collect()
}

/// Allocation is repeated for each rank too:
/// gfortran warns of an undefined pointer that is passed as one of assumed rank.
fn storage() -> String {
    let (mut allocators, mut deallocators, mut procedures) = (Vec::new(), Vec::new(), Vec::new());
    for element @ (name, _) in ELEMENTS {
        for rank in 0..=MAX_RANK {
            let (bounds, shape) = match rank {
                0 => (String::new(), ""),
                _ => (format!("({})", vec![":"; rank].join(", ")), ", counts"),
            };
            let template = typed(include_str!("allocate.f90"), element).replace("@RANK@", &rank.to_string());
            procedures.push(template.replace("@BOUNDS@", &bounds).replace("@SHAPE@", shape));
            allocators.push(format!("allocate_{name}_{rank}"));
        }
        procedures.push(typed(include_str!("deallocate.f90"), element));
        deallocators.push(format!("deallocate_{name}"));
    }
    include_str!("storage.f90")
        .replace("        @ALLOCATORS@\n", &statement("        module procedure ", &allocators, ""))
        .replace("        @DEALLOCATORS@\n", &statement("        module procedure ", &deallocators, ""))
        .replace("@PROCEDURES@\n", &procedures.join("\n"))
}

fn statement(head: &str, items: &[String], tail: &str) -> String {
    wrapped(head, items, tail, " &")
}

/// Declares the names, each after its attributes; neighbours with the same attributes share a line.
fn declarations(indent: &str, variables: &[(String, String)]) -> String {
    let line = |group: &[(String, String)]| {
        let names: Vec<_> = group.iter().map(|(_, name)| name.clone()).collect();
        statement(&format!("{indent}{} :: ", group[0].0), &names, "")
    };
    variables.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}
