#include "base/json.h"

#include "base/clock.h"
#include "base/unicode.h"

#include <math.h>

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

json_t *json_milliseconds(int64_t time)
{
    return json_real(to_milliseconds(time));
}

json_t *json_seconds(int64_t time)
{
    return json_real(to_seconds(time));
}

char *json_copy_at(const json_t *object, const char *key)
{
    return json_text_at(object, key) ? text_copy(json_text_at(object, key)) : NULL;
}

Strings json_texts_at(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    Strings texts = {0};

    for (size_t i = 0; i < json_array_size(list); i++)
        PUSH(&texts, str_copy(str(json_string_value(json_array_get(list, i)))));
    return texts;
}

double json_amount_at(const json_t *object, const char *key)
{
    return MIN(MAX(json_number_value(json_object_get(object, key)), 0), 1e12);
}

int64_t json_time_at(const json_t *object, const char *key)
{
    return llround(json_amount_at(object, key) * MILLISECOND);
}

json_t *json_amount(double amount)
{
    return amount == floor(amount) && amount < 1e15 ? json_integer((json_int_t)amount)
                                                    : json_real(amount);
}
