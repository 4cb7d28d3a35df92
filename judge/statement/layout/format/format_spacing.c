/* TeX drops spaces and writers add them, so s_1 s_2 ... s_n may be a string and a_1a_2...a_n an
 * array. The samples tell which. */
#include "statement/layout/format/format_spacing.h"

#include "description/model.h"

/* Up to so many runs are tried in every combination. Of more, each alone and all together. */
enum { MOST_COMBINED_RUNS = 4, MOST_VARIED_RUNS = 12 };

typedef ARRAY(Part *) Parts;

static void gather(Part *part, Arena *arena, Parts *parts, Fields *runs)
{
    ARENA_PUSH(arena, parts, part);
    FOR_EACH (field, &part->fields)
        if ((field->count || field->length) && runs->count < MOST_VARIED_RUNS)
            ARENA_PUSH(arena, runs, field);
    FOR_EACH (child, &part->parts)
        gather(*child, arena, parts, runs);
}

static Layout copy_layout(const Layout *layout, Arena *arena, Parts *parts, Fields *runs)
{
    Layout copy = *layout;

    /* A list with no room is copied before it grows. */
    copy.read.capacity = copy.read.count;
    copy.doubts.capacity = copy.doubts.count;
    copy.root = part_copy(layout->root, arena);
    gather(copy.root, arena, parts, runs);
    return copy;
}

/* Each bit of `chosen` is a run that changes from an array to a string, or back. */
static void add_with_letters(const Layout *layout, unsigned chosen, Arena *arena, Layouts *layouts)
{
    Parts parts = {0};
    Fields runs = {0};
    Layout copy = copy_layout(layout, arena, &parts, &runs);

    for (size_t i = 0; i < runs.count; i++)
        if (chosen >> i & 1) {
            const char *count = runs.items[i]->count;
            runs.items[i]->count = runs.items[i]->length;
            runs.items[i]->length = count;
        }
    ARENA_PUSH(arena, layouts, copy);
}

static bool part_values(Part *line, Arena *arena)
{
    bool is_changed = false;

    (void)arena;
    FOR_EACH (field, &line->fields) {
        is_changed |= field->is_attached;
        field->is_attached = false;
    }
    return is_changed;
}

static bool drop_commas(Part *line, Arena *arena)
{
    size_t count = line->fields.count;

    line->fields.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!line->fields.items[i].literal || strcmp(line->fields.items[i].literal, ",") != 0)
            line->fields.items[line->fields.count++] = line->fields.items[i];
    return line->fields.count < count && (part_values(line, arena), true);
}

static Field *only_field(const Part *line)
{
    return line->fields.count == 1 && !line->fields.items->literal ? line->fields.items : NULL;
}

static bool make_row_of_column(Part *part, Arena *arena)
{
    Field *field = part->kind == PART_REPEAT && !part->is_tests && part->parts.count == 1
                       ? only_field(part->parts.items[0])
                       : NULL;

    (void)arena;
    if (!field || field->count || field->length)
        return false;
    field->count = part->count;
    field->index_shift = part->index_shift;
    *part = *part->parts.items[0];
    return true;
}

/* The line of an empty array may be left out. */
static bool skip_empty_line(Part *part, Arena *arena)
{
    const Field *field = only_field(part);

    if (!field || !field->count)
        return false;
    Part *line = part_copy(part, arena);
    *part = (Part){PART_IF, .condition = arena_keep(arena, text_format("%s > 0", field->count))};
    ARENA_PUSH(arena, &part->parts, line);
    return true;
}

void format_vary_spacing(const Layout *layout, Arena *arena, Layouts *layouts)
{
    static bool (*const changes[])(Part *, Arena *) = {part_values, drop_commas, make_row_of_column,
                                                       skip_empty_line};
    Parts parts = {0};
    Fields runs = {0};

    gather(layout->root, arena, &parts, &runs);
    for (unsigned chosen = 1, all = (1U << runs.count) - 1; chosen <= all; chosen++)
        if (runs.count <= MOST_COMBINED_RUNS || chosen == all || !(chosen & (chosen - 1)))
            add_with_letters(layout, chosen, arena, layouts);
    for (size_t i = 0; i < COUNT(changes); i++) {
        bool is_changed = false;
        parts.count = 0;
        Layout copy = copy_layout(layout, arena, &parts, &runs);
        FOR_EACH (part, &parts)
            is_changed |= changes[i](*part, arena);
        if (is_changed)
            ARENA_PUSH(arena, layouts, copy);
    }
}
