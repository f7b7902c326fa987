//! Parses selectors: comma-separated alternatives of the form `backend:type:number`.

use super::DeviceType;
use super::device::Backend;
use crate::error::{Result, bail};

#[derive(Debug, Default, PartialEq)]
pub struct Alternative {
    pub backend: Option<Backend>,
    pub device_type: Option<DeviceType>,
    pub number: usize,
}

const BACKENDS: [(&str, Backend); 2] = [("native", Backend::Native), ("opencl", Backend::OpenCl)];
const TYPES: [(&str, DeviceType); 3] =
    [("cpu", DeviceType::Cpu), ("gpu", DeviceType::Gpu), ("accelerator", DeviceType::Accelerator)];

/// A blank selector has no alternatives. `origin` names the text in messages.
pub fn parse(origin: &str, text: &str) -> Result<Vec<Alternative>> {
    let compact = text.split_whitespace().collect::<String>().to_ascii_lowercase();
    if compact.is_empty() {
        return Ok(Vec::new());
    }
    let parse_one = |alternative: &str| {
        let mut words = alternative.split(':').filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none() {
            bail!(InvalidArgument, "{origin} {text:?} has an empty alternative");
        }
        let backend = BACKENDS.iter().find(|(name, _)| words.next_if_eq(name).is_some());
        let device_type = TYPES.iter().find(|(name, _)| words.next_if_eq(name).is_some());
        let number = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        if let Some(word) = words.next() {
            bail!(
                InvalidArgument,
                "{origin} {text:?} has the unexpected word {word:?}; \
                 the form is [native|opencl]:[cpu|gpu|accelerator]:[number]"
            );
        }
        Ok(Alternative {
            backend: backend.map(|entry| entry.1),
            device_type: device_type.map(|entry| entry.1),
            // A number too large to parse is too large to match.
            number: number.map_or(0, |digits| digits.parse().unwrap_or(usize::MAX)),
        })
    };
    compact.split(',').map(parse_one).collect()
}

/// The selector that names exactly one device.
pub fn spell(backend: Backend, device_type: DeviceType, number: usize) -> String {
    fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
        table.iter().find(|entry| entry.1 == value).expect("the tables are complete").0
    }
    format!("{}:{}:{number}", word(&BACKENDS, backend), word(&TYPES, device_type))
}
