// Counts how often each prefix occurs, from the prefix function.
#include <stdio.h>
#include <string.h>

char s[200001];
int border[200001];
long long ends[200001];

int main(void)
{
    scanf("%s", s);
    int n = strlen(s);
    long long sum = ends[1] = 1;
    for (int i = 2; i <= n; i++) {
        int k = border[i - 1];
        while (k && s[k] != s[i - 1])
            k = border[k];
        border[i] = k + (s[k] == s[i - 1]);
        ends[i] = ends[border[i]] + 1;
        sum += ends[i];
    }
    printf("%lld\n", sum);
    return 0;
}
