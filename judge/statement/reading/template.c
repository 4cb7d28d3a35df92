#include "statement/reading/template.h"

#include "base/files.h"
#include "base/unicode.h"
#include "statement/reading/statement.h"

enum { LARGEST_INFO = 16 * KIB, MOST_TAGS = 2000 };

/* The number in a line such as "N_MAX = 200_000" of that table, or NULL. The caller frees it. */
static char *number_in(Str info, const char *table, Str key)
{
    bool is_inside = !table[0];

    for (Str line, name, value; str_split(&info, '\n', &line);) {
        line = str_trim(line);
        if (str_take_prefix(&line, "["))
            is_inside = table[0] && str_take_prefix(&line, table) && str_take_prefix(&line, "]");
        else if (is_inside && str_split(&line, '=', &name) && str_equal(str_trim(name), key) &&
                 str_split(&line, '#', &value)) {
            AUTO(Text) number = str_copy(str_trim(value));
            return text_matches(number, "^-?[0-9][0-9_]*(\\.[0-9]+)?$")
                       ? text_replace(number, "_", "")
                       : NULL;
        }
    }
    return NULL;
}

/* The examples are files in gen/, which are read as a package's samples are. */
static bool add_tag(Buf *out, Str tag, Str info, Error *err)
{
    if (str_take_prefix(&tag, "keyword.")) {
        buf_append(out, tag);
    } else if (str_take_prefix(&tag, "param.")) {
        AUTO(Text) number = number_in(info, "params", tag);
        if (!number)
            return error_usage(err, "@{param.%.*s} has no number in an info.toml beside it",
                               STR_ARGS(tag));
        buf_append(out, str(number));
    } else if (str_take_prefix(&tag, "example.")) {
        buf_append(out, str("\n## Sample\n"));
    } else {
        return error_usage(err, "the tag @{%.*s} is not known", STR_ARGS(tag));
    }
    return true;
}

static bool read_info(const char *folder, Buf *info, Error *err)
{
    AUTO(Text) path = folder ? path_join(folder, "info.toml") : NULL;

    return !path || !path_is_file(path) || file_read(path, LARGEST_INFO, info, err) ||
           error_blame(err, ERROR_USAGE);
}

bool template_fill(Buf *text, const char *folder, Error *err)
{
    AUTO(Buf) source = {0};
    AUTO(Buf) bytes = {0};
    bool is_english = true;
    int tags = 0;

    if (text->length >= STATEMENT_TOO_MANY_BYTES)
        return true;
    utf8_from_file(&source, buf_view(text));
    if (!strstr(buf_text(&source), "# @{keyword.") || strlen(buf_text(&source)) != source.length)
        return true;
    if (!read_info(folder, &bytes, err))
        return false;
    Str info = str_skip_bom(buf_view(&bytes));
    AUTO(Text) seconds = number_in(info, "", str("timelimit"));
    buf_resize(text, 0);
    if (seconds)
        buf_printf(text, "Time limit: %s s\n\n", seconds);

    const char *rest = buf_text(&source);
    for (const char *start, *end; (start = strstr(rest, "@{")) && (end = strchr(start, '}'));) {
        Str tag = {start + 2, (size_t)(end - start - 2)};

        if (++tags > MOST_TAGS)
            return error_usage(err, "a template may have at most %d tags", MOST_TAGS);
        if (is_english)
            buf_append(text, (Str){rest, (size_t)(start - rest)});
        if (str_take_prefix(&tag, "lang."))
            is_english = str_is(tag, "en") || str_is(tag, "end");
        else if (is_english && !add_tag(text, tag, info, err))
            return false;
        rest = end + 1;
    }
    buf_append(text, str(is_english ? rest : ""));
    return true;
}
