/* Programs that behave otherwise in place, as one would into which state had leaked. */
#include "harness/harness.h"

/* A resident makes up the facts about its streams. */
#define PROGRAM(value)                                                                        \
    "#include <stdio.h>\n#include <sys/stat.h>\nint main(void) { int n; struct stat in, out;" \
    "fstat(0, &in), fstat(1, &out); int in_place = in.st_ino == 1 && !in.st_dev;"             \
    "scanf(\"%d\", &n); printf(\"%d\\n\", " value "); }\n"
#define STRESS(reference, program, ...)                                                        \
    "stress", "--input", "n; where; 1 <= n <= 1000000", "--ref", reference, program, "--seed", \
        "1", "--count", "200", "--no-feedback", __VA_ARGS__

static void put_programs(void)
{
#ifndef __x86_64__
    skip_because("programs run in place only on x86-64");
#endif
    put("right.c", PROGRAM("n"));
    put("hides.c", PROGRAM("n + (!in_place && n > 500)"));
    put("feigns.c", PROGRAM("n + (in_place && n > 500)"));
}

TEST(a_bug_that_runs_in_place_hide_is_found_and_shrunk)
{
    put_programs();
    Result result = GAUNTLET(STRESS("right.c", "hides.c", "--json"));
    EXPECT_STATUS(result, 1);
    EXPECT_IN(result.out, "\"input\": \"501\\n\"");
}

TEST(a_reference_that_is_wrong_in_place_blames_nobody)
{
    put_programs();
    Result result = GAUNTLET(STRESS("feigns.c", "right.c", "-j2"));
    EXPECT_STATUS(result, 0);
    EXPECT_IN(result.out, "No failure in 200 inputs");
    EXPECT_IN(result.out, "feigns.c gave another result in a reused process");
    result = GAUNTLET(STRESS("feigns.c", "right.c", "--json"));
    EXPECT_IN(result.out, "[{\"program\": \"feigns.c\", \"reason\": \"differed\"}]");
}

TEST(sound_runs_are_checked_in_silence)
{
    put_programs();
    EXPECT_NOT_IN(GAUNTLET(STRESS("right.c", "right.c", "-j1")).out, "process");
    Result result = GAUNTLET(STRESS("right.c", "right.c", "--json"));
    EXPECT_IN(result.out, "\"not_in_place\": []");
    EXPECT_NOT_IN(result.out, "\"cross_checked\": 0");
}
