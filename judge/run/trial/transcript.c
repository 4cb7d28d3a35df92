#include "run/trial/transcript.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/unicode.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

enum { SHOWN_LINES = 12, LINE_BYTES = 100, KEPT_BYTES = 64 * KIB };

void transcript_connect(Transcript *transcript, size_t direction, int from, int to)
{
    transcript->relays[direction] = (Relay){from, .to = to};
}

/* What is left once all but the last lines are taken off. */
static Str last_lines(Str text, size_t *dropped)
{
    size_t count = 0;
    Str line;

    for (Str rest = text; str_split(&rest, '\n', &line);)
        count++;
    for (; count > SHOWN_LINES; count--, ++*dropped)
        str_split(&text, '\n', &line);
    return text;
}

static void record(Transcript *transcript, size_t direction, Str said)
{
    Buf *text = &transcript->text;

    if (text->length && direction != transcript->last && text->data[text->length - 1] != '\n')
        buf_append(text, str(" [no line end]\n"));
    transcript->last = direction;
    if (!direction && transcript->said.length <= MOST_SAID)
        buf_append(&transcript->said, said);
    for (size_t i = 0; i < said.length; i++) {
        if (!text->length || text->data[text->length - 1] == '\n')
            buf_append(text, str(direction ? "judge:   " : "program: "));
        /* Of a long line, only the start is kept. */
        size_t window = MIN(text->length, LINE_BYTES);
        if (said.data[i] == '\n' || window < LINE_BYTES ||
            memrchr(text->data + text->length - window, '\n', window))
            buf_push(text, said.data[i] ? said.data[i] : ' ');
    }
    if (text->length > KEPT_BYTES) {
        AUTO(Text) kept = str_copy(last_lines(buf_view(text), &transcript->dropped));
        buf_set(text, str(kept));
    }
}

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
static void step(Transcript *transcript, size_t direction)
{
    Relay *relay = &transcript->relays[direction];
    char bytes[PIPE_BUF];

    if (relay->pending.length) {
        fd_write(relay->to, buf_view(&relay->pending));
        buf_resize(&relay->pending, 0);
        return;
    }
    ssize_t got = read(relay->from, bytes, sizeof bytes);
    if (got > 0) {
        buf_set(&relay->pending, (Str){bytes, (size_t)got});
        record(transcript, direction, buf_view(&relay->pending));
    } else {
        fd_close(&relay->from);
        fd_close(&relay->to);
    }
}

bool transcript_relay(Transcript *transcript, struct pollfd ends[2], int64_t deadline, Error *err)
{
    for (bool moved = true;
         clock_now() < deadline && (moved || !(ends[0].revents | ends[1].revents));) {
        struct pollfd fds[4] = {[2] = ends[0], ends[1]};
        for (size_t i = 0; i < 2; i++) {
            const Relay *relay = &transcript->relays[i];
            fds[i] = relay->pending.length
                         ? (struct pollfd){relay->to, POLLOUT, 0}
                         : (struct pollfd){relay->from ? relay->from : -1, POLLIN, 0};
        }
        if (!interrupt_poll(fds, COUNT(fds), MAX(deadline - clock_now(), 0), err))
            return false;
        moved = fds[0].revents | fds[1].revents;
        for (size_t i = 0; i < 2; i++) {
            ends[i].revents = fds[2 + i].revents;
            if (fds[i].revents)
                step(transcript, i);
        }
    }
    return true;
}

void transcript_describe(const Transcript *transcript, Buf *message)
{
    size_t dropped = transcript->dropped;
    Str rest = last_lines(buf_view(&transcript->text), &dropped);

    if (!rest.length)
        buf_append(message, str("\nIn a second run, neither side said anything."));
    else if (dropped)
        buf_printf(message,
                   "\nThe conversation in a second run, after %zu earlier lines:", dropped);
    else
        buf_append(message, str("\nThe conversation in a second run:"));
    for (Str line; str_split(&rest, '\n', &line);) {
        buf_append(message, str("\n  "));
        utf8_repair(message, line);
    }
}

void transcript_describe_wait(const Transcript *transcript, Buf *message)
{
    const Buf *text = &transcript->text;

    if (!text->length)
        buf_append(message, str("\nEach side was waiting for the other. The one that speaks first "
                                "must flush its output after each line."));
    else if (text->data[text->length - 1] != '\n')
        buf_printf(message,
                   "\nThe %s was waiting for the end of a line. The %s must end each line, and "
                   "then flush its output.",
                   transcript->last ? "program" : "interactor",
                   transcript->last ? "interactor" : "program");
    else if (transcript->last)
        buf_append(message, str("\nThe interactor spoke last, and was waiting for the program. "
                                "Does the program flush its output after each line?"));
    else
        buf_append(message,
                   str("\nThe program spoke last. If it was waiting for a reply, the "
                       "interactor may not flush its output; both must, after each line."));
}

void transcript_free(Transcript *transcript)
{
    for (size_t i = 0; i < COUNT(transcript->relays); i++) {
        fd_close(&transcript->relays[i].from);
        fd_close(&transcript->relays[i].to);
        buf_free(&transcript->relays[i].pending);
    }
    buf_free(&transcript->text);
    buf_free(&transcript->said);
}
