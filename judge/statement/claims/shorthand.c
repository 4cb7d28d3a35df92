#include "statement/claims/shorthand.h"

#include "description/model.h"
#include "statement/claims/array_rules.h"
#include "statement/claims/figure.h"
#include "statement/claims/network.h"

enum { MOST_WAYS = 8 };

static const Shorthand *find_shorthand(Str name)
{
    static const Shorthand *const lists[] = {ARRAY_SHORTHANDS, NETWORK_SHORTHANDS,
                                             FIGURE_SHORTHANDS};

    for (size_t i = 0; i < COUNT(lists); i++)
        for (const Shorthand *shorthand = lists[i]; shorthand->name; shorthand++)
            if (str_is(name, shorthand->name))
                return shorthand;
    return NULL;
}

/* Takes the next rule off. A `;` in quotes or in a set of letters parts none. */
static bool take_rule(Str *rest, Str *rule)
{
    bool is_quoted = false, is_in_set = false;
    size_t length = 0;

    for (; length < rest->length; length++) {
        char letter = rest->data[length];
        if (letter == ';' && !is_quoted && !is_in_set)
            break;
        is_quoted ^= letter == '"' && !is_in_set;
        is_in_set = !is_quoted && (letter == '[' || (is_in_set && letter != ']'));
    }
    *rule = str_trim(str_head(*rest, length));
    bool has_rule = rest->length > 0;
    *rest = str_skip(*rest, MIN(length + 1, rest->length));
    return has_rule;
}

static void append_rule(Buf *rules, Str rule)
{
    buf_append(rules, str(rules->length && rule.length ? "; " : ""));
    buf_append(rules, rule);
}

static char *with_each_written_out(const char *rules, Arena *arena)
{
    AUTO(Buf) out = {0};
    Str rest = str(rules), rule, name;

    while (take_rule(&rest, &rule)) {
        AUTO(Text) text = str_copy(rule);
        const char *start = strstr(text, "@each("), *end = start ? strchr(start, ')') : NULL;
        if (!end) {
            append_rule(&out, rule);
            continue;
        }
        AUTO(Text) mark = str_copy((Str){start, (size_t)(end + 1 - start)});
        start += strlen("@each(");
        for (Str names = {start, (size_t)(end - start)}; str_split(&names, ',', &name);) {
            AUTO(Text) one = str_copy(str_trim(name));
            AUTO(Text) written = text_replace(text, mark, one);
            append_rule(&out, str(written));
        }
    }
    return arena_keep(arena, text_copy(buf_text(&out)));
}

static Strings ways_of_rule(ClaimContext *context, Passage passage, Str rule)
{
    Expansion expansion = {context, passage, .arguments = ""};
    Str rest = rule, name;
    const Shorthand *shorthand =
        str_take_prefix(&rest, "@") && str_split(&rest, '(', &name) ? find_shorthand(name) : NULL;

    if (!shorthand) {
        expansion_add(&expansion, "%.*s", STR_ARGS(rule));
        return expansion.ways;
    }
    if (rest.length)
        expansion.arguments = arena_keep(context->arena, str_copy(str_head(rest, rest.length - 1)));
    shorthand->expand(&expansion);
    return expansion.ways;
}

Strings shorthand_expand(ClaimContext *context, Passage passage, const char *meaning)
{
    Strings ways = {0};
    Str rest = str(strchr(meaning, '@') ? meaning : ""), rule;

    ARENA_PUSH(context->arena, &ways, (char *)(rest.length ? "" : meaning));
    while (take_rule(&rest, &rule)) {
        Strings more = ways_of_rule(context, passage, rule), joined = {0};
        FOR_EACH (way, &ways)
            FOR_EACH (next, &more) {
                AUTO(Buf) rules = {0};
                append_rule(&rules, str(*way));
                append_rule(&rules, str(with_each_written_out(*next, context->arena)));
                if (joined.count < MOST_WAYS)
                    ARENA_PUSH(context->arena, &joined,
                               arena_keep(context->arena, text_copy(buf_text(&rules))));
            }
        ways = joined;
    }
    return ways;
}
