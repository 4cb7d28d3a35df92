/* The lines that no input reached are the author's, and did not run. */
#include "harness/harness.h"

#define READ "#include <cstdio>\nint read() { int n = 0; std::scanf(\"%d\", &n); return n; }\n"

static const struct {
    const char *name, *text, *unreached;
    const char *first_header, *second_header; /* a/util.h and b/util.h */
} PROGRAMS[] = {
    {"the library's lines",
     "#include <vector>\n" READ "int main() {\n"
     "    std::vector<bool> marks(9);\n"
     "    marks[read() - 1] = true;\n"
     "    std::printf(\"%d\\n\", (int)marks[0]);\n"
     "}\n",
     .unreached = ""},
    {"macros, templates and branches",
     READ "#define TWICE(x) \\\n"
          "    ((x) > 99 ? 0 : 2 * (x))\n"
          "template <class T> T half(T x) {\n"
          "    if (x > 99)\n"
          "        std::puts(\"never\");\n"
          "    return x / 2;\n"
          "}\n"
          "int main() {\n"
          "    int n = read();\n"
          "    if (n > 50) std::puts(\"never\");\n"
          "    std::printf(\"%d\\n\", n > 99 ? (int)half(1.0 * n) : half(TWICE(n)));\n"
          "}\n",
     .unreached = "main.cpp:7 "},
    {"a bundled source",
     READ "#line 1 \"library/say.hpp\"\n"
          "void say(int n) {\n"
          "    if (n > 99)\n"
          "        std::puts(\"never\");\n"
          "    std::printf(\"%d\\n\", n);\n"
          "}\n"
          "#line 200 \"main.cpp\"\n"
          "int main() {\n"
          "    int n = read();\n"
          "    if (n > 50)\n"
          "        std::puts(\"not once\");\n"
          "    say(n);\n"
          "}\n",
     .unreached = "main.cpp:6 main.cpp:13 "},
    {"headers of one name",
     "#include \"a/util.h\"\n#include \"b/util.h\"\nint main() { first(read()); second(); }\n",
     "a/util.h:5 ",
     READ "void first(int n) {\n    if (n > 99)\n        std::puts(\"never\");\n"
          "    std::printf(\"%d\\n\", n);\n}\n",
     "\n\n\nvoid second() {\n    std::puts(\"always\");\n}\n"},
};

static const char *unreached_in(const char *program)
{
    Result result =
        EXPECT_EXIT(0, "stress", "p", program, "--count", "60", "--seed", "1", "--json");
    const char *places = "";

    for (size_t i = 0; i < json_array_size(value_at(result, "unreached")); i++)
        places = format("%s%s:%s ", places, at(result, format("unreached.%zu.file", i)),
                        at(result, format("unreached.%zu.line", i)));
    return places;
}

TABLE(only_the_authors_lines_that_did_not_run_are_listed, PROGRAMS)
{
    put("config.yaml",
        "problems:\n  p:\n    input: 'n; where; 1 <= n <= 9'\n    reference: mine\n");
    put("mine/main.cpp", row->text);
    if (row->first_header) {
        put("mine/a/util.h", row->first_header);
        put("mine/b/util.h", row->second_header);
    }
    assert_string_equal(unreached_in("mine"), row->unreached);
}
