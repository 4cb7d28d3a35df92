/* Stored cases only show what some generator liked to make, and the values that they miss are the
 * ones worth trying. So there are three kinds of question:
 *
 * - Stretching moves a bound outwards for as long as some input with that value is accepted.
 * - Loosening drops a rule once an input that breaks only it is accepted.
 * - Tightening adds the spare rule that all accepted inputs keep and the most rejected ones break,
 *   if loosening would not drop it again.
 *
 * A yes is proof. A no may have another cause, so a question is put a few times, with fresh tiny
 * inputs and with changed examples. A wrong result only costs variety or time, since the validators
 * see each input of a search too. */
#include "description/infer/refine.h"

#include "description/arithmetic.h"
#include "description/edit/vary.h"
#include "description/generate/generate.h"
#include "description/infer/spare_rules.h"
#include "description/validate.h"
#include "description/write.h"

/* Rejections that make a no. One large input costs as much as hundreds of tiny ones. */
enum { ENOUGH_REJECTIONS = 4, LARGE_QUESTION = 16 * KIB };
/* Draws and edits are far cheaper than questions. So many look for an input that breaks a rule, and
 * most are edits, which seldom do. */
enum { TRIES_FOR_A_RULE = 400, EDITS_FOR_A_DRAW = 6, SMALL_REACH = 8 };
/* A round of tightening asks about so many inputs, and adds one rule. */
enum { SURVEYED = 20, MOST_TIGHTENINGS = 8 };
/* Examples are read again for each spare rule, and for each question. */
enum { LARGEST_MODEL = 8 * KIB, MOST_MODELS = 48, LARGEST_CHECKED = 128 * KIB };
/* Sizes are not stretched past this. Few problems go further, and their cases show it. */
enum { LARGEST_STRETCHED_SIZE = 1000000, MOST_CELLS = 4000000 };
/* Validators that accept this do not check the value. */
#define FAR_OUT ((Wide)4000000000000000000)
/* Where the cases stay within this, the same goes for the greatest value of 32 bits. */
enum { USUAL_LIMIT = 1000000000 };

typedef struct {
    Draft *draft;
    Arbiter arbiter;
    const Examples *examples;
    Strings valid; /* Small inputs, the examples first. */
    size_t example_count;
    int64_t seed;
    bool is_mostly_rejected; /* In the last survey. A no then says less. */
} Refiner;

/* The draft as it was at some moment. */
typedef struct {
    Arena arena;
    const FillPlan *plan; /* NULL if it is no description. */
} Version;

static void version_free(Version *version)
{
    arena_free(&version->arena);
}
DEFINE_AUTO(Version, version_free)

static bool version_make(Version *version, const Draft *draft, const char *more)
{
    const Description *description = draft_parse(draft, more, &version->arena);

    version->plan = description ? fill_plan_make(description) : NULL;
    return version->plan;
}

static bool version_allows(const Version *version, const char *input)
{
    AUTO(Instance) instance = instance_new(version->plan->description);

    return description_validate(&instance, str(input), NULL);
}

static bool is_spent(const Refiner *refiner)
{
    return refiner->arbiter.is_spent(refiner->arbiter.context);
}

static bool ask(Refiner *refiner, const char *input)
{
    bool is_valid =
        !is_spent(refiner) && refiner->arbiter.accepts(refiner->arbiter.context, str(input));

    if (is_valid && strlen(input) <= KIB && !strings_contain(&refiner->valid, input))
        strings_add(&refiner->valid, input);
    return is_valid;
}

static char *text_of(const Instance *instance)
{
    Buf text = {0};

    instance_write(instance, &text);
    return buf_take(&text);
}

/* NULL if none can be built. */
static char *draw_at(Refiner *refiner, const Version *version, const char *family, int size)
{
    AUTO(Instance) instance = {0};
    Error unbuilt;

    return description_generate(version->plan, (Draw){family, refiner->seed++, size}, &instance,
                                NULL, &unbuilt)
               ? text_of(&instance)
               : NULL;
}

/* Without sizes, the size of a draw says how large its values are. */
static char *draw_small(Refiner *refiner, const Version *version, int64_t reach)
{
    return draw_at(refiner, version, NULL,
                   version->plan->largest ? size_for_reach(version->plan, reach)
                                          : 1 + (int)(refiner->seed * 37 % 100));
}

/* Stretching */

/* Reads an example into the instance. Returns the range's variable, or NONE if that has no value.
 */
static int read_example(Refiner *refiner, const DraftRange *range, Instance *instance)
{
    const Description *description = instance->description;
    size_t example = (size_t)refiner->seed++ % MAX(refiner->example_count, 1);

    if (!refiner->example_count ||
        !description_validate(instance, str(refiner->valid.items[example]), NULL))
        return NONE;
    for (int i = 0; i < description->variable_count; i++)
        if (description->variables[i].kind == VARIABLE_NUMBER && instance->columns[i].count &&
            !strcmp(description->variables[i].name, range->name))
            return i;
    return NONE;
}

/* An example in which one of the range's values is that one; or NULL. */
static char *plant(Refiner *refiner, const Version *version, const DraftRange *range, Wide value)
{
    const Description *description = version->plan->description;
    AUTO(Instance) instance = instance_new(description);
    int index = read_example(refiner, range, &instance);

    if (index == NONE)
        return NULL;
    /* The nearest value gives way, which keeps an order. */
    int64_t scaled = (int64_t)(value * wide_power(10, description->variables[index].decimals));
    int64_t *nearest = instance.columns[index].items;
    FOR_EACH (cell, &instance.columns[index])
        if (wide_abs((Wide)*cell - scaled) < wide_abs((Wide)*nearest - scaled))
            nearest = cell;
    *nearest = scaled;
    if (!instance_mend(version->plan, refiner->seed, &instance))
        return NULL;
    FOR_EACH (cell, &instance.columns[index])
        if (*cell == scaled)
            return text_of(&instance);
    return NULL;
}

static char *demand(const DraftRange *range, Wide value)
{
    bool is_for_all = range->is_size || range->is_single;
    Buf rule = {0};

    buf_printf(&rule,
               range->is_length ? "len(%s) == "
               : is_for_all     ? "%s == "
                                : "count(%s == ",
               range->name);
    wide_print(&rule, value, 0, 0);
    buf_append(&rule, str(is_for_all ? "\n" : ") >= 1\n"));
    return buf_take(&rule);
}

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNASKED } Answer;

/* Whether some valid input has that value. */
static Answer ask_about(Refiner *refiner, DraftRange *range, Wide value)
{
    const Interval before = range->bounds;
    AUTO(Text) rule = demand(range, value);
    AUTO(Version) wider = {0};
    AUTO(Version) demanding = {0};
    int rejections = 0;

    if (is_spent(refiner))
        return ANSWER_UNASKED;
    range->bounds = (Interval){MIN(before.low, value), MAX(before.high, value)};
    refiner->draft->omits_totals = true;
    bool draws = version_make(&demanding, refiner->draft, rule),
         plants = value <= SMALL_REACH || !range->is_size;
    plants = plants && !range->is_length && version_make(&wider, refiner->draft, "");
    refiner->draft->omits_totals = false;
    range->bounds = before;
    for (int i = 0; i < 3 * ENOUGH_REJECTIONS && rejections < ENOUGH_REJECTIONS; i++) {
        if (!(i % 2 ? plants : draws))
            continue;
        AUTO(Text) input =
            i % 2 ? plant(refiner, &wider, range, value) : draw_small(refiner, &demanding, i / 2);
        if (input && ask(refiner, input))
            return ANSWER_YES;
        draws &= input || i % 2;
        rejections += !input ? 0 : strlen(input) > LARGE_QUESTION ? ENOUGH_REJECTIONS : 1;
    }
    range->is_held_back |= !rejections;
    return rejections ? ANSWER_NO : ANSWER_UNASKED;
}

/* The numbers between the two that a statement would choose, from the first on. */
static Numbers round_numbers(Wide from, Wide to)
{
    static const int leads[] = {10, 20, 25, 30, 40, 50};
    Numbers all = {0}, between = {0};

    PUSH(&all, 0);
    for (Wide unit = 1; unit < FAR_OUT; unit *= 10)
        for (size_t i = 0; i < COUNT(leads); i++)
            for (int sign = -1; sign <= 1 && leads[i] * unit % 10 == 0; sign += 2)
                PUSH(&all, (int64_t)(sign * leads[i] * unit / 10));
    SORT(&all, numbers_order);
    for (size_t i = 0; i < all.count; i++) {
        int64_t number = all.items[from < to ? i : all.count - 1 - i];
        if (number > MIN(from, to) && number < MAX(from, to))
            PUSH(&between, number);
    }
    free(all.items);
    return between;
}

/* The last value that is allowed on the way from `good` to `bad`. It is likely to be a round one.
 */
static Wide bisect(Refiner *refiner, DraftRange *range, Wide good, Wide bad)
{
    Numbers round = round_numbers(good, bad);
    Wide step = good < bad ? 1 : -1;

    for (size_t first = 0, end = round.count; first < end;) {
        /* A large size is dear to ask about, so those go up one by one. */
        size_t middle = range->is_size && step > 0 ? first : (first + end) / 2;
        bool is_allowed = ask_about(refiner, range, round.items[middle]) == ANSWER_YES;
        *(is_allowed ? &good : &bad) = round.items[middle];
        *(is_allowed ? &first : &end) = middle + is_allowed;
    }
    free(round.items);
    if (good + step == bad || range->is_decimal)
        return good;
    if (ask_about(refiner, range, bad - step) == ANSWER_YES)
        return bad - step;
    if ((range->is_size && good > LARGE_QUESTION) ||
        ask_about(refiner, range, good + step) != ANSWER_YES)
        return good;
    for (good += step; wide_abs(bad - good) > 1;) {
        Wide middle = good + (bad - good) / 2;
        *(ask_about(refiner, range, middle) == ANSWER_YES ? &good : &bad) = middle;
    }
    return good;
}

/* Where the validators have no bound but that of their integers, the cases know better. */
static Wide stretch_far(Refiner *refiner, DraftRange *range, Wide seen, Wide step)
{
    Wide far = range->is_size      ? 2 * LARGEST_STRETCHED_SIZE
               : range->is_decimal ? step * (INT32_MAX + (Wide)1)
                                   : step * FAR_OUT;

    if (step * (far - seen) <= 1 || ask_about(refiner, range, seen + step) == ANSWER_NO ||
        (!range->is_size && ask_about(refiner, range, far) == ANSWER_YES))
        return seen;
    Wide found = bisect(refiner, range, seen, far);
    bool is_unchecked = found == far - step || ((found == INT32_MAX || found == INT32_MIN) &&
                                                wide_abs(seen) <= USUAL_LIMIT);
    return is_unchecked ? seen : found;
}

static void stretch_low(Refiner *refiner, DraftRange *range)
{
    Wide *low = &range->bounds.low, least = range->is_length;

    if (*low > 1)
        *low = ask_about(refiner, range, 1) == ANSWER_YES         ? 1
               : ask_about(refiner, range, *low - 1) == ANSWER_NO ? *low
                                                                  : bisect(refiner, range, *low, 1);
    if (*low < least || (*low == least && range->is_size) || *low == 0) {
        *low = range->is_size ? *low : stretch_far(refiner, range, *low, -1);
    } else if (*low == 1) {
        /* Validators that allow any negative number have not meant to allow 0. */
        bool allows_zero = ask_about(refiner, range, 0) == ANSWER_YES &&
                           (range->is_size || ask_about(refiner, range, INT32_MIN) != ANSWER_YES);
        *low = !allows_zero ? 1 : range->is_size ? 0 : stretch_far(refiner, range, 0, -1);
    }
}

static bool is_limited(const Draft *draft, const DraftRange *range)
{
    FOR_EACH (rule, &draft->rules)
        if (rule->limits == range - draft->ranges.items && rule->state < RULE_SPARE)
            return true;
    return false;
}

static void stretch_high(Refiner *refiner, DraftRange *range)
{
    Wide *high = &range->bounds.high;

    if (is_limited(refiner->draft, range))
        return;
    /* What was seen of a decimal has been rounded up. */
    if (range->is_decimal && *high - 1 > range->bounds.low &&
        ask_about(refiner, range, *high) == ANSWER_NO)
        --*high;
    else
        *high = stretch_far(refiner, range, *high, 1);
}

/* One bound may hold another back, as k does n in k <= n. That one gets a second turn. */
static void stretch_all(Refiner *refiner, typeof(stretch_low) *stretch, bool of_sizes)
{
    for (int turn = 0; turn < 2; turn++)
        FOR_EACH (range, &refiner->draft->ranges)
            if (range->is_size == of_sizes && (!turn || range->is_held_back)) {
                range->is_held_back = false;
                stretch(refiner, range);
            }
}

/* A total grows tenfold for as long as it holds inputs back and the larger ones are accepted. */
static void stretch_total(Refiner *refiner, DraftTotal *total)
{
    for (bool has_grown = true; has_grown && total->most < MOST_CELLS && !is_spent(refiner);) {
        AUTO(Version) before = {0};
        AUTO(Version) after = {0};
        Wide most = total->most;
        version_make(&before, refiner->draft, "");
        for (total->most = 10; total->most <= most;)
            total->most *= 10;
        total->most = MIN(total->most, MOST_CELLS);
        AUTO(Text) input = before.plan && version_make(&after, refiner->draft, "")
                               ? draw_at(refiner, &after, "random", 100)
                               : NULL;
        has_grown = input && !version_allows(&before, input) && ask(refiner, input);
        total->most = has_grown ? total->most : most;
    }
}

/* Loosening */

/* Whether the validators accept an example with an absurd value there. */
static bool is_unchecked(Refiner *refiner, const Version *version, const DraftRange *range)
{
    AUTO(Instance) instance = instance_new(version->plan->description);
    int index =
        range->is_size || range->is_decimal ? NONE : read_example(refiner, range, &instance);

    if (index == NONE)
        return false;
    Numbers *values = &instance.columns[index];
    values->items[values->count - 1] =
        range->bounds.high <= USUAL_LIMIT ? INT32_MAX : (int64_t)FAR_OUT;
    AUTO(Text) input = text_of(&instance);
    return refiner->arbiter.accepts(refiner->arbiter.context, str(input));
}

/* That they accept what breaks a rule says nothing, if they do not look at its values. */
static void fix_unchecked_rules(Refiner *refiner)
{
    AUTO(Version) version = {0};

    if (!version_make(&version, refiner->draft, ""))
        return;
    FOR_EACH (range, &refiner->draft->ranges) {
        if (is_spent(refiner) || !is_unchecked(refiner, &version, range))
            continue;
        AUTO(Text) mention = text_format("(^|[^[:alnum:]])%s([^[:alnum:]]|$)", range->name);
        FOR_EACH (rule, &refiner->draft->rules)
            if (rule->state == RULE_GUESSED && text_matches(rule->text, mention))
                rule->state = RULE_FIXED;
    }
}

/* One that is known to be valid, after an edit. It keeps a promise more often than a fresh one. */
static char *vary_valid(Refiner *refiner, const Version *version)
{
    AUTO(Instance) instance = instance_new(version->plan->description);
    KitRandom random;

    kit_seed(&random, (uint64_t)refiner->seed++, 0);
    if (!refiner->valid.count)
        return NULL;
    const char *input =
        refiner->valid.items[kit_between(&random, 0, (int)refiner->valid.count - 1)];
    return description_validate(&instance, str(input), NULL) &&
                   instance_vary(version->plan, &instance, &random, NULL)
               ? text_of(&instance)
               : NULL;
}

static void test_rule(Refiner *refiner, DraftRule *rule)
{
    AUTO(Version) with = {0};
    AUTO(Version) without = {0};
    int rejections = 0, enough = (refiner->is_mostly_rejected ? 5 : 2) * ENOUGH_REJECTIONS;

    version_make(&with, refiner->draft, "");
    rule->state = RULE_REFUTED;
    bool can_differ = with.plan && version_make(&without, refiner->draft, "");
    for (int i = 0; can_differ && i < TRIES_FOR_A_RULE && rejections < enough && !is_spent(refiner);
         i++) {
        bool is_drawn = i % EDITS_FOR_A_DRAW == 0;
        AUTO(Text) input =
            is_drawn ? draw_small(refiner, &without, 1 + i / EDITS_FOR_A_DRAW % SMALL_REACH)
                     : vary_valid(refiner, &without);
        can_differ = !is_drawn || (input && strlen(input) <= LARGE_QUESTION);
        if (!can_differ || !input || version_allows(&with, input))
            continue;
        if (ask(refiner, input))
            return;
        rejections++;
    }
    rule->state = rejections ? RULE_CONFIRMED : RULE_GUESSED;
}

static void loosen(Refiner *refiner)
{
    for (size_t i = refiner->draft->rules.count; i-- && !is_spent(refiner);)
        if (refiner->draft->rules.items[i].state == RULE_GUESSED)
            test_rule(refiner, &refiner->draft->rules.items[i]);
}

/* Tightening */

/* How many of the rejected inputs the spare rule accounts for. A valid one may refute it. */
static size_t count_explained(Refiner *refiner, DraftRule *rule, const Strings *models,
                              const Strings *rejected)
{
    AUTO(Version) with = {0};
    size_t explained = 0;

    rule->state = RULE_GUESSED;
    bool holds = version_make(&with, refiner->draft, "");
    for (size_t i = 0; holds && i < models->count; i++)
        holds = version_allows(&with, models->items[i]);
    for (size_t i = 0; holds && i < rejected->count; i++)
        explained += !version_allows(&with, rejected->items[i]);
    rule->state = holds ? RULE_SPARE : RULE_REFUTED;
    return holds ? explained : 0;
}

/* The dearer tests, for a rule that is about to be taken: it holds in the larger examples too, and
 * inputs can be drawn that keep it. */
static bool is_fit(Refiner *refiner, DraftRule *rule, const Version *without)
{
    AUTO(Version) with = {0};

    rule->state = RULE_GUESSED;
    bool holds = version_make(&with, refiner->draft, "");
    FOR_EACH (example, refiner->examples)
        holds = holds && (example->text.length > LARGEST_CHECKED ||
                          version_allows(&with, buf_text(&example->text)) ||
                          !version_allows(without, buf_text(&example->text)));
    AUTO(Text) drawn = holds ? draw_small(refiner, &with, SMALL_REACH / 2) : NULL;
    rule->state = drawn ? RULE_SPARE : RULE_REFUTED;
    return drawn;
}

static bool tighten_once(Refiner *refiner)
{
    AUTO(Version) version = {0};
    AUTO(Strings) rejected = {0};
    AUTO(Strings) models = {0};
    DraftRule *best = NULL;
    size_t most = 0;

    if (!version_make(&version, refiner->draft, ""))
        return false;
    for (int i = 0; i < SURVEYED && !is_spent(refiner); i++) {
        AUTO(Text) input = draw_small(refiner, &version, 1 + i % SMALL_REACH);
        if (!input)
            break;
        if (!ask(refiner, input))
            strings_add(&rejected, input);
    }
    refiner->is_mostly_rejected = rejected.count > SURVEYED * 2 / 3;
    FOR_EACH (input, &refiner->valid)
        if (rejected.count && version_allows(&version, *input))
            strings_add(&models, *input);
    FOR_EACH (rule, &refiner->draft->rules) {
        if (rule->state != RULE_SPARE || !rejected.count || is_spent(refiner))
            continue;
        size_t explained = count_explained(refiner, rule, &models, &rejected);
        if (explained > most && is_fit(refiner, rule, &version)) {
            best = rule;
            most = explained;
        }
    }
    if (!best)
        return false;
    best->state = RULE_GUESSED;
    test_rule(refiner, best);
    if (is_spent(refiner) || best->state != RULE_CONFIRMED)
        best->state = RULE_REFUTED;
    return true;
}

static void settle_rules(Refiner *refiner)
{
    loosen(refiner);
    for (int round = 0; round < MOST_TIGHTENINGS && tighten_once(refiner);)
        round++;
}

/* Guesses are made one by one, and may not hold together. */
static bool start_draft(Draft *draft)
{
    for (size_t left = draft->rules.count;; left--) {
        AUTO(Version) version = {0};
        if (version_make(&version, draft, "")) {
            draft_add_spares(draft, version.plan->description);
            return true;
        }
        if (!left)
            return false;
        if (draft->rules.items[left - 1].state == RULE_GUESSED)
            draft->rules.items[left - 1].state = RULE_SPARE;
    }
}

bool draft_refine(Draft *draft, const Examples *examples, Arbiter arbiter)
{
    Refiner refiner = {draft, arbiter, examples, .seed = 1};

    if (!start_draft(draft))
        return false;
    FOR_EACH (example, examples)
        if (example->text.length <= LARGEST_MODEL && refiner.valid.count < MOST_MODELS)
            strings_add(&refiner.valid, buf_text(&example->text));
    refiner.example_count = refiner.valid.count;
    fix_unchecked_rules(&refiner);
    /* The cheapest and most useful questions come first, in case the time runs out. Bounds get a
     * second round, since rules that have gone may have held them back. */
    for (int round = 0; round < 2; round++) {
        stretch_all(&refiner, stretch_low, true);
        stretch_all(&refiner, stretch_low, false);
        stretch_all(&refiner, stretch_high, false);
        if (!round)
            settle_rules(&refiner);
    }
    stretch_all(&refiner, stretch_high, true);
    FOR_EACH (total, &draft->totals)
        stretch_total(&refiner, total);
    strings_free(&refiner.valid);
    return true;
}
