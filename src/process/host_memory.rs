//! How much memory the process may use.

use std::fs::read_to_string;
use std::path::Path;
use sysinfo::System;

#[derive(Debug, PartialEq)]
pub struct HostMemory {
    pub total: usize,
    pub available: usize,
}

pub fn host_memory() -> HostMemory {
    let mut system = System::new();
    system.refresh_memory();
    // Without /proc, allocation is left to fail by itself.
    let known = |bytes: u64| if system.total_memory() == 0 { isize::MAX as usize } else { bytes as usize };
    let machine =
        HostMemory { total: known(system.total_memory()), available: known(system.available_memory()) };
    within_cgroups(
        machine,
        Path::new("/sys/fs/cgroup"),
        &read_to_string("/proc/self/cgroup").unwrap_or_default(),
    )
}

/// sysinfo reads only the root group, but batch systems and systemd limit a nested one.
fn within_cgroups(mut memory: HostMemory, root: &Path, memberships: &str) -> HostMemory {
    for (controllers, group) in
        memberships.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"))
    {
        let (mount, limit_file, in_use) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            "memory" => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => continue,
        };
        for folder in Path::new(group).ancestors().map(|group| mount.join(group)) {
            let number = |file: &str, label: &str| {
                read_to_string(folder.join(file))
                    .ok()?
                    .lines()
                    .find_map(|line| line.strip_prefix(label)?.parse::<usize>().ok())
            };
            if let Some(limit) = number(limit_file, "") {
                memory.total = memory.total.min(limit);
                memory.available =
                    memory.available.min(limit.saturating_sub(number("memory.stat", in_use).unwrap_or(0)));
            }
        }
    }
    memory
}

#[test]
fn the_tightest_ancestor_limits() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(root.path().join("job/step")).unwrap();
    for (file, text) in [
        ("job/memory.max", "500\n"),
        ("job/memory.stat", "anon 100\nfile 300\n"),
        ("job/step/memory.max", "max\n"),
    ] {
        std::fs::write(root.path().join(file), text).unwrap();
    }
    let found = within_cgroups(HostMemory { total: 9000, available: 8000 }, root.path(), "0::/job/step\n");
    assert_eq!(found, HostMemory { total: 500, available: 400 });
}
