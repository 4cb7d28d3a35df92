/* Which edits `mutate` takes for slips, and how it shows them. */
#include "harness/parsed.h"

#include "search/edits/all_edits.h"
#include "search/mutation/mutants.h"

static const char PROGRAM[] = "#include <limits.h>\n"
                              "#include <stdio.h>\n"
                              "#define N 30\n"
                              "int n, m, q[N * 2], grid[200];\n"
                              "int spare(int a) { return a - 7; }\n"
                              "int main(void) {\n"
                              "    int best = INT_MAX, worst = 1e9; /* 8 + 9 */\n"
                              "    unsigned mask = 0x10u;\n"
                              "    scanf(\"%d %d\", &n, &m);\n"
                              "    for (int i = 0; i < n * m && best; i++) {\n"
                              "        if (q[i] > 3 || (grid[i] && !worst)) continue;\n"
                              "        mask ^= 1 << i;\n"
                              "        best = q[i] - worst;\n"
                              "    }\n"
                              "    printf(\"%d 5 + 6\", best + (int)mask);\n"
                              "}\n";

/* A row without a kind must not be a mutant. */
static const struct {
    const char *name, *shown, *kind;
} MUTANTS[] = {
    {"comparison", "q[i] [->-]{+>=+} 3", "comparison"},
    {"arithmetic", "q[i] [---]{+++} worst", "arithmetic"},
    {"bit", "mask [-^=-]{+|=+}", "bit"},
    {"logical", "[-!worst-]{+worst+}", "logical"},
    {"constant", "[-0x10u-]{+15u+}", "constant"},
    {"constant in a macro", "#define N [-30-]{+29+}", "constant"},
    {"loop bound", "i < [-n * m-]{+n * m - 1+} &&", "bound"},
    {"statement", "[-mask ^= 1 << i;-]{++}", "deleted"},
    {"jump", "[-continue;-]{+;+}", "deleted"},
    {"condition", "if ([-q[i] > 3 || (grid[i] && !worst)-]{+0+})", "deleted"},
    {"operand", "(grid[i][-&& !worst-]{++})", "deleted"},
    {"type", "[-int-]{+short+} best", "narrower"},
    {"array", "grid[[-200-]{+100+}]", "smaller"},
    {"sentinel", "[-INT_MAX-]{+1000+}", "smaller"},
    {"written sentinel", "[-1e9-]{+1000+}", "smaller"},
    {"unused code", "return a [-", NULL},
    {"a comment", "/* 8 [-", NULL},
    {"a string", "%d 5 [-", NULL},
    {"the reading of input", "[-scanf", NULL},
    {"a probe", "{+(0)+}", NULL},
    {"what only mends", "{+m+}", NULL},
};

static const char *kind_of(const Mutants *mutants, const char *shown)
{
    for (size_t i = 0; i < mutants->edits.count; i++) {
        AUTO(MutantView) view = mutant_view(mutants, i);
        if (strstr(format("%s[-%s-]{+%s+}%s", view.lead, view.removed, view.added, view.trail),
                   shown))
            return view.kind;
    }
    return NULL;
}

TABLE(mutant, MUTANTS)
{
    Mutants mutants = {.tree = parsed("c", PROGRAM)->tree};

    edits_find(&mutants.tree, &(Strings){0}, &mutants.edits);
    mutants_choose(&mutants.edits, 0);
    const char *kind = kind_of(&mutants, row->shown);
    edits_free(&mutants.edits);
    assert_string_equal(kind ? kind : "none", row->kind ? row->kind : "none");
}
