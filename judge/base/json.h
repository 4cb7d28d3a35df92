/* Jansson, for text that may not be valid UTF-8. */
#pragma once

#include "base/text.h"

#include <jansson.h>

typedef json_t *Json;

static inline void json_release(Json *value)
{
    json_decref(*value);
}
DEFINE_AUTO(Json, json_release)

/* Bad bytes become U+FFFD. */
json_t *json_bytes(Str bytes);
/* NULL becomes null. */
json_t *json_text(const char *text);
json_t *json_texts(const Strings *list);
/* An integer where it can be. */
json_t *json_amount(double amount);
json_t *json_milliseconds(int64_t time);
json_t *json_seconds(int64_t time);
/* Takes the value. */
void json_put(json_t *object, const char *key, json_t *value);
/* NULL unless there is a string under the key. */
const char *json_text_at(const json_t *object, const char *key);
/* The same as a copy. */
char *json_copy_at(const json_t *object, const char *key);
Strings json_texts_at(const json_t *object, const char *key);
/* From 0 to 1e12, so that a damaged file overflows nothing; 0 if there is no number. */
double json_amount_at(const json_t *object, const char *key);
/* From milliseconds. */
int64_t json_time_at(const json_t *object, const char *key);
