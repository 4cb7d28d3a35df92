/* Such an output may be right, so each probe needs two things for a finding: the right outputs show
 * that the checker should mind, and the statement bears that out or does not speak against it. */
#include "verify/checker_lists.h"

#include "base/paths.h"
#include "verify/checker_demands.h"
#include "verify/checker_failures.h"

#include <stdlib.h>

/* What a probe may spend, in runs of a compiled checker. Another gets a fifth. */
enum { MORE_ANSWERS = 30, RUNS_PER_PROBE = 40, COSTLY_DIVISOR = 5 };
enum { LARGEST_CASE = 64 * KIB };
enum { DRAWS_PER_CASE = 4, BREAKS_PER_CASE = 5 };
/* A rule is broken by a few random changes to a short list, most of which break others too. */
enum { MOST_CHANGES = 4, ATTEMPTS = 300, LONGEST_BROKEN = 200 };
/* On fewer cases, acceptance may be chance. More are needed where the statement gives no support.
 */
enum { FEWEST_CASES = 3, MANY_CASES = 6, FEWEST_DRAWS = 10 };
enum { LONG_LIST = 10, LARGEST_POOL = 100000 };

typedef struct {
    Roles *roles;
    Verification *result;
    WitnessSet witnesses;
    Demands demands;
    Arena arena;
    size_t most_runs;
    unsigned short seed[3];
    int tried, rejected;
    bool has_hole, has_crash;
    Text doubt; /* The first. */
    bool has_failed;
    Error *err;
} Lists;

static void lists_free(Lists *self)
{
    witness_set_free(&self->witnesses);
    arena_free(&self->arena);
    text_free(&self->doubt);
}
DEFINE_AUTO(Lists, lists_free)

/* What came of one kind of output. */
typedef struct {
    const char *title;
    size_t runs, passes, cases; /* The cases are those with a pass. */
    bool has_ended;
    const Witness *shown, *latest;
    Buf output; /* The first that passed. */
} Probe;

static void probe_free(Probe *probe)
{
    buf_free(&probe->output);
}
DEFINE_AUTO(Probe, probe_free)

static int64_t draw(Lists *self, int64_t low, int64_t high)
{
    const int64_t upper = nrand48(self->seed);

    return low + (upper << 31 | nrand48(self->seed)) % (high - low + 1);
}

static bool goes_on(const Lists *self, const Probe *probe)
{
    return !self->has_failed && !probe->has_ended && probe->runs < self->most_runs;
}

static char *one_line(Str output)
{
    enum { SHOWN = 60 };
    AUTO(Text) head = text_without_nul(str_head(str_trim(output), SHOWN));
    AUTO(Text) line = text_replace(head, "\n", " / ");

    return text_format("`%s%s`", line, str_trim(output).length > SHOWN ? "..." : "");
}

/* No verdict is not a hole here: the output may beat the jury, for all that is known. */
static void submit(Lists *self, Probe *probe, const Witness *witness, Str text)
{
    AUTO(Blob) output = {0};
    Error said = {0};
    double share;

    blob_set(&output, text);
    probe->runs++;
    if (!output_share(self->roles, &witness->right->item, &output, &share, &said)) {
        AUTO(Text) shown = one_line(text);
        probe->has_ended = true;
        if ((self->has_failed = failure_is_hosts(&said)))
            *self->err = said;
        else if (!self->has_crash)
            PUSH(&self->result->warnings,
                 text_format("the checker gives no verdict on %s: %s on %s", probe->title, shown,
                             witness->right->name));
        self->has_crash = true;
        return;
    }
    self->tried++;
    if (!right_case_is_matched(witness->right, share)) {
        self->rejected++;
        return;
    }
    probe->passes++;
    probe->cases += probe->latest != witness;
    probe->latest = witness;
    if (!probe->shown) {
        probe->shown = witness;
        buf_set(&probe->output, text);
    }
}

static void report(Lists *self, const Probe *probe, const char *evidence, const char *sentence)
{
    const Problem *problem = self->roles->problem;
    Hole *hole = holes_add(&self->result->holes, HOLE_LAX_CHECKER,
                           path_name(problem->programs[ROLE_CHECKER].sources.items[0]),
                           text_format("accepts %s", probe->title));

    hole->detail = text_format("The case is %s. It passed %zu of %zu such outputs. %s%s%s",
                               probe->shown->right->name, probe->passes, probe->runs, evidence,
                               sentence ? "\nThe statement says: " : "", sentence ? sentence : "");
    hole_set_input(hole, &probe->shown->right->item.input);
    hole_add_side(hole, "the answer", probe->shown->text);
    hole_add_side(hole, "accepted too", buf_view(&probe->output));
    strings_add_all(&hole->replay, STRINGS("verify", (char *)problem->name));
    self->has_hole = true;
}

static void doubt(Lists *self, const Probe *probe)
{
    AUTO(Text) shown = one_line(buf_view(&probe->output));

    if (!self->doubt)
        self->doubt =
            text_format("the checker: it accepts %s, such as %s on %s; see whether that is right",
                        probe->title, shown, probe->shown->right->name);
}

static bool always_passes(const Probe *probe, size_t cases)
{
    return probe->passes == probe->runs && probe->cases >= cases;
}

/* Whether different programs are alike on every case, and enough cases have several. */
static bool programs_agree(const Lists *self, bool (*alike)(const Witness *, const Witness *))
{
    size_t cases = 0;

    for (size_t i = 1; i < self->witnesses.all.count; i++) {
        const Witness *witness = &self->witnesses.all.items[i];
        if (witness->right != witness[-1].right)
            continue;
        if (!alike(witness - 1, witness))
            return false;
        cases += witness[-1].is_first;
    }
    return cases >= FEWEST_CASES;
}

static bool claim_alike(const Witness *a, const Witness *b)
{
    return str_equal(a->claim, b->claim);
}

static bool choose_alike(const Witness *a, const Witness *b)
{
    return integers_are_same(&a->values, &b->values);
}

/* Random lists. Their values come from a line of the input or, for NONE, from their range. */

static Integers pool_of(const Lists *self, const Witness *witness, int line)
{
    const Blob *input = &witness->right->item.input;
    Integers pool = {0};
    int64_t low, high;

    if (line != NONE)
        return blob_is_small(input) ? integers_of(line_at(blob_view(input), (size_t)line)) : pool;
    witness_range(&self->witnesses, witness, &low, &high);
    const int64_t step = MAX(high - low, 0) / LARGEST_POOL + 1;
    for (int64_t value = low; value <= high; value += step)
        PUSH(&pool, value);
    return pool;
}

/* What a program prints if the choice is free: one value, or those at an end of the pool. */
static bool is_easy_choice(const Integers *values, const Integers *pool)
{
    AUTO(Integers) sorted = integers_copy(pool);
    const Integers *orders[] = {pool, &sorted};
    bool is_easy = values->count > 1;

    FOR_EACH (value, values)
        is_easy &= *value == values->items[0];
    integers_sort(&sorted);
    for (size_t i = 0; i < 2 * COUNT(orders) && values->count <= pool->count; i++) {
        const Integers end = {orders[i / 2]->items + (i % 2 ? pool->count - values->count : 0),
                              values->count, 0};
        is_easy |= integers_are_same(values, &end);
    }
    return is_easy;
}

static bool draw_list(Lists *self, const Witness *witness, Integers *pool, Integers *values)
{
    const bool is_distinct = self->witnesses.rules & LIST_BIT(LIST_DISTINCT);

    values->count = 0;
    if (!pool->count || (is_distinct && pool->count < witness->values.count))
        return false;
    for (size_t i = 0; i < witness->values.count; i++) {
        const size_t first = is_distinct ? i : 0;
        int64_t *taken = &pool->items[draw(self, (int64_t)first, (int64_t)pool->count - 1)];
        PUSH(values, *taken);
        *taken = pool->items[first];
        pool->items[first] = values->items[i];
    }
    if (self->witnesses.rules & LIST_BIT(LIST_SORTED))
        integers_sort(values);
    return !integers_are_same(values, &witness->values);
}

static void probe_random(Lists *self, int line)
{
    AUTO(Probe) probe = {.title = line == NONE ? "a list of random values"
                                               : "a list of random values from the input"};
    AUTO(Integers) values = {0};
    AUTO(Buf) text = {0};
    size_t hard_choices = 0;

    FOR_EACH (witness, &self->witnesses.all) {
        if (!witness->is_first || !goes_on(self, &probe) || probe.passes < probe.runs)
            continue;
        AUTO(Integers) pool = pool_of(self, witness, line);
        const bool is_hard = !is_easy_choice(&witness->values, &pool);
        for (int i = 0; i < DRAWS_PER_CASE && goes_on(self, &probe); i++)
            if (draw_list(self, witness, &pool, &values)) {
                witness_write(witness, &values, &text);
                submit(self, &probe, witness, buf_view(&text));
            }
        hard_choices += is_hard && probe.latest == witness;
    }
    if (!always_passes(&probe, FEWEST_CASES) || probe.runs < FEWEST_DRAWS || hard_choices < 2)
        return;
    /* A construction may well be one that random numbers from a wide range satisfy too. */
    const bool is_selection = line != NONE || self->witnesses.rules & LIST_BIT(LIST_NOT_ABOVE);
    const bool is_unique = self->demands.has_output_section && !self->demands.allows_choice;
    if (programs_agree(self, choose_alike) &&
        (is_selection ? is_unique || hard_choices >= MANY_CASES
                      : is_unique && hard_choices >= MANY_CASES))
        report(self, &probe, "Different programs choose the same values on every case.", NULL);
    else
        doubt(self, &probe);
}

/* Counts and claimed values. */

static bool shift_number(Str text, Str number, int64_t distance, Buf *out)
{
    int64_t value;

    if (!str_to_int(number, &value) || __builtin_add_overflow(value, distance, &value) || value < 0)
        return false;
    AUTO(Text) shifted = text_format("%lld", (long long)value);
    return replace_part(text, number, str(shifted), out);
}

static void submit_shifted(Lists *self, Probe *probe, bool is_count, int64_t distance)
{
    AUTO(Buf) text = {0};

    FOR_EACH (witness, &self->witnesses.all)
        if (witness->is_first && goes_on(self, probe) && probe->runs - probe->passes < MANY_CASES &&
            shift_number(witness->text, is_count ? witness->count : witness->claim, distance,
                         &text))
            submit(self, probe, witness, buf_view(&text));
}

static void probe_count(Lists *self)
{
    AUTO(Probe) probe = {.title = "a count that does not match its list"};

    submit_shifted(self, &probe, true, 1);
    if (probe.cases >= FEWEST_CASES)
        report(self, &probe, "It matches in every right output.", NULL);
}

static bool claims_are_decided(const Lists *self)
{
    AUTO(Strings) claims = {0};

    FOR_EACH (witness, &self->witnesses.all) {
        AUTO(Text) claim = str_copy(witness->claim);
        if (!strings_contain(&claims, claim))
            strings_add(&claims, claim);
    }
    return claims.count >= FEWEST_CASES && programs_agree(self, claim_alike);
}

static void probe_claim(Lists *self)
{
    AUTO(Probe) above = {.title = "a value that is too large by 1"};
    AUTO(Probe) below = {.title = "a value that is too small by 1"};
    const Demands *demands = &self->demands;

    submit_shifted(self, &above, false, 1);
    submit_shifted(self, &below, false, -1);
    const Probe *probe = always_passes(&above, FEWEST_CASES) ? &above : &below;
    if (!always_passes(probe, FEWEST_CASES) || demands->allows_slack)
        return;
    const bool passes_both = probe == &above && always_passes(&below, FEWEST_CASES);
    /* With a list, the value may be the bound that the list keeps, and the optimum another one. */
    if ((demands->optimum && (passes_both || !probe->shown->items.count)) ||
        (passes_both && demands->has_output_section && !demands->allows_choice))
        report(self, probe, "Different programs agree on the value.", demands->optimum);
    else
        doubt(self, probe);
}

/* With its first `length` rows or letters, and a count to match. */
static void submit_shortened(Lists *self, Probe *probe, const Witness *witness, size_t length)
{
    const WitnessSet *all = &self->witnesses;
    const Str last = all->is_word ? str_head(witness->items.items[0], length)
                                  : witness->items.items[length * MAX(all->width, 1) - 1];
    const Str kept =
        str_head(witness->text, (size_t)(last.data - witness->text.data) + last.length);
    AUTO(Text) count = text_format("%zu", length);
    AUTO(Buf) text = {0};

    replace_part(kept, witness->count, str(count), &text);
    buf_push(&text, '\n');
    submit(self, probe, witness, buf_view(&text));
}

static void probe_shortened(Lists *self, bool count_is_decided)
{
    AUTO(Probe) start = {.title = "a long list that is cut down to its first item"};
    AUTO(Probe) most = {.title = "a list that is one item shorter than the best"};
    const bool is_optimum =
        count_is_decided && self->demands.optimum && !self->demands.allows_slack;

    FOR_EACH (witness, &self->witnesses.all) {
        const size_t length = witness->is_first ? witness_length(&self->witnesses, witness) : 0;
        if (length >= LONG_LIST && goes_on(self, &start) && start.passes == start.runs)
            submit_shortened(self, &start, witness, 1);
        if (length > 1 && is_optimum && goes_on(self, &most) && most.passes == most.runs)
            submit_shortened(self, &most, witness, length - 1);
    }
    if (always_passes(&most, FEWEST_CASES))
        report(self, &most, "Different programs agree on the length.", self->demands.optimum);
    else if (always_passes(&start, MANY_CASES) && self->demands.has_output_section)
        report(self, &start, "No program finds so short a one.", NULL);
    else if (always_passes(&start, FEWEST_CASES))
        doubt(self, &start);
}

/* Words. */

/* With `letter` in place of the last, or behind it; an empty one cuts the word. */
static void submit_word(Lists *self, Probe *probe, const Witness *witness, const char *letter,
                        bool appends)
{
    const Str word = witness->items.items[0];
    AUTO(Text) changed = text_format("%.*s%s", (int)word.length - !appends, word.data, letter);
    AUTO(Text) count = text_format("%zu", strlen(changed));
    AUTO(Buf) text = {0};
    AUTO(Buf) counted = {0};

    if (!goes_on(self, probe) || !replace_part(witness->text, word, str(changed), &text))
        return;
    if (self->witnesses.is_counted)
        replace_part(
            buf_view(&text),
            (Str){text.data + (witness->count.data - witness->text.data), witness->count.length},
            str(count), &counted);
    submit(self, probe, witness, buf_view(self->witnesses.is_counted ? &counted : &text));
}

/* Whether each word is as long as the input's first number says, or its second. */
static bool has_given_length(const WitnessSet *all)
{
    bool fits[] = {true, true};

    FOR_EACH (witness, &all->all)
        for (size_t i = 0; i < COUNT(fits); i++)
            fits[i] &= i < witness->input.count &&
                       witness->input.items[i] == (int64_t)witness_length(all, witness);
    return fits[0] || fits[1];
}

static void probe_words(Lists *self)
{
    AUTO(Probe) foreign = {.title = "a word with the character @"};
    AUTO(Probe) longer = {.title = "a word that is too long"};
    AUTO(Probe) shorter = {.title = "a word that is too short"};
    const bool has_length = self->demands.length && has_given_length(&self->witnesses);
    bool has_alphabet = self->demands.alphabet;

    FOR_EACH (witness, &self->witnesses.all)
        has_alphabet &= !str_contains(witness->text, "@") &&
                        !str_contains(blob_head(&witness->right->item.input), "@");
    FOR_EACH (witness, &self->witnesses.all) {
        if (!witness->is_first || witness_length(&self->witnesses, witness) < 2)
            continue;
        const char first[] = {witness->items.items[0].data[0], 0};
        for (int appends = 0; appends < 2 && has_alphabet; appends++)
            submit_word(self, &foreign, witness, "@", appends);
        if (has_length) {
            submit_word(self, &longer, witness, first, true);
            submit_word(self, &shorter, witness, "", false);
        }
    }
    if (longer.cases >= FEWEST_CASES || shorter.cases >= FEWEST_CASES)
        report(self, longer.cases >= FEWEST_CASES ? &longer : &shorter,
               "The input gives the length of every right one.", self->demands.length);
    else if (foreign.cases >= FEWEST_CASES)
        report(self, &foreign, "No right output has that.", self->demands.alphabet);
}

/* Rules. */

#define OF_INPUT                                                                  \
    (LIST_BIT(LIST_FROM_LINE) | LIST_BIT(LIST_REARRANGED) | LIST_BIT(LIST_PATH) | \
     LIST_BIT(LIST_INPUT_PAIRS))

static const struct {
    const char *title;
    bool is_habit;     /* Programs often keep it for no reason, so alone it is worth no warning. */
    ListRules implied; /* What may have to break with it. */
} BREACHES[LIST_RULE_COUNT] = {
    [LIST_NOT_ABOVE] = {"a number just above its range", false, OF_INPUT},
    [LIST_NOT_BELOW] = {"a number just below its range", false, OF_INPUT},
    [LIST_FROM_INPUT] = {"a value that is not in the input", false,
                         LIST_BIT(LIST_FROM_LINE) | LIST_BIT(LIST_REARRANGED)},
    [LIST_FROM_LINE] = {"a value that is not in the input's list", false,
                        LIST_BIT(LIST_FROM_INPUT) | LIST_BIT(LIST_REARRANGED)},
    [LIST_REARRANGED] = {"a list that is no rearrangement of the input's", false,
                         LIST_BIT(LIST_FROM_INPUT) | LIST_BIT(LIST_FROM_LINE)},
    [LIST_PATH] = {"a path with a step that is no pair of the input", false, LIST_BIT(LIST_SORTED)},
    [LIST_INPUT_PAIRS] = {.title = "a pair that is not in the input"},
    [LIST_DISTINCT] = {"a list with a value twice", false, LIST_BIT(LIST_REARRANGED)},
    [LIST_SORTED] = {.title = "a list that is out of order", .is_habit = true},
    [LIST_TOTAL] = {.title = "a list with another sum"},
    [LIST_NO_LOOP] = {"a pair of equal numbers", false, LIST_BIT(LIST_INPUT_PAIRS)},
    [LIST_DISTINCT_ROWS] = {"the same pair twice", false,
                            LIST_BIT(LIST_DISTINCT_EDGES) | LIST_BIT(LIST_DISTINCT_SUMS)},
    [LIST_DISTINCT_EDGES] = {"a pair and its reverse", true, LIST_BIT(LIST_DISTINCT_SUMS)},
    [LIST_DISTINCT_SUMS] = {.title = "two pairs with the same sum", .is_habit = true},
    [LIST_CONNECTED] = {.title = "a graph that is not connected"},
};

static void change_one(Lists *self, Integers *values, int64_t low, int64_t high)
{
    int64_t *one = &values->items[draw(self, 0, (int64_t)values->count - 1)];
    int64_t *other = &values->items[draw(self, 0, (int64_t)values->count - 1)];
    const int64_t kind = draw(self, 0, 3), old = *one;

    *one = kind < 2 ? *other : draw(self, low, high);
    if (!kind)
        *other = old;
}

/* The fewest changes come first, as they are the likeliest to keep the rules that are not known. */
static bool break_rule(Lists *self, const Witness *witness, ListRule rule, Integers *values)
{
    const ListRules others = self->witnesses.rules & ~BREACHES[rule].implied;
    int64_t low, high;

    witness_range(&self->witnesses, witness, &low, &high);
    low -= rule == LIST_NOT_BELOW;
    high += rule == LIST_NOT_ABOVE;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        memcpy(values->items, witness->values.items, values->count * sizeof *values->items);
        for (int i = 0; i <= attempt * MOST_CHANGES / ATTEMPTS; i++)
            change_one(self, values, low, high);
        if (rule != LIST_SORTED && others & LIST_BIT(LIST_SORTED))
            integers_sort(values);
        if (!witness_rules_kept(&self->witnesses, witness, values, LIST_BIT(rule)) &&
            witness_rules_kept(&self->witnesses, witness, values, others) ==
                (others & ~LIST_BIT(rule)))
            return true;
    }
    return false;
}

/* With its last row again, and a count to match. That leaves the set as it is. */
static void submit_longer(Lists *self, Probe *probe, const Witness *witness)
{
    const Str last = witness->items.items[witness->items.count - 1];
    const Str before = witness->items.items[witness->items.count - 1 - self->witnesses.width];
    const char *start = before.data + before.length, *end = last.data + last.length;
    AUTO(Buf) text = {0};

    shift_number((Str){witness->text.data, (size_t)(end - witness->text.data)}, witness->count, 1,
                 &text);
    buf_append(&text, (Str){start, (size_t)(end - start)});
    buf_push(&text, '\n');
    submit(self, probe, witness, buf_view(&text));
}

static void probe_rule(Lists *self, ListRule rule)
{
    const char *demand = self->demands.rules[rule];
    AUTO(Probe) probe = {.title = BREACHES[rule].title};
    AUTO(Buf) text = {0};
    size_t long_lists = 0;

    if (!demand && BREACHES[rule].is_habit)
        return;
    FOR_EACH (witness, &self->witnesses.all) {
        long_lists +=
            witness->is_first && witness_length(&self->witnesses, witness) >= FEWEST_CASES;
        if (!witness->values.count || witness->values.count > LONGEST_BROKEN || !witness->is_first)
            continue;
        if ((rule == LIST_DISTINCT || rule == LIST_DISTINCT_ROWS) && self->witnesses.is_counted &&
            witness_length(&self->witnesses, witness) > 1 && goes_on(self, &probe) && !probe.passes)
            submit_longer(self, &probe, witness);
        AUTO(Integers) values = integers_copy(&witness->values);
        for (int i = 0; i < BREAKS_PER_CASE && goes_on(self, &probe) && !probe.passes &&
                        break_rule(self, witness, rule, &values);
             i++) {
            witness_write(witness, &values, &text);
            submit(self, &probe, witness, buf_view(&text));
        }
    }
    if (probe.passes && demand && long_lists >= 2)
        report(self, &probe, "No right output has that.", demand);
    else if (probe.passes && long_lists >= FEWEST_CASES)
        doubt(self, &probe);
}

static void run_probes(Lists *self)
{
    const WitnessSet *all = &self->witnesses;
    const bool is_decided = claims_are_decided(self);
    const bool claim_is_count =
        all->is_counted && all->all.items[0].claim.data == all->all.items[0].count.data;

    if (all->is_counted)
        probe_count(self);
    if (all->is_counted && !self->has_hole)
        probe_shortened(self, is_decided && claim_is_count);
    if (is_decided && !claim_is_count)
        probe_claim(self);
    if (all->is_word && !self->has_hole)
        probe_words(self);
    if (!all->width)
        return;
    const size_t holes = self->result->holes.count;
    probe_random(self, NONE);
    if (all->rules & LIST_BIT(LIST_FROM_LINE) && holes == self->result->holes.count)
        probe_random(self, (int)all->line);
    /* A checker that takes any list breaks every rule. */
    ListRules left = holes < self->result->holes.count ? 0 : all->rules;
    for (ListRule rule = 0; rule < LIST_RULE_COUNT; rule++) {
        const size_t before = self->result->holes.count;
        if (left & LIST_BIT(rule))
            probe_rule(self, rule);
        if (before < self->result->holes.count)
            left &= ~BREACHES[rule].implied;
    }
}

bool checker_lists_probe(Roles *roles, Verification *result, RightCases *cases, bool has_crash,
                         Error *err)
{
    AUTO(Lists) self = {roles, result, .has_crash = has_crash, .err = err};
    RoleProgram *checker;

    if (!roles_program(roles, ROLE_CHECKER, 0, &checker, err))
        return false;
    const size_t divisor = probes_are_cheap(checker) ? 1 : COSTLY_DIVISOR;
    if (!right_cases_add_answers(roles, result, MORE_ANSWERS / divisor, LARGEST_CASE, cases, err))
        return false;
    self.most_runs = MAX(RUNS_PER_PROBE / divisor, FEWEST_DRAWS);
    self.witnesses = witness_set_read(cases);
    self.demands = demands_read(roles, &self.witnesses, &self.arena);
    const Limits usual = probes_shorten_limits(checker);
    run_probes(&self);
    checker->runner.limits = usual;
    if (self.doubt && !self.has_hole)
        strings_add(&result->unchecked, self.doubt);
    if (self.tried && !self.has_hole)
        PUSH(&result->grounds,
             text_format("the checker rejects %d of %d outputs with another list or value%s",
                         self.rejected, self.tried,
                         self.rejected < self.tried ? ", and the others may be right" : ""));
    return !self.has_failed;
}
