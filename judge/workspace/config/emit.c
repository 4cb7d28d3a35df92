#include "workspace/config/emit.h"

#include <strings.h>
#include <yaml.h>

static int append(void *out, unsigned char *bytes, size_t length)
{
    buf_append(out, (Str){(const char *)bytes, length});
    return 1;
}

/* It can fail only if memory runs out, because JSON text is valid UTF-8. */
#define EMIT(emitter, kind, ...)                                      \
    do {                                                              \
        yaml_event_t event;                                           \
        if (!yaml_##kind##_event_initialize(&event, ##__VA_ARGS__) || \
            !yaml_emitter_emit(emitter, &event))                      \
            abort();                                                  \
    } while (0)

/* libyaml quotes only what would not parse. A number, a date, a flag or a null would. */
static bool looks_typed(const char *text)
{
    static const char *const words[] = {"",      "~",    "=",     "<<",    "null", "true",
                                        "false", "yes",  "no",    "on",    "off",  "y",
                                        "n",     ".inf", "+.inf", "-.inf", ".nan"};

    for (size_t i = 0; i < COUNT(words); i++)
        if (!strcasecmp(text, words[i]))
            return true;
    return strchr("0123456789+-.", *text) &&
           !text[strspn(text, "0123456789+-.:_ abcdefABCDEFoxtTZ")];
}

/* Whole lines stay lines. libyaml quotes them where a block cannot stand, or would change them. */
static yaml_scalar_style_t string_style(const char *text)
{
    if (text_ends_with(text, "\n") && !text_ends_with(text, "\n\n") && !is_space(*text))
        return YAML_LITERAL_SCALAR_STYLE;
    return looks_typed(text) || strchr(text, '\n') ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                   : YAML_ANY_SCALAR_STYLE;
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, bool is_string)
{
    EMIT(emitter, scalar, NULL, NULL, (yaml_char_t *)text, -1, 1, 1,
         is_string ? string_style(text) : YAML_ANY_SCALAR_STYLE);
}

/* What is inside a list goes on one line, as does a list of single values. */
static void emit_value(yaml_emitter_t *emitter, const json_t *value, bool in_list)
{
    const char *key;
    json_t *item;
    size_t index;

    if (json_is_object(value)) {
        EMIT(emitter, mapping_start, NULL, NULL, 1,
             in_list ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
        json_object_foreach ((json_t *)value, key, item) {
            emit_scalar(emitter, key, true);
            emit_value(emitter, item, in_list);
        }
        EMIT(emitter, mapping_end);
    } else if (json_is_array(value)) {
        EMIT(emitter, sequence_start, NULL, NULL, 1,
             json_is_object(json_array_get(value, 0)) ? YAML_BLOCK_SEQUENCE_STYLE
                                                      : YAML_FLOW_SEQUENCE_STYLE);
        json_array_foreach (value, index, item)
            emit_value(emitter, item, true);
        EMIT(emitter, sequence_end);
    } else if (json_is_real(value)) { /* YAML 1.1 wants a point, and a sign in the exponent. */
        AUTO(Text) digits = text_format("%.15g", json_real_value(value));
        int length = (int)strcspn(digits, "e");
        AUTO(Text) text = text_format("%.*s%s%s", length, digits, strchr(digits, '.') ? "" : ".0",
                                      digits + length);
        emit_scalar(emitter, text, false);
    } else {
        AUTO(Text) text = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY);
        emit_scalar(emitter, text ? text : json_string_value(value), !text);
    }
}

void yaml_emit(const json_t *object, Buf *out)
{
    yaml_emitter_t emitter;

    if (!yaml_emitter_initialize(&emitter))
        abort();
    yaml_emitter_set_output(&emitter, append, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    EMIT(&emitter, stream_start, YAML_UTF8_ENCODING);
    EMIT(&emitter, document_start, NULL, NULL, NULL, 1);
    emit_value(&emitter, object, false);
    EMIT(&emitter, document_end, 1);
    EMIT(&emitter, stream_end);
    yaml_emitter_delete(&emitter);
}

json_t *node_to_json(const Node *node)
{
    if (node->kind == NODE_TEXT)
        return json_text(node->text);
    json_t *all = node->kind == NODE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->values.count; i++)
        if (node->kind == NODE_MAP)
            json_put(all, node->keys.items[i]->text, node_to_json(node->values.items[i]));
        else
            json_array_append_new(all, node_to_json(node->values.items[i]));
    return all;
}
