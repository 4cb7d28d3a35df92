/* GCC reads this after the header that it precompiles.
 *
 * It stores a header without instantiating the templates that the header's own inline functions
 * use, so every program pays for them again. In C++20 many of them are members of the five kinds of
 * string. Evaluating a constant is the one way to have those instantiated at once. This adds no
 * code to a program, and no name but reserved ones. */
#if defined _GLIBCXX_STRING && __cpp_lib_constexpr_string >= 201907L
template <class _Letter> constexpr bool __gauntlet_use_string()
{
    using _String = std::basic_string<_Letter>;
    /* Too long for a string to hold in itself. */
    const _Letter __text[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    _String __first(__text, 20), __second(__text), __range(__text, __text + 2), __copy(__first),
        __moved(std::move(__copy)), __repeated(3, __text[0]),
        __viewed{std::basic_string_view<_Letter>(__first)}, __empty(std::allocator<_Letter>{});

    __first.append(__text, 20).append(__second).append(__text);
    __first += __text[0];
    __first += __second;
    __first.reserve(200);
    __first.resize(300);
    __first.resize(2);
    __first.assign(__text, 3).assign(__text);
    __first = __second;
    __first = std::move(__moved);
    __first.swap(__range);
    __first.erase(0, 1).insert(0, __text).clear();
    return __first.empty() && __first.c_str() && __second.back() == __second[0] &&
           __second.begin() != __second.end() && !__second.compare(__range) &&
           !__second.find(__text[0]);
}

static_assert(__gauntlet_use_string<char>() && __gauntlet_use_string<wchar_t>() &&
              __gauntlet_use_string<char8_t>() && __gauntlet_use_string<char16_t>() &&
              __gauntlet_use_string<char32_t>());
#endif
