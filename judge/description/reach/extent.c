#include "description/reach/extent.h"

#include "base/wire.h"

static bool is_small(int64_t member)
{
    return (uint64_t)member < 8 * sizeof(Mask);
}

static void add_other_member(Numbers *members, int64_t member)
{
    size_t rank = numbers_rank(members, member);

    if (rank < members->count && members->items[rank] == member)
        return;
    PUSH(members, member);
    memmove(&members->items[rank + 1], &members->items[rank],
            (members->count - 1 - rank) * sizeof member);
    members->items[rank] = member;
}

void extent_widen(Extent *extent, Interval values)
{
    extent->seen =
        (Interval){MIN(extent->seen.low, values.low), MAX(extent->seen.high, values.high)};
}

void extent_note(Extent *extent, const Numbers *values, bool has_set)
{
    int64_t least = INT64_MAX, most = INT64_MIN;
    bool has_zero = false;
    Mask small_members = 0;

    FOR_EACH (value, values) {
        least = MIN(least, *value);
        most = MAX(most, *value);
        has_zero |= !*value;
        if (has_set && is_small(*value))
            small_members |= BIT(*value);
        else if (has_set)
            add_other_member(&extent->other_members, *value);
    }
    if (values->count)
        extent_widen(extent, (Interval){least, most});
    extent->had_zero |= has_zero;
    extent->small_members |= small_members;
}

bool extent_had_member(const Extent *extent, int64_t member)
{
    return is_small(member) ? extent->small_members >> member & 1
                            : numbers_contain(&extent->other_members, member);
}

Extent *extents_at(Extents *extents, size_t index)
{
    while (extents->count <= index)
        PUSH(extents, (Extent){.seen = {UNBOUNDED, -UNBOUNDED}});
    return &extents->items[index];
}

void extents_pack(const Extents *extents, Buf *message)
{
    WIRE_PUT(message, extents->count);
    FOR_EACH (extent, extents) {
        WIRE_PUT(message, extent->seen);
        WIRE_PUT(message, extent->had_zero);
        WIRE_PUT(message, extent->small_members);
        WIRE_PUT(message, extent->other_members.count);
        FOR_EACH (member, &extent->other_members)
            WIRE_PUT(message, *member);
    }
}

void extents_unpack(Extents *extents, Str *message)
{
    size_t count;

    WIRE_GET(message, count);
    for (size_t i = 0; i < count; i++) {
        Extent *extent = extents_at(extents, i), packed;
        WIRE_GET(message, packed.seen);
        WIRE_GET(message, packed.had_zero);
        WIRE_GET(message, packed.small_members);
        WIRE_GET(message, packed.other_members.count);
        extent_widen(extent, packed.seen);
        extent->had_zero |= packed.had_zero;
        extent->small_members |= packed.small_members;
        for (int64_t member; packed.other_members.count--;) {
            WIRE_GET(message, member);
            add_other_member(&extent->other_members, member);
        }
    }
}

void extents_free(Extents *extents)
{
    FOR_EACH (extent, extents)
        free(extent->other_members.items);
    free(extents->items);
    *extents = (Extents){0};
}
