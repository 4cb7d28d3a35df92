#include "search/audit/bounds_stored.h"

#include "description/read.h"
#include "run/problem/load_case.h"

#include <sys/stat.h>

/* Enough to tell a layout by, within a few milliseconds. */
enum { MOST_EXAMPLES = 40, LARGEST_EXAMPLE = 100 * KIB, FEWEST_EXAMPLES = 4 };
/* With more, a number up to 10^9 would not fit a column, and be taken for a string. */
enum { KEPT_DECIMALS = 9 };

static void add_with_short_decimals(Examples *examples, const char *name, Str text)
{
    AUTO(Buf) cut = {0};
    int decimals = NONE;

    for (size_t i = 0; i < text.length; i++) {
        char letter = text.data[i];
        decimals = letter == '.' && i && is_digit(text.data[i - 1]) ? 0
                   : decimals != NONE && is_digit(letter)           ? decimals + 1
                                                                    : NONE;
        if (decimals <= KEPT_DECIMALS)
            buf_push(&cut, letter);
    }
    examples_add(examples, name, buf_view(&cut));
}

/* Copies of one case in several groups come next to each other. */
static int smallest_first(const void *a, const void *b)
{
    const SizedCase *first = a, *second = b;

    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    int order = strcmp(path_name(first->item->name), path_name(second->item->name));
    return order ? order : strcmp(first->item->name, second->item->name);
}

bool stored_input_load(const StoredInputs *stored, const StoredCase *item, Blob *input, Error *err)
{
    AUTO(Text) path = path_join(stored->set.folder, item->input);

    return blob_load(input, path, err);
}

bool stored_inputs_open(StoredInputs *stored, Roles *roles, Error *err)
{
    AUTO(Blob) input = {0};
    size_t small = 0;

    if (!roles_open_cases(roles, &stored->set, err))
        return false;
    FOR_EACH (item, &stored->set.cases) {
        AUTO(Text) path = item->input ? path_join(stored->set.folder, item->input) : NULL;
        struct stat status;
        if (path && !item->extras && !item->test && stat(path, &status) == 0 && status.st_size)
            PUSH(&stored->cases, (SizedCase){item, (size_t)status.st_size});
    }
    SORT(&stored->cases, smallest_first);
    FOR_EACH (sized, &stored->cases)
        small += sized->size <= LARGEST_EXAMPLE || small < FEWEST_EXAMPLES;
    size_t count = MIN(small, MOST_EXAMPLES);
    for (size_t i = 0; i < count; i++) {
        const StoredCase *item = stored->cases.items[i * (small - 1) / MAX(count - 1, 1)].item;
        if (!stored_input_load(stored, item, &input, err))
            return false;
        add_with_short_decimals(&stored->examples, item->name, blob_view(&input));
    }
    return count || error_usage(err, "there is no stored input to find the layout by");
}

void stored_inputs_close(StoredInputs *stored)
{
    if (stored->set.folder)
        cases_close(&stored->set);
    free(stored->cases.items);
    examples_free(&stored->examples);
}

static bool read_exactly(Instance *instance, Str text)
{
    Reading reading = {0};
    const Description *layout = instance->description;
    bool follows = instance_read(instance, text, &reading);

    buf_free(&reading.fault);
    if (!follows) {
        instance_free(instance);
        *instance = instance_new(layout);
    }
    return follows;
}

bool layout_read(Instance *instance, Str text)
{
    AUTO(Examples) tidy = {0};

    if (read_exactly(instance, text))
        return true;
    add_with_short_decimals(&tidy, "", text);
    Str whole = buf_view(&tidy.items[0].text);
    return read_exactly(instance, whole) ||
           (text_ends_with(buf_text(&tidy.items[0].text), "\n\n") &&
            read_exactly(instance, str_head(whole, whole.length - 1)));
}

bool stored_input_read(const StoredInputs *stored, const StoredCase *item, Instance *instance)
{
    AUTO(Blob) input = {0};
    Error why;

    return stored_input_load(stored, item, &input, &why) &&
           layout_read(instance, blob_view(&input));
}

void instances_free(Instances *instances)
{
    FOR_EACH (instance, instances)
        instance_free(instance);
    free(instances->items);
    *instances = (Instances){0};
}
