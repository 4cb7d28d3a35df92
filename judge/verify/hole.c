#include "verify/hole.h"

const HoleKindInfo HOLE_KINDS[HOLE_KIND_COUNT] = {
    [HOLE_STORED] = {"stored_cases", "on the stored cases", true},
    [HOLE_BEATS_JURY] = {"beats_jury", "beats the jury", true},
    [HOLE_DISAGREEMENT] = {"disagreement", "accepted disagree", true},
    [HOLE_CRASH] = {"crash", "accepted crashes", true},
    [HOLE_OVER_LIMIT] = {"over_limit", "accepted over a limit", true},
    [HOLE_STRICT_CHECKER] = {"strict_checker", "strict checker", true},
    [HOLE_LAX_CHECKER] = {"lax_checker", "lax checker", true},
    [HOLE_CHECKER_CRASH] = {"checker_crash", "checker crashes", true},
    [HOLE_WRONG_GROUP] = {"wrong_group", "case in the wrong group", true},
    [HOLE_WRONG_SOLUTION] = {"wrong_solution_passes", "wrong solution passes", true},
    [HOLE_STRICT_VALIDATOR] = {"strict_validator", "strict validator", true},
    [HOLE_LAX_VALIDATOR] = {"lax_validator", "lax validator", true},
    [HOLE_UNDEFINED] = {"undefined_behaviour", "undefined behaviour", true},
    [HOLE_MUTANT] = {"mutant_passes", "mutant passes", true},
    [HOLE_CONSTANT_ANSWER] = {"constant_answer", "constant answer", false},
    [HOLE_NEAR_LIMIT] = {"near_limit", "near the limit", false},
};

Hole *holes_add(Holes *holes, HoleKind kind, const char *subject, char *summary)
{
    PUSH(holes, (Hole){kind, text_copy(subject), .summary = summary});
    return &holes->items[holes->count - 1];
}

void hole_set_input(Hole *hole, const Blob *input)
{
    blob_copy(&hole->input, input);
    hole->has_input = true;
}

void hole_add_side(Hole *hole, const char *file, Str output)
{
    HoleSide side = {0};

    strings_add(&side.files, file);
    buf_append(&side.output, output);
    PUSH(&hole->sides, side);
}

size_t holes_count_flaws(const Holes *holes)
{
    size_t count = 0;

    FOR_EACH (hole, holes)
        count += HOLE_KINDS[hole->kind].is_flaw;
    return count;
}

void holes_free(Holes *holes)
{
    FOR_EACH (hole, holes) {
        free(hole->subject);
        free(hole->summary);
        free(hole->detail);
        free(hole->group);
        blob_free(&hole->input);
        FOR_EACH (side, &hole->sides) {
            strings_free(&side->files);
            buf_free(&side->output);
        }
        free(hole->sides.items);
        strings_free(&hole->replay);
        free(hole->command);
    }
    free(holes->items);
    *holes = (Holes){0};
}
