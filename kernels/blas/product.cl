// What the kernels of C = alpha A B + beta C share. C is column-major, A is m by k, and B is k by n.

// A CPU's compiler is slow, so there loops stay rolled and one program serves every layout.
#if ROLLED
#undef UNROLL
#define UNROLL _Pragma("unroll 1")
#endif

#define ITEM ((int)get_local_id(0))

// The bits of `mode`, as the host defines them. An input is ALONG_K if its lines run that way, and an
// operand is IN_PACKS if its lines are made of whole aligned packs.
#define A_ALONG_K 1
#define B_ALONG_K 2
#define INPUTS_IN_PACKS 4
#define C_IN_PACKS 8
#define A_CONJUGATED 16
#define B_CONJUGATED 32
#define LOWER 64
#define UPPER 128
#define HERMITIAN 256
#define READS_C 512
#define A_DENSE 1024
#define B_DENSE 2048
#define C_DENSE 4096
#define MEMBERS_ADJOIN 8192

// The bits in KNOWN_BITS are those of KNOWN_MODE in every launch of this program.
#define HAS(product, bit) ((((bit) & KNOWN_BITS ? KNOWN_MODE : (int)(product).mode) & (bit)) != 0)

// In elements: from one line to the next, and from one matrix to the next.
typedef struct {
    long ld, stride;
} Steps;

typedef struct {
    long m, n, k, count;
    // A sum along k may be cut into slices. Unless their groups join, each has a C of its own.
    long slices, slice_depth;
    // The items that share a sum are two to this power.
    long team_bits;
    Steps a, b, c;
    Coefficient alpha, beta;
    long mode;
} Product;

// Every kernel takes the same arguments. A long grid takes several launches.
#define OPERANDS BUFFER(a), BUFFER(b), BUFFER(c), Product product, long first_group
#define GROUP_NUMBER ((ulong)first_group + get_group_id(0))
#define MATRIX(name, index) (POINTER(Real, name) + (index) * product.name.stride * PARTS)

// `old` is zero unless the product reads C.
INLINE Scalar updated(Product product, Scalar sum, Scalar old, bool is_diagonal) {
#if PARTS == 1
    Scalar value = fma(as_real((Bits)product.alpha.re), sum, scaled(product.beta, old));
#else
    Scalar value = scaled(product.alpha, sum) + scaled(product.beta, old);
#endif
    return is_diagonal && HAS(product, HERMITIAN) ? from_real(real_part(value)) : value;
}

// Whether an element this far below the diagonal is the product's to write.
INLINE bool is_in_part(Product product, long below) {
    return !(HAS(product, LOWER) && below < 0) && !(HAS(product, UPPER) && below > 0);
}
