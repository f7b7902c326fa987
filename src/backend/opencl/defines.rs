//! A program's defines. They name it on every call, and `format!` would take as long as a short kernel.

/// Enough that no program's text is moved as it grows.
const ROOM: usize = 320;

pub struct Defines(String);

impl Defines {
    pub fn new() -> Self {
        Self(String::with_capacity(ROOM))
    }

    /// `start` is the option up to its value.
    pub fn with(mut self, start: &str, value: impl TryInto<i64>) -> Self {
        let value = value.try_into().ok().expect("a define fits 64 bits");
        self.0 += start;
        if value < 0 {
            self.0.push('-');
        }
        self.push_digits(value.unsigned_abs());
        self
    }

    pub fn and(self, others: &str) -> Self {
        Self(self.0 + " " + others)
    }

    fn push_digits(&mut self, value: u64) {
        if value >= 10 {
            self.push_digits(value / 10);
        }
        self.0.push(char::from(b'0' + (value % 10) as u8));
    }
}

impl std::ops::Deref for Defines {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// `defines!(SIZE = 4, TALL = true)`, or `defines!(earlier; SIZE = 4)` to add to others.
macro_rules! defines {
    ($($name:ident = $value:expr),* $(,)?) => {
        defines!($crate::backend::opencl::defines::Defines::new(); $($name = $value),*)
    };
    ($earlier:expr; $($name:ident = $value:expr),* $(,)?) => {
        $earlier$(.with(concat!(" -D", stringify!($name), "="), $value))*
    };
}
pub(super) use defines;
