#include "run/problem/server.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/wire.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REPLY_DONE, REPLY_REFUSED, REPLY_FAILED };
enum { CHUNK = 64 * KIB };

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

static bool send_request(RoleProgram *server, Request request)
{
    Buf *bytes = &server->bytes;
    uint64_t count = request.words->count;

    for (size_t i = 0; i < COUNT(request.texts); i++)
        count += request.texts[i] != NULL;
    buf_resize(bytes, 0);
    WIRE_PUT(bytes, count);
    FOR_EACH (word, request.words) {
        uint64_t length = strlen(*word);
        WIRE_PUT(bytes, length);
        buf_append(bytes, str(*word));
    }
    for (size_t i = 0; i < COUNT(request.texts) && request.texts[i]; i++) {
        uint64_t length = request.texts[i]->size;
        WIRE_PUT(bytes, length);
        if (blob_is_small(request.texts[i])) {
            buf_append(bytes, blob_head(request.texts[i]));
            continue;
        }
        if (!fd_write(server->channel, buf_view(bytes)) ||
            !blob_write(request.texts[i], server->channel))
            return false;
        buf_resize(bytes, 0);
    }
    return fd_write(server->channel, buf_view(bytes));
}

/* Adds to the bytes. At the end of the stream errno is EPIPE. */
static bool receive_more(RoleProgram *server)
{
    Buf *bytes = &server->bytes;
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
        if (!receive_more(server))
            return false;
    Str rest = buf_view(&server->bytes);
    WIRE_GET(&rest, *status);
    WIRE_GET(&rest, length);
    while (length <= (uint64_t)server->runner.limits.output && blob_append(reply, rest, &ignored)) {
        if (reply->size >= length)
            return true;
        buf_resize(&server->bytes, 0);
        if (!receive_more(server))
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

bool role_program_serve(RoleProgram *server, Request request, Blob *reply, bool *refused,
                        Error *err)
{
    uint64_t status;

    if (!strings_equal(&request.arguments, &server->served_arguments)) {
        role_program_rest(server);
        strings_free(&server->served_arguments);
        strings_add_all(&server->served_arguments, &request.arguments);
    }
    if (!server->channel && !start_server(server, err))
        return false;
    if (!send_request(server, request) || !receive_reply(server, &status, reply))
        return explain_silence(server, err);
    if (refused)
        *refused = status == REPLY_REFUSED;
    return status == REPLY_DONE || (status == REPLY_REFUSED && refused) ||
           error_judge(err, "%.*s", STR_ARGS(str_head(blob_head(reply), KIB)));
}
