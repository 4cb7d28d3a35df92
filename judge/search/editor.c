#include "search/editor.h"

#include "problem/request.h"
#include "search/reduce.h"

#include <inttypes.h>

typedef struct {
    unsigned kinds; /* A bit for each that it offers. */
    typeof(editor_edit) *edit;
} Editor;

static bool edit_by_program(Roles *roles, EditKind kind, const Blob *input, int64_t start,
                            int64_t count, Strings *edited, Error *err)
{
    static char *const requests[] = {"simplify", "mirror", "vary"};
    AUTO(Text) first = text_format("%" PRId64, start);
    AUTO(Text) most = text_format("%" PRId64, count);
    AUTO(Blob) reply = {0};

    if (!roles_request(roles, ROLE_EDITOR, STRINGS(requests[kind], first, most), input, &reply,
                       err))
        return false;
    strings_add_pieces(edited, blob_view(&reply), '\0');
    return true;
}

static bool edit_as_text(Roles *roles, EditKind kind, const Blob *input, int64_t start,
                         int64_t count, Strings *edited, Error *err)
{
    Str text = blob_view(input);

    (void)kind;
    (void)err;
    if (!text.length || !memchr(text.data, '\0', text.length))
        reduce_text(text, !problem_has(roles->problem, ROLE_VALIDATOR), start, count, edited);
    return true;
}

static Editor editor_of(const Problem *problem)
{
    return problem_has(problem, ROLE_EDITOR) ? (Editor){~0U, edit_by_program}
                                             : (Editor){1U << EDIT_SIMPLIFY, edit_as_text};
}

bool editor_offers(const Problem *problem, EditKind kind)
{
    return editor_of(problem).kinds >> kind & 1;
}

bool editor_edit(Roles *roles, EditKind kind, const Blob *input, int64_t start, int64_t count,
                 Strings *edited, Error *err)
{
    return !editor_offers(roles->problem, kind) ||
           editor_of(roles->problem).edit(roles, kind, input, start, count, edited, err);
}
