//! Expands the functions of `src/ffi/api` into C entry points: signatures only, never logic.

use super::signature::{self, CType, Parameter};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::error::Error;
use std::fs;
use std::path::Path;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, FnArg, Ident, Item, ItemFn, MetaNameValue, PatType, ReturnType, Token, Type, parse_quote,
};

/// One exported function.
pub struct Function {
    /// Without the `qlin_`.
    pub short_name: String,
    /// The Rust function's name, which its typed forms share.
    pub routine: String,
    /// The names that it is an overload of in C++ and Fortran, its own first.
    pub overloads: Vec<String>,
    /// Its file in `src/ffi/api`.
    pub module: String,
    /// What `shapes(...)` says of its arrays.
    pub shapes: Vec<MetaNameValue>,
    /// Whether it is one of a generic routine's typed forms.
    pub is_typed: bool,
    /// Whether it takes a queue first and deps last.
    pub is_operation: bool,
    /// C's parameters, in terms of `T`.
    pub generic_parameters: Vec<PatType>,
    pub parameters: Vec<PatType>,
    pub returns: Type,
    docs: Vec<Attribute>,
    body: TokenStream,
}

impl Function {
    pub fn c_name(&self) -> String {
        format!("qlin_{}", self.short_name)
    }

    /// Whether it belongs in `qlin_opencl.h`.
    pub fn needs_opencl(&self) -> bool {
        self.module == "opencl"
    }

    pub fn is_batch_of(&self, single: &Function) -> bool {
        self.short_name.strip_suffix("_batch") == Some(&single.short_name)
    }

    pub fn doc_lines(&self) -> Vec<String> {
        signature::doc_lines(&self.docs)
    }

    pub fn c_parameters(&self) -> Vec<Parameter> {
        self.parameters.iter().map(|PatType { pat, ty, .. }| Parameter::new(pat, ty)).collect()
    }

    /// An operation's parameters between the queue and deps.
    pub fn operands(&self) -> Vec<Parameter> {
        self.c_parameters().drain(1..self.parameters.len() - 1).collect()
    }

    pub fn c_returns(&self) -> CType {
        CType::of(&self.returns)
    }

    /// Whether it is a second name for a function that precedes it.
    pub fn is_alias(&self, functions: &[Function]) -> bool {
        let first = functions.iter().find(|other| other.identity() == self.identity());
        first.is_some_and(|first| first.short_name != self.short_name)
    }

    fn identity(&self) -> (&str, &[PatType]) {
        (&self.routine, &self.parameters)
    }
}

pub fn read(directory: &Path) -> Result<Vec<Function>, Box<dyn Error>> {
    let mut paths =
        fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    paths.sort();
    let mut functions = Vec::new();
    for path in paths {
        let module = format_ident!("{}", path.file_stem().ok_or("no file name")?.to_string_lossy());
        for item in syn::parse_file(&fs::read_to_string(&path)?)?.items {
            let Item::Fn(item @ ItemFn { vis: syn::Visibility::Public(_), .. }) = item else { continue };
            for (name, scalar) in exports(&item)? {
                functions.push(expand(&module, &item, name, scalar)?);
            }
        }
    }
    Ok(functions)
}

/// The list in a function's `#[cfg_attr(false, name(...))]`, or nothing.
fn annotation<T: Parse>(item: &ItemFn, name: &str) -> syn::Result<Vec<T>> {
    for attribute in item.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg_attr")) {
        let list = attribute.parse_args_with(|input: ParseStream| {
            input.parse::<syn::LitBool>()?;
            input.parse::<Token![,]>()?;
            input.parse::<syn::MetaList>()
        })?;
        if list.path.is_ident(name) {
            return Ok(list
                .parse_args_with(Punctuated::<T, Token![,]>::parse_terminated)?
                .into_iter()
                .collect());
        }
    }
    Ok(Vec::new())
}

/// The names that a function is exported under, each with its scalar type if it is generic.
fn exports(item: &ItemFn) -> syn::Result<Vec<(String, Option<Scalar>)>> {
    let pairs = annotation::<MetaNameValue>(item, "export")?;
    if pairs.is_empty() {
        return Ok(vec![(item.sig.ident.to_string(), None)]);
    }
    let typed = pairs.into_iter().map(|MetaNameValue { path, value, .. }| {
        let (scalar, real) = match quote!(#value).to_string().as_str() {
            "f32" => (parse_quote!(f32), parse_quote!(f32)),
            "f64" => (parse_quote!(f64), parse_quote!(f64)),
            "c32" => (parse_quote!(qlin_complex_float), parse_quote!(f32)),
            "c64" => (parse_quote!(qlin_complex_double), parse_quote!(f64)),
            _ => return Err(syn::Error::new_spanned(value, "expected f32, f64, c32 or c64")),
        };
        Ok((path.require_ident()?.to_string(), Some(Scalar { scalar, real })))
    });
    typed.collect()
}

fn overloads(item: &ItemFn, scalar: Option<&Scalar>) -> syn::Result<Vec<String>> {
    let mut names = annotation::<Ident>(item, "complex_overload")?;
    if names.is_empty() || scalar.is_some_and(|Scalar { scalar, real }| scalar == real) {
        names.insert(0, annotation(item, "overload")?.pop().unwrap_or_else(|| item.sig.ident.clone()));
    }
    Ok(names.iter().map(Ident::to_string).collect())
}

/// Replaces `T`, `T::Real` and `T::Argument`.
struct Scalar {
    scalar: Type,
    real: Type,
}

impl VisitMut for Scalar {
    fn visit_type_mut(&mut self, found: &mut Type) {
        match quote!(#found).to_string().as_str() {
            "T" => *found = self.scalar.clone(),
            "T :: Real" => *found = self.real.clone(),
            "T :: Argument" if self.scalar == self.real => *found = self.real.clone(),
            "T :: Argument" => {
                let scalar = &self.scalar;
                *found = parse_quote!(*const #scalar);
            }
            _ => visit_mut::visit_type_mut(self, found),
        }
    }
}

fn expand(
    module: &Ident,
    item: &ItemFn,
    short_name: String,
    mut scalar: Option<Scalar>,
) -> syn::Result<Function> {
    let typed_parameter =
        |input: &FnArg| if let FnArg::Typed(typed) = input { Some(typed.clone()) } else { None };
    let mut parameters: Vec<_> = item.sig.inputs.iter().filter_map(typed_parameter).collect();
    let (generic, arguments) = (&item.sig.ident, parameters.iter().map(|parameter| &parameter.pat));
    let type_argument = scalar.as_ref().map(|Scalar { scalar, .. }| quote!(::<#scalar>));
    let mut body = quote!(api::#module::#generic #type_argument(#(#arguments),*));

    let ReturnType::Type(_, returns) = &item.sig.output else { panic!("{generic} returns nothing") };
    let mut returns = (**returns).clone();
    let is_operation =
        parameters.first().is_some_and(|PatType { ty, .. }| quote!(#ty).to_string() == "& mut Call");
    if quote!(#returns).to_string() == "Result" {
        let name = format!("qlin_{short_name}");
        returns = parse_quote!(qlin_status);
        if is_operation {
            parameters[0] = parse_quote!(queue: *mut qlin_queue);
            parameters.push(parse_quote!(deps: *const qlin_deps));
            body = quote!(boundary::operation(#name, queue, deps, |call| #body));
        } else {
            body = quote!(boundary::function(#name, || #body));
        }
    }
    let generic_parameters = parameters.clone();
    if let Some(scalar) = &mut scalar {
        parameters.iter_mut().for_each(|parameter| scalar.visit_pat_type_mut(parameter));
    }
    let docs = item.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")).cloned().collect();
    Ok(Function {
        short_name,
        routine: generic.to_string(),
        overloads: overloads(item, scalar.as_ref())?,
        module: module.to_string(),
        shapes: annotation(item, "shapes")?,
        is_typed: scalar.is_some(),
        is_operation,
        generic_parameters,
        parameters,
        returns,
        docs,
        body,
    })
}

/// The Rust source of the operations' names.
pub fn operation_names(functions: &[Function]) -> String {
    let operations = functions.iter().filter(|function| function.is_operation);
    let names: String = operations.map(|function| format!("c\"qlin_{}\", ", function.short_name)).collect();
    format!("pub(crate) const OPERATIONS: &[&CStr] = &[{names}];\n")
}

/// The Rust source of the entry points. The crate's unit tests export none, which spares compiling
/// every routine once more.
pub fn definitions(functions: &[Function]) -> String {
    with_attribute(quote!(#[cfg_attr(not(test), unsafe(no_mangle))]), functions)
}

fn with_attribute<'a>(export: TokenStream, functions: impl IntoIterator<Item = &'a Function>) -> String {
    let define = |Function { short_name, docs, parameters, returns, body, .. }: &Function| {
        let name = format_ident!("qlin_{short_name}");
        let definition = quote! {
            #(#docs)*
            #export
            #[allow(unused_unsafe)]
            pub unsafe extern "C" fn #name(#(#parameters),*) -> #returns { unsafe { #body } }
        };
        format!("{definition}\n")
    };
    functions.into_iter().map(define).collect()
}

/// The types' sources and the entry points as C should see them, with `Unchecked<E>` as `E`.
pub fn declarations<'a>(
    types: &[&str],
    functions: impl IntoIterator<Item = &'a Function>,
) -> syn::Result<String> {
    struct PlainEnums;
    impl VisitMut for PlainEnums {
        fn visit_type_mut(&mut self, found: &mut Type) {
            if let Type::Path(syn::TypePath { path, .. }) = found
                && path.segments[0].ident == "Unchecked"
                && let syn::PathArguments::AngleBracketed(generics) = &path.segments[0].arguments
            {
                let plain = &generics.args;
                *found = parse_quote!(#plain);
            }
        }
    }
    let mut file = syn::parse_file(&with_attribute(quote!(#[unsafe(no_mangle)]), functions))?;
    for source in types {
        file.items.extend(syn::parse_file(source)?.items);
    }
    PlainEnums.visit_file_mut(&mut file);
    Ok(quote!(#file).to_string())
}
