#include "search/mutation/hardening.h"

#include "run/problem/load_case.h"
#include "search/engine/sources.h"

#include <sys/stat.h>

static int smallest_first(const void *a, const void *b)
{
    const SizedCase *first = a, *second = b;

    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

bool hardening_open(Hardening *hardening, const CaseSet *cases, Error *err)
{
    AUTO(Strings) names = {0};

    hardening->cases = cases;
    hardening->jury.oracle = &hardening->oracle;
    bool opened = oracle_open(&hardening->oracle, hardening->roles, cases, ORIGIN_HARDEN, err);
    hardening->oracle.screen = hardening->options->screen;
    hardening->homes = hardening->oracle.homes;
    FOR_EACH (item, &cases->cases) {
        AUTO(Text) path = item->input ? path_join(cases->folder, item->input) : NULL;
        struct stat status;
        PUSH(&hardening->by_size,
             (SizedCase){names.count, path && stat(path, &status) == 0 ? status.st_size : 0});
        strings_add(&names, item->name);
    }
    SORT(&hardening->by_size, smallest_first);
    group_homes_find(&hardening->group_homes, hardening->roles->problem, cases, ORIGIN_HARDEN);
    hardening->stakes =
        stakes_of(hardening->roles->problem, &names, &hardening->group_homes, &hardening->homes);
    if (hardening->stakes.places.count)
        hardening_enter(hardening, hardening->stakes.places.items);
    return opened;
}

void hardening_enter(Hardening *hardening, const Destination *place)
{
    hardening->entered = place->home;
    hardening->oracle.homes = (Homes){&hardening->entered, 1, 0};
}

/* A wrong solution may fail a case that does not count, such as a sample, and so pass as a whole.
 * Another case is of use unless it fails one beside the new ones already, and not the same again.
 */
static bool hold_whole_in_spite_of_failures(Hardening *hardening, Suspect *suspect, Error *err)
{
    const Stakes *stakes = &hardening->stakes;
    const StoredCases *cases = &hardening->cases->cases;
    AUTO(Case) item = {0};

    if (!stakes->whole ||
        !claims_are_exceeded(stakes->problem, suspect->label, &stakes->scheme, suspect->outcomes))
        return true;
    for (size_t i = 0; i < cases->count; i++)
        if (verdict_fails(suspect->outcomes[i].verdict) && !case_is_sample(cases->items[i].name) &&
            text_starts_with(cases->items[i].name, hardening->homes.items[0].prefix))
            return true;
    suspect->held |= stakes->whole;
    for (size_t i = 0; i < cases->count; i++) {
        if (!verdict_fails(suspect->outcomes[i].verdict))
            continue;
        if (!case_load(hardening->roles, hardening->cases, &cases->items[i], &item, err))
            return false;
        PUSH(&hardening->uncounted, (int64_t)text_hash(blob_view(&item.input)));
    }
    SORT(&hardening->uncounted, numbers_order);
    return true;
}

bool hardening_add_suspect(Hardening *hardening, SuspectKind kind, const Assessment *assessment,
                           Error *err)
{
    const char *path = assessment->submission.path;
    size_t count = hardening->cases->cases.count;

    PUSH(&hardening->suspects,
         (Suspect){.kind = kind,
                   .label = text_copy(kind == SUSPECT_SOLUTION
                                          ? path_below(path, hardening->roles->problem->submissions)
                                          : path),
                   .outcomes = allocate(count, sizeof(Outcome)),
                   .held = stakes_held(&hardening->stakes, assessment->result.outcomes),
                   .assessment = assessment});
    Suspect *suspect = &hardening->suspects.items[hardening->suspects.count - 1];
    for (size_t i = 0; i < count; i++)
        suspect->outcomes[i] = assessment->result.outcomes[i];
    suspect_open(&hardening->suspects, suspect, hardening->roles);
    if (kind == SUSPECT_SOLUTION) {
        if (!hold_whole_in_spite_of_failures(hardening, suspect, err))
            return false;
        suspect->claims =
            claims_of(&hardening->stakes, suspect->label, suspect->outcomes, suspect->held);
    }
    suspect->open = suspect->held;
    return !suspect->held || submission_source(&assessment->submission, &suspect->source, err);
}

void hardening_note_dissent(Hardening *hardening, const Evaluation *disputed)
{
    bool is_about_answer = FAULT_VERDICTS & VERDICT_BIT(evaluation_verdict(disputed));

    if (hardening->dissenter && (hardening_doubts_answers(hardening) || !is_about_answer))
        return;
    evaluation_copy(&hardening->disputed, disputed);
    FOR_EACH (juror, &hardening->jury.jurors)
        if (disputed->run.subject == &juror->subject)
            hardening->dissenter = juror;
}

bool hardening_note_unsolved(Hardening *hardening, const Evaluation *input)
{
    if (input->standing != INPUT_BREAKS_REFERENCE)
        return false;
    if (!hardening->unsolved.standing)
        evaluation_copy(&hardening->unsolved, input);
    return true;
}

/* An audit leaves out a mutant that breaks a limit, which may be right and slower, and a compiled
 * one that crashes, which another compiler's build may not. */
Failure suspect_failure(Hardening *hardening, Suspect *suspect)
{
    unsigned verdicts = ANY_FAILURE;

    if (hardening->options->is_audit && suspect->kind == SUSPECT_MUTANT)
        verdicts = hardening->mutating.mutants.tree.dialect == DIALECT_PYTHON
                       ? FAULT_VERDICTS
                       : VERDICT_BIT(VERDICT_WA);

    return (Failure){&hardening->oracle,
                     &suspect->subject,
                     verdicts,
                     .excluded = hardening->uncounted.count ? &hardening->uncounted : NULL,
                     .needs_certainty = true,
                     .repeats = suspect->board ? 0 : CONFIRMATIONS - 1};
}

void hardening_rest(Hardening *hardening)
{
    if (hardening->oracle.screen.rest)
        hardening->oracle.screen.rest(hardening->oracle.screen.context);
    suspects_rest(&hardening->suspects);
    FOR_EACH (board, &hardening->mutating.boards)
        mutant_board_rest(*board);
    jury_rest(&hardening->jury);
}

void hardening_drop_cases(Hardening *hardening)
{
    FOR_EACH (new_case, &hardening->new_cases) {
        strings_free(&new_case->reasons);
        free(new_case->name);
    }
    hardening->new_cases.count = 0;
}

static void mutating_free(Mutating *mutating)
{
    FOR_EACH (board, &mutating->boards) {
        mutant_board_close(*board);
        free(*board);
    }
    free(mutating->boards.items);
    free(mutating->codes.items);
    mutants_free(&mutating->mutants);
    source_free(&mutating->source);
}

void hardening_free(Hardening *hardening)
{
    hardening_drop_cases(hardening);
    suspects_free(&hardening->suspects);
    FOR_EACH (peak, &hardening->peaks)
        evaluation_free(&peak->input);
    FOR_EACH (find, &hardening->finds) {
        evaluation_free(&(*find)->input);
        certificate_free(&(*find)->certificate);
        strings_free(&(*find)->raises);
        free((*find)->attempts);
        free(*find);
    }
    FOR_EACH (breach, &hardening->breaches) {
        strings_free(&breach->groups);
        evaluation_free(&breach->input);
    }
    free(hardening->peaks.items);
    free(hardening->finds.items);
    free(hardening->breaches.items);
    free(hardening->new_cases.items);
    free(hardening->by_size.items);
    free(hardening->uncounted.items);
    evaluation_free(&hardening->disputed);
    evaluation_free(&hardening->unsolved);
    evidence_free(&hardening->evidence);
    strings_free(&hardening->slowed);
    jury_close(&hardening->jury);
    stakes_free(&hardening->stakes);
    group_homes_free(&hardening->group_homes);
    hardening->oracle.homes = hardening->homes;
    oracle_close(&hardening->oracle);
    mutating_free(&hardening->mutating);
}
