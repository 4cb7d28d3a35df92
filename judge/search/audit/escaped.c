#include "search/audit/escaped.h"

#include "search/mutation/escapes.h"

#include <inttypes.h>

/* With fewer, what passes has not been checked. */
enum { FEWEST_INPUTS = 10 };

static const char THING[] = "wrong solutions and mutants";

static const char *name_of(const Inquiry *inquiry, const Assessment *solution)
{
    return path_below(solution->submission.path, inquiry->problem.submissions);
}

/* A mutant exists nowhere else, so its replay gets it from the cache. NULL if that is not possible.
 */
static char *keep_mutant(const Inquiry *inquiry, const Escape *escape)
{
    const Submission *original = &escape->solution->submission;
    Digest digest = hash_of(str(escape->mutated_text));
    AUTO(Text) name = text_format("mutant %s", digest.hex);
    Digest key = hash_of(str(name));
    AUTO(Text) folder = cache_entry(&inquiry->roles.host->cache, &key);
    AUTO(Text) path = path_join(folder, path_name(original->path));
    Error unsaved;

    return path_is_file(original->location) && !original->helpers.count &&
                   folder_make(folder, &unsaved) &&
                   file_replace(path, str(escape->mutated_text), &unsaved)
               ? text_copy(path)
               : NULL;
}

static void replay_by_hardening(const Inquiry *inquiry, const Escape *escape, Hole *hole)
{
    AUTO(Text) seed = text_format("%" PRId64, inquiry->seed);

    strings_free(&hole->replay);
    strings_add_all(&hole->replay,
                    STRINGS("harden", (char *)inquiry->problem.name,
                            escape->solution->submission.path, "--dry-run", "--seed", seed));
}

static char *summarise(const Escape *escape)
{
    const char *code = verdict_code(evaluation_verdict(&escape->input));
    AUTO(Text) groups = strings_join(&escape->groups, ", ");
    Buf summary = {0};

    if (escape->change)
        buf_printf(&summary, "with %s it ", escape->change);
    if (escape->groups.count)
        buf_printf(&summary, "passes %s%s, and gets %s on an input that is valid there", groups,
                   escape->is_due ? ", as its rules demand" : "", code);
    else
        buf_printf(&summary, "passes the stored cases, and gets %s on a valid input", code);
    return buf_take(&summary);
}

static void add_hole(Inquiry *inquiry, const Escape *escape)
{
    const char *name = name_of(inquiry, escape->solution);
    const Evaluation *input = &escape->input;
    AUTO(Text) mutant = escape->change ? keep_mutant(inquiry, escape) : NULL;
    Hole *hole = inquiry_add_hole(inquiry, escape->change ? HOLE_MUTANT : HOLE_WRONG_SOLUTION, name,
                                  mutant ? mutant : escape->solution->submission.path, &input->item,
                                  summarise(escape));

    hole->group = escape->groups.count ? text_copy(escape->groups.items[0]) : NULL;
    if (escape->change && !mutant)
        replay_by_hardening(inquiry, escape, hole);
    if (evaluation_verdict(input) != VERDICT_WA || !inquiry->problem.kind->has_output) {
        hole_add_detail(hole, buf_view(&input->run.message));
        return;
    }
    hole_add_side(hole, "the answer", blob_head(&input->item.answer));
    hole_add_side(hole, escape->change ? "the mutant" : name, blob_head(&input->run.output));
}

/* The inputs are those of the other steps, less any on which the `disputants` split. */
typedef struct {
    Inquiry *inquiry;
    Numbers disputants; /* Places in the panel. */
} Screening;

static bool admits(void *context, Roles *roles, const Case *item, Buf *why_not)
{
    Screening *self = context;
    bool agree = true;
    Error failure;

    if (!inquiry_allows(self->inquiry, &item->input, why_not) ||
        inquiry_doubts_input(self->inquiry, roles, item, why_not))
        return false;
    if (!self->disputants.count ||
        (panel_agrees(&self->inquiry->panel, &self->disputants, item, &agree, &failure) && agree))
        return true;
    buf_set(why_not, str("the accepted solutions do not agree on it"));
    return false;
}

static void rest(void *screening)
{
    panel_rest(&((Screening *)screening)->inquiry->panel);
}

static void conclude_mutants(Inquiry *inquiry, const Escapes *escapes)
{
    const char *name = name_of(inquiry, escapes->mutated);
    AUTO(Text) searched = text_format(", and %zu more met up to %" PRId64 " new inputs",
                                      escapes->searched_mutants, escapes->inputs);

    if (2 * escapes->untried_mutants > escapes->mutants)
        inquiry_leave_unchecked(inquiry, "mutants of %s: there was no time for %zu of the %zu",
                                name, escapes->untried_mutants, escapes->mutants);
    else if (escapes->mutants)
        PUSH(&inquiry->result->grounds,
             text_format("the stored cases catch %zu of the %zu mutants of %s%s",
                         escapes->caught_mutants, escapes->mutants, name,
                         escapes->searched_mutants ? searched : ""));
}

static void conclude(Inquiry *inquiry, const Escapes *escapes)
{
    int64_t solutions = (int64_t)(escapes->solutions - escapes->untried_solutions);
    bool has_too_few = escapes->inputs < FEWEST_INPUTS && !inquiry->all_inputs &&
                       !escapes->found.count && (solutions || escapes->searched_mutants);

    if (escapes->obstacle)
        inquiry_leave_unchecked(inquiry, "%s: %s", THING, escapes->obstacle);
    if (escapes->untried_solutions)
        inquiry_leave_unchecked(
            inquiry,
            "wrong solutions that pass: %zu of the %zu met too few new inputs in some group",
            escapes->untried_solutions, escapes->solutions);
    if (escapes->unconfirmed)
        inquiry_leave_unchecked(inquiry,
                                "%s: %zu failed a new input, and there was no time to make sure",
                                THING, escapes->unconfirmed);
    if (has_too_few) {
        inquiry_leave_unchecked(inquiry, "%s: they met only %" PRId64 " new input%s", THING,
                                escapes->inputs, plural(escapes->inputs));
        return;
    }
    if (solutions)
        PUSH(&inquiry->result->grounds,
             text_format("%" PRId64 " wrong solution%s with points met up to %" PRId64
                         " new inputs",
                         solutions, plural(solutions), escapes->inputs));
    if (escapes->mutated)
        conclude_mutants(inquiry, escapes);
}

static bool find(Inquiry *inquiry, const Panelist *stand_in, Budget budget, Escapes *escapes,
                 Error *err)
{
    AUTO(Strings) distrusted = {0};
    AUTO(Text) path = stand_in ? path_resolve(stand_in->path) : NULL;
    Problem problem = inquiry->problem;
    AUTO(Roles) roles = {inquiry->roles.host, .problem = &problem};
    Screening screening = {inquiry, {0}};
    /* Then no solution is known to be right, and an answer needs the word of them all. */
    bool is_disputed = inquiry_doubts_reference(inquiry) && !stand_in;

    FOR_EACH (panelist, &inquiry->panelists) {
        if (!stand_in && !panelist->member->is_excused &&
            (panelist->is_blamed ? is_disputed : panelist->stops_itself))
            PUSH(&screening.disputants, panelist - inquiry->panelists.items);
        if (!panelist->is_blamed || is_disputed)
            continue;
        strings_add(&distrusted, panelist->path);
        FOR_EACH (copy, &panelist->member->copies)
            PUSH(&distrusted, path_join(problem.submissions, *copy));
    }
    if (stand_in)
        problem.programs[ROLE_REFERENCE] =
            (ProgramSpec){{&path, 1, 0}, .place = problem.programs[ROLE_REFERENCE].place};
    bool ran = escapes_find(stand_in ? &roles : &inquiry->roles, inquiry->result, &distrusted,
                            (Screen){admits, rest, &screening}, inquiry->seed,
                            inquiry_count(inquiry), budget, escapes, err);
    free(screening.disputants.items);
    return ran;
}

bool escaped_search(Inquiry *inquiry, Budget budget, Error *err)
{
    const Panelist *stand_in = inquiry_stand_in(inquiry);
    AUTO(Escapes) escapes = {0};

    if (budget_is_spent(budget)) {
        inquiry_leave_unchecked(inquiry, "%s: the time ran out", THING);
        return true;
    }
    bool ran = find(inquiry, stand_in, budget, &escapes, err);
    FOR_EACH (escape, &escapes.found)
        add_hole(inquiry, escape);
    if (ran)
        conclude(inquiry, &escapes);
    return ran || inquiry_give_up(inquiry, THING, err);
}
