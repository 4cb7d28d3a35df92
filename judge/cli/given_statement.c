#include "cli/given_statement.h"

#include "base/clock.h"
#include "statement/reading/file.h"

#include <math.h>

/* A statement names none, and a right answer of a million lines passes the usual one. */
enum { STATEMENT_OUTPUT_LIMIT = 64 * MIB };

/* A draft is the user's to finish, with rules or as a description of their own. */
static bool advise(const Statement *statement, Error *err)
{
    enum { ROOM_FOR_ADVICE = 300 };
    AUTO(Text) reason =
        str_copy(str_head(str(err->message), sizeof err->message - ROOM_FOR_ADVICE));

    if (statement->page.is_interactive)
        return error_usage(err,
                           "%s\nDescribe what the interactor reads with --input DESCRIPTION, "
                           "and give --interactor FILE",
                           reason);
    if (statement->lacks_rules)
        return error_usage(err,
                           "%s\nAdd what is missing, as in --where '1 <= n <= 100'; or mend "
                           "the draft, and give it as --input",
                           reason);
    if (statement->draft)
        return error_usage(err, "%s\nMend the draft, and give it as --input", reason);
    if (statement->page.sections[SECTION_STORY].count ||
        statement->page.sections[SECTION_INPUT].count)
        return error_usage(err,
                           "%s\nWrite a description and give it as --input; `gauntlet "
                           "describe FILE...` infers a start from sample inputs",
                           reason);
    return false;
}

bool given_statement_read(GivenStatement *given, const Options *options, Error *err)
{
    Arena *arena = &given->arena;

    if (!strcmp(options->statement, "-") && strings_contain(&options->operands, "-"))
        return error_usage(err, "standard input cannot be both the statement and an input");
    if (options->rules.count)
        given->file.more_rules = arena_keep(arena, strings_join(&options->rules, "\n"));
    return statement_file_load(options->statement, arena, &given->file, err) &&
           (statement_read(&given->file, arena, &given->read, err) || advise(&given->read, err));
}

bool given_statement_take_settings(const GivenStatement *given, const Options *options,
                                   Problem *problem, Arena *arena, Error *err)
{
    const Page *page = &given->read.page;
    Answers answers = given->read.answers;

    if (page->time_limit > 0 && !options->time_limit)
        problem->limits.time = llround(page->time_limit * SECOND);
    if (page->memory_limit && !options->memory_limit)
        problem->limits.memory = page->memory_limit;
    if (!options->output_limit)
        problem->limits.output = STATEMENT_OUTPUT_LIMIT;
    if (options->comparisons.count || options->checker || options->interactor)
        return true;
    problem->checker_needed = answers.several;
    problem->no_solution = answers.no_solution;
    if (options->tolerance) {
        problem->comparison.ignore_case = answers.ignores_case;
        return true;
    }
    AUTO(Strings) words = answers_comparison_words(&answers);
    return !words.count || comparison_from_words(&words, &problem->comparison, arena, err);
}
