/* A script's values. Numbers are exact, and of any size. */
#pragma once

#include "base/text.h"

#include <gmp.h>

typedef enum { VALUE_INTEGER, VALUE_FLOAT, VALUE_STRING, VALUE_TRUTH } ValueKind;

typedef struct {
    ValueKind kind;
    int64_t small; /* A truth, or a number that has no `big`. */
    mpq_ptr big;   /* Owned. Only for a number that `small` cannot hold. */
    Str text;      /* Borrowed from the script or the input. */
} Value;

enum { LARGEST_EXPONENT = 100000 };

/* Digits with an optional sign, point and exponent. False if that is past LARGEST_EXPONENT. */
bool value_of_number(Str spelling, ValueKind kind, Value *value);
Value value_of_integer(int64_t number);
Value value_of_truth(bool truth);
Value value_copy(const Value *value);
/* The operator is one of + - * / % ^. */
Value value_calculate(const Value *left, char sign, const Value *right);
/* Both are numbers, or both strings. */
int value_compare(const Value *left, const Value *right);
/* The same for any two. */
int value_order(const Value *left, const Value *right);
/* These fail for a value of another kind. */
bool value_truth(const Value *value);
Str value_string(const Value *value);
int64_t value_count(const Value *value);
/* A number, for a message. */
char *value_spelled(const Value *value);
void value_free(Value *value);
DEFINE_AUTO(Value, value_free)
