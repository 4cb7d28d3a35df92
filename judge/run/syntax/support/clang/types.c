#include "run/syntax/support/clang/types.h"

#include <limits.h>

/* The library's classes, by their names without a namespace. */
static const struct {
    ValueSort sort;
    const char *names;
} CLASSES[] = {
    {SORT_TEXT, "basic_string string basic_string_view"},
    {SORT_STREAM, "basic_istream basic_ostream basic_iostream basic_ifstream basic_ofstream "
                  "basic_fstream basic_istringstream basic_ostringstream basic_stringstream "
                  "istream ostream"},
    {SORT_CONTAINER, "vector array deque list forward_list set multiset map multimap unordered_set "
                     "unordered_multiset unordered_map unordered_multimap stack queue "
                     "priority_queue bitset valarray span initializer_list"},
    {SORT_FUNCTION, "function"},
};

static bool is_array(CXType type)
{
    return type.kind == TYPE_FIXED_ARRAY ||
           (type.kind >= TYPE_OPEN_ARRAY && type.kind <= TYPE_DEPENDENT_ARRAY);
}

bool type_is_reference(CXType type)
{
    int kind = clang.getCanonicalType(type).kind;

    return kind == TYPE_REFERENCE || kind == TYPE_RVALUE_REFERENCE;
}

CXType type_referred_to(CXType type)
{
    if (!type_is_reference(type))
        return type;
    CXType written = clang.getPointeeType(type);
    return written.kind ? written : clang.getPointeeType(clang.getCanonicalType(type));
}

CXType type_within(CXType type)
{
    CXType plain =
        is_array(type) || type.kind == TYPE_POINTER ? type : clang.getCanonicalType(type);

    return is_array(plain)              ? clang.getArrayElementType(plain)
           : plain.kind == TYPE_POINTER ? clang.getPointeeType(plain)
                                        : type;
}

bool type_is_constant(CXType type)
{
    return clang.isConstQualifiedType(clang.getCanonicalType(type_referred_to(type)));
}

bool type_may_change(CXType type)
{
    return clang.getCanonicalType(type).kind == TYPE_REFERENCE && !type_is_constant(type);
}

bool type_varies_in_length(CXType type)
{
    for (type = clang.getCanonicalType(type); is_array(type); type = type_within(type))
        if (type.kind == TYPE_VARIABLE_ARRAY)
            return true;
    return false;
}

static ValueSort sort_of_class(const char *name)
{
    Str rest = str(name);

    if (text_starts_with(name, "(lambda "))
        return SORT_FUNCTION;
    /* One that goes on after its arguments is a member, such as an iterator. */
    if (!str_take_prefix(&rest, "std::") || (strchr(name, '<') && !text_ends_with(name, ">")))
        return SORT_OTHER;
    str_take_prefix(&rest, "__cxx11::");
    str_take_prefix(&rest, "__debug::");
    AUTO(Text) bare = str_copy(str_head(rest, strcspn(rest.data, "<")));
    for (size_t i = 0; i < COUNT(CLASSES); i++)
        if (text_is_among(bare, CLASSES[i].names))
            return CLASSES[i].sort;
    return SORT_OTHER;
}

static ValueSort sort_of(CXType type, const char *name)
{
    switch (type.kind) {
    case TYPE_INVALID:
    case TYPE_UNEXPOSED:
    case TYPE_OVERLOAD:
    case TYPE_DEPENDENT:
    case TYPE_AUTO:
        return SORT_UNKNOWN;
    case TYPE_VOID:
        return SORT_VOID;
    case TYPE_BOOL:
        return SORT_TRUTH;
    case TYPE_PLAIN_UNSIGNED_CHAR:
    case TYPE_UNSIGNED_CHAR:
    case TYPE_PLAIN_SIGNED_CHAR:
    case TYPE_SIGNED_CHAR:
        return SORT_CHARACTER;
    case TYPE_FLOAT ... TYPE_LONG_DOUBLE:
    case TYPE_FLOAT128:
        return SORT_REAL;
    case TYPE_OLD_FUNCTION:
    case TYPE_FUNCTION:
        return SORT_FUNCTION;
    case TYPE_RECORD:
        return sort_of_class(name);
    default:
        return type.kind <= TYPE_INT128                      ? SORT_INTEGER
               : type.kind == TYPE_POINTER || is_array(type) ? SORT_ARRAY
                                                             : SORT_OTHER;
    }
}

ValueType type_describe(CXType type)
{
    type = clang.getCanonicalType(type_referred_to(type));
    AUTO(Text) spelling = libclang_text(clang.getTypeSpelling(type));
    Str name = str(spelling);

    if (type.kind != TYPE_POINTER) {
        str_take_prefix(&name, "const ");
        str_take_prefix(&name, "volatile ");
    } else if (text_ends_with(spelling, "*const")) {
        name.length -= strlen("const");
    }
    ValueType described = {.name = word_of(name)->text};
    described.sort = sort_of(type, described.name);
    if (described.sort == SORT_UNKNOWN || strstr(described.name, "type-parameter-"))
        described.name = "";
    if (type_is_number(described)) {
        described.bits = (int)clang.Type_getSizeOf(type) * CHAR_BIT;
        described.is_unsigned = type.kind > TYPE_BOOL && type.kind <= TYPE_UNSIGNED_INT128;
    }
    return described;
}
