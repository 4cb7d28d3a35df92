/* A name may mean several values, such as the x of each kind of query. A rule is then written once
 * for each choice of values that can stand in one input together. */
#include "statement/claims/binding/bind.h"

#include "description/model.h"
#include "statement/claims/binding/bind_limits.h"
#include "statement/claims/binding/bind_positions.h"
#include "statement/claims/binding/bind_words.h"
#include "statement/claims/binding/bind_write.h"
#include "statement/grammar/formula.h"

enum { MOST_RULE_WORDS = 200, MOST_STEPS = 400, MOST_CHOICES = 60 };

/* The rules of one reading, and of one that ignores a range which seems to be a slip. */
typedef struct {
    Binder binder;
    Strings exact, everywhere;
    bool is_exact, is_slip;
    int steps;
} Readings;

/* Choosing a value for each name of one rule. */
typedef struct {
    BoundRule rule;
    Bindings *options; /* For each word. */
    ARRAY(BoundRule) chosen;
    int steps;
} Chooser;

/* Those of the right kind of query, if there are such; and numbers, if it compares sizes. */
static Bindings options_of(const Binder *binder, const Words *words, size_t at)
{
    const Word *word = &words->items[at];
    Bindings all = {0}, of_kind = {0}, numbers = {0};

    if (word->kind == WORD_NAME && !bind_is_keyword(binder, words, at))
        all = bindings_of(binder->layout, binder->passage, word, binder->arena);
    FOR_EACH (binding, &all) {
        if (binder->kind && bind_is_of_kind(binder, binding->field))
            ARENA_PUSH(binder->arena, &of_kind, *binding);
        if (binding->field->kind < FIELD_STRING && at && word_is_among(word - 1, "< <="))
            ARENA_PUSH(binder->arena, &numbers, *binding);
    }
    /* In p_i < i, the i is a position even if a query has an i. */
    FOR_EACH (other, words)
        if (all.count && word_is_among(word, "i j") && other->kind == WORD_NAME &&
            !strcmp(other->subscript, word->text))
            return (Bindings){0};
    return of_kind.count ? of_kind : numbers.count ? numbers : all;
}

/* No rule is about two kinds of query, and a name means the value in the same line if it can. */
static bool go_together(const Chooser *chooser, size_t a, size_t b)
{
    const Word *words = chooser->rule.words.items;
    const Field *x = chooser->rule.bindings[a].field, *y = chooser->rule.bindings[b].field;
    const Part *one = field_branch(x), *other = field_branch(y);

    if (!strcmp(words[a].text, words[b].text))
        return x == y;
    if (chooser->options[a].count == 1 && chooser->options[b].count == 1)
        return true;
    if (one && other && one != other && one->parent == other->parent)
        return false;
    if (chooser->options[a].count > 1 && chooser->options[b].count > 1 && *x->subscript &&
        *y->subscript && !strcmp(words[a].subscript, words[b].subscript) &&
        strcmp(x->subscript, y->subscript) != 0)
        return false;
    FOR_EACH (option, &chooser->options[a])
        if (x->line != y->line && option->field->line == y->line && y->line->parent->parent)
            return false;
    return true;
}

static void choose_from(Chooser *chooser, size_t at, Arena *arena)
{
    BoundRule *rule = &chooser->rule;

    while (at < rule->words.count && !chooser->options[at].count)
        at++;
    if (at == rule->words.count) {
        BoundRule copy = {rule->words, arena_allocate(arena, at + 1, sizeof(Binding))};
        memcpy(copy.bindings, rule->bindings, at * sizeof(Binding));
        ARENA_PUSH(arena, &chooser->chosen, copy);
        return;
    }
    FOR_EACH (option, &chooser->options[at]) {
        bool fits = ++chooser->steps <= MOST_STEPS;
        rule->bindings[at] = *option;
        for (size_t i = 0; i < at && fits; i++)
            fits = !rule->bindings[i].field ||
                   (go_together(chooser, i, at) && go_together(chooser, at, i));
        if (fits)
            choose_from(chooser, at + 1, arena);
    }
}

static bool has_neighbour(const BoundRule *rule)
{
    FOR_EACH (word, &rule->words)
        if (word->kind == WORD_NAME && strpbrk(word->subscript, "+-"))
            return true;
    return false;
}

/* In "p_n = n and p_i < p_{i+1} for 1 <= i < n", the range is not about the first. */
static bool runs_over(const BoundRule *rule, const PositionRange *range)
{
    for (size_t at = 0; at < rule->words.count; at++) {
        const Binding *binding = &rule->bindings[at];
        if (binding->field && !binding->indices.count &&
            (field_dimensions(binding->field).own || *binding->field->subscript))
            return true;
        if (binding->field && strpbrk(rule->words.items[at].subscript, range->letter))
            return true;
    }
    return false;
}

/* The first range that leaves out some positions of the rule's values; or NULL. */
static const PositionRange *partial_range(const Binder *binder, const BoundRule *rule)
{
    FOR_EACH (range, &binder->ranges) {
        bool is_whole = !runs_over(rule, range);
        int slack = has_neighbour(rule) || (binder->pairs && !range->is_shared);
        for (size_t at = 0; at < rule->words.count; at++)
            is_whole |= rule->bindings[at].field &&
                        range_is_whole(binder, range, rule->bindings[at].field, slack);
        if (!is_whole)
            return range;
    }
    return NULL;
}

/* The value that tells the kinds apart where the layout has one line for all of them. */
static const char *kind_exception(const Binder *binder, const BoundRule *rule)
{
    const char *exception = NULL;

    for (size_t at = 0; at < rule->words.count; at++) {
        const Field *field = rule->bindings[at].field;
        if (field && bind_is_of_kind(binder, field))
            return "";
        if (field && field_dimensions(field).own && !field_branch(field) &&
            field != field->line->fields.items && is_digit(*binder->kind) &&
            strings_contain(&field->line->fields.items[0].seen, binder->kind))
            exception =
                binder_format(binder, "%s != %s", field->line->fields.items[0].name, binder->kind);
    }
    return exception;
}

static void add_line(Strings *lines, const char *line, Arena *arena)
{
    if (!strings_contain(lines, line))
        ARENA_PUSH(arena, lines, (char *)line);
}

static bool has_no_decimals(const BoundRule *rule)
{
    for (size_t at = 0; at < rule->words.count; at++)
        if (rule->bindings[at].field && rule->bindings[at].field->kind == FIELD_DECIMAL)
            return false;
    return true;
}

/* As in 0 <= m <= m, where some words were taken for the wrong value. */
static bool compares_with_itself(const BoundRule *rule)
{
    const Word *words = rule->words.items;

    for (size_t at = 1; at + 1 < rule->words.count; at++) {
        const Binding *left = &rule->bindings[at - 1], *right = &rule->bindings[at + 1];
        if (word_is_comparison(&words[at]) && left->field && left->field == right->field &&
            !strcmp(words[at - 1].subscript, words[at + 1].subscript) &&
            (at == 1 || word_is_comparison(&words[at - 2])) &&
            (at + 2 == rule->words.count || word_is_comparison(&words[at + 2])))
            return true;
    }
    return false;
}

static bool add_choice(Readings *readings, const BoundRule *rule)
{
    const Binder *binder = &readings->binder;

    if (words_find_outside(&rule->words, 0, "whole") < rule->words.count)
        return has_no_decimals(rule);
    if (compares_with_itself(rule))
        return false;
    const char *line = bind_write(binder, rule), *kind = "", *positions = NULL;
    const PositionRange *range = partial_range(binder, rule);
    bool is_slip = false;

    if (!line && bind_lists_kinds(binder, &rule->words))
        return true;
    if (!line || (binder->kind && !(kind = kind_exception(binder, rule))))
        return false;
    line = *kind ? binder_format(binder, "%s or %s", kind, line) : line;
    for (size_t at = 0; range && !positions && at < rule->words.count; at++)
        if (rule->bindings[at].field) {
            positions = range_exception(binder, range, rule->bindings[at].field);
            is_slip = range_is_slip(binder, range, rule->bindings[at].field);
        }
    readings->is_exact &= !range || (positions && binder->ranges.count == 1);
    readings->is_slip |= is_slip && strstr(line, " <= ");
    add_line(&readings->everywhere, line, binder->arena);
    add_line(&readings->exact,
             positions ? binder_format(binder, "%s or %s", positions, line) : line, binder->arena);
    return true;
}

static bool add_rule(Readings *readings, Words words);

/* Adds the rule once for each member of the list from `from` to `end`. */
static bool add_for_each(Readings *readings, const Words *words, size_t from, size_t end)
{
    const Words list = words_part(words, 0, end);

    for (size_t first = from, last; first < end; first = last + 1) {
        last = words_find_outside(&list, first, ",");
        if (!add_rule(readings, words_replaced(words, from, end, words_part(words, first, last),
                                               readings->binder.arena)))
            return false;
    }
    return true;
}

/* The first side of a comparison that is a list with no dots; or the count. */
static size_t find_list(const Words *words, size_t *end)
{
    for (size_t first = 0; first < words->count; first = *end + 1) {
        *end = words_find_outside(words, first, "< <= > >= == != in or and");
        const Words side = words_part(words, first, *end);
        if (words_find_outside(&side, 0, ",") < side.count &&
            words_find_outside(&side, 0, "...") == side.count)
            return first;
    }
    return words->count;
}

/* The == of 0 <= a_{i,j} == a_{j,i} <= 9, which is a rule by itself; or the count. */
static size_t find_inner_equation(const Words *words)
{
    for (size_t at = 2; at + 1 < words->count; at++) {
        const Word *sign = &words->items[at];
        if (word_is(sign, "==") && word_is_comparison(sign - 2) && sign[-1].kind == WORD_NAME &&
            sign[1].kind == WORD_NAME && !strcmp(sign[-1].stem, sign[1].stem) &&
            strlen(sign[1].subscript) > 1 &&
            (at + 2 == words->count || word_is_comparison(sign + 2)))
            return at;
    }
    return words->count;
}

/* A total has all the values that its name may mean: total(k) becomes total(k, k2). */
static bool add_whole_total(Readings *readings, const Words *words, size_t at, Bindings options)
{
    const char *names = "";

    FOR_EACH (option, &options)
        names = binder_format(&readings->binder, *names ? "%s, %s" : "%s%s", names,
                              option->field->name);
    Readings inner = *readings;
    inner.binder.passage = (Passage){0};
    bool is_added =
        add_rule(&inner, words_replaced(words, at, at + 1, bind_words(&inner.binder, str(names)),
                                        inner.binder.arena));
    inner.binder = readings->binder;
    *readings = inner;
    return is_added;
}

static bool add_choices(Readings *readings, const Chooser *chooser)
{
    bool has_whole = false;

    FOR_EACH (rule, &chooser->chosen)
        has_whole |= !partial_range(&readings->binder, rule);
    FOR_EACH (rule, &chooser->chosen)
        if (!(has_whole && partial_range(&readings->binder, rule)) && !add_choice(readings, rule))
            return false;
    return chooser->chosen.count && chooser->chosen.count <= MOST_CHOICES &&
           chooser->steps <= MOST_STEPS;
}

static bool add_rule(Readings *readings, Words words)
{
    const Binder *binder = &readings->binder;
    Arena *arena = binder->arena;
    Chooser chooser = {.rule = {words, arena_allocate(arena, words.count + 1, sizeof(Binding))},
                       .options = arena_allocate(arena, words.count + 1, sizeof(Bindings))};
    bool is_simple = !binder->exception.count && !binder->kind;
    size_t first, end;

    if (++readings->steps > MOST_CHOICES || words.count > MOST_RULE_WORDS)
        return false;
    for (size_t at = 0; at < words.count; at++) {
        chooser.options[at] = options_of(binder, &words, at);
        is_simple &= chooser.options[at].count <= 1;
        if (chooser.options[at].count > 1 && at > 1 && at + 1 < words.count &&
            word_is_among(&words.items[at - 2], "total total_length") &&
            word_is(&words.items[at + 1], ")") && binder->passage.sentence)
            return add_whole_total(readings, &words, at, chooser.options[at]);
    }
    if ((first = find_inner_equation(&words)) < words.count)
        return add_rule(readings,
                        words_replaced(&words, binder->exception.count, words.count,
                                       words_part(&words, first - 1, first + 2), arena)) &&
               add_rule(readings, words_replaced(&words, first, first + 2, (Words){0}, arena));
    /* A description could take l <= x, y <= r for two rules. */
    if ((first = find_list(&words, &end)) < words.count &&
        (!is_simple || (first && end < words.count && words.items[first - 2].kind == WORD_NAME)))
        return add_for_each(readings, &words, first, end);
    choose_from(&chooser, 0, arena);
    return add_choices(readings, &chooser);
}

static bool are_ranges_whole(const Binder *binder)
{
    FOR_EACH (range, &binder->ranges) {
        bool is_whole = false;
        FOR_EACH (value, &binder->layout->values)
            is_whole |= range_is_whole(binder, range, *value, 0);
        if (!is_whole)
            return false;
    }
    return true;
}

Strings bind_rules(const Layout *layout, Passage passage, const char *rules, Arena *arena)
{
    Readings readings = {{layout, passage, .arena = arena}, .is_exact = true};
    Binder *binder = &readings.binder;
    Strings lines = {0}, result = {0};

    if (!bind_limits(binder, str(rules), &lines) || (!lines.count && !are_ranges_whole(binder)))
        return result;
    FOR_EACH (line, &lines) {
        Words words = bind_words(binder, str(*line));
        if (!add_rule(&readings, words_replaced(&words, 0, 0, binder->exception, arena)))
            return result;
    }
    /* Taking the rule for all positions allows nothing that the statement forbids. */
    if (readings.is_slip)
        add_line(&result, arena_keep(arena, strings_join(&readings.everywhere, "\n")), arena);
    if (readings.is_exact)
        add_line(&result, arena_keep(arena, strings_join(&readings.exact, "\n")), arena);
    return result;
}
