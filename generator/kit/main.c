/* A kit program's command line, for trying it by hand and for other judges. */
#include "private.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_YES = 42, EXIT_NO = 43 };

static KitField slurp(FILE *file, const char *name)
{
    size_t length = 0, room = 4096;
    char *text = kit_alloc(room + 1, 1);

    while (file && (length += fread(text + length, 1, room - length, file)) == room) {
        room *= 4;
        text = memcpy(kit_alloc(room + 1, 1), text, length);
    }
    if (!file || ferror(file))
        kit_fail("cannot read %s", name);
    return (KitField){text, length};
}

static KitField slurp_path(const char *path)
{
    FILE *file = fopen(path, "rb");
    KitField contents = slurp(file, path);
    fclose(file);
    return contents;
}

static int run_role(int argc, char **argv, const KitProgram *program)
{
    const char *role = argv[1];
    if (!strcmp(role, "serve"))
        return kit_serve(program);

    KitField *fields = kit_alloc((size_t)argc, sizeof *fields);
    size_t count = 0;
    bool checking = !strcmp(role, "check");
    for (int i = 1; i < argc; i++)
        fields[count++] =
            checking && i > 1 ? slurp_path(argv[i]) : (KitField){argv[i], strlen(argv[i])};
    if (strcmp(role, "generate") != 0 && strcmp(role, "families") != 0)
        fields[count++] = slurp(stdin, "standard input");

    const char *message;
    KitStatus status = kit_dispatch(program, fields, count, stdout, &message);
    if (message)
        fprintf(stderr, "%s\n", message);
    kit_release();
    if (fflush(stdout) != 0 || status == KIT_FAILED)
        return 1;
    if (status == KIT_REJECTED)
        return EXIT_NO;
    return checking || !strcmp(role, "validate") || !strcmp(role, "measure") ? EXIT_YES : 0;
}

#ifndef KIT_PACKAGE_ROLE

static const char USAGE[] =
    "usage: %s ROLE ...\n"
    "  families\n"
    "  generate FAMILY SEED SIZE [NAME=VALUE...]\n"
    "  validate | measure        < input     exits 42 if it is valid, 43 if not\n"
    "  solve | trace             < input\n"
    "  check INPUT ANSWER        < output    exits 42 if it is right, 43 if not\n"
    "  simplify | mirror FIRST COUNT < input a NUL starts each input that is printed\n"
    "  vary SEED COUNT           < input     likewise\n"
    "Further words are the program's arguments.\n";

/* How many words, with the program's and the role's names, come before the arguments. */
static int count_operands(int argc, char **argv)
{
    static const char *const with_two[] = {"check", "simplify", "mirror", "vary"};

    for (size_t i = 0; i < sizeof with_two / sizeof *with_two; i++)
        if (!strcmp(argv[1], with_two[i]))
            return argc < 4 ? argc : 4;
    return strcmp(argv[1], "generate") == 0 ? argc : 2;
}

int kit_main(int argc, char **argv, const KitProgram *program)
{
    if (argc < 2) {
        fprintf(stderr, USAGE, argv[0]);
        return 2;
    }
    int operands = count_operands(argc, argv);
    kit_set_arguments(argv + operands, argc - operands);
    return run_role(operands, argv, program);
}

#else

/* In an exported package the program has one role, is called by the ICPC convention, and comes
 * without the PCG library. */
int kit_main(int argc, char **argv, const KitProgram *program)
{
    char *words[] = {argv[0], KIT_PACKAGE_ROLE, NULL, NULL}, message[4096];
    int operands = strcmp(words[1], "check") == 0 ? 4 : 1;

    kit_set_arguments(argv + operands, argc - operands);
    if (operands == 1)
        return run_role(2, words, program);
    if (argc < 4)
        kit_fail("usage: %s INPUT ANSWER MESSAGE_FOLDER < OUTPUT", argv[0]);
    words[2] = argv[1];
    words[3] = argv[2];
    snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
    return freopen(message, "w", stdout) ? run_role(4, words, program) : 1;
}

void kit_seed(KitRandom *random, uint64_t seed, uint64_t stream)
{
    *random = (KitRandom){{seed, stream}};
}

uint32_t kit_next(KitRandom *random)
{
    (void)random;
    kit_fail("a validator or checker in a package cannot draw random numbers");
}

#endif
