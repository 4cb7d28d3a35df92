/* The part of libclang's stable C interface that the parser uses, as clang-c/Index.h has it in the
 * versions from 14 on. It is declared here so that gauntlet builds without that header. */
#pragma once

#include <stdbool.h>

typedef struct CXIndexImpl *CXIndex;
typedef struct CXUnitImpl *CXUnit;
typedef struct CXFileImpl *CXFile;
typedef struct CXDiagnosticImpl *CXDiagnostic;

typedef struct {
    const void *data;
    unsigned flags;
} CXString;

typedef struct {
    const void *data[2];
    unsigned place;
} CXLocation;

typedef struct {
    const void *data[2];
    unsigned first, end;
} CXRange;

typedef struct {
    unsigned count;
    CXRange *ranges;
} CXRanges;

typedef struct {
    unsigned numbers[4];
    void *data;
} CXToken;

typedef struct {
    int kind, extra;
    const void *data[3];
} CXCursor;

typedef struct {
    int kind;
    void *data[2];
} CXType;

typedef struct {
    const char *name, *text;
    unsigned long length;
} CXUnsavedFile;

/* Only kinds whose numbers are the same in all those versions. */
enum {
    CURSOR_UNEXPOSED_DECLARATION = 1,
    CURSOR_STRUCT = 2,
    CURSOR_UNION = 3,
    CURSOR_CLASS = 4,
    CURSOR_ENUM = 5,
    CURSOR_FIELD = 6,
    CURSOR_ENUM_CONSTANT = 7,
    CURSOR_FUNCTION = 8,
    CURSOR_VARIABLE = 9,
    CURSOR_PARAMETER = 10,
    CURSOR_TYPEDEF = 20,
    CURSOR_METHOD = 21,
    CURSOR_NAMESPACE = 22,
    CURSOR_LINKAGE = 23,
    CURSOR_CONSTRUCTOR = 24,
    CURSOR_DESTRUCTOR = 25,
    CURSOR_CONVERSION = 26,
    CURSOR_FUNCTION_TEMPLATE = 30,
    CURSOR_CLASS_TEMPLATE = 31,
    CURSOR_PARTIAL_SPECIALIZATION = 32,
    CURSOR_TYPE_ALIAS = 36,
    CURSOR_TYPE_REFERENCE = 43,
    CURSOR_TEMPLATE_REFERENCE = 45,
    CURSOR_OVERLOADS = 49,
    CURSOR_UNEXPOSED_EXPRESSION = 100,
    CURSOR_NAME = 101,
    CURSOR_MEMBER = 102,
    CURSOR_CALL = 103,
    CURSOR_INTEGER = 106,
    CURSOR_REAL = 107,
    CURSOR_STRING = 109,
    CURSOR_CHARACTER = 110,
    CURSOR_BRACKETS = 111,
    CURSOR_UNARY = 112,
    CURSOR_SUBSCRIPT = 113,
    CURSOR_BINARY = 114,
    CURSOR_COMPOUND_ASSIGNMENT = 115,
    CURSOR_CONDITIONAL = 116,
    CURSOR_C_CAST = 117,
    CURSOR_LIST = 119,
    CURSOR_STATIC_CAST = 124,
    CURSOR_DYNAMIC_CAST = 125,
    CURSOR_REINTERPRET_CAST = 126,
    CURSOR_CONST_CAST = 127,
    CURSOR_FUNCTIONAL_CAST = 128,
    CURSOR_BOOL = 130,
    CURSOR_THIS = 132,
    CURSOR_LAMBDA = 144,
    CURSOR_LABEL = 201,
    CURSOR_BLOCK = 202,
    CURSOR_CASE = 203,
    CURSOR_DEFAULT = 204,
    CURSOR_IF = 205,
    CURSOR_SWITCH = 206,
    CURSOR_WHILE = 207,
    CURSOR_DO = 208,
    CURSOR_FOR = 209,
    CURSOR_CONTINUE = 212,
    CURSOR_BREAK = 213,
    CURSOR_RETURN = 214,
    CURSOR_RANGE_FOR = 225,
    CURSOR_EMPTY = 230,
    CURSOR_DECLARATIONS = 231,
    CURSOR_MACRO_USE = 502,
    CURSOR_ALIAS_TEMPLATE = 601,
    CURSOR_FRIEND = 603,
};

enum {
    TYPE_INVALID = 0,
    TYPE_UNEXPOSED = 1,
    TYPE_VOID = 2,
    TYPE_BOOL = 3,
    TYPE_PLAIN_UNSIGNED_CHAR = 4,
    TYPE_UNSIGNED_CHAR = 5,
    TYPE_UNSIGNED_INT128 = 12,
    TYPE_PLAIN_SIGNED_CHAR = 13,
    TYPE_SIGNED_CHAR = 14,
    TYPE_INT128 = 20,
    TYPE_FLOAT = 21,
    TYPE_LONG_DOUBLE = 23,
    TYPE_OVERLOAD = 25,
    TYPE_DEPENDENT = 26,
    TYPE_FLOAT128 = 30,
    TYPE_POINTER = 101,
    TYPE_REFERENCE = 103,
    TYPE_RVALUE_REFERENCE = 104,
    TYPE_RECORD = 105,
    TYPE_OLD_FUNCTION = 110,
    TYPE_FUNCTION = 111,
    TYPE_FIXED_ARRAY = 112,
    TYPE_OPEN_ARRAY = 114,
    TYPE_VARIABLE_ARRAY = 115,
    TYPE_DEPENDENT_ARRAY = 116,
    TYPE_AUTO = 118,
};

enum { TOKEN_KEYWORD = 1, TOKEN_IDENTIFIER = 2, TOKEN_COMMENT = 4 };
enum { PARSE_RECORDS_MACROS = 0x1, PARSE_SKIPS_BODIES = 0x40, PARSE_KEEPS_GOING = 0x200 };
enum { PARSE_FOR_SAVING = 0x2 | 0x10 };
enum { INDEX_SKIPS_SYSTEM_BODIES = 0x10 };
enum { VISIT_NEXT = 1 };
enum { SEVERITY_ERROR = 3 };

typedef int CXVisitor(CXCursor cursor, CXCursor parent, void *context);
typedef void CXInclusionVisitor(CXFile file, CXLocation *stack, unsigned depth, void *context);

/* Each is clang_NAME in the library. */
#define LIBCLANG_FUNCTIONS(F)                                                                     \
    F(CXIndex, createIndex, int, int)                                                             \
    F(void *, IndexAction_create, CXIndex)                                                        \
    F(int, parseTranslationUnit2, CXIndex, const char *, char **, int, CXUnsavedFile *, unsigned, \
      unsigned, CXUnit *)                                                                         \
    F(int, indexSourceFile, void *, void *, void *, unsigned, unsigned, const char *, char **,    \
      int, CXUnsavedFile *, unsigned, CXUnit *, unsigned)                                         \
    F(int, saveTranslationUnit, CXUnit, const char *, unsigned)                                   \
    F(void, disposeTranslationUnit, CXUnit)                                                       \
    F(const char *, getCString, CXString)                                                         \
    F(void, disposeString, CXString)                                                              \
    F(CXFile, getFile, CXUnit, const char *)                                                      \
    F(int, File_isEqual, CXFile, CXFile)                                                          \
    F(CXString, getFileName, CXFile)                                                              \
    F(const char *, getFileContents, CXUnit, CXFile, unsigned long *)                             \
    F(void, getInclusions, CXUnit, CXInclusionVisitor *, void *)                                  \
    F(CXRanges *, getSkippedRanges, CXUnit, CXFile)                                               \
    F(CXLocation, getLocationForOffset, CXUnit, CXFile, unsigned)                                 \
    F(void, getFileLocation, CXLocation, CXFile *, unsigned *, unsigned *, unsigned *)            \
    F(CXRange, getRange, CXLocation, CXLocation)                                                  \
    F(CXLocation, getRangeStart, CXRange)                                                         \
    F(CXLocation, getRangeEnd, CXRange)                                                           \
    F(void, tokenize, CXUnit, CXRange, CXToken **, unsigned *)                                    \
    F(int, getTokenKind, CXToken)                                                                 \
    F(CXRange, getTokenExtent, CXUnit, CXToken)                                                   \
    F(void, disposeTokens, CXUnit, CXToken *, unsigned)                                           \
    F(unsigned, getNumDiagnostics, CXUnit)                                                        \
    F(CXDiagnostic, getDiagnostic, CXUnit, unsigned)                                              \
    F(int, getDiagnosticSeverity, CXDiagnostic)                                                   \
    F(CXLocation, getDiagnosticLocation, CXDiagnostic)                                            \
    F(CXString, getDiagnosticSpelling, CXDiagnostic)                                              \
    F(CXCursor, getTranslationUnitCursor, CXUnit)                                                 \
    F(unsigned, visitChildren, CXCursor, CXVisitor *, void *)                                     \
    F(unsigned, isDeclaration, int)                                                               \
    F(unsigned, isExpression, int)                                                                \
    F(unsigned, isStatement, int)                                                                 \
    F(CXRange, getCursorExtent, CXCursor)                                                         \
    F(CXLocation, getCursorLocation, CXCursor)                                                    \
    F(CXString, getCursorSpelling, CXCursor)                                                      \
    F(CXCursor, getCursorReferenced, CXCursor)                                                    \
    F(CXCursor, getCursorDefinition, CXCursor)                                                    \
    F(CXCursor, getSpecializedCursorTemplate, CXCursor)                                           \
    F(CXCursor, getCursorSemanticParent, CXCursor)                                                \
    F(unsigned, getNumOverloadedDecls, CXCursor)                                                  \
    F(CXCursor, getOverloadedDecl, CXCursor, unsigned)                                            \
    F(int, Cursor_getNumArguments, CXCursor)                                                      \
    F(CXCursor, Cursor_getArgument, CXCursor, unsigned)                                           \
    F(int, Cursor_hasVarDeclGlobalStorage, CXCursor)                                              \
    F(unsigned, CXXMethod_isVirtual, CXCursor)                                                    \
    F(unsigned, CXXMethod_isConst, CXCursor)                                                      \
    F(CXType, getCursorType, CXCursor)                                                            \
    F(CXCursor, getTypeDeclaration, CXType)                                                       \
    F(CXType, getTypedefDeclUnderlyingType, CXCursor)                                             \
    F(CXType, getCanonicalType, CXType)                                                           \
    F(CXType, getPointeeType, CXType)                                                             \
    F(CXType, getArrayElementType, CXType)                                                        \
    F(CXType, getResultType, CXType)                                                              \
    F(int, getNumArgTypes, CXType)                                                                \
    F(CXType, getArgType, CXType, unsigned)                                                       \
    F(CXType, Type_getTemplateArgumentAsType, CXType, unsigned)                                   \
    F(long long, Type_getSizeOf, CXType)                                                          \
    F(unsigned, isConstQualifiedType, CXType)                                                     \
    F(CXString, getTypeSpelling, CXType)

typedef struct {
#define AS_FIELD(Result, name, ...) Result (*name)(__VA_ARGS__);
    LIBCLANG_FUNCTIONS(AS_FIELD)
#undef AS_FIELD
} Libclang;

extern Libclang clang;

/* If it fails, dlerror says why. */
bool libclang_load(const char *path);
/* A copy. The string is disposed of. */
char *libclang_text(CXString string);
