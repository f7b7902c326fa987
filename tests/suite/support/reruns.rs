//! Runs tests again in other processes, and compares the bits of their results.

use super::matrix::Matrix;
use super::{is_native, queues};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;

/// Runs the tests whose names contain a filter in a new process, which reads the environment afresh.
pub fn rerun(filters: &[&str], environment: &[(&str, &str)]) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args(filters).envs(environment.iter().copied()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && !report.contains(" 0 passed"), "with {environment:?}:\n{report}");
}

/// The values of `QLIN_SIMD` that this CPU accepts.
fn simd_levels() -> Vec<&'static str> {
    let mut levels = vec!["portable"];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(pulp::x86::V3::is_available().then_some("avx2"));
        levels.extend(pulp::x86::V4::is_available().then_some("avx512"));
    }
    #[cfg(target_arch = "aarch64")]
    levels.push("neon");
    levels
}

/// On the native CPU, if it is under test: at each instruction set, with another number of threads.
pub fn rerun_on_every_instruction_set(filters: &[&str]) {
    if queues().iter().any(is_native) {
        rerun_natively(filters, &[]);
    }
}

/// As `rerun_on_every_instruction_set`, whatever devices are under test.
pub fn rerun_natively(filters: &[&str], environment: &[(&str, &str)]) {
    for (level, threads) in simd_levels().into_iter().zip(["5", "1", "3"]) {
        let native = [("QLIN_TEST_DEVICES", "cpu"), ("QLIN_SIMD", level), ("QLIN_NUM_THREADS", threads)];
        rerun(filters, &[&native, environment].concat());
    }
}

#[derive(Default)]
pub struct Checksum(DefaultHasher);

impl Checksum {
    pub fn add<'a>(&mut self, matrices: impl IntoIterator<Item = &'a Matrix>) {
        for value in matrices.into_iter().flat_map(|matrix| &matrix.values) {
            [value.re, value.im].map(f64::to_bits).hash(&mut self.0);
        }
    }

    /// Runs the calling test again on the native CPU, at each instruction set and another thread count.
    pub fn check_everywhere(self, test: &str) {
        let checksum = self.0.finish().to_string();
        if let Ok(expected) = std::env::var("QLIN_TEST_CHECKSUM") {
            return assert_eq!(checksum, expected);
        }
        rerun_natively(&[test], &[("QLIN_TEST_CHECKSUM", &checksum)]);
    }
}
