#include "report/conclusion_words.h"

#include "report/terminal.h"

#define SEARCH_ADVICE "only `verify --search 60s` can call %s sound"

/* Several are named without their reasons, which stand above. */
static void add_unchecked(Buf *line, const Strings *unchecked)
{
    AUTO(Strings) things = {0};

    FOR_EACH (entry, unchecked) {
        const char *reason = unchecked->count > 1 ? strstr(*entry, ": ") : NULL;
        AUTO(Text) thing = str_copy(
            str_head(str(*entry), reason ? (size_t)(reason - *entry) : strcspn(*entry, "\n")));
        if (!strings_contain(&things, thing))
            strings_add(&things, thing);
    }
    AUTO(Text) list = strings_join(&things, "; ");
    buf_printf(line, "%zu %s not checked (%s)", things.count,
               things.count == 1 ? "thing was" : "things were", list);
}

char *conclusion_in_words(const Conclusion *conclusion)
{
    size_t flaws = holes_count_flaws(&conclusion->holes), holes = conclusion->holes.count;
    Buf line = {0};

    buf_printf(&line, "%s ", conclusion->problem);
    switch (conclusion_outlook(conclusion)) {
    case OUTLOOK_FAILED:
        buf_append(&line, str("could not be checked"));
        break;
    case OUTLOOK_FLAWED:
        buf_printf(&line, "is not sound: %zu flaw%s", flaws, PLURAL(flaws));
        if (conclusion->unchecked.count) {
            buf_append(&line, str(", and "));
            add_unchecked(&line, &conclusion->unchecked);
        }
        break;
    case OUTLOOK_INCOMPLETE:
        buf_append(&line, str("shows no flaw, but "));
        add_unchecked(&line, &conclusion->unchecked);
        break;
    case OUTLOOK_DOUBTFUL:
        buf_printf(&line, "shows no flaw, but has %zu finding%s to look at", holes, PLURAL(holes));
        break;
    case OUTLOOK_UNSEARCHED:
        buf_printf(&line, "shows no flaw on its stored cases; " SEARCH_ADVICE, "it");
        break;
    default:
        buf_append(&line, str("is sound"));
    }
    return buf_take(&line);
}

/* Such as "2 have flaws (a, b)", if any problem has that outlook. */
static void add_problems_with(Strings *parts, const Conclusions *conclusions, Outlook outlook)
{
    static const struct {
        const char *one, *several;
        bool are_named;
    } STATES[OUTLOOK_COUNT] = {
        [OUTLOOK_FAILED] = {"could not be checked", "could not be checked", true},
        [OUTLOOK_FLAWED] = {"has flaws", "have flaws", true},
        [OUTLOOK_INCOMPLETE] = {"was not checked in full", "were not checked in full", true},
        [OUTLOOK_DOUBTFUL] = {"has findings to look at", "have findings to look at", true},
        [OUTLOOK_UNSEARCHED] = {"shows no flaw on its stored cases",
                                "show no flaw on their stored cases"},
        [OUTLOOK_SOUND] = {"passed every check", "passed every check"},
    };
    AUTO(Strings) names = {0};

    FOR_EACH (conclusion, conclusions)
        if (conclusion_outlook(conclusion) == outlook)
            strings_add(&names, conclusion->problem);
    if (!names.count)
        return;
    AUTO(Text) list = strings_join(&names, ", ");
    const char *state = names.count == 1 ? STATES[outlook].one : STATES[outlook].several;
    PUSH(parts, STATES[outlook].are_named ? text_format("%zu %s (%s)", names.count, state, list)
                                          : text_format("%zu %s", names.count, state));
}

char *conclusions_in_words(const Conclusions *conclusions)
{
    Outlook worst = conclusions_worst_outlook(conclusions);
    AUTO(Strings) parts = {0};

    if (conclusions->count == 1)
        return conclusion_in_words(conclusions->items);
    if (worst == OUTLOOK_SOUND)
        return text_format("Each of the %zu problems is sound", conclusions->count);
    if (worst == OUTLOOK_UNSEARCHED)
        return text_format("The %zu problems show no flaw on their stored cases; " SEARCH_ADVICE,
                           conclusions->count, "them");
    for (Outlook outlook = 0; outlook < OUTLOOK_COUNT; outlook++)
        add_problems_with(&parts, conclusions, outlook);
    AUTO(Text) list = strings_join(&parts, "; ");
    return text_format("Of %zu problems, %s", conclusions->count, list);
}

char *hole_in_words(const Hole *hole)
{
    Buf line = {0};

    buf_printf(&line, "%s%s%s", hole->subject, *hole->subject ? ": " : "", hole->summary);
    if (hole->group && !strstr(buf_text(&line), hole->group))
        buf_printf(&line, " (group %s)", hole->group);
    return buf_take(&line);
}
