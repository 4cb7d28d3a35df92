#include "verify/group_checks.h"

#include "base/interrupt.h"
#include "grade/results/subtasks.h"
#include "run/problem/load_case.h"
#include "run/problem/validator.h"
#include "verify/constant_answers.h"

/* One wrong rule or argument may reject a whole group. Further cases are only listed. */
enum { MOST_HOLES_OF_GROUP = 3 };
enum { MOST_STATEMENT_BYTES = 1 * MIB };

/* How statements speak of subtasks, in lower case. */
#define SUBTASK_WORDS "sub-?task|test ?(case )?group|testfallsgrupp|sous-tâche|teilaufgabe|одзадач"

/* Of the groups that count the case, one whose arguments it has; else its folder. */
static char *name_its_group(const Subtasks *subtasks, size_t index, const CaseSettings *settings)
{
    const Subtask *best = NULL;

    for (size_t i = 0; i < subtasks->count; i++) {
        const Subtask *subtask = &subtasks->items[i];
        if (subtasks->scheme.members[index] >> i & 1 &&
            (!best || (case_settings_validate_alike(&subtask->settings, settings) &&
                       (!case_settings_validate_alike(&best->settings, settings) ||
                        subtask->count < best->count))))
            best = subtask;
    }
    return best ? text_copy(best->group->name) : path_parent(subtasks->scheme.cases.items[index]);
}

static void list_valid_groups(Roles *roles, const Subtasks *subtasks, const Case *item, Buf *out)
{
    AUTO(Strings) names = {0};

    for (size_t i = 0; i < subtasks->count; i++)
        if (case_is_valid_under(roles, item, &subtasks->items[i].settings))
            strings_add(&names, subtasks->items[i].group->name);
    AUTO(Text) listed = strings_join(&names, ", ");
    if (names.count)
        buf_printf(out, "It would be valid in the group%s %s.", names.count > 1 ? "s" : "", listed);
    else if (subtasks->count)
        buf_append(out, str("It is a valid input, but in none of the groups."));
    else
        buf_append(out, str("It is valid with other arguments, or with none."));
}

static char *describe_breach(const Problem *problem, const Case *item, const char *group,
                             const Validation *validation)
{
    Str said = str_trim(buf_view(&validation->said)), line = {0};
    AUTO(Strings) arguments = {0};
    const ProgramSpec *spec;

    if (validation->broken_group)
        return str_copy(said);
    for (size_t i = 0; !arguments.count && (spec = problem_program(problem, ROLE_VALIDATOR, i));
         i++)
        case_validator_arguments(&item->settings, spec->sources.items[0], &arguments);
    AUTO(Text) joined = strings_join(&arguments, " ");
    while (said.length) /* A traceback ends with its cause. */
        str_split(&said, '\n', &line);
    return text_format("it is rejected under the arguments of the group %s (%s): %.*s", group,
                       joined, STR_ARGS(str_trim(line)));
}

/* NULL while the group has room for another. */
static Hole *find_last_allowed(Holes *holes, const char *group)
{
    size_t count = 0;

    FOR_EACH (hole, holes)
        if (hole->kind == HOLE_WRONG_GROUP && !strcmp(hole->group, group) &&
            ++count == MOST_HOLES_OF_GROUP)
            return hole;
    return NULL;
}

static bool report_misplaced(Roles *roles, const Subtasks *subtasks, size_t index,
                             Verification *result, Error *err)
{
    const Problem *problem = roles->problem;
    const StoredCase *stored = &result->cases.cases.items[index];
    const Record *made = manifest_find(&result->cases.manifest, stored->stem);
    AUTO(Case) item = {0};
    AUTO(Validation) validation = {0};
    AUTO(Buf) detail = {0};

    if (!case_load(roles, &result->cases, stored, &item, err) ||
        !roles_validate(roles, &item, false, &validation, err))
        return error_wrap(err, "%s", stored->name);
    if (validation.valid)
        return error_judge(err, "%s: the validators have rejected it, and now accept it",
                           stored->name);
    AUTO(Text) group = validation.broken_group ? text_copy(validation.broken_group->name)
                                               : name_its_group(subtasks, index, &item.settings);
    Hole *hole = find_last_allowed(&result->holes, group);
    if (hole) {
        AUTO(Text) before = hole->detail;
        hole->detail = text_format("%s\n%s does not belong there either.", before, stored->name);
        return true;
    }
    list_valid_groups(roles, subtasks, &item, &detail);
    if (validation.broken_group && made && made->origin == ORIGIN_GENERATED && !made->generator &&
        problem_draws(problem))
        buf_append(&detail, str(" `gauntlet gen` draws it again, within the group's rules."));
    hole = holes_add(&result->holes, HOLE_WRONG_GROUP, stored->name,
                     describe_breach(problem, &item, group, &validation));
    hole->group = text_copy(group);
    hole->detail = buf_take(&detail);
    hole_set_input(hole, &item.input);
    strings_add_all(&hole->replay, STRINGS("validate", (char *)problem->name));
    PUSH(&hole->replay, case_shown_path(&result->cases, stored));
    return !interrupt_pending() || error_interrupted(err);
}

static bool speaks_of_subtasks(const Roles *roles, const Subtasks *subtasks)
{
    const char *statement = roles->problem->statement;
    AUTO(Text) path = statement ? path_join(roles->host->config->folder, statement) : NULL;
    AUTO(Buf) text = {0};
    Error unreadable;

    if (path && !file_read(path, MOST_STATEMENT_BYTES, &text, &unreadable))
        buf_resize(&text, 0);
    for (size_t i = 0; i < subtasks->count; i++)
        buf_printf(&text, "\n%s", subtasks->items[i].group->name);
    AUTO(Text) lower = text_without_nul(buf_view(&text));
    text_to_lower_case(lower);
    return text_matches(lower, SUBTASK_WORDS);
}

static bool is_all_or_nothing(const Subtask *subtask)
{
    return subtask->group->points > 0 && !subtask->group->per_case;
}

/* A validator may ignore its arguments, as many do with Polygon's --group. It does not if some
 * group rejects the largest input of another. Mostly the first run shows that. */
static bool arguments_matter(Roles *roles, const Subtasks *subtasks, const Verification *result,
                             bool *matter, Error *err)
{
    *matter = false;
    for (size_t i = 0; i < result->cases.cases.count; i++)
        *matter |= result->audits[i].is_misplaced;
    for (size_t other = subtasks->count; other-- && !*matter;) {
        AUTO(Case) item = {0};
        size_t largest = SIZE_MAX;
        for (size_t i = 0; i < subtasks->scheme.cases.count; i++)
            if (subtasks->scheme.members[i] >> other & 1 && !result->audits[i].flaw &&
                (largest == SIZE_MAX || subtasks->sizes[i] >= subtasks->sizes[largest]))
                largest = i;
        if (largest == SIZE_MAX)
            continue;
        if (!case_load(roles, &result->cases, &result->cases.cases.items[largest], &item, err))
            return false;
        /* The last group is tried under all, and each of the others under the first. */
        size_t tried = other + 1 == subtasks->count ? subtasks->count : 1;
        for (size_t i = 0; i < subtasks->count && tried && !*matter; i++) {
            if (i == other || subtasks->items[i].guard != GUARD_ARGUMENTS)
                continue;
            *matter = !case_is_valid_under(roles, &item, &subtasks->items[i].settings);
            tried--;
        }
    }
    return !interrupt_pending() || error_interrupted(err);
}

/* A teacher's groups may only sort the cases by topic, and then promise nothing about the inputs.
 * They are taken for subtasks if the statement or their names say so, or if the validators check
 * some of them. */
static bool report_coverage(Roles *roles, const Subtasks *subtasks, Verification *result,
                            Error *err)
{
    AUTO(Strings) open = {0};
    uint64_t checked = 0;
    size_t scored = 0, case_count = 0;
    bool has_arguments = false, matter = false;

    for (size_t i = 0; i < subtasks->count; i++)
        has_arguments |= subtasks->items[i].guard == GUARD_ARGUMENTS;
    if (has_arguments && !arguments_matter(roles, subtasks, result, &matter, err))
        return false;
    for (size_t i = 0; i < subtasks->count; i++) {
        const Subtask *subtask = &subtasks->items[i];
        bool is_ignored = subtask->guard == GUARD_ARGUMENTS && !matter;
        scored += subtask->group->points > 0;
        if (subtask->guard == GUARD_RULES || (subtask->guard == GUARD_ARGUMENTS && matter))
            checked |= 1ULL << i;
        else if ((subtask->guard == GUARD_NONE || is_ignored) && is_all_or_nothing(subtask))
            strings_add(&open, subtask->group->name);
    }
    for (size_t i = 0; i < subtasks->scheme.cases.count; i++)
        case_count += (subtasks->scheme.members[i] & checked) && !result->audits[i].flaw;
    int group_count = __builtin_popcountll(checked);
    if (case_count)
        PUSH(&result->grounds, text_format("%zu case%s the limits of %d group%s", case_count,
                                           case_count == 1 ? " keeps" : "s keep", group_count,
                                           group_count == 1 ? "" : "s"));
    if (!open.count || scored < 2 || !(matter || speaks_of_subtasks(roles, subtasks)))
        return true;
    AUTO(Text) names = strings_join(&open, ", ");
    PUSH(&result->unchecked,
         text_format("the limits of the group%s %s: %s", open.count > 1 ? "s" : "", names,
                     has_arguments && !matter
                         ? "the validators accept other groups' largest inputs there too"
                         : "no `where` and no validator argument states them"));
    return true;
}

bool group_checks_run(Roles *roles, Verification *result, Error *err)
{
    AUTO(Subtasks) subtasks = {0};

    subtasks_open(&subtasks, roles->problem, &result->cases);
    for (size_t i = 0; i < result->cases.cases.count; i++)
        if (result->audits[i].is_misplaced && !report_misplaced(roles, &subtasks, i, result, err))
            return false;
    return report_coverage(roles, &subtasks, result, err) &&
           constant_answers_find(roles, result, err);
}
