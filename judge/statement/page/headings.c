#include "statement/page/headings.h"

enum { LONGEST_HEADING = 90 };

/* Each name stands between bars, in lower case, and with no s at the end of a word. */
static const char *const NAMES[] = {
    [HEADING_STORY] = "|problem|problem statement|statement|description|problem description|task|"
                      "task description|legend|story|background|problem background|",
    [HEADING_INPUT] = "|input|the input|input format|input specification|input description|"
                      "input data|input file|input section|input detail|input layout|"
                      "format of input|format of the input|input data format|input file format|"
                      "standard input|stdin|input and output|input output|input output format|"
                      "input and output format|input format and constraint|input and constraint|",
    [HEADING_OUTPUT] = "|output|the output|output format|output specification|output description|"
                       "output data|output file|output section|output detail|format of output|"
                       "format of the output|output data format|output file format|"
                       "standard output|stdout|print|",
    [HEADING_CONSTRAINTS] = "|constraint|constrain|contraint|limit|restriction|input constraint|"
                            "input limit|bound|data range|data constraint|limitation|"
                            "assumption|guarantee|note and constraint|constraint and note|"
                            "constraint and clarification|restriction and clarification|"
                            "technical specification|constraint and subtask|"
                            "constraint and scoring|limit and scoring|",
    [HEADING_SCORING] = "|scoring|subtask|sub task|partial score|partial scoring|partial point|"
                        "partial credit|grading|test group|test set|small dataset|large dataset|"
                        "subscore|subtask and scoring|scoring and subtask|point|score|",
    [HEADING_NOTES] = "|note|hint|explanation|sample explanation|example explanation|remark|"
                      "explanation of sample|explanation for sample|explanation of the sample|"
                      "explanation of example|explanation of the example|sample description|"
                      "explanation of sample output|explanation for sample output|"
                      "explanation of output for sample input|explanation for sample input|"
                      "explanation of sample input|clarification|comment|source|author|credit|",
    [HEADING_INTERACTION] = "|interaction|interaction protocol|interaction format|"
                            "sample interaction|interactive protocol|",
    [HEADING_EXAMPLES] = "|example|sample|sample test|sample case|sample test case|"
                         "sample testcase|example test|example test case|test case|sample data|"
                         "sample input and output|sample input output|example input and output|"
                         "example input output|sample i o|input and output example|"
                         "input output example|",
    [HEADING_SAMPLE_INPUT] = "|sample input|example input|input example|input sample|"
                             "example of input|test input|",
    [HEADING_SAMPLE_OUTPUT] = "|sample output|example output|output example|output sample|"
                              "example of output|expected output|test output|sample answer|"
                              "output for sample input|output for the sample input|"
                              "possible output for sample input|",
};

/* In French, Swedish, Danish, Norwegian, Dutch, German, Spanish and Portuguese, as they are
 * written. */
static const char *const FOREIGN_NAMES[] = {
    [HEADING_INPUT] = "|entrée|entrées|format d'entrée|indata|inndata|inddata|invoer|eingabe|"
                      "eingabeformat|entrada|",
    [HEADING_OUTPUT] = "|sortie|sorties|format de sortie|utdata|uddata|uitvoer|ausgabe|"
                       "ausgabeformat|salida|saída|",
    [HEADING_CONSTRAINTS] = "|contraintes|begränsningar|gränser|begrænsninger|begrensninger|"
                            "randvoorwaarden|beperkingen|beschränkungen|einschränkungen|"
                            "restricciones|restrições|",
    [HEADING_SCORING] = "|sous-tâches|poängsättning|pointsætning|poenggivning|testgrupper|"
                        "deeltaken|puntentelling|teilaufgaben|bewertung|subtareas|puntuación|"
                        "pontuação|",
    [HEADING_NOTES] = "|remarque|remarques|explication|förklaring|toelichting|hinweis|erklärung|",
};

/* What a longer heading means if it has these words. */
static const struct {
    const char *words;
    HeadingKind kind;
} KEYWORDS[] = {{"|explanation ", HEADING_NOTES},
                {"subtask", HEADING_SCORING},
                {"|test set ", HEADING_SCORING},
                {"|sample input ", HEADING_SAMPLE_INPUT},
                {"|sample output ", HEADING_SAMPLE_OUTPUT},
                {"|sample ", HEADING_EXAMPLES},
                {"constraint", HEADING_CONSTRAINTS},
                {"|input format ", HEADING_INPUT},
                {"|output format ", HEADING_OUTPUT}};

static HeadingKind look_up(Str text, bool takes_keywords)
{
    char name[LONGEST_HEADING + 3] = "|";
    size_t length = 1;
    int brackets = 0;

    if (text.length > LONGEST_HEADING)
        return HEADING_UNKNOWN;
    AUTO(Text) written = text_format("|%.*s|", STR_ARGS(str_trim(text)));
    for (size_t kind = HEADING_STORY; kind < COUNT(FOREIGN_NAMES); kind++)
        if (FOREIGN_NAMES[kind] && strcasestr(FOREIGN_NAMES[kind], written))
            return (HeadingKind)kind;
    bool is_bracketed = text.length && text.data[0] == '[';
    for (size_t i = is_bracketed; i < text.length; i++) {
        char letter = text.data[i];
        bool is_last = i + 1 == text.length || !is_ascii_letter(text.data[i + 1]);

        brackets += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
        if (brackets > 0 || !is_ascii_letter(letter))
            continue;
        if (!is_last || (letter | 32) != 's')
            name[length++] = (char)(letter | 32);
        if (is_last)
            name[length++] = ' ';
    }
    /* The words of a button beside it. */
    if (text_ends_with(name, " copy "))
        length -= strlen("copy ");
    length -= name[length - 1] == ' ';
    memcpy(name + length, "|", 2);
    for (size_t kind = HEADING_STORY; kind < COUNT(NAMES); kind++)
        if (strstr(NAMES[kind], name))
            return (HeadingKind)kind;
    for (size_t i = 0; takes_keywords && i < COUNT(KEYWORDS); i++)
        if (strstr(name, KEYWORDS[i].words))
            return KEYWORDS[i].kind;
    return HEADING_UNKNOWN;
}

HeadingKind heading_kind(Str text)
{
    return look_up(text, true);
}

HeadingKind label_kind(Str line)
{
    line = str_trim(line);
    if (!line.length || !is_ascii_letter(line.data[0]) || strchr(".,;", line.data[line.length - 1]))
        return HEADING_UNKNOWN;
    if (line.data[0] >= 'a' && line.data[line.length - 1] != ':')
        return HEADING_UNKNOWN;
    /* What follows a colon, or is compared, is content. */
    const char *colon = memchr(line.data, ':', line.length - 1);
    bool names_file = str_contains(line, ": (file ") && line.data[line.length - 1] == ')';
    if (colon && !names_file && !(str_contains(line, "(") && line.data[line.length - 1] == ':'))
        return HEADING_UNKNOWN;
    for (size_t i = 0; i < line.length; i++)
        if (strchr("<=$`\1\2", line.data[i]))
            return HEADING_UNKNOWN;
    return look_up(line, false);
}
