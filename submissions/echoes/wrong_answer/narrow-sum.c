// Hint: the sum reaches 2 * 10^10, so it needs 64 bits.
#include <stdio.h>
#include <string.h>

char s[200001];
int z[200001];

int main(void)
{
    scanf("%s", s);
    int n = strlen(s), l = 0, r = 0;
    unsigned sum = n;
    for (int i = 1; i < n; i++) {
        if (i < r)
            z[i] = z[i - l] < r - i ? z[i - l] : r - i;
        while (s[z[i]] == s[i + z[i]])
            z[i]++;
        if (i + z[i] > r)
            l = i, r = i + z[i];
        sum += z[i];
    }
    printf("%u\n", sum);
    return 0;
}
