/* Packs values for a worker or from one. Both ends are the same program, so plain bytes do. */
#pragma once

#include "base/text.h"

#define WIRE_PUT(buf, value) buf_append(buf, (Str){(const char *)&(value), sizeof(value)})
#define WIRE_GET(message, value) wire_get(message, &(value), sizeof(value))

static inline void wire_get(Str *message, void *value, size_t size)
{
    if (message->length < size)
        abort(); /* The two ends disagree: a bug, not an input. */
    memcpy(value, message->data, size);
    *message = str_skip(*message, size);
}

static inline void wire_put_str(Buf *buf, Str text)
{
    WIRE_PUT(buf, text.length);
    buf_append(buf, text);
}

static inline Str wire_get_str(Str *message)
{
    size_t length;

    WIRE_GET(message, length);
    Str text = str_head(*message, length);
    *message = str_skip(*message, length);
    return text;
}
