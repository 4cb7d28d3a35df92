#include "statement/layout/prose/prose_line.h"

enum { MOST_GUESSED_VALUES = 4 };

bool line_has_new_name(const Draft *draft, const Cue *cue)
{
    FOR_EACH (field, &cue->mention.fields)
        if (field->stem && !draft_knows(draft, field))
            return true;
    return false;
}

static bool is_in_row(const Row *row, const Field *field)
{
    FOR_EACH (other, row)
        if (names_are_same(other, field))
            return true;
    return false;
}

/* Names the fields that the mention left without, from the words behind it. Names that stand in a
 * list are trusted; others only if there are just as many as needed. */
static void name_from_later_words(Draft *draft, Row *row)
{
    size_t needed = 0;
    bool is_sequence = false;

    FOR_EACH (field, row) {
        needed += !field->stem && !field->literal;
        is_sequence |= !field->stem && (field->count || field->kind >= FIELD_STRING);
    }
    for (int least = is_sequence ? NAME_IN_BRACKETS : NAME_WITH_BOUNDS; needed && least >= 0;
         least--) {
        Row names = {0};
        FOR_EACH (name, &draft->cue->later_names)
            if ((int)name->standing >= least && (name->is_sequence || !is_sequence) &&
                (name->standing == NAME_WITH_BOUNDS || !draft_knows(draft, &name->field)) &&
                !is_in_row(row, &name->field) && !is_in_row(&names, &name->field))
                ARENA_PUSH(draft->arena, &names, name->field);
        if (names.count < needed || (names.count > needed && least < NAME_IN_LIST && needed > 1))
            continue;
        const Field *name = names.items;
        FOR_EACH (field, row)
            if (name && !field->stem && !field->literal) {
                field->stem = name->stem;
                field->subscript = name++->subscript;
            }
        return;
    }
}

/* In repeated lines, "x_k and y_k" have a position like x_i. */
static void drop_shared_position(const Draft *draft, Row *row)
{
    const char *position = row->count ? row->items[0].subscript : "";

    if (!draft->repeat || strlen(position) != 1 || is_digit(*position))
        return;
    FOR_EACH (field, row)
        if (strcmp(field->subscript, position) != 0)
            return;
    FOR_EACH (field, row)
        field->subscript = "";
}

static bool is_followed_by(const Draft *draft, unsigned tag)
{
    const Cue *end = draft->cues->items + draft->cues->count;

    for (const Cue *cue = draft->cue + 1;
         cue < end && !(cue->tags & (CUE_LINE | CUE_ROWS | CUE_THEN)); cue++)
        if (cue->tags & tag)
            return true;
    return false;
}

static Row chosen_row(Draft *draft)
{
    const Mention *mention = &draft->cue->mention;
    bool has_other = mention->other.count && !counts_are_same(mention->other.items[0].count,
                                                              mention->fields.items[0].count);
    const Row *chosen = has_other && draft_choose(draft, 2) ? &mention->other : &mention->fields;
    Row row = {0};

    FOR_EACH (field, chosen)
        ARENA_PUSH(draft->arena, &row, *field);
    return row;
}

void line_append(Draft *draft, Part *line)
{
    const Mention *mention = &draft->cue->mention;
    Row row = chosen_row(draft);
    bool has_length = true;

    name_from_later_words(draft, &row);
    drop_shared_position(draft, &row);
    FOR_EACH (field, &row) {
        if (field->length && !draft_can_count(draft, field->length)) {
            field->length = NULL;
            has_length = false;
        }
        field->count = draft_resolve(draft, field->count);
        if (mention->is_vague && row.count == 1 && field->kind < FIELD_STRING && !field->count) {
            field->count = draft_choose(draft, 2) ? draft_guess_count(draft) : NULL;
            draft->vague = field->count || !field->stem || (field->kind && !draft->repeat)
                               ? draft->cue
                               : draft->vague;
        }
        if (field->kind == FIELD_STRING && !field->count && row.count == 1 &&
            !count_constant(field->length) && draft_choose(draft, 2))
            field->kind = FIELD_TEXT;

        if (!field->stem && !field->noun)
            field->noun = "value";
        ARENA_PUSH(draft->arena, &line->fields, *field);
        ARENA_PUSH(draft->arena, &draft->known, *field);
    }
    draft->filler = draft->cue;
    draft_mark(draft, &mention->read);
    if (has_length)
        draft_mark(draft, &mention->length_read);
    draft_confirm(
        draft, (Passage){mention->words.sentence, draft->cue->words.first, mention->words.first});
}

void line_guess(Draft *draft, Part *line)
{
    Field field = {.subscript = "", .noun = "value", .mention = line->mention};
    bool is_grid = draft->repeat && !draft_choose(draft, 2);
    int taken = is_grid ? 0 : draft_choose(draft, MOST_GUESSED_VALUES + 2);

    if (is_grid) {
        field.noun = "row";
        field.length = draft_guess_count(draft);
    }

    if (taken == MOST_GUESSED_VALUES)
        field.count = draft_guess_count(draft);
    if (taken > MOST_GUESSED_VALUES)
        field.kind = FIELD_TEXT;
    for (int i = 0; i <= (taken < MOST_GUESSED_VALUES ? taken : 0); i++)
        ARENA_PUSH(draft->arena, &line->fields, field);
    draft->held.count = 0;
    draft_doubt(draft, "What \"%s\" stands for was guessed from the samples.",
                draft->opener->words);
}

/* "Two lines contain the strings s and t": each has one of them. */
static void spread_over_lines(Draft *draft, size_t lines)
{
    const Part *line = draft->line;

    draft->block->parts.count--;
    draft->repeat = NULL;
    FOR_EACH (field, &line->fields) {
        if ((size_t)(field - line->fields.items) % (line->fields.count / lines) == 0) {
            draft->line = draft_add(draft, draft->block, PART_LINE);
            draft->line->mention = line->mention;
        }

        ARENA_PUSH(draft->arena, &draft->line->fields, *field);
    }
}

/* An array may have a line for each element, whether the words say so or not. */
static void arrange_rows(Draft *draft)
{
    Part *line = draft->line, *repeat = draft->repeat;
    Field *field = &line->fields.items[0];
    const char *rows = draft->cue->mention.rows;
    bool is_column = is_followed_by(draft, CUE_COLUMN) ||
                     (repeat && (field->kind >= FIELD_STRING || !draft->cue->mention.has_noun));
    size_t lines = repeat ? (size_t)count_constant(repeat->count) : line->fields.count;

    if (!rows && lines > 1 && line->fields.count % lines == 0 &&
        (!repeat || repeat->parts.count == 1) && draft_choose(draft, 2) != is_column) {
        spread_over_lines(draft, lines);
        return;
    }
    if (!rows && (line->fields.count > 1 || !field->count))
        return;
    if (repeat && repeat->count && !counts_are_same(repeat->count, rows ? rows : field->count))
        return;
    if (!rows && draft_choose(draft, 2) == (is_column || (repeat && !repeat->count)))
        return;
    if (!repeat) {
        draft->block->parts.count--;
        repeat = draft->repeat = draft_add(draft, draft->block, PART_REPEAT);
        repeat->mention = line->mention;
        ARENA_PUSH(draft->arena, &repeat->parts, line);
    }
    repeat->count = rows ? rows : field->count;
    repeat->index_shift = field->index_shift;
    field->count = NULL;
    field->index_shift = 0;
}

static void fill(Draft *draft)
{
    if (!draft->line)
        draft->line = draft_add(draft, draft->repeat ? draft->repeat : draft->block, PART_LINE);
    line_append(draft, draft->line);
    arrange_rows(draft);
}

/* "n lines contain strings s_i. Each has m characters." */
static bool adds_length(Draft *draft)
{
    const Mention *mention = &draft->cue->mention;
    Field *field = &draft->line->fields.items[0];
    const Field *said = &mention->fields.items[0];
    const Cue *before = draft->cue - 1;
    bool is_of_each = draft->cue->tags & CUE_HOLDS && before->tags & (CUE_EACH | CUE_SAME);
    bool is_gloss = before == draft->filler && !before->mention.has_noun &&
                    before->words.sentence == mention->words.sentence;

    if (draft->line->fields.count > 1 || field->length || mention->fields.count > 1 || said->stem ||
        !said->length || !(is_gloss || (is_of_each && field->kind >= FIELD_STRING)) ||
        !draft_can_count(draft, said->length) || draft_choose(draft, 2))
        return false;
    field->length = said->length;
    field->kind = MAX(field->kind, said->kind);
    if (is_gloss)
        field->mention.end = mention->words.end;
    draft_mark(draft, &mention->read);
    draft_mark(draft, &mention->length_read);
    if (is_of_each)
        draft_confirm(draft, before->words);
    return true;
}

typedef enum { SKIP, APPEND, REPLACE, NEW_LINE } Use;

/* As in "the array a: n integers a_1, ..., a_n". */
static bool says_more(const Draft *draft)
{
    const Row *said = &draft->cue->mention.fields;
    const Field *field = &draft->line->fields.items[0];

    return said->count == 1 && draft->line->fields.count == 1 &&
           names_are_same(field, &said->items[0]) && !field->count && !field->length &&
           (said->items[0].count || said->items[0].length);
}

/* As in "the line starts with k. The next k integers are ...". */
static bool is_counted_in_line(const Draft *draft)
{
    const Field *said = &draft->cue->mention.fields.items[0];

    FOR_EACH (field, &draft->line->fields)
        if (draft->repeat && (draft->line->fields.count == 1 || said->stem) && field->stem &&
            count_has_name(said->count, field->stem, draft->arena))
            return true;
    return false;
}

/* As in "and an integer x", where an earlier line has an x too. */
static bool reuses_name(const Draft *draft)
{
    const Mention *mention = &draft->cue->mention;

    FOR_EACH (field, &draft->line->fields)
        if (is_in_row(&mention->fields, field))
            return false;
    return draft->cue->tags & CUE_JOINED && mention->is_indefinite && mention->fields.items[0].stem;
}

static void replace(Draft *draft)
{
    Part *line = draft->line;
    Field before = line->fields.items[0];
    bool was_single = line->fields.count == 1;

    draft->known.count -= MIN(line->fields.count, draft->known.count);
    line->fields.count = 0;
    draft->vague = NULL;
    fill(draft);
    Field *field = &line->fields.items[0];
    if (was_single && line->fields.count == 1 && !field->stem) {
        field->stem = before.stem;
        field->subscript = before.subscript;
        ARENA_PUSH(draft->arena, &draft->known, *field);
    }
}

/* What a further mention may do to a line that has values, the likeliest first. */
static int list_uses(const Draft *draft, Use *uses)
{
    const Cue *cue = draft->cue;
    const Mention *mention = &cue->mention, *before = &draft->filler->mention;
    bool is_new = line_has_new_name(draft, cue) || reuses_name(draft),
         is_named = mention->fields.items[0].stem;
    bool is_near = mention->words.sentence == before->words.sentence;
    bool is_adjacent =
        is_near && cue->words.first <= aside_end(before->words.sentence, before->words.end);
    bool is_then = cue->tags & CUE_THEN || (cue->tags & CUE_HOLDS && cue[-1].tags & CUE_THEN);
    bool is_joined = cue->tags & CUE_JOINED && is_near;
    bool is_sure = mention->is_indefinite ||
                   (is_new && (mention->has_bounds_behind || mention->fields.items[0].count));
    int count = 0;

    if (says_more(draft))
        uses[count++] = REPLACE;
    if (mention->is_vague || (is_named && !is_new && !(is_then && mention->is_indefinite))) {
        uses[count++] = SKIP;
        return count;
    }
    is_then &= is_sure || (mention->has_noun && is_new) || is_adjacent;
    is_adjacent &= mention->has_noun || !before->has_noun;
    if (!is_then && !is_adjacent && (is_sure || cue->tags & CUE_HOLDS) &&
        (before->is_vague || (!before->has_noun && !before->has_bounds_behind && !is_joined) ||
         (is_new && !draft->line->fields.items[0].stem && !is_joined &&
          (mention->has_noun || mention->fields.count > 1))))
        uses[count++] = REPLACE;
    if (is_then && !is_near &&
        (!draft->repeat || (mention->fields.items[0].count && !is_counted_in_line(draft))))
        uses[count++] = NEW_LINE;
    if (is_counted_in_line(draft))
        uses[count++] = APPEND;
    if (is_then || (is_joined && (is_new ? is_sure || is_adjacent : is_sure && is_adjacent)))
        uses[count++] = APPEND;
    if (is_then)
        uses[count++] = NEW_LINE;
    uses[count++] = SKIP;
    if (is_sure || (is_new && is_joined)) {
        uses[count++] = APPEND;
        uses[count++] = is_joined || is_then ? NEW_LINE : REPLACE;
    }
    return count;
}

static Use choose_use(Draft *draft)
{
    Use listed[10], uses[4];
    int count = 0;

    for (int i = 0, total = list_uses(draft, listed); i < total; i++) {
        bool is_new = true;
        for (int k = 0; k < count; k++)
            is_new &= uses[k] != listed[i];
        if (is_new)
            uses[count++] = listed[i];
    }
    return count ? uses[draft_choose(draft, count)] : SKIP;
}

/* A further line is likelier to be in the repetition if that has 2n lines. */
static void leave_repeat_or_not(Draft *draft)
{
    Part *repeat = draft->repeat;

    if (!repeat || !repeat->count)
        return;
    const char *blocks = count_of_blocks(repeat->count, draft->arena);
    if (draft_choose(draft, 2) == (blocks != repeat->count))
        draft->repeat = NULL;
    else
        repeat->count = blocks;
}

void line_take_mention(Draft *draft)
{
    Part *line = draft->line;

    if (!line || !line->fields.count) {
        fill(draft);
        return;
    }
    if (!draft->filler || adds_length(draft))
        return;
    Use use = choose_use(draft);
    if (use != SKIP && draft->cue->tags & CUE_HOLDS)
        draft_confirm(draft, draft->cue[-1].words);
    if (use == APPEND) {
        line_append(draft, line);
    } else if (use == REPLACE) {
        replace(draft);
    } else if (use == NEW_LINE) {
        draft->line = NULL;
        leave_repeat_or_not(draft);
        fill(draft);
    }
}
