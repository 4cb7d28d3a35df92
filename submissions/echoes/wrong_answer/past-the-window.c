// Hint: an earlier value holds only as far as the window goes.
#include <stdio.h>
#include <string.h>

char s[200001];
int z[200001];

int main(void)
{
    scanf("%s", s);
    int n = strlen(s), l = 0, r = 0;
    long long sum = n;
    for (int i = 1; i < n; i++) {
        if (i < r)
            z[i] = z[i - l];
        while (s[z[i]] == s[i + z[i]])
            z[i]++;
        if (i + z[i] > r)
            l = i, r = i + z[i];
        sum += z[i];
    }
    printf("%lld\n", sum);
    return 0;
}
