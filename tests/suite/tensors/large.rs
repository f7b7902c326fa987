//! Sizes at which other kernels, or several threads, take over.

use super::*;

/// More axes than one launch takes, none of which can merge.
#[test]
fn reversing_the_bits_of_each_index() {
    const BITS: usize = 18;
    let counting: Vec<u32> = (0..1 << BITS).collect();
    let reversed: Vec<u32> = counting.iter().map(|number| number.reverse_bits() >> (32 - BITS)).collect();
    let strides: Vec<i64> = (0..BITS).map(|bit| 4 << bit).collect();
    for queue in &queues() {
        let (src, dst) = (
            Array::new(queue, Memory::Device, &counting),
            Array::<u32>::blank(queue, Memory::Device, 1 << BITS),
        );
        ok(unsafe {
            qlin_copy(
                queue.raw,
                &tensor(dst.ptr(), QLIN_U32, &[2; BITS]),
                &strided(tensor(src.ptr(), QLIN_U32, &[2; BITS]), &strides),
                null(),
            )
        });
        assert!(dst.read() == reversed);
    }
}

/// Large enough that a device sorts the positions.
#[test]
fn the_last_of_many_duplicates_wins_in_a_large_reversed_tensor() {
    const ROWS: usize = (1 << 24) + 3;
    let rng = &mut fastrand::Rng::with_seed(9);
    let indices: Vec<i32> = (0..2_200_000).map(|_| rng.i32(0..ROWS as i32) & !6).collect();
    let values: Vec<u16> = indices.iter().map(|_| rng.u16(..)).collect();
    let mut expected = vec![0_u16; ROWS];
    indices.iter().zip(&values).for_each(|(&index, &value)| expected[ROWS - 1 - index as usize] = value);
    let shape = [indices.len() as i64];
    for queue in &queues() {
        let dst = Array::new(queue, Memory::Device, &vec![0_u16; ROWS]);
        let backwards = strided(tensor(dst.at(ROWS - 1), QLIN_U16, &[ROWS as i64]), &[-2]);
        ok(index(
            queue,
            qlin_index_set,
            &backwards,
            &[&tensor(indices.as_ptr(), QLIN_I32, &shape)],
            &tensor(values.as_ptr(), QLIN_U16, &shape),
            0,
        ));
        assert!(dst.read() == expected, "{}", queue.selector);
    }
}

/// Larger than the caches, so that many threads deal the positions to each other.
#[test]
fn many_threads_keep_the_order_of_a_scatter() {
    const ROWS: usize = 1 << 20;
    if std::env::var("QLIN_NUM_THREADS").as_deref() != Ok("13") {
        return rerun(&["many_threads_keep_the_order"], &[("QLIN_NUM_THREADS", "13")]);
    }
    let (rng, queue) = (&mut fastrand::Rng::with_seed(11), &Queue::new("cpu"));
    let indices: Vec<i32> =
        (0..300_001).map(|k| if k % 50_000 > 46_000 { 7 } else { rng.i32(0..ROWS as i32) & !60 }).collect();
    let values: Vec<f32> = random_vec(rng, 3 * indices.len());
    // Whole numbers add to the same sum in any order, and the last set does not.
    let values: Vec<f32> = values.iter().map(|value| (100.0 * value).round()).collect();
    let count = indices.len() as i64;
    for (routine, kept) in [(qlin_index_set as Indexing, 0.0), (qlin_index_add, 1.0)] {
        let [mut found, mut expected] = [(); 2].map(|()| vec![1.0_f32; 3 * ROWS]);
        for (k, value) in values.iter().enumerate() {
            let element = &mut expected[3 * indices[k / 3] as usize + k % 3];
            *element = kept * *element + value;
        }
        let dst = tensor(found.as_mut_ptr(), QLIN_F32, &[ROWS as i64, 3]);
        let src = tensor(values.as_ptr(), QLIN_F32, &[count, 3]);
        ok(index(queue, routine, &dst, &[&tensor(indices.as_ptr(), QLIN_I32, &[count])], &src, 0));
        assert!(found == expected);
    }
}

/// The tensor is addresses with nothing behind them, so touching an unselected row would fault.
#[test]
fn only_the_selected_rows_of_a_host_tensor_are_touched() {
    const ROW_BYTES: usize = 1 << 16;
    const ROWS: usize = 1 << 22;
    let picks = [ROWS as i64 - 1, 5, 1 << 21, 5];
    for queue in &queues() {
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
            let start = libc::mmap(null_mut(), ROWS * ROW_BYTES, libc::PROT_NONE, flags, -1, 0);
            for pick in picks {
                assert_eq!(
                    libc::mprotect(
                        start.byte_add(pick as usize * ROW_BYTES),
                        ROW_BYTES,
                        libc::PROT_READ | libc::PROT_WRITE
                    ),
                    0
                );
            }
            let huge = strided(tensor(start, QLIN_F32, &[ROWS as i64]), &[ROW_BYTES as i64]);
            let (indices, values) = (
                Array::new(queue, Memory::Device, &picks),
                Array::new(queue, Memory::Device, &[1.0_f32, 2.0, 3.0, 4.0]),
            );
            for routine in [qlin_index_set, qlin_index_add, qlin_index_get] {
                ok(index(
                    queue,
                    routine,
                    &huge,
                    &[&tensor(indices.ptr(), QLIN_I64, &[4])],
                    &tensor(values.ptr(), QLIN_F32, &[4]),
                    0,
                ));
            }
            assert_eq!(values.read(), [2.0, 10.0, 6.0, 10.0]);
            libc::munmap(start, ROWS * ROW_BYTES);
        }
    }
}

/// A checksum of float sums whose order matters.
fn checksum_of_sums(queue: &Queue) -> u64 {
    let rng = &mut fastrand::Rng::with_seed(10);
    let values: Vec<f32> = random_vec(rng, 1 << 21);
    let indices: Vec<i32> =
        (0..1 << 21).map(|k| if k % 50_000 < 9000 { 7 } else { rng.i32(0..5000) }).collect();
    let (src, out) =
        (Array::new(queue, Memory::Device, &values), Array::new(queue, Memory::Device, &[0.0_f32; 5064]));
    ok(index(
        queue,
        qlin_index_add,
        &tensor(out.ptr(), QLIN_F32, &[5000]),
        &[&tensor(indices.as_ptr(), QLIN_I32, &[1 << 21])],
        &tensor(src.ptr(), QLIN_F32, &[1 << 21]),
        0,
    ));
    let (cube, sums) = (tensor(src.ptr(), QLIN_F32, &[256, 64, 128]), tensor(out.at(5000), QLIN_F32, &[64]));
    ok(unsafe {
        qlin_reduce(queue.raw, pass(QLIN_REDUCE_SUM as i32), &cube, [0, 2].as_ptr(), 2, &sums, null())
    });
    out.read()
        .iter()
        .fold(0, |checksum: u64, sum| checksum.wrapping_mul(31).wrapping_add(sum.to_bits().into()))
}

#[test]
fn sums_repeat_for_any_thread_count() {
    let checksum = checksum_of_sums(&Queue::new("cpu")).to_string();
    if let Ok(expected) = std::env::var("QLIN_TEST_CHECKSUM") {
        return assert_eq!(checksum, expected);
    }
    for (threads, level) in [("1", ""), ("7", "portable")] {
        rerun(
            &["sums_repeat_for_any_thread_count"],
            &[("QLIN_TEST_CHECKSUM", &checksum), ("QLIN_NUM_THREADS", threads), ("QLIN_SIMD", level)],
        );
    }
    for queue in &queues() {
        assert_eq!(checksum_of_sums(queue), checksum_of_sums(&queue.sibling()));
    }
}
