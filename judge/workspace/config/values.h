/* Amounts as people write them, in a configuration or on the command line. */
#pragma once

#include "base/text.h"

/* 500ms, 1.5s, 2m, 1h or a bare number of seconds, as microseconds. At least 1 ms. */
bool parse_duration(Str text, int64_t *time);
/* 64KiB, 256M, 256MB, 1GiB or a bare number of MiB, as bytes. Units are powers of 1,024. */
bool parse_bytes(Str text, int64_t *bytes);
/* A decimal number with an optional sign, fraction and exponent; never inf, nan or hex. */
bool is_decimal(Str text);
/* One of those that a double can hold. */
bool parse_decimal(Str text, double *value);

/* The inverses, as short as they can be. */
char *format_duration(int64_t time);
char *format_bytes(int64_t bytes);

enum { STATUS_ANY = -1 };
#define STATUS_RULE "an exit status from 0 to 255, or \"any\""

bool parse_status(Str text, int *status);
