#include "description/generate/build/build_part.h"

#include "description/rules/number_class.h"
#include "description/rules/rule_part.h"

/* Where the part lies in the whole, as properties.c lists the shapes. */
enum { ANY_PLACE, AT_START, AT_END };

/* The whole keeps its value, and so its shape, unless the part may not have that. */
static void match(const Group *group, int64_t *in_part, int64_t *in_whole)
{
    const Variable *part =
        &group->instance->description->variables[group->property->operands[THE_PART]->variable];

    if (variable_allows(part, *in_whole) && *in_whole >= part->range.low &&
        *in_whole <= part->range.high)
        *in_part = *in_whole;
    else
        *in_whole = *in_part;
}

void build_substring(Filler *filler, const Group *group)
{
    const Numbers part = part_operand(group, THE_PART), whole = part_operand(group, THE_WHOLE);
    size_t offset = 0;

    if (part.count > whole.count)
        return;
    int spare = (int)(whole.count - part.count);
    if (filler->pattern) {
        part_longest_start(part, whole, &offset);
    } else {
        int shape = structure_shape(filler, group->property);
        offset = (size_t)(shape == ANY_PLACE ? kit_between(&filler->random, 0, spare)
                          : shape == AT_END  ? spare
                                             : 0);
    }
    for (size_t i = 0; i < part.count; i++)
        match(group, &part.items[i], &whole.items[offset + i]);
}

/* After an edit, the part takes each value that matches, and all once there are no more to spare.
 */
void build_subsequence(Filler *filler, const Group *group)
{
    const Numbers part = part_operand(group, THE_PART), whole = part_operand(group, THE_WHOLE);
    int shape = filler->pattern ? ANY_PLACE : structure_shape(filler, group->property);

    for (size_t i = 0, taken = 0; i < whole.count && taken < part.count; i++) {
        int left = (int)(whole.count - i), needed = (int)(part.count - taken);
        bool is_chosen = filler->pattern      ? whole.items[i] == part.items[taken]
                         : shape == ANY_PLACE ? kit_between(&filler->random, 1, left) <= needed
                                              : shape == AT_START;
        if (is_chosen || left <= needed)
            match(group, &part.items[taken++], &whole.items[i]);
    }
}
