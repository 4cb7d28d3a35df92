#include "verify/checker_witness.h"

#include "base/hash.h"

/* As in "YES", a value, and a count. */
enum { MOST_HEAD_LINES = 3 };
/* A size or a total is looked for among so many numbers at the input's start, and a list
 * among so many lines. */
enum { LEADING_NUMBERS = 4, LEADING_LINES = 4 };
/* What holds for fewer different counts or sizes may be chance. */
enum { FEWEST_SIZES = 3 };
/* Sums of a list's values stay within 64 bits. */
#define LARGEST_VALUE INT64_C(10000000000000)

Integers integers_copy(const Integers *numbers)
{
    Integers copy = {0};

    FOR_EACH (value, numbers)
        PUSH(&copy, *value);
    return copy;
}

static int by_value(const void *a, const void *b)
{
    const int64_t *one = a, *other = b;

    return (*one > *other) - (*one < *other);
}

void integers_sort(Integers *numbers)
{
    SORT(numbers, by_value);
}

Integers integers_of(Str text)
{
    Integers numbers = {0};
    int64_t value;

    for (Str token; str_token(&text, &token);)
        if (str_to_int(token, &value) && value >= -LARGEST_VALUE && value <= LARGEST_VALUE)
            PUSH(&numbers, value);
    return numbers;
}

bool integers_contain(const Integers *sorted, int64_t value)
{
    return sorted->count && bsearch(&value, sorted->items, sorted->count, sizeof value, by_value);
}

bool integers_are_same(const Integers *a, const Integers *b)
{
    AUTO(Integers) one = integers_copy(a);
    AUTO(Integers) other = integers_copy(b);

    integers_sort(&one);
    integers_sort(&other);
    return a->count == b->count &&
           (!a->count || !memcmp(one.items, other.items, a->count * sizeof *a->items));
}

/* It sorts them. */
static size_t count_different(Integers *numbers)
{
    size_t count = 0;

    integers_sort(numbers);
    for (size_t i = 0; i < numbers->count; i++)
        count += !i || numbers->items[i] != numbers->items[i - 1];
    return count;
}

static int64_t input_number(const Witness *witness, size_t place)
{
    return place < witness->input.count ? witness->input.items[place] : -1;
}

size_t witness_length(const WitnessSet *self, const Witness *witness)
{
    if (self->is_word)
        return witness->items.count ? witness->items.items[0].length : 0;
    return witness->items.count / MAX(self->width, 1);
}

static void find_extremes(const Integers *values, int64_t *low, int64_t *high)
{
    *low = LARGEST_VALUE;
    *high = -LARGEST_VALUE;
    FOR_EACH (value, values) {
        *low = MIN(*low, *value);
        *high = MAX(*high, *value);
    }
}

void witness_range(const WitnessSet *self, const Witness *witness, int64_t *low, int64_t *high)
{
    find_extremes(&witness->values, low, high);
    if (self->rules & LIST_BIT(LIST_NOT_ABOVE)) {
        *low = self->base;
        *high = input_number(witness, self->size_place) - 1 + self->base;
    }
}

static size_t root_of(size_t *parents, size_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

/* A pair that leaves the range joins nothing. */
static bool is_connected(const Integers *ends, int64_t low, int64_t high)
{
    const size_t count = (size_t)(high - low + 1);
    size_t parts = count;

    if (high < low || count > ends->count / 2 + 1)
        return false;
    size_t *parents = allocate(count, sizeof *parents);
    for (size_t i = 0; i < count; i++)
        parents[i] = i;
    for (size_t i = 0; i + 1 < ends->count; i += 2) {
        size_t a = (size_t)(ends->items[i] - low), b = (size_t)(ends->items[i + 1] - low);
        if (a >= count || b >= count)
            continue;
        a = root_of(parents, a);
        b = root_of(parents, b);
        parts -= a != b;
        parents[a] = b;
    }
    free(parents);
    return parts == 1;
}

static int64_t pair_key(int64_t a, int64_t b, bool is_ordered)
{
    const int64_t pair[] = {is_ordered ? a : MIN(a, b), a + b};

    return (int64_t)digest_add(0, (Str){(const char *)pair, sizeof pair});
}

static bool pairs_differ(const Integers *values, ListRule rule)
{
    AUTO(Integers) keys = {0};

    for (size_t i = 0; i + 1 < values->count; i += 2) {
        const int64_t a = values->items[i], b = values->items[i + 1];

        PUSH(&keys,
             rule == LIST_DISTINCT_SUMS ? a + b : pair_key(a, b, rule == LIST_DISTINCT_ROWS));
    }
    return count_different(&keys) == keys.count;
}

static bool keeps(const WitnessSet *self, const Witness *witness, const Integers *values,
                  ListRule rule)
{
    const int64_t high = input_number(witness, self->size_place) - 1 + self->base;
    int64_t total = 0;

    if (rule == LIST_DISTINCT) {
        AUTO(Integers) copy = integers_copy(values);
        return count_different(&copy) == copy.count;
    }
    if (rule == LIST_REARRANGED)
        return integers_are_same(values, &witness->line);
    if (rule == LIST_CONNECTED)
        return is_connected(values, self->base, high);
    if (rule >= LIST_DISTINCT_ROWS)
        return pairs_differ(values, rule);
    for (size_t i = 0; i < values->count; i++) {
        const int64_t value = values->items[i];
        total += value;
        if ((rule == LIST_NOT_ABOVE && value > high) ||
            (rule == LIST_NOT_BELOW && value < self->base) ||
            (rule == LIST_FROM_INPUT && !integers_contain(&witness->ordered, value)) ||
            (rule == LIST_FROM_LINE && !integers_contain(&witness->line, value)) ||
            (((rule == LIST_PATH && i) || (rule == LIST_INPUT_PAIRS && i % 2)) &&
             !integers_contain(&witness->pairs, pair_key(values->items[i - 1], value, false))) ||
            (rule == LIST_SORTED && i && value < values->items[i - 1]) ||
            (rule == LIST_NO_LOOP && i % 2 && value == values->items[i - 1]))
            return false;
    }
    return rule != LIST_TOTAL || total == input_number(witness, self->total_place);
}

ListRules witness_rules_kept(const WitnessSet *self, const Witness *witness, const Integers *values,
                             ListRules rules)
{
    for (ListRule rule = 0; rule < LIST_RULE_COUNT; rule++)
        if (rules & LIST_BIT(rule) && !keeps(self, witness, values, rule))
            rules &= ~LIST_BIT(rule);
    return rules;
}

static bool all_keep(const WitnessSet *self, ListRule rule)
{
    FOR_EACH (witness, &self->all)
        if (witness->values.count && !keeps(self, witness, &witness->values, rule))
            return false;
    return true;
}

/* Both ends must be reached, and the upper one for several n. */
static bool is_range(const WitnessSet *self)
{
    AUTO(Integers) reached = {0};
    bool has_base = false;
    int64_t low, high;

    FOR_EACH (witness, &self->all) {
        find_extremes(&witness->values, &low, &high);
        has_base |= low == self->base;
        if (high == input_number(witness, self->size_place) - 1 + self->base)
            PUSH(&reached, high);
    }
    return has_base && count_different(&reached) >= FEWEST_SIZES &&
           all_keep(self, LIST_NOT_ABOVE) && all_keep(self, LIST_NOT_BELOW);
}

static Str input_of(const Witness *witness)
{
    return blob_head(&witness->right->item.input);
}

static void find_line(WitnessSet *self)
{
    for (self->line = 0; self->line < LEADING_LINES; self->line++) {
        FOR_EACH (witness, &self->all) {
            integers_free(&witness->line);
            witness->line = integers_of(line_at(input_of(witness), self->line));
            integers_sort(&witness->line);
        }
        if (all_keep(self, LIST_FROM_LINE))
            return;
    }
}

static void read_pairs(Witness *witness)
{
    int64_t a, b;

    for (Str rest = input_of(witness), line; str_split(&rest, '\n', &line);)
        if (str_next_int(&line, &a) && str_next_int(&line, &b) && MIN(a, b) >= 0 &&
            MAX(a, b) <= LARGEST_VALUE)
            PUSH(&witness->pairs, pair_key(a, b, false));
    integers_sort(&witness->pairs);
}

static void find_rules(WitnessSet *self)
{
    find_line(self);
    FOR_EACH (witness, &self->all)
        read_pairs(witness);
    for (size_t i = 0; i < (size_t)2 * LEADING_NUMBERS && !self->rules; i++) {
        self->size_place = i / 2;
        self->base = (int64_t)(i % 2);
        self->rules = is_range(self) ? LIST_BIT(LIST_NOT_ABOVE) | LIST_BIT(LIST_NOT_BELOW) : 0;
    }
    const bool has_range = self->rules;
    while (self->total_place + 1 < LEADING_NUMBERS && !all_keep(self, LIST_TOTAL))
        self->total_place++;
    for (ListRule rule = LIST_FROM_INPUT; rule < LIST_RULE_COUNT; rule++) {
        const bool fits = rule == LIST_FROM_INPUT ? !has_range
                                                  : self->width == (rule < LIST_NO_LOOP ? 1 : 2) &&
                                                        (has_range || rule != LIST_CONNECTED);
        if (fits && all_keep(self, rule))
            self->rules |= LIST_BIT(rule);
    }
}

static bool take_line(Str *rest, Str *line)
{
    while (str_split(rest, '\n', line))
        if ((*line = str_trim(*line)).length)
            return true;
    return false;
}

static Str behind_lines(Str text, size_t count)
{
    for (Str line; count-- && take_line(&text, &line);)
        continue;
    return text;
}

/* Whether the head may end with that line. Up to it, each line is one token. It is unlike what
 * follows: a word before numbers or the reverse, narrower than the next, a count, or all there is.
 */
static bool ends_head(const WitnessSet *self, size_t index)
{
    bool is_unlike = false, always_counts = true, is_always_last = true, is_seen = false;

    FOR_EACH (witness, &self->all) {
        Str rest = witness->text, line, next = {0};
        int64_t value = 0;
        size_t taken = 0;
        for (; taken <= index && take_line(&rest, &line); taken++)
            if (str_count_tokens(line) != 1)
                return false;
        if (taken <= index)
            continue;
        const size_t following = str_count_tokens(rest);
        const bool is_number = str_to_int(line, &value);
        take_line(&rest, &next);
        is_unlike |= following &&
                     (str_count_tokens(next) > 1 || token_is_number(line) != token_is_number(next));
        always_counts &= is_number && value == (int64_t)following;
        is_always_last &= is_number && !following && !index;
        is_seen = true;
    }
    return is_seen && (is_unlike || always_counts || is_always_last);
}

/* A list on one line has the width 1, unless it is always one pair or triple. */
static size_t find_width(const WitnessSet *self, size_t head)
{
    bool is_one_line = true, is_even = true;
    size_t width = 0;

    FOR_EACH (witness, &self->all) {
        size_t lines = 0;
        if (witness->values.count != witness->items.count)
            return 0;
        for (Str rest = behind_lines(witness->text, head), line; take_line(&rest, &line); lines++) {
            is_even &= !width || width == str_count_tokens(line);
            width = str_count_tokens(line);
        }
        is_one_line &= lines <= 1;
    }
    return is_even ? width : is_one_line;
}

static void split(Witness *witness, size_t head)
{
    Str rest = witness->text;

    for (size_t i = 0; i < head && take_line(&rest, &witness->count); i++)
        if (!witness->claim.length && token_is_number(witness->count))
            witness->claim = witness->count;
    witness->items = tokens_of(rest);
    witness->values = integers_of(rest);
    witness->input = integers_of(input_of(witness));
    witness->ordered = integers_copy(&witness->input);
    integers_sort(&witness->ordered);
}

static bool are_counted(const WitnessSet *self)
{
    AUTO(Integers) counts = {0};
    int64_t count;

    FOR_EACH (witness, &self->all) {
        if (!str_to_int(witness->count, &count) || count != (int64_t)witness_length(self, witness))
            return false;
        PUSH(&counts, count);
    }
    return count_different(&counts) >= FEWEST_SIZES;
}

WitnessSet witness_set_read(const RightCases *cases)
{
    WitnessSet self = {.is_word = true};
    bool has_word = false;
    size_t head = MOST_HEAD_LINES;

    FOR_EACH (right, cases)
        for (size_t i = 0; i < right->output_count; i++) {
            const Str text = blob_view(&right->outputs[i]);
            if (str_trim(text).length && !output_is_denial(text))
                PUSH(&self.all, (Witness){right, !i, .text = text});
        }
    while (head && !ends_head(&self, head - 1))
        head--;
    FOR_EACH (witness, &self.all) {
        split(witness, head);
        self.is_word &= witness->items.count <= 1;
        has_word |= witness->items.count > witness->values.count;
    }
    self.is_word &= has_word;
    self.width = find_width(&self, head);
    self.is_counted = are_counted(&self);
    if (self.width)
        find_rules(&self);
    return self;
}

void witness_write(const Witness *witness, const Integers *values, Buf *out)
{
    const char *copied = witness->text.data;

    buf_resize(out, 0);
    for (size_t i = 0; i < values->count; i++) {
        const Str item = witness->items.items[i];
        buf_append(out, (Str){copied, (size_t)(item.data - copied)});
        buf_printf(out, "%lld", (long long)values->items[i]);
        copied = item.data + item.length;
    }
    buf_append(out, str_skip(witness->text, (size_t)(copied - witness->text.data)));
}

void witness_set_free(WitnessSet *self)
{
    FOR_EACH (witness, &self->all) {
        tokens_free(&witness->items);
        integers_free(&witness->values);
        integers_free(&witness->input);
        integers_free(&witness->ordered);
        integers_free(&witness->line);
        integers_free(&witness->pairs);
    }
    free(self->all.items);
}
