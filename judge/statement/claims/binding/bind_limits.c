#include "statement/claims/binding/bind_limits.h"

#include "description/model.h"
#include "statement/claims/binding/bind_positions.h"
#include "statement/claims/binding/bind_words.h"

enum { MOST_KINDS = 20 };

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

bool bind_is_of_kind(const Binder *binder, const Field *field)
{
    Str rest = str(binder->kind), kind;

    while (str_token(&rest, &kind))
        if (is_of_one_kind(binder, field, binder_format(binder, "%.*s", STR_ARGS(kind))))
            return true;
    return false;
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
        if (bind_is_of_kind(&trial, *value) &&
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

bool bind_limits(Binder *binder, Str rest, Strings *rules)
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

bool bind_lists_kinds(const Binder *binder, const Words *rule)
{
    const Word *words = rule->items;
    AUTO(Strings) listed = {0};
    int64_t low, high;

    if (rule->count == 3 && word_is(words + 1, "in")) {
        AUTO(Text) members = text_replace(words[2].text + 1, " ", "");
        strings_add_pieces(&listed, str_head(str(members), strcspn(members, "}")), ',');
    } else if (rule->count == 5 && word_is(words + 1, "<=") && word_is(words + 3, "<=") &&
               str_to_int(str(words[0].text), &low) && str_to_int(str(words[4].text), &high)) {
        for (; low <= MIN(high, MOST_KINDS) && low >= 0; low++)
            strings_add(&listed, binder_format(binder, "%d", (int)low));
    }
    FOR_EACH (value, &binder->layout->values) {
        const Part *branch = field_branch(*value);
        if (!branch || branch->kind == PART_IF || branch->parent->parts.count != listed.count)
            continue;
        bool has_all = true;
        FOR_EACH (line, &branch->parent->parts)
            has_all &= (*line)->fields.count && (*line)->fields.items[0].literal &&
                       strings_contain(&listed, (*line)->fields.items[0].literal);
        if (has_all)
            return true;
    }
    return false;
}
