#include "harness/harness.h"

#include "search/mutation/mutations.h"

/* Texts are compared without their spaces. */
static const struct {
    const char *name, *text, *variant;
    bool offered;
} VARIANTS[] = {
    {"comparison", "x = a < b;", "x=a<=b;", true},
    {"arithmetic", "x = a[i] - f(b);", "x=a[i]+f(b);", true},
    {"bit", "m ^= 1 << k;", "m|=1<<k;", true},
    {"logical", "x = a && !b;", "x=a&&b;", true},
    {"constant", "x = 0x10u;", "x=15u;", true},
    {"constant in a macro", "#define N 30\n", "#defineN29", true},
    {"loop bound", "for (i = 0; i < n * m && ok; i++);", "for(i=0;i<n*m-1&&ok;i++);", true},
    {"statement", "{ if (a) q[t++] = 1; }", "{if(a);}", true},
    {"jump", "{ if (a) continue; }", "{if(a);}", true},
    {"condition", "{ if (f(a, b)) x; }", "{if(0)x;}", true},
    {"operand", "{ if (a || (b && c)) x; }", "{if(a||(b))x;}", true},
    {"int", "int d[9];", "signedchard[9];", true},
    {"long long", "unsigned long long m;", "unsignedintm;", true},
    {"type in a template", "vector<int> d;", "vector<short>d;", true},
    {"array", "int a, q[R * C];", "inta,q[(R*C)/2];", true},
    {"sentinel", "best = INT_MAX;", "best=1000;", true},
    {"written sentinel", "best = 1e9;", "best=1000;", true},
    {"not a template's brackets", "vector<int> d;", "vector<=int>d;", false},
    {"a type that is defined", "#define int long long\n#define double long double\n",
     "#defineintshort#definedoublelongdouble", true},
    {"not two macros as one", "#define int long long\n#define double long double\n",
     "#defineshort\\", false},
    {"not a macro's name", "#define int ll\n", "#defineshortll", false},
    {"not a pointer", "char *p;", "char+p;", false},
    {"not a stream", "{ std::cout << x; }", "{std::cout>>x;}", false},
    {"not an index", "{ x = q[i]; }", "{x=q[i/2];}", false},
};

static const char *squeezed(Str text)
{
    const char *joined = "";

    for (Str word; str_token(&text, &word);)
        joined = format("%s%.*s", joined, STR_ARGS(word));
    return joined;
}

TABLE(variant, VARIANTS)
{
    AUTO(Mutations) mutations = {0};
    AUTO(Buf) text = {0};
    bool offered = false;

    mutations_find(str(row->text), &mutations);
    FOR_EACH (mutation, &mutations) {
        mutation_apply(str(row->text), mutation, &text);
        offered |= !strcmp(squeezed(buf_view(&text)), row->variant);
    }
    assert_int_equal(offered, row->offered);
}

TEST(comments_and_literals_are_left_alone)
{
    AUTO(Mutations) mutations = {0};

    mutations_find(str("#include <a-1.h>\n// 1 + 2 \\\n 3 < 4\n/* int 5 */ \"6 \\\" + 7\" '8' "
                       "R\"x(9 )\" + 1)x\"\n"),
                   &mutations);
    assert_int_equal(mutations.count, 0);
}
