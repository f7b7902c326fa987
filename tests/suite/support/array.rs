use super::*;
use std::marker::PhantomData;
use std::slice;

const GUARD_BYTES: usize = 256;
/// Repeated, this is a NaN in every float type, so a stray read shows too.
const GUARD: u8 = 0xff;

/// What guards and padding hold: a NaN, or a pivot out of range.
pub fn blank<T>() -> T {
    let mut blank = MaybeUninit::<T>::uninit();
    unsafe {
        blank.as_mut_ptr().write_bytes(GUARD, 1);
        blank.assume_init()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    Device,
    Pinned,
    Ordinary,
}

impl Memory {
    pub const ALL: [Self; 3] = [Self::Device, Self::Pinned, Self::Ordinary];

    pub fn random(rng: &mut fastrand::Rng) -> Self {
        Self::ALL[rng.usize(..3)]
    }
}

/// Values between guard zones, in any kind of memory.
pub struct Array<'q, T> {
    queue: &'q Queue,
    base: *mut u8,
    lead: usize,
    len: usize,
    ordinary: Option<Vec<u128>>,
    element: PhantomData<T>,
}

unsafe impl<T> Sync for Array<'_, T> {}

impl<'q, T: Copy> Array<'q, T> {
    pub fn new(queue: &'q Queue, memory: Memory, values: &[T]) -> Self {
        Self::shifted(queue, memory, values, 0)
    }

    /// Starts `shift` steps of the type's alignment past an aligned address.
    pub fn shifted(queue: &'q Queue, memory: Memory, values: &[T], shift: usize) -> Self {
        let lead = GUARD_BYTES + shift * align_of::<T>();
        let bytes = unsafe { slice::from_raw_parts(values.as_ptr().cast::<u8>(), size_of_val(values)) };
        let image = [&vec![GUARD; lead], bytes, &[GUARD; GUARD_BYTES]].concat();
        let mut ordinary = None;
        let base = match memory {
            Memory::Device => fetch(|base| unsafe { qlin_malloc_device(queue.raw, image.len(), base) }),
            Memory::Pinned => fetch(|base| unsafe { qlin_malloc_host(queue.raw, image.len(), base) }),
            Memory::Ordinary => ordinary.insert(vec![0; image.len().div_ceil(16)]).as_mut_ptr().cast(),
        };
        if memory == Memory::Device {
            ok(unsafe { qlin_memcpy(queue.raw, base, image.as_ptr().cast(), image.len(), null()) });
        } else {
            unsafe { base.cast::<u8>().copy_from(image.as_ptr(), image.len()) };
        }
        Self { queue, base: base.cast(), lead, len: values.len(), ordinary, element: PhantomData }
    }

    /// Filled like the guards, so that an unwritten element shows.
    pub fn blank(queue: &'q Queue, memory: Memory, len: usize) -> Self {
        Self::new(queue, memory, &vec![blank(); len])
    }

    pub fn ptr(&self) -> *mut T {
        self.at(0)
    }

    pub fn at(&self, index: usize) -> *mut T {
        self.base.wrapping_add(self.lead).cast::<T>().wrapping_add(index)
    }

    /// Waits for the queue, and checks the guards.
    #[track_caller]
    pub fn read(&self) -> Vec<T> {
        let end = self.lead + self.len * size_of::<T>();
        let mut image = vec![0_u8; end + GUARD_BYTES];
        ok(unsafe {
            qlin_memcpy(self.queue.raw, image.as_mut_ptr().cast(), self.base.cast(), image.len(), null())
        });
        assert!(
            image[..self.lead].iter().chain(&image[end..]).all(|&byte| byte == GUARD),
            "a guard zone was written"
        );
        let first = image[self.lead..].as_ptr().cast::<T>();
        (0..self.len).map(|index| unsafe { first.add(index).read_unaligned() }).collect()
    }
}

impl<T> Drop for Array<'_, T> {
    fn drop(&mut self) {
        if self.ordinary.is_none() && !std::thread::panicking() {
            ok(unsafe { qlin_free(self.base.cast()) });
        }
    }
}
