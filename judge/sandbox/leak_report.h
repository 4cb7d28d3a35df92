/* What a program that is built to find leaks writes to standard error when it ends with some: this
 * mark, their bytes, their number, and in hexadecimal the places that allocated the earliest. */
#pragma once

#define LEAK_MARK "gauntlet-leaks: "

enum { LEAK_PLACES = 16 };
