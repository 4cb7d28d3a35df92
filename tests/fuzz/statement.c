/* A text is a statement. If it gives a description, that parses and accepts every sample. */
#include "fuzz/targets.h"

#include "description/parse.h"
#include "description/validate.h"
#include "statement/reading/formulas.h"
#include "statement/reading/statement.h"

/* In any language, each formula's rule has its words, and its row if it is a subtask's. */
static void read_formulas(const StatementFile *file, Arena *arena)
{
    Page page;
    Error err;

    if (!page_read_any_language(file->name, file->bytes, arena, &page, &err))
        return;
    Formulas formulas = formulas_read(&page, arena);
    FOR_EACH (rule, &formulas.rules)
        HOLDS(rule->left && rule->quote && rule->row < (int)formulas.row_points.count);
}

int fuzz_statement(const uint8_t *data, size_t size)
{
    AUTO(Arena) arena = {0};
    const StatementFile file = {.name = "s", .bytes = {(const char *)data, size}};
    const Description *description;
    Statement statement;
    Error err;

    read_formulas(&file, &arena);
    if (!statement_read(&file, &arena, &statement, &err)) {
        HOLDS(err.kind == ERROR_USAGE && text_starts_with(err.message, "s"));
        return 0;
    }
    HOLDS(description_parse((DescriptionText){statement.description, "d", {1, 1}}, NULL, &arena,
                            &description, &err));
    FOR_EACH (sample, &statement.page.samples) {
        AUTO(Instance) instance = instance_new(description);
        HOLDS(description_validate(&instance, str(sample->input), NULL));
    }
    return 0;
}
