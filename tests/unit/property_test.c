#include "harness/harness.h"

#include "../../generator/kit/gauntlet/kit.h"
#include "fuzz/targets.h"

enum { ROUNDS = 4000 };

/* Inputs are a start followed by random pieces, with the odd random byte. */
static const struct {
    const char *name;
    int (*target)(const uint8_t *, size_t);
    const char *start, *pieces;
} TARGETS[] = {
    {"comparators", fuzz_compare, "1 ", "|1~|~1~1.0~1.0001~e3~-~a~A~ ~\n~\r\n~\t~\xEF\xBB\xBF"},
    {"config values", fuzz_config, "", "1~0~.5~e9~e-9~-~+~ms~s~MiB~G~ ~999999999999"},
    {"config files", fuzz_config, "problems:\n  a:\n",
     "    time_limit: ~    tests: ~    compare: ~    generator: ~[~]~{~}~, ~name: ~size: ~count: "
     "~1~2-9~x~\n~&a ~*a~<<: ~languages: "},
    {"descriptions", fuzz_description,
     "n m\na[n]\nm times: u v\nwhere\n1 <= n, m <= 9\n0 <= a, u, v < n\n",
     "n~m~a~u~i~1~2e1~ <= ~ == ~ != ~ + ~ % ~\n~\n~sum(a)~(~)~a[1]~distinct(a)\n~tree(u, "
     "v)\n~simple(u, v)\n~u < v\n~increasing(a)\n~ in "},
    {"statements", fuzz_statement,
     "## Sample Input\n```\n2\n1 2\n```\n## Input\nThe first line has $n$ ($1 \\le n \\le 9$). The "
     "next has $n$ integers $a_i$ ($0 \\le a_i \\le 9$",
     ")~. ~, ~$~$n$~$a_i$~ \\le ~ distinct ~ not ~ each ~ line ~ a tree ~`x`~\n\n~- "
     "~10^5~_{~}~<p>~..."},
    {"the kit's reader", fuzz_reader, "2 ",
     "1~0~-~ ab\n~ a~\n~.#\n~##\n~.~\r~99999999999999999999"},
    {"traces and sources", fuzz_text, "trace 1\nrow ..\n",
     "step ~0 ~1~2 ~-3~\n~row ab~event x~style a ~public ~class ~A~{~}~void "
     "main~\"~/*~\\~\xC2\x9B~\033"},
};

TABLE(properties_hold, TARGETS)
{
    AUTO(Strings) pieces = {0};
    int rounds = ROUNDS / (row->target == fuzz_statement     ? 40
                           : row->target == fuzz_description ? 8
                                                             : 1);
    KitRandom random;

    kit_seed(&random, 1, 1);
    for (Str rest = str(row->pieces), piece; str_split(&rest, '~', &piece);)
        PUSH(&pieces, str_copy(piece));
    EXPECT(pieces.items, "no pieces");
    for (int round = 0; round < rounds; round++) {
        AUTO(Buf) input = {0};
        buf_append(&input, str(row->start));
        for (int left = kit_between(&random, 1, 14); left--;) {
            buf_append(&input, str(pieces.items[kit_between(&random, 0, (int)pieces.count - 1)]));
            if (kit_chance(&random, 2))
                buf_push(&input, (char)kit_next(&random));
        }
        assert_int_equal(row->target((const uint8_t *)input.data, input.length), 0);
    }
}

TEST(random_numbers_are_pcg32)
{
    static const uint32_t published[] = {0xa15c02b7, 0x7b47f409, 0xba1d3330};
    KitRandom random;

    kit_seed(&random, 42, 54);
    for (size_t i = 0; i < COUNT(published); i++)
        assert_int_equal(kit_next(&random), published[i]);
}
