! Turns an array's descriptor into the pointer, leading dimension, increment and stride that C takes.
module qlin_operands
    use, intrinsic :: iso_c_binding
    use qlin_c, only: QLIN_NO_TRANS, QLIN_OK, QLIN_SVD_VALUES, QLIN_SVD_THIN, QLIN_SVD_FULL
    use qlin_calls, only: qlin_queue, qlin_event, pending_call
    use qlin_descriptors
    implicit none
    private

    ! What C takes for one member of a batch. Only as_vector has an increment. Right-hand sides are a
    ! matrix, or a vector if they have one dimension less than the call's first array.
    integer, parameter, public :: as_value = 0, as_packed_vector = 1, as_vector = 2, as_matrix = 3, &
            as_right_hand_sides = 4
    logical, parameter, public :: input = .false., output = .true.

    type, public :: operand
        type(c_ptr) :: first = c_null_ptr
        ! The leading dimension or increment, and the distance between members of the batch.
        integer(c_int64_t) :: step = 1, stride = 0
        character(16), private :: name
        logical, private :: is_present = .false., is_output = .false., is_batch = .false.
        ! Of one member.
        integer, private :: rank = 0
        integer(c_int64_t), private :: extents(2) = 1
    contains
        procedure, non_overridable :: extent
    end type

    type, public, extends(pending_call) :: array_call
        integer(c_int64_t) :: batch = 1
        logical, private :: may_batch = .false., is_batch = .false.
        character(16), private :: batch_source
        integer, private :: first_rank = -1
    contains
        procedure, non_overridable :: start, describe, svd_job, expect, is_ready_single, is_ready_batch
    end type

contains

    subroutine start(job, routine, queue, after, may_batch)
        class(array_call), intent(inout) :: job
        character(*), intent(in) :: routine
        type(qlin_queue), intent(in) :: queue
        type(qlin_event), intent(in), optional :: after(:)
        logical, intent(in), optional :: may_batch

        call job%begin(routine, queue, after)
        if (present(may_batch)) job%may_batch = may_batch
    end subroutine

    subroutine describe(job, it, name, array, element_bytes, form, is_output)
        class(array_call), intent(inout) :: job
        type(operand), intent(out) :: it
        character(*), intent(in) :: name
        type(*), target, intent(in), optional :: array(..)
        integer, intent(in) :: element_bytes, form
        logical, intent(in) :: is_output
        integer, parameter :: ranks(as_value:as_right_hand_sides) = [0, 1, 1, 2, 2]
        integer(c_int64_t) :: extents(3)
        character(64) :: ranks_text

        if (.not. present(array) .or. job%status /= QLIN_OK) return
        it%name = name
        it%is_present = .true.
        it%is_output = is_output
        it%rank = ranks(form)
        if (job%first_rank < 0) job%first_rank = rank(array)
        if (form == as_right_hand_sides .and. rank(array) < job%first_rank) it%rank = 1
        it%is_batch = job%may_batch .and. rank(array) == it%rank + 1
        if (rank(array) /= it%rank .and. .not. it%is_batch) then
            write (ranks_text, '(" has rank ", i0, ", must have ", i0)') rank(array), it%rank
            if (job%may_batch) ranks_text = trim(ranks_text) // ', or one more for a batch'
            call job%refuse(name // trim(ranks_text))
            return
        end if

        extents = 1
        extents(:rank(array)) = shape(array, c_int64_t)
        if (any(extents < 0)) call job%refuse(name // ' is an assumed-size array; pass a section of it')
        it%extents(:it%rank) = extents(:it%rank)
        if (it%is_batch) call join_batch(job, name, extents(it%rank + 1))
        if (form >= as_matrix) it%step = max(extents(1), 1_c_int64_t)
        if (all(extents > 0)) call locate(job, it, array, element_bytes, form)
    end subroutine

    subroutine join_batch(job, name, members)
        type(array_call), intent(inout) :: job
        character(*), intent(in) :: name
        integer(c_int64_t), intent(in) :: members

        if (.not. job%is_batch) then
            job%is_batch = .true.
            job%batch = members
            job%batch_source = name
        else if (members /= job%batch) then
            call job%refuse(name // ' is a batch of ' // trim(number_text(members)) // ', but ' &
                    // trim(job%batch_source) // ' is one of ' // trim(number_text(job%batch)))
        end if
    end subroutine

    ! Finds the pointer and steps of an array that has elements, if C can express them.
    subroutine locate(job, it, array, element_bytes, form)
        type(array_call), intent(inout) :: job
        type(operand), intent(inout) :: it
        type(*), target, intent(in) :: array(..)
        integer, intent(in) :: element_bytes, form
        integer(c_int64_t) :: strides(3)
        integer(c_intptr_t) :: lowest

        call locate_elements(array, lowest, strides)
        if (any(mod(strides, int(element_bytes, c_int64_t)) /= 0)) call refuse_section('step by whole elements')
        ! BLAS takes a reversed vector by its last element.
        if (form == as_vector) lowest = lowest + min(strides(1), 0_c_int64_t)*(it%extents(1) - 1)
        it%first = transfer(lowest, it%first)
        strides = strides/element_bytes

        if (it%extents(1) > 1) then
            if (form == as_vector) then
                it%step = strides(1)
            else if (strides(1) /= 1) then
                call refuse_section('have stride 1 in its first dimension')
            end if
        end if
        if (it%extents(2) > 1) then
            it%step = strides(2)
            if (it%step < it%extents(1)) call refuse_section('have its columns in ascending order')
        end if
        if (it%is_batch .and. job%batch > 1) then
            it%stride = strides(it%rank + 1)
            if (form == as_value .and. it%stride /= 1) call refuse_section('have stride 1')
            if (it%stride < 0) call refuse_section('have its batch in ascending order')
        end if
    contains
        subroutine refuse_section(need)
            character(*), intent(in) :: need

            call job%refuse('the section ' // trim(it%name) // ' must ' // need)
        end subroutine
    end subroutine

    ! The extent along one axis of a member, after the transpose if there is one.
    integer(c_int64_t) function extent(it, axis, transposed)
        class(operand), intent(in) :: it
        integer, intent(in) :: axis
        integer(c_int32_t), intent(in), optional :: transposed

        extent = it%extents(merge(3 - axis, axis, is_transpose(transposed)))
    end function

    ! The singular vectors that u and vt have room for. Thin factors are both square only if they are full.
    integer(c_int32_t) function svd_job(job, u, vt)
        class(array_call), intent(inout) :: job
        type(operand), intent(in) :: u, vt

        if (u%is_present .neqv. vt%is_present) call job%refuse('u and vt must be given together')
        svd_job = QLIN_SVD_THIN
        if (u%extents(1) == u%extents(2) .and. vt%extents(1) == vt%extents(2)) svd_job = QLIN_SVD_FULL
        if (.not. u%is_present) svd_job = QLIN_SVD_VALUES
    end function

    ! Checks a member's shape, once every array has been described.
    subroutine expect(job, it, rows, columns, transposed)
        class(array_call), intent(inout) :: job
        type(operand), intent(inout) :: it
        integer(c_int64_t), intent(in), optional :: rows, columns
        integer(c_int32_t), intent(in), optional :: transposed
        integer(c_int64_t) :: extents(2)
        character(32) :: subject

        extents = 1
        if (present(rows)) extents(1) = rows
        if (present(columns)) extents(2) = columns
        if (is_transpose(transposed)) extents = [extents(2), extents(1)]
        if (.not. it%is_present) then
            it%step = max(extents(1), 1_c_int64_t)
        else if (any(it%extents /= extents)) then
            subject = trim(it%name) // ' has'
            if (it%is_batch) subject = trim(it%name) // '''s members have'
            call job%refuse(trim(subject) // ' the shape ' // trim(shape_text(it%extents(:it%rank))) &
                    // ', must have ' // trim(shape_text(extents(:it%rank))))
        else if (it%is_output .and. .not. it%is_batch .and. job%batch /= 1) then
            call job%refuse(trim(it%name) // ' is an output, so it needs a last dimension for the batch of ' &
                    // trim(number_text(job%batch)))
        end if
    end subroutine

    logical function is_ready_single(job)
        class(array_call), intent(in) :: job

        is_ready_single = job%status == QLIN_OK .and. .not. job%is_batch
    end function

    logical function is_ready_batch(job)
        class(array_call), intent(in) :: job

        is_ready_batch = job%status == QLIN_OK .and. job%is_batch
    end function

    logical function is_transpose(option)
        integer(c_int32_t), intent(in), optional :: option

        is_transpose = .false.
        if (present(option)) is_transpose = option /= QLIN_NO_TRANS
    end function

    character(20) function number_text(number)
        integer(c_int64_t), intent(in) :: number

        write (number_text, '(i0)') number
    end function
end module
