/* Many requests in one process. The judge's end of this is judge/run/problem/server.c.
 *
 * Descriptor 3 is a stream socket. A request is a count of fields, then each field's length and
 * bytes. A reply is a status, a length and bytes. Numbers are uint64_t in the machine's order. */
#include "private.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHANNEL = 3 };

static KitField *read_request(FILE *channel, size_t *count)
{
    uint64_t number;

    if (fread(&number, sizeof number, 1, channel) != 1)
        return NULL;
    *count = number;
    KitField *fields = kit_alloc(*count, sizeof *fields);
    for (size_t i = 0; i < *count; i++) {
        if (fread(&number, sizeof number, 1, channel) != 1)
            return NULL;
        char *text = kit_alloc(number + 1, 1);
        if (fread(text, 1, number, channel) != number)
            return NULL;
        fields[i] = (KitField){text, number};
    }
    return fields;
}

static bool reply(FILE *channel, KitStatus status, const char *text, size_t length)
{
    uint64_t header[2] = {status, length};

    fwrite(header, sizeof header, 1, channel);
    fwrite(text, 1, length, channel);
    return fflush(channel) == 0;
}

int kit_serve(const KitProgram *program)
{
    FILE *requests = fdopen(CHANNEL, "r"), *replies = fdopen(dup(CHANNEL), "w");
    char *text = NULL;
    size_t length = 0, count;
    FILE *out = open_memstream(&text, &length);

    if (!requests || !replies || !out)
        kit_fail("\"serve\" is for the judge, which passes a socket");
    stdout = out; /* So a role may as well use printf. */
    for (KitField *fields; (fields = read_request(requests, &count)); kit_release()) {
        const char *message;
        rewind(out);
        KitStatus status = kit_dispatch(program, fields, count, out, &message);
        if (fflush(out) != 0)
            return 1;
        if (!reply(replies, status, message ? message : text, message ? strlen(message) : length))
            return 1;
    }
    return 0;
}
