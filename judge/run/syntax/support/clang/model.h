/* What the parser's steps share. The program is short-lived, so it frees little.
 *
 * libclang does not say where in a macro a piece of code was written. So the parser expands the
 * author's macros itself, remembers each token's way there, and gives libclang the result. The
 * macros of other files are left to libclang, and are called foreign. */
#pragma once

#include "run/syntax/support/clang/libclang.h"
#include "run/syntax/tree.h"

typedef struct Macro Macro;
typedef struct Item Item;
typedef struct OwnFile OwnFile;

/* A spelling. Equal ones are the same Word. */
typedef struct {
    const char *text;
    Macro *macro;               /* The author's, while it is defined. */
    ARRAY(Item *) declarations; /* Outside functions. */
    bool is_named;              /* By code that is used, without saying which of those it means. */
} Word;

/* A token of a file, as it was written. */
typedef struct {
    Word *word;
    OwnFile *file;
    Bytes bytes;
    int line;
    bool starts_line;   /* A backslash joins two lines into one. */
    bool is_skipped;    /* By an #if. */
    bool in_definition; /* Of a macro. */
    int directives;     /* How many have started, up to it. */
    int branch;         /* The number of the #if or #else that it is directly in; or 0. */
    Macro *defines;     /* If it is the # of a #define. */
} Lexeme;

struct Macro {
    const Lexeme *start, *name, *body, *end;
    ARRAY(const Lexeme *) parameters;
    bool takes_arguments, is_variadic;
    bool is_expanding, is_used;
    bool names_itself; /* libclang must not see it, or it would expand that name again. */
    Item *item;
};

/* One step of a token's way from the file's code to where it is spelled: into a macro's definition
 * at its use, into an argument at a parameter's name, or to the token itself. */
typedef struct {
    const Lexeme *first, *last; /* What stands for it in the text that the step before led to. */
    Macro *macro;               /* If it is a use. */
    bool is_parameter;
    bool is_loose; /* That text is not exactly what it stands for. */
} Step;

/* A token after the author's macros have been expanded. `>>` is two. */
typedef struct Token {
    Word *word;
    const Step **steps;
    int depth;
    bool is_final;             /* It is a macro's name that came out of that macro. */
    bool is_joined;            /* It is the first half of a `>>`. */
    const char *stand_in;      /* What libclang is given in its place; or NULL. */
    Bytes bytes;               /* In the expanded text. */
    struct Token *partner;     /* Of a bracket. */
    struct Token *foreign_end; /* Past the use of a foreign macro that it starts. */
    bool ends_foreign_use;
    const struct Token *foreign_argument; /* The bracket or comma before the one that it is in. */
    Item *declares;
    bool is_resolved;           /* libclang has said what it names. */
    const struct Token *refers; /* The name in that declaration, if it is the author's. */
} Token;

typedef ARRAY(Token) Tokens;

/* Up to but without `end`. It is empty if there are none. */
typedef struct {
    Token *first, *end;
} Span;

struct OwnFile {
    const char *path, *name; /* The name is the path without "./". */
    Str text;
    ARRAY(Lexeme) lexemes; /* An empty one that starts a line follows the last. */
    Tokens tokens;         /* With an empty one at each end. */
    Buf expanded;
    Item *item;
    /* Of the unit that is being read. */
    CXFile handle;
    bool is_included, is_walked;
    bool is_new; /* No earlier unit had it. */
    const OwnFile *includer;
    int included_at;
};

/* Where an item was written. */
typedef struct {
    const OwnFile *file;
    int line;
    Bytes bytes, mark;
} Site;

/* What becomes a node of the listing. */
struct Item {
    SyntaxKind kind;
    SyntaxPlace place;
    unsigned flags;
    Span span, mark;
    Span specifiers; /* Of a variable: its declaration, up to the first name. */
    const char *name;
    ValueType type, used_as;
    bool is_pieced;   /* Its own tokens are not all there, as in a foreign macro. */
    bool is_cut;      /* A statement that has lost an end, to such a macro or to an error. */
    bool is_implicit; /* A function or class that may be used without being named. */
    bool returns_reference;
    bool is_used;
    const Token *refers; /* The name in its declaration. */
    const Token *owner;  /* The name of the class that it is a member of. */
    Item *declaration, *parent;
    ARRAY(Item *) children;
    Site site;
    int index;
};

/* A use of a macro that is written in the code. */
typedef struct {
    const Step *step;
    ARRAY(Bytes) arguments;
} Use;

typedef struct {
    ARRAY(OwnFile) files;
    ARRAY(Macro *) macros;
    ARRAY(Use) uses;
    Strings flags;
    char *objection;
    bool is_c, has_teachers_code;
    CXUnit unit; /* The one that is being read. */
} Parser;

/* Says why on the standard error, and exits. */
_Noreturn void give_up(const char *format, ...) PRINTF(1);
Word *word_of(Str text);
/* Whether it is one of the words, which spaces separate. */
bool text_is_among(const char *text, const char *words);
bool token_is(const Token *token, const char *words);
bool token_is_word(const Token *token);
/* The next one, or the one after its partner if it opens a bracket. */
Token *token_skip(Token *token);
/* The first of the words outside brackets, or NULL. */
Token *span_find(Span span, const char *words);
bool span_equal(Span a, Span b);
bool span_holds(Span outer, Span inner);
Span span_of_token(Token *token);

static inline bool span_is_empty(Span span)
{
    return !span.first || !span.end || span.first >= span.end;
}

/* Appends a child. The parent may be NULL. */
Item *item_add(Item *parent, SyntaxKind kind, SyntaxPlace place, Span span);
/* Its first child in that place, or NULL. */
Item *item_child(const Item *item, SyntaxPlace place);
/* Its mark, and the name that those tokens spell. */
void item_set_mark(Item *item, Span mark);
/* On all that is within it too. */
void item_flag_all(Item *item, unsigned flags);
