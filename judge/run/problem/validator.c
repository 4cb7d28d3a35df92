#include "run/problem/validator.h"

#include "description/generate/fill_plan.h"
#include "description/instance.h"
#include "description/measure.h"
#include "description/validate.h"
#include "run/problem/plain.h"
#include "run/problem/server.h"

#include <signal.h>
#include <sys/wait.h>

enum { OBJECTION_BYTES = 4 * KIB };

/* After a request that failed. A failed assert or an uncaught exception is a way of saying no. */
static bool take_assertion(RoleProgram *validator, Validation *validation, const Error *err)
{
    RunFacts *facts = &validator->runner.facts;

    if (facts->stop || !WIFSIGNALED(facts->status) || WTERMSIG(facts->status) != SIGABRT)
        return false;
    facts->status = 0; /* The next failure may not be a run's. */
    validation->valid = false;
    buf_resize(&validation->said, 0);
    buf_printf(&validation->said, "the validator %s", err->message);
    return true;
}

/* It has exited with 0. That means valid only if it ends otherwise on nonsense. */
static bool guess_plain(RoleProgram *validator, const Strings *arguments, Error *err)
{
    static const char *const nonsense[] = {"", "?\n", "-987654321987 -987654321 -987654321\n",
                                           "2000000011 2000000011 2000000011\n"};
    const RunFacts *facts = &validator->runner.facts;
    AUTO(Blob) input = {0};

    for (size_t i = 0; i < COUNT(nonsense); i++) {
        blob_set(&input, str(nonsense[i]));
        if (!runner_run(&validator->runner, arguments, &input, err))
            return false;
        if (!run_exited_with(facts, 0) && !run_exited_with(facts, ICPC_YES)) {
            validator->convention = CONVENTION_PLAIN;
            return true;
        }
    }
    return error_usage(err, "it exits with 0 even for nonsense. For an invalid input it must fail "
                            "(--convention plain), or for a valid one exit with 42 (--convention "
                            "icpc)");
}

static bool run_validator(RoleProgram *validator, const Case *item, Validation *validation,
                          Error *err)
{
    const RunFacts *facts = &validator->runner.facts;
    AUTO(Strings) arguments = {0};

    strings_add_all(&arguments, &validator->spec->arguments);
    case_validator_arguments(&item->settings, validator->spec->sources.items[0], &arguments);
    if (!role_program_run(validator, validator->source.language->validates_only ? NULL : &arguments,
                          &item->input, err))
        return take_assertion(validator, validation, err);
    int status = WEXITSTATUS(facts->status);
    if (!validator->convention && !role_program_stated_convention(validator)) {
        if (status == 0)
            return guess_plain(validator, &arguments, err) &&
                   run_validator(validator, item, validation, err);
        validator->convention = status == ICPC_YES ? CONVENTION_ICPC : CONVENTION_UNKNOWN;
    }
    Convention convention = role_program_convention(validator);
    if (convention == CONVENTION_PLAIN && status != ICPC_YES && status != ICPC_NO &&
        !plain_read_ending(validator, &(PlainEnding){0}, err))
        return false;
    if (convention == CONVENTION_ICPC && status == 0)
        return error_judge(err,
                           "it exited with 0, but must exit with 42 for a valid input and 43 "
                           "for an invalid one; %s makes 0 mean valid",
                           validator->spec->is_on_trial ? "--convention plain"
                                                        : "`convention: testlib` in config.yaml");
    validation->valid = status == 0 || (status == ICPC_YES && convention != CONVENTION_TESTLIB);
    Str log = str_trim(run_log(facts)), printed = str_trim(blob_head(&validator->runner.output));
    AUTO(Text) text =
        str_copy(str_head(validation->valid || !log.length ? printed : log, OBJECTION_BYTES));
    AUTO(Text) worded = program_reword(&validator->program, text);
    buf_set(&validation->said, str(worded));
    if (!validation->valid && !*worded)
        buf_printf(&validation->said, "the validator rejects it (exit status %d)", status);
    return true;
}

static bool serve_validator(RoleProgram *validator, const Case *item, bool measure,
                            Validation *validation, Error *err)
{
    AUTO(Strings) arguments = {0};
    AUTO(Blob) reply = {0};
    bool refused;

    case_validator_arguments(&item->settings, validator->spec->sources.items[0], &arguments);
    const Request request = {STRINGS(measure ? "measure" : "validate"), {&item->input}, arguments};

    if (!role_program_serve(validator, request, &reply, &refused, err))
        return take_assertion(validator, validation, err);
    validation->valid = !refused;
    buf_set(&validation->said, blob_head(&reply));
    return true;
}

bool roles_ask_validators(Roles *roles, const Case *item, bool measure, Validation *validation,
                          Error *err)
{
    Buf *said = &validation->said;
    AUTO(Validation) one = {.valid = true};
    RoleProgram *validator;

    validation->valid = false;
    validation->broken_group = NULL;
    buf_resize(said, 0);
    for (size_t i = 0; one.valid && problem_program(roles->problem, ROLE_VALIDATOR, i); i++) {
        if (!roles_program(roles, ROLE_VALIDATOR, i, &validator, err))
            return false;
        if (!(validator->source.kit ? serve_validator(validator, item, measure, &one, err)
                                    : run_validator(validator, item, &one, err)))
            return role_program_blame(validator, ROLE_VALIDATOR, err);
        buf_resize(said, one.valid ? said->length : 0);
        buf_append(said, str(said->length ? "\n" : ""));
        buf_append(said, buf_view(&one.said));
    }
    validation->valid = one.valid;
    return true;
}

const Group *case_find_broken_group(const Problem *problem, const Case *item, Buf *said)
{
    for (uint64_t left = item->settings.ruled_groups & problem->ruled_groups; left;
         left &= left - 1) {
        const Group *group = &problem->groups.items[__builtin_ctzll(left)];
        AUTO(Instance) instance = instance_new(group->described->description);
        AUTO(Buf) objection = {0};
        if (description_validate(&instance, blob_view(&item->input), &objection))
            continue;
        buf_resize(said, 0);
        buf_printf(said, "%s, in the group %s", buf_text(&objection), group->name);
        return group;
    }
    return NULL;
}

bool roles_validate(Roles *roles, const Case *item, bool measure, Validation *validation,
                    Error *err)
{
    const Problem *problem = roles->problem;

    if (!problem->described || problem->is_guessed)
        return roles_ask_validators(roles, item, measure, validation, err);
    AUTO(Instance) instance = instance_new(problem->described->description);
    buf_resize(&validation->said, 0);
    validation->broken_group = NULL;
    if (!(validation->valid =
              description_validate(&instance, blob_view(&item->input), &validation->said)))
        return true;
    if (!roles_ask_validators(roles, item, measure, validation, err))
        return false;
    if (validation->valid)
        validation->broken_group = case_find_broken_group(problem, item, &validation->said);
    validation->valid &= !validation->broken_group;
    if (validation->valid && measure) {
        buf_append(&validation->said, str(validation->said.length ? "\n" : ""));
        instance_measure(&instance, &validation->said);
    }
    return true;
}

/* It streams, because every case that is graded comes through here. */
static bool is_tidy(const Blob *input)
{
    AUTO(BlobReader) reader = {.blob = input};
    char last = 0, before_last = 0;

    if (blob_peek(&reader) < 0)
        return true;
    if (reader.rest.data[0] == '\xEF')
        return false;
    do {
        const char *start = reader.rest.data, *end = start + reader.rest.length;
        for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
            char previous = at > start ? at[-1] : last;
            if (previous != '\n' && is_space(previous))
                return false;
        }
        before_last = end - start > 1 ? end[-2] : last;
        last = end[-1];
    } while (blob_fetch(&reader));
    return last == '\n' && before_last != '\n';
}

/* Unless it is `thorough`, it drops only what Windows adds. */
static void tidy(Str text, bool thorough, Buf *clean)
{
    Str rest = str_skip_bom(text), line;

    while (thorough && rest.length && is_space(rest.data[rest.length - 1]))
        rest.length--;
    while (str_split(&rest, '\n', &line)) {
        bool ended = line.data + line.length < text.data + text.length;
        while (line.length && (thorough ? is_space(line.data[line.length - 1])
                                        : ended && line.data[line.length - 1] == '\r'))
            line.length--;
        buf_append(clean, line);
        if (ended || thorough)
            buf_push(clean, '\n');
    }
}

bool roles_tidy(Roles *roles, Case *item, Error *err)
{
    bool has_validator = problem_validates(roles->problem);
    Str head = blob_head(&item->input);
    AUTO(Validation) validation = {0};
    AUTO(Buf) clean = {0};

    /* What Windows adds shows at the start. */
    if (has_validator ? is_tidy(&item->input)
                      : !str_contains(head, "\r\n") && str_skip_bom(head).length == head.length)
        return true;
    if (memchr(head.data, '\0', head.length))
        return true;
    if (has_validator && !roles_validate(roles, item, false, &validation, err))
        return false;
    /* An input may rightly end in an empty line, for an array without elements. */
    for (int thorough = 0;
         thorough <= has_validator && !validation.valid && !validation.broken_group; thorough++) {
        buf_resize(&clean, 0);
        tidy(blob_view(&item->input), thorough, &clean);
        if (clean.length == item->input.size && !thorough)
            continue;
        blob_set(&item->input, buf_view(&clean));
        if (has_validator && !thorough && !roles_validate(roles, item, false, &validation, err))
            return false;
    }
    return true;
}

char *objection_at(const char *name, const Validation *validation)
{
    const char *objection = buf_text(&validation->said);
    return text_format("%s:%s%s", name, is_digit(objection[0]) ? "" : " ", objection);
}

bool roles_admit(Roles *roles, Case *item, const char *name, Error *err)
{
    AUTO(Validation) validation = {0};

    if (!roles_tidy(roles, item, err) || !roles_validate(roles, item, false, &validation, err))
        return error_wrap(err, "%s", name);
    AUTO(Text) message = objection_at(name, &validation);
    return validation.valid || error_set(err, ERROR_FINDING, "%s", message);
}
