/* An error in a template or a macro comes with a chain of places that leads back to the code which
 * used it. GCC prints a template's before the error, and all others come after it, as notes. The
 * first copy in the chain is to blame. */
#include "search/switchboard/compiled_errors.h"

static const LineOwner NOBODY = {NONE, NONE};

/* Of the FILE:LINE that the message starts with. */
static LineOwner owner_of(const BoardText *text, Str message)
{
    Str name, digits;
    int64_t line;

    if (!str_split(&message, ':', &name) || !str_split(&message, ':', &digits) ||
        !str_to_int(digits, &line))
        return NOBODY;
    while (str_take_prefix(&name, "./"))
        continue;
    for (size_t file = 0; file < text->source.files.count; file++)
        if (str_is(name, text->source.files.items[file].name) && line >= 0 &&
            (size_t)line < text->owners[file].count)
            return text->owners[file].items[line];
    return NOBODY;
}

static LineOwner either(LineOwner first, LineOwner second)
{
    return (LineOwner){first.copy != NONE ? first.copy : second.copy,
                       first.frame != NONE ? first.frame : second.frame};
}

static void settle(Blame *blame, LineOwner owner)
{
    if (owner.copy != NONE)
        PUSH(&blame->copies, owner.copy);
    else if (owner.frame != NONE)
        PUSH(&blame->frames, owner.frame);
}

static bool is_link_in_chain(Str note)
{
    static const char *const phrases[] = {"in expansion of", "in definition of", "expanded from",
                                          "requested here"};

    for (size_t i = 0; i < COUNT(phrases); i++)
        if (str_contains(note, phrases[i]))
            return true;
    return false;
}

/* After a brace that it has made up, a compiler objects to sound code. */
static bool loses_track(Str error)
{
    return str_contains(error, "expected '}'") || str_contains(error, "expected ‘}’");
}

Blame blame_of(const BoardText *text, Str log)
{
    LineOwner context = NOBODY, error = NOBODY;
    Blame blame = {0};

    for (Str line; str_split(&log, '\n', &line);) {
        if (str_contains(line, " error: ")) {
            settle(&blame, error);
            error = either(owner_of(text, line), context);
            context = NOBODY;
            if (loses_track(line))
                break;
        } else if (str_contains(line, " note: ")) {
            error = is_link_in_chain(line) ? either(error, owner_of(text, line)) : error;
            context = NOBODY;
        } else if (str_contains(line, "required from") || str_contains(line, " expansion of ")) {
            context = either(context, owner_of(text, line));
        }
    }
    settle(&blame, error);
    return blame;
}

void blame_free(Blame *blame)
{
    free(blame->copies.items);
    free(blame->frames.items);
    *blame = (Blame){0};
}
