#include "package/polygon/self_tests.h"

#include "base/files.h"
#include "workspace/cases/self_tests.h"
#include "workspace/config/emit.h"

#define VALIDATORS "(assets/validators/validator | assets/validator)"

static const struct {
    const char *verdict;
    SelfTestKind kind;
} VERDICTS[] = {{"valid", SELF_TEST_VALID_INPUT},
                {"invalid", SELF_TEST_INVALID_INPUT},
                {"ok", SELF_TEST_VALID_OUTPUT},
                {"wrong-answer", SELF_TEST_INVALID_OUTPUT},
                {"presentation-error", SELF_TEST_INVALID_OUTPUT},
                {"crashed", SELF_TEST_CHECKER_FAILURE}};

static const struct {
    const char *pattern, *extension;
} FILES[] = {{"input-path-pattern", ".in"},
             {"answer-path-pattern", ".ans"},
             {"output-path-pattern", ".out"}};

static bool kind_of(const char *verdict, bool is_checkers, SelfTestKind *kind)
{
    for (size_t i = 0; i < COUNT(VERDICTS); i++) {
        *kind = VERDICTS[i].kind;
        if (!strcmp(verdict, VERDICTS[i].verdict))
            return SELF_TEST_KINDS[*kind].has_output == is_checkers;
    }
    return false;
}

/* Polygon runs on Windows, where testlib wants lines to end in CRLF. Here it wants LF. */
static bool take_file(Polygon *polygon, const char *from, const char *to, Error *err)
{
    AUTO(Buf) text = {0};
    size_t kept = 0;

    if (!file_read(contents_find(polygon->files, from)->location, 256 * MIB, &text, err))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] != '\r' || text.data[i + 1] != '\n')
            text.data[kept++] = text.data[i];
    buf_resize(&text, kept);
    return contents_write(polygon->files, "reference", to, &text, err);
}

static bool write_settings(Polygon *polygon, xmlNode *test, bool is_checkers, const char *start,
                           Error *err)
{
    static const char *const options[][2] = {{"@testset", "--testset"}, {"@group", "--group"}};
    AUTO(Text) path = text_format("%s.yaml", start);
    AUTO(Json) settings = json_object();
    AUTO(Strings) arguments = {0};
    AUTO(Buf) text = {0};

    for (size_t i = 0; i < COUNT(options); i++) {
        const char *value = xml_text(&polygon->xml, test, options[i][0]);
        if (*value)
            strings_add_all(&arguments, STRINGS((char *)options[i][1], (char *)value));
    }
    if (arguments.count)
        json_put(settings, is_checkers ? "output_validator_args" : "input_validator_args",
                 json_texts(&arguments));
    if (is_checkers)
        json_put(settings, ANY_INPUT_KEY, json_true());
    if (!json_object_size(settings))
        return true;
    yaml_emit(settings, &text);
    return contents_write(polygon->files, "reference", path, &text, err);
}

/* Fails with the reason why the test cannot be had. */
static bool find_files(Polygon *polygon, xmlNode *testset, size_t number, size_t count,
                       Strings *paths, Error *err)
{
    for (size_t i = 0; i < count; i++) {
        AUTO(Text) path = NULL;
        if (!polygon_path_in(polygon, testset, FILES[i].pattern, number, &path, err))
            return false;
        if (!contents_find(polygon->files, path))
            return error_usage(err, "the package lacks %s", path);
        strings_add(paths, path);
    }
    return true;
}

/* `owner` is "checker", or names one of the validators. */
static bool import_testset(Polygon *polygon, xmlNode *testset, const char *owner, Error *err)
{
    XmlNodes tests = xml_select(&polygon->xml, testset, "tests/test");
    bool is_checkers = !strcmp(owner, "checker"),
         has_several = xml_select(&polygon->xml, polygon->problem, VALIDATORS).count > 1;

    for (size_t number = 1; number <= tests.count; number++) {
        xmlNode *test = tests.items[number - 1];
        const char *verdict = xml_text(&polygon->xml, test, "@verdict");
        AUTO(Text) title = text_format("test %zu of the %s", number, owner);
        AUTO(Strings) paths = {0};
        SelfTestKind kind;
        Error why;
        if (!kind_of(verdict, is_checkers, &kind))
            error_record(&why, ERROR_USAGE, "its verdict \"%s\" is unknown", verdict);
        else if (kind == SELF_TEST_VALID_INPUT && has_several)
            error_record(&why, ERROR_USAGE, "it need not be valid for the other validators");
        else if (find_files(polygon, testset, number, is_checkers ? COUNT(FILES) : 1, &paths, &why))
            *why.message = '\0';
        if (*why.message) {
            imported_leave_unchecked(polygon->files->imported, title, text_copy(why.message));
            continue;
        }
        AUTO(Text) start = text_format(SELF_TESTS_FOLDER "/%s/%s-%02zu",
                                       SELF_TEST_KINDS[kind].folder, owner, number);
        for (size_t i = 0; i < paths.count; i++) {
            AUTO(Text) target = text_format("%s%s", start, FILES[i].extension);
            if (!take_file(polygon, paths.items[i], target, err))
                return false;
        }
        if (!write_settings(polygon, test, is_checkers, start, err))
            return false;
    }
    return true;
}

bool polygon_import_self_tests(Polygon *polygon, Error *err)
{
    XmlNodes checkers = xml_select(&polygon->xml, polygon->problem, "assets/checker/testset"),
             validators = xml_select(&polygon->xml, polygon->problem, VALIDATORS "/testset");

    for (size_t i = 0; i < validators.count; i++) {
        AUTO(Text) owner = i ? text_format("validator%zu", i + 1) : text_copy("validator");
        if (!import_testset(polygon, validators.items[i], owner, err))
            return false;
    }
    return !checkers.count || import_testset(polygon, checkers.items[0], "checker", err);
}
