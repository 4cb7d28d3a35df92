/* A suite is a file of TESTs and TABLEs. Each test starts in an empty folder of its own, and what
 * the functions here return lives until it ends. Those that cost much are listed in tests/slow. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

#include "harness/process.h"

void register_test(const char *name, const char *row_name, CMUnitTestFunction function,
                   const void *row);

#define TEST(name)                                                 \
    static void name(void);                                        \
    static void name##_call(void **state)                          \
    {                                                              \
        (void)state;                                               \
        name();                                                    \
    }                                                              \
    __attribute__((constructor)) static void name##_register(void) \
    {                                                              \
        register_test(#name, NULL, name##_call, NULL);             \
    }                                                              \
    static void name(void)

/* One test for each row of an array whose elements have a `name`. The body sees it as `row`. */
#define TABLE(test, rows)                                                  \
    static void test(const typeof((rows)[0]) *row);                        \
    static void test##_call(void **state)                                  \
    {                                                                      \
        test(*state);                                                      \
    }                                                                      \
    __attribute__((constructor)) static void test##_register(void)         \
    {                                                                      \
        for (size_t i = 0; i < COUNT(rows); i++)                           \
            register_test(#test, (rows)[i].name, test##_call, &(rows)[i]); \
    }                                                                      \
    static void test(const typeof((rows)[0]) *row)

_Noreturn void give_up(const char *file, int line, const char *pattern, ...) PRINTF(3);
_Noreturn void skip_because(const char *reason);
#define EXPECT(condition, ...) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_IN(text, part)                                                \
    do {                                                                     \
        const char *searched = (text);                                       \
        EXPECT(strstr(searched, part), "no \"%s\" in:\n%s", part, searched); \
    } while (0)
#define EXPECT_NOT_IN(text, part)                                             \
    do {                                                                      \
        const char *searched = (text);                                        \
        EXPECT(!strstr(searched, part), "\"%s\" is in:\n%s", part, searched); \
    } while (0)
/* For a function that fills an Error called err. */
#define EXPECT_OK(call) EXPECT(call, "%s", err.message)

/* It is freed when the test ends. */
Arena *test_arena(void);
const char *format(const char *pattern, ...) PRINTF(1);
/* A path in the repository. */
const char *repository(const char *path);
void put(const char *path, const char *text);
void put_bytes(const char *path, Str bytes);
const char *slurp(const char *path);
/* Copies a file or a folder of the repository to the same path here. */
void borrow(const char *path);
/* Equal for folders with the same names and contents. */
const char *fingerprint(const char *folder);
/* Replaces every `from` in the file, which must have one. */
void edit(const char *path, const char *from, const char *to);

typedef struct {
    int status;
    const char *out, *err;
    const json_t *json; /* Standard output, if it is one JSON value. */
    long memory_kib;
} Result;

/* Skips the test if the host cannot be set up. */
Result await(Process process);
const char *gauntlet_path(void);

Process start_gauntlet(Launch how, const char *const *arguments);
#define TOOL(...) await(process_start((Launch){0}, WORDS(__VA_ARGS__)))
#define GAUNTLET_AS(how, ...) await(start_gauntlet(how, WORDS(__VA_ARGS__)))
#define GAUNTLET(...) GAUNTLET_AS((Launch){0}, __VA_ARGS__)

Result check_status(Result result, int status, const char *file, int line);
#define EXPECT_STATUS(result, status) check_status(result, status, __FILE__, __LINE__)
/* Runs gauntlet and checks its exit status. */
#define EXPECT_EXIT(status, ...) EXPECT_STATUS(GAUNTLET(__VA_ARGS__), status)

/* The value at a path such as "submissions.0.verdict". It must be there. */
const json_t *value_at(Result result, const char *path);
/* A string as it is, and anything else as JSON. */
const char *at(Result result, const char *path);
double number_at(Result result, const char *path);
void check_at(Result result, const char *path, const char *text, const char *file, int line);
#define EXPECT_AT(result, path, text) check_at(result, path, text, __FILE__, __LINE__)

size_t cached_builds(const char *cache);
/* Skips the test unless the program is on the PATH. */
void need(const char *name);
/* The problem `sum`, with the one case "1 2" and these lines added to its configuration. */
void make_sum(const char *settings);
/* The bundled problems' programs and configuration, with the cases of this one. */
void borrow_problem(const char *name);
extern const char SUM_IN_C[];
