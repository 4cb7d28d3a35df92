#include "run/problem/sounding.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "description/generate/generate.h"
#include "description/infer/refine.h"
#include "description/validate.h"
#include "description/write.h"

#include <inttypes.h>
#include <sys/stat.h>

/* Small cases show the rules and large ones the limits. More of either adds only time. */
enum { SMALL_BYTES = MIB, LARGE_BYTES = 8 * MIB };
/* All of them take about two seconds to read then. */
enum { MOST_COMPARED_BYTES = 80 * MIB };
/* Cases of other groups that are tried as examples for one. */
enum { MOST_BORROWED = 12, LARGEST_BORROWED = 2 * KIB };
/* Cases that stand for their settings when those are compared. */
enum { WITNESSES = 3, LARGEST_WITNESS = 512 * KIB };
/* For the questions; and the part of a command's time that they may take. */
#define SOUNDING_TIME (4 * SECOND)
enum { SOUNDING_PARTS = 3 };
/* Raise it when inferring changes, so that the cache misses. */
enum { SOUNDING_VERSION = 8 };

bool problem_statement_forbids(const Problem *problem, Str input)
{
    if (!problem->is_from_statement)
        return false;
    AUTO(Instance) instance = instance_new(problem->described->description);
    return !description_validate(&instance, input, NULL);
}

bool settings_list_add(SettingsList *list, CaseSettings settings, Arena *arena)
{
    FOR_EACH (known, list)
        if (case_settings_validate_alike(known, &settings))
            return false;
    ARENA_PUSH(arena, list, settings);
    return true;
}

static int smallest_first(const void *a, const void *b)
{
    const SizedCase *first = a, *second = b;

    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return first->stored < second->stored ? -1 : first->stored > second->stored;
}

SizedCases cases_by_size(const Problem *problem, const CaseSet *cases, Arena *arena)
{
    SizedCases sized = {0};

    for (size_t i = 0; cases && i < cases->cases.count; i++) {
        const StoredCase *stored = &cases->cases.items[i];
        AUTO(Text) path = stored->input ? path_join(cases->folder, stored->input) : NULL;
        struct stat status;
        if (path && stat(path, &status) == 0 && status.st_size)
            ARENA_PUSH(arena, &sized,
                       (SizedCase){stored, (size_t)status.st_size,
                                   problem_case_settings(problem, stored->name)});
    }
    SORT(&sized, smallest_first);
    return sized;
}

typedef struct {
    const Sounding *sounding;
    CaseSettings settings;
    int64_t end;
} Asking;

/* A validator that falls over has not accepted the input. */
static bool accepts(void *context, Str input)
{
    const Asking *asking = context;
    AUTO(Case) item = {.settings = asking->settings};
    AUTO(Validation) validation = {0};
    Error failure;

    blob_set(&item.input, input);
    return asking->sounding->ask_validators(asking->sounding->roles, &item, false, &validation,
                                            &failure) &&
           validation.valid;
}

/* Where the statement has been read, nothing is stretched beyond it. */
static bool accepts_as_stated(void *context, Str input)
{
    const Problem *problem = ((const Asking *)context)->sounding->roles->problem;

    return !problem_statement_forbids(problem, input) && accepts(context, input);
}

static bool is_spent(void *context)
{
    return interrupt_pending() || clock_now() >= ((const Asking *)context)->end;
}

static bool accepts_case(const Sounding *sounding, CaseSettings settings, const StoredCase *stored)
{
    AUTO(Blob) input = {0};
    Error unread;

    return case_load_input(sounding->cases, stored, &input, &unread) &&
           accepts(&(Asking){sounding, .settings = settings}, blob_view(&input));
}

static bool allows_those_of(const Sounding *sounding, const SizedCases *sized, CaseSettings judge,
                            const CaseSettings *other)
{
    int left = WITNESSES;

    for (size_t i = sized->count; i-- && left;) {
        const SizedCase *item = &sized->items[i];
        if (item->size > LARGEST_WITNESS || !case_settings_validate_alike(&item->settings, other))
            continue;
        if (!accepts_case(sounding, judge, item->stored))
            return false;
        left--;
    }
    return true;
}

void sounding_keep_widest(const Sounding *sounding, SettingsList *choices)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    size_t kept = 0;

    FOR_EACH (choice, choices) {
        const CaseSettings next = *choice;
        bool is_covered = false;
        size_t left = 0;
        for (size_t i = 0; i < kept && !is_covered; i++)
            is_covered = case_settings_validate_alike(&choices->items[i], &next) ||
                         allows_those_of(sounding, &sized, choices->items[i], &next);
        if (is_covered)
            continue;
        for (size_t i = 0; i < kept; i++)
            if (!allows_those_of(sounding, &sized, next, &choices->items[i]))
                choices->items[left++] = choices->items[i];
        choices->items[left] = next;
        kept = left + 1;
    }
    choices->count = kept;
}

bool sounding_allows_all(const Sounding *sounding, CaseSettings settings)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    SettingsList tried = {0};

    ARENA_PUSH(&arena, &tried, settings);
    for (size_t i = sized.count; i--;) {
        const SizedCase *item = &sized.items[i];
        if (!settings_list_add(&tried, item->settings, &arena))
            continue;
        if (!accepts_case(sounding, settings, item->stored) ||
            !allows_those_of(sounding, &sized, settings, &item->settings))
            return false;
    }
    return true;
}

typedef enum { DAMAGE_NO_START, DAMAGE_NO_END, DAMAGE_SURPLUS, DAMAGE_COUNT } Damage;

static char *damaged(Str input, Damage damage)
{
    Str rest = str_trim(input), first;
    size_t end = rest.length;

    if (damage == DAMAGE_SURPLUS)
        return text_format("%.*s1\n", STR_ARGS(input));
    if (damage == DAMAGE_NO_START && str_token(&rest, &first))
        return text_format("?%.*s\n", STR_ARGS(rest));
    while (end && !is_space(rest.data[end - 1]))
        end--;
    rest = str_trim(str_head(rest, end));
    return text_format("%.*s%s", STR_ARGS(rest), rest.length ? "\n" : "");
}

Strictness sounding_strictness(const Sounding *sounding)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    int rejected = 0;

    for (Damage damage = 0; damage < DAMAGE_COUNT; damage++)
        for (size_t i = 0; i < MIN(sized.count, WITNESSES); i++) {
            AUTO(Blob) input = {0};
            Error unread;
            if (!case_load_input(sounding->cases, sized.items[i].stored, &input, &unread))
                continue;
            AUTO(Text) text = damaged(blob_view(&input), damage);
            if (!accepts(&(Asking){sounding, .settings = sized.items[i].settings}, str(text))) {
                rejected++;
                break;
            }
        }
    return rejected == DAMAGE_COUNT ? STRICT : rejected > 1 ? LENIENT : CARELESS;
}

/* Generators print reals with more digits than a description holds, or with an exponent. */
static void add_with_short_reals(Examples *examples, const char *name, Str text)
{
    enum { KEPT_DECIMALS = 9, MOST_DIGITS = 17, LONGEST_REAL = 64 };
    AUTO(Buf) shortened = {0};
    const char *copied = text.data;

    if (!memchr(text.data, '.', text.length)) {
        examples_add(examples, name, text);
        return;
    }
    for (Str rest = text, token; str_token(&rest, &token);) {
        const char *point = memchr(token.data, '.', token.length);
        char digits[LONGEST_REAL] = "", *end;
        if (!point || point == token.data || token.length >= LONGEST_REAL)
            continue;
        memcpy(digits, token.data, token.length);
        long double value = strtold(digits, &end);
        size_t decimals = token.length - (size_t)(point - token.data) - 1;
        int kept = MIN(KEPT_DECIMALS, MOST_DIGITS - (int)(point - token.data));
        if (*end || kept <= 0 || (decimals <= (size_t)kept && !strpbrk(digits, "eE")))
            continue;
        buf_append(&shortened, (Str){copied, (size_t)(token.data - copied)});
        buf_printf(&shortened, "%.*Lf", kept, value);
        copied = token.data + token.length;
    }
    buf_append(&shortened, str_skip(text, (size_t)(copied - text.data)));
    examples_add(examples, name, buf_view(&shortened));
}

static bool add_example(const Sounding *sounding, const SizedCase *item, Examples *examples,
                        Error *err)
{
    AUTO(Blob) input = {0};

    if (interrupt_pending())
        return error_interrupted(err);
    if (!case_load_input(sounding->cases, item->stored, &input, err))
        return false;
    add_with_short_reals(examples, item->stored->name, blob_view(&input));
    return true;
}

/* The smallest of them, and the largest that fit into so many bytes. */
static bool add_examples(const Sounding *sounding, const SizedCases *sized, size_t large_bytes,
                         Examples *examples, Error *err)
{
    size_t small = 0, bytes = 0;

    for (; small < sized->count && (bytes += sized->items[small].size) <= SMALL_BYTES; small++)
        if (!add_example(sounding, &sized->items[small], examples, err))
            return false;
    bytes = 0;
    for (size_t i = sized->count; i-- > small;) {
        if (bytes + sized->items[i].size > large_bytes)
            continue;
        bytes += sized->items[i].size;
        if (!add_example(sounding, &sized->items[i], examples, err))
            return false;
    }
    return true;
}

static int acceptance_of_draft(const Sounding *sounding, CaseSettings settings, const Draft *draft)
{
    AUTO(Arena) arena = {0};
    const Description *description = draft_parse(draft, "", &arena);

    return description ? sounding_acceptance(sounding, settings, fill_plan_make(description)) : 0;
}

static void try_vocabularies(const Sounding *sounding, CaseSettings settings,
                             const Examples *examples, size_t own, Draft *draft)
{
    enum { FEW_ACCEPTED = 25 };
    AUTO(Draft) other = {.has_vocabularies = true};
    bool has_strings = false;
    Error unfit;

    FOR_EACH (range, &draft->ranges)
        has_strings |= range->is_length;
    int accepted = has_strings ? acceptance_of_draft(sounding, settings, draft) : 100;
    if (accepted >= FEW_ACCEPTED || !draft_infer(examples, own, &other, &unfit) ||
        acceptance_of_draft(sounding, settings, &other) <= accepted)
        return;
    const Draft worse = *draft;
    *draft = other;
    other = worse;
}

/* Small cases of other groups help to find the layout, and those that are valid here count as this
 * group's own. */
static bool infer_draft(const Sounding *sounding, const SizedCases *all, CaseSettings settings,
                        bool for_all, Draft *draft, Examples *examples, Error *err)
{
    AUTO(Arena) arena = {0};
    SizedCases own = {0}, others = {0};

    FOR_EACH (item, all)
        if (for_all || case_settings_validate_alike(&item->settings, &settings))
            ARENA_PUSH(&arena, &own, *item);
        else if (item->size <= LARGEST_BORROWED && item - all->items < MOST_BORROWED)
            ARENA_PUSH(&arena, accepts_case(sounding, settings, item->stored) ? &own : &others,
                       *item);
    if (!add_examples(sounding, &own, LARGE_BYTES, examples, err))
        return false;
    size_t own_count = examples->count;
    if (!add_examples(sounding, &others, 0, examples, err))
        return false;
    Examples fitted = *examples;
    if (!draft_infer(&fitted, own_count, draft, err)) {
        fitted.count = own_count;
        if (!others.count || !draft_infer(&fitted, own_count, draft, err))
            return false;
    }
    try_vocabularies(sounding, settings, &fitted, own_count, draft);
    return true;
}

/* NULL without a cache. Files are known by their sizes and times, since nothing but the variety of
 * inputs depends on it. */
static char *find_entry(const Sounding *sounding, const SizedCases *sized, CaseSettings settings,
                        const char *purpose)
{
    const Roles *roles = sounding->roles;
    const ProgramSpec *validator;
    Hash hash = hash_start();

    if (!roles->host->cache.folder)
        return NULL;
    hash_field(&hash, str("sounding"));
    hash_field(&hash, str(purpose));
    if (roles->problem->is_from_statement)
        hash_field(&hash, str(roles->problem->described->description->text));
    hash_number(&hash, SOUNDING_VERSION);
    hash_field(&hash, str(roles_fingerprint(roles, ROLE_VALIDATOR).hex));
    for (size_t i = 0; (validator = problem_program(roles->problem, ROLE_VALIDATOR, i)); i++) {
        AUTO(Strings) arguments = {0};
        case_validator_arguments(&settings, validator->sources.items[0], &arguments);
        hash_fields(&hash, &arguments);
    }
    FOR_EACH (item, sized) {
        hash_field(&hash, str(item->stored->name));
        hash_number(&hash, (int64_t)item->size);
        hash_number(&hash, case_modified(sounding->cases, item->stored->input));
        hash_number(&hash, case_settings_validate_alike(&item->settings, &settings));
    }
    Digest key = hash_finish(&hash);
    return cache_entry(&roles->host->cache, &key);
}

/* `is_complete` says that it was not cut short. A validator that hangs is cut off.
 */
static bool refine(const Sounding *sounding, CaseSettings settings, Draft *draft,
                   const Examples *examples, bool *is_complete)
{
    int64_t deadline = interrupt_deadline(), now = clock_now();
    Asking asking = {sounding, settings,
                     now + MIN(SOUNDING_TIME, (deadline - now) / SOUNDING_PARTS)};

    interrupt_set_deadline(MIN(deadline, asking.end + (asking.end - now) / 4));
    bool is_careless = sounding_strictness(sounding) == CARELESS;
    asking.end = is_careless ? now : asking.end; /* Its yes would mean nothing. */
    bool fits = draft_refine(draft, examples, (Arbiter){accepts_as_stated, is_spent, &asking});
    *is_complete = !is_spent(&asking);
    interrupt_set_deadline(deadline);
    return fits;
}

/* It starts from the `given` description, or else from one that is inferred. */
static bool describe(const Sounding *sounding, CaseSettings settings, bool for_all,
                     const char *given, Buf *text, Error *err)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    AUTO(Text) entry = find_entry(sounding, &sized, settings,
                                  given     ? given
                                  : for_all ? "all"
                                            : "one");
    AUTO(Examples) examples = {0};
    AUTO(Draft) draft = {0};
    bool is_complete = true;
    Error uncached;

    buf_resize(text, 0);
    if (!entry || !cache_has(entry) || !file_read(entry, DESCRIPTION_MOST_BYTES, text, &uncached)) {
        if (given)
            buf_printf(&draft.start, "%s\n", given);
        if ((given ? add_examples(sounding, &sized, 0, &examples, err)
                   : infer_draft(sounding, &sized, settings, for_all, &draft, &examples, err)) &&
            refine(sounding, settings, &draft, &examples, &is_complete))
            draft_print(&draft, text);
        if (interrupt_pending())
            return error_interrupted(err);
        if (entry && is_complete)
            file_replace(entry, buf_view(text), &uncached);
    }
    return text->length || error_usage(err, "no description could be inferred from the cases of %s",
                                       sounding->roles->problem->name);
}

bool sounding_describe(const Sounding *sounding, CaseSettings settings, bool for_all, Buf *text,
                       Error *err)
{
    return describe(sounding, settings, for_all, NULL, text, err);
}

bool sounding_tighten(const Sounding *sounding, CaseSettings settings, const char *given, Buf *text,
                      Error *err)
{
    return describe(sounding, settings, true, given, text, err);
}

/* What a draft of the cases, as they are, holds against the input. */
static bool find_objection(const Sounding *sounding, const SizedCases *sized, size_t large_bytes,
                           Str input, Buf *objection)
{
    AUTO(Arena) arena = {0};
    AUTO(Examples) examples = {0};
    AUTO(Examples) tidy = {0};
    AUTO(Draft) draft = {0};
    Error unfit;

    if (!add_examples(sounding, sized, large_bytes, &examples, &unfit) ||
        !draft_infer(&examples, examples.count, &draft, &unfit))
        return false;
    draft.omits_totals = true;
    const Description *description = draft_parse(&draft, "", &arena);
    if (!description)
        return false;
    AUTO(Instance) instance = instance_new(description);
    add_with_short_reals(&tidy, "", input);
    buf_resize(objection, 0);
    return !description_validate(&instance, buf_view(&tidy.items[0].text), objection);
}

char *sounding_novelty(const Sounding *sounding, Str input)
{
    AUTO(Arena) arena = {0};
    SizedCases sized = cases_by_size(sounding->roles->problem, sounding->cases, &arena);
    AUTO(Buf) objection = {0};
    size_t bytes = 0;

    FOR_EACH (item, &sized)
        bytes += item->size;
    /* The small cases are quick to read, and mostly settle it. */
    return bytes <= MOST_COMPARED_BYTES && find_objection(sounding, &sized, 0, input, &objection) &&
                   (bytes <= SMALL_BYTES ||
                    find_objection(sounding, &sized, bytes, input, &objection))
               ? buf_take(&objection)
               : NULL;
}

int sounding_acceptance(const Sounding *sounding, CaseSettings settings, const FillPlan *plan)
{
    enum { DRAWS = 20, CLEAR_DRAWS = 8 }; /* So many rejections at the start settle it. */
    AUTO(Instance) instance = {0};
    AUTO(Buf) text = {0};
    int accepted = 0;
    Error unbuilt;

    for (int i = 0; i < DRAWS; i++) {
        Draw draw = {NULL, i, plan->largest ? size_for_reach(plan, 1 + i) : 5 * (1 + i)};
        if (!description_generate(plan, draw, &instance, NULL, &unbuilt))
            break;
        buf_resize(&text, 0);
        instance_write(&instance, &text);
        accepted += accepts(&(Asking){sounding, .settings = settings}, buf_view(&text));
        if (i + 1 == CLEAR_DRAWS && !accepted)
            break;
    }
    return 100 * accepted / DRAWS;
}
