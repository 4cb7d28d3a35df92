#include "harness/harness.h"

#include "base/hash.h"
#include "harness/choice.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

const char SUM_IN_C[] =
    "#include <stdio.h>\n"
    "int main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

static Tests tests;
static Arena arena;
static ARRAY(json_t *) values;
static Text root, program;
static TempFolder suite_folder, test_folder;

void register_test(const char *name, const char *row_name, CMUnitTestFunction function,
                   const void *row)
{
    PUSH(&tests, (struct CMUnitTest){
                     .name = text_format("%s%s%s", name, row ? ": " : "", row ? row_name : ""),
                     .test_func = function,
                     .initial_state = (void *)row});
}

void give_up(const char *file, int line, const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    vfprintf(stderr, pattern, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void skip_because(const char *reason)
{
    printf("# skipped: %s\n", reason);
    skip();
    abort();
}

Arena *test_arena(void)
{
    return &arena;
}

const char *format(const char *pattern, ...)
{
    Buf text = {0};
    va_list arguments;

    va_start(arguments, pattern);
    buf_vprintf(&text, pattern, arguments);
    va_end(arguments);
    return arena_keep(&arena, buf_take(&text));
}

const char *repository(const char *path)
{
    return format("%s/%s", root, path);
}

void put_bytes(const char *path, Str bytes)
{
    AUTO(Text) parent = path_parent(path);
    Error err;

    unlink(path);
    EXPECT_OK(folder_make(parent, &err) && file_create(AT_FDCWD, path, bytes, 0644, &err));
}

void put(const char *path, const char *text)
{
    put_bytes(path, str(text));
}

const char *slurp(const char *path)
{
    Buf text = {0};
    Error err;

    EXPECT_OK(file_read(path, 64 * MIB, &text, &err));
    return arena_keep(&arena, buf_take(&text));
}

void borrow(const char *path)
{
    AUTO(Text) parent = path_parent(path);
    Error err;

    EXPECT_OK(folder_make(parent, &err));
    EXPECT_STATUS(TOOL("cp", "-R", repository(path), parent), 0);
}

const char *fingerprint(const char *folder)
{
    AUTO(Strings) names = {0};
    Hash hash = hash_start();
    Error err;

    EXPECT_OK(folder_walk(folder, &names, &err));
    FOR_EACH (name, &names) {
        hash_field(&hash, str(*name));
        hash_field(&hash, str(slurp(format("%s/%s", folder, *name))));
    }
    Digest digest = hash_finish(&hash);
    return format("%s", digest.hex);
}

void edit(const char *path, const char *from, const char *to)
{
    EXPECT_IN(slurp(path), from);
    put(path, arena_keep(&arena, text_replace(slurp(path), from, to)));
}

const char *gauntlet_path(void)
{
    return program;
}

Process start_gauntlet(Launch how, const char *const *arguments)
{
    AUTO(Strings) command = {0};

    strings_add(&command, program);
    while (*arguments)
        strings_add(&command, *arguments++);
    if (how.plain_user && geteuid() == 0) {
        size_t used = 0;
        while (how.environment[used])
            used++;
        how.environment[used] = format("GAUNTLET_CACHE=%s/plain/cache", suite_folder);
        EXPECT_STATUS(
            TOOL("chown", "-R", format("%d:%d", PLAIN_USER_ID, PLAIN_USER_ID), test_folder), 0);
    }
    return process_start(how, (const char *const *)strings_vector(&command));
}

Result await(Process process)
{
    Ending ending = process_finish(process);
    json_t *json = json_loadb(buf_text(&ending.out), ending.out.length, JSON_ALLOW_NUL, NULL);
    Result result = {ending.status, arena_keep(&arena, buf_take(&ending.out)),
                     arena_keep(&arena, buf_take(&ending.err)), json, ending.memory_kib};

    PUSH(&values, json);
    if (result.status == STATUS_HOST_UNAVAILABLE)
        skip_because("this machine cannot play that kind of host");
    EXPECT(!strstr(result.err, "Sanitizer") && !strstr(result.err, ": runtime error: "), "%s",
           result.err);
    return result;
}

Result check_status(Result result, int status, const char *file, int line)
{
    if (result.status != status)
        give_up(file, line, "exit status %d, not %d:\n%.3000s%.3000s", result.status, status,
                result.out, result.err);
    return result;
}

const json_t *value_at(Result result, const char *path)
{
    const json_t *value = result.json;
    int64_t index;

    for (Str rest = str(path), key; str_split(&rest, '.', &key);)
        value = str_to_int(key, &index) ? json_array_get(value, (size_t)index)
                                        : json_object_get(value, format("%.*s", STR_ARGS(key)));
    EXPECT(value, "no %s in:\n%.3000s%.3000s", path, result.out, result.err);
    return value;
}

const char *at(Result result, const char *path)
{
    const json_t *value = value_at(result, path);
    return json_is_string(value) ? json_string_value(value)
                                 : arena_keep(&arena, json_dumps(value, JSON_ENCODE_ANY));
}

void check_at(Result result, const char *path, const char *text, const char *file, int line)
{
    if (strcmp(at(result, path), text) != 0)
        give_up(file, line, "%s is %s, not %s, in:\n%.3000s", path, at(result, path), text,
                result.out);
}

double number_at(Result result, const char *path)
{
    EXPECT(json_is_number(value_at(result, path)), "%s is %s, not a number", path,
           at(result, path));
    return json_number_value(value_at(result, path));
}

size_t cached_builds(const char *cache)
{
    return strlen(TOOL("find", cache, "-type", "d", "-name", "program", "-printf", "x").out);
}

void need(const char *name)
{
    for (Str rest = str(getenv("PATH")), folder; str_split(&rest, ':', &folder);)
        if (access(format("%.*s/%s", STR_ARGS(folder), name), X_OK) == 0)
            return;
    skip_because(format("%s is not installed", name));
}

void make_sum(const char *settings)
{
    put("config.yaml", format("problems:\n  sum:\n%s", settings));
    put("cases/sum/1.in", "1 2\n");
    put("cases/sum/1.ans", "3\n");
}

void borrow_problem(const char *name)
{
    borrow("config.yaml");
    borrow("generator");
    borrow("reference");
    borrow(format("cases/%s", name));
}

static int enter_test(void **state)
{
    Error err;

    (void)state;
    return !temp_folder_make(format("%s/test-", suite_folder), &test_folder, &err) ||
           chdir(test_folder) != 0;
}

static int leave_test(void **state)
{
    int failed = chdir(root);

    (void)state;
    temp_folder_remove(&test_folder);
    while (values.count)
        json_decref(values.items[--values.count]);
    arena_free(&arena);
    return failed;
}

/* The binary is copied to where a plain user can reach it. */
static bool open_suite(const char *binary)
{
    const char *temporary = getenv("TMPDIR");
    Error err;

    root = path_resolve(".");
    if (!binary || !temp_folder_make(format("%s/gauntlet-tests-", temporary ? temporary : "/tmp"),
                                     &suite_folder, &err))
        return false;
    program = path_join(suite_folder, "gauntlet");
    const char *plain = format("%s/plain", suite_folder);
    AUTO(Ending) copied =
        process_finish(process_start((Launch){0}, WORDS("install", binary, program)));
    setenv("GAUNTLET_BUNDLED", root, 1);
    unsetenv("NO_COLOR");
    unsetenv("FORCE_COLOR");
    unsetenv("PYTHONPATH");
    setenv("XDG_CONFIG_HOME", suite_folder, 1);
    setenv("GAUNTLET_CACHE", format("%s/cache", suite_folder), 0);
    setenv("PATH", format("%s:%s", suite_folder, getenv("PATH")), 1);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* So that a test can see what outlives the judge. */
    signal(SIGPIPE, SIG_IGN);
    umask(022);
    return copied.status == 0 && chmod(suite_folder, 0755) == 0 && mkdir(plain, 0755) == 0 &&
           (geteuid() != 0 || chown(plain, PLAIN_USER_ID, PLAIN_USER_ID) == 0);
}

int main(int argc, char **argv)
{
    AUTO(Buf) slow_list = {0};
    const char *half = getenv("TESTS");
    Error err;

    if (half && *half &&
        !(file_read(SLOW_LIST, MIB, &slow_list, &err) &&
          tests_choose(&tests, path_name(argv[0]), buf_view(&slow_list), half, &err))) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    if (!open_suite(getenv("GAUNTLET"))) {
        fprintf(stderr, "usage, from the repository's root: GAUNTLET=build/gauntlet %s [PATTERN]\n",
                argv[0]);
        return 2;
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    FOR_EACH (test, &tests) {
        test->setup_func = enter_test;
        test->teardown_func = leave_test;
    }
    int failed = _cmocka_run_group_tests(path_name(argv[0]), tests.items, tests.count, NULL, NULL);
    temp_folder_remove(&suite_folder);
    return failed != 0;
}
