#include "run/problem/server.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REPLY_DONE, REPLY_REFUSED, REPLY_FAILED };
enum { CHUNK = 64 * KIB };
/* The socket holds all the requests of a batch, so sending them never waits for the server. */
enum { MOST_BATCH_REQUEST_BYTES = 64 * KIB, MOST_BATCH_REPLY_BYTES = MIB };
/* Slower requests gain nothing by a batch. */
#define BATCH_TIME (100 * MILLISECOND)

typedef struct {
    uint64_t status, length;
} ReplyHeader;

static bool start_server(RoleProgram *server, Error *err)
{
    const int64_t limit = server->runner.limits.time + SECOND;
    struct timeval patience = {limit / SECOND, limit % SECOND};
    AUTO(Strings) arguments = {0};
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_system(err, "cannot make a socket");
    AUTO(Fd) far_end = ends[1];
    server->channel = ends[0];
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    strings_add(&arguments, "serve");
    strings_add_all(&arguments, &server->spec->arguments);
    strings_add_all(&arguments, &server->served_arguments);
    if (runner_start_server(&server->runner, &arguments, far_end, err))
        return true;
    role_program_rest(server);
    return false;
}

static bool has_text(Request request, size_t index)
{
    return index < COUNT(request.texts) && request.texts[index];
}

static void pack_field(Str field, Buf *bytes)
{
    uint64_t length = field.length;

    WIRE_PUT(bytes, length);
    buf_append(bytes, field);
}

/* Up to the first text that is large. Returns the number of the texts before that. */
static size_t pack_request(Request request, Buf *bytes)
{
    uint64_t count = request.words->count;
    size_t packed = 0;

    for (size_t i = 0; i < COUNT(request.texts); i++)
        count += request.texts[i] != NULL;
    WIRE_PUT(bytes, count);
    FOR_EACH (word, request.words)
        pack_field(str(*word), bytes);
    for (; has_text(request, packed) && blob_is_small(request.texts[packed]); packed++)
        pack_field(blob_head(request.texts[packed]), bytes);
    return packed;
}

/* The bytes, and the texts that are not in them. */
static bool send_request(RoleProgram *server, Request request, size_t packed)
{
    bool sent = fd_write(server->channel, buf_view(&server->bytes));

    for (; sent && has_text(request, packed); packed++) {
        uint64_t length = request.texts[packed]->size;
        sent = fd_write(server->channel, (Str){(const char *)&length, sizeof length}) &&
               blob_write(request.texts[packed], server->channel);
    }
    return sent;
}

/* Adds to the bytes. At the end of the stream errno is EPIPE. */
static bool receive_more(RoleProgram *server, Buf *bytes)
{
    ssize_t got;

    do {
        errno = EPIPE;
        got = read(server->channel, buf_reserve(bytes, CHUNK), CHUNK);
    } while (got < 0 && errno == EINTR && !interrupt_pending());
    buf_resize(bytes, bytes->length + (size_t)MAX(got, 0));
    return got > 0;
}

static bool receive_reply(RoleProgram *server, uint64_t *status, Blob *reply)
{
    uint64_t length;
    Error ignored;

    blob_set(reply, str(""));
    buf_resize(&server->bytes, 0);
    while (server->bytes.length < sizeof *status + sizeof length)
        if (!receive_more(server, &server->bytes))
            return false;
    Str rest = buf_view(&server->bytes);
    WIRE_GET(&rest, *status);
    WIRE_GET(&rest, length);
    while (length <= (uint64_t)server->runner.limits.output && blob_append(reply, rest, &ignored)) {
        if (reply->size >= length)
            return true;
        buf_resize(&server->bytes, 0);
        if (!receive_more(server, &server->bytes))
            return false;
        rest = buf_view(&server->bytes);
    }
    errno = EFBIG;
    return false;
}

/* Finds out how the server ended, ending it if need be. */
static bool explain_silence(RoleProgram *server, Error *err)
{
    int cause = errno;
    struct pollfd report = {server->runner.box.channel, POLLIN, 0};
    bool hung_up = cause == EPIPE || cause == ECONNRESET;

    if (interrupt_poll(&report, 1, hung_up ? SECOND : 0, err)) {
        box_stop(&server->runner.box);
        if (box_wait(&server->runner.box, &server->runner.facts, err))
            role_program_failure(server, err);
        if (cause == EFBIG)
            error_record(err, ERROR_JUDGE, "it printed more than 1 GiB");
    }
    role_program_rest(server);
    return false;
}

/* False, and nothing is taken, unless they start with a whole one. */
static bool take_reply(Str *replies, uint64_t *status, Str *reply)
{
    Str rest = *replies;
    ReplyHeader header;

    if (rest.length < sizeof header)
        return false;
    WIRE_GET(&rest, header);
    if (rest.length < header.length)
        return false;
    *status = header.status;
    *reply = str_head(rest, header.length);
    *replies = str_skip(rest, header.length);
    return true;
}

bool batch_next_reply(Str *replies, Str *reply)
{
    uint64_t status;

    return take_reply(replies, &status, reply) && status == REPLY_DONE;
}

void batch_start(RoleProgram *server)
{
    Batch *batch = &server->batch;

    buf_resize(&batch->requests, 0);
    buf_resize(&batch->replies, 0);
    batch->ends.count = batch->taken = batch->replies_taken = 0;
}

bool batch_add(RoleProgram *server, Request request)
{
    Batch *batch = &server->batch;
    size_t before = batch->requests.length;

    if (has_text(request, pack_request(request, &batch->requests)) ||
        batch->requests.length > MOST_BATCH_REQUEST_BYTES) {
        buf_resize(&batch->requests, before);
        return false;
    }
    PUSH(&batch->ends, batch->requests.length);
    return true;
}

static bool receive_batch(RoleProgram *server)
{
    Buf *replies = &server->batch.replies;
    int64_t deadline = clock_now() + MIN(BATCH_TIME, server->runner.limits.time);
    size_t missing = server->batch.ends.count, whole = 0;
    Error ignored;

    while (missing) {
        struct pollfd channel = {server->channel, POLLIN, 0};
        if (replies->length > MOST_BATCH_REPLY_BYTES ||
            !interrupt_poll(&channel, 1, MAX(deadline - clock_now(), 0), &ignored) ||
            !channel.revents || !receive_more(server, replies))
            return false;
        Str rest = str_skip(buf_view(replies), whole), reply;
        for (uint64_t status; missing && take_reply(&rest, &status, &reply);)
            missing--;
        whole = replies->length - rest.length;
    }
    return true;
}

bool batch_send(RoleProgram *server)
{
    bool is_ready = server->channel && !server->served_arguments.count;

    if (is_ready && fd_write(server->channel, buf_view(&server->batch.requests)) &&
        receive_batch(server))
        return true;
    if (is_ready)
        role_program_rest(server);
    batch_start(server);
    return false;
}

static bool take_from_batch(Batch *batch, Str request, uint64_t *status, Blob *reply)
{
    Str replies = str_skip(buf_view(&batch->replies), batch->replies_taken), text;

    for (size_t i = batch->taken; i < batch->ends.count && take_reply(&replies, status, &text);
         i++) {
        size_t start = i ? batch->ends.items[i - 1] : 0;
        if (!str_equal((Str){batch->requests.data + start, batch->ends.items[i] - start}, request))
            continue;
        batch->taken = i + 1;
        batch->replies_taken = batch->replies.length - replies.length;
        blob_set(reply, text);
        return true;
    }
    return false;
}

static bool ask(RoleProgram *server, Request request, uint64_t *status, Blob *reply, Error *err)
{
    buf_resize(&server->bytes, 0);
    size_t packed = pack_request(request, &server->bytes);
    if (!request.arguments.count &&
        take_from_batch(&server->batch, buf_view(&server->bytes), status, reply))
        return true;
    if (!strings_equal(&request.arguments, &server->served_arguments)) {
        role_program_rest(server);
        strings_free(&server->served_arguments);
        strings_add_all(&server->served_arguments, &request.arguments);
    }
    if (!server->channel && !start_server(server, err))
        return false;
    return (send_request(server, request, packed) && receive_reply(server, status, reply)) ||
           explain_silence(server, err);
}

bool role_program_serve(RoleProgram *server, Request request, Blob *reply, bool *refused,
                        Error *err)
{
    uint64_t status;

    if (!ask(server, request, &status, reply, err))
        return false;
    if (refused)
        *refused = status == REPLY_REFUSED;
    return status == REPLY_DONE || (status == REPLY_REFUSED && refused) ||
           error_judge(err, "%.*s", STR_ARGS(str_head(blob_head(reply), KIB)));
}
