#include "workspace/cases/sample_json.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/json.h"
#include "base/unicode.h"
#include "workspace/cases/pairing.h"
#include "workspace/config/fields.h"

#include <math.h>

enum { MOST_BYTES = 256 * MIB };

static bool is_absent(const json_t *value)
{
    return !value || json_is_null(value);
}

static bool read_text(const json_t *value, const char *key, Buf *text, Error *err)
{
    if (is_absent(value))
        return true;
    if (!json_is_string(value))
        return error_usage(err, "\"%s\" must be a string", key);
    Str rest = str_skip_bom((Str){json_string_value(value), json_string_length(value)}), line;
    while (str_split(&rest, '\n', &line)) {
        line.length -= line.length && line.data[line.length - 1] == '\r';
        buf_append(text, line);
        buf_push(text, '\n');
    }
    return true;
}

/* FastOlympicCoding, for Sublime Text, has "test" and a list of "correct_answers". */
static bool read_test(const json_t *value, JsonTest *test, Error *err)
{
    const char *key = json_object_get(value, "test") ? "test" : "input";
    const json_t *answers = json_object_get(value, "correct_answers");

    if (!json_object_get(value, key))
        return error_usage(err, "it has no \"input\"");
    if (!read_text(json_object_get(value, key), key, &test->input, err) ||
        !(json_array_size(answers) == 1
              ? read_text(json_array_get(answers, 0), "correct_answers", &test->answer, err)
              : read_text(json_object_get(value, "output"), "output", &test->answer, err)))
        return false;
    if (!str_trim(buf_view(&test->answer)).length)
        buf_free(&test->answer);
    return true;
}

static bool read_limit(const json_t *root, const char *key, int64_t unit, int64_t *limit,
                       Error *err)
{
    const json_t *value = json_object_get(root, key);
    double amount = json_number_value(value);

    if (!is_absent(value) && (!json_is_number(value) || amount < 0 || amount > 1e8))
        return error_usage(err, "\"%s\" must be a number of %s, from 0 to 1e8", key,
                           unit == MIB ? "megabytes" : "milliseconds");
    *limit = (int64_t)ceil(amount) * unit;
    return true;
}

static bool read_file_name(const json_t *root, const char *key, char **name, Error *err)
{
    const json_t *stream = json_object_get(root, key);

    if (!str_is(str(json_text_at(stream, "type")), "file"))
        return true;
    *name = json_copy_at(stream, "fileName");
    return (*name && name_is_plain(*name)) ||
           error_usage(err, "the \"fileName\" of \"%s\" must be " PLAIN_NAME_RULE, key);
}

static bool read_problem(SampleJson *samples, const json_t *root, Error *err)
{
    const json_t *tests = json_is_array(root) ? root : json_object_get(root, "tests");

    if (!json_is_array(tests))
        return error_usage(err, "it has no list of \"tests\", as the files of Competitive "
                                "Companion and CPH have");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        PUSH(&samples->tests, (JsonTest){0});
        if (!read_test(json_array_get(tests, i), &samples->tests.items[i], err))
            return error_wrap(err, "test %zu", i + 1);
    }
    samples->is_interactive = json_is_true(json_object_get(root, "interactive"));
    samples->has_input_pattern =
        str_is(str(json_text_at(json_object_get(root, "input"), "type")), "regex");
    if (str(json_text_at(root, "customCheckerPath")).length)
        samples->checker = json_copy_at(root, "customCheckerPath");
    return read_limit(root, "timeLimit", MILLISECOND, &samples->time_limit, err) &&
           read_limit(root, "memoryLimit", MIB, &samples->memory_limit, err) &&
           (samples->has_input_pattern ||
            (read_file_name(root, "input", &samples->input_file, err) &&
             read_file_name(root, "output", &samples->output_file, err)));
}

bool sample_json_parse(SampleJson *samples, Str bytes, const char *name, Error *err)
{
    AUTO(Buf) text = {0};
    json_error_t fault;

    utf8_from_file(&text, bytes);
    Str start = str_trim(buf_view(&text));
    if (!text_matches(name, "\\.(json|prob)$") && !str_take_prefix(&start, "{") &&
        !str_take_prefix(&start, "["))
        return error_usage(err,
                           "%s is neither a folder, a zip nor JSON. For a file such as 1.in, "
                           "name the folder that has it and its answer",
                           name);
    AUTO(Json) root = json_loadb(text.data, text.length,
                                 JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        return error_usage(err, "%s:%d:%d: %s", name, fault.line, fault.column, fault.text);
    return read_problem(samples, root, err) || error_wrap(err, "%s", name);
}

bool sample_json_read(SampleJson *samples, const char *path, Error *err)
{
    AUTO(Buf) bytes = {0};

    return (file_read(path, MOST_BYTES, &bytes, err) || error_blame(err, ERROR_USAGE)) &&
           sample_json_parse(samples, buf_view(&bytes), path, err);
}

static bool list_candidates(const char *folder, Strings *paths, Error *err)
{
    AUTO(Strings) names = {0};

    if (path_is_folder(folder) && !folder_list(folder, &names, err))
        return false;
    FOR_EACH (name, &names)
        if ((**name != '.' && text_ends_with(*name, ".json")) || text_ends_with(*name, ".prob") ||
            text_ends_with(*name, ":tests") || text_ends_with(*name, "__tests"))
            PUSH(paths, path_join(folder, *name));
    return true;
}

/* For a.cpp, CPH writes .a.cpp_HASH.prob, and FastOlympicCoding a.cpp:tests or a.cpp__tests. */
static bool is_saved_for(const char *path, const Strings *programs)
{
    FOR_EACH (program, programs) {
        Str rest = str(path_name(path));
        str_take_prefix(&rest, ".");
        if (str_take_prefix(&rest, path_name(*program)) &&
            text_matches(rest.data, "^(_[0-9a-f]+\\.prob|:tests|__tests)$"))
            return true;
    }
    return false;
}

static bool has_case_files(const char *folder)
{
    AUTO(Strings) files = {0};
    AUTO(Strings) unused = {0};
    StoredCases cases = {0};
    Error told_later;
    bool has_some = !folder_walk(folder, &files, &told_later) ||
                    !cases_pair(&files, &cases, &unused, &told_later) || cases.count;

    FOR_EACH (item, &cases)
        stored_case_free(item);
    free(cases.items);
    return has_some;
}

bool sample_json_find(const char *folder, const Strings *programs, Text *path, Error *err)
{
    AUTO(Text) hidden = path_join(folder, ".cph");
    AUTO(Strings) all = {0};
    AUTO(Strings) named = {0};

    if (!list_candidates(folder, &all, err) || !list_candidates(hidden, &all, err))
        return false;
    FOR_EACH (candidate, &all)
        if (is_saved_for(*candidate, programs))
            strings_add(&named, *candidate);
    if (!all.count || (!named.count && has_case_files(folder)))
        return true;
    const Strings *meant = named.count ? &named : &all;
    AUTO(Text) list = strings_join(meant, ", ");
    if (meant->count > 1)
        return error_usage(err, "%s has several files of samples; give --cases one of them: %s",
                           folder, list);
    *path = text_copy(meant->items[0]);
    return true;
}

void sample_json_free(SampleJson *samples)
{
    FOR_EACH (test, &samples->tests) {
        buf_free(&test->input);
        buf_free(&test->answer);
    }
    free(samples->tests.items);
    free(samples->input_file);
    free(samples->output_file);
    free(samples->checker);
    *samples = (SampleJson){0};
}
