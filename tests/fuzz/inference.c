/* A text is an input, and what is inferred from it must be a description. */
#include "fuzz/targets.h"

#include "description/infer/infer.h"
#include "description/parse.h"

int fuzz_inference(const uint8_t *data, size_t size)
{
    enum { LONGEST = 100, MODES = 4 };
    AUTO(Examples) examples = {0};
    AUTO(Buf) text = {0};
    AUTO(Arena) arena = {0};
    const Description *description;
    Error err;

    examples_add(&examples, "input", (Str){(const char *)data, MIN(size, LONGEST)});
    HOLDS(!description_infer(&examples, (InferMode)(size % MODES), &text, &err) ||
          description_parse((DescriptionText){buf_text(&text), "d", {1, 1}}, NULL, &arena,
                            &description, &err));
    return 0;
}
