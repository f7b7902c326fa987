//! Netlib's LAPACK over Netlib's BLAS, opened at run time.
//!
//! `QLIN_TEST_LAPACK` replaces Debian's paths: the libraries to open in order, separated by colons,
//! with LAPACK last. Opening the BLAS first keeps the loader from substituting an optimised one.

use super::*;
use std::ffi::{CString, c_char, c_int, c_void};
use std::sync::LazyLock;

static LIBRARY: LazyLock<usize> = LazyLock::new(|| {
    let folder = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let debian = |_| format!("{folder}/blas/libblas.so.3:{folder}/lapack/liblapack.so.3");
    let mut handle = null_mut();
    for path in std::env::var("QLIN_TEST_LAPACK").unwrap_or_else(debian).split(':') {
        handle = unsafe { libc::dlopen(CString::new(path).unwrap().as_ptr(), libc::RTLD_NOW) };
        assert!(!handle.is_null(), "{}; run scripts/setup", text(unsafe { libc::dlerror() }));
    }
    handle as usize
});

fn symbol<T: Element>(routine: &str) -> *mut c_void {
    let name = CString::new(format!("{}{routine}_", T::LETTER)).unwrap();
    let address = unsafe { libc::dlsym(*LIBRARY as *mut c_void, name.as_ptr()) };
    assert!(!address.is_null(), "the reference lacks {name:?}");
    address
}

fn narrowed<T: Element>(a: &Matrix) -> Vec<T> {
    a.values.iter().copied().map(narrow).collect()
}

pub fn getrf<T: Element>(a: &Matrix) -> Lu {
    type Getrf<T> = unsafe extern "C" fn(&c_int, &c_int, *mut T, &c_int, *mut c_int, &mut c_int);
    let (m, n) = (a.rows as c_int, a.columns as c_int);
    let (mut values, mut ipiv, mut info) = (narrowed::<T>(a), vec![0; m.min(n) as usize], 0);
    unsafe {
        let getrf = std::mem::transmute::<*mut c_void, Getrf<T>>(symbol::<T>("getrf"));
        getrf(&m, &n, values.as_mut_ptr(), &m, ipiv.as_mut_ptr(), &mut info);
    }
    let factors = Matrix { values: values.into_iter().map(T::wide).collect(), ..*a };
    Lu { factors, ipiv: ipiv.into_iter().map(i64::from).collect(), info: info.into() }
}

pub fn potrf_info<T: Element>(a: &Matrix) -> i64 {
    type Potrf<T> = unsafe extern "C" fn(*const c_char, &c_int, *mut T, &c_int, &mut c_int, usize);
    let (n, mut values, mut info) = (a.rows as c_int, narrowed::<T>(a), 0);
    unsafe {
        let potrf = std::mem::transmute::<*mut c_void, Potrf<T>>(symbol::<T>("potrf"));
        potrf(c"L".as_ptr(), &n, values.as_mut_ptr(), &n, &mut info, 1);
    }
    info.into()
}
