/* Many requests in one process. The judge's end of this is judge/run/problem/server.c.
 *
 * Descriptor 3 is a stream socket. A request is a count of fields, then each field's length and
 * bytes. A reply is a status, a length and bytes. Numbers are uint64_t in the machine's order.
 * Requests that come together are answered together. */
#include "private.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHANNEL = 3, BUFFERED = 1 << 16 };

typedef struct {
    FILE *replies;
    char *next, *end; /* What has come, and is not yet taken. */
    char bytes[BUFFERED];
} Channel;

/* The replies so far are sent before it waits. */
static bool receive(Channel *channel, void *into, size_t length)
{
    for (char *to = into; length;) {
        if (channel->next == channel->end) {
            ssize_t got =
                fflush(channel->replies) == 0 ? read(CHANNEL, channel->bytes, BUFFERED) : 0;
            if (got < 0 && errno == EINTR)
                continue;
            if (got <= 0)
                return false;
            channel->next = channel->bytes;
            channel->end = channel->bytes + got;
        }
        size_t have = (size_t)(channel->end - channel->next), taken = have < length ? have : length;
        memcpy(to, channel->next, taken);
        channel->next += taken;
        to += taken;
        length -= taken;
    }
    return true;
}

static KitField *read_request(Channel *channel, size_t *count)
{
    uint64_t number;

    if (!receive(channel, &number, sizeof number))
        return NULL;
    *count = number;
    KitField *fields = kit_alloc(*count, sizeof *fields);
    for (size_t i = 0; i < *count; i++) {
        if (!receive(channel, &number, sizeof number))
            return NULL;
        char *text = kit_alloc(number + 1, 1);
        if (!receive(channel, text, number))
            return NULL;
        fields[i] = (KitField){text, number};
    }
    return fields;
}

static bool reply(FILE *replies, KitStatus status, const char *text, size_t length)
{
    uint64_t header[2] = {status, length};

    fwrite(header, sizeof header, 1, replies);
    fwrite(text, 1, length, replies);
    return !ferror(replies);
}

int kit_serve(const KitProgram *program)
{
    static Channel channel;
    static char unsent[BUFFERED];
    FILE *replies = channel.replies = fdopen(CHANNEL, "w");
    char *text = NULL;
    size_t length = 0, count;
    FILE *out = open_memstream(&text, &length);

    if (!replies || !out)
        kit_fail("\"serve\" is for the judge, which passes a socket");
    setvbuf(replies, unsent, _IOFBF, sizeof unsent);
    stdout = out; /* So a role may as well use printf. */
    for (KitField *fields; (fields = read_request(&channel, &count)); kit_release()) {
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
