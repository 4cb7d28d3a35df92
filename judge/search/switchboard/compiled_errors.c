/* An error in a template or a macro comes with a chain of places that leads back to the code which
 * used it. GCC prints a template's before its errors, and all others come after one, as notes. */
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

/* The owners of an error's places. */
typedef struct {
    int inner, outer; /* The first copy and the last. */
    int frame;        /* The first. */
} Chain;

static const Chain NO_CHAIN = {NONE, NONE, NONE};

static int either(int first, int second)
{
    return first != NONE ? first : second;
}

static Chain joined(Chain inner, Chain outer)
{
    return (Chain){either(inner.inner, outer.inner), either(outer.outer, inner.outer),
                   either(inner.frame, outer.frame)};
}

static Chain chain_of(const BoardText *text, Str message)
{
    LineOwner owner = owner_of(text, message);

    return (Chain){owner.copy, owner.copy, owner.frame};
}

static bool has_any(Str line, const Strings *phrases)
{
    FOR_EACH (phrase, phrases)
        if (str_contains(line, *phrase))
            return true;
    return false;
}

/* A copy in a template may fail only for the type that another copy gives it. A copy of a `return`
 * may disagree with the one that it would replace. */
static void settle(Blame *blame, Chain chain, Str error)
{
    if (chain.inner == NONE) {
        if (chain.frame != NONE)
            PUSH(&blame->frames, chain.frame);
        return;
    }
    FOR_EACH (copy, &blame->copies)
        if (*copy == chain.outer)
            return;
    if (chain.inner != chain.outer ||
        has_any(error, STRINGS("inconsistent ", "previous return type", "in earlier return")))
        PUSH(&blame->clashes, chain.inner);
    else
        PUSH(&blame->copies, chain.inner);
}

Blame blame_of(const BoardText *text, Str log)
{
    Chain instance = NO_CHAIN, chain = NO_CHAIN;
    Blame blame = {0};
    Str error = {0};

    for (Str line; str_split(&log, '\n', &line);) {
        if (has_any(line, STRINGS(" error: ", ": Error: "))) {
            settle(&blame, chain, error);
            error = line;
            chain = joined(chain_of(text, line), instance);
            if (instance.outer != NONE)
                PUSH(&blame.instances, instance.outer);
            /* After a brace that it has made up, a compiler objects to sound code. */
            if (has_any(line, STRINGS("expected '}'", "expected ‘}’")))
                break;
        } else if (str_contains(line, " note: ")) {
            if (has_any(line, STRINGS("requested here", "in expansion of", "in definition of",
                                      "expanded from")))
                chain = joined(chain, chain_of(text, line));
        } else if (has_any(line, STRINGS(": In ", ": At "))) {
            instance = NO_CHAIN;
        } else if (has_any(line, STRINGS("required from", " expansion of "))) {
            instance = joined(instance, chain_of(text, line));
        }
    }
    settle(&blame, chain, error);
    return blame;
}

void blame_free(Blame *blame)
{
    free(blame->copies.items);
    free(blame->clashes.items);
    free(blame->instances.items);
    free(blame->frames.items);
    *blame = (Blame){0};
}
