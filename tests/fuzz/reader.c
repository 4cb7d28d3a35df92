/* The kit's reader is strict: what it accepts prints back as the same bytes. */
#include "fuzz/targets.h"

#include "../../generator/kit/private.h"

#include <string.h>

static void echo(KitReader *in, FILE *out)
{
    long rows = kit_read_int(in, 1, 3, "rows");
    kit_read_space(in);
    long number = kit_read_int(in, -1000000000000, 1000000000000, "a number");
    kit_read_space(in);
    const char *word = kit_read_word(in, "ab", 1, 4, "a word");
    kit_read_newline(in);
    fprintf(out, "%ld %ld %s\n", rows, number, word);
    if (!kit_at_end(in))
        kit_grid_print(out, rows == 1 ? kit_read_bare_grid(in, 1, 4, ".#")
                                      : kit_read_grid(in, (int)rows, 2, ".#"));
    kit_read_end(in);
}

int fuzz_reader(const uint8_t *data, size_t size)
{
    char *input = memcpy(kit_alloc(size + 1, 1), data, size), *printed = NULL;
    const KitField request[] = {{"solve", 5}, {input, size}};
    const char *message;
    size_t length = 0;
    FILE *out = open_memstream(&printed, &length);
    KitStatus status = kit_dispatch(&(KitProgram){.solve = echo}, request, 2, out, &message);

    fclose(out);
    if (status == KIT_DONE)
        HOLDS(length == size && !memcmp(printed, input, size));
    else
        HOLDS(status == KIT_REJECTED && message[0] >= '1' && message[0] <= '9' &&
              strchr(message, ':'));
    free(printed);
    kit_release();
    return 0;
}
