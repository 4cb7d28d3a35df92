/* The values that one name, or one total, has had in many inputs. */
#pragma once

#include "description/model.h"

typedef struct {
    Interval seen; /* Empty before the first value. */
    bool had_zero;
    /* Which values it had, kept only for a name with a set. Letters and words are small. */
    Mask small_members;
    Numbers other_members; /* Sorted. */
} Extent;

typedef ARRAY(Extent) Extents;

static inline bool extent_is_empty(const Extent *extent)
{
    return extent->seen.low > extent->seen.high;
}

void extent_widen(Extent *extent, Interval values);
void extent_note(Extent *extent, const Numbers *values, bool has_set);
bool extent_had_member(const Extent *extent, int64_t member);

/* Adds empty ones up to the index, if the list is shorter. */
Extent *extents_at(Extents *extents, size_t index);
void extents_pack(const Extents *extents, Buf *message);
/* Takes a packed list off the message, and merges it into this one. */
void extents_unpack(Extents *extents, Str *message);
void extents_free(Extents *extents);
