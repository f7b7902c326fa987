//! A routine's entry: its typed names, its declarations, its comment and its arrays' shapes.

use super::super::entry_points::Function;
use super::super::text::wrapped;
use super::{Entry, declaration, prose, spelling};
use quote::ToTokens;
use syn::{Expr, MetaNameValue};

pub fn entries(module: &str, functions: &[Function]) -> Vec<Entry> {
    let is_batch = |function: &Function| function.is_typed && function.short_name.ends_with("_batch");
    let singles: Vec<_> = functions.iter().filter(|one| one.module == module && !is_batch(one)).collect();
    singles.chunk_by(|a, b| a.routine == b.routine).map(|forms| entry(forms, functions)).collect()
}

fn entry(forms: &[&Function], functions: &[Function]) -> Entry {
    let (first, is_generic) = (forms[0], forms.len() > 1);
    let batched = functions.iter().find(|other| other.is_batch_of(first));
    let declarations: String =
        [first].into_iter().chain(batched).map(|function| prototype(function, is_generic)).collect();
    let mut text = String::new();
    if is_generic {
        let names: Vec<_> = forms.iter().map(|form| format!("`{}`", form.c_name())).collect();
        let batches = if batched.is_some() { ", and each with `_batch`" } else { "" };
        text = format!("{}{batches}:\n\n", names.join(", "));
    }
    text += &format!("```c\n{declarations}```\n\n{}", prose(&first.doc_lines()));
    let shapes: Vec<_> = first.shapes.iter().filter_map(shape).collect();
    if !shapes.is_empty() {
        text += &format!("\nShapes: {}.\n", shapes.join("; "));
    }
    let title = match &first.overloads[..] {
        _ if !is_generic => first.c_name(),
        [_] => first.routine.clone(),
        names => names.join(" and "),
    };
    Entry { title, text }
}

fn prototype(function: &Function, is_generic: bool) -> String {
    let (name, parameters) = match is_generic {
        true => (function.routine.clone(), &function.generic_parameters),
        false => (function.c_name(), &function.parameters),
    };
    let mut declared: Vec<_> = parameters.iter().map(|one| declaration(&one.pat, &one.ty)).collect();
    match &mut declared[..] {
        [queue, .., deps] if function.is_operation => (*queue, *deps) = ("queue".into(), "deps".into()),
        [] => declared.push("void".into()),
        _ => {}
    }
    let returns = spelling(&function.returns).replace("qlin_status ", "");
    wrapped(&format!("{returns}{name}("), &declared, ");", "")
}

/// One item of `shapes(...)` in words, unless it is a single value.
fn shape(MetaNameValue { path, value, .. }: &MetaNameValue) -> Option<String> {
    let (mut array, mut value) = (text(path), value);
    // `op(transa, [m, k])` and `optional([n])` end with the shape.
    while let Expr::Call(call) = value {
        if text(&call.func) == "op" {
            array = format!("op({array})");
        }
        value = call.args.last()?;
    }
    let extents = match value {
        Expr::Array(list) => list.elems.iter().map(extent).collect(),
        Expr::Repeat(square) => {
            return Some(format!("`{array}` is square, of order {}", extent(&square.expr)));
        }
        _ => Vec::new(),
    };
    match &extents[..] {
        [length] => Some(format!("`{array}` has length {length}")),
        [rows, columns] => Some(format!("`{array}` is {rows} by {columns}")),
        _ => None,
    }
}

fn extent(expression: &Expr) -> String {
    let Expr::If(choice) = expression else { return text(expression) };
    let otherwise = choice.else_branch.as_ref().map_or(String::new(), |(_, block)| text(block));
    format!("({} if `{}`, else {otherwise})", text(&choice.then_branch), text(&choice.cond))
}

/// Without a block's braces, and spaced as people write it.
fn text(tokens: &impl ToTokens) -> String {
    let source = tokens.to_token_stream().to_string();
    source.trim_matches(['{', ' ', '}']).replace(" (", "(").replace(" ,", ",")
}
