// Reduces any axes of a small tensor at once. Such a launch lasts as long as one work-item does, so each
// has few instructions, and few batches of loads to wait for.
//
// A team of work-items, a power of two, shares a result, and its members take the items in turn. Neighbouring
// work-items are one team's members or one member of several teams, whichever read closer in memory. Where
// there are few results, several groups each take a band of the items, and a team then combines the bands.

// The operands of both loops: the input, and the output for `kept` or the index for `reduced`.
enum { IN, OUT, INDEX = OUT };

typedef struct {
    long team_bits, members_adjoin, bands, band_items;
    long index_base, neutral_bits, seeks_max, finish, items;
} Plan;

// A tile is as many results as a group has teams.
INLINE uint own_result(Team team, uint tile) { return tile * team.teams + team.number; }

INLINE Partial fold_members(const Plan *plan, Team team, Partial partial, local Partial *shared) {
    return fold_team(partial, team.near, team.far, shared, plan->seeks_max);
}

// As `offsets_at`, with one test of each axis for the whole batch.
INLINE void place_batch(const Loop *loop, uint first, uint spacing, Offsets *at) {
    Step steps[BATCH];
    UNROLL for (int b = 0; b < BATCH; b++) steps[b] = first + b * spacing, at[b].of[IN] = at[b].of[INDEX] = 0;
    UNROLL for (uint a = 0; a < AXES; a++) {
        if (is_outermost(loop, a)) {
            UNROLL for (int b = 0; b < BATCH; b++) move_along(loop->axes + a, steps[b], at + b);
            break;
        }
        UNROLL for (int b = 0; b < BATCH; b++) steps[b] = pass_along(loop->axes + a, steps[b], at + b);
    }
}

// A member's share of the items from `first` to `end`. Their indices come in any order.
INLINE Partial reduce_items(const Plan *plan, Team team, const Loop *reduced, const global char *from, uint first,
                            uint end) {
    uint members = team.size;
    Item neutral = neutral_item(plan->neutral_bits);
    Partial partial = lift(neutral);
    for (uint step = first + team.member; step < end; step += BATCH * members) {
        Offsets at[BATCH];
        Item items[BATCH];
        Partial batch[BATCH];
        place_batch(reduced, step, members, at);
        UNROLL for (int b = 0; b < BATCH; b++) {
            items[b] = step + b * members < end ? *(const global Item *)(from + at[b].of[IN]) : neutral;
        }
        issue_loads();
        UNROLL for (int b = 0; b < BATCH; b++) {
            batch[b] = lift(items[b]);
#if defined(WINNER) && !HAS_INDICES
            if (step + b * members < end) batch[b].index = plan->index_base + at[b].of[INDEX];
#endif
        }
        partial = combine(partial, combine_batch(batch, plan->seeks_max), plan->seeks_max);
    }
    return partial;
}

// A member's share of what each band of a tile has left for its team.
INLINE Partial reduce_bands(const Plan *plan, Team team, const global Partial *partials, uint tile) {
    uint members = team.size, teams = team.teams, bands = plan->bands;
    const global Partial *from = partials + tile * bands * teams + team.number;
    Partial neutral = lift(neutral_item(plan->neutral_bits)), partial = neutral;
    for (uint band = team.member; band < bands; band += BATCH * members) {
        Partial batch[BATCH];
        UNROLL for (int b = 0; b < BATCH; b++) {
            batch[b] = neutral;
            if (band + b * members < bands) batch[b] = from[(band + b * members) * teams];
        }
        issue_loads();
        partial = combine(partial, combine_batch(batch, plan->seeks_max), plan->seeks_max);
    }
    return partial;
}

// Several bands leave their partials for `fold_bands`, unless the kernel has PTX and zeroed counters.
KERNEL reduce(Plan plan, Loop kept, Loop reduced, BUFFER(in), BUFFER(out), BUFFER(partials), BUFFER(counters)) {
    local Partial shared[GROUP];
    Team team = own_team(plan.team_bits, (uint)plan.members_adjoin);
    uint group = get_group_id(0), bands = plan.bands, tile = bands == 1 ? group : group / bands;
    uint result = own_result(team, tile), first = (group - tile * bands) * (uint)plan.band_items;
    bool is_live = result < (uint)kept.count, leads = team.member == 0;
    uint end = is_live ? min(first + (uint)plan.band_items, (uint)reduced.count) : 0;
    Offsets at = offsets_at(&kept, is_live ? result : 0);
    Partial partial = reduce_items(&plan, team, &reduced, POINTER(char, in) + at.of[IN], first, end);
    partial = fold_members(&plan, team, partial, shared);
#if USE_PTX
    local uint arrived;
#endif
    if (bands > 1) {
        if (leads) POINTER(Partial, partials)[own_result(team, group)] = partial;
#if USE_PTX
        if (!is_last_group(POINTER(uint, counters) + tile, bands, &arrived)) return;
        partial = fold_members(&plan, team, reduce_bands(&plan, team, POINTER(Partial, partials), tile), shared);
#else
        return;
#endif
    }
    if (leads && is_live) store(POINTER(char, out) + at.of[OUT], partial, plan.finish, plan.items);
}

#if !USE_PTX
// A group takes a tile.
KERNEL fold_bands(Plan plan, Loop kept, BUFFER(out), BUFFER(partials)) {
    local Partial shared[GROUP];
    Team team = own_team(plan.team_bits, (uint)plan.members_adjoin);
    uint tile = get_group_id(0), result = own_result(team, tile);
    Partial partial = fold_members(&plan, team, reduce_bands(&plan, team, POINTER(Partial, partials), tile), shared);
    if (team.member == 0 && result < (uint)kept.count) {
        store(POINTER(char, out) + offsets_at(&kept, result).of[OUT], partial, plan.finish, plan.items);
    }
}
#endif
