/* Text for people. Everything printed here is escaped, so no byte from a program or a file's name
 * can act on the terminal. */
#pragma once

#include "base/observer.h"
#include "base/text.h"
#include "run/trial/verdict.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_GREEN,
    STYLE_YELLOW,
    STYLE_BLUE,
    STYLE_MAGENTA,
    STYLE_CYAN
} Style;

/* Progress, notes and warnings, on standard error. */
extern const Observer TERMINAL_OBSERVER;

void terminal_open(void);
/* Takes the progress line off the screen. */
void terminal_settle(void);
bool terminal_has_unicode(void);
void terminal_error(const char *message);

/* To standard output. */
void paint(Style style, const char *format, ...) PRINTF(2);
#define say(...) paint(STYLE_PLAIN, __VA_ARGS__)
/* Each line behind the indent. Past `most` lines, unless that is 0, the rest is left out. */
void say_block(Style style, const char *indent, Str text, size_t most);
Style verdict_style(Verdict verdict);

/* With thousands separated. The result lives to the end of the enclosing block. */
#define GROUPED(number) group_digits((char[32]){0}, (int64_t)(number))
const char *group_digits(char *room, int64_t number);
#define PLURAL(count) ((count) == 1 ? "" : "s")
