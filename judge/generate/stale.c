/* The manifest's stamps tell which answers may be out of date: those whose case, reference or files
 * under `build` have changed. Many edits change no answer, so the reference then answers those
 * cases again, in memory, and only a difference counts. What the reference cannot confirm counts
 * too. Nothing is written: new answers change marks, so the user asks for them. */
#include "generate/stale.h"

#include "generate/makers.h"
#include "generate/stale_inputs.h"
#include "generate/update_case.h"
#include "workspace/cases/line_ends.h"

typedef struct {
    const StoredCase *stored;
    const char *edited; /* The extension of what a run is given and has changed; or NULL. */
} Suspect;

typedef struct {
    Roles *roles;
    const CaseSet *set;
    AnswerMakers makers;
    bool reference_changed, build_changed;
    ARRAY(Suspect) suspects;
    size_t first_stale; /* Among those; SIZE_MAX if none is. */
} Inquiry;

static void inquiry_free(Inquiry *inquiry)
{
    free(inquiry->suspects.items);
}
DEFINE_AUTO(Inquiry, inquiry_free)

static bool stamp_cached(const Inquiry *inquiry, Blob *blob, Stamp made, Stamp *stamp, Error *err)
{
    Digest digest;

    if (!cache_digest(&inquiry->roles->host->cache, blob, &digest, err))
        return false;
    *stamp = stamp_of(&digest);
    return line_ends_restore_crlf(blob, made, stamp, err);
}

static const char *find_edited(const Record *record, Stamp input, const CaseExtras *extras)
{
    for (ExtraKind kind = 0; kind < EXTRA_STATUS; kind++)
        if (!stamp_equal(record->extras[kind], stamp_extra(extras, kind)))
            return EXTRA_EXTENSIONS[kind];
    return stamp_equal(input, record->input) ? NULL : ".in";
}

/* The answer that config.yaml gives the case, or NULL. */
static const char *sample_answer(const Problem *problem, const Record *record)
{
    Str number = str(record->name);
    int64_t index;

    return record->origin == ORIGIN_SAMPLE && str_take_prefix(&number, "sample-") &&
                   str_to_int(number, &index) && index >= 1 &&
                   (size_t)index <= problem->samples.count
               ? problem->samples.items[index - 1].answer
               : NULL;
}

static bool is_stamp_of_line(Stamp stamp, const char *text)
{
    AUTO(Text) ended = text_format("%s%s", text, !*text || text_ends_with(text, "\n") ? "" : "\n");
    Digest digest = hash_of(str(ended));

    return stamp_equal(stamp, stamp_of(&digest));
}

static bool is_answered_by_generator(const Problem *problem, const Record *record)
{
    FOR_EACH (line, &problem->tests) {
        Str rest = str(record->name);
        if (line->answer_file && record->origin == ORIGIN_GENERATED &&
            str_take_prefix(&rest, line->name) &&
            (line->names_case ? !rest.length : str_take_prefix(&rest, "-")))
            return true;
    }
    return false;
}

static char *describe(const Inquiry *inquiry, Suspect suspect)
{
    AUTO(Text) given = suspect.edited && strcmp(suspect.edited, ".in") != 0
                           ? case_path(inquiry->set, suspect.stored->stem, suspect.edited)
                           : case_shown_path(inquiry->set, suspect.stored);
    AUTO(Text) answer = path_join(inquiry->set->folder, suspect.stored->answer);
    const char *remedy =
        inquiry->makers.has_reference
            ? "run `gauntlet gen`"
            : "run `gauntlet gen` where the reference is, or write the answer yourself";

    if (suspect.edited)
        return text_format("%s has changed since its answer was made; %s", given, remedy);
    return text_format("%s is out of date: %s changed since it was made; %s", answer,
                       inquiry->reference_changed ? "the reference, or how it is built, has"
                                                  : "the problem's files under `build` have",
                       remedy);
}

/* Adds the case to the suspects, or gives the flaw if it needs no run to tell. */
static bool examine(Inquiry *inquiry, const StoredCase *stored, const Record *record, Text *flaw,
                    Error *err)
{
    const Problem *problem = inquiry->roles->problem;
    const char *given = sample_answer(problem, record);
    AUTO(Case) item = {0};
    Stamp input, answer;

    if (given && !is_stamp_of_line(record->answer, given)) {
        *flaw =
            text_format("%s/%s is not the answer that config.yaml now gives; run `gauntlet gen`",
                        inquiry->set->folder, stored->answer);
        return true;
    }
    if (!case_load_input(inquiry->set, stored, &item.input, err) ||
        !case_load_extras(inquiry->set, stored, &item.extras, err) ||
        !stamp_cached(inquiry, &item.input, record->input, &input, err))
        return false;
    bool is_references = !given && !is_answered_by_generator(problem, record);
    bool has_new_maker = is_references && (inquiry->reference_changed || inquiry->build_changed);
    Suspect suspect = {stored, find_edited(record, input, &item.extras)};
    if (!suspect.edited && !has_new_maker)
        return true;
    if (!case_load_answer(inquiry->set, stored, &item.answer, err) ||
        !stamp_cached(inquiry, &item.answer, record->answer, &answer, err))
        return false;
    /* An edited answer is its author's word on its input. But `gen` keeps only those of cases that
     * were added by hand. */
    if (!stamp_equal(answer, record->answer)) {
        if (!has_new_maker || record->origin == ORIGIN_HAND || !inquiry->makers.has_reference)
            return true;
        suspect.edited = NULL;
    }
    if (is_references && inquiry->makers.has_reference)
        PUSH(&inquiry->suspects, suspect);
    else
        *flaw = describe(inquiry, suspect);
    return true;
}

static bool answer_again(void *context, Str job, Buf *result, Error *err)
{
    const Inquiry *inquiry = context;
    const GenContext gen = {inquiry->roles, &(GenOptions){.check = true}, inquiry->set,
                            .before = &inquiry->set->manifest};
    bool is_same;

    if (!answer_is_reproduced(&gen, inquiry->suspects.items[pool_index(job)].stored, &is_same, err))
        return false;
    buf_append(result, str(is_same ? "" : "stale"));
    return true;
}

static void take_result(void *context, Str job, Str result)
{
    Inquiry *inquiry = context;

    if (result.length)
        inquiry->first_stale = MIN(inquiry->first_stale, pool_index(job));
}

static bool try_suspects(Inquiry *inquiry, Text *flaw, Error *err)
{
    Roles *roles = inquiry->roles;

    if (!roles_prepare(roles, ROLE_BIT(ROLE_REFERENCE), err) ||
        !roles_pool(roles,
                    (PoolPlan){inquiry, .count = inquiry->suspects.count, .work = answer_again,
                               .done = take_result, .activity = "Checking answers"},
                    err))
        return error_wrap(err, "the answers in %s may be out of date, and cannot be checked",
                          inquiry->set->folder);
    if (inquiry->first_stale != SIZE_MAX)
        *flaw = describe(inquiry, inquiry->suspects.items[inquiry->first_stale]);
    else
        host_note(roles->host,
                  "The reference still gives the answers in %s. Run `gauntlet gen` to be spared "
                  "this check.",
                  inquiry->set->folder);
    return true;
}

static bool find_changed_makers(Inquiry *inquiry, Error *err)
{
    const AnswerStamps *then = &inquiry->set->manifest.answers, *now = &inquiry->makers.stamps;

    if (!answer_makers_find(inquiry->roles, &inquiry->makers, err))
        return false;
    /* One from the command line is there to be compared with, and is not what made the answers. */
    inquiry->makers.has_reference &=
        inquiry->roles->problem->programs[ROLE_REFERENCE].place != NULL;
    inquiry->reference_changed =
        inquiry->makers.has_reference && !stamp_equal(then->reference, now->reference);
    /* A manifest without that stamp has the sources under `build` in the reference's. And cases may
     * be graded apart from their problem. */
    inquiry->build_changed = *then->build.hex
                                 ? (inquiry->makers.has_reference || *now->build.hex) &&
                                       !stamp_equal(then->build, now->build)
                                 : inquiry->makers.has_reference && inquiry->makers.has_data;
    return true;
}

static char *describe_renamed(const Roles *roles)
{
    AUTO(Text) other = reference_find_renamed(roles);

    return other ? text_format("the reference %s does not exist, but %s does, so the answers may "
                               "be out of date; correct `reference` in config.yaml, or remove it",
                               roles->problem->programs[ROLE_REFERENCE].sources.items[0], other)
                 : NULL;
}

bool answers_find_stale(Roles *roles, const CaseSet *set, Text *flaw, Error *err)
{
    AUTO(Inquiry) inquiry = {roles, set, .first_stale = SIZE_MAX};

    if (!cases_require_manifest(set, err))
        return false;
    if (!set->manifest.records.count ||
        (*set->manifest.answers.reference.hex && (*flaw = describe_renamed(roles))))
        return true;
    if (!inputs_find_stale(roles, set, &set->manifest, flaw, err) ||
        !find_changed_makers(&inquiry, err))
        return false;
    if (*flaw)
        return true;
    FOR_EACH (stored, &set->cases) {
        const Record *record = manifest_find(&set->manifest, stored->stem);
        bool is_repeat = stored > set->cases.items && !strcmp(stored[-1].stem, stored->stem);
        if (record && *record->answer.hex && stored->answer && !is_repeat &&
            !examine(&inquiry, stored, record, flaw, err))
            return false;
        if (*flaw)
            return true;
    }
    return !inquiry.suspects.count || try_suspects(&inquiry, flaw, err);
}

bool checker_judges_alone(const Problem *problem, const CaseSet *set)
{
    FOR_EACH (item, &set->cases)
        if (item->answer)
            return false;
    return set->cases.count && problem->programs[ROLE_CHECKER].is_on_trial &&
           !problem->kind->converses && !problem->rules.problem_place;
}

/* A driver may need no input, and an interactor or a checker that judges alone no answer. */
bool answers_require_present(const Problem *problem, const CaseSet *set, Error *err)
{
    bool needs_none = problem->programs[ROLE_INTERACTOR].is_on_trial &&
                      !problem_has(problem, ROLE_CHECKER) && set->cases.count;

    return (needs_none || checker_judges_alone(problem, set) || cases_require_gradable(set, err)) &&
           (problem->rules.with.count || cases_require_inputs(set, err));
}

bool answers_require_current(Roles *roles, const CaseSet *set, Error *err)
{
    AUTO(Text) flaw = NULL;

    return answers_require_present(roles->problem, set, err) &&
           answers_find_stale(roles, set, &flaw, err) && (!flaw || error_usage(err, "%s", flaw));
}
