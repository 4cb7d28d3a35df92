#include "search/debug/cause.h"

#include "base/clock.h"
#include "base/wire.h"

#include <limits.h>
#include <stdio.h>

#define LEAST_TIME (200 * MILLISECOND)
/* Less than the fault's own line, so that it comes after that. */
#define WEIGHT_OF_A_CALLER 0.45

Cause cause_of(CauseClass class, SourcePlace place, double weight, const char *kind, Str detail)
{
    Cause cause = {place.file, place.line, .weight = weight, .class = class};

    snprintf(cause.kind, sizeof cause.kind, "%s", kind);
    snprintf(cause.detail, sizeof cause.detail, "%.*s", STR_ARGS(detail));
    return cause;
}

void cause_put(Buf *reply, Cause cause)
{
    WIRE_PUT(reply, cause);
}

void cause_put_with_callers(Buf *reply, Cause fault, const SourcePlace callers[MOST_CALLERS])
{
    cause_put(reply, fault);
    for (int i = 0; i < MOST_CALLERS && callers[i].line; i++) {
        Cause caller = cause_of(CAUSE_CALLER, callers[i], WEIGHT_OF_A_CALLER,
                                "that happens in a call from here", str(""));
        caller.remedies = fault.remedies;
        cause_put(reply, caller);
    }
}

void causes_take(void *study, Str reply)
{
    for (Cause cause; reply.length;) {
        WIRE_GET(&reply, cause);
        PUSH(&((Study *)study)->causes, cause);
    }
}

Errand cause_errand(Study *study, bool (*work)(void *study, Buf *reply, Error *err))
{
    return (Errand){work, causes_take, study, CAUSES_LOST};
}

int64_t time_for_witness(const Study *study, const Witness *witness, int slowdown)
{
    return witness->outcome.verdict == VERDICT_TLE
               ? LEAST_TIME
               : MIN(slowdown * witness->outcome.cpu + LEAST_TIME,
                     MAX(budget_left(study->budget), SECOND));
}

SourcePlace authors_place(const Source *source, Str path, Str line_number)
{
    AUTO(Text) written = str_copy(path);
    AUTO(Text) name = path_simplify(written);
    int64_t line;

    for (size_t file = 0; file < source->files.count; file++)
        if (str_is(str(name), source->files.items[file].name) &&
            !source->files.items[file].is_teachers && str_to_int(line_number, &line) && line > 0 &&
            line < INT_MAX)
            return (SourcePlace){(int)file, (int)line};
    return (SourcePlace){0};
}

bool failure_may_reach(const Study *study, const SyntaxNode *node)
{
    const SyntaxNode *statement = node_statement(node);
    const LineFacts *line = statement ? study_line(study, statement->file, statement->line) : NULL;

    return !(node->flags & IS_UNUSED) && (!line || !line->has_code || line->failing);
}
