//! The library's one error type. Each variant but `Deferred` is a `qlin_status`.

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    InvalidArgument(String),
    #[error("{0}")]
    OutOfBounds(String),
    #[error("{0}")]
    IndexOutOfRange(String),
    #[error("{0}")]
    WrongDevice(String),
    #[error("{0}")]
    OutOfMemory(String),
    #[error("{0}")]
    NoDevice(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Numerical(String),
    #[error("{0}")]
    Device(String),
    #[error("internal error, please report it: {0}")]
    Internal(String),
    /// An earlier call's data error, reported by this one.
    #[error("{routine} failed: {source}")]
    Deferred { routine: &'static str, source: Box<Error> },
}

/// Returns an error of the given variant with a formatted message.
macro_rules! bail {
    ($variant:ident, $($message:tt)+) => {
        return Err($crate::error::Error::$variant($crate::error::out_of_line(move || format!($($message)+))))
    };
}
pub(crate) use bail;

/// Keeps a message's arguments in registers until a check has failed.
#[cold]
#[inline(never)]
pub fn out_of_line(format: impl FnOnce() -> String) -> String {
    format()
}
