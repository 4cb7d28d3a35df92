#include "statement/layout/prose/prose_draft.h"

enum { MOST_GUESSED_COUNTS = 5 };

int draft_choose(Draft *draft, int options)
{
    Decisions *decisions = draft->decisions;

    if (options < 2 || decisions->count == MOST_DECISIONS)
        return 0;
    decisions->options[decisions->count] = (unsigned char)options;
    decisions->is_blind[decisions->count] = false;
    int taken = decisions->taken[decisions->count++];
    return MIN(taken, options - 1);
}

int draft_choose_blindly(Draft *draft, int options)
{
    int place = draft->decisions->count, taken = draft_choose(draft, options);

    if (place < MIN(draft->decisions->count, MOST_DECISIONS))
        draft->decisions->is_blind[place] = true;
    return taken;
}

Part *draft_add(Draft *draft, Part *parent, PartKind kind)
{
    Part *part = part_add(parent, kind, draft->arena);
    const Cue *cue = draft->cue, *end = draft->cues->items + draft->cues->count, *next = cue + 1;

    part->parent = parent;
    if (cue == end)
        return part;
    /* It takes in the words that say what the lines describe. */
    while (next < end && !(next->tags & (CUE_LINE | CUE_ROWS | CUE_BLOCKS)))
        next++;
    part->mention = cue->words;
    part->mention.end = next < end && next->words.sentence == cue->words.sentence
                            ? next->words.first
                            : cue->words.sentence->words.count;
    return part;
}

void draft_mark(Draft *draft, const Passages *read)
{
    FOR_EACH (passage, read)
        ARENA_PUSH(draft->arena, &draft->layout.read, *passage);
}

void draft_confirm(Draft *draft, Passage read)
{
    ARENA_PUSH(draft->arena, &draft->held, read);
    draft_mark(draft, &draft->held);
    draft->held.count = 0;
}

void draft_doubt(Draft *draft, const char *format, Passage words)
{
    char *doubt = text_replace(format, "%s", passage_quote(words, draft->arena));

    ARENA_PUSH(draft->arena, &draft->layout.doubts, arena_keep(draft->arena, doubt));
}

bool draft_knows(const Draft *draft, const Field *field)
{
    FOR_EACH (known, &draft->known)
        if (names_are_same(known, field))
            return true;
    return false;
}

static bool knows_single(const Draft *draft, const char *stem)
{
    FOR_EACH (known, &draft->known)
        if (known->stem && !known->count && !strcmp(known->stem, stem))
            return true;
    return false;
}

bool draft_can_count(const Draft *draft, const char *formula)
{
    Words words = words_of_formula(str(formula), draft->arena);

    FOR_EACH (word, &words) {
        if (word->kind != WORD_NAME || word_is_among(word, "min max") ||
            knows_single(draft, word->stem))
            continue;
        for (const char *at = word->stem; *at; at++)
            if (!knows_single(draft, (char[]){*at, '\0'}))
                return false;
    }
    return true;
}

const char *draft_resolve(Draft *draft, const char *count)
{
    const Part *root = draft->layout.root;

    if (!count || strlen(count) != 1 || is_digit(*count) || draft_can_count(draft, count))
        return count;
    const char other[] = {(char)(*count ^ ('a' - 'A')), '\0'};
    if (knows_single(draft, other))
        return arena_keep(draft->arena, text_copy(other));
    Field *first = root->parts.count ? root->parts.items[0]->fields.items : NULL;
    if (first && draft->known.count == 1 && !first->stem && !first->count && !draft->test_count)
        first->stem = draft->known.items[0].stem = count;
    return count;
}

const char *field_formula(const Field *field, Arena *arena)
{
    if (!field->stem)
        return field->noun;
    return *field->subscript
               ? arena_keep(arena, text_format("%s_{%s}", field->stem, field->subscript))
               : field->stem;
}

static bool is_count_in(const Part *part, const char *name)
{
    bool is_count = counts_are_same(part->count, name);

    FOR_EACH (field, &part->fields)
        is_count |= counts_are_same(field->count, name);
    FOR_EACH (child, &part->parts)
        is_count |= is_count_in(*child, name);
    return is_count;
}

/* Of the lines in the block and in those around it; the nearest first. */
static void gather_counts(const Draft *draft, bool are_used, Strings *counts)
{
    for (const Part *block = draft->block; block; block = block->parent)
        for (size_t i = block->parts.count; i--;)
            FOR_EACH (field, &block->parts.items[i]->fields) {
                if (field->literal || field->count || field->kind > FIELD_INTEGER)
                    continue;
                const char *name = field_formula(field, draft->arena);
                if (counts->count < MOST_GUESSED_COUNTS && !counts_are_same(name, block->count) &&
                    !(draft->tests && counts_are_same(name, draft->tests->count)) &&
                    is_count_in(draft->layout.root, name) == are_used)
                    strings_add(counts, name);
            }
}

const char *draft_guess_count(Draft *draft)
{
    AUTO(Strings) counts = {0};

    gather_counts(draft, false, &counts);
    gather_counts(draft, true, &counts);
    if (!counts.count)
        return NULL;
    size_t taken = (size_t)draft_choose_blindly(draft, (int)counts.count + 1);
    return arena_keep(draft->arena, taken < counts.count ? text_copy(counts.items[taken])
                                                         : text_format("%s - 1", counts.items[0]));
}
