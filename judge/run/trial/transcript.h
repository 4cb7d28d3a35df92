/* What a program and an interactor say to each other, kept by passing it on for them. */
#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

#include <poll.h>

enum { MOST_SAID = MIB };

/* One direction. */
typedef struct {
    Fd from, to;
    Buf pending;
} Relay;

typedef struct {
    Relay relays[2]; /* From the program, and to it. */
    Buf text;        /* The latest lines, each behind the mark of its direction. */
    Buf said;        /* By the program, up to a little over MOST_SAID bytes. */
    size_t last;     /* The direction of a line that is still open. */
    size_t dropped;  /* Lines. */
} Transcript;

/* Takes the two descriptors. */
void transcript_connect(Transcript *transcript, size_t direction, int from, int to);
/* Passes things on until one of the two `ends` can be read, or the time is up. */
bool transcript_relay(Transcript *transcript, struct pollfd ends[2], int64_t deadline, Error *err);
/* Adds its last lines. */
void transcript_describe(const Transcript *transcript, Buf *message);
/* For a run in which the program sat idle: adds who was waiting for whom. */
void transcript_describe_wait(const Transcript *transcript, Buf *message);
void transcript_free(Transcript *transcript);
DEFINE_AUTO(Transcript, transcript_free)
