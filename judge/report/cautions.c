#include "report/cautions.h"

#include "report/terminal.h"

void cautions_print_unread(const Problem *problem, bool shows_an_input)
{
    if (!problem->unread.count || problem->is_guessed)
        return;
    paint(STYLE_YELLOW, "%s may break what was not understood in the statement:\n",
          shows_an_input ? "This input" : "The inputs");
    FOR_EACH (sentence, &problem->unread)
        say_block(STYLE_PLAIN, "    ", str(*sentence), 0);
    say("\n");
}

void cautions_store(const Problem *problem, json_t *object)
{
    if (!problem->is_from_statement && !problem->checker_needed)
        return;
    json_put(object, "unread", json_texts(&problem->unread));
    json_put(object, "checker_needed", json_text(problem->checker_needed));
}
