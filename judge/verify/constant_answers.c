/* A text that passes a set of cases is nearly always the stored answer of one of them. A few of
 * those are judged as outputs, first on the small cases with other answers, and each is given up at
 * its first failure. So a sound problem costs a few comparisons or checker runs for each group. */
#include "verify/constant_answers.h"

#include "base/interrupt.h"
#include "run/problem/load_case.h"
#include "run/trial/output.h"
#include "workspace/cases/names.h"

#include <sys/stat.h>

/* Nobody guesses a longer one. */
enum { LONGEST_CONSTANT = 4 * KIB, QUOTED_BYTES = 40 };

typedef struct {
    size_t index;
    size_t input_size;
    Buf answer; /* Empty if it is blank or too long. */
} Entry;

/* Some of the cases, the smallest input first. */
typedef ARRAY(const Entry *) Selection;

/* A text, and what is known of it. An outcome has no verdict until it has been judged. */
typedef struct {
    Blob text;
    Outcome *outcomes;
} Guess;

typedef struct {
    Roles *roles;
    Verification *result;
    ARRAY(Entry) entries;
    ARRAY(Guess *) guesses;
    Arena arena;
} Guessing;

static void guessing_free(Guessing *guessing)
{
    FOR_EACH (entry, &guessing->entries)
        buf_free(&entry->answer);
    FOR_EACH (guess, &guessing->guesses)
        blob_free(&(*guess)->text);
    free(guessing->entries.items);
    free(guessing->guesses.items);
    arena_free(&guessing->arena);
}
DEFINE_AUTO(Guessing, guessing_free)

static size_t file_size(const CaseSet *cases, const char *file)
{
    AUTO(Text) path = file ? path_join(cases->folder, file) : NULL;
    struct stat status;

    return path && stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

static int smallest_first(const void *a, const void *b)
{
    const Entry *first = a, *second = b;

    if (first->input_size != second->input_size)
        return first->input_size < second->input_size ? -1 : 1;
    return first->index < second->index ? -1 : first->index > second->index;
}

static bool load_entries(Guessing *guessing, Error *err)
{
    const CaseSet *cases = &guessing->result->cases;

    FOR_EACH (stored, &cases->cases) {
        Entry entry = {guessing->entries.count, .input_size = file_size(cases, stored->input)};
        AUTO(Blob) answer = {0};
        if (stored->answer && file_size(cases, stored->answer) <= LONGEST_CONSTANT &&
            !case_load_answer(cases, stored, &answer, err))
            return false;
        if (str_trim(blob_view(&answer)).length)
            buf_set(&entry.answer, blob_view(&answer));
        PUSH(&guessing->entries, entry);
    }
    SORT(&guessing->entries, smallest_first);
    return true;
}

static Guess *guess_of(Guessing *guessing, Str text)
{
    FOR_EACH (known, &guessing->guesses)
        if (str_equal(blob_view(&(*known)->text), text))
            return *known;
    Guess *guess = arena_allocate(&guessing->arena, 1, sizeof *guess);
    guess->outcomes = arena_allocate(&guessing->arena, guessing->entries.count, sizeof(Outcome));
    blob_set(&guess->text, text);
    PUSH(&guessing->guesses, guess);
    return guess;
}

/* A checker that fails gives no mark, and a case that asks for more than an output is not passed.
 */
static bool judge(Guessing *guessing, Guess *guess, size_t index, Error *err)
{
    Roles *roles = guessing->roles;
    const CaseSet *cases = &guessing->result->cases;
    const StoredCase *stored = &cases->cases.items[index];
    Outcome *outcome = &guess->outcomes[index];
    AUTO(Case) item = {.settings = problem_case_settings(roles->problem, stored->name)};
    AUTO(Ruling) ruling = {0};
    Error no_mark;

    if (outcome->verdict != VERDICT_NONE)
        return true;
    outcome->verdict = VERDICT_WA;
    if (!stored->answer || stored->test || stored->extras >> EXTRA_STATUS)
        return true;
    if (!(problem_has(roles->problem, ROLE_CHECKER)
              ? case_load(roles, cases, stored, &item, err)
              : case_load_answer(cases, stored, &item.answer, err)))
        return false;
    if (output_judge(roles, &item, &guess->text, &ruling, &no_mark))
        *outcome = (Outcome){ruling.right ? VERDICT_AC : VERDICT_WA,
                             .score = ruling.is_scored ? ruling.share : ruling.right};
    return !interrupt_pending() || error_interrupted(err);
}

/* A checker may accept a poor answer and give it little. */
static bool has_full_mark(const Outcome *outcome)
{
    return outcome->verdict == VERDICT_AC && outcome->score >= 1;
}

static bool passes_all(Guessing *guessing, Guess *guess, const Selection *chosen, bool *passes,
                       Error *err)
{
    *passes = true;
    for (int is_its_own = 0; is_its_own < 2; is_its_own++) {
        for (size_t i = 0; i < chosen->count && *passes; i++) {
            const Entry *entry = chosen->items[i];
            if (str_equal(buf_view(&entry->answer), blob_view(&guess->text)) != is_its_own)
                continue;
            if (!judge(guessing, guess, entry->index, err))
                return false;
            *passes = has_full_mark(&guess->outcomes[entry->index]);
        }
    }
    return true;
}

static int text_order(const void *a, const void *b)
{
    const Buf *first = &(*(const Entry *const *)a)->answer,
              *second = &(*(const Entry *const *)b)->answer;

    if (first->length != second->length)
        return first->length < second->length ? -1 : 1;
    return memcmp(first->data, second->data, first->length);
}

enum { CANDIDATES = 4 };

/* The commonest answer; the middle one, for a tolerance; and the shortest and the longest, for a
 * checker that takes any of several. False if there is none. */
static bool choose_candidates(const Selection *chosen, Str candidates[CANDIDATES])
{
    Selection sorted = {0};
    size_t commonest = 0, most = 0;

    FOR_EACH (entry, chosen)
        if ((*entry)->answer.length)
            PUSH(&sorted, *entry);
    if (!sorted.count)
        return false;
    SORT(&sorted, text_order);
    for (size_t i = 0, run = 0; i < sorted.count; i++) {
        run = i && !text_order(&sorted.items[i - 1], &sorted.items[i]) ? run + 1 : 1;
        commonest = run > most ? i : commonest;
        most = MAX(most, run);
    }
    const size_t picks[CANDIDATES] = {commonest, sorted.count / 2, 0, sorted.count - 1};
    for (size_t i = 0; i < CANDIDATES; i++)
        candidates[i] = buf_view(&sorted.items[picks[i]]->answer);
    free(sorted.items);
    return true;
}

static bool is_sample(const Guessing *guessing, const Entry *entry)
{
    return case_is_sample(guessing->result->cases.cases.items[entry->index].name);
}

static bool have_same_input(const Guessing *guessing, const Entry *a, const Entry *b)
{
    const CaseAudit *audits = guessing->result->audits;

    return stamp_equal(audits[a->index].input, audits[b->index].input);
}

/* One input is always passed by its own answer. That is a hole only if a sample gives it away. */
static bool is_telling(const Guessing *guessing, const Selection *chosen, const Guess *guess)
{
    FOR_EACH (entry, chosen)
        if (!have_same_input(guessing, *entry, chosen->items[0]))
            return true;
    FOR_EACH (entry, &guessing->entries)
        if (is_sample(guessing, entry) && !have_same_input(guessing, entry, chosen->items[0]) &&
            str_equal(buf_view(&entry->answer), blob_view(&guess->text)))
            return true;
    return false;
}

/* NULL also where an empty output passes, which is idle.c's to report or to excuse. */
static bool find_winner(Guessing *guessing, const Selection *chosen, Guess **winner, Error *err)
{
    Str candidates[CANDIDATES];
    bool has_secret = false, passes = false;
    Guess *guess = NULL;

    *winner = NULL;
    FOR_EACH (entry, chosen)
        has_secret |= !is_sample(guessing, *entry);
    if (!has_secret || !choose_candidates(chosen, candidates))
        return true;
    for (size_t i = 0; i < CANDIDATES && !passes; i++) {
        guess = guess_of(guessing, candidates[i]);
        if (is_telling(guessing, chosen, guess) &&
            !passes_all(guessing, guess, chosen, &passes, err))
            return false;
    }
    if (!passes)
        return true;
    if (!passes_all(guessing, guess_of(guessing, str("")), chosen, &passes, err))
        return false;
    *winner = passes ? NULL : guess;
    return true;
}

static char *quote(Str text)
{
    text = str_trim(text);
    if (text.length > QUOTED_BYTES || str_contains(text, "\n") || memchr(text.data, 0, text.length))
        return text_copy("one fixed text");
    return text_format("\"%.*s\"", STR_ARGS(text));
}

/* `group` is NULL for the whole problem. */
static bool report(Guessing *guessing, Guess *guess, const Group *group, size_t count, Error *err)
{
    const Problem *problem = guessing->roles->problem;
    const Scheme *scheme = &guessing->result->scheme;
    AUTO(Text) quoted = quote(blob_view(&guess->text));
    size_t passed = 0;
    Buf summary = {0};

    for (size_t i = 0; i < scheme->cases.count; i++) {
        if (!judge(guessing, guess, i, err))
            return false;
        passed += has_full_mark(&guess->outcomes[i]);
    }
    buf_printf(&summary, "printing %s passes ", quoted);
    if (passed == scheme->cases.count)
        buf_printf(&summary, "all %zu cases", passed);
    else if (count == 1)
        buf_printf(&summary, "its only %scase, and a sample", group ? "" : "secret ");
    else
        buf_printf(&summary, group ? "all its %zu cases" : "all %zu secret cases", count);
    if (problem_is_scored(problem))
        buf_printf(&summary, ", and earns %g of %g points", scheme_score(scheme, guess->outcomes),
                   scheme_most(scheme));
    Hole *hole = holes_add(&guessing->result->holes, HOLE_CONSTANT_ANSWER,
                           group ? group->name : problem->name, buf_take(&summary));
    hole->group = group ? text_copy(group->name) : NULL;
    hole_add_side(hole, "the constant answer", blob_view(&guess->text));
    strings_add_all(&hole->replay, STRINGS("verify", (char *)problem->name));
    return true;
}

/* Tries the cases of the scheme's group of that number, or with NONE all the secret ones. */
static bool contest(Guessing *guessing, int number, bool *is_won, Error *err)
{
    const Scheme *scheme = &guessing->result->scheme;
    Selection chosen = {0};
    Guess *winner;

    FOR_EACH (entry, &guessing->entries)
        if (number == NONE ? !is_sample(guessing, entry)
                           : scheme->members[entry->index] >> number & 1)
            PUSH(&chosen, entry);
    arena_keep(&guessing->arena, chosen.items);
    if (!find_winner(guessing, &chosen, &winner, err))
        return false;
    *is_won = winner;
    return !winner ||
           report(guessing, winner, number == NONE ? NULL : &scheme->groups.items[number],
                  chosen.count, err);
}

bool constant_answers_find(Roles *roles, Verification *result, Error *err)
{
    const Groups *groups = &result->scheme.groups;
    AUTO(Guessing) guessing = {roles, .result = result};
    size_t held = 0;
    bool is_won;

    if (roles->problem->kind != &PROBLEM_KINDS[KIND_BATCH])
        return true;
    if (!roles_prepare(roles, ROLE_BIT(ROLE_CHECKER), err) || !load_entries(&guessing, err) ||
        !contest(&guessing, NONE, &is_won, err))
        return false;
    if (is_won)
        return true;
    size_t before = result->holes.count;
    for (size_t i = 0; i < groups->count; i++)
        if (groups->items[i].points > 0 && !contest(&guessing, (int)i, &is_won, err))
            return false;
    FOR_EACH (guess, &guessing.guesses) {
        bool has_failed = false;
        for (size_t i = 0; i < guessing.entries.count; i++)
            has_failed |= (*guess)->outcomes[i].verdict == VERDICT_WA;
        held += has_failed;
    }
    if (held && result->holes.count == before)
        PUSH(&result->grounds, text_format("%zu constant answer%s tried, and none passes %s", held,
                                           held == 1 ? " was" : "s were",
                                           groups->count ? "a group" : "the secret cases"));
    return true;
}
