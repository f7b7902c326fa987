//! The C headers' constants, structs and functions, as Fortran declares them.

use super::super::TYPES;
use super::super::entry_points::Function;
use super::super::signature::{CType, Parameter, doc_lines};
use super::super::text::comment;
use super::{declarations, statement};
use quote::ToTokens;
use syn::{Attribute, Expr, Fields, Ident, Item, ItemStruct};

const STRUCTS: [&str; 4] = ["qlin_deps", "qlin_tensor", "qlin_device_info", "qlin_counters"];

pub fn types() -> syn::Result<String> {
    let mut text = String::new();
    for source in TYPES {
        for item in syn::parse_file(source)?.items {
            match item {
                Item::Const(item) => text += &format!("\n{}", constant(&item.attrs, &item.ident, &item.expr)),
                Item::Enum(item) => {
                    text += &format!("\n    ! {}\n{}", item.ident, comment("    !", &doc_lines(&item.attrs)));
                    for variant in &item.variants {
                        let (_, value) = variant.discriminant.as_ref().expect("a C enum states its values");
                        text += &constant(&variant.attrs, &variant.ident, value);
                    }
                }
                Item::Struct(item @ ItemStruct { fields: Fields::Named(_), .. }) => {
                    text += &derived_type(&item)
                }
                _ => {}
            }
        }
    }
    Ok(text)
}

fn constant(attributes: &[Attribute], name: &Ident, value: &Expr) -> String {
    let value = value.to_token_stream().to_string().replace(' ', "");
    comment("    !", &doc_lines(attributes))
        + &format!("    integer(c_int32_t), parameter :: {name} = {value}\n")
}

/// Pointers and sizes in bytes start as NULL and 0, so a constructor names only what it needs.
fn derived_type(item: &ItemStruct) -> String {
    assert!(STRUCTS.iter().any(|known| item.ident == known), "add {} to STRUCTS", item.ident);
    let mut text =
        format!("\n{}    type, bind(c) :: {}\n", comment("    !", &doc_lines(&item.attrs)), item.ident);
    for field in &item.fields {
        let Parameter { name, ty } = Parameter::new(&field.ident, &field.ty);
        let initial = match (&*ty.base, ty.depth) {
            (_, 1..) => " = c_null_ptr",
            ("usize", _) => " = 0",
            _ => "",
        };
        text += &comment("        !", &doc_lines(&field.attrs));
        text += &format!("        {} :: {name}{initial}\n", value_type(&ty));
    }
    text + "    end type\n"
}

pub fn functions(functions: &[Function]) -> String {
    let interface = |function: &Function| {
        let (name, parameters) = (function.c_name(), function.c_parameters());
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let mut dummies: Vec<_> = parameters.iter().map(|one| dummy(one, function.is_operation)).collect();
        dummies.push((value_type(&function.c_returns()), name.clone()));
        statement(&format!("        function {name}("), &names, ") bind(c)")
            + "            import\n"
            + &declarations("            ", &dummies)
            + "        end function\n"
    };
    functions.iter().map(interface).collect::<Vec<_>>().join("\n")
}

/// An operation's arrays are addresses: a compiler may pack what is passed as `a(*)`, on the host.
fn dummy(parameter: &Parameter, is_operation: bool) -> (String, String) {
    let Parameter { name, ty } = parameter;
    let element = element_type(&ty.base);
    let (attributes, bounds) = match (&*ty.base, ty.depth, ty.is_const) {
        (_, 0, _) => (format!("{element}, value"), ""),
        _ if parameter.is_coefficient() => (format!("{element}, intent(in)"), ""),
        (base, 1, true) if STRUCTS.contains(&base) => (format!("{element}, intent(in), optional"), ""),
        ("c_char", 1, _) => (format!("{element}, intent(in), optional"), "(*)"),
        (_, 2, true) => ("type(c_ptr), intent(in)".into(), "(*)"),
        (_, 2, false) => ("type(c_ptr), intent(out)".into(), ""),
        (base, ..) if is_operation || matches!(base, "c_void" | "qlin_queue" | "qlin_event") => {
            ("type(c_ptr), value".into(), "")
        }
        (_, _, true) => (format!("{element}, intent(in)"), "(*)"),
        (_, _, false) => (format!("{element}, intent(out)"), ""),
    };
    (attributes, format!("{name}{bounds}"))
}

fn value_type(ty: &CType) -> String {
    if ty.depth == 0 { element_type(&ty.base) } else { "type(c_ptr)".into() }
}

pub fn element_type(rust: &str) -> String {
    match rust {
        "f32" => "real(c_float)",
        "f64" => "real(c_double)",
        "qlin_complex_float" => "complex(c_float_complex)",
        "qlin_complex_double" => "complex(c_double_complex)",
        "i8" => "integer(c_int8_t)",
        "i16" => "integer(c_int16_t)",
        "i64" => "integer(c_int64_t)",
        "usize" => "integer(c_size_t)",
        "c_int" => "integer(c_int)",
        "c_char" => "character(kind=c_char)",
        "bool" => "logical(c_bool)",
        "cl_command_queue" | "cl_mem" | "c_void" => "type(c_ptr)",
        _ if STRUCTS.contains(&rust) => return format!("type({rust})"),
        "i32" | "u32" => "integer(c_int32_t)",
        _ if rust.starts_with("qlin_") => "integer(c_int32_t)",
        _ => panic!("{rust} has no Fortran type"),
    }
    .into()
}
