/* The streaming comparators against plain ones that hold both texts. */
#include "fuzz/targets.h"

#include "run/trial/compare.h"

static bool same_tokens(Str a, Str b)
{
    for (;;) {
        Str first = {0}, second = {0};
        bool more = str_token(&a, &first);
        if (more != str_token(&b, &second) || (more && !str_equal(first, second)))
            return false;
        if (!more)
            return true;
    }
}

static bool passes(Comparison how, const Blob *answer, const Blob *output)
{
    AUTO(Buf) reason = {0};
    Error err;
    bool same;

    HOLDS(compare_texts(&how, answer, output, &same, &reason, &err));
    HOLDS(same == (reason.length == 0));
    return same;
}

int fuzz_compare(const uint8_t *data, size_t size)
{
    Str output_text = {(const char *)data, size}, answer_text = {0};
    AUTO(Blob) answer = {0};
    AUTO(Blob) output = {0};

    str_split(&output_text, '|', &answer_text);
    blob_set(&answer, answer_text);
    blob_set(&output, output_text);
    bool identical = str_equal(answer_text, output_text),
         tokens = passes((Comparison){0}, &answer, &output);
    HOLDS(passes((Comparison){.exact = true}, &answer, &output) == identical);
    HOLDS(tokens == (identical || same_tokens(str_skip_bom(answer_text), output_text)));
    /* A looser rule accepts no less. */
    HOLDS(passes((Comparison){.ignore_case = true}, &answer, &output) || !tokens);
    HOLDS(passes((Comparison){.floats = true, .absolute = 1e-3}, &answer, &output) || !tokens);
    HOLDS(passes((Comparison){.prompts = true}, &answer, &output) || !tokens);
    return 0;
}
