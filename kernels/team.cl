// Divides a group into teams of work-items. Both counts are powers of two.

typedef struct {
    uint size, member, teams, number;
    // The members' work-item numbers differ in the bits from `near` up to `far`.
    uint near, far;
} Team;

// Neighbouring work-items are members of one team, or else of different ones.
INLINE Team own_team(uint size_bits, bool members_adjoin) {
    uint item = get_local_id(0), size = 1 << size_bits, teams = GROUP >> size_bits;
    Team adjoining = {size, item & (size - 1), teams, item >> size_bits, 1, size};
    Team spread = {size, (item << size_bits) / GROUP, teams, item & (teams - 1), teams, GROUP};
    return members_adjoin ? adjoining : spread;
}
