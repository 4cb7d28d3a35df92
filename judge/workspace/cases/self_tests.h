/* The tests of a problem's own validators and checker, in reference/NAME/self_tests. The folders
 * and their settings are those of the ICPC package format. */
#pragma once

#include "workspace/config/config.h"

/* Below reference/NAME. */
#define SELF_TESTS_FOLDER "self_tests"
#define ANSWER_VALIDATORS_FOLDER "answer_validators"
/* Maps patterns for stored cases to the answer validators' arguments. */
#define ANSWER_FLAGS_FILE SELF_TESTS_FOLDER "/answer_validator_args.yaml"

#define ANY_INPUT_KEY "input_may_be_invalid"

typedef enum {
    SELF_TEST_INVALID_INPUT,
    SELF_TEST_VALID_INPUT,
    SELF_TEST_INVALID_ANSWER,
    SELF_TEST_INVALID_OUTPUT,
    SELF_TEST_VALID_OUTPUT,
    SELF_TEST_CHECKER_FAILURE, /* The checker must give no verdict, as testlib's `_fail` does. */
    SELF_TEST_KIND_COUNT
} SelfTestKind;

typedef struct {
    const char *folder;
    bool has_answer, has_output;
    bool is_in_format; /* Else it is Polygon's. */
} SelfTestKindInfo;

extern const SelfTestKindInfo SELF_TEST_KINDS[SELF_TEST_KIND_COUNT];

typedef struct {
    SelfTestKind kind;
    const char *name;                    /* Such as invalid_input/low. */
    const char *input, *answer, *output; /* Paths. The last two are NULL if there is none. */
    CaseSettings settings;
    const Node *answer_flags, *description; /* Or NULL. */
    bool input_may_be_invalid;
    /* An earlier release kept it among the package's files, without the flags that it inherits. */
    bool may_lack_flags;
} SelfTest;

typedef struct {
    Arena arena;
    ARRAY(SelfTest) tests;
    Strings strays; /* The paths of files that belong to no test. */
    const Node *answer_flags;
} SelfTests;

/* The path of reference/NAME/name. */
char *problem_own_path(const Config *config, const Problem *problem, const char *name);
/* The path of one of the files under `package`, or NULL if it has none. */
char *problem_kept_path(const Config *config, const Problem *problem, const char *name);

/* By its folder's name, which may be in the plural. */
bool self_test_kind_named(Str folder, SelfTestKind *kind);
bool self_tests_read(SelfTests *set, const Config *config, const Problem *problem, Error *err);
/* The answer validators' arguments for a stored case, or NULL. */
const Node *self_tests_answer_flags(const SelfTests *set, const char *case_name);
void self_tests_free(SelfTests *set);
DEFINE_AUTO(SelfTests, self_tests_free)
