//! memcpy, its 2-D form, and memset.

use crate::support::*;
use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
struct Shape {
    width: usize,
    height: usize,
    dst_pitch: usize,
    src_pitch: usize,
}

impl Shape {
    fn line(bytes: usize) -> Self {
        Self { width: bytes, height: 1, dst_pitch: bytes, src_pitch: bytes }
    }

    fn random(rng: &mut Rng) -> Self {
        let unit = 1 << rng.usize(..5);
        let width = rng.usize(1..40) * unit;
        let src_pitch = [0, width / 2, width, width + 3 * unit][rng.usize(..4)];
        Self { width, height: rng.usize(1..300), dst_pitch: width + rng.usize(..3) * unit, src_pitch }
    }

    fn span(self) -> usize {
        (self.height - 1) * self.dst_pitch.max(self.src_pitch) + self.width
    }

    fn copy(self, queue: &Queue, dst: *mut u8, src: *const u8) {
        ok(unsafe {
            match self {
                Self { width, height: 1, .. } => {
                    qlin_memcpy(queue.raw, dst.cast(), src.cast(), width, null())
                }
                _ => qlin_memcpy_2d(
                    queue.raw,
                    dst.cast(),
                    self.dst_pitch,
                    src.cast(),
                    self.src_pitch,
                    self.width,
                    self.height,
                    null(),
                ),
            }
        });
        queue.wait();
    }

    fn model(self, dst: &mut [u8], src: &[u8]) {
        for row in 0..self.height {
            dst[row * self.dst_pitch..][..self.width]
                .copy_from_slice(&src[row * self.src_pitch..][..self.width]);
        }
    }
}

fn random_bytes(rng: &mut Rng, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    rng.fill(&mut bytes);
    bytes
}

fn check(queue: &Queue, rng: &mut Rng, shape: Shape, to: (&Queue, Memory), from: (&Queue, Memory)) {
    let (mut expected, source) = (random_bytes(rng, shape.span()), random_bytes(rng, shape.span()));
    let shift = rng.usize(..6).saturating_sub(2);
    let (dst, src) = (Array::shifted(to.0, to.1, &expected, shift), Array::new(from.0, from.1, &source));
    shape.copy(queue, dst.ptr(), src.ptr());
    shape.model(&mut expected, &source);
    assert!(
        dst.read() == expected,
        "{shape:?} on {}: {:?} of {} to {:?} of {}",
        queue.selector,
        from.1,
        from.0.selector,
        to.1,
        to.0.selector
    );
}

#[test]
fn between_every_kind_of_memory_on_every_device() {
    let (queues, rng) = (distinct_queues(), &mut Rng::with_seed(6));
    let places = || queues.iter().flat_map(|queue| Memory::ALL.map(|memory| (queue, memory)));
    for queue in &queues {
        for (to, from) in places().flat_map(|to| places().map(move |from| (to, from))) {
            for shape in [Shape::line(rng.usize(1..600_000)), Shape::random(rng), Shape::random(rng)] {
                check(queue, rng, shape, to, from);
            }
        }
    }
}

#[test]
fn larger_than_the_staging_ring() {
    let rng = &mut Rng::with_seed(7);
    let tall = Shape { width: 1000, height: 70_000, dst_pitch: 1001, src_pitch: 1004 };
    let wide = Shape { width: 17 << 20, height: 2, dst_pitch: 18 << 20, src_pitch: (17 << 20) + 16 };
    for queue in &queues() {
        for shape in [Shape::line(70_000_001), tall, wide] {
            check(queue, rng, shape, (queue, Memory::Device), (queue, Memory::Ordinary));
            check(queue, rng, shape, (queue, Memory::Pinned), (queue, Memory::Device));
        }
    }
    for pair in distinct_queues().windows(2) {
        check(&pair[0], rng, Shape::line(35_000_001), (&pair[0], Memory::Device), (&pair[1], Memory::Device));
    }
}

#[test]
fn overlap_gives_what_a_copy_would() {
    let rng = &mut Rng::with_seed(8);
    for queue in &queues() {
        for memory in Memory::ALL {
            for shape in [Shape::line(1000), Shape::line(34_000_000), Shape::random(rng), Shape::random(rng)]
            {
                for (to, from) in [(0, 5), (7, 0), (3, 3)] {
                    let before = random_bytes(rng, shape.span() + 7);
                    let (array, mut expected) = (Array::new(queue, memory, &before), before.clone());
                    shape.copy(queue, array.at(to), array.at(from));
                    shape.model(&mut expected[to..], &before[from..]);
                    assert!(
                        array.read() == expected,
                        "{shape:?}, {from} to {to}, {memory:?} on {}",
                        queue.selector
                    );
                }
            }
        }
    }
}

#[test]
fn memset_writes_exactly_its_bytes() {
    for queue in &queues() {
        for memory in Memory::ALL {
            for len in [1, 255, 3_000_001] {
                let array = Array::new(queue, memory, &vec![1_u8; len + 4]);
                ok(unsafe { qlin_memset(queue.raw, array.at(3).cast(), 0x1a5, len, null()) });
                assert!(array.read() == [vec![1; 3], vec![0xa5; len], vec![1]].concat());
            }
        }
    }
}

#[test]
fn empty_copies_take_null() {
    for queue in &queues() {
        unsafe {
            ok(qlin_memcpy(queue.raw, null_mut(), null(), 0, null()));
            ok(qlin_memcpy_2d(queue.raw, null_mut(), 8, null(), 8, 0, usize::MAX, null()));
            ok(qlin_memcpy_2d(queue.raw, null_mut(), 0, null(), 0, usize::MAX, 0, null()));
            ok(qlin_memset(queue.raw, null_mut(), 1, 0, null()));
        }
    }
}
