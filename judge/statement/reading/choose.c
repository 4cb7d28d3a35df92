#include "statement/reading/choose.h"

#include "base/unicode.h"
#include "description/model.h"
#include "statement/claims/qualifiers.h"
#include "statement/layout/fit.h"

enum { MOST_TRIALS = 2000, DIGITS_IN_64_BITS = 18, COMMENT_COLUMN = 32 };

static bool declares(const char *rules, const char *name)
{
    Str rest = str(rules), line, token;

    while (str_split(&rest, '\n', &line)) {
        AUTO(Text) names = str_copy(line);
        char *end =
            text_starts_with(names, "decimals(") ? strchr(names, ')') : strstr(names, " in [");
        end = end ? end : strstr(names, " in {");
        if (!end)
            continue;
        *end = '\0';
        for (char *at = names; *at; at++)
            *at = is_word_letter(*at) ? *at : ' ';
        for (Str words = str(names); str_token(&words, &token);)
            if (str_is(token, name))
                return true;
    }
    return false;
}

static bool is_declared(const Choice *choice, const Field *field)
{
    FOR_EACH (claim, &choice->claims)
        if (claim->kept && declares(claim->kept, field->name))
            return true;
    return declares(choice->more_rules, field->name);
}

/* The declaration without which the samples' values cannot be read, or NULL. */
static const char *declaration_seen(const Field *field, Arena *arena)
{
    char letters[128] = "";
    size_t decimals = 0;

    FOR_EACH (value, &field->seen) {
        const char *point = strchr(*value, '.');
        decimals = MAX(decimals, point ? strlen(point + 1) : 0);
        for (const char *at = *value; *at > 0; at++)
            if (!strchr(letters, *at))
                letters[strlen(letters)] = *at;
    }
    if (field->kind == FIELD_DECIMAL)
        return arena_keep(arena, text_format("decimals(%s) <= %zu", field->name, decimals));
    return field->kind >= FIELD_STRING && *letters ? letters_rule(field->name, letters, arena)
                                                   : NULL;
}

static size_t most_digits_seen(const Field *field)
{
    size_t most = 0;

    FOR_EACH (value, &field->seen)
        most = MAX(most, strspn(*value + (**value == '-'), DIGITS));
    return most;
}

static bool has_large_value(const Field *field)
{
    int64_t number;

    FOR_EACH (value, &field->seen)
        if (field->kind == FIELD_INTEGER && !str_to_int(str(*value), &number))
            return true;
    return false;
}

void choice_write_draft(const Choice *choice, Buf *draft)
{
    AUTO(Arena) arena = {0};

    layout_write(choice->layout, draft);
    buf_printf(draft, "where\n%s\n", choice->more_rules ? choice->more_rules : "");
    FOR_EACH (claim, &choice->claims)
        if (claim->kept)
            buf_printf(draft, "%s\n", claim->kept);
    FOR_EACH (field, &choice->layout->values) {
        if (is_declared(choice, *field))
            continue;
        const char *declaration = declaration_seen(*field, &arena);
        if (declaration)
            buf_printf(draft, "%s\n", declaration);
        else if (has_large_value(*field))
            buf_printf(draft, "-10^%1$zu < %2$s < 10^%1$zu\n", most_digits_seen(*field),
                       (*field)->name);
    }
}

static bool draft_fits(const Choice *choice)
{
    AUTO(Buf) draft = {0};

    choice_write_draft(choice, &draft);
    return text_fits(buf_text(&draft), true, choice->samples, NULL);
}

/* A rule may need another that comes later, as tree(u, v) needs the bounds of u and v. So the
 * claims take turns until none gets a likelier reading than it has. */
void choose_what_fits(Choice *choice)
{
    int trials = 0;

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (claim, &choice->claims) {
            const char *before = claim->kept;
            FOR_EACH (reading, &claim->readings) {
                if (*reading == before || trials++ >= MOST_TRIALS)
                    break;
                claim->kept = *reading;
                if (!**reading || draft_fits(choice)) {
                    has_changed = true;
                    break;
                }
                claim->kept = before;
            }
        }
    }
}

const char *choice_contradiction(const Choice *choice, const Claim *claim)
{
    AUTO(Buf) draft = {0};
    AUTO(Buf) objection = {0};

    if (claim->kept || !claim->readings.count)
        return NULL;
    choice_write_draft(choice, &draft);
    buf_printf(&draft, "%s\n", claim->readings.items[0]);
    return !text_fits(buf_text(&draft), true, choice->samples, &objection) &&
                   text_starts_with(buf_text(&objection), "sample ")
               ? arena_keep(choice->arena, buf_take(&objection))
               : NULL;
}

static void add_lengths(Choice *choice)
{
    Claims claims = {0};

    FOR_EACH (field, &choice->layout->values)
        if ((*field)->length) {
            char *rule = text_format("len(%s) == %s", (*field)->name, (*field)->length);
            ARENA_PUSH(choice->arena, &claims,
                       (Claim){(*field)->mention, .kept = arena_keep(choice->arena, rule)});
        }
    FOR_EACH (claim, &choice->claims)
        ARENA_PUSH(choice->arena, &claims, *claim);
    choice->claims = claims;
}

void choose_readings(Choice *choice)
{
    qualifiers_apply(choice->layout, &choice->claims, choice->arena);
    add_lengths(choice);
    choose_what_fits(choice);
    FOR_EACH (field, &choice->layout->values) {
        const char *rule =
            is_declared(choice, *field) ? NULL : declaration_seen(*field, choice->arena);
        if (!rule)
            continue;
        char *doubt = text_format((*field)->kind == FIELD_DECIMAL
                                      ? "How many decimals %s may have was not found; it gets as "
                                        "many as in the samples."
                                      : "Which characters %s may have was not found; it gets "
                                        "those of the samples.",
                                  (*field)->name);
        ARENA_PUSH(choice->arena, &choice->claims,
                   (Claim){.doubt = arena_keep(choice->arena, doubt), .kept = rule});
    }
}

/* Such as the len(S) == len(S) of a string whose length has a name. */
static bool is_tautology(const char *rule)
{
    AUTO(Buf) bare = {0};

    for (; *rule; rule++)
        if (!strchr("() ", *rule))
            buf_push(&bare, *rule);
    const char *text = buf_text(&bare), *sign = strstr(text, "==");
    return sign && str_is((Str){text, (size_t)(sign - text)}, sign + 2);
}

static bool has_kept_line(const Choice *choice, const char *rule)
{
    Str line;

    FOR_EACH (claim, &choice->claims)
        for (Str rest = str(claim->kept); str_split(&rest, '\n', &line);)
            if (str_is(str_trim(line), rule))
                return true;
    return false;
}

static bool is_implied(const Choice *choice, const char *rule)
{
    static const struct {
        const char *weak, *strong;
    } implications[] = {
        {"graph(", "simple("},
        {"graph(", "tree("},
        {"graph(", "connected("},
        {"graph(", "no_multiple_edges("},
        {"graph(", "acyclic("},
        {"graph(", "bipartite("},
        {"no_multiple_edges(", "simple("},
        {"distinct(", "permutation("},
        {"distinct(", "increasing("},
        {"distinct(", "decreasing("},
    };

    for (size_t i = 0; i < COUNT(implications); i++) {
        if (!text_starts_with(rule, implications[i].weak))
            continue;
        AUTO(Text) stronger =
            text_format("%s%s", implications[i].strong, rule + strlen(implications[i].weak));
        if (has_kept_line(choice, stronger))
            return true;
    }
    return false;
}

/* Without the signs and words that only join it to what came before. */
static const char *quote_of(Passage source, Arena *arena)
{
    while (source.first + 1 < source.end &&
           word_is_among(&source.sentence->words.items[source.first], ", ; : -- and"))
        source.first++;
    return passage_quote(source, arena);
}

static void write_rules(const Choice *choice, const char *rules, const char *source,
                        Strings *written, Buf *out)
{
    Str rest = str(rules), line;

    while (str_split(&rest, '\n', &line)) {
        AUTO(Text) rule = str_copy(str_trim(line));
        if (!*rule || strings_contain(written, rule) || is_tautology(rule) ||
            is_implied(choice, rule))
            continue;
        strings_add(written, rule);
        buf_printf(out, "%-*s  # ", COMMENT_COLUMN - 2, rule);
        utf8_escape(out, str(source), false);
        buf_push(out, '\n');
    }
}

void choice_write(const Choice *choice, Buf *out)
{
    AUTO(Strings) written = {0};

    layout_write(choice->layout, out);
    buf_append(out, str("where\n"));
    FOR_EACH (claim, &choice->claims)
        write_rules(choice, claim->kept,
                    claim->source.sentence ? quote_of(claim->source, choice->arena)
                    : claim->doubt         ? "guess, from the samples"
                                           : "from the layout",
                    &written, out);
    write_rules(choice, choice->more_rules, "added", &written, out);
}
