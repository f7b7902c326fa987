! Each generic derives its sizes and defaults, and reaches the C function of its type. That is the same on
! every device, so this runs on the CPU, which compiles no kernels. Fortran's own arithmetic is the reference.
program generics
    use, intrinsic :: iso_fortran_env, only: int64, real32, real64
    use qlin
    implicit none
    integer, parameter :: dp = real64
    complex(dp), parameter :: i = (0, 1)
    type(qlin_queue) :: q
    integer :: s = QLIN_OK
    character(200) :: message = ''

    call qlin_queue_create(q, 'cpu')
    call scalar_types()
    call level_1()
    call level_2()
    call level_3()
    call lu()
    call cholesky()
    call eigenvalues()
    call singular_values()
    call qr()
    call qlin_queue_destroy(q)

contains

    include 'expect.inc'

    subroutine expect_near(found, expected, what)
        complex(dp), intent(in) :: found(:), expected(:)
        character(*), intent(in) :: what

        call expect(all(abs(found - expected) <= 64*epsilon(1.0_dp)*maxval(abs(expected))), what)
    end subroutine

    ! Small whole numbers with no symmetry.
    function sample(rows, columns)
        integer, intent(in) :: rows, columns
        complex(dp) :: sample(rows, columns)
        integer :: k

        sample = reshape([(mod(k*k, 7) - 2 + i*(mod(3*k, 5) - 1), k=1, rows*columns)], [rows, columns])
    end function

    function dominant(n)
        integer, intent(in) :: n
        complex(dp) :: dominant(n, n)
        integer :: k

        dominant = sample(n, n)
        do k = 1, n
            dominant(k, k) = 30 + k
        end do
    end function

    subroutine scalar_types()
        real(real32) :: x(3), norm
        real(dp) :: wide
        complex(real32) :: z(3), product

        x = [2.0**24, 0.0, 1.0]
        call qlin_dot(q, x(1:3:2), [1.0, 1.0], wide)
        call expect_values(wide, [2**24 + 1], 'a double result selects dsdot')
        z = [(3, 4), (9, 9), (0, 12)]
        call qlin_nrm2(q, z(1:3:2), norm)
        call expect_values(norm, [13], 'scnrm2')
        call qlin_asum(q, z(1:3:2), norm)
        call expect_values(norm, [19], 'scasum')
        call qlin_dot(q, z(3:1:-2), z(1:2), product)
        call expect(abs(product - sum(z(3:1:-2)*z(1:2))) <= 0, 'dot does not conjugate')
        call qlin_dotc(q, z(3:1:-2), z(1:2), product)
        call expect(abs(product - dot_product(z(3:1:-2), z(1:2))) <= 0, 'dotc is dot_product')
    end subroutine

    subroutine level_1()
        complex(dp) :: start(3, 2), v(3, 2)

        start = sample(3, 2)
        v = start
        call qlin_axpby(q, i, v(:, 1), 2 - i, v(:, 2))
        call expect_near(v(:, 2), i*start(:, 1) + (2 - i)*start(:, 2), 'axpby')
        call qlin_copy_vector(q, start(3:1:-1, 2), v(:, 2))
        call qlin_scal(q, 2.0_dp, v(:, 2))
        call qlin_scal(q, i, v(:, 2))
        call expect_near(v(:, 2), 2*i*start(3:1:-1, 2), 'copy_vector, and scal by both types')
        v = start
        call qlin_rot(q, v(:, 1), v(:, 2), 0.6_dp, 0.8_dp)
        call expect_near(v(:, 1), 0.6_dp*start(:, 1) + 0.8_dp*start(:, 2), 'rot')
    end subroutine

    subroutine level_2()
        complex(dp) :: a(2, 3), x(3, 4), y(2, 4), outer(2, 3)

        a = sample(2, 3)
        x = sample(3, 4)
        y = 0
        call qlin_gemv(q, a, x(3:1:-1, :), y)
        call expect_near([y], [matmul(a, x(3:1:-1, :))], 'gemv shares a matrix with a batch of reversed vectors')
        call qlin_gemv(q, a, y(:, 1), x(:, 1), trans=QLIN_CONJ_TRANS)
        call expect_near(x(:, 1), matmul(y(:, 1), conjg(a)), 'a transposed gemv')
        outer = a
        call qlin_ger(q, y(:, 2), x(:, 2), outer)
        call qlin_gerc(q, y(:, 3), x(:, 3), outer, alpha=i)
        call expect_near([outer], [a + matmul(y(:, 2:2), transpose(x(:, 2:2))) &
                + i*matmul(y(:, 3:3), transpose(conjg(x(:, 3:3))))], 'ger and gerc')
    end subroutine

    subroutine level_3()
        complex(dp) :: a(2, 3, 2), b(4, 3), c(2, 4, 2), square(3, 3), x(2, 3), full(3, 3)

        a = reshape(sample(6, 2), shape(a))
        b = sample(4, 3)
        c = 1
        call qlin_gemm(q, a, b, c, transb=QLIN_CONJ_TRANS, alpha=i, beta=2 + i)
        call expect_near([c(:, :, 2)], [i*matmul(a(:, :, 2), transpose(conjg(b))) + 2 + i], 'gemm shares b')

        square = 0
        call qlin_syrk(q, b, square, trans=QLIN_TRANS)
        full = matmul(transpose(b), b)
        call expect_near([square(:, 3), square(3, 1)], [full(:, 3), 0*i], 'syrk writes the upper triangle')
        call qlin_herk(q, b, square, QLIN_LOWER, QLIN_CONJ_TRANS, 2.0_dp)
        full = 2*matmul(transpose(conjg(b)), b)
        call expect_near(square(:, 1), full(:, 1), 'herk')

        square = dominant(3)
        square(2:3, 1) = 0
        square(3, 2) = 0
        x = a(:, :, 1)
        call qlin_trsm(q, square, x, side=QLIN_RIGHT)
        call expect_near([matmul(x, square)], [a(:, :, 1)], 'trsm on the right')
        call qlin_trsm(q, square, x, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'a has the shape (3, 3), must have (2, 2)')
    end subroutine

    subroutine lu()
        complex(dp) :: a(3, 3), factors(3, 3), b(3, 2), x(3, 2, 2), wide(2, 3), sign
        real(dp) :: log_abs, singular(2, 2), y(2)
        integer(int64) :: ipiv(3), info

        a = dominant(3)
        b = sample(3, 2)
        factors = a
        call qlin_getrf(q, factors, ipiv, info)
        x = spread(b, 3, 2)
        call qlin_getrs(q, factors, ipiv, x, trans=QLIN_TRANS)
        call expect_near([matmul(transpose(a), x(:, :, 2))], [b], 'getrs shares its factors with a batch')
        call qlin_gedet(q, factors, ipiv, sign, log_abs)
        call expect_near([sign*exp(log_abs)], &
                [sum(a(:, 1)*(cshift(a(:, 2), 1)*cshift(a(:, 3), 2) - cshift(a(:, 2), 2)*cshift(a(:, 3), 1)))], 'gedet')
        call qlin_getri(q, factors, ipiv)
        call expect_near([matmul(factors, matmul(a, b))], [b], 'getri')

        wide = sample(2, 3)
        call qlin_getrf(q, wide, ipiv, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'ipiv has the shape (3), must have (2)')

        singular = 1
        y = 1
        call qlin_gesv(q, singular, y, info=info, stat=s)
        call expect(s == QLIN_OK .and. info == 2, 'a singular matrix with info')
        singular = 1
        call qlin_gesv(q, singular, y, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_NUMERICAL, 'qlin_dgesv')
    end subroutine

    subroutine cholesky()
        complex(dp) :: a(3, 3), factor(3, 3), b(3, 2), x(3, 2)

        a = dominant(3)
        a = a + transpose(conjg(a))
        b = sample(3, 2)
        factor = a
        x = b
        call qlin_posv(q, factor, x)
        call expect_near([matmul(a, x)], [b], 'posv')
        factor = a
        x = b
        call qlin_potrf(q, factor, QLIN_LOWER)
        call qlin_potrs(q, factor, x(:, 2), QLIN_LOWER)
        call expect_near([x(:, 1), matmul(a, x(:, 2))], [b], 'potrf, and potrs on a vector')
    end subroutine

    subroutine eigenvalues()
        complex(dp) :: a(3, 3), v(3, 3)
        real(dp) :: w(3), pairs(2, 2, 2), values(2, 2)
        integer(int64) :: info(2)

        a = sample(3, 3)
        a = a + transpose(conjg(a))
        v = a
        call qlin_heevd(q, v, w, vectors=.true.)
        call expect_near([matmul(a, v)], [v*spread(w, 1, 3)], 'heevd')

        pairs = reshape([2, 0, 1, 2, 5, 0, 4, 5], shape(pairs))
        call qlin_syevd(q, pairs, values, info=info)
        call expect_near([complex(dp) :: values, info], [complex(dp) :: 1, 3, 1, 9, 0, 0], 'a batch of upper triangles')
        call expect_values(pairs, [2, 0, 1, 2, 5, 0, 4, 5], 'no vectors by default')
        call qlin_heevd(q, pairs, values, .false., QLIN_LOWER)
        call expect_values(values, [2, 2, 5, 5], 'heevd takes real matrices too')
    end subroutine

    subroutine singular_values()
        complex(dp) :: a(3, 2), work(3, 2), u(3, 3), vt(3, 3), wide(2, 3, 2), left(2, 2, 2), right(3, 3, 2)
        real(dp) :: values(2), alone(2), both(2, 2)

        a = sample(3, 2)
        work = a
        u = 0
        call qlin_gesvd(q, work, values, u(:, :2), vt(:2, :2))
        call expect_near([matmul(u(:, :2)*spread(values, 1, 3), vt(:2, :2)), u(:, 3)], [a, 0*a(:, 1)], 'a thin gesvd')
        work = a
        call qlin_gesvd(q, work, values, u, vt(:2, :2))
        call expect_near(matmul(u(:, 3), conjg(u)), [complex(dp) :: 0, 0, 1], 'a full gesvd')
        work = a
        call qlin_gesvd(q, work, alone)
        call expect_near([complex(dp) :: alone], [complex(dp) :: values], 'gesvd without vectors')
        wide = spread(transpose(a), 3, 2)
        call qlin_gesvd(q, wide, both, left, right)
        call expect_near(matmul(right(:, :, 2), conjg(right(3, :, 2))), [complex(dp) :: 0, 0, 1], 'a wide, full batch')

        call qlin_gesvd(q, work, values, u, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'u and vt must be given together')
        call qlin_gesvd(q, work, values, vt=vt(:2, :2), stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'u and vt must be given together')
        call qlin_gesvd(q, work, values, u, vt, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'vt has the shape (3, 3), must have (2, 2)')
        call qlin_gesvd(q, work, values, u(:, :1), vt(:2, :2), stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'u has the shape (3, 1), must have (3, 2)')
    end subroutine

    subroutine qr()
        complex(dp) :: a(3, 2), basis(3, 3), r(3, 2), tau(2), work(3, 2), b(3)
        real(dp) :: ones(2, 1, 2), y(2, 2), none(0)

        a = sample(3, 2)
        basis = 0
        basis(:, :2) = a
        call qlin_geqrf(q, basis(:, :2), tau)
        r = merge(basis(:, :2), 0*a, reshape([1, 0, 0, 1, 1, 0], shape(a)) == 1)
        call qlin_ungqr(q, basis, tau)
        call expect_near([matmul(basis, r)], [a], 'geqrf, and ungqr with fewer reflectors than columns')
        call qlin_orgqr(q, y, none)
        call expect_values(y, [1, 0, 0, 1], 'orgqr with no reflectors')

        work = a
        b = [i, 2 + i, 0*i]
        call qlin_gels(q, work, b, trans=QLIN_CONJ_TRANS)
        call expect_near(matmul(b, conjg(a)), [i, 2 + i], 'an underdetermined gels on a vector')
        call qlin_gels(q, work, b(:2), trans=QLIN_CONJ_TRANS, stat=s, errmsg=message)
        call expect_failure(QLIN_ERROR_INVALID_ARGUMENT, 'b has the shape (2), must have (3)')
        ones = 1
        y = reshape([1, 5, 2, 8], shape(y))
        call qlin_gels(q, ones, y)
        call expect_near([complex(dp) :: y(1, :)], [complex(dp) :: 3, 5], 'gels on a batch of vectors')
    end subroutine
end program
