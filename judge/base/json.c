#include "base/json.h"

#include "base/unicode.h"

json_t *json_bytes(Str bytes)
{
    AUTO(Buf) text = {0};

    utf8_repair(&text, bytes);
    return json_stringn(buf_text(&text), text.length);
}

json_t *json_text(const char *text)
{
    return text ? json_bytes(str(text)) : json_null();
}

json_t *json_texts(const Strings *list)
{
    json_t *array = json_array();

    FOR_EACH (text, list)
        json_array_append_new(array, json_text(*text));
    return array;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
