#include "verify/conclusion.h"

static void add_stored_flaw(Holes *holes, const char *problem, const char *flaw)
{
    Str rest = str(flaw), first = {0};

    str_split(&rest, '\n', &first);
    Hole *hole = holes_add(holes, HOLE_STORED, "", str_copy(first));
    hole->detail = rest.length ? str_copy(rest) : NULL;
    strings_add(&hole->replay, "verify");
    strings_add(&hole->replay, problem);
}

/* Its replay succeeds, which would else look as if the finding were gone. */
static void explain_replay(Hole *hole)
{
    if (hole->kind != HOLE_LAX_VALIDATOR || !hole->replay.count ||
        strcmp(hole->replay.items[0], "validate") != 0 || strings_contain(&hole->replay, "--input"))
        return;
    AUTO(Text) before = hole->detail;
    hole->detail = text_format("%s%sThe replay prints \"valid\" for as long as this is not mended",
                               before ? before : "", before ? "\n" : "");
}

Conclusion conclusion_draw(const char *problem, Verification *result)
{
    Conclusion conclusion = {problem, .was_searched = result->was_searched};

    FOR_EACH (flaw, &result->flaws)
        add_stored_flaw(&conclusion.holes, problem, *flaw);
    FOR_EACH (hole, &result->holes)
        explain_replay(hole);
    for (HoleKind kind = 0; kind < HOLE_KIND_COUNT; kind++)
        FOR_EACH (hole, &result->holes)
            if (hole->kind == kind)
                PUSH(&conclusion.holes, *hole);
    result->holes.count = 0;
    strings_add_all(&conclusion.unchecked, &result->unchecked);
    strings_add_all(&conclusion.grounds, &result->grounds);
    return conclusion;
}

Outlook conclusion_outlook(const Conclusion *conclusion)
{
    if (conclusion->error)
        return OUTLOOK_FAILED;
    if (holes_count_flaws(&conclusion->holes))
        return OUTLOOK_FLAWED;
    if (conclusion->unchecked.count)
        return OUTLOOK_INCOMPLETE;
    if (conclusion->holes.count)
        return OUTLOOK_DOUBTFUL;
    return conclusion->was_searched ? OUTLOOK_SOUND : OUTLOOK_UNSEARCHED;
}

Outlook conclusions_worst_outlook(const Conclusions *conclusions)
{
    Outlook worst = OUTLOOK_SOUND;

    FOR_EACH (conclusion, conclusions)
        worst = MIN(worst, conclusion_outlook(conclusion));
    return worst;
}

ContestHoles conclusions_rank_holes(const Conclusions *conclusions)
{
    ContestHoles ranked = {0};

    for (HoleKind kind = 0; kind < HOLE_KIND_COUNT; kind++)
        FOR_EACH (conclusion, conclusions)
            FOR_EACH (hole, &conclusion->holes)
                if (hole->kind == kind)
                    PUSH(&ranked, (ContestHole){conclusion->problem, hole});
    return ranked;
}

void conclusions_free(Conclusions *conclusions)
{
    FOR_EACH (conclusion, conclusions) {
        holes_free(&conclusion->holes);
        strings_free(&conclusion->unchecked);
        strings_free(&conclusion->grounds);
        free(conclusion->error);
    }
    free(conclusions->items);
}
