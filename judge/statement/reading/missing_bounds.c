#include "statement/reading/missing_bounds.h"

#include "description/parse.h"
#include "statement/claims/bound_guesses.h"
#include "statement/layout/fit.h"

enum { MOST_UNBOUNDED = 8, MOST_CASES = 12 };

/* Of each of the layout's values, under the kept rules and some more. False if they cannot hold. */
static bool find_ranges(const Choice *choice, const char *more, Interval *ranges)
{
    AUTO(Buf) draft = {0};
    AUTO(Arena) arena = {0};
    const Description *description;
    Error ignored;

    choice_write_draft(choice, &draft);
    buf_printf(&draft, "%s\n", more);
    if (!description_parse_draft((DescriptionText){buf_text(&draft), "", {1, 1}}, &arena,
                                 &description, &ignored))
        return false;
    for (size_t i = 0; i < choice->layout->values.count; i++) {
        ranges[i] = (Interval){0, 0};
        for (int j = 0; j < description->variable_count; j++)
            if (description->variables[j].kind == VARIABLE_NUMBER &&
                !strcmp(description->variables[j].name, choice->layout->values.items[i]->name))
                ranges[i] = description->variables[j].range;
    }
    return true;
}

static int open_ends(Interval range)
{
    return (range.low <= INT64_MIN) + (range.high >= INT64_MAX);
}

/* Keeps the claim if the samples allow it and it gives the value a bound that it lacks. */
static bool try_claim(Choice *choice, Claim claim, size_t value, Interval *ranges)
{
    Interval after[MOST_VARIABLES];
    AUTO(Buf) draft = {0};

    claim.kept = claim.readings.items[0];
    if (!find_ranges(choice, claim.kept, after) ||
        open_ends(after[value]) >= open_ends(ranges[value]))
        return false;
    choice_write_draft(choice, &draft);
    buf_printf(&draft, "%s\n", claim.kept);
    if (!text_fits(buf_text(&draft), true, choice->samples, NULL))
        return false;
    ARENA_PUSH(choice->arena, &choice->claims, claim);
    memcpy(ranges, after, choice->layout->values.count * sizeof *ranges);
    return true;
}

static Claim claim_of(const Choice *choice, Passage source, char *rule, char *doubt)
{
    Claim claim = {source, .doubt = doubt ? arena_keep(choice->arena, doubt) : NULL};

    ARENA_PUSH(choice->arena, &claim.readings, arena_keep(choice->arena, rule));
    return claim;
}

static const char *last_alternative(const char *rule)
{
    for (const char *next; (next = strstr(rule, " or "));)
        rule = next + strlen(" or ");
    return rule;
}

/* What the rules `t != 1 or ...` and `t != 2 or ...` allow together. */
typedef struct {
    Interval hull;
    Passage source;
    Buf exceptions;
    int count, trials;
} Cases;

static void add_case(const Choice *choice, const Claim *claim, Str line, size_t value, Cases *cases)
{
    AUTO(Text) rule = str_copy(line);
    const char *promise = last_alternative(rule);
    Interval ranges[MOST_VARIABLES];

    if (promise == rule || !strstr(promise, choice->layout->values.items[value]->name) ||
        cases->trials++ >= MOST_CASES || !find_ranges(choice, promise, ranges) ||
        open_ends(ranges[value]))
        return;
    Interval range = ranges[value];
    cases->hull = cases->count++ ? (Interval){MIN(cases->hull.low, range.low),
                                              MAX(cases->hull.high, range.high)}
                                 : range;
    cases->source = claim->source;
    buf_printf(&cases->exceptions, "%.*s\n", (int)(promise - strlen(" or ") - rule), rule);
}

/* The bounds of all cases together. They are certain if no input escapes every case. */
static void try_cases(Choice *choice, size_t value, Interval *ranges)
{
    const Field *field = choice->layout->values.items[value];
    Interval others[MOST_VARIABLES];
    Cases cases = {0};
    int64_t seen;
    Str line;

    FOR_EACH (claim, &choice->claims)
        for (Str rest = str(claim->kept); str_split(&rest, '\n', &line);)
            add_case(choice, claim, line, value, &cases);
    AUTO(Text) exceptions = buf_take(&cases.exceptions);
    if (!cases.count || field->kind == FIELD_DECIMAL)
        return;
    FOR_EACH (text, &field->seen)
        if (str_to_int(str(*text), &seen))
            cases.hull = (Interval){MIN(cases.hull.low, seen), MAX(cases.hull.high, seen)};
    char *doubt = find_ranges(choice, exceptions, others)
                      ? text_format("The bounds of %s were found for some cases only; the other "
                                    "cases get the same.",
                                    field->name)
                      : NULL;
    try_claim(choice,
              claim_of(choice, cases.source,
                       text_format("%lld <= %s <= %lld", (long long)cases.hull.low, field->name,
                                   (long long)cases.hull.high),
                       doubt),
              value, ranges);
}

/* From t <= k_s follows t <= max(k). */
static void try_elements(Choice *choice, size_t value, Interval *ranges)
{
    const Fields *fields = &choice->layout->values;
    Interval own[MOST_VARIABLES];

    memcpy(own, ranges, fields->count * sizeof *own);
    for (size_t i = 0; i < fields->count; i++) {
        AUTO(Text) ending =
            text_format(" %s <= %s_", fields->items[value]->name, fields->items[i]->name);
        for (size_t j = 0; j < choice->claims.count && !open_ends(own[i]); j++) {
            const Claim claim = choice->claims.items[j];
            const char *at =
                claim.kept && !strstr(claim.kept, " or ") ? strstr(claim.kept, ending) : NULL;
            if (at && !strchr(at + strlen(ending), ' ') &&
                try_claim(choice,
                          claim_of(choice, claim.source,
                                   text_format("%s <= %lld", fields->items[value]->name,
                                               (long long)own[i].high),
                                   NULL),
                          value, ranges))
                return;
        }
    }
}

/* No count is negative, so 1 <= n * m says that both are positive. */
static void try_counts(Choice *choice, Interval *ranges)
{
    const Fields *fields = &choice->layout->values;
    Interval after[MOST_VARIABLES];
    AUTO(Buf) counts = {0};

    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i]->is_size && ranges[i].low <= INT64_MIN)
            buf_printf(&counts, "0 <= %s\n", fields->items[i]->name);
    if (!counts.length || !find_ranges(choice, buf_text(&counts), after))
        return;
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i]->is_size && ranges[i].low <= INT64_MIN && after[i].low > 0)
            try_claim(choice,
                      claim_of(choice, (Passage){0}, text_format("1 <= %s", fields->items[i]->name),
                               NULL),
                      i, ranges);
}

bool missing_bounds_add(Choice *choice)
{
    const Fields *fields = &choice->layout->values;
    const size_t known = choice->claims.count;
    Interval ranges[MOST_VARIABLES];

    if (!find_ranges(choice, "", ranges))
        return false;
    try_counts(choice, ranges);
    for (size_t i = 0, tried = 0; i < fields->count && tried < MOST_UNBOUNDED; i++) {
        if (!open_ends(ranges[i]))
            continue;
        tried++;
        try_elements(choice, i, ranges);
        if (open_ends(ranges[i]))
            try_cases(choice, i, ranges);
        Claims guesses = open_ends(ranges[i])
                             ? bound_guesses(choice->sentences, choice->layout, &choice->claims,
                                             fields->items[i], choice->arena)
                             : (Claims){0};
        FOR_EACH (guess, &guesses)
            if (open_ends(ranges[i]) && (guess->source.sentence || ranges[i].high < INT64_MAX))
                try_claim(choice, *guess, i, ranges);
    }
    return choice->claims.count > known;
}
