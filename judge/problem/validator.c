/* Inputs as people type them: with a byte order mark, CRLF, trailing spaces or a ragged end. */
#include "problem/roles.h"

static bool is_tidy(Str text)
{
    const char *end = text.data + text.length;

    if (!text.length)
        return true;
    if (end[-1] != '\n' || text.data[0] == '\xEF' || (text.length > 1 && end[-2] == '\n'))
        return false;
    for (const char *at = text.data; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        if (at > text.data && at[-1] != '\n' && is_space(at[-1]))
            return false;
    return true;
}

/* Unless it is `thorough`, it drops only what Windows adds. */
static void tidy(Str text, bool thorough, Buf *clean)
{
    Str rest = str_skip_bom(text), line;

    while (thorough && rest.length && is_space(rest.data[rest.length - 1]))
        rest.length--;
    while (str_split(&rest, '\n', &line)) {
        bool ended = line.data + line.length < text.data + text.length;
        while (line.length && (thorough ? is_space(line.data[line.length - 1])
                                        : ended && line.data[line.length - 1] == '\r'))
            line.length--;
        buf_append(clean, line);
        if (ended || thorough)
            buf_push(clean, '\n');
    }
}

bool roles_tidy(Roles *roles, Blob *input, Error *err)
{
    bool has_validator = problem_has(roles->problem, ROLE_VALIDATOR), valid = false;
    Str text = blob_head(input);
    AUTO(Buf) clean = {0};

    if (!blob_is_small(input) || is_tidy(text) || memchr(text.data, '\0', text.length))
        return true;
    if (has_validator && !roles_validate(roles, input, false, &valid, &clean, err))
        return false;
    if (!valid) {
        buf_resize(&clean, 0);
        tidy(text, has_validator, &clean);
        blob_set(input, buf_view(&clean));
    }
    return true;
}

char *objection_at(const char *name, const char *objection)
{
    return text_format("%s:%s%s", name, is_digit(objection[0]) ? "" : " ", objection);
}

bool roles_admit(Roles *roles, Blob *input, const char *name, Error *err)
{
    AUTO(Buf) objection = {0};
    bool valid;

    if (!roles_tidy(roles, input, err) ||
        !roles_validate(roles, input, false, &valid, &objection, err))
        return error_wrap(err, "%s", name);
    AUTO(Text) message = objection_at(name, buf_text(&objection));
    return valid || error_set(err, ERROR_FINDING, "%s", message);
}
