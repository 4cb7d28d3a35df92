#include "run/syntax/support/clang/objections.h"

#include "run/syntax/support/clang/cursors.h"
#include "run/syntax/support/clang/preprocess.h"

void objections_note(Parser *parser)
{
    for (unsigned i = 0; !parser->objection && i < clang.getNumDiagnostics(parser->unit); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parser->unit, i);
        const Lexeme *place = lexeme_near(parser, clang.getDiagnosticLocation(diagnostic));
        if (clang.getDiagnosticSeverity(diagnostic) < SEVERITY_ERROR || !place)
            continue;
        AUTO(Text) what = libclang_text(clang.getDiagnosticSpelling(diagnostic));
        parser->objection = text_format("%s:%d: %s", place->file->name, place->line, what);
    }
}

/* The colon of the innermost `for (x : range)` whose head has the token, or NULL. */
static Token *colon_around(Token *token)
{
    for (; token->depth;
         token = (token->partner && token->partner < token ? token->partner : token) - 1) {
        if (token_is(token, "{ ;"))
            return NULL;
        if (token_is(token, "(") && token_is(token - 1, "for") && token->partner) {
            Span head = {token + 1, token->partner};
            return span_find(head, ";") ? NULL : span_find(head, ":");
        }
    }
    return NULL;
}

/* It becomes `for (x = gauntlet_unknown(range);;)`. That is an error too, but one after which
 * libclang goes on, with a value of no known type. */
bool objections_avoid(Parser *parser)
{
    bool has_changed = false;

    for (unsigned i = 0; i < clang.getNumDiagnostics(parser->unit); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(parser->unit, i);
        Token *token = token_at(parser, clang.getDiagnosticLocation(diagnostic));
        Token *colon = token && clang.getDiagnosticSeverity(diagnostic) >= SEVERITY_ERROR
                           ? colon_around(token)
                           : NULL;
        if (!colon || colon->stand_in || !colon->steps[0]->first->file->is_new)
            continue;
        Token *closing = colon;
        while (!token_is(closing, ")") && closing[1].depth)
            closing = token_skip(closing);
        colon->stand_in = "= gauntlet_unknown(";
        closing->stand_in = ");;)";
        has_changed = true;
    }
    FOR_EACH (file, &parser->files)
        if (has_changed && file->is_new)
            own_file_write_expanded(file);
    return has_changed;
}
