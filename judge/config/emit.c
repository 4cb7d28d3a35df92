/* Writing YAML. A JSON string is also a YAML one, so Jansson does the quoting. */
#include "base/json.h"
#include "config/document.h"

#include <yaml.h>

void yaml_add_text(Buf *out, const char *text)
{
    bool plain = is_word_letter(*text) && strcmp(text, "null") != 0;

    for (const char *at = text; *at; at++)
        plain &= is_word_letter(*at) || strchr("-./=+", *at);
    AUTO(Json) value = json_text(text);
    AUTO(Text) quoted = json_dumps(value, JSON_ENCODE_ANY);
    buf_append(out, str(plain ? text : quoted));
}

void yaml_add_list(Buf *out, const Strings *texts)
{
    buf_push(out, '[');
    FOR_EACH (text, texts) {
        buf_append(out, str(text > texts->items ? ", " : ""));
        yaml_add_text(out, *text);
    }
    buf_push(out, ']');
}

static void add_inline(Buf *out, const Node *node, char *(*change)(const char *, void *),
                       void *context)
{
    if (node->kind == NODE_TEXT || node->kind == NODE_EMPTY) {
        AUTO(Text) text = change(node->text, context);
        if (node->kind == NODE_TEXT)
            yaml_add_text(out, text);
        return;
    }
    buf_push(out, node->kind == NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < node->values.count; i++) {
        buf_append(out, str(i ? ", " : ""));
        if (node->kind == NODE_MAP)
            buf_printf(out, "%s: ", node->keys.items[i]->text);
        add_inline(out, node->values.items[i], change, context);
    }
    buf_push(out, node->kind == NODE_MAP ? '}' : ']');
}

void yaml_add_setting(Buf *out, const char *key, const Node *value,
                      char *(*change)(const char *, void *), void *context)
{
    bool in_lines =
        value->kind == NODE_LIST && value->values.count && value->values.items[0]->kind == NODE_MAP;

    buf_printf(out, "%s:%s", key, in_lines ? "" : " ");
    for (size_t i = 0; i < (in_lines ? value->values.count : 1); i++) {
        buf_append(out, str(in_lines ? "\n  - " : ""));
        add_inline(out, in_lines ? value->values.items[i] : value, change, context);
    }
    buf_push(out, '\n');
}
