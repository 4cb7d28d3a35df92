/* A statement may have been misread. So a promise that the validators do not keep is reported only
 * if something else bears out that it is about those values: a stored case is at one of their
 * bounds, or the validators draw another line just where the statement does. */
#include "search/audit/bounds.h"

#include "description/parse.h"
#include "run/problem/set_aside.h"
#include "run/problem/validator.h"
#include "search/audit/bounds_breaking.h"
#include "search/audit/bounds_trials.h"

#define TOPIC "the statement's bounds: "

enum { MOST_QUOTED = 6 };
/* The share of the time for reading large stored cases. */
static const double READING_SHARE = 0.35;

/* A stored case at a bound such as 0 or 1 could be there whatever the bound is about. */
static bool is_reached_tellingly(const Promise *promise)
{
    enum { SMALL = 2 };
    const Expression *test = promise->test;

    if (!test || !promise->tight)
        return false;
    const Expression *constant = !test->a->variables   ? test->a
                                 : !test->b->variables ? test->b
                                                       : NULL;
    return !constant || constant->number > SMALL || constant->number < -SMALL;
}

/* Large values are distinct anyway, so the stored cases do not show which of them the words mean.
 */
static bool is_distinct_by_chance(const Promise *promise)
{
    const Description *own = promise->description;

    return promise->kind == PROMISE_PROSE && own->properties.count &&
           own->properties.items[0].kind == PROPERTY_DISTINCT && promise->chances < 1 &&
           (own->scopes[own->properties.items[0].scope].variables & ~promise->variables);
}

/* The readings of such words differ in a few letters, or in the direction of the edges. But the
 * strangest letter is in no alphabet, and a graph in two parts is connected in no sense. */
static bool breaks_every_reading(const Promise *promise)
{
    return declares_kind(promise->left) || (text_matches(promise->left, "^(tree|connected)\\(") &&
                                            promise->chances >= TELLING_CHANCES);
}

static bool is_borne_out(const PromiseTrials *trials, const Promise *promise)
{
    const PromiseList *list = &trials->promises->list;
    size_t exact = 0, doubtful = 0, contradicted = 0;
    Mask confirmed = 0;

    if (promise->has_rivals && !promise->test && !breaks_every_reading(promise))
        return false;
    /* Words about a sum or the like may be about other values than was understood. */
    if (promise->kind == PROMISE_PROSE && promise->test && !promise_bounds_a_value(promise) &&
        !strpbrk(promise->quote, "<>"))
        return promise->tight != NULL;
    FOR_EACH (other, list) {
        Enforcement enforcement = trials->items[other - list->items].enforcement;
        if (other->group || !other->test)
            continue;
        exact += enforcement == RULE_EXACT;
        doubtful += other != promise && (enforcement == RULE_LAX || other->breakers);
        contradicted += other != promise && other->breaker;
        if (other->breaker && !(other->variables & promise->variables) &&
            other->test->scope == (promise->test ? promise->test->scope : NONE) && promise->breaker)
            return false; /* Two values of a line that break their bounds have changed places. */
        if (!other->breakers && (enforcement == RULE_EXACT || is_reached_tellingly(other)))
            confirmed |= other->variables;
    }
    /* It may be the statement of another problem. */
    if (contradicted > exact)
        return false;
    if (!promise->test)
        return !is_distinct_by_chance(promise);
    return !(promise->variables & ~confirmed) ||
           (trials->promises->is_wholly_named && exact > doubtful && !contradicted);
}

static void add_replay(Hole *hole, const Problem *problem, const Venue *venue)
{
    strings_add_all(&hole->replay, STRINGS("validate", (char *)problem->name, "-"));
    if (venue->name && (hole->group || venue->settings.ruled_groups ||
                        !case_settings_validate_alike(&venue->settings, &(CaseSettings){0})))
        strings_add_all(&hole->replay, STRINGS("--group", (char *)venue->name));
}

static char *describe_breach(const Promise *promise)
{
    return promise->part && strcmp(promise->part, promise->quote) != 0
               ? text_format("%s, of \"%s\"", promise->part, promise->quote)
               : text_format("\"%s\"", promise->quote);
}

static void add_detail(Hole *hole, const Promise *promise)
{
    hole->detail = promise->group ? text_format("The statement gives the group %s: %s",
                                                promise->group->name, promise->sentence)
                                  : text_format("The statement says: %s", promise->sentence);
}

static void add_lax(const PromiseTrials *trials, const Promise *promise, const PromiseTrial *trial,
                    Verification *result)
{
    const Problem *problem = trials->roles->problem;
    const ProgramSpec *validator = problem_program(problem, ROLE_VALIDATOR, 0);
    AUTO(Text) breach = describe_breach(promise);
    AUTO(Text) summary = text_format("accepts an input that breaks %s", breach);

    /* The same words may be about several values. */
    FOR_EACH (known, &result->holes)
        if (!promise->group && !known->group && !strcmp(known->summary, summary))
            return;
    Hole *hole =
        holes_add(&result->holes, HOLE_LAX_VALIDATOR,
                  validator ? path_name(validator->sources.items[0]) : "input", text_copy(summary));

    add_detail(hole, promise);
    hole->group = promise->group ? text_copy(promise->group->name) : NULL;
    hole->has_input = true;
    blob_set(&hole->input, buf_view(&trial->input));
    add_replay(hole, problem, trial->venue);
}

/* A formula that most cases break is a slip of the pen, or has been misread. */
static bool is_broken_by_mistake(const PromiseTrials *trials, const Promise *promise)
{
    const Expression *test = promise->test;

    /* Kinds of line are the likeliest to have been mixed up. */
    return promise->is_plain && test &&
           promise->description->scopes[test->scope].kind != SCOPE_BRANCH && !test->a->decimals &&
           !test->b->decimals && !test->is_positional && promise->keepers > promise->breakers &&
           (promise->group || trials->promises->is_wholly_named) && is_borne_out(trials, promise);
}

static void add_rule(Buf *description, const Promise *promise)
{
    AUTO(Text) rule = promise_text(promise);

    buf_printf(description, "%s\n", rule);
}

/* The layout with that rule, and with those that every stored case keeps, since a description must
 * bound all its values. As one line; NULL if they do not make a description. */
static char *description_with(const Promises *promises, const Promise *promise)
{
    AUTO(Arena) arena = {0};
    AUTO(Buf) text = {0};
    const PromiseList *const others[] = {&promises->list, &promises->guesses};
    const Description *parsed;
    Error why;

    buf_set(&text, str(promises->layout_text));
    add_rule(&text, promise);
    for (size_t i = 0; i <= COUNT(others); i++) {
        AUTO(Text) lines = str_copy(str_trim(buf_view(&text)));
        AUTO(Text) line = text_replace(lines, "\n", "; ");
        if (description_parse((DescriptionText){line, "", {1, 1}}, NULL, &arena, &parsed, &why))
            return text_copy(line);
        if (i < COUNT(others))
            FOR_EACH (other, others[i])
                if (other->test && !other->group && !other->breakers)
                    add_rule(&text, other);
    }
    return NULL;
}

/* One that the validators reject has been reported with the stored cases. */
static bool add_stored_breaker(const PromiseTrials *trials, const Promise *promise,
                               Verification *result, Error *err)
{
    const Problem *problem = trials->roles->problem;
    const CaseSet *set = &trials->promises->stored.set;
    const char *name = promise->breaker->name;
    AUTO(Case) item = {.settings = problem_case_settings(problem, name)};
    AUTO(Validation) validation = {0};
    AUTO(Text) breach = describe_breach(promise);
    AUTO(Text) others = promise->breakers > 1
                            ? text_format(", as %zu other stored case%s", promise->breakers - 1,
                                          promise->breakers > 2 ? "s do" : " does")
                            : text_copy("");

    if (!case_load_input(set, promise->breaker, &item.input, err) ||
        !roles_validate(trials->roles, &item, false, &validation, err))
        return false;
    if (!validation.valid)
        return true;
    Hole *hole = holes_add(&result->holes, promise->group ? HOLE_WRONG_GROUP : HOLE_LAX_VALIDATOR,
                           name, text_format("is valid, but breaks %s%s", breach, others));
    add_detail(hole, promise);
    if (promise->group && promise->group->where) {
        AUTO(Text) said = hole->detail;
        hole->detail = text_format("%s\nThe group's `where` in config.yaml allows the case", said);
    }
    hole->group = promise->group ? text_copy(promise->group->name) : NULL;
    hole_set_input(hole, &item.input);
    AUTO(Text) stated = description_with(trials->promises, promise);
    if (stated)
        strings_add_all(&hole->replay,
                        STRINGS("validate", (char *)problem->name, "-", "--input", stated));
    else
        add_replay(hole, problem, venue_of_case(trials, name));
    return true;
}

typedef enum {
    GAP_UNREAD,
    GAP_NO_TIME,
    GAP_UNBREAKABLE,
    GAP_TOO_LARGE,
    GAP_UNCLEAR,
    GAP_UNCONFIRMED,
    GAP_CONTRADICTED,
    GAP_SAMPLE,
    GAP_SET_ASIDE,
    GAP_COUNT
} Gap;

static const char *const GAP_CAUSES[GAP_COUNT] = {
    [GAP_UNREAD] = "not understood",
    [GAP_NO_TIME] = "no time was left for",
    [GAP_UNBREAKABLE] = "no input was found that breaks only",
    [GAP_TOO_LARGE] = "an input would be too large to break",
    [GAP_UNCLEAR] = "the validators reject the inputs made both at and past",
    [GAP_UNCONFIRMED] = "the validators seem not to check this, but it may have been misread",
    [GAP_CONTRADICTED] = "stored cases break this, but it may have been misread",
    [GAP_SAMPLE] = "only samples break this, which may be meant",
    [GAP_SET_ASIDE] = "only a validator that is set aside could check",
};

static void add_gap(Strings *gap, const Promise *promise)
{
    AUTO(Text) text =
        text_format("\"%s\"%s%s", promise->part ? promise->part : promise->quote,
                    promise->group ? " in " : "", promise->group ? promise->group->name : "");

    if (!strings_contain(gap, text))
        strings_add(gap, text);
}

static void add_unchecked(Strings *gaps, Verification *result)
{
    for (Gap gap = 0; gap < GAP_COUNT; gap++) {
        Strings shown = {gaps[gap].items, MIN(gaps[gap].count, MOST_QUOTED), 0};
        AUTO(Text) quotes = strings_join(&shown, "; ");
        AUTO(Text) more = text_format("; and %zu more", gaps[gap].count - shown.count);
        if (shown.count)
            PUSH(&result->unchecked, text_format(TOPIC "%s: %s%s", GAP_CAUSES[gap], quotes,
                                                 gaps[gap].count > shown.count ? more : ""));
        strings_free(&gaps[gap]);
    }
}

static void add_grounds(const PromiseTrials *trials, size_t held, size_t implied,
                        Verification *result)
{
    const Promises *promises = trials->promises;
    size_t kept = 0,
           left = promises->stored.cases.count - promises->cases_checked - promises->cases_unread;

    FOR_EACH (promise, &promises->list)
        kept += !promise->breakers;
    if (held)
        PUSH(&result->grounds,
             text_format(TOPIC "%zu broken one at a time, and rejected by the validators%s", held,
                         implied ? "; others follow from those" : ""));
    if (kept)
        PUSH(&result->grounds,
             text_format(TOPIC "%zu kept by %zu stored case%s", kept, promises->cases_checked,
                         promises->cases_checked == 1 ? "" : "s"));
    if (left)
        PUSH(&result->unchecked,
             text_format(TOPIC "no time was left to read the %zu largest stored cases", left));
    if (promises->cases_unread)
        PUSH(&result->unchecked,
             text_format(TOPIC "the layout that was found does not fit %zu of the stored cases",
                         promises->cases_unread));
}

static bool report(const PromiseTrials *trials, bool has_all_validators, Verification *result,
                   Error *err)
{
    static const Gap GAPS[] = {[RULE_UNTRIED] = GAP_NO_TIME,
                               [RULE_UNBREAKABLE] = GAP_UNBREAKABLE,
                               [RULE_UNCLEAR] = GAP_UNCLEAR,
                               [RULE_TOO_LARGE] = GAP_TOO_LARGE,
                               [RULE_LAX] = GAP_UNCONFIRMED};
    const PromiseList *list = &trials->promises->list;
    Strings gaps[GAP_COUNT] = {0};
    size_t held = 0, implied = 0;
    bool ok = true;

    FOR_EACH (quote, &trials->promises->unread)
        PUSH(&gaps[GAP_UNREAD], text_format("\"%s\"", *quote));
    FOR_EACH (promise, list) {
        const PromiseTrial *trial = &trials->items[promise - list->items];
        if (promise->breakers && !promise->breaker)
            add_gap(&gaps[GAP_SAMPLE], promise);
        else if (trial->enforcement == RULE_LAX && !has_all_validators)
            add_gap(&gaps[GAP_SET_ASIDE], promise);
        else if (promise->breakers && (has_all_validators || promise->group) &&
                 is_broken_by_mistake(trials, promise))
            ok = ok && add_stored_breaker(trials, promise, result, err);
        else if (promise->breakers)
            add_gap(&gaps[GAP_CONTRADICTED], promise);
        else if (trial->enforcement == RULE_LAX && is_borne_out(trials, promise))
            add_lax(trials, promise, trial, result);
        else if (trial->enforcement == RULE_EXACT || trial->enforcement == RULE_REJECTS)
            held++;
        else if (trial->enforcement == RULE_IMPLIED)
            implied++;
        else if (trial->enforcement != RULE_NOT_THEIRS)
            add_gap(&gaps[GAPS[trial->enforcement]], promise);
    }
    add_unchecked(gaps, result);
    add_grounds(trials, held, implied, result);
    return ok;
}

bool bounds_search(Roles *roles, int64_t seed, Budget budget, Promises *promises,
                   Verification *result, Error *err)
{
    AUTO(PromiseTrials) trials = {roles, .promises = promises};
    AUTO(Strings) set_aside = {0};
    Error why;

    /* Its description is then all that states its bounds. */
    if (!roles->problem->statement && roles->problem->described && !roles->problem->is_guessed)
        return true;
    if (!promises_read(promises, roles, budget_share(budget, READING_SHARE), &why)) {
        PUSH(&result->unchecked, text_format(TOPIC "%s", why.message));
        return true;
    }
    if (!problem_validates(roles->problem)) {
        PUSH(&result->unchecked, text_copy(TOPIC "there is no validator to hold them against"));
        return true;
    }
    if (!set_aside_validators(roles, &set_aside, err))
        return false;
    /* What has been found by the cutoff is still reported. */
    int64_t enforced = budget_enforce(budget);
    bool ok = promise_trials_run(&trials, seed, budget, err);
    return (budget_lift(enforced) || ok) && report(&trials, !set_aside.count, result, err);
}
