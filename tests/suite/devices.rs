//! Listing, selectors and qlin-info.

use crate::support::*;
use qlin::qlin_device_type::*;
use std::process::Command;

fn listed() -> Vec<qlin_device_info> {
    (0..fetch(|count| unsafe { qlin_device_count(count) }))
        .map(|index| fetch(|info| unsafe { qlin_device_get_info(index, info) }))
        .collect()
}

fn selected(selector: &str) -> String {
    text(Queue::new(selector).info().selector)
}

#[test]
fn each_device_is_described_and_selected_by_its_selector() {
    let devices = listed();
    let gpus = devices.iter().take_while(|device| device.r#type == QLIN_DEVICE_GPU).count();
    assert_eq!(devices[gpus].backend, qlin_backend::QLIN_BACKEND_NATIVE);
    assert_eq!(fetch(|reason| unsafe { qlin_why_no_gpu(reason) }).is_null(), gpus > 0);
    for (index, device) in devices.iter().enumerate() {
        assert!(!text(device.name).is_empty() && !text(device.driver).is_empty() && device.compute_units > 0);
        assert!(0 < device.max_allocation_bytes && device.max_allocation_bytes <= device.memory_bytes);
        assert_eq!(
            [selected(&text(device.selector)), selected(&index.to_string())],
            [text(device.selector), text(device.selector)]
        );
    }
}

#[test]
fn selectors() {
    for native in [
        "cpu",
        "native",
        " C P U ",
        "Native:CPU:0",
        "native::0",
        ":cpu",
        "gpu:99,cpu",
        "accelerator:99, native, opencl",
    ] {
        assert_eq!(selected(native), "native:cpu:0", "{native}");
    }
    for opencl in ["opencl:cpu", "cpu:1", "native:gpu,OpenCL:cpu:0"] {
        assert_eq!(selected(opencl), "opencl:cpu:0", "{opencl}");
    }
    for absent in ["gpu:99", "native:1", "native:gpu", "99999999999999999999999"] {
        fails(Queue::try_new(absent).err().unwrap(), QLIN_ERROR_NO_DEVICE, absent);
    }
    for bad in [
        "cuda",
        "cpu,cuda",
        "cpu:opencl",
        "cpu:-1",
        "cpu:+0",
        "cpu:0:0",
        "cpu:1.5",
        "gpu,",
        ",",
        "::",
        "%s%n",
        "cpü",
    ] {
        fails(Queue::try_new(bad).err().unwrap(), QLIN_ERROR_INVALID_ARGUMENT, "selector");
    }
}

fn qlin_info(environment: &[(&str, &str)]) -> (bool, String) {
    // Beside the `deps` folder that holds this test, wherever the two have been copied.
    let program = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("qlin-info");
    let output =
        Command::new(program).env_remove("QLIN_DEVICE").envs(environment.iter().copied()).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn default_with(environment: &[(&str, &str)]) -> String {
    let (succeeded, report) = qlin_info(environment);
    assert!(succeeded, "{report}");
    report.lines().find(|line| line.ends_with("(default)")).unwrap().split(' ').next().unwrap().into()
}

#[test]
fn the_default_is_the_best_gpu_or_the_cpu_unless_the_environment_says() {
    let best = listed().into_iter().find(|device| device.r#type == QLIN_DEVICE_GPU && device.has_doubles);
    assert_eq!(default_with(&[]), best.map_or("native:cpu:0".into(), |gpu| text(gpu.selector)));
    assert_eq!(default_with(&[("QLIN_DEVICE", "opencl:cpu")]), "opencl:cpu:0");
    assert_eq!(default_with(&[("QLIN_OPENCL_LIBRARY", "libabsent.so")]), "native:cpu:0");
}

#[test]
fn qlin_info_explains_what_is_wrong() {
    assert!(
        qlin_info(&[("QLIN_OPENCL_LIBRARY", "libabsent.so")])
            .1
            .contains("loader could not be opened: libabsent.so")
    );
    assert!(qlin_info(&[("OCL_DEFAULT_DEVICE_TYPE", "nonsense")]).1.contains("opencl:cpu:0"));
    for (name, value) in [
        ("QLIN_DEVICE", "gpu:99"),
        ("QLIN_DEVICE", "tpu"),
        ("QLIN_NUM_THREADS", "0"),
        ("QLIN_NUM_THREADS", "many"),
        ("QLIN_SIMD", "mmx"),
    ] {
        let (succeeded, report) = qlin_info(&[(name, value)]);
        assert!(!succeeded && report.contains(name) && report.contains(value), "{report}");
    }
}
