//! Writes the C headers and their Cython declarations with cbindgen.

use super::entry_points::{self, Function};
use super::{TYPES, VERSION};
use cbindgen::{Builder, Config, DocumentationStyle, Language, SortKey, Style};
use std::error::Error;
use std::fs;
use std::path::Path;

pub fn write(functions: &[Function], out: &Path) -> Result<(), Box<dyn Error>> {
    let declarations = out.join("declarations.rs");
    let (opencl, general): (Vec<_>, Vec<_>) = functions.iter().partition(|function| function.needs_opencl());
    fs::write(&declarations, entry_points::declarations(&TYPES, general)?)?;
    let generate = |config: Config| -> Result<String, Box<dyn Error>> {
        let mut text = Vec::new();
        Builder::new().with_config(config).with_src(&declarations).generate()?.write(&mut text);
        Ok(String::from_utf8(text)?)
    };

    let preamble = include_str!("preamble.h").replace("@VERSION@", VERSION);
    let trailer = format!("\n{}\n#endif /* QLIN_H */", short_names(functions));
    fs::write(out.join("qlin.h"), generate(c_config(&preamble, &trailer))?)?;

    let cython = generate(cython_config(include_str!("preamble.pxd"), "qlin.h"))?;
    fs::write(out.join("qlin.pxd"), with_compile_time_constants(&cython))?;

    fs::write(&declarations, entry_points::declarations(&[], opencl)?)?;
    let config = c_config(include_str!("preamble_opencl.h"), "\n#endif /* QLIN_OPENCL_H */");
    fs::write(out.join("qlin_opencl.h"), generate(config)?)?;
    let config = cython_config(include_str!("preamble_opencl.pxd"), "qlin_opencl.h");
    fs::write(out.join("qlin_opencl.pxd"), generate(config)?)?;
    Ok(())
}

fn cython_config(preamble: &str, header: &str) -> Config {
    let mut config = common_config(Language::Cython);
    config.header = Some(preamble.into());
    config.cython.header = Some(format!("\"{header}\" nogil"));
    config.documentation = false;
    config
}

/// Declares macros as enumerators: Cython takes no `const` as the length of an array.
fn with_compile_time_constants(declarations: &str) -> String {
    let redeclare = |line: &str| match line.strip_prefix("    const ").and_then(|rest| rest.split_once(' ')) {
        Some((_, constant)) if constant.contains(" # = ") => format!("    enum: {constant}\n"),
        _ => format!("{line}\n"),
    };
    declarations.lines().map(redeclare).collect()
}

fn c_config(preamble: &str, trailer: &str) -> Config {
    let mut config = common_config(Language::C);
    (config.header, config.trailer) = (Some(preamble.into()), Some(trailer.into()));
    config.cpp_compat = true;
    config.documentation_style = DocumentationStyle::C99;
    config
}

#[expect(clippy::field_reassign_with_default, reason = "`Config` has a private field")]
fn common_config(language: Language) -> Config {
    let mut config = Config::default();
    config.language = language;
    config.no_includes = true;
    config.usize_is_size_t = true;
    config.style = if language == Language::C { Style::Both } else { Style::Type };
    config.sort_by = SortKey::None;
    config.line_length = 110;
    config.tab_width = 4;
    // The preambles define these as the languages' own complex types.
    config.export.exclude = vec!["qlin_complex_float".into(), "qlin_complex_double".into()];
    config
}

fn short_names(functions: &[Function]) -> String {
    let typed = functions.iter().filter(|function| function.is_typed);
    let defines: String = typed
        .map(|Function { short_name, .. }| format!("#define {short_name} qlin_{short_name}\n"))
        .collect();
    format!(
        "/* Macros, so that the library exports no name that another BLAS has. */\n#ifdef QLIN_SHORT_NAMES\n{defines}#endif\n"
    )
}
