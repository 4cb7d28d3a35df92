/* An error in a template or a macro comes with a chain of places that leads back to the code which
 * used it. GCC prints a template's before its errors, and all others come after one, as notes. A
 * copy that has had a template instantiated is to blame before any within that template. */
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

static bool has_any(Str line, const Strings *phrases)
{
    FOR_EACH (phrase, phrases)
        if (str_contains(line, *phrase))
            return true;
    return false;
}

/* A copy of a `return` may disagree with the one that it would replace. */
static void settle(Blame *blame, LineOwner owner, Str error)
{
    if (owner.copy == NONE && owner.frame != NONE)
        PUSH(&blame->frames, owner.frame);
    else if (owner.copy != NONE && has_any(error, STRINGS("inconsistent ", "previous return type",
                                                          "in earlier return statement")))
        PUSH(&blame->clashes, owner.copy);
    else if (owner.copy != NONE)
        PUSH(&blame->copies, owner.copy);
}

Blame blame_of(const BoardText *text, Str log)
{
    LineOwner user = NOBODY, owner = NOBODY;
    Blame blame = {0};
    Str error = {0};

    for (Str line; str_split(&log, '\n', &line);) {
        if (str_contains(line, " error: ")) {
            settle(&blame, owner, error);
            error = line;
            owner = either((LineOwner){user.copy, NONE}, either(owner_of(text, line), user));
            /* After a brace that it has made up, a compiler objects to sound code. */
            if (has_any(line, STRINGS("expected '}'", "expected ‘}’")))
                break;
        } else if (str_contains(line, " note: ")) {
            if (str_contains(line, "requested here"))
                owner = either(owner_of(text, line), owner);
            else if (has_any(line, STRINGS("in expansion of", "in definition of", "expanded from")))
                owner = either(owner, owner_of(text, line));
        } else if (has_any(line, STRINGS(": In ", ": At "))) {
            user = NOBODY;
        } else if (has_any(line, STRINGS("required from", " expansion of "))) {
            user = either(owner_of(text, line), user);
        }
    }
    settle(&blame, owner, error);
    return blame;
}

void blame_free(Blame *blame)
{
    free(blame->copies.items);
    free(blame->clashes.items);
    free(blame->frames.items);
    *blame = (Blame){0};
}
