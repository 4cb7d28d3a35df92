#include "search/engine/editor.h"

#include "description/edit/simplify.h"
#include "description/edit/text_edits.h"
#include "description/edit/vary.h"
#include "description/instance.h"
#include "description/validate.h"
#include "description/write.h"
#include "generate/plan.h"
#include "run/problem/request.h"
#include "search/engine/reduce.h"
#include "search/engine/tuning.h"

#include <inttypes.h>

static bool edit_by_program(Roles *roles, EditKind kind, const Blob *input, int64_t start,
                            int64_t count, Strings *edited, Error *err)
{
    static char *const requests[] = {"simplify", "mirror", "vary"};
    AUTO(Text) first = text_format("%" PRId64, start);
    AUTO(Text) most = text_format("%" PRId64, count);
    AUTO(Blob) reply = {0};

    if (!roles_request(roles, ROLE_EDITOR, STRINGS(requests[kind], first, most), input, &reply,
                       err))
        return false;
    strings_add_pieces(edited, blob_view(&reply), '\0');
    return true;
}

static void edit_instance(const FillPlan *plan, EditKind kind, const Instance *original,
                          int64_t start, int64_t count, Strings *edited)
{
    KitRandom random;

    if (kind == EDIT_SIMPLIFY) {
        instance_simplify(plan, original, start, count, edited);
        return;
    }
    kit_seed(&random, (uint64_t)start, 0);
    for (int64_t i = 0; i < count; i++) {
        AUTO(Instance) instance = instance_copy(original);
        Buf text = {0};
        if (kind == EDIT_VARY ? !instance_vary(plan, &instance, &random, NULL)
                              : !instance_mirror(plan, &instance, (int)(start + i)))
            continue;
        instance_write(&instance, &text);
        PUSH(edited, buf_take(&text));
    }
}

void editor_edit_structure(const FillPlan *plan, EditKind kind, Str input, int64_t start,
                           int64_t count, Strings *edited)
{
    AUTO(Instance) original = instance_new(plan->description);

    if (description_validate(&original, input, NULL))
        edit_instance(plan, kind, &original, start, count, edited);
}

static bool fits_plan(const FillPlan *plan, Str input)
{
    AUTO(Instance) instance = plan ? instance_new(plan->description) : (Instance){0};

    return plan && description_validate(&instance, input, NULL);
}

/* With a description, it tries a few times for an edit that fits that. */
static bool vary_text(const FillPlan *within, Str input, KitRandom *random, Buf *edited)
{
    for (int tries = 0; tries < EDIT_TRIES && text_vary(input, random, edited); tries++)
        if (!within || fits_plan(within, buf_view(edited)))
            return true;
    return false;
}

void editor_edit_by_guess(Guess guess, EditKind kind, Str input, int64_t start, int64_t count,
                          Strings *edited)
{
    AUTO(Instance) instance = guess.plan ? instance_new(guess.plan->description) : (Instance){0};
    bool fits = guess.plan && description_validate(&instance, input, NULL);
    KitRandom random;

    if (!fits && !guess.has_strict_validators)
        return;
    if (!fits && kind == EDIT_SIMPLIFY)
        reduce_text(input, false, start, count, edited);
    kit_seed(&random, (uint64_t)start, 1);
    int64_t as_text = kind != EDIT_VARY ? 0 : !fits ? count : (count + kit_chance(&random, 50)) / 2;
    if (fits && as_text < count)
        edit_instance(guess.plan, kind, &instance, start, count - as_text, edited);
    while (as_text--) {
        AUTO(Buf) text = {0};
        if (vary_text(fits ? guess.plan : NULL, input, &random, &text))
            PUSH(edited, buf_take(&text));
    }
}

/* A description does not know which turns keep the answer, so the reference is asked. */
static bool keep_true_mirrors(Oracle *oracle, const Blob *input, Strings *mirrors, Error *err)
{
    AUTO(Evaluation) original = {.standing = INPUT_VALID};
    AUTO(Evaluation) mirror = {0};
    AUTO(Strings) all = *mirrors;

    *mirrors = (Strings){0};
    blob_copy(&original.item.input, input);
    if (all.count && !oracle_solve(oracle, &original, err))
        return false;
    for (size_t i = 0; i < all.count && !original.item.lacks_answer; i++) {
        evaluation_derive(&mirror, &original, str(all.items[i]));
        if (!oracle_validate(oracle, &mirror, err) || !oracle_solve(oracle, &mirror, err))
            return false;
        if (!mirror.item.lacks_answer &&
            str_equal(blob_view(&mirror.item.answer), blob_view(&original.item.answer)))
            strings_add(mirrors, all.items[i]);
    }
    return true;
}

bool editor_edit(Oracle *oracle, EditKind kind, const Blob *input, int64_t start, int64_t count,
                 Strings *edited, Error *err)
{
    if (problem_has(oracle->problem, ROLE_EDITOR))
        return edit_by_program(oracle->roles, kind, input, start, count, edited, err);
    if (oracle->problem->is_guessed)
        editor_edit_by_guess((Guess){oracle->problem->described, !oracle->problem->described}, kind,
                             blob_view(input), start, count, edited);
    else if (oracle->problem->described)
        editor_edit_structure(oracle->problem->described, kind, blob_view(input), start, count,
                              edited);
    return kind != EDIT_MIRROR || keep_true_mirrors(oracle, input, edited, err);
}

bool editor_vary(Oracle *oracle, Blob *input, KitRandom *random, const Hints *hints, Error *err)
{
    const FillPlan *plan = oracle->problem->described;
    int edits = kit_chance(random, 60) ? 1 : kit_between(random, 2, 4);
    AUTO(Strings) edited = {0};

    if (problem_has(oracle->problem, ROLE_EDITOR)) {
        for (; edits--; strings_free(&edited)) {
            if (!edit_by_program(oracle->roles, EDIT_VARY, input, kit_next(random) & SEED_MASK, 1,
                                 &edited, err))
                return false;
            if (edited.count)
                blob_set(input, str(edited.items[0]));
        }
        return true;
    }
    AUTO(Instance) instance = plan ? instance_new(plan->description) : (Instance){0};
    AUTO(Buf) text = {0};
    bool fits = plan && description_validate(&instance, blob_view(input), NULL);
    if ((!plan ||
         (fits && oracle->problem->is_guessed && kit_chance(random, TEXT_EDITS_PERCENT))) &&
        vary_text(plan, blob_view(input), random, &text)) {
        blob_set(input, buf_view(&text));
        return true;
    }
    if (!fits)
        return true;
    /* An edit that fails or changes nothing is not worth a run. */
    for (int tries = 0; edits && tries < 12; tries++) {
        AUTO(Instance) varied = instance_copy(&instance);
        if (!instance_vary(plan, &varied, random, hints))
            continue;
        buf_resize(&text, 0);
        instance_write(&varied, &text);
        edits -= !str_equal(buf_view(&text), blob_view(input));
        blob_set(input, buf_view(&text));
        instance_free(&instance);
        instance = varied;
        varied = (Instance){0};
    }
    return true;
}
