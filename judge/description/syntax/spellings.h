/* The many ways in which statements print one sign, number or name. */
#pragma once

#include "base/text.h"

/* Overwrites the TeX that only changes a look, such as \left and \mathrm{}, so that all else keeps
 * its column. */
void spelling_blank_looks(char *text);

/* Each of these gives the length of what the text starts with, or 0. */
size_t spelling_space(const char *text, bool is_in_rules);
size_t spelling_sign(const char *text, const char **sign);
/* `plain` gets it as a_i or a_{i+1}. */
size_t spelling_name(const char *text, Buf *plain);

typedef struct {
    bool is_in_rules;
    bool is_in_call; /* Where a comma is more likely to part two values. */
    bool follows_comparison;
} NumberSetting;

/* `plain` gets it without the marks between its thousands. */
size_t spelling_number(const char *text, NumberSetting setting, Buf *plain);
/* The times sign in 2.10^5 or 2x10^5, where the text follows a number. */
size_t spelling_times(const char *text);
