/* A name may mean several values, such as the x of each kind of query. A rule is then written once
 * for each choice of values that can stand in one input together. */
#include "statement/claims/bind.h"

#include "description/model.h"
#include "statement/claims/bind_rule.h"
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

static bool is_of_one_kind(const Binder *binder, const Field *field, const char *kind)
{
    const Part *branch = field_branch(field);
    int64_t place;

    if (!branch)
        return false;
    if (branch->kind == PART_IF)
        return text_ends_with(branch->condition, binder_format(binder, "== %s", kind));
    const char *literal = branch->fields.count ? branch->fields.items[0].literal : NULL;
    if (!literal || is_digit(*literal) || !str_to_int(str(kind), &place))
        return literal && !strcmp(literal, kind);
    return place >= 1 && (size_t)place <= branch->parent->parts.count &&
           branch->parent->parts.items[place - 1] == branch;
}

static bool is_of_kind(const Binder *binder, const Field *field)
{
    Str rest = str(binder->kind), kind;

    while (str_token(&rest, &kind))
        if (is_of_one_kind(binder, field, binder_format(binder, "%.*s", STR_ARGS(kind))))
            return true;
    return false;
}

/* Those of the right kind of query, if there are such; and numbers, if it compares sizes. */
static Bindings options_of(const Binder *binder, const Words *words, size_t at)
{
    const Word *word = &words->items[at];
    Bindings all = {0}, of_kind = {0}, numbers = {0};

    if (word->kind == WORD_NAME && !bind_is_keyword(binder, words, at))
        all = bindings_of(binder->layout, binder->passage, word, binder->arena);
    FOR_EACH (binding, &all) {
        if (binder->kind && is_of_kind(binder, binding->field))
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

/* The first range that leaves out some positions of the rule's values; or NULL. */
static const PositionRange *partial_range(const Binder *binder, const BoundRule *rule)
{
    FOR_EACH (range, &binder->ranges) {
        bool is_whole = false;
        for (size_t at = 0; at < rule->words.count; at++)
            is_whole |=
                rule->bindings[at].field && range_is_whole(binder, range, rule->bindings[at].field,
                                                           has_neighbour(rule) || binder->pairs);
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
        if (field && is_of_kind(binder, field))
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

static bool add_choice(Readings *readings, const BoundRule *rule)
{
    const Binder *binder = &readings->binder;

    if (words_find_outside(&rule->words, 0, "whole") < rule->words.count)
        return has_no_decimals(rule);
    const char *line = bind_write(binder, rule), *kind = "", *positions = NULL;
    const PositionRange *range = partial_range(binder, rule);

    if (!line || (binder->kind && !(kind = kind_exception(binder, rule))))
        return false;
    line = *kind ? binder_format(binder, "%s or %s", kind, line) : line;
    for (size_t at = 0; range && !positions && at < rule->words.count; at++)
        if (rule->bindings[at].field)
            positions = range_exception(binder, range, rule->bindings[at].field);
    readings->is_exact &= !range || (positions && binder->ranges.count == 1);
    readings->is_slip |=
        range && strlen(range->low) == 1 && strchr("01", *range->low) && strstr(line, " <= ");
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
    /* A description could take l <= x, y <= r for two rules. */
    if ((first = find_list(&words, &end)) < words.count &&
        (!is_simple || (first && end < words.count && words.items[first - 2].kind == WORD_NAME)))
        return add_for_each(readings, &words, first, end);
    choose_from(&chooser, 0, arena);
    return add_choices(readings, &chooser);
}

static const char *opposite_of(const Word *word)
{
    static const char *const pairs[] = {"<", ">=", "<=", ">", "==", "!=", "and", "or"};

    for (size_t i = 0; i < COUNT(pairs); i++)
        if (word_is(word, pairs[i]))
            return pairs[i ^ 1];
    return NULL;
}

/* The kind that t == 2 stands for, where the layout has kinds of lines for it; or NULL. */
static const char *kind_named(const Binder *binder, const Words *condition)
{
    if (condition->count != 3 || condition->items[0].kind != WORD_NAME ||
        !word_is(&condition->items[1], "=="))
        return NULL;
    Binder trial = *binder;
    const char *text = condition->items[2].text, *whole = bind_count(binder, *condition);
    trial.kind =
        *text == '"' ? binder_format(binder, "%.*s", (int)strlen(text) - 2, text + 1) : text;
    FOR_EACH (value, &binder->layout->values) {
        const Part *branch = field_branch(*value);
        if (is_of_kind(&trial, *value) &&
            (branch->kind == PART_IF ? whole && !strcmp(branch->condition, whole) : !whole))
            return trial.kind;
    }
    return NULL;
}

/* It takes single comparisons that are all joined by `and`, or all by `or`. */
static bool note_condition(Binder *binder, Words condition)
{
    const char *kind = kind_named(binder, &condition), *joint = NULL;
    bool has_compared = false;

    if (kind) {
        binder->kind = kind;
        return true;
    }
    if (condition.count == 3 && bind_is_index(binder->layout, condition.items[0].text) &&
        bind_is_index(binder->layout, condition.items[2].text) && !bind_count(binder, condition))
        return bind_range(binder, condition);
    if (words_find_outside(&condition, 0, ", in ...") < condition.count)
        return false;
    FOR_EACH (word, &condition) {
        const char *opposite = opposite_of(word);
        if (opposite && (word_is_comparison(word) ? has_compared : joint && joint != opposite))
            return false;
        joint = opposite && !word_is_comparison(word) ? opposite : joint;
        has_compared = opposite ? word_is_comparison(word) : has_compared;
        word->text = opposite ? opposite : word->text;
        ARENA_PUSH(binder->arena, &binder->exception, *word);
    }
    ARENA_PUSH(binder->arena, &binder->exception, (Word){WORD_SIGN, .text = "or"});
    return has_compared;
}

/* Takes the next rule. A semicolon in quotes or in a set of letters ends none. */
static bool take_rule(Str *rest, Str *rule)
{
    size_t length = 0;

    for (char closer = '\0'; length < rest->length; length++) {
        char letter = rest->data[length];
        if (!closer && (letter == ';' || letter == '\n'))
            break;
        length += letter == '\\';
        closer = closer          ? (letter == closer ? '\0' : closer)
                 : letter == '"' ? '"'
                 : letter == '[' ? ']'
                                 : '\0';
    }
    *rule = str_trim(str_head(*rest, MIN(length, rest->length)));
    bool is_taken = rest->length > 0;
    *rest = str_skip(*rest, MIN(length + 1, rest->length));
    return is_taken;
}

static void add_about(const Binder *binder, Str rule, const Strings *subjects, Strings *rules)
{
    char *text = arena_keep(binder->arena, str_copy(rule));

    if (!subjects->count || !strchr(text, '?'))
        ARENA_PUSH(binder->arena, rules, text);
    for (size_t i = 0; i < subjects->count && strchr(text, '?'); i++) {
        const char *subject = subjects->items[i];
        if (strstr(text, "? %") && strpbrk(subject, "+-"))
            subject = binder_format(binder, "(%s)", subject);
        ARENA_PUSH(binder->arena, rules,
                   arena_keep(binder->arena, text_replace(text, "?", subject)));
    }
}

/* Notes the lines that limit the others, and gathers those. */
static bool note_limits(Binder *binder, Str rest, Strings *rules)
{
    Strings subjects = {0};
    bool has_rule = false;

    for (Str rule; take_rule(&rest, &rule);)
        if (str_take_prefix(&rule, "about ")) {
            subjects.count = has_rule ? 0 : subjects.count;
            has_rule = false;
            ARENA_PUSH(binder->arena, &subjects, arena_keep(binder->arena, str_copy(rule)));
        } else if (str_take_prefix(&rule, "kind "))
            binder->kind = binder_format(binder, "%.*s", STR_ARGS(rule));
        else if (str_take_prefix(&rule, "for ")) {
            if (!bind_range(binder, bind_words(binder, rule)))
                return false;
        } else if (str_take_prefix(&rule, "if ")) {
            if (!note_condition(binder, bind_words(binder, rule)))
                return false;
        } else if (rule.length) {
            add_about(binder, rule, &subjects, rules);
            has_rule = true;
        }
    return true;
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

    if (!note_limits(binder, str(rules), &lines) || (!lines.count && !are_ranges_whole(binder)))
        return result;
    FOR_EACH (line, &lines) {
        Words words = bind_words(binder, str(*line));
        if (!add_rule(&readings, words_replaced(&words, 0, 0, binder->exception, arena)))
            return result;
    }
    /* A range that starts at the first position and ends elsewhere is most often a slip. Taking the
     * rule for all positions then allows nothing that the statement forbids. */
    if (readings.is_slip)
        add_line(&result, arena_keep(arena, strings_join(&readings.everywhere, "\n")), arena);
    if (readings.is_exact)
        add_line(&result, arena_keep(arena, strings_join(&readings.exact, "\n")), arena);
    return result;
}
