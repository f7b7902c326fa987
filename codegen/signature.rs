//! Parameters and types as C sees them, for the languages that cbindgen does not write.

use quote::ToTokens;
use syn::{Attribute, Expr, ExprLit, GenericArgument, Lit, PathArguments, Type};

pub struct CType {
    /// The Rust name of what is left without pointers, such as `f32` or `qlin_queue`.
    pub base: String,
    /// The levels of pointer.
    pub depth: usize,
    /// Whether the outermost pointer is to const.
    pub is_const: bool,
}

impl CType {
    pub fn of(rust: &Type) -> Self {
        if let Type::Ptr(pointer) = rust {
            let Self { base, depth, .. } = Self::of(&pointer.elem);
            return Self { base, depth: depth + 1, is_const: pointer.const_token.is_some() };
        }
        // `Unchecked<E>` is `E`.
        if let Type::Path(path) = rust
            && let PathArguments::AngleBracketed(generics) = &path.path.segments[0].arguments
            && let GenericArgument::Type(plain) = &generics.args[0]
        {
            return Self::of(plain);
        }
        Self { base: rust.to_token_stream().to_string(), depth: 0, is_const: false }
    }

    pub fn is_complex(&self) -> bool {
        self.base.starts_with("qlin_complex")
    }
}

pub fn c_type_name(rust: &str) -> &str {
    match rust {
        "f32" => "float",
        "f64" => "double",
        "i32" => "int32_t",
        "i64" => "int64_t",
        "u32" => "uint32_t",
        "usize" => "size_t",
        _ => rust.trim_start_matches("c_"),
    }
}

pub struct Parameter {
    pub name: String,
    pub ty: CType,
}

impl Parameter {
    pub fn new(name: &impl ToTokens, ty: &Type) -> Self {
        Self { name: name.to_token_stream().to_string().trim_start_matches("r#").into(), ty: CType::of(ty) }
    }

    /// Whether it is a number such as alpha, which C passes by pointer if it is complex.
    pub fn is_coefficient(&self) -> bool {
        match self.ty.depth {
            0 => matches!(&*self.ty.base, "f32" | "f64"),
            _ => self.ty.is_complex() && self.ty.is_const && matches!(&*self.name, "alpha" | "beta"),
        }
    }
}

pub fn doc_lines(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(line).collect()
}
