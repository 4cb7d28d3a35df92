#include "package/icpc/constants.h"

#include "base/blob.h"

static const char *value_of(const Node *constants, Str token)
{
    Str base = {0};

    str_split(&token, '.', &base);
    AUTO(Text) name = str_copy(base);
    AUTO(Text) variant = str_copy(token.length ? token : str("value"));
    const Node *value = node_get(constants, name);
    if (value && (value->kind == NODE_MAP || strcmp(variant, "value") != 0))
        value = node_get(value, variant);
    return value && value->kind == NODE_TEXT ? value->text : NULL;
}

void constants_substitute(const Package *package, Str text, Buf *out)
{
    const Node *constants = node_get(package->settings, "constants");

    while (text.length) {
        Str rest = text;
        size_t length = 0;
        bool opens = str_take_prefix(&rest, "{{");
        while (opens && length < rest.length &&
               (is_word_letter(rest.data[length]) || rest.data[length] == '.'))
            length++;
        Str token = str_head(rest, length), after = str_skip(rest, length);
        const char *value =
            length && str_take_prefix(&after, "}}") ? value_of(constants, token) : NULL;
        buf_append(out, value ? str(value) : str_head(text, 1));
        text = value ? after : str_skip(text, 1);
    }
}

static bool takes_constants(const char *name)
{
    return text_matches(
               name, "^(input_validators|answer_validators|output_validators?|include|submissions)/"
                     "|^statement/.*\\.md$|^data/(.*/)?(test_group|testdata)\\.yaml$") ||
           (path_within(name, "generators") &&
            !text_matches(name, "/generators\\.yaml$|\\.(in|ans)$"));
}

bool constants_apply(Package *package, Error *err)
{
    const Node *constants = node_get(package->settings, "constants");

    if (!constants || !node_expect(constants, NODE_MAP, err))
        return !constants;
    FOR_EACH (entry, &package->files->entries) {
        AUTO(Blob) text = {0};
        AUTO(Buf) changed = {0};
        if (!takes_constants(entry->name))
            continue;
        if (!blob_load(&text, entry->location, err))
            return false;
        constants_substitute(package, blob_view(&text), &changed);
        if (!str_equal(buf_view(&changed), blob_view(&text)) &&
            !contents_put(package->files, entry->name, &changed, err))
            return false;
    }
    return true;
}
