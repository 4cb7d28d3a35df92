// Compares each suffix from its start.
#include <stdio.h>

char s[200001];

int main(void)
{
    long long sum = 0;
    scanf("%s", s);
    for (int i = 0; s[i]; i++)
        for (int k = 0; s[i + k] && s[i + k] == s[k]; k++)
            sum++;
    printf("%lld\n", sum);
    return 0;
}
