/* Sends a kit program the requests that the judge does, within this process. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "private.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The output, or the message of a request that ended early. It lives until kit_release. */
typedef struct {
    KitStatus status;
    const char *text;
    size_t length;
} Reply;

static inline Reply ask(const KitProgram *program, const char *const *words)
{
    KitField fields[8];
    size_t count = 0, length = 0;
    char *output = NULL;
    const char *message;

    for (; count < COUNT(fields) && words[count]; count++)
        fields[count] = (KitField){words[count], strlen(words[count])};
    FILE *out = open_memstream(&output, &length);
    KitStatus status = kit_dispatch(program, fields, count, out, &message);
    fclose(out);
    length = message ? strlen(message) : length;
    char *text = memcpy(kit_alloc(length + 1, 1), message ? message : output, length);
    free(output);
    return (Reply){status, text, length};
}

/* Steps through an editor's reply, in which a NUL starts each input. Begin with reply.text. */
static inline bool next_edit(Reply reply, const char **edit)
{
    *edit += strlen(*edit) + 1;
    return *edit < reply.text + reply.length;
}
