/* A text is a description, and what follows a NUL is an input to it. */
#include "fuzz/targets.h"

#include "description/generate/generate.h"
#include "description/parse.h"
#include "description/ranges.h"
#include "description/validate.h"
#include "description/write.h"
#include "search/engine/editor.h"

static bool is_valid(const Description *description, Str text)
{
    AUTO(Instance) instance = instance_new(description);
    AUTO(Buf) objection = {0};
    AUTO(Buf) again = {0};

    if (!description_validate(&instance, text, &objection)) {
        HOLDS(is_digit(buf_text(&objection)[0]));
        return false;
    }
    instance_write(&instance, &again);
    AUTO(Instance) read_again = instance_new(description);
    HOLDS(description_validate(&read_again, buf_view(&again), NULL));
    return true;
}

static bool is_small(const Description *description)
{
    for (int i = 0; i < description->scope_count; i++) {
        Interval values[MOST_VARIABLES];
        for (int v = 0; v < description->variable_count; v++)
            values[v] = (Interval){description->variables[v].range.low,
                                   MIN(description->variables[v].range.high,
                                       description->variables[v].range.low + 12)};
        if (range_of(&(Ranges){description, values, .active = NONE}, description->scopes[i].count)
                .high > 30)
            return false;
    }
    return true;
}

int fuzz_description(const uint8_t *data, size_t size)
{
    Str bytes = {(const char *)data, size};
    AUTO(Text) text = str_copy(bytes);
    AUTO(Arena) arena = {0};
    AUTO(Instance) instance = {0};
    AUTO(Buf) input = {0};
    AUTO(Strings) edited = {0};
    const Description *description;
    Error err;

    if (!description_parse((DescriptionText){text, "d", {1, 1}}, NULL, &arena, &description,
                           &err)) {
        HOLDS(err.kind == ERROR_USAGE && text_starts_with(err.message, "d:") &&
              is_digit(err.message[2]));
        return 0;
    }
    is_valid(description, str_skip(bytes, strlen(text) + 1));
    const FillPlan *plan = fill_plan_make(description);
    if (!is_small(description) ||
        !description_generate(plan, (Draw){NULL, (int64_t)size, size_for_reach(plan, 3)}, &instance,
                              NULL, &err))
        return 0;
    instance_write(&instance, &input);
    HOLDS(is_valid(description, buf_view(&input)));
    for (EditKind kind = EDIT_SIMPLIFY; kind <= EDIT_VARY; kind++)
        editor_edit_structure(plan, kind, buf_view(&input), 0, MOST_MIRRORS, &edited);
    FOR_EACH (candidate, &edited)
        HOLDS(!*candidate || is_valid(description, str(*candidate)));
    return 0;
}
