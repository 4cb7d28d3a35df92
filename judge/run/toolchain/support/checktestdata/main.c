/* Runs a script in DOMjudge's Checktestdata language, which many contests validate inputs with.
 *
 *     checktestdata SCRIPT < INPUT    exits with 0 if the input is valid
 *     checktestdata --parse SCRIPT    only reads the script
 */
#include "run/toolchain/support/checktestdata/commands.h"

#include <stdio.h>

enum { USAGE_STATUS = 2, CHUNK = 64 * KIB };

static Buf read_all(FILE *file, const char *name)
{
    Buf text = {0};

    while (file && !feof(file) && !ferror(file)) {
        size_t length = fread(buf_reserve(&text, CHUNK), 1, CHUNK, file);
        buf_resize(&text, text.length + length);
    }
    if (!file || ferror(file)) {
        perror(name);
        exit(USAGE_STATUS);
    }
    fclose(file);
    return text;
}

int main(int argc, char **argv)
{
    bool only_parses = argc == 3 && !strcmp(argv[1], "--parse");

    if (argc != 2 && !only_parses) {
        fputs("usage: checktestdata [--parse] SCRIPT\n", stderr);
        return USAGE_STATUS;
    }
    AUTO(Buf) script = read_all(fopen(argv[argc - 1], "r"), argv[argc - 1]);
    Nodes commands = script_parse(str_skip_bom(buf_view(&script)).data);
    if (only_parses)
        return 0;
    AUTO(Buf) input = read_all(stdin, "standard input");
    commands_run(&commands, buf_view(&input));
    return 0;
}
