//! Kernels that take each operand as a strided view, as `MATRICES` in `kernels/batch.cl` declares it.

use super::defines::{Defines, defines};
use super::scalar_defines;
use crate::backend::lapack::INFO_OF_BAD_PIVOTS;
use crate::error::Result;
use crate::runtime::{Arg, Context, DevicePtr, DeviceType, Kernel, Matrices, Source, Stream};
use crate::scalar::Scalar;
use std::sync::Arc;

/// Some drivers count a launch's work-items in 32 bits.
pub const MAX_ITEMS: usize = 1 << 30;

/// In as many launches as it takes. The kernel's last argument is `first_group`, the number of a launch's first.
pub fn launch_in_parts(
    stream: &Stream,
    kernel: &Kernel,
    group_size: usize,
    groups: usize,
    args: &[Arg],
) -> Result {
    let most = MAX_ITEMS / group_size;
    (0..groups).step_by(most).try_for_each(|first| {
        let args = [args, &[first.into()]].concat();
        stream.commands().launch(kernel, most.min(groups - first), group_size, &args)
    })
}

pub type View = [Arg<'static>; 4];

/// Whether programs are unrolled, and built for exact shapes. A CPU's compiler is slow and gains little
/// by it, so there one program serves every size.
pub fn specialises(context: &Context) -> bool {
    context.device.device_type != DeviceType::Cpu
}

pub fn view<T: Copy>(matrices: Matrices<T>) -> View {
    let [stride, row_step, column_step] =
        [matrices.stride, matrices.row_stride(), matrices.column_stride()].map(Arg::from);
    [matrices.start.on_device().into(), stride, row_step, column_step]
}

/// An absent operand has a negative stride, and no buffer, which would cost a launch as much as one that is used.
pub fn optional_view<T: Copy>(matrices: Option<Matrices<T>>) -> View {
    matrices.map_or([DevicePtr::NULL.into(), Arg::Long(-1), Arg::Long(0), Arg::Long(0)], view)
}

pub struct Addressing {
    /// Complex elements are aligned to their size.
    pub is_aligned: bool,
    /// Offsets within a matrix need 64 bits.
    pub is_wide: bool,
}

impl Addressing {
    const ANY: Self = Self { is_aligned: false, is_wide: true };
}

/// What `kernels/batch.cl`, and the files before it, read.
pub fn batch_defines<T: Scalar>(
    context: &Context,
    Addressing { is_aligned, is_wide }: Addressing,
) -> Defines {
    defines!(
        scalar_defines::<T>();
        ROLLED = !specialises(context),
        ALIGNED = is_aligned,
        WIDE = is_wide,
        INFO_OF_BAD_PIVOTS = INFO_OF_BAD_PIVOTS,
    )
}

pub struct ViewKernel {
    kernel: Arc<Kernel>,
    pub group_size: usize,
}

impl ViewKernel {
    pub fn new<T: Scalar>(
        context: &Context,
        source: &Source,
        name: &'static str,
        group_size: usize,
        defines: &str,
    ) -> Result<Self> {
        let defines = batch_defines::<T>(context, Addressing::ANY).and(defines);
        Ok(Self { kernel: context.kernel_for_groups_of(group_size, source, &defines, name)?, group_size })
    }

    /// The kernel takes the views, the others, and `first_group`.
    pub fn launch(&self, stream: &Stream, groups: usize, views: &[View], others: &[Arg]) -> Result {
        launch_in_parts(
            stream,
            &self.kernel,
            self.group_size,
            groups,
            &[views.as_flattened(), others].concat(),
        )
    }
}
