// Sums whose depth is shared: among the members of a team of work-items, and among groups. The host
// defines SUMS, the number that an item keeps.

// Adds the members' sums pairwise. `shared` has room for every item's.
INLINE void fold_team(Team team, Scalar *sums, local Scalar *shared) {
    uint item = get_local_id(0), distance = team.near;
#if USE_PTX
    for (; distance < min(team.far, (uint)WARP); distance *= 2) {
        UNROLL for (int i = 0; i < SUMS; i++) sums[i] += exchange_scalar(sums[i], distance);
    }
#endif
    for (; distance < team.far; distance *= 2) {
        UNROLL for (int i = 0; i < SUMS; i++) shared[i * GROUP + item] = sums[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL for (int i = 0; i < SUMS; i++) sums[i] += shared[i * GROUP + (item ^ distance)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// The caller's group has made part `part` of the `count` that make up whole number `whole`.
typedef struct {
    global Scalar *parts;
    global uint *arrivals;
    local uint *earlier;
    uint whole, part, count;
} Meeting;

// With JOINS, which only NVIDIA's GPUs can do, groups add up their sums without a second launch.
#if JOINS
#define MEETING BUFFER(parts), BUFFER(arrivals),

// The parts whose loads are in flight together: up to four, in 256 bytes.
#define PARTS_AT_ONCE (SUMS * sizeof(Scalar) <= 64 ? 4 : SUMS * sizeof(Scalar) <= 128 ? 2 : 1)

// Only at a kernel's top level, since it declares local memory.
#define DECLARE_MEETING(name)                                                                                 \
    local uint name##_earlier;                                                                                \
    Meeting name = {POINTER(Scalar, parts), POINTER(uint, arrivals), &name##_earlier}

// Leaves each team's sums in scratch, and tells whether this group is the last to. If so, each member now
// has the sum of its turns of all the parts, in an order that does not depend on who was last.
INLINE bool join(Meeting meeting, Team team, Scalar *sums) {
    uint part_size = SUMS * team.teams;
    global Scalar *parts = meeting.parts + (ulong)meeting.whole * meeting.count * part_size + team.number;
#define PART(part) (parts + (part) * part_size)
    if (team.member == 0) {
        UNROLL for (int i = 0; i < SUMS; i++) PART(meeting.part)[i * team.teams] = sums[i];
    }
    if (!is_last_group(meeting.arrivals + meeting.whole, meeting.count, meeting.earlier)) return false;

    UNROLL for (int i = 0; i < SUMS; i++) sums[i] = ZERO;
    _Pragma("unroll 1") for (uint first = team.member; first < meeting.count; first += PARTS_AT_ONCE * team.size) {
        Scalar loaded[PARTS_AT_ONCE][SUMS];
        UNROLL for (int turn = 0; turn < PARTS_AT_ONCE; turn++) {
            uint part = first + turn * team.size;
            UNROLL for (int i = 0; i < SUMS; i++) {
                loaded[turn][i] = turn == 0 || part < meeting.count ? PART(part)[i * team.teams] : ZERO;
            }
        }
        issue_loads();
        UNROLL for (int turn = 0; turn < PARTS_AT_ONCE; turn++) {
            UNROLL for (int i = 0; i < SUMS; i++) sums[i] += loaded[turn][i];
        }
    }
    return true;
}
#else
#define MEETING
#define DECLARE_MEETING(name) Meeting name = {0}
#endif
