#include "harness/package.h"

void put_case(const char *name, int first)
{
    put(format("sum/data/%s.in", name), format("%d 2\n", first));
    put(format("sum/data/%s.ans", name), format("%d\n", first + 2));
}

void make_package(const char *settings)
{
    put("sum/problem.yaml", settings);
    put_case("sample/1", 1);
    put_case("secret/small/1", 2);
    put_case("secret/small/2", 3);
    put_case("secret/large/1", 500);
    put("sum/input_validators/range.c",
        MAIN("return " READS_PAIR " && a <= (n > 1 ? atoi(w[1]) : 999) ? 42 : 43;"));
    put("sum/submissions/accepted/right.c", SUM_IN_C);
}
