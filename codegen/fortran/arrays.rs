//! The generic procedures. Each specific describes its arrays, reads the sizes from them, checks
//! every shape, and calls the single or the batched C function; `operands.f90` has the logic.

use super::super::entry_points::Function;
use super::super::signature::Parameter;
use super::super::text::comment;
use super::interfaces::element_type;
use super::shapes::{Names, Shape};
use super::{declarations, statement};

const INDENT: &str = "        ";

#[derive(Default)]
pub struct Generic {
    pub name: String,
    pub procedures: String,
    docs: String,
    /// Those that `procedures` defines, and those that it shares with another generic.
    specifics: Vec<String>,
    borrowed: Vec<String>,
}

impl Generic {
    pub fn interface(&self) -> String {
        format!("\n{}    interface {}\n", self.docs, self.name)
            + &statement("        module procedure ", &[&self.borrowed[..], &self.specifics].concat(), "")
            + "    end interface\n"
            + &statement("    private :: ", &self.specifics, "")
    }
}

/// Whether it is an operation on elements, not bytes, and no other function's specific serves for it.
pub fn suits(function: &Function, functions: &[Function]) -> bool {
    function.is_operation
        && !function.is_alias(functions)
        && !functions.iter().any(|single| function.is_batch_of(single))
        && function.operands().iter().all(|parameter| parameter.ty.base != "c_void")
}

pub fn add(generics: &mut Vec<Generic>, function: &Function, functions: &[Function]) -> Result<(), String> {
    let batched = functions.iter().find(|other| other.is_batch_of(function));
    for overload in &function.overloads {
        // A tensor routine takes arrays of any type, so no overload could be told from it.
        let is_taken = functions.iter().any(|other| other.short_name == *overload);
        let name = format!("qlin_{}", if is_taken { &function.routine } else { overload });
        let position = generics.iter().position(|generic| generic.name == name).unwrap_or_else(|| {
            let docs = comment("    !", &function.doc_lines());
            generics.push(Generic { name, docs, ..Generic::default() });
            generics.len() - 1
        });
        let generic = &mut generics[position];
        if *overload == function.overloads[0] {
            generic.procedures += &Specific::new(function, batched)?.source(&generic.name)?;
            generic.specifics.push(function.short_name.clone());
        } else {
            generic.borrowed.push(function.short_name.clone());
        }
    }
    Ok(())
}

struct Specific<'a> {
    single: &'a Function,
    batched: Option<&'a Function>,
    sizes: Vec<String>,
    /// The arrays and settings, in C's order.
    arguments: Vec<(Parameter, Role)>,
}

enum Role {
    /// With the name of its form in `operands.f90`.
    Array(Shape, &'static str),
    /// With its default, if it has one.
    Setting(Option<&'static str>),
    /// A setting that the caller does not pass, with how it follows from the arrays.
    Implied(&'static str),
}

impl<'a> Specific<'a> {
    fn new(single: &'a Function, batched: Option<&'a Function>) -> Result<Self, String> {
        let parameters = single.operands();
        let all: Vec<_> = parameters.iter().map(|parameter| parameter.name.clone()).collect();
        let has = |prefix: &str, array: &str| all.contains(&format!("{prefix}{array}"));
        let has_matrix = all.iter().any(|name| has("ld", name));
        let (sizes, given): (Vec<_>, Vec<_>) = parameters
            .into_iter()
            .filter(|parameter| derived(&parameter.name, &all).is_none())
            .partition(|parameter| parameter.ty.base == "i64" && parameter.ty.depth == 0);
        let sizes: Vec<_> = sizes.into_iter().map(|size| size.name).collect();
        let options = Vec::from_iter(given.iter().filter(|one| !is_array(one)).map(|one| one.name.clone()));
        let names = Names { sizes: &sizes, options: &options };

        let mut arguments = Vec::new();
        for parameter in given {
            let name = &parameter.name;
            let role = if parameter.ty.base == "qlin_tensor" {
                return Err("it takes tensors, and codegen/fortran/tensors.f90 lacks it".into());
            } else if is_array(&parameter) {
                let shape = Shape::of(single, name, has("inc", name), &names)?;
                let form = match (&shape.extents[..], has("ld", name), has("inc", name)) {
                    ([], false, false) => "as_value",
                    ([_], false, false) => "as_packed_vector",
                    ([_], false, true) => "as_vector",
                    ([_, columns], true, false) if columns == "nrhs" => "as_right_hand_sides",
                    ([_, _], true, false) => "as_matrix",
                    _ => return Err(format!("the shape of {name} disagrees with ld{name} and inc{name}")),
                };
                Role::Array(shape, form)
            } else if parameter.ty.base == "qlin_svd_job" {
                Role::Implied("request%svd_job(u_, vt_)")
            } else {
                Role::Setting(default(&parameter, has_matrix))
            };
            arguments.push((parameter, role));
        }
        Ok(Self { single, batched, sizes, arguments })
    }

    fn arrays(&self) -> impl Iterator<Item = (&Parameter, &Shape, &str)> {
        self.arguments.iter().filter_map(|(parameter, role)| match role {
            Role::Array(shape, form) => Some((parameter, shape, *form)),
            _ => None,
        })
    }

    fn source(&self, generic: &str) -> Result<String, String> {
        let may_batch = if self.batched.is_some() { ", may_batch=.true." } else { "" };
        let mut body = format!("call request%start('{generic}', queue, after{may_batch})\n");
        for (Parameter { name, ty }, _, form) in self.arrays() {
            let (bytes, access) = (element_bytes(&ty.base)?, if ty.is_const { "input" } else { "output" });
            body += &format!("call request%describe({name}_, '{name}', {name}, {bytes}, {form}, {access})\n");
        }
        for (Parameter { name, .. }, role) in &self.arguments {
            body += &match role {
                Role::Setting(None) => format!("{name}_ = {name}\n"),
                Role::Setting(Some(value)) => {
                    format!("{name}_ = {value}\nif (present({name})) {name}_ = {name}\n")
                }
                Role::Implied(value) => format!("{name}_ = {value}\n"),
                Role::Array(..) => String::new(),
            };
        }
        let transpose =
            |shape: &Shape| shape.transpose.as_ref().map_or(String::new(), |name| format!(", {name}"));
        for size in &self.sizes {
            let source =
                self.arrays().filter(|(_, shape, _)| !shape.is_optional).find_map(|(array, shape, _)| {
                    let axis = shape.extents.iter().position(|extent| extent == size)? + 1;
                    Some(format!("{size} = {}_%extent({axis}{})\n", array.name, transpose(shape)))
                });
            body += &source.ok_or(format!("{size} is no extent of an array that must be given"))?;
        }
        let mut body: String = body.lines().map(|line| format!("{INDENT}{line}\n")).collect();
        for (Parameter { name, .. }, shape, _) in self.arrays() {
            let mut extents = shape.extents.clone();
            extents.extend(shape.transpose.as_ref().map(|name| format!("transposed={name}")));
            body += &statement(
                &format!("{INDENT}call request%expect("),
                &[vec![format!("{name}_")], extents].concat(),
                ")",
            );
        }
        if let Some(batched) = self.batched {
            body += &self.call("request%is_ready_batch()", batched)?;
        }
        body += &self.call("request%is_ready_single()", self.single)?;
        Ok(format!(
            "\n{}\n{body}{INDENT}call request%finish(done, stat, errmsg)\n    end subroutine\n",
            self.heading()
        ))
    }

    /// The required arguments, then the optional ones, each in C's order; then the locals.
    fn heading(&self) -> String {
        let (mut required, mut optional, mut locals) = (Vec::new(), Vec::new(), Vec::new());
        for (Parameter { name, ty }, role) in &self.arguments {
            let element = element_type(&ty.base);
            let (attributes, is_optional, local) = match role {
                Role::Array(shape, _) => {
                    let intent = if ty.is_const { "in" } else { "inout" };
                    let attributes = format!("{element}, dimension(..), target, intent({intent})");
                    (attributes, shape.is_optional, "type(operand)".into())
                }
                Role::Setting(default) => {
                    let given = if ty.base == "bool" { "logical" } else { &element };
                    (format!("{given}, intent(in)"), default.is_some(), element)
                }
                Role::Implied(_) => {
                    locals.push((element, format!("{name}_")));
                    continue;
                }
            };
            match is_optional {
                true => optional.push((attributes + ", optional", name.clone())),
                false => required.push((attributes, name.clone())),
            }
            locals.push((local, format!("{name}_")));
        }
        let fixed = |attributes: &str, name: &str| (attributes.to_string(), name.to_string());
        let mut dummies = [vec![fixed("type(qlin_queue), intent(in)", "queue")], required, optional].concat();
        dummies.extend([
            fixed("type(qlin_event), dimension(:), intent(in), optional", "after"),
            fixed("type(qlin_event), intent(inout), optional", "done"),
            fixed("integer, intent(out), optional", "stat"),
            fixed("character(*), intent(inout), optional", "errmsg"),
        ]);
        locals.sort_by(|a, b| a.0.cmp(&b.0));
        locals.extend(self.sizes.iter().map(|size| fixed("integer(c_int64_t)", size)));
        locals.push(fixed("type(array_call), target", "request"));
        let names: Vec<_> = dummies.iter().map(|(_, name)| name.clone()).collect();
        statement(&format!("    subroutine {}(", self.single.short_name), &names, ")")
            + &declarations(INDENT, &[dummies, locals].concat())
    }

    fn call(&self, condition: &str, function: &Function) -> Result<String, String> {
        let given: Vec<_> = self.arguments.iter().map(|(parameter, _)| parameter.name.clone()).collect();
        let mut passed = vec!["queue%handle".to_string()];
        for parameter in function.operands() {
            let name = &parameter.name;
            passed.push(match derived(name, &given) {
                Some(value) => value,
                None if self.sizes.contains(name) => name.clone(),
                None if !given.contains(name) => return Err(format!("only its batched form has {name}")),
                None if is_array(&parameter) => format!("{name}_%first"),
                None => format!("{name}_"),
            });
        }
        passed.push("request%deps(done)".into());
        // An untyped function lends its name to the generic.
        let suffix = if function.is_typed { "" } else { "_c" };
        Ok(statement(
            &format!("{INDENT}if ({condition}) request%status = {}{suffix}(", function.c_name()),
            &passed,
            ")",
        ))
    }
}

fn element_bytes(rust: &str) -> Result<usize, String> {
    match rust {
        "f32" | "i32" => Ok(4),
        "f64" | "i64" | "qlin_complex_float" => Ok(8),
        "qlin_complex_double" => Ok(16),
        _ => Err(format!("it takes an array of {rust}")),
    }
}

fn is_array(parameter: &Parameter) -> bool {
    parameter.ty.depth > 0 && !parameter.is_coefficient()
}

/// The value of a parameter that follows from the arrays' descriptors alone.
fn derived(name: &str, arrays: &[String]) -> Option<String> {
    let of_array = |(prefix, component)| {
        let array = name.strip_prefix(prefix).filter(|array| arrays.iter().any(|known| known == array))?;
        Some(format!("{array}_%{component}"))
    };
    match name {
        "layout" => Some("QLIN_COL_MAJOR".into()),
        "batch" => Some("request%batch".into()),
        _ => [("ld", "step"), ("inc", "step"), ("stride_", "stride")].into_iter().find_map(of_array),
    }
}

/// Those of the BLAS and LAPACK interfaces for Fortran 95.
fn default(Parameter { name, ty }: &Parameter, has_matrix: bool) -> Option<&'static str> {
    match (&*ty.base, &**name) {
        ("qlin_transpose", _) => Some("QLIN_NO_TRANS"),
        ("qlin_side", _) => Some("QLIN_LEFT"),
        ("qlin_uplo", _) => Some("QLIN_UPPER"),
        ("qlin_diag", _) => Some("QLIN_NON_UNIT"),
        ("bool", "vectors") => Some(".false."),
        (_, "alpha") if has_matrix => Some("1"),
        (_, "beta") if has_matrix => Some("0"),
        _ => None,
    }
}
