#include "statement/layout/prose/prose_queries.h"

#include "statement/layout/prose/prose_line.h"

static Part *find_type(const Part *choice, const char *literal)
{
    FOR_EACH (line, &choice->parts)
        if (!strcmp((*line)->fields.items[0].literal, literal))
            return *line;
    return NULL;
}

static void add_picture(Draft *draft, const Cue *cue, Part *choice)
{
    if (find_type(choice, cue->mention.fields.items[0].literal))
        return;
    Part *line = part_add(choice, PART_LINE, draft->arena);
    line->mention = whole_sentence(cue->words.sentence);
    FOR_EACH (field, &cue->mention.fields)
        ARENA_PUSH(draft->arena, &line->fields, *field);
    ARENA_PUSH(draft->arena, &draft->held, cue->words);
}

static bool ends_types(const Cue *cue)
{
    return cue->tags & (CUE_ROWS | CUE_BLOCKS | CUE_LATER | CUE_LAST);
}

/* "If t = 1, two integers l and r follow." Gives the last cue that it has used. */
static const Cue *add_case(Draft *draft, const Cue *cue, Part *choice)
{
    const Cue *end = draft->cues->items + draft->cues->count, *at_hand = draft->cue, *last = cue;

    if (find_type(choice, cue->count))
        return cue;
    Part *line = part_add(choice, PART_LINE, draft->arena);
    line->mention = whole_sentence(cue->words.sentence);
    ARENA_PUSH(draft->arena, &line->fields, (Field){.literal = cue->count});
    ARENA_PUSH(draft->arena, &draft->held, cue->words);
    for (const Cue *next = cue + 1; next < end && !ends_types(next) && !(next->tags & CUE_CASE);
         next++) {
        const Mention *mention = &next->mention;
        if (!(next->tags & CUE_VALUES) || !(mention->has_noun || mention->has_bounds_behind) ||
            !mention->fields.items[0].stem ||
            (!mention->is_indefinite && !line_has_new_name(draft, next) &&
             !mention->has_bounds_behind) ||
            (last > cue && !(next->tags & (CUE_JOINED | CUE_THEN) && mention->is_indefinite)))
            continue;
        draft->cue = last = next;
        line_append(draft, line);
    }
    draft->cue = at_hand;
    return last;
}

static bool has_values(const Part *choice)
{
    FOR_EACH (line, &choice->parts)
        if ((*line)->fields.count > 1)
            return true;
    return false;
}

/* The choice takes the place of the line that is being described. */
static void place(Draft *draft, Part *choice)
{
    Part *parent = draft->repeat ? draft->repeat : draft->block;

    if (draft->line && parent->parts.count)
        parent->parts.count--;
    ARENA_PUSH(draft->arena, &parent->parts, choice);
    draft->line = draft->repeat = NULL;
    draft->vague = NULL;
    draft_mark(draft, &draft->held);
    draft->held.count = 0;
}

/* `x y`, where it is the only picture, has no literal. */
static void take_single_picture(Draft *draft, Part *line)
{
    Field *first = &line->fields.items[0];
    Words words = words_of_formula(str(first->literal), draft->arena);

    if (words.count == 1 && words.items[0].kind == WORD_NAME) {
        Passage mention = first->mention;
        *first = name_field(&words.items[0], draft->arena);
        first->mention = mention;
    }
    FOR_EACH (field, &line->fields)
        ARENA_PUSH(draft->arena, &draft->known, *field);
    place(draft, line);
}

void queries_take(Draft *draft)
{
    const Cue *end = draft->cues->items + draft->cues->count, *last = draft->cue;
    unsigned kind = draft->cue->tags & (CUE_PICTURE | CUE_CASE);
    size_t values = draft->line ? draft->line->fields.count : 0;
    bool is_open = !values || !draft->filler || draft->filler->mention.is_vague ||
                   (values == 1 && !draft->line->fields.items[0].count) ||
                   !draft->line->fields.items[values - 1].stem;
    Draft before = *draft;

    if (!draft->repeat && (!draft->line || (values && !draft->block->parent)))
        return;
    Part *choice = part_add(NULL, PART_CHOICE, draft->arena);
    for (const Cue *cue = draft->cue; cue < end && !ends_types(cue); cue++)
        if (cue->tags & kind & CUE_PICTURE)
            add_picture(draft, last = cue, choice);
        else if (cue->tags & kind)
            last = add_case(draft, cue, choice);
    bool is_single = choice->parts.count == 1;
    if (!has_values(choice) || (is_single && (kind == CUE_CASE || !is_open)) ||
        draft_choose(draft, 2) == is_open) {
        *draft = before;
        return;
    }
    if (is_single)
        take_single_picture(draft, choice->parts.items[0]);
    else
        place(draft, choice);
    draft->cue = last;
}

bool queries_take_from_story(Draft *draft)
{
    Part *choice = part_add(NULL, PART_CHOICE, draft->arena);
    size_t held = draft->held.count;

    FOR_EACH (cue, draft->story)
        add_picture(draft, cue, choice);
    if (choice->parts.count < 2 || !has_values(choice) || draft_choose(draft, 2)) {
        draft->held.count = held;
        return false;
    }
    place(draft, choice);
    return true;
}
