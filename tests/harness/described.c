#include "harness/described.h"

#include "harness/harness.h"

#include "description/parse.h"
#include "description/validate.h"
#include "description/write.h"

static bool parse(const char *text, const char *more, const Description **description, Error *err)
{
    return description_parse((DescriptionText){text, "d", {1, 1}},
                             more ? &(DescriptionText){more, "more", {1, 1}} : NULL, test_arena(),
                             description, err);
}

const FillPlan *plan_with(const char *description, const char *more)
{
    const Description *parsed;
    Error err;

    EXPECT_OK(parse(description, more, &parsed, &err));
    return fill_plan_make(parsed);
}

const FillPlan *plan_of(const char *description)
{
    return plan_with(description, NULL);
}

const FillPlan *plan_of_fixture(const char *name)
{
    return plan_of(slurp(repository(format("tests/fixtures/descriptions/%s", name))));
}

const char *refusal_of(const char *description)
{
    const Description *parsed;
    Error err;

    EXPECT(!parse(description, NULL, &parsed, &err), "this is not refused:\n%s", description);
    return format("%s", err.message);
}

bool accepts(const FillPlan *plan, const char *input)
{
    AUTO(Instance) instance = instance_new(plan->description);

    return description_validate(&instance, str(input), NULL);
}

const char *objection_to(const FillPlan *plan, const char *input)
{
    AUTO(Instance) instance = instance_new(plan->description);
    AUTO(Buf) objection = {0};
    bool is_valid = description_validate(&instance, str(input), &objection);

    EXPECT(is_valid == !objection.length, "the verdict does not go with \"%s\" for:\n%s",
           buf_text(&objection), input);
    return format("%s", buf_text(&objection));
}

char *text_of(const Instance *instance)
{
    AUTO(Buf) text = {0};

    instance_write(instance, &text);
    return arena_keep(test_arena(), text_copy(buf_text(&text)));
}

static char *generate(const FillPlan *plan, Draw draw, const char **hindrance)
{
    AUTO(Instance) instance = {0};
    Error err;

    EXPECT_OK(description_generate(plan, draw, &instance, hindrance, &err));
    return text_of(&instance);
}

char *generated(const FillPlan *plan, Draw draw)
{
    return generate(plan, draw, NULL);
}

char *generated_in_full(const FillPlan *plan, Draw draw)
{
    const char *hindrance;
    char *input = generate(plan, draw, &hindrance);

    EXPECT(!hindrance, "%s made %s smaller with seed %d:\n%s", hindrance,
           draw.family ? draw.family : "mixed", (int)draw.seed, input);
    return input;
}

const char *failure_to_generate(const FillPlan *plan, Draw draw)
{
    AUTO(Instance) instance = {0};
    Error err;

    EXPECT(!description_generate(plan, draw, &instance, NULL, &err), "it made:\n%s",
           text_of(&instance));
    return format("%s", err.message);
}

Strings edits_of(const FillPlan *plan, EditKind kind, const char *input, int64_t start,
                 int64_t count)
{
    AUTO(Strings) edited = {0};
    Strings changed = {0};

    editor_edit_structure(plan, kind, str(input), start, count, &edited);
    FOR_EACH (text, &edited)
        if (*text && strcmp(*text, input) != 0)
            strings_add(&changed, *text);
    return changed;
}

static bool is_simpler(const char *text, const char *than)
{
    return strlen(text) != strlen(than) ? strlen(text) < strlen(than) : strcmp(text, than) < 0;
}

char *shrunk(const FillPlan *plan, const char *input, FailsOn *fails, const void *context)
{
    char *best = text_copy(input);

    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int64_t position = 0;;) {
            AUTO(Strings) page = {0};
            editor_edit_structure(plan, EDIT_SIMPLIFY, str(best), position, 1, &page);
            if (!page.count)
                break;
            char *candidate = page.items[0];
            if (candidate && (!fails || fails(candidate, context)) && is_simpler(candidate, best)) {
                free(best);
                best = text_copy(candidate);
                has_improved = true;
            } else {
                position++;
            }
        }
    }
    return arena_keep(test_arena(), best);
}

void expect_valid_throughout(const FillPlan *plan, int seeds, size_t most_shrunk,
                             ExpectValid *expect_valid, const void *context)
{
    enum { EDITS = 6 };
    int changed = 0;

    for (int seed = 0; seed < seeds; seed++) {
        char *input =
            generated_in_full(plan, (Draw){NULL, seed, seed % 4 ? 10 + seed * 7 % 90 : 100});
        expect_valid(input, context);
        AUTO(Strings) smaller = edits_of(plan, EDIT_SIMPLIFY, input, seed, EDITS);
        AUTO(Strings) varied = edits_of(plan, EDIT_VARY, input, seed, EDITS);
        FOR_EACH (text, &smaller)
            expect_valid(*text, context);
        FOR_EACH (text, &varied)
            expect_valid(*text, context);
        changed += (int)varied.count;
        if (seed % 8)
            continue;
        input = shrunk(plan, input, NULL, NULL);
        expect_valid(input, context);
        EXPECT(strlen(input) <= most_shrunk, "shrinking stops at:\n%s", input);
    }
    EXPECT(changed > seeds * EDITS / 4, "only %d edits", changed);
}
