//! Writes `qlin.hpp` and `qlin_opencl.hpp`: the hand-written types, then a wrapper for each C function
//! that those do not call.

use super::entry_points::Function;
use super::signature::{CType, Parameter, c_type_name};
use super::text::{comment, wrapped};
use std::path::Path;
use std::{fs, io};

const BY_HAND: [&str; 4] = [
    include_str!("preamble.hpp"),
    include_str!("queues.hpp"),
    include_str!("buffers.hpp"),
    include_str!("tensors.hpp"),
];

/// Tensors of any other name are outputs.
const INPUT_TENSORS: [&str; 2] = ["src", "values"];

pub fn write(functions: &[Function], out: &Path) -> io::Result<()> {
    let by_hand = BY_HAND.join("\n");
    let (mut general, mut opencl) = (by_hand.clone(), include_str!("preamble_opencl.hpp").to_string());
    // Overloads that return their result may differ in nothing else; the first is kept.
    let mut returning = Vec::new();
    let mut previous = "";
    for function in functions {
        if function.is_alias(functions) || by_hand.contains(&format!("{}(", function.c_name())) {
            continue;
        }
        let text = if function.needs_opencl() { &mut opencl } else { &mut general };
        *text += "\n";
        if function.routine != previous {
            *text += &comment("///", &function.doc_lines());
        }
        previous = &function.routine;
        for name in &function.overloads {
            *text += &match function.is_operation {
                true => operation(name, function, &mut returning),
                false => plain(name, function),
            };
        }
    }
    fs::write(out.join("qlin.hpp"), general + "\n} // namespace qlin\n\n#endif // QLIN_HPP\n")?;
    fs::write(out.join("qlin_opencl.hpp"), opencl + "\n} // namespace qlin\n\n#endif // QLIN_OPENCL_HPP\n")
}

/// One form that makes no event, one that takes events and returns its own, and perhaps one that
/// returns `result`.
fn operation(name: &str, function: &Function, returning: &mut Vec<String>) -> String {
    let c_name = function.c_name();
    let mut parameters = function.c_parameters();
    parameters.pop();
    let (declared, passed): (Vec<_>, Vec<_>) = parameters.iter().map(|one| input(one, &parameters)).unzip();
    let declared: Vec<_> = declared.into_iter().flatten().collect();
    let call = |deps: &str| checked_call(&c_name, &[&passed[..], &[deps.into()]].concat());

    let defaulted = |declaration: &String| declaration.replace("uint32_t flags", "uint32_t flags = 0");
    let mut text =
        definition("void", name, &Vec::from_iter(declared.iter().map(defaulted)), &call("nullptr"));
    text += &definition(
        "event",
        name,
        &[&declared[..], &["const event_list &after".into()]].concat(),
        &format!("    detail::deps deps(after);\n{}    return deps.done();\n", call("deps.get()")),
    );
    if let Some(result) = parameters.last().filter(|last| last.name == "result") {
        let (declared, ty) = (&declared[..declared.len() - 1], type_name(&result.ty.base));
        let signature = format!("{name}{declared:?}");
        if !returning.contains(&signature) {
            returning.push(signature);
            let call =
                checked_call(&c_name, &[&passed[..passed.len() - 1], &["&result, nullptr".into()]].concat());
            text +=
                &definition(ty, name, declared, &format!("    {ty} result{{}};\n{call}    return result;\n"));
        }
    }
    text
}

/// A function that is no operation returns what C writes through pointers.
fn plain(name: &str, function: &Function) -> String {
    let parameters = function.c_parameters();
    let (mut declared, mut passed, mut locals) = (Vec::new(), Vec::new(), String::new());
    let (mut types, mut values) = (Vec::new(), Vec::new());
    for parameter in &parameters {
        if let Some((ty, local, value)) = output(parameter) {
            locals += &format!("    {local}{{}};\n");
            passed.push(format!("&{}", parameter.name));
            types.push(ty);
            values.push(value);
        } else {
            let (declaration, argument) = input(parameter, &parameters);
            declared.extend(declaration);
            passed.push(argument);
        }
    }
    let (c_name, returns) = (function.c_name(), function.c_returns());
    if returns.base != "qlin_status" {
        let body = wrapped(&format!("    return {c_name}("), &passed, ");", "");
        return definition(declaration(&returns, "").trim_end(), name, &declared, &body);
    }
    let (returns, last_line) = match &values[..] {
        [] => ("void".into(), String::new()),
        [value] => (types.concat(), format!("    return {value};\n")),
        _ => {
            (format!("std::tuple<{}>", types.join(", ")), format!("    return {{{}}};\n", values.join(", ")))
        }
    };
    definition(&returns, name, &declared, &(locals + &checked_call(&c_name, &passed) + &last_line))
}

/// A parameter's C++ declaration, unless it is implied, and what C is given for it.
fn input(parameter: &Parameter, all: &[Parameter]) -> (Option<String>, String) {
    let Parameter { name, ty } = parameter;
    if let Some(list) = name.strip_prefix("n_").filter(|list| all.iter().any(|other| other.name == *list)) {
        return (None, format!("detail::count({list})"));
    }
    let (declared, passed) = match (&*ty.base, ty.depth) {
        _ if parameter.is_coefficient() && ty.is_complex() => {
            (format!("{} {name}", type_name(&ty.base)), format!("&{name}"))
        }
        ("qlin_queue", 1) => (format!("queue_ref {name}"), format!("{name}.get()")),
        ("qlin_event", 1) => (format!("event_ref {name}"), format!("{name}.get()")),
        ("qlin_tensor", 1) => {
            let class = if INPUT_TENSORS.contains(&&**name) { "const_tensor" } else { "tensor" };
            (format!("const {class} &{name}"), format!("detail::c_tensor({name}).get()"))
        }
        ("qlin_tensor", 2) => {
            (format!("const tensor_list &{name}"), format!("detail::c_tensors({name}).get()"))
        }
        ("i32", 1) if name == "axes" => ("const axis_list &axes".into(), "axes.data()".into()),
        _ => (declaration(ty, name), name.clone()),
    };
    (Some(declared), passed)
}

/// If C writes through this parameter: the type to return, the variable that C writes, and the value.
fn output(Parameter { name, ty }: &Parameter) -> Option<(String, String, String)> {
    let base = type_name(&ty.base);
    let owner = match (&*ty.base, ty.depth) {
        (_, 0) | ("qlin_queue" | "qlin_event" | "c_void", 1) => return None,
        _ if ty.is_const => return None,
        (_, 1) => return Some((base.into(), format!("{base} {name}"), name.clone())),
        ("c_char", _) => return Some(("const char *".into(), format!("const char *{name}"), name.clone())),
        ("qlin_queue", _) => "qlin::queue".into(),
        _ => format!("allocation<{base}>"),
    };
    Some((owner.clone(), format!("{base} *{name}"), format!("{owner}({name})")))
}

fn definition(returns: &str, name: &str, parameters: &[String], body: &str) -> String {
    let head = format!("inline {returns} {name}(").replace("* ", "*");
    wrapped(&head, parameters, ") {", "") + body + "}\n"
}

fn checked_call(c_name: &str, arguments: &[String]) -> String {
    wrapped(&format!("    check({c_name}("), arguments, "));", "")
}

fn declaration(ty: &CType, name: &str) -> String {
    format!(
        "{}{} {}{name}",
        if ty.is_const { "const " } else { "" },
        type_name(&ty.base),
        "*".repeat(ty.depth)
    )
}

fn type_name(rust: &str) -> &str {
    match rust {
        "qlin_complex_float" => "std::complex<float>",
        "qlin_complex_double" => "std::complex<double>",
        _ => c_type_name(rust),
    }
}
